from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pptx.enum.chart import XL_CHART_TYPE

from briefroom.document.writing import table
from briefroom.export import write
from briefroom.export.charts import charts
from briefroom.export.evidence import Evidence
from briefroom.export.layout import lay_out
from briefroom.models import Fact, Period
from tests.export.samples import pages, slides, word


def grid(text):
    header, *rows = (line.split("|") for line in text.split(" / "))
    return table(header, rows)


TABLES = {
    "trend": grid("Year|Backlog / 2025|€3 million / 2023|€1 million / 2024|€2 million"),
    "quarters": grid("Item|Q4 FY24|Q1 FY25|Q2 FY25 / Revenue|$4 million|$5 million|$6 million / Stores|1|2|3"),
    "ratio": grid("Item|2023|2024|2025 / Gross margin|40%|42%|45% / Net margin|5%|-2%|7%"),
    "mix": grid(
        "Segment|Revenue|Share of revenue / Pumps|$1 million|25% / Valves|$3 million|75% / Total|$4 million|100%"
    ),
    "mix over time": grid("Segment (EUR m)|2024|2025 / Pumps|10|12 / Valves|5|9 / Total|15|21"),
    "before and after": grid("$ billion|FY24|FY25 / North|3|4 / South|2|1 / West|5|6"),
    "ranking": grid("Item|Acme|Birch|Median / Net debt to EBITDA|1.2x|3.0x|2.1x"),
    "bridge": grid("Item|EBIT (EUR m) / 2024|10 / Price|+4 / Volume|-20 / Underlying|-6 / Disposal|+9 / 2025|3"),
}
EXPECTED = {
    "trend": ("columns", ["2023", "2024", "2025"], XL_CHART_TYPE.COLUMN_CLUSTERED),
    "quarters": ("columns", ["Q4 FY24", "Q1 FY25", "Q2 FY25"], XL_CHART_TYPE.COLUMN_CLUSTERED),
    "ratio": ("lines", ["2023", "2024", "2025"], XL_CHART_TYPE.LINE_MARKERS),
    "mix": ("bars", ["Valves (75%)", "Pumps (25%)"], XL_CHART_TYPE.BAR_CLUSTERED),
    "mix over time": ("stacked", ["2024", "2025"], XL_CHART_TYPE.COLUMN_STACKED),
    "before and after": ("columns", ["North", "South", "West"], XL_CHART_TYPE.COLUMN_CLUSTERED),
    "ranking": ("bars", ["Birch", "Acme"], XL_CHART_TYPE.BAR_CLUSTERED),
    "bridge": ("bridge", ["2024", "Price", "Volume", "Underlying", "Disposal", "2025"], XL_CHART_TYPE.COLUMN_STACKED),
}


def native_charts(markdown, evidence=None):
    made = slides(write(markdown, "pptx", None, evidence).data)
    return [shape.chart for slide in made for shape in slide.shapes if shape.has_chart]


def test_each_shape_of_table_gives_its_kind_of_chart_in_every_format():
    markdown = "\n\n".join(TABLES.values())
    drawn, native = list(charts(lay_out(markdown))), native_charts(markdown)
    found = [(one.kind, one.categories, other.chart_type) for one, other in zip(drawn, native, strict=True)]
    assert dict(zip(TABLES, found, strict=True)) == EXPECTED
    assert drawn[-3].title == "FY24 · FY25 (USD billion)"
    assert len(word(write(markdown, "docx").data).inline_shapes) == len(TABLES)
    assert all(chart.title in " ".join(pages(write(markdown, "pdf").data, "pdf")) for chart in drawn[-2:])


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [("Alpha, 31 Dec 2025", "Beta, 30 Jun 2024", "bars"), ("Dec 31, 2024", "Jun 30, 2025", "columns")],
)
def test_companies_with_their_year_ends_are_no_periods(first, second, kind):
    [chart] = charts(lay_out(grid(f"Name|Revenue / {first}|$9 million / {second}|$5 million")))
    assert (chart.kind, chart.is_over_time) == (kind, kind == "columns")


def test_a_company_whose_name_opens_like_a_total_keeps_its_bar():
    rows = "TotalEnergies|$9 million / Groupon|$5 million / GE|$3 million / Total|$17 million / Group (all)|$17 million"
    [chart] = charts(lay_out(f"# Peers\n\n## The largest is Groupon's rival\n\n{grid(f'Company|Revenue / {rows}')}"))
    assert (chart.categories, chart.stressed) == (["TotalEnergies", "Groupon", "GE"], 1)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Item|Value / Revenue|$5 million / Market cap|$9 million", id="unlike measures"),
        pytest.param("Company|Revenue|Net margin / A|$5 million|3% / B|€9 million|4%", id="two currencies"),
        pytest.param("Person|Room / Ann|12 / Bo|14", id="no unit"),
        pytest.param("Year|Event / 2023|Founded / 2024|Sold", id="words"),
    ],
)
def test_what_would_mislead_is_not_drawn(text):
    assert not list(charts(lay_out(grid(text))))


