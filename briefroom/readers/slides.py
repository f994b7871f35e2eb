"""PowerPoint decks."""

import io
import math
from collections.abc import Iterator
from typing import Any

from briefroom.readers.content import Content, pipe_table, raised
from briefroom.readers.drawings import graphic_text, picture_note
from briefroom.readers.limits import check_archive
from briefroom.readers.worker_main import report_progress
from briefroom.text.dates import read_dates
from briefroom.text.figures import figure_in_cell
from briefroom.text.tables import is_row, split_row

SPEAKER_NOTES = "Speaker notes:"
HIDDEN_SLIDE = "(This slide is hidden in the show.)"
# A smaller picture or object is a logo or an icon.
_LARGE_SHARE_OF_A_SLIDE = 0.1
_MOST_BOXES, _LONGEST_LABEL, _LONGEST_FIGURE = 300, 60, 24
_SHORT_LINE, _LONGEST_CAPTION = 40, 150
# A third of an inch, in PowerPoint's units.
_NEAR = 304_800
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"


def read_slides(data: bytes) -> Content:
    import pptx

    check_archive(data)
    deck = pptx.Presentation(io.BytesIO(data))
    large, slides = (deck.slide_width or 0) * (deck.slide_height or 0) * _LARGE_SHARE_OF_A_SLIDE, []
    for number, slide in enumerate(deck.slides, 1):
        report_progress(f"slide {number} of {len(deck.slides)}")
        slides.append((f"slide {number}", _slide_text(slide, large)))
    return Content.of_parts(slides, deck.core_properties.title)


def _slide_text(slide: Any, large: float) -> str:
    # python-pptx passes over what is offered in two forms, as new charts and equations are. The first is the real one.
    for offer in list(slide.element.iter(_ALTERNATIVES)):
        if len(offer) and offer.getparent().tag.endswith(("}spTree", "}grpSp")):
            for shape in list(offer[0]):
                offer.addprevious(shape)
    title = slide.shapes.title
    blocks = [f"# {' '.join(_text(title).split())}"] if title is not None and title.text.strip() else []
    blocks += [HIDDEN_SLIDE] if slide.element.get("show") in ("0", "false") else []
    blocks += _shape_texts([shape for shape in slide.shapes if shape != title], large)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None and notes.text.strip():
        blocks.append(f"{SPEAKER_NOTES} {notes.text}")
    return "\n\n".join(filter(str.strip, blocks))


def _shape_texts(shapes: list[Any], large: float) -> Iterator[str]:
    labels = _tile_labels(shapes)
    charts: list[tuple[Any, str]] = []
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if shape in labels.values():
            continue
        graphic = shape.element.find("{*}graphic/{*}graphicData")
        is_large = (shape.width or 0) * (shape.height or 0) > large
        if hasattr(shape, "shapes"):
            yield from _shape_texts(list(shape.shapes), large)
        elif shape.has_text_frame:
            label = labels.get(shape.element)
            yield f"{' '.join(_text(label).split()).rstrip(':')}: {_text(shape).strip()}" if label else _points(shape)
        elif getattr(shape, "has_table", False):
            yield _table_text(shape, next((text for chart, text in charts if _is_right_above(chart, shape)), ""))
        elif graphic is not None and (is_large or not graphic.get("uri", "").endswith("/ole")):
            above = (_text(box) for box in shapes[:_MOST_BOXES] if box.has_text_frame and _is_right_above(box, shape))
            caption = next((text for text in above if len(text) <= _LONGEST_CAPTION), "")
            charts.append((shape, graphic_text(graphic, shape.part, caption)))
            yield charts[-1][1]
        elif shape.element.tag.endswith("}pic") and is_large:
            yield picture_note(shape.element.find(".//{*}cNvPr").get("descr", ""))


def _is_right_above(upper: Any, lower: Any) -> bool:
    if not (upper.width and upper.height and lower.width and lower.height):
        return False
    shared = min(upper.left + upper.width, lower.left + lower.width) - max(upper.left, lower.left)
    return bool(2 * shared > min(upper.width, lower.width) and abs(lower.top - upper.top - upper.height) < _NEAR)


def _table_text(shape: Any, chart_above: str) -> str:
    """Figures with no headings, such as growth rates under a chart's columns, take the chart's categories."""
    rows = _table_rows(shape.table)
    first = [cell.strip() for row in rows[:1] for cell in row[1:]]
    drawn = [split_row(line) for line in chart_above.rpartition("\n\n")[2].split("\n") if is_row(line)]
    categories = [cells[0] for cells in drawn[2:]]
    if len(categories) == len(first) and any(map(_is_only_a_figure, first)):
        return pipe_table([["", *categories], *rows])
    opens_with_prose = any(len(cell) > _LONGEST_LABEL for cell in first)
    return pipe_table(rows, headless=opens_with_prose and not shape.table.first_row)


def _tile_labels(shapes: list[Any]) -> dict[Any, Any]:
    """For each box that holds only a figure, the few words right below or above it, by the box's element."""
    placed = [shape for shape in shapes if shape.has_text_frame and shape.width and shape.height]
    texts = [(shape, _text(shape).strip()) for shape in placed[:_MOST_BOXES]]
    figures = [shape for shape, text in texts if _is_only_a_figure(text)]
    labels = [
        shape for shape, text in texts if 0 < len(text) <= _LONGEST_LABEL and text[0].isalpha() and shape not in figures
    ]

    def gap(figure: Any, label: Any) -> float:
        """Infinite unless they stand in one column, less than a box's height apart."""
        shared = min(figure.left + figure.width, label.left + label.width) - max(figure.left, label.left)
        between = max(figure.top, label.top) - min(figure.top + figure.height, label.top + label.height)
        is_one_column = 2 * shared > max(figure.width, label.width)
        return float(abs(between)) if is_one_column and between < max(figure.height, label.height) else math.inf

    pairs = sorted((gap(f, label), at, other) for at, f in enumerate(figures) for other, label in enumerate(labels))
    found: dict[Any, Any] = {}
    for distance, at, other in pairs:
        if distance < math.inf and figures[at].element not in found and labels[other] not in found.values():
            found[figures[at].element] = labels[other]
    return found


def _is_only_a_figure(text: str) -> bool:
    """A bare 1 or 12 numbers a step or a slide, and a bare year marks a timeline."""
    figure = figure_in_cell(text) if 2 < len(text) <= _LONGEST_FIGURE and not read_dates(text) else None
    return figure is not None and len(text) - len(figure.text) <= 2


def _text(holder: Any) -> str:
    paragraphs = holder.text_frame._element.p_lst
    return "\n".join("".join(map(_run_text, paragraph.content_children)) for paragraph in paragraphs)


def _points(shape: Any) -> str:
    """A blank line follows a long paragraph, or the next would be read as the rest of a wrapped sentence."""
    return "".join(line + "\n" * (1 + (len(line) > _SHORT_LINE)) for line in _text(shape).split("\n")).rstrip("\n")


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
