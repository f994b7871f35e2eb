import csv
import gzip
import io
import json
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from briefroom.models import InputError
from briefroom.records import open_records
from briefroom.records.importing import import_file
from briefroom.records.importing.values import amount
from briefroom.text.figures import read_figures
from briefroom.text.units import Unit

ROWS = [
    ["Company Name", "HQ", "Employees", "Revenue (EUR m)", "Fee"],
    ["Müller & Söhne GmbH", "Köln, Germany", "12,400", "1,834.5", "low"],
    ["Société Vérité", "Lyon", "850", "96.2", ""],
]
EXPECTED = [
    {
        "name": "Müller & Söhne GmbH",
        "headquarters": "Köln, Germany",
        "employees": 12400,
        "revenue": "EUR 1,834.5 million",
        "Fee": "low",
    },
    {"name": "Société Vérité", "headquarters": "Lyon", "employees": 850, "revenue": "EUR 96.2 million"},
]


@pytest.fixture
def load(new_task):
    def run(content, name="file.csv", **options):
        task = new_task()
        run.report = import_file(task, name, content.encode() if isinstance(content, str) else content, **options)
        return [record.model_dump(exclude_unset=True) for record in open_records(task).all()]

    return run


def delimited(rows, separator=",", ending="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


def xlsx(formats=(), **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for place, number_format in formats:
        sheet[place].number_format = number_format
    book.save(data := io.BytesIO())
    return data.getvalue()


OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
GERMAN = [ROWS[0], [*ROWS[1][:2], "12.400", "1.834,5", "low"], [*ROWS[2][:3], "96,2", ""]]
DRESSED = [["Accounts, spring"], ["Company:", "Our firm"], [], ROWS[0], ROWS[1], [""] * 5, ROWS[0], ROWS[2]]
DRESSED += [["Total", "", "13,250", "1,930.7"], [], ["Source: our CRM"], ["Prepared for the partners"]]
FORMS = {
    "commas": delimited(ROWS),
    "decimal commas": delimited(GERMAN, ";", "\r\n").encode("cp1252"),
    "unicode text": delimited(ROWS, "\t", "\r\n").encode("utf-16"),
    "byte order mark": delimited(ROWS, "|").encode("utf-8-sig"),
    "old mac": delimited(ROWS, ",", "\r").encode("mac-roman"),
    "separator hint": "sep=;\n" + delimited(GERMAN, ";"),
    "titles and notes": delimited(DRESSED),
    "unit row": delimited([[*ROWS[0][:3], "Revenue", "Fee"], ["", "", "", "EUR m", ""], *ROWS[1:]]),
    "unit in the title": delimited([["Accounts (in EUR million)"], [*ROWS[0][:3], "Revenue", "Fee"], *ROWS[1:]]),
    "groups above": delimited([["Company", "", "Size", "", ""], ["Name", *ROWS[0][1:]], *ROWS[1:]]),
    "merged down": delimited([[*ROWS[0][:2], "Size", "", "Fee"], ["", "", *ROWS[0][2:4], ""], *ROWS[1:]]),
    "unit above": delimited([["", "EUR million", "", "", ""], [*ROWS[0][:3], "Revenue", "Fee"], *ROWS[1:]]),
    "two languages": delimited([["Firma", "Sitz", "Mitarbeiter", "Umsatz", "Honorar"], *ROWS]),
    "companies in columns": delimited([["Accounts"], *zip(["", *ROWS[0][1:]], *ROWS[1:], strict=True)]),
    "gzip": gzip.compress(delimited(ROWS).encode(), mtime=0),
    "workbook": xlsx(
        Cover=[["Accounts"]], People=[["Name", "Phone"], ["Kim Sample", "1"]], Data=[[None, *row] for row in DRESSED]
    ),
    "json": json.dumps(OBJECTS),
    "pasted json": f"```json\n// accounts\n{json.dumps(OBJECTS)[:-1]},\n]\n```",
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "wrapped json": json.dumps({"name": "Export", "results": [{"properties": one} for one in OBJECTS]}),
    "json by name": json.dumps({one["Company Name"]: dict(list(one.items())[1:]) for one in OBJECTS}),
    "json rows": json.dumps(ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_same_records(load, form):
    assert load(FORMS[form]) == EXPECTED


@pytest.mark.parametrize(
    ("heading", "cell", "field", "expected"),
    [
        ("Revenue", "$394.3B (2023)", "revenue", "$394.3B (2023)"),
        ("Revenue (EUR m)", "$394.3B", "revenue", "$394.3B"),
        ("Revenue ($M)", "$1,200", "revenue", "USD 1,200 million"),
        ("Revenue", "252.9", "revenue", 252.9),
        ("Revenue (millions)", "252.9", "revenue", 252_900_000),
        ("revenue_usd_bn_2023", "4", "revenue", "USD 4 billion (2023)"),
        ("AnnualRevenue", "3.94E+11", "revenue", 394_000_000_000),
        ("Sales (£'000)", "1,250", "revenue", "GBP 1,250,000"),
        ("Umsatz in Mio. €", "1.234,5", "revenue", "EUR 1,234.5 million"),
        ("Umsatz", "US-Dollar 5 Mio.", "revenue", "USD 5 million"),
        ("Umsatz (TEUR)", "950", "revenue", "EUR 950,000"),
        ("Выручка, млрд руб.", "12,5", "revenue", "RUB 12.5 billion"),
        ("Chiffre d’affaires (M€)", "1\u202f234,5", "revenue", "EUR 1,234.5 million"),
        ("Revenue", "CHF 1'234'567", "revenue", "CHF 1,234,567"),
        ("Revenue", "₹12,34,567", "revenue", "INR 1,234,567"),
        ("Revenue", "$10M-$50M", "revenue", "$10M-$50M"),
        ("Net income ($m)", "(35.2)", "net_income", "USD -35.2 million"),
        ("Employees", "161,000+", "employees", "161,000+"),
        ("Mitarbeiter", "161.000", "employees", 161_000),
        ("Employees", "51-200", "employees", "51-200"),
        ("Employees (thousands)", "1.250", "employees", 1250),
        ("Revenue", "n/a", "revenue", None),
        ("Revenue (% change)", "4", "revenue", None),
        ("Revenue (EMEA)", "4", "revenue", None),
        ("Profit (before tax)", "4", "net_income", None),
        ("Employees (Germany)", "4", "employees", None),
        ("Employees (EUR m)", "4", "employees", None),
        ("Employees (worldwide)", "4", "employees", 4),
        ("Net income (loss)", "4", "net_income", 4),
        ("Sales", "Kim Sample", "revenue", None),
        ("Выручка за 2024 г., тыс. руб.", "1 234", "revenue", "RUB 1,234,000 (2024)"),
        ("CEO__c", "A. Example", "ceo", "A. Example"),
        ("Address 1: City", "Oslo", "headquarters", "Oslo"),
        ("CEO (former)", "A. Example", "ceo", None),
        ("Ticker", "NA", "stock_symbol", "NA"),
        ("Account ID", '="007"', "company_id", "007"),
        ("As of", "15.03.2024", "as_of", date(2024, 3, 15)),
        ("As of", "3/15/2024", "as_of", date(2024, 3, 15)),
        ("As of", "15-Mar-2024", "as_of", date(2024, 3, 15)),
        ("As of", "45366", "as_of", date(2024, 3, 15)),
        ("Revenue", "１８３４．５", "revenue", 1834.5),
        ("CEO", "\x1b[32mA. Example\x1b[0m", "ceo", "A. Example"),
        ("As of", "01/02/2024", "as_of", None),
        ("Projects", "Tern, Heron Two", "internal_projects", ["Tern", "Heron Two"]),
        ("Contact", "Kim Sample, Chief Buyer", "contacts", ["Kim Sample, Chief Buyer"]),
        ("Risks", "Costs, above all steel; Debt", "risk_factors", ["Costs, above all steel", "Debt"]),
    ],
    ids=str,
)
def test_a_cell_is_read_with_the_unit_that_is_stated_and_no_other(load, heading, cell, field, expected):
    (record,) = load(delimited([["Name", heading], ["Acme", cell]]))
    assert record.get(field) == expected


@pytest.mark.parametrize(
    ("table", "revenue"),
    [
        pytest.param(
            "Company,Revenue (EUR m),,Staff\n,2023,2024,\nAcme,1,2,3", "EUR 2 million (2024)", id="years below"
        ),
        pytest.param(",Revenue (EUR m),\nCompany,2023,2024\nAcme,1,2", "EUR 2 million (2024)", id="measure above"),
        pytest.param(
            ",2023,,2024,\nCompany,Revenue,Profit,Revenue,Profit\nAcme,€1m,,€2m,",
            "EUR 2 million (2024)",
            id="years above",
        ),
        pytest.param("Contact,,Company,\nName,Phone,Name,Revenue\nKim Sample,1,Acme,2", 2, id="contact and company"),
        pytest.param("Name;Firma;Umsatz\nKim Sample;Acme;2", 2, id="person and firm"),
        pytest.param("Revenue,Company,Checked\n2,Acme,yes\n2,Итого:,yes", 2, id="total row"),
        pytest.param(
            "Company,Revenue（EUR m）,\n,2023.0,2024.0\nAcme,1,2", "EUR 2 million (2024)", id="full-width brackets"
        ),
        pytest.param(
            "Company,Revenue (EUR m),\n,Plan 2025,Actual 2024\nAcme,1,2", "EUR 2 million (2024)", id="plan and actual"
        ),
        pytest.param(",Forecast,\nCompany,Revenue,Profit\nAcme,1,2", None, id="forecast"),
        pytest.param("Company,Revenue,Currency\nAcme,2,All", 2, id="not a currency"),
        pytest.param("Printed,2024\nCompany,Revenue,Profit\nAcme,2,1", 2, id="print date above"),
        pytest.param(
            "Company,Revenue 2023,Revenue 2024\nAcme,€1m,n/a", "EUR 1 million (2023)", id="latest filled year"
        ),
        pytest.param(
            "Company,Year,Revenue (EUR m)\nAcme,2022,1\nAcme,2024,3\nAcme,2023,2",
            "EUR 3 million (2024)",
            id="a row a year",
        ),
        pytest.param("Company,Year,Revenue\nAcme,1998,2", 2, id="year of founding"),
        pytest.param(
            "Company,Revenue,Unit,Currency,Fiscal year\nAcme,1.5,bn,EUR,FY24",
            "EUR 1.5 billion (2024)",
            id="unit columns",
        ),
        pytest.param("Company,Revenue,Unit\nAcme,2,M & A", 2, id="business unit"),
        pytest.param("Account Name,Annual Revenue Currency,Annual Revenue\nAcme,CHF,2", "CHF 2", id="currency column"),
        pytest.param("Account Name,Annual Revenue,Currency\nAcme,2,Norwegian Krone", "NOK 2", id="currency by name"),
        pytest.param("Account Name,Annual Revenue,Currency\nAcme,$2,Canadian Dollar", "CAD 2", id="another dollar"),
        pytest.param(
            "Account Name,Annual Revenue,Currency\nAcme,US$2,CAD - Canadian Dollar", "USD 2", id="dollar in the cell"
        ),
        pytest.param("Account Name,Annual Revenue,Currency\nAcme,2,Island Dollar", 2, id="unknown currency"),
        pytest.param("Company name,Company owner,Total Revenue\nAcme,Kim Sample,45000", None, id="hubspot"),
    ],
)
def test_an_amount_is_read_with_what_the_rest_of_the_table_says_of_it(load, table, revenue):
    assert [(record["name"], record.get("revenue")) for record in load(table)] == [("Acme", revenue)]


def test_a_few_companies_named_like_headings_do_not_turn_the_table(load):
    names = ["Profit", "Symbol", *(f"Works {n}" for n in range(10))]
    assert len(load(delimited([["Name", "Tier"], *([name, "A"] for name in names)]))) == 12


def test_years_across_the_top_are_not_companies(load):
    with pytest.raises(InputError, match="no usual heading for the company name"):
        load("Item,2023,2024\nRevenue,1,2\nProfit,1,1\nEmployees,5,6")


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from(["en", "de", "fr", "ru", "es", "sv"]))
def test_an_amount_in_any_locale_reads_back_in_a_briefing(number, locale):
    stored = amount(format_decimal(number, "#,##0.00", locale=locale), Unit(6, "EUR", "2024"), None)
    assert [(figure.value, figure.currency) for figure in read_figures(stored)] == [(number * Decimal(10**6), "EUR")]


def test_an_ambiguous_number_is_settled_by_its_neighbours_or_by_the_user(load):
    with pytest.raises(InputError, match=r"Row 2, Revenue: 1\.234 may have thousands or decimals.*--decimal"):
        load("Name;Revenue\nA;1.234\n")
    assert load("Name;Revenue\nA;1.234\n", decimal=".")[0]["revenue"] == 1.234
    assert load("Name;Revenue;Profit\nA;1.234;0,5\n", update=True)[0]["revenue"] == 1234


def test_one_clear_date_settles_its_column(load):
    assert load("Name,As of\nA,01/02/2024\nB,15/03/2024\n")[0]["as_of"] == date(2024, 2, 1)


def test_a_workbook_states_units_in_its_formats_and_rows(load):
    rows = [["Name", "Sales 2023", "Sales 2024", "Profit", "Currency"], ["Acme", 1, 2500000, 1.125, "GBP"]]
    (record,) = load(xlsx([("C2", '[$€-407]#,##0.0,," m"')], Data=rows), "a.xlsx")
    assert (record["revenue"], record["net_income"], record["Sales 2023"]) == ("EUR 2,500,000 (2024)", "GBP 1.125", 1)


def test_a_mapping_overrides_and_is_suggested_where_it_is_needed(load):
    table = "Nr,Kürzel,Bez,Sales,Wert,Description\n1,ab,Acme AG,5,7,our fee\n2,cd,Borg SE,6,8,\n"
    with pytest.raises(InputError, match='--map "name=Bez"'):
        load(table)
    for wrong, cause in [({"name": "Bz"}, "no such column"), ({"nam": "Bez"}, "names no field")]:
        with pytest.raises(InputError, match=cause):
            load(table, mapping=wrong)
    record = load(table, mapping={"bez": "name", "revenue": "Wert (EUR bn)", "internal": "Description"})[0]
    assert (record["name"], record["revenue"], record["Sales"]) == ("Acme AG", "EUR 7 billion", "5")
    assert "description" not in record


def test_the_report_accounts_for_every_row(load):
    load("Name,Industry\nApple,Fruit\nKnown,Same\n")
    steps = []
    table = (
        "Name,Industry\nApple Inc.,Computers\nKnown,Same\n,Orphan\n\nAcme, Inc.,Anvils\n???,Signs\nTotal,Oil\nBare,\n"
    )
    load(table, update=True, progress=lambda *step: steps.append(step))
    report = load.report
    assert (report.added, report.updated, report.existing) == (["Total", "Bare"], ["Apple Inc."], ["Known"])
    assert [(skipped.row, skipped.reason[:14]) for skipped in report.skipped] == [
        (4, "it has no name"),
        (6, "it has 3 cells"),
        (7, "its name canno"),
    ]
    assert report.summary().startswith("2 added, 1 already exists, 1 updated, 3 skipped.")
    assert steps == sorted(steps)
    assert steps[-1][0] == steps[-1][1]


def test_the_report_says_when_the_encoding_was_guessed(load):
    load(FORMS["decimal commas"])
    assert "is a guess" in load.report.summary()
    load(FORMS["unicode text"])
    assert "is a guess" not in load.report.summary()


def test_an_old_workbook_imports_like_a_new_one(shared, new_task):
    old, new = (
        import_file(new_task(), path.name, path.read_bytes(), mapping={"name": "Alpha"}, dry_run=True)
        for path in sorted(shared.glob("data/office/*/test.xls*"))
    )
    assert old.added
    assert old == new


def test_a_dry_run_saves_nothing(load):
    assert load(FORMS["commas"], dry_run=True) == []
    assert load.report.summary().startswith("Dry run, nothing was saved: 2 added")


BAD_FILES = {
    "is empty": b" \n",
    "holds no company records": b"Name,Industry\n",
    "not valid JSON at line 2": b'{"name": "Good"}\n{"name": \'x\'}',
    "nested too deeply": b"[" * 100_000,
    "row 3 that is never closed": b'Name,HQ\nGood,x\n"Open,y\nLost,z\n',
    "row 2 that is never closed": b'Name,HQ\n"Open,y\nLost,z\nThird,"A, B"\n',
    "text that is not valid": b'[{"name": "Good"}, {"name": "Odd", "note": "\\ud800"}]',
    "is damaged": FORMS["workbook"][:2000],
    "locked with a password": b"\xd0\xcf\x11\xe0" + bytes(100) + "EncryptedPackage".encode("utf-16-le"),
    "is not JSON": b"%PDF-1.7",
    "unpacks to more than 1 MB": gzip.compress(b"a" * 2_000_000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_imports_nothing_and_says_why(load, new_task, configure, cause):
    configure(files__max_megabytes=1)
    with pytest.raises(InputError, match=cause):
        load(BAD_FILES[cause])
    assert list(open_records(new_task()).all()) == []


_KEYS = st.sampled_from(
    ["name", "revenue", "employees", "contacts", "ceo", "as_of", "founded", "aliases", "data", "amount", "city", ""]
)
_LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text("1,. $Mé(-e", max_size=8)
_JSON = st.recursive(
    _LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=4), max_leaves=10
)


@given(
    _JSON.map(json.dumps)
    | st.text('a1,;"\n\t ', max_size=30).map("Name,Revenue\n{}".format)
    | st.dictionaries(_KEYS, _JSON).map(lambda more: json.dumps([more | {"name": "Acme"}]))
)
def test_any_content_is_imported_or_refused_in_one_line(new_task, text):
    try:
        outcome = import_file(new_task(), "file", text.encode(), dry_run=True).summary().split("\n")[0]
    except InputError as error:
        outcome = str(error)
    assert outcome.endswith(("skipped.", "Nothing was imported."))


@pytest.mark.parametrize(
    ("name", "mapping", "added", "company", "expected"),
    [
        pytest.param("sp500_constituents.csv", {}, 500, "MMM", {"name": "3M", "founded": 1902}, id="s&p 500"),
        pytest.param(
            "forbes_global_2000_2024.csv.gz", {}, 2001, "Apple", {"revenue": 381.6, "employees": 161000}, id="forbes"
        ),
        pytest.param(
            "fortune500_2018.json.gz", {}, 500, "Walmart", {"revenue": 500343, "stock_symbol": "WMT"}, id="fortune"
        ),
        pytest.param(
            "spy_holdings.xlsx", {}, 502, "NVDA", {"name": "NVIDIA CORP", "industry": None}, id="fund holdings"
        ),
        pytest.param(
            "brazil_cvm_latin1_semicolon.csv.gz",
            {"name": "DENOM_SOCIAL"},
            2400,
            "2W Ecobank",
            {"MUN": "SÃO PAULO"},
            id="brazilian register",
        ),
    ],
)
def test_public_tables_import(shared, new_task, name, mapping, added, company, expected):
    task = new_task()
    assert (
        len(import_file(task, name, (shared / "data" / "companies" / name).read_bytes(), mapping=mapping).added)
        >= added
    )
    assert any(expected.items() <= record.model_dump().items() for record in open_records(task).find(company))
