"""Abstracts of papers on arXiv."""

import re
from xml.etree import ElementTree

from briefroom.gateway import Gateway, RateLimit, Reply, Service
from briefroom.models import SourceError
from briefroom.sources.searching import Hit, SearchRequest, hit

ARXIV = Service("arXiv", RateLimit("arXiv", requests=1, seconds=3))
MOST_TERMS = 6
_ATOM = "{http://www.w3.org/2005/Atom}"


async def search_arxiv(gateway: Gateway, request: SearchRequest, limit: int) -> list[Hit]:
    """Every word of the query must occur, so it should be keywords. Only words are sent, never operators."""
    terms = [f"all:{word}" for word in re.findall(r"\w+", request.query.lower())[:MOST_TERMS]]
    if request.has_dates:
        since, until = (str(day).replace("-", "") for day in (request.since or "19910101", request.until or "29991231"))
        terms.append(f"submittedDate:[{since}0000 TO {until}2359]")
    params: dict[str, str | int] = {"search_query": " AND ".join(terms), "max_results": limit, "sortBy": "relevance"}
    return (await gateway.get(ARXIV, f"{gateway.task.settings.sources.arxiv_url}/api/query", _parse, params))[:limit]


async def _parse(reply: Reply) -> list[Hit]:
    try:
        feed = ElementTree.fromstring(reply.body)
    except (ElementTree.ParseError, ValueError, LookupError):
        feed = None
    if feed is None or feed.tag != f"{_ATOM}feed":
        raise SourceError("arXiv sent a reply that is not a list of papers.")
    entries = feed.findall(f"{_ATOM}entry")
    if entries and "/api/errors" in _field(entries[0], "id"):
        raise SourceError(f"arXiv refused the query: {_field(entries[0], 'summary')[:200]}.")
    return list(map(_hit, entries))


def _hit(entry: ElementTree.Element) -> Hit:
    title, authors = _field(entry, "title"), [_field(author, "name") for author in entry.findall(f"{_ATOM}author")]
    by = ", ".join(authors[:3]) + (" and others" if len(authors) > 3 else "")
    url = _field(entry, "id").replace("http://", "https://", 1)
    text = f"“{title}” is a preprint by {by}.\n\n{_field(entry, 'summary')}"
    return hit(title, url, text, _field(entry, "published"), whole=True, kind="reference")


def _field(element: ElementTree.Element, name: str) -> str:
    return " ".join(element.findtext(f"{_ATOM}{name}", "").split())
