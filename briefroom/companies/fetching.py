"""The requests behind a look-up. Each is made once a run, and a failure costs only its own source."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from briefroom.companies.filed import FiledDocument, content_exhibits
from briefroom.companies.listings import ListingIndex, index_listings
from briefroom.filings.html import ParsedFiling
from briefroom.finance.tagged import ANNUAL_FORMS, Reported
from briefroom.gateway import Gateway
from briefroom.models import SourceError
from briefroom.sources import wikidata, wikipedia
from briefroom.sources.edgar.attachments import Exhibit, Stake
from briefroom.sources.edgar.client import EDGAR, Edgar
from briefroom.sources.edgar.filers import Filer, Filing

T = TypeVar("T")

REPORTS_TRIED = 3
ARTICLES_SEARCHED = 6
MINOR_FILINGS_AT_ONCE = 5


@dataclass
class Memo:
    """Results by key, failures included. A caller that is cancelled leaves the work to the next."""

    _results: dict[Hashable, Any] = field(default_factory=dict)
    _locks: defaultdict[Hashable, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    minor_filings: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MINOR_FILINGS_AT_ONCE))

    async def once(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        async with self._locks[key]:
            if key not in self._results:
                try:
                    self._results[key] = await make()
                except SourceError as error:
                    self._results[key] = error
        if isinstance(self._results[key], SourceError):
            raise self._results[key]
        return cast(T, self._results[key])


@dataclass
class SecFile:
    """What EDGAR holds on one filer."""

    cik: int
    edgar: Edgar
    filer: Filer | None = None
    financials: Reported | None = None
    report: list[FiledDocument] = field(default_factory=list)
    """The newest annual report that could be fetched, with the exhibits that are part of it."""

    @property
    def report_filing(self) -> Filing | None:
        return self.report[0].filing if self.report else None


def reports_to_try(filer: Filer) -> list[Filing]:
    return [filing for filing in filer.filings if filing.form in ANNUAL_FORMS and filing.document][:REPORTS_TRIED]


@dataclass
class Fetcher:
    """One look-up's view of the public sources. A source that fails gives nothing, and is noted in `failures`."""

    gateway: Gateway
    memo: Memo
    failures: dict[str, str] = field(default_factory=dict)

    async def listings(self) -> ListingIndex | None:
        def fetch() -> Awaitable[ListingIndex]:
            return Edgar(self.gateway).listings(index_listings)

        return await self.once(EDGAR.name, "listings", fetch) if self.gateway.task.contact else None

    async def filer(self, cik: int) -> Filer | None:
        return await self.once(EDGAR.name, ("filer", cik), lambda: Edgar(self.gateway).filer(cik))

    async def sec_file(self, cik: int) -> SecFile:
        found = SecFile(cik, edgar := Edgar(self.gateway))

        async def filings() -> None:
            found.filer = await self.filer(cik)
            # That a newer report failed matters little once an older one is read; Gaps gives both dates.
            attempts = Fetcher(self.gateway, self.memo)
            for filing in reports_to_try(found.filer) if found.filer else []:
                if report := await attempts.filed(cik, filing):
                    found.report = report
                    return
            self.failures.update(attempts.failures)

        _, found.financials = await asyncio.gather(
            filings(), self.once(EDGAR.name, ("financials", cik), lambda: edgar.financials(cik))
        )
        return found

    async def hits(self, name: str) -> list[wikidata.SearchMatch]:
        # A search in English falls back to no other language, and one in another language falls back to English.
        language = self.gateway.task.language
        key = ("hits", name.casefold())
        return await self.once("Wikidata", key, lambda: wikidata.search(self.gateway, name, language)) or []

    async def entities(self, ids: list[str]) -> list[wikidata.Entity]:
        language = self.gateway.task.language
        key = ("entities", *ids)
        return await self.once("Wikidata", key, lambda: wikidata.read_entities(self.gateway, ids, language)) or []

    async def labelled(self, entity: wikidata.Entity) -> wikidata.Entity:
        language = self.gateway.task.language
        key = ("labels", entity.id)
        return await self.once("Wikidata", key, lambda: wikidata.with_labels(self.gateway, entity, language)) or entity

    async def introductions(self, name: str) -> list[wikipedia.Article]:
        def fetch() -> Awaitable[list[wikipedia.Article]]:
            return wikipedia.search_introductions(self.gateway, f"{name} company", "en", ARTICLES_SEARCHED)

        return await self.once("Wikipedia", ("introductions", name.casefold()), fetch) or []

    async def article(self, title: str, language: str) -> wikipedia.Article | None:
        def fetch() -> Awaitable[wikipedia.Article | None]:
            return wikipedia.read_article(self.gateway, title, language, also_in=self.gateway.task.language)

        return await self.once("Wikipedia", ("article", title, language), fetch)

    async def filed(self, cik: int, filing: Filing, company: str = "") -> list[FiledDocument]:
        """The filing's main document, then the exhibits that hold its content. Empty if it cannot be fetched."""
        if not (main := await self._document(cik, filing, company)):
            return []
        kept = content_exhibits(filing, main.parsed)
        return [main, *(await self.exhibits(cik, filing, company, *kept) if kept else [])]

    async def exhibits(
        self, cik: int, filing: Filing, company: str, kind: re.Pattern[str], most: int
    ) -> list[FiledDocument]:
        key = ("index", filing.accession)
        listed = await self.once(EDGAR.name, key, lambda: Edgar(self.gateway).exhibits(cik, filing)) or []
        wanted = [exhibit for exhibit in listed if kind.match(exhibit.kind)][:most]
        return list(filter(None, await asyncio.gather(*(self._document(cik, filing, company, one) for one in wanted))))

    async def stake(self, cik: int, filing: Filing) -> Stake | None:
        return await self.once(EDGAR.name, ("stake", filing.accession), lambda: Edgar(self.gateway).stake(cik, filing))

    async def _document(
        self, cik: int, filing: Filing, company: str, exhibit: Exhibit | None = None
    ) -> FiledDocument | None:
        edgar = Edgar(self.gateway)
        url = edgar.filing_url(cik, filing, exhibit)

        async def fetch() -> ParsedFiling | None:
            # The SEC's rate limit serves in order, and an annual report must not wait behind a dozen current ones.
            async with nullcontext() if filing.form in ANNUAL_FORMS else self.memo.minor_filings:
                return await edgar.document(cik, filing, exhibit)

        parsed = await self.once(EDGAR.name, url, fetch)
        return FiledDocument(filing, url, parsed, company, exhibit.kind if exhibit else "") if parsed else None

    async def once(self, service: str, key: Hashable, make: Callable[[], Awaitable[T]]) -> T | None:
        """What `make` gives, or gave earlier in the run for this key. None if it fails."""
        try:
            return await self.memo.once(key, make)
        except SourceError as error:
            self.failures.setdefault(service, str(error))
            return None
