"""Looks a claim's quantity up in the sources: by its value, and by its name, period and basis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.index import Excerpt, SourceFigure, SourceIndex
from briefroom.evidence.check.periods import When
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.tables import read_heading
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    CONSTANT,
    COST,
    EMPLOYEES,
    MARGIN,
    METRIC_WORDS,
    NET,
    NO_TERMS,
    OPPOSITES,
    PER_SHARE,
    PROFIT,
    REVENUE,
    Terms,
    measures,
    metric_of,
    metric_terms,
    terms_of,
    wording_of,
    words_of,
)
from briefroom.text.patterns import lazy

Clash = Literal["company", "currency", "scale", "guidance", "basis", "period", "direction", "role", "limit"]

WHOLE = lazy(r"(?i)\b(?:group|consolidated)\b")
_LABEL = lazy(r"(?:The )?(.{3,150}?)(?: (?:came to|was|were|totall?ed|amounted to|stood at) | \(\d{4}\): |: [^a-z])")
_SCALES = (1e3, 1e6, 1e9, 1e-3, 1e-6, 1e-9)
_MOST_SENTENCES = 12
_MOST_PASSAGES = 60
_MOST_UNRELATED = 5


@dataclass(frozen=True, slots=True)
class Fit:
    """How well a source's figure answers to a name."""

    given: SourceFigure
    shared: Terms
    missing: Terms
    """Measures and names that the claim has and the figure lacks."""
    unsure: Terms
    """Other words that it lacks, which may be the writer's own for the same thing."""
    extra: Terms
    """Measures, names and words of rows that the figure has and the claim lacks."""
    padding: Terms
    """Other words of its clause."""
    is_borrowed: bool
    """Some of the claim's words stand only in the prose around it."""
    is_of_a_part: bool
    """It stands under the heading of a segment that the claim does not name."""

    @property
    def passage(self) -> Excerpt:
        return self.given.passage

    @property
    def is_exact(self) -> bool:
        return bool(self.shared) and not (self.cost or self.is_borrowed)

    @property
    def cost(self) -> float:
        hard = 3 * len(self.missing) + len(self.extra)
        return hard + 0.6 * len(self.unsure) + 0.2 * min(len(self.padding), 3) + 0.5 * self.is_of_a_part


@dataclass(frozen=True, slots=True)
class FigureMatch:
    """A source's figure of the claimed digits, and what keeps it from confirming the claim."""

    fit: Fit
    clashes: tuple[Clash, ...]


