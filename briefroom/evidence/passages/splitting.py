"""Cutting a text into short stretches that can each be shown alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

TARGET_CHARACTERS = 320
MAX_CHARACTERS = 600
TABLE_CHARACTERS = 500
HEADING_CHARACTERS = 90

# A run of table rows, or a run of other lines.
_BLOCK = re.compile(r"(?:^\|.*\n?)+|(?:^(?!\|)[^\S\n]*+\S.*\n?)+", re.M)
_TABLE_HEAD = re.compile(r"\|.*\n\|[-:| ]+\n")
_NOT_AN_ABBREVIATION = r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|No|Co|vs))(?<!\b(?:Inc|Ltd|Mrs|Mio|Mrd))(?<!\bCorp)"
_SENTENCE_END = re.compile(
    rf"(?=[.!?]){_NOT_AN_ABBREVIATION}[.!?][\"”’»)]?(?:\[\d{{1,3}}\]){{0,9}}\s+(?![a-zа-я\s])|[。！？]"
)
_LINE_END = re.compile(r"\n")
_SPACE = re.compile(r"\s+")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Piece:
    start: int
    end: int
    heading: str = ""
    """The heading above it, or its table's caption and header."""
    table_head: Span | None = None
    """Rows mean nothing without this stretch, so it is shown with them."""


def split(text: str) -> list[Piece]:
    pieces: list[Piece] = []
    heading = ""
    for block in _BLOCK.finditer(text):
        start, end = block.span()
        if text[start] == "|":
            caption = text[pieces[-1].start : pieces[-1].end][-200:] if pieces else ""
            pieces += _table_pieces(text, start, end, f"{heading} {caption}")
            continue
        # A heading or a stray short line stays with what follows it.
        if pieces and not pieces[-1].table_head and _is_heading(text[pieces[-1].start : pieces[-1].end]):
            above = pieces.pop()
            start, heading = above.start, text[above.start : above.end]
        pieces += (Piece(*span, heading) for span in _packed(text, start, end, TARGET_CHARACTERS, _SENTENCE_END))
    return pieces


def sentences_of(text: str, piece: Piece) -> Iterator[Span]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text, piece.start, piece.end)]
    for start, end in pairwise([piece.start, *ends, piece.end]):
        yield from _trimmed(text, start, end)


def _is_heading(text: str) -> bool:
    return len(text) <= HEADING_CHARACTERS and not text.endswith((".", "!", "。"))


def _table_pieces(text: str, start: int, end: int, caption: str) -> Iterator[Piece]:
    head = _TABLE_HEAD.match(text, start, min(end, start + 3 * MAX_CHARACTERS))
    body = head.end() if head and head.end() < end else start
    heading = f"{caption} {text[start:body]}"
    for span in _packed(text, body, end, TABLE_CHARACTERS, _LINE_END):
        yield Piece(*span, heading, (start, max(start, body - 1)))


def _packed(text: str, start: int, end: int, target: int, boundary: re.Pattern[str]) -> Iterator[Span]:
    """Whole units up to `target` characters at a time. A unit that is too long is cut at lines, then at spaces."""
    if end - start <= target:
        yield from _trimmed(text, start, end)
        return
    first = last = start
    for cut in [*(match.end() for match in boundary.finditer(text, start, end)), end]:
        if cut - first > target:
            yield from _trimmed(text, first, last)
            first = last
        if cut - first > max(MAX_CHARACTERS, 2 * target):
            yield from _cut_finer(text, first, cut, target, boundary)
            first = cut
        last = cut
    yield from _trimmed(text, first, last)


def _cut_finer(text: str, start: int, end: int, target: int, boundary: re.Pattern[str]) -> Iterator[Span]:
    if boundary is not _SPACE:
        yield from _packed(text, start, end, target, _LINE_END if boundary is _SENTENCE_END else _SPACE)
        return
    for offset in range(start, end, target):
        yield from _trimmed(text, offset, min(offset + target, end))


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    stretch = text[start:end]
    if stripped := stretch.strip():
        start += len(stretch) - len(stretch.lstrip())
        yield start, start + len(stripped)
