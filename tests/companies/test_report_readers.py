from datetime import timedelta

import pytest

from briefroom.companies.findings.designed_reports import with_designed_parts
from briefroom.companies.findings.earnings import read_release
from briefroom.companies.findings.events import read_changes, read_events, with_changes
from briefroom.companies.findings.head_count import read_head_count
from briefroom.companies.findings.market import read_competitors, read_customers
from briefroom.companies.findings.ownership import read_holders
from briefroom.companies.findings.people import read_board, read_officers
from briefroom.companies.findings.year_events import read_year_events
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Findings
from briefroom.task import today
from tests.support.company_sources import FILED
from tests.support.filings import YEAR, pieces, table, title

HALDEN = Mentions(["Halden Robotics, Inc."])
WRITTEN = AsOf(FILED)
OFFICERS, SIGNATURES = title("Executive Officers of the Registrant"), title("SIGNATURES")
CEO, CFO = "President and Chief Executive Officer", "Chief Financial Officer"
DIVISION = ("Sam Parts", 44, "Chief Executive Officer, Halden Software")

CHIEFS = {
    "a list of offices": [
        OFFICERS,
        table(("Dana Example", 55, CEO), ("Lee Ledger", 49, "EVP, CFO, & Head of Strategy")),
    ],
    "a table": [OFFICERS, table(DIVISION, ("Dana Example", 55, CEO), ("Lee Ledger", 49, CFO))],
    "biographies": [
        OFFICERS,
        f"DANA EXAMPLE, age 55, has been {CEO} since May 2015. She was {CFO} before.",
        f"Lee Ledger, 49, is {CFO}, a position he has held since 2020.",
    ],
    "names above titles": [OFFICERS, "Dana Example (age 55)", f"{CEO} since 2015;", "Lee Ledger, 49", CFO],
    "a signature and its print": [
        SIGNATURES,
        table(("/s/ DANA EXAMPLE Dana Example", CEO), ("/s/ LEE LEDGER Lee Ledger", CFO)),
    ],
    "signatures side by side": [
        SIGNATURES,
        table(("/s/ Lee Ledger", "/s/ Dana Example"), (f"Lee Ledger – {CFO}", f"Dana Example – {CEO}")),
    ],
    "titles on the lines below": [
        SIGNATURES,
        *("/s/ Dana Example", "Chair", "(Principal Executive Officer)"),
        *("/s/ Lee Ledger", "Treasurer", "(Principal Financial Officer)"),
    ],
    "initials in the signature": [
        OFFICERS,
        table(("Dana Example", 55, "Chair"), ("Lee Ledger", 49, CFO)),
        SIGNATURES,
        table(("/s/ D. Example", CEO), ("/s/ L. Ledger", CFO)),
    ],
}


@pytest.mark.parametrize("parts", CHIEFS.values(), ids=CHIEFS)
def test_the_chiefs_are_found(parts):
    found = [(one.office, one.name) for one in read_officers(pieces(*parts), WRITTEN) if one.office]
    assert found == [("ceo", "Dana Example"), ("cfo", "Lee Ledger")]


def test_the_head_of_a_division_or_a_former_chief_is_not_the_chief():
    listed = pieces(OFFICERS, table(DIVISION, ("Pat Before", 70, "Former Chief Executive Officer")))
    assert [(one.name, one.office) for one in read_officers(listed, WRITTEN)] == [("Sam Parts", "")]


NAMES = ["Ada Stone", "Bo van Reed", "Cy Marsh"]
BOARDS = {
    "a table of nominees": [table(("Name", "Age", "Director Since"), *((name, 60, 2019) for name in NAMES))],
    "biographies": [title("Election of Directors"), *(title(name) + "<p>Director Since: 2019</p>" for name in NAMES)],
    "signatures": [SIGNATURES, table(("/s/ Lee Ledger", CFO), *((f"/s/ {name}", "Director") for name in NAMES))],
}


@pytest.mark.parametrize("parts", BOARDS.values(), ids=BOARDS)
def test_the_board_is_found(parts):
    assert [one.name for one in read_board(pieces(*parts), WRITTEN)] == NAMES


