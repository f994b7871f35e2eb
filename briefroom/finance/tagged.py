"""From the values that a filer tagged to reported facts, by rules that hold for any filer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from briefroom.finance.calendar import SAME_DAY, YEAR_DAYS, fiscal_periods, quarters_in
from briefroom.finance.catalogue import Metric, Sector, Term, metrics
from briefroom.models import Fact, Origin, Period

ANNUAL_FORMS = ("10-K", "10-KT", "20-F", "40-F")
_ABSURD = 10**18
_RESTATED_FROM = Decimal("0.01")
_ROUNDING = Decimal("0.005")
# Income that is no revenue from customers' contracts. Beside a tenth as much of it, such revenue is not the total.
_OTHER_INCOME = ("OperatingLeaseLeaseIncome", "PremiumsEarnedNet", "InterestAndDividendIncomeOperating")
_STATED_TOTALS = ("RevenuesNetOfInterestExpense", "Revenues", "Revenue")
_PROPERTY = ("RealEstateInvestmentPropertyNet", "RealEstateInvestmentPropertyAtCost", "InvestmentProperty")


@dataclass(frozen=True, order=True)
class Report:
    """One filing. The later one restates the earlier."""

    filed: date
    form: str
    title: str
    url: str
    fiscal_year: int | None = field(default=None, compare=False)

    @property
    def is_quarterly(self) -> bool:
        return self.form.startswith("10-Q")


class TaggedValue(NamedTuple):
    tag: str
    start: date | None
    end: date
    unit: str
    """A currency's code, such as USD; USD/share; or shares."""
    value: Decimal
    report: Report
    row: str = ""
    """The label of the line on which the filing prints it, where that is known."""


class Reported(NamedTuple):
    facts: list[Fact]
    sector: Sector
    filed: date | None
    """The day of the latest report."""


# One report's values for one period, by tag.
Column = dict[str, TaggedValue]
# The values that make up a line, each with its sign.
Parts = list[tuple[int, TaggedValue]]
# A period's last day, and how many quarters it has; a balance has none.
Key = tuple[date, int]


@cache
def wanted_tags() -> frozenset[str]:
    listed = (tag for metric in metrics().values() for terms in metric.sums for term in terms for tag in term.tags)
    return frozenset([*listed, *_OTHER_INCOME, *_PROPERTY, "CostsAndExpenses"])


def reported_facts(values: Iterable[TaggedValue]) -> Reported:
    """Periods go by their dates: a filing's `fy` and `fp` describe the filing, not the value."""
    usable = _in_reporting_currency([v for v in values if v.end <= v.report.filed and abs(v.value) < _ABSURD])
    periods = _periods(usable)
    filed = _FiledValues(usable, periods)
    sector = filed.sector()
    facts = [
        fact
        for metric in metrics().values()
        if metric.tags and metric.suits(sector)
        for fact in (filed.on_covers(metric) if metric.group == "cover" else filed.series(metric))
    ]
    return Reported(_consistent(facts), sector, max((value.report.filed for value in usable), default=None))


def _in_reporting_currency(values: list[TaggedValue]) -> list[TaggedValue]:
    """A foreign filer adds a convenience translation of its latest year only, so its own currency is the commoner."""
    usage: defaultdict[Report, Counter[str]] = defaultdict(Counter)
    for value in values:
        if len(value.unit) == len("USD"):
            usage[value.report][value.unit] += 1
    own = {report: max(counts, key=lambda code: (counts[code], code != "USD")) for report, counts in usage.items()}
    return [v for v in values if v.unit == "shares" or v.tag == "EntityPublicFloat" or v.unit[:3] == own.get(v.report)]


def _periods(values: list[TaggedValue]) -> list[Period]:
    years: Counter[tuple[date, date]] = Counter()
    others: Counter[tuple[date, date]] = Counter()
    spans: defaultdict[Report, Counter[tuple[date, date]]] = defaultdict(Counter)
    for value in values:
        if value.start:
            spans[value.report][value.start, value.end] += 1
    named = {}
    for report, counts in sorted(spans.items(), key=lambda item: (not item[0].is_quarterly, item[0])):
        whole = Counter({span: count for span, count in counts.items() if quarters_in(*span) == 4})
        years += Counter() if report.is_quarterly else whole
        others += Counter({span: count for span, count in counts.items() if 0 < quarters_in(*span) < 4})
        # Its own period is the latest of those that fill its statements.
        most = max(counts.values())
        main = [span for span, count in counts.items() if count * 3 >= most]
        start, end = max(main, key=lambda span: (span[1], span[1] - span[0]))
        if report.fiscal_year and (report.is_quarterly or (start, end) in whole):
            named[end if (start, end) in whole else start + timedelta(days=364)] = report.fiscal_year
    # A year's own report knows its label better than its quarterly reports did.
    final = {end: number for end, number in named.items() if any(end == last for _, last in years)}
    return fiscal_periods(years, others, final or named)


