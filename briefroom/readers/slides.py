"""PowerPoint decks."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from briefroom.readers.content import Content, pipe_table, raised
from briefroom.readers.limits import check_archive
from briefroom.readers.workbooks import cell_text


def read_slides(data: bytes) -> Content:
    import pptx

    check_archive(data)
    deck = pptx.Presentation(io.BytesIO(data))
    slides = [(f"slide {number}", _slide_text(slide)) for number, slide in enumerate(deck.slides, 1)]
    return Content.of_parts(slides, deck.core_properties.title)


def _slide_text(slide: Any) -> str:
    title = slide.shapes.title
    blocks = [f"# {' '.join(_text(title).split())}"] if title is not None and title.text.strip() else []
    blocks += _shape_texts(shape for shape in slide.shapes if shape != title)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None and notes.text.strip():
        blocks.append(f"Speaker notes: {notes.text}")
    return "\n\n".join(filter(str.strip, blocks))


def _shape_texts(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _shape_texts(shape.shapes)
        elif shape.has_text_frame:
            yield _text(shape)
        elif getattr(shape, "has_table", False):
            yield pipe_table(_table_rows(shape.table))
        elif getattr(shape, "has_chart", False):
            yield from _chart_texts(shape.chart)


def _text(holder: Any) -> str:
    paragraphs = holder.text_frame._element.p_lst
    return "\n".join("".join(map(_run_text, paragraph.content_children)) for paragraph in paragraphs)


def _run_text(run: Any) -> str:
    style = run.find("{*}rPr")
    looks = {} if style is None else style.attrib
    if looks.get("strike", "noStrike") != "noStrike":
        return ""
    return raised(run.text) if looks.get("baseline", "0")[:1] not in "0-" else str(run.text)


def _table_rows(table: Any) -> list[list[str]]:
    """A cell merged downwards is repeated, and so is one merged across in the header."""
    grid = [list(row.cells) for row in table.rows]
    rows = [[_text(cell) for cell in cells] for cells in grid]
    for top, cells in enumerate(grid):
        for left, cell in enumerate(cells):
            if cell.is_merge_origin:
                width = len(cells[left : left + cell.span_width]) if top == 0 else 1
                for row in rows[top : top + cell.span_height]:
                    row[left : left + width] = [_text(cell)] * width
    return rows


def _chart_texts(chart: Any) -> Iterator[str]:
    if chart.has_title and chart.chart_title.has_text_frame:
        yield f"Chart: {chart.chart_title.text_frame.text}"
    try:
        for plot in chart.plots:
            columns = [[series.name, *map(cell_text, series.values)] for series in plot.series]
            yield pipe_table(list(zip(["", *plot.categories], *columns, strict=False)))
    except (NotImplementedError, ValueError):  # python-pptx knows only some kinds of plot.
        yield "(This kind of chart cannot be read.)"
