"""A source as passages, found by their terms and numbers. A passage is read into quantities only when one is wanted."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from heapq import nsmallest
from operator import attrgetter, itemgetter
from typing import Self

from briefroom.document.inline import plain_text
from briefroom.evidence.check.abbreviations import Abbreviations
from briefroom.evidence.check.periods import UNDATED, Calendar, When, read_calendar, time_of, when_of
from briefroom.evidence.check.quantities import Quantity, may_state_a_quantity
from briefroom.evidence.check.segments import Segments
from briefroom.evidence.check.sentences import read_sentence
from briefroom.evidence.check.subjects import OPENING, subject_of, usual_names
from briefroom.evidence.check.tables import (
    HAS_VALUES,
    PLAIN_ROW,
    SCALE_NAMES,
    SourceTable,
    is_number,
    label_of,
    label_terms,
    names_columns,
    read_heading,
    tile_label,
)
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    EMPLOYEES,
    MARGIN,
    MARKET_CAP,
    METRIC_WORDS,
    NET,
    NO_TERMS,
    PER_SHARE,
    PROFIT,
    REVENUE,
    Terms,
    measures,
    metric_of,
    metric_terms,
    narrowing_terms,
    proper_terms,
    terms_of,
    verb_terms,
    words_of,
)
from briefroom.evidence.look_up import line_with
from briefroom.finance.catalogue import metrics
from briefroom.finance.listing import exact_value, metric_name
from briefroom.models import Fact, Source
from briefroom.text.citations import UNVERIFIED, strip_citations
from briefroom.text.languages import guess_language
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences, unwrap
from briefroom.text.tables import is_row, is_rule, split_row
from briefroom.text.units import currency_named
from briefroom.text.words import split_words

_LINE = lazy(r"[^\n]*[^\s][^\n]*")
# Whether a mark before three digits is a decimal point makes no difference to a number without its scale.
_NUMBER = lazy(r"(\d+(?:[,.]\d{2,3}(?=[,.]\d{3}\b)|[,.]\d{3}(?!\d))*)(?:[,.](\d+))?")
_PERCENT = lazy(r"%|(?i:per ?cent|pro[cz]ent|pour cent|por ciento|процент|pct)")
_YEARS_ALONE = lazy(r"(?:\(?[^\d|]{0,40}\)? )?(?:(?:FY ?)?(?:19|20)\d\d ?){2,6}")
_NO_HEADING = lazy(r"[$€£%]\s?\d|\d%|: \S|^[-•*] |^[\W\d]*$")
_UNIT_NOTE = lazy(r"(?i).{0,30}\bin (?:millions|thousands|billions)\b.{0,60}")
_IN_DOLLARS = lazy(r"(?:xpressed|resented|tated|eported) in (?:\w+ of )?([A-Z][a-z]+(?: [A-Z][a-z]+)? [Dd]ollars)")
# A figure's unit and its column decide between these.
_INTERCHANGEABLE = frozenset({PROFIT, MARGIN, NET, PER_SHARE, REVENUE, "#cash"})
_IN_ANY_OVERVIEW = (REVENUE, EMPLOYEES, MARKET_CAP)
_FIELDS_OF = attrgetter(*(one.name for one in fields(Quantity)))
_LONGEST_HEADING = 90
_LONGEST_PASSAGE = 1200
_HEADING_REACH = 2500
_MOST_POSTINGS = 300
_MOST_LINES = 150
_MOST_LOOSE_LINES = 12
_MOST_SENTENCES = 12


@dataclass(slots=True, eq=False)
class SourceFigure(Quantity):
    """A quantity as a source gives it."""

    passage: "Excerpt" = field(kw_only=True, repr=False)


@dataclass(eq=False)
class Excerpt:
    """A sentence, a row of a table, or a typed fact."""

    index: "SourceIndex"
    position: int
    start: int
    end: int
    text: str
    headings: tuple[str, ...] = ()
    """The nearest first."""
    paragraph: int = 0
    table: SourceTable | None = None
    line: int = 0
    fact: Fact | None = None
    unit_note: str = ""
    is_heading: bool = False

    @property
    def n(self) -> int:
        return self.index.source.n

    @property
    def place(self) -> str:
        if self.fact:
            return "" if self.fact.inputs else self.fact.origin.place
        return self.index.source.place_at(self.start) or "".join(self.headings[:1])

    @cached_property
    def terms(self) -> Terms:
        if self.fact:
            return self.quantities[0].name
        return terms_of(self.labelled)

    @property
    def labelled(self) -> str:
        """Its text, after the label of its tile if it is only an amount."""
        tile = "" if self.table else tile_label(self.index.source.text, self.start, self.end)
        return f"{tile}: {self.text}" if tile else self.text

    @cached_property
    def label(self) -> str:
        return label_of(self.text)

    @cached_property
    def has_values(self) -> bool:
        return bool(self.table and HAS_VALUES.search(self.text))

    @property
    def is_only_a_number(self) -> bool:
        return not re.search(r"[^\W\d]|\|", self.text)

    @cached_property
    def may_have_percent(self) -> bool:
        """A table may have the sign only in a header or in its first row."""
        if self.fact:
            return self.fact.unit == "%"
        return self.table.has_percent if self.table else bool(_PERCENT.search(self.text)) or self.is_only_a_number

    @cached_property
    def names(self) -> Terms:
        return proper_terms(self.text) if self.index.language != "de" else NO_TERMS

    @cached_property
    def telling_terms(self) -> Terms:
        """Those that tell its figures from others: names, and nouns that narrow a measure or label a row somewhere."""
        verbs = verb_terms(self.text) | terms_of(" ; ".join(re.findall(r"\bto ([a-z]+)", self.text)))
        telling = self.names | self.narrowing | (self.terms & self.index.line_terms - verbs) | METRIC_WORDS
        return telling | self.index.abbreviations.spelled_out(telling)

    @cached_property
    def narrowing(self) -> Terms:
        return narrowing_terms(self.text)

    @cached_property
    def capitalised(self) -> Terms:
        return terms_of(" ; ".join(word for word in split_words(self.text) if not word.islower()))

    @cached_property
    def surroundings(self) -> Terms:
        """Its own terms, and those of its headings and of the sentences beside it in its paragraph."""
        near = [one.terms for one in self.neighbours(1)]
        return self.terms.union(*near, *map(label_terms, self.headings))

    @cached_property
    def label_terms(self) -> Terms:
        """Those that name a row or a fact, without a row's asides."""
        return self.terms if self.fact else label_terms(re.sub(r"\(.*|, .*", "", self.label))

    def may_be_about(self, terms: Terms) -> bool:
        """A total, or a row under a header that has them, need not have the terms itself."""
        if self.table and (not self.label_terms - BASES or terms & terms_of(self.table.lines[0])):
            return True
        return not terms or not terms.isdisjoint(self.terms)

    def neighbours(self, reach: int) -> list["Excerpt"]:
        near = self.index.passages[max(self.position - reach, 0) : self.position + reach + 1]
        return [one for one in near if one.paragraph == self.paragraph and not one.table and not one.fact]

    @cached_property
    def quantities(self) -> list[SourceFigure]:
        found = _quantities_of(self.fact) if self.fact else self._read()
        for balance in (one for one in found if one.when.end and not one.is_change and _is_a_balance(one.name)):
            balance.when = replace(balance.when, months=0)  # The same day ends a quarter and a year.
        return [SourceFigure(*_FIELDS_OF(quantity), passage=self) for quantity in found]

    def _read(self) -> list[Quantity]:
        found = self.table.read(self.line, self.index.language) if self.table else self._in_prose(self.labelled)
        if self.table and is_row(self.text):
            label, *cells = split_row(self.text)
            for cell in (cell for cell in [label, *cells] if re.search(r"[$€£%]|illion", cell) and not is_number(cell)):
                found += self._in_prose(cell if cell is label else f"{label}: {cell}")
        part = self.index.segments.at(self.start) if found else NO_TERMS
        for quantity in found:
            quantity.part = part
            if quantity.when.year or not self.table or sum(one.unit == quantity.unit for one in found) == 1:
                quantity.when = self.index.calendar.of_source(quantity.when)
            if not self.index.segments.named_in(quantity.name):
                quantity.name |= self._segment
        return found

    @cached_property
    def _segment(self) -> Terms:
        """The segment that its section, its table's corner or caption, or its nearest heading names."""
        segments, titles = self.index.segments.names, list(self.headings[:1])
        if self.table and (row := self.table.rows.get(self.line)):
            titles = [row.section, *titles]
            if named := re.search(
                r"\b(?:for|of|in) (?:our|the|its) ((?:[A-Z][\w&]* )+)segment\b", "".join(self.table.captions[:1])
            ):
                return terms_of(named[1])
            if name := self.index.segments.of_corner(self.table):
                return name
        return next((terms for title in titles if (terms := label_terms(title)) in segments), NO_TERMS)

    def _in_prose(self, text: str) -> list[Quantity]:
        if not may_state_a_quantity(text):
            return []
        clauses = read_sentence(strip_citations(text[:_LONGEST_PASSAGE]), self.index.language, self.index.number_names)
        found = [clause.quantity for clause in clauses if clause.quantity]
        if not found:
            return []
        heading = read_heading("".join(self.headings[:1]))
        before = [one for one in self.neighbours(3) if one.position < self.position]
        frame = next(filter(None, (time_of(one.text) for one in reversed(before))), UNDATED)
        frame = replace(frame, is_inferred=True) if frame.year else heading.when if len(heading.text) < 50 else UNDATED
        aside = NO_TERMS.union(*(clause.terms for clause in clauses if not clause.quantity))
        for quantity in found:
            if not quantity.name and before:
                quantity.name = measures(before[-1].terms)
            quantity.topic = heading.terms | quantity.context
            quantity.context |= (aside - measures(aside) if measures(quantity.name) else aside) | heading.terms
            if quantity.is_comparison and not quantity.when:
                main = next((one.when for one in found if not one.is_comparison), UNDATED).within(frame)
                quantity.when = replace(main.earlier(), is_inferred=True)
            elif not quantity.when.year:
                quantity.when = quantity.when.within(frame)
            quantity.is_guidance |= heading.is_guidance and len(heading.text) < 40 and not quantity.is_comparison
            scale = quantity.unit == "number" and quantity.step <= 1 and (read_heading(text).scale or heading.scale)
            if scale:
                quantity.other_values, quantity.text = (quantity.value,), quantity.text + SCALE_NAMES.get(scale, "")
                quantity.scale_by(10**scale)
            elif quantity.unit == "money" and quantity.step == 1 and (scale := read_heading(self.unit_note).scale):
                quantity.other_values = (quantity.value * 10**scale,)
        return found


