"""A slide for one finding: a headline above a chart or a table, with a few points beside it."""

from collections.abc import Iterator
from dataclasses import replace

from briefroom.document.inline import Spans, TextSpan, cited, is_unverified, plain, wording
from briefroom.export.charts import Chart
from briefroom.export.layout import Paragraph, Table
from briefroom.export.numbers import Number
from briefroom.export.slides.sizes import BAND_GAP, GUTTER, STRIP_ROW, Part, Slide, SlideColumn, cell_font
from briefroom.export.theme import word
from briefroom.export.wide_tables import narrowed
from briefroom.reports.labels import label
from briefroom.text.citations import UNVERIFIED
from briefroom.text.figures import write_number

SMALLEST_TABLE_FONT = 10
_PANEL_SHARE, _SIZES, _TEXT_SIZES = 0.31, (16, 15, 14, 13, 12), (18, 16, 14, 13, 12)
_LOWEST_CHART, _MOST_PARTS = 165, 40

_Points = list[tuple[str, Number]]


class FindingPlanner:
    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height

    def slide(self, headline: Spans, parts: list[Part], chart: Chart | None) -> Slide:
        """Always one slide. From the end, what does not fit is left in its notes."""
        shown = [part for part in parts if not chart or part is not chart.table]
        if chart and not (chart.is_whole or self._has_room_for_strip(chart)):
            shown.append(chart.table)
        room = self._width / SMALLEST_TABLE_FONT
        shown = [one for part in shown for one in (narrowed(part, room) if isinstance(part, Table) else [part])]
        shown, left_over = shown[:_MOST_PARTS], shown[_MOST_PARTS:]
        while True:
            for bands in self._with_chart(chart, shown) if chart else self._without_chart(shown):
                if self._fits(slide := Slide(headline, bands, left_over)):
                    return slide
            last = shown.pop()
            if isinstance(last, Table) and not shown and not chart and last.rows[1:]:
                kept = len(last.rows) * 3 // 4
                shown.append(replace(last, rows=last.rows[:kept]))
                last = replace(last, rows=last.rows[kept:])
            left_over.insert(0, last)

    def _fits(self, slide: Slide) -> bool:
        tables = ((part, column) for column in slide.columns for part in column.parts if isinstance(part, Table))
        fonts = (cell_font(table, column.text_width, column.size) for table, column in tables)
        return slide.height <= self._height + 0.01 and all(font >= SMALLEST_TABLE_FONT for font in fonts)

    def _has_room_for_strip(self, chart: Chart) -> bool:
        room = (1 - _PANEL_SHARE) * self._width * 0.75 / len(chart.categories)
        is_legible = all(len(plain(cell)) * 6 < room for row in strip_rows(chart) for cell in row[1:])
        return (
            bool(chart.other_rows) and is_legible and self._height - STRIP_ROW * len(chart.other_rows) >= _LOWEST_CHART
        )

    def _with_chart(self, chart: Chart, parts: list[Part]) -> Iterator[list[list[SlideColumn]]]:
        """The arrangements to try, the best first."""
        width, height = self._width, self._height
        drawn = SlideColumn(width, chart=chart, chart_height=height, has_strip=self._has_room_for_strip(chart))
        tables, points = _tables_and_points(parts)
        if not parts:
            yield [[drawn]]
        for size in _SIZES if not tables else ():
            yield [[replace(drawn, width=(1 - _PANEL_SHARE) * width - GUTTER), self._panel(points, size)]]
        for size in _SIZES if tables else ():
            beside = SlideColumn(0.56 * width - GUTTER, size, [*tables, *points], room=height)
            yield [[replace(drawn, width=0.44 * width), beside]]
        for size in _SIZES[2:] if tables and not drawn.has_strip else ():
            below = SlideColumn(width, size, [*tables, *points])
            yield [[replace(drawn, chart_height=max(_LOWEST_CHART, height - below.height - BAND_GAP))], [below]]

    def _without_chart(self, parts: list[Part]) -> Iterator[list[list[SlideColumn]]]:
        tables, points = _tables_and_points(parts)
        for size in _SIZES[:3] if tables and points else ():
            left = SlideColumn((1 - _PANEL_SHARE) * self._width - GUTTER, size, tables, room=self._height)
            yield [[left, self._panel(points, size)]]
        for size in _TEXT_SIZES:
            yield [
                [SlideColumn(self._width, size, [*tables, *points] if tables else _as_rows(points), room=self._height)]
            ]

    def _panel(self, points: list[Part], size: float) -> SlideColumn:
        return SlideColumn(_PANEL_SHARE * self._width, size, points, is_panel=True, room=self._height)


def strip_rows(chart: Chart) -> list[list[Spans]]:
    """Their citations are left to the source line."""
    return [[_uncited(cell) for cell in row] for row in chart.other_rows]


