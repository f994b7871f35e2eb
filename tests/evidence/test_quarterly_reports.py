"""A quarterly report gives a quarter and the year so far in one sentence."""

import pytest

from briefroom import check_claims
from briefroom.models import Document

COVER = "Form 10-Q. For the quarterly period ended June 30, 2025.\n\nResults for the second quarter follow.\n\n"


def verdicts(text, *claims):
    report = Document(title="Acme 10-Q", url="acme", kind="filing", text=text)
    return [check_claims(f"{claim} [1].", [report])[0].verdict for claim in claims]


@pytest.mark.parametrize(
    "sentence",
    [
        "Rent was $335 million and $657 million for the three and six months ended June 30, 2025, respectively.",
        "Rent was $335 million and $657 million in the three- and six-month periods ended June 30, 2025.",
        "Rent was $335 million and $657 million for the 13 and 26 weeks ended June 30, 2025, respectively.",
        "Rent was $335 million and $657 million, respectively, in the second quarter and first half of 2025.",
        "Rent was $335 million and $657 million for the quarter and six months, respectively.",
        "For the second quarter and year-to-date periods of 2025, rent was $335 million and $657 million.",
        "Rent was $335 million in the second quarter of 2025. For the year-to-date period, rent was $657 million.",
        "Rent was $335 million, or 4% of sales, for the quarter and $657 million, or 5% of sales, for the six months.",
    ],
)
@pytest.mark.parametrize("half", ["in the first half of 2025", "in the six months to June 2025", "in the year to date"])
def test_each_figure_holds_only_for_its_own_period(sentence, half):
    claims = [f"Rent was ${amount} million {when}" for amount in (335, 657) for when in ("in Q2 2025", half)]
    assert verdicts(COVER + sentence, *claims) == ["supported", "unsupported", "unsupported", "supported"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Rent was $335 million and $657 million for the three and six months ended June 30, 2025, respectively,"
        " compared to $319 million and $643 million for the same periods in 2024.",
        "Rent was $335 million and $657 million for the second quarter and first half of fiscal year 2025, and"
        " $319 million and $643 million for the second quarter and first half of fiscal year 2024.",
        "Rent was $335 million and $319 million for the three months ended June 30, 2025 and 2024, respectively, and"
        " $657 million and $643 million for the six months ended June 30, 2025 and 2024, respectively.",
        "Rent was $335 million and $319 million for the second quarter, and $657 million and $643 million for the"
        " first half, of 2025 and 2024, respectively.",
    ],
)
def test_the_year_before_is_kept_apart(sentence):
    periods = {335: "Q2 2025", 657: "H1 2025", 319: "Q2 2024", 643: "H1 2024"}
    for amount, own in periods.items():
        claims = [f"Rent was ${amount} million in {period}" for period in periods.values()]
        right = ["supported" if period == own else "unsupported" for period in periods.values()]
        assert verdicts(COVER + sentence, *claims) == right


def test_a_claim_may_give_the_quarter_as_a_part_of_the_half():
    sentence = "Rent was $335 million and $657 million for the quarter and six months, respectively."
    claim = "Rent was $657 million in the first half, only ${} million of which fell in Q2"
    assert verdicts(COVER + sentence, claim.format(335), claim.format(353)) == ["supported", "unsupported"]


def test_two_statements_joined_by_and_keep_their_own_periods():
    sentence = "Sales were $512 million in the fourth quarter and full-year sales were $1,948 million."
    claims = [f"Sales were ${amount} million in the fourth quarter" for amount in ("512", "1,948")]
    assert verdicts(sentence, *claims) == ["supported", "unsupported"]


def test_amounts_and_rates_pair_off_with_their_directions():
    sentence = (
        "Sales decreased $14 million or 1.3% and increased $82 million or 3.9% for the three and six months ended"
        " June 30, 2025, respectively."
    )
    claims = "Sales fell 1.3% in Q2 2025", "Sales rose 3.9% in H1 2025", "Sales rose 3.9% in Q2 2025"
    assert verdicts(COVER + sentence, *claims) == ["supported", "supported", "unsupported"]


def test_one_figure_for_both_periods_confirms_each_but_no_other_quarter():
    sentence = "Productivity improved 12% in both the second quarter and year-to-date periods of 2025."
    claims = [f"Productivity was up 12% in {period}" for period in ("Q2 2025", "H1 2025", "Q1 2025", "Q2 2024")]
    assert verdicts(COVER + sentence, *claims) == ["supported", "supported", "unsupported", "unsupported"]


def test_a_reports_quarter_is_told_by_its_longer_period_and_not_by_the_one_it_names():
    text = "Form 10-Q. For the quarterly period ended July 31, 2025.\n\n" + "\n".join(
        [
            "Sales were $735 million for the three months ended July 31, 2025. A plant closed in the first quarter.",
            *(f"{line} was $9 million for the six months ended July 31, 2025." for line in ("Rent", "Tax", "Pay")),
        ]
    )
    claims = "Sales were $735 million in the second quarter", "Sales were $735 million in the first quarter"
    assert verdicts(text, *claims) == ["supported", "unsupported"]


def test_plain_costs_are_not_held_against_a_row_that_happens_to_be_called_cost():
    text = COVER + (
        "| $ millions | Six months ended June 30, 2025 |\n|---|---|\n| Total operating expenses | 7,285 |\n\n"
        "Properties\n\n| $ millions | June 30, 2025 |\n|---|---|\n| Cost | 85,173 |\n"
    )
    true, false = verdicts(text, "Costs were $7.29 billion in H1 2025", "Costs were $7.92 billion in H1 2025")
    assert (true != "unsupported", false) == (True, "unsupported")
