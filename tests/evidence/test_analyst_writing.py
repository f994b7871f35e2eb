"""Sentences as an analyst writes them, on which a check that compares vocabulary goes wrong."""

from datetime import date
from decimal import Decimal

import pytest

from briefroom import check_claims
from briefroom.evidence.calculations import calculation_document
from briefroom.evidence.check import check_document
from briefroom.models import Document, Fact, Period, Source

RELEASE = """Amcor reports fiscal 2023 results

Net sales were $14,694 million in fiscal 2023. Soft consumer demand caused lower volumes.
For fiscal 2024, Amcor expects adjusted EPS of 67-71 cents per share.
Leverage, measured as net debt divided by adjusted trailing twelve month EBITDA, was 3.0 times.

| $ million | 2022 | 2023 |
|---|---|---|
| Net sales | 14,544 | 14,694 |
| Adjusted EBIT | 1,701 | 1,608 |

## Flexibles

| Flexibles | 2022 | 2023 |
|---|---|---|
| Net sales | 11,151 | 11,154 |
| Adjusted EBIT | 1,517 | 1,429 |

We map tier-2 and tier-3 suppliers. Staff get a break of 30 minutes, and 30% of them work nights.
"""
SEGMENTS = """| Revenue, in millions | FY2025 | FY2024 |
|---|---|---|
| Data Center | $115,186 | $47,525 |
| Gaming | $15,311 | $13,397 |
| Total revenue | $130,497 | $60,922 |
"""
YEARS = "| In millions | FY2023 | FY2022 |\n|---|---|---|\n| Revenue | $520 | $480 |\n| Net income | $61 | $55 |"


def numbered(*texts, kind="web"):
    return [
        Source(n=n, title="", url=f"source-{n}", text=text, kind=kind, retrieved=date(2025, 1, 1))
        for n, text in enumerate(texts, 1)
    ]


def verdicts(text, *sources):
    return [claim.verdict for claim in check_claims(text, sources)]


NOT_FACTS = {
    "advice": ("Map tier-2 and tier-3 suppliers.", ["judgement"]),
    "greeting": ("Hello", ["judgement"]),
    "question": ("Could we take 30 minutes next week?", []),
    "assumption": ("The share of night work is 30% (assumed).", ["estimate"]),
    "numbered-heading": ("## 1. Findings", []),
}


@pytest.mark.parametrize(("text", "kinds"), NOT_FACTS.values(), ids=NOT_FACTS)
def test_what_states_no_fact_is_neither_cited_nor_marked(text, kinds):
    checked = check_document(text, numbered(RELEASE))
    assert (checked.markdown, [claim.kind for claim in checked.claims]) == (text, kinds)


CASES = {
    "guidance-as-a-result": ("Amcor delivered adjusted EPS of 67-71 cents in FY24", RELEASE, "unsupported"),
    "a-segment-for-the-whole": ("Amcor's adjusted EBIT was $1,429 million in 2023", RELEASE, "unsupported"),
    "a-fact-in-an-opinion": ("We think that net sales of $19 billion in 2023 are weak", RELEASE, "unsupported"),
    "cause-reversed": ("Lower volumes caused soft consumer demand", RELEASE, "unsupported"),
    "payer-reversed": ("Apple pays Google for search", "Google pays Apple for search.", "unchecked"),
    "leverage": ("Leverage was 3.0x", RELEASE, "supported"),
    "growth-and-share": (
        "Data Center revenue was $115.2 billion in FY25, up 142%, and 88% of revenue",
        SEGMENTS,
        "supported",
    ),
}


@pytest.mark.parametrize(("claim", "source", "verdict"), CASES.values(), ids=CASES)
def test_verdict(claim, source, verdict):
    assert verdicts(f"{claim} [1].", source) == [verdict]


def test_the_reason_offers_the_figure_of_the_whole_company():
    [claim] = check_claims("Amcor's adjusted EBIT was $1,680 million [1].", [RELEASE])
    assert (claim.verdict, "1,608" in claim.reason, "1,429" in claim.reason) == ("unsupported", True, False)


def test_margins_of_two_companies_are_worked_out_from_each_ones_figures():
    table = "{} Inc. reports results\n\n| In millions | 2025 |\n|---|---|\n| Revenue | ${} |\n| Net income | ${} |"
    sources = table.format("Nike", "48,000", "3,219"), table.format("Walmart", "680,985", "21,100")
    assert verdicts("Nike's 6.7% net margin is more than twice Walmart's 3.1% [1][2].", *sources) == ["supported"]


TILES = {
    "labels-below": "{0}\n\nRevenue\n\n{1}\n\nNet income",
    "labels-above": "Revenue\n\n{0}\n\nNet income\n\n{1}",
    "in-rows": "{0}\n\n{1}\n\nRevenue\n\nNet income",
}


