"""Works a figure out by the formula that its sentence names. No sum is tried only because it might fit."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import islice, pairwise, product

from briefroom.evidence.check.index import SourceFigure
from briefroom.evidence.check.matching import Case
from briefroom.evidence.check.periods import UNDATED, YEAR_BEFORE, When, without_dates
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    CONSTANT,
    EMPLOYEES,
    MARGIN,
    METRIC_WORDS,
    NO_TERMS,
    PER_SHARE,
    PROFIT,
    REVENUE,
    Terms,
    measures,
    metric_of,
    metric_terms,
    phrase_spans,
    terms_of,
)
from briefroom.finance import formulas
from briefroom.finance.catalogue import metrics
from briefroom.text.patterns import blank

_SEQUENTIAL = r"(?i)sequential|quarter.o(?:n|ver).quarter|\bq/?o?q\b|(?:previous|prior|preceding) quarter"
_MOST_LINES = 5
_LOOSEST_FIT = 1.7
# Other lines are costs or balances, which a table may print in brackets.
_SIGNED = frozenset({PROFIT, MARGIN, "#ebitda", "#operating_cash_flow", "#free_cash_flow", "#equity", "#net_debt"})
_CUES = terms_of("average midpoint mid combined together cumulative exceeded difference sum ratio gap") | {"per_head"}
_DAYS_OF = {"#inventory": "#cost_of_revenue", "#payables": "#cost_of_revenue", "#receivables": REVENUE}
_DEBT_WORDS = terms_of("short long term portion installments maturities excluding due payable non noncurrent")
# Analysts define debt, returns and days in several ways, so only these can speak against a claim.
_SETTLED = ("margin", "gross_profit", "free_cash_flow", "current_ratio")


@dataclass(frozen=True, slots=True)
class Value:
    """A figure of a source, or one that was worked out from them."""

    amount: float
    text: str
    inputs: tuple[SourceFigure, ...]
    when: When = UNDATED
    is_exact: bool = True
    """Its inputs bear exactly the names that the claim uses, so it may speak against the claim."""
    is_percent: bool = False

    @classmethod
    def of(cls, given: SourceFigure, *, is_exact: bool = True) -> "Value":
        amount = given.value if (measures(given.name) or given.topic) & _SIGNED else given.size
        return cls(amount, given.text, (given,), given.when, is_exact, given.unit == "percent")

    @property
    def term(self) -> str:
        """Its text inside a longer sum."""
        return f"({self.text})" if self.inputs[1:] else self.text

    def giving(self, amount: float, text: str, *others: "Value", is_percent: bool | None = None) -> "Value":
        inputs = tuple(one for value in (self, *others) for one in value.inputs)
        is_exact = all(value.is_exact for value in (self, *others))
        return Value(amount, text, inputs, self.when, is_exact, self.is_percent if is_percent is None else is_percent)

    def minus(self, other: "Value") -> "Value":
        return self.giving(self.amount - other.amount, f"{self.term} − {other.term}", other)

    def over(self, other: "Value", factor: int = 100) -> "Value":
        amount = self.amount / other.amount * factor
        return self.giving(amount, f"{self.term} ÷ {other.term}", other, is_percent=factor == 100)


Series = list[Value]
"""One line of one table, over its periods."""


def worked_out(case: Case, claimed: Quantity, confirmed: Mapping[Quantity, Value]) -> Iterator[Value]:
    """`confirmed` has the claim's other figures, as a source states them or a formula gave them."""
    yield from _from_neighbours(claimed, confirmed)
    if claimed.is_change:
        yield from change(case, claimed)
        yield from _loose(_gap(case, claimed))
    elif claimed.unit != "points":
        if moved := re.search(r"\b(?:(added|gained)|lost|shed)\b", claimed.label):
            way = 1 if moved[1] else -1
            as_change = replace(
                claimed, is_change=True, is_loss=False, name=claimed.name - terms_of(moved[0]) - {PROFIT}
            )
            yield from _loose(one for one in change(case, as_change) if one.amount * way > 0)
        yield from _level(case, claimed)
        for formula in (_over_years, _times_earlier, _over_lines, _cover, _per_head, _in_days, _midpoint):
            yield from _loose(formula(case, claimed))


