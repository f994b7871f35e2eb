"""What a run's documents hold, and what becomes of the model's words beside them."""

import pytest

from briefroom import ResearchAssistantAgent
from briefroom.records import CompanyRecord, open_records
from briefroom.text.citations import cited_numbers
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import call, refusal, text_of
from tests.support.server import Response

BRIEFING = "Generate a company briefing for Halden Robotics"
COMPARISON = "Compare Halden Robotics and Nordlicht Werke"
LOOK_UP = call("get_company_info", company_name="Halden Robotics")
COMPARE = call("compare_companies", company_names=["Halden Robotics", "Nordlicht Werke"])
DONE = call("report_completion", summary="Done")
JUDGEMENT = "I would open the meeting with the gap between the two."


@pytest.fixture(autouse=True)
def halden(search, configure):
    sources = CompanySources(search)
    configure(**sources.settings)
    return sources


def analysis(revenue):
    def answer(body):
        [n, *_] = cited_numbers(text_of(body).partition("| Revenue")[2])
        text = f"Halden Robotics had revenue of {revenue} [{n}]. {JUDGEMENT}"
        return [call("simple_answer", answer=text)]

    return answer


def write(content=""):
    return call("generate_document", company_name="Halden Robotics", content=content)


def saved(result, folder):
    [path] = result.files
    return (folder / path).read_text("utf-8")


def section(result, heading):
    return result.answer.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def test_a_comparison_is_delivered_and_saved_with_the_models_analysis(model, ask, folder):
    model.rounds = [[COMPARE], analysis("$4.2 billion")]
    result = ask(COMPARISON)
    assert "| Revenue growth |" in result.answer
    assert JUDGEMENT in section(result, "Analysis")
    assert (result.status, result.answer.count("## Sources"), saved(result, folder)) == ("completed", 1, result.answer)


def test_the_analysis_is_checked_like_any_answer(model, ask):
    model.rounds = [[COMPARE], analysis("$9.9 billion")]
    result = ask(COMPARISON)
    assert "Not delivered yet" in text_of(model.bodies[-1])
    assert "[unverified]" in section(result, "Analysis")


def test_an_analysis_that_waited_for_repair_outlives_the_model(model, ask):
    model.rounds = [[COMPARE], analysis("$9.9 billion"), refusal("down", 503, headers={"Retry-After": "600"})]
    result = ask(COMPARISON)
    assert (result.status, "| CEO |" in result.answer, JUDGEMENT in result.answer) == ("partial", True, True)


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (call("simple_answer", answer="Ask about gearboxes."), "Ask about gearboxes."),
        (call("report_completion", summary="It is ready. The CFO's name was in no source."), "CFO's name"),
        (call("report_completion", summary="Note the revenue of $9.9 billion."), "$9.9 billion [unverified]"),
    ],
    ids=["answer", "caveat", "figure"],
)
def test_what_a_model_says_after_a_briefing_follows_it(model, ask, folder, ending, words):
    model.rounds = [[LOOK_UP], [write(), ending]]
    result = ask(BRIEFING)
    assert (result.answer.startswith(saved(result, folder)), result.usage.model_calls) == (True, 4)
    assert words in section(result, "Comment")


def test_a_short_sign_off_is_the_last_step_and_not_part_of_the_answer(model, folder):
    model.rounds = [[LOOK_UP], [write(), call("report_completion", summary="The briefing is ready.")]]
    events = []
    result = ResearchAssistantAgent().execute_task(BRIEFING, listener=events.append)
    assert result.answer == saved(result, folder)
    assert [event.result.summary for event in events if event.type == "tool_finished"][-1] == "The briefing is ready."


def test_a_briefing_and_a_comparison_of_one_run_are_both_delivered(model, ask):
    model.rounds = [[LOOK_UP], [write(), COMPARE, DONE]]
    titles = [line.partition(":")[0] for line in ask(BRIEFING).answer.splitlines() if line.startswith("# ")]
    assert titles == ["# Company Briefing", "# Comparison"]


