"""Each score must drop when its tool is broken on purpose."""

import json
from pathlib import Path

import pytest

from briefroom.companies.directory import CompanyDirectory
from briefroom.evaluation.scoring import evaluate
from briefroom.models import Claim, InputError
from briefroom.privacy.redaction import Redacted
from briefroom.privacy.term_lists import TermLists
from briefroom.reports import wording
from tests.support.command import briefroom
from tests.support.company_sources import CompanySources
from tests.support.scripted_model import call, refusal


def lines(*cases):
    return "\n".join(map(json.dumps, cases)).encode()


@pytest.fixture
def score(new_task):
    async def run(tool, *cases):
        return (await evaluate(new_task(), tool, lines(*cases) if cases else None)).score

    return run


async def test_a_look_up_that_gives_the_wrong_company(score, server, configure, monkeypatch):
    configure(**CompanySources(server).settings)
    cases = {"company": "HLDR", "expect": ["Duluth"]}, {"company": "Qorvathane"}
    assert await score("get_company_info", *cases) == 1
    look_up = CompanyDirectory.look_up
    monkeypatch.setattr(CompanyDirectory, "look_up", lambda self, name: look_up(self, "Nordlicht Werke"))
    assert await score("get_company_info", *cases) == 0


async def test_a_search_that_shows_too_little(score, search, monkeypatch):
    case = {"query": "Vestmark terminal", "expect": ["March 2025"]}
    assert await score("web_search", case) == 1
    monkeypatch.setattr("briefroom.tools.context.Context.characters", 50)
    assert await score("web_search", case) == 0


async def test_a_briefing_whose_amounts_are_ten_times_off(score, server, configure, monkeypatch):
    configure(**CompanySources(server).settings)
    case = {"company": "HLDR", "expect": ["Duluth"]}
    assert await score("generate_document", case) == 1
    write_amount = wording.write_amount
    monkeypatch.setattr(wording, "write_amount", lambda value, *rest: write_amount(value * 10, *rest))
    assert await score("generate_document", case) < 1


async def test_a_translation_that_changes_a_figure(score, model):
    case = {"text": "Revenue rose 12% [1].", "language": "de", "expect": ["Umsatz"]}
    model.plain = lambda body: "Der Umsatz stieg um 12 % [1]."
    assert await score("translate_document", case) == 1
    model.plain = lambda body: "Der Umsatz stieg um 21 % [1]."
    assert await score("translate_document", case) < 0.7


@pytest.mark.parametrize(
    "broken", [lambda text: text, lambda text: "[REDACTED]"], ids=["removes nothing", "removes all"]
)
async def test_a_broken_filter(score, monkeypatch, broken):
    whole = await score("security_filter")
    monkeypatch.setattr("briefroom.tools.copies.client_safe_text", lambda task, text, *_: Redacted(broken(text), []))
    assert await score("security_filter") < whole - 0.25


async def test_a_check_that_passes_everything(score, monkeypatch):
    whole = await score("claim_check")
    monkeypatch.setattr(
        "briefroom.evaluation.cases.check_claims", lambda text, _: [Claim(text=text, verdict="supported")]
    )
    assert await score("claim_check") < whole - 0.4


async def test_a_model_that_guesses_instead_of_calling_a_tool(new_task, model, ask):
    cases = lines({"request": "What is 6 * 7?", "tools": ["calculator"], "expect": ["42"]})
    model.rounds = [[call("calculator", expression="6 * 7")], [call("simple_answer", answer="42")]]
    good = await evaluate(new_task(), "agent", cases)
    model.rounds = [[call("simple_answer", answer="41")]]
    bad = await evaluate(new_task(), "agent", cases)
    assert (good.score, good.measures["tool_choice"], good.usage.model_calls, good.usage.prompt_tokens) == (
        1,
        1,
        4,
        sum(model.counted[:4]),
    )
    assert [failure.reason for failure in bad.failures] == ["it called no tool", "it lacks '42'"]
    assert briefroom("memory", "list", "--json").stdout.strip() == "[]"


@pytest.mark.parametrize("tool", ["agent", "translate_document"])
def test_a_model_that_cannot_be_reached_gets_no_score(model, tool):
    model.intercept = lambda body: refusal("Incorrect API key", 401)
    done = briefroom("eval", "--tool", tool)
    assert (done.returncode, done.stdout, "OPENAI_API_KEY" in done.stderr) == (1, "", True)


async def test_local_models_only_holds_in_an_evaluation(new_task, model, configure):
    configure(openai__hosted=True)
    TermLists(new_task()).set_local_only(True)
    with pytest.raises(InputError, match="local models only"):
        await evaluate(new_task(), "agent", lines({"request": "What is 6 * 7?"}))
    assert model.bodies == []


async def test_a_model_that_cannot_reason_is_scored_under_the_users_prompts_and_told_why(new_task, model, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "prompts.yaml").write_text("outer_system: {template: Our house style.}")
    model.intercept = lambda body: "Hm."
    result = await evaluate(new_task(), "agent", lines({"request": "What is 6 * 7?", "tools": "calculator"}))
    assert (result.score, result.model) == (0, "scripted")
    assert "no valid generate_reasoning call" in result.failures[0].reason
    assert model.bodies[0]["messages"][0]["content"].startswith("Our house style.")


def test_the_command_lists_each_failure_of_a_users_own_set():
    Path("mine.jsonl").write_bytes(
        lines({"claim": "Sales rose 4% [1].", "sources": "Sales fell 4%.", "verdict": "supported"})
    )
    done = briefroom("eval", "--tool", "check_claims", "--dataset", "mine.jsonl")
    assert (
        done.stdout
        == "Case 1 (Sales rose 4% [1].): it was judged unsupported, not supported\ncheck_claims: 0.00 on 1 case\n"
    )
    wrong = briefroom("eval", "--tool", "web_search", "--dataset", "mine.jsonl")
    assert (wrong.returncode, wrong.stderr[:7]) == (2, "Case 1:")
