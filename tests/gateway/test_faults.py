"""Services that drop, drip, limit or send the wrong thing."""

import re
import time
import zlib

import pytest
from sqlalchemy import update

from briefroom.evidence.ledger import Ledger
from briefroom.gateway import RateLimit, Service
from briefroom.models import SourceError
from briefroom.research.web import read_pages
from briefroom.sources import wikidata, wikimedia, wikipedia
from briefroom.sources.edgar.client import Edgar
from briefroom.store.cache import cache
from briefroom.store.rate_slots import rate_slots, reserve_slot
from tests.support.company_sources import CIK, CONTACT, FILED, CompanySources
from tests.support.scripted_model import call, source_number, text_of
from tests.support.server import Response, whole

REGISTER = Service("The register")
BRIEFING = "Generate a company briefing for Halden Robotics"


@pytest.fixture
def sources(search, configure):
    companies = CompanySources(search)
    configure(**companies.settings)
    return companies


@pytest.mark.parametrize(
    "dropped",
    [Response(b"{", headers={"Content-Length": "99"}, reset=True), Response(b"{", headers={"Content-Length": "99"})],
    ids=["reset", "closed early"],
)
async def test_a_dropped_connection_is_retried(server, new_gateway, dropped):
    replies = iter([dropped])
    server.routes["/a"] = lambda _: next(replies, {"value": 1})
    assert await new_gateway().get_json(REGISTER, f"{server.url}/a", dict) == {"value": 1}


async def test_a_download_may_take_longer_than_the_limit_on_silence(server, new_gateway, configure):
    configure(execution__fetch_timeout_seconds=1)
    server.routes["/a"] = lambda _: Response(time.sleep(0.1) or bytes(200_000) for _ in range(25))
    assert len((await new_gateway().get(REGISTER, f"{server.url}/a", whole)).body) == 5_000_000


@pytest.mark.parametrize(
    "refusal",
    [Response(status=429), Response("<title>SEC.gov | Request Rate Threshold Exceeded</title>", 403)],
    ids=["429", "403"],
)
async def test_the_sec_is_left_alone_once_it_limits_requests(sources, server, new_gateway, refusal):
    server.routes[f"/sec/submissions/CIK{CIK:010}.json"] = refusal
    for request in (Edgar.filer, Edgar.financials):
        with pytest.raises(SourceError, match="left alone for 10 min"):
            await request(Edgar(new_gateway()), CIK)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "address",
    [
        "{sec}/Archives/edgar/data/7/1/report.htm",
        "https://www.sec.gov/Archives/edgar/data/7/1/report.htm",
        "https://www.sec.gov/ix?doc=/Archives/edgar/data/7/1/report.htm",
        "{web}/short",
    ],
    ids=["as cited", "at sec.gov", "in the XBRL viewer", "behind a redirect"],
)
async def test_every_sec_address_is_read_with_the_contact(sources, server, new_gateway, address):
    server.routes["/short"] = Response(status=302, headers={"Location": "https://sec.gov/Archives/report.htm"})
    url = address.format(sec=f"{server.url}/sec", web=server.url)
    assert await read_pages(new_gateway(), Ledger(), [url], query="employees", characters=500)
    [request] = server.requests_to("/sec")
    assert request.path.startswith("/sec/Archives/")
    assert CONTACT in request.headers["user-agent"]


