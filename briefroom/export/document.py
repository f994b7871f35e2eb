"""The small document model that every writer reads. It holds text and its meaning, and no markup."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

Alignment = Literal["left", "center", "right"]


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str = ""
    cites: int | None = None
    mark: Literal["", "unverified", "redacted", "internal"] = ""
    aside: bool = False
    """Set smaller and paler, as the period beside a figure is."""


Spans = list[Span]


@dataclass
class Heading:
    level: int
    """1 for a section; the document's title is not a heading."""
    spans: Spans


@dataclass
class Paragraph:
    spans: Spans
    role: Literal["body", "item", "quote", "code", "source", "footer"] = "body"
    depth: int = 0
    """How many lists it stands in."""
    number: int | None = None
    """Of an item in a numbered list, or of a source."""
    keeps_with_next: bool = False


@dataclass
class Table:
    header: list[Spans]
    rows: list[list[Spans]]
    alignments: list[Alignment]

    @property
    def is_short(self) -> bool:
        """Short enough to be kept on one page."""
        return len(self.rows) <= 12 and sum(len(plain(cell)) for row in self.rows for cell in row) < 1200


@dataclass
class Rule:
    pass


Block = Heading | Paragraph | Table | Rule


@dataclass
class Section:
    title: str
    blocks: list[Block]


@dataclass
class Document:
    title: Spans
    blocks: list[Block]
    language: str = "en"
    classification: str = ""
    sources: dict[int, Paragraph] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def footer(self) -> Spans:
        """The closing line, with the date, the classification and the count of verdicts."""
        last = self.blocks[-1] if self.blocks else None
        return last.spans if isinstance(last, Paragraph) and last.role == "footer" else []

    def sections(self) -> list[Section]:
        """Without the footer. What stands before the first heading is a section with no title."""
        sections = [Section("", [])]
        for block in self.blocks[: -1 if self.footer else None]:
            if isinstance(block, Heading) and block.level == 1:
                sections.append(Section(plain(block.spans), []))
            elif not isinstance(block, Rule):
                sections[-1].blocks.append(block)
        return [section for section in sections if section.title or section.blocks]

    def spans(self) -> Iterator[Span]:
        yield from self.title
        for block in self.blocks:
            if isinstance(block, Table):
                yield from (span for row in (block.header, *block.rows) for cell in row for span in cell)
            elif not isinstance(block, Rule):
                yield from block.spans

    def address_of(self, n: int | None) -> str:
        source = self.sources.get(n) if n is not None else None
        return next((span.link for span in source.spans if span.link), "") if source else ""


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def wording(spans: Iterable[Span]) -> str:
    """The text without its citations and verdict marks."""
    return " ".join(plain(span for span in spans if span.cites is None and span.mark != "unverified").split())


def cited(spans: Iterable[Span]) -> list[int]:
    return list(dict.fromkeys(span.cites for span in spans if span.cites is not None))


def is_unverified(spans: Iterable[Span]) -> bool:
    return any(span.mark == "unverified" for span in spans)


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
