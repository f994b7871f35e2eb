"""A Markdown document as offsets into its text, which stays the stored form. `parsing.parse` makes one."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from briefroom.text.patterns import Span
from briefroom.text.tables import cell_spans

Alignment = Literal["left", "center", "right"]
BlockKind = Literal["heading", "paragraph", "item", "quote", "code", "table", "rule"]
LineRole = Literal["blank", "text", "heading", "label", "header", "row", "rule", "code"]
LABEL_LEVEL = 7


@dataclass(slots=True, eq=False)
class Line:
    start: int
    content: int
    """Where its words start, after any bullet, list number, > or #."""
    end: int
    """Before the line break."""
    stop: int
    """After the line break."""
    role: LineRole
    """A label stands for a heading without being one, as "**Risks**" and "Sources:" do. A header is a table's."""
    level: int = 0
    """Of a heading, or LABEL_LEVEL."""
    headings: tuple[str, ...] = ()
    """The plain words of the headings and the label that it stands under, outermost first."""


@dataclass(slots=True, eq=False)
class Block:
    """Lists and quotations are flat: each of their paragraphs is a block."""

    kind: BlockKind
    lines: list[Line]
    """A table has its header, its rule and then its rows. Fenced code has its fences."""
    markdown: str = ""
    """What it holds, without the markers at the start of its lines."""
    level: int = 0
    """Of a heading; else how many lists it stands in."""
    number: int | None = None
    """Of an item in a numbered list."""
    rows: list[list[str]] = field(default_factory=list)
    """The Markdown of each cell, with the header first. Rows may differ in length."""
    alignments: list[Alignment] = field(default_factory=list)


class SourceEntry(NamedTuple):
    numbers: list[int]
    is_internal: bool


@dataclass(eq=False)
class MarkdownDocument:
    text: str
    lines: list[Line]
    """All of the text, in order. The check and the redaction go by these, so that nothing escapes them."""
    blocks: list[Block]
    """What a reader is shown, for laying it out."""
    sources: dict[Line, SourceEntry]
    footers: set[Line]
    """The lines that state the date, the classification and the count of verdicts."""
    link_definitions: dict[str, Any]

    def written(self, line: Line) -> str:
        return self.text[line.start : line.end]

    def words(self, line: Line) -> str:
        return self.text[line.content : line.end]

    def cells(self, line: Line) -> list[Span]:
        return cell_spans(self.text, line.content, line.end)

    @property
    def internal_numbers(self) -> set[int]:
        return {n for entry in self.sources.values() if entry.is_internal for n in entry.numbers}

    @property
    def public_numbers(self) -> set[int]:
        return {n for entry in self.sources.values() for n in entry.numbers} - self.internal_numbers
