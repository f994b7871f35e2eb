import random
from datetime import date, timedelta

import pytest

from briefroom.finance.statements import Statements, months_between
from tests.support.filers import MILLION, Filer, calendar_year, retailer

CONTRACTS = "RevenueFromContractWithCustomerExcludingAssessedTax"


def series(statements, metric="revenue", kind="year"):
    return {period.label: fact.value for period in statements.periods(kind) if (fact := statements.get(metric, period))}


def latest(filer, metric):
    statements = filer.statements
    return statements.get(metric, statements.periods("year")[-1])


def test_periods_go_by_their_dates_and_a_proxy_statement_is_ignored():
    columns = {calendar_year(2024): 400, calendar_year(2023): 300, (date(2024, 10, 1), date(2024, 12, 31)): 110}
    filer = Filer().file("10-K", date(2025, 2, 1), 2024, {when: {"Revenues": v} for when, v in columns.items()})
    filer.file("DEF 14A", date(2025, 4, 1), 2024, {calendar_year(2024): {"Revenues": 400_000}})
    assert series(filer.statements) == {"FY2023": 300, "FY2024": 400}


@pytest.mark.parametrize(
    ("amounts", "total"),
    [
        pytest.param({"Revenues": 713, CONTRACTS: 706}, 713, id="with membership fees"),
        pytest.param({"Revenues": 700, CONTRACTS: 706}, 700, id="after hedging losses"),
        pytest.param({"Revenues": 12, CONTRACTS: 706}, 706, id="the total's tag on a part"),
        pytest.param({"InterestIncomeExpenseNet": 90, "NoninterestIncome": 80, CONTRACTS: 30}, 170, id="a bank"),
        pytest.param({"SalesRevenueGoodsNet": 60, "SalesRevenueServicesNet": 40}, 100, id="goods and services"),
        pytest.param({"OperatingLeaseLeaseIncome": 1500, CONTRACTS: 8}, None, id="a landlord's fees"),
    ],
)
def test_revenue_is_the_total_or_nothing(amounts, total):
    filer = Filer().annual(2024, NetIncomeLoss=30, **amounts)
    revenue = latest(filer, "revenue")
    assert (revenue and revenue.value) == total
    assert bool(latest(filer, "net_margin")) == bool(total)


def test_the_cost_of_products_alone_is_not_passed_off_as_the_cost_of_revenue():
    filer = Filer().annual(2024, Revenues=1000, CostOfGoodsAndServicesSold=100, OperatingIncomeLoss=80)
    assert [latest(filer, metric) for metric in ("cost_of_revenue", "gross_margin")] == [None, None]


def test_a_line_that_is_not_filed_is_absent_and_so_is_all_that_needs_it():
    filer = Filer().annual(2024, Revenues=1000, NetCashProvidedByUsedInOperatingActivities=90)
    assert [latest(filer, metric) for metric in ("capital_expenditure", "free_cash_flow", "net_debt")] == [None] * 3


def test_euros_stay_euros_beside_a_convenience_translation():
    now = {"Revenue": 90, "ProfitLoss": 7, "ProfitLossAttributableToOwnersOfParent": 6}
    report = "20-F", date(2025, 3, 1), 2024
    filer = Filer("ifrs-full", "EUR").file(*report, {calendar_year(2024): now, calendar_year(2023): {"Revenue": 80}})
    filer.currency = "USD"
    filer.file(*report, {calendar_year(2024): {"Revenue": 99}})
    assert [(fact.value, fact.unit) for fact in (latest(filer, "revenue"), latest(filer, "net_income"))] == [
        (90, "EUR"),
        (6, "EUR"),
    ]


def test_years_that_a_canadian_filer_tags_in_current_reports_count():
    filer = Filer("ifrs-full", "CAD").file("40-F", date(2020, 3, 1), 2019, {calendar_year(2019): {"Revenue": 50}})
    filer.file("6-K", date(2025, 2, 20), 2024, {calendar_year(2024): {"Revenue": 90}})
    assert series(filer.statements) == {"FY2019": 50, "FY2024": 90}


def test_a_year_of_53_weeks_keeps_the_filers_label():
    years = {2024: (date(2023, 12, 31), date(2024, 12, 28)), 2025: (date(2024, 12, 29), date(2026, 1, 3))}
    filer = Filer()
    for year, span in years.items():
        filer.file("10-K", span[1] + timedelta(days=50), year, {span: {"Revenues": year}})
    assert series(filer.statements) == {"FY2024": 2024, "FY2025": 2025}


def test_a_retailers_year_bears_the_number_of_its_start():
    year = retailer().statements.periods("year")[-1]
    assert (year.label, year.start, year.end) == ("FY2024", date(2024, 2, 1), date(2025, 1, 31))


