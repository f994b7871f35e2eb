import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.reports.localising import localise
from briefroom.reports.translation import chunks, what_changed
from tests.support.command import briefroom
from tests.support.scripted_model import call, reply, text_of

ENGLISH = """## Summary

The revenue was $391.0 billion in 2024 [1], see [the report](https://example.com/r). The project is [REDACTED].

| Item | Value |
| --- | --- |
| Employees | 164,000 [2] |"""
GERMAN = """## Zusammenfassung

Der Umsatz lag 2024 bei 391,0 Mrd. $ [1], siehe [den Bericht](https://example.com/r). Das Projekt ist [REDACTED].

| Posten | Wert |
| --- | --- |
| Beschäftigte | 164.000 [2] |"""


@pytest.mark.parametrize("word", ["INTERNAL USE", "PUBLIC SOURCES", "RELEASED BY AUTHOR"])
def test_the_classification_is_not_translated(word):
    assert "marks" in what_changed(f"{ENGLISH}\n\n{word}", f"{GERMAN}\n\nFREIGEGEBEN", "en", "de")


def test_a_very_long_number_is_left_as_it_is():
    text = "The key is 12345678901234567890.123456789012."
    assert localise(text, "en", "de") == text


def test_a_faithful_translation_passes():
    assert what_changed(ENGLISH, GERMAN, "en", "de") == ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("391,0", "319,0", "figures"),
        ("Mrd.", "Billionen", "figures"),
        ("Mrd. $", "Mrd. €", "figures"),
        ("2024", "2023", "figures"),
        (" [2]", "", "citations"),
        ("com/r", "com/de", "links"),
        ("[REDACTED]", "[GESCHWÄRZT]", "marks"),
        ("| Wert |", "", "table"),
        (GERMAN, ENGLISH, "not in German"),
    ],
    ids=range(9),
)
def test_a_change_of_anything_but_words_is_caught(old, new, cause):
    assert cause in what_changed(ENGLISH, GERMAN.replace(old, new), "en", "de")


@given(st.text("ab .-|`#\n", max_size=300), st.integers(10, 100))
def test_chunking_loses_nothing(text, size):
    assert "".join("".join(chunks(text, size)).split()) == "".join(text.split())


def test_a_chunk_that_fails_twice_is_left_in_the_original_and_marked(model):
    filler = "The harbour is open to all of the ships that come. " * 49
    Path("memo.md").write_text(f"{ENGLISH}\n\n{filler}")
    model.plain = lambda body: GERMAN if "Summary" in text_of(body) else filler
    done = briefroom("translate", "memo.md", "--to", "German", "--json")
    assert (done.returncode, len(model.requests)) == (3, 3)
    assert Path("memo.de.md").read_text("utf-8").startswith(f"{GERMAN}\n\n> **Nicht übersetzt:**\n\nThe harbour")
    assert json.loads(done.stdout)["notices"] == ["Part 2 of 2 was left untranslated: it is not in German."]


def test_the_tool_retries_and_saves_beside_the_original(model, ask, folder):
    (folder / "memo.md").write_text(ENGLISH)
    replies = iter([GERMAN.replace("391", "931"), GERMAN])
    model.plain = lambda body: next(replies)
    model.rounds = [
        [call("translate_document", document="memo.md", target_language="de"), call("report_completion", summary="")]
    ]
    result = ask("Translate memo.md into German")
    assert (result.status, result.files, result.usage.model_calls) == ("completed", ["memo.de.md"], 4)
    assert result.answer.strip() == GERMAN


@pytest.mark.parametrize(
    ("translated", "problem"),
    [
        ("Es waren 5% im Jahr 2023 [1] und 7% im Jahr 2024 [2].", ""),
        ("Im Jahr 2024 waren es 7% [2], im Jahr 2023 waren es 5% [1].", ""),
        ("Es waren 5% im Jahr 2023 [2] und 7% im Jahr 2024 [1].", "its citations changed places"),
        ("Es waren 5% im Jahr 2024 [1] und 7% im Jahr 2023 [2].", "its years changed places"),
    ],
)
def test_years_and_citations_may_move_only_with_their_amounts(translated, problem):
    assert what_changed("It was 5% in 2023 [1] and 7% in 2024 [2].", translated, "en", "de") == problem


def test_a_models_announcement_is_not_saved(model):
    Path("memo.md").write_text(ENGLISH)
    model.plain = lambda body: f"Sure! Here is the translation:\n\n```markdown\n{GERMAN}\n```"
    assert briefroom("translate", "memo.md", "--to", "de").stdout.strip() == GERMAN


def test_a_part_that_the_model_cuts_off_costs_only_itself(model):
    whole_part = "The harbour is busy all year round. " * 69
    Path("memo.md").write_text("\n\n".join([whole_part] * 6 + [ENGLISH]))
    model.plain = lambda body: GERMAN if "164,000" in text_of(body) else reply("Der Hafen", finish="length")
    done = json.loads(briefroom("translate", "memo.md", "--to", "de", "--json").stdout)
    assert "Der Umsatz lag" in done["text"]
    assert ["cut off" in notice for notice in done["notices"]] == [True] * 6


def test_a_hosted_model_gets_no_file_without_consent(model, configure):
    configure(openai__hosted=True)
    Path("memo.md").write_text(ENGLISH)
    assert (briefroom("translate", "memo.md", "--to", "de").returncode, model.requests) == (3, [])


def test_with_no_model_labels_and_numbers_are_localised_and_the_rest_is_called_untranslated(ask, folder):
    (folder / "memo.md").write_text(ENGLISH)
    result = ask("Translate memo.md into German")
    text = result.answer.replace("\xa0", " ")
    assert result.status == "partial"
    assert text.startswith("> Nur Überschriften")
    assert all(part in text for part in ("## Zusammenfassung", "The revenue was 391,0 Mrd. $", "164.000 [2]"))