def change(case: Case, claimed: Quantity) -> Iterator[Value]:
    """A rise or fall in per cent, in points or as an amount; a yearly rate over several years."""
    for line in [] if CONSTANT in claimed.name or claimed.is_guidance else _lines(case, claimed):
        now = _at(case, line, claimed.when)
        if not now or not now.when.year:
            continue
        earlier = [value for value in line if value.when.order < now.when.order]
        if re.search(_SEQUENTIAL, case.assertion.text):
            quarters = (
                one for one in earlier if one.when.months == now.when.months == now.when.end - one.when.end == 3
            )
            # The sentence may give the yearly change too.
            yield from _loose(value for start in quarters for value in _between(claimed, start, now))
            earlier = list(_loose(earlier))
        since = claimed.since if claimed.since.year else now.when.earlier(claimed.since.years_back or 1)
        if not (since.months or since.end or since.quarter):
            since = replace(since, months=now.when.months, quarter=now.when.quarter)
        if before := _at(case, earlier, since):
            yield from _between(claimed, before, now)
        if not claimed.since and re.search(r"\bsince\b", case.assertion.text):
            yield from _loose(value for start in earlier for value in _between(claimed, start, now))


def move_to(given: SourceFigure | None, claimed: Quantity) -> Iterator[Value]:
    """The change to a source's figure from the one before it in its own row or sentence."""
    if given and not claimed.since:
        line = [one for one in given.passage.quantities if one.name == given.name and not one.is_change]
        line = [one for one in line if one.unit in (given.unit, "number") and one.when.months == given.when.months]
        if earlier := [
            one for one in line if one.when.order < given.when.order or one.is_comparison > given.is_comparison
        ]:
            yield from _between(claimed, Value.of(max(earlier, key=lambda one: one.when.order)), Value.of(given))


def splits(case: Case, metric: Terms, when: When, *, by_growth: bool = False) -> list[dict[Terms, Value]]:
    """Each split of a metric in the sources, as its segments with their amount or with their growth as a factor."""
    found: dict[object, dict[Terms, Value]] = defaultdict(dict)
    for index in case.indexes:
        for segment in sorted(index.segments.names, key=sorted)[:60]:
            for line in _stated(case, Quantity("", 0, 0, "money", when=when), segment | metric):
                now, passage = _at(case, line, when), line[0].inputs[0].passage
                before = now and _at(case, line, now.when.earlier())
                if now and by_growth:
                    is_known = before and before is not now and before.amount > 0
                    now = (
                        now.giving(now.amount / before.amount, f"{now.text} against {before.text}", before)
                        if before and is_known
                        else None
                    )
                if now and now.is_exact and (passage.table or passage.fact):
                    found[passage.table or (passage.fact and passage.fact.axis)][segment] = now
    return [split for split in found.values() if len(split) > 1]


# Formulas


