"""Cutting a source into chunks: a few sentences, or a few rows of a table, each with its heading."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from briefroom.text.patterns import Span
from briefroom.text.sentences import chunks
from briefroom.text.tables import TABLE_HEAD

TARGET_CHARACTERS = 320
TABLE_CHARACTERS = 500
HEADING_CHARACTERS = 90
LONGEST_TABLE_HEAD = 1800

# A run of table rows, or a run of other lines.
_BLOCK = re.compile(r"(?:^\|.*\n?)+|(?:^(?!\|)[^\S\n]*+\S.*\n?)+", re.M)


@dataclass(frozen=True, slots=True)
class Chunk:
    start: int
    end: int
    heading: str = ""
    """The heading above it, or its table's caption and header."""
    table_head: Span | None = None
    """Rows mean nothing without this chunk, so it is shown with them."""


def split(text: str, wanted: Callable[[str], object] = bool) -> list[Chunk]:
    """Only the paragraphs and tables that are `wanted`, or that stand under a heading or caption that is."""
    found: list[Chunk] = []
    heading, is_introduced = "", False
    for block in _BLOCK.finditer(text):
        if not (is_introduced or wanted(block[0])):
            heading = ""
            continue
        is_introduced = _is_heading(block[0].strip())
        start, end = block.span()
        if text[start] == "|":
            caption = text[found[-1].start : found[-1].end][-200:] if found else ""
            found += _table_chunks(text, start, end, f"{heading} {caption}")
            continue
        # A heading or a stray short line stays with what follows it.
        if found and not found[-1].table_head and _is_heading(text[found[-1].start : found[-1].end]):
            above = found.pop()
            start, heading = above.start, text[above.start : above.end]
        found += (Chunk(*span, heading) for span in chunks(text, start, end, TARGET_CHARACTERS))
    return found


def _is_heading(text: str) -> bool:
    return len(text) <= HEADING_CHARACTERS and not text.endswith((".", "!", "。"))


def _table_chunks(text: str, start: int, end: int, caption: str) -> Iterator[Chunk]:
    head = TABLE_HEAD.match(text, start, min(end, start + LONGEST_TABLE_HEAD))
    body = head.end() if head and head.end() < end else start
    heading = f"{caption} {text[start:body]}"
    for span in chunks(text, body, end, TABLE_CHARACTERS, by_lines=True):
        yield Chunk(*span, heading, (start, max(start, body - 1)))
