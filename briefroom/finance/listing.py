"""Facts as text: their names, their exact values, and tables of them for a source's text and for a model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from briefroom.document.writing import table
from briefroom.finance.catalogue import metrics
from briefroom.models import Fact, Period, currency_of

_SPANS = {"year": "year ended", "quarter": "quarter ended", "ttm": "twelve months ended", "part": "to", "day": "at"}


def metric_name(key: str, language: str = "en") -> str:
    """An input may be an XBRL tag, and any metric has its growth."""
    if key in metrics():
        return metrics()[key].name(language)
    if (base := key.removesuffix("_growth")) in metrics():
        return f"{metrics()[base].name()} growth"
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key.replace("_", " ")).capitalize()


def fact_name(fact: Fact, language: str = "en") -> str:
    """Such as "Revenue", or "Services: Revenue" for a segment's."""
    return ": ".join(filter(None, [fact.segment, metric_name(fact.metric, language)]))


def periods_of(facts: Iterable[Fact]) -> dict[str, Period]:
    """By label, the earliest first. A balance shares its label with a span, which then stands for both."""
    periods: dict[str, Period] = {}
    for fact in sorted(facts, key=lambda fact: (fact.period.kind == "day", fact.period.end)):
        periods.setdefault(fact.period.label, fact.period)
    return dict(sorted(periods.items(), key=lambda entry: entry[1].end))


def period_name(period: Period) -> str:
    """Such as "FY2024 (year ended 2025-02-02)"."""
    if period.precision == "year" or period.label == str(period.end):
        return period.label
    ended = f"{_SPANS[period.kind]} {period.end.isoformat()[: 7 if period.precision == 'month' else 10]}"
    return ended if period.label.isdecimal() else f"{period.label} ({ended})"


def formula_in_words(fact: Fact) -> str:
    return re.sub(
        r"[A-Za-z_]+", lambda word: metrics()[word[0]].name() if word[0] in metrics() else word[0], fact.formula or ""
    )


def exact_value(fact: Fact) -> str:
    return written_value(fact.value, fact.unit)


def written_value(value: Decimal, unit: str) -> str:
    """Every digit of an amount. A ratio has endless digits, so it is rounded."""
    if unit in ("%", "x", "days"):
        rounded = f"{value:,.{2 if unit == 'x' else 1}f}"
        return f"{rounded} days" if unit == "days" else rounded + unit
    number = f"{value:,.2f}" if unit.endswith("/share") and value == round(value, 2) else _plain(value)
    return f"{currency} {number}" if (currency := currency_of(unit)) else f"{number} {unit}".strip()


def with_inputs(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Each fact, and then all that it was worked out from."""
    for fact in facts:
        yield fact
        yield from with_inputs(fact.inputs)


def fact_tables(company: str, facts: Iterable[Fact]) -> str:
    """One table for each kind of period and each axis, with a row a metric and a column a period."""
    tables: defaultdict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in facts:
        kind = "quarter" if fact.period.label.startswith("Q") else "ttm" if "TTM" in fact.period.label else "year"
        tables[fact.axis or "", kind].append(fact)
    return "\n\n".join(_table(company, axis, group) for (axis, _), group in tables.items())


def _table(company: str, axis: str, facts: list[Fact]) -> str:
    columns = periods_of(facts)
    labels = list(columns)
    rows: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for fact in facts:
        rows[_row_name(fact)][fact.period.label] = exact_value(fact)
    header = [f"{company}, by {axis}" if axis else company, *(period_name(columns[label]) for label in labels)]
    return table(header, ([name, *(row.get(label, "") for label in labels)] for name, row in rows.items()))


def row_with(fact: Fact, text: str) -> str:
    """The row of `fact_tables` that gives the fact. Another metric, or a quarter, may have the same value."""
    opening, value, end = f"\n| {_row_name(fact)} |", f" {exact_value(fact)} |", len(text)
    while (end := text.rfind(opening, 0, end)) >= 0:
        row = text[end + 1 :].partition("\n")[0]
        header = text[text.rfind("\n\n", 0, end) + 1 : end].lstrip().partition("\n")[0]
        if value in row and f"| {fact.period.label} " in header:
            return row
    return ""


def _row_name(fact: Fact) -> str:
    name = metric_name(fact.metric)
    return f"{fact.segment.replace('|', '/')} {name[0].lower()}{name[1:]}" if fact.segment else name


def _plain(value: Decimal) -> str:
    return f"{value.normalize():,f}"
