"""Puts the planned slides into a deck. Colours and fonts come from its theme, so a template restyles everything."""

from copy import deepcopy
from itertools import groupby
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_CONNECTOR, PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from briefroom.document.appendix import INTERNAL_USE
from briefroom.document.inline import TextSpan, plain
from briefroom.export.layout import Layout, Paragraph, Table, clipped
from briefroom.export.measures import column_shares, ems
from briefroom.export.slides import planning
from briefroom.export.slides.deck import BODIES, TITLES, Box, Deck, box_of, free_spot, move, open_deck, placeholders
from briefroom.export.slides.native_charts import add_chart
from briefroom.export.slides.planning import Part, Slide, SlideColumn, SlidePlanner
from briefroom.export.slides.text import TextWriter, rgb
from briefroom.export.templates import saved
from briefroom.export.theme import COLOURS, classification_colour
from briefroom.models import InputError

MAX_SLIDES = 300
_ALIGNMENTS = {"left": PP_ALIGN.LEFT, "center": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}
_CAPTION_HEIGHT = 20
_TALLEST_ROW = 58
_LONGEST_KIND = 30
_STAMP_SIZE = 9


def write_slides(document: Layout, template: bytes | None) -> bytes:
    deck = open_deck(template)
    slides = SlidePlanner(document, deck.area.width, deck.area.height).slides()
    if len(slides) > MAX_SLIDES:
        raise InputError(f"The document would fill {len(slides)} slides, and the limit is {MAX_SLIDES}.")
    writer = _SlideWriter(document, deck, own_look=template is None)
    writer.add_cover()
    longest_title = max((ems(slide.title) for slide in slides), default=1)
    for slide in slides:
        writer.add(slide, longest_title)
    return saved(deck.file, document)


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
        self._set_title(slide, title, size=40, line_length=ems(title) / (1 if " · " in title else 2))
        lines = [Paragraph(document.footer)] if document.footer else []
        lines += planning.cover_remarks(document)
        if lines:
            area, subtitles = self._deck.area, placeholders(slide, BODIES)
            below = Box(area.left, area.top + 0.75 * area.height, area.width, 0.25 * area.height)
            self._text.write_text(subtitles[0] if subtitles else self._text_box(slide, below), lines, 13)
        self._finish(slide)
        if self._own_look:
            above = box_of(placeholders(self._deck.cover, TITLES)[0])
            _add_rule(slide, Box(above.left, above.top + above.height + 14, 96, 3), MSO_THEME_COLOR.ACCENT_2)
        for shape in slide.placeholders if self._own_look else ():
            for run in (run for paragraph in shape.text_frame.paragraphs for run in paragraph.runs):
                run.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1

    def add(self, planned: Slide, longest_title: float) -> None:
        """Every title gets the size at which the longest fits."""
        slide, area = self._deck.file.slides.add_slide(self._deck.content), self._deck.area
        self._set_title(slide, planned.title, size=26, line_length=longest_title)
        top = area.top
        for band in planned.bands:
            left, beside_chart = area.left, any(column.chart for column in band)
            for column in band:
                self._add_column(
                    slide, column, area._replace(left=left, top=top, width=column.width), roomy=beside_chart
                )
                left += column.width + planning.GUTTER
            top += planning.band_height(band)
        self._finish(slide)
        self._add_footer(slide)

    def _add_footer(self, slide: Any) -> None:
        """A layout's footer and number show only on slides that repeat them. An empty footer takes the title."""
        for shape in placeholders(self._deck.content, (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)):
            if shape.placeholder_format.type == PP_PLACEHOLDER.FOOTER and not shape.text.strip():
                shape.text = clipped(" ".join(plain(self._document.title).split()), int(box_of(shape).width / 6) + 1)
            copy = deepcopy(shape.element)
            copy.xpath(".//p:cNvPr")[0].set("id", str(max(other.shape_id for other in slide.shapes) + 1))
            slide.shapes[-1].element.addnext(copy)

    def _add_column(self, slide: Any, column: SlideColumn, box: Box, *, roomy: bool) -> None:
        if column.chart:
            box = box._replace(height=column.height)
            add_chart(slide, column.chart, box._replace(height=box.height - _CAPTION_HEIGHT))
            if caption := column.chart.caption:
                below = box._replace(top=box.top + box.height - _CAPTION_HEIGHT, height=_CAPTION_HEIGHT)
                self._text.write_text(self._text_box(slide, below), [Paragraph([TextSpan(caption)])], 10)
        top = box.top
        if column.heading:
            heading = self._text_box(slide, box._replace(height=planning.COLUMN_HEADING))
            self._text.write_text(heading, [Paragraph([TextSpan(column.heading, bold=True)])], 16)
            heading.text_frame.paragraphs[0].runs[0].font.color.theme_color = MSO_THEME_COLOR.ACCENT_1
            _add_rule(slide, box._replace(top=top + 24, height=0.75), MSO_THEME_COLOR.ACCENT_2)
            top += planning.COLUMN_HEADING
        for _, group in groupby(column.parts, key=lambda part: isinstance(part, Table) and id(part)):
            parts: list[Part] = list(group)
            height = sum(planning.height_of(part, column.width, column.size) for part in parts)
            place = box._replace(top=top, height=height)
            if isinstance(parts[0], Table):
                spare = box.height - column.height if roomy and len(column.parts) == 1 else 0
                self._add_table(slide, parts[0], place, column.size, spare)
            else:
                self._text.write_text(
                    self._body(slide, place), [p for p in parts if isinstance(p, Paragraph)], column.size
                )
            top += height

    def _add_table(self, slide: Any, table: Table, box: Box, size: float, spare: float) -> None:
        font = planning.cell_font(table, box.width, size)
        made = slide.shapes.add_table(len(table.rows) + 1, len(table.header), *box.lengths).table
        for column, share in zip(made.columns, column_shares(table, box.width / font), strict=True):
            column.width = Pt(share * box.width)
        heights = planning.row_heights(table, box.width, size)
        header = [[TextSpan(plain(cell), bold=True)] for cell in table.header]
        for index, (row, cells, height) in enumerate(zip(made.rows, (header, *table.rows), heights, strict=True)):
            row.height = Pt(max(height, min(_TALLEST_ROW, height + spare / len(heights))))
            for cell, spans, alignment in zip(row.cells, cells, table.alignments, strict=True):
                cell.margin_left = cell.margin_right = cell.margin_top = cell.margin_bottom = Pt(planning.CELL_MARGIN)
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                line = cell.text_frame.paragraphs[0]
                line.alignment = _ALIGNMENTS[alignment]
                self._text.write_spans(line, spans or [TextSpan(" ")], font)
                if index and self._own_look:
                    cell.fill.solid()
                    cell.fill.fore_color.theme_color = (MSO_THEME_COLOR.BACKGROUND_2, MSO_THEME_COLOR.BACKGROUND_1)[
                        index % 2
                    ]

    def _set_title(self, slide: Any, text: str, *, size: int, line_length: float) -> None:
        shape = placeholders(slide, TITLES)[0]
        run = shape.text_frame.paragraphs[0].add_run()
        run.text = " ".join(text.split())
        fitting = 0.85 * box_of(shape).width / max(1, line_length)
        # A template's own size is not known, and may be as large as this.
        if self._own_look or fitting < 44:
            run.font.size = Pt(max(18, min(size, int(fitting))))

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
        """On a ground of its own, since a template's may be of any colour."""
        width = 16 + 1.1 * _STAMP_SIZE * ems(classification)
        box = self._text_box(slide, free_spot(self._deck, slide.slide_layout, width, 16))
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
