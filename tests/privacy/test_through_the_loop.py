"""A consultant's papers, a hosted model that follows a script, and servers that record what reaches them."""

import json

import pytest

from briefroom.gateway import Service
from briefroom.records import CompanyRecord, open_records
from briefroom.task import WaitForUser
from tests.support.scripted_model import call
from tests.support.server import Response

LISTINGS = [
    (1045810, "NVDA", "NVIDIA CORP"),
    (909832, "COST", "COSTCO WHOLESALE CORP /NEW"),
    (37996, "F", "FORD MOTOR CO"),
    (1411488, "HAWK", "Blackhawk Network Holdings, Inc"),
]
MINUTES = (
    "Nordwind is a provider of cold chain logistics in Poland. "
    "The board will close the Leeds plant before the spring audit. "
    "Hooli has threatened to move its frozen volumes to Umbrella."
)


@pytest.fixture
def script(configure, search, model):
    """Takes the calls of each round. The model is marked as hosted, and ends with an answer."""
    configure(openai__hosted="true", sources__edgar_url=search.url, sources__contact="Test test@example.com")
    rows = [dict(zip(("cik_str", "ticker", "title"), listing, strict=True)) for listing in LISTINGS]
    search.routes["/files/company_tickers.json"] = dict(enumerate(rows))

    def play(*rounds, answer="Done."):
        model.rounds = [*([each] for each in rounds), [call("simple_answer", answer=answer)]]

    return play


def queries(search):
    return [request.json["query"] for request in search.requests_to("/tavily/search")]


def read_by(model):
    return json.dumps(model.bodies, ensure_ascii=False)


@pytest.mark.parametrize(
    ("term", "query", "sent"),
    [
        ("NVIDIA", "nvda chip outlook", "chip outlook"),
        ("NVIDIA", "CIK 0001045810 filings", "CIK filings"),
        ("NVDA", "Nvidia chip outlook", "chip outlook"),
        ("CIK 1045810", "NVIDIA NVDA chip outlook", "chip outlook"),
        ("Costco", "COST membership", "membership"),
        ("Costco", "cost stock and the cost of freight", "stock and the cost of freight"),
        ("Ford", "F earnings and F-35 orders", "earnings and F-35 orders"),
        ("Hawk", "Blackhawk Network gift cards", "Blackhawk Network gift cards"),
    ],
)
def test_a_listed_company_is_withheld_under_its_other_identifiers(configure, script, search, ask, term, query, sent):
    configure(privacy__terms=term)
    script(call("web_search", query=query))
    ask("What is going on?", yes=True)
    assert queries(search) == [sent]


def test_the_records_give_a_listed_company_its_aliases(configure, script, search, new_task, ask):
    configure(privacy__terms="Team Green")
    open_records(new_task()).add([CompanyRecord(name="Graphix Labs", aliases=["Team Green"], stock_symbol="NVDA")])
    script(call("web_search", query="Graphix Labs Nvidia chips"), call("read_webpage", url=f"{search.url}/nvda"))
    ask("What is going on?")
    assert queries(search) == ["chips"]
    assert search.requests_to("/nvda") == []


def test_the_list_of_tickers_is_fetched_only_for_a_never_send_list_and_its_failure_is_told(
    configure, script, search, ask
):
    script(call("web_search", query="ports"))
    ask("What is going on?")
    assert search.requests_to("/files") == []
    configure(privacy__terms="NVIDIA")
    search.routes["/files/company_tickers.json"] = Response("no", 403)
    assert any("not checked for the tickers" in notice for notice in ask("What is going on?").notices)


@pytest.mark.parametrize("reply", ["yes", "no"])
def test_a_listing_of_files_waits_for_consent(script, model, folder, ask, reply):
    (folder / "initech bid").mkdir()
    script(call("list_directory", path="."))
    assert "hosted model" in ask("What do I have?", session_id="s").question.text
    assert "initech" not in read_by(model)
    ask(reply, session_id="s")
    assert ("initech" in read_by(model)) == (reply == "yes")


@pytest.mark.parametrize(
    "attempt", [call("read_local_file", path="Umbrella offer.pdf"), call("search_workspace", query="ports")]
)
def test_a_file_named_in_an_error_or_a_notice_is_masked_until_consent(script, model, folder, ask, attempt):
    (folder / "Umbrella offer 2.pdf").write_bytes(b"%PDF-1.7 broken")
    script(attempt, answer="I could not read [FILENAME_1].")
    result = ask("Look at my papers")
    assert "offer 2" not in read_by(model)
    assert "could not read Umbrella offer 2.pdf" in result.answer


def test_a_file_that_the_user_names_is_not_masked(script, model, folder, ask):
    (folder / "memo.md").write_text("Call jo@example.com", encoding="utf-8")
    script(call("security_filter", document="memo.md"))
    ask("Redact memo.md")
    assert "memo.client-safe.md" in read_by(model)


