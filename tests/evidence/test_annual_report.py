"""A memo's wordings against one made-up annual report, in which a segment's figures stand close to the company's."""

import pytest

from briefroom.evidence.check import check_claims
from briefroom.models import Document

TEXT = """FORM 10-K

For the fiscal year ended June 30, 2024

KESTREL INDUSTRIES, INC.

(Exact name of registrant as specified in its charter)

As of June 30, 2024, we employed approximately 48,000 people, 26,000 in the U.S. and 22,000 elsewhere.

| (In millions, except per share amounts) | 2024 | Change | 2023 | Change | 2022 |
|---|---|---|---|---|---|
| Revenue | $12,480 | 7% | $11,660 | (9)% | $12,810 |
| Research and development | 1,622 | 11% | 1,461 | 4% | 1,405 |
| Sales and marketing | 1,348 | 3% | 1,309 | 2% | 1,283 |
| Operating income | 2,746 | 18% | 2,332 | (6)% | 2,481 |
| Net income | 1,903 | (1)% | 1,915 | 5% | 1,824 |
| Adjusted net income (non-GAAP) | 2,051 | 6% | 1,935 | 5% | 1,843 |
| Diluted earnings per share | $4.12 | 2% | $4.04 | 6% | $3.81 |

Revenue increased $820 million or 7%.

| (In millions) | 2024 | 2023 |
|---|---|---|
| Revenue | | |
| Pumps | $6,420 | $6,360 |
| Field Services | 4,180 | 3,570 |
| Valves | 1,160 | 1,390 |
| Robotics | 720 | 340 |
| Total | $12,480 | $11,660 |

Field Services

Revenue increased $610 million or 17%.

Valves

Revenue decreased $230 million or 17%.

Other matters

| | 2024 | 2023 |
|---|---|---|
| Effective tax rate | 24.1% | 21.7% |

Robotics gross margin increased 3 points to 44%.

In May 2021, the board approved a repurchase program of up to $900 million. As of June 30, 2024, $310 million remained.

The quarterly dividend is 35 cents per share. We expect free cash flow of $1,500-1,700 million in fiscal 2025.

In January 2024 we announced an agreement to acquire Tarn Controls for $640 million.
"""
REPORT = Document(title="scan_0042.pdf", url="scan_0042.pdf", kind="file", text=TEXT)
RIVAL = Document(title="Osprey Corp annual report", url="osprey", text="Osprey's revenue was $9.1 billion in 2024.")


def judged(text, sources=(REPORT,)):
    claim = check_claims(text if "\n" in text else f"{text} [1].", list(sources))[-1]
    return claim.verdict, claim.reason


@pytest.mark.parametrize(
    "text",
    [
        "Kestrel's revenue was $12.5 billion in FY24, up 7%",
        "FY24A revenue: $12.5bn (FY23: $11.7bn)",
        "Revenue in FY23/24 was $12.5 billion",
        "Revenue was nearly $12.5 billion in 2024",
        "Revenue was just over $12 billion in 2024",
        "Net income was flat in 2024",
        "Net income was broadly unchanged at $1.9 billion",
        "Field Services accounts for a third of revenue",
        "Pumps makes up just over half of revenue",
        "Robotics revenue more than doubled in 2024",
        "Field Services delivered double-digit revenue growth in 2024",
        "Field Services revenue rose $610 million",
        "Revenue grew 7% in 2024, after a 9% fall in 2023",
        "Pumps is the largest segment",
        "Robotics is the fastest-growing segment",
        "Kestrel spent between $1.5 billion and $1.8 billion on R&D in 2024",
        "R&D was $1.6 billion, or 13% of revenue",
        "Operating margin rose 2 percentage points to 22%",
        "The tax rate rose by 240 basis points to 24.1%",
        "Robotics gross margin rose 3 percentage points to 44%",
        "Revenue per employee was $260,000 in 2024",
        "Net income grew at a two-year CAGR of 2%",
        "Net margin was 15% in 2024, down from 16%",
        "The quarterly dividend is $0.35 per share",
        "Kestrel employs forty-eight thousand people",
        "Kestrel employs about 48,000 people, of whom 26,000 are in the US",
        "Kestrel expects free cash flow of $1.5 to 1.7 billion in fiscal 2025",
        "Kestrel agreed to buy Tarn Controls for $640 million",
        "Die Umsatzerlöse stiegen 2024 um 7 % auf 12,5 Mrd. Dollar",
        "Выручка Kestrel в 2024 году выросла на 7% до 12,5 млрд долларов",
        "## Field Services\n\n- Revenue up 17% to $4.2B",
        "## Field Services\n\n- About a third of group revenue",
        "Field Services:\n- Revenue of $4.2B",
        "\nField Services did well. Its revenue rose 17% to $4.2 billion.",
        "Pumps: $6.4B | Field Services: $4.2B | Valves: $1.2B",
    ],
)
def test_a_true_wording_is_supported(text):
    assert judged(text) == ("supported", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Revenue was flat in 2024", 'a rise of 7% for "Revenue" in 2024, not "flat"'),
        ("Operating income held steady at $2.7 billion", '"steady"'),
        ("Der Umsatz stagnierte 2024", "a rise of 7%"),
        ("Pumps accounts for two thirds of revenue", "51.4%"),
        ("Valves revenue fell by half in 2024", "a fall of 17%"),
        ("Pumps revenue doubled in 2024", "0.9%"),
        ("Kestrel delivered double-digit revenue growth in 2024", "a rise of 7%"),
        ("Kestrel employs sixty thousand people", "48,000"),
        ("Revenue was nearly $11 billion in 2023", "11,660"),
        ("Kestrel spent between $2 billion and $3 billion on R&D in 2024", "$2 billion"),
        ("Kestrel's revenue grew 17% in 2024", "7%"),
        ("Revenue fell 9% in 2024", 'is for "Revenue" in 2023'),
        ("Revenue was $12.5 billion in Q4 2024", "not in Q4 2024"),
        ("Revenue was $12.5 billion in the year to December 2024", "not in the 12 months to December 2024"),
        ("Adjusted net income was $1.90 billion in 2024", "2,051"),
        ("R&D was $1.6 billion, or 11% of revenue", "13.0%"),
        ("Field Services is the largest segment", "Pumps"),
        ("Field Services is the fastest-growing segment", '"Robotics" is the fastest-growing'),
        ("Osprey's revenue was $12.5 billion in 2024", "another company"),
        ("Kestrel acquired Tarn Controls for $640 million", "a plan"),
        ("Kestrel spent $1.35 billion on research and development in 2024", "Sales and marketing"),
        ("Kestrel reduced its research and development in 2024", "a rise"),
        ("## Valves\n\n- About a third of group revenue", "9.3%"),
        ("## Valves\n\n- Revenue of $12.5B", "Valves"),
    ],
)
def test_a_false_wording_fails_and_says_why(text, said):
    verdict, reason = judged(text)
    assert verdict == "unsupported"
    assert said in reason


