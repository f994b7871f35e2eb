"""Growth, compound growth and differences over time."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product

from briefroom.evidence.check.amounts.operands import (
    PLAIN_WORDS,
    Sum,
    are_comparable,
    at_the_time,
    implied_starts,
    name_of,
    whose_and_when,
    years_spanned,
)
from briefroom.evidence.check.amounts.parts import is_about_something_else, own_words, thing_named
from briefroom.evidence.check.amounts.quantities import has_size
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import MEASURES, REVENUE
from briefroom.evidence.check.language.timing import TimeScope, same_time
from briefroom.evidence.check.lookup.index import Found
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.dates import DateMention

_FURTHEST = 200


def changes(claimed: Mention, assertion: Assertion, operands: list[Found], stated: list[Found]) -> Iterator[Sum]:
    dates = sorted((p for p in assertion.sentence.periods if p.year), key=lambda p: (p.year, p.month, p.day))
    # "From 2022 to 2024" gives both ends, unless the dates belong to other figures.
    has_span = len(dates) > 1 and len(assertion.figures) == 1 and not same_time(dates[0], dates[-1])
    end = replace(claimed, when=TimeScope((dates[-1],), claimed.when.length)) if has_span else claimed
    # In "rose 30% to $13 million", the later figure is the stated one, so that sum is the one to show.
    levels = [one for one in assertion.figures if not one.earlier and one.role == "level" and not end.when.years]
    current = [one for one in stated if one in operands and any(has_size(level, one.mention) for level in levels)]
    current = sorted(
        dict.fromkeys(current + at_the_time(end, operands)),
        key=lambda found: all(found.mention.size != one.mention.size for one in stated),
    )
    topic = claimed.topic - PLAIN_WORDS
    best = max((len(name_of(found) & topic) for found in current), default=0)
    if claimed.topic & MEASURES and not best:
        return
    # In "5% in 2022 and 6% in 2024", each rate is on the year before its own.
    rated = claimed.when.years.union(*(other.when.years for other in assertion.figures if other.role == "change"))
    thing = thing_named(claimed, assertion)
    span, possible_starts = years_spanned(assertion), implied_starts(claimed, assertion, stated)
    for new in current:
        given = new.mention
        if (
            len(name_of(new) & topic) < best
            or claimed.qualifier - PLAIN_WORDS - claimed.owners - assertion.subject - own_words(given)
            or is_about_something_else(thing, new)
        ):
            continue
        named = [date.year for date in dates if date.year < given.when.year and date.year not in rated]
        year = claimed.baseline or max(named, default=given.when.year - span)
        implied = [other for other in possible_starts if other < given.when.year]
        starts = [dates[0]] if has_span else [DateMention(0, 0, one) for one in dict.fromkeys([year, *implied])]
        for start, old in product(starts, operands):
            before = old.mention
            is_then = not TimeScope((start,)).clashes(before.when)
            paired = is_then if before.when.years else old.spot == new.spot and before.earlier
            if paired and _is_same_series(new, old):
                yield from _change(claimed, assertion, new, old)


def _is_same_series(new: Found, old: Found) -> bool:
    after, before = new.mention, old.mention
    if old == new or name_of(old) != name_of(new) or not are_comparable(new, old):
        return False
    # A column of shares has 100% in each year, and a count may stand beside a footnote's number.
    if after.figure.kind == "percent" and after.size == before.size == 100:
        return False
    if None in (after.row, before.row) and max(after.size, before.size) > min(after.size, before.size) * _FURTHEST:
        return False
    if old.spot == new.spot:
        return after.row is None or after.label == before.label
    # Two tables of one report may both have a row "Total", and mean different things by it.
    if after.row and before.row and old.n == new.n:
        return False
    whose, whose_before = whose_and_when(new)[0], whose_and_when(old)[0]
    same_owner = whose == whose_before or bool(whose & whose_before)
    return same_owner and before.when.quarters == after.when.quarters


def _change(claimed: Mention, assertion: Assertion, new: Found, old: Found) -> Iterator[Sum]:
    after, before = new.mention, old.mention
    both_negative = after.sign < 0 and before.sign < 0
    now, then = (after.size, before.size) if both_negative else (after.value, before.value)
    kinds = (claimed.figure.kind, after.figure.kind)
    is_share_of_sales = kinds[1] == "percent" and claimed.measure == REVENUE and "percent" not in claimed.clause
    if kinds == ("number", "number") and then > 0 and cues.TIMES.match(assertion.sentence.text, claimed.figure.end):
        yield Sum(now / then, f"{after.written} ÷ {before.written}", (new, old))
    elif kinds in (("number", "number"), ("points", "percent")):
        # A negative line that grows may be said to rise, or to change by a negative amount.
        signed = not (both_negative and claimed.figure.number < 0)
        yield Sum(now - then, f"{after.written} − {before.written}", (new, old), signed)
    elif claimed.figure.kind == "percent" and then > 0 and not is_share_of_sales:
        span = after.when.year - before.when.year
        if span > 1 and now > 0 and cues.COMPOUND.search(assertion.statement.full_text):
            rate = ((now / then) ** (Decimal(1) / span) - 1) * 100
            yield Sum(rate, f"({after.written} ÷ {before.written})^(1/{span}) − 1", (new, old))
        else:
            yield Sum((now / then - 1) * 100, f"{after.written} ÷ {before.written} − 1", (new, old))
