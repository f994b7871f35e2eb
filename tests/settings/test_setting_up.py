"""The saved set-up: where it ranks, where its keys may go, and `briefroom setup`."""

import json
import os
from pathlib import Path

import pytest

from briefroom.models import InputError
from briefroom.setting_up import Entered, current_values, offered_models, save, try_out
from briefroom.settings import load_settings
from tests.support.command import briefroom
from tests.support.scripted_model import ScriptedModel, call, refusal

KEY = "key-for-the-first-server"


@pytest.fixture
def unset_model():
    """A model server that no setting names yet."""
    with ScriptedModel() as scripted:
        scripted.models = ["text-embedding-3", "house-mini", "house-large"]
        scripted.rounds = [[call("web_search", query="pilots")], [call("simple_answer", answer="Hello.")]]
        yield scripted


def at(address, **fields):
    return Entered(provider="other", base_url=address, **fields)


def key_in_use():
    key = load_settings().openai.api_key
    return key and key.get_secret_value()


def test_a_key_is_saved_for_its_owner_alone_and_never_described(new_task):
    task = save(new_task(), "model", at("http://127.0.0.1:9/v1", api_key=KEY, model="house"))
    assert (key_in_use(), load_settings().openai.model) == (KEY, "house")
    assert os.name == "nt" or (task.settings.home / "setup.json").stat().st_mode & 0o077 == 0
    assert KEY not in repr(current_values(task)) + repr(task.settings) + task.settings.model_dump_json()


async def test_a_saved_key_is_not_sent_to_a_changed_address(new_task, unset_model):
    task = save(new_task(), "model", at("http://127.0.0.1:9/v1", api_key=KEY))
    assert await offered_models(task, at(unset_model.base_url)) == ["house-large", "house-mini", "text-embedding-3"]
    await try_out(task, "model", at(unset_model.base_url, model="house-large"))
    assert unset_model.bodies
    assert not any(KEY in str(request.headers) for request in unset_model.requests)

    save(task, "model", at("http://127.0.0.1:9/v1", model="other"))
    assert key_in_use() == KEY
    save(task, "model", at(unset_model.base_url))
    assert key_in_use() is None


def test_nor_to_an_address_that_another_place_names(new_task, configure):
    save(save(new_task(), "model", at("http://127.0.0.1:9/v1", api_key=KEY)), "search", Entered(api_key="tvly-one"))
    assert load_settings().tavily.api_key.get_secret_value() == "tvly-one"
    configure(openai__base_url="http://127.0.0.1:10/v1", tavily__base_url="http://127.0.0.1:10")
    assert (key_in_use(), load_settings().tavily.api_key) == (None, None)


@pytest.mark.parametrize(
    ("variable", "entered", "is_sent"),
    [
        pytest.param("OPENAI_API_KEY", at("http://127.0.0.1:9/v1"), False, id="to any server"),
        pytest.param("OPENAI_API_KEY", Entered(provider="openai"), True, id="to its vendor"),
        pytest.param("ANTHROPIC_API_KEY", Entered(provider="anthropic"), True, id="to another vendor, its own"),
        pytest.param(
            "ANTHROPIC_API_KEY", Entered(provider="anthropic", base_url="http://127.0.0.1:9"), False, id="moved"
        ),
    ],
)
def test_the_environments_key_follows_the_set_up_only_to_its_vendor(new_task, monkeypatch, variable, entered, is_sent):
    monkeypatch.setenv(variable, "from-the-environment")
    save(new_task(), "model", entered)
    assert bool(key_in_use()) == is_sent


def test_another_place_outranks_the_set_up_and_is_named(new_task):
    Path("config.yaml").write_text("openai:\n  base_url: http://127.0.0.1:9/v1\n  model: fixed\n")
    task = new_task()
    assert dict(current_values(task)["model"]) == {
        "value": "fixed",
        "place": "openai.model in config.yaml",
        "is_fixed": True,
    }
    with pytest.raises(InputError, match=r"openai\.model in config\.yaml"):
        save(task, "model", at("http://127.0.0.1:9/v1", model="mine"))
    save(task, "model", at("http://127.0.0.1:9/v1", model="fixed", api_key=KEY))
    assert key_in_use() == KEY


@pytest.mark.parametrize("place", ["the set-up", "config.yaml", ".env"])
def test_a_refused_key_is_reported_with_the_place_where_it_was_set(new_task, unset_model, ask, place):
    unset_model.intercept = lambda body: refusal("Incorrect API key", 401)
    unset_model.models = None
    if place == "the set-up":
        save(new_task(), "model", at(unset_model.base_url, api_key=KEY))
    elif place == ".env":
        Path(place).write_text(f"OPENAI_BASE_URL={unset_model.base_url}\nOPENAI_API_KEY={KEY}\n")
    else:
        Path(place).write_text(f"openai:\n  base_url: {unset_model.base_url}\n  api_key: {KEY}\n")
    assert f" {place}" in ask("Say hello").answer


@pytest.mark.parametrize(
    ("part", "entered", "cause"),
    [
        ("contact", Entered(contact="@"), "e-mail address"),
        ("model", at("localhost:8080"), "http://"),
        ("model", Entered(provider="openai", api_key="sk-ant-123"), "Anthropic"),
        ("model", Entered(provider="anthropic"), "needs its own key"),
        ("search", Entered(api_key="tvly one"), "paste it again"),
    ],
)
def test_what_cannot_work_is_refused_and_nothing_is_saved(new_task, part, entered, cause):
    with pytest.raises(InputError, match=cause):
        save(task := new_task(), part, entered)
    assert not (task.settings.home / "setup.json").exists()


def test_the_command_asks_tries_and_saves(unset_model, server, configure, new_task):
    server.routes["/submissions/*"] = {"name": "Apple Inc."}
    server.routes["/search"] = {"results": []}
    configure(sources__edgar_data_url=server.url, tavily__base_url=server.url)
    answers = ["other", unset_model.base_url, KEY, "2", "Test Desk desk@example.com", "tvly-mine"]
    done = briefroom("setup", "--json", stdin="\n".join(answers))
    assert (done.returncode, json.loads(done.stdout)["model"]["value"]) == (0, "house-mini"), done.stderr
    assert KEY not in done.stdout + done.stderr
    assert (key_in_use(), new_task().contact) == (KEY, "Test Desk desk@example.com")
    assert [request.path.split("/")[1] for request in server.requests] == ["submissions", "search"]