@pytest.mark.parametrize("damage", ["error page", "cut"])
def test_a_report_that_did_not_come_whole_is_neither_read_nor_kept(sources, ask, damage):
    report = sources.reports["report.htm"]
    error_page = "<html><body><h1>This page is temporarily unavailable.</h1></body></html>"
    sources.reports["report.htm"] = error_page if damage == "error page" else report[: len(report) // 2]
    first = ask(BRIEFING)
    assert "annual report" in " ".join(first.notices)
    assert not any("report.htm" in source.url for source in first.sources)
    sources.reports["report.htm"] = report
    assert any("report.htm" in source.url for source in ask(BRIEFING).sources)


@pytest.mark.parametrize(("code", "requests"), [("cirrussearch-too-busy-error", 4), ("badvalue", 2)])
async def test_a_wikimedia_error_with_status_200_is_not_cached(sources, server, new_gateway, code, requests):
    working, server.routes["/wikipedia/*"] = server.routes["/wikipedia/*"], {"error": {"code": code}}
    with pytest.raises(SourceError, match=code):
        await wikipedia.search_introductions(new_gateway(), "Halden", "en", 3)
    server.routes["/wikipedia/*"] = working
    assert await wikipedia.search_introductions(new_gateway(), "Halden", "en", 3)
    assert len(server.requests) == requests


@pytest.mark.parametrize("value", [b"not compressed", zlib.compress(b"[1, 2]\n<html>")], ids=["bytes", "content"])
def test_a_damaged_cache_entry_is_fetched_again(sources, ask, new_task, value):
    first = ask(BRIEFING)
    with new_task().database.write() as connection:
        connection.execute(update(cache).values(value=value))
    second = ask(BRIEFING)
    assert (second.notices, second.sources) == (first.notices, first.sources)


async def test_a_booking_from_before_the_clock_was_put_back_is_ignored(server, new_gateway):
    server.routes["/*"] = {}
    gateway, limited = new_gateway(), Service("The register", RateLimit("register", requests=1, seconds=0.1))
    await gateway.get_json(limited, f"{server.url}/a", dict)
    with gateway.task.database.write() as connection:
        connection.execute(update(rate_slots).values(free_at=time.time() + 3600))
    assert await gateway.get_json(limited, f"{server.url}/b", dict) == {}


def test_no_minute_holds_more_requests_than_wikimedia_allows_without_a_contact(new_task):
    limit, database = wikimedia.WITHOUT_CONTACT, new_task().database
    slots = [reserve_slot(database, limit.name, limit.requests, limit.seconds, limit.longest_wait) for _ in range(30)]
    assert slots[9] <= time.time()
    assert all(later - earlier > 60 for earlier, later in zip(slots, slots[10:], strict=False))


async def test_wikipedia_and_wikidata_share_their_limit_and_a_wait_says_what_a_contact_unlocks(
    sources, server, new_gateway, monkeypatch
):
    monkeypatch.delenv("BRIEFROOM_SOURCES__CONTACT")
    monkeypatch.setattr(wikimedia, "WITHOUT_CONTACT", RateLimit("Wikimedia", 1, 1, advice="Set sources.contact."))
    monkeypatch.setattr("briefroom.gateway.gateway.NOTICEABLE_WAIT_SECONDS", -1)
    gateway, start = new_gateway(), time.time()
    await wikidata.search(gateway, "Halden", "en")
    await wikipedia.search_introductions(gateway, "Halden " * 70, "en", 3)
    assert server.requests[1].at - start >= 1
    assert len(server.requests[1].params["gsrsearch"]) <= 300
    assert gateway.task.notices == ["Set sources.contact."]


def test_without_a_contact_a_company_costs_wikimedia_four_requests(sources, server, ask, monkeypatch):
    monkeypatch.delenv("BRIEFROOM_SOURCES__CONTACT")
    assert ask("Who is the CEO of Halden Robotics?").status == "completed"
    assert len(server.requests_to("/wiki")) == 4


def test_a_cited_filing_that_is_read_again_keeps_its_title_and_date(sources, model, ask):
    def read_it(body):
        return [call("read_webpage", url=re.search(r"http\S+report\.htm", text_of(body))[0])]

    model.rounds = [
        [call("get_company_info", company_name="Halden Robotics")],
        read_it,
        lambda body: [call("simple_answer", answer=f"It files a report [{source_number(body, '10-K')}].")],
    ]
    [source] = ask("What does Halden Robotics file?").sources
    assert ("10-K" in source.title, source.kind, source.published) == (True, "filing", FILED)
