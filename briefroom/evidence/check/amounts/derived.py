"""Figures that no source states, but that follow from ones that they do: growth, margins, shares, sums, differences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, islice, permutations

from briefroom.evidence.check.amounts.matching import Finding
from briefroom.evidence.check.amounts.quantities import accepted_range, same_currency, same_kind
from briefroom.evidence.check.amounts.subjects import is_under_unnamed_section, other_company
from briefroom.evidence.check.language.terms import MEASURES, REVENUE, Terms, measure, terms_of
from briefroom.evidence.check.language.timing import When, same_time
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot, best_spots
from briefroom.evidence.check.reading.assertions import Assertion
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.figures import Period, write_amount, write_percent
from briefroom.evidence.figures.spelled import NUMBER_WORDS

_MARGINS = {
    measure("net margin"): measure("net income"),
    measure("margin"): measure("net income"),
    measure("operating margin"): measure("operating income"),
    measure("gross profit"): measure("gross profit"),
}
_COMPOUND = re.compile(r"cagr|compound|a year\b(?! (?:earlier|ago|before))|per year|annually", re.IGNORECASE)
_SPAN = re.compile(r"\b(\w{1,5})[ -]year (?:cagr|compound)", re.IGNORECASE)
_PER_HEAD = re.compile(r"\bper (?:employee|head|FTE)\b|je Mitarbeiter|на сотрудника", re.IGNORECASE)
_SUM = re.compile(r"combined|together|total|\bsum\b|\bplus\b|zusammen|ensemble|juntos|вместе", re.IGNORECASE)
_MEAN = re.compile(r"(?<!weighted[ -])averag", re.IGNORECASE)
_GAP = re.compile(r"\bthan\b|exceed|difference|\bgap\b|ahead of|\bminus\b", re.IGNORECASE)
_TIMES = re.compile(r"\s?(?:x\b|×|times\b|-?fold\b)")
_AS_SHARE_OF = re.compile(r"as a (?:percent(?:age)?|share|proportion)(?= of\b)", re.IGNORECASE)
_ARITHMETIC = terms_of(
    "change share combined together sum difference compound cagr rate times points percentage average"
)
_NET = terms_of("net attributable gaap percentage segment common stockholders shareholders")
_FREE_CASH, _CASH_FLOW, _CAPEX = map(measure, ("free cash flow", "operating cash flow", "capital expenditure"))
_EMPLOYEES = measure("employees")
_MOST_OPERANDS = 14


@dataclass(frozen=True, slots=True)
class _Sum:
    result: Decimal
    working: str
    operands: tuple[Found, ...]
    signed: bool = True


def derive(
    claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]
) -> Finding | None:
    """`stated` holds the claim's other figures, as the sources give them. None if no sum applies."""
    is_plain = claimed.figure.kind == "number" and claimed.role != "change"
    if (
        is_plain
        and claimed.measure != _FREE_CASH
        and not any(cue.search(assertion.statement.full_text) for cue in (_SUM, _GAP, _TIMES, _MEAN, _PER_HEAD))
    ):
        return None
    operands = _operands(claimed, assertion, indexes, stated)
    sums = list(_changes(claimed, assertion, operands, stated) if claimed.role == "change" else ())
    sums += _ratios(claimed, assertion, operands)
    sums += _per_head(claimed, operands)
    sums += _margin_changes(claimed, assertion, operands)
    sums += _over_years(claimed, assertion, operands)
    sums += _totals(claimed, assertion, operands)
    sums += _of_its_own_parts(claimed, assertion, stated)
    for one in sums:
        if _agrees(claimed, one):
            return Finding("supported", "", list(one.operands), f"{one.working} = {_written(claimed, one)}")
    if not sums:
        return None
    first = sums[0]
    reason = f"[{first.operands[0].n}] gives {first.working} = {_written(claimed, first)}, not {_claimed(claimed)}."
    return Finding("unsupported", reason + _in_points(claimed, first), list(first.operands))


