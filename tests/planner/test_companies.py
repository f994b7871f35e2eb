"""Requests that name companies, as people type them."""

import pytest

from tests.support.company_sources import CIK, YEAR_END, CompanySources, company_facts, fact, year_end


@pytest.fixture(autouse=True)
def sources(search, configure):
    fictional = CompanySources(search)
    configure(**fictional.settings)
    return fictional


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
    assert "| Software: Revenue | $1.20 billion |" in answer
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


def test_a_year_before_those_of_a_briefing_is_answered_from_the_filings(ask, sources):
    ends = [year_end(ago) for ago in range(10)]
    sources.facts = company_facts(Revenues=[fact(end, (20 - ago) * 10**8) for ago, end in enumerate(ends)])
    result = ask(f"What was Halden Robotics' revenue in {ends[8].year}?")
    assert "Revenue was $1.20 billion" in result.answer
    assert result.claims[0].verdict == "supported"


def test_a_comparison_is_for_the_year_that_is_named_and_says_who_lacks_it(ask):
    result = ask(f"Compare Halden Robotics and Nordlicht Werke revenue in {YEAR_END.year - 4}")
    assert "| Revenue | $2.40 billion" in result.answer
    assert [text for text in ("$4.20", "€880", "12,400", "[unverified]") if text in result.answer] == []
    assert any(
        notice.startswith(f"No yearly figures for {YEAR_END.year - 4} were found for Nordlicht")
        for notice in result.notices
    )


def test_a_comparison_for_an_unknown_year_says_that_it_shows_the_latest(ask):
    result = ask("Compare Halden Robotics and Nordlicht Werke in 1990")
    assert "$4.20 billion" in result.answer
    assert any("1990" in notice for notice in result.notices)


def test_a_comparison_with_what_nobody_knows_is_not_called_complete(ask):
    result = ask("Compare Halden Robotics and Zorblax")
    assert (result.status, "Nothing was found for “Zorblax”" in result.answer) == ("partial", True)


def test_a_comparison_of_three_goes_on_without_the_unknown_one(ask):
    result = ask("Compare Halden Robotics, Zorblax and Nordlicht Werke")
    assert titles(result) == ["Halden Robotics, Inc. · Nordlicht Werke AG"]
    assert any(notice.startswith("Left out of the comparison: Zorblax") for notice in result.notices)


def test_a_company_set_beside_a_topic_is_told_of_from_its_filings(ask):
    company, topic = ask("Compare Halden Robotics and Vestmark").answer.split("## Vestmark")
    assert "$4.20 billion" in company
    assert "Vestmark" in topic.partition("## Sources")[0]


def test_what_the_user_wants_remembered_is_kept_and_not_searched_for(ask, search):
    assert ask("Remember that Halden Robotics wants a discount").status == "completed"
    assert "wants a discount" in ask("What did I ask before?").answer
    assert search.requests == []


def test_a_side_of_a_comparison_says_when_its_sources_lack_the_very_thing(ask):
    side = ask("Compare Halden Robotics and Vestmark x9").answer.partition("## Vestmark x9")[2]
    assert side.lstrip().startswith("_No source that was found mentions x9")


def test_the_first_part_of_a_large_companys_name_finds_it_with_a_notice(ask, search):
    search.routes["/sec/files/company_tickers.json"] = {
        0: {"cik_str": CIK, "ticker": "HV", "title": "HALVOR-PALMER CO"}
    }
    result = ask("Halvor")
    assert (result.status, len(result.files)) == ("completed", 1)
    assert any("“Halvor” was read as" in notice for notice in result.notices)


@pytest.mark.parametrize(
    ("reply", "is_new"),
    [
        ("Tidewater Bancorp", False),
        ("Halden Robotics revenue", True),
        ("How many people work at Halden Robotics?", True),
    ],
    ids=["an option", "figures", "a question"],
)
def test_a_bare_name_is_asked_about_and_a_new_request_is_no_reply(ask, reply, is_new):
    waiting = ask("Tidewater", session_id="s")
    assert waiting.status == "needs_input"
    assert (ask(reply, session_id="s").run_id != waiting.run_id) == is_new
