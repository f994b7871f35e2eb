"""PowerPoint decks."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from briefroom.readers.content import Content, pipe_table
from briefroom.readers.workbooks import cell_text


def read_slides(data: bytes) -> Content:
    import pptx

    deck = pptx.Presentation(io.BytesIO(data))
    slides = [(f"slide {number}", _slide_text(slide)) for number, slide in enumerate(deck.slides, 1)]
    return Content.of_parts(slides, deck.core_properties.title)


def _slide_text(slide: Any) -> str:
    title = slide.shapes.title
    blocks = [f"# {' '.join(title.text.split())}"] if title is not None and title.text.strip() else []
    blocks += _shape_texts(shape for shape in slide.shapes if shape != title)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None and notes.text.strip():
        blocks.append(f"Speaker notes: {notes.text}")
    return "\n\n".join(filter(str.strip, blocks))


def _shape_texts(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _shape_texts(shape.shapes)
        elif shape.has_text_frame:
            yield shape.text_frame.text
        elif getattr(shape, "has_table", False):
            yield pipe_table(_table_rows(shape.table))
        elif getattr(shape, "has_chart", False):
            yield from _chart_texts(shape.chart)


def _table_rows(table: Any) -> list[list[str]]:
    """A cell merged downwards is repeated, and so is one merged across in the header."""
    grid = [list(row.cells) for row in table.rows]
    rows = [[cell.text for cell in cells] for cells in grid]
    for top, cells in enumerate(grid):
        for left, cell in enumerate(cells):
            if cell.is_merge_origin:
                width = len(cells[left : left + cell.span_width]) if top == 0 else 1
                for row in rows[top : top + cell.span_height]:
                    row[left : left + width] = [cell.text] * width
    return rows


def _chart_texts(chart: Any) -> Iterator[str]:
    if chart.has_title and chart.chart_title.has_text_frame:
        yield f"Chart: {chart.chart_title.text_frame.text}"
    try:
        for plot in chart.plots:
            columns = [[series.name, *map(cell_text, series.values)] for series in plot.series]
            yield pipe_table(list(zip(["", *plot.categories], *columns, strict=False)))
    except (NotImplementedError, ValueError):
        yield "(This kind of chart cannot be read.)"