def _in_points(claimed: Mention, change: _Sum) -> str:
    """The hint for one who wrote "up 2%" of a margin that went from 40% to 42%."""
    rates = [found.mention.value for found in change.operands if found.mention.figure.kind == "percent"]
    low, high = accepted_range(claimed)
    is_slip = claimed.figure.kind == "percent" and len(rates) == 2 and low <= abs(rates[0] - rates[1]) <= high
    return f" The change is {abs(rates[0] - rates[1])} percentage points." if is_slip else ""


def _claimed(claimed: Mention) -> str:
    if claimed.span:
        return f'"{claimed.written}"'
    moved = {1: "a rise of ", -1: "a fall of "}.get(claimed.direction, "") if claimed.role == "change" else ""
    return moved + claimed.written


def _written(claimed: Mention, one: _Sum) -> str:
    if claimed.figure.kind == "number":
        return write_amount(one.result, claimed.currency)
    written = write_percent(one.result, decimals=max(1, -int(claimed.step.as_tuple().exponent)))
    return written.replace("%", " points") if claimed.figure.kind == "points" else written


def _agrees(claimed: Mention, one: _Sum) -> bool:
    low, high = accepted_range(claimed)
    # The operands were rounded too, which may tip the result into the next digit.
    blur = max(found.mention.step / found.mention.size for found in one.operands)
    reach = (
        (100 + abs(one.result)) if claimed.figure.kind == "percent" and claimed.role == "change" else abs(one.result)
    )
    if claimed.figure.kind == "points":
        blur, reach = Decimal(1), claimed.step
    slack = Decimal(0) if claimed.span else min(blur * reach, claimed.step / 4)
    sign = -1 if claimed.figure.number < 0 else claimed.direction if claimed.role == "change" else claimed.sign
    return low - slack <= abs(one.result) <= high + slack and not (one.signed and sign * one.result < 0)


def _wanted(claimed: Mention, assertion: Assertion) -> Terms:
    """The terms by which the operands may be named."""
    margins = frozenset(_MARGINS[term] for term in claimed.label & _MARGINS.keys())
    named = claimed.label - assertion.subject - claimed.owners - _ARITHMETIC
    needs_revenue = margins or not named or (claimed.figure.kind == "percent" and claimed.role != "change")
    needs_revenue = needs_revenue or not assertion.terms & MEASURES
    parts = {_CASH_FLOW, _CAPEX} if claimed.measure == _FREE_CASH else set()
    parts |= {_EMPLOYEES} if _PER_HEAD.search(claimed.clause) else set()
    return assertion.terms | claimed.label | margins | parts | ({REVENUE} if needs_revenue else set())


def _name(found: Found) -> Terms:
    mention = found.mention
    if mention.row is not None:
        return (mention.row or mention.label) | (
            mention.label & MEASURES if not mention.row & MEASURES else frozenset()
        )
    return mention.qualifier | {mention.measure} if mention.measure else mention.label


def _operands(
    claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]
) -> list[Found]:
    """The figures that the claim names in full."""
    wanted = _wanted(claimed, assertion)
    years = {str(year) for year in claimed.when.years}
    queries = [claimed.label | years, *(assertion.subject | years | {term} for term in sorted(wanted & MEASURES)[:3])]
    if (claimed.when.year or claimed.baseline) and claimed.role == "change":
        queries.append((claimed.label or wanted) | {str(claimed.baseline or claimed.when.year - 1)})
    if _EMPLOYEES in wanted:
        queries.append(terms_of("employees people full-time"))
    if _SUM.search(assertion.statement.text):
        queries += [wanted & MEASURES | years | {name} for name in sorted(assertion.names - assertion.subject)[:3]]
    spots = [found.spot for found in stated]
    names = [(frozenset({term}), 2) for term in sorted(wanted & MEASURES)] + [(wanted - assertion.subject, 6)]
    spots += [Spot(index, at) for index in indexes[:3] for name in names for at in index.rows_named(*name)]
    # Each of a few cited sources is searched by itself, since each may hold one operand.
    groups = [[index] for index in indexes] if len(indexes) <= 3 else [indexes]
    spots += [spot for query in queries for group in groups for spot in best_spots(group, query, 5, numbered=True)]
    said = wanted | assertion.subject | assertion.context | _NET
    return [
        found
        for spot in dict.fromkeys(spots)
        for found in spot.found
        if found.mention.size and found.mention.role != "change" and not found.mention.forecast
        if found in stated or (_name(found) and _name(found) - spot.index.subject <= said)
        if found in stated or not (found.mention.qualifier - said or is_under_unnamed_section(assertion, found))
        if same_currency(claimed, found.mention) and not _is_anothers(claimed, assertion, found)
    ]


