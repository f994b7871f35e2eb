"""Sentences as a model writes them in a briefing: each true one beside the same with one slip."""

import re

import pytest

from briefroom.evidence.check import check_claims
from briefroom.models import Document
from briefroom.text.dates import read_dates
from briefroom.text.figures import read_figures

HEADER = "| Fiscal year ended | Revenue | Revenue growth | Net income | Net margin |\n|---|---|---|---|---|\n"
ACME = f"""{HEADER}| 2021-12-31 | USD 500,000,000 | 11.1% | USD 41,000,000 | 8.2% |
| 2022-12-31 | USD 640,000,000 | 28.0% | USD 48,000,000 | 7.5% |
| 2023-12-31 | USD 736,000,000 | 15.0% | USD 67,000,000 | 9.1% |
| 2024-12-31 | USD 782,000,000 | 6.3% | USD 90,000,000 | 11.5% |
"""
GLOBEX = f"""{HEADER}| 2024-01-31 | USD 250,000,000 | 2.2% | USD 9,000,000 | 3.6% |
| 2025-01-31 | USD 261,000,000 | 4.4% | USD 14,000,000 | 5.4% |
"""
REPORT = """Headquarters: Dayton, OH

| Product | Revenue 2024 | Revenue 2023 |
|---|---|---|
| Pumps | $412 million | $380 million |
| Valves | $370 million | $356 million |
| Total revenue | $782 million | $736 million |

Acme makes rotary pumps and piston pumps.

Tarn supplies the steel that Acme casts.

Acme depends on a few suppliers for its castings.

In August 2024, Acme halted the Flow line. In July 2024, Acme ordered 3,000 motors from Holm.

In 2019, Acme bought Brill for $45 million. In 2021, Acme bought Corvo for $72 million.
"""
SOURCES = [
    Document(title=title, url=f"source-{n}", text=text)
    for n, (title, text) in enumerate([("Acme", ACME), ("Globex", GLOBEX), ("Acme", REPORT)])
]
SLIP = re.compile(r"\{(.*?)\|(.*?)\}")


def last_claim(text):
    return check_claims(text, SOURCES)[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Revenue growth {eased|accelerated} from 28.0% in 2022 to 6.3% in 2024 [1].",
        "Revenue growth stalled at 6.3%, compared with 15.0% in {2023|2022} [1].",
        "Der Umsatz wuchs {2022 um 28,0 % und 2024|2024 um 28,0 % und 2022} um 6,3 % [1].",
        "Выручка выросла на {28,0|15,0}% в 2022 году и на 6,3% в 2024 году [1].",
        "Der Nettogewinn {stieg|sank} von 67 Mio. USD auf 90 Mio. USD [1].",
        "Over three years, revenue has {risen|fallen} from $500 million to $782 million [1].",
        "Revenue grew by ${282|292} million, from $500 million to $782 million [1].",
        "Revenue grew {15.0|6.3}% year-over-year in 2023 [1].",
        "Net income of $90 million was up {34|44}% [1].",
        "Between 2021 and 2024, revenue grew at a CAGR of about {16|6}% [1].",
        "Profitability has improved, with net margin rising to 11.5% in {2024|2023} [1].",
        "Acme has a net margin of {11.5% versus Globex's 5.4|5.4% versus Globex's 11.5}% [1][2].",
        "Acme's 11.5% net margin in 2024 is well above Globex's {5.4|6.4}% [1][2].",
        "**Pumps:** rotary pumps and piston pumps (${412|370} million) [3].",
        "**Pumps:** rotary and piston pumps; revenue rose to ${412|370} million [3].",
        "Pumps accounted for just over {half|a third} of 2024 revenue [3].",
        "Acme halted the Flow line in August 2024; it had ordered {3,000|4,000} motors from Holm a month earlier [3].",
        "Acme bought Brill ($45 million, 2019) and Corvo ($72 million, {2021|2019}) [3].",
        "| Metric (2024) | Acme |\n|---|---|\n| Revenue | ${782|736} million [1] |",
        "Acme's revenue of $782 million is about {three|nine} times Globex's $261 million [1][2].",
        "Acme grew faster (6.3% vs. {4.4|4.9}%) [1][2].",
        "Der Umsatz lag 2024 bei 782 Mio. USD, {6,3|15,0} % mehr als 2023 [1].",
    ],
)
def test_a_true_sentence_passes_and_its_slip_fails(text):
    true = last_claim(SLIP.sub(r"\1", text))
    assert (true.verdict, true.reason) == ("supported", "")
    assert last_claim(SLIP.sub(r"\2", text)).verdict == "unsupported"


@pytest.mark.parametrize(
    "text",
    [
        "Net income was $41 million in 2021 [1]. The net margin has since improved by {3.3|4.3} points, to 11.5% [1].",
        "**Supplier Concentration:** Acme depends on a few suppliers {|in Peru }for its castings [3].",
    ],
)
def test_a_true_sentence_passes_and_its_slip_does_not(text):
    assert [last_claim(SLIP.sub(side, text)).verdict for side in (r"\1", r"\2")] == ["supported", "unchecked"]


@pytest.mark.parametrize(
    "text",
    [
        "With revenue of ${782|728} million in 2024, how durable is demand? [1]",
        "How exposed is the ${412|421} million Pumps business to the loss of Globex's orders? [3]",
    ],
)
def test_a_question_is_marked_only_for_a_wrong_figure(text):
    assert [last_claim(SLIP.sub(side, text)).verdict for side in (r"\1", r"\2")] == ["unchecked", "unsupported"]


@pytest.mark.parametrize(
    "text",
    [
        "Acme is based in Dayton, Ohio [3].",
        "**Initech Metals:** supplies the steel that Acme casts [3].",
        "**Tarn:** Delivers Acme the steel that it casts [3].",
    ],
)
def test_what_code_cannot_tell_is_unchecked(text):
    assert last_claim(text).verdict == "unchecked"


def test_a_caption_is_a_claim_only_if_it_goes_against_the_figures():
    text = "**Results (2024)**\n\n1. **Margin pressure.** Revenue was $782 million [1].\n2. **Net income fell.**"
    claims = check_claims(text, SOURCES[:1])
    assert [(claim.text, claim.verdict) for claim in claims] == [
        ("Revenue was $782 million.", "supported"),
        ("Net income fell.", "unsupported"),
    ]


def test_a_wrong_figure_is_answered_with_the_row_of_that_very_name():
    rows = "".join(f"| Net losses on {name} | (4) |\n" for name in ("swaps", "bonds", "loans", "options", "leases"))
    source = f"| ($ million) | 2024 |\n|---|---|\n{rows}\n| Results ($ million) | Fiscal 2024 audited |\n|---|---|\n"
    [claim] = check_claims("Net income was $74 million [1].", [f"{source}| Net income | 72 |"])
    assert '72 million for "Net income"' in claim.reason


def test_the_plural_of_a_form_is_no_figure():
    assert read_figures("It filed 8-Ks and 10-Qs.") == []


def test_a_date_with_slashes_is_no_split_year():
    assert [period.year for period in read_dates("2024/04/30, 2023/05 and 2023/24")] == [2024, 2023, 2024]
