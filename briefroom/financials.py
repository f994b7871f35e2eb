"""A company's statements and ratios outside any task: for the command, the library, the API and MCP."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from pydantic import Field

from briefroom.companies.directory import look_up_or_list
from briefroom.companies.queries import Query
from briefroom.companies.sources.own_reports import profile_of_report
from briefroom.evidence.ledger import Ledger
from briefroom.models import Axis, Fact, Origin, Record, TaskOptions
from briefroom.reports.fact_marks import FactMarks
from briefroom.settings import Settings, load_settings
from briefroom.task import Task, scope_for, wait_for
from briefroom.text.citations import strip_citations
from briefroom.tools.financials import notes_on


class FinancialFact(Record):
    metric: str
    value: int | float = Field(description="In whole units; a ratio in per cent is 24.0, not 0.24")
    unit: str
    start: date | None = Field(description="A balance has none")
    end: date
    label: str
    segment: str | None
    axis: Axis | None
    basis: str
    formula: str | None
    inputs: list["FinancialFact"]
    restated_from: int | float | None = Field(description="What was first filed, if that differs by over 1%")
    source: Origin

    @classmethod
    def of(cls, fact: Fact) -> "FinancialFact":
        return cls(
            **fact.model_dump(include={"metric", "unit", "segment", "axis", "basis", "formula"}),
            **fact.period.model_dump(include={"start", "end", "label"}),
            value=_number(fact.value),
            inputs=list(map(cls.of, fact.inputs)),
            restated_from=None if fact.restated_from is None else _number(fact.restated_from),
            source=fact.origin,
        )


class Financials(Record):
    company: str
    notices: list[str]
    facts: list[FinancialFact]


@dataclass(frozen=True)
class FoundFacts:
    company: str
    notices: list[str]
    facts: list[Fact]

    @property
    def result(self) -> Financials:
        return Financials(company=self.company, notices=self.notices, facts=list(map(FinancialFact.of, self.facts)))


async def find_financials(task: Task, name: str, query: Query, file: Path | None = None) -> FoundFacts:
    """With `file`, that report alone is read, and nothing is sent anywhere."""
    profile = await (profile_of_report(task, name, file) if file else look_up_or_list(task, name))

    def gather() -> FoundFacts:
        profile.number_sources(ledger := Ledger())
        facts = query.facts(profile)
        notes = [strip_citations(note) for note in notes_on(profile, query, FactMarks(ledger))]
        if any(source.kind in ("sample", "synthetic") for _, source in facts):
            notes.insert(0, "These figures come from a sample or synthetic record, not from a live source.")
        return FoundFacts(profile.name, [*task.notices, *notes], [fact for fact, _ in facts])

    return await asyncio.to_thread(gather)


def get_financials(
    name: str,
    metrics: Sequence[str] | str | None = None,
    period: str = "annual",
    last: int | None = None,
    *,
    segments: bool = False,
    file: Path | str | None = None,
    client: str | None = None,
    offline: bool = False,
    settings: Settings | None = None,
) -> Financials:
    """A company's statements and ratios: by default every metric that is known, for five years.

    `period` is "annual", "quarterly", "ttm", or names periods, as "FY2023" and "Q3 2025" do.
    """
    settings = settings or load_settings()
    query = Query.of([metrics] if isinstance(metrics, str) else metrics, period, last, segments)
    task = Task(settings, scope_for(settings, client), TaskOptions(offline=offline))
    return wait_for(find_financials(task, name, query, Path(file) if file else None)).result


def _number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)
