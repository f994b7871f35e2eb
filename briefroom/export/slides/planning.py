"""Which part of the document goes on which slide. Lengths are in points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from briefroom.document.inline import Spans, TextSpan, plain
from briefroom.export.charts import Chart, charts
from briefroom.export.layout import Heading, Layout, LayoutSection, Paragraph, Table
from briefroom.export.measures import column_shares, ems, table_font
from briefroom.export.theme import word
from briefroom.text.sentences import split_sentences

GUTTER, BLOCK_GAP, BAND_GAP, COLUMN_HEADING = 28, 10, 16, 34
INDENT, SOURCE_INDENT = 18, 32
CELL_MARGIN = 5
LINE, PARAGRAPH_GAP = 1.2, 0.55
TABLE_FONT, SMALL = 0.88, 0.8
_FULL_SIZES, _HALF_SIZES, _SOURCE_SIZE = (18, 16, 14), (16, 14, 13), 12
_CHART_SHARE, _SMALLEST_BESIDE_CHART, _LOWEST_CHART = 0.42, 10, 200
_FEWEST_POINTS = 3
_LONGEST_PIECE = 600
_LONGEST_TITLE, _LONGEST_SUBTITLE = 70, 450
_WIDEST_HALF_TABLE = 3

Part = Paragraph | Table
_TitledParts = tuple[str, list[Part]]


@dataclass
class SlideColumn:
    width: float
    size: float = 14
    parts: list[Part] = field(default_factory=list)
    heading: str = ""
    chart: Chart | None = None
    chart_height: float = 0

    @property
    def height(self) -> float:
        text = sum(height_of(part, self.width, self.size) for part in self.parts)
        return self.chart_height + text + COLUMN_HEADING * bool(self.heading)


@dataclass
class Slide:
    title: str
    bands: list[list[SlideColumn]]
    """From the top down, each of one or two columns."""


def cover_remarks(document: Layout) -> list[Paragraph]:
    """A short remark under the title goes on the title slide, as does the one line that says that nothing changed."""
    remarks = []
    for section in document.sections()[:2]:
        first = section.blocks[0] if section.blocks else None
        if not isinstance(first, Paragraph) or first.role != "body" or len(plain(first.spans)) > _LONGEST_SUBTITLE:
            continue
        is_all_that_changed = section.title == word("what_changed", document.language) and len(section.blocks) == 1
        if is_all_that_changed or (not section.title and all(span.italic for span in first.spans)):
            remarks.append(first)
    return remarks


class SlidePlanner:
    """Short sections share a slide, a table shares one with its chart, and a long section takes several."""

    def __init__(self, document: Layout, width: float, height: float) -> None:
        self._document, self._width, self._height = document, width, height
        self._charts = {id(chart.table): chart for chart in charts(document)}

    def slides(self) -> list[Slide]:
        remarks, slides = cover_remarks(self._document), list[Slide]()
        sharing: list[_TitledParts] = []
        for section in self._document.sections():
            title, parts = section.title or plain(self._document.title), list(_parts(section, remarks))
            if not parts and section.blocks:
                continue
            drawn = [self._charts[id(part)] for part in parts if id(part) in self._charts]
            if sharing and not drawn and (shared := self._shared([*sharing, (title, parts)])):
                slides[-1], sharing = shared, [*sharing, (title, parts)]
                continue
            made = self._with_charts(title, parts, drawn) if drawn else self._flowed(title, parts)
            sharing = [(title, parts)] if len(made) == 1 and not drawn else []
            slides += made
        return slides

    def _shared(self, sections: list[_TitledParts]) -> Slide | None:
        """Two side by side may be set small. More, or one above the other, only where there is room to spare."""
        title, bands = " · ".join(name for name, _ in sections), list[list[_TitledParts]]()
        for section in sections:
            if bands and len(bands[-1]) == 1 and not (_is_wide(section) or _is_wide(bands[-1][0])):
                bands[-1].append(section)
            else:
                bands.append([section])
        if len(title) > _LONGEST_TITLE:
            return None
        for size in _HALF_SIZES if len(bands) == 1 else _HALF_SIZES[:1]:
            slide = Slide(title, [self._columns(band, size) for band in bands])
            if sum(band_height(band) for band in slide.bands) - BAND_GAP <= self._height:
                return slide
        return None

    def _columns(self, band: list[_TitledParts], size: float) -> list[SlideColumn]:
        width = (self._width + GUTTER) / len(band) - GUTTER
        return [SlideColumn(width, _SOURCE_SIZE if _are_sources(parts) else size, parts, name) for name, parts in band]

    def _with_charts(self, title: str, parts: list[Part], drawn: list[Chart]) -> list[Slide]:
        chart_width = self._width * _CHART_SHARE
        beside = SlideColumn(self._width - chart_width - GUTTER, _HALF_SIZES[-1], parts)
        legible = cell_font(drawn[0].table, beside.width, beside.size) >= _SMALLEST_BESIDE_CHART
        below = replace(beside, width=self._width)
        above = self._height - below.height - BAND_GAP
        if len(drawn) == 1 and legible and beside.height <= self._height:
            return [Slide(title, [[SlideColumn(chart_width, chart=drawn[0], chart_height=self._height), beside]])]
        if len(drawn) == 1 and above >= _LOWEST_CHART:
            return [Slide(title, [[SlideColumn(self._width, chart=drawn[0], chart_height=above)], [below]])]
        alone = (
            Slide(one.subject, [[SlideColumn(self._width, chart=one, chart_height=self._height)]]) for one in drawn
        )
        return [*self._flowed(title, parts), *alone]

    def _flowed(self, title: str, parts: list[Part]) -> list[Slide]:
        sizes = (14, _SOURCE_SIZE) if _are_sources(parts) else _FULL_SIZES
        for size in sizes:
            if (whole := SlideColumn(self._width, size, parts)).height <= self._height:
                return [Slide(title, [[whole]])]
        columns, used = [SlideColumn(self._width, sizes[-1])], 0.0
        for piece in (piece for part in parts for piece in self._pieces(part, sizes[-1])):
            height = height_of(piece, self._width, sizes[-1])
            if used and used + height > self._height:
                columns.append(SlideColumn(self._width, sizes[-1]))
                used = 0
            if height > self._height:
                self._document.warnings.append(f"A row or paragraph under “{title}” is too long for its slide.")
            columns[-1].parts.append(piece)
            used += height
        later = word("continued", self._document.language).format(title=title)
        return [Slide(later if index else title, [[column]]) for index, column in enumerate(columns)]

    def _pieces(self, part: Part, size: float) -> Iterator[Part]:
        if height_of(part, self._width, size) <= self._height:
            yield part
        elif isinstance(part, Paragraph):
            yield from _split(part)
        else:
            header, *heights = row_heights(part, self._width, size)
            start, used = 0, header + BLOCK_GAP
            for index, height in enumerate(heights):
                # A piece has its own column widths, so some room is kept for other line breaks.
                if index > start and used + height > 0.9 * self._height:
                    yield replace(part, rows=part.rows[start:index])
                    start, used = index, header + BLOCK_GAP
                used += height
            yield replace(part, rows=part.rows[start:])


def band_height(band: list[SlideColumn]) -> float:
    return max(column.height for column in band) + BAND_GAP


def height_of(part: Part, width: float, size: float) -> float:
    if isinstance(part, Table):
        return sum(row_heights(part, width, size)) + BLOCK_GAP
    return size * (LINE * _lines(part.spans, (width - indent_of(part)) / size) + PARAGRAPH_GAP)


def indent_of(paragraph: Paragraph) -> float:
    return (
        SOURCE_INDENT if paragraph.role == "source" else INDENT * min(paragraph.depth, 8) + 8 * bool(paragraph.number)
    )


def cell_font(table: Table, width: float, size: float) -> float:
    return table_font(table, width, round(size * TABLE_FONT))


def row_heights(table: Table, width: float, size: float) -> list[float]:
    font = cell_font(table, width, size)
    rooms = [(share * width - 2 * CELL_MARGIN) / font for share in column_shares(table, width / font)]
    return [2 * CELL_MARGIN + font * LINE * max(map(_lines, row, rooms)) for row in (table.header, *table.rows)]


def is_small(span: TextSpan) -> bool:
    return span.cites is not None or span.aside


def _lines(spans: Spans, room: float) -> int:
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


def _parts(section: LayoutSection, without: list[Paragraph]) -> Iterator[Part]:
    for block in section.blocks:
        if isinstance(block, Heading):
            yield Paragraph([replace(span, bold=True) for span in block.spans])
        elif isinstance(block, Table):
            yield block
        elif isinstance(block, Paragraph) and not any(block is remark for remark in without):
            yield from _as_points(block)


def _as_points(paragraph: Paragraph) -> list[Paragraph]:
    """A run of cited sentences reads better on a slide as one point each."""
    points: list[Spans] = [[]]
    for span in paragraph.spans:
        last = points[-1][-1] if points[-1] else TextSpan("")
        if (last.cites is not None or last.mark == "unverified") and span.text.startswith(". "):
            points[-1].append(replace(span, text="."))
            points.append([replace(span, text=span.text[2:])])
        else:
            points[-1].append(span)
    if paragraph.role != "body" or len(points) < _FEWEST_POINTS:
        return [paragraph]
    return [Paragraph(spans, "item", paragraph.depth + 1) for spans in points]


def _is_wide(section: _TitledParts) -> bool:
    return any(isinstance(part, Table) and len(part.header) > _WIDEST_HALF_TABLE for part in section[1])


def _are_sources(parts: list[Part]) -> bool:
    return bool(parts) and all(isinstance(part, Paragraph) and part.role == "source" for part in parts)


def _split(paragraph: Paragraph) -> Iterator[Paragraph]:
    """At sentences and lines, where it has them."""
    piece, length = replace(paragraph, spans=list[TextSpan]()), 0
    for span in paragraph.spans:
        starts = [start for start, _ in split_sentences(span.text, longest=_LONGEST_PIECE)]
        for text in (span.text[start:end] for start, end in pairwise([0, *starts[1:], len(span.text)])):
            if length > _LONGEST_PIECE and span.cites is None and not span.mark and len(text) > 2:
                yield piece
                piece, length = Paragraph([], "code" if paragraph.role == "code" else "body", paragraph.depth), 0
            piece.spans.append(replace(span, text=text))
            length += max(len(text), 60 * text.count("\n"))
    yield piece
