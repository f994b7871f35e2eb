"""The parts of a delivered document that may rest on private material."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from briefroom.privacy.findings import Finding, Kind, merge, replace
from briefroom.text.citations import CITATION, UNVERIFIED, cited_numbers, renumber, strip_citations
from briefroom.text.sentences import split_sentences

INTERNAL_USE, PUBLIC_SOURCES = "INTERNAL USE", "PUBLIC SOURCES"
DROPPED: tuple[Kind, ...] = ("internal", "unsupported")
"""What is of these kinds leaves no [REDACTED] behind."""

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_SOURCE_ENTRY = re.compile(rf"[ \t]*(?:[-*•] )?(?P<mark>{CITATION.pattern}):?[ \t]")
_INTERNAL_MARK = re.compile(r"· INTERNAL\b(?! USE)")
_CITATIONS = re.compile(rf"(?:(?:{CITATION.pattern})[ \xa0]?)++")
_LIST_MARKER = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?")
_FAILED_CLAIM = re.compile(r"(?:- )?“.{1,400}?”[ \xa0](?:\[\d+\])* ?— ")
_QUOTATION_MARK = re.compile("[“”„«»]")
_CELL = re.compile(r"(?:[^|\\]|\\.)+")
_HEADING = re.compile(r"(#{1,6}) ")
# A heading cites nothing, so an amount in it, or talk of "our" plans, may come from an internal source.
_TELLING_HEADING = re.compile(r"\b(?:[Oo]ur|[Ww]e)\b|[$€£] ?\d|\d ?(?:%|(?:[mb]illion|bn|m)\b)")
_TABLE_RULE = re.compile(r"\s*\|[ :|-]*-[ :|-]*$")
_CLASSIFICATION = re.compile(rf"(?:(?<=:\*\* )|(?<=: )|(?<=:\*\*\xa0)){INTERNAL_USE}(?= ·)|^{INTERNAL_USE}$", re.M)
_CLASSIFIED_AS_PUBLIC = re.compile(rf":[*\s]{{1,3}}{PUBLIC_SOURCES} ·")
_CLAIM_COUNT = re.compile(r" · [^·:]{1,40}:[*\s]{1,3}\d+ [^·]*$")
# Fields of a company record, or lines of a note, that are for the firm alone.
_INTERNAL_FIELD = re.compile(
    r"[ \t>|*+-]*(?:internal[ _](?:notes?|projects?|comments?|only)|(?:our|engagement|consulting|agreed)[ _]fees?|"
    r"day[ _]rate)\**[ ]?[:|]",
    re.I,
)


class Provenance:
    """What is known of a document beyond its text. This one knows nothing, so citations alone decide."""

    def is_remark(self, line: str) -> bool:
        """Whether code wrote the line about the document itself, as it writes Gaps."""
        return False

    def is_unsupported(self, text: str) -> bool:
        """Whether a model wrote the sentence or cell, and the check found no public source to support it."""
        return False

    def is_private_heading(self, heading: str) -> bool:
        return False


@dataclass(frozen=True)
class Sources:
    """The numbers in a document's source list, and how to judge a statement by them."""

    internal: frozenset[int]
    public: frozenset[int]
    is_sifted: bool
    """Private material fed the document, so its copy keeps only what a public source supports."""
    provenance: Provenance

    @classmethod
    def of(cls, text: str, provenance: Provenance | None = None) -> "Sources":
        internal = frozenset(internal_numbers(text))
        entries = filter(None, map(_SOURCE_ENTRY.match, text.splitlines()))
        public = frozenset(n for entry in entries for n in cited_numbers(entry["mark"])) - internal
        # Private material may have been read and not cited. With an entry missing, nothing shows what is public.
        was_read = bool(public and _CLASSIFICATION.search(text)) and public.issuperset(cited_numbers(text))
        return cls(internal, public, bool(internal) or was_read, provenance or Provenance())

    def fault_of(self, statement: str, *, cited_beside: bool = False) -> Kind | None:
        """Why a sentence or a cell must go. `cited_beside` says that another cell of its row cites for it."""
        runs = [set(cited_numbers(run)) for run in _CITATIONS.findall(statement)]
        has_figure = any(map(str.isdigit, strip_citations(statement)))
        # Beside an internal citation, a public one does not show which of the two the figure came from.
        if any(run - self.public and (has_figure or not run & self.public) for run in runs):
            return "internal"
        failed = UNVERIFIED in statement or self.provenance.is_unsupported(statement)
        return "unsupported" if failed or not (runs or cited_beside) else None

    def fault_of_row(self, row: str, *, is_header: bool = False) -> Kind | None:
        """Of a table's row, written as in Markdown."""
        cited = set(cited_numbers(row))
        if _INTERNAL_FIELD.match(row) or (self.is_sifted and cited and not cited & self.public):
            return "internal"
        if not self.is_sifted or is_header:
            return None
        uncited = [cell for cell in _CELL.findall(row.strip()) if not cited_numbers(cell)]
        shared = {n for cell in _CELL.findall(row) if not strip_citations(cell).strip() for n in cited_numbers(cell)}
        if shared - self.public and any(map(str.isdigit, "".join(uncited))):
            return "internal"
        return "unsupported" if not cited or any(map(self.provenance.is_unsupported, uncited[:1])) else None

    def what_stays(self, dropped: str) -> str:
        """Nothing, but the public numbers of a citation such as [1-3]."""
        if not CITATION.fullmatch(dropped):
            return ""
        return renumber(dropped, dict.fromkeys(set(cited_numbers(dropped)) - self.public))