def _between(claimed: Quantity, before: Value, now: Value) -> Iterator[Value]:
    is_in_brackets = all(value.inputs[0].value < 0 < value.amount for value in (before, now))
    is_loss = claimed.is_loss and max(before.amount, now.amount) < 0
    if is_loss or (is_in_brackets and claimed.value < 0 < now.amount - before.amount):
        before, now = replace(before, amount=-before.amount), replace(now, amount=-now.amount)
    old, new = before.amount, now.amount
    # A change of a negative figure may be called a rise or a fall.
    now = replace(now, is_exact=now.is_exact and (now.is_percent or (old > 0 and new >= 0)))
    is_factor = claimed.is_worded and not claimed.span
    if claimed.unit == "percent" and (is_factor or not now.is_percent) and old:
        years = max(now.when.year - before.when.year, 1) if claimed.is_yearly_rate and new / old > 0 else 1
        ratio, rate = f"{now.term} ÷ {before.term}", ((new / old) ** (1 / years) - 1) * math.copysign(100, old)
        yield now.giving(rate, f"({ratio}) ^ (1/{years}) − 1" if years > 1 else f"{ratio} − 1", before, is_percent=True)
    elif claimed.unit == "percent" and now.is_percent:
        # "The margin's change was 2%" means points. "The margin rose 2%" may not.
        if claimed.is_worded or not re.search(r"(?:rose|fell|grew|up|down|creased)\b", claimed.label):
            yield replace(now.minus(before), is_exact=claimed.is_worded and now.is_exact and before.is_exact)
    elif claimed.unit == "trend" or (claimed.unit == "points") == now.is_percent:
        yield now.minus(before)


def _from_neighbours(claimed: Quantity, confirmed: Mapping[Quantity, Value]) -> Iterator[Value]:
    """ "Doubled, from $5m to $10m"; "6%, twice Globex's 3%"; "$5m, or 10% of the $50m total"."""
    levels = sorted((one for one in confirmed if not one.is_change), key=lambda one: one.start)
    for first, second in pairwise(levels):
        one, other = confirmed[first], confirmed[second]
        if first.unit != second.unit or not (one.amount and other.amount):
            continue
        is_between = first.start < claimed.start < second.start
        is_one_line = first.name <= second.name or second.name <= first.name
        is_a_move = is_one_line and first.is_comparison != second.is_comparison
        if claimed.is_change and is_a_move and claimed.name <= first.name | second.name:
            yield from _between(claimed, *((one, other) if first.is_comparison else (other, one)))
        elif claimed.unit == "multiple" and is_between:
            yield one.over(other, 1)
        elif claimed.unit == "percent" and not (one.is_percent or claimed.is_change):
            part, whole = sorted((one, other), key=lambda value: abs(value.amount))
            yield from _loose([part.over(whole)] if is_between or claimed.base & (first.name | second.name) else [])


def _level(case: Case, claimed: Quantity) -> Iterator[Value]:
    """A share, a margin or another metric of the catalogue."""
    key = metric_of(claimed.name)
    has_a_formula = claimed.base or MARGIN in claimed.name or (key and metrics()[key].formulas) or key == "total_debt"
    for line in _lines(case, claimed) if has_a_formula and not (claimed.is_guidance or claimed.times[1:]) else []:
        # What a claim sets against today's figure, and does not date, may be of any earlier year.
        values = _loose(line) if claimed.is_comparison and not claimed.when.year else _each_at(case, [line], claimed)
        yield from (one for one in values if one.inputs[1:] and one.is_percent == (claimed.unit == "percent"))


def _over_years(case: Case, claimed: Quantity) -> Iterator[Value]:
    """The total or the average of a line over the years that the claim names, or else its average over all."""
    if len(years := [when.year for when in claimed.times]) > 1 and max(years) - min(years) < 20:
        is_run = re.search(r"(?i)\d ?(?:to|through|-|–) ?(?:FY|fiscal )?\d|between", case.assertion.text)
        times = [When(year) for year in range(min(years), max(years) + 1)] if is_run else claimed.times
        for line in _lines(case, claimed):
            yield from _total_or_average(case, claimed, [_at(case, line, when) for when in times])
    elif not years and "averag" in claimed.name:
        yield from (value for line in _lines(case, claimed) for value in _total_or_average(case, claimed, line))


def _times_earlier(case: Case, claimed: Quantity) -> Iterator[Value]:
    """ "Sales in 2024 were 3 times the 2022 level", or the prior year's."""
    times = sorted(case.assertion.times, key=lambda when: when.order)
    if claimed.unit == "multiple" and times and (times[1:] or YEAR_BEFORE.search(case.assertion.text)):
        for line in _levels(case, claimed, claimed.name):
            now, before = _at(case, line, times[-1]), _at(case, line, times[0] if times[1:] else times[0].earlier())
            if now and before and before.amount:
                yield now.over(before, 1)