def _is_a_balance(name: Terms) -> bool:
    return bool(key := metric_of(name)) and metrics()[key].group == "balance" and name == metric_terms(key)


def _quantities_of(fact: Fact) -> list[Quantity]:
    """One, or the two ends of a range."""
    metric = fact.metric.removesuffix("_growth")
    name = metric_terms(metric) if metric in metrics() else terms_of(metric_name(metric))
    quantity = Quantity(exact_value(fact), float(fact.value), 0, "money" if fact.currency else "number", fact.currency)
    quantity.unit = "percent" if fact.unit == "%" else "multiple" if fact.unit == "x" else quantity.unit
    if metric == "revenue_share":
        name, quantity.base = NO_TERMS, frozenset({REVENUE})
    is_adjusted = fact.basis == "adjusted" or fact.is_adjusted_target
    quantity.name = name | terms_of(fact.segment or "") | ({ADJUSTED} if is_adjusted else NO_TERMS)
    quantity.label = " ".join(filter(None, [fact.segment, metric_name(fact.metric)]))
    quantity.is_change, quantity.is_guidance = metric != fact.metric, fact.basis == "guidance"
    quantity.direction = (-1 if fact.value < 0 else 1) if quantity.is_change else 0
    quantity.when, quantity.is_range_end = when_of(fact.period), fact.upper is not None
    return [quantity] if fact.upper is None else [quantity, replace(quantity, value=float(fact.upper))]