def internal_numbers(text: str) -> set[int]:
    entries = (_SOURCE_ENTRY.match(line) for line in text.splitlines() if _INTERNAL_MARK.search(line))
    return {n for entry in entries if entry for n in cited_numbers(entry["mark"])}


def rests_on_public_sources(text: str) -> bool:
    return bool(_CLASSIFIED_AS_PUBLIC.search(text[-1000:])) and not internal_numbers(text)


def reclassify(text: str) -> str:
    return _CLASSIFICATION.sub(PUBLIC_SOURCES, text)


def find_classification(text: str) -> Iterator[tuple[int, int]]:
    return (match.span() for match in _CLASSIFICATION.finditer(text))


def find_internal(text: str, sources: Sources | None = None, cells: Collection[int] = ()) -> list[Finding]:
    """What to drop: claims, citations, source entries, and the headings and table heads that this leaves empty.

    `cells` are the offsets of the lines that stand in a Word file's tables, whose rows have been judged already.
    """
    sources = sources or Sources.of(text)
    lines = list(_LINE.finditer(text))
    found: list[Finding] = []
    gone: set[int] = set()
    for place, line in enumerate(lines):
        is_header = any(_TABLE_RULE.match(near[0]) for near in lines[place : place + 2])
        here = merge(_in_line(line[0].rstrip("\r\n"), sources, is_header, line.start() in cells))
        kept = replace(line[0], here, lambda finding: "")
        if here and not re.search(r"[^\W\d_]|\d(?![.)] )", kept):
            gone.add(place)
            has_unsupported = any(finding.kind == "unsupported" for finding in here)
            here = [Finding(0, len(line[0]), "unsupported" if has_unsupported else "internal")]
        found += [Finding(line.start() + start, line.start() + end, kind) for start, end, kind in here]
    dropped = set(gone)
    _drop_what_is_left_empty([line[0] for line in lines], gone)
    return merge([*found, *(Finding(*lines[place].span(), "internal") for place in gone - dropped)])


def without_lines(text: str, goes: Callable[[str], bool]) -> str:
    """The headings and table heads that are left empty go too."""
    lines = _LINE.findall(text)
    gone = {place for place, line in enumerate(lines) if goes(line.rstrip("\r\n"))}
    _drop_what_is_left_empty(lines, gone)
    return "".join(line for place, line in enumerate(lines) if place not in gone)


def _drop_what_is_left_empty(lines: list[str], gone: set[int]) -> None:
    for drop in (_drop_empty_tables, _drop_empty_sections, _drop_doubled_blank_lines):
        drop(lines, gone)