class _FiledValues:
    """What each report gives for each period."""

    def __init__(self, values: list[TaggedValue], periods: list[Period]) -> None:
        self._periods, self._values = periods, values
        ends = {period.end for period in periods} | {p.start - timedelta(days=1) for p in periods if p.start}
        self._ends = sorted(ends)
        self._year_ends = {period.end for period in periods if period.kind == "year"}
        snap = cache(self._snapped)
        self._versions, self._year_before = cache(self._read_versions), cache(self._find_year_before)
        self._columns: defaultdict[Key, dict[Report, Column]] = defaultdict(dict)
        self._tags_of: defaultdict[Report, set[str]] = defaultdict(set)
        for value in values:
            length = quarters_in(value.start, value.end) if value.start else 0
            if (end := snap(value.end)) and (length or not value.start):
                self._columns[end, length].setdefault(value.report, {})[value.tag] = value
                self._tags_of[value.report].add(value.tag)

    def sector(self) -> Sector:
        """By what the latest statements are made of."""
        report = max(self._tags_of, key=lambda report: ("Assets" in self._tags_of[report], report), default=None)
        newest_last = sorted((v for v in self._values if v.report == report), key=lambda v: (v.end, v.value))
        latest = {value.tag: value.value for value in newest_last}
        assets = latest.get("Assets", Decimal(0))
        revenue = max(latest.get(tag, Decimal(0)) for tag in metrics()["revenue"].sums[0][0].tags)

        def largest(*tags: str) -> Decimal:
            return max(latest.get(tag, Decimal(0)) for tag in tags)

        lends = "NoninterestIncome" in latest and "InterestIncomeExpenseNet" in latest and "AssetsCurrent" not in latest
        if lends or largest("Deposits", "DepositsFromCustomers") * 5 > assets > 0:
            return "bank"
        if largest("PremiumsEarnedNet", "InsuranceRevenue") * 2 > revenue > 0:
            return "insurer"
        return "reit" if largest(*_PROPERTY) * 2 > assets > 0 else "other"

    def series(self, metric: Metric) -> Iterator[Fact]:
        if metric.group == "balance":
            labels = {period.end: period for period in sorted(self._periods, key=lambda p: p.kind == "year")}
            for end in self._ends:
                day = labels[end].on_last_day if end in labels else Period(end=end, label=str(end), kind="day")
                if fact := self._latest(metric, day, (end, 0)):
                    yield fact
            return
        for period in self._periods:
            key = period.end, 4 if period.kind == "year" else 1
            if fact := self._latest(metric, period, key):
                yield fact.model_copy(update={"breaks_series": True}) if self._breaks_series(metric, key) else fact
            elif period.kind == "quarter" and metric.adds_up and (fact := self._by_subtraction(metric, period)):
                yield fact

    def on_covers(self, metric: Metric) -> Iterator[Fact]:
        """Each under the label of the period that its report is about."""
        for value in sorted((v for v in self._values if v.tag in metric.tags and v.value > 0), key=lambda v: v.report):
            kind = "quarter" if value.report.is_quarterly else "year"
            before = [p for p in self._periods if p.kind == kind and 0 < (value.report.filed - p.end).days < 300]
            if before:
                yield _fact(metric.key, Period(end=value.end, label=before[-1].label, kind="day"), value)

    def _snapped(self, day: date) -> date | None:
        nearest = min(self._ends, key=lambda end: abs(end - day), default=None)
        return nearest if nearest and abs(nearest - day) <= SAME_DAY else None

    def _latest(self, metric: Metric, period: Period, key: Key) -> Fact | None:
        versions = self._versions(metric, key)
        if not versions:
            return None
        first, (_, parts) = _total(versions[0][1]), versions[-1]
        fact = _from_parts(metric, period, parts)
        was_restated = fact.unit == versions[0][1][0][1].unit and _differ(first, fact.value)
        return fact.model_copy(update={"restated_from": first}) if was_restated else fact

    def _read_versions(self, metric: Metric, key: Key) -> list[tuple[Report, Parts]]:
        """What each report gives, oldest first, under the best tags that any of them uses."""
        columns = sorted(self._columns.get(key, {}).items(), key=lambda item: item[0])
        if key[0] in self._year_ends and key[1] != 1:
            columns = [item for item in columns if not item[0].is_quarterly] or columns
        if metric.key == "revenue":
            return [(report, parts) for report, column in columns if (parts := self._revenue(report, column))]
        passed_over: set[str] = set()
        for terms in metric.sums:
            # Where a report has the proper tag for another period, its lesser ones stand for something else.
            usable = [(report, column) for report, column in columns if self._tags_of[report].isdisjoint(passed_over)]
            found = [(r, parts) for r, column in usable if (parts := self._sum(terms, r, column, metric.largest))]
            if found := [item for item in found if not metric.positive or _total(item[1]) >= 0]:
                return found
            passed_over.update(terms[0].tags if len(terms) == 1 and not metric.largest else ())
        return []

    def _sum(self, terms: list[Term], report: Report, column: Column, largest: bool = False) -> Parts:
        """Empty unless the column has every part that it must have."""
        parts = []
        for term in terms:
            if found := [column[tag] for tag in term.tags if tag in column]:
                parts.append((term.sign, max(found, key=lambda value: value.value) if largest else found[0]))
            # What the report takes off in another period is not nil in this one, only unstated.
            elif not term.optional or (term.sign < 0 and not self._tags_of[report].isdisjoint(term.tags)):
                return []
        is_sum_in_a_note = len(terms) > 1 and terms[1].sign > 0 and not parts[0][1].start and "Assets" not in column
        return [] if is_sum_in_a_note else parts

    def _revenue(self, report: Report, column: Column) -> Parts:
        """The total. Most of its tags may be a part instead, depending on the filer and the year."""
        metric = metrics()["revenue"]
        totals, with_tax, as_a_bank, *others = metric.sums
        found = [column[tag] for terms in (totals, with_tax) for tag in terms[0].tags if tag in column]
        stated = next((column[tag] for tag in _STATED_TOTALS if tag in column), None)
        if stated and stated.tag == _STATED_TOTALS[0]:
            return [(1, stated)]
        if not stated and (parts := self._sum(as_a_bank, report, column)):
            return parts
        for implied in _implied_revenues(column):
            if value := next((value for value in found if not _differ(value.value, implied, _ROUNDING / 5)), None):
                # Sales less their cost make the gross profit also where a larger total adds membership fees.
                return [(1, stated if stated and stated.value > value.value else value)]
        largest = max([v for v in found if v.tag in totals[0].tags] or found, key=lambda v: v.value, default=None)
        # A stated total can be a little under its largest part, after hedging losses; far under, it is a part.
        if stated and largest and stated.value * 2 > largest.value:
            return [(1, stated)]
        parts = [(1, largest)] if largest else next(filter(None, (self._sum(t, report, column) for t in others)), [])
        other_income = max((column[tag].value for tag in _OTHER_INCOME if tag in column), default=Decimal(0))
        return [] if other_income * 10 > max(_total(parts), Decimal(0)) else parts

    def _find_year_before(self, key: Key) -> Key:
        return next((end for end in self._ends if (key[0] - end).days in YEAR_DAYS), date.min), key[1]

    def _breaks_series(self, metric: Metric, key: Key) -> bool:
        """Whether it was restated after the last report that gives the period before it."""
        versions, before = self._versions(metric, key), self._versions(metric, self._year_before(key))
        then = next((parts for report, parts in versions if before and report == before[-1][0]), None)
        return bool(then) and _differ(_total(then or []), _total(versions[-1][1]))

    def _by_subtraction(self, metric: Metric, period: Period) -> Fact | None:
        """Cash flows are filed for the year so far, and no report gives a fourth quarter."""
        assert period.start
        number, year = int(period.label[1]), period.label[3:]
        keys = (period.end, number), (period.start - timedelta(days=1), number - 1)
        longer, shorter = (self._versions(metric, key) if key[1] else [] for key in keys)
        # The two must be on one basis, which those that were filed in the same season of reports most likely are.
        pairs = [(a, b) for a in longer for b in shorter if -30 < (a[0].filed - b[0].filed).days < 200]
        if not pairs:
            return None
        (late_report, late), (early_report, early) = pairs[-1]
        if self._restates(metric, keys[0], late_report) and not self._restates(metric, keys[1], early_report):
            return None
        inputs = tuple(
            _from_parts(metric, _year_to_date(parts[0][1], key, year), parts)
            for key, parts in zip(keys, (late, early), strict=True)
        )
        value = inputs[0].value - inputs[1].value
        if inputs[0].unit != inputs[1].unit or (value < 0 and (metric.positive or metric.key == "revenue")):
            return None
        formula = " - ".join(fact.period.label for fact in inputs)
        return inputs[0].model_copy(update={"value": value, "period": period, "formula": formula, "inputs": inputs})

    def _restates(self, metric: Metric, key: Key, report: Report) -> bool:
        """Whether the report changes what was first filed for this period or, failing that, the one a year before."""
        for compared in (key, self._year_before(key)):
            versions = self._versions(metric, compared)
            if then := next((parts for filed, parts in versions[1:] if filed == report), None):
                return _differ(_total(then), _total(versions[0][1]))
        return False


