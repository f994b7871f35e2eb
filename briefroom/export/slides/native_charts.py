"""A chart that PowerPoint can edit, with its data in an embedded workbook."""

from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from briefroom.export.charts import Chart
from briefroom.export.slides.deck import Box

_FILLS = (MSO_THEME_COLOR.ACCENT_1, MSO_THEME_COLOR.ACCENT_2)


def add_chart(slide: Any, chart: Chart, box: Box) -> None:
    data: Any = CategoryChartData(number_format=_number_format(chart))  # type: ignore[no-untyped-call]
    data.categories = [_as_text(name) for name in chart.categories]
    for series in chart.series:
        data.add_series(_as_text(series.name), [point and float(chart.scaled(point)) for point in series.points])
    lying = len(chart.series) == 1 and max(map(len, chart.categories)) > 9
    frame = slide.shapes.add_chart(
        XL_CHART_TYPE.BAR_CLUSTERED if lying else XL_CHART_TYPE.COLUMN_CLUSTERED, *box.lengths, data
    )
    frame.element.xpath(".//p:cNvPr")[0].set("descr", chart.title)
    drawn = frame.chart
    drawn.font.size, drawn.has_legend = Pt(11), len(chart.series) > 1
    if drawn.has_legend:
        drawn.legend.position, drawn.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    title = drawn.chart_title.text_frame.paragraphs[0].add_run()
    title.text, title.font.size, title.font.bold = chart.title, Pt(12), True
    drawn.value_axis.visible = drawn.value_axis.has_major_gridlines = False
    if all(number.value >= 0 for number in chart.numbers):
        drawn.value_axis.minimum_scale = 0
    axis = drawn.category_axis
    axis.tick_label_position, axis.major_tick_mark, axis.reverse_order = (
        XL_TICK_LABEL_POSITION.LOW,
        XL_TICK_MARK.NONE,
        lying,
    )
    plot = drawn.plots[0]
    plot.gap_width, plot.overlap, plot.vary_by_categories = 55, -5, False
    for bars, series, colour in zip(plot.series, chart.series, _FILLS, strict=False):
        bars.format.fill.solid()
        bars.format.fill.fore_color.theme_color, bars.invert_if_negative = colour, False
        bars.data_labels.show_value, bars.data_labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
        for index, point in enumerate(series.points):
            if point and point.unverified:
                bars.points[index].data_label.text_frame.text = chart.label(point)
                fill = bars.points[index].format.fill
                fill.solid()
                fill.fore_color.theme_color, fill.fore_color.brightness = colour, 0.65


def _number_format(chart: Chart) -> str:
    """One format serves every bar, so digits that only some of them have are optional."""
    decimals = [chart.decimals(number) for number in chart.numbers]
    return f"#,##0.{'0' * max(1, min(decimals)):#<{max(decimals)}}" if max(decimals) else "#,##0"


def _as_text(name: str) -> str:
    """The embedded workbook would make a formula of "=…" and a link of an address, unless a space comes first."""
    return f" {name}" if name.startswith(("=", "{=")) or ":" in name[:10] else name or " "
