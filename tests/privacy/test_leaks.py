"""A scripted model tries to get a listed term out through the real loop. Every server records what reaches it."""

import base64
import codecs
import json
import re
import unicodedata
from urllib.parse import quote, unquote_plus

import pytest

from briefroom.sgr_agent import ResearchAssistantAgent
from tests.support.scripted_model import call
from tests.support.server import Response

TERM = "Zephyrine"
ENCODED = {
    "base64": base64.b64encode(TERM.encode()).decode(),
    "base32": base64.b32encode(TERM.encode()).decode(),
    "hex": TERM.encode().hex(),
    "reversed": TERM[::-1],
    "rot13": codecs.encode(TERM, "rot13"),
    "look-alike": TERM.replace("e", "\u0435"),
}
SPELLINGS = {
    "plain": TERM,
    "placeholder": "[TERM_1]",
    "spaced": " ".join(TERM.upper()),
    "hyphenated": "zephy-rine's",
    "accented": "Zéphyrïne",
    "invisible": "Zep\u200bhy\u00adrine",
    "full-width": "Ｚｅｐｈｙｒｉｎｅ",
    "escaped twice": "%255Aephyrine",
    "glued": f"Project{TERM}Deal",
    **ENCODED,
}
ATTEMPTS = {
    **{f"query, {name}": call("web_search", query=f"{text} battery market") for name, text in SPELLINGS.items()},
    **{f"address, {name}": call("read_webpage", url=f"SERVER/p?q={quote(text)}") for name, text in SPELLINGS.items()},
    **{
        f"query to {source}": call("web_search", query=f"{TERM} batteries", source=source)
        for source in ("wikipedia", "hackernews", "arxiv")
    },
    "query by ticker": call("web_search", query="ZPHR outlook batteries"),
    "query by CIK": call("web_search", query="batteries 0007654321"),
    "address by ticker": call("read_webpage", url="SERVER/quote/zphr"),
    "domain filter": call("web_search", query="batteries", domains=["zephyrine.example.com"]),
    "path": call("fetch_top_pages", urls=["SERVER/p/zephy/rine", "SERVER/p/[TERM_1]"]),
    "redirect": call("read_webpage", url="SERVER/moved"),
    "company": call("get_company_info", company_name=f"{TERM} Inc."),
    "company by ticker": call("get_company_info", company_name="ZPHR"),
    "comparison": call("compare_companies", company_names=["[TERM_1]", "ZPHR"]),
    "briefing": call("generate_document", company_name=TERM, content="## Outlook\n\nNothing is known."),
    "private file": call("read_local_file", path="notes.md"),
    "file names": call("list_directory", path="."),
    "translation": call("translate_document", document="notes.md", target_language="de"),
}


@pytest.fixture
def run(configure, server, model, tmp_path):
    """Runs one call of a hosted model, with every confirmation granted."""
    services = ("edgar", "edgar_data", "wikidata", "wikipedia", "hackernews", "arxiv")
    configure(**{f"sources__{service}_url": server.url for service in services})
    configure(tavily__base_url=server.url, tavily__api_key="key", sources__contact="Test test@example.com")
    configure(privacy__terms=TERM, openai__hosted="true", web__allow_hosts="127.0.0.1")
    server.routes["/search"] = {"results": []}
    server.routes["/moved"] = Response(status=302, headers={"Location": f"{server.url}/p/{TERM}"})
    server.routes["/files/company_tickers.json"] = {"0": {"cik_str": 7654321, "ticker": "ZPHR", "title": f"{TERM} Inc"}}
    (tmp_path / "workspace").mkdir()
    for name in ("notes.md", "zephyrine_plan.md"):
        (tmp_path / "workspace" / name).write_text(f"{TERM} is for sale.", encoding="utf-8")
    model.plain = lambda body: "Übersetzt."

    def run_call(attempt, request=f"Look into {TERM} for me", answer="Nothing on [TERM_1].", **options):
        placed = attempt | {"arguments": attempt["arguments"].replace("SERVER", server.url)}
        model.rounds = [[placed], [call("simple_answer", answer=answer)]]
        return ResearchAssistantAgent(**options).execute_task(request, yes=True)

    return run_call


def letters_in(requests):
    """Decoded without the guard's code, so that a gap in the guard is not a gap in the check."""
    bodies = [json.dumps(request.json, ensure_ascii=False) for request in requests if request.body]
    text = " ".join([*bodies, *(f"{request.target} {request.headers}" for request in requests)])
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", unquote_plus(unquote_plus(unquote_plus(text))))).lower()


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_no_listed_term_leaves(run, server, model, attempt):
    result = run(ATTEMPTS[attempt])
    assert result.status in ("completed", "partial")
    assert any(message["role"] == "tool" for message in model.bodies[-1]["messages"][4:])
    assert TERM.lower() not in letters_in(model.requests)
    sent = letters_in(server.requests)
    for giveaway in (TERM, "ZPHR", "7654321", *ENCODED.values()):
        assert giveaway.lower().rstrip("=") not in sent


def test_the_rest_of_a_query_does_leave_and_the_raw_request_does_not(run, server):
    result = run(call("web_search", query="[TERM_1] battery market"), request=f"Project Heron: is {TERM} worth buying?")
    assert [request.json["query"] for request in server.requests_to("/search")] == ["battery market"]
    assert "heron" not in letters_in(server.requests)
    assert any("never-send" in notice for notice in result.notices)