def _year_to_date(value: TaggedValue, key: Key, year: str) -> Period:
    end, quarters = key
    label = {1: f"Q1 {year}", 4: year}.get(quarters, f"{quarters * 3}M {year}")
    return Period(start=value.start, end=end, label=label, kind={1: "quarter", 4: "year"}.get(quarters, "part"))


def _implied_revenues(column: Column) -> Iterator[Decimal]:
    costs = metrics()["cost_of_revenue"].sums[0][0].tags
    for profit, cost in [("OperatingIncomeLoss", "CostsAndExpenses"), *(("GrossProfit", cost) for cost in costs)]:
        if profit in column and cost in column:
            yield column[profit].value + column[cost].value


def _total(parts: Parts) -> Decimal:
    return sum((sign * part.value for sign, part in parts), Decimal(0))


def _differ(first: Decimal, second: Decimal, share: Decimal = _RESTATED_FROM) -> bool:
    return abs(first - second) > share * max(abs(first), abs(second))


def _fact(metric: str, period: Period, value: TaggedValue) -> Fact:
    tag = "" if value.tag.startswith("label:") else value.tag
    place = f"{value.row} ({tag})" if value.row and tag else value.row or tag
    origin = Origin(title=value.report.title, url=value.report.url, place=place)
    return Fact(metric=metric, value=value.value, unit=value.unit, period=period, origin=origin)


