import pytest
from ddgs.engines import ENGINES

from briefroom.evidence.ledger import Ledger


@pytest.fixture
def ledger():
    return Ledger()


@pytest.fixture
def web(server, configure, monkeypatch):
    """The loopback server as every search service and as the web. Wikipedia knows nothing."""
    configure(
        tavily__api_key="tvly-secret-key",
        tavily__base_url=server.url,
        search__provider="tavily",
        web__allow_hosts="127.0.0.1",
        sources__wikipedia_url=f"{server.url}/{{lang}}",
        sources__hackernews_url=server.url,
        sources__arxiv_url=server.url,
    )
    server.routes["/en/w/api.php"] = {"batchcomplete": True}
    engine = ENGINES["text"]["duckduckgo"]
    monkeypatch.setattr(engine, "search_url", f"{server.url}/duckduckgo")
    monkeypatch.setitem(ENGINES, "text", {"duckduckgo": engine})
    monkeypatch.setitem(ENGINES, "news", {})
    monkeypatch.setattr("briefroom.gateway.service.FIRST_PAUSE_SECONDS", 0.01)
    return server
