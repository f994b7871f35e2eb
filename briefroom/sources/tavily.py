"""Web search through Tavily, which can send each result's whole page with it."""

import asyncio
import importlib
import json
import re
from datetime import timedelta
from typing import Any

import httpx

from briefroom.gateway import Gateway, RateLimit, Service
from briefroom.gateway.http import Transport, new_client, raise_for_status
from briefroom.gateway.service import HOUR
from briefroom.models import SourceError
from briefroom.readers.blocked_pages import why_blocked
from briefroom.sources.searching import Hit, SearchRequest, hit

MAX_PAGE_CHARACTERS = 1_000_000
MAX_REPLY_BYTES = 50_000_000
# A production key may make 1,000 requests a minute, which no number of tasks here comes near.
_DEVELOPMENT_LIMIT = RateLimit("Tavily", requests=10, seconds=6)
_MALFORMED = "Tavily sent a reply that is not a list of results."
_REFUSALS = {
    400: "Tavily refused the query (HTTP 400).",
    401: "Tavily refused the API key. Check the key, which is set by {place}.",
    403: "Tavily refused the request (HTTP 403). Check what the API key may do.",
    432: "Tavily's credit for this API key is used up.",
    433: "Tavily's credit for this API key is used up.",
}
_TARGET = r"\((?:[^()\n]|\([^()\n]{0,100}\)){0,1000}+\)"
_IMAGE = re.compile(rf"!\[[^\[\]]{{0,500}}+\]{_TARGET}")
_LINK = re.compile(rf"\[([^\[\]]{{0,500}}+)\]{_TARGET}")


async def search_tavily(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    settings = gateway.task.settings
    if not settings.tavily.api_key:
        raise SourceError("Tavily needs an API key. Set TAVILY_API_KEY, or set search.provider to auto.")
    key = settings.tavily.api_key.get_secret_value()
    service = Service(
        "Tavily",
        _DEVELOPMENT_LIMIT if key.startswith("tvly-dev-") else None,
        max_age=settings.search.cache_hours * HOUR,
    )
    arguments = _arguments(request, limit)

    async def refuse_failures(response: httpx.Response) -> None:
        # Tavily's own messages may quote the key, so none is passed on.
        if response.status_code in _REFUSALS:
            raise SourceError(
                _REFUSALS[response.status_code].format(place=settings.places.get("tavily.api_key", "tavily.api_key"))
            )
        await raise_for_status(service, response)
        if int(response.headers.get("content-length", 0)) > MAX_REPLY_BYTES:
            raise SourceError(f"Tavily sent more than {MAX_REPLY_BYTES / 1e6:g} MB, which is the limit.")

    async def ask() -> bytes:
        library = await asyncio.to_thread(importlib.import_module, "tavily")
        async with new_client(Transport(settings), event_hooks={"response": [refuse_failures]}) as client:
            tavily = library.AsyncTavilyClient(key, api_base_url=settings.tavily.base_url, client=client)
            try:
                reply = await tavily.search(**arguments)
            except library.errors.TimeoutError:
                raise TimeoutError from None
            except (ValueError, AttributeError, TypeError):
                raise SourceError(_MALFORMED) from None
        # The library adds an empty list to any object, so an error sent as 200 would read as "no results".
        if not isinstance(reply["results"], list) or not (
            reply["results"] or reply.keys().isdisjoint({"error", "detail"})
        ):
            raise SourceError(_MALFORMED)
        return json.dumps(reply["results"][:limit]).encode()

    sent = json.dumps(arguments, ensure_ascii=False)
    return await gateway.call(service, settings.tavily.base_url, sent, ask, lambda body: asyncio.to_thread(_hits, body))


def _hits(results: bytes) -> list[Hit]:
    return [_hit(result) for result in json.loads(results) if isinstance(result, dict)]


def _arguments(request: SearchRequest, limit: int) -> dict[str, Any]:
    # Tavily refuses a range that starts and ends on one day. Results are filtered by date afterwards.
    until = request.until and request.until + timedelta(days=request.until == request.since)
    optional = {
        "topic": "news" if request.news else None,
        "search_depth": "advanced" if request.depth == "thorough" else None,
        "include_domains": request.domains,
        "start_date": request.since and request.since.isoformat(),
        "end_date": until and until.isoformat(),
    }
    always = {"query": request.query, "max_results": limit, "include_raw_content": "markdown"}
    return always | {name: value for name, value in optional.items() if value}


def _hit(result: dict[str, Any]) -> Hit:
    page = result.get("raw_content")
    page = _LINK.sub(r"\1", _IMAGE.sub("", page[:MAX_PAGE_CHARACTERS])) if isinstance(page, str) else ""
    whole = bool(page.strip()) and not why_blocked("", page)
    text = page if whole else result.get("content")
    return hit(result.get("title"), result.get("url"), text, result.get("published_date"), whole=whole)
