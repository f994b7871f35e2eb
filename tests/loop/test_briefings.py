"""The main job, through the whole loop."""

import json

import pytest

from briefroom import ResearchAssistantAgent
from briefroom.evidence.check import kept_indexes
from briefroom.evidence.check.index import SourceIndex
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources, year_end
from tests.support.scripted_model import call, refusal, source_number, text_of
from tests.support.server import Response

REQUEST = "Generate a company briefing for Halden Robotics"


def script(company, summary):
    def write(body):
        content = f"## Summary\n{summary} [{source_number(body, 'XBRL')}]."
        return [
            call("generate_document", company_name=company, content=content),
            call("report_completion", summary="Done"),
        ]

    return [[call("get_company_info", company_name=company), call("web_search", query=f"{company} news")], write]


@pytest.fixture
def halden(search, configure):
    sources = CompanySources(search)
    configure(**sources.settings)
    return sources


@pytest.mark.usefixtures("halden")
def test_the_built_in_planner_saves_a_briefing_and_never_over_an_earlier_one(ask, folder):
    first, second = ask(REQUEST), ask(REQUEST)
    assert (first.status, first.usage.model_calls) == ("completed", 0)
    assert "$4.20 billion" in first.answer
    assert "Vestmark" not in first.answer
    assert first.files != second.files
    assert (folder / first.files[0]).read_text("utf-8") == first.answer


@pytest.mark.usefixtures("halden")
def test_a_model_takes_four_calls(model, ask):
    model.rounds = script("Halden Robotics", "Revenue reached $4.2 billion")
    result = ask(REQUEST)
    assert (result.status, result.usage.model_calls, len(model.requests)) == ("completed", 4, 4)
    assert "Revenue reached $4.2 billion" in result.answer
    assert "unsupported" not in {claim.verdict for claim in result.claims}


def test_apple_from_its_filings_with_the_built_in_planner(recorded_web):
    done = briefroom("--instruction", "Generate a company briefing for Apple", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["files"][0][:16]) == (0, "briefings/apple-")
    assert all(figure in result["answer"] for figure in ("$416.2 billion", "$112.0 billion"))
    assert "unsupported" not in {claim["verdict"] for claim in result["claims"]}


def test_a_comparison_of_real_filers_passes_its_own_check(recorded_web, ask):
    result = ask("Compare Apple, Microsoft and NVIDIA")
    assert "$416.2 billion" in result.answer
    assert [claim for claim in result.claims if claim.verdict == "unsupported"] == []


@pytest.mark.parametrize("context_tokens", [128_000, 4096])
def test_apple_from_its_filings_in_four_model_calls(recorded_web, model, ask, configure, context_tokens):
    configure(openai__context_tokens=context_tokens)
    model.rounds = script("Apple", "Revenue was $416.2 billion in fiscal 2025")
    result = ask("Generate a company briefing for Apple")
    assert (result.status, len(model.requests)) == ("completed", 4)
    for body in model.bodies:
        assert len(json.dumps(body, ensure_ascii=False)) / 3.5 < context_tokens * 0.8
        assert "Generate a company briefing for Apple" in text_of(body)


@pytest.mark.usefixtures("recorded_web")
def test_no_source_of_a_models_briefing_is_indexed_twice(model, ask, monkeypatch):
    indexed, split = [], SourceIndex._from_text
    monkeypatch.setattr(SourceIndex, "_from_text", lambda index: indexed.append(index.source.url) or split(index))
    model.rounds = script("Apple", "Revenue was $416.2 billion")
    assert ask("Brief me on Apple").files
    filings = [url for url in indexed if "/sec/" in url]
    assert len(filings) == len(set(filings)) > 2


@pytest.mark.usefixtures("halden")
def test_a_briefing_is_checked_though_indexing_ahead_fails(model, ask, monkeypatch):
    monkeypatch.setattr(kept_indexes, "index_ahead", lambda *_: 1 / 0)
    model.rounds = script("Halden Robotics", "Revenue was $4.20 billion")
    result = ask(REQUEST)
    assert (result.status, {claim.verdict for claim in result.claims} >= {"supported"}) == ("completed", True)