@dataclass(eq=False)
class Case:
    """One claim, and the sources on which it is tried."""

    assertion: Assertion
    indexes: Sequence[SourceIndex]
    everything: Sequence[SourceIndex]
    _matches: dict[Quantity, list[FigureMatch]] = field(default_factory=dict)
    _named: dict[tuple[Terms, Terms], list[Fit]] = field(default_factory=dict)
    _names: dict[Quantity, Terms] = field(default_factory=dict)
    _stated: dict[Quantity, list[Fit]] = field(default_factory=dict)

    # What the claim is about

    @cached_property
    def companies(self) -> Terms:
        return NO_TERMS.union(*(index.subject for index in self.everything))

    def owner_of(self, claimed: Quantity) -> Terms:
        """In "Its margin of 6% is twice Globex's 3%", Globex owns only the second figure."""
        if self.indexes[1:] and re.fullmatch(r"\s*(?:vs|versus|against)\W+[\d.,%]+\W*", claimed.label):
            return NO_TERMS
        if named := claimed.name & self.companies or claimed.context & self.companies:
            return named
        text, end = self.assertion.text, claimed.end
        is_compared = self.assertion.clauses and re.search(r"['’]s |than|that of|times|against|versus|vs", text[end:])
        others = terms_of(text[end:]) - terms_of(text[:end]) if is_compared and self.everything[1:] else NO_TERMS
        return self.assertion.owner - others or self.assertion.context & self.companies - others

    def name_of(self, claimed: Quantity) -> Terms:
        """With the segment that its heading or the start of its sentence names: "In Europe, sales rose"."""
        if claimed not in self._names:
            self._names[claimed] = self._with_segment(claimed)
        return self._names[claimed]

    def _with_segment(self, claimed: Quantity) -> Terms:
        name, is_whole = claimed.name, re.search(r"(?i)\b(?:total|group|consolidated|company)\b", claimed.label)
        if (
            " earned " in claimed.label
            and claimed.unit == "money"
            and name - {PER_SHARE} <= self.companies | self.assertion.possessor
        ):
            return name | metric_terms("eps_diluted" if PER_SHARE in name else "net_income")
        if any(index.segments.named_in(name) for index in self.indexes):
            return name
        if name and (claimed.base or is_whole):
            return self.in_full(name)
        if self.assertion.statement.row.casefold() == "total":
            return name
        is_narrowed = name - measures(name) - self.companies - METRIC_WORDS
        if is_narrowed and (short := self._shortened(name)):
            return name | short
        if is_narrowed and not measures(name) and claimed in self.assertion.quantities[1:]:
            return name
        for frame in (claimed.context, self.assertion.context):
            if named := [segment for index in self.indexes for segment in index.segments.named_in(frame)]:
                return name | max(named, key=lambda segment: (len(segment), sorted(segment)))
        opening = terms_of(self.assertion.statement.label or self.assertion.text.partition(" ")[0])
        return name if is_narrowed else name | self._shortened(opening)

    def in_full(self, terms: Terms) -> Terms:
        return terms | self._shortened(terms)

    def _shortened(self, terms: Terms) -> Terms:
        """The segment for which the claim's one telling word stands."""
        words = terms - measures(terms) - self.companies - METRIC_WORDS - BASES - self.assertion.verbs
        found = (index.short_names.get(min(words)) for index in self.indexes if len(words) == 1)
        return next(filter(None, found), NO_TERMS)

    def said_of(self, claimed: Quantity) -> Terms:
        """All that the claim says which may be about this figure."""
        asides = (clause.terms for clause in self.assertion.clauses if not clause.quantity)
        around = claimed.context.union(self.assertion.context, *asides) - BASES
        return claimed.name | claimed.base | (around - measures(around) if measures(claimed.name) else around)

    def when(self, when: When, given: SourceFigure) -> When:
        """A claim's time, by the calendar of a figure's source."""
        return given.passage.index.calendar.of_claim(when)

    # By name

    def fit(self, name: Terms, said: Terms, given: SourceFigure) -> Fit:
        passage, index = given.passage, given.passage.index
        is_prose = not passage.fact and (not passage.table or given.is_named_by_caption)
        ignored = self._ignored[index]
        name, said = index.abbreviations.spelled_out(name), index.abbreviations.spelled_out(said | name)
        own = index.abbreviations.spelled_out(given.name | given.base)
        around, wanted = own | index.abbreviations.spelled_out(given.context | given.part), name - ignored
        # "Marketing costs" is the row "Marketing", unless that is a row of revenue.
        wanted -= {COST} if len(wanted) > 1 and REVENUE not in around else NO_TERMS
        own -= {COST} if len(own) > 1 and (COST in name or not name & {REVENUE, PROFIT, EMPLOYEES}) else NO_TERMS
        absent = wanted - around - self.assertion.verbs - ({PER_SHARE} if given.size < 1000 else NO_TERMS)
        implied = NO_TERMS if measures(name) else self._implied
        unnamed = own - said - ignored - implied - (NO_TERMS if measures(name) else {PER_SHARE})
        extra = unnamed
        if is_prose and unnamed:
            extra = unnamed & passage.telling_terms.union(measures(unnamed), *index.segments.named_in(own)) - {"#cash"}
        if is_prose and unnamed & passage.names:
            # Where a figure has a name of its own, the rest of its sentence lends it no other.
            absent |= wanted & self.assertion.names - own - index.abbreviations.spelled_out(given.topic | given.part)
        missing = self._missing(name, absent, unnamed, given)
        shared = wanted & around - BASES if wanted - BASES - {PER_SHARE} else (said - ignored) & own or own & implied
        # "420 plants" are not "420 jobs", and a row is not meant just because its table's caption is.
        is_other_count = given.unit == "number" and not passage.table and own - ignored and own.isdisjoint(said)
        is_other_row = not is_prose and extra - measures(extra) and (own - measures(own)).isdisjoint(said)
        if (is_other_count and not passage.fact) or (is_other_row and shared - measures(shared) - own):
            shared = NO_TERMS
        elif not wanted and not shared and is_prose:
            shared = (
                frozenset(wording_of(self.assertion.text)).intersection(
                    wording_of(given.label.replace(given.text, " "))
                )
                - ignored
            )
        is_borrowed = bool(wanted & around - own - index.abbreviations.spelled_out(given.topic | given.part))
        topic = measures(given.topic) - name - {REVENUE, "#operating_cash_flow", "#cash"}
        is_borrowed |= bool(passage.table and topic and not measures(given.name))
        is_of_a_part = bool(given.part) and not given.part <= said and not index.segments.named_in(own)
        is_of_a_part &= bool(passage.table) or index.own_name.isdisjoint(given.name)
        return Fit(given, shared, missing, absent - missing, extra, unnamed - extra, is_borrowed, is_of_a_part)

    def _missing(self, name: Terms, absent: Terms, unnamed: Terms, given: SourceFigure) -> Terms:
        passage = given.passage
        ours, theirs = metric_of(name), metric_of(given.name)
        missing = measures(name) if ours and theirs and ours != theirs else NO_TERMS
        if not absent:
            return missing
        opening = terms_of(self.assertion.text.partition(" ")[0]) & passage.index.line_terms
        opening = frozenset(filter(str.isalpha, opening - self.assertion.possessor - passage.terms))
        names = absent & (self.assertion.names | opening)
        # A sentence may say "it" for what the one before named.
        if names and not passage.table and not passage.fact and not unnamed & passage.names:
            names = names.difference(*(one.capitalised for one in passage.neighbours(2) if one.start < passage.start))
        kinds = METRIC_WORDS if name & {PROFIT, MARGIN} else NO_TERMS
        telling = kinds.union(BASES, measures(absent), *passage.index.segments.named_in(name))
        for one, other in [*OPPOSITES, *map(reversed, OPPOSITES)]:
            telling |= one if other & passage.terms and not one & passage.terms else set()
        # A count, as in "three customers", is as telling as a name.
        is_listed = len(self.assertion.quantities) > 1
        counts = {
            one for one in absent if one.isdigit() and (one[2:] or not (is_listed or one in passage.surroundings))
        }
        return missing | names | absent & telling | counts

    @cached_property
    def _implied(self) -> Terms:
        """What a claim is about if it names no measure."""
        verbs = re.search(r"\b(?:earn(?:ed|s)|lost)\b", self.assertion.text)
        if any(one.unit == "points" for one in self.assertion.quantities):
            return METRIC_WORDS | {REVENUE, MARGIN}
        return frozenset({REVENUE, PROFIT} if verbs else {REVENUE})

    @cached_property
    def _ignored(self) -> dict[SourceIndex, Terms]:
        """Whose a figure is, is asked apart from what it measures. "Pumps' revenue" names no company."""
        name, ignored = self.assertion.possessor, {}
        short_names = {term for term in self.assertion.terms if "&" in term and term not in ("m&a", "s&p")}
        for index in self.indexes:
            is_unknown = not self.assertion.statement.in_table and not index.has_any(name)
            is_no_row = name.isdisjoint(index.line_terms) or name <= index.legal_names
            is_company = name and (is_unknown or (not index.subject and is_no_row))
            ignored[index] = self.companies.union(index.own_name, short_names, {NET}, name if is_company else ())
        return ignored

    def is_anothers(self, owner: Terms, given: SourceFigure) -> bool:
        passage, index, name = given.passage, given.passage.index, self.assertion.possessor
        # A source need not know its own company's abbreviation, as in "J&J's sales".
        if index.subject and name and not owner and not self.assertion.statement.in_table:
            is_short = re.match(r"[A-Z&]{2,4}\b", self.assertion.text)
            return not is_short and not index.has_any(name) and name.isdisjoint(index.subject)
        named = (given.name | given.context) & self.companies
        if passage.table or not (named := named and named & passage.capitalised):
            return index.is_anothers(owner) and owner.isdisjoint(named)
        return bool(owner) and owner.isdisjoint(named) and (owner.isdisjoint(index.subject) or bool(given.name & named))

    def named(self, name: Terms, claimed: Quantity) -> list[Fit]:
        """The figures that answer to a name, of any value and period, those that fit best first."""
        owner = name & self.companies or self.owner_of(claimed)
        if (name, owner) not in self._named:
            fits = []
            for index in self.indexes:
                passages = index.named(index.abbreviations.with_both_spellings(name - self.companies - {NET}))
                fits += [fit for passage in passages for fit in self._fits_in(passage, name, owner)]
            self._named[name, owner] = sorted(fits, key=lambda fit: (fit.cost, not fit.passage.fact))
        return self._named[name, owner]

    def _fits_in(self, passage: Excerpt, name: Terms, owner: Terms) -> Iterator[Fit]:
        """The cells of a row mostly differ only in their period, so one that does not fit spares trying the rest."""
        unfit = None
        for given in passage.quantities:
            if (given.name, given.base, given.context) != unfit and not self.is_anothers(owner, given):
                fit = self.fit(name, name, given)
                if fit.shared and not fit.missing and not measures(fit.extra):
                    yield fit
                elif passage.table:
                    unfit = given.name, given.base, given.context

    def stated(self, claimed: Quantity) -> list[Fit]:
        """What the sources state for the very thing and period that the claim names, the latest first."""
        if claimed not in self._stated:
            named = self.named(self.name_of(claimed) | claimed.base, claimed)
            found = [fit for fit in named if self._is_very_line(claimed, fit)] or self._verbatim_fits(claimed)
            found = [fit for fit in found if self._is_like(claimed, fit.given)]
            tables = {fit.passage.table for fit in found if self.is_verbatim(fit.given)}
            found = [fit for fit in found if fit.passage.table not in tables or self.is_verbatim(fit.given)]
            self._stated[claimed] = sorted(found, key=lambda fit: fit.given.when.order[:2], reverse=True)
        return self._stated[claimed]

    def _verbatim_fits(self, claimed: Quantity) -> list[Fit]:
        rows = (row for index in self.indexes for row in index.rows_labelled(self._label))
        fits = (self.fit(claimed.name, claimed.name, given) for row in rows for given in row.quantities)
        is_part = claimed.name == metric_terms(metric_of(claimed.name)) or self.name_of(claimed) != claimed.name
        return [] if is_part else [fit for fit in fits if not self.is_anothers(self.owner_of(claimed), fit.given)]

    def _is_very_line(self, claimed: Quantity, fit: Fit) -> bool:
        """A metric's own name stands in the tables of segments too, so it is not enough."""
        return fit.is_exact or (self.is_verbatim(fit.given) and not (fit.missing or metric_of(claimed.name)))

    def _is_like(self, claimed: Quantity, given: SourceFigure) -> bool:
        def kind(one: Quantity) -> tuple[bool, ...]:
            return one.is_change, one.is_guidance, bool(one.base), PER_SHARE in one.name

        is_plain = not (given.is_range_end or given.is_worded or given.hedge == "limit")
        # In prose, "41 million shares" are no amount of money.
        is_a_count = (claimed.unit, given.unit) == ("money", "number") and not (
            given.passage.table or given.other_values
        )
        if kind(claimed) != kind(given) or not is_plain or is_a_count or not same_unit(claimed, given):
            return False
        is_usual = given.when.months in (0, 12, given.passage.index.calendar.own.months)
        is_dated = given.when.year if claimed.when.year else claimed.when or is_usual
        is_then = is_dated and not self.when(claimed.when, given).clashes(given.when)
        return bool(is_then) and not _differs_in_basis(claimed, given)

    def is_verbatim(self, given: SourceFigure) -> bool:
        """Whether the claim opens with the very label of the figure's row."""
        return (
            bool(given.passage.table and self._label)
            and words_of(read_heading(given.passage.label).text) == self._label
        )

    @cached_property
    def _label(self) -> list[str]:
        found = _LABEL.match(self.assertion.text) if len(self.assertion.quantities) == 1 else None
        return words_of(found[1]) if found else []

    def contradicting(self, claimed: Quantity) -> list[Fit]:
        """The stated figures, unless the claim's is some margin, a sum, a range or a change over several years."""
        is_sum = self.assertion.is_worked_out and not any(index.rows_labelled(self._label) for index in self.indexes)
        is_sum = is_sum or len(claimed.times) > 1 + claimed.is_change
        if claimed.name == {MARGIN} or claimed.is_long_change or is_sum or (claimed.is_range_end and not claimed.span):
            return []
        stated = [fit for fit in self.stated(claimed) if fit.given.has_scale or not _at_other_scale(claimed, fit.given)]
        is_of_any_year = claimed.is_comparison and not claimed.when.year
        stated = [fit for fit in stated if fit.given.is_comparison or not is_of_any_year]
        stated = [fit for fit in stated if claimed.when.year or is_of_any_year or not _is_old(fit.given)]
        return [] if is_of_any_year and len({fit.given.when for fit in stated}) > 1 else stated

    # By value

    def matches(self, claimed: Quantity) -> list[FigureMatch]:
        """The figures of the same digits, those that fit best first."""
        if claimed not in self._matches:
            name, said = self.name_of(claimed) | claimed.base, self.said_of(claimed)
            found = [
                FigureMatch(self.fit(name, said, given), tuple(self._clashes(claimed, given)))
                for index in self.indexes
                for passage in _with_digits(index, claimed, name | said)
                for given in passage.quantities
                if same_unit(claimed, given) and (_is_equal(claimed, given) or _at_other_scale(claimed, given))
            ]
            self._matches[claimed] = sorted(found, key=lambda match: (match.fit.cost, not match.fit.passage.fact))
        return self._matches[claimed]

    def _clashes(self, claimed: Quantity, given: SourceFigure) -> Iterator[Clash]:
        index = given.passage.index
        if self.is_anothers(self.owner_of(claimed), given):
            yield "company"
        if claimed.currency and given.currency and not index.is_in(claimed.currency, given):
            yield "currency"
        if not _is_equal(claimed, given) and (claimed.has_scale or not given.has_scale):
            yield "scale"
        is_ahead = not given.passage.fact and index.calendar.is_ahead(given.when)
        is_ahead &= bool(claimed.is_guidance or self.assertion.is_past)
        if claimed.is_guidance != (given.is_guidance or is_ahead):
            yield "guidance"
        if _differs_in_basis(claimed, given) and "exclud" not in self.assertion.terms & given.context:
            yield "basis"
        times = claimed.times if claimed.when in claimed.times and not given.passage.table else [claimed.when]
        if all(self.when(when, given).clashes(given.when) for when in times) and not index.is_dated(claimed.when):
            yield "period"
        if claimed.is_change != given.is_change or claimed.is_long_change > given.is_long_change:
            yield "role"
        elif _goes_the_other_way(claimed, given):
            yield "direction"
        is_bound = given.hedge == "limit" or given.is_range_end
        is_result = not claimed.is_range_end and claimed.hedge != "limit"
        if (is_bound and is_result) or {claimed.hedge, given.hedge} == {"over", "under"}:
            yield "limit"

    def confirming(self, claimed: Quantity) -> Fit | None:
        for match in self.matches(claimed):
            fit, clashes = match.fit, set(match.clashes)
            if "role" in clashes and self._is_contribution(claimed, fit.given):
                clashes.remove("role")
            is_meant = not clashes and self.is_named(claimed, fit) and not self._is_told_better(claimed, fit)
            if is_meant and not self.is_outweighed(claimed, fit):
                return fit
        return None

    def _is_told_better(self, claimed: Quantity, fit: Fit) -> bool:
        """Whether the source gives the same figure more plainly, and there for another period, basis or direction."""

        def doubts(one: Fit) -> tuple[int, bool]:
            is_guessed = one.given.when.is_inferred or not one.given.when.year
            words = len(one.missing | one.unsure | one.extra) + one.is_borrowed + one.is_of_a_part
            return words + one.shared.isdisjoint(one.given.name), is_guessed and claimed.digits > 2

        def is_outvoted() -> bool:
            stated = self.contradicting(claimed) if claimed.digits > 2 else []
            return 2 * sum(not claimed.allows(one.given.value, one.given.step) for one in stated) > len(stated)

        return any(
            match.fit.is_exact
            and match.fit.passage.index is fit.passage.index
            and (doubts(match.fit) < doubts(fit) or is_outvoted())
            for match in self.matches(claimed)
            if match.clashes in (("direction",), ("basis",)) or (match.clashes == ("period",) and claimed.digits > 2)
        )

    def _is_contribution(self, claimed: Quantity, given: SourceFigure) -> bool:
        """What something "added to sales" is a change for one writer, and an amount for another."""
        cause = (claimed.name | claimed.context) - measures(claimed.name) - BASES - self.companies
        is_amount = claimed.unit == "money" or re.search(r"\b(?:add|contribut|offset)", claimed.label)
        is_alike = (claimed.direction < 0) == (given.direction < 0) and not given.passage.table
        return bool(is_amount) and is_alike and not cause.isdisjoint(given.name | given.context)

    def is_named(self, claimed: Quantity, fit: Fit) -> bool:
        """Whether a figure's words are near enough to the claim's. The fewer its digits, the nearer they must be."""
        name, passage, digits = self.name_of(claimed) - self.companies, fit.passage, claimed.digits
        if (owner := self.owner_of(claimed)) and passage.index.is_silent_on(owner):
            return False
        if not self.is_verbatim(fit.given) and self.better_beside(claimed, fit):
            return False
        if self._is_very_line(claimed, fit):
            return True
        is_only_a_parts = fit.is_of_a_part and WHOLE.search(claimed.label) and not WHOLE.search(passage.text)
        is_other_metric = measures(fit.extra) and (
            measures(name)
            or not fit.shared & fit.given.name & (self.assertion.names if passage.table or digits < 2 else name)
        )
        # Of few digits, it needs the claim's own noun: any "25% of sales" is not that of pumps.
        is_chance = (
            (digits < 3 or claimed.is_worded) and fit.unsure and not fit.shared - measures(fit.shared) - METRIC_WORDS
        )
        is_other_whole = claimed.base and passage.index.segments.named_in(fit.given.base & fit.extra)
        if (
            not fit.shared
            or is_other_whole
            or fit.missing
            or is_only_a_parts
            or is_other_metric
            or (is_chance and claimed.unit == "percent")
        ):
            return False
        if fit.is_of_a_part and digits < 2:
            return False
        if fit.extra and (name or claimed.is_change) and not name - measures(name) - BASES - METRIC_WORDS:
            # A part never confirms the whole. One common word in prose makes no part.
            is_a_part = (
                passage.table or passage.fact or fit.extra & passage.names or passage.index.segments.named_in(fit.extra)
            )
            return not is_a_part and not fit.extra & passage.narrowing and len(fit.extra) == 1 and digits > 1
        if (
            passage.table
            and digits < 3
            and len(fit.extra - (NO_TERMS if measures(name) else fit.given.part))
            > (not claimed.is_worded) + (digits > 1)
        ):
            return False
        credit = len(fit.shared) + len(fit.shared & self.assertion.names) + (digits > 2) - (digits < 2) / 2
        # A word that the source has nowhere is the writer's own, and tells less against a figure than one that it uses.
        unsure = sum(1 if passage.index.has_any(frozenset({term})) else 0.5 for term in fit.unsure)
        return unsure + len(fit.extra) / 2 <= credit

    def better_beside(self, claimed: Quantity, fit: Fit) -> SourceFigure | None:
        """Another figure that has all the claim's words, when this one lacks some or has another verb."""
        given, name = fit.given, self.name_of(claimed) | claimed.base
        lacking, said = fit.missing or fit.unsure, set(wording_of(claimed.label.replace(claimed.text, " ")))
        near = [one for passage in fit.passage.neighbours(1) for one in passage.quantities]
        is_anothers = lacking and (fit.extra or fit.given.context - self.said_of(claimed)) and claimed.digits > 2
        for one in [*near, *(other.given for other in (self.named(name, claimed) if is_anothers else ()))]:
            is_alike = same_unit(claimed, one) and one.is_change == given.is_change and one.size != given.size
            if not is_alike or one.when.clashes(given.when):
                continue
            if lacking and lacking <= one.name | one.base:
                other = self.fit(name, name, one)
                if not (other.unsure & lacking or other.missing or (one not in near and other.extra)):
                    return one
            elif one.passage is fit.passage and not one.passage.table and one.name == given.name:
                ours, theirs = _words_before(given), _words_before(one)
                if ours & said < theirs & said and ours - theirs:
                    return one
        return None

    def is_outweighed(self, claimed: Quantity, fit: Fit) -> bool:
        """Whether a line of the same source fits the claim better, and has another value for the period."""
        given, table = fit.given, fit.passage.table
        stated = [one for one in self.contradicting(claimed) if one.passage.index is fit.passage.index]
        stated = [
            one
            for one in stated
            if not one.given.when.clashes(given.when) and one.given.when.year >= bool(given.when.year)
        ]
        rivals = [one for one in stated if _differ(one.given, given)]
        is_undated = bool(claimed.when.year) and not given.when.year
        if not rivals:
            named = self.named(self.name_of(claimed), claimed) if is_undated and table else []
            return any(one.is_exact and one.given.when.year for one in named)
        if self.is_verbatim(given) and not metric_of(claimed.name):
            return False
        if not self.is_verbatim(given) and any(
            one.passage.table is table and self.is_verbatim(one.given) for one in rivals
        ):
            return True
        if not table and not fit.passage.fact and fit.shared.isdisjoint(given.name) and claimed.digits < 3:
            return True
        if fit.extra or fit.is_of_a_part or (fit.unsure and table) or is_undated:
            return len(rivals) == len(stated)
        if WHOLE.search(claimed.label) and not table and not WHOLE.search(given.label):
            return any(WHOLE.search(one.given.label) for one in rivals)
        # Of two lines that fit alike, a part's is the later and the smaller.
        first = min([*stated, fit], key=lambda one: one.passage.position)
        is_headline = metric_of(given.name) == "revenue" or given.unit == "percent" or WHOLE.search(claimed.label)
        is_the_companys = claimed.name & fit.passage.index.own_name
        is_larger = first.given.size > 1.1 * given.size or given.unit == "percent"
        return bool(is_headline or is_the_companys) and first in rivals and is_larger and 2 * len(rivals) >= len(stated)