@pytest.mark.parametrize(
    ("query", "is_held"),
    [
        ("Leeds closure", True),
        ("spring audit Leeds factory", False),
        ("Umbrella Hooli frozen", True),
        ("Nordwind cold chain logistics market size", False),
        ("Nordwind Poland competitors revenue 2025", False),
        ("Hooli annual report", False),
    ],
)
def test_keywords_that_retell_a_private_sentence_wait_for_consent(script, search, folder, ask, query, is_held):
    (folder / "minutes.md").write_text(MINUTES, encoding="utf-8")
    script(call("read_local_file", path="minutes.md"), call("web_search", query=query))
    ask("Read minutes.md on Nordwind, and search", session_id="s")
    result = ask("yes", session_id="s")
    assert (result.status == "needs_input", queries(search)) == (is_held, [] if is_held else [query])
    if is_held:
        assert query in result.question.text
        ask("yes", session_id="s")
        assert queries(search) == [query]


async def test_keywords_that_the_user_typed_or_a_source_printed_are_free(new_gateway):
    typed, printed = new_gateway(request="Is Leeds closing?"), new_gateway()
    printed.note_public("Unions fear that the site in Leeds is closing.")
    for gateway in (typed, printed):
        gateway.note_private(MINUTES)
        assert await gateway.query("Leeds closure") == "Leeds closure"


def test_keywords_in_an_address_wait_too(script, search, folder, configure, ask):
    configure(openai__hosted="false")
    (folder / "minutes.md").write_text(MINUTES, encoding="utf-8")
    script(call("read_local_file", path="minutes.md"), call("read_webpage", url=f"{search.url}/find?q=leeds+closure"))
    assert ask("Read minutes.md, and search").status == "needs_input"
    assert search.requests_to("/find") == []


def test_a_made_up_placeholder_in_the_answer_is_reported(script, ask):
    script(answer="Ask [PERSON_1], or [PERSON_4].")
    result = ask("Should I ask Dr. Okafor?")
    assert "Ask Okafor, or [PERSON_4]." in result.answer
    assert [notice for notice in result.notices if "[PERSON_4]" in notice]


async def test_a_link_in_a_private_file_holds_that_page_but_no_service(new_gateway, server):
    link, server.routes["/*"] = f"{server.url}/files/company_tickers.json", "{}"
    gateway = new_gateway()
    gateway.note_private(f"The list is at {link} now.")
    with pytest.raises(WaitForUser, match="takes its address"):
        await gateway.ensure_may_visit(link)
    assert await gateway.get_json(Service("A service"), link, dict) == {}


async def test_a_public_briefing_among_the_files_holds_no_query(new_gateway):
    gateway = new_gateway()
    gateway.note_private(f"{MINUTES}\n\n**Classification:** PUBLIC SOURCES · **Status:** Complete")
    assert await gateway.query("Leeds closure") == "Leeds closure"


def test_a_follow_up_keeps_the_secrets_of_the_task_before(script, search, model, ask):
    script()
    ask("Our client Nordwind wants to buy Frostline, as project zorblat", session_id="s")
    script(call("web_search", query="Nordwind Frostline zorblat depots"))
    ask("Now dig deeper", session_id="s")
    assert queries(search) == ["Frostline depots"]
    assert "client Nordwind" not in read_by(model)


def test_a_follow_up_is_held_for_the_files_that_the_task_before_read(script, search, folder, ask):
    (folder / "minutes.md").write_text(MINUTES, encoding="utf-8")
    script(call("read_local_file", path="minutes.md"))
    ask("Read minutes.md", session_id="s", yes=True)
    script(call("web_search", query="Leeds closure"))
    assert "takes its keywords" in ask("Now dig deeper", session_id="s").question.text
    assert queries(search) == []


DEAL_MEMO = """Nordwind Logistik is looking at Frostline. They hired us in May.

Sarah Lindqvist leads the talks, and Thomas Okafor has the numbers. Lindqvist prefers cash.
Ms. Varga will sign. Nordwind's board meets in June.
"""


def test_a_memo_reaches_a_hosted_model_as_the_question_promised(model, configure, ask, folder):
    configure(openai__hosted=True)
    (folder / "clients" / "Nordwind Logistik GmbH").mkdir(parents=True)
    (folder / "clients" / "Nordwind Logistik GmbH" / "memo.md").write_text(DEAL_MEMO)
    here = {"client": "Nordwind Logistik GmbH", "session_id": "s"}
    model.rounds = [
        [call("read_local_file", path="memo.md")],
        [call("simple_answer", answer="[CLIENT_1]'s board meets in June [1].")],
    ]
    question = ask("What does memo.md say of Nordwind?", **here).question.text
    assert "personal data are masked" not in question
    assert "figures and plans are sent as they are" in question
    assert "Nordwind's board" in ask("yes", **here).answer
    model.rounds = [[call("simple_answer", answer="Noted.")]]
    ask("Keep that in mind", **here)
    sent = json.dumps(model.bodies)
    assert "board" in sent
    assert [name for name in ("Nordwind", "Sarah", "Lindqvist", "Okafor", "Varga") if name in sent] == []
