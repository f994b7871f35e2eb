import pytest

from briefroom.companies.findings.statements_of_income import read_income_statement
from briefroom.filings.html import ParsedFiling, parse_filing
from briefroom.finance.tagged import Report
from briefroom.models import Document
from tests.support.company_sources import FILED, RISKS, annual_report


def test_an_annual_report_gives_its_risk_headings_and_revenue_by_product():
    extract = parse_filing(annual_report().encode(), Report(FILED, "10-K", "Report", "report.htm"))
    report = ParsedFiling.model_validate_json(extract)
    assert [block.stressed for block in report.blocks if block.stressed] == RISKS
    parts = [(fact.segment, fact.value / 10**6) for fact in report.facts if fact.axis == "product"]
    assert parts == [("Robot arms", 2200), ("Robot arms", 3000), ("Software", 1300), ("Software", 1200)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "In € million\n| | 2024 | 2023 |\n| Revenue | 1,250 | 1,100 |\n| Net income | (40) | 75 |",
            [1100, 75, 1250, -40],
        ),
        (
            "Three Months Ended June 30, Twelve Months Ended June 30,\n($ million) 2023 2024 2023 2024\n"
            "Net sales 30 31 110 125\nNet income 1 2 7 9",
            [110, 7, 125, 9],
        ),
        ("Six months ended June 30\n($ million) 2023 2024\nNet sales 30 31\nNet income 1 2", []),
        ("2023 2024\nRevenue 30 31\nNet income 1 2", []),
        ("(USD MİLLİON) 2023 2024\nRevenue 30 31\nNet income 1 2", [30, 1, 31, 2]),
        ("2023 2024\nRevenue 3,000 4,000\nNet income 1,000 2,000\nAll amounts in €'000", [3, 1, 4, 2]),
    ],
)
def test_an_income_statement_in_a_file_needs_whole_years_and_a_unit(text, expected):
    years = read_income_statement(Document(title="report", url="report.pdf#page=1", text=text, kind="file")).results()
    assert [year.get(metric).value / 10**6 for year in years for metric in ("revenue", "net_income")] == expected
