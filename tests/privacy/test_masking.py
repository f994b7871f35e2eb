import json
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from briefroom.llm.endpoint import find_endpoint
from briefroom.llm.masking import mask_messages, restore_reply
from briefroom.llm.messages import ModelMessage, ModelReply
from briefroom.models import InputError, Scope, ToolCall
from briefroom.privacy import consent
from briefroom.privacy.masking import Masker
from briefroom.privacy.term_lists import TermLists
from briefroom.settings.schema import ModelSettings
from briefroom.store import placeholders
from briefroom.store.database import close_databases
from briefroom.store.terms import FIRM, add_terms
from briefroom.task import WaitForUser
from tests.privacy.samples import TEXTS
from tests.support.masking import mask

HOSTED = "https://models.example.com/v1"


@pytest.fixture
def masker(configure, new_task):
    configure(privacy__terms="Globex")
    return Masker(new_task())


def test_each_value_has_its_own_placeholder(masker):
    assert mask(masker, "a@example.com b@example.com c@example.com") == "[EMAIL_1] [EMAIL_2] [EMAIL_3]"
    assert mask(masker, "4111111111111111.com") == "[CARD_1].com"
    assert mask(masker, "Project Bluefin, or Bluefin") == "Project [CODENAME_1], or [CODENAME_1]"
    assert masker.withheld == ["[EMAIL_1]", "[EMAIL_2]", "[EMAIL_3]", "[CARD_1]", "[CODENAME_1]"]


def test_placeholders_outlive_a_restart_and_stay_with_their_client(new_task):
    assert mask(Masker(new_task()), "Ms. Okafor and Mr. Lindqvist") == "Ms. [PERSON_1] and Mr. [PERSON_2]"
    close_databases()
    assert mask(Masker(new_task()), "Lindqvist wrote to Okafor") == "[PERSON_2] wrote to [PERSON_1]"
    assert mask(Masker(new_task(scope=Scope(client="Other"))), "Okafor, Mr. Lindqvist") == "Okafor, Mr. [PERSON_1]"


def test_a_name_given_away_late_is_hidden_in_every_text_of_the_request(masker):
    mask(masker, "Okafor agrees")
    assert masker.mask_all(["Okafor agrees", "Ask Dr. Okafor"]) == ["[PERSON_1] agrees", "Ask Dr. [PERSON_1]"]


def test_runs_that_mask_at_once_agree(new_task):
    text = " ".join(f"user{number}@example.com" for number in range(20))
    with ThreadPoolExecutor(4) as pool:
        masked = set(pool.map(lambda masker: mask(masker, text), [Masker(new_task()) for _ in range(4)]))
    assert len(masked) == 1
    assert len(set(masked.pop().split())) == 20


@settings(max_examples=300)
@given(text=TEXTS, cuts=st.lists(st.integers(1, 9), min_size=1))
def test_mask_then_restore_is_exact_however_the_reply_is_cut(masker, text, cuts):
    masked = mask(masker, text)
    assert masker.restore(masked) == text
    for reply in (masked, text):
        whole = masker.restore(reply)
        assert all(whole.startswith(masker.restore_draft(reply[:end])) for end in accumulate(cuts * 5))
        assert masker.restore_draft(f"{reply}.") == f"{whole}."


@given(text=TEXTS)
def test_the_arguments_of_a_call_stay_valid_json_both_ways(masker, text):
    arguments, endpoint = {"content": [text.replace("\0", "")]}, find_endpoint(ModelSettings(base_url=HOSTED))
    said = ModelMessage("assistant", calls=(ToolCall(id="1", name="tool", arguments=json.dumps(arguments)),))
    [masked] = mask_messages((said,), masker, endpoint)
    [restored] = restore_reply(ModelReply(calls=list(masked.calls)), masker, endpoint).calls
    assert json.loads(restored.arguments) == arguments


@pytest.mark.parametrize("copied", ["[TERM_1]", "TERM_1", "[term_1]", r"\[TERM\_1\]", "[Term 1]", "%5BTERM_1%5D"])
def test_a_loosely_copied_placeholder_is_restored(masker, copied):
    mask(masker, "Globex")
    assert masker.restore(f"on {copied}.") == "on Globex."


def test_a_placeholder_that_the_model_was_not_shown_is_left_and_reported(new_task):
    mask(Masker(new_task()), "Ms. Okafor")
    masker = Masker(new_task())
    assert masker.restore(mask(masker, "Mr. Lindqvist")) == "Mr. Lindqvist"
    assert masker.task.notices == []
    assert masker.restore("[PERSON_1], [PERSON_2] and EMAIL_7") == "[PERSON_1], Lindqvist and EMAIL_7"
    assert [notice.split(". ")[0].split()[-1] for notice in masker.task.notices] == ["[PERSON_1]", "EMAIL_7"]


def test_plain_words_stream_without_delay(masker):
    assert masker.restore_draft("Sales rose [1] sharply") == "Sales rose [1] sharply"


def test_forgetting_erases_values_and_never_reuses_a_number(new_task):
    mask(Masker(new_task(run_id="a")), "both@example.com only@example.com")
    mask(Masker(new_task(run_id="b")), "both@example.com")
    task = new_task(run_id="c")
    with task.database.write() as connection:
        placeholders.forget(connection, task.scope, ["a"])
    stored = placeholders.Placeholders(task.database, task.scope, task.run_id)
    assert stored.read() == {"EMAIL_1": "both@example.com"}
    assert mask(Masker(task), "new@example.com") == "[EMAIL_3]"
    with task.database.write() as connection:
        placeholders.forget(connection, task.scope, None)
    assert stored.read() == {}


