"""Wikipedia: searching articles, and reading one as plain text."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any
from urllib.parse import quote

from pydantic import Field

from briefroom.gateway import Gateway
from briefroom.models import Document, Record, SourceError
from briefroom.sources import wikimedia

MAX_INTRODUCTIONS = 20
_PAGE_DETAILS = {"prop": "extracts|info|pageprops|revisions", "inprop": "url", "rvprop": "timestamp", "explaintext": 1}


class Article(Record):
    title: str
    url: str
    text: str
    language: str
    edited: date | None = None
    entity_id: str = ""
    translations: dict[str, str] = Field({})
    disambiguation: bool = False

    @property
    def document(self) -> Document:
        title = f"{self.title} (Wikipedia)"
        return Document(title=title, url=self.url, text=self.text, kind="reference", published=self.edited)


async def search_articles(gateway: Gateway, query: str, language: str, limit: int) -> list[Document]:
    """The best article whole, and the introductions of the next ones: the API gives one whole article a request."""
    found = [hit for hit in await search_introductions(gateway, query, language, limit) if not hit.disambiguation]
    if found:
        try:
            found[0] = await read_article(gateway, found[0].title, found[0].language) or found[0]
        except SourceError as error:
            gateway.task.notice(str(error))
    return [article.document for article in found]


async def search_introductions(gateway: Gateway, query: str, language: str, limit: int) -> list[Article]:
    search: dict[str, str | int] = {
        "generator": "search",
        "gsrsearch": await gateway.query(query, wikimedia.MAX_SEARCH_CHARACTERS),
        "gsrlimit": min(limit, MAX_INTRODUCTIONS),
        "exintro": 1,
        "exlimit": "max",
    }
    return await _pages(gateway, language, search) if search["gsrsearch"] else []


async def read_article(gateway: Gateway, title: str, language: str, *, also_in: str = "") -> Article | None:
    """`also_in` asks for the article's title in that language too."""
    wanted: dict[str, str | int] = {"titles": title, "redirects": 1}
    if also_in and also_in != language:
        wanted |= {"prop": f"{_PAGE_DETAILS['prop']}|langlinks", "lllang": also_in}
    return next(iter(await _pages(gateway, language, wanted)), None)


async def _pages(gateway: Gateway, language: str, wanted: Mapping[str, str | int]) -> list[Article]:
    # The language becomes part of a host name.
    language = language if re.fullmatch(r"[a-z]{2,3}", language) else "en"
    origin = gateway.task.settings.sources.wikipedia_url.replace("{lang}", language)

    def parse(reply: Any) -> list[Article]:
        pages = sorted(reply.get("query", {}).get("pages", []), key=lambda page: page.get("index", 0))
        return [_article(page, origin, language) for page in pages if page.get("extract")]

    params: dict[str, Any] = {"action": "query", "formatversion": 2, **_PAGE_DETAILS, **wanted}
    return await wikimedia.ask(gateway, "Wikipedia", origin, params, parse)


def _article(page: dict[str, Any], origin: str, language: str) -> Article:
    properties = page.get("pageprops", {})
    edited = next((revision.get("timestamp") for revision in page.get("revisions", [])), None)
    return Article(
        title=page["title"],
        url=page.get("fullurl") or f"{origin}/wiki/{quote(page['title'].replace(' ', '_'))}",
        text=page["extract"],
        language=language,
        edited=date.fromisoformat(edited[:10]) if edited else None,
        entity_id=properties.get("wikibase_item", ""),
        translations={link["lang"]: link["title"] for link in page.get("langlinks", [])},
        disambiguation="disambiguation" in properties,
    )
