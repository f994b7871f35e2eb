"""A part of a sentence with at most one quantity. In its words, a figure is struck out with \\0 and a date with \\1."""

from dataclasses import dataclass

from briefroom.evidence.check.periods import When
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.terms import Terms
from briefroom.text.patterns import lazy

POSSESSIVE = lazy(r"[A-Z][\w&]*['’]s $")
COMPARES = lazy(
    r"(?i)\s*(?:(?:up|down) )?(?:compared|versus|vs|against|after|from|than|nach|gegenüber|contre|frente|против)\b"
)


@dataclass(slots=True)
class Clause:
    start: int
    end: int
    words: str
    terms: Terms
    times: list[When]
    quantity: Quantity | None = None

    @property
    def head(self) -> str:
        return self.words[: self.quantity.start - self.start] if self.quantity else self.words

    @property
    def tail(self) -> str:
        return self.words[self.quantity.end - self.start :] if self.quantity else ""