def headline_of(chart: Chart) -> Spans:
    """What the chart's first series shows, in the table's own figures."""
    series = chart.series[0]
    known = [(name.partition("\n")[0], one) for name, one in zip(chart.categories, series.points, strict=True) if one]
    if len(known) < 2:
        return [TextSpan(chart.subject)]
    write = _bridge_headline if chart.kind == "bridge" else _trend_headline if chart.is_over_time else _ranking_headline
    mark = [TextSpan(f" {UNVERIFIED}", mark="unverified")] * any(one.unverified for _, one in known)
    return [TextSpan(write(chart, known)), *mark]


def _bridge_headline(chart: Chart, known: _Points) -> str:
    steps = (pair for index, pair in enumerate(known) if index not in chart.totals)
    name, step = max(steps, key=lambda pair: abs(pair[1].value))
    before, after, change = (_with_unit(one, chart.language) for one in (known[0][1], known[-1][1], step))
    return label("largest_step", chart.language, part=name, before=before, after=after, change=change)


def _trend_headline(chart: Chart, known: _Points) -> str:
    (first, before), (last, after), item, language = known[0], known[-1], chart.series[0].name, chart.language
    # Seasons would make the change between any two quarters misleading.
    if last.startswith("Q"):
        is_highest = all(one.exact < after.exact for _, one in known[:-1])
        text = label("stood", language, item=item, value=_with_unit(after, language), period=last)
        return text + label("highest_shown", language, count=len(known)) * is_highest
    key = "rose" if after.exact > before.exact else "fell" if after.exact < before.exact else "held"
    values = {
        "before": _with_unit(before, language),
        "after": _with_unit(after, language),
        "first": first,
        "last": last,
    }
    return label(key, language, item=item, **values)


def _ranking_headline(chart: Chart, known: _Points) -> str:
    (name, top), series = max(known, key=lambda pair: pair[1].exact), chart.series[0]
    if series.metric == "revenue" and name.endswith("%)"):
        part, _, share = name.removesuffix(")").rpartition(" (")
        return label("brings", chart.language, part=part, share=share)
    values = {"item": series.name.partition(", ")[0], "value": _with_unit(top, chart.language)}
    return label("leads_at", chart.language, name=name.partition(" (")[0], **values)


def _with_unit(number: Number, language: str) -> str:
    """As its cell has it, with the unit that may stand only in a heading."""
    written = number.written.partition(" (")[0]
    if not written.strip("+-−()0123456789., \xa0\u202f") and number.unit:
        digits = write_number(number.value.scaleb(-number.scale), language, decimals=number.decimals)
        scale = word(f"scale_{number.scale}", language) if number.scale else ""
        return f"{digits}%" if number.unit == "%" else " ".join(filter(None, [number.unit, digits, scale]))
    return written


def _tables_and_points(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    tables: list[Part] = [_without_source_column(part) for part in parts if isinstance(part, Table)]
    return tables, [part for part in parts if isinstance(part, Paragraph)]


def _without_source_column(table: Table) -> Table:
    """Where every row cites the same, the source line says it once."""
    last = [row[-1] for row in table.rows]
    is_same = len({tuple(cited(cell)) for cell in last}) == 1 and bool(cited(last[0]))
    if len(table.header) < 3 or not is_same or any(wording(cell) or is_unverified(cell) for cell in last):
        return table
    # The citations stay with the heading, which is set without them.
    header = [[*table.header[0], *(span for span in last[0] if span.cites is not None)], *table.header[1:-1]]
    return replace(table, header=header, rows=[row[:-1] for row in table.rows], alignments=table.alignments[:-1])


def _as_rows(points: list[Part]) -> list[Part]:
    """Points that each open with a name in bold, or with their number, make a table of two columns."""
    numbered = [point for point in points if isinstance(point, Paragraph) and point.number is not None]
    if points[2:] and numbered == points and all(point.depth == 1 for point in numbered):
        rows = [[[TextSpan(str(point.number), bold=True)], point.spans] for point in numbered]
        return [Table([[], []], rows, ["center", "left"], is_text=True)]
    texts = [point.spans for point in points if isinstance(point, Paragraph)]
    if len(texts) < 2 or not all(spans[0].bold and wording(spans[1:]) for spans in texts):
        return points
    names = [[replace(spans[0], text=spans[0].text.rstrip(": \xa0"))] for spans in texts]
    rests = [[replace(spans[1], text=spans[1].text.lstrip(": ")), *spans[2:]] for spans in texts]
    return [Table([[], []], [list(row) for row in zip(names, rests, strict=True)], ["left", "left"], is_text=True)]


def _uncited(cell: Spans) -> Spans:
    mark = [TextSpan("*", mark="unverified")] * is_unverified(cell)
    return [TextSpan(wording(cell)), *mark]
