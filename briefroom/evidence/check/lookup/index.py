"""A source, indexed once by its words and numbers. A sentence or row is read only when a claim leads to it."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property
from itertools import chain, islice

from briefroom.evidence.check.language.names import initials_in
from briefroom.evidence.check.language.terms import FLOWS, MEASURES, Terms, measure, terms_of
from briefroom.evidence.check.language.timing import TimeScope, names_a_quarter, when_of
from briefroom.evidence.check.lookup.front_matter import is_annual_report, likely_subject, named_owner
from briefroom.evidence.check.lookup.layout import SentenceOrRow, cut_into_units
from briefroom.evidence.check.lookup.numbers import NumberIndex
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.check.reading.prose import read_sentence
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.evidence.check.tables import SourceTable
from briefroom.evidence.check.tables.cells import is_value
from briefroom.models import Source
from briefroom.text.citations import strip_citations
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.figures import NUMBER_WORDS
from briefroom.text.languages import guess_language
from briefroom.text.patterns import lazy
from briefroom.text.units import currency_in, scales_in

_DIGIT = lazy(r"[0-9]")
_YEAR = lazy(r"(?:1[6-9]|20)[0-9][0-9]")
_SPELLED = {term: value for word, value in NUMBER_WORDS.items() for term in terms_of(word)}
# A common term only ranks the units that rarer ones found, which keeps a look-up's cost flat in a long source.
_MOST_CANDIDATES = 40
_MOST_SCANNED = 400
_SENTENCES_BACK = 3
_LONGEST_CLAUSE = 160
_MOST_SOURCES = 3
_LONG_SOURCE = 30_000

_WRITTEN_IN_FULL = 10**9
_HEADING_REACH = 8
_PROSE_REACH = 30
_LONGEST_HEADING = 70
_SEGMENT_REACH = 24
_BY_SEGMENT = FLOWS | {measure("operating expenses"), measure("cost of revenue"), measure("operating margin")}
# Sentences, dates, and what is printed at the top of each page.
_NO_HEADING = lazy(r"[.;:]$|\d|^PART [IV]+$|^Table of Contents$")
_NO_SEGMENT = lazy(r"\d|total|consolidated|group|ended|year|result|income|operations|gaap|report", re.IGNORECASE)
_NEVER_SCALED = ("", measure("employees"), measure("earnings per share"), measure("dividend"))


@dataclass(frozen=True, slots=True)
class Spot:
    """A sentence or row of one source."""

    index: "SourceIndex"
    at: int

    @property
    def unit(self) -> SentenceOrRow:
        return self.index.units[self.at]

    @property
    def text(self) -> str:
        return self.index.source.text[self.unit.start : self.unit.end].strip()

    @property
    def quoted(self) -> str:
        """For a message. The number tells a client-safe copy whether the words are internal."""
        return f'"{" ".join(strip_citations(self.text).split())[:200]}" [{self.index.source.n}]'

    @property
    def terms(self) -> Terms:
        return self.index.unit_terms[self.at]

    @property
    def found(self) -> list["Found"]:
        return [Found(self, mention) for mention in self.index.mentions(self.at)]


@dataclass(frozen=True, slots=True)
class Found:
    """A figure in a source."""

    spot: Spot
    mention: Mention

    @property
    def n(self) -> int:
        return self.spot.index.source.n

    def __str__(self) -> str:
        mention = self.mention
        what = f' for "{mention.line}"' if mention.name else ""
        when = f" in {mention.when}" if str(mention.when) and not mention.when.inferred else ""
        return f"{mention.written}{what}{when}"

    @property
    def explained(self) -> str:
        """With the words around it, where it has no row to say what it is."""
        clause = " ".join(strip_citations(self.mention.clause).split()).strip(",;:.•() ").removeprefix("and ")
        return f'{self} ("{clause}")' if len(self.mention.written) + 10 < len(clause) <= _LONGEST_CLAUSE else str(self)


class SourceIndex:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._owner = named_owner(source)
        self.title_terms = terms_of(source.title) | initials_in(source.title) | self._owner
        self._sentences: dict[int, Sentence] = {}
        self._mentions: dict[int, list[Mention]] = {}
        self._rows: dict[str, list[int]] = {}
        self._counts: dict[str, int] = {}

    @cached_property
    def _lowered(self) -> str:
        return self.source.text.lower()

    @cached_property
    def language(self) -> str:
        text = self.source.text
        return guess_language(f"{text[:1500]} {text[len(text) // 2 :][:2000]}")

    @cached_property
    def units(self) -> list[SentenceOrRow]:
        return cut_into_units(self.source.text, self.language)

    @cached_property
    def unit_terms(self) -> list[Terms]:
        text, of_header = self.source.text, cache(terms_of)
        return [
            terms_of(text[unit.start : unit.end]) | of_header(unit.table.surroundings(unit.row))
            if unit.table
            else terms_of(text[unit.start : unit.end])
            for unit in self.units
        ]

    @cached_property
    def postings(self) -> dict[str, set[int]]:
        postings = defaultdict(set)
        for at, terms in enumerate(self.unit_terms):
            for term in terms:
                postings[term].add(at)
        return dict(postings)

    @cached_property
    def numbers(self) -> NumberIndex:
        written = ((at, self.source.text[self.units[at].start : self.units[at].end]) for at in self._with_digits)
        spelled = ((at, value) for term, value in _SPELLED.items() for at in self.postings.get(term, ()))
        return NumberIndex(written, spelled, spaced=self.language != "en")

    @cached_property
    def numbered(self) -> frozenset[int]:
        return frozenset(self._with_digits).union(*(self.postings.get(term, ()) for term in _SPELLED))

    @cached_property
    def _with_digits(self) -> list[int]:
        return [at for at, unit in enumerate(self.units) if _DIGIT.search(self.source.text, unit.start, unit.end)]

    @cached_property
    def years(self) -> frozenset[int]:
        """Every year that the source names, or may mean by "this year" and "last year"."""
        years = set(map(int, _YEAR.findall(f"{self.source.title} {self.source.text}")))
        years |= {2000 + int(short) for short in re.findall(r"(?:FY\s?|Q\s?|\d[/–-])['’]?(\d\d)\b", self.source.text)}
        published = self.source.published
        return frozenset(years | ({published.year, published.year - 1} if published else set()))

    @cached_property
    def initials(self) -> Terms:
        return initials_in(self.source.text)

    @cached_property
    def subject(self) -> Terms:
        """Whom the source is about."""
        return self._owner or likely_subject(self.source, self.count)

    @cached_property
    def row_names(self) -> frozenset[str]:
        tables = {unit.table for unit in self.units}
        return frozenset(
            cells[0].lower() for table in tables if table for cells in table.rows if any(map(is_value, cells[1:4]))
        )

    @cached_property
    def currency(self) -> str | None:
        return currency_in(self.source.text[:20_000])

    @cached_property
    def only_scale(self) -> tuple[int, ...]:
        """If a short source has unit notes and all agree, a table without one has that unit or none."""
        text = self.source.text if len(self.source.text) < _LONG_SOURCE else ""
        scales = {scale for line in text.splitlines() for scale in scales_in(line)[:1]}
        return (scales.pop(), 0) if len(scales) == 1 else ()

    @cached_property
    def title_when(self) -> TimeScope:
        return when_of("", read_dates(self.source.title))

    def count(self, term: str) -> int:
        """How many words start with this stem. It needs no index, so a source that no claim cites costs little."""
        if term not in self._counts:
            stem = re.escape(term)
            self._counts[term] = len(re.findall(rf"{stem}(?<!\w{stem})", self._lowered))
        return self._counts[term]

    def is_far_from(self, terms: Terms) -> bool:
        """It is long, and about something else, and so seldom worth indexing."""
        about = self.subject | self.title_terms
        return len(self.source.text) > _LONG_SOURCE and bool(self.subject) and about.isdisjoint(terms)

    def always_capitalises(self, word: str) -> bool:
        """So that it is a name, although it opens a sentence."""
        return f" {word}" in self.source.text and f" {word.lower()}" not in self.source.text

    def knows(self, term: str) -> bool:
        return term in self.postings or term in self.title_terms or (len(term) <= 5 and term in self.initials)

    def totals_of(self, term: str) -> list[int]:
        """A few rows such as "Total revenue"."""
        rows = ((at, self.units[at]) for at in self._rows_with(term))
        totals = (at for at, unit in rows if unit.table and unit.table.rows[unit.row][0].lower().startswith("total"))
        return list(islice(totals, 4))

    def rows_named(self, terms: Terms, limit: int) -> list[int]:
        """The first rows whose names consist of these terms alone, those with the most of them first."""
        places = sorted({at for term in terms for at in self._rows_with(term)})
        names = {at: name for at in places if (name := self.units[at].row_terms) and name <= terms}
        return sorted(names, key=lambda at: -len(names[at]))[:limit]

    def _rows_with(self, term: str) -> list[int]:
        if term not in self._rows:
            self._rows[term] = sorted(at for at in self.postings.get(term, ()) if self.units[at].table)[:_MOST_SCANNED]
        return self._rows[term]

    def ranked(self, terms: Terms, limit: int, among: Set[int] | None = None) -> list[tuple[float, int]]:
        """The units that share the most, and the rarest, of these terms. Of equals, the shortest is first."""
        holders = sorted(filter(None, map(self.postings.get, sorted(terms))), key=len)
        few = among is not None and len(among) <= _MOST_CANDIDATES
        candidates = set(among or ()) if few else _likeliest(holders, among)
        scores = {at: -len(self.unit_terms[at]) / 1000 for at in candidates}
        for units in holders:
            weight = 1 + 1 / math.log2(1 + len(units))
            for at in units & candidates:
                scores[at] += weight
        return sorted(zip(scores.values(), scores, strict=True), reverse=True)[:limit]

    def sentence(self, at: int) -> Sentence:
        if at not in self._sentences:
            unit = self.units[at]
            text = self.source.text[unit.start : unit.end].replace("\n", " ").replace("\r", " ")
            self._sentences[at] = read_sentence(text, self.language)
        return self._sentences[at]

    def periods(self, at: int) -> list[DateMention]:
        unit = self.units[at]
        if unit.table:
            return read_dates(f"{self.source.text[unit.start : unit.end]} | {unit.table.surroundings(unit.row)}")
        return self.sentence(at).periods

    def preceding(self, at: int) -> list[int]:
        """The few sentences before this one in its paragraph, nearest first."""
        earlier = range(at - 1, max(at - 1 - _SENTENCES_BACK, -1), -1)
        return [other for other in earlier if self.units[other].block == self.units[at].block]

    def mentions(self, at: int) -> list[Mention]:
        if at not in self._mentions:
            unit = self.units[at]
            mentions = unit.table.mentions(unit.row) if unit.table else self.sentence(at).mentions
            for mention in mentions:
                complete(mention, self, at)
            self._mentions[at] = mentions
        return self._mentions[at]


def _likeliest(holders: list[set[int]], among: Set[int] | None) -> set[int]:
    """The units of the rarest terms. Where a term has too many, those that also have the next rarest."""
    candidates: set[int] = set()
    for position, units in enumerate(holders):
        units = units if among is None else units.intersection(among)
        for others in holders[position + 1 :] if len(units) > _MOST_CANDIDATES else ():
            units = units & others or units
            if len(units) <= _MOST_CANDIDATES:
                break
        candidates.update(islice(units, _MOST_CANDIDATES))
        if len(candidates) >= _MOST_CANDIDATES:
            break
    return candidates


def cite(indexes: Sequence[SourceIndex]) -> str:
    """These sources, for a message."""
    return " or ".join(f"[{index.source.n}]" for index in indexes) if len(indexes) <= 3 else "any source"


def best_spots(indexes: Iterable[SourceIndex], terms: Terms, limit: int, *, numbered: bool = False) -> list[Spot]:
    """The best units of several sources."""
    scored = [
        (score + len(terms & index.title_terms) / 2, Spot(index, at))
        for index in indexes
        for score, at in index.ranked(terms, limit, index.numbered if numbered else None)
    ]
    return [spot for _, spot in heapq.nlargest(limit, scored, key=lambda pair: pair[0])]


def named_rows(indexes: Sequence[SourceIndex], terms: Terms, limit: int) -> list[Spot]:
    """From the first few sources, which are those about the claim's company."""
    return [Spot(index, at) for index in indexes[:_MOST_SOURCES] for at in index.rows_named(terms, limit)]


