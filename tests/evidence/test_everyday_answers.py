"""Sentences from whole answers, which lean on their neighbours, shorten names, and give causes."""

import pytest

from briefroom import check_claims

REPORT = """Acme Inc. annual report for the year ended December 31, 2024

The table shows revenue by segment (in millions):

| | 2024 | 2023 |
|---|---|---|
| Energy generation and storage | $1,010 | $605 |
| Acme Cloud | 4,320 | 3,300 |
| Valves | 2,670 | 3,095 |
| Total revenue | $8,000 | $7,000 |

Consolidated results

| In millions | 2024 | 2023 | 2022 |
|---|---|---|---|
| Operating income | $576 | $900 | $1,100 |
| Operating margin | 7.2% | 12.9% | 16.8% |
| Net income | $400 | $810 | $700 |
| Free cash flow | $740 | $1,200 | $1,560 |
| Dividends paid | $410 | $400 | $390 |

Gross margin decreased in 2024 due to higher discounts and freight, partially offset by lower product costs.

We produced 1,773,000 pumps and delivered 1,789,000 pumps in 2024.

We paid Globex a termination fee of $125 million.
"""
CASES = {
    "a-segments-first-word": ("**Energy:** revenue surged 67% to $1.01bn in 2024", "supported"),
    "a-segments-own-word": ("Cloud makes up 54% of 2024 revenue", "supported"),
    "a-wrong-share-of-it": ("Cloud makes up a quarter of 2024 revenue", "unsupported"),
    "two-segments-in-one-sentence": ("Cloud rose 31% and energy 67% in 2024", "supported"),
    "the-only-one": ("Valves was the only segment to decline in 2024", "supported"),
    "not-all": ("All three segments grew in 2024", "unsupported"),
    "a-margin-that-halved": ("The operating margin has more than halved in two years, from 16.8% to 7.2%", "supported"),
    "a-year-of-a-later-clause": ("Net income halved to $400m, though 2023 had reached $810m", "supported"),
    "a-year-of-a-level": ("Free cash flow of $740m is less than half of its 2022 level", "unchecked"),
    "dividend-cover": ("That is 1.8x cover for the dividend in 2024", "supported"),
    "what-is-left-over": ("After all payouts, about $330m was left over", "unchecked"),
    "the-same-cause": ("Discounts drove the decline in gross margin in 2024", "supported"),
    "an-offset-for-the-cause": ("Gross margin fell in 2024 because of product costs", "unsupported"),
    "a-cause-the-other-way": ("Gross margin fell in 2024 because of lower discounts", "unsupported"),
    "another-cause": ("Gross margin fell in 2024 because of tariffs", "unsupported"),
    "another-verb": ("Acme produced 1,789,000 pumps in 2024", "unsupported"),
    "a-payment-the-other-way": ("Acme received a termination fee of $125m from Globex", "unchecked"),
}


@pytest.mark.parametrize(("claim", "verdict"), CASES.values(), ids=CASES)
def test_verdict(claim, verdict):
    assert [one.verdict for one in check_claims(f"{claim} [1].", [REPORT])] == [verdict]


def test_a_sentence_may_go_on_about_the_segment_before_it():
    alone, after = "Sales fell in 2024 [1].", "Valves is the weak spot. Sales fell in 2024 [1]."
    assert [check_claims(text, [REPORT])[-1].verdict for text in (alone, after)] == ["unsupported", "unchecked"]


def test_a_calculation_may_go_on_over_several_lines():
    steps = "Payout = $410 million + $576 million [1]\n\nThe result is {} [1]."
    verdicts = [check_claims(steps.format(amount), [REPORT])[-1].verdict for amount in ("$986 million", "$968 million")]
    assert verdicts == ["unchecked", "unsupported"]


def test_an_asterisk_between_numbers_multiplies():
    [claim] = check_claims("Four years of operating income are $2,304m (4 * $576m) [1].", [REPORT])
    assert (claim.verdict, claim.kind) == ("supported", "derived")


def test_an_uncited_sentence_that_weighs_something_up_is_a_judgement():
    text = "The energy business deserves more attention. Acme makes its own castings."
    assert [claim.kind for claim in check_claims(text, [REPORT])] == ["judgement", "fact"]


def test_a_segments_figure_fails_as_the_groups_although_the_page_lacks_the_groups():
    page = "Flexibles\n\n| Flexibles | 2022 | 2023 |\n|---|---|---|\n| Net sales | 11,151 | 11,154 |\n\n"
    page += "Adjusted EBIT of $1,429 million was 1% higher in 2023."
    [claim] = check_claims("Group adjusted EBIT was $1,429 million in 2023 [1].", [page])
    assert claim.verdict == "unsupported"
