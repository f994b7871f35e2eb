"""Requests to EDGAR. What is extracted from a filing is cached, so that each is parsed once."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar
from urllib.parse import parse_qs, quote, urlsplit

from briefroom.filings.html import ParsedFiling, parse_filing
from briefroom.finance.company_facts import read_company_facts
from briefroom.finance.tagged import Report, Reported, reported_facts, wanted_tags
from briefroom.gateway import Gateway, RateLimit, Reply, Service, StatusError
from briefroom.models import Record, SourceError
from briefroom.readers.workers import in_worker, warm_up
from briefroom.sources.edgar.attachments import Exhibit, Stake, parse_index, parse_stake
from briefroom.sources.edgar.filers import Filer, Filing, parse_submissions
from briefroom.store.cache import KEPT_SECONDS

T = TypeVar("T")
R = TypeVar("R", bound=Record)

_LIMIT = RateLimit("SEC", requests=1, seconds=0.11, ban_seconds=600)
EDGAR = Service("SEC EDGAR", _LIMIT, max_bytes=60_000_000, identify=True)
_ARCHIVE = replace(EDGAR, max_age=KEPT_SECONDS)
# Raise this when a parser's output changes, so that older extracts are not reused.
_EXTRACT_VERSION = 7
_NOT_FOUND, _FORBIDDEN = 404, 403


class Edgar:
    """A method returns None when EDGAR has no such thing, and raises `SourceError` when it fails."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._task = gateway.task
        self._settings = gateway.task.settings.sources

    def filer_url(self, cik: int) -> str:
        return f"{self._settings.edgar_data_url}/submissions/CIK{cik:010}.json"

    def facts_url(self, cik: int) -> str:
        return f"{self._settings.edgar_data_url}/api/xbrl/companyfacts/CIK{cik:010}.json"

    def filing_url(self, cik: int, filing: Filing, exhibit: Exhibit | None = None) -> str:
        folder, name = quote(filing.accession.replace("-", ""), safe=""), quote((exhibit or filing).document, safe="")
        return f"{self._settings.edgar_url}/Archives/edgar/data/{cik}/{folder}/{name}"

    def own_address(self, url: str) -> str | None:
        """For any address of the SEC's, the one to fetch: at the configured origin, and without the XBRL viewer."""
        parts, main, data = urlsplit(url), self._settings.edgar_url, self._settings.edgar_data_url
        if f".{parts.hostname}".endswith(".sec.gov"):
            origins = {"sec.gov": main, "www.sec.gov": main, "data.sec.gov": data}
            origin = origins.get(parts.hostname or "", f"https://{parts.hostname}")
            url = origin + parts._replace(scheme="", netloc="").geturl()
        elif not url.startswith((f"{main}/", f"{data}/")):
            return None
        document = parse_qs(parts.query).get("doc", [""])[0]
        return main + quote(document) if document.startswith("/Archives/") else url

    async def page(self, url: str, parse: Callable[[Reply], Awaitable[T]]) -> T:
        """Any page at one of `own_address`'s addresses."""
        if not self._task.contact:
            raise SourceError(f"{url} was not read: the SEC requires a name and an e-mail address (sources.contact).")
        if (page := await self._get(_ARCHIVE if "/Archives/" in url else EDGAR, url, parse)) is None:
            raise SourceError(f"SEC EDGAR has no page at {url}.")
        return page

    async def listings(self, parse: Callable[[bytes], T]) -> T:
        """`parse` is given the body of the list of tickers, in a thread."""
        url = f"{self._settings.edgar_url}/files/company_tickers.json"
        if (listings := await self._get(EDGAR, url, lambda reply: asyncio.to_thread(parse, reply.body))) is None:
            raise StatusError(EDGAR, _NOT_FOUND)
        return listings

    async def filer(self, cik: int) -> Filer | None:
        return await self._get(
            EDGAR, self.filer_url(cik), lambda reply: asyncio.to_thread(parse_submissions, reply.body)
        )

    async def financials(self, cik: int) -> Reported | None:
        folder = f"{self._settings.edgar_url}/Archives/edgar/data/{cik}"
        return await self._get(EDGAR, self.facts_url(cik), lambda reply: asyncio.to_thread(_facts, reply.body, folder))

    async def document(self, cik: int, filing: Filing, exhibit: Exhibit | None = None) -> ParsedFiling | None:
        # A filing never changes, so its extract is found by its address, without reading its body again.
        url = self.filing_url(cik, filing, exhibit)
        if report := await asyncio.to_thread(self._stored, url, ParsedFiling):
            return report

        async def parse(reply: Reply) -> ParsedFiling:
            limit = self._task.settings.execution.parse_timeout_seconds
            about = Report(filing.filed, "" if exhibit else filing.form, f"{filing.form} filed {filing.filed}", url)
            extract = await in_worker(parse_filing, reply.body, about, timeout=limit)
            return await asyncio.to_thread(self._store, url, ParsedFiling, extract)

        warm_up(parse_filing.__module__, "lxml.html")
        return await self._get(_ARCHIVE, url, parse)

    async def exhibits(self, cik: int, filing: Filing) -> list[Exhibit] | None:
        url = self.filing_url(cik, filing, Exhibit("", f"{filing.accession}-index.html"))
        return await self._get(_ARCHIVE, url, lambda reply: asyncio.to_thread(parse_index, reply.body))

    async def stake(self, cik: int, filing: Filing) -> Stake | None:
        url = self.filing_url(cik, filing)
        return await self._get(_ARCHIVE, url, lambda reply: asyncio.to_thread(parse_stake, reply.body))

    def _stored(self, key: str, model: type[R]) -> R | None:
        with suppress(ValueError):
            return model.model_validate_json(self._task.cache.get(_extract_key(key)) or b"")
        return None

    def _store(self, key: str, model: type[R], extract: str) -> R:
        self._task.cache.put(_extract_key(key), extract.encode())
        return model.model_validate_json(extract)

    async def _get(self, service: Service, url: str, parse: Callable[[Reply], Awaitable[T]]) -> T | None:
        try:
            return await self._gateway.get(service, url, parse)
        except StatusError as error:
            if error.status == _FORBIDDEN:
                raise SourceError("SEC EDGAR refused the request (HTTP 403); check sources.contact.") from None
            if error.status != _NOT_FOUND:
                raise
        return None


@lru_cache(maxsize=4)
def _facts(body: bytes, folder: str) -> Reported:
    """A follow-up question needs the same company's facts again."""

    def index_page(accession: str) -> str:
        return f"{folder}/{quote(accession.replace('-', ''), safe='')}/{quote(accession, safe='')}-index.html"

    return reported_facts(read_company_facts(body, index_page))


def _extract_key(address: str) -> str:
    """An extract holds only the catalogue's tags, so a new metric needs a new one."""
    return f"EDGAR extract {_EXTRACT_VERSION} {zlib.crc32(' '.join(sorted(wanted_tags())).encode())} {address}"
