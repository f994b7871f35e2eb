"""What a source says of itself at its start: whose it is, and which year it reports."""

import re
from collections.abc import Callable

from briefroom.evidence.check.language.names import names_in, opening_name
from briefroom.evidence.check.language.terms import MEASURES, Terms, terms_of
from briefroom.models import Source
from briefroom.text.dates import read_dates
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy
from briefroom.text.words import WORD

COVER = 6000
_OPENING = 300
_OFTEN = 3
_FILE_NAME = lazy(r"\.\w{2,4}\b(?:,|$)")
_REGISTRANT = lazy(r"\(\s?exact name of registrant", re.IGNORECASE)
_LEGAL_NAME = lazy(
    r"(?:^|\||: | [-–—] )[ #*]*((?:[A-Z0-9][\w&.-]*,? ){1,4}"
    rf"(?!Compan|COMPAN){LEGAL_FORM})[. *]*(?:\||$)",
    re.MULTILINE,
)
_ANNUAL = lazy(r"\b(?:annual report|10-K|20-F|geschäftsbericht)\b|годовой отч", re.IGNORECASE)
_TITLED = lazy(r"[\s#*]*((?:[A-Z][\w&.'’-]{0,30},? ){1,4})(?:[-–—|] |\d{4} )?(?i:annual report|geschäftsbericht)\b")
_KINDS_OF_REPORT = terms_of("integrated combined sustainability draft final extract excerpt summary")
_YEAR_END = lazy(r"for the (?:fiscal |financial )?year ended:?\s{1,3}([^\n]{8,20})", re.IGNORECASE)
_TITLE_WORDS = terms_of(
    "results financial statements facts data news press release profile overview wikipedia wikidata sec edgar filing"
    " form first second third fourth investor relations notes memo market stock price products services new key top"
)


def named_owner(source: Source) -> Terms:
    """The company on a report's cover, or else a name that is both in the file's name and often in its text."""
    cover = source.text[:COVER]
    if note := _REGISTRANT.search(cover):
        return terms_of(cover[: note.start()].strip("\n\r |*#").rpartition("\n")[2][-80:])
    if not _has_no_title(source):
        line = _LEGAL_NAME.search(source.title) if _ANNUAL.search(source.title) else None
        return terms_of(line[1]) if line else frozenset()
    if is_annual_report(source) and (line := _LEGAL_NAME.search(cover, 0, COVER // 4)):
        return terms_of(line[1])
    if (title := _TITLED.match(cover)) and (name := terms_of(title[1]) - _TITLE_WORDS - _KINDS_OF_REPORT):
        return name
    words = (word.title() for word in WORD.findall(source.title.rpartition("/")[2])[:8] if word.isalpha())
    names = [word for word in words if cover.count(word) >= _OFTEN and f" {word.lower()}" not in cover]
    return terms_of(" ".join(names)) - _TITLE_WORDS - MEASURES


def likely_subject(source: Source, count: Callable[[str], int]) -> Terms:
    """The names of its title that its text uses most, or else the name it opens with."""
    names = () if _has_no_title(source) else names_in(source.title, opens_sentence=False) - _TITLE_WORDS
    counts = {name: count(name) for name in names}
    lead, most = terms_of(source.title.partition(" ")[0]), max(counts.values(), default=0)
    named = frozenset(name for name, times in counts.items() if name in lead or times * 2 > most)
    return named or frozenset(name for name in opening_name(source.text[:_OPENING]) if f" {name}" not in source.text)


def _has_no_title(source: Source) -> bool:
    return source.title == source.url or (source.internal and bool(_FILE_NAME.search(source.title)))


def is_annual_report(source: Source) -> bool:
    return bool(_ANNUAL.search(f"{source.title} {source.text[:_OPENING]}"))


def year_end_month(source: Source) -> int:
    """The month in which an annual report's year ends; 0 if its cover does not say."""
    stated = _YEAR_END.search(source.text, 0, COVER)
    return next((period.month for period in read_dates(stated[1])), 0) if stated else 0
