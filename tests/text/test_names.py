import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.companies.findings.leads import read_lead
from briefroom.companies.findings.prose import paragraphs_of
from briefroom.companies.mentions import Mentions
from briefroom.models import Document
from briefroom.text.names import Match, compare, parse_name, readable, short_name


@pytest.mark.parametrize(
    ("asked", "name", "expected"),
    [
        ("apple", "Apple Inc.", Match.EXACT),
        ("Coca Cola", "The Coca-Cola Company", Match.EXACT),
        ("McDonalds", "McDONALD’S CORPORATION", Match.EXACT),
        ("Nestle", "Nestlé S.A.", Match.EXACT),
        ("Bank of America", "BANK OF AMERICA CORP /DE/", Match.EXACT),
        ("Charles Schwab", "SCHWAB CHARLES CORP", Match.EXACT),
        ("Procter and Gamble", "PROCTER & GAMBLE Co", Match.EXACT),
        ("Газпром", "ПАО «Газпром»", Match.EXACT),
        ("Costco", "COSTCO WHOLESALE CORP /NEW", Match.SHORT),
        ("Microsft", "MICROSOFT CORP", Match.TYPO),
        ("Telsa", "Tesla, Inc.", Match.TYPO),
        ("Siemens", "Siemens Energy AG/ADR", Match.PARTIAL),
        ("Compass Group", "Compass, Inc.", Match.PARTIAL),
        ("Compass", "Encompass", Match.NONE),
        ("Intex", "INTEL CORP", Match.NONE),
        ("Vendor 1041", "Vendor 1042", Match.NONE),
    ],
)
def test_closeness_of_names(asked, name, expected):
    assert compare(parse_name(asked), parse_name(name)) == expected


def test_names_as_prose_gives_them():
    assert short_name("JPMORGAN CHASE & CO") == "JPMORGAN CHASE"
    assert readable("JPMORGAN CHASE & CO", like="JPMorgan") == "JPMorgan Chase & Co"
    assert readable("MACY'S, INC.") == "Macy's, Inc."
    assert readable("AT&T INC.") == "AT&T Inc."


@given(st.text(max_size=60))
def test_any_text_can_be_parsed_and_searched_for(text):
    name = parse_name(text)
    assert compare(name, name) == (Match.EXACT if name.key else Match.NONE)
    assert not Mentions([text]).names_it("")


@given(st.text(alphabet="ab .\n|[1]", max_size=200))
def test_reflowing_loses_no_letter(text):
    without_marks = text.replace("[a]", "").replace("[b]", "")
    assert sum(paragraph.count("a") for paragraph in paragraphs_of(text)) == without_marks.count("a")


@pytest.mark.parametrize(
    ("text", "is_company"),
    [
        ("Fizz, Inc. (FZZ) is an American beverage company based in Ohio.", True),
        ("Fizz is a carbonated soft drink made by The Fizz Company.", False),
        ("Fizz is a building material.", False),
    ],
)
def test_a_lead_tells_a_company_from_its_product(text, is_company):
    assert read_lead(text, "Fizz").is_company == is_company


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Pear Beats Forecasts", "Pear said that sales rose.", True),
        ("Pear Hospitality buys a hotel", "Pear Hospitality announced the deal.", False),
        ("Pear Leisure expands", "Pear Leisure Group announced a resort, and Pear praised the market.", False),
        ("Pear Tart in Ten Minutes", "Peel a pear, slice it and bake.", False),
        ("Quince Corp", "Quince is a company that competes with Pear. " + "It sells phones. " * 200, False),
    ],
)
def test_what_a_page_is_about(title, text, expected):
    mentions = Mentions(["Pear Inc."], namesakes=["Pear Hospitality REIT, Inc."])
    assert mentions.is_subject_of(Document(title=title, url="https://example.com/", text=text)) == expected
