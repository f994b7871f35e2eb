"""Revenue and profit by reportable segment, product and region, from a report's inline XBRL."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import combinations
from typing import Any

from briefroom.finance.calendar import SAME_DAY, quarters_in
from briefroom.finance.catalogue import metric_named, metrics
from briefroom.finance.inline_xbrl import Printed, read_inline_xbrl, totals
from briefroom.finance.tagged import Report, Reported, reported_facts
from briefroom.models import Axis, Fact, Origin, Period

MAX_PARTS = 16
_AXES = {
    "StatementBusinessSegmentsAxis": "business",
    "SegmentsAxis": "business",
    "SubsegmentsAxis": "subsegment",
    "ProductOrServiceAxis": "product",
    "ProductsAndServicesAxis": "product",
    "StatementGeographicalAxis": "geography",
    "GeographicalAreasAxis": "geography",
}
# These members say that a value is a segment's own, before eliminations. Any other on such an axis is left out.
_BEFORE_ELIMINATIONS = ("OperatingSegmentsMember", "ReportableSegmentsMember", "ReportableSubsegmentsMember")
# Segments' profits are also tagged in ways that a whole company's never is.
_SEGMENT_TAGS = {
    "EarningsBeforeInterestAndTaxes": "operating_income",
    "IncomeLossIncludingPortionAttributableToNoncontrollingInterest": "pretax_income",
    "ProfitLoss": "net_income",
}
PROFITS = ("operating_income", "pretax_income", "net_income", "gross_profit")
_SUM_TOLERANCE = Decimal("0.02")
_NAME_LIKENESS = 70
_PLACES_LOOKED_AT = 30
_LONGEST_ACRONYM = 6

# A part of the company: its member on each of our axes.
Part = frozenset[tuple[str, str]]


def report_facts(root: Any, report: Report) -> Reported:
    """All that one report tags, its segments included. `root` was parsed by lxml as HTML."""
    printed = read_inline_xbrl(root, report)
    whole = reported_facts(totals(printed))
    return whole._replace(facts=[*whole.facts, *segment_facts(printed, whole.facts)])


def segment_facts(printed: list[Printed], whole: list[Fact]) -> list[Fact]:
    """`whole` are the company's own facts from the same report. Its latest period decides which parts there are."""
    revenues = [fact for fact in whole if fact.metric == "revenue" and not fact.inputs and fact.value > 0]
    if not revenues:
        return []
    latest = max(revenues, key=lambda fact: (fact.period.end, fact.period.kind == "year"))
    by_part: defaultdict[Part, list[Printed]] = defaultdict(list)
    now: list[tuple[Part, Printed]] = []
    for one in printed:
        if one.value.unit == latest.unit and _metric_of(one) and (part := _part_of(one)):
            by_part[part].append(one)
            now += [(part, one)] if _is_for(one, latest.period) else []
    sold = [(part, one) for part, one in now if _metric_of(one) == "revenue"]
    has_profit = {part for part, one in now if _metric_of(one) in PROFITS}
    business = _reportable_segments(sold, has_profit, latest.value)
    not_segments = [(part, one) for part, one in sold if len(part) == 1 or part not in business]
    chosen: dict[Axis, dict[Part, Printed]] = {
        "business": business,
        "product": _best_table(not_segments, latest.value, "product"),
        "geography": _best_table(sold, latest.value, "geography"),
    }
    return [
        fact
        for axis, parts in chosen.items()
        for part, name in _names(axis, parts, by_part).items()
        for period in (revenue.period for revenue in revenues)
        for fact in _facts_of(axis, name, period, parts[part], by_part[part])
    ]


def _metric_of(one: Printed) -> str | None:
    tag = one.value.tag
    filed = (
        key
        for key in ("revenue", *PROFITS)
        for terms in metrics()[key].sums
        if len(terms) == 1 and tag in terms[0].tags
    )
    return _SEGMENT_TAGS.get(tag) or next(filed, None)


def _part_of(one: Printed) -> Part | None:
    own = {axis: member for axis, member in one.members.items() if member not in _BEFORE_ELIMINATIONS}
    return frozenset((_AXES[axis], member) for axis, member in own.items()) if own.keys() <= _AXES.keys() else None


def _is_for(one: Printed, period: Period) -> bool:
    start, end = one.value.start, one.value.end
    return bool(start) and abs(end - period.end) <= SAME_DAY and quarters_in(start or end, end) == _length(period)


def _length(period: Period) -> int:
    return 4 if period.kind == "year" else 1


def _measure(one: Printed) -> tuple[str, bool]:
    """Values of one measure can be added up: the same tag, and all before eliminations or all after."""
    return one.value.tag, any(member in _BEFORE_ELIMINATIONS for member in one.members.values())


def _sum(parts: Iterable[Printed]) -> Decimal:
    return sum((one.value.value for one in parts), Decimal(0))


def _reportable_segments(
    sold: list[tuple[Part, Printed]], has_profit: set[Part], total: Decimal
) -> dict[Part, Printed]:
    """Sales between segments may take their sum well over the total, so a profit is the better sign of a segment."""
    options = []
    for measure in dict.fromkeys(_measure(one) for _, one in sold):
        alike = {part: one for part, one in reversed(sold) if _measure(one) == measure}
        parts: dict[Part, Printed] = {}
        for part, one in alike.items():
            if {axis for axis, _ in part} == {"business"} and one.value.value > 0:
                # A brand or division may itself be reported by region.
                inside = {p: o for p, o in alike.items() if part < p and len(p) == 2 and p in has_profit}
                is_split = len(inside) > 1 and abs(_sum(inside.values()) / one.value.value - 1) <= _SUM_TOLERANCE
                parts |= inside if is_split else {part: one}
        parts = _without_groups(parts) if _sum(parts.values()) > total * (1 + _SUM_TOLERANCE) else parts
        if 1 < len(parts) <= MAX_PARTS and total / 2 < _sum(parts.values()) < total * 2:
            options.append(parts)
    return max(options, key=lambda o: (len(has_profit & o.keys()), -abs(_sum(o.values()) - total)), default={})