@pytest.mark.usefixtures("halden")
def test_a_model_that_dies_leaves_a_labelled_partial_briefing(model, ask):
    model.rounds = [script("Halden Robotics", "")[0], refusal("down", 503, headers={"Retry-After": "600"})]
    result = ask(REQUEST)
    assert (result.status, "-partial-" in result.files[0]) == ("partial", True)
    assert all(words in result.answer for words in ("Partial result.", "$4.20 billion", "**Status:** Partial"))


@pytest.mark.usefixtures("halden")
@pytest.mark.parametrize(
    ("question", "fact"),
    [("What is HLDR's revenue?", "$4.20 billion"), ("How many employees does Halden Robotics have?", "12,400")],
)
def test_a_question_about_one_fact_is_answered_from_the_filings(ask, question, fact):
    result = ask(question)
    assert fact in result.answer
    assert [claim.verdict for claim in result.claims] == ["supported"]


@pytest.mark.usefixtures("halden")
def test_an_unknown_company_gets_no_briefing(ask, folder):
    result = ask("Generate a company briefing for Qzxwv Holdings")
    assert (result.status, result.files) == ("partial", [])
    assert "nothing" in result.answer.lower()


@pytest.mark.usefixtures("halden")
def test_an_ambiguous_name_is_asked_about():
    agent = ResearchAssistantAgent()
    waiting = agent.execute_task("Briefing for Tidewater")
    assert (waiting.status, sum("Tidewater" in option for option in waiting.question.options)) == ("needs_input", 2)
    assert "Tidewater Bancorp" in agent.execute_task(next(o for o in waiting.question.options if "Bancorp" in o)).answer


@pytest.mark.parametrize(("reply", "has_filings"), [("Test Desk desk@example.com", True), ("no", False)])
def test_a_chat_asks_for_the_sec_contact_once(halden, ask, monkeypatch, reply, has_filings):
    monkeypatch.delenv("BRIEFROOM_SOURCES__CONTACT")
    assert "SEC" in ask(REQUEST, session_id="s", interactive=True).question.text
    assert ("$4.20 billion" in ask(reply, session_id="s", interactive=True).answer) == has_filings
    assert ask(REQUEST, interactive=True).status == "completed"


def test_a_slow_source_becomes_a_notice(halden, ask, configure):
    configure(execution__fetch_timeout_seconds=4)
    halden.server.routes["/wikidata/w/api.php"] = Response(delay=60)
    result = ask(REQUEST)
    assert (result.status, result.notices) == ("completed", ["Wikidata did not answer within 4 s."])


def test_with_no_network_the_first_command_gives_a_labelled_sample(ask):
    result = ask("Generate a company briefing for Apple")
    assert result.status == "completed"
    assert "sample" in result.answer
    assert any("sources.contact" in notice for notice in result.notices)


@pytest.mark.usefixtures("halden")
@pytest.mark.parametrize(
    ("request_text", "heading"),
    [("briefing for HLDR in german", "## Überblick"), ("Сделай справку о компании Halden Robotics", "## Обзор")],
)
def test_the_briefing_follows_the_language_of_the_request(ask, request_text, heading):
    assert heading in ask(request_text).answer


@pytest.mark.usefixtures("halden")
def test_the_built_in_planner_follows_up_on_the_last_company(ask):
    ask(REQUEST)
    assert "single supplier" in ask("What are its main risks?").answer
    assert "## Überblick" in ask("and in German please").answer
    assert ask("Now do the same for Nordlicht Werke").answer.startswith("# Company Briefing: Nordlicht")
    assert ask("compare them").answer.startswith("# Comparison: Halden")
    assert "$3.50 billion" in ask(f"What was their revenue in {year_end(1).year}?").answer