def _over_lines(case: Case, claimed: Quantity) -> Iterator[Value]:
    """ "Pumps and Valves came to", "cash and investments exceeded debt by"."""
    lead = re.sub(r"^(?:In|For|At) [^,]*, ", "", case.assertion.text[: claimed.start])
    sides = [_listed(side) for side in re.split(r" (?:exceed(?:ed|s)|(?:was|were) (?:above|below)) ", lead)]
    if not 1 < sum(map(len, sides)) <= 4:
        return
    groups = [list(product(*(_named_values(case, claimed, item) for item in side))) for side in sides]
    if len(groups) == 2:
        yield from (_total(more).minus(_total(less)) for more, less in product(*groups) if more and less)
    else:
        yield from (value for group in groups[0] for value in _total_or_average(case, claimed, group))


def _gap(case: Case, claimed: Quantity) -> Iterator[Value]:
    """ "The difference in revenue between Pumps and Valves"."""
    if said := re.search(
        r"(?:difference|gap) (?:(?:in|of) (.*) )?between (.*) and (.*) (?:was|is|were)", claimed.label
    ):
        names = (terms_of(without_dates(f"{said[1] or ''} ; {side}")) for side in said.groups()[1:])
        for one, other in product(*(_named_values(case, claimed, name) for name in names)):
            yield one.minus(other) if (one.amount > other.amount) == (claimed.value > 0) else other.minus(one)


def _cover(case: Case, claimed: Quantity) -> Iterator[Value]:
    """How many times earnings or cash flow pay for the interest, or for the dividend with or without buybacks."""
    terms = case.assertion.terms | terms_of(case.assertion.statement.preceding)
    if claimed.unit != "multiple" or "cover" not in case.assertion.terms:
        return
    owner = claimed.name & case.companies

    def values(key: str) -> list[Value]:
        return _named_values(case, claimed, metric_terms(key) | owner)

    if case.assertion.terms & {"interest", "#interest_expense", "#interest_cover"}:
        means, costs = values("operating_income") + values("ebitda"), values("interest_expense")
    else:
        means, costs = (
            values("free_cash_flow") + values("net_income") + values("operating_cash_flow"),
            values("dividends_paid"),
        )
        costs += [_total(pair) for pair in product(costs, values("share_repurchases")) if "#share_repurchases" in terms]
    yield from (one.over(cost, 1) for one, cost in product(means, costs) if cost.amount)


def _per_head(case: Case, claimed: Quantity) -> Iterator[Value]:
    if "per_head" in claimed.name:
        amounts = _levels(case, claimed, claimed.name - _CUES - {EMPLOYEES} or frozenset({REVENUE}))
        yield from _each_at(case, _ratios(amounts, _stated(case, claimed, frozenset({EMPLOYEES})), 1), claimed)


def _in_days(case: Case, claimed: Quantity) -> Iterator[Value]:
    """A closing balance as days of a year's flow: "inventory of 60 days of cost of sales"."""
    for balance, flow in _DAYS_OF.items():
        if f"{balance.rstrip('s')}_days" in claimed.name and case.assertion.text.startswith(" days", claimed.end):
            above, below = (_levels(case, claimed, frozenset({term})) for term in (balance, flow))
            yield from (
                replace(one, text=f"365 × {one.text}") for one in _each_at(case, _ratios(above, below, 365), claimed)
            )


def _midpoint(case: Case, claimed: Quantity) -> Iterator[Value]:
    if re.search(r"(?i)mid-?point|middle of", case.assertion.text):
        ends = [fit.given for fit in case.named(case.name_of(claimed) - _CUES, claimed) if fit.given.is_range_end]
        for low, high in pairwise(ends):
            if low.passage is high.passage and not case.when(claimed.when, low).clashes(low.when):
                yield Value.of(low).giving((low.value + high.value) / 2, f"the middle of {high.text}", Value.of(high))


