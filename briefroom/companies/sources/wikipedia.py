"""Wikipedia's article on a company: the English one, and the one in the reader's language."""

import asyncio
from dataclasses import replace

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.findings.articles import from_article, latest_event
from briefroom.companies.findings.leads import read_lead
from briefroom.companies.findings.prose import paragraphs_of, without_back_matter
from briefroom.companies.profile import Findings, Gap
from briefroom.companies.sources.base import CompanySource, ProfiledCompany
from briefroom.sources.wikipedia import Article


class WikipediaSource(CompanySource[list[Article]]):
    async def fetch(self, company: Candidate, fetcher: Fetcher) -> list[Article]:
        language = fetcher.gateway.task.language
        titles = {"en": company.article.title} if company.article else {}
        titles |= company.entity.articles if company.entity else {}
        wanted = [code for code in dict.fromkeys(["en", language]) if code in titles]
        found = list(filter(None, await asyncio.gather(*(fetcher.article(titles[code], code) for code in wanted))))
        if found and language not in titles and language in found[0].translations:
            found += filter(None, [await fetcher.article(found[0].translations[language], language)])
        # An article on a subsidiary may have been merged into its parent's, and now redirect there.
        return [a for a in found if not (a.entity_id and company.entity_id) or a.entity_id == company.entity_id]

    def names(self, material: list[Article]) -> list[str]:
        leads = [read_lead(article.text, article.title) for article in material if article.language == "en"]
        return [lead.names[0] for lead in leads if lead and lead.is_company]

    def version(self, material: list[Article]) -> list[str]:
        return [article.model_dump_json() for article in material]

    def read(self, material: list[Article], subject: ProfiledCompany) -> Findings:
        return sum((_read_article(article, subject) for article in material), Findings())


def _read_article(article: Article, subject: ProfiledCompany) -> Findings:
    text = "\n".join(paragraphs_of(without_back_matter(article.text)))
    document = article.document.model_copy(update={"text": text})
    findings = from_article(document, subject.mentions, language=article.language, reference=True)
    # A neutral definition opens a briefing better than a company's own words for itself.
    findings.quotes["summary"] = [replace(quote, preferred=True) for quote in findings.quotes["summary"]]
    findings.read.append(document)
    if not article.edited and (latest := latest_event(findings)) and latest.older_than():
        findings.gaps.append(Gap("gap_old_article", {"year": str(latest.day.year)}))
    return findings
