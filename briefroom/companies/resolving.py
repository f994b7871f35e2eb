"""Asking every source what a name may mean, without letting a confidential name out."""

import asyncio
import re
from dataclasses import dataclass, field

from briefroom.companies.candidates import ArticleLead, Candidate, decide, join
from briefroom.companies.fetching import Fetcher
from briefroom.companies.findings.leads import COMPANY_NOUN, read_lead
from briefroom.companies.listings import ListingIndex
from briefroom.companies.sources import SOURCES
from briefroom.gateway import Gateway
from briefroom.models import SourceError
from briefroom.privacy.term_lists import has_never_send_terms
from briefroom.records import open_records, sample_records
from briefroom.sources.wikipedia import Article
from briefroom.text.names import Match, Name, compare, parse_name, short_name, ticker_key
from briefroom.text.patterns import lazy

MAX_LISTINGS = 30
MAX_ENTITIES = 5
_CIK = lazy(r"(?:CIK\W*)?(\d{4,10})", re.I)
_NOT_A_COMPANY = lazy(r"\b(?:family name|given name|disambiguation|album|song|film|genus|species|village)\b")


@dataclass
class Resolver:
    fetcher: Fetcher
    guard: Gateway
    """The gateway that judges what may be sent."""
    withheld: str = ""
    """Why no public source may be asked about this company."""
    _listings: ListingIndex | None = None
    _prefetches: list[asyncio.Task[object]] = field(default_factory=list)

    async def own_candidates(self, text: str) -> list[Candidate]:
        """From the firm's records and the samples, with no request."""
        records = await asyncio.to_thread(lambda: open_records(self.fetcher.gateway.task).find(text))
        asked, samples = parse_name(text), [Candidate(sample=sample) for sample in sample_records()]
        near = [sample for sample in samples if sample.match(asked) or ticker_key(text) in sample.tickers]
        return [*(Candidate(record=record) for record in records), *near]

    async def candidates(self, text: str, own: list[Candidate], *, in_registers: bool = True) -> list[Candidate]:
        first = decide(text, join(own))
        if first.chosen and first.chosen.fictional and not first.guessed:
            return join(own)
        if not await self._may_send(text, first.chosen if not first.guessed else None):
            return join(own)
        by_number = bool(_CIK.fullmatch(text)) or ":" in text
        # The SEC's list gives the ticker and CIK that a never-send term may match, so with such terms it comes first.
        if not by_number and not await asyncio.to_thread(has_never_send_terms, self.fetcher.gateway.task):
            self._prefetches.append(asyncio.create_task(self._public(short_name(text))))
        offers = own + await self.listed(text)
        likely = decide(text, join(offers)).chosen
        if likely and not await self._may_send(text, likely):
            return join(offers)
        if likely and likely.listing:
            self._prefetches.append(asyncio.create_task(self.fetcher.sec_file(likely.listing.cik)))
        offers += [] if likely and by_number else await self._public(short_name(text))
        if in_registers and (decision := decide(text, join(offers))).guessed and not decision.chosen:
            for found in await asyncio.gather(*(source.search(text, self.fetcher) for source in SOURCES)):
                offers += found
        return join(offers)

    async def listed(self, text: str) -> list[Candidate]:
        self._listings = await self.fetcher.listings()
        return await asyncio.to_thread(self._listed, text)

    async def complete(self, chosen: Candidate) -> Candidate:
        """Look for the chosen company, under its own name, in the sources that did not know what was typed."""
        if chosen.fictional:
            return chosen
        name = chosen.names[0]
        offers = [offer for own_name in chosen.names[:3] for offer in await self.own_candidates(own_name)]
        chosen = join([chosen, *offers])[0]
        if not await self._may_send(name, chosen):
            return chosen
        offers = [] if chosen.listing else await asyncio.to_thread(self._listed, name)
        if chosen.entity_id and not chosen.entity:
            offers += await self._entities([chosen.entity_id])
        elif not chosen.entity or not (chosen.article or chosen.entity.articles):
            offers += await self._public(short_name(name))
        chosen = join([chosen, *offers])[0]
        await self._may_send(name, chosen)
        return chosen

    async def aclose(self) -> None:
        for task in self._prefetches:
            task.cancel()
        await asyncio.gather(*self._prefetches, return_exceptions=True)

    async def _may_send(self, text: str, company: Candidate | None) -> bool:
        if self.withheld:
            return False
        try:
            await self.guard.ensure_may_look_up([text, *(company.identifiers if company else [])])
            if await self.guard.query(text) != text:
                self.withheld = f"{text} was not looked up: the name holds confidential text."
        except SourceError as error:
            self.withheld = str(error)
        return not self.withheld

    def _listed(self, text: str) -> list[Candidate]:
        if not self._listings:
            return []
        if (number := _CIK.fullmatch(text)) and (listing := self._listings.by_cik(int(number[1]))):
            return [Candidate(listing=listing, typed_name=text)]
        asked = parse_name(text)
        named = sorted(self._listings.named(asked), key=lambda listing: -compare(asked, parse_name(listing.name)))
        found = [*named[:MAX_LISTINGS], self._listings.by_ticker(text)]
        return [Candidate(listing=listing) for listing in found if listing]

    async def _public(self, name: str) -> list[Candidate]:
        if self.fetcher.gateway.task.contact:
            entities, articles = await asyncio.gather(self._in_wikidata(name), self._in_wikipedia(name))
            return entities + articles
        # Without a contact Wikimedia allows few requests, so Wikipedia is searched only if Wikidata names no article.
        entities = await self._in_wikidata(name)
        is_found = any(c.entity and c.entity.articles and c.match(parse_name(name)) >= Match.EXACT for c in entities)
        return entities + ([] if is_found else await self._in_wikipedia(name))

    async def _in_wikidata(self, name: str) -> list[Candidate]:
        asked = parse_name(name)
        hits = [
            hit
            for hit in await self.fetcher.hits(name)
            if _any_close(asked, hit.names) and not _NOT_A_COMPANY.search(hit.description)
        ]
        # An entity can be large, so those described as something else are read only if none is called a company.
        likely = [hit for hit in hits if not hit.description or COMPANY_NOUN.search(hit.description)] or hits
        return await self._entities([hit.id for hit in likely[:MAX_ENTITIES]])

    async def _entities(self, ids: list[str]) -> list[Candidate]:
        entities = [entity for entity in await self.fetcher.entities(ids) if entity.is_company]
        listings = self._listings
        return [Candidate(entity=e, listing=listings.by_cik(e.cik) if listings else None) for e in entities]

    async def _in_wikipedia(self, name: str) -> list[Candidate]:
        asked = parse_name(name)
        found = [await self._company_article(asked, hit) for hit in await self.fetcher.introductions(name)]
        return [Candidate(article=article) for article in found if article]

    async def _company_article(self, asked: Name, hit: Article) -> ArticleLead | None:
        lead = read_lead(hit.text, hit.title)
        if hit.disambiguation or not _any_close(asked, [hit.title, *(lead.names if lead else [])]):
            return None
        if lead is None and (whole := await self.fetcher.article(hit.title, "en")):
            lead = await asyncio.to_thread(read_lead, whole.text, whole.title)
        if lead is None or not lead.is_company:
            return None
        return ArticleLead(hit.title, (*lead.names, hit.title), hit.entity_id)


def _any_close(asked: Name, names: list[str]) -> bool:
    return any(compare(asked, parse_name(name)) >= Match.SHORT for name in names)