def _from_parts(metric: Metric, period: Period, parts: Parts) -> Fact:
    fact = _fact(metric.key, period, parts[0][1])
    if len(parts) == 1:
        return fact
    formula = " ".join(f"{'+' if sign > 0 else '-'} {part.tag}" for sign, part in parts).removeprefix("+ ")
    inputs = tuple(_fact(part.tag, period, part) for _, part in parts)
    origin = fact.origin.model_copy(update={"place": formula})
    return fact.model_copy(update={"value": _total(parts), "formula": formula, "inputs": inputs, "origin": origin})


def _consistent(facts: list[Fact]) -> list[Fact]:
    """Without the values that the statements' own identities show to be wrongly tagged."""
    by_period: defaultdict[Period, dict[str, Decimal]] = defaultdict(dict)
    for fact in facts:
        by_period[fact.period][fact.metric] = fact.value

    def holds(fact: Fact) -> bool:
        lines = by_period[fact.period]
        if fact.metric == "cost_of_revenue":
            return _is_whole_cost(lines)
        whole = lines.get(metrics()[fact.metric].at_most)
        return whole is None or whole <= 0 or fact.value <= whole * (1 + _ROUNDING)

    return list(filter(holds, facts))


def _is_whole_cost(lines: dict[str, Decimal]) -> bool:
    """Many filers tag the cost of their products alone as the cost of revenue, which would inflate the gross margin."""
    if not (revenue := lines.get("revenue")):
        return True
    left = revenue - lines["cost_of_revenue"]
    if "gross_profit" in lines:
        return abs(left - lines["gross_profit"]) <= abs(revenue) / 20
    profit = lines.get("operating_income", lines.get("pretax_income"))
    known = ("selling_general_administrative", "research_and_development", "depreciation_amortization")
    return profit is None or left - sum(lines.get(line, 0) for line in known) - profit <= abs(revenue) / 6
