"""A figure must be for the very thing that the claim names, whatever else it could be worked out from."""

import pytest

from briefroom.evidence.check import check_claims
from briefroom.models import Document

TABLE = """| (in millions) | 2024 | 2023 | 2022 |
|---|---|---|---|
| Revenue | $812 | $560 | $430 |
| Pumps | 406 | 290 | 250 |
| Seals | 133 | 120 | 110 |
| Net income | 73 | 41 | 30 |
"""
STATEMENT = """| (in millions) | 2024 | 2023 |
|---|---|---|
| Revenue | $800 | $500 |
| Licensing | 0 | 40 |
| Income (loss) from operations | 120 | (10) |
| Provision for (benefit from) income taxes | 24 | 12 |
| Net (loss) income | $80 | $(25) |
| Net cash provided by (used in) operating activities | 140 | 70 |
| Purchases of property and equipment | (30) | (20) |
| Inventories, net of reserves | 33 | 30 |
| Total stockholders' equity (deficit) | 900 | 750 |
"""


def verdict(text, source):
    cited = text if "[1]" in text else f"{text} [1]."
    return check_claims(cited, [Document(title="Acme", url="report", text=source)])[-1].verdict


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("{} rose 45% in 2024", "Acme"),
        ("{} rose $252 million in 2024", "Revenue"),
        ("{} grew quickly, by 45% in 2024", "The business"),
        ("{} grew 45% year over year in 2024", "Acme"),
        ("{} grew 45% in 2024 on strong demand", "Acme"),
        ("{} averaged $686 million over 2023 and 2024", "Revenue"),
        ("{} totalled $1,372 million over 2023 and 2024", "Revenue"),
        ("{} was 2.0 times Pumps in 2024", "Revenue"),
        ("{} exceeded Seals by $679 million in 2024", "Revenue"),
        ("The {} margin was 9.0% in 2024", "net"),
        ("Pumps accounted for 50% of {} in 2024", "sales"),
        ("Revenue for {} rose 45% in 2024", "the group"),
        ("Revenue in {} was $812 million in 2024", "total"),
        ("| Line | Revenue, 2024 |\n|---|---|\n| {} | $812 million [1] |", "Acme"),
    ],
)
def test_the_companys_revenue_does_not_stand_in_for_something_else(text, right):
    assert verdict(text.format(right), TABLE) == "supported"
    for other in ("backlog", "valves", "assembly", "marketing spend", "Europe"):
        assert verdict(text.format(other), TABLE) != "supported", other


def test_a_sum_must_hold_all_that_it_names():
    assert verdict("Pumps and Seals together came to $539 million in 2024", TABLE) == "supported"
    assert verdict("Pumps, Seals and valves together came to $539 million in 2024", TABLE) == "unchecked"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("The net margin was {}% in 2024", "10.0", "15.0"),
        ("The net margin was {}% in 2023", "-5.0", "5.0"),
        ("The operating margin was {}% in 2024", "15.0", "10.0"),
        ("The net {} was $25 million in 2023", "loss", "income"),
        ("The provision for income taxes rose {}% in 2024", "100", "60"),
        ("Operating cash flow was ${} million in 2024", "140", "70"),
        ("Free cash flow was ${} million in 2024", "110", "170"),
        ("Inventories rose {}% in 2024", "10", "60"),
        ("Stockholders' equity rose {}% in 2024", "20", "60"),
        ("Licensing {} 100% in 2024", "fell", "rose"),
    ],
)
def test_rows_are_read_as_filings_name_them(text, right, wrong):
    assert verdict(text.format(right), STATEMENT) == "supported"
    assert verdict(text.format(wrong), STATEMENT) == "unsupported"


BY_SEGMENT = """Revenue by segment

| (in millions) | 2024 | 2023 |
|---|---|---|
| Pumps | $2,406 | $2,290 |
| Seals | 1,133 | 1,320 |
| Total revenue | 3,539 | 3,610 |
"""


def verdicts(text, source=BY_SEGMENT):
    return [claim.verdict for claim in check_claims(text, [Document(title="Acme", url="report", text=source)])]


@pytest.mark.parametrize(("pumps", "seals", "right"), [("+116", "-187", "supported"), ("+161", "-178", "unsupported")])
def test_the_steps_of_a_bridge_are_changes(pumps, seals, right):
    rows = f"| Pumps | {pumps[0]}${pumps[1:]} million |\n| Seals | {seals[0]}${seals[1:]} million |"
    assert verdicts(f"| Item | Revenue, 2023–2024 |\n|---|---|\n{rows}") == [right] * 2


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("Pumps added ${} million to revenue in 2024", 116),
        ("Pumps added the most to revenue in 2024: ${} million", 116),
        ("Seals lost ${} million of sales in 2024", 187),
        ("Seals lost the most revenue in 2024: ${} million", 187),
    ],
)
def test_what_a_part_added_or_lost_is_its_change(text, amount):
    assert [verdict(text.format(one), BY_SEGMENT) for one in (amount, amount + 40)] == ["supported", "unsupported"]


@pytest.mark.parametrize(("heading", "right"), [("Seals", "unsupported"), ("Seals fell 14% in 2024", "unchecked")])
def test_a_headline_on_one_part_does_not_make_every_line_that_parts(heading, right):
    assert verdicts(f"# Acme\n\n## {heading}\n\nRevenue was $3,539 million in 2024 [1].")[-1] == right
    assert verdicts(f"# Acme\n\n## {heading}\n\nRevenue was $3,935 million in 2024 [1].")[-1] == "unsupported"


def test_a_share_beside_a_name_does_not_make_its_amount_a_percentage():
    claim = check_claims("| $ billion | Revenue, 2024 |\n|---|---|\n| Pumps (68%) | 2.4 |", [BY_SEGMENT])[-1]
    assert "$2,406" in claim.quote


def test_the_balance_at_the_end_of_the_last_quarter_is_that_of_the_year():
    source = "| Acme | Q4 FY2025 (quarter ended 2025-05-31) |\n|---|---|\n| Total debt | USD 7,966,000,000 |"
    assert [verdict(f"Total debt was $7.97 billion in FY{year}", source) for year in (2025, 2024)] == [
        "supported",
        "unsupported",
    ]


def test_a_semicolon_parts_one_officer_from_the_next():
    source = "Ada Okafor is the Chief Executive Officer. Ben Marsh is the Chief Financial Officer."
    listed = "Officers: {}, President and Chief Executive Officer; {}, Vice President and Chief Financial Officer"
    assert verdict(listed.format("Ada Okafor", "Ben Marsh"), source) != "unsupported"
    assert verdict(listed.format("Ben Marsh", "Ada Okafor"), source) == "unsupported"