@pytest.mark.parametrize(
    "text",
    [
        "Free cash flow was $1,700 million",
        "Kestrel repurchased $900 million of stock",
        "Order intake was flat",
        "Net income was $1.9 billion, or $3.81 per share",
        "The effective tax rate rose 2.4% to 24.1%",
        "Revenue hit a record $12.5 billion in 2024",
        "Robotics is bigger than Valves",
        "Kestrel reported an operating loss in 2024",
    ],
)
def test_a_limit_a_guess_or_a_mix_of_years_is_not_confirmed(text):
    assert judged(text)[0] != "supported"


def test_an_uncited_figure_goes_to_the_company_that_the_claim_names():
    claims = check_claims("Osprey's revenue was $12.5 billion. Kestrel's revenue was $12.5 billion.", [REPORT, RIVAL])
    assert [(claim.verdict, claim.sources) for claim in claims] == [("unsupported", []), ("supported", [1])]


def test_a_remark_without_a_citation_fails_only_against_figures():
    text = "Revenue was flat in 2024. Valves is the largest segment. Net income rose. Morale is high."
    assert [claim.verdict for claim in check_claims(text, [REPORT])] == [*["unsupported"] * 3, "unchecked"]


def test_the_quote_is_the_row_that_names_the_measure():
    [claim] = check_claims("Revenue was $12.5 billion in 2024.", [REPORT])
    assert claim.quote.startswith("| Revenue | $12,480")


LONG = "In fiscal 2024, Kestrel, which sells Pumps, Valves and Robotics, reported {} and a higher effective tax rate"


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        ("revenue of $12.48 billion, operating income of $2.75 billion and net income of $1.90 billion", "supported"),
        ("revenue of $12.48 billion, operating income of $1.90 billion and net income of $2.75 billion", "unsupported"),
        ("revenue of $12.48 billion, operating income of $2.33 billion and net income of $1.90 billion", "unsupported"),
        ("revenue of $4.18 billion, operating income of $2.75 billion and net income of $1.90 billion", "unsupported"),
    ],
)
def test_a_long_sentence_does_not_hide_a_figure_of_another_line(figures, verdict):
    assert judged(LONG.format(figures))[0] == verdict


@pytest.mark.parametrize(
    "heading",
    ["Helvar Annual Report 2024", "Helvar Industries annual report 2024", "Annual Report 2024 - Helvar AG"],
)
@pytest.mark.parametrize("is_file", [True, False])
def test_a_report_is_about_the_company_in_its_heading(heading, is_file):
    text = f"# {heading}\n\nRevenue was $4.2 billion in 2024."
    source = Document(title="a.md" if is_file else heading, url="a.md", text=text)
    claims = [f"{name} had revenue of $4.2 billion in 2024 [1]." for name in ("Helvar", "Samsung")]
    assert [check_claims(claim, [source])[0].verdict for claim in claims] == ["supported", "unsupported"]


def test_a_kind_of_report_is_no_company():
    source = Document(title="a.md", url="a.md", text="# Integrated Annual Report\n\nRevenue was $4.2 billion in 2024.")
    assert check_claims("Helvar had revenue of $4.2 billion in 2024 [1].", [source])[0].verdict == "supported"
