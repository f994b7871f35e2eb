"""Gives each figure of a sentence its period: in "$9bn in 2024, up from $8bn a year earlier", 2024 and 2023."""

import re
from dataclasses import replace
from itertools import pairwise

from briefroom.evidence.check.clauses import COMPARES, POSSESSIVE, Clause
from briefroom.evidence.check.periods import UNDATED, YEAR_BEFORE, TwoPeriods, When, read_times, years_in
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.terms import BASES, NO_TERMS, direction_of, measures, terms_of, words_of
from briefroom.text.dates import DateMention
from briefroom.text.patterns import lazy

_OF_A_LEVEL = lazy(r" (?:of )?(?:its|the|their) \x01+ (?:level|figure|peak)")
_SINCE = lazy(r"(?i)\b(?:since|from|on|than|above|below|versus|vs\.?|seit|gegenüber|als) (?:(?!in )\w+ ){0,4}\x01")
_FOUNDED = lazy(r"(?:Founded|Established|Incorporated|Formed) (?:\w+ ){0,3}?in (\d{4})[^,]*,")


def date_figures(text: str, clauses: list[Clause], dates: list[DateMention], periods: list[TwoPeriods]) -> None:
    figures = [(clause, clause.quantity) for clause in clauses if clause.quantity]
    quantities = [one for _, one in figures]
    _give_times(text, clauses, figures)
    if founded := _FOUNDED.match(text):
        for one in (one for one in quantities if one.start > founded.end() and one.when.year == int(founded[1])):
            one.when = UNDATED
    if periods:
        _share_out(text, figures, periods)
    elif len({when.months for clause in clauses for when in clause.times} - {0}) > 1:
        _give_lengths(text, clauses)
    elif "respectively" in text:
        _pair_off(text, quantities, read_times(text, dates))


def _give_times(text: str, clauses: list[Clause], figures: list[tuple[Clause, Quantity]]) -> None:
    """A figure with no time of its own has that of its neighbour, or the year before if it is a comparison."""
    current = _give_own_times(text, clauses)
    # In "$4m is half of its 2022 level", the year is not that of the amount.
    dated = [one for clause, one in figures if one.when.year and not _OF_A_LEVEL.match(clause.tail)]
    leading = next((one for one in dated if not one.is_comparison), None)
    main = leading.when if leading else current if dated or not any(one.when.year for _, one in figures) else UNDATED
    start = next((one.when for one in dated if one.is_comparison and not one.is_change), UNDATED)
    for at, (clause, one) in enumerate(figures):
        is_anothers = at and POSSESSIVE.search(clause.head)
        if (
            leading
            and not one.when
            and re.search(r";|\b(?:(?:al)?though|but|whereas)\b", text[one.end : leading.start])
        ):
            continue
        if one.is_comparison and not one.when.year:
            one.when = (one.when or main).earlier() if YEAR_BEFORE.search(clause.words) else one.when
        elif not clause.times and (is_anothers or re.search("(?:month|week|day)s? (?:earlier|later)", clause.words)):
            one.when = UNDATED
        elif not one.when.year and (main.year or not re.search(r";|\b(?:and|but|while)\b", text[clause.end :])):
            one.when = one.when.within(main)
        if one.is_change and not one.since and start.year and one.when.year - start.year > 1:
            one.since = start
        elif one.is_change and not one.since and (years := years_in(text)):
            one.since = one.when.earlier(years)


def _give_own_times(text: str, clauses: list[Clause]) -> When:
    """From a figure's clause, or from one beside it that only tells the time. Gives the last time that held."""
    current, both, previous = UNDATED, list[When](), None
    for clause in clauses:
        one, times, compares = clause.quantity, clause.times, COMPARES.match(clause.words)
        if not one and times:
            if previous and compares and previous.is_change:
                previous.since = times[0]
            elif previous and not (compares or clause.terms or previous.when):
                previous.when = times[0]
            elif not compares and not (previous and clause.terms):
                current, both = (times[1], times) if len(times) == 2 else (times[0], [])
        elif one:
            times = times or (both if one.is_change or re.search("total|averag", text) else [])
            one.times, previous = tuple(times), one
            if one.is_change and times[1:]:
                one.since, *_, one.when = sorted(times, key=lambda when: when.order)
            elif one.is_change and times and _SINCE.search(clause.tail):
                one.since = times[0]
            elif times:
                one.when = times[0] if times[0].year else times[0].within(replace(current, months=0, quarter=0))
            if not one.is_comparison or (clause is clauses[0] and one.when.years_back):
                one.when = current = one.when or current
    return current


