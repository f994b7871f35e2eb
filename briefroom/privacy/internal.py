"""The parts of a delivered document that rest only on internal sources."""

import re
from collections.abc import Callable, Iterator

from briefroom.privacy.findings import Finding, merge

INTERNAL_USE, PUBLIC_SOURCES = "INTERNAL USE", "PUBLIC SOURCES"

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_SOURCE_ENTRY = re.compile(r"[ \t]*(?:[-*•] )?\\?\[(\d{1,6})\\?\][ \t]")
_INTERNAL_MARK = re.compile(r"· INTERNAL\b(?! USE)")
_CITATION = re.compile(r"\\?\[(\d{1,6}(?:, ?\d{1,6})*+)\\?\](?!\()")
_CITATIONS = re.compile(rf"(?:{_CITATION.pattern}[ \xa0]?)++(?:\[unverified\])?")
_UNVERIFIED = "[unverified]"
_CITED_THEN_STOP = r"(?:(?<=\d\])|(?<=\d\\\])|(?<=\[unverified\])) ?[.!?][\"”»)*]*(?:\s+|$)"
_CLAIM_END = re.compile(rf"{_CITED_THEN_STOP}|(?<=[.!?])[ \xa0]?{_CITATIONS.pattern}\s*")
_LIST_MARKER = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?")
_FAILED_CLAIM = re.compile(r"(?:- )?“.{1,400}?”[ \xa0](?:\[\d+\])* ?— ")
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


def internal_numbers(text: str) -> set[str]:
    entries = (_SOURCE_ENTRY.match(line) for line in text.splitlines() if _INTERNAL_MARK.search(line))
    return {entry[1] for entry in entries if entry}


def is_internal_row(row: str, internal: set[str]) -> bool:
    """Of a table's row, written as in Markdown: whether it is a field for the firm alone, or cites only `internal`."""
    cited = _cited(row)
    return bool(_INTERNAL_FIELD.match(row) or (cited and cited <= internal))


def rests_on_public_sources(text: str) -> bool:
    return bool(_CLASSIFIED_AS_PUBLIC.search(text[-1000:])) and not internal_numbers(text)


def reclassify(text: str) -> str:
    return _CLASSIFICATION.sub(PUBLIC_SOURCES, text)


def find_classification(text: str) -> Iterator[tuple[int, int]]:
    return (match.span() for match in _CLASSIFICATION.finditer(text))


def find_internal(text: str) -> list[Finding]:
    """What to drop: claims, citations, source entries, and the headings and table heads that this leaves empty."""
    internal = internal_numbers(text)
    lines = list(_LINE.finditer(text))
    has_public_source = any(_SOURCE_ENTRY.match(line[0]) and not _INTERNAL_MARK.search(line[0]) for line in lines)
    found: list[Finding] = []
    gone: set[int] = set()
    for place, line in enumerate(lines):
        if internal and _HEADING.match(line[0]) and (_TELLING_HEADING.search(line[0]) or not has_public_source):
            gone.add(place)
            continue
        spans = list(_in_line(line[0].rstrip("\r\n"), internal))
        kept = "".join(line[0][end:start] for (_, end), (start, _) in _between(spans, len(line[0])))
        if spans and not re.search(r"[^\W\d_]|\d(?![.)] )", kept):
            gone.add(place)
        else:
            found += [Finding(line.start() + start, line.start() + end, "internal") for start, end in spans]
    _drop_what_is_left_empty([line[0] for line in lines], gone)
    return merge([*found, *(Finding(*lines[place].span(), "internal") for place in gone)])


def without_lines(text: str, goes: Callable[[str], bool]) -> str:
    """The headings and table heads that are left empty go too."""
    lines = _LINE.findall(text)
    gone = {place for place, line in enumerate(lines) if goes(line.rstrip("\r\n"))}
    _drop_what_is_left_empty(lines, gone)
    return "".join(line for place, line in enumerate(lines) if place not in gone)


def _drop_what_is_left_empty(lines: list[str], gone: set[int]) -> None:
    for drop in (_drop_empty_tables, _drop_empty_sections, _drop_doubled_blank_lines):
        drop(lines, gone)


def _between(spans: list[tuple[int, int]], length: int) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    return zip([(0, 0), *spans], [*spans, (length, length)], strict=True)


def _in_line(line: str, internal: set[str]) -> Iterator[tuple[int, int]]:
    if internal and _CLASSIFICATION.search(line):
        # The count of claims would no longer be true of the copy.
        yield from (count.span() for count in _CLAIM_COUNT.finditer(line))
    elif _INTERNAL_FIELD.match(line) or (_SOURCE_ENTRY.match(line) and _INTERNAL_MARK.search(line)):
        yield 0, len(line)
    elif internal and _FAILED_CLAIM.match(line):
        # The reason may quote any source that the claim cited, and a claim that cited none may come from any.
        if not _cited(line) or _cited(line) & internal:
            yield 0, len(line)
    elif internal and line.lstrip().startswith("|"):
        yield from _in_row(line, internal)
    elif internal and not _SOURCE_ENTRY.match(line):
        marker = _LIST_MARKER.match(line)
        start = marker.end() if marker else 0
        # A claim runs to its citations, so sentences that lead up to them share its fate.
        ends = [match.end() for match in _CLAIM_END.finditer(line, start)]
        dropped = False
        for end in dict.fromkeys([*ends, len(line)]):
            spans = list(_in_claim(line, start, end, internal))
            follows_on = dropped and not _CITATION.search(line, start, end)
            dropped = follows_on or spans == [(start, end)]
            yield from [(start, end)] if dropped else spans
            start = end


def _in_row(line: str, internal: set[str]) -> Iterator[tuple[int, int]]:
    if is_internal_row(line, internal):
        yield 0, len(line)
        return
    for cell in re.finditer(r"(?:[^|\\]|\\.)+", line):
        yield from _in_claim(line, *cell.span(), internal)


def _in_claim(line: str, start: int, end: int, internal: set[str]) -> Iterator[tuple[int, int]]:
    groups = list(_CITATIONS.finditer(line, start, end))
    # One clause that only an internal source backs takes the sentence with it, and so does an unsourced failure.
    if any(_cited(group[0]) <= internal for group in groups) or (not groups and _UNVERIFIED in line[start:end]):
        yield start, end
        return
    for citation in _CITATION.finditer(line, start, end):
        if _cited(citation[0]) <= internal:
            yield citation.span()
        else:
            yield from _in_list_of_numbers(line, citation, internal)


def _in_list_of_numbers(line: str, citation: re.Match[str], internal: set[str]) -> Iterator[tuple[int, int]]:
    numbers = list(re.compile(r"(, ?)?(\d+)(?=(, ?)?)").finditer(line, *citation.span(1)))
    kept_one = False
    for number in numbers:
        if number[2] not in internal:
            kept_one = True
        else:
            yield number.span() if kept_one else (number.start(2), number.end(3))


def _cited(text: str) -> set[str]:
    return {number for citation in _CITATION.findall(text) for number in re.findall(r"\d+", citation)}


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
