"""`check_claims` and `briefroom check` ask a model only when they are told to."""

import json
from pathlib import Path

import pytest

from briefroom import check_claims
from briefroom.models import InputError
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
