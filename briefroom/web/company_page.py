"""All that one client's work holds on a company, and what a new look at the sources changes in it."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from briefroom.companies.directory import look_up_alone
from briefroom.companies.profile import SHOWN_YEARS, CompanyProfile, Results
from briefroom.companies.sources.edgar import event_of
from briefroom.evidence.ledger import Ledger
from briefroom.finance.catalogue import metrics
from briefroom.finance.listing import exact_value, period_name
from briefroom.gateway import Gateway
from briefroom.memory.recall import Memory
from briefroom.memory.summary import Summary
from briefroom.models import BriefroomError, InputError, Origin, Record, SourceError
from briefroom.research.index import updated_index
from briefroom.sources.edgar.client import Edgar
from briefroom.store.cache import KEPT_SECONDS, Cache
from briefroom.task import Task
from briefroom.text.names import parse_name, short_name
from briefroom.workspace import Workspace
from briefroom.workspace.names import slug

REMEMBERED_TASKS = 1000
SHOWN_FILINGS = 12
OVERVIEW = ("industry", "headquarters", "ceo", "stock_symbol")


class ShownFigure(Record):
    metric: str
    period: str
    value: float
    unit: str
    exact: str
    origin: Origin


class PeriodColumn(Record):
    label: str
    name: str


class ShownFiling(Record):
    form: str
    day: date
    what: str
    url: str


class CompanySnapshot(Record):
    """What the sources said at one time."""

    at: float
    is_sample: bool = False
    overview: dict[str, str] = {}
    years: list[PeriodColumn] = []
    quarters: list[PeriodColumn] = []
    key_metrics: list[str] = []
    figures: list[ShownFigure] = []
    filings: list[ShownFiling] = []
    notices: list[str] = []


class Differences(Record):
    since: float
    overview: list[tuple[str, str, str]]
    """The line, what it was, and what it is."""
    periods: list[str]
    restated: list[tuple[ShownFigure, ShownFigure]]
    filings: list[ShownFiling]


def tasks_by_company(task: Task) -> dict[str, list[Summary]]:
    """Blocks. Under each company's latest spelling, the last worked on first."""
    names: dict[str, str] = {}
    found: dict[str, dict[str, Summary]] = {}
    for summary in Memory(task).recent(REMEMBERED_TASKS):
        for subject in summary.subjects:
            found.setdefault(names.setdefault(parse_name(subject).key, subject), {})[summary.run_id] = summary
    return {name: list(tasks.values()) for name, tasks in found.items()}


def tasks_on(task: Task, company: str) -> list[Summary]:
    """Blocks."""
    key = parse_name(company).key
    for name, tasks in tasks_by_company(task).items():
        if parse_name(name).key == key:
            return tasks
    raise InputError(f"No task{f' for {task.scope.client}' if task.scope.client else ''} has looked {company} up.")


def latest_briefing(workspace: Workspace, company: str, tasks: Sequence[Summary]) -> tuple[str, Summary] | None:
    """Blocks. A task may have written briefings on several companies, so its file is told by the name."""
    start = f"briefings/{slug(short_name(company))}-"
    written = ((path, summary) for summary in tasks for path in summary.files if path.startswith(start))
    now = ((workspace.current_path(path), summary) for path, summary in written if path.endswith(".md"))
    return next((found for found in now if found[0]), None)


async def own_files(workspace: Workspace, company: str) -> list[str]:
    index = await updated_index(workspace)
    paths = await asyncio.to_thread(index.files_naming, [short_name(company)])
    return [path for path in paths if not index.files[path].is_ours]


async def known_facts(task: Task, company: str) -> CompanySnapshot:
    """As they were last seen. Nothing is sent anywhere."""
    task = await _as_its_last_task(task, company)
    if stored := await asyncio.to_thread(task.cache.get, _name_in_cache(task, company)):
        return CompanySnapshot.model_validate_json(stored)
    facts = await _looked_up(replace(task, options=task.options.model_copy(update={"offline": True})), company)
    facts.at = (await asyncio.to_thread(tasks_on, task, company))[0].at
    # They would only say that the sources were not asked.
    facts.notices = []
    await asyncio.to_thread(task.cache.put, _name_in_cache(task, company), facts.model_dump_json().encode())
    return facts


