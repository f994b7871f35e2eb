"""The segments of a source's company, and the stretches of its text that are about each."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Protocol

from briefroom.evidence.check.subjects import NO_COMPANY
from briefroom.evidence.check.tables import HAS_VALUES, SourceTable, label_of, label_terms
from briefroom.evidence.check.terms import BASES, COST, NO_TERMS, REVENUE, Terms, measures, terms_of, wording_of
from briefroom.models import Source
from briefroom.text.figures import read_figures
from briefroom.text.patterns import lazy

_ENDS_A_SEGMENT = lazy(
    r"(?i)consolidated|liquidity|cash flow|corporate|unallocated|\bgroup\b|^\W*(?:item|note|other)\b"
)
_CORNER_WORDS = terms_of("metric item line measure indicator kpi category description name assets position kennzahl")
_SEGMENT_REACH = 15_000


class _Line(Protocol):
    """A row of a table, or a heading."""

    start: int
    text: str
    headings: tuple[str, ...]

    @property
    def label(self) -> str: ...
    @property
    def label_terms(self) -> Terms: ...
    @property
    def has_values(self) -> bool: ...


class Segments:
    def __init__(
        self, source: Source, subject: Terms, tables: Mapping[SourceTable, Sequence[_Line]], headings: Sequence[_Line]
    ) -> None:
        self._source, self._subject, self._tables, self._headings = source, subject, tables, headings
        self._found: dict[Terms, frozenset[Terms]] = {}

    @cached_property
    def names(self) -> dict[Terms, str]:
        """The names by which its tables split revenue, each with its spelling."""
        names = set()
        for table, rows in self._tables.items():
            header = "" if rows[0].has_values else rows[0].text
            is_split = REVENUE in terms_of(header) or measures(terms_of(" ".join(table.captions[:1]))) == {REVENUE}
            for row in rows:
                label, terms = row.label, label_terms(row.label)
                if not row.has_values:
                    is_split = measures(terms) == {REVENUE} if measures(terms) else is_split
                elif measures(terms) or not terms or COST in terms:
                    is_split &= measures(terms) == {REVENUE} and terms != {REVENUE}
                elif is_split:
                    names.add(re.sub(r"\(.*", "", label))
        names.update(self._headed())
        spelt = {terms_of(one): one for one in sorted(names | {fact.segment or "" for fact in self._source.facts})}
        return {
            name: words
            for name, words in spelt.items()
            if not measures(name) and any(len(term) > 1 and term != "other" for term in name)
        }

    def _headed(self) -> Iterator[str]:
        """A name that heads a table which opens with revenue, and with less than another does, is a segment's."""
        firsts = (next((row for row in rows if row.has_values), None) for rows in self._tables.values())
        revenues = {
            row: figures[0].number
            for row in firsts
            if row and row.label_terms == {REVENUE} and (figures := read_figures(row.text.partition(row.label)[2]))
        }
        for row, revenue in revenues.items():
            name = re.sub(r"(?i) (?:segment|division)$", "", "".join(row.headings[:1]))
            is_name = 0 < len(name.split()) < 6 and not terms_of(name) & NO_COMPANY and terms_of(name) - self._subject
            if is_name and 10 * revenue < 9 * max(revenues.values()) and self._source.text.count(name) > 4:
                yield name

    def by_first_word(self, own_name: Terms) -> dict[str, Terms]:
        """A segment by the first word that is its own: "Energy" for "Energy storage", "Cloud" for "Acme Cloud"."""
        holders = defaultdict(list)
        for name in self.names:
            for term in name - own_name:
                holders[term].append(name)
        found = {}
        for name, words in self.names.items():
            own = (term for term in wording_of(words) if term in holders and all(name <= one for one in holders[term]))
            found[next(own, "")] = name
        found.pop("other", None)  # It is a row of its own, and not short for "All other countries".
        return found

    @cached_property
    def _starts(self) -> list[tuple[int, Terms]]:
        named = ((one.start, terms_of(one.text.lstrip("#0123456789. ")), one.text) for one in self._headings)
        starts = [
            (at, terms if terms in self.names else NO_TERMS)
            for at, terms, words in named
            if terms in self.names or _ENDS_A_SEGMENT.search(words)
        ]
        starts += [(rows[0].start, name) for table, rows in self._tables.items() if (name := self.of_corner(table))]
        return sorted(starts, key=lambda start: start[0])

    def named_in(self, terms: Terms) -> frozenset[Terms]:
        if terms not in self._found:
            self._found[terms] = frozenset(segment for segment in self.names if segment <= terms)
        return self._found[terms]

    def of_corner(self, table: SourceTable) -> Terms:
        """A table of metrics whose corner holds only a name is that segment's."""
        if len(table.lines) < 2 or HAS_VALUES.search(table.lines[0]):
            return NO_TERMS
        corner = label_of(table.lines[0])
        terms = label_terms(corner)
        is_name = corner.istitle() and 0 < len(terms) == len(corner.split()) < 3
        is_plain = measures(terms) or terms & (NO_COMPANY | _CORNER_WORDS | BASES | self._subject)
        is_of_revenue = label_terms(label_of(table.lines[1])) == {REVENUE}
        return terms if terms in self.names or (is_name and is_of_revenue and not is_plain) else NO_TERMS

    def at(self, offset: int) -> Terms:
        at = bisect_right(self._starts, offset, key=lambda start: start[0])
        start, terms = self._starts[at - 1] if at else (0, NO_TERMS)
        return terms if offset - start < _SEGMENT_REACH else NO_TERMS