def test_a_briefing_keeps_the_models_own_sections_and_names_what_it_leaves_out(model, ask):
    draft = (
        "## What the CFO is likely to care about\nI would expect gearboxes to come up.\n"
        "## Financials\nI would press on margins.\n\n| Year | Sales |\n|---|---|\n| Last | Many |\n"
        "## Gaps\nThe CFO's name was not found.\n## Internal Projects\nA rumoured new arm.\n## Sources\n[1] Reuters"
    )
    model.rounds = [[LOOK_UP], [write(draft), DONE]]
    result = ask(BRIEFING)
    assert "gearboxes to come up" in section(result, "What the CFO is likely to care about")
    assert all(words in section(result, "Financials") for words in ("$4.20 billion", "press on margins"))
    assert "CFO's name" in section(result, "Gaps")
    for words in ("Year | Sales", "rumoured new arm", "Reuters"):
        assert (words in result.answer, words in " ".join(result.notices)) == (False, True)


def test_a_comparison_names_the_source_that_was_down_and_the_rows_that_it_lacks(halden, ask, folder):
    halden.server.routes["/sec/files/company_tickers.json"] = Response(status=503, headers={"Retry-After": "600"})
    result = ask(COMPARISON)
    gaps = [line for line in section(result, "Gaps").splitlines() if "Halden" in line]
    assert any("Could not be read: SEC EDGAR" in line for line in gaps)
    assert any("Not found: Revenue" in line for line in gaps)
    assert "**Status:** Partial" in saved(result, folder)


def test_a_comparison_with_every_source_read_is_complete(ask):
    assert "**Status:** Complete" in ask(COMPARISON).answer


def test_a_briefing_that_lost_its_financials_to_an_outage_is_not_called_complete(halden, ask):
    halden.server.routes["/sec/files/company_tickers.json"] = Response(status=503, headers={"Retry-After": "600"})
    halden.server.routes["/tavily/search"] = Response(status=503, headers={"Retry-After": "600"})
    result = ask(BRIEFING)
    assert "Could not be read: SEC EDGAR, web search." in section(result, "Gaps")
    assert "**Status:** Partial" in result.answer


@pytest.mark.parametrize("request_", [BRIEFING, COMPARISON, "A one-page note on Halden Robotics"])
def test_a_document_made_with_no_contact_for_the_sec_is_partial_and_says_why(monkeypatch, ask, request_):
    monkeypatch.delenv("BRIEFROOM_SOURCES__CONTACT")
    result = ask(request_)
    assert "SEC filings were not read" in section(result, "Gaps")
    assert ("**Status:** Partial" in result.answer, result.status) == (True, "completed")


@pytest.mark.parametrize(
    ("down", "company", "status"),
    [
        ("/sec/Archives/*", "Halden Robotics", "Partial"),
        ("/wikipedia/*", "Halden Robotics", "Complete"),
        ("/tavily/search", "Halden Robotics", "Complete"),
        ("/wikipedia/*", "Nordlicht Werke", "Partial"),
        ("/tavily/search", "Nordlicht Werke", "Partial"),
    ],
)
def test_a_briefing_is_partial_if_the_source_that_failed_was_a_main_one(halden, ask, down, company, status):
    halden.server.routes[down] = Response(status=503, headers={"Retry-After": "600"})
    result = ask(f"Generate a company briefing for {company}")
    assert "Could not be read" in section(result, "Gaps")
    assert f"**Status:** {status}" in result.answer


def test_a_briefing_on_a_company_whose_name_is_withheld_is_partial(configure, new_task, ask):
    configure(privacy__terms="Fjell")
    open_records(new_task()).add([CompanyRecord(name="Fjell", industry="Ropes")])
    result = ask("Generate a company briefing for Fjell")
    assert "No public source was asked" in section(result, "Gaps")
    assert "**Status:** Partial" in result.answer


def test_a_report_written_without_the_search_is_partial(model, halden, ask):
    halden.server.routes["/tavily/search"] = Response(status=503, headers={"Retry-After": "600"})
    report = call("create_report", title="Vestmark", content="Little is known of the port.")
    model.rounds = [[call("web_search", query="Vestmark port")], [report, DONE]]
    assert "**Status:** Partial" in ask("Write a report on the port").answer


