"""The figures that an annual report tags in its own HTML: the totals, and revenue by product and by segment."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

from pydantic import Field

from briefroom.models import Record
from briefroom.sources.edgar import financials
from briefroom.sources.edgar.financials import YEAR_DAYS, Period, TaggedValue

_AXES = {"ProductOrServiceAxis": "products", "StatementBusinessSegmentsAxis": "segments"}
_REVENUE_TAGS = (*financials.REVENUE_TAGS, *financials.OTHER_REVENUE_TAGS)
_NAMES_NO_PART = re.compile(r"(total |net |operating )*(revenues?|sales)\b.*|\W*", re.I)
_SUM_TOLERANCE = Decimal("0.02")


class RevenuePart(Record):
    name: str
    revenue: Decimal
    year_before: Decimal | None


class TaggedFigures(Record):
    years: list[Period] = Field([])
    breakdowns: dict[str, list[RevenuePart]] = Field({})
    """The latest year's revenue by "products" and by "segments", where the parts add up to the total."""


class _Context(NamedTuple):
    start: date
    end: date
    members: dict[str, str]


def read_tagged_figures(root: Any, filed: date) -> TaggedFigures:
    tagged = list(_tagged_values(root, filed))
    years = financials.periods((value for _, value, members in tagged if not members), YEAR_DAYS)
    if not years or not years[-1].revenue:
        return TaggedFigures(years=years)
    tables: defaultdict[tuple[str, Any], dict[str, dict[date, Decimal]]] = defaultdict(dict)
    for element, value, members in tagged:
        table = next(element.iterancestors("table"), None)
        if table is not None and len(members) == 1 and value.tag in _REVENUE_TAGS:
            ((axis, member),) = members.items()
            if axis in _AXES and value.currency == years[-1].currency:
                tables[_AXES[axis], table].setdefault(_part_name(element, member), {})[value.end] = value.amount
    breakdowns: dict[str, list[RevenuePart]] = {}
    last, before = years[-1].end, years[-2].end if len(years) > 1 else date.min
    for (kind, _), rows in tables.items():
        parts = [
            RevenuePart(name=name, revenue=amounts[last], year_before=amounts.get(before))
            for name, amounts in rows.items()
            if last in amounts
        ]
        parts = _without_subtotals(parts)
        adds_up = abs(sum(part.revenue for part in parts) / years[-1].revenue - 1) <= _SUM_TOLERANCE
        if adds_up and len(parts) > max(1, len(breakdowns.get(kind, []))):
            breakdowns[kind] = sorted(parts, key=lambda part: part.revenue, reverse=True)
    return TaggedFigures(years=years, breakdowns=breakdowns)


def _tagged_values(root: Any, filed: date) -> Iterator[tuple[Any, TaggedValue, dict[str, str]]]:
    contexts = {element.get("id"): _context(element) for element in root.iter("xbrli:context", "context")}
    units = {element.get("id"): element.text_content().strip() for element in root.iter("xbrli:unit", "unit")}
    for element in root.iter("ix:nonfraction"):
        tag, context = _local(element.get("name", "")), contexts.get(element.get("contextref"))
        currency = re.fullmatch(r"iso4217:([A-Z]{3})", units.get(element.get("unitref"), ""))
        if tag not in financials.TAGS or not context or not currency:
            continue
        if "comma" in element.get("format", "") or (context.end - context.start).days not in YEAR_DAYS:
            continue
        try:
            amount = Decimal(element.text_content().replace(",", "")).scaleb(int(element.get("scale", 0)))
        except (InvalidOperation, ValueError):
            continue
        amount = -amount if element.get("sign") == "-" else amount
        yield element, TaggedValue(tag, context.start, context.end, currency[1], amount, filed), context.members


def _context(element: Any) -> _Context | None:
    dates, members = {}, {}
    for child in element.iter("*"):
        name, text = _local(child.tag), (child.text or "").strip()
        if name in ("startdate", "enddate"):
            dates[name] = text
        elif child.get("dimension") and _local(text) != "OperatingSegmentsMember":
            members[_local(child.get("dimension"))] = _local(text)
    try:
        return _Context(date.fromisoformat(dates["startdate"]), date.fromisoformat(dates["enddate"]), members)
    except (KeyError, ValueError):
        return None


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _part_name(element: Any, member: str) -> str:
    """The row's label, or the tag's own name where the row only says "Net sales"."""
    row: Any = next(element.iterancestors("tr"), [])
    label = next((text for cell in row if (text := " ".join(cell.text_content().split()))), "")
    label = re.sub(r"(?: ?\(\d\))+$", "", label[:80]).rstrip(" :").removesuffix(" total")
    if not _NAMES_NO_PART.fullmatch(label) and any(map(str.isalpha, label)):
        return label
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(Segment)?Member$", "", member))
    return re.sub(r" (And|Of)\b", lambda word: word[0].lower(), words)


def _without_subtotals(parts: list[RevenuePart]) -> list[RevenuePart]:
    """Drops a row that sums the rows above it, and the rows that only split the row above them."""
    kept: list[RevenuePart] = []
    index = 0
    while index < len(parts):
        part = parts[index]
        index += 1
        if not _run_summing_to(part.revenue, kept[::-1]):
            kept.append(part)
            index += _run_summing_to(part.revenue, parts[index:])
    return kept


def _run_summing_to(total: Decimal, parts: list[RevenuePart]) -> int:
    running = Decimal(0)
    for count, part in enumerate(parts[:20], 1):
        running += part.revenue
        if count > 1 and running == total:
            return count
    return 0