def _total_or_average(case: Case, claimed: Quantity, group: Sequence[Value | None]) -> Iterator[Value]:
    values = [value for value in group if value]
    if not len({value.inputs for value in values}) == len(group) > 1:
        return
    total = _total(values)
    if re.search(r"(?i)\baverage", case.assertion.text):
        total = replace(total, amount=total.amount / len(values), text=f"({total.text}) ÷ {len(values)}")
    if claimed.base and not total.is_percent:
        yield from (line[0] for line in _ratios([[total]], _levels(case, claimed, claimed.base)))
    else:
        yield total


def _total(values: Sequence[Value]) -> Value:
    return values[0].giving(sum(one.amount for one in values), " + ".join(one.text for one in values), *values[1:])


def _listed(words: str) -> list[Terms]:
    """The items of "pumps, valves and seals". "Cash and equivalents" is one."""
    phrases = list(phrase_spans(words))
    joints = (joint.span() for joint in re.finditer(r",? (?:and|plus) |, ", words))
    items = blank(words, [span for span in joints if not any(a < span[0] < b for a, b in phrases)]).split("\0")
    names = (frozenset(term for term in terms_of(item) - _CUES if not term[-1].isdigit()) for item in items)
    return list(filter(None, names))


def _named_values(case: Case, claimed: Quantity, name: Terms) -> list[Value]:
    topic = NO_TERMS if measures(name) else measures(claimed.name | claimed.base)
    lines = _levels(case, claimed, name | topic) or _levels(case, claimed, name)
    return list({value.amount: value for value in _each_at(case, lines, claimed)}.values())[:2]


# The lines that formulas work on


def _lines(case: Case, claimed: Quantity) -> list[Series]:
    """What the claim's figure is a level or a change of. A segment or a company that "grew" did so in revenue."""
    name = case.name_of(claimed)
    name -= NO_TERMS if any(fit.is_exact for fit in case.named(name, claimed)) else _CUES
    if claimed.base:
        return _stated(case, claimed, name | claimed.base, percent=True) + _shares(case, claimed, name)
    if claimed.unit == "points" and MARGIN not in name:
        return _stated(case, claimed, name, percent=True) or _levels(case, claimed, name)
    if not name - case.companies:
        lines = _levels(case, claimed, name | {REVENUE}) if claimed.unit != "money" else []
        # In "it earned $5m, down 2%", what fell is that amount, which may not be revenue.
        has_own_amount = any(one.unit == "money" and not measures(one.name) for one in case.assertion.quantities)
        return [list(_loose(line)) for line in lines] if has_own_amount else lines
    revenue = [] if measures(name) else _levels(case, claimed, name | {REVENUE})
    return revenue + _levels(case, claimed, name) or _stated(case, claimed, name, percent=True)


def _shares(case: Case, claimed: Quantity, name: Terms) -> list[Series]:
    """ "Pumps made 60% of revenue" is the revenue of pumps over all of it; "R&D was 9% of revenue" is not."""
    own = ([] if measures(name) else _levels(case, claimed, name | claimed.base)) or _levels(case, claimed, name)
    if claimed.unit != "multiple":
        found = _ratios(own, _levels(case, claimed, claimed.base))
        # "U.S." is a row of many tables, with many values. Its share is sure only of the total of its own.
        sizes = [value.amount for value in _each_at(case, own, claimed) if value.is_exact]
        is_sure = measures(name) or (sizes and math.isclose(min(sizes), max(sizes), rel_tol=0.02))
        return [
            line if is_sure or len({one.passage.table for one in line[0].inputs}) == 1 else list(_loose(line))
            for line in found
        ]

    alike = [] if measures(claimed.base) else _levels(case, claimed, claimed.base | measures(name))
    return _ratios(own, alike or _levels(case, claimed, claimed.base), 1)