def _share_out(text: str, figures: list[tuple[Clause, Quantity]], periods: list[TwoPeriods]) -> None:
    """In "rose 4% and 5% in the three and six months", each has its own period. A lone figure may be for either."""
    opens = bool(figures) and periods[0].start < figures[0][1].start

    def periods_of(one: Quantity) -> TwoPeriods:
        before = [both for both in periods if both.start < one.start]
        return before[-1] if opens or len(before) == len(periods) else periods[len(before)]

    def own_times(clause: Clause) -> list[When]:
        return [] if any(clause.start <= both.start < clause.end for both in periods) else clause.times

    def in_its_year(when: When, one: Quantity, own: list[When]) -> When:
        if own and own[0].year:
            return when.earlier(when.year - own[0].year) if when.year else replace(when, year=own[0].year)
        is_compared = re.search(r"\b(?:compared|versus|vs|against|from)\b", text[periods[-1].end : one.start])
        return when.earlier() if one.is_comparison and is_compared else when

    pairs = _twins(text, [one for _, one in figures])
    for clause, one in figures:
        both, own = periods_of(one), own_times(clause)
        if first := pairs.get(one):
            if (first.unit, one.unit) == ("number", "points"):
                first.unit = "points"
                first.scale_by(0.01 if one.step < first.step / 50 else 1)
            if not terms_of(clause.head):
                one.name, one.is_comparison, one.is_loss = first.name | one.name, first.is_comparison, first.is_loss
                one.is_change, one.direction = one.is_change or first.is_change, one.direction or first.direction
            first.when, one.when = in_its_year(both.quarter, one, own), in_its_year(both.longer, one, own)
        elif own:
            continue
        else:
            one.when = in_its_year(both.either, one, own)
        one.times, one.since = (), UNDATED


def _twins(text: str, quantities: list[Quantity]) -> dict[Quantity, Quantity]:
    """For "$1m, or 4%, and $2m, or 5%", each of the last two with its like among the first two."""
    gaps = [text[left.end : right.start].strip(" ,()") for left, right in pairwise(quantities)]
    twins: dict[Quantity, Quantity] = {}
    joint = r"and(?: [\w-]+){0,4}" if "respectively" in text else "and"
    for at in (at for at, gap in enumerate(gaps, 1) if re.fullmatch(joint, gap)):
        for size in (3, 2, 1):
            left, right = quantities[max(at - size, 0) : at], quantities[at : at + size]
            is_joined = {*gaps[max(at - size, 0) : at - 1], *gaps[at : at + size - 1]} <= {"", "or", "to"}
            units = zip((one.unit for one in left), (one.unit for one in right), strict=False)
            is_alike = len(left) == len(right) == size and all(ours in (theirs, "number") for ours, theirs in units)
            if is_joined and is_alike and twins.keys().isdisjoint(left):
                twins |= zip(right, left, strict=True)
                break
    return twins


def _give_lengths(text: str, clauses: list[Clause]) -> None:
    """For "$4m and $3m for the quarter, and $7m and $5m for the half, of 2025 and 2024, respectively"."""
    length, quantities = UNDATED, [clause.quantity for clause in clauses if clause.quantity]
    twins = _twins(text, quantities)
    # A length also holds for the figures just before it, as in "fell $6m, or 5%, for the six months".
    for clause in reversed(clauses):
        length = next((when for when in clause.times if when.months), length)
        if length and clause.quantity:
            clause.quantity.when = clause.quantity.when.as_long_as(length)
        is_joined = re.match(r"[^\w;]*(?:;|and\b|but\b|while\b)", clause.words) and clause.quantity not in twins
        has_a_verb = direction_of(words_of(clause.head)) and not clause.words.startswith("of which")
        if is_joined or has_a_verb or terms_of(clause.head) - BASES:
            length = UNDATED
    years = next((clause.times for clause in clauses if len(clause.times) == 2), [])
    for second, first in twins.items() if years and "respectively" in text else ():
        first.when, second.when = (when.as_long_as(first.when) for when in years)
        first.times = second.times = ()
        second.name |= first.name


def _pair_off(text: str, quantities: list[Quantity], times: list[When]) -> None:
    """ "In 2023 and 2022, losses were $6m and $8m, respectively" has its times, or its names, in the figures' order."""
    for unit in {one.unit for one in quantities}:
        alike = [one for one in quantities if one.unit == unit]
        names = [terms_of(part) for part in re.split(r",? and |, ", text[: alike[0].start])[-len(alike) :]]
        if times[1:] and len(alike) % len(times) == 0:
            for at, one in enumerate(alike):
                first = alike[at - at % len(times)]
                one.when, one.times = times[at % len(times)], ()
                one.name, one.is_loss = first.name | one.name, first.is_loss
        elif len(names) == len(alike) > 1:
            for one, name in zip(alike, names, strict=True):
                one.name = name if name - BASES else name | names[-1] - BASES
                one.name |= NO_TERMS if measures(name) else measures(NO_TERMS.union(*names))
