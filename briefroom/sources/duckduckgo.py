"""Keyless web search through ddgs: DuckDuckGo first, then other public engines."""

import asyncio
import json
from typing import Any

from briefroom.gateway import Gateway, Service, TransientError
from briefroom.gateway.service import HOUR
from briefroom.sources.searching import Hit, SearchRequest, hit
from briefroom.task import today

ENGINE_SECONDS = 3
# One group a try. Left to choose, ddgs would ask encyclopaedias first.
_ENGINES = {
    "text": (("duckduckgo",), ("brave", "yahoo"), ("mojeek", "startpage")),
    "news": (("duckduckgo",), ("bing",), ("yahoo",)),
}
_REGIONS = {"de": "de-de", "es": "es-es", "fr": "fr-fr", "it": "it-it", "nl": "nl-nl", "pl": "pl-pl", "ru": "ru-ru"}
_TIME_LIMITS = (("d", 0), ("w", 6), ("m", 28), ("y", 364))


async def search_duckduckgo(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    service = Service("DuckDuckGo", interval=0.5, max_age=gateway.task.settings.search.cache_hours * HOUR)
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
        return json.dumps(await asyncio.to_thread(_scrape, category, engines, arguments)).encode()

    return [
        hit(
            result.get("title"),
            result.get("href") or result.get("url"),
            result.get("body"),
            result.get("date"),
            whole=False,
        )
        for result in json.loads(await gateway.call(service, "https://duckduckgo.com", sent, ask))
    ]


def _scrape(category: str, engines: tuple[str, ...], arguments: dict[str, Any]) -> Any:
    from ddgs import DDGS
    from ddgs.engines import ENGINES
    from ddgs.exceptions import DDGSException

    # ddgs reports a refusal, a rate limit and an empty page alike, so none of them shows that nothing exists.
    unavailable = TransientError("DuckDuckGo gave no answer; it may be unreachable or limiting requests.")
    known = [engine for engine in engines if engine in ENGINES[category]]
    if not known:
        raise unavailable
    try:
        return getattr(DDGS(timeout=ENGINE_SECONDS), category)(backend=",".join(known), **arguments)
    except DDGSException:
        raise unavailable from None