def _in_line(line: str, sources: Sources, is_header: bool, is_cell: bool) -> Iterator[Finding]:
    whole, entry, marker = (0, len(line)), _SOURCE_ENTRY.match(line), _LIST_MARKER.match(line)
    start = marker.end() if marker else 0
    if _INTERNAL_FIELD.match(line) or (entry and _INTERNAL_MARK.search(line)):
        yield Finding(*whole, "internal")
    elif not sources.is_sifted or entry or not re.search(r"\w", line):
        return
    elif _CLASSIFICATION.search(line):
        # The count of claims would no longer be true of the copy.
        yield from (Finding(*count.span(), "internal") for count in _CLAIM_COUNT.finditer(line))
    elif _HEADING.match(line):
        if _TELLING_HEADING.search(line) or not sources.public or sources.provenance.is_private_heading(line):
            yield Finding(*whole, "internal")
    elif _FAILED_CLAIM.match(line):
        # The claim itself goes, and its reason may quote any source.
        yield Finding(*whole, "internal")
    elif is_cell:
        yield from _in_statement(line, *whole, sources, cited_beside=True)
    elif line.lstrip().startswith("|"):
        yield from _in_row(line, sources, is_header)
    elif not sources.provenance.is_remark(line[start:]) or sources.provenance.is_unsupported(line[start:]):
        for first, last in _statements(line, start):
            yield from _in_statement(line, first, last, sources)


def _statements(line: str, start: int) -> Iterator[tuple[int, int]]:
    """Each with the space after it. A quotation of several sentences is one statement."""
    starts, opened = [], 0
    for first, last in split_sentences(line[start:]):
        starts += [] if opened % 2 else [start + first]
        opened += len(_QUOTATION_MARK.findall(line, start + first, start + last))
    return pairwise([*starts, len(line)])


def _in_row(line: str, sources: Sources, is_header: bool) -> Iterator[Finding]:
    if fault := sources.fault_of_row(line, is_header=is_header):
        yield Finding(0, len(line), fault)
        return
    for cell in _CELL.finditer(line):
        if cited_numbers(cell[0]) or not is_header:
            yield from _in_statement(line, *cell.span(), sources, cited_beside=True)


def _in_statement(
    line: str, start: int, end: int, sources: Sources, *, cited_beside: bool = False
) -> Iterator[Finding]:
    if fault := sources.fault_of(line[start:end], cited_beside=cited_beside):
        yield Finding(start, end, fault)
        return
    for mark in CITATION.finditer(line, start, end):
        if not sources.public.issuperset(cited_numbers(mark[0])):
            yield Finding(*mark.span(), "internal")


def _drop_empty_tables(lines: list[str], gone: set[int]) -> None:
    for place in range(1, len(lines) - 1):
        if _TABLE_RULE.match(lines[place]) and place + 1 in gone:
            end = place + 1
            while end in gone and lines[end].lstrip().startswith("|"):
                end += 1
            if end == len(lines) or not lines[end].lstrip().startswith("|"):
                gone.update((place - 1, place))


def _drop_empty_sections(lines: list[str], gone: set[int]) -> None:
    # From the bottom up: whether the text under each level of heading lost something, and whether it kept something.
    lost, kept = [False] * 7, [False] * 7
    for place in reversed(range(len(lines))):
        if heading := _HEADING.match(lines[place]):
            level = len(heading[1])
            if level > 1 and lost[level] and not kept[level]:
                gone.add(place)
            lost[level:], kept[level:] = [False] * (7 - level), [False] * (7 - level)
        elif lines[place].strip() == "---":
            lost, kept = [False] * 7, [False] * 7
        elif place in gone:
            lost = [True] * 7
        elif lines[place].strip():
            kept = [True] * 7


def _drop_doubled_blank_lines(lines: list[str], gone: set[int]) -> None:
    previous_is_blank = False
    for place, line in enumerate(lines):
        if not line.strip() and previous_is_blank and place - 1 in gone:
            gone.add(place)
        elif place not in gone:
            previous_is_blank = not line.strip()