def same_unit(claimed: Quantity, given: SourceFigure) -> bool:
    """A number without a currency may be money, if it is in a table or in millions."""
    if claimed.unit == "number" and given.unit == "money":
        return claimed.step >= 1000 or not claimed.has_scale
    if given.unit == "number" and claimed.unit in ("money", "multiple"):
        return bool(given.passage.table or given.step >= 1000 or given.other_values or not claimed.has_scale)
    return claimed.unit == given.unit


def _differ(one: SourceFigure, other: SourceFigure) -> bool:
    is_opposed = one.is_change and one.direction * other.direction < 0
    return is_opposed or abs(one.size - other.size) > max(one.step, other.step)


def _is_old(given: SourceFigure) -> bool:
    return 0 < given.when.year < given.passage.index.calendar.own.year


def _words_before(given: SourceFigure) -> set[str]:
    return {word for word in wording_of(given.label.partition(given.text)[0])[-2:] if word.isalpha()}


def _with_digits(index: SourceIndex, claimed: Quantity, terms: Terms) -> list[Excerpt]:
    """A figure of few digits stands in many passages. Those with the claim's words are read, and some of the rest."""
    passages = index.with_number(claimed)
    if len(passages) > _MOST_UNRELATED:
        near = index.abbreviations.with_both_spellings(terms)
        likely = sorted(passages, key=lambda one: -len(near & one.terms))[:_MOST_PASSAGES]
        passages = [one for at, one in enumerate(likely) if at < _MOST_UNRELATED or one.may_be_about(near)]
    is_in_words = (claimed.text[:1].isalpha() and not claimed.currency) or not claimed.size
    return list(dict.fromkeys([*passages, *(index.naming(terms, _MOST_SENTENCES) if is_in_words else ())]))


