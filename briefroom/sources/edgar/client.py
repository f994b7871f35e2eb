"""Requests to EDGAR. What is extracted from a filing is cached, so that each is parsed once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar, cast
from urllib.parse import parse_qs, quote, urlsplit

from briefroom.filings.html import ParsedFiling, parse_filing
from briefroom.finance.company_facts import ParsedFacts, parse_facts
from briefroom.finance.tagged import ANNUAL_FORMS, Report, Reported
from briefroom.gateway import Gateway, RateLimit, Reply, Service, StatusError
from briefroom.models import Record, SourceError
from briefroom.readers.limits import time_limit
from briefroom.readers.workers import in_worker, warm_up
from briefroom.sources.edgar.attachments import Exhibit, Stake, parse_index, parse_stake
from briefroom.sources.edgar.filers import Filer, Filing, parse_submissions
from briefroom.store.cache import KEPT_SECONDS
from briefroom.store.derived import parser_version
from briefroom.task import shared_lock

T = TypeVar("T")
R = TypeVar("R", bound=Record)

_LIMIT = RateLimit("SEC", requests=1, seconds=0.11, ban_seconds=600)
EDGAR = Service("SEC EDGAR", _LIMIT, max_bytes=60_000_000, identify=True)
_ARCHIVE = replace(EDGAR, max_age=KEPT_SECONDS)
_FACTS = replace(EDGAR, keeps_replies=False)
EXTRACTS_IN_MEMORY = 16
_SHORT_EXTRACT = 50_000
MISSING_SECONDS = 600
"""So long, what the SEC does not have is not asked for again."""
_SMALL_BYTES = 300_000
"""A reply of this size is parsed in less time than a worker process takes to start."""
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
        found = await self._extract(_FACTS, self.facts_url(cik), ParsedFacts, parse_facts, folder, is_large=True)
        return Reported(**dict(found)) if found else None

    async def document(self, cik: int, filing: Filing, exhibit: Exhibit | None = None) -> ParsedFiling | None:
        url = self.filing_url(cik, filing, exhibit)
        about = Report(filing.filed, "" if exhibit else filing.form, f"{filing.form} filed {filing.filed}", url)
        return await self._extract(
            _ARCHIVE, url, ParsedFiling, parse_filing, about, is_large=about.form in ANNUAL_FORMS
        )

    async def exhibits(self, cik: int, filing: Filing) -> list[Exhibit] | None:
        url = self.filing_url(cik, filing, Exhibit("", f"{filing.accession}-index.html"))
        return await self._get(_ARCHIVE, url, lambda reply: asyncio.to_thread(parse_index, reply.body))

    async def stake(self, cik: int, filing: Filing) -> Stake | None:
        url = self.filing_url(cik, filing)
        return await self._get(_ARCHIVE, url, lambda reply: asyncio.to_thread(parse_stake, reply.body))

    async def _extract(
        self, service: Service, url: str, model: type[R], parse: Callable[[bytes, T], str], about: T, *, is_large: bool
    ) -> R | None:
        """`parse` gives the model as JSON, which is cached, so that a second use does not even read the body."""
        key, kept = f"EDGAR extract {parser_version()} {url}", self._task.cache
        max_age = KEPT_SECONDS if self._task.options.offline else service.max_age

        async def parse_and_keep(reply: Reply) -> R:
            if len(reply.body) <= _SMALL_BYTES:
                extract = (await asyncio.to_thread(parse, reply.body, about)).encode()
            else:
                limit = time_limit(len(reply.body), self._task.settings.execution.parse_timeout_seconds)
                extract = (await in_worker(parse, reply.body, about, timeout=limit)).encode()
            await asyncio.to_thread(kept.put, key, extract)
            return await asyncio.to_thread(_loaded, model, extract)

        # Runs that want the same extract at the same moment share one request and one parse.
        async with shared_lock("extract", kept.key(key)):
            with suppress(ValueError):
                return await asyncio.to_thread(lambda: _loaded(model, kept.get(key, max_age) or b""))
            return await self._get(service, url, parse_and_keep, needs_worker=is_large)

    async def _get(
        self, service: Service, url: str, parse: Callable[[Reply], Awaitable[T]], *, needs_worker: bool = False
    ) -> T | None:
        missing = f"EDGAR has no {url}"
        if await asyncio.to_thread(lambda: self._task.cache.get(missing, MISSING_SECONDS)):
            return None
        if needs_worker:
            warm_up(parse_filing.__module__, "briefroom.readers.html")
        try:
            return await self._gateway.get(service, url, parse)
        except StatusError as error:
            if error.status == _FORBIDDEN:
                raise SourceError("SEC EDGAR refused the request (HTTP 403); check sources.contact.") from None
            if error.status != _NOT_FOUND:
                raise
        await asyncio.to_thread(self._task.cache.put, missing, b"404")
        return None


def _loaded(model: type[R], extract: bytes) -> R:
    # A briefing's many short documents must not push its annual report out of memory.
    return cast(R, _validated(model, extract)) if len(extract) > _SHORT_EXTRACT else model.model_validate_json(extract)


@lru_cache(maxsize=EXTRACTS_IN_MEMORY)
def _validated(model: type[Record], extract: bytes) -> Record:
    """A follow-up question needs the same company's filings again."""
    return model.model_validate_json(extract)
