"""One source's facts on one company, with all that the catalogue derives from them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from briefroom.finance.calendar import SAME_DAY, calendar_year
from briefroom.finance.catalogue import Metric, Sector, metrics
from briefroom.finance.formulas import Operand, days_of, evaluate, operands
from briefroom.models import Axis, Fact, Period, PeriodKind

Segment = tuple[Axis, str]

# Wider than a fiscal year's range, since some sources date a year by its number alone.
_A_YEAR_APART = range(330, 400)


class Statements:
    """Only reported facts count: guidance and adjusted figures never stand in for them."""

    def __init__(self, facts: Iterable[Fact] = (), sector: Sector = "other") -> None:
        self.sector = sector
        self.facts = [fact for fact in facts if fact.basis == "reported"]
        self._index = {self._key(fact.metric, fact.period, fact.part): fact for fact in self.facts}
        self._asked: dict[tuple[str, Period, Segment | None], Fact | None] = {}

    def __bool__(self) -> bool:
        return bool(self.periods("year") or self.periods("quarter"))

    def periods(self, kind: PeriodKind) -> list[Period]:
        """Oldest first."""
        return self._trailing_years if kind == "ttm" else self._periods.get(kind, [])

    def get(self, metric: str, period: Period, segment: Segment | None = None) -> Fact | None:
        """The filed value, or else the one that a formula gives. None is never to be read as zero."""
        key = metric, period, segment
        if key not in self._asked:
            self._asked[key] = self._get(metrics()[metric], period, segment, ())
        return self._asked[key]

    def segments(self, period: Period) -> list[Segment]:
        """By axis, the largest first."""
        return list(self._segments.get(period, ()))

    def year_before(self, period: Period) -> Period | None:
        earlier = (other for other in self.periods(period.kind) if (period.end - other.end).days in _A_YEAR_APART)
        return next(earlier, None)

    def growth(self, metric: str, period: Period, segment: Segment | None = None) -> Fact | None:
        """The change of any line on the year before, in per cent."""
        revenue_growth = metrics()["revenue_growth"]
        growth = replace(revenue_growth, key=f"{metric}_growth")
        return self._by_formula(growth, revenue_growth.formulas[0].replace("revenue", metric), period, segment, ())

    def unallocated(self, period: Period, axis: Axis) -> Fact | None:
        """The total revenue less that of the parts, if that is more than their rounding."""
        total = self.get("revenue", period)
        parts = [
            fact for part in self.segments(period) if part[0] == axis and (fact := self.get("revenue", period, part))
        ]
        if not total or not parts:
            return None
        left = total.value - sum(fact.value for fact in parts)
        formula = " - ".join(["revenue", *(f"part {number}" for number in range(1, len(parts) + 1))])
        fields = {"metric": f"unallocated_{axis}_revenue", "formula": formula}
        return derived(total, left, [total, *parts], **fields) if abs(left) > total.value / 1000 else None

    @cached_property
    def _periods(self) -> dict[PeriodKind, list[Period]]:
        headline = ("revenue", "net_income", "operating_income", "operating_cash_flow")
        found = {fact.period for fact in self.facts if fact.metric in headline}
        return {
            kind: sorted((period for period in found if period.kind == kind), key=lambda period: period.end)
            for kind in {period.kind for period in found}
        }

    @cached_property
    def _segments(self) -> dict[Period, list[Segment]]:
        revenues = [fact for fact in self.facts if fact.metric == "revenue" and fact.part]
        by_period: dict[Period, list[Segment]] = {}
        for fact in sorted(revenues, key=lambda fact: (fact.axis, -fact.value)):
            by_period.setdefault(fact.period, []).extend(filter(None, [fact.part]))
        return by_period

    @cached_property
    def _trailing_years(self) -> list[Period]:
        by_end = {year.end: (year.start, f"Q4 {year.label}") for year in self.periods("year") if year.start}
        for quarter in self.periods("quarter"):
            if len(four := self._quarters_to(quarter.end)) == 4:
                by_end[quarter.end] = four[0].start or quarter.end, quarter.label
        return [
            Period(start=s, end=end, label=f"TTM {label}", kind="ttm") for end, (s, label) in sorted(by_end.items())
        ]

    def _quarters_to(self, end: date) -> list[Period]:
        return [quarter for quarter in self.periods("quarter") if 0 <= (end - quarter.end).days < 340]

    @staticmethod
    def _key(metric: str, period: Period, segment: Segment | None) -> tuple[object, ...]:
        group = metrics()[metric].group if metric in metrics() else "income"
        when = {"balance": period.end, "cover": period.label.removeprefix("TTM ")}.get(group, (period.end, period.kind))
        return metric, when, segment

    def _get(self, metric: Metric, period: Period, segment: Segment | None, deriving: tuple[str, ...]) -> Fact | None:
        if not metric.suits(self.sector) or metric.key in deriving or (metric.yearly and period.kind == "quarter"):
            return None
        if filed := self._index.get(self._key(metric.key, period, segment)):
            return filed.model_copy(update={"period": period.on_last_day}) if metric.group == "balance" else filed
        if period.kind == "ttm" and metric.is_flow and (total := self._trailing(metric, period, segment)):
            return total
        found = (self._by_formula(metric, formula, period, segment, deriving) for formula in metric.formulas)
        return next(filter(None, found), None)

    def _trailing(self, metric: Metric, period: Period, segment: Segment | None) -> Fact | None:
        if year := self._index.get((metric.key, (period.end, "year"), segment)):
            return year.model_copy(update={"period": period})
        found = (self._index.get(self._key(metric.key, quarter, segment)) for quarter in self._quarters_to(period.end))
        quarters = [fact for fact in found if fact]
        if not metric.adds_up or len(quarters) != 4 or len({fact.unit for fact in quarters}) > 1:
            return None
        formula = " + ".join(fact.period.label for fact in quarters)
        total = sum((fact.value for fact in quarters), Decimal(0))
        return derived(quarters[-1], total, quarters, period=period, formula=formula)

    def _by_formula(
        self, metric: Metric, formula: str, period: Period, segment: Segment | None, deriving: tuple[str, ...]
    ) -> Fact | None:
        inputs: dict[Operand, Fact] = {}
        for operand in operands(formula):
            earlier = {"opening": self._opening, "prior": self.year_before}.get(operand.when)
            when, part = earlier(period) if earlier else period, None if operand.when == "whole" else segment
            fact = when and self._get(metrics()[operand.metric], when, part, (*deriving, metric.key))
            if not fact or (operand.when == "whole" and not segment):
                return None
            inputs[operand] = fact
        facts = list(inputs.values())
        mixes_bases = any(operand.when == "prior" for operand in inputs) and facts[0].breaks_series
        if mixes_bases or len({fact.currency for fact in facts} - {None}) > 1:
            return None
        value = evaluate(formula, {operand: fact.value for operand, fact in inputs.items()}, days_of(period))
        if value is None or (metric.range and not metric.range[0] <= value <= metric.range[1]):
            return None
        unit = facts[0].unit if metric.unit == "currency" else metric.unit
        when = period.on_last_day if all(fact.period.kind == "day" for fact in facts) else period
        return derived(facts[0], value, facts, metric=metric.key, unit=unit, period=when, formula=formula)

    def _opening(self, period: Period) -> Period | None:
        """The day before the period, as the balances have it."""
        if not period.start:
            return self.year_before(period)
        before = [p for p in self._balance_days if timedelta(0) < period.start - p.end <= SAME_DAY]
        return before[0] if before else None

    @cached_property
    def _balance_days(self) -> list[Period]:
        """Not a cover's days: the public float is of mid-year, but bears the year's label."""
        covers = {key for key, metric in metrics().items() if metric.group == "cover"}
        days = (fact.period for fact in self.facts if fact.period.kind == "day" and fact.metric not in covers)
        return list({day.end: day for day in days}.values())


def derived(like: Fact, value: Decimal, inputs: Sequence[Fact], **fields: object) -> Fact:
    """A fact that was worked out, of the same segment as `like` and opening the same filing."""
    origin = like.origin.model_copy(update={"place": fields.get("formula", "")})
    fresh = {"value": value, "inputs": tuple(inputs), "origin": origin, "restated_from": None, "breaks_series": False}
    return like.model_copy(update=fresh | fields)


def months_between(before: Period, after: Period) -> tuple[date, date] | None:
    """The first and last day of the span that a change of year end leaves between two fiscal years."""
    if after.kind != "year" or not after.start or not 20 < (after.start - before.end).days < 350:
        return None
    return before.end + timedelta(days=1), after.start - timedelta(days=1)


def year_ending(end: date, precision: str = "day") -> Period:
    """For a source that gives a year's end, or only its number, and neither its start nor its fiscal label."""
    label = str(calendar_year(end) if precision == "day" else end.year)
    return Period.model_validate({"end": end, "label": label, "kind": "year", "precision": precision})
