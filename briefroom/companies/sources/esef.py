"""The accounts that a company listed in Europe has tagged, and what they say of its business."""

import re
from decimal import Decimal
from functools import partial

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.findings.report_text import from_report_text
from briefroom.companies.profile import SHOWN_YEARS, Accounts, AsOf, Attribute, Findings, Quote
from briefroom.companies.sources.base import CompanySource, ProfiledCompany
from briefroom.companies.sources.gleif import lei_of
from briefroom.filings.blocks import FilingBlock
from briefroom.filings.outline import Piece
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import reported_facts
from briefroom.finance.xbrl_json import XbrlJsonReport
from briefroom.models import Document
from briefroom.sources import esef
from briefroom.text.figures import write_number
from briefroom.text.languages import guess_language
from briefroom.text.sentences import sentences_of

REPORTS_TRIED = 4
_BUSINESS = "DescriptionOfNatureOfEntitysOperationsAndPrincipalActivities"
# Tagged text loses the breaks between its paragraphs.
_PARAGRAPH_BREAK = re.compile(r"(?<=[a-zа-я]\.)(?=[A-ZА-Я][a-zа-я])|\n")

Reports = list[tuple[esef.ListedReport, XbrlJsonReport]]


class EsefSource(CompanySource[Reports]):
    async def fetch(self, company: Candidate, fetcher: Fetcher) -> Reports:
        """A report gives the year before too, so every other one is enough."""
        if not (lei := await lei_of(company, fetcher)):
            return []
        service, gateway = esef.ESEF.name, fetcher.gateway
        filings = await fetcher.once(service, ("reports", lei), partial(esef.filings_of, gateway, lei)) or []
        reports: Reports = []
        for _ in range(REPORTS_TRIED):
            years = {year.end for year in _statements(reports).periods("year")}
            filings = [filing for filing in filings if filing.period_end not in years]
            if not filings or len(years) >= SHOWN_YEARS:
                break
            filing = filings.pop(0)
            if report := await fetcher.once(service, filing.report.url, partial(esef.read_filing, gateway, filing)):
                reports.append((filing, report))
        return reports

    def read(self, material: Reports, subject: ProfiledCompany) -> Findings:
        filing, latest = material[0]
        paragraphs = [" ".join(part.split()) for part in _PARAGRAPH_BREAK.split(latest.texts.get(_BUSINESS, ""))]
        paragraphs = [part for part in paragraphs if part and "<" not in part]
        staff = latest.texts.get("NumberOfEmployees", "")
        count = Decimal(staff) if staff.isdecimal() else None
        counted = [f"Employees ({filing.period_end}): {write_number(count)}"] if count else []
        source = Document(
            title=f"{subject.name}: tagged report for the period ended {filing.period_end} (ESEF)",
            url=filing.report.url,
            text="\n\n".join(paragraphs + counted),
            kind="filing",
            published=filing.report.filed,
        )
        when, language = AsOf(filing.period_end), guess_language(" ".join(paragraphs))
        findings = from_report_text(
            [Piece(FilingBlock("text", part), source) for part in paragraphs], subject.mentions, when
        )
        openings = [Quote(sentences_of(part)[0], source, language=language) for part in paragraphs]
        findings.quotes["summary"] = findings.quotes["summary"] or openings[:1]
        findings.attributes[:0] = [Attribute("employees", source, amount=count, when=when)] if count else []
        return findings + Findings(accounts=[Accounts(source, _statements(material))], read=[source])


def _statements(reports: Reports) -> Statements:
    facts, sector, _ = reported_facts(value for _, report in reports for value in report.values)
    return Statements(facts, sector)