COUNTS = {
    "the whole before a part": (
        "We had 12,400 employees, of whom 3,000 were engineers. We have 900 associates in sales.",
        12400,
    ),
    "in millions": ("Our approximately 2.1 million associates serve 270 million customers.", 2_100_000),
    "a workforce": ("Our total workforce was approximately 172,000 with 15% abroad.", 172_000),
    "by its short name": ("Halden Robotics, Inc. (“Halden” or the “Company”) welds. Halden employed 383 people.", 383),
    "a table": (table(("", YEAR - 1, YEAR), ("Number of employees", "900", "1,140")), 1140),
    "people served": ("We served 7.8 million people.", None),
    "one country": ("We have 310 employees in Poland.", None),
    "franchisees": ("Our franchisees have 2 million employees.", None),
    "a union": ("We have 5,800 employees who are represented by a union.", None),
}


@pytest.mark.parametrize(("text", "count"), COUNTS.values(), ids=COUNTS)
def test_the_head_count_is_the_whole_companys(text, count):
    found = read_head_count(pieces(text), HALDEN, WRITTEN)
    assert (found and found.amount) == count


RIVALS = {
    "a list": (
        ["We compete with large companies, including kessel, Orm, Vale Corp., Tarn and Ulv, among others."],
        "kessel Orm Vale Tarn Ulv",
    ),
    "a name and a place": (["We face competitors such as Orm and entrants from China."], "Orm"),
    "items": (
        [
            "Our competitors include:",
            "•makers of arms, such as Orm Robot Works, Inc., or ORW, and Tarn;",
            "•makers of tools, such as ORW.",
        ],
        "Orm Tarn",
    ),
    "names that open alike": (
        ["Our competitors include General Orm, General Tarn, Kessel and Kessel Automation."],
        "General General Kessel",
    ),
    "no names": (["We face competition in many markets, including Germany and Japan."], ""),
}


@pytest.mark.parametrize(("paragraphs", "names"), RIVALS.values(), ids=RIVALS)
def test_competitors_are_those_that_are_named(paragraphs, names):
    assert [one.text.split()[0] for one in read_competitors(pieces(*paragraphs), HALDEN, WRITTEN)] == names.split()


def test_a_subsidiarys_customer_is_not_the_groups():
    said = ["One customer accounted for 30% of Lumen’s revenues.", "No customer accounted for 10% of our revenues."]
    assert [one.text for one in read_customers(pieces(*said), HALDEN, WRITTEN)] == said[1:]


def test_a_year_before_a_head_count_is_no_part_of_it():
    findings = Findings()
    with_designed_parts(findings, pieces(f"At the end of {YEAR}, 500 employees worldwide made pumps."), HALDEN, WRITTEN)
    assert [(one.field, one.amount) for one in findings.attributes] == [("employees", 500)]


def test_holders_are_those_over_five_per_cent():
    rows = [
        ("Tern Capital (1) 50 Quay Street", "900", "12.4%"),
        ("Ada Stone", "80", "1.1%"),
        ("All as a group", "700", "9%"),
    ]
    found = pieces(title("Stock Ownership"), table(("Name", "Shares", "Percent of Class"), *rows))
    assert [(one.heading, one.text) for one in read_holders(found, WRITTEN)] == [("Tern Capital", "12.4%")]


def test_the_years_events_are_those_that_the_report_comes_back_to():
    deal = f"On {FILED - timedelta(days=90):%B %d, %Y}, we acquired Lumen Sight for $80 million."
    old = "In 2011, we acquired Lumen Glass for $5 million."
    found = pieces(title("Item 1. Business"), deal, old, "Lumen makes cameras.", "Lumen has one plant.")
    assert [one.text for one in read_year_events(found, WRITTEN)] == [deal]


