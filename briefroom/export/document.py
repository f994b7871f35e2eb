"""The small document model that every writer reads. It holds text and its meaning, and no markup."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

INTERNAL_USE, PUBLIC_SOURCES = "INTERNAL USE", "PUBLIC SOURCES"

_SMALLEST_FONT, _PADDING, _BOLD = 5, 1.6, 1.08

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

    def keeps_with_next(self, paragraph: Paragraph) -> bool:
        """An opening remark belongs on one page with what follows, and the footer never has a page to itself."""
        if self.footer and paragraph.role == "source" and any(paragraph is block for block in self.blocks[-3:]):
            return True
        text = plain(paragraph.spans)
        is_remark = text.endswith(":") or all(span.italic for span in paragraph.spans)
        return paragraph.role == "body" and len(text) < 200 and is_remark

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


def table_font(table: Table, width: float, size: float) -> float:
    """The size, at most `size`, at which no word or figure of a table this many points wide has to break."""
    return max(_SMALLEST_FONT, min(size, int(2 * width / sum(least for least, _ in _column_needs(table))) / 2))


def column_shares(table: Table, width: float) -> list[float]:
    """The part of a table that each column takes, when it is `width` font sizes wide. The widest give way first."""
    needs = _column_needs(table)
    cap = min(width, max(most for _, most in needs))
    while cap > 1 and sum(max(least, min(most, cap)) for least, most in needs) > width:
        cap -= 0.25
    widths = [max(least, min(most, cap)) for least, most in needs]
    return [one / sum(widths) for one in widths]


def _column_needs(table: Table) -> list[tuple[float, float]]:
    """For each column, the least width that reads well, and the width at which nothing wraps."""
    needs = []
    for heading, *cells in zip(table.header, *table.rows, strict=True):
        texts = [plain(cell)[:200] for cell in cells]
        words = [word for text in (plain(heading)[:200], *texts) for word in text.replace("\n", " ").split(" ")]
        longest = max(map(ems, texts), default=0)
        # A short value, such as an amount or a date, stays on one line.
        least = max(min(12, _BOLD * max(map(ems, words))), longest if longest < 11 else 0)
        needs.append((_PADDING + least, _PADDING + max(least, longest, min(14, _BOLD * ems(plain(heading)[:200])))))
    return needs
