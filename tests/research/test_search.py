from datetime import date

import pytest
from ddgs.engines import ENGINES
from ddgs.engines.bing_news import BingNews

from briefroom.models import SourceError, TaskOptions
from briefroom.research.web import SearchRequest, search
from tests.readers.samples import article
from tests.research.prose import filler
from tests.support.server import LoopbackServer, Response

FEED = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/abs/1</id><title>Small LLM</title>
<published>2025-01-02T00:00:00Z</published><summary>LLM inference takes 3 ms.</summary></entry></feed>"""


def result(url, text, **fields):
    return {"title": "Page", "url": url, "content": text[:100], "raw_content": text} | fields


def results(*listed):
    return {"results": list(listed)}


def duckduckgo(*links):
    return "".join(f'<div class="body"><h2>Acme</h2><a href="{url}">{text}</a></div>' for url, text in links)


@pytest.fixture
def ask(new_gateway, ledger):
    async def run(query, characters=4000, options=None, **fields):
        gateway = new_gateway(options=options or TaskOptions())
        run.notices = gateway.task.notices
        passages = await search(gateway, ledger, SearchRequest(query=query, **fields), characters=characters)
        assert all(ledger.get(each.n).text.startswith(each.text, each.start) for each in passages)
        return "\n".join(passage.text for passage in passages)

    return run


@pytest.mark.parametrize("query", ["Acme", "Acme revenue, staff and patents", "acme company overview key facts"])
async def test_facts_at_the_top_middle_and_end_of_eight_pages_arrive_in_one_round_trip(web, ask, query):
    facts, pages = [], []
    for n in range(8):
        planted = (
            f"Unit revenue was ${n + 11}.4 million.",
            f"Acme has {n + 2},310 staff.",
            f"It holds {n + 71} patents.",
        )
        text = f"{planted[0]} {filler(7500, n, 'Acme')} {planted[1]} {filler(7500, n + 9, 'Acme')} {planted[2]}"
        facts += planted
        pages.append(result(f"{web.url}/{n}", text, title=f"Acme report {n}"))
    web.routes["/search"] = results(*pages)
    text = await ask(query, 14_000)
    assert [fact for fact in facts if fact not in text] == []
    assert sorted(request.path for request in web.requests) == ["/en/w/api.php", "/search"]


async def test_one_page_has_one_number_and_unshown_pages_have_none(web, ask, ledger):
    page = result("https://a.test/x", "Acme makes [anvils](https://a.test/(y)). ![logo](https://a.test/l.png)")
    web.routes["/search"] = results(result("https://b.test", "Soup recipes."), page, None, {"url": "javascript:x"})
    assert await ask("Acme anvils") == "Acme makes anvils."
    web.routes["/search"] = results(page | {"url": "https://www.a.test/x/?utm_source=z"})
    await ask("Acme products")
    assert [(source.n, source.url) for source in ledger] == [(1, "https://a.test/x")]


async def test_keyless_search_reads_the_top_three_pages(web, ask, configure):
    configure(search__provider="duckduckgo")
    web.routes["/duckduckgo"] = duckduckgo(*((f"{web.url}/p/{n}", f"Acme snippet {n}") for n in range(5)))
    web.routes["/p/*"] = lambda request: article("Acme", filler(900), f"Acme sold 7{request.path[-1]} anvils.")
    web.routes["/p/1"] = Response(status=403)
    text = await ask("Acme anvils")
    assert all(part in text for part in ("70 anvils", "72 anvils", "snippet 1", "snippet 4"))
    assert len(web.requests_to("/p/")) == 3
    assert "snippet" in ask.notices[0]


async def test_keyless_search_goes_through_the_system_proxy(web, ask, configure, monkeypatch):
    configure(search__provider="duckduckgo")
    with LoopbackServer() as proxy:
        for name, value in {"http_proxy": proxy.url, "no_proxy": ""}.items():
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.upper(), value)
        proxy.routes["/duckduckgo"] = duckduckgo(("https://a.test", "Acme makes anvils."))
        assert await ask("Acme", source="web", depth="quick") == "Acme makes anvils."
    assert web.requests == []


@pytest.mark.parametrize(
    "reply",
    [Response(status=202), Response(status=429), Response("<html>"), Response([1]), Response({"error": "down"})],
)
async def test_a_failed_search_is_unavailable_and_not_empty(web, ask, reply):
    web.routes["/search"] = reply
    with pytest.raises(SourceError, match=r"^Search is unavailable: Tavily"):
        await ask("Acme")
    assert web.requests_to("/duckduckgo") == []


async def test_an_empty_result_is_empty(web, ask):
    web.routes["/search"] = results()
    assert (await ask("Acme"), ask.notices) == ("", [])


async def test_auto_backs_off_and_then_tries_the_next_provider(web, ask, configure):
    configure(search__provider="auto")
    web.routes |= {"/search": Response(status=429), "/duckduckgo": Response(status=202)}
    with pytest.raises(SourceError, match=r"unavailable: Tavily.*429.*DuckDuckGo"):
        await ask("Acme")
    assert len(web.requests_to("/search")) == 3
    web.routes["/duckduckgo"] = duckduckgo(("https://a.test", "Acme makes anvils."))
    assert await ask("Acme", depth="quick") == "Acme makes anvils."
    assert "Keyless search was used instead" in ask.notices[0]


async def test_a_wrong_key_is_named_but_not_shown(web, ask):
    web.routes["/search"] = Response({"detail": {"error": "Bad key tvly-secret-key"}}, 401)
    with pytest.raises(SourceError, match="refused the API key") as failure:
        await ask("Acme")
    assert "secret" not in str(failure.value)


async def test_queries_are_capped_cached_and_not_sent_offline(web, ask, configure):
    web.routes["/search"] = results(result("https://a.test", "Acme makes anvils."))
    query, offline = "Acme anvils " * 75, TaskOptions(offline=True)
    assert await ask(query) == await ask(query) == await ask(query, options=offline) == "Acme makes anvils."
    with pytest.raises(SourceError, match="offline"):
        await ask("Zeta", options=offline)
    assert [len(request.json["query"]) <= 400 for request in web.requests_to("/search")] == [True]
    configure(search__cache_hours=0)
    await ask(query)
    assert len(web.requests_to("/search")) == 2


async def test_domains_are_enforced_on_results(web, ask, ledger):
    hosts = ["news.a.test", "nota.test", "a.test.b.test"]
    web.routes["/search"] = results(*(result(f"https://{host}/", f"Acme {n}") for n, host in enumerate(hosts)))
    assert await ask("Acme", domains=["https://www.A.test/news"]) == "Acme 0"
    assert [request.json["include_domains"] for request in web.requests] == [["a.test"]]


async def test_results_are_dated_by_engine_address_or_page_and_held_to_the_range(web, ask, ledger):
    web.routes["/dated"] = article("Acme", "Acme grew 3%.", head='<meta name="date" content="2025-05-03">')
    web.routes["/undated"] = article("Acme", "Acme grew 4%.")
    web.routes["/search"] = results(
        result("https://a.test/", "Acme grew 1%.", published_date="Thu, 01 May 2025 09:00:00 GMT"),
        result("https://a.test/2025/05/02/x", "Acme grew 2%."),
        result(f"{web.url}/dated", "Acme grew 3%."),
        result(f"{web.url}/undated", "Acme grew 4%."),
        result("https://a.test/2019/05/02/x", "Acme grew 5%."),
    )
    await ask("Acme", news=True, since=date(2025, 1, 1))
    assert sorted((source.published.day, source.kind) for source in ledger) == [(1, "news"), (2, "news"), (3, "news")]
    assert "date could not be found" in ask.notices[0]
    assert web.requests[0].json.items() >= {"topic": "news", "start_date": "2025-01-01"}.items()


async def test_other_sources_join_where_they_suit_and_one_that_fails_is_a_notice(web, ask, ledger):
    story = {"objectID": "7", "title": "LLM inference tips", "points": 9, "created_at": "2025-02-03T00:00:00Z"}
    web.routes |= {"/search": results(), "/api/v1/search": {"hits": [story]}, "/api/query": FEED}
    web.routes["/en/w/api.php"] = Response(status=404)
    await ask("papers on LLM inference")
    assert {source.url for source in ledger} == {"https://news.ycombinator.com/item?id=7", "https://arxiv.org/abs/1"}
    assert web.requests_to("/api/query")[0].params["search_query"] == "all:llm AND all:inference"
    assert ["Wikipedia" in notice for notice in ask.notices] == [True]
    await ask("price of cocoa")
    assert len(web.requests_to("/api/")) == 2


async def test_one_source_can_be_asked_alone(web, ask):
    web.routes["/api/query"] = FEED
    assert "3 ms" in await ask("inference", source="arxiv")
    assert [request.path for request in web.requests] == ["/api/query"]


async def test_thorough_asks_again_for_what_was_left_open(web, ask):
    def answer(request):
        if request.json["query"] == "Acme lawsuits":
            return results(result("https://c.test", "Acme faces 3 lawsuits."))
        return results(*(result(f"https://{n}.test", f"Acme revenue was ${n} million.") for n in (1, 2)))

    web.routes["/search"] = answer
    assert "lawsuits" not in await ask("Acme revenue and lawsuits")
    assert "3 lawsuits" in await ask("Acme revenue and lawsuits", depth="thorough")


async def test_recorded_news_is_dated_from_its_pages(recorded_web, ask, ledger):
    await ask("Apple MacBook keyboard news", news=True)
    assert (ledger.get(1).published.year, ledger.get(1).kind) == (2019, "news")


async def test_a_date_that_ddgs_worked_out_from_words_is_not_cited(web, ask, ledger, configure, monkeypatch):
    configure(search__provider="duckduckgo")
    monkeypatch.setattr(BingNews, "search_url", f"{web.url}/bing")
    monkeypatch.setitem(ENGINES, "news", {"bing": BingNews})
    web.routes["/bing"] = (
        f'<div class="newsitem" data-title="Acme opens a plant" url="{web.url}/plant">'
        '<span aria-label="1 year ago"></span><div class="snippet">Acme opened a plant in Kiel.</div></div>'
    )
    await ask("Acme plant", news=True)
    assert [(source.title, source.published) for source in ledger] == [("Acme opens a plant", None)]


async def test_tavily_is_not_given_a_range_of_one_day(web, ask):
    web.routes["/search"] = {"results": []}
    await ask("Acme", since=date(2025, 1, 1), until=date(2025, 1, 1))
    assert web.requests[0].json.items() >= {"start_date": "2025-01-01", "end_date": "2025-01-02"}.items()


async def test_the_passage_on_the_question_leads_those_that_only_hold_figures(web, ask):
    history = "Acme paid $1 million for 100,000 shares in 1979. Acme gave its founder a stipend of $120,000."
    text = f"{history}\n\n{filler(3000)}\n\nThe chief operating officer of Acme is Robin Works."
    web.routes["/search"] = results(result(f"{web.url}/acme", text, title="Acme"))
    assert "Robin Works" in (await ask("Acme COO", characters=5000)).partition("stipend")[0]


async def test_news_of_another_company_is_not_fetched(web, ask):
    pages = {"Acme": "Acme opened a plant.", "Globex": f"Globex grew. {filler(5000)} It sells to Acme."}
    web.routes["/search"] = results(*(result(f"{web.url}/{name}", text, title=name) for name, text in pages.items()))
    await ask("Acme news", news=True)
    assert [request.path for request in web.requests if request.path in ("/Acme", "/Globex")] == ["/Acme"]


async def test_a_long_page_on_another_company_gives_only_what_it_says_of_this_one(web, ask):
    text = f"Globex rebuilt its supply chain for $5 million.\n\n{filler(25_000)}\n\nAcme is in its supply chain."
    web.routes["/search"] = results(result(f"{web.url}/globex", text, title="Globex"))
    found = await ask("Acme supply chain")
    assert ("Acme is in" in found, "Globex rebuilt" in found) == (True, False)
