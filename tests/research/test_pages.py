import gzip
import itertools
import ssl
import time

import pytest
import trustme

from briefroom.gateway import network, pages
from briefroom.gateway.network import is_allowed, may_be_public
from briefroom.gateway.pages import PageFetcher
from briefroom.models import SourceError, TaskOptions
from briefroom.research.web import read_pages
from tests.readers.samples import article, pdf
from tests.research.prose import filler
from tests.support.server import LoopbackServer, Response, whole

PRIVATE = """127.0.0.1 127.1 0x7f.1 0177.0.0.1 2130706433 0.0.0.0 0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1
100.64.0.1 224.0.0.1 255.255.255.255 ::1 :: fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1
64:ff9b::a00:1 2002:7f00:1:: localhost LOCALHOST. app.localhost printer.local db.internal intranet 127.0.0.1."""


def fetch_page(gateway, url):
    return PageFetcher(gateway, obey_robots=False).fetch(url, whole)


def redirect(to):
    return Response(status=302, headers={"Location": to})


@pytest.fixture
def names(monkeypatch):
    """Names under .test count as public and resolve as the test says, with no proxy in the way."""
    answers = {}

    async def look_up(host):
        return [answers[host].pop(0)]

    monkeypatch.setattr(pages, "look_up", look_up)
    monkeypatch.setattr(network, "_LOCAL_ENDINGS", ())
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "*")
    return answers


def test_private_hosts_are_known_in_every_spelling():
    assert [host for host in PRIVATE.split() if may_be_public(host)] == []
    assert all(
        map(may_be_public, ["example.com", "1password.com", "93.184.216.34", "2606:4700::1", "64:ff9b::808:808"])
    )


def test_allowed_hosts_match_exactly():
    entries = ["Wiki.corp:8080", "*.docs.corp"]
    assert is_allowed("wiki.corp", 8080, entries)
    assert is_allowed("a.docs.corp", 80, entries)
    assert not is_allowed("wiki.corp", 80, entries)
    assert not is_allowed("evildocs.corp", 80, entries)


@pytest.mark.parametrize(
    "url", ["notes.md", "/notes.md", "file:///notes.md", "ftp://a.test/", "http://", "http://[", "{}"]
)
async def test_local_paths_and_private_pages_are_refused(new_gateway, server, url):
    with pytest.raises(SourceError, match="refused"):
        await fetch_page(new_gateway(), url.format(server.url))
    assert server.requests == []


async def test_every_redirect_is_checked(new_gateway, server, configure):
    configure(web__allow_hosts=f"127.0.0.1:{server.server_port}")
    with LoopbackServer() as private:
        server.routes |= {"/a": redirect("/b"), "/b": redirect(private.url), "/file": redirect("file:///notes.md")}
        server.routes["/loop"] = redirect("/loop")
        for path, cause in {"/a": "private address", "/file": "not a web address", "/loop": "more than 5"}.items():
            with pytest.raises(SourceError, match=cause):
                await fetch_page(new_gateway(), server.url + path)
        assert private.requests == []


@pytest.mark.parametrize("behind_proxy", [False, True])
async def test_a_public_name_with_a_private_address_is_refused(new_gateway, server, names, monkeypatch, behind_proxy):
    names["site.test"] = ["127.0.0.1"]
    monkeypatch.setattr(pages, "proxy_for", lambda *_: server.url if behind_proxy else None)
    with pytest.raises(SourceError, match="private address"):
        await fetch_page(new_gateway(), f"http://site.test:{server.server_port}/")
    assert server.requests == []


async def test_the_checked_address_is_the_one_connected_to(new_gateway, server, names, monkeypatch):
    monkeypatch.setattr(pages, "is_public", lambda address: address.is_loopback)
    names["site.test"] = ["127.0.0.1"]
    server.routes["/"] = "hello"
    reply = await fetch_page(new_gateway(), f"http://user:word@site.test:{server.server_port}/#top")
    assert (reply.body, reply.url) == (b"hello", f"http://site.test:{server.server_port}/")
    assert server.requests[0].headers["host"] == f"site.test:{server.server_port}"
    assert "authorization" not in server.requests[0].headers


