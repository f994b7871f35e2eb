import re

import pytest

from briefroom.privacy.redaction import redact
from tests.support.masking import mask

PAPER = (
    "Oyelaran Adebayo (CFO) doubts the plan, and Tom Price, Head of Sales, goes. Ask General Counsel Wanjiru Mwangi.\n"
    "Its CEO, Anna Lindqvist, dislikes Global Markets, CFO or not. Anna Lindqvist, Managing Director, decides."
)


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("From: Priya Raman\nTo: Northwind Foods, Tom Becker", "From: [REDACTED]\nTo: Northwind Foods, [REDACTED]"),
        (
            "**Attendees:** Oyelaran Adebayo (Acme, Big Data); Halden Partners and Ye Wen",
            "**Attendees:** [REDACTED] (Acme, Big Data); Halden Partners and [REDACTED]",
        ),
        ("| Prepared by | Chise T. Horiguchi |", "| Prepared by | [REDACTED] |"),
        ("Cc: Tom Becker\nAsk Tom about Tom Tailor.", "Cc: [REDACTED]\nAsk [REDACTED] about Tom Tailor."),
        ("I'm Wanjiru Mwangi, from Nairobi.", "I'm [REDACTED], from Nairobi."),
        ("Wanjiru Mwangi\nPartner\nwmwangi@example.com", "[REDACTED]\nPartner\n[REDACTED]"),
    ],
)
def test_a_correspondent_is_found_in_any_text(text, copy):
    assert redact(text).text == copy


@pytest.mark.parametrize(
    "text",
    [
        "Steve Jobs founded Apple, and Luca Maestri, its CFO, spoke.",
        "**Name:** General Motors\nTo: Charles Schwab",
        "I'm Canadian, and I am At Work Group's adviser.",
    ],
)
def test_public_prose_keeps_its_names(text):
    assert redact(text).text == text


async def test_a_private_file_gives_away_more_names_but_no_line_of_business(new_gateway):
    gateway = new_gateway()
    gateway.note_private(PAPER)
    expected = PAPER
    for name in ("Oyelaran Adebayo", "Tom Price", "Wanjiru Mwangi", "Anna Lindqvist"):
        expected = expected.replace(name, "[PERSON]")
    assert re.sub(r"_\d+", "", mask(gateway.masker, PAPER)) == expected
    assert await gateway.query("adebayo tractor price") == "tractor price"
