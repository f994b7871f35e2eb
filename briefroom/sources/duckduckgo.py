"""Keyless web search through ddgs: DuckDuckGo first, then other public engines."""

import asyncio
import json
from typing import Any

from briefroom.gateway import Gateway, RateLimit, Service, TransientError, network
from briefroom.gateway.service import HOUR
from briefroom.models import SourceError
from briefroom.sources.searching import Hit, SearchRequest, hit
from briefroom.task import today

ENGINE_SECONDS = 3
_ORIGIN = "https://duckduckgo.com"
_LIMIT = RateLimit("DuckDuckGo", requests=1, seconds=0.5)
# One group a try. Left to choose, ddgs would ask encyclopaedias first.
_ENGINES = {
    "text": (("duckduckgo",), ("brave", "yahoo"), ("mojeek", "startpage")),
    "news": (("duckduckgo",), ("bing",), ("yahoo",)),
}
_REGIONS = {"de": "de-de", "es": "es-es", "fr": "fr-fr", "it": "it-it", "nl": "nl-nl", "pl": "pl-pl", "ru": "ru-ru"}
_TIME_LIMITS = (("d", 0), ("w", 6), ("m", 28), ("y", 364))


async def search_duckduckgo(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    service = Service("DuckDuckGo", _LIMIT, max_age=gateway.task.settings.search.cache_hours * HOUR)
    category = "news" if request.news else "text"
    sites = " OR ".join(f"site:{domain}" for domain in request.domains)
    age = (today() - request.since).days if request.since else None
    arguments = {
        "query": await gateway.query(f"{sites} {request.query}") if sites else request.query,
        "region": _REGIONS.get(request.language, "us-en"),
        "timelimit": next((name for name, days in _TIME_LIMITS if age is not None and age <= days), None),
        "max_results": limit,
    }
    sent = json.dumps({"category": category, **arguments}, ensure_ascii=False)
    groups = iter(_ENGINES[category])

    async def ask() -> bytes:
        engines = next(groups, ("duckduckgo",))
        for engine in engines:
            if engine != "duckduckgo":
                await gateway.audit(f"{engine.capitalize()} (keyless search)", f"https://{engine}.com", sent)
        results = await asyncio.to_thread(_scrape, gateway, category, engines, arguments)
        # The other engines say "1 year ago", which ddgs turns into a day, and for Bing into yesterday.
        return json.dumps([r if engines == ("duckduckgo",) else r | {"date": None} for r in results]).encode()

    return await gateway.call(service, _ORIGIN, sent, ask, _hits)


async def _hits(results: bytes) -> list[Hit]:
    return [
        hit(
            found.get("title"), found.get("href") or found.get("url"), found.get("body"), found.get("date"), whole=False
        )
        for found in json.loads(results)
    ]


def _scrape(gateway: Gateway, category: str, engines: tuple[str, ...], arguments: dict[str, Any]) -> Any:
    from ddgs import DDGS
    from ddgs.engines import ENGINES
    from ddgs.exceptions import DDGSException

    # ddgs reports a refusal, a rate limit and an empty page alike, so none of them shows that nothing exists.
    unavailable = TransientError("DuckDuckGo gave no answer; it may be unreachable or limiting requests.")
    known = [engine for engine in engines if engine in ENGINES[category]]
    if not known:
        raise unavailable
    settings = gateway.task.settings
    proxy = network.proxy_for(ENGINES[category][known[0]].search_url, settings)
    certificates = network.certificates_file(settings)
    try:
        scraper = DDGS(proxy, ENGINE_SECONDS, verify=str(certificates) if certificates else True)
        return getattr(scraper, category)(backend=",".join(known), **arguments)
    except DDGSException as error:
        # Its client is not Python's, so the cause comes only as text.
        if "certificate" in str(error).lower():
            gateway.task.notice(network.CERTIFICATE_ADVICE)
            raise SourceError("DuckDuckGo could not be reached: its certificate is not trusted.") from None
        raise unavailable from None
