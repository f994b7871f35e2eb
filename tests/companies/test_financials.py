import json
from datetime import date

import pytest

from briefroom.companies.findings.from_edgar import results_lines
from briefroom.companies.findings.statements_of_income import read_income_statement
from briefroom.models import Document
from briefroom.sources.edgar.annual_report import AnnualReport, parse_annual_report
from briefroom.sources.edgar.financials import Financials, parse_company_facts
from tests.support.company_sources import FILED, RISKS, annual_report, company_facts, fact

END, BEFORE, LATER = date(2024, 12, 31), date(2023, 12, 31), date(2025, 4, 1)
CONTRACTS = "RevenueFromContractWithCustomerExcludingAssessedTax"


def read(facts):
    return Financials.model_validate_json(parse_company_facts(json.dumps(facts).encode()))


def test_periods_go_by_their_dates_and_a_proxy_statement_is_ignored():
    filed = date(2025, 2, 1)
    rows = [fact(END, 400, filed=filed), fact(BEFORE, 300, filed=filed), fact(END, 110, filed=filed, days=91)]
    years = read(company_facts(Revenues=[*rows, fact(END, 400_000, form="DEF 14A", filed=LATER)])).years
    assert [(year.end, year.revenue) for year in years] == [(BEFORE, 300), (END, 400)]


def test_a_restatement_wins_even_under_another_tag():
    facts = company_facts(SalesRevenueNet=[fact(BEFORE, 300)], **{CONTRACTS: [fact(BEFORE, 250, filed=LATER)]})
    assert read(facts).years[0].revenue == 250


@pytest.mark.parametrize(
    ("amounts", "total"),
    [
        ({"Revenues": 713, CONTRACTS: 706}, 713),
        ({"Revenues": 700, CONTRACTS: 706}, 700),
        ({"Revenues": 12, CONTRACTS: 706}, 706),
        ({"InterestIncomeExpenseNet": 90, "NoninterestIncome": 80, CONTRACTS: 30}, 170),
    ],
)
def test_the_total_is_used_and_not_a_part(amounts, total):
    assert read(company_facts(**{tag: [fact(END, value)] for tag, value in amounts.items()})).years[0].revenue == total


def test_euros_stay_euros_beside_a_convenience_translation():
    def rows(*values):
        return [fact(end, value, form="20-F", filed=LATER) for end, value in zip((END, BEFORE), values, strict=False)]

    tags = {"Revenue": rows(90, 80), "RevenueFromContractsWithCustomers": rows(9), "ProfitLoss": rows(7)}
    facts = company_facts("ifrs-full", "EUR", ProfitLossAttributableToOwnersOfParent=rows(6), **tags)
    facts["facts"]["ifrs-full"]["Revenue"]["units"]["USD"] = rows(99)
    latest = read(facts).years[-1]
    assert (latest.currency, latest.revenue, latest.net_income) == ("EUR", 90, 6)


def test_the_latest_quarter_is_not_the_year_to_date():
    june = [fact(date(year, 6, 30), value, form="10-Q", days=90) for year, value in ((2024, 100), (2025, 120))]
    half_year = fact(date(2025, 6, 30), 230, form="10-Q", days=180)
    quarters = read(company_facts(Revenues=[fact(END, 400), half_year, *june])).quarters
    assert [quarter.revenue for quarter in quarters] == [100, 120]


def test_an_annual_report_gives_its_risk_headings_and_revenue_by_product():
    report = AnnualReport.model_validate_json(parse_annual_report(annual_report().encode(), FILED))
    assert [block.stressed for block in report.blocks if block.stressed] == RISKS
    parts = [(part.name, part.revenue, part.year_before) for part in report.figures.breakdowns["products"]]
    assert parts == [("Robot arms", 3_000_000_000, 2_200_000_000), ("Software", 1_200_000_000, 1_300_000_000)]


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
    years = read_income_statement(Document(title="report", url="report.pdf#page=1", text=text, kind="file"))
    assert [amount / 10**6 for year in years for amount in (year.revenue, year.net_income)] == expected


def test_there_is_no_margin_on_revenue_of_zero_or_less():
    text = "($ million) 2022 2023 2024\nRevenue 10 0 (5)\nNet income (3) 1 (1)"
    years = read_income_statement(Document(title="report", url="report.pdf#page=1", text=text, kind="file"))
    assert [year.margin for year in years] == [-30, None, None]


def test_a_year_restated_without_the_one_before_shows_no_growth():
    first = date(2022, 12, 31)
    as_reported = [fact(end, value, filed=date(2024, 2, 1)) for end, value in ((first, 100), (BEFORE, 110))]
    years = read(
        company_facts(Revenues=[*as_reported, fact(BEFORE, 70, filed=LATER), fact(END, 77, filed=LATER)])
    ).years
    assert [line.split(" | ")[2] for line in results_lines("Acme", years, "Year")[4:-1]] == ["", "", "10.0%"]


def test_goods_and_services_with_no_total_are_added():
    facts = company_facts(SalesRevenueGoodsNet=[fact(END, 60)], SalesRevenueServicesNet=[fact(END, 40)])
    assert read(facts).years[0].revenue == 100
