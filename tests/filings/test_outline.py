from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from briefroom.filings.blocks import as_text
from briefroom.filings.html import parse_filing
from briefroom.filings.outline import in_section
from briefroom.finance.tagged import Report
from briefroom.models import SourceError
from tests.support.filings import page, pieces, table, title

OUTLINES = {
    "10-K": (title("Item 7. Management’s Discussion and Analysis"), "management_discussion", "7"),
    "10-Q": (title("Item 2. Management's Discussion and Analysis"), "management_discussion", "2"),
    "20-F": (title("ITEM 4. INFORMATION ON THE COMPANY"), "business", "4"),
    "a part of a 20-F's item": (title("Item 3. Key Information") + title("D. Risk Factors"), "risk_factors", "3"),
    "8-K": (title("Item 5.02 Departure of Directors or Certain Officers."), "", "5.02"),
    "an item set as a row": (table((title("Item 1A."), title("Risk Factors"))), "risk_factors", "1A"),
    "a number above its title": (title("Item 2.") + title("Properties"), "properties", "2"),
    "information form": (title("Description of the Business"), "business", ""),
    "proxy": (title("Security Ownership of Certain Beneficial Owners"), "ownership", ""),
}


@pytest.mark.parametrize(("heading", "section", "item"), OUTLINES.values(), ids=OUTLINES)
def test_a_section_is_known_by_its_title(heading, section, item):
    last = pieces(heading, "The text.")[-1]
    assert (last.section, last.item) == (section, item)


def test_the_contents_and_a_cross_reference_open_no_section():
    contents = table(("Item 1.", "Business", 3), ("Item 1A.", "Risk Factors", 9))
    found = pieces(contents, "A note.", title("Item 1. Business"), "Item 1A of this report has more.", "We weld.")
    assert [piece.block.text for piece in in_section(found, "business")][-1] == "We weld."
    assert not in_section(found, "risk_factors")


def test_a_report_without_items_is_split_where_its_contents_link():
    names = ["Business", "Risk Factors", "Properties", "Legal Proceedings", "Financial Statements"]
    contents = table(*((f'<a href="#s{n}">{name}</a>', n) for n, name in enumerate(names)))
    body = [f'<div id="s{n}"></div>{title(name)}<p>On {name}.</p>' for n, name in enumerate(names)]
    found = pieces(contents, *body, title("Legal Proceedings"), "A note of that name.")
    assert [piece.block.text for piece in in_section(found, "risk_factors")] == ["On Risk Factors."]
    assert found[-1].section == "financial_statements"


def test_headings_nest_by_the_size_of_their_type():
    found = pieces(
        title("Item 1. Business", 14), title("Arms", 12), title("Heron"), "One.", title("Software", 12), "Two."
    )
    assert [piece.headings for piece in found if piece.block.kind == "text"] == [("Arms", "Heron"), ("Software",)]


def test_a_figure_stays_under_its_year():
    rows = '<tr><td></td><td colspan="2">2025</td><td colspan="2">2024</td></tr>'
    rows += "<tr><td>Sales<sup>(1)</sup></td><td>$</td><td>465</td><td>$</td><td>410</td></tr>"
    rows += "<tr><td>Fines</td><td></td><td></td><td></td><td>7</td></tr>"
    text = as_text(piece.block for piece in pieces(f"<table>{rows}</table>"))
    assert text.splitlines() == [
        "| | 2025 | 2024 |",
        "| --- | --- | --- |",
        "| Sales | $465 | $410 |",
        "| Fines | | 7 |",
    ]


def test_an_exhibit_is_read_without_its_envelope():
    body = f"<DOCUMENT>\n<TYPE>EX-99.1\n<TEXT>\n{page('Results.')}\n</TEXT>\n</DOCUMENT>"
    assert "EX-99" not in parse_filing(body.encode(), Report(date.max, "", "", ""))


def test_a_refusal_is_not_taken_for_an_exhibit():
    with pytest.raises(SourceError, match="another page"):
        parse_filing(page("Request Rate Threshold Exceeded").encode(), Report(date.max, "", "", ""))


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([*(heading for heading, *_ in OUTLINES.values()), "<td>", "<b>", "|", "<tr><td>•"]), max_size=8
    )
)
def test_no_paragraph_is_lost_whatever_stands_around_it(parts):
    assert any("We weld steel." in piece.block.text for piece in pieces(*parts, "We weld steel.", *parts))
