"""Statements that are printed, in a PDF or a workbook."""

import gzip
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.finance.catalogue import metrics
from briefroom.finance.printed.labels import rank
from briefroom.finance.printed.report import read_printed_report
from briefroom.finance.statements import Statements
from briefroom.models import Document
from briefroom.readers.content import RECOGNISED
from briefroom.readers.reading import parse
from briefroom.research.parts import parts_of
from evals.printed_reports import REPORTS, verdicts
from tests.finance.printing import SAMPLES, as_pdf, as_workbook, sample

TODAY = date(2026, 1, 1)
INCOME = """Revenue | 465,300 | 410,200
Cost of sales | (301,100) | (270,900)
Gross profit | 164,200 | 139,300
Expenses | (105,400) | (95,900)
Profit before tax | 58,800 | 43,400
Income tax | (14,800) | (12,400)
Profit for the year | 44,000 | 31,000"""
TITLE = "Consolidated income statement\n"
HEADER = "€'000 | 2024 | 2023\n"
STATEMENT = TITLE + HEADER + INCOME


def read(text):
    """Lines with bars are rows of a table, and three dashes part the pages."""
    pages = [
        Document(
            title=f"r.pdf, page {number}",
            url=f"r.pdf#page={number}",
            text="\n".join(f"| {line} |" if "|" in line else f"\n{line}\n" for line in page.split("\n")),
        )
        for number, page in enumerate(text.split("\n---\n"), 1)
    ]
    return read_printed_report(pages, TODAY)


def read_file(data, name):
    content = parse(data, name)
    return read_printed_report(
        parts_of(Document(title=name, url=name, text=content.text, places=content.places)), TODAY
    )


def series(report, metric):
    found = sorted((fact for fact in report.facts if fact.metric == metric and not fact.segment), key=lambda f: f.key)
    return [(fact.period.end.year, fact.value, fact.unit) for fact in found]


