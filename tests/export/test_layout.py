from decimal import Decimal

import pytest

from briefroom.document.inline import cited, plain
from briefroom.document.writing import table
from briefroom.export.charts import charts
from briefroom.export.layout import Paragraph, lay_out
from briefroom.export.numbers import read_numbers
from briefroom.models import InputError
from briefroom.reports.labels import label
from briefroom.text.figures import write_amount
from briefroom.text.languages import LANGUAGES
from tests.export.samples import BRIEFING


def test_a_delivered_document_gives_its_sources_and_classification():
    document = lay_out(BRIEFING)
    assert plain(document.title) == "Company Briefing: Vestmark Søn"
    assert (document.address_of(1), document.address_of(2)) == ("https://example.org/report?a=1&b=2", "")
    assert document.classification == "INTERNAL USE"
    assert [section.title for section in document.sections()] == ["Summary", "Financials", "Risk Factors", "Sources"]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        pytest.param(BRIEFING.replace("INTERNAL USE", "PUBLIC SOURCES"), "INTERNAL USE", id="footer changed"),
        pytest.param(
            BRIEFING.replace(" · INTERNAL\n", "\n") + "\nA line added later.\n", "INTERNAL USE", id="line added"
        ),
        pytest.param("# Notes\n\nOur own words.", "", id="none"),
    ],
)
def test_the_classification_survives_editing_and_is_never_made_up(markdown, expected):
    assert lay_out(markdown).classification == expected


@pytest.mark.parametrize(
    "listing",
    [
        pytest.param("## Quellen\n\n1. https://example.org/a", id="numbered"),
        pytest.param("## 出典\n\n- [1] https://example.org/a", id="unknown heading"),
        pytest.param("## Sources\n\n[1]: https://example.org/a", id="like link definitions"),
    ],
)
def test_sources_are_found_in_the_forms_that_people_write(listing):
    assert lay_out(f"A fact [1].\n\n{listing}").address_of(1) == "https://example.org/a"


def test_only_real_citations_and_web_links_count():
    (block,) = lay_out(r"\[1\] `[2]` [3, 4] [2024] [run](file:///x) [here](notes.md) <!-- aside --><i>x</i>").blocks
    assert cited(block.spans) == [3, 4]
    assert not any(span.link for span in block.spans)
    assert plain(block.spans) == "[1] [2] [3][4] [2024] [run](file:///x) here <i>x</i>"


def test_a_ragged_table_loses_no_cell():
    (block,) = lay_out("| a | b |\n|---|---|\n| 1 |\n| 2 | 3 \\| x | 4 |").blocks
    assert [list(map(plain, row)) for row in block.rows] == [["1", "", ""], ["2", "3 | x", "4"]]


def test_lists_keep_their_depth_and_numbers():
    blocks = lay_out("3. a\n4. b\n   - c\n\n   more").blocks
    assert all(isinstance(block, Paragraph) for block in blocks)
    assert [(b.role, b.depth, b.number) for b in blocks] == [
        ("item", 1, 3),
        ("item", 1, 4),
        ("item", 2, None),
        ("body", 1, None),
    ]


def test_a_table_too_wide_to_show_is_refused():
    with pytest.raises(InputError, match="70 columns"):
        lay_out("|a" * 70 + "|\n" + "|-" * 70 + "|")


def test_nothing_is_lost_behind_deep_nesting():
    first, last = lay_out("- " * 100 + "deep\n\nafter").blocks
    assert (plain(first.spans)[-4:], plain(last.spans)) == ("deep", "after")


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        pytest.param(
            "Value",
            "$416.2 billion (year ended 27 Sep 2025) [1]",
            ("416.2e9", "USD", "year ended 27 Sep 2025"),
            id="with a period",
        ),
        pytest.param("Value", "more than $4 trillion", ("4e12", "USD", "more than"), id="more than"),
        pytest.param("Net income (EUR m)", "(35.2)", ("-35.2e6", "EUR", ""), id="in brackets"),
        pytest.param("Margin (%)", "12.5", ("12.5", "%", ""), id="percent in the heading"),
        pytest.param("Revenue", "1,200", ("1200", "", ""), id="bare"),
        pytest.param("Revenue", "$4 to $5 billion", None, id="range"),
        pytest.param("Product", "3 plants", None, id="with a noun"),
        pytest.param("Code", "00123", None, id="code"),
        pytest.param("Date", "27 Sep 2025", None, id="date"),
    ],
)
def test_a_cell_is_a_number_only_if_that_is_all_it_says(heading, cell, expected):
    ((_, number),) = read_numbers(lay_out(table(["Item", heading], [["x", cell]])).blocks[0], "en")
    assert (number and (number.value, number.unit, number.note)) == (expected and (Decimal(expected[0]), *expected[1:]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_chart_reads_what_a_briefing_writes_in_each_language(language):
    amounts = [(2024, "1.25e9", "-3.52e7"), (2023, "9.9e8", "4.81e7")]
    rows = [[str(year), *(write_amount(Decimal(one), "USD", language) for one in both)] for year, *both in amounts]
    results = table([label(key, language) for key in ("year", "revenue", "net_income")], rows)
    parts = table(["x", label("revenue_in", language, date="2024")], [["A", rows[0][1]], ["B", rows[1][1]]])
    document = lay_out(f"## {label('financials', language)}\n\n{results}\n\n{parts}")
    chart = next(charts(document))
    assert chart.categories == ["2023", "2024"]
    assert [[point.value for point in series.points] for series in chart.series] == [[990e6, 1250e6], [48.1e6, -35.2e6]]
    assert len(list(charts(document))) == 2


def test_companies_are_drawn_side_by_side_only_in_one_currency():
    def comparison(second):
        return lay_out(
            table(["Item", "A", "B"], [["Revenue", "$5 billion (2024) [1]", second], ["Net income", "$1 billion", "–"]])
        )

    assert next(charts(comparison("$7 billion (2023) [2]"))).categories == ["B (2023)", "A (2024)"]
    assert not list(charts(comparison("€7 billion (2023) [2]")))


def test_the_chart_carries_its_sources_and_verdicts():
    chart = next(charts(lay_out(BRIEFING)))
    assert chart.title == "Revenue · Net income (EUR billion)"
    assert chart.caption == "Source: [1][2]   * [unverified]"
    assert [chart.label(number) for number in chart.numbers] == ["0.95", "1.20", "-0.01", "0.08*"]