@pytest.mark.parametrize("tiles", TILES.values(), ids=TILES)
def test_a_tile_is_read_with_its_label_and_its_title(tiles):
    slide = "# FY23 key figures\n\n" + tiles
    claims = check_claims(slide.format("$520m", "$55m"), [YEARS])
    assert [(claim.text, claim.verdict) for claim in claims if claim.kind == "fact"] == [
        ("Revenue: $520m", "supported"),
        ("Net income: $55m", "unsupported"),
    ]
    claims = "Net income was $61m in FY23 [1]. Revenue was $61m in FY23 [1]."
    assert [verdict == "supported" for verdict in verdicts(claims, slide.format("$520m", "$61m"))] == [True, False]


def test_a_figure_that_is_marked_in_a_memo_supports_nothing():
    claim, memo = "Revenue was $580 million in FY2023.", "Revenue was $580 million in FY2023 [unverified]."
    [checked] = check_claims(claim, [memo, YEARS])
    assert (checked.verdict, "$520" in checked.reason) == ("unsupported", True)


def test_a_memo_is_held_against_the_filed_figure():
    memo = numbered("Acme's revenue was $900 million in FY2023.", kind="file")[0]
    filing = numbered("", f"Acme Inc. reports results\n\n{YEARS}", kind="filing")[1]
    [claim] = check_document("Acme's revenue was $900 million in FY2023 [1].", [memo, filing]).claims
    assert [note for note in claim.notes if note.startswith("Conflict") and "$520" in note]


def test_a_document_of_many_like_tables_holds_against_itself():
    table = "## Plant {0}\n\n| $m | 2023 | 2024 |\n|---|---|---|\n| Revenue | {1} | {2} |\n| Margin | {3}% | {4}% |\n\n"
    text = "".join(table.format(n, 100 + 7 * n, 300 - n, n % 9, n % 13) for n in range(1, 141))
    assert verdicts(text, text) == ["supported"] * 560


def test_a_claim_says_where_it_stands_and_how_it_was_checked():
    [claim] = check_claims("## Results\n\n| | FY2023 |\n|---|---|\n| Net margin | 11.7% [1] |", [YEARS])
    assert (claim.kind, claim.checked_by, claim.location) == ("derived", "look-up", "Results, Net margin / FY2023")


def test_a_sum_with_an_input_from_no_source_is_labelled_as_an_estimate():
    calculation = calculation_document("520 * 0.15", "78", is_private=False)
    sources = [*numbered(YEARS), Source.model_validate({**dict(calculation), "n": 2, "retrieved": date(2025, 1, 1)})]
    checked = check_document("The service market is $78m [2].", sources)
    assert checked.markdown == "The service market is $78m (estimate) [2]."
    assert check_document(checked.markdown, sources).markdown == checked.markdown


YEAR = Period(start=date(2024, 1, 1), end=date(2024, 12, 31), label="FY2024", kind="year")
NEXT_YEAR = Period(start=date(2025, 1, 1), end=date(2025, 12, 31), label="FY2025", kind="year")
FACTS = [
    Fact(metric="revenue", value=Decimal(4_213_000_000), unit="USD", period=YEAR),
    Fact(metric="revenue", value=Decimal(1_650_000_000), unit="USD", period=YEAR, segment="Pumps", axis="business"),
    Fact(metric="operating_income", value=Decimal(612_000_000), unit="USD", period=YEAR, basis="adjusted"),
    Fact(
        metric="revenue",
        value=Decimal(4_400_000_000),
        upper=Decimal(4_600_000_000),
        unit="USD",
        period=NEXT_YEAR,
        basis="guidance",
    ),
]
LOOK_UPS = {
    "result": ("Sales reached $4.2bn in FY24", "supported"),
    "part-for-whole": ("Sales reached $1.65bn in FY24", "unsupported"),
    "adjusted": ("Adjusted operating income was $612m in FY24", "supported"),
    "adjusted-for-reported": ("Operating income was $612m in FY24", "unsupported"),
    "guidance": ("The company expects FY25 revenue of $4.4bn to $4.6bn", "supported"),
    "guidance-for-result": ("Revenue was $4.6bn in FY25", "unsupported"),
}


@pytest.mark.parametrize(("claim", "verdict"), LOOK_UPS.values(), ids=LOOK_UPS)
def test_a_sentence_is_looked_up_among_typed_facts(claim, verdict):
    assert verdicts(f"{claim} [1].", Document(title="", url="facts", text="Figures", facts=FACTS)) == [verdict]


def test_a_change_of_zero_can_fail():
    assert verdicts("Revenue rose 0% in FY2023 [1].", YEARS) == ["unsupported"]