FORMS = {
    "figures beside a label's last line": as_pdf,
    "beside its first": lambda text: as_pdf(text, "top"),
    "beside its middle": lambda text: as_pdf(text, "horizon"),
    "a workbook": as_workbook,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", SAMPLES)
def test_the_group_s_statements_are_read_as_each_country_prints_them(name, form):
    text, end, currency, expected = sample(name)
    report = read_file(FORMS[form](text), "report")
    statements = Statements(report.facts)
    year = statements.periods("year")[-1]
    facts = {key: statements.get(key, year) for key in expected}
    assert str(year.end) == end
    assert {key: fact and fact.value for key, fact in facts.items()} == expected
    assert {fact.unit for fact in facts.values() if fact} == {currency}


def test_a_fact_cites_its_page_and_its_line():
    revenue = read(f"Cover\n---\n{STATEMENT}").facts[0]
    assert (revenue.origin.url, revenue.origin.place) == ("r.pdf#page=2", "page 2: Revenue")


def test_a_figure_that_breaks_its_sum_is_left_out_and_named():
    report = read(STATEMENT.replace("465,300", "485,300"))
    assert series(report, "revenue") == [(2023, 410_200_000, "EUR")]
    assert report.unconfirmed == ["revenue", "cost_of_revenue"]


def test_a_second_place_bears_out_what_the_sums_do_not():
    broken = STATEMENT.replace("(301,100)", "(307,100)")
    report = read(f"Sales grew to €465,300 thousand.\n---\n{broken}")
    assert series(report, "revenue")[-1] == (2024, 465_300_000, "EUR")
    assert report.unconfirmed == ["cost_of_revenue"]


UNITS = {
    "in TEUR": (3, "EUR"),
    "SEK m": (6, "SEK"),
    "(¥ million)": (6, "JPY"),
    "(₹ in crore)": (7, "INR"),
    "RM'000": (3, "MYR"),
    "NOK 1 000": (3, "NOK"),
    "(In millions of won)": (6, "KRW"),
    "(Expressed in thousands of Canadian dollars, except per share amounts)": (3, "CAD"),
    "In EUR": (0, "EUR"),
}


@pytest.mark.parametrize("note", UNITS)
def test_a_unit_is_read_as_it_is_printed(note):
    scale, currency = UNITS[note]
    report = read(f"{TITLE}{note}\n | 2024 | 2023\n{INCOME}")
    assert series(report, "revenue")[-1] == (2024, Decimal(465_300).scaleb(scale), currency)


def test_a_dollar_is_the_one_that_the_notes_name():
    notes = "These statements are presented in Australian dollars."
    assert series(read(f"{STATEMENT.replace('€', '$')}\n---\n{notes}"), "revenue")[-1][2] == "AUD"


def test_a_statement_without_a_unit_is_not_read():
    report = read(f"{TITLE} | 2024 | 2023\n{INCOME}")
    assert (report.facts, report.without_unit) == ([], ["income"])


def test_a_translation_into_dollars_lends_the_statement_neither_its_figures_nor_its_unit():
    rows = "\n".join(f"{row} | 7" for row in INCOME.split("\n"))
    page = f"{TITLE}Thousands of U.S. dollars\n | 2024 | 2023 | 2024\n{rows}\nMillions of yen"
    report = read(f"Key figures (millions of yen)\n---\n{page}")
    assert series(report, "revenue")[-1] == (2024, 465_300 * 10**6, "JPY")


HEADERS = {
    "a quarter": ("Three months ended 30 June\n€'000 | 2024 | 2023", []),
    "half a year, by its dates": ("€'000 | 1.1.–30.6.2024 | 1.1.–30.6.2023", []),
    "fifteen months before": ("€'000 | 1.7.2023 to 30.6.2024 | 1.4.2022 to 30.6.2023", [2024]),
    "a budget": ("€'000 | Budget 2025 | 2024", [2024]),
    "an estimate": ("€'000 | 2025E | 2024A", [2024]),
    "a year that has not ended": ("€'000 | 2026 | 2025", [2025]),
    "split years": ("€'000 | 2023/2024 | 2022/2023", [2023, 2024]),
    "weeks": ("€'000 | 53 weeks ended 3 February 2024 | 52 weeks ended 28 January 2023", [2023, 2024]),
}


@pytest.mark.parametrize("case", HEADERS)
def test_only_whole_years_that_were_reported_are_read(case):
    header, years = HEADERS[case]
    assert [year for year, *_ in series(read(f"{TITLE}{header}\n{INCOME}"), "revenue")] == years


def test_the_parent_s_statement_never_stands_in_for_the_group_s():
    report = read(f"{TITLE}(This page is a picture with no text.)\n---\nIncome statement\n{HEADER}{INCOME}")
    assert report.facts == []


def test_a_statement_is_followed_over_the_page():
    first, rest = INCOME.split("\nProfit before tax")
    report = read(f"{TITLE}{HEADER}{first}\n12\n---\nAnnual report\nProfit before tax{rest}")
    assert report.facts[-1].origin.place == "page 2: Profit for the year"


def test_a_loss_that_is_printed_without_a_sign_is_negative():
    rows = "Revenue | 1,200 | 900\nExpenses | 5,400 | 3,100\nOperating loss | 4,200 | 2,200\nNet loss | 4,200 | 2,200"
    assert series(read(TITLE + HEADER + rows), "net_income")[-1][1] == -4_200_000


def test_equity_is_the_owners_share_also_where_that_is_not_printed():
    balance = (
        "Cash | 48,100 | 30,200\nPlant | 217,600 | 203,500\nTotal assets | 265,700 | 233,700\n"
        "Reserves | 251,400 | 221,500\nNon-controlling interests | 14,300 | 12,200\nTotal equity | 265,700 | 233,700"
    )
    report = read(f"{STATEMENT}\n---\nConsolidated balance sheet\n{HEADER}{balance}")
    equity = next(fact for fact in report.facts if fact.metric == "equity")
    assert (equity.value, equity.formula) == (251_400_000, "Total equity - Non-controlling interests")
    # Its income statement does not split the profit, so the owners' share of that is not known.
    assert report.unconfirmed == ["net_income"]


def test_segments_are_the_parts_that_add_up_to_the_revenue():
    across = (
        "Segment report\n€'000 | Pumps | Valves | Eliminations | Group\nRevenue | 310,300 | 160,000 | (5,000) | 465,300"
    )
    down = f"{HEADER}Germany | 265,300 | 210,200\nRest of Europe | 200,000 | 200,000\nTotal | 465,300 | 410,200"
    wrong = f"{HEADER}Steel | 300,000 | 210,200\nBrass | 100,000 | 100,000\nTotal | 465,300 | 410,200"
    facts = read("\n---\n".join([STATEMENT, across, down, wrong])).facts
    assert [(f.axis, f.segment, f.value / 1000) for f in facts if f.segment and f.period.label == "2024"] == [
        ("business", "Pumps", 310_300),
        ("business", "Valves", 160_000),
        ("geography", "Germany", 265_300),
        ("geography", "Rest of Europe", 200_000),
    ]


SUMMARIES = {
    "a table": ("In € million\n | 2024 | 2023\nRevenue | 1,250 | 1,100\nNet income | (40) | 75", [1100, 1250, 75, -40]),
    "a quarter beside the year": (
        "Three Months Ended June 30, Twelve Months Ended June 30,\n($ million) 2023 2024 2023 2024\n"
        "Net sales 30 31 110 125\nNet income 1 2 7 9",
        [110, 125, 7, 9],
    ),
    "half a year": ("Six months ended June 30\n($ million) 2023 2024\nNet sales 30 31\nNet income 1 2", []),
    "no unit": ("2023 2024\nRevenue 30 31\nNet income 1 2", []),
    "Turkish capitals": ("(USD MİLLİON) 2023 2024\nRevenue 30 31\nNet income 1 2", [30, 31, 1, 2]),
    "the unit below": ("2023 2024\nRevenue 3,000 4,000\nNet income 1,000 2,000\nAll amounts in €'000", [3, 4, 1, 2]),
    "a scan": (f"{RECOGNISED}\n($ million) 2023 2024\nRevenue 30 31\nNet income 1 2", []),
}


@pytest.mark.parametrize("case", SUMMARIES)
def test_a_few_key_figures_with_no_sums_are_taken_as_printed_and_called_so(case):
    text, expected = SUMMARIES[case]
    report = read(text)
    assert [value / 10**6 for key in ("revenue", "net_income") for _, value, _ in series(report, key)] == expected
    assert report.is_summary or not expected


@given(st.integers(0, 6), st.integers(1, 2), st.integers(3, 90_000))
def test_a_misread_amount_is_never_given(row, column, error):
    rows = [line.split(" | ") for line in INCOME.split("\n")]
    right = {(fact.key, fact.value) for fact in read(STATEMENT).facts}
    rows[row][column] = f"{int(rows[row][column].strip('()').replace(',', '')) + error:,}"
    misread = read(TITLE + HEADER + "\n".join(map(" | ".join, rows)))
    assert {(fact.key, fact.value) for fact in misread.facts} <= right


CELLS = [
    "",
    "2024",
    "2023",
    "FY23",
    "Note",
    "€m",
    "Total",
    "Revenue",
    "Net income",
    "Total assets",
    "1,2",
    "(5)",
    "–",
    "7",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=5), max_size=8))
def test_any_table_gives_only_facts_with_a_currency(rows):
    report = read(TITLE + "€m | 2024 | 2023\n" + "\n".join(map(" | ".join, rows)))
    assert all(fact.currency == "EUR" for fact in report.facts)


def test_every_printed_phrase_is_well_formed():
    assert all(rank(key, "no such line") is None for key in metrics())


def test_a_real_report_gives_its_nine_lines(shared):
    name = "wide/report_pdfs/lvmh-2023.pdf.gz"
    report = read_file(gzip.decompress((shared / "data" / name).read_bytes()), "lvmh.pdf")
    assert list(verdicts(report, REPORTS["tuning"][name]).values()) == ["right"] * 9
    assert {"Wines and Spirits", "Selective Retailing"} < {fact.segment for fact in report.facts}