class SourceIndex:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_built = False

    @cached_property
    def language(self) -> str:
        return guess_language(self.source.text[:OPENING])

    @cached_property
    def calendar(self) -> Calendar:
        calendar = read_calendar(self.source.title, self.source.text)
        reported = (fact.period for fact in self.source.facts if fact.basis != "guidance" and fact.period.start)
        if latest := max(reported, key=lambda period: (period.end, period.kind == "year"), default=None):
            # Tables of many periods have no cover that names the source's own.
            is_tables = self.source.text.startswith("|")
            calendar = replace(calendar, own=when_of(latest)) if is_tables else calendar
        year = next((when_of(fact.period) for fact in self.source.facts if fact.period.kind == "year"), UNDATED)
        if year.end and year.is_fiscal:
            return replace(calendar, last_month=year.end % 12 + 1, lag=year.end // 12 - year.year)
        return calendar

    @cached_property
    def subject(self) -> Terms:
        return subject_of(self.source)

    @cached_property
    def own_name(self) -> Terms:
        """Its subject, or else the name that its opening uses most, which tells no figure from another."""
        usual = (name for name in usual_names(self.source) if not any(name <= one for one in self.segments.names))
        return self.subject or next(usual, NO_TERMS)

    @cached_property
    def passages(self) -> list[Excerpt]:
        passages: list[Excerpt] = []
        for passage in [*self._from_text(), *map(self._from_fact, self.source.facts)]:
            # What an earlier check marked in a saved document is no evidence.
            if UNVERIFIED not in passage.text:
                passage.position = len(passages)
                passages.append(passage)
        return passages

    def _from_fact(self, fact: Fact) -> Excerpt:
        line = line_with(fact, self.source)
        start = self.source.text.rfind(line) if line else 0
        return Excerpt(self, 0, start, start + len(line), line, fact=fact)

    def _from_text(self) -> Iterator[Excerpt]:
        text, table_end, unit_note = unwrap(self.source.text), 0, ""
        table: SourceTable | None = None
        last_table: SourceTable | None = None
        above, titles = list[str](), list[tuple[int, str]]()
        for paragraph, match in enumerate(_LINE.finditer(text)):
            line, start = match[0].strip(), match.start()
            headings = tuple(words for at, words in titles[:-3:-1] if start - at < _HEADING_REACH)
            if ("illions" in line or "housands" in line) and (note := _UNIT_NOTE.search(line)):
                unit_note = note[0]
            is_plain_row = len(line) < 160 and (
                _YEARS_ALONE.fullmatch(line)
                or (table and not is_row(table.lines[0] if table.lines else "|") and PLAIN_ROW.fullmatch(line))
            )
            if is_row(line) or is_plain_row:
                if not table or (is_row(line) and text.count("\n", table_end, start) > 1):
                    before = last_table if start - table_end < 300 else None
                    captions = tuple(dict.fromkeys([*above[:-3:-1], *headings[:1]]))
                    table = last_table = SourceTable([], captions, before, unit_note)
                table_end = match.end()
                if not is_rule(line):
                    table.lines.append(line)
                    yield Excerpt(self, 0, start, table_end, match[0], headings, paragraph, table, len(table.lines) - 1)
                    above = []
                continue
            table = None
            spans = split_sentences(match[0], longest=_LONGEST_PASSAGE)
            above = [*above[-1:], match[0][slice(*spans[-1])]]
            is_heading = len(line) <= _LONGEST_HEADING and line[-1] not in ".,;" and not _NO_HEADING.search(line)
            titles += [(start, line.strip("#*= :"))] if is_heading else []
            for first, last in spans:
                one = Excerpt(self, 0, start + first, start + last, match[0][first:last], headings, paragraph)
                one.unit_note, one.is_heading = unit_note, is_heading
                yield one

    @cached_property
    def _postings(self) -> dict[str, list[Excerpt]]:
        postings = defaultdict(list)
        for passage in self.passages:
            for term in passage.terms:
                postings[term].append(passage)
        return postings

    @cached_property
    def _tables(self) -> dict[SourceTable, list[Excerpt]]:
        tables = defaultdict(list)
        for passage in self.passages:
            if passage.table:
                tables[passage.table].append(passage)
        return tables

    @cached_property
    def _labels(self) -> set[str]:
        return {row.label for rows in self._tables.values() for row in rows if row.has_values}

    @cached_property
    def line_terms(self) -> Terms:
        """The words that its tables use for their rows, and which therefore tell one figure from another."""
        labels = terms_of(" ; ".join(label for label in self._labels if len(label) < 50))
        return labels.union(*(terms_of(fact.segment or "") for fact in self.source.facts))

    @cached_property
    def legal_names(self) -> Terms:
        return terms_of(" ; ".join(set(re.findall(rf"\b([A-Z][\w&]+),? {LEGAL_FORM}", " ; ".join(self._labels)))))

    @cached_property
    def number_names(self) -> frozenset[str]:
        headers = " ".join(table.lines[0] for table in self._tables if names_columns(table.lines[0]))
        return frozenset(label for label in [*self._labels, *headers.split()] if label.isdigit() and len(label) == 3)

    @cached_property
    def segments(self) -> Segments:
        return Segments(self.source, self.subject, self._tables, [one for one in self.passages if one.is_heading])

    @cached_property
    def short_names(self) -> dict[str, Terms]:
        return self.segments.by_first_word(self.own_name)

    @cached_property
    def _numbers(self) -> tuple[list[float], list[Excerpt]]:
        """Every number as one from 1 to 1,000, so that it is found in thousands, millions or billions."""
        entries = []
        for passage in self.passages:
            if passage.fact:
                entries += [
                    (_unscaled(abs(float(one))), passage) for one in (passage.fact.value, passage.fact.upper) if one
                ]
                continue
            written = (
                re.sub(r"(?<=\d)\s(?=\d{3})", "", passage.text) if self.language in ("fr", "ru", "es") else passage.text
            )
            for whole, decimals in _NUMBER.findall(written):
                if number := float(f"{whole.replace(',', '').replace('.', '')[:30]}.{decimals}"):
                    entries.append((_unscaled(number), passage))
        entries.sort(key=itemgetter(0))
        return [value for value, _ in entries], [passage for _, passage in entries]

    def with_number(self, wanted: Quantity) -> list[Excerpt]:
        """The passages with a number that may be this one. Cents and basis points are written 100 times as large."""
        (values, passages), (low, high), found = self._numbers, wanted.bounds, set[Excerpt]()
        may_be_hundredths = wanted.unit == "points" or (wanted.unit != "percent" and high < 10)
        for size in (low, low * 100)[: 1 + may_be_hundredths] if 0 < high < low * 10 else ():
            first, last = _unscaled(size) * (1 - 1e-9), _unscaled(size) * high / low * (1 + 1e-9)
            found.update(passages[bisect_left(values, first) : bisect_right(values, last)])
            found.update(passages[: bisect_right(values, last / 1000)])
        is_percent = wanted.unit == "percent"
        return sorted((one for one in found if not is_percent or one.may_have_percent), key=attrgetter("position"))

    @cached_property
    def abbreviations(self) -> Abbreviations:
        return Abbreviations(self.source.text, self.subject)

    def build(self) -> Self:
        """Does now what the first claim on this source would set off, and reads the figures that any overview has."""
        _ = [one.quantities for term in _IN_ANY_OVERVIEW for one in self.named(frozenset({term}))]
        _ = self._postings, self._numbers, self._lines, self.short_names, self.calendar, self.own_name
        self.is_built = True
        return self

    def is_in(self, currency: str, given: SourceFigure) -> bool:
        """A bare $ is also the dollar in which the source says that it reports."""
        is_bare = given.currency == "USD" and "US" not in given.text
        return currency == given.currency or (is_bare and currency == self._own_dollar)

    @cached_property
    def _own_dollar(self) -> str | None:
        said = _IN_DOLLARS.search(self.source.text)
        return currency_named(said[1]) if said else None

    def has_any(self, terms: Terms) -> bool:
        return not self._postings.keys().isdisjoint(terms)

    def is_anothers(self, company: Terms) -> bool:
        return bool(company and self.subject) and company.isdisjoint(self.subject)

    def is_silent_on(self, company: Terms) -> bool:
        """A titled page that never names a company is not about it. A page of a file may well be."""
        return bool(self.source.title) and not (self.subject or self.source.internal or self.has_any(company))

    def is_dated(self, when: When) -> bool:
        """Whether it was published in that month, by which a figure of it may be dated."""
        day = self.source.published
        return bool(day and not when.months and 0 <= day.year * 12 + day.month - 1 - when.end <= (day.day <= 7))

    def rows_labelled(self, words: list[str]) -> list[Excerpt]:
        return self._rows_by_label.get(tuple(words), [])[:_MOST_LINES] if words else []

    @cached_property
    def _rows_by_label(self) -> dict[tuple[str, ...], list[Excerpt]]:
        rows = defaultdict(list)
        for row in (row for rows in self._tables.values() for row in rows if row.has_values):
            rows[tuple(words_of(row.label))].append(row)
        return rows

    @cached_property
    def has_loose_cells(self) -> bool:
        """The text of a PDF page may have each cell of a table on a line of its own."""
        return sum(one.is_only_a_number for one in self.passages) > len(self.passages) / 5

    def rows_with(self, label: str, cell: str) -> list[Excerpt]:
        return self._rows_by_cell.get((label, cell), [])

    @cached_property
    def _rows_by_cell(self) -> dict[tuple[str, str], list[Excerpt]]:
        rows = defaultdict(list)
        for row in (row for rows in self._tables.values() for row in rows if is_row(row.text)):
            label, *cells = [
                plain_text(cell) if re.search(r"[\[*_\\`]", cell) else cell for cell in split_row(row.text) or [""]
            ]
            for cell in {label, *cells}:
                rows[label if cell != label else "", cell].append(row)
        return rows

    def naming(self, terms: Terms, most: int) -> list[Excerpt]:
        """The passages that hold most of these terms, a rare one counting for more."""
        return _best(self._postings, terms, most)

    def named(self, name: Terms) -> list[Excerpt]:
        """The rows, facts and sentences that may give a figure of this name. A total has the label of its table.

        Reading is slow, so of the rows with further words in their label, only the likeliest are taken.
        """
        lines, sentences = _best(self._lines, name, _MOST_LINES), self.naming(name, _MOST_SENTENCES)
        sentences = [one for one in sentences if 2 * len(name - one.terms) <= len(name)]
        known = name | BASES | _INTERCHANGEABLE | self.own_name
        others = {one: one.label_terms - known for one in [*lines, *sentences] if one.fact or one.has_values}
        loose = [one for one, terms in others.items() if terms and not measures(terms)]
        loose.sort(key=lambda one: len(others[one]) - 2 * len(one.label_terms & name))
        whole = [one for one in loose if name - measures(name) <= one.label_terms]
        likeliest = [*whole[:_MOST_LOOSE_LINES], *loose[:2]]
        left_out = {one for one, terms in others.items() if terms}.difference(likeliest)
        found = dict.fromkeys([*sorted(lines, key=attrgetter("position")), *sentences])
        return [one for one in found if one not in left_out]

    @cached_property
    def _lines(self) -> dict[str, list[Excerpt]]:
        lines = defaultdict(list)
        for table, rows in self._tables.items():
            frame = terms_of(" ; ".join([*table.captions[:1], *table.lines[:2]]))
            section = above = NO_TERMS
            for row in rows:
                label = label_terms(row.label) - BASES
                section = section if row.has_values else label
                above = label or above
                for term in label or frame | section | above:
                    lines[term].append(row)
        for passage in self.passages:
            for term in passage.terms if passage.fact else ():
                lines[term].append(passage)
        return lines


def _best(postings: dict[str, list[Excerpt]], terms: Terms, most: int) -> list[Excerpt]:
    """A term of very many passages only ranks those that a rarer one has found, which keeps the time linear."""
    scores: dict[Excerpt, float] = defaultdict(float)
    for term, found in sorted(
        ((term, postings.get(term, [])) for term in terms), key=lambda pair: (len(pair[1]), pair[0])
    ):
        is_common = scores and len(found) > _MOST_POSTINGS
        for passage in [one for one in scores if term in one.terms] if is_common else found[: _MOST_POSTINGS * 4]:
            scores[passage] += 1 + 1 / len(found)
    return nsmallest(most, scores, key=lambda passage: (-scores[passage], passage.position))


def nearest(terms: Terms, indexes: Sequence[SourceIndex], most: int = 6) -> list[Excerpt]:
    found = [passage for index in indexes for passage in index.naming(terms - index.subject or terms, most)]
    return sorted((one for one in found if one.text), key=lambda passage: -len(terms & passage.terms))[:most]


def _unscaled(number: float) -> float:
    return float(number / 1000 ** (math.log10(number) // 3))
