"""Puts the planned slides into a deck. Colours and fonts come from its theme, so a template restyles everything."""

from copy import deepcopy
from itertools import groupby
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_CONNECTOR, PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from briefroom.document.appendix import INTERNAL_USE
from briefroom.document.inline import Spans, TextSpan, is_unverified, plain, wording
from briefroom.export.charts import Chart
from briefroom.export.layout import Layout, Paragraph, Table, clipped
from briefroom.export.measures import column_shares, ems
from briefroom.export.slides import sizes
from briefroom.export.slides.deck import (
    BODIES,
    TITLES,
    Box,
    Deck,
    box_of,
    free_edge_area,
    move,
    open_deck,
    placeholders,
    rescale,
    title_style,
)
from briefroom.export.slides.findings import strip_rows
from briefroom.export.slides.native_charts import add_chart
from briefroom.export.slides.notes import notes, source_line
from briefroom.export.slides.planning import SlidePlanner, cover_remarks
from briefroom.export.slides.sizes import Part, Slide, SlideColumn
from briefroom.export.slides.text import TextWriter, rgb
from briefroom.export.templates import saved
from briefroom.export.theme import COLOURS, classification_colour
from briefroom.models import InputError
from briefroom.text.citations import UNVERIFIED

MAX_SLIDES = 300
_ALIGNMENTS = {"left": PP_ALIGN.LEFT, "center": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}
_TALLEST_ROW, _WIDEST_GAP = 88, 22
_SOURCE_FONT, _SMALLEST_TITLE, _LARGEST_HEADLINE, _LONGEST_LABEL = 9, 14, 22, 40
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_LONGEST_KIND = 30
_STAMP_SIZE = 9


def write_slides(document: Layout, template: bytes | None) -> bytes:
    deck = open_deck(template, document.warnings)
    slides = SlidePlanner(document, deck.planned_area.width, deck.planned_area.height - sizes.SOURCE_LINE).slides()
    if len(slides) > MAX_SLIDES:
        raise InputError(f"The document would fill {len(slides)} slides, and the limit is {MAX_SLIDES}.")
    writer = _SlideWriter(document, deck, own_look=template is None)
    # A deck has just the slides that were asked for.
    if not document.is_deck or not slides:
        writer.add_cover()
    size = _title_size(deck.content, [_headline(slide.title) for slide in slides], _LARGEST_HEADLINE)
    for slide in slides:
        writer.add(slide, size)
    return saved(deck.file, document)


def _headline(spans: Spans) -> Spans:
    """Its citations are left to the source line."""
    return [TextSpan(wording(spans)), *[TextSpan(f" {UNVERIFIED}", mark="unverified")] * is_unverified(spans)]


def _column_heading(cell: Spans) -> Spans:
    words = plain(span for span in cell if span.cites is None and not span.mark).strip()
    return [TextSpan(words, bold=True), *[TextSpan(f" {UNVERIFIED}")] * is_unverified(cell)]


def _title_size(layout: Any, titles: list[Spans], most: float = 32) -> float | None:
    """The size at which every title fits its box. None if the layout's own does."""
    box, (own, in_capitals) = box_of(placeholders(layout, TITLES)[0]), title_style(layout)
    texts = [[TextSpan(plain(title).upper() if in_capitals else plain(title))] for title in titles]
    # A template's size is meant for a few words, not for a sentence.
    is_sentence = any(len(plain(text)) > _LONGEST_LABEL for text in texts)
    for size in range(int(min(own, most) if is_sentence else own), _SMALLEST_TITLE, -1):
        lines = max((sizes.line_count(text, 0.92 * (box.width - 14) / size) for text in texts), default=1)
        if lines == 1 or (lines <= 2 + (size < 18) and lines * size * 1.15 <= box.height):
            return None if size == int(own) else size
    return min(own, _SMALLEST_TITLE)


