"""What a hosted model reads of private material: names are masked, and the user sees the request before and after."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from briefroom.gateway import Gateway
from briefroom.memory.forgetting import forget
from briefroom.models import InputError, Scope
from briefroom.privacy.name_guessing import guess_names
from briefroom.runs.preview import mask_more, preview_request
from briefroom.store.audit import AuditLog
from briefroom.store.journal import Runs
from briefroom.task import wait_for
from tests.support.command import briefroom
from tests.support.masking import mask
from tests.support.scripted_model import call, text_of

MEMO = "Wojtek Brzezicki wants the depot sold for 410 million. Thandiwe disagrees, and so does Mark Stone.\n"


@pytest.fixture
def hosted(model, configure, folder):
    configure(openai__hosted=True)
    (folder / "memo.md").write_text(MEMO)
    model.rounds = [[call("read_local_file", path="memo.md")], [call("simple_answer", answer="[NAME_1] wants a sale.")]]
    return model


@pytest.mark.parametrize(
    ("text", "names"),
    [
        pytest.param("Ask Grace Okonkwo. Kowalczyk agrees.", ["Grace Okonkwo", "Kowalczyk"], id="English"),
        pytest.param("We met Ludwig van der Berg in March.", ["Ludwig van der Berg"], id="particles"),
        pytest.param("| Owner | Gross Margin |\n| JOHN OKAFOR | Capex |", ["JOHN OKAFOR"], id="table"),
        pytest.param("We asked Price about the Free Cash Flow, and Non-GAAP too.", ["Price"], id="wordy names"),
        pytest.param("follow up with patricia desrosiers soon", ["patricia desrosiers"], id="lower case"),
        pytest.param("Sales of Zorblat GmbH in Germany rose, and EBITDA too.", [], id="firm and country"),
        pytest.param(
            "Das Lieferkettenrisiko bleibt hoch, sagte Gudrun Oberhuber. Der Umsatz der Sparte steigt.",
            ["Gudrun Oberhuber"],
            id="German nouns",
        ),
        pytest.param(
            "Выручка выросла, сказал Аркадий Воложин. Смирнова против.", ["Аркадий Воложин", "Смирнова"], id="Russian"
        ),
    ],
)
def test_what_looks_like_a_name(text, names):
    assert sorted(guess_names(text)) == sorted(names)


def test_masking_guessed_names_is_undone_exactly(new_task):
    pieces = [
        "Wojtek",
        "Brzezicki",
        "van",
        "der",
        "O'Neil",
        "NAME_1",
        "[NAME_2]",
        "the",
        "J.",
        "Price",
        " ",
        ", ",
        "\n",
        "’s",
    ]

    @settings(max_examples=25)
    @given(st.lists(st.sampled_from(pieces), max_size=12).map(" ".join))
    def check(text):
        gateway = Gateway(new_task())
        gateway.note_private(text)
        assert gateway.masker.restore(mask(gateway.masker, text)) == text

    check()


async def test_a_name_that_a_public_source_prints_stays_and_no_query_loses_a_guess(new_gateway):
    gateway = new_gateway()
    gateway.note_public("Satya Nadella spoke in Redmond.")
    gateway.note_private("Satya Nadella met Thandiwe Mokoena.")
    assert mask(gateway.masker, "Satya Nadella met Thandiwe Mokoena.") == "Satya Nadella met [NAME_1]."
    assert await gateway.query("Mokoena mining") == "Mokoena mining"


async def test_an_earlier_guess_gives_way_once_a_later_tasks_public_source_prints_it(new_gateway):
    first, later = new_gateway(), new_gateway()
    first.note_private("We met Thandiwe in Cupertino.")
    mask(first.masker, "Thandiwe and Cupertino")
    assert mask(later.masker, "Thandiwe and Cupertino") == "[NAME_1] and [NAME_2]"
    later.note_public("Apple is based in Cupertino.")
    assert mask(later.masker, "Thandiwe and Cupertino") == "[NAME_1] and Cupertino"


def test_names_stay_masked_in_a_later_task_that_recalls_them(hosted, ask):
    assert "Wojtek Brzezicki wants a sale" in ask("What does memo.md say?", session_id="s", yes=True).answer
    hosted.rounds = [[call("simple_answer", answer="Noted.")]]
    ask("Keep that in mind", session_id="s")
    assert not re.search("Wojtek|Brzezicki|Thandiwe|Stone", json.dumps(hosted.bodies))
    assert "wants a sale" in text_of(hosted.bodies[-1])


def test_a_name_in_a_listing_is_masked(hosted, ask, folder):
    (folder / "Oyelaran Adebayo review.md").touch()
    hosted.rounds[0] = [call("list_directory", path=".")]
    ask("What do I have?", yes=True)
    assert "review.md" in text_of(hosted.bodies[-1])
    assert "Adebayo" not in json.dumps(hosted.bodies)


def test_a_files_old_name_stays_masked_until_consent(hosted, ask, folder):
    (folder / "Umbrella offer.txt").touch()
    hosted.rounds[0] = [call("move_file", path="Umbrella offer.txt", destination="first.txt")]
    ask("Tidy up")
    assert (folder / "first.txt").exists()
    assert "Umbrella" not in text_of(hosted.bodies[-1])


@pytest.mark.parametrize("protected_as", ["term", "client"])
@pytest.mark.parametrize("known_from", ["the SEC's list", "the file"])
def test_a_protected_companys_ticker_is_masked(hosted, ask, folder, configure, server, protected_as, known_from):
    client = "NVIDIA" if protected_as == "client" else None
    configure(privacy__terms="" if client else "NVIDIA")
    text = "NVDA is dear."
    if known_from == "the file":
        text = f"NVIDIA Corporation (Nasdaq: NVDA) sells chips. {text}"
    else:
        server.routes["/files/company_tickers.json"] = {"0": {"cik_str": 1, "ticker": "NVDA", "title": "NVIDIA CORP"}}
        configure(sources__edgar_url=server.url, sources__contact="Test test@example.com")
    (root := folder / "clients" / client if client else folder).mkdir(parents=True, exist_ok=True)
    (root / "memo.md").write_text(text)
    ask("What does memo.md say?", client=client, yes=True)
    assert "is dear" in text_of(hosted.bodies[-1])
    assert "NVDA" not in json.dumps(hosted.bodies)


def test_the_preview_is_the_next_request_and_more_can_be_masked(hosted, ask, new_task):
    task, waiting = new_task(), ask("What do my notes say?", session_id="s")
    run, sent_so_far = Runs(task.database, "local").get(waiting.run_id), len(hosted.bodies)
    assert "410 million" in wait_for(preview_request(task.settings, run))[-1].text
    mask_more(task.settings, run, "410 million")
    preview = wait_for(preview_request(task.settings, run))
    assert len(hosted.bodies) == sent_so_far

    ask("yes", session_id="s")
    sent = hosted.bodies[sent_so_far]["messages"]
    assert [(m.role, m.text) for m in preview if m.role != "assistant"] == [
        (m["role"], m["content"]) for m in sent if m["role"] != "assistant"
    ]
    assert "sold for [TERM_1]" in sent[-1]["content"]
    with pytest.raises(InputError, match="not waiting"):
        wait_for(preview_request(task.settings, Runs(task.database, "local").get(run.id)))


def test_the_preview_of_a_translation_holds_the_file(hosted, ask, new_task):
    hosted.rounds[0] = [call("translate_document", document="memo.md", target_language="German")]
    task, waiting = new_task(), ask("Translate memo.md into German")
    preview = wait_for(preview_request(task.settings, Runs(task.database, "local").get(waiting.run_id)))
    assert "] wants the depot sold" in preview[-1].text


def test_the_audit_keeps_each_request_for_its_client_until_a_task_that_it_may_quote_is_erased(hosted, ask, new_task):
    first = ask("What does memo.md say?", yes=True)
    ask("What does memo.md say now?")
    log = AuditLog(new_task().database, Scope())
    entries = [entry.id for entry in log.latest() if entry.has_body]
    assert [json.loads(log.body(entry)) for entry in entries] == hosted.bodies
    assert json.loads(briefroom("audit", "--show", entries[-1]).stdout) == hosted.bodies[-1]
    assert AuditLog(log.database, Scope(client="Other")).body(entries[-1]) == ""

    forget(log.database, Scope(), [first.run_id])
    assert (log.latest()[0].service, log.latest()[0].has_body) == ("Model", False)
    assert not any(map(log.body, entries))