SOON, PAST = today() + timedelta(days=40), FILED + timedelta(days=5)
CHANGES = {
    "a successor in office": (
        f"The Board appointed Kim Fresh, age 48, as {CFO}, effective {PAST:%B %d, %Y}.",
        "Dana Example ceo; Kim Fresh cfo",
    ),
    "a successor to come": (
        f"Kim Fresh will succeed Lee Ledger as {CFO} on {SOON:%B %d, %Y}.",
        "Dana Example ceo; Kim Fresh cfo incoming; Lee Ledger cfo",
    ),
    "no day yet": (
        f"Kim Fresh has been named {CFO}, effective upon the filing of the next report.",
        "Dana Example ceo; Kim Fresh cfo incoming; Lee Ledger cfo",
    ),
    "gone": (f"Lee Ledger resigned as {CFO}.", "Dana Example ceo"),
    "going": (f"Lee Ledger, our {CFO}, has decided to retire.", "Dana Example ceo; Lee Ledger cfo leaving"),
    "a second office": ("The Board elected Dana Example as Chair.", "Dana Example ceo; Lee Ledger cfo; Dana Example"),
    "a biography": (
        f"Previously, Kim Fresh was appointed {CFO} of Orm Robot Works.",
        "Dana Example ceo; Lee Ledger cfo",
    ),
    "an earlier post": (
        f"Kim Fresh was appointed {CFO} of Orm Robot Works in {YEAR - 2}.",
        "Dana Example ceo; Lee Ledger cfo",
    ),
    "a long-serving officer who goes": (
        f"Lee Ledger, who became {CFO} in {YEAR - 9}, has decided to retire.",
        "Dana Example ceo; Lee Ledger cfo leaving",
    ),
    "a director": ("Ada Stone resigned from the Board.", "Dana Example ceo; Lee Ledger cfo"),
    "pay": ("The Committee approved a bonus for Lee Ledger.", "Dana Example ceo; Lee Ledger cfo"),
}


@pytest.mark.parametrize(("sentence", "expected"), CHANGES.values(), ids=CHANGES)
def test_a_current_report_brings_the_officers_up_to_date(sentence, expected):
    listed = read_officers(pieces(*CHIEFS["biographies"]), WRITTEN)
    changes = [one for one in read_changes(pieces(title("Item 5.02 Officers"), sentence), PAST) if not one.on_board]
    states = (
        " ".join(filter(None, [one.name, one.office, "incoming" * one.is_incoming, "leaving" * bool(one.leaves)]))
        for one in with_changes(listed, changes)
    )
    assert "; ".join(states) == expected


def test_a_deal_is_told_with_its_parties_and_price_and_without_its_legal_terms():
    report = pieces(
        title("Item 1.01 Entry into a Material Definitive Agreement."),
        "Halden Robotics, Inc., a Delaware corporation (“Halden”), entered into a merger agreement (the “Agreement”) "
        "with Lumen Sight, Inc., pursuant to which, among other things, a subsidiary will merge with Lumen.",
        "Lumen must pay a termination fee with a total value of $9 million.",
        "The aggregate consideration is approximately $240 million.",
    )
    assert [one.text for one in read_events(report, FILED)] == [
        "Halden Robotics, Inc. entered into a merger agreement with Lumen Sight, Inc. "
        "The aggregate consideration is approximately $240 million."
    ]


RELEASES = {
    "adjusted beside reported": (
        ["Diluted EPS was $2.10 and adjusted EPS was $2.60."],
        {("eps_diluted|Q1 FY2031|||adjusted", "2.60", None)},
    ),
    "a range in a sentence": (
        ["For fiscal 2031, the company expects revenue of $4.5 billion to $4.7 billion."],
        {("revenue|FY2031|||guidance", "4500000000", "4700000000")},
    ),
    "items under a heading": (
        [title("Outlook"), "For the second quarter of fiscal 2031:", "•Adjusted operating margin of about 14%"],
        {("operating_margin|Q2 FY2031|||adjusted guidance", "14", None)},
    ),
    "a part's revenue": (["For fiscal 2031, we expect Software revenue of $1.2 billion."], set()),
    "growth": (["For fiscal 2031, we expect sales growth of 3%."], set()),
    "old and new guidance": (
        [title("Fiscal 2031 Guidance"), table(("", "Prior", "Current"), ("Revenue", "$4.1 billion", "$4.4 billion"))],
        set(),
    ),
}


@pytest.mark.parametrize(("parts", "facts"), RELEASES.values(), ids=RELEASES)
def test_a_release_gives_only_adjusted_figures_and_guidance(parts, facts):
    release = read_release(pieces(title("Halden Reports First Quarter Fiscal 2031 Results"), *parts), FILED)
    assert {(one.key, f"{one.value:f}", one.upper and f"{one.upper:f}") for one in release.facts} == facts