def _is_anothers(claimed: Mention, assertion: Assertion, found: Found) -> bool:
    return bool(other_company(claimed, assertion, found)) and found.spot.index.subject.isdisjoint(assertion.terms)


def _at_the_time(claimed: Mention, operands: list[Found]) -> list[Found]:
    """The operands for the claim's period, or else for the latest one."""
    current = [found for found in operands if not claimed.when.clashes(found.mention.when)]
    current = [found for found in current if found.mention.when.years or not found.mention.earlier]
    latest = max((found.mention.when.year for found in current), default=0)
    meant = latest - 1 if claimed.earlier and latest else latest
    current = [found for found in current if claimed.when.years or found.mention.when.year in (0, meant)]
    return sorted(current, key=lambda found: -len(_name(found) & claimed.label))[:_MOST_OPERANDS]


def _comparable(one: Found, other: Found) -> bool:
    ours, theirs = one.mention, other.mention
    same_length = len({ours.when.length, theirs.when.length} - {0}) <= 1
    same_unit = ours.figure.kind == theirs.figure.kind and ours.currency == theirs.currency
    return same_length and same_unit and bool(ours.scales) == bool(theirs.scales)


def _changes(claimed: Mention, assertion: Assertion, operands: list[Found], stated: list[Found]) -> Iterator[_Sum]:
    dates = sorted((p for p in assertion.sentence.periods if p.year), key=lambda p: (p.year, p.month, p.day))
    # "From 2022 to 2024" gives both ends, unless the dates belong to other figures.
    has_span = len(dates) > 1 and len(assertion.figures) == 1 and not same_time(dates[0], dates[-1])
    end = replace(claimed, when=When((dates[-1],), claimed.when.length)) if has_span else claimed
    # In "rose 30% to $13 million", the later figure is the stated one, so that sum is the one to show.
    current = sorted(
        _at_the_time(end, operands), key=lambda found: all(found.mention.size != one.mention.size for one in stated)
    )
    topic = claimed.topic - _NET
    best = max((len(_name(found) & topic) for found in current), default=0)
    if claimed.topic & MEASURES and not best:
        return
    for new in current:
        given = new.mention
        around = given.label if given.row is None else given.label | given.context
        if len(_name(new) & topic) < best or claimed.qualifier - _NET - claimed.owners - assertion.subject - around:
            continue
        named = [date.year for date in dates if date.year < given.when.year and date.year not in claimed.when.years]
        year = claimed.baseline or max(named, default=given.when.year - _years_spanned(assertion))
        start = When((dates[0] if has_span else Period(0, 0, year),))
        for old in operands:
            before = old.mention
            paired = not start.clashes(before.when) if before.when.years else old.spot == new.spot and before.earlier
            if paired and _is_same_series(new, old):
                yield from _change(claimed, assertion, new, old)


def _years_spanned(assertion: Assertion) -> int:
    """Two for "a two-year CAGR", and else one."""
    span = _SPAN.search(assertion.statement.full_text)
    return int(span[1]) if span and span[1].isdigit() else NUMBER_WORDS.get(span[1].lower(), 1) if span else 1


def _is_same_series(new: Found, old: Found) -> bool:
    after, before = new.mention, old.mention
    if old == new or _name(old) != _name(new) or not _comparable(new, old):
        return False
    if old.spot == new.spot:
        return after.row is None or after.label == before.label
    # Two tables of one report may both have a row "Total", and mean different things by it.
    if after.row and before.row and old.n == new.n:
        return False
    whose, whose_before = _whose_and_when(new)[0], _whose_and_when(old)[0]
    same_owner = whose == whose_before or bool(whose & whose_before)
    return same_owner and before.when.quarters == after.when.quarters


