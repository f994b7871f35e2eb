"""The answer to one question about a company, in the words that its briefing would use."""

from collections.abc import Callable, Iterable
from functools import partial

from briefroom.companies.meeting import holders_of
from briefroom.companies.profile import HEADLINE, CompanyProfile
from briefroom.companies.queries import Query
from briefroom.companies.search_results import sources_about, with_search_results
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.evidence.ledger import Ledger
from briefroom.models import QuotedLine
from briefroom.reports.briefing import from_filings, sections
from briefroom.reports.fact_marks import FactMarks
from briefroom.reports.financials import metric_table, remainder, segment_table, series_notes
from briefroom.reports.wording import Wording
from briefroom.task import Task

_SECTIONS: dict[str, Iterable[Callable[[Wording], str | list[str]]]] = {
    "summary": [sections.definition, sections.key_products],
    "key_products": [sections.key_products],
    "risk_factors": [sections.risk_factors],
    "partnerships": [sections.partnerships],
    "recent_news": [sections.recent_developments, sections.recent_news],
    "events": [sections.recent_developments],
    "segments": [sections.segments],
    "leadership": [from_filings.officer_table],
    "board": [from_filings.board],
    "holders": [from_filings.holders],
    "subsidiaries": [partial(from_filings.subsidiaries, most=20)],
    "competitors": [from_filings.competitors, from_filings.peer_table],
    "customers": [from_filings.customers],
    "regions": [from_filings.regions],
    "guidance": [from_filings.guidance],
    "earnings": [from_filings.earnings],
}


def write_fact(profile: CompanyProfile, ledger: Ledger, fact: str, year: str, task: Task) -> str:
    """`fact` is a label's key. It is given for `year`, or else the latest; empty if it is not known. Blocks."""
    wording = _wording(with_search_results(profile, sources_about(profile, ledger)), ledger, task.language, task.quoted)
    if fact in _SECTIONS:
        written = [] if year else [write(wording) for write in _SECTIONS[fact]]
        return _titled(wording, paragraphs(*(text if isinstance(text, str) else bullets(text) for text in written)))
    known = [
        one for one in wording.profile.attributes(fact) if not year or (one.when and str(one.when.day.year) == year)
    ]
    lines = [f"{wording.label(fact)}: {wording.attribute(one)}" for one in known]
    changing = [one for one in profile.findings.officers if one.office == fact and (one.is_incoming or one.leaves)]
    return _titled(wording, bullets([*lines, *map(wording.person, [] if year else changing)]))


def write_officer(profile: CompanyProfile, ledger: Ledger, role: str, task: Task) -> str:
    """Whoever has that role among the executive officers. Empty if none has. Blocks."""
    wording = _wording(profile, ledger, task.language, task.quoted)
    return _titled(wording, bullets(map(wording.person, holders_of(role, profile.findings.officers))))


def write_summary(profile: CompanyProfile, ledger: Ledger, language: str) -> str:
    wording = _wording(profile, ledger, language)
    return wording.marks.seal(sections.summary(wording))


def write_key_figures(profile: CompanyProfile, ledger: Ledger, language: str) -> str:
    """The last years' main lines, and the segments."""
    wording = _wording(profile, ledger, language)
    return wording.marks.seal(sections.financials(wording))


def write_figures(profile: CompanyProfile, ledger: Ledger, query: Query, language: str) -> str:
    """The figures that were asked for. Empty if none is known. Blocks."""
    wording = _wording(profile, ledger, language)
    if query.segments:
        return _titled(wording, _of_segments(wording, query))
    periods = query.periods(profile)
    if not periods or not any(one.get(key) for one in periods for key in query.keys):
        return ""
    if len(periods) == 1 and len(query.metrics) == 1 and query.metrics[0] in HEADLINE and periods[0].get("revenue"):
        is_latest = not query.selection.years
        if is_latest and query.selection.kind == "year":
            return _titled(wording, sections.latest_results(wording))
        if query.selection.kind != "ttm":
            return _titled(wording, f"{wording.results(periods[0], latest=is_latest)}.")
    keys = query.metrics or periods[-1].key_metrics
    if len(periods) > 1:
        return _titled(wording, paragraphs(metric_table(wording, periods, keys), series_notes(wording, periods)))
    one = periods[0]
    lines = [
        wording.cited(
            f"{wording.metric(key)}: {wording.figure(fact, one.source)}",
            one.source,
            [wording.period(one)],
        )
        for key in keys
        if (fact := one.get(key))
    ]
    return _titled(wording, bullets(lines))


def _of_segments(wording: Wording, query: Query) -> str:
    if not (periods := query.segment_periods(wording.profile)):
        return ""
    latest = periods[-1]
    by_axis = [
        [part for part in query.parts(latest) if part[0] == axis] for axis in ("business", "product", "geography")
    ]
    is_whole_axis = [group == latest.segments(group[0][0]) for group in by_axis if group]
    if len(periods) == 1 and set(query.metrics) <= {"revenue"} and all(is_whole_axis):
        return paragraphs(*(segment_table(wording, latest, group) for group in by_axis))
    keys = query.metrics if set(query.metrics) - {"revenue"} else ("revenue", "revenue_growth")
    tables = [
        paragraphs(listed, remainder(wording, latest, group[0][0]) if group[1:] and "revenue" in keys else "")
        for group in by_axis
        if (listed := metric_table(wording, periods, keys, group))
    ]
    return paragraphs(*tables)


def _wording(profile: CompanyProfile, ledger: Ledger, language: str, quoted: list[QuotedLine] | None = None) -> Wording:
    profile.number_sources(ledger)
    return Wording(profile, language, FactMarks(ledger), [] if quoted is None else quoted)


def _titled(wording: Wording, text: str) -> str:
    return paragraphs(f"### {escape(wording.profile.name)}", wording.marks.seal(text)) if text else ""
