"""Requests to EDGAR. What is extracted from a reply is cached, so that each reply is parsed once."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import quote

from briefroom.gateway import Gateway, Service, StatusError
from briefroom.models import SourceError
from briefroom.readers.workers import in_worker, warm_up
from briefroom.sources.edgar.annual_report import AnnualReport, parse_annual_report
from briefroom.sources.edgar.filers import Filer, Filing, parse_submissions
from briefroom.sources.edgar.financials import Financials, parse_company_facts
from briefroom.store.cache import KEPT_SECONDS

EDGAR = Service("SEC EDGAR", interval=0.11, max_bytes=60_000_000, identify=True)
_ARCHIVE = replace(EDGAR, max_age=KEPT_SECONDS)
# Raise this when a parser's output changes, so that older extracts are not reused.
_EXTRACT_VERSION = 2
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

    def filing_url(self, cik: int, filing: Filing) -> str:
        folder, name = quote(filing.accession.replace("-", ""), safe=""), quote(filing.document, safe="")
        return f"{self._settings.edgar_url}/Archives/edgar/data/{cik}/{folder}/{name}"

    async def listings(self) -> bytes:
        """The body of the list of tickers, for `filers.parse_listings`."""
        body = await self._get(EDGAR, f"{self._settings.edgar_url}/files/company_tickers.json")
        if body is None:
            raise StatusError(EDGAR, _NOT_FOUND)
        return body

    async def filer(self, cik: int) -> Filer | None:
        extract = await self._extract(self.filer_url(cik), parse_submissions)
        return Filer.model_validate_json(extract) if extract else None

    async def financials(self, cik: int) -> Financials | None:
        extract = await self._extract(self.facts_url(cik), parse_company_facts)
        return Financials.model_validate_json(extract) if extract else None

    async def annual_report(self, cik: int, filing: Filing) -> AnnualReport | None:
        url = self.filing_url(cik, filing)
        name = f"EDGAR extract {_EXTRACT_VERSION} {url}"
        extract = await asyncio.to_thread(self._task.cache.get, name)
        if extract is None:
            warm_up(parse_annual_report.__module__, "lxml.html")
            if not (body := await self._get(_ARCHIVE, url)):
                return None
            limit = self._task.settings.execution.parse_timeout_seconds
            with known_form():
                extract = (await in_worker(parse_annual_report, body, filing.filed, timeout=limit)).encode()
            await asyncio.to_thread(self._task.cache.put, name, extract)
        return await asyncio.to_thread(AnnualReport.model_validate_json, extract)

    async def _extract(self, url: str, parse: Callable[[bytes], str]) -> bytes | None:
        def parsed_once(body: bytes) -> bytes:
            name = f"EDGAR extract {_EXTRACT_VERSION} {hashlib.sha256(body).hexdigest()}"
            if (extract := self._task.cache.get(name)) is None:
                with known_form():
                    extract = parse(body).encode()
                self._task.cache.put(name, extract)
            return extract

        body = await self._get(EDGAR, url)
        return None if body is None else await asyncio.to_thread(parsed_once, body)

    async def _get(self, service: Service, url: str) -> bytes | None:
        try:
            return (await self._gateway.get(service, url)).body
        except StatusError as error:
            if error.status == _FORBIDDEN:
                raise SourceError("SEC EDGAR refused the request (HTTP 403); check sources.contact.") from None
            if error.status != _NOT_FOUND:
                raise
        return None


@contextmanager
def known_form() -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise SourceError("SEC EDGAR sent a reply in a form that is not known.") from None
