"""A firm's network: inspecting proxies, their certificates and logins, and SOCKS."""

import ssl
from pathlib import Path

import pytest
from ddgs.engines import ENGINES

from briefroom import load_settings
from briefroom.doctor import examine
from briefroom.gateway import Service
from briefroom.gateway.network import CERTIFICATE_ADVICE, proxy_for
from briefroom.models import InputError, SourceError
from briefroom.sources.duckduckgo import search_duckduckgo
from briefroom.sources.searching import SearchRequest
from tests.support.company_sources import CompanySources
from tests.support.proxies import InspectingProxy, SocksProxy
from tests.support.scripted_model import ScriptedModel, call, source_number
from tests.support.search import serve_search
from tests.support.server import Response

REGISTER = Service("The register")


def use_proxy(monkeypatch, **variables):
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def internet():
    """One server stands for every host, a hosted model among them."""
    with ScriptedModel() as server:
        server.routes["/a"] = {"value": 1}
        yield server


@pytest.fixture
def proxy(internet, monkeypatch):
    with InspectingProxy(internet) as inspecting:
        use_proxy(monkeypatch, HTTPS_PROXY=f"http://{inspecting.address}")
        Path("root.pem").write_bytes(inspecting.authority.cert_pem.bytes())
        yield inspecting


@pytest.fixture
def firm(internet, proxy, configure, monkeypatch):
    """Every service at its real address, which only the proxy can reach."""
    CompanySources(internet)
    serve_search(internet, configure)
    internet.routes["/page"] = Response("Halden Robotics opened a plant for 1,250 people.", content_type="text/plain")
    configure(
        sources__contact="Test Desk desk@example.com",
        sources__edgar_url="https://www.sec.test/sec",
        sources__edgar_data_url="https://data.sec.test/sec",
        sources__wikidata_url="https://wikidata.test/wikidata",
        sources__wikipedia_url="https://wikipedia.test/wikipedia/{lang}",
        tavily__base_url="https://tavily.test/tavily",
        web__allow_hosts="news.test",
    )
    return internet


def test_a_briefing_with_a_hosted_model_goes_through_an_inspecting_proxy(firm, proxy, configure, ask):
    configure(web__ca_file="root.pem", openai__base_url="https://model.test/v1")

    def write(body):
        n = source_number(body, "news.test")
        content = f"## Recent Developments\nHalden Robotics opened a plant for 1,250 people [{n}]."
        return [
            call("generate_document", company_name="Halden Robotics", content=content),
            call("report_completion", summary=""),
        ]

    firm.rounds = [
        [
            call("get_company_info", company_name="Halden Robotics"),
            call("web_search", query="Halden Robotics"),
            call("read_webpage", url="https://news.test/page"),
        ],
        write,
    ]
    result = ask("Generate a company briefing for Halden Robotics")
    assert (result.status, result.notices) == ("completed", [])
    assert {"model.test", "www.sec.test", "wikidata.test", "tavily.test", "news.test"} <= set(proxy.hosts)


def test_an_untrusted_proxy_is_named_as_the_cause_with_the_remedy_once(firm, ask):
    result = ask("Generate a company briefing for Halden Robotics")
    assert result.notices.count(CERTIFICATE_ADVICE) == 1
    assert "SEC EDGAR could not be reached: its certificate is not trusted" in " ".join(result.notices)


def test_an_untrusted_certificate_stops_a_model_at_once(proxy, configure, ask):
    configure(openai__base_url="https://model.test/v1")
    assert "certificate is not trusted" in (answer := ask("Say hello").answer)
    assert ("web.ca_file" in answer, proxy.hosts) == (True, ["model.test"])


