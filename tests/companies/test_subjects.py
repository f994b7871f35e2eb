"""A fact or a partnership is taken from running text only when it is said of the company itself."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.companies.findings.articles import from_article
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Attribute, disagree
from briefroom.companies.sources.files import from_file
from briefroom.models import Document
from briefroom.task import today

PEAR = Mentions(["Pear, Inc."])


def from_page(text):
    return from_article(Document(title="News", url="https://news.example/", text=text, published=today()), PEAR)


def from_report(text):
    report = Document(title="report.md", url="report.md", text=f"# Pear annual report\n\n{text}\n", kind="file")
    return from_file([report], PEAR)


def test_two_files_whose_names_differ_after_a_number_sign_are_two_sources():
    first, second = (
        Attribute("ceo", Document(title="", url=url, text="", kind="file"), name)
        for url, name in (("call #1.pdf#page=1", "Ann Berg"), ("call #2.pdf#page=1", "Tom Dahl"))
    )
    assert disagree(first, second)
    assert not disagree(first, replace(second, source=first.source.model_copy(update={"url": "call #1.pdf#page=2"})))


def values(findings, field):
    return {fact.text or fact.amount for fact in findings.attributes if fact.field == field}


@pytest.mark.parametrize(
    "sentence",
    [
        "Pear, Inc. had a market capitalization of $95 billion at the close.",
        "Pear (NYSE: PEAR) now has a market cap of $95 billion.",
        "Pear's market cap is $95 billion.",
        "Pear, which has a market value of $95 billion, reports next week.",
        "Pear, the maker of phones, is valued at $95 billion.",
        "With a market cap of $95 billion, Pear is the largest in its trade.",
        "On Friday, Pear closed with a market cap of $95 billion.",
        "Pear has a market cap of $95 billion, and Quince has a market cap of $3 billion.",
    ],
)
def test_its_own_market_cap_is_taken(sentence):
    assert values(from_page(sentence), "market_cap") == {95 * 10**9}


@pytest.mark.parametrize(
    "sentence",
    [
        "Pear supplier Quince has a market capitalization of $3 billion.",
        "Pear suppliers have a market capitalization of $3 billion.",
        "Pear challenger Quince has a market cap of $3 billion.",
        "Pear partners Quince and Medlar have a market cap of $3 billion.",
        "Pear-backed Quince is valued at $3 billion.",
        "Pear backed Quince is valued at $3 billion.",
        "Pear's biggest rival has a market cap of $3 billion.",
        "Pear's Quince is valued at $3 billion.",
        "Pear Japan has a market cap of $3 billion.",
        "Unlike Pear, Quince has a market cap of $3 billion.",
        "Quince, a rival of Pear, has a market cap of $3 billion.",
        "Pear competes with Quince, which has a market cap of $3 billion.",
        "Pear said Quince has a market cap of $3 billion.",
        "Pear is courting a start-up valued at $3 billion.",
        "Pear works with a chip maker that has a market cap of $3 billion.",
        "Pear has an interest in Quince, a company valued at $3 billion.",
        "Pear fell on Monday, and the Swiss company has a market cap of $3 billion.",
        "With a market cap of $3 billion, Quince trails Pear.",
        "After Quince reached a market cap of $3 billion, Pear cut its prices.",
        "Pear never reached a market cap of $3 billion.",
        "Pear is expected to reach a market cap of $3 billion.",
    ],
)
def test_no_other_market_cap_is_taken(sentence):
    assert values(from_page(sentence), "market_cap") == set()


@pytest.mark.parametrize(
    "other",
    [
        "Our subsidiary Pear Asia has 310 employees.",
        "Pear Asia has 310 employees.",
        "Our Polish business has 310 employees.",
        "We own a subsidiary in Lyon. It has 310 employees.",
        "We acquired Quince in March. The company has 310 employees.",
        "Pear Asia opened in May. It has 310 employees.",
        "We acquired Quince, which has 310 employees.",
        "We opened a laboratory with 310 employees.",
        "In Poland, we have 310 employees.",
        "We have 310 employees in Poland.",
        "We employ 310 people at our Leeds site.",
        "Our largest customer had 310 employees.",
    ],
)
def test_a_reports_head_count_is_the_whole_groups(other):
    assert values(from_report(f"{other} The group had 4,250 employees in 12 countries."), "employees") == {4250}


def test_a_subsidiarys_seat_and_founding_are_not_the_groups():
    findings = from_report("Our subsidiary Quince was founded in 1995 and is headquartered in Lyon.")
    assert findings.attributes == []


@pytest.mark.parametrize(
    ("text", "is_chief"),
    [
        ("Former CEO Hans Alt retired in March. Petra Neu is the Chief Executive Officer.", True),
        ("Petra Neu is the CEO of Pear, Inc.", True),
        ("Petra Neu has served as Chief Executive Officer since May 2021.", True),
        ("Our CEO is Petra Neu.", True),
        ("Pear's CEO, Petra Neu, thanked the staff.", True),
        ("Petra Neu is the Chief Executive Officer of Quince.", False),
        ("Petra Neu is the Chief Executive Officer of Pear Asia.", False),
        ("Petra Neu is Chief Executive Officer at Quince and advises Pear.", False),
        ("Our subsidiary Quince makes valves. Petra Neu is the Chief Executive Officer.", False),
        ("We buy from Quince. Its CEO is Petra Neu.", False),
        ("Pear met Quince's CEO, Petra Neu, in May.", False),
    ],
)
def test_a_report_names_its_own_chief(text, is_chief):
    assert values(from_report(text), "ceo") == ({"Petra Neu"} if is_chief else set())


def test_a_list_under_risks_is_read_up_to_the_next_heading():
    text = (
        "## Risks\n\n- Steel prices may rise faster than ours.\n- Few welders\n\n## Awards\n\n- Best pump of the year."
    )
    risks = from_report(text).quotes["risk_factors"]
    assert [risk.text for risk in risks] == ["Steel prices may rise faster than ours.", "Few welders"]


@pytest.mark.parametrize(
    ("sentence", "counts"),
    [
        ("Pear announced a partnership with Quince.", True),
        ("Pear has partnered with Quince, but the terms were not disclosed.", True),
        ("Pear and Quince announced a strategic partnership.", True),
        ("Quince and Pear formed a joint venture.", True),
        ("Quince announced a partnership with Pear to make batteries.", True),
        ("Pear denied that it has a partnership with Quince.", False),
        ("Pear has no partnership with Quince.", False),
        ("Pear hasn't partnered with Quince.", False),
        ("Pear may enter a partnership with Quince.", False),
        ("Pear is in talks on a joint venture with Quince.", False),
        ("Pear's partnership with Quince fell through.", False),
        ("Pear Site SF-88 announced a partnership with the Park Service.", False),
        ("Pear Blue Racing announced a partnership with Quince.", False),
        ("Quince announced a partnership with Pear Blue Racing.", False),
        ("Quince announced a partnership with Pear supplier Medlar.", False),
        ("Quince, a rival of Pear, announced a partnership with Medlar.", False),
        ("Quince announced a partnership with Medlar to compete with Pear.", False),
        ("Pear fell after Quince announced a partnership with Medlar.", False),
    ],
)
def test_a_partnership_is_the_companys_own_and_in_force(sentence, counts):
    assert bool(from_page(sentence).quotes["partnerships"]) == counts


@pytest.mark.parametrize(
    ("title", "text", "is_about_it"),
    [
        ("Pear of Omaha buys more oil", "The Pear of Omaha, Walt Buffer, bought more shares.", False),
        ("Pear Of Omaha Buys More Oil", "Walt Buffer bought more shares.", False),
        ("Pear missile site reopens", "The Pear missile site reopened. Pear Site 88 announced tours.", False),
        ("Pear Blue Racing wins", "Pear Blue Racing won the race and announced a deal.", False),
        ("Pear supplier Quince cuts jobs", "Pear supplier Quince announced the cuts.", False),
        ("Pear cuts 500 jobs", "The company announced the cuts on Monday.", True),
        ("Pear Cuts 500 Jobs", "The company announced the cuts on Monday.", True),
        ("Pear Watch sales slump", "Sales of the Pear Watch fell, Pear said on Monday.", True),
        ("Pear stock slides", "Pear shares fell 4% in early trading.", True),
        ("Pear baut Stellen ab", "Der Konzern Pear streicht 500 Stellen.", True),
    ],
)
def test_a_page_on_something_that_only_bears_the_name_is_left_out(title, text, is_about_it):
    assert PEAR.is_subject_of(Document(title=title, url="https://news.example/", text=text)) == is_about_it


@given(
    st.from_regex(r"[A-Z][a-z]{5,9}", fullmatch=True).filter(lambda word: word not in ("Company", "Limited")),
    st.sampled_from(["Pear {}", "Pear rival {}", "{}, like Pear,", "Pear says {}", "Pear's {}", "Pear grew, but {}"]),
)
def test_whatever_the_other_company_is_called_its_worth_is_not_taken(name, subject):
    assert values(from_page(f"{subject.format(name)} has a market cap of $3 billion."), "market_cap") == set()
