"""The never-send list and the local-models switch: how a line is read, and for whose work they hold."""

import json

import pytest

from briefroom import redact
from briefroom.models import InputError, Scope, SourceError
from briefroom.privacy.consent import ensure_model_allowed
from briefroom.privacy.masking import Masker
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.task import scope_for
from tests.support.command import briefroom
from tests.support.masking import mask

HOSTED = "https://models.example.com/v1"


@pytest.mark.parametrize(
    "pattern",
    [
        *("{} Oy", "{} Srl", "{} S.r.l.", "{} Pty Ltd", "{} Pvt. Ltd.", "{} A/S", "{} ApS", "{} Sp. z o.o."),
        *("{} S.A. de C.V.", "{} S.à r.l.", "{} GmbH & Co. KG", "{} UG (haftungsbeschränkt)", "{} Sdn Bhd", "{} K.K."),
        *("{} A.Ş.", "PT {} Tbk", "ПАО «{}»", "{}株式会社", "{} s.e.n.c.", "{}, Inc.", "{} (UK) Limited"),
    ],
)
def test_a_name_is_protected_without_any_legal_form(pattern):
    assert redact("Zorb grew. Its rival in the UK fell.", terms=[pattern.format("Zorb")]).text == (
        "[REDACTED] grew. Its rival in the UK fell."
    )


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Project Kestrel, Snowflake", ["Kestrel", "Snowflake"]),
        ("Kestrel; Snowflake | Initech", ["Kestrel", "Snowflake", "Initech"]),
        ("Kestrel, Snowflake and Initech", ["Kestrel", "Snowflake", "Initech"]),
        ("Project Kestrel and Snowflake", ["Kestrel", "Snowflake"]),
        ("NVIDIA Corporation (NVDA)", ["NVIDIA", "NVDA"]),
        ("NVIDIA [NASDAQ: NVDA]", ["nvidia", "NVDA"]),
        ("1. Acme, Inc., aka Roadrunner", ["Acme", "Roadrunner"]),
        ('- "Kestrel" = Initech', ["Kestrel", "Initech"]),
        ("Kestrel/Snowflake", ["Kestrel", "Snowflake"]),
        ("Kestrel\tSnowflake", ["Kestrel", "Snowflake"]),
        ("JPMorgan Chase", ["JPMorgan", "jp morgan"]),
        ("jpmorgan chase & co", ["JPMorgan"]),
        ("J.P. Morgan Chase", ["JPMorgan"]),
        ("Uber Technologies, Inc.", ["Uber"]),
        ("Jonathan Okafor", ["Okafor"]),
    ],
)
async def test_each_name_on_a_line_is_withheld_from_searches_and_models(new_gateway, new_task, line, names):
    TermLists(new_task()).edit(listed=Edit(after=[line]))
    gateway = new_gateway()
    for name in names:
        assert await gateway.query(f"{name} cloud costs") == "cloud costs"
        assert name not in mask(Masker(gateway.task), f"What of {name}?")
        with pytest.raises(SourceError, match="never-send"):
            await gateway.ensure_may_look_up([name])


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("General Motors", "general costs"),
        ("Project Blue Falcon", "project costs in blue"),
        ("Acme, Inc.", "Initech Inc"),
        ("Bank of America", "bank of England"),
        ("NASDAQ: NVDA", "Nasdaq listing rules"),
        ("410,500", "410 or 500"),
        ("https://rooms.example.com/deal/index", "deal index"),
    ],
)
def test_a_line_takes_no_ordinary_word_with_it(line, text):
    assert redact(text, terms=[line]).text == text


async def test_a_guessed_short_name_can_be_made_public_but_a_listed_one_cannot(new_gateway, new_task):
    lists = TermLists(new_task())
    lists.edit(listed=Edit(after=["Silver Lake", "Kestrel"]))
    assert await new_gateway().query("silver prices") == "prices"
    lists.edit(public=Edit(after=["silver", "Kestrel"]))
    assert await new_gateway().query("silver prices Silver Lake Kestrel") == "silver prices"
    assert lists.readings() == {"Kestrel": ["Kestrel"], "Silver Lake": ["Silver Lake"]}


def test_local_models_only_for_no_client_holds_for_every_client(model, configure, new_task, ask):
    configure(openai__hosted=True)
    TermLists(new_task()).set_local_only(True)
    TermLists(new_task(scope=Scope(client="Acme"))).set_local_only(False)
    with pytest.raises(InputError, match="local models only"):
        ask("What is 1 + 1?", client="Acme")
    assert model.requests == []


async def test_what_was_protected_before_the_first_user_is_protected_for_every_user(new_gateway, new_task):
    settings = new_task().settings
    TermLists(new_task()).edit(listed=Edit(after=["Kestrel"]))
    TermLists(new_task()).edit(public=Edit(after=["Heron"]))
    acme = TermLists(new_task(scope=scope_for(settings, "Acme")))
    acme.edit(listed=Edit(after=["Initech"]))
    acme.set_local_only(True)

    query = "Kestrel Initech Project Heron costs"
    with_acme, without = (new_gateway(scope=scope_for(settings, client, "ann-1")) for client in ("ACME", None))
    assert (await with_acme.query(query), await without.query(query)) == ("costs", "Initech costs")
    ensure_model_allowed(without.task, HOSTED)
    with pytest.raises(InputError, match="local models only"):
        ensure_model_allowed(with_acme.task, HOSTED)


def test_the_command_edits_the_list_and_shows_how_each_line_is_read(configure):
    configure(privacy__terms="Zorblat Oy")
    said = briefroom("privacy", "--add", "NVIDIA Corporation (NVDA)", "--add", "Kestrel", "--local-only").stdout
    assert all(words in said for words in ("NVIDIA Corporation, NVIDIA, NVDA", "Zorblat Oy, Zorblat", "only: on"))
    shown = json.loads(briefroom("privacy", "--remove", "kestrel", "--no-local-only", "--json").stdout)
    assert (list(shown["never_send"]), shown["local_only"]) == (["NVIDIA Corporation (NVDA)"], False)
    assert briefroom("privacy", "--remove", "Zorblat Oy").returncode == 2