def _is_equal(claimed: Quantity, given: SourceFigure) -> bool:
    if given.is_worded:
        return claimed.text.lower() == given.text.lower()
    return any(map(claimed.allows, (given.value, *given.other_values)))


def _at_other_scale(claimed: Quantity, given: SourceFigure) -> bool:
    return given.unit in ("money", "number") and any(claimed.allows(given.value * by) for by in _SCALES)


def _goes_the_other_way(claimed: Quantity, given: SourceFigure) -> bool:
    is_opposed = claimed.direction * given.direction < 0
    if claimed.is_change:
        return is_opposed and bool(given.size)
    if any(
        one.is_loss and "gain" in other.name - one.name and other.value > 0
        for one, other in ((claimed, given), (given, claimed))
    ):
        return True
    is_same_move = claimed.is_loss == given.is_loss and (
        not claimed.when or claimed.is_comparison == given.is_comparison
    )
    is_result = (claimed.name & {PROFIT, MARGIN} or " earned " in claimed.label) and given.name & {PROFIT, MARGIN}
    return (is_opposed and is_same_move) or (bool(is_result) and claimed.value * given.value < 0)


def _differs_in_basis(claimed: Quantity, given: SourceFigure) -> bool:
    """Constant currency is a basis of changes only, and free cash flow is adjusted by nature."""
    bases = BASES if claimed.is_change else BASES - {CONSTANT}
    theirs = given.name & bases - ({ADJUSTED} if "#free_cash_flow" in given.name else NO_TERMS)
    return bool(claimed.name & bases - given.name - given.context or theirs - claimed.name)
