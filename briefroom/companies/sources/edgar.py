"""A filer's profile, figures and annual report, each as a source that can be read and checked."""

from collections import defaultdict
from dataclasses import replace

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher, SecFile
from briefroom.companies.filed import FiledDocument, content_exhibits
from briefroom.companies.findings.reasons import read_reasons
from briefroom.companies.findings.report_text import from_report_text
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Accounts, AsOf, Attribute, Findings, Gap
from briefroom.companies.sources.base import CompanySource, ProfiledCompany
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import ANNUAL_FORMS, Reported
from briefroom.models import Document
from briefroom.sources.edgar.filers import Filer, Filing
from briefroom.text.names import without_annotations

# Items of a current report (8-K) that a reader should hear of, by the key of their label.
EVENTS = {
    "1.03": ("filed_bankruptcy", "bankruptcy or receivership"),
    "1.05": ("filed_cyber", "a material cybersecurity incident"),
    "2.01": ("filed_deal", "a completed acquisition or disposal"),
    "4.01": ("filed_accounts", "a change of auditor or a restatement"),
    "4.02": ("filed_accounts", "a change of auditor or a restatement"),
    "2.05": ("filed_restructuring", "restructuring costs or an impairment"),
    "2.06": ("filed_restructuring", "restructuring costs or an impairment"),
    "1.01": ("filed_agreement", "a material agreement"),
    "5.02": ("filed_leadership", "a change in directors, officers or their pay"),
}
_REPORTS = {
    "10-K": ("filed_annual", "its annual report"),
    "20-F": ("filed_annual", "its annual report"),
    "40-F": ("filed_annual", "its annual report"),
    "10-Q": ("filed_quarterly", "a quarterly report"),
    "6-K": ("filed_foreign", "a current report"),
}
_COVER = {
    "AuditorName": "auditor",
    "EntityIncorporationStateCountryCode": "incorporated_in",
    "TradingSymbol": "stock_symbol",
}
_MOVERS = 4


class EdgarSource(CompanySource[SecFile]):
    async def fetch(self, company: Candidate, fetcher: Fetcher) -> SecFile | None:
        return await fetcher.sec_file(company.listing.cik) if company.listing else None

    def read(self, material: SecFile, subject: ProfiledCompany) -> Findings:
        edgar, cik, name = material.edgar, material.cik, subject.name
        findings = Findings(gaps=_filing_gaps(material))
        findings += reported_figures(material.financials, name, edgar.facts_url(cik))
        if material.filer:
            findings += _from_filer(material.filer, _filer_document(material.filer, name, edgar.filer_url(cik)))
            findings.sec_filers.append(cik)
        return findings


class AnnualReportSource(CompanySource[list[FiledDocument]]):
    """Apart from the filer's profile and figures, which change more often and are quick to read."""

    async def fetch(self, company: Candidate, fetcher: Fetcher) -> list[FiledDocument]:
        return (await fetcher.sec_file(company.listing.cik)).report if company.listing else []

    def version(self, material: list[FiledDocument]) -> list[str]:
        texts = (block.text for one in material for block in one.parsed.blocks)
        return [material[0].filing.model_dump_json(), *(one.url for one in material), *texts]

    def read(self, material: list[FiledDocument], subject: ProfiledCompany) -> Findings:
        return _from_report([replace(one, company=subject.name) for one in material], subject.mentions)


def reported_figures(reported: Reported | None, name: str, url: str) -> Findings:
    if not reported or not (statements := Statements(reported.facts, reported.sector)):
        return Findings()
    # Its text is the tables of the facts that are taken from it.
    title = f"{name}: figures reported to the SEC (XBRL)"
    document = Document(title=title, url=url, text="", kind="filing", published=reported.filed)
    return Findings(accounts=[Accounts(document, statements)], read=[document])


def event_of(filing: Filing) -> tuple[str, str] | None:
    """The key of a label for the filing and its English wording, unless it is routine."""
    return _REPORTS.get(filing.form) or next((EVENTS[item] for item in EVENTS if item in filing.items), None)


def _filing_gaps(sec: SecFile) -> list[Gap]:
    if not sec.report_filing:
        return [Gap("gap_no_report")]
    newest = next(f for f in sec.filer.filings if f.form in ANNUAL_FORMS) if sec.filer else sec.report_filing
    if newest == sec.report_filing:
        return []
    return [Gap("gap_older_report", {"newest": newest.filed, "used": sec.report_filing.filed})]


def _address(filer: Filer) -> str:
    region = filer.region if len(filer.region) <= 2 else filer.region.title()
    return ", ".join(filter(None, [filer.city.title(), region]))


def _symbol(filer: Filer) -> str:
    return ": ".join(filter(None, filer.symbols[0])) if filer.symbols else ""


def _filer_document(filer: Filer, name: str, url: str) -> Document:
    lines = [
        f"Name: {without_annotations(filer.name)}",
        f"Industry (SIC): {filer.industry}",
        f"Headquarters (business address): {_address(filer)}",
        f"Stock symbol: {_symbol(filer)}",
        "",
    ]
    days: defaultdict[str, list[str]] = defaultdict(list)
    for filing in filer.filings:
        if event := event_of(filing):
            days[f"{'Reported' if filing.form == '8-K' else 'Filed'} {event[1]} ({filing.form})"].append(
                str(filing.filed)
            )
    lines += [f"{what}: {', '.join(filed)}" for what, filed in days.items()]
    published = filer.filings[0].filed if filer.filings else None
    title = f"{name}: SEC profile and filings"
    return Document(title=title, url=url, text="\n".join(lines), kind="filing", published=published)


def _from_filer(filer: Filer, source: Document) -> Findings:
    stated = {
        "name": without_annotations(filer.name),
        "industry": filer.industry,
        "headquarters": _address(filer),
        "stock_symbol": _symbol(filer),
    }
    when = AsOf(source.published) if source.published else None
    facts = [Attribute(field, source, text, when=when) for field, text in stated.items() if text]
    filings = [(filing, source) for filing in filer.filings if event_of(filing)]
    return Findings(attributes=facts, filings=filings, read=[source])


def _from_report(documents: list[FiledDocument], mentions: Mentions) -> Findings:
    filing, main = documents[0].filing, documents[0]
    pieces = [piece for document in documents for piece in document.pieces]
    tagged = max(documents, key=lambda document: len(document.parsed.facts))
    accounts = Accounts(tagged.source, Statements(tagged.parsed.facts, tagged.parsed.sector))
    parts = [(year, part) for year in accounts.results()[-1:] for part in year.segments() if part[0] != "geography"]
    segments = [name for _, (axis, name) in parts if axis == "business"]
    findings = from_report_text(pieces, mentions, AsOf(filing.filed), segments)
    findings += Findings(accounts=[accounts], read=[document.source for document in documents])
    for tag, name in _COVER.items():
        if text := main.parsed.cover.get(tag):
            findings.attributes.append(Attribute(name, main.source, text, evidence=(text,)))
    if not documents[1:] and content_exhibits(filing, main.parsed):
        findings.gaps.append(Gap("gap_no_exhibit", {"form": filing.form}))
    changes = {
        part[1]: growth.inputs[0].value - growth.inputs[1].value
        for year, part in parts
        if (growth := year.growth("revenue", part))
    }
    movers = sorted(changes, key=lambda name: -abs(changes[name]))[:_MOVERS]
    if filing.period:
        findings.quotes["revenue_drivers"] = read_reasons(pieces, list(changes), movers, AsOf(filing.period))
    return findings