def test_a_slides_headline_comes_from_its_chart_with_the_unit_of_the_heading():
    markdown = "\n\n".join(TABLES[name] for name in ("mix", "mix over time", "quarters", "bridge"))
    assert [slide.shapes.title.text for slide in slides(write(f"# T\n\n{markdown}", "pptx").data)[1:]] == [
        "Valves accounts for 75% of revenue",
        "Pumps rose from EUR 10 million in 2024 to EUR 12 million in 2025",
        "Revenue was $6 million in Q2 FY25, the highest of these 3 quarters",
        "From EUR 10 million to EUR 3 million, the largest step is Volume, at EUR -20 million",
    ]


def test_steps_that_do_not_add_up_are_no_bridge():
    assert "bridge" not in {chart.kind for chart in charts(lay_out(TABLES["bridge"].replace("+9", "+19")))}


def test_a_bridge_that_crosses_zero_is_stacked_from_both_sides():
    (chart,) = native_charts(TABLES["bridge"])
    base, above, below, _ = (series.values for series in chart.series)
    assert base == (None, 10, None, None, None, None)
    assert above == (10, 4, 14, None, 3, 3)
    assert below == (None, None, -6, -6, -6, None)


@given(st.integers(1, 500), st.lists(st.integers(-300, 300).filter(bool), min_size=1, max_size=8))
def test_a_bridges_columns_join_up(start, steps):
    rows = [["Start", str(start)], *([f"Step {n}", f"{step:+}"] for n, step in enumerate(steps))]
    (chart,) = charts(lay_out(table(["Item", "Cash (EUR m)"], [*rows, ["End", str(start + sum(steps))]])))
    *before, last = chart.extents()
    assert [end for _, end in before][-1] == last[1] == start + sum(steps)
    assert chart.totals == {0, len(steps) + 1}


def test_the_headline_says_which_line_is_drawn():
    rows = grid("Item|2024|2025 / Revenue|$4 million|$5 million / Net margin|5%|7% / Total debt|$2 million|$1 million")
    (chart,) = charts(lay_out(f"# T\n\n## Total debt halved\n\n{rows}"))
    assert [series.name for series in chart.series] == ["Total debt"]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        pytest.param("Revenue|$1.2 billion|$1.2 billion|[7]", (1.234567, 1.249), id="the facts, each of its year"),
        pytest.param("Revenue|$1.2 billion|$1.3 billion|[7]", (1.234567, 1.3), id="an edited figure"),
        pytest.param("Revenue|$1.2 billion|$1.2 billion [unverified]|[7]", (1.234567, 1.2), id="an open claim"),
        pytest.param("Backlog|$1.2 billion|$1.2 billion|[7]", (1.2, 1.2), id="another line"),
        pytest.param("Revenue|$1.2 billion|$1.2 billion|[8]", (1.2, 1.2), id="another source"),
    ],
)
def test_a_chart_has_the_exact_value_only_of_the_fact_that_the_cell_shows(row, expected):
    years = {2024: 1_234_567_000, 2025: 1_249_000_000}
    periods = {year: Period(end=date(year, 12, 31), label=f"FY{year}", kind="year") for year in years}
    facts = [Fact(metric="revenue", value=Decimal(value), unit="USD", period=periods[y]) for y, value in years.items()]
    markdown = f"{grid(f'Item|FY2024|FY2025|Source / {row}')}\n\n## Sources\n\n- [7] Filing\n- [8] Article"
    (chart,) = native_charts(markdown, Evidence(facts={7: facts}))
    assert chart.series[0].values == expected


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ("$46.3 billion|$6.05 billion", ["46.3", "6.05"]),
        ("$46.3 billion|$6.04 billion", ["46.3", "6.0"]),
        ("$4.63 billion|$245.0 million", ["4.63", "0.245"]),
        ("12.34%|-6.05%", ["12.34", "-6.05"]),
    ],
)
def test_a_figure_with_no_exact_value_is_not_rounded_from_a_last_five(cells, labels):
    markdown = grid(f"Item|FY2024|FY2025 / Backlog|{cells}")
    (chart,) = charts(lay_out(markdown))
    assert list(map(chart.label, chart.numbers)) == labels
    (native,) = native_charts(markdown)
    shown_as = native._chartSpace.xpath("//c:val//c:formatCode")[0].text
    assert len(shown_as.partition(".")[2]) == len(labels[1].partition(".")[2])