def complete(mention: Mention, index: SourceIndex, at: int) -> None:
    """Gives a source's figure what its own sentence or row leaves out: its unit, its currency and its time."""
    unit = index.units[at]
    mention.context |= terms_of(unit.heading)
    if mention.measure in _BY_SEGMENT and _names_only_its_measure(mention):
        segment = _segment_over(index, at)
        mention.section = mention.section or segment
        mention.qualifier |= terms_of(segment) - index.subject
        mention.label |= mention.qualifier
    if not unit.table:
        _complete_clause(mention, index, at)
    elif mention.row is not None:
        if mention.measure in FLOWS and _is_a_whole_year(mention, index, unit.table):
            mention.when = replace(mention.when, length=12)
        mention.currency = mention.currency or index.currency
        if not mention.scales and abs(mention.figure.number) >= _WRITTEN_IN_FULL:
            mention.scales = (0,)
        elif not mention.scales:
            # An earlier table's note may not be meant for a table of counts.
            noted = unit.table.noted_scales + (() if unit.table.currency or not unit.table.noted_scales else (0,))
            mention.scales = noted or _scales_from_prose(index, unit.table, at) or index.only_scale


def _names_only_its_measure(mention: Mention) -> bool:
    name = mention.name or mention.clause.partition(mention.figure.text)[0]
    return not (mention.owners or mention.qualifier or "total" in name.lower()) and terms_of(name) <= MEASURES


