"""The small document model that every writer reads. It holds text and its meaning, and no markup."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

INTERNAL_USE, PUBLIC_SOURCES = "INTERNAL USE", "PUBLIC SOURCES"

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

    @property
    def leads(self) -> bool:
        """It is a remark or an opening, which belongs on one page with what follows."""
        text = plain(self.spans)
        return self.role == "body" and len(text) < 200 and (text.endswith(":") or all(s.italic for s in self.spans))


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


def ems(text: str) -> float:
    """About how wide the text is in a sans-serif font, in font sizes."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if character.isascii():
        return (
            0.3 if character in " .,:;'!|[]()-fijlrtI" else 0.72 if character.isupper() or character in "mw%" else 0.56
        )
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.6


def column_shares(table: Table, width: float) -> list[float]:
    """The part of a table that each column takes, when the table is `width` font sizes wide."""
    padding = 1.6
    least, most = [], []
    for heading, *cells in zip(table.header, *table.rows, strict=True):
        texts = [plain(cell)[:200] for cell in cells]
        words = [word for text in (plain(heading).replace("\n", " "), *texts) for word in text.split(" ")]
        longest = max(map(ems, texts), default=0)
        # A short value, such as an amount or a date, stays on one line.
        least.append(padding + max(min(12, 1.08 * max(map(ems, words))), longest if longest < 11 else 0))
        most.append(max(least[-1], padding + longest, padding + min(14, 1.08 * ems(plain(heading)))))
    if sum(least) < width < sum(most):
        given = (width - sum(least)) / (sum(most) - sum(least))
        most = [low + given * (high - low) for low, high in zip(least, most, strict=True)]
    widths = least if sum(least) >= width else most
    total = sum(widths)
    return [one / total for one in widths]
