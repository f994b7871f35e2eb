"""Fetching everything about the chosen company at once, and merging it into a profile."""

import asyncio
from dataclasses import dataclass, replace
from itertools import groupby

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher, SecFile
from briefroom.companies.findings.articles import from_article, latest_event
from briefroom.companies.findings.from_edgar import from_edgar
from briefroom.companies.findings.from_files import as_one, from_file
from briefroom.companies.findings.from_record import from_record
from briefroom.companies.findings.from_wikidata import from_wikidata
from briefroom.companies.findings.leads import read_lead, without_headquarters
from briefroom.companies.findings.prose import paragraphs_of, without_back_matter
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import CompanyProfile, Fact, Findings, Gap, Results
from briefroom.companies.resolving import Resolver
from briefroom.gateway import Gateway
from briefroom.models import Document
from briefroom.research.files import documents_about
from briefroom.sources.edgar.client import Edgar
from briefroom.sources.edgar.financials import ANNUAL_FORMS
from briefroom.sources.wikidata import Entity
from briefroom.sources.wikipedia import Article
from briefroom.task import Task
from briefroom.text.names import Match, compare, parse_name, readable, short_name
from briefroom.workspace import Workspace

MAX_FILES = 5


@dataclass
class Material:
    sec: SecFile | None
    entity: Entity | None
    articles: list[Article]


async def fetch_material(resolver: Resolver, chosen: Candidate) -> Material:
    if resolver.withheld or chosen.fictional:
        return Material(None, None, [])
    fetcher = resolver.fetcher

    async def sec() -> SecFile | None:
        return await fetcher.sec_file(chosen.listing.cik) if chosen.listing else None

    async def entity() -> Entity | None:
        return await fetcher.labelled(chosen.entity) if chosen.entity else None

    return Material(*await asyncio.gather(sec(), entity(), _articles(fetcher, chosen)))


async def _articles(fetcher: Fetcher, chosen: Candidate) -> list[Article]:
    """The English article, and the one in the reader's language."""
    language = fetcher.gateway.task.language
    titles = ({"en": chosen.article.title} if chosen.article else {}) | (
        chosen.entity.articles if chosen.entity else {}
    )
    wanted = [code for code in dict.fromkeys(["en", language]) if code in titles]
    found = list(filter(None, await asyncio.gather(*(fetcher.article(titles[code], code) for code in wanted))))
    if found and language not in titles and language in found[0].translations:
        found += filter(None, [await fetcher.article(found[0].translations[language], language)])
    # An article on a subsidiary may have been merged into its parent's, and now redirect there.
    return [a for a in found if not (a.entity_id and chosen.entity_id) or a.entity_id == chosen.entity_id]


async def files_about(task: Task, names: list[str], namesakes: list[str]) -> list[list[Document]]:
    """The pages of each workspace file that is about the company, newest file first."""
    mentions = Mentions(names, namesakes)
    pages = await documents_about(Workspace(task), list(dict.fromkeys(map(short_name, names[:4]))))
    files = [list(group) for _, group in groupby(pages, key=lambda page: as_one([page]).url)]
    return await asyncio.to_thread(lambda: [f for f in files if mentions.is_subject_of(as_one(f))][:MAX_FILES])


