"""Markdown into a `MarkdownDocument`. Any text can be parsed, and every character of it belongs to a line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from briefroom.document.appendix import APPENDIX_HEADINGS, classification, find_sources
from briefroom.document.inline import plain_text
from briefroom.document.model import LABEL_LEVEL, Block, BlockKind, Line, MarkdownDocument
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_rule

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE = lazy(r"(?!\Z)(?P<line>(?P<marker>(?:[^\S\r\n]|>)*+(?:(?:[-*+•]|\d{1,3}[.)])[^\S\r\n]+)?)[^\r\n]*)(?:\r\n?|\n)?")
_HEADING = lazy(r" {0,3}(#{1,6})[ \t]+")
_BOLD_LINE = lazy(r"\*\*[^*\d]{1,80}\*\*:?\s*")
_LONGEST_LABEL = 40
_LEAVES: dict[str, BlockKind] = {"fence": "code", "code_block": "code", "table": "table", "hr": "rule"}


def parse(text: str) -> MarkdownDocument:
    lines = [_line(found) for found in _LINE.finditer(text)]
    found: dict[str, Any] = {}
    blocks = list(_blocks(_block_parser().parse(text, found), lines))
    _mark_headings(text, lines)
    footers = {line for line in lines if line.role == "text" and classification(text[line.start : line.end])}
    return MarkdownDocument(text, lines, blocks, find_sources(text, lines), footers, found.get("references", {}))


def outside_code(text: str) -> Iterator[tuple[str, bool]]:
    """The whole text in pieces, each with whether it is outside fenced code."""
    position = 0
    for block in parse(text).blocks if "```" in text or "~~~" in text else ():
        if block.lines[0].role == "code":
            start, end = block.lines[0].start, block.lines[-1].end
            yield from ((text[position:start], True), (text[start:end], False))
            position = end
    yield text[position:], True


@cache
def _block_parser() -> "MarkdownIt":
    from briefroom.document.syntax import new_parser

    return new_parser().disable("inline")


def _line(found: re.Match[str]) -> Line:
    line = Line(found.start(), found.end("marker"), found.end("line"), found.end(), "text")
    line.role = "rule" if is_rule(found["line"]) else "text" if found["line"].strip() else "blank"
    return line


def _blocks(tokens: Sequence["Token"], lines: list[Line]) -> Iterator[Block]:
    next_numbers: list[int | None] = []
    quotes, opens_item = 0, False
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        own = lines[slice(*token.map)] if token.map and token.tag not in ("ul", "ol", "li", "blockquote") else []
        if token.type.endswith("list_open"):
            next_numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type.endswith("list_close"):
            next_numbers.pop()
        elif token.tag == "li":
            opens_item = token.nesting > 0
            if not opens_item and (number := next_numbers[-1]) is not None:
                next_numbers[-1] = number + 1
        elif token.tag == "blockquote":
            quotes += token.nesting
        elif token.type == "paragraph_open":
            kind: BlockKind = "item" if opens_item else "quote" if quotes else "paragraph"
            yield Block(kind, own, following.content, len(next_numbers), next_numbers[-1] if opens_item else None)
            opens_item = False
        elif token.type == "heading_open":
            yield Block("heading", own, following.content, int(token.tag[1]))
        elif token.type in _LEAVES:
            yield _leaf(token, own)


def _leaf(token: "Token", lines: list[Line]) -> Block:
    """Indented code keeps the role of text, since people also indent their prose."""
    for index, line in enumerate(lines):
        if token.type == "fence" and line.role != "blank":
            line.role = "code"
        elif token.type == "table":
            line.role = "header" if index == 0 else "rule" if index == 1 else "row"
    return Block(_LEAVES[token.type], lines, token.content, **token.meta)


def _mark_headings(text: str, lines: list[Line]) -> None:
    """An underlined heading keeps the role of text: more often it is a sentence with a rule below it."""
    titles: dict[int, str] = {}
    headings: tuple[str, ...] = ()
    for line in lines:
        written = text[line.start : line.end] if line.role == "text" else ""
        if heading := _HEADING.match(written):
            line.role, line.level, line.content = "heading", len(heading[1]), line.start + heading.end()
        elif _BOLD_LINE.fullmatch(written) or written[:_LONGEST_LABEL].strip(" :").lower() in APPENDIX_HEADINGS:
            line.role, line.level = "label", LABEL_LEVEL
        if line.level:
            titles = {level: title for level, title in titles.items() if level < line.level}
            line.headings = tuple(titles.values())
            titles[line.level] = plain_text(text[line.content : line.end]).strip(" #:")
            headings = tuple(titles.values())
        else:
            line.headings = headings