async def test_what_a_public_source_printed_is_not_masked(configure, new_gateway):
    configure(privacy__terms="Globex")
    gateway = new_gateway(scope=Scope(client="Acme"))
    page = "Acme will acquire Initech. Mr. Lindqvist leads Project Heron from 12 Sample Street, +44 20 7946 0958."
    gateway.note_public(f"{page} Globex sells bluefin tuna.")
    assert mask(gateway.masker, page) == page
    assert mask(gateway.masker, "Globex and Project Bluefin") == "[TERM_1] and Project [CODENAME_1]"
    assert mask(gateway.masker, "Acme grew. Our client Acme bids.") == "[CLIENT_1] grew. Our client [CLIENT_1] bids."


@pytest.mark.parametrize(
    "text",
    [
        "{} will offer 410 million euros for Initech.",
        "{} plans to pay up to EUR 410m in cash for Initech.",
        "{} offered $1.2 billion for the Leeds plant.",
        "{} bietet 410 Millionen Euro für Initech.",
        "Buyer: {}. Target: Initech.",
        "| **Seller** | {} |",
        "{} is the buyer.",
    ],
)
def test_a_client_is_masked_beside_a_price_or_its_part_in_a_deal(new_gateway, text):
    masker = new_gateway(scope=Scope(client="Acme")).masker
    assert mask(masker, "Acme offers tools for sellers.") == "Acme offers tools for sellers."
    assert mask(masker, text.format("Acme")) == text.format("[CLIENT_1]")
    assert mask(masker, "Acme offers tools for sellers.") == "[CLIENT_1] offers tools for sellers."


def test_with_masking_off_a_hosted_model_still_sees_no_listed_term(configure, new_task):
    configure(privacy__terms="Globex", privacy__mask_for_model="never")
    task = new_task()
    assert consent.should_mask(task.settings, HOSTED)
    assert not consent.should_mask(task.settings, "http://localhost:11434/v1")
    assert mask(Masker(task), "Globex, jo@example.com") == "[TERM_1], jo@example.com"


@pytest.mark.parametrize(
    ("url", "marked", "hosted"),
    [
        ("http://127.0.0.1:8080/v1", None, False),
        ("http://[::1]:8080/v1", None, False),
        ("http://localhost.example.com/v1", None, True),
        ("http://192.168.1.5/v1", None, True),
        ("http://127.0.0.1:4000/v1", True, True),
        ("http://192.168.1.5/v1", False, False),
    ],
)
def test_which_models_are_hosted(new_task, url, marked, hosted):
    assert consent.is_hosted(new_task().settings.openai.model_copy(update={"hosted": marked}), url) is hosted


def test_consent_is_asked_once_for_each_client_and_endpoint(new_task):
    acme = Scope(client="Acme")
    with pytest.raises(WaitForUser) as waiting:
        consent.ask_consent(new_task(scope=acme), HOSTED)
    key = waiting.value.question.key
    assert not consent.ask_consent(new_task(scope=acme, replies={key: "no"}), HOSTED)
    assert not consent.has_consent(new_task(scope=acme), HOSTED)
    assert consent.ask_consent(new_task(scope=acme, replies={key: "yes"}), HOSTED)
    assert consent.ask_consent(new_task(scope=acme), HOSTED)
    assert not consent.has_consent(new_task(scope=acme), "https://other.example.com/v1")
    assert not consent.has_consent(new_task(scope=Scope(client="Other")), HOSTED)


def test_a_client_can_be_kept_to_local_models(configure, new_task):
    configure(privacy__local_only_clients="initech")
    TermLists(new_task(scope=Scope(client="Acme"))).set_local_only(True)
    for client in ("Acme", "Initech"):
        task = new_task(scope=Scope(client=client))
        consent.ensure_model_allowed(task, "http://127.0.0.1:11434/v1")
        with pytest.raises(InputError, match="local models only"):
            consent.ensure_model_allowed(task, HOSTED)
    consent.ensure_model_allowed(new_task(scope=Scope(client="Other")), HOSTED)


def test_a_code_name_is_masked_in_lower_case_too(masker):
    assert "bluefin" not in mask(masker, "Project Bluefin: see bluefin.md and the bluefin folder").lower()


async def test_a_chief_executive_is_public_even_if_the_records_or_a_note_name_him(new_gateway):
    gateway = new_gateway()
    with gateway.task.database.write() as connection:
        add_terms(connection, FIRM, ["Jon Lindqvist", "Ada Okafor"], "contact")
    gateway.note_private("Mr. Lindqvist and Ada Okafor joined.")
    assert mask(gateway.masker, "Jon Lindqvist") == "[PERSON_1]"
    gateway.note_public("Acme's CEO, Jon Lindqvist, thanked Ada Okafor.")
    assert mask(gateway.masker, "Jon Lindqvist hired Ada Okafor") == "Jon Lindqvist hired [PERSON_2]"


def test_a_code_name_masked_for_a_client_is_known_later_in_lower_case(new_task):
    assert mask(Masker(new_task()), "Project **Zorblat**") == "Project **[CODENAME_1]**"
    assert "zorblat" not in mask(Masker(new_task()), "project zorblat valuation")


async def test_the_client_is_masked_throughout_once_a_private_text_names_it(new_gateway):
    gateway = new_gateway(scope=Scope(client="Nordwind Logistik GmbH"))
    gateway.note_public("It grew.[4] Nordwind acquired Ageia.")
    texts = ["It grew.(note 4) Nordwind acquired Ageia.", "Nordwind grew."]
    assert gateway.masker.mask_all(texts) == texts
    gateway.note_private("Nordwind is looking at Frostline.")
    assert gateway.masker.mask_all(texts) == [text.replace("Nordwind", "[CLIENT_1]") for text in texts]
