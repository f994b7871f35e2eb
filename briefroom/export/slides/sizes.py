"""A planned slide, and the room that its parts take. Lengths are in points."""

import math
from dataclasses import dataclass, field

from briefroom.document.inline import Spans, TextSpan, plain
from briefroom.export.charts import Chart
from briefroom.export.layout import Paragraph, Table
from briefroom.export.measures import column_shares, ems, table_font

GUTTER, BLOCK_GAP, BAND_GAP, COLUMN_HEADING = 28, 14, 16, 30
INDENT, SOURCE_INDENT = 18, 32
CELL_MARGIN, PANEL_MARGIN = 5, 16
CHART_TITLE, SOURCE_LINE = 22, 30
STRIP_FONT, STRIP_ROW = 11, 21
LINE, PARAGRAPH_GAP = 1.2, 0.55
TABLE_FONT, SMALL = 0.88, 0.8

Part = Paragraph | Table


@dataclass
class SlideColumn:
    width: float
    size: float = 14
    parts: list[Part] = field(default_factory=list)
    heading: str = ""
    chart: Chart | None = None
    chart_height: float = 0
    has_strip: bool = False
    """The rows that the chart does not draw stand below it, each value under its column."""
    is_panel: bool = False
    """Its text stands on a tinted background."""
    room: float = 0
    """The height over which its rows or paragraphs are spread."""

    @property
    def text_width(self) -> float:
        return self.width - 2 * PANEL_MARGIN * self.is_panel

    @property
    def height(self) -> float:
        text = sum(height_of(part, self.text_width, self.size) for part in self.parts)
        return self.chart_height + text + COLUMN_HEADING * bool(self.heading) + 2 * PANEL_MARGIN * self.is_panel


@dataclass
class Slide:
    title: Spans
    bands: list[list[SlideColumn]]
    """From the top down, each of one or two columns."""
    in_notes: list[Part] = field(default_factory=list)
    """The speaker's words, and what has no room on the slide."""

    @property
    def columns(self) -> list[SlideColumn]:
        return [column for band in self.bands for column in band]

    @property
    def height(self) -> float:
        return sum(map(band_height, self.bands)) - BAND_GAP


def band_height(band: list[SlideColumn]) -> float:
    return max(max(column.height, column.room) for column in band) + BAND_GAP


def height_of(part: Part, width: float, size: float) -> float:
    if isinstance(part, Table):
        return sum(row_heights(part, width, size)) + BLOCK_GAP
    return size * (LINE * line_count(part.spans, (width - indent_of(part)) / size) + PARAGRAPH_GAP)


def indent_of(paragraph: Paragraph) -> float:
    return (
        SOURCE_INDENT if paragraph.role == "source" else INDENT * min(paragraph.depth, 8) + 8 * bool(paragraph.number)
    )


def cell_font(table: Table, width: float, size: float) -> float:
    return table_font(table, width, round(size * TABLE_FONT))


def row_heights(table: Table, width: float, size: float) -> list[float]:
    font = cell_font(table, width, size)
    rooms = [(share * width - 2 * CELL_MARGIN) / font for share in column_shares(table, width / font)]
    return [2 * CELL_MARGIN + font * LINE * max(map(line_count, row, rooms)) for row in shown_rows(table)]


def shown_rows(table: Table) -> list[list[Spans]]:
    return [table.header, *table.rows] if any(table.header) else table.rows


def is_small(span: TextSpan) -> bool:
    return span.cites is not None or span.aside


def line_count(spans: Spans, room: float) -> int:
    """Wraps as a slide does, a little early, since the font of a template is not known."""
    shrunk = sum(ems(span.text) * (SMALL if is_small(span) else 1) for span in spans) / (ems(plain(spans)) or 1)
    count, room = 0, max(room, 1) / (1.04 * shrunk or 1)
    for line in plain(spans).split("\n"):
        used, count = 0.0, count + 1
        for length in map(ems, line.split(" ")):
            if used and used + length > room:
                used, count = 0, count + 1
            count += max(0, math.ceil(length / room) - 1)
            used += length % room + 0.3
    return count
