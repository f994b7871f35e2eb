"""What every search provider is asked, and what it gives."""

import re
from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from briefroom.models import Depth, Document, Record, SourceKind
from briefroom.readers.content import clean

SourceName = Literal["web", "wikipedia", "hackernews", "arxiv"]

_DATE_IN_ADDRESS = re.compile(r"(?<![\da-z])((?:19|20)\d\d)([-/_]?)(0[1-9]|1[0-2])\2([0-3]\d)(?![\da-z])")


class SearchRequest(Record):
    query: str
    source: SourceName | None = None
    domains: list[str] = Field(default_factory=list)
    news: bool = False
    since: date | None = None
    until: date | None = None
    depth: Depth = "standard"
    language: str = "en"

    @field_validator("domains")
    @classmethod
    def _bare_hosts(cls, domains: list[str]) -> list[str]:
        hosts = (domain.strip().lower().removeprefix("site:").split("://")[-1].partition("/")[0] for domain in domains)
        return [host.lstrip("*.").removeprefix("www.") for host in hosts if host.strip("*.")]

    @property
    def has_dates(self) -> bool:
        return bool(self.since or self.until)

    def admits_address(self, url: str) -> bool:
        try:
            parts = urlsplit(url)
        except ValueError:
            return False
        if parts.scheme not in ("http", "https") or not parts.hostname:
            return False
        return not self.domains or any(f".{parts.hostname}".endswith(f".{domain}") for domain in self.domains)

    def admits_date(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)


class Hit(Document):
    whole: bool = False
    """Whether `text` is the page itself, and not the engine's snippet of it."""


def hit(
    title: object, url: object, text: object, published: object = None, *, whole: bool, kind: SourceKind = "web"
) -> Hit:
    """From the fields of a reply, any of which may be missing or of the wrong type."""
    title, url, text = (clean(field).strip() if isinstance(field, str) else "" for field in (title, url, text))
    url = re.sub(r"\s", "%20", url)
    day = parse_date(published) or date_in_address(url)
    return Hit(title=" ".join(title.split())[:300] or url, url=url, text=text, published=day, whole=whole, kind=kind)


def parse_date(value: object) -> date | None:
    if isinstance(value, str):
        with suppress(ValueError):
            return date.fromisoformat(value[:10])
        with suppress(ValueError):
            return parsedate_to_datetime(value).date()
    return None


def date_in_address(url: str) -> date | None:
    if match := _DATE_IN_ADDRESS.search(url.partition("?")[0]):
        with suppress(ValueError):
            return date(int(match[1]), int(match[3]), int(match[4]))
    return None
