"""Which part of the document goes on which slide. Lengths are in points."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from briefroom.document.inline import Spans, TextSpan, plain
from briefroom.export.charts import Chart, chart_of, charts
from briefroom.export.layout import Heading, Layout, LayoutSection, Paragraph, Table, clipped
from briefroom.export.slides.findings import SMALLEST_TABLE_FONT, FindingPlanner, headline_of
from briefroom.export.slides.sizes import BAND_GAP, BLOCK_GAP, GUTTER, Part, Slide, SlideColumn, height_of, row_heights
from briefroom.export.theme import word
from briefroom.export.wide_tables import narrowed
from briefroom.reports.labels import in_every_language
from briefroom.text.sentences import split_sentences

_FULL_SIZES, _HALF_SIZES, _QUARTER_SIZES, _SOURCE_SIZE = (18, 16, 14, 13), (16, 14, 13), (14, 13, 12, 11, 10), 12
_FEWEST_POINTS = 3
_LONGEST_PIECE = 600
_LONGEST_TITLE, _LONGEST_SUBTITLE = 70, 450
_WIDEST_HALF_TABLE = 3

_TitledParts = tuple[str, list[Part]]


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
    def __init__(self, document: Layout, width: float, height: float) -> None:
        self._document, self._width, self._height = document, width, height
        self._findings = FindingPlanner(width, height)

    def slides(self) -> list[Slide]:
        return self._of_deck() if self._document.is_deck else self._of_document()

    def _of_deck(self) -> list[Slide]:
        """One slide a section, whatever it holds. What stands before the first, and the gaps, go in the notes."""
        document, remarks = self._document, cover_remarks(self._document)
        slides, before, after, appendix = list[Slide](), list[Part](), list[Part](), list[Slide]()
        for section in document.sections():
            parts = list(_parts(section, remarks))
            if section.title == word("review", document.language):
                appendix += self._paginated(section.spans, parts)
            elif not section.title:
                before += parts
            elif section.title in in_every_language("gaps"):
                after += [Paragraph([TextSpan(f"{section.title}:")]), *parts]
            elif not _are_sources(parts):
                slides.append(self._finding(section, parts))
        if not slides:
            return self._of_document()
        slides[0].in_notes[:0] = before
        slides[-1].in_notes += after
        return slides + appendix

    def _finding(self, section: LayoutSection, parts: list[Part]) -> Slide:
        spoken = [part for part in parts if isinstance(part, Paragraph) and part.role == "quote"]
        shown = [part for part in parts if not any(part is one for one in spoken)]
        tables = (part for part in shown if isinstance(part, Table))
        chart = next(filter(None, (chart_of(table, self._document, section.title) for table in tables)), None)
        slide = self._findings.slide(section.spans, shown, chart)
        if slide.in_notes:
            name = clipped(section.title, 80)
            self._document.warnings.append(f"“{name}” overfills its slide. The rest is in the notes.")
        slide.in_notes[:0] = spoken
        return slide

    def _of_document(self) -> list[Slide]:
        """A chart has its own slide, short sections share one even across charts, and a long one takes several."""
        document, slides, sharing = self._document, list[Slide](), list[_TitledParts]()
        remarks, drawn = cover_remarks(document), {id(chart.table): chart for chart in charts(document)}
        swot, last_text = document.swot_sections(), 0
        quadrants = self._quadrants(swot) if swot else None
        for section in document.sections():
            title, parts = section.title or plain(document.title), list(_parts(section, remarks))
            if quadrants and section in swot:
                slides += [quadrants] if section == swot[0] else []
                sharing = []
            elif any(id(part) in drawn for part in parts):
                slides += self._with_charts(section.spans or document.title, parts, drawn)
            elif not parts and section.blocks:
                continue
            elif sharing and (shared := self._shared([*sharing, (title, parts)])):
                slides[last_text], sharing = shared, [*sharing, (title, parts)]
            else:
                made = self._paginated(section.spans or document.title, parts)
                sharing = [(title, parts)] if len(made) == 1 and plain(section.spans) == section.title else []
                last_text = len(slides)
                slides += made
        return slides

    def _quadrants(self, sections: list[LayoutSection]) -> Slide | None:
        width, room = (self._width - GUTTER) / 2, (self._height - BAND_GAP) / 2
        for size in _QUARTER_SIZES:
            cells = [SlideColumn(width, size, list(_parts(one, [])), one.title) for one in sections]
            if (slide := Slide(self._document.title, [cells[:2], cells[2:]])).height <= self._height:
                cells[0].room = min(room, self._height - BAND_GAP - max(cell.height for cell in cells[2:]))
                return slide
        return None

    def _shared(self, sections: list[_TitledParts]) -> Slide | None:
        """Two side by side may be set small. More, or one above the other, only where there is room to spare."""
        title, bands = " · ".join(name for name, _ in sections), list[list[_TitledParts]]()
        for section in sections:
            if bands and len(bands[-1]) == 1 and not (_is_wide(section) or _is_wide(bands[-1][0])):
                bands[-1].append(section)
            else:
                bands.append([section])
        if len(title) > _LONGEST_TITLE or any(self._pieces_of(parts) != parts for _, parts in sections):
            return None
        for size in _HALF_SIZES if len(bands) == 1 else _HALF_SIZES[:1]:
            slide = Slide([TextSpan(title)], [self._columns(band, size) for band in bands])
            if slide.height <= self._height:
                return slide
        return None

    def _columns(self, band: list[_TitledParts], size: float) -> list[SlideColumn]:
        width = (self._width + GUTTER) / len(band) - GUTTER
        return [SlideColumn(width, _SOURCE_SIZE if _are_sources(parts) else size, parts, name) for name, parts in band]

    def _with_charts(self, title: Spans, parts: list[Part], drawn: dict[int, Chart]) -> list[Slide]:
        """Each chart takes the text that follows its table. The first also takes what comes before."""
        starts = [index for index, part in enumerate(parts) if id(part) in drawn]
        slides = []
        for at, (start, end) in zip(starts, pairwise([0, *starts[1:], len(parts)]), strict=True):
            chart = drawn[id(parts[at])]
            slide = self._findings.slide(headline_of(chart), parts[start:end], chart)
            left_over, slide.in_notes = slide.in_notes, []
            slides += [slide, *(self._paginated(title, left_over) if left_over else [])]
        return slides

    def _pieces_of(self, parts: list[Part]) -> list[Part]:
        room = self._width / SMALLEST_TABLE_FONT
        return [piece for part in parts for piece in (narrowed(part, room) if isinstance(part, Table) else [part])]

    def _paginated(self, title: Spans, parts: list[Part]) -> list[Slide]:
        parts = self._pieces_of(parts)
        sizes = (14, _SOURCE_SIZE) if _are_sources(parts) else _FULL_SIZES
        for size in sizes:
            if (whole := SlideColumn(self._width, size, parts, room=self._height)).height <= self._height:
                return [Slide(title, [[whole]])]
        columns, used = [SlideColumn(self._width, sizes[-1])], 0.0
        pieces = [piece for part in parts for piece in self._pieces(part, sizes[-1])]
        heights = [height_of(piece, self._width, sizes[-1]) for piece in pieces]
        share = _even_share(sum(heights), self._height)
        for piece, height in zip(pieces, heights, strict=True):
            if used >= share or (used and used + height > self._height):
                columns.append(SlideColumn(self._width, sizes[-1]))
                used = 0
            if height > self._height:
                self._document.warnings.append(f"A row or paragraph under “{plain(title)}” is too long for its slide.")
            columns[-1].parts.append(piece)
            used += height
        later = [*title, TextSpan(word("continued", self._document.language).format(title=""))]
        return [Slide(later if index else title, [[column]]) for index, column in enumerate(columns)]

    def _pieces(self, part: Part, size: float) -> Iterator[Part]:
        if height_of(part, self._width, size) <= self._height:
            yield part
        elif isinstance(part, Paragraph):
            yield from _split(part)
        else:
            heights = row_heights(part, self._width, size)
            header = heights.pop(0) if any(part.header) else 0
            start, used = 0, header + BLOCK_GAP
            share = used + _even_share(sum(heights), 0.9 * self._height - used)
            for index, height in enumerate(heights):
                # A piece has its own column widths, so some room is kept for other line breaks.
                if index > start and (used >= share or used + height > 0.9 * self._height):
                    yield replace(part, rows=part.rows[start:index])
                    start, used = index, header + BLOCK_GAP
                used += height
            yield replace(part, rows=part.rows[start:])


def _even_share(total: float, room: float) -> float:
    """What each slide takes, so that the last is not left with a single line."""
    return total / max(1, math.ceil(total / max(1, room)))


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