def _change(claimed: Mention, assertion: Assertion, new: Found, old: Found) -> Iterator[_Sum]:
    after, before = new.mention, old.mention
    both_negative = after.sign < 0 and before.sign < 0
    now, then = (after.size, before.size) if both_negative else (after.value, before.value)
    kinds = (claimed.figure.kind, after.figure.kind)
    if kinds == ("number", "number") and then > 0 and _TIMES.match(assertion.sentence.text, claimed.figure.end):
        yield _Sum(now / then, f"{after.written} ÷ {before.written}", (new, old))
    elif kinds in (("number", "number"), ("points", "percent")):
        # A negative line that grows may be said to rise, or to change by a negative amount.
        signed = not (both_negative and claimed.figure.number < 0)
        yield _Sum(now - then, f"{after.written} − {before.written}", (new, old), signed)
    elif claimed.figure.kind == "percent" and then > 0:
        span = after.when.year - before.when.year
        if span > 1 and now > 0 and _COMPOUND.search(assertion.statement.full_text):
            rate = ((now / then) ** (Decimal(1) / span) - 1) * 100
            yield _Sum(rate, f"({after.written} ÷ {before.written})^(1/{span}) − 1", (new, old))
        else:
            yield _Sum((now / then - 1) * 100, f"{after.written} ÷ {before.written} − 1", (new, old))