@pytest.mark.parametrize("form", ["PEM", "DER", "UTF-16", "SSL_CERT_FILE in .env", "the system's store"])
async def test_the_proxys_root_is_trusted_in_every_form(proxy, new_gateway, configure, monkeypatch, form):
    pem = Path("root.pem").read_text()
    saved = {"DER": ssl.PEM_cert_to_DER_cert(pem), "UTF-16": pem.replace("\n", "\r\n").encode("utf-16")}
    Path("root.cer").write_bytes(saved.get(form, f"Bag Attributes: Zürich\n{pem}".encode()))
    if form == "SSL_CERT_FILE in .env":
        Path(".env").write_text("SSL_CERT_FILE=root.cer")
    elif form != "the system's store":
        configure(web__ca_file="root.cer")
    gateway = new_gateway()
    if form == "the system's store":
        # Set after the settings are read, this moves OpenSSL's own store and nothing else.
        monkeypatch.setenv("SSL_CERT_FILE", "root.pem")
    assert await gateway.get_json(REGISTER, "https://register.test/a", dict) == {"value": 1}


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot be read"), (b"Dear all", "no certificate in PEM or DER")]
)
def test_a_wrong_certificate_file_is_refused_before_the_task_starts(configure, ask, content, cause):
    if content:
        Path("root.cer").write_bytes(content)
    configure(web__ca_file="root.cer")
    with pytest.raises(InputError, match=rf"root\.cer.*{cause}"):
        ask("What is 2 + 2?")


async def test_keyless_search_trusts_the_proxys_root_too(internet, proxy, new_gateway, configure, monkeypatch):
    engine = ENGINES["text"]["duckduckgo"]
    monkeypatch.setattr(engine, "search_url", "https://duckduckgo.test/html")
    monkeypatch.setitem(ENGINES, "text", {"duckduckgo": engine})
    internet.routes["/html"] = '<div class="body"><h2>Port</h2><a href="https://news.test/port">It is busy.</a></div>'
    with pytest.raises(SourceError, match="certificate is not trusted"):
        await search_duckduckgo(new_gateway(), SearchRequest(query="port"), 5)
    configure(web__ca_file="root.pem")
    assert [hit.title for hit in await search_duckduckgo(new_gateway(), SearchRequest(query="port"), 5)] == ["Port"]


async def test_traces_trust_the_proxys_root_too(firm, proxy, new_task, configure):
    firm.routes["/v1/traces"] = b""
    configure(web__ca_file="root.pem", tracing__endpoint="https://traces.test")
    configure(sources__hackernews_url="https://news.test", sources__arxiv_url="https://arxiv.test")
    assert {finding.part: finding.state for finding in await examine(new_task())}["Traces"] == "ok"


async def test_a_proxys_refusals_are_named_without_its_password(proxy, new_gateway, configure, monkeypatch, dead_url):
    configure(web__ca_file="root.pem")
    proxy.login, proxy.blocked = "ann:secret", ["blocked.test"]

    async def failure(proxy_url, host="register.test"):
        monkeypatch.setenv("HTTPS_PROXY", proxy_url)
        with pytest.raises(SourceError) as caught:
            await new_gateway().get_json(REGISTER, f"https://{host}/a", dict)
        assert "secret" not in str(caught.value)
        return str(caught.value)

    assert f"proxy at {proxy.address} wants a login" in await failure(proxy.address)
    assert "refused the connection (403" in await failure(f"http://ann:secret@{proxy.address}", "blocked.test")
    assert "does not answer" in await failure(dead_url)
    assert "cannot be used" in await failure(f"socks4://ann:secret@{proxy.address}")


def test_a_socks_proxy_carries_sources_and_the_model(internet, monkeypatch, configure, ask):
    serve_search(internet, configure)
    configure(openai__base_url="http://model.test/v1", tavily__base_url="http://tavily.test/tavily")
    internet.rounds = [[call("web_search", query="Vestmark port")], [call("simple_answer", answer="It is busy.")]]
    with SocksProxy(internet) as socks:
        use_proxy(monkeypatch, ALL_PROXY=f"socks5://{socks.address}", NO_PROXY="fd00::/8,[::1],127.0.0.0/8")
        assert ask("How busy is the port of Vestmark?").status == "completed"
    assert set(socks.hosts) == {"model.test", "tavily.test"}


@pytest.mark.parametrize(
    ("url", "is_exempt"),
    [
        ("https://[fd00::7]/", True),
        ("https://[::1]:8443/", True),
        ("https://10.2.3.4/", True),
        ("https://wiki.corp.test/", True),
        ("https://box:8080/", True),
        ("https://box/", False),
        ("https://evilcorp.test/", False),
    ],
)
def test_no_proxy_is_read_as_people_write_it(monkeypatch, url, is_exempt):
    use_proxy(monkeypatch)
    Path(".env").write_text("HTTPS_PROXY=proxy.test:3128\nNO_PROXY='fd00::/8,[::1], 10.0.0.0/8;*.corp.test,box:8080'")
    assert proxy_for(url, load_settings()) == (None if is_exempt else "http://proxy.test:3128")