def build_profile(
    gateway: Gateway, chosen: Candidate, namesakes: list[str], material: Material, files: list[list[Document]]
) -> CompanyProfile:
    """The order of adding is the order of trust: the firm's record, the SEC, files, Wikidata, Wikipedia.

    A sample is used only if none of them says anything.
    """
    name = readable(_best_name(chosen, material), like=chosen.asked_as)
    names = list(dict.fromkeys([name, *chosen.names]))
    identifiers = {"cik": str(chosen.cik or ""), "wikidata": chosen.entity_id}
    profile = CompanyProfile(name, names, namesakes, identifiers, Findings(), gateway.task.language)
    profile.file_paths = [as_one(pages[:1]).url for pages in files]
    profile.fictional = chosen.fictional
    mentions = Mentions(names, namesakes)
    if chosen.record:
        profile.findings, profile.record_source = from_record(chosen.record, sample=False)
    if material.sec:
        findings, profile.read = from_edgar(Edgar(gateway), material.sec, name, mentions)
        profile.findings += findings
        profile.gaps += _filing_gaps(material.sec)
    for file in files:
        profile.findings += from_file(file, mentions)
    if material.entity:
        findings, document = from_wikidata(material.entity, profile.language)
        # "Software industry" tells a reader more than the SEC's "Services-Prepackaged Software".
        industry = [fact for fact in findings.facts if fact.field == "industry" and not chosen.record]
        profile.findings = Findings(facts=industry) + profile.findings + findings
        profile.read.append(document)
    for article in material.articles:
        _add_article(profile, article, mentions)
    profile.has_internal_projects = bool(chosen.record and chosen.record.internal_projects)
    if chosen.sample and not any(profile.documents()):
        profile.findings, profile.record_source = from_record(chosen.sample, sample=True)
        profile.has_internal_projects = bool(chosen.sample.internal_projects)
    _settle(profile)
    return profile


def _add_article(profile: CompanyProfile, article: Article, mentions: Mentions) -> None:
    text = "\n".join(paragraphs_of(without_back_matter(article.text)))
    document = article.document.model_copy(update={"text": text})
    findings = from_article(document, mentions, language=article.language, reference=True)
    # A neutral definition opens a briefing better than a company's own words for itself.
    profile.findings.statements["summary"][:0] = findings.statements.pop("summary", [])
    profile.findings += findings
    profile.read.append(document)
    if not article.edited and (latest := latest_event(findings)) and latest.older_than():
        profile.gaps.append(Gap("gap_old_article", {"year": str(latest.day.year)}))


def _settle(profile: CompanyProfile) -> None:
    """What can be decided only when every source is in."""
    findings, key = profile.findings, parse_name(profile.name).key
    # The table and the overview must agree, so the overview's revenue is first of all the table's.
    latest = [series[-1] for series in [profile.years(), *findings.series] if series]
    findings.facts[:0] = [
        Fact("revenue", year.source, amount=year.revenue, currency=year.currency, when=year.end)
        for year in latest
        if year.revenue is not None
    ]
    stated = [fact for fact in profile.facts("revenue")[:1] if not latest and fact.amount is not None]
    findings.series += [[Results(f.when, f.currency, f.amount, None, f.source)] for f in stated if f.when]
    if moved := [fact.source.url for fact in profile.facts("headquarters")[1:]]:
        # The summary must not repeat a seat that the overview shows to be outdated.
        findings.statements["summary"] = [
            replace(s, text=without_headquarters(s.text)) if s.source.url in moved else s
            for s in findings.statements["summary"]
        ]
    spelled = [fact for fact in findings.facts if fact.field == "name" and parse_name(fact.text).key == key]
    findings.facts[:0] = [replace(fact, text=profile.name) for fact in spelled]
    if not findings.statements["key_products"]:
        findings.statements["key_products"] += findings.statements["listed_products"]


def _best_name(chosen: Candidate, material: Material) -> str:
    """The first name that has its legal form and is not in capitals throughout, as the SEC's often are."""
    if chosen.record:
        return chosen.record.name
    leads = [read_lead(article.text, article.title) for article in material.articles if article.language == "en"]
    names = [*(lead.names[0] for lead in leads if lead and lead.is_company), *chosen.names]
    # An article may be older than a change of name, and the SEC's list is not.
    known = chosen.names[: 1 if chosen.listing else 3]
    fitting = [name for name in names if any(compare(parse_name(name), parse_name(k)) == Match.EXACT for k in known)]
    return min(fitting, key=lambda name: (name.isupper() and " " in name, not parse_name(name).family))


def _filing_gaps(sec: SecFile) -> list[Gap]:
    if not sec.report_filing:
        return [Gap("gap_no_report")]
    newest = next(f for f in sec.filer.filings if f.form in ANNUAL_FORMS) if sec.filer else sec.report_filing
    if newest == sec.report_filing:
        return []
    return [Gap("gap_older_report", {"newest": newest.filed, "used": sec.report_filing.filed})]
