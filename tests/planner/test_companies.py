"""Requests that name companies, as people type them."""

import pytest

from tests.support.company_sources import YEAR_END, CompanySources


@pytest.fixture(autouse=True)
def sources(search, configure):
    configure(**CompanySources(search).settings)


def titles(result):
    return [line.partition(": ")[2] for line in result.answer.splitlines() if line.startswith("# ")]


@pytest.mark.parametrize(
    "request_text",
    [
        "halden robotics",
        "tell me about Halden Robotics",
        "hi, can u do a quick breifing on halden robotics pls",
        "I have a meeting with Halden Robotics tomorrow, what should I know?",
    ],
)
def test_a_company_that_is_only_named_gets_a_briefing(ask, request_text):
    assert titles(ask(request_text)) == ["Halden Robotics, Inc."]


@pytest.mark.parametrize("request_text", ["Vestmark", "tell me about Vestmark", "Vestmark employees"])
def test_what_is_no_company_is_researched(ask, request_text):
    result = ask(request_text)
    assert (result.status, result.files) == ("completed", [])
    assert "1,250 people" in result.answer or "port of Vestmark" in result.answer


def test_two_companies_get_a_briefing_each(ask):
    result = ask("Briefing for Halden Robotics and Nordlicht Werke")
    assert (titles(result), len(result.files)) == (["Halden Robotics, Inc.", "Nordlicht Werke AG"], 2)


def test_half_of_a_name_is_not_passed_off_as_the_company(ask):
    result = ask("Briefing for Birkenhof and Nordlicht Werke")
    assert (result.status, result.files) == ("partial", [])


def test_a_list_says_which_of_its_companies_was_not_found(ask):
    result = ask("Briefings for Halden Robotics, Zorblax and Nordlicht Werke")
    assert len(result.files) == 2
    assert any("Zorblax" in notice for notice in result.notices)


def test_a_briefing_is_also_saved_under_the_name_that_was_given(ask, folder):
    first, copy = ask("Briefing for Halden Robotics and save it as h.md").files
    assert (copy, (folder / copy).read_text()) == ("h.md", (folder / first).read_text())
    again = ask("Briefing for Nordlicht Werke, then save it as h.md")
    assert any("h.md already exists" in notice for notice in again.notices)
    assert "Halden" in (folder / "h.md").read_text()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("halden robotics revenue", "Revenue was $4.20 billion"),
        (f"Halden Robotics sales {YEAR_END.year - 1}", "Revenue was $3.50 billion"),
        ("Wie hoch ist der Umsatz von Halden Robotics?", "4,20"),
        ("Какая выручка у Halden Robotics?", "Выручка за год"),
        ("Halden Robotics's revenue over the last 5 years", "| $2.40 billion |"),
        ("who runs Halden Robotics", "CEO: Dana Example"),
        ("What are Halden Robotics' main risks?", "gearboxes"),
        ("What does Halden Robotics do?", "warehouse robots"),
    ],
)
def test_a_fact_comes_from_the_look_up_in_the_users_language(ask, question, answer):
    result = ask(question)
    assert answer in result.answer
    assert (result.files, result.claims[0].verdict) == ([], "supported")
    assert "[unverified]" not in result.answer


def test_a_question_on_the_business_is_answered_from_the_annual_report(ask):
    answer = ask("What was Halden Robotics' software revenue?").answer
    assert "| Software | USD 1,200,000,000 |" in answer
    assert "[unverified]" not in answer


def test_an_exported_comparison_is_no_source_for_a_briefing(ask):
    assert ask("Compare Halden Robotics and Nordlicht Werke and export it as pptx").files[1].endswith(".pptx")
    assert ".pptx" not in ask("Briefing for Halden Robotics").answer
    assert [source.url for source in ask("Search my files for Nordlicht").sources if ".pptx" in source.url] == []


def test_a_conversation_keeps_its_company_and_its_question(ask):
    ask("Briefing for Halden Robotics", session_id="s")
    ask("Briefing for Tesla", session_id="another")
    assert "Duluth" in ask("where is the HQ?", session_id="s").answer
    assert "Kiel" in ask("and Nordlicht Werke?", session_id="s").answer
    assert "€880" in ask("what about their revenue", session_id="s").answer


@pytest.mark.parametrize("request_text", ["Generate a company briefing", "make me a briefing", "Briefing for a client"])
def test_a_briefing_that_names_no_company_asks_for_it(ask, request_text):
    assert ask(request_text, session_id="s").question.text == "Which company?"
    assert titles(ask("Halden Robotics", session_id="s")) == ["Halden Robotics, Inc."]


def test_a_company_that_may_not_be_looked_up_is_not_searched_for_in_general_words(ask, configure, search):
    configure(privacy__terms="Apple")
    assert titles(ask("Briefing for Apple")) == ["Apple Inc."]
    assert search.requests_to("/tavily") == []
