"""Hacker News stories, through Algolia's search."""

import html
import re
from datetime import UTC, date, datetime, time
from typing import Any

from briefroom.gateway import Gateway, RateLimit, Service
from briefroom.gateway.service import HOUR
from briefroom.models import SourceError
from briefroom.sources.searching import Hit, SearchRequest, hit

# Algolia allows 10,000 requests an hour.
_LIMIT = RateLimit("Hacker News", requests=1, seconds=0.36)
_TAG = re.compile(r"<[^<>]{0,2000}>")


async def search_hackernews(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    settings = gateway.task.settings
    service = Service("Hacker News", _LIMIT, max_age=settings.search.cache_hours * HOUR)
    bounds = [f"created_at_i>={_timestamp(request.since, time.min)}"] if request.since else []
    bounds += [f"created_at_i<={_timestamp(request.until, time.max)}"] if request.until else []
    params: dict[str, str | int] = {"query": request.query, "tags": "story", "hitsPerPage": limit}
    if bounds:
        params["numericFilters"] = ",".join(bounds)
    return (await gateway.get_json(service, f"{settings.sources.hackernews_url}/api/v1/search", _parse, params))[:limit]


def _parse(reply: Any) -> list[Hit]:
    if not isinstance(reply, dict) or not isinstance(reply.get("hits"), list):
        raise SourceError("Hacker News sent a reply that is not a list of stories.")
    return [_hit(item) for item in reply["hits"] if isinstance(item, dict) and item.get("objectID")]


def _timestamp(day: date, at: time) -> int:
    return int(datetime.combine(day, at, UTC).timestamp())


def _hit(item: dict[str, Any]) -> Hit:
    """The discussion is the source: the article that it links to was not read."""
    title = item.get("title") or item.get("story_title") or "Untitled"
    body = html.unescape(
        _TAG.sub("", str(item.get("story_text") or item.get("comment_text") or "").replace("<p>", "\n\n"))
    )
    votes = f" with {item['points']} points and {item.get('num_comments') or 0} comments" if item.get("points") else ""
    text = f"“{title}” was discussed on Hacker News{votes}.\n\n{body}"
    url = f"https://news.ycombinator.com/item?id={item['objectID']}"
    return hit(f"{title} (Hacker News)", url, text, item.get("created_at"), whole=True)
