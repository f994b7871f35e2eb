"""Fetching everything about the chosen company at once, and merging it into a profile."""

import asyncio
import threading
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from briefroom.companies.candidates import Candidate
from briefroom.companies.findings.leads import without_headquarters
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Accounts, Attribute, CompanyProfile, Findings
from briefroom.companies.resolving import Resolver
from briefroom.companies.sources import SOURCES
from briefroom.companies.sources.base import CompanySource, ProfiledCompany
from briefroom.companies.sources.records import read_record
from briefroom.store.derived import derived, digest_of
from briefroom.task import Task, today
from briefroom.text.names import Match, compare, parse_name, readable

Fetched = list[tuple[CompanySource[Any], Any]]

READINGS_IN_MEMORY = 8


async def fetch_material(resolver: Resolver, chosen: Candidate, *, only_public: bool = False) -> Fetched:
    may_ask = not (resolver.withheld or chosen.fictional)
    asked = [source for source in SOURCES if (may_ask if source.is_public else not only_public)]
    found = await asyncio.gather(*(source.fetch(chosen, resolver.fetcher) for source in asked))
    return [(source, material) for source, material in zip(asked, found, strict=True) if material]


def build_profile(chosen: Candidate, fetched: Fetched, task: Task) -> CompanyProfile:
    """Blocks. A sample is used only if no source says anything."""
    language = task.language
    name = readable(_best_name(chosen, fetched), like=chosen.asked_as)
    names = list(dict.fromkeys([name, *chosen.names]))
    subject = ProfiledCompany(name, Mentions(names, chosen.namesakes), language)
    about = ascii((names, chosen.namesakes, language, today()))
    findings = sum((_read(source, material, subject, about, task) for source, material in fetched), Findings())
    identifiers = {"cik": str(chosen.cik or ""), "wikidata": chosen.entity_id}
    profile = CompanyProfile(name, names, chosen.namesakes, identifiers, findings, language, chosen.fictional)
    profile.website = chosen.entity.website if chosen.entity else ""
    if chosen.sample and not any(profile.documents()):
        profile.findings = read_record(chosen.sample, sample=True)
    _settle(profile)
    return profile


def _read(source: CompanySource[Any], material: Any, subject: ProfiledCompany, about: str, task: Task) -> Findings:
    if not (version := source.version(material)):
        return source.read(material, subject)
    digest = digest_of([type(source).__name__, about, *version])
    lock, kept = _readings_of(digest)
    with lock:  # A look-up waits for the reading that was begun ahead of it.
        if not kept:
            read = partial(source.read, material, subject)
            # Outside a run, nothing may record that the company was read, and `memory forget` would miss it.
            kept.append(derived(task.cache, digest, read) if task.run_id else read())
    return kept[0]


@lru_cache(maxsize=READINGS_IN_MEMORY)
def _readings_of(digest: str) -> tuple[threading.Lock, list[Findings]]:
    """A place for one reading. The material is no argument, since it would keep its task alive."""
    return threading.Lock(), []


def _settle(profile: CompanyProfile) -> None:
    """What can be decided only when every source is in."""
    findings, key = profile.findings, parse_name(profile.name).key
    stated = [one for one in profile.attributes("revenue")[:1] if not profile.results()]
    findings.accounts += [Accounts.of_years(one.source, {"revenue": [one]}) for one in stated]
    # The table and the overview must agree, so the overview's revenue is first of all the table's.
    latest = [*profile.results()[-1:], *(year for accounts in findings.accounts for year in accounts.results()[-1:])]
    findings.attributes[:0] = filter(None, (year.attribute("revenue") for year in latest))
    if moved := [one.source.url for one in profile.attributes("headquarters")[1:]]:
        # The summary must not repeat a seat that the overview shows to be outdated.
        findings.quotes["summary"] = [
            replace(quote, text=without_headquarters(quote.text)) if quote.source.url in moved else quote
            for quote in findings.quotes["summary"]
        ]
    spelled: list[Attribute] = [a for a in findings.attributes if a.field == "name" and parse_name(a.text).key == key]
    findings.attributes[:0] = [replace(one, text=profile.name) for one in spelled]
    if not findings.quotes["key_products"]:
        findings.quotes["key_products"] += findings.quotes["listed_products"]


def _best_name(chosen: Candidate, fetched: Fetched) -> str:
    """The first name that has its legal form and is not in capitals throughout, as the SEC's often are."""
    if chosen.record:
        return chosen.record.name
    names = [*(name for source, material in fetched for name in source.names(material)), *chosen.names]
    # An article may be older than a change of name, and the SEC's list is not.
    known = chosen.names[: 1 if chosen.listing else 3]
    fitting = [name for name in names if any(compare(parse_name(name), parse_name(k)) == Match.EXACT for k in known)]
    return min(fitting, key=lambda name: (name.isupper() and " " in name, not parse_name(name).family))
