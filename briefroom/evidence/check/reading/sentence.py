"""A sentence that has been read."""

from dataclasses import dataclass
from functools import cached_property

from briefroom.evidence.check.language.names import owners_in
from briefroom.evidence.check.language.terms import Terms
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.dates import DateMention


@dataclass
class Sentence:
    text: str
    bare: str
    """The text with figures and dates struck out."""
    periods: list[DateMention]
    mentions: list[Mention]
    terms: Terms
    when: TimeScope

    @cached_property
    def owners(self) -> Terms:
        return owners_in(self.bare)