def _segment_over(index: SourceIndex, at: int) -> str:
    """The nearest heading, or corner of a table, if the source has a row of that name: "Europe", "Pumps"."""
    for unit in reversed(index.units[max(at - _SEGMENT_REACH, 0) : at + 1]):
        text = unit.table.rows[0][0] if unit.table else index.source.text[unit.start : unit.end].strip("#* ")
        if unit.table or (len(text) < _LONGEST_HEADING and not _NO_HEADING.search(text)):
            is_name = text and not (_NO_SEGMENT.search(text) or MEASURES & terms_of(text) or scales_in(text))
            return text if is_name and text.lower() in index.row_names else ""
    return ""


def _is_a_whole_year(mention: Mention, index: SourceIndex, table: SourceTable) -> bool:
    """In an annual report, a column that is headed by a year alone."""
    when = mention.when
    is_bare = when.years and not (when.length or when.months or when.quarters or when.inferred)
    return bool(is_bare) and is_annual_report(index.source) and not names_a_quarter(table.caption[-100:])


def _scales_from_prose(index: SourceIndex, table: SourceTable, at: int) -> tuple[int, ...]:
    """A table with no unit has the one in which a sentence near it gives one of its rows."""
    if table.scales_in_prose is None:
        near = range(max(at - _PROSE_REACH, 0), min(at + _PROSE_REACH, len(index.units)))
        prose = (index.sentence(other) for other in near if not index.units[other].table and other in index.numbered)
        amounts = [said for sentence in prose for said in sentence.mentions if said.figure.scale and said.currency]
        rows = [index.units[other].row for other in near if index.units[other].table is table] if amounts else []
        scales = {
            scale
            for cell in (cell for row in rows for cell in table.mentions(row) if cell.row)
            for said in amounts
            if said.size >= said.step * (10 if said.label.issuperset(cell.row or ()) else 100)
            if said.label & cell.label or said.size >= said.step * 1000
            for scale in (3, 6, 9)
            if abs(abs(cell.figure.number).scaleb(scale) - said.size) <= said.step / 2
        }
        if not scales and {said.figure.scale for said in amounts} == {6} and _has_tenths(table, rows):
            scales = {6}
        table.scales_in_prose = (scales.pop(), 0) if len(scales) == 1 else ()
    return table.scales_in_prose