def _ratios(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[_Sum]:
    text = assertion.sentence.text
    base_first = _AS_SHARE_OF.search(text, 0, claimed.figure.start)
    following = text[base_first.end() : claimed.figure.start] if base_first else text[claimed.figure.end :]
    times = bool(_TIMES.match(following))
    if not times and (claimed.figure.kind != "percent" or claimed.role == "change"):
        return
    margins = claimed.label & _MARGINS.keys()
    tops = frozenset(_MARGINS[term] for term in margins)
    if margins == {measure("margin")} and claimed.label & MEASURES - {REVENUE}:
        tops = claimed.label & MEASURES
    is_share = (
        re.match(r"\s(?:of|des|der|du|de|от)\b", following) or measure("share") in assertion.terms or claimed.is_share
    )
    if not (margins or times or is_share):
        return
    narrower = claimed.qualifier - assertion.subject - claimed.owners
    amounts = [found for found in _at_the_time(claimed, operands) if found.mention.figure.kind == "number"]
    for part, whole in permutations(amounts, 2):
        top, bottom = part.mention, whole.mention
        if not _comparable(part, whole) or top.when.clashes(bottom.when) or (_name(part) == _name(whole) and not times):
            continue
        if margins:
            fits = top.measure in tops and bottom.measure == REVENUE and narrower <= top.label
        else:
            base = terms_of(following) | {REVENUE}
            fits = times or (top.size < bottom.size and _name(whole) <= base and not _name(part) <= base)
        if fits:
            yield _Sum(
                top.value / bottom.size * (1 if times else 100), f"{top.written} ÷ {bottom.written}", (part, whole)
            )


def _per_head(claimed: Mention, operands: list[Found]) -> Iterator[_Sum]:
    if not claimed.currency or not _PER_HEAD.search(claimed.clause):
        return
    for top, heads in permutations(_at_the_time(claimed, operands), 2):
        amount, count = top.mention, heads.mention
        is_amount = amount.measure in claimed.label - {_EMPLOYEES} and amount.currency and amount.scales
        if is_amount and count.measure == _EMPLOYEES and count.figure.text[0].isdigit() and not count.currency:
            yield _Sum(round(amount.value / count.size, 0), f"{amount.written} ÷ {count.written}", (top, heads))


def _margin_changes(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[_Sum]:
    """The points between two margins, neither of which a source states."""
    if claimed.figure.kind != "points" or not claimed.label & _MARGINS.keys():
        return
    margin = replace(claimed, figure=replace(claimed.figure, kind="percent"), role="level")
    for new in islice(_ratios(margin, assertion, operands), 2):
        year = claimed.baseline or new.operands[0].mention.when.year - 1
        for old in _ratios(replace(margin, when=When((Period(0, 0, year),))), assertion, operands):
            if [found.spot for found in old.operands] == [found.spot for found in new.operands] and old != new:
                yield _Sum(new.result - old.result, f"{new.working} − {old.working}", new.operands + old.operands)


def _totals(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[_Sum]:
    if claimed.figure.kind != "number":
        return
    text = assertion.statement.full_text
    amounts = [f for f in _at_the_time(claimed, operands) if f.mention.figure.kind == "number" and f.mention.scales]
    groups = [group for size in (2, 3) for group in combinations(amounts, size) if _are_distinct(group)]
    for group in groups:
        values, written = [found.mention.value for found in group], [found.mention.written for found in group]
        if _SUM.search(text) and re.search(r"\b(?:and|plus|und|et|y|и)\b", text) and claimed.role != "change":
            yield _Sum(sum(values, Decimal(0)), " + ".join(written), group)
        measured = {found.mention.measure: found.mention for found in group}
        if claimed.measure == _FREE_CASH and len(group) == 2 and measured.keys() == {_CASH_FLOW, _CAPEX}:
            flow, spent = measured[_CASH_FLOW], measured[_CAPEX]
            yield _Sum(
                flow.value - spent.size, f"{flow.written} − {spent.written.replace('(', '').replace(')', '')}", group
            )
        if len(group) == 2 and _GAP.search(text) and not claimed.hedge:
            larger = values[0] >= values[1]
            yield _Sum(
                abs(values[0] - values[1]), " − ".join(written if larger else written[::-1]), group, signed=False
            )


def _of_its_own_parts(claimed: Mention, assertion: Assertion, stated: list[Found]) -> Iterator[_Sum]:
    """ "A total of 9, of which 5 in loans and 4 in bonds". Only a sum that is right is offered."""
    parts = [found for found in stated[:8] if found.mention.figure.kind == "number" and found.mention.size]
    is_total = claimed.figure.kind == "number" and _SUM.search(claimed.clause)
    for group in (group for size in (2, 3, 4) for group in combinations(parts, size) if is_total):
        total = _Sum(
            sum(f.mention.size for f in group) + Decimal(0), " + ".join(f.mention.written for f in group), group
        )
        if _agrees(claimed, replace(total, signed=False)) and all(_comparable(group[0], found) for found in group):
            yield replace(total, signed=False)


def _over_years(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[_Sum]:
    """The total or the average of one line over the years that the claim spans."""
    text, years = assertion.statement.full_text, {period.year for period in assertion.sentence.periods} - {0}
    is_mean = bool(_MEAN.search(text))
    if claimed.role == "change" or not (is_mean or (len(years) > 1 and _SUM.search(text))):
        return
    if len(years) > 1 and (" and " not in text or "between" in text):
        years = set(range(min(years), max(years) + 1))
    elif len(years) == 1:  # The average of a year is that of its two ends.
        years.add(min(years) - 1)
    for spot in dict.fromkeys(found.spot for found in operands):
        line = [f for f in operands if f.spot == spot and f.mention.when.year and same_kind(claimed, f.mention)]
        line = [found for found in line if found.mention.when.year in years or not years]
        is_whole = len(line) == len(years or line) == len({found.mention.when.year for found in line})
        if is_whole and len(line) > 1 and len(set(map(_name, line))) == 1:
            total, working = sum(f.mention.value for f in line), " + ".join(f.mention.written for f in line)
            if is_mean:
                yield _Sum(Decimal(total) / len(line), f"({working}) ÷ {len(line)}", tuple(line))
            else:
                yield _Sum(Decimal(total), working, tuple(line))


def _whose_and_when(found: Found) -> tuple[Terms, frozenset[int]]:
    return found.mention.owners or found.spot.index.subject, found.mention.when.years


def _are_distinct(group: tuple[Found, ...]) -> bool:
    """Different lines, years or companies; and not a part together with its whole."""
    return all(
        _comparable(one, other)
        and one.mention.size != other.mention.size
        and (
            not (_name(one) <= _name(other) or _name(other) <= _name(one))
            or (_name(one) == _name(other) and _whose_and_when(one) != _whose_and_when(other))
        )
        for one, other in combinations(group, 2)
    )