def _levels(case: Case, claimed: Quantity, name: Terms, deriving: tuple[str, ...] = ()) -> list[Series]:
    """What a name is worth over time: as stated, or else by the catalogue."""
    key = metric_of(name)
    is_ratio = bool(name & {MARGIN, "#tax_rate"} or (key and metrics()[key].unit == "%"))
    stated = _stated(case, claimed, name, percent=is_ratio)
    if name - case.companies == {"#total_debt"}:
        return [line for line in stated if line[0].is_exact] + _all_debt(case, claimed, name)
    if measures(name) == {MARGIN} and not key:
        kinds = (metric_terms(kind) | name for kind in ("operating_margin", "net_margin", "gross_margin"))
        return stated + [list(_loose(line)) for kind in kinds for line in _by_catalogue(case, claimed, kind, deriving)]
    is_stated = not is_ratio and any(line[0].is_exact and line[1:] for line in stated)
    return stated if is_stated else stated + _by_catalogue(case, claimed, name, deriving)


def _stated(case: Case, claimed: Quantity, name: Terms, *, percent: bool = False) -> list[Series]:
    """The lines that bear a name. Those that fit less well than the best are left out."""
    lines: dict[object, Series] = defaultdict(list)
    limit = _LOOSEST_FIT
    for fit in case.named(name, claimed):
        given, passage = fit.given, fit.passage
        is_level = not (given.is_change or given.is_range_end or given.is_worded or given.is_guidance)
        is_alike = (ADJUSTED in given.name) <= (ADJUSTED in name) and (PER_SHARE in given.name) == (PER_SHARE in name)
        # "Revenue" is not "backlog revenue", although only one word is missing.
        is_meant = not fit.unsure or fit.shared - measures(fit.shared) - METRIC_WORDS
        if is_level and is_alike and is_meant and (given.unit == "percent") == percent and fit.cost <= limit:
            limit = min(limit, fit.cost + 0.45)
            row = (passage.table, given.label, given.topic) if passage.table else bool(passage.fact)
            is_exact = fit.is_exact and bool(passage.table or not given.when.is_inferred)
            lines[row, given.name, given.part, given.unit == "multiple"].append(Value.of(given, is_exact=is_exact))
    return _wholes(case, claimed, list(lines.values())) if measures(name) and not percent else list(lines.values())


def _wholes(case: Case, claimed: Quantity, lines: list[Series]) -> list[Series]:
    """A part's table has lines of the same names as the whole's. The whole is the largest that a report repeats."""
    values = [_at(case, line, claimed.when) for line in lines]

    @cache
    def whole_of(months: int) -> float:
        exact = [abs(one.amount) for one in values if one and one.is_exact and one.when.months % 12 == months]
        # One that is a thousand times another was read at a wrong scale.
        exact = [size for size in exact if not any(math.isclose(size, other * 1000, rel_tol=0.02) for other in exact)]
        repeated = [size for size in exact if sum(math.isclose(size, other, rel_tol=0.02) for other in exact) > 1]
        return max(repeated or exact, default=0)

    def is_whole(value: Value) -> bool:
        whole = whole_of(value.when.months % 12)
        return not (whole and value.amount) or 0.75 < abs(value.amount) / whole < 100

    return [line for line, value in zip(lines, values, strict=True) if not value or is_whole(value)]


def _all_debt(case: Case, claimed: Quantity, name: Terms) -> list[Series]:
    """A balance sheet has no line for total debt, but two or three for its short and long parts."""
    parts, lines = defaultdict(list), defaultdict[object, Series](list)
    for fit in case.named(name, claimed):
        if fit.passage.table and fit.extra and fit.extra <= _DEBT_WORDS and "#total_debt" in fit.given.name:
            parts[fit.passage.table, fit.given.when].append(Value.of(fit.given, is_exact=False))
    for (table, _), values in parts.items():
        lines[table] += [_total(values)] if len(values) <= 3 else []
    return sorted(filter(None, lines.values()), key=lambda line: -len(line[0].inputs))[:3]