class _SlideWriter:
    def __init__(self, document: Layout, deck: Deck, *, own_look: bool) -> None:
        self._document, self._deck, self._own_look = document, deck, own_look
        self._text = TextWriter(document, own_look)

    def add_cover(self) -> None:
        document, slide = self._document, self._deck.file.slides.add_slide(self._deck.cover)
        title = " ".join(plain(document.title).split())
        kind, _, subject = title.partition(": ")
        if self._own_look and subject and len(kind) <= _LONGEST_KIND:
            self._text.write_spans(slide.shapes.title.text_frame.paragraphs[0], [TextSpan(f"{kind}:\n")], 20)
            title = subject
        # Several names stay on one line, or one of them would be cut in two.
        fitting = 0.85 * box_of(slide.shapes.title).width / max(1, ems(title) / (1 if " · " in title else 2))
        size = max(18, min(40, int(fitting))) if self._own_look else _title_size(self._deck.cover, [[TextSpan(title)]])
        self._set_title(slide, [TextSpan(title)], size)
        lines = [Paragraph(document.footer)] if document.footer else []
        lines += cover_remarks(document)
        if lines:
            area, subtitles = self._deck.area, placeholders(slide, BODIES)
            below = Box(area.left, area.top + 0.75 * area.height, area.width, 0.25 * area.height)
            shape = subtitles[0] if subtitles else self._text_box(slide, below)
            self._text.write_text(shape, lines, 13)
            for line in shape.text_frame.paragraphs:
                line.alignment = None  # The layout's own, like the title's.
        self._finish(slide)
        if self._own_look:
            above = box_of(placeholders(self._deck.cover, TITLES)[0])
            _add_rule(slide, Box(above.left, above.top + above.height + 14, 96, 3), MSO_THEME_COLOR.ACCENT_2)
        for shape in slide.placeholders if self._own_look else ():
            for run in (run for paragraph in shape.text_frame.paragraphs for run in paragraph.runs):
                run.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1

    def add(self, planned: Slide, title_size: float | None) -> None:
        slide, area = self._deck.file.slides.add_slide(self._deck.content), self._deck.planned_area
        self._set_title(slide, _headline(planned.title), title_size)
        top = area.top
        for band in planned.bands:
            left = area.left
            for column in band:
                self._add_column(slide, column, Box(left, top, column.width, max(column.height, column.room)))
                left += column.width + sizes.GUTTER
            top += sizes.band_height(band)
        self._add_sources(slide, planned)
        for shape in slide.shapes:
            if shape != slide.shapes.title:
                rescale(shape, self._deck.scale)
        self._finish(slide)
        self._add_footer(slide)

    def _add_sources(self, slide: Any, planned: Slide) -> None:
        document, area, height = self._document, self._deck.planned_area, sizes.SOURCE_LINE - 6
        remark = " ".join(plain(one.spans) for one in cover_remarks(document)) if document.is_deck else ""
        if line := source_line(planned, document, remark, 1.85 * area.width / _SOURCE_FONT):
            box = self._text_box(slide, area._replace(top=area.top + area.height - height, height=height))
            box.name, box.text_frame.vertical_anchor = "Source line", MSO_ANCHOR.BOTTOM
            self._text.write_text(box, [Paragraph(line)], _SOURCE_FONT, gap=0, is_quiet=True)
        if not (text := notes(planned, document)):
            return
        if (frame := slide.notes_slide.notes_text_frame) is None:
            document.warnings.append("The template's notes page has no place for text, so the slides have no notes.")
        else:
            frame.text = text

    def _add_footer(self, slide: Any) -> None:
        """A layout's footer and number show only on slides that repeat them. An empty footer takes the title."""
        for shape in placeholders(self._deck.content, (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)):
            if shape.placeholder_format.type == PP_PLACEHOLDER.FOOTER and not shape.text.strip():
                shape.text = clipped(" ".join(plain(self._document.title).split()), int(box_of(shape).width / 7) + 1)
            copy = deepcopy(shape.element)
            copy.xpath(".//p:cNvPr")[0].set("id", str(max(other.shape_id for other in slide.shapes) + 1))
            slide.shapes[-1].element.addnext(copy)

    def _add_column(self, slide: Any, column: SlideColumn, box: Box) -> None:
        if column.chart:
            self._add_chart(slide, column.chart, box, has_strip=column.has_strip)
        if column.is_panel:
            self._add_panel(slide, column, box)
            return
        top = box.top
        if column.heading:
            self._add_heading(slide, column.heading, box._replace(height=sizes.COLUMN_HEADING - 8), 16)
            _add_rule(slide, box._replace(top=top + sizes.COLUMN_HEADING - 8, height=0.75), self._deck.accents[1])
            top += sizes.COLUMN_HEADING
        groups: list[list[Part]] = [
            list(g) for _, g in groupby(column.parts, key=lambda p: isinstance(p, Table) and id(p))
        ]
        spare = 0 if column.heading else (box.height - column.height) / max(1, len(groups))
        for parts in groups:
            height = sum(sizes.height_of(part, column.width, column.size) for part in parts)
            if isinstance(parts[0], Table):
                height = self._add_table(slide, parts[0], box._replace(top=top, height=height), column.size, spare)
                height += sizes.BLOCK_GAP
            else:
                height += spare
                self._add_paragraphs(self._body(slide, box._replace(top=top, height=height)), parts, column.size, spare)
            top += height

    def _add_paragraphs(self, shape: Any, parts: list[Part], size: float, spare: float) -> None:
        paragraphs = [part for part in parts if isinstance(part, Paragraph)]
        gap = size * sizes.PARAGRAPH_GAP
        self._text.write_text(shape, paragraphs, size, gap=max(gap, min(_WIDEST_GAP, gap + spare / len(parts))))

    def _add_panel(self, slide: Any, column: SlideColumn, box: Box) -> None:
        panel = self._body(slide, box)
        self._add_paragraphs(panel, column.parts, column.size, box.height - column.height)
        frame = panel.text_frame
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = Pt(sizes.PANEL_MARGIN)
        frame.paragraphs[-1].space_after, frame.vertical_anchor = Pt(0), MSO_ANCHOR.MIDDLE
        self._tint(panel.fill)

    def _tint(self, fill: Any) -> None:
        """A template's second background may be of any colour, so its first is shaded instead."""
        fill.solid()
        if self._own_look:
            fill.fore_color.theme_color = MSO_THEME_COLOR.BACKGROUND_2
        else:
            fill.fore_color.theme_color, fill.fore_color.brightness = MSO_THEME_COLOR.BACKGROUND_1, -0.05

    def _add_heading(self, slide: Any, text: str, box: Box, size: float) -> None:
        heading = self._text_box(slide, box)
        self._text.write_text(heading, [Paragraph([TextSpan(text, bold=True)])], size, gap=0)
        heading.text_frame.paragraphs[0].runs[0].font.color.theme_color = self._deck.accents[0]

    def _add_chart(self, slide: Any, chart: Chart, box: Box, *, has_strip: bool) -> None:
        size = max(9, min(14, int(0.9 * box.width / max(1, ems(chart.title)))))
        self._add_heading(slide, chart.title, box._replace(height=sizes.CHART_TITLE), size)
        rows = strip_rows(chart) if has_strip else []
        strip = sizes.STRIP_ROW * len(rows)
        longest = max((ems(plain(row[0])) for row in rows), default=0)
        indent = min(0.25 * box.width, longest * sizes.STRIP_FONT * 1.1 + 2 * sizes.CELL_MARGIN) if rows else 0
        plot = box._replace(top=box.top + sizes.CHART_TITLE, height=box.height - sizes.CHART_TITLE - strip)
        add_chart(slide, self._deck, chart, plot, indent)
        if rows:
            self._add_strip(slide, rows, box._replace(top=box.top + box.height - strip, height=strip), indent)

    def _add_strip(self, slide: Any, rows: list[list[Spans]], box: Box, indent: float) -> None:
        count = len(rows[0]) - 1
        made = self._new_table(
            slide, box, [indent, *[(box.width - indent) / count] * count], len(rows), has_header=False
        )
        for index, (row, cells) in enumerate(zip(made.rows, rows, strict=True)):
            row.height = Pt(sizes.STRIP_ROW)
            for column, (cell, spans) in enumerate(zip(row.cells, cells, strict=True)):
                room = (indent - 2 * sizes.CELL_MARGIN) / max(1, ems(plain(spans)))
                font = sizes.STRIP_FONT if column else max(7, min(sizes.STRIP_FONT, int(room)))
                self._write_cell(cell, spans, "center" if column else "left", font, is_tinted=not index % 2)
                cell.margin_top = cell.margin_bottom = 0

    def _add_table(self, slide: Any, table: Table, box: Box, size: float, spare: float) -> float:
        """Its rows grow into the `spare` room. Returns its height."""
        font, rows = sizes.cell_font(table, box.width, size), list(table.rows)
        if has_header := any(table.header):
            rows.insert(0, list(map(_column_heading, table.header)))
        widths = [share * box.width for share in column_shares(table, box.width / font)]
        made = self._new_table(slide, box, widths, len(rows), has_header=has_header)
        heights = sizes.row_heights(table, box.width, size)
        for index, (row, cells, height) in enumerate(zip(made.rows, rows, heights, strict=True)):
            is_header = has_header and not index
            row.height = Pt(max(height, min(_TALLEST_ROW / (1 + is_header), height + spare / len(heights))))
            for cell, spans, alignment in zip(row.cells, cells, table.alignments, strict=True):
                self._write_cell(cell, spans, alignment, font, is_tinted=not index % 2)
                if is_header:
                    cell.fill.fore_color.theme_color, cell.fill.fore_color.brightness = self._deck.accents[0], 0
                    for run in cell.text_frame.paragraphs[0].runs:
                        run.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
        return float(sum(row.height.pt for row in made.rows))

    def _new_table(self, slide: Any, box: Box, widths: list[float], rows: int, *, has_header: bool) -> Any:
        made = slide.shapes.add_table(rows, len(widths), *box.lengths).table
        made.first_row, made._tbl.tblPr[0].text = has_header, _PLAIN_TABLE
        for column, width in zip(made.columns, widths, strict=True):
            column.width = Pt(width)
        return made

    def _write_cell(self, cell: Any, spans: Spans, alignment: str, size: float, *, is_tinted: bool) -> None:
        cell.margin_left = cell.margin_right = cell.margin_top = cell.margin_bottom = Pt(sizes.CELL_MARGIN)
        cell.vertical_anchor = MSO_ANCHOR.MIDDLE
        line = cell.text_frame.paragraphs[0]
        line.alignment = _ALIGNMENTS[alignment]
        self._text.write_spans(line, spans if plain(spans) else [TextSpan(" ")], size)
        if is_tinted:
            self._tint(cell.fill)

    def _set_title(self, slide: Any, spans: Spans, size: float | None) -> None:
        for span in spans:
            run = placeholders(slide, TITLES)[0].text_frame.paragraphs[0].add_run()
            run.text, run.font.size = span.text, size and Pt(size)
            if span.mark:
                run.font.color.rgb = rgb(COLOURS["alert"])

    def _body(self, slide: Any, box: Box) -> Any:
        """The layout's own placeholder, while it is free, which puts the text in the outline."""
        if free := [shape for shape in placeholders(slide, BODIES) if not shape.text_frame.text]:
            move(free[0], box)
            free[0].text_frame.vertical_anchor = MSO_ANCHOR.TOP
            return free[0]
        return self._text_box(slide, box)

    def _text_box(self, slide: Any, box: Box) -> Any:
        return slide.shapes.add_textbox(*box.lengths)

    def _finish(self, slide: Any) -> None:
        for shape in list(slide.placeholders):
            if not (shape.has_text_frame and shape.text_frame.text) and len(slide.shapes) > 1:
                shape.element.getparent().remove(shape.element)
        if classification := self._document.classification:
            self._stamp(slide, classification)

    def _stamp(self, slide: Any, classification: str) -> None:
        """On a background of its own, since a template's may be of any colour."""
        width = 16 + 1.1 * _STAMP_SIZE * ems(classification)
        box = self._text_box(slide, free_edge_area(self._deck, slide.slide_layout, width, 16))
        self._text.write_text(box, [Paragraph([TextSpan(classification, bold=True)])], _STAMP_SIZE)
        box.fill.solid()
        box.fill.fore_color.rgb = rgb(COLOURS["alert_tint" if classification == INTERNAL_USE else "tint"])
        line = box.text_frame.paragraphs[0]
        line.alignment, line.space_after, box.text_frame.vertical_anchor = PP_ALIGN.CENTER, Pt(0), MSO_ANCHOR.MIDDLE
        line.runs[0].font.color.rgb = rgb(classification_colour(classification))


def _add_rule(slide: Any, box: Box, colour: MSO_THEME_COLOR) -> None:
    """A line as thick as the box is high."""
    left, top, width, height = box.lengths
    rule = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, left, top, left + width, top)
    rule.line.width, rule.line.color.theme_color = height, colour
    for style in rule.element.xpath("p:style"):  # It would give the line the theme's shadow.
        rule.element.remove(style)
