"""PDF and the chart's picture, through typst. The document reaches typst as data, so none of it can be code."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

import typst

from briefroom.document.inline import Spans, plain
from briefroom.export.charts import Chart
from briefroom.export.layout import Element, Heading, Layout, Paragraph, Table, clipped
from briefroom.export.measures import LONGEST_WORD, column_shares, ems, table_font
from briefroom.export.pages import DENSITIES, Density, Quadrants, page_blocks
from briefroom.export.theme import COLOURS, FONT, classification_colour

# The last one comes with typst, and covers Latin, Greek and Cyrillic.
_FONTS = (FONT, "Liberation Sans", "Helvetica", "Noto Sans", "Libertinus Serif")
_PAGE_WIDTH_MM, _POINTS_A_MM, _TABLE_FONT_POINTS = 210, 72 / 25.4, 9
_PLOT_POINTS, _LOW_PLOT_POINTS = 100, 62
_CHART_PIXELS_AN_INCH = 220
_PIECE_OF_A_WORD = 6
_END_OF_CYRILLIC = 0x530
_LONGEST_LINK = 4000


def write_pdf(document: Layout) -> bytes:
    warn_of_missing_letters(document, plain(document.spans()), "the PDF")
    return _typeset(document, fitting_density(document))


def fitting_density(document: Layout, *, spare_mm: int = 0) -> Density:
    """The loosest at which the document keeps to the pages that its footer names, with some of each page to spare."""
    import pypdfium2

    if not (most := document.most_pages):
        return DENSITIES[0]
    for density in DENSITIES:
        with closing(pypdfium2.PdfDocument(_typeset(document, density, spare_mm))) as pages:  # type: ignore[no-untyped-call]
            if len(pages) <= most:
                return density
    document.warnings.append(f"The text is too long for {most} page{'s' * (most > 1)}, even in small type.")
    return DENSITIES[0]


def _typeset(document: Layout, density: Density, spare_mm: int = 0) -> bytes:
    title, width = plain(document.title), (_PAGE_WIDTH_MM - 2 * density.margin_mm) * _POINTS_A_MM
    data = {
        "title": _spans(document.title, document),
        "name": title,
        "short_name": clipped(title, 80),
        "language": document.language if document.language.isalpha() and len(document.language) in (2, 3) else "en",
        "classification": document.classification,
        "classification_colour": classification_colour(document.classification),
        "blocks": [_block(block, document, width, density) for block in page_blocks(document, width, density)],
        "font": density.font,
        "compact": density.is_compact,
        "small_title": density.is_compact or document.is_email,
        "margin": density.margin_mm,
        "spare": spare_mm,
    }
    return _compile("document.typ", data, format="pdf")


def draw_chart(chart: Chart, colours: dict[str, str] = COLOURS, density: Density = DENSITIES[0]) -> bytes:
    return _compile("picture.typ", _chart(chart, density), colours, format="png", ppi=_CHART_PIXELS_AN_INCH)


def warn_of_missing_letters(document: Layout, text: str, place: str) -> None:
    scripts = defaultdict(list)
    for character in dict.fromkeys(text):
        if not character.isascii() and unicodedata.category(character)[0] in "LNPS":
            scripts[_script(character)].append(character)
    if not scripts or _can_show(character for characters in scripts.values() for character in characters):
        return
    missing = [
        f"{script} ({next((one for one in characters[:50] if not _can_show(one)), '…')})"
        for script, characters in scripts.items()
        if not _can_show(characters)
    ]
    document.warnings.append(
        f"No installed font has some characters, so {place} shows boxes for them: {', '.join(missing)}."
        " Install a font that has them, such as one of the Noto fonts."
    )


def _script(character: str) -> str:
    if not character.isalpha():
        return "symbols"
    name = unicodedata.name(character, "unnamed").split()[0].partition("-")[0]
    return "Chinese or Japanese" if name in ("CJK", "HIRAGANA", "KATAKANA") else name.title()


def _can_show(characters: Iterable[str]) -> bool:
    """Typst draws a missing letter as a box without a word, but refuses one in an archival PDF."""
    try:
        _compile("letters.typ", " ".join(characters), format="pdf", pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError:
        return False
    return True


def _compile(name: str, data: object, colours: dict[str, str] = COLOURS, **options: Any) -> bytes:
    inputs = {"data": json.dumps(data), "look": json.dumps({"fonts": _FONTS, "colours": colours})}
    main = files(__package__).joinpath("typst", name)
    result: bytes = typst.compile(str(main), font_paths=_fonts(), sys_inputs=inputs, **options)
    return result


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _block(block: Element | Chart | Quadrants, document: Layout, width: float, density: Density) -> dict[str, Any]:
    if isinstance(block, Quadrants):
        cells = [[_block(one, document, width, density) for one in section.blocks] for section in block.sections]
        return {"kind": "quadrants", "names": [section.title for section in block.sections], "cells": cells}
    if isinstance(block, Chart):
        return {"kind": "chart", "chart": _chart(block, density)}
    if isinstance(block, Heading):
        return {"kind": "heading", "level": block.level, "spans": _spans(block.spans, document)}
    if isinstance(block, Paragraph):
        place = {"depth": block.depth, "number": block.number, "leads": block.keeps_with_next}
        return {"kind": block.role, "spans": _spans(block.spans, document), **place}
    if isinstance(block, Table):
        size = table_font(block, width, _TABLE_FONT_POINTS * density.font)
        return {
            "kind": "table",
            "size": size,
            "shares": column_shares(block, width / size),
            "alignments": block.alignments,
            "header": [_spans(cell, document, LONGEST_WORD) for cell in block.header],
            "cells": [_spans(cell, document, LONGEST_WORD) for row in block.rows for cell in row],
            "keep_whole": block.is_short,
        }
    return {"kind": "rule"}


def _spans(spans: Spans, document: Layout, room: float = 2 * LONGEST_WORD) -> list[dict[str, Any]]:
    return [
        {
            "text": " ".join(_breakable(word, room) for word in span.text.split(" ")),
            "styles": [name for name in ("bold", "italic", "strike", "code", "aside") if getattr(span, name)],
            "link": span.link if len(span.link) <= _LONGEST_LINK else "",
            "citation": span.cites is not None,
            "source": span.cites if span.cites in document.sources else None,
            "mark": span.mark,
        }
        for span in spans
    ]


def _breakable(word: str, room: float) -> str:
    """A word wider than `room` font sizes would run off the page, or over the next column."""
    pieces = re.split(r"[\n/]", word)
    if len(word) <= room or max(map(ems, pieces)) <= room or not all(ord(letter) < _END_OF_CYRILLIC for letter in word):
        return word
    return "\u200b".join(word[start : start + _PIECE_OF_A_WORD] for start in range(0, len(word), _PIECE_OF_A_WORD))


def _chart(chart: Chart, density: Density) -> dict[str, Any]:
    marks, stacks = [], [Decimal(0)] * len(chart.categories)
    extents, floor = chart.extents() if chart.kind == "bridge" else [], chart.floor
    for position, series in enumerate(chart.series):
        for index, point in enumerate(series.points):
            if not point:
                continue
            start, end = extents[index] if extents else (stacks[index], stacks[index] + chart.scaled(point))
            if chart.kind == "stacked":
                stacks[index] = end
            place = {
                "series": position,
                "category": index,
                "start": float(start and start - floor),
                "end": float(end - floor),
            }
            marks.append(
                place | {"label": chart.label(point, index), "unverified": point.unverified, "tone": chart.tone(index)}
            )
    height = _LOW_PLOT_POINTS if density.is_compact else _PLOT_POINTS
    return {
        "kind": chart.kind,
        "title": chart.title,
        "caption": chart.caption,
        "series": [series.name for series in chart.series],
        "categories": chart.categories,
        "marks": marks,
        "height": height * (1.4 if chart.kind in ("stacked", "lines") else 1),
    }