def _by_catalogue(case: Case, claimed: Quantity, name: Terms, deriving: tuple[str, ...]) -> list[Series]:
    key, found = metric_of(name), []
    for formula in metrics()[key].formulas if key and key not in deriving and len(deriving) < 2 else ():
        rest, lines = name - metric_terms(key), {}
        for metric in dict.fromkeys(operand.metric for operand in formulas.operands(formula)):
            own = metric_terms(metric) | (rest - BASES if metric == "revenue" else rest)
            lines[metric] = _levels(case, claimed, own, (*deriving, key))
        for line, choice in product(next(iter(lines.values()))[:_MOST_LINES], (0, -1)):
            found.append([value for first in line if (value := _evaluated(formula, first, lines, key, choice))])
    return list(filter(None, found))


def _evaluated(formula: str, first: Value, lines: Mapping[str, list[Series]], key: str, choice: int) -> Value | None:
    """`choice` decides between two lines of one name, such as net sales and total revenue."""
    leading, *others = formulas.operands(formula)
    values = {leading: first}
    for operand in others:
        when = first.when if operand.when == "now" else first.when.earlier()
        if not (found := _beside(lines[operand.metric], replace(first, when=when))):
            return None
        values[operand] = found[choice]
    amount = formulas.evaluate(formula, {operand: Decimal(value.amount) for operand, value in values.items()}, 365)
    if amount is None:
        return None
    places = {operand: f"{{{at}}}" for at, operand in enumerate(values)}
    signs = formulas.spell(formula.removesuffix(" * 100"), places.__getitem__, 365)
    text = signs.translate(str.maketrans({"*": " × ", "/": " ÷ ", "-": " − ", "+": " + "}))
    text, rest = text.format(*(value.term for value in values.values())), list(values.values())[1:]
    value = first.giving(float(amount), text, *rest, is_percent=metrics()[key].unit == "%")
    return replace(value, is_exact=value.is_exact and key.endswith(_SETTLED))


def _ratios(above: Sequence[Series], below: Sequence[Series], factor: int = 100) -> list[Series]:
    found = []
    for line in above[:_MOST_LINES]:
        pairs = [(top, _beside(below, top)) for top in line]
        for at in (0, 1):
            chosen = ((top, bottoms[at]) for top, bottoms in pairs if bottoms[at:])
            found.append([top.over(one, factor) for top, one in chosen if one.amount > 0 and one.amount != top.amount])
    return list(filter(None, found))


def _beside(lines: Sequence[Series], like: Value) -> list[Value]:
    """At most two values of the same period, that of the same table first."""
    table = like.inputs[0].passage.table
    same = [
        one for line in lines for one in line if one.when.year == like.when.year and not one.when.clashes(like.when)
    ]
    distinct: dict[float, Value] = {}
    for one in sorted(same, key=lambda one: one.inputs[0].passage.table is not table):
        distinct.setdefault(one.amount, one)
    return list(islice(distinct.values(), 2))


def _at(case: Case, line: Series, when: When) -> Value | None:
    """For a claim with no year, the latest."""
    found = [
        one for one in line if not case.when(when, one.inputs[0]).clashes(one.when) and one.when.year >= bool(when.year)
    ]
    return max(found, key=lambda one: (one.when.year == when.year, one.when.order, -one.when.months), default=None)


def _each_at(case: Case, lines: Iterable[Series], claimed: Quantity) -> Iterator[Value]:
    return filter(None, (_at(case, line, claimed.when) for line in lines))


def _loose(values: Iterable[Value]) -> Iterator[Value]:
    return (replace(value, is_exact=False) for value in values)