def test_a_cell_on_a_line_of_its_own_is_not_called_missing():
    assert verdicts("Revenue was $6,489 million [1].", "Revenue\n \n$\n6,489\n \n$\n7,500\n") == ["unchecked"]


WITH_NOTES = """| US$ | Notes | Jan. to Dec. 2017 | Jan. to Dec. 2016 |
|---|---|---|---|
| Fee revenue | 3.1 | 7,786,002 | 6,245,640 |
| Personnel expenses | 3.2 | -3,860,368 | -3,090,114 |
| Cash at beginning of period | | 5,071,643 | 3,752,821 |
"""


@pytest.mark.parametrize(
    ("text", "source", "right"),
    [
        ("Sales advanced 7% to $37m in 2024", "Sales fell 7% to $37m in 2024.", "unsupported"),
        ("Sales advanced 7% to $37m in 2024", "Sales rose 7% to $37m in 2024.", "supported"),
        ("Sales rang up $37m in 2024", "Sales were $37m in 2024.", "supported"),
        ("Sales ballooned 7% to $37m in 2024", "Sales fell 7% to $37m in 2024.", "unchecked"),
        ("Cash was C$24,713", "All amounts are expressed in Canadian dollars. Cash was $24,713.", "supported"),
        ("Cash was C$24,713", "Some loans are denominated in Canadian dollars. Cash was $24,713.", "unsupported"),
        ("Cash was A$24,713", "All amounts are expressed in Canadian dollars. Cash was $24,713.", "unsupported"),
        ("It signed a letter of intent to buy Tetra for £350,000", "It will buy Tetra for £350,000.", "supported"),
        ("Fee revenue grew 25% in 2017", WITH_NOTES, "supported"),
        ("Fee revenue grew 52% in 2017", WITH_NOTES, "unsupported"),
        ("Fee revenue in 2017 was 1.2 times the 2016 level", WITH_NOTES, "supported"),
        ("It had 34 employees in 2017", f"{WITH_NOTES}\nIt had 34 employees in 2017.", "supported"),
        ("Cash was $5.07m in 2017", WITH_NOTES, "unchecked"),
        (
            "Acme Brand Digital web sales rose 3%",
            "Stores grew 4%, offset by declines in Acme Brand Digital web sales of 3%.",
            "unsupported",
        ),
        ("Volumes grew 4% in 2024", "Net sales grew 4% in 2024, and volumes fell 4% in 2024.", "unsupported"),
        ("It guides to cash flow of $850-950m", "It expects cash flow of $850 million to $950 million.", "supported"),
        (
            "The effective tax rate was 13.3% in 2025",
            "Income tax as a percentage of income before income tax was 13.3% in 2025.",
            "supported",
        ),
        (
            "It bought back 41m shares for $431m in 2023",
            "It repurchased 41 million shares during 2023 for a total cost of $431 million.",
            "supported",
        ),
        ("North American volumes fell 4.5%", "In North America, volumes declined 4.5%.", "supported"),
        ("Revenue passed the $1bn mark in 2022", "Revenue was $947m in 2022.", "unsupported"),
        ("Sales were $5.35m in 2025, a 3% gain", "Sales were $5.35m in 2025 and $5.19m in 2024.", "supported"),
        (
            "It paid out 38% of net income as dividends in 2024",
            "| $m | 2024 |\n|---|---|\n| Net income | 5,700 |\n| Dividends to shareholders | 2,169 |",
            "supported",
        ),
        (
            "Asia's operating profit was $2,782m in 2023",
            "Segments are judged by operating profit.\n\n| $m | 2023 |\n|---|---|\n| Net sales | |\n| Home care | |\n"
            "| Asia | 2,782 |",
            "unchecked",
        ),
        ("Steering sales reached $37m in 2024", "Sales of steering systems were $37m in 2024.", "supported"),
        ("Sales picked up 7% in 2024", "Sales fell 7% in 2024.", "unsupported"),
        ("Adjusted EPS fell 14% in 2024", "EPS was $7.73 in 2024 and $3.62 in 2023.", "unchecked"),
        (
            "Rent fell as a share of sales in Q2 2025, by 33 basis points",
            "Rent as a percentage of sales increased 33 and decreased 10 basis points for the second quarter and first"
            " half of 2025, respectively.",
            "unsupported",
        ),
        (
            "US sales rose 10.3% in Q2 2023",
            "Sales growth for the quarters and six months ended June 30, 2023:\n\n| | Quarters Ended June 30, 2023 |"
            " Six Months Ended June 30, 2023 |\n|---|---|---|\n| US sales growth | 10.3% | 11.4% |",
            "supported",
        ),
    ],
)
def test_wordings_of_other_writers(text, source, right):
    assert check_claims(f"{text} [1].", [source])[0].verdict == right
