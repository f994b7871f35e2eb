import pytest

from briefroom import check_claims
from briefroom.text.units import scales_in, split_unit, unit_notes

HEADINGS = {
    "(In millions, except per share amounts)": (6, None),
    "(Dollars in thousands)": (3, "USD"),
    "US$ bn": (9, "USD"),
    "$'000": (3, "USD"),
    "EUR '000": (3, "EUR"),
    "£m": (6, "GBP"),
    "in TEUR": (3, "EUR"),
    "in Mio. €": (6, "EUR"),
    "SEK m": (6, "SEK"),
    "MSEK": (6, "SEK"),
    "(¥ million)": (6, "JPY"),
    "(₹ crore)": (7, "INR"),
    "(en millions d'euros)": (6, "EUR"),
    "(en miles de euros)": (3, "EUR"),
    "млн руб.": (6, "RUB"),
}


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_unit_reads_the_same_over_a_column_and_over_a_table(heading):
    assert split_unit(f"Revenue {heading}")[1][:2] == HEADINGS[heading]
    assert [unit[:2] for unit in unit_notes(heading)] == [HEADINGS[heading]]
    assert scales_in(heading) == HEADINGS[heading][:1]


@pytest.mark.parametrize(
    "text", ["M & S", "See note (b)", "5 million euros", "rund 5 Mio. €", "It cost millions of dollars", "MARS", "USDT"]
)
def test_running_text_is_no_note(text):
    assert unit_notes(text) == []


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        pytest.param("in TEUR", "€4.65 million", "€4.65 billion", id="TEUR"),
        pytest.param("SEK m", "SEK 4.65 billion", "SEK 4.65 million", id="SEK m"),
        pytest.param("(¥ million)", "¥4.65 billion", "¥4.65 million", id="yen million"),
    ],
)
def test_the_check_scales_a_table_by_its_heading(heading, right, wrong):
    table = f"| {heading} | 2025 | 2024 |\n|---|---|---|\n| Revenue | 4,650 | 4,100 |\n| Net income | 310 | 280 |"
    claims = check_claims(f"Revenue was {right} in 2025 [1].\n\nRevenue was {wrong} in 2025 [1].", [table])
    assert [claim.verdict for claim in claims] == ["supported", "unsupported"]
