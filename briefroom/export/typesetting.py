"""PDF and the chart's picture, through typst. The document reaches typst as data, so none of it can be code."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import typst

from briefroom.document.inline import Spans, plain
from briefroom.export.charts import Chart, results_chart
from briefroom.export.layout import Element, Heading, Layout, Paragraph, Table, clipped
from briefroom.export.measures import column_shares, table_font
from briefroom.export.theme import COLOURS, FONT, classification_colour

# The last one comes with typst, and covers Latin, Greek and Cyrillic.
_FONTS = (FONT, "Liberation Sans", "Helvetica", "Noto Sans", "Libertinus Serif")
_TEXT_WIDTH_POINTS, _TABLE_FONT_POINTS = 470, 9
_CHART_PIXELS_AN_INCH = 220
_LONGEST_WORD = 30
_LONGEST_LINK = 4000


def write_pdf(document: Layout) -> bytes:
    chart, blocks = results_chart(document), []
    for block in document.blocks:
        blocks.append(_block(block, document))
        if chart and block is chart.table:
            blocks.append({"kind": "chart", **_chart(chart)})
    title = plain(document.title)
    data = {
        "title": _spans(document.title, document),
        "name": title,
        "short_name": clipped(title, 80),
        "language": document.language if document.language.isalpha() and len(document.language) in (2, 3) else "en",
        "classification": document.classification,
        "classification_colour": classification_colour(document.classification),
        "blocks": blocks,
    }
    warn_of_missing_letters(document, plain(document.spans()), "the PDF")
    return _compile("document.typ", data, format="pdf")


def draw_chart(chart: Chart, colours: dict[str, str] = COLOURS) -> bytes:
    return _compile("picture.typ", _chart(chart), colours, format="png", ppi=_CHART_PIXELS_AN_INCH)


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


def _block(block: Element, document: Layout) -> dict[str, Any]:
    if isinstance(block, Heading):
        return {"kind": "heading", "level": block.level, "spans": _spans(block.spans, document)}
    if isinstance(block, Paragraph):
        place = {"depth": block.depth, "number": block.number, "leads": block.keeps_with_next}
        return {"kind": block.role, "spans": _spans(block.spans, document), **place}
    if isinstance(block, Table):
        size = table_font(block, _TEXT_WIDTH_POINTS, _TABLE_FONT_POINTS)
        return {
            "kind": "table",
            "size": size,
            "shares": column_shares(block, _TEXT_WIDTH_POINTS / size),
            "alignments": block.alignments,
            "header": [_spans(cell, document) for cell in block.header],
            "cells": [_spans(cell, document) for row in block.rows for cell in row],
            "keep_whole": block.is_short,
        }
    return {"kind": "rule"}


def _spans(spans: Spans, document: Layout) -> list[dict[str, Any]]:
    return [
        {
            "text": " ".join(map(_breakable, span.text.split(" "))),
            "styles": [name for name in ("bold", "italic", "strike", "code", "aside") if getattr(span, name)],
            "link": span.link if len(span.link) <= _LONGEST_LINK else "",
            "citation": span.cites is not None,
            "source": span.cites if span.cites in document.sources else None,
            "mark": span.mark,
        }
        for span in spans
    ]


def _breakable(word: str) -> str:
    """A word longer than a line would run off the page."""
    if len(word) <= 2 * _LONGEST_WORD or not word.isascii() or "/" in word[: 2 * _LONGEST_WORD]:
        return word
    return "\u200b".join(word[start : start + _LONGEST_WORD] for start in range(0, len(word), _LONGEST_WORD))


def _chart(chart: Chart) -> dict[str, Any]:
    def bars(index: int) -> list[dict[str, Any] | None]:
        points = (series.points[index] for series in chart.series)
        return [
            {"value": float(chart.scaled(point)), "label": chart.label(point), "unverified": point.unverified}
            if point
            else None
            for point in points
        ]

    return {
        "title": chart.title,
        "caption": chart.caption,
        "series": [series.name for series in chart.series],
        "groups": [{"name": name, "bars": bars(index)} for index, name in enumerate(chart.categories)],
    }
