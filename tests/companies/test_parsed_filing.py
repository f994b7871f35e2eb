from briefroom.filings.html import ParsedFiling, parse_filing
from briefroom.finance.tagged import Report
from tests.support.company_sources import FILED, RISKS, annual_report


def test_an_annual_report_gives_its_risk_headings_and_revenue_by_product():
    extract = parse_filing(annual_report().encode(), Report(FILED, "10-K", "Report", "report.htm"))
    report = ParsedFiling.model_validate_json(extract)
    assert [block.stressed for block in report.blocks if block.stressed] == RISKS
    parts = [(fact.segment, fact.value / 10**6) for fact in report.facts if fact.axis == "product"]
    assert parts == [("Robot arms", 2200), ("Robot arms", 3000), ("Software", 1300), ("Software", 1200)]
