from datetime import date

import pytest

from briefroom.finance.inline_xbrl import parse_report
from briefroom.finance.segments import report_facts
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import Report
from tests.support.filers import MILLION, inline_report

TOTAL = [("Total revenues", "Revenues", {}, 1000, 800)]


def read(*tables):
    report = Report(date(2025, 2, 1), "", "report.htm", "report.htm")
    statements = Statements(report_facts(parse_report(inline_report([TOTAL, *tables]).encode()), report).facts)
    return statements, statements.periods("year")[-1]


def parts(statements, year, metric="revenue"):
    return {part: statements.get(metric, year, part).value / MILLION for part in statements.segments(year)}


def on(axis, *rows, tag="Revenues", **more):
    return [(label, tag, {axis: f"{member}Member", **more}, *amounts) for label, member, *amounts in rows]


def test_segments_have_the_companys_names_and_eliminations_are_left_out():
    before = {"ConsolidationItemsAxis": "OperatingSegmentsMember"}
    axis, air, sea = "StatementBusinessSegmentsAxis", ("Air &amp; Space", "AirAndSpace"), ("Marine (1)", "Marine")
    sales = on(axis, (*air, 700, 500), (*sea, 350, 330), **before)
    sales += on("ConsolidationItemsAxis", ("Eliminations", "IntersegmentElimination", -50, -30))
    statements, year = read(sales, on(axis, (*air, 70, 60), (*sea, -7, 3), tag="OperatingIncomeLoss", **before))
    air, sea = ("business", "Air & Space"), ("business", "Marine")
    assert parts(statements, year) == {air: 700, sea: 350}
    assert parts(statements, year, "operating_income") == {air: 70, sea: -7}
    assert [statements.get(key, year, air).value for key in ("revenue_growth", "operating_margin")] == [40, 10]
    assert statements.unallocated(year, "business").value == -50 * MILLION


def test_the_most_detailed_products_are_taken_without_their_subtotals():
    coarse = on("ProductOrServiceAxis", ("Products", "Product", 900), ("Services", "Service", 100))
    rows = [("Pumps", "Pumps", 600), ("Valves", "Valves", 300), ("Products", "Product", 900)]
    statements, year = read(coarse, on("ProductOrServiceAxis", *rows, ("Services", "Service", 100)))
    assert {name: value for (_, name), value in parts(statements, year).items()} == {
        "Pumps": 600,
        "Valves": 300,
        "Services": 100,
    }
    assert statements.unallocated(year, "product") is None


def test_regions_that_make_up_only_some_of_the_revenue_are_not_shown_as_its_split():
    statements, year = read(on("StatementGeographicalAxis", ("Japan", "JP", 100), ("Chile", "CL", 40)))
    assert statements.segments(year) == []


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        pytest.param(">1,000<", ">n/a<", id="no number"),
        pytest.param('contextRef="c0"', 'contextRef="gone"', id="no context"),
        pytest.param('scale="6">1,000', 'scale="999999999">1,000', id="an absurd scale"),
        pytest.param("2024-12-31", "2024-13-45", id="no date"),
    ],
)
def test_a_malformed_value_costs_only_itself(good, bad):
    body = inline_report([TOTAL]).replace(good, bad).encode()
    facts = report_facts(parse_report(body), Report(date(2025, 2, 1), "", "report.htm", "report.htm")).facts
    assert [fact.value for fact in facts] == [800 * MILLION]
