"""Ratios, margins, totals and averages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, islice, permutations

from briefroom.evidence.check.amounts.operands import (
    CAPEX,
    CASH_FLOW,
    EMPLOYEES,
    FREE_CASH,
    MARGINS,
    Sum,
    are_comparable,
    at_the_time,
    name_of,
    whose_and_when,
)
from briefroom.evidence.check.amounts.parts import is_about_something_else, thing_named
from briefroom.evidence.check.amounts.quantities import accepted_range, same_kind
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import MEASURES, REVENUE, measure, terms_of
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.lookup.index import Found
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.dates import DateMention

_MOST_PARTS = 8


def ratios(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[Sum]:
    text = assertion.sentence.text
    base_first = cues.AS_SHARE_OF.search(text, 0, claimed.figure.start)
    following = text[base_first.end() : claimed.figure.start] if base_first else text[claimed.figure.end :]
    times = bool(cues.TIMES.match(following))
    if not times and (claimed.figure.kind != "percent" or claimed.role == "change"):
        return
    margins = claimed.label & MARGINS.keys()
    tops = frozenset(MARGINS[term] for term in margins)
    if margins == {measure("margin")} and claimed.label & MEASURES - {REVENUE}:
        tops = claimed.label & MEASURES
    is_share = (
        re.match(r"\s(?:of|des|der|du|de|от)\b", following) or measure("share") in assertion.terms or claimed.is_share
    )
    if not (margins or times or is_share):
        return
    narrower = claimed.qualifier - assertion.subject - claimed.owners
    amounts = [found for found in at_the_time(claimed, operands) if found.mention.figure.kind == "number"]
    amounts = [found for found in amounts if found.mention.size]
    for part, whole in permutations(amounts, 2):
        top, bottom = part.mention, whole.mention
        if (
            not are_comparable(part, whole)
            or (top.when.clashes(bottom.when) and part.spot.index.subject == whole.spot.index.subject)
            or (name_of(part) == name_of(whole) and not times)
        ):
            continue
        if margins:
            fits = top.measure in tops and bottom.measure == REVENUE and narrower <= top.label
        else:
            base = terms_of(following) | {REVENUE}
            fits = times or (top.size < bottom.size and name_of(whole) <= base and not name_of(part) <= base)
        if fits:
            yield Sum(
                top.value / bottom.size * (1 if times else 100), f"{top.written} ÷ {bottom.written}", (part, whole)
            )


def per_head(claimed: Mention, operands: list[Found]) -> Iterator[Sum]:
    if not claimed.currency or not cues.PER_HEAD.search(claimed.clause):
        return
    for top, heads in permutations(at_the_time(claimed, operands), 2):
        amount, count = top.mention, heads.mention
        is_amount = amount.measure in claimed.label - {EMPLOYEES} and amount.currency and amount.scales
        if is_amount and count.measure == EMPLOYEES and count.figure.text[0].isdigit() and not count.currency:
            yield Sum(round(amount.value / count.size, 0), f"{amount.written} ÷ {count.written}", (top, heads))


def margin_changes(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[Sum]:
    """The points between two margins, neither of which a source states."""
    if claimed.figure.kind != "points" or not claimed.label & MARGINS.keys():
        return
    margin = replace(claimed, figure=replace(claimed.figure, kind="percent"), role="level")
    for new in islice(ratios(margin, assertion, operands), 2):
        year = claimed.baseline or new.operands[0].mention.when.year - 1
        for old in ratios(replace(margin, when=TimeScope((DateMention(0, 0, year),))), assertion, operands):
            if [found.spot for found in old.operands] == [found.spot for found in new.operands] and old != new:
                yield Sum(new.result - old.result, f"{new.working} − {old.working}", new.operands + old.operands)


def totals(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[Sum]:
    text = assertion.statement.full_text
    is_sum = cues.SUM.search(text) and re.search(r"\b(?:and|plus|und|et|y|и)\b", text) and claimed.role != "change"
    is_gap = cues.GAP.search(text) and claimed.hedge not in ("over", "under")
    if claimed.figure.kind != "number" or not (is_sum or is_gap or claimed.measure == FREE_CASH):
        return
    amounts = [f for f in at_the_time(claimed, operands) if f.mention.figure.kind == "number" and f.mention.scales]
    groups = [group for size in (2, 3) for group in combinations(amounts, size) if _are_distinct(group)]
    for group in groups:
        values, written = [found.mention.value for found in group], [found.mention.written for found in group]
        if is_sum:
            yield Sum(sum(values, Decimal(0)), " + ".join(written), group)
        measured = {found.mention.measure: found.mention for found in group}
        if claimed.measure == FREE_CASH and len(group) == 2 and measured.keys() == {CASH_FLOW, CAPEX}:
            flow, spent = measured[CASH_FLOW], measured[CAPEX]
            yield Sum(
                flow.value - spent.size, f"{flow.written} − {spent.written.replace('(', '').replace(')', '')}", group
            )
        if len(group) == 2 and is_gap:
            larger = values[0] >= values[1]
            yield Sum(abs(values[0] - values[1]), " − ".join(written if larger else written[::-1]), group, signed=False)


def own_parts(claimed: Mention, stated: list[Found]) -> Iterator[Sum]:
    """In "a total of 9, of which 5 in loans and 4 in bonds", the claim names the parts. They may not be all."""
    parts = [found for found in stated[:_MOST_PARTS] if found.mention.figure.kind == "number" and found.mention.size]
    if claimed.figure.kind != "number" or not cues.SUM.search(claimed.clause):
        return
    low, high = accepted_range(claimed)
    for group in (group for size in (2, 3, 4) for group in combinations(parts, size)):
        total = sum((found.mention.size for found in group), Decimal(0))
        if low <= total <= high and all(are_comparable(group[0], found) for found in group):
            yield Sum(total, " + ".join(found.mention.written for found in group), group, signed=False)


def over_years(claimed: Mention, assertion: Assertion, operands: list[Found]) -> Iterator[Sum]:
    """The total or the average of one line over the years that the claim spans."""
    text, years = assertion.statement.full_text, {period.year for period in assertion.sentence.periods} - {0}
    is_mean = bool(cues.MEAN.search(text))
    if claimed.role == "change" or not (is_mean or (len(years) > 1 and cues.SUM.search(text))):
        return
    if len(years) > 1 and (" and " not in text or "between" in text):
        years = set(range(min(years), max(years) + 1))
    elif len(years) == 1:  # The average of a year is that of its two ends.
        years.add(min(years) - 1)
    thing = thing_named(claimed, assertion)
    operands = [found for found in operands if not is_about_something_else(thing, found)]
    for spot in dict.fromkeys(found.spot for found in operands):
        line = [f for f in operands if f.spot == spot and f.mention.when.year and same_kind(claimed, f.mention)]
        line = [found for found in line if found.mention.when.year in years or not years]
        is_whole = len(line) == len(years or line) == len({found.mention.when.year for found in line})
        if is_whole and len(line) > 1 and len(set(map(name_of, line))) == 1:
            total, working = sum(f.mention.value for f in line), " + ".join(f.mention.written for f in line)
            if is_mean:
                yield Sum(Decimal(total) / len(line), f"({working}) ÷ {len(line)}", tuple(line))
            else:
                yield Sum(Decimal(total), working, tuple(line))


def _are_distinct(group: tuple[Found, ...]) -> bool:
    """Different lines, years or companies; and not a part together with its whole."""
    return all(
        are_comparable(one, other)
        and one.mention.size != other.mention.size
        and (
            not (name_of(one) <= name_of(other) or name_of(other) <= name_of(one))
            or (name_of(one) == name_of(other) and whose_and_when(one) != whose_and_when(other))
        )
        for one, other in combinations(group, 2)
    )
