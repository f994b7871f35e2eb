"""Web search through Tavily, which can send each result's whole page with it."""

import asyncio
import json
from contextlib import suppress
from datetime import timedelta
from typing import Any

from briefroom.gateway import Gateway, RateLimit, Service
from briefroom.gateway.http import headers_from_variables, read_reply
from briefroom.gateway.service import HOUR
from briefroom.models import SourceError
from briefroom.readers.blocked_pages import why_blocked
from briefroom.sources.searching import Hit, SearchRequest, hit
from briefroom.text.patterns import lazy

MAX_PAGE_CHARACTERS = 1_000_000
MAX_REPLY_BYTES = 50_000_000
# A production key may make 1,000 requests a minute, which no number of tasks here comes near.
_DEVELOPMENT_LIMIT = RateLimit("Tavily", requests=10, seconds=6)
_ACCOUNT_HEADERS = {"TAVILY_PROJECT": "X-Project-ID", "TAVILY_ORG_ID": "X-Tavily-Orgid"}
_REFUSALS = {
    400: "Tavily refused the query (HTTP 400).",
    401: "Tavily refused the API key. Check the key, which is set by {place}.",
    403: "Tavily refused the request (HTTP 403). Check what the API key may do.",
    432: "Tavily's credit for this API key is used up.",
    433: "Tavily's credit for this API key is used up.",
}
_TARGET = r"\((?:[^()\n]|\([^()\n]{0,100}\)){0,1000}+\)"
_IMAGE = lazy(rf"!\[[^\[\]]{{0,500}}+\]{_TARGET}")
_LINK = lazy(rf"\[([^\[\]]{{0,500}}+)\]{_TARGET}")


async def search_tavily(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    settings = gateway.task.settings
    if not settings.tavily.api_key:
        raise SourceError("Tavily needs an API key. Set TAVILY_API_KEY, or set search.provider to auto.")
    key = settings.tavily.api_key.get_secret_value()
    service = Service(
        "Tavily",
        _DEVELOPMENT_LIMIT if key.startswith("tvly-dev-") else None,
        max_age=settings.search.cache_hours * HOUR,
        max_bytes=MAX_REPLY_BYTES,
    )
    arguments = _arguments(request, limit)
    headers = {"Authorization": f"Bearer {key}", "User-Agent": gateway.user_agent(service)}
    headers |= headers_from_variables(_ACCOUNT_HEADERS)

    async def ask() -> bytes:
        url = f"{settings.tavily.base_url}/search"
        async with gateway.client.stream("POST", url, json=arguments, headers=headers) as response:
            # Tavily's own messages may quote the key, so none is passed on.
            if refusal := _REFUSALS.get(response.status_code):
                raise SourceError(refusal.format(place=settings.places.get("tavily.api_key", "tavily.api_key")))
            body = (await read_reply(service, response)).body
        return await asyncio.to_thread(_results, body, limit)

    sent = json.dumps(arguments, ensure_ascii=False)
    return await gateway.call(service, settings.tavily.base_url, sent, ask, lambda body: asyncio.to_thread(_hits, body))


def _results(body: bytes, limit: int) -> bytes:
    """The reply's list of results, as JSON. An error may come with the status 200."""
    with suppress(ValueError, LookupError, TypeError):
        reply = json.loads(body)
        if isinstance(reply["results"], list) and (reply["results"] or not {"error", "detail"} & reply.keys()):
            return json.dumps(reply["results"][:limit]).encode()
    raise SourceError("Tavily sent a reply that is not a list of results.")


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
