"""A chart that PowerPoint can edit, with its data in an embedded workbook."""

from decimal import Decimal
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Pt

from briefroom.export.charts import Chart
from briefroom.export.measures import ems
from briefroom.export.slides.deck import Box, Deck
from briefroom.export.slides.text import rgb
from briefroom.export.theme import COLOURS, word

_TYPES = {
    "columns": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "bars": XL_CHART_TYPE.BAR_CLUSTERED,
    "lines": XL_CHART_TYPE.LINE_MARKERS,
    "stacked": XL_CHART_TYPE.COLUMN_STACKED,
    "bridge": XL_CHART_TYPE.COLUMN_STACKED,
}
# For each series, which of the deck's two colours it takes, and how much lighter.
_SHADES = ((0, 0.0), (1, 0.0), (0, 0.45), (1, 0.5), (0, 0.75), (1, -0.35), (0, -0.4), (1, 0.8))
_UNVERIFIED_SHADE, _QUIET_SHADE = 0.65, 0.55
_FONT, _LINE_POINTS = 12, 16
_SMALLEST_LABELLED_SHARE = Decimal("0.05")


def add_chart(slide: Any, deck: Deck, chart: Chart, box: Box, indent: float = 0) -> None:
    """With an `indent`, the plot starts there and runs to the right edge, in line with a table below it."""
    data: Any = CategoryChartData(number_format=_number_format(chart))  # type: ignore[no-untyped-call]
    data.categories = [_as_text(name) for name in chart.categories]
    plain = [(one.name, [chart.scaled(point) if point else None for point in one.points]) for one in chart.series]
    for name, values in _bridge_series(chart) if chart.kind == "bridge" else plain:
        data.add_series(_as_text(name), [None if value is None else float(value) for value in values])
    frame = slide.shapes.add_chart(_TYPES[chart.kind], *box.lengths, data)
    frame.element.xpath(".//p:cNvPr")[0].set("descr", chart.description)
    drawn = frame.chart
    lanes = len(chart.series) if chart.kind == "columns" else 1
    room = (box.width - indent) / len(chart.categories)
    longest = max(ems(one) for name in chart.categories for one in name.split() or [""])
    size = _FONT if chart.kind == "bars" else max(8, min(_FONT, int(room / max(1.1 * longest, 4.2 * lanes))))
    drawn.font.size, drawn.has_title, drawn.has_legend = Pt(size), False, len(chart.series) > 1
    drawn.font.color.theme_color = MSO_THEME_COLOR.TEXT_1
    if drawn.has_legend:
        drawn.legend.position, drawn.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
    _set_axes(drawn, chart)
    if indent:
        lines = 1 + (max(map(ems, chart.categories)) * size * 1.1 > room)
        top = (_LINE_POINTS * (2 + len(chart.series) // 5) if drawn.has_legend else 4) / box.height
        _place_plot(drawn, indent / box.width, top, (0.6 + lines) * _LINE_POINTS / box.height)
    plot, size = drawn.plots[0], max(size, min(_FONT, int(room / (4.2 * lanes))))
    plot.vary_by_categories = False
    if chart.kind != "lines":
        plot.gap_width, plot.overlap = 55, 100 if chart.kind in ("stacked", "bridge") else -5
    if chart.kind == "bridge":
        _paint_bridge(list(plot.series), chart, deck, size)
    else:
        for position, shown in enumerate(plot.series):
            _paint(shown, position, chart, deck, size)
    # python-pptx leaves out a "true" that is the default, but in a template of 2007 the default is read as false.
    for flag in drawn._chartSpace.xpath(".//c:delete[not(@val)] | .//c:showVal[not(@val)]"):
        flag.set("val", "1")


def _set_axes(drawn: Any, chart: Chart) -> None:
    """The value axis is hidden, and its ends are left to PowerPoint, so that they follow edited data."""
    drawn.value_axis.visible = drawn.value_axis.has_major_gridlines = False
    if chart.floor or (chart.kind != "bridge" and all(number.value >= 0 for number in chart.numbers)):
        drawn.value_axis.minimum_scale = float(chart.floor)
    axis = drawn.category_axis
    axis.tick_label_position, axis.major_tick_mark = XL_TICK_LABEL_POSITION.LOW, XL_TICK_MARK.NONE
    axis.reverse_order = chart.kind == "bars"
    axis.tick_labels.font.size = drawn.font.size
    axis._element.xpath("c:txPr/a:bodyPr")[0].attrib.update({"rot": "0", "vert": "horz"})


def _place_plot(drawn: Any, left: float, top: float, bottom: float) -> None:
    area, layout, manual = drawn._chartSpace.plotArea, OxmlElement("c:layout"), OxmlElement("c:manualLayout")
    modes = {"layoutTarget": "inner", "xMode": "edge", "yMode": "edge"}
    for name, value in (modes | {"x": left, "y": top, "w": 1 - left, "h": 1 - top - bottom}).items():
        manual.append(setting := OxmlElement(f"c:{name}"))
        setting.set("val", str(value))
    for old in area.xpath("c:layout"):
        area.remove(old)
    layout.append(manual)
    area.insert(0, layout)


def _paint(shown: Any, position: int, chart: Chart, deck: Deck, size: int) -> None:
    which, shade = _SHADES[position]
    colour, labels = deck.accents[which], shown.data_labels
    labels.show_value, labels.font.size = True, Pt(size)
    if chart.kind == "lines":
        labels.position, shown.smooth = XL_LABEL_POSITION.ABOVE, False
        shown.marker.style, shown.marker.size, shown.format.line.width = XL_MARKER_STYLE.CIRCLE, 7, Pt(2.25)
        for fill in (shown.format.line.fill, shown.marker.format.fill, shown.marker.format.line.fill):
            _fill(fill, colour, shade)
    else:
        _fill(shown.format.fill, colour, shade)
        shown.invert_if_negative = False
        labels.position = XL_LABEL_POSITION.CENTER if chart.kind == "stacked" else XL_LABEL_POSITION.OUTSIDE_END
    is_on_colour = chart.kind == "stacked" and shade <= 0
    labels.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1 if is_on_colour else MSO_THEME_COLOR.TEXT_1
    columns = zip(*(one.points for one in chart.series), strict=True)
    tallest = max(sum(point.value for point in column if point) for column in columns)
    for index, point in enumerate(chart.series[position].points):
        if point and point.unverified:
            _label(shown.points[index], chart.label(point), size, labels.position)
        elif point and chart.kind == "stacked" and point.value < tallest * _SMALLEST_LABELLED_SHARE:
            _label(shown.points[index], " ", size, labels.position)
        if point and (point.unverified or chart.tone(index)):
            mark = shown.points[index].marker if chart.kind == "lines" else shown.points[index]
            _fill(mark.format.fill, colour, _UNVERIFIED_SHADE if point.unverified else _QUIET_SHADE)
    _keep_fill_below_zero(shown)


def _bridge_series(chart: Chart) -> list[tuple[str, list[Decimal | None]]]:
    """Stacked columns: an unseen base, the parts above and below zero, and an empty one that carries the labels."""
    zero, rows = Decimal(0), []
    for start, end in chart.extents():
        low, high = sorted((start, end))
        rows.append(
            (max(low, zero) + min(high, zero), max(high, zero) - max(low, zero), min(low, zero) - min(high, zero))
        )
    base, above, below = ([value or None for value in column] for column in zip(*rows, strict=True))
    names = word("base", chart.language), chart.subject, word("below_zero", chart.language), " "
    return list(zip(names, (base, above, below, [zero] * len(rows)), strict=True))


def _paint_bridge(series: list[Any], chart: Chart, deck: Deck, size: int) -> None:
    base, above, below, labels = series
    for unseen in (base, labels):
        unseen.format.fill.background()
    for index, number in enumerate(chart.numbers):
        _label(labels.points[index], chart.label(number, index), size, XL_LABEL_POSITION.INSIDE_BASE)
        for fill in (above.points[index].format.fill, below.points[index].format.fill):
            _fill(fill, deck.accents[chart.tone(index) == "rise"], _UNVERIFIED_SHADE * number.unverified)
            if chart.tone(index) == "fall" and not number.unverified:
                fill.fore_color.rgb = rgb(COLOURS["alert"])
    for shown in series:
        shown.invert_if_negative = False
        _keep_fill_below_zero(shown)
    for flag in labels._element.xpath("c:dLbls/c:showVal"):
        flag.set("val", "0")


def _keep_fill_below_zero(shown: Any) -> None:
    """A point with a colour of its own is white when negative, unless it says otherwise."""
    for index in shown._element.xpath("self::*[c:invertIfNegative]/c:dPt/c:idx"):
        index.addnext(flag := OxmlElement("c:invertIfNegative"))
        flag.set("val", "0")


def _label(point: Any, text: str, size: int, position: XL_LABEL_POSITION) -> None:
    run = point.data_label.text_frame.paragraphs[0].add_run()
    run.text, run.font.size, point.data_label.position = text, Pt(size), position
    run.font.color.theme_color = MSO_THEME_COLOR.TEXT_1


def _fill(fill: Any, colour: MSO_THEME_COLOR, shade: float) -> None:
    fill.solid()
    fill.fore_color.theme_color, fill.fore_color.brightness = colour, shade


def _number_format(chart: Chart) -> str:
    """One format serves every bar, so digits that only some of them have are optional."""
    decimals = [chart.decimals(number) for number in chart.numbers]
    return f"#,##0.{'0' * max(1, min(decimals)):#<{max(decimals)}}" if max(decimals) else "#,##0"


def _as_text(name: str) -> str:
    """The embedded workbook would make a formula of "=…" and a link of an address, unless a space comes first."""
    return f" {name}" if name.startswith(("=", "{=")) or ":" in name[:10] else name or " "
