import re
from pathlib import Path

import pytest

from briefroom import ROOT
from briefroom.models import InputError
from briefroom.prompts import Prompts
from briefroom.settings import Settings, load_settings
from briefroom.settings.loading import known_keys

CONFIG = 'execution:\n  max_rounds: 3\nprivacy:\n  terms:\n    - "Müller AG"\n    - NO\n    - 007\n'


def test_each_layer_outranks_the_one_below(monkeypatch):
    assert load_settings().execution.max_rounds == 8
    Path("config.yaml").write_text("execution:\n  max_rounds: 3\n")
    assert load_settings().execution.max_rounds == 3
    Path(".env").write_text("BRIEFROOM_EXECUTION__MAX_ROUNDS=4\n")
    assert load_settings().execution.max_rounds == 4
    monkeypatch.setenv("MAX_ROUNDS", "5")
    assert load_settings().execution.max_rounds == 5
    assert load_settings(overrides={"execution.max_rounds": 6}).execution.max_rounds == 6


@pytest.mark.parametrize(
    "saved",
    [
        CONFIG.encode("utf-8-sig"),
        CONFIG.replace("\n", "\r\n").encode("utf-16"),
        CONFIG.encode("cp1252"),
        CONFIG.replace("  ", "\t").encode(),
        CONFIG.replace('"M', "“M").replace('G"', "G”").encode(),
    ],
    ids=["bom", "utf-16", "windows", "tabs", "curly quotes"],
)
def test_config_as_editors_save_it(saved):
    Path("config.yaml").write_bytes(saved)
    settings = load_settings()
    assert (settings.execution.max_rounds, settings.privacy.terms) == (3, ["Müller AG", "NO", "007"])


@pytest.mark.parametrize(
    "line",
    [
        "export OPENAI_API_KEY='sk-1'",
        'OPENAI_API_KEY = "sk-1" # mine',
        "set OPENAI_API_KEY=sk-1",
        "OPENAI_API_KEY=“sk-1”",
    ],
)
def test_env_files_as_people_write_them(line):
    Path(".env").write_bytes(f"{line}\r\nTAVILY_API_KEY=\r\n".encode("utf-16"))
    settings = load_settings()
    assert (settings.openai.api_key.get_secret_value(), settings.tavily.api_key) == ("sk-1", None)


def test_an_unknown_key_is_a_warning_that_names_the_nearest():
    Path("config.yaml").write_text("openai:\n  modle: x\n")
    assert load_settings().warnings == ["Unknown setting openai.modle (config.yaml); did you mean openai.model?"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("execution:\n  max_rounds: many", r"execution\.max_rounds \(config\.yaml\)"),
        ("openai:\n  base_url: localhost:1", "http://"),
        ("openai:\n  api_key: sk-secret part", "holds a space"),
        ("openai: [\n", "line 2"),
        ("openai: gpt-4o", "is a section"),
        ("privacy:\n  terms: [a]\nprivacy:\n  ner: true", "stands twice"),
        ("a: " + "[" * 5000, "nested"),
    ],
    ids=range(7),
)
def test_a_wrong_value_is_one_line_with_no_key_in_it(text, cause):
    Path("config.yaml").write_text(text)
    with pytest.raises(InputError, match=cause) as error:
        load_settings()
    assert "secret" not in str(error.value)
    assert "\n" not in str(error.value)


def test_the_example_names_every_setting_with_its_true_default(monkeypatch):
    monkeypatch.delenv("BRIEFROOM_HOME")
    text = re.sub(r"^( *)# (\w+: )(?:<[^>]*>)?", r"\1\2", (ROOT / "config.yaml.example").read_text("utf-8"), flags=re.M)
    Path("config.yaml").write_text(text, "utf-8")
    assert load_settings().model_dump() == Settings().model_dump()
    assert load_settings().warnings == []
    assert len(re.findall(r"^ *\w+:", text, re.M)) == len(known_keys()) + len(
        {k.split(".")[0] for k in known_keys() if "." in k}
    )


def test_own_prompts_override_key_by_key_and_are_checked_at_once():
    Path("prompts.yaml").write_text("outer_system:\n  template: Be brief.\n")
    prompts = Prompts(load_settings())
    assert prompts("outer_system.template") == "Be brief."
    assert "generate_reasoning" in prompts("structured_output_reasoning.template")
    Path("prompts.yaml").write_text("translation:\n  template: Into {langauge}.\n")
    with pytest.raises(InputError, match=r"\{langauge\}.*\{language\}"):
        Prompts(load_settings())


@pytest.mark.parametrize("name", ["terms", "local_only_clients"])
def test_protective_lists_add_up_over_every_layer(monkeypatch, name):
    Path("config.yaml").write_text(f"privacy:\n  {name}: [Globex, 007]\n")
    Path(".env").write_text(f"BRIEFROOM_PRIVACY__{name.upper()}=Initech, Globex\n")
    monkeypatch.setenv(f"BRIEFROOM_PRIVACY__{name.upper()}", "[]")
    privacy = load_settings(overrides={f"privacy.{name}": ["Hooli, Inc."]}).privacy
    assert getattr(privacy, name) == ["Globex", "007", "Initech", "Hooli, Inc."]


def test_a_broken_protective_list_is_an_error_whatever_stands_above_it(monkeypatch):
    Path(".env").write_text("BRIEFROOM_PRIVACY__TERMS=[Globex\n")
    monkeypatch.setenv("BRIEFROOM_PRIVACY__TERMS", "Initech")
    with pytest.raises(InputError, match=r"privacy\.terms \(BRIEFROOM_PRIVACY__TERMS in \.env\)"):
        load_settings()


def test_a_list_that_permits_is_replaced(monkeypatch):
    Path("config.yaml").write_text("privacy:\n  public_terms: [Bluefin]\n")
    monkeypatch.setenv("BRIEFROOM_PRIVACY__PUBLIC_TERMS", "Heron")
    assert load_settings().privacy.public_terms == ["Heron"]