def test_a_report_names_the_page_that_could_not_be_read(model, halden, ask):
    missing = f"{halden.server.url}/no-such-page"
    report = call("create_report", title="Vestmark", content="The port handled 4.2 million containers in 2025 [1].")
    model.rounds = [[call("web_search", query="Vestmark port"), call("read_webpage", url=missing)], [report, DONE]]
    assert missing in section(ask("Write a report on the port"), "Gaps")


@pytest.mark.parametrize(
    ("request_text", "rounds", "words"),
    [
        (BRIEFING, None, "$4.20 billion"),
        (BRIEFING, [[LOOK_UP], [write(), DONE]], "$4.20 billion"),
        (COMPARISON, [[COMPARE], analysis("$4.2 billion")], JUDGEMENT),
    ],
    ids=["built-in planner", "model", "comparison"],
)
def test_a_document_that_cannot_be_saved_is_shown_and_saved_on_resuming(request, folder, request_text, rounds, words):
    if rounds:
        request.getfixturevalue("model").rounds = rounds
    in_the_way = [folder / "briefings", folder / "reports"]
    for path in in_the_way:
        path.touch()
    agent = ResearchAssistantAgent()
    first = agent.execute_task(request_text)
    assert (first.status, first.files, first.unsaved, words in first.answer) == ("partial", [], True, True)
    assert "a file is in the way" in " ".join(first.notices)
    assert "model" not in " ".join(first.notices)
    assert agent.resume().status == "partial"

    for path in in_the_way:
        path.unlink()
    second = agent.resume()
    assert (second.status, second.notices, second.usage) == ("completed", [], first.usage)
    assert saved(second, folder) == second.answer
    assert first.answer.endswith(second.answer)


def test_a_partial_briefing_that_cannot_be_saved_is_shown(model, ask, folder):
    (folder / "briefings").touch()
    model.rounds = [[LOOK_UP], refusal("down", 503, headers={"Retry-After": "600"})]
    result = ask(BRIEFING)
    assert (result.status, result.unsaved, "$4.20 billion" in result.answer) == ("partial", True, True)


def test_an_older_document_is_not_exported_in_place_of_one_that_was_not_saved(ask, folder):
    ask(COMPARISON, session_id="s")
    (folder / "briefings").touch()
    ask(BRIEFING, session_id="s")
    result = ask("Export it to Word", session_id="s")
    assert (result.files, "was not saved" in result.answer) == ([], True)


@pytest.mark.parametrize("follow_up", ["Export it to Word", "What was its revenue?", "compare with Tidewater Bancorp"])
def test_it_means_this_conversations_company_however_many_tasks_lie_between(ask, follow_up):
    ask(BRIEFING, session_id="first")
    ask("Generate a company briefing for Nordlicht Werke", session_id="second")
    for number in range(21):
        ask(f"What is {number} + 1?", session_id="first" if number % 2 else "second")
    result = ask(follow_up, session_id="first")
    assert "halden" in result.answer.lower()
    assert "nordlicht" not in result.answer.lower()


def test_a_model_exports_this_conversations_document_and_is_told_whose_the_others_are(request, ask):
    ask(BRIEFING, session_id="first")
    ask("Generate a company briefing for Nordlicht Werke", session_id="second")
    model = request.getfixturevalue("model")
    model.rounds = [[call("export_document", format="docx"), DONE]]
    assert ask("Export it to Word", session_id="first").files[0].startswith("briefings/halden")
    [other] = [line for line in text_of(model.bodies[0]).splitlines() if "briefing for Nordlicht" in line]
    assert "another conversation" in other


def test_only_a_conversation_that_has_just_begun_goes_on_from_another_and_says_so(ask):
    ask("What was Nordlicht Werke's revenue?", session_id="second")
    ask(BRIEFING, session_id="first")
    assert ask("Export it to Word", session_id="second").files == []
    fresh = ask("Export it to Word")
    assert fresh.files[0].startswith("briefings/halden")
    assert "another conversation" in fresh.notices[0]


def test_every_question_of_a_clarification_is_asked(model, ask):
    questions = [f"Which {thing}?" for thing in ("company", "year", "segment", "currency")]
    model.rounds = [[call("clarification", questions=questions)]]
    assert ask("Get me the figures").question.text.splitlines() == questions