def test_a_changed_year_end_leaves_its_months_between_the_years_and_no_growth():
    filer = Filer().file("10-K", date(2023, 8, 15), 2023, {(date(2022, 7, 1), date(2023, 6, 30)): {"Revenues": 100}})
    filer.file("10-KT", date(2024, 2, 15), 2023, {(date(2023, 7, 1), date(2023, 12, 31)): {"Revenues": 55}})
    statements = filer.annual(2024, Revenues=120).statements
    assert series(statements) == {"FY2023": 100, "FY2024": 120}
    assert months_between(*statements.periods("year")) == (date(2023, 7, 1), date(2023, 12, 31))
    assert series(statements, "revenue_growth") == {}


def test_a_restatement_wins_even_under_another_tag_and_ends_the_growth_from_the_old_basis():
    filer = Filer()
    for year, tag, values in ((2023, "SalesRevenueNet", (110, 100)), (2024, CONTRACTS, (77, 70))):
        columns = {calendar_year(year - ago): {tag: value} for ago, value in enumerate(values)}
        filer.file("10-K", date(year + 1, 2, 1), year, columns)
    statements = filer.statements
    restated = statements.get("revenue", statements.periods("year")[1])
    assert (restated.value, restated.restated_from, restated.breaks_series) == (70, 110, True)
    assert series(statements, "revenue_growth") == {"FY2024": 10}


@pytest.mark.parametrize("seed", range(5), ids="seed {}".format)
def test_quarters_are_recovered_from_the_year_so_far_and_add_up_to_any_twelve_months(seed):
    draw = random.Random(seed)
    sales = [draw.randrange(100, 9000) for _ in range(12)]
    statements = retailer(quarterly_sales=sales.__getitem__).statements
    assert list(series(statements, kind="quarter").values()) == [value * MILLION for value in sales]
    assert list(series(statements, "free_cash_flow", "quarter").values()) == [v * MILLION * 9 // 100 for v in sales]
    trailing = [sum(sales[end - 4 : end]) * MILLION for end in range(4, 13)]
    assert list(series(statements, kind="ttm").values()) == trailing


def test_an_opening_balance_keeps_its_quarters_label_though_the_public_float_is_of_the_same_day():
    facts = retailer(last_year=2025).statements.facts
    half = next(fact for fact in facts if (fact.metric, fact.period.label) == ("equity", "Q2 FY2024"))
    on_cover = {"metric": "public_float", "period": half.period.model_copy(update={"label": "FY2024"})}
    statements = Statements([*facts, half.model_copy(update=on_cover)])
    trailing = next(period for period in statements.periods("ttm") if period.label == "TTM Q2 FY2025")
    inputs = statements.get("return_on_equity", trailing).inputs
    assert [fact.period.label for fact in inputs if fact.period.end == half.period.end] == ["Q2 FY2024"]


def test_earnings_per_share_are_never_worked_out_from_other_periods():
    statements = retailer(years=2).statements
    assert [label for label in series(statements, "eps_diluted", "quarter") if label.startswith("Q4")] == []
    assert list(series(statements, "eps_diluted", "ttm")) == ["TTM Q4 FY2023", "TTM Q4 FY2024"]


def test_a_ratio_keeps_its_formula_and_inputs_down_to_the_filing():
    fact = latest(retailer(), "return_on_equity")
    assert fact.formula == "net_income / average(equity) * 100"
    assert [(one.metric, one.value / MILLION, one.period.end) for one in fact.inputs] == [
        ("net_income", 590, date(2025, 1, 31)),
        ("equity", 2325, date(2025, 1, 31)),
        ("equity", 2025, date(2024, 1, 31)),
    ]
    assert round(float(fact.value), 3) == round(590 / 2175 * 100, 3)
    assert fact.inputs[2].origin.url == "https://sec.example/0007000001-2024-03-06"


def test_a_bank_has_its_own_lines_and_no_ratio_of_a_manufacturer():
    flows = {"InterestIncomeExpenseNet": 90, "NoninterestIncome": 10, "NoninterestExpense": 55, "CostOfRevenue": 5}
    columns = {calendar_year(2024): flows, date(2024, 12, 31): {"Assets": 3000, "Deposits": 2400}}
    filer = Filer().file("10-K", date(2025, 2, 1), 2024, columns)
    assert [latest(filer, metric).value for metric in ("efficiency_ratio", "deposits")] == [55, 2400]
    assert [latest(filer, metric) for metric in ("gross_margin", "net_debt_to_ebitda")] == [None, None]


def test_there_is_no_margin_on_revenue_of_zero_or_less_and_no_absurd_one():
    filer = Filer()
    for year, revenue, income in ((2021, 10, -3), (2022, 0, 1), (2023, -5, -1), (2024, 8, 300)):
        filer.annual(year, Revenues=revenue, NetIncomeLoss=income)
    assert series(filer.statements, "net_margin") == {"FY2021": -30}
