"""A filer's profile, figures and annual report, each as a source that can be read and checked."""

from collections import defaultdict
from decimal import Decimal

from briefroom.companies.fetching import SecFile
from briefroom.companies.findings.articles import RECENT_DAYS
from briefroom.companies.findings.report_parts import Piece
from briefroom.companies.findings.report_text import from_report_text, revenue_drivers
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Breakdown, Fact, Findings, Results, When, change, net_margin
from briefroom.models import Document
from briefroom.sources.edgar.annual_report import AnnualReport
from briefroom.sources.edgar.client import Edgar
from briefroom.sources.edgar.filers import Filer, Filing
from briefroom.sources.edgar.financials import Financials, Period
from briefroom.text.figures import write_number, write_percent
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


def from_edgar(edgar: Edgar, found: SecFile, name: str, mentions: Mentions) -> tuple[Findings, list[Document]]:
    findings, documents = Findings(), []
    if found.financials and found.financials.years:
        documents.append(_figures_document(found.financials, name, edgar.facts_url(found.cik)))
        findings.series.append([_results(year, documents[-1]) for year in found.financials.years])
        findings.quarters = [_results(quarter, documents[-1]) for quarter in found.financials.quarters]
    if found.filer:
        documents.append(_filer_document(found.filer, name, edgar.filer_url(found.cik)))
        findings += _from_filer(found.filer, documents[-1])
    if found.report and (filing := found.report_filing):
        documents.append(_report_document(found.report, filing, name, edgar.filing_url(found.cik, filing)))
        findings += _from_report(found.report, filing, documents[-1], mentions)
    return findings, documents


def event_of(filing: Filing) -> tuple[str, str] | None:
    """The key of a label for the filing and its English wording, unless it is routine."""
    return _REPORTS.get(filing.form) or next((EVENTS[item] for item in EVENTS if item in filing.items), None)


def results_lines(name: str, periods: list[Period], span: str) -> list[str]:
    lines = []
    for index, period in enumerate(periods):
        before = periods[index - 1] if index and periods[index - 1].currency == period.currency else None
        follows = before and (period.end - before.end).days < 400 and not period.rebased
        growth = change(before.revenue, period.revenue) if before and follows else None
        margin = net_margin(period.net_income, period.revenue)
        cells = [
            _amount(period.revenue, period.currency),
            _percent(growth),
            _amount(period.net_income, period.currency),
        ]
        lines.append(f"| {period.end} | {' | '.join(cells)} | {_percent(margin)} |")
    header = f"| {span} ended | Revenue | Revenue growth (computed) | Net income | Net margin (computed) |"
    return [f"{name}, results by {span.lower()}:", "", header, "|---|---|---|---|---|", *lines, ""] if lines else []


def _amount(value: Decimal | None, currency: str) -> str:
    return "" if value is None else f"{currency} {write_number(value)}"


def _percent(value: Decimal | None) -> str:
    return "" if value is None else write_percent(value)


def _results(period: Period, source: Document) -> Results:
    return Results(When(period.end), period.currency, period.revenue, period.net_income, source, period.rebased)


def _figures_document(figures: Financials, name: str, url: str) -> Document:
    lines = results_lines(name, figures.years, "Fiscal year") + results_lines(name, figures.quarters, "Quarter")
    title = f"{name}: figures reported to the SEC (XBRL)"
    return Document(title=title, url=url, text="\n".join(lines), kind="filing", published=figures.filed)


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
    when = When(source.published) if source.published else None
    facts = [Fact(field, source, text, when=when) for field, text in stated.items() if text]
    return Findings(facts=facts, filings=[(filing, source) for filing in filer.filings if event_of(filing)])


def _report_document(report: AnnualReport, filing: Filing, name: str, url: str) -> Document:
    lines = results_lines(name, report.figures.years, "Fiscal year")
    for kind, parts in report.figures.breakdowns.items():
        year = report.figures.years[-1]
        header = f"| Line of business | Revenue, year ended {year.end} | Share of revenue (computed) |"
        lines += [f"{name}, revenue by {kind}:", "", f"{header} Revenue growth (computed) |", "|---|---|---|---|"]
        for part in parts:
            share, growth = part.revenue / (year.revenue or 1) * 100, change(part.year_before, part.revenue)
            cells = [part.name, _amount(part.revenue, year.currency), _percent(share), _percent(growth)]
            lines.append(f"| {' | '.join(cells)} |")
        lines.append("")
    previous = "text"
    for block in report.blocks:
        lines += [block.text] if previous == block.kind == "row" else ["", block.text]
        previous = block.kind
    title = f"{name} {filing.form}" + (f" for the year ended {filing.period}" if filing.period else "")
    return Document(title=title, url=url, text="\n".join(lines), kind="filing", published=filing.filed)


def _from_report(report: AnnualReport, filing: Filing, source: Document, mentions: Mentions) -> Findings:
    pieces = [Piece(block, source) for block in report.blocks]
    findings = from_report_text(pieces, mentions, When(filing.filed))
    years = [_results(year, source) for year in report.figures.years]
    findings.series.append(years)
    findings.breakdowns = {kind: Breakdown(parts, years[-1]) for kind, parts in report.figures.breakdowns.items()}
    parts = [part for parts in report.figures.breakdowns.values() for part in parts if part.year_before]
    moves = sorted(parts, key=lambda part: part.revenue - (part.year_before or 0))
    movers = list(dict.fromkeys(part.name for part in moves[-1:] + moves[:1]))
    if filing.period and not When(filing.period).older_than(RECENT_DAYS):
        # The reasons for a change stand under the table that shows it, where there is one.
        section = "revenue_drivers" if movers else "recent_developments"
        findings.statements[section][:0] = revenue_drivers(pieces, movers, When(filing.period))
    return findings
