"""Companies side by side, with a source and a period in every cell."""

import re
from collections.abc import Callable, Sequence

from briefroom.companies.profile import CompanyProfile, Fact, Results
from briefroom.document.writing import bullets, escape, paragraphs, table
from briefroom.evidence.ledger import Ledger
from briefroom.models import Deliverable
from briefroom.reports.finishing import finish
from briefroom.reports.gaps import lost_financials, sample_note, source_gaps
from briefroom.reports.labels import label
from briefroom.reports.wording import NO_VALUE, Wording
from briefroom.task import Task, today

_ROWS = (
    *("revenue", "growth", "net_income", "net_margin", "employees", "market_cap"),
    *("industry", "headquarters", "ceo", "founded", "stock_symbol"),
)
_ROWS_OF_A_YEAR = _ROWS[:6]
NAMED_YEAR = r"\b(?:(?:in|for|im Jahr|en|за|в) (?:fiscal (?:year )?|FY ?)?|fiscal (?:year )?|FY ?)((?:19|20)\d\d)\b"
_OF_A_YEAR: dict[str, Callable[[Wording, Results, Results | None], str]] = {
    "revenue": lambda wording, year, before: wording.amount(year.revenue, year.currency, year.source),
    "growth": lambda wording, year, before: wording.percent(year.growth_from(before), signed=True),
    "net_income": lambda wording, year, before: wording.amount(year.net_income, year.currency),
    "net_margin": lambda wording, year, before: wording.percent(year.margin),
}


async def write_comparison(task: Task, profiles: Sequence[CompanyProfile], ledger: Ledger) -> str:
    """The title and table, for `finish_comparison`. No amount is converted, and a row of mixed currencies says so."""
    for profile in profiles:
        profile.number_sources(ledger)
    wordings = [Wording(profile, task.language) for profile in profiles]
    names = [escape(profile.name) for profile in profiles]
    year = _year_asked(task, profiles)
    rows = []
    for key in _ROWS_OF_A_YEAR if year else _ROWS:
        cells = [_cell(wording, key, year) for wording in wordings]
        title = label(key, task.language)
        if len(currencies := _currencies(profiles, key, year)) > 1:
            title += f" ({label('not_converted', task.language, currencies=', '.join(currencies))})"
        if any(cell != NO_VALUE for cell in cells):
            rows.append([title, *cells])
        if not year and any(others := [_other_account(wording, key) for wording in wordings]):
            rows.append([f"{title} ({label('differs', task.language)})", *(cell or NO_VALUE for cell in others)])
    title = f"# {label('comparison_title', task.language, names=' · '.join(names))}"
    return paragraphs(title, table([label("item", task.language), *names], rows))


async def finish_comparison(
    task: Task, profiles: Sequence[CompanyProfile], ledger: Ledger, comparison: str, analysis: str = ""
) -> Deliverable:
    """`analysis` is a model's Markdown, which is checked with the table."""
    gaps, gaps_heading = bullets(comparison_gaps(task, profiles)), f"## {label('gaps', task.language)}"
    analysis = analysis and paragraphs(f"## {label('analysis', task.language)}", analysis)
    body = paragraphs(comparison, analysis, gaps and gaps_heading)
    caution = sample_note((source for profile in profiles for source in profile.documents()), task.language)
    remarks = {gaps_heading: gaps, comparison.partition("\n")[0]: caution and f"*{caution}*"}
    return await finish(task, body, ledger, partial=any(map(lost_financials, profiles)), remarks=remarks)


def comparison_gaps(task: Task, profiles: Sequence[CompanyProfile]) -> list[str]:
    """For each company, the rows that it lacks and the sources that were not read."""
    year, language, lines = _year_asked(task, profiles), task.language, []
    for profile in profiles:
        wording = Wording(profile, language)
        empty = [key for key in (_ROWS_OF_A_YEAR if year else _ROWS) if _cell(wording, key, year) == NO_VALUE]
        gaps = [label("gap_not_found", language, items=", ".join(map(wording.label, empty)))] if empty else []
        lines += [f"{escape(profile.name)}: {gap}" for gap in gaps + source_gaps(profile.gaps, language)]
    return lines


def _year_asked(task: Task, profiles: Sequence[CompanyProfile]) -> int | None:
    """The one year that the request names, if any of the companies has figures for it."""
    named = {int(year) for year in re.findall(NAMED_YEAR, task.request, re.I)}
    if len(named) != 1 or (year := named.pop()) > today().year:
        return None
    missing = [profile.name for profile in profiles if not profile.years_up_to(year)]
    if len(missing) == len(profiles):
        task.notice(f"No figures for a year that ended in {year} were found, so the latest are compared.")
        return None
    if missing:
        task.notice(f"For {' and '.join(missing)}, no figures for a year that ended in {year} were found.")
    return year


def _years(profile: CompanyProfile, year: int | None) -> list[Results]:
    return profile.years_up_to(year) if year else profile.years()


def _facts(profile: CompanyProfile, key: str, year: int | None) -> list[Fact]:
    return [fact for fact in profile.facts(key) if not year or (fact.when and fact.when.day.year == year)][:1]


def _is_from_results(key: str, year: int | None) -> bool:
    """The latest revenue may be a record's, which no table of results holds."""
    return key in _OF_A_YEAR and (key != "revenue" or year is not None)


def _cell(wording: Wording, key: str, year: int | None) -> str:
    if not _is_from_results(key, year):
        return next(map(wording.fact, _facts(wording.profile, key, year)), NO_VALUE)
    years = _years(wording.profile, year)
    value = _OF_A_YEAR[key](wording, years[-1], years[-2] if len(years) > 1 else None) if years else NO_VALUE
    if value == NO_VALUE:
        return value
    end = years[-1].end
    return wording.cited(value, years[-1].source, [wording.period(end)], old=not year and end.older_than())


def _other_account(wording: Wording, key: str) -> str:
    """Where sources disagree on a name, a place or a year. Amounts that differ are shown by the cross-checks."""
    return next((wording.fact(fact) for fact in wording.profile.facts(key)[1:] if fact.amount is None), "")


def _currencies(profiles: Sequence[CompanyProfile], key: str, year: int | None) -> list[str]:
    if _is_from_results(key, year):
        shown = [results for profile in profiles for results in _years(profile, year)[-1:]]
        amounts = [results.currency for results in shown if getattr(results, key, None) is not None]
    else:
        amounts = [fact.currency for p in profiles for fact in _facts(p, key, year) if fact.amount is not None]
    return sorted({currency or "?" for currency in amounts})
