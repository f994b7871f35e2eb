"""Cutting a text into short stretches that can each be shown alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from briefroom.text.patterns import Span
from briefroom.text.sentences import chunks

TARGET_CHARACTERS = 320
TABLE_CHARACTERS = 500
HEADING_CHARACTERS = 90
LONGEST_TABLE_HEAD = 1800

# A run of table rows, or a run of other lines.
_BLOCK = re.compile(r"(?:^\|.*\n?)+|(?:^(?!\|)[^\S\n]*+\S.*\n?)+", re.M)
_TABLE_HEAD = re.compile(r"\|.*\n\|[-:| ]+\n")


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
        pieces += (Piece(*span, heading) for span in chunks(text, start, end, TARGET_CHARACTERS))
    return pieces


def _is_heading(text: str) -> bool:
    return len(text) <= HEADING_CHARACTERS and not text.endswith((".", "!", "。"))


def _table_pieces(text: str, start: int, end: int, caption: str) -> Iterator[Piece]:
    head = _TABLE_HEAD.match(text, start, min(end, start + LONGEST_TABLE_HEAD))
    body = head.end() if head and head.end() < end else start
    heading = f"{caption} {text[start:body]}"
    for span in chunks(text, body, end, TABLE_CHARACTERS, by_lines=True):
        yield Piece(*span, heading, (start, max(start, body - 1)))
