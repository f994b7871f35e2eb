"""Companies side by side, with a source and a period in every cell."""

from collections.abc import Callable, Sequence

from briefroom.companies.profile import CompanyProfile, Results
from briefroom.evidence.ledger import Ledger
from briefroom.reports.labels import label
from briefroom.reports.markdown import escape, paragraphs, table
from briefroom.reports.wording import NO_VALUE, Wording
from briefroom.task import Task

_ROWS = (
    *("revenue", "growth", "net_income", "net_margin", "employees", "market_cap"),
    *("industry", "headquarters", "ceo", "founded", "stock_symbol"),
)
_OF_A_YEAR: dict[str, Callable[[Wording, Results, Results | None], str]] = {
    "growth": lambda wording, year, before: wording.percent(year.growth_from(before), signed=True),
    "net_income": lambda wording, year, before: wording.amount(year.net_income, year.currency),
    "net_margin": lambda wording, year, before: wording.percent(year.margin),
}


async def write_comparison(task: Task, profiles: Sequence[CompanyProfile], ledger: Ledger) -> str:
    """The title and table, for `finishing.finish`. No amount is converted, and a row of mixed currencies says so."""
    for profile in profiles:
        profile.number_sources(ledger)
    wordings = [Wording(profile, task.language) for profile in profiles]
    names = [escape(profile.name) for profile in profiles]
    rows = []
    for key in _ROWS:
        cells = [_cell(wording, key) for wording in wordings]
        title = label(key, task.language)
        if len(currencies := _currencies(profiles, key)) > 1:
            title += f" ({label('not_converted', task.language, currencies=', '.join(currencies))})"
        if any(cell != NO_VALUE for cell in cells):
            rows.append([title, *cells])
    title = f"# {label('comparison_title', task.language, names=' · '.join(names))}"
    return paragraphs(title, table([label("item", task.language), *names], rows))


def _cell(wording: Wording, key: str) -> str:
    profile = wording.profile
    if key not in _OF_A_YEAR:
        return wording.fact(profile.facts(key)[0]) if profile.facts(key) else NO_VALUE
    years = profile.years()
    value = _OF_A_YEAR[key](wording, years[-1], years[-2] if len(years) > 1 else None) if years else NO_VALUE
    if value == NO_VALUE:
        return value
    return wording.cited(value, years[-1].source, [wording.period(years[-1].end)], old=years[-1].end.older_than())


def _currencies(profiles: Sequence[CompanyProfile], key: str) -> list[str]:
    if key == "net_income":
        amounts = [year.currency for p in profiles for year in p.years()[-1:] if year.net_income is not None]
    else:
        amounts = [fact.currency for p in profiles for fact in p.facts(key)[:1] if fact.amount is not None]
    return sorted({currency or "?" for currency in amounts})