def _without_groups(parts: dict[Part, Printed]) -> dict[Part, Printed]:
    """Drops a member that only sums others."""

    def is_group(part: Part) -> bool:
        others = [one.value.value for other, one in parts.items() if other != part][: MAX_PARTS - 4]
        subsets = (subset for size in range(2, len(others) + 1) for subset in combinations(others, size))
        return any(sum(subset) == parts[part].value.value for subset in subsets)

    return {part: one for part, one in parts.items() if not is_group(part)}


def _best_table(sold: list[tuple[Part, Printed]], total: Decimal, axis: Axis) -> dict[Part, Printed]:
    """The most detailed table whose parts add up to the total. Products are often listed segment by segment."""
    allowed: list[set[str]] = [{axis}, {axis, "business", "subsegment"}] if axis == "product" else [{axis}]
    tables: defaultdict[object, dict[Part, Printed]] = defaultdict(dict)
    for part, one in sold:
        for number, axes in enumerate(allowed):
            if one.table is not None and {name for name, _ in part} <= axes:
                tables[one.table, one.value.tag, number].setdefault(part, one)
    options = [
        parts
        for parts in map(_without_subtotals, tables.values())
        if 1 < len(parts) <= MAX_PARTS
        and abs(_sum(parts.values()) / total - 1) <= _SUM_TOLERANCE
        and _is_list_of_rows(parts, axis)
    ]
    return max(options, key=len, default={})


def _is_list_of_rows(parts: dict[Part, Printed], axis: Axis) -> bool:
    """Not a grid of products by segment, nor the segments over again."""
    members = [member for part in parts for name, member in part if name in (axis, "subsegment")]
    return len(set(members)) == len(members) > 1


def _without_subtotals(parts: dict[Part, Printed]) -> dict[Part, Printed]:
    """Drops a row that sums the rows above it, and the rows that only split the row above them."""
    rows, index = [item for item in parts.items() if item[1].value.value], 0
    kept: list[tuple[Part, Printed]] = []
    while index < len(rows):
        row = rows[index]
        index += 1
        if not _run_summing_to(row[1], kept[::-1]):
            kept.append(row)
            index += _run_summing_to(row[1], rows[index:])
    return dict(kept)


def _run_summing_to(total: Printed, rows: list[tuple[Part, Printed]]) -> int:
    sizes = range(2, min(len(rows), MAX_PARTS) + 1)
    return next((size for size in sizes if _sum(one for _, one in rows[:size]) == total.value.value), 0)


def _names(axis: Axis, parts: dict[Part, Printed], by_part: dict[Part, list[Printed]]) -> dict[Part, str]:
    """The company's own words: those nearest to the member's name, or else the row's or the column's label."""
    from rapidfuzz import fuzz

    rows = [one.row_label for one in parts.values()]
    names = {}
    for part, one in parts.items():
        members = dict(part)
        member = next(members[name] for name in ("product", "subsegment", "geography", "business") if name in members)
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", re.sub(r"(Segment)?Member$", "", member))
        own_row = [one.row_label] if rows.count(one.row_label) == 1 else []
        places = by_part[part][:_PLACES_LOOKED_AT]
        around = [heading for other in places for heading in other.column_headings]
        around += [label for other in places for label in (other.section_heading, other.row_label)]
        labels = [label for label in map(_tidy, [*own_row, *around]) if _may_be_a_name(label)]
        likeness = {label: fuzz.ratio(_letters(label), _letters(words)) for label in labels}
        nearest = max(likeness, key=lambda label: (likeness[label], not label.isupper()), default="")
        is_alike = likeness.get(nearest, 0) >= _NAME_LIKENESS and (axis == "business" or not own_row)
        name = nearest if is_alike else next(iter(labels), words)
        names[part] = name.title() if name.isupper() and len(name) > _LONGEST_ACRONYM else _capitalised(name)
    return names if len(set(names.values())) == len(names) else {}


def _tidy(label: str) -> str:
    return re.sub(r"^total\s+|\s+(?:total|segment)$|[®™]", "", label, flags=re.I)


def _capitalised(name: str) -> str:
    """Not "iPhone"."""
    return name.capitalize() if name.islower() else name


def _may_be_a_name(label: str) -> bool:
    """Not a date, a unit in brackets, or the name of the line itself."""
    metric = metric_named(label)
    is_the_line = metric is not None and metric.key in ("revenue", *PROFITS)
    return bool(label) and not is_the_line and not re.search(r"\d{4}|\bended\b|^\(", label, re.I)


def _letters(name: str) -> str:
    return re.sub(r"\band\b|\bsegments?\b|[\W_]", "", name.casefold())


def _facts_of(axis: Axis, name: str, period: Period, chosen: Printed, found: list[Printed]) -> Iterator[Fact]:
    seen = set()
    for one in sorted(found, key=lambda one: (_measure(one) != _measure(chosen), one.table is not chosen.table)):
        metric = _metric_of(one)
        is_wanted = _measure(one) == _measure(chosen) if metric == "revenue" else axis == "business"
        if metric and is_wanted and metric not in seen and _is_for(one, period):
            seen.add(metric)
            value, report = one.value, one.value.report
            origin = Origin(title=report.title, url=report.url, place=f"{one.row_label} ({value.tag})")
            yield Fact(
                metric=metric, value=value.value, unit=value.unit, period=period, segment=name, axis=axis, origin=origin
            )