async def test_the_certificate_is_checked_against_the_name(new_gateway, names, monkeypatch, tmp_path, configure):
    authority, serving = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("site.test").configure_cert(serving)
    authority.cert_pem.write_to_path(tmp_path / "root.pem")
    configure(web__ca_file=tmp_path / "root.pem")
    monkeypatch.setattr(pages, "is_public", lambda address: address.is_loopback)
    names |= {"site.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}
    secure = LoopbackServer()
    secure.socket = serving.wrap_socket(secure.socket, server_side=True)
    secure.routes["/"] = "hello"
    with secure:
        assert (await fetch_page(new_gateway(), f"https://site.test:{secure.server_port}/")).body == b"hello"
        with pytest.raises(SourceError, match="Hostname mismatch"):
            await fetch_page(new_gateway(), f"https://other.test:{secure.server_port}/")


async def test_a_redirect_cannot_carry_a_never_send_term(new_gateway, web, configure):
    configure(privacy__terms="Bluebird")
    web.routes["/a"] = redirect("/bluebird")
    with pytest.raises(SourceError, match="not sent"):
        await fetch_page(new_gateway(), f"{web.url}/a")
    assert [request.path for request in web.requests] == ["/a"]


@pytest.mark.parametrize(
    ("body", "headers", "cause"),
    [
        (lambda: itertools.repeat(b"x" * 9999), {}, "limit"),
        (lambda: gzip.compress(bytes(3_000_000)), {"Content-Encoding": "gzip"}, "limit"),
        (lambda: gzip.compress(gzip.compress(b"x")), {"Content-Encoding": "gzip, gzip"}, "more than once"),
    ],
)
async def test_size_is_capped(new_gateway, web, configure, body, headers, cause):
    configure(web__max_page_megabytes=1)
    web.routes["/big"] = Response(body(), headers=headers)
    with pytest.raises(SourceError, match=cause):
        await fetch_page(new_gateway(), f"{web.url}/big")


async def test_a_dripping_page_costs_only_itself(new_gateway, web, configure):
    configure(execution__fetch_timeout_seconds=1.5)
    web.routes |= {"/slow": Response(time.sleep(0.1) or b"x" for _ in range(999)), "/fine": "hello"}
    gateway = new_gateway()
    with pytest.raises(SourceError, match="stalled in the middle"):
        await fetch_page(gateway, f"{web.url}/slow")
    assert (await fetch_page(gateway, f"{web.url}/fine")).body == b"hello"


async def test_pages_and_pdfs_are_read_and_a_wall_is_not_citable(new_gateway, web, ledger):
    fact = "The reactor was cooled with 412 tonnes of sodium."
    web.routes |= {
        "/long": article("Long", *f"{filler(200_000)}\n\n{fact}\n\n{filler(110_000, 1)}".split("\n\n")),
        "/paper": Response(pdf("Cover", "Nothing on the topic."), content_type="application/pdf"),
        "/wall": article("Just a moment...", "Checking your browser."),
    }
    gateway = new_gateway()
    urls = [f"{web.url}/{path}" for path in ("long", "paper", "wall", "gone", "long?utm_source=x")]
    passages = await read_pages(gateway, ledger, urls, query="How was the reactor cooled?", characters=2000)
    assert fact in " ".join(passage.text for passage in passages)
    assert [source.title for source in ledger] == ["Long", "Cover"]
    assert len(ledger.get(1).text) > 300_000
    assert ledger.get(2).place_at(10) == "page 2"
    assert ["block page" in gateway.task.notices[0], "404" in gateway.task.notices[1]] == [True, True]


async def test_offline_reads_only_what_is_cached(new_gateway, web, ledger):
    web.routes["/a"] = Response("Plain words.", content_type="text/plain")
    await read_pages(new_gateway(), ledger, [f"{web.url}/a"], query=None, characters=99)
    offline = new_gateway(options=TaskOptions(offline=True))
    assert (await read_pages(offline, ledger, [f"{web.url}/a"], query=None, characters=99))[0].text == "Plain words."
    with pytest.raises(SourceError, match="offline"):
        await read_pages(offline, ledger, [f"{web.url}/b"], query=None, characters=99)
    assert [request.path for request in web.requests] == ["/robots.txt", "/a"]


@pytest.fixture
def site(web):
    """A site that keeps programs out of /members, and out of PDFs."""
    rules = "User-agent: *\nDisallow: /members\nDisallow: /*.pdf$\nAllow: /members/open"
    web.routes["/robots.txt"] = Response(rules, content_type="text/plain")
    web.routes["/*"] = Response("Plain words.", content_type="text/plain")
    web.routes["/short"] = redirect("/members/list")
    return web


@pytest.mark.parametrize("path", ["/members/list", "/files/report.pdf", "/short"])
async def test_a_page_that_the_model_picks_honours_robots_txt(new_gateway, site, ledger, path):
    with pytest.raises(SourceError, match=r"robots\.txt asks programs to stay away"):
        await read_pages(new_gateway(), ledger, [site.url + path], query=None, characters=99)
    assert await read_pages(new_gateway(), ledger, [f"{site.url}/members/open"], query=None, characters=99)
    assert [r.path for r in site.requests if r.path != "/short"] == ["/robots.txt", "/members/open"]


async def test_a_page_that_the_user_gave_is_read_as_their_browser_would(new_gateway, site, ledger):
    gateway = new_gateway(request=f"Summarise {site.url}/members/list.")
    assert await read_pages(gateway, ledger, [f"{site.url}/members/list"], query=None, characters=99)


async def test_no_page_is_read_while_robots_txt_is_unavailable(new_gateway, site, ledger):
    site.routes["/robots.txt"] = Response(status=503)
    with pytest.raises(SourceError, match=r"robots\.txt of .* is unavailable"):
        await read_pages(new_gateway(), ledger, [f"{site.url}/a"], query=None, characters=99)
    assert not site.requests_to("/a")
