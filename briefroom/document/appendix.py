"""What code adds to a delivered document: the source list and the footer. Written and read here.

Release 0.1 also added failed claims, cross-checks and a count of verdicts, which are still recognised.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from briefroom.document.model import Line, SourceEntry
from briefroom.text.citations import CITATION, cited_numbers
from briefroom.text.patterns import Span, lazy, word_set

INTERNAL_USE, PUBLIC_SOURCES = "INTERNAL USE", "PUBLIC SOURCES"
RELEASED = "RELEASED BY AUTHOR"
"""A client-safe copy in which the user kept lines that no public source supports."""
INTERNAL_MARK = lazy(r"(?<=· )INTERNAL\b(?! USE)")

SOURCE_HEADINGS = word_set("sources references bibliography quellen источники fuentes références")
# Under these a document speaks of itself: what it does not know, could not verify, and rests on.
APPENDIX_HEADINGS = SOURCE_HEADINGS | {
    *("gaps", "data gaps", "information gaps", "lücken", "пробелы", "пробелы в данных", "lacunes", "lagunas"),
    *("could not verify", "nicht belegt", "не удалось подтвердить", "non vérifié", "no se pudo verificar"),
    *("cross-checks", "gegenprüfung", "сверка источников", "recoupements", "comprobaciones cruzadas"),
}

# These also fit the text of an export, which has lost its emphasis and has some no-break spaces.
FAILED_CLAIM = lazy(r"“.{0,500}?”\s(?:\[\d+\])* ?— ")
CROSS_CHECK = lazy(r"\*\*[^*\d]+:\*\* .*\[\d+\]")
CLAIM_COUNTS = lazy(
    r"(?:^| · )[^·:]{1,40}:[*\s]{1,3}[^\d,·]{0,30}\d+[^\d,·]{0,30}(?:, [^\d,·]{0,30}\d+[^\d,·]{0,30}){0,2}$"
)
_CLASSIFICATION = rf"(?P<word>{INTERNAL_USE}|{RELEASED}|{PUBLIC_SOURCES})"
_IN_FOOTER = lazy(rf"[:：][*\s]{{0,3}}{_CLASSIFICATION}(?=\s·)")
_ALONE = lazy(
    rf"^(?:.{{0,80}} · )?(?:[\w *]{{1,30}}:)?[* ]{{0,3}}{_CLASSIFICATION}(?: ONLY)?[* \r]{{0,3}}$", re.MULTILINE
)
_LIST_NUMBER = lazy(r"(\d{1,3})[.)] ")


def write_source_entry(n: int, description: str, *, is_internal: bool) -> str:
    return f"[{n}] {description}{' · INTERNAL' * is_internal}"


def write_footer(fields: Mapping[str, str]) -> str:
    return " · ".join(f"**{name}:** {value}" for name, value in fields.items())


def find_sources(text: str, lines: list[Line]) -> dict[Line, SourceEntry]:
    """Entries open with their citation, or else are a numbered list under Sources.

    A translation may head them with any word. But above a list that is headed Sources, "- [2] Sales fell" is a claim.
    """

    def entry(line: Line, numbers: list[int]) -> SourceEntry:
        return SourceEntry(numbers, bool(INTERNAL_MARK.search(text, line.content, line.end)))

    cited = ((line, CITATION.match(text, line.content, line.end)) for line in lines if line.role != "heading")
    entries = {
        line: entry(line, cited_numbers(mark[0]))
        for line, mark in cited
        if mark and text.startswith((" ", "\t", ": ", ":\t"), mark.end())
    }
    if not entries:
        numbered = ((line, _LIST_NUMBER.match(text, line.start)) for line in lines if _is_under_sources(line))
        return {line: entry(line, [int(found[1])]) for line, found in numbered if found}
    list_start = next((line.start for line in entries if _is_under_sources(line)), 0)
    return {line: found for line, found in entries.items() if line.start >= list_start or found.is_internal}


def _is_under_sources(line: Line) -> bool:
    return any(heading.lower() in SOURCE_HEADINGS for heading in line.headings)


def footer_classification(text: str) -> str:
    """What a footer in this text states, or ""."""
    return found["word"] if (found := _IN_FOOTER.search(text)) else ""


def is_classified_at_head(text: str) -> bool:
    """As an e-mail is, right under its subject. It lists no internal source, though it may rest on some."""
    return text.startswith("# ") and bool(footer_classification("".join(text.split("\n", 3)[2:3])))


def classification(text: str) -> str:
    """What a footer or a line of its own states, such as the header of a Word file. The stricter word wins."""
    stated = {text[start:end] for start, end in _classifications(text)}
    return next((word for word in (INTERNAL_USE, RELEASED, PUBLIC_SOURCES) if word in stated), "")


def find_internal_use(text: str) -> list[Span]:
    return sorted({(start, end) for start, end in _classifications(text) if text[start:end] == INTERNAL_USE})


def reclassified(text: str, word: str) -> str:
    """With `word` where it stated INTERNAL USE."""
    edges = [0, *chain.from_iterable(find_internal_use(text)), len(text)]
    return word.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _classifications(text: str) -> Iterator[Span]:
    if any(word in text for word in (INTERNAL_USE, RELEASED, PUBLIC_SOURCES)):
        yield from (found.span("word") for pattern in (_IN_FOOTER, _ALONE) for found in pattern.finditer(text))