def _has_tenths(table: SourceTable, rows: list[int]) -> bool:
    """Money with one decimal is in millions or billions: nobody writes $219.4 for so many dollars or thousands."""
    money = [cell.figure for row in rows for cell in table.mentions(row) if cell.row and cell.figure.currency]
    return len(money) > 1 and all(figure.step == Decimal("0.1") for figure in money)


def _complete_clause(mention: Mention, index: SourceIndex, at: int) -> None:
    earlier, heading = index.preceding(at), _line_above(index, at)
    mention.context = mention.context.union(*(index.unit_terms[other] for other in earlier or [max(at - 1, 0)]))
    if not mention.figure.scale and mention.figure.kind == "number" and mention.measure not in _NEVER_SCALED:
        mention.scales = scales_in(f"{heading} {index.sentence(at).bare}")[:1] or (0,)
    if mention.when.years:
        return
    wider = (_present(index.sentence(other)) for other in earlier)
    headings = (when_of(text, read_dates(text)) for text in (heading, index.units[at].heading))
    when = next((when for when in chain(wider, headings) if when.years), None) or TimeScope(index.title_when.periods)
    when = replace(when, inferred=True)
    if not mention.earlier:
        mention.when = mention.when.within(when)
    elif when.years:
        mention.when = replace(when.a_year_earlier(), length=mention.when.length)


def _line_above(index: SourceIndex, at: int) -> str:
    """The nearest short line that is no sentence, as the headings of a PDF page are."""
    for unit in reversed(index.units[max(at - _HEADING_REACH, 0) : at]):
        if unit.table:
            break
        text = index.source.text[unit.start : unit.end]
        if len(text) < _LONGEST_HEADING and not text.endswith((".", ";")):
            return text
    return ""


def _present(sentence: Sentence) -> TimeScope:
    """The time of which a sentence speaks, without the one that it compares with."""
    past = {period for mention in sentence.mentions if mention.earlier for period in mention.when.periods}
    return TimeScope(tuple(period for period in sentence.when.periods if period not in past))
