"""The legal entity, its parent and its subsidiaries, for a company that does not file a 10-K."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from briefroom.companies.candidates import Candidate, RegisterEntry
from briefroom.companies.fetching import Fetcher
from briefroom.companies.profile import Attribute, Findings
from briefroom.companies.sources.base import FIELD_TITLES, CompanySource, ProfiledCompany
from briefroom.models import Document
from briefroom.sources import gleif
from briefroom.sources.gleif import GLEIF, LegalEntity, Subsidiaries
from briefroom.text.names import Match, compare, is_same_legal_name, parse_name, readable, short_name

SHOWN_SUBSIDIARIES = 4
_FOREIGN_FORMS = ("20-F", "40-F", "6-K")


class Group(NamedTuple):
    entity: LegalEntity
    parent: LegalEntity | None
    subsidiaries: Subsidiaries | None
    gives_headquarters: bool
    """Only where nothing else knows the company: beside "Munich", the register's "München" would seem to differ."""


class GleifSource(CompanySource[Group]):
    async def search(self, name: str, fetcher: Fetcher) -> list[Candidate]:
        found, asked = await _search(name, fetcher), parse_name(name)
        like = [one for one in found if any(compare(asked, parse_name(n)) >= Match.SHORT for n in one.names)]
        # "Shell" means the group, and not the Shell Ltd that it owns.
        in_full = _named_in_full(found, [name])
        entries = [
            RegisterEntry(
                GLEIF.name, one.lei, one.names[0], _headquarters(one, "en"), bool(one.parent_link and not in_full)
            )
            for one in in_full or [one for one in like if not one.parent_link] or like
        ]
        return [Candidate(entry=entry) for entry in entries]

    async def fetch(self, company: Candidate, fetcher: Fetcher) -> Group | None:
        gateway = fetcher.gateway
        if not (lei := await lei_of(company, fetcher)):
            return None
        if not (entity := await fetcher.once(GLEIF.name, lei, lambda: gleif.record(gateway, lei))):
            return None

        async def parent() -> LegalEntity | None:
            return await gleif.parent(gateway, entity) if entity.parent_link else None

        async def subsidiaries() -> Subsidiaries | None:
            return await gleif.subsidiaries(gateway, entity) if entity.has_subsidiaries else None

        above, below = await asyncio.gather(
            fetcher.once(GLEIF.name, ("parent", lei), parent),
            fetcher.once(GLEIF.name, ("subsidiaries", lei), subsidiaries),
        )
        return Group(entity, above, below, gives_headquarters=not (company.entity or company.article or company.record))

    def read(self, material: Group, subject: ProfiledCompany) -> Findings:
        entity, parent, subsidiaries, gives_headquarters = material
        name, place = readable(entity.names[0], like=subject.name), _headquarters(entity, subject.language)
        stated = {
            "name": name,
            "legal_entity": "; ".join(filter(None, [name, place, f"LEI {entity.lei}"])),
            "headquarters": place if gives_headquarters else "",
            "parent": readable(parent.names[0]) if parent else "",
            "registered_subsidiaries": _listed(subsidiaries) if subsidiaries else "",
        }
        lines = [f"{FIELD_TITLES[field]}: {text}" for field, text in stated.items() if text]
        lines += [f"Number in its company register: {entity.registered_as}"] if entity.registered_as else []
        if subsidiaries and subsidiaries.names:
            lines += ["", "Subsidiaries that it consolidates, as far as they have an LEI:"]
            lines += [f"- {readable(child)}" for child in subsidiaries.names]
        title = f"{name} in the register of legal entities (GLEIF)"
        source = Document(
            title=title, url=entity.url, text="\n".join(lines), kind="reference", published=entity.updated
        )
        attributes = [Attribute(field, source, text, evidence=(text,)) for field, text in stated.items() if text]
        return Findings(attributes, read=[source])


async def lei_of(company: Candidate, fetcher: Fetcher) -> str:
    """Empty for a filer of 10-Ks, and unless an identifier or the whole legal name shows which entity it is."""
    if company.entry and company.entry.register == GLEIF.name:
        return company.entry.id
    if company.listing:
        filer = (await fetcher.sec_file(company.listing.cik)).filer
        is_foreign = any(filing.form in _FOREIGN_FORMS for filing in filer.filings) if filer else None
        if is_foreign is False or (is_foreign is None and not _has_european_form(company.names[0])):
            return ""
    if company.entity and company.entity.lei:
        return company.entity.lei
    names = [name for name in company.names if parse_name(name).family]
    same = _named_in_full(await _search(names[0], fetcher), names) if names else []
    return same[0].lei if len(same) == 1 else ""


async def _search(name: str, fetcher: Fetcher) -> list[LegalEntity]:
    short = short_name(name)
    found = await fetcher.once(
        GLEIF.name, ("entities named", short.casefold()), lambda: gleif.search(fetcher.gateway, short)
    )
    return [entity for entity in found or [] if entity.is_company]


def _named_in_full(entities: Iterable[LegalEntity], names: list[str]) -> list[LegalEntity]:
    return [one for one in entities if any(is_same_legal_name(ours, theirs) for ours in names for theirs in one.names)]


def _has_european_form(name: str) -> bool:
    return parse_name(name).family == "continental" or name.casefold().endswith(" plc")


def _headquarters(entity: LegalEntity, language: str) -> str:
    from babel import Locale, localedata

    city = entity.city.title() if entity.city.isupper() else entity.city
    countries = Locale(language if localedata.exists(language) else "en").territories
    return ", ".join(filter(None, [city, countries.get(entity.country, entity.country)]))


def _listed(subsidiaries: Subsidiaries) -> str:
    shown = [readable(name) for name in subsidiaries.names[:SHOWN_SUBSIDIARIES]]
    return f"{subsidiaries.total} ({'; '.join(shown + ['…'] * (subsidiaries.total > len(shown)))})" if shown else ""