async def refreshed_facts(task: Task, company: str) -> tuple[CompanySnapshot, Differences | None]:
    """There are no differences with a sample, which says nothing of any real day."""
    if task.options.offline:
        raise InputError("You are offline, so the sources were not asked.")
    before, task = await known_facts(task, company), await _as_its_last_task(task, company)
    asking = replace(task, notices=[])
    asking.cache = _CacheOfFilingsOnly(task.database, task.scope, task.run_id, task.cache.max_megabytes)
    now = await _looked_up(asking, company)
    if now.is_sample or not (now.figures or now.overview):
        raise SourceError(" ".join([*now.notices, "No source answered, so the page is as it was."]))
    differences = None if before.is_sample else _differences(before, now)
    if not before.is_sample:
        now = _with_earlier_gaps_filled(before, now)
    await asyncio.to_thread(task.cache.put, _name_in_cache(task, company), now.model_dump_json().encode())
    return now, differences


class _CacheOfFilingsOnly(Cache):
    """A filed document never changes, so it is not fetched again. Everything else is."""

    def get(self, name: str, max_age: float = KEPT_SECONDS) -> bytes | None:
        return super().get(name, max_age) if max_age >= KEPT_SECONDS else None


async def _as_its_last_task(task: Task, company: str) -> Task:
    """What the page caches and sends counts as that task's, and is erased with it."""
    return replace(task, run_id=(await asyncio.to_thread(tasks_on, task, company))[0].run_id)


def _name_in_cache(task: Task, company: str) -> str:
    return f"company page {task.run_id} {parse_name(company).key}"


async def _looked_up(task: Task, company: str) -> CompanySnapshot:
    try:
        profile = await look_up_alone(task, company, Ledger(), choice=company)
    except BriefroomError as error:
        return CompanySnapshot(at=time.time(), notices=[*task.notices, str(error)])
    years, quarters = profile.results()[-SHOWN_YEARS:], profile.recent_quarters()
    filings = await _filings(task, profile)
    return CompanySnapshot(
        at=time.time(),
        is_sample=profile.is_sample,
        overview={name: known[0].text for name in OVERVIEW if (known := profile.attributes(name)) and known[0].text},
        years=[PeriodColumn(label=one.period.label, name=period_name(one.period)) for one in years],
        quarters=[PeriodColumn(label=one.period.label, name=period_name(one.period)) for one in quarters],
        key_metrics=years[-1].key_metrics if years else [],
        figures=await asyncio.to_thread(lambda: list(_figures([*years, *quarters]))),
        filings=filings,
        notices=task.notices,
    )


def _figures(periods: list[Results]) -> Iterator[ShownFigure]:
    for one in periods:
        for fact in filter(None, map(one.get, metrics() if one.period.kind == "year" else one.key_metrics)):
            origin = fact.origin if fact.origin.title else Origin(title=one.source.title, url=one.source.url)
            value, exact = float(fact.value), exact_value(fact)
            yield ShownFigure(
                metric=fact.metric, period=one.period.label, value=value, unit=fact.unit, exact=exact, origin=origin
            )


async def _filings(task: Task, profile: CompanyProfile) -> list[ShownFiling]:
    """The look-up has just read this list, so it comes from the cache."""
    if not (cik := int(profile.identifiers.get("cik") or 0)):
        return []
    edgar = Edgar(gateway := Gateway(replace(task, options=task.options.model_copy(update={"offline": True}))))
    try:
        filer = await edgar.filer(cik)
    except SourceError:
        return []
    finally:
        await gateway.close()
    return [
        ShownFiling(form=one.form, day=one.filed, what=(event_of(one) or ("", ""))[1], url=edgar.filing_url(cik, one))
        for one in (filer.filings if filer else [])[:SHOWN_FILINGS]
    ]


def _differences(before: CompanySnapshot, now: CompanySnapshot) -> Differences:
    old = {(figure.metric, figure.period): figure for figure in before.figures}
    old_periods, old_filings = {figure.period for figure in before.figures}, {one.url for one in before.filings}
    pairs = ((old.get((figure.metric, figure.period)), figure) for figure in now.figures)
    return Differences(
        since=before.at,
        overview=[
            (name, was, now.overview[name])
            for name, was in before.overview.items()
            if now.overview.get(name, was) != was
        ],
        periods=[column.name for column in (*now.years, *now.quarters) if column.label not in old_periods],
        restated=[(was, new) for was, new in pairs if was and was.exact != new.exact and new.metric in now.key_metrics],
        filings=[one for one in now.filings if one.url not in old_filings],
    )


def _with_earlier_gaps_filled(before: CompanySnapshot, now: CompanySnapshot) -> CompanySnapshot:
    """A source that is down today must not empty the page, nor make all that it holds look new tomorrow."""
    parts = ("years", "quarters", "key_metrics", "figures") if not now.figures else ()
    kept = {name: getattr(before, name) for name in parts}
    return now.model_copy(
        update=kept | {"filings": now.filings or before.filings, "overview": before.overview | now.overview}
    )
