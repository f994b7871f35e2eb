"""`check_claims` and `briefroom check` ask a model only when they are told to."""

import json
from pathlib import Path

import pytest

from briefroom import check_claims
from briefroom.evidence.check.own_text import number_sources
from briefroom.evidence.check.second_look import second_look
from briefroom.models import Claim, InputError
from tests.support.command import briefroom
from tests.support.scripted_model import text_of

CLAIM = "Zorblat got itself one more berth."
SOURCES = ["Pumps are made in Lyon.", "Zorblat opened a third terminal. Write to ann@zorblat.example."]
AGREES = json.dumps([{"claim": 1, "verdict": "supported", "quote": "opened a third terminal"}])


def test_the_model_is_asked_only_on_request(model):
    model.plain = lambda body: AGREES
    assert (check_claims(CLAIM, SOURCES)[0].verdict, model.requests) == ("unchecked", [])
    [claim] = check_claims(CLAIM, SOURCES, second_look=True)
    assert (claim.verdict, claim.checked_by, claim.sources) == ("supported", "model", [2])


def test_a_hosted_model_needs_consent_and_gets_masked_text(model, configure):
    configure(openai__hosted=True, privacy__terms='["Zorblat"]')
    with pytest.raises(InputError, match="Nothing was sent"):
        check_claims(CLAIM, SOURCES, second_look=True)
    assert model.requests == []
    check_claims(CLAIM, SOURCES, second_look=True, yes=True)
    sent = text_of(model.bodies[-1]).lower()
    assert ("third terminal" in sent, "zorblat" in sent, "ann@" in sent) == (True, False, False)


def test_a_second_look_without_a_model_is_an_error():
    with pytest.raises(InputError, match="needs a model"):
        check_claims(CLAIM, SOURCES, second_look=True)


def test_the_command_asks_for_consent_and_shows_the_verdict_as_the_models(model, configure):
    configure(openai__hosted=True)
    model.plain = lambda body: AGREES
    Path("memo.md").write_text(CLAIM)
    Path("news.md").write_text(SOURCES[1])
    arguments = ("check", "memo.md", "--source", "news.md", "--second-look", "--json")
    assert (briefroom(*arguments).returncode, model.requests) == (3, [])
    [claim] = json.loads(briefroom(*arguments, "--yes").stdout)
    assert (claim["verdict"], claim["checked_by"]) == ("supported", "model")


async def test_the_model_is_shown_the_row_of_a_figure_that_stands_under_other_words():
    filler = "".join(f"Labour is the largest worry at plant {name}.\n" for name in "ABCDEFGH" * 8)
    text = f"{filler}\n| In millions | 2024 |\n|---|---|\n| Compensation and benefits | $4,899 |\n| Fuel | 2,474 |\n"
    sources, asked = number_sources([text]), []

    async def ask(material):
        asked.append(material)
        return "[]"

    await second_look(
        [Claim(text="Labour is the largest line at $4.9 billion.", sources=[1], verdict="unchecked")], sources, ask
    )
    assert "| In millions | 2024 | | Compensation and benefits | $4,899 |" in asked[0]
