"""Whether "it" means the conversation's company."""

import pytest

from briefroom.planner.pronouns import refers_outside
from tests.support.company_sources import CompanySources


@pytest.mark.parametrize(
    "question",
    [
        "How much of its revenue comes from Greater China?",
        "Which risks does it see in its supply chain for the coming year?",
        "What share of revenue do they get from North America?",
        "In Greater China, who are its main competitors?",
        "How have tariffs affected its margins in China over the last two years?",
        "How important is Vietnam to its business?",
        "Its sales in China fell, but what were the reasons given for that?",
        "What are the main risks that the company names in its annual report?",
        "List its subsidiaries in Europe",
        "Is it planning to leave Russia?",
        "Does it depend on Walmart?",
        "who founded it?",
        "Ok, and what do they sell?",
        "Describe the business and how it works",
        "One more: what do they sell?",
    ],
)
def test_a_pronoun_with_nothing_to_stand_for(question):
    assert refers_outside(question)


@pytest.mark.parametrize(
    "question",
    [
        "How does Bosch make its money?",
        "Bosch said its margins fell, but why did that happen this year?",
        "In Apple's last report, what does it say about China?",
        "How important is Bank of America to its customers?",
        "How does China tax its software revenue?",
        "How do solar panels lose their efficiency?",
        "How should a retailer cut its costs when demand falls in a recession?",
        "How does the pharma industry protect its margins against generics in Europe?",
        "What is quantum computing and how does it work?",
        "How long does it take to build a chip factory in Arizona?",
        "Is it true that Germany is closing its coal plants?",
        "What is the company that makes Ozempic?",
        "What do banks spend on IT?",
        "What are tariffs and how do they work?",
        "What are heat pumps, how do they work?",
        "Tariffs: how do they work?",
        "If tariffs rise, do they cause inflation?",
        "Explain inflation and how it works",
    ],
)
def test_a_question_that_stands_on_its_own(question):
    assert not refers_outside(question)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who is its CEO?", "Dana Example"),
        ("And who runs it?", "Dana Example"),
        ("How much revenue did it make in the last year that it reported?", "$4.20 billion"),
        ("How does it compare with Nordlicht Werke?", "Halden Robotics, Inc. · Nordlicht Werke"),
    ],
)
def test_a_follow_up_is_about_the_conversations_company(search, configure, ask, question, expected):
    configure(**CompanySources(search).settings)
    ask("Where is Halden Robotics based?", session_id="s")
    assert expected in ask(question, session_id="s").answer


def test_the_revenue_of_a_region_is_that_of_the_last_company(recorded_web, ask):
    ask("Who is the CEO of Apple?", session_id="s")
    assert (
        "| Greater China | 66,952 |" in ask("How much of its revenue comes from Greater China?", session_id="s").answer
    )


def test_with_no_company_before_it_only_a_possessive_is_asked_about(search, ask):
    assert "Name the company" in ask("How much of its revenue comes from Greater China?").answer
    assert search.requests_to("/tavily") == []
    ask("How many containers do they handle in Vestmark?")
    assert "Vestmark" in search.requests_to("/tavily")[0].json["query"]


@pytest.mark.parametrize(
    ("question", "is_guessed"), [("Tariffs: how do they work?", False), ("How do they make steel?", True)]
)
def test_they_is_the_last_company_only_with_a_notice(search, configure, ask, question, is_guessed):
    configure(**CompanySources(search).settings)
    ask("Where is Halden Robotics based?", session_id="s")
    before = len(search.requests_to("/tavily"))
    notices = " ".join(ask(question, session_id="s").notices)
    query = search.requests_to("/tavily")[before].json["query"]
    assert ("Halden" in query, "taken to mean Halden Robotics" in notices) == (is_guessed, is_guessed)


@pytest.mark.parametrize(
    ("question", "is_said"), [("How do they make steel?", True), ("What do they earn in revenue?", False)]
)
def test_they_needs_no_notice_where_the_question_is_plainly_about_a_company(search, configure, ask, question, is_said):
    configure(**CompanySources(search).settings)
    ask("What was Halden Robotics's revenue?", session_id="s")
    assert any("taken to mean Halden" in notice for notice in ask(question, session_id="s").notices) == is_said
