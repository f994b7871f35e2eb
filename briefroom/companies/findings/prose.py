"""Plain text made into paragraphs and sentences, whether it came from an article, a page or a PDF."""

import re
from collections.abc import Iterator
from datetime import date

from briefroom.companies.profile import AsOf
from briefroom.task import today
from briefroom.text.dates import month_numbers, read_dates
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of

LONGEST_SENTENCE = 320
_FOOTNOTE = lazy(r"\[(?:\d{1,3}|[a-z]|edit|note \d+|citation needed|update)\](?::\s?\d+)?|[®™\ufeff\u200b]| \( ?\)")
_BACK_MATTER = lazy(r"^[= ]{0,6}(?:See also|References|Einzelnachweise|Примечания|Referencias)[= ]{0,6}$", re.M)
_ENDS_SENTENCE = lazy(r"[.!?:][\"”’)]?$")
_AT_LEAST = lazy(r"\b(?:above|over|more than|exceed\w*|surpass\w*|topp\w+) $", re.I)
_BULLET = ("•", "- ", "* ", "|", "#", "==")
_NOT_NAMES = {"Company", "Inc", "Corporation", "The", "We", "Our", "In", "On", "AI", "CEO"}
_SHORTEST_WRAPPED_LINE = 45
_LONGEST_WRAPPED_LINE = 220
_LONGEST_DATE = 60


def paragraphs_of(text: str) -> list[str]:
    """Without footnote marks, and with lines that were wrapped joined again."""
    paragraphs: list[list[str]] = []
    previous = ""
    for raw in _FOOTNOTE.sub("", text).splitlines():
        line = " ".join(raw.split())
        if line and previous and _continues(previous, line):
            paragraphs[-1].append(line if previous.endswith("-") else f" {line}")
        elif line:
            paragraphs.append([line])
        previous = line
    return ["".join(lines) for lines in paragraphs]


def without_back_matter(text: str) -> str:
    found = _BACK_MATTER.search(text, len(text) // 4)
    return text[: found.start()] if found else text


def _continues(previous: str, line: str) -> bool:
    if line.startswith(_BULLET) or previous.startswith(_BULLET[3:]) or len(previous) > _LONGEST_WRAPPED_LINE:
        return False
    # A line too long to have been wrapped opens a paragraph, so the one before it is a heading.
    if _ENDS_SENTENCE.search(previous[-2:]) or len(line) > _LONGEST_WRAPPED_LINE:
        return line[0].islower()
    is_table_row = previous[-1] in "0123456789)%" and not line[0].islower()
    return (len(previous) >= _SHORTEST_WRAPPED_LINE and not is_table_row) or (line[0].islower() and " " in previous)


def whole_sentences(paragraph: str, longest: int = LONGEST_SENTENCE) -> Iterator[str]:
    """Those that can stand alone in a briefing."""
    for sentence in sentences_of(paragraph.lstrip("•-* ")):
        opens_well = not sentence.split(" ", 1)[0].islower()
        balanced = sentence.count("(") == sentence.count(")") and sentence.count('"') % 2 == 0
        sound = opens_well and balanced and "|" not in sentence and "http" not in sentence
        if sound and 20 <= len(sentence) <= longest and sentence.rstrip('"”’').endswith("."):
            yield sentence


def clipped(text: str, limit: int = LONGEST_SENTENCE) -> str:
    """Cut after a clause, where there is one."""
    if len(text) <= limit:
        return text
    cut = max(text.rfind(mark, limit // 2, limit) for mark in ("; ", ", "))
    return text[: cut if cut > 0 else max(text.rfind(" ", 0, limit), limit // 2)] + " …"


def date_in(text: str, *, within: int | None = None) -> AsOf | None:
    """The first date or year in the text, if it starts within so many characters and is not in the future."""
    for period in read_dates(text if within is None else text[: within + _LONGEST_DATE]):
        if period.year and (within is None or period.start <= within):
            try:
                day = date(period.year, period.month or 1, period.day or 1)
            except ValueError:
                return None
            precision = "day" if period.day else "month" if period.month else "year"
            return AsOf(day, precision) if day <= today() else None
    return None


def is_lower_bound(before: str) -> bool:
    """Whether the words before a figure end as "more than" or "over" does."""
    return bool(_AT_LEAST.search(before[-20:]))


def proper_nouns(sentence: str) -> set[str]:
    """Words that have a capital, as names of products and companies do."""
    words = set(re.findall(r"\w[\w+]+", sentence)) - _NOT_NAMES
    return {word for word in words if word != word.lower() and word.lower() not in month_numbers()}


def is_intact(paragraph: str) -> bool:
    """A paragraph that a picture or a column cut in two may have a caption in the middle of any sentence."""
    return not paragraph.split(" ", 1)[0].islower() and bool(_ENDS_SENTENCE.search(paragraph[-2:]))
