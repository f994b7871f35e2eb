"""Gives a source's figure what its own sentence or row leaves out: its unit, its currency and its time."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from typing import TYPE_CHECKING

from briefroom.evidence.check.language.terms import FLOWS, MEASURES, measure, terms_of
from briefroom.evidence.check.language.timing import When, names_a_quarter, when_of
from briefroom.evidence.check.lookup.front_matter import is_annual_report
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.evidence.check.tables import Table
from briefroom.text.dates import read_dates
from briefroom.text.patterns import lazy
from briefroom.text.units import scales_in

if TYPE_CHECKING:
    from briefroom.evidence.check.lookup.index import SourceIndex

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


def complete(mention: Mention, index: "SourceIndex", at: int) -> None:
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


def _segment_over(index: "SourceIndex", at: int) -> str:
    """The nearest heading, or corner of a table, if the source has a row of that name: "Europe", "Pumps"."""
    for unit in reversed(index.units[max(at - _SEGMENT_REACH, 0) : at + 1]):
        text = unit.table.rows[0][0] if unit.table else index.source.text[unit.start : unit.end].strip("#* ")
        if unit.table or (len(text) < _LONGEST_HEADING and not _NO_HEADING.search(text)):
            is_name = text and not (_NO_SEGMENT.search(text) or MEASURES & terms_of(text) or scales_in(text))
            return text if is_name and text.lower() in index.row_names else ""
    return ""


def _is_a_whole_year(mention: Mention, index: "SourceIndex", table: Table) -> bool:
    """In an annual report, a column that is headed by a year alone."""
    when = mention.when
    is_bare = when.years and not (when.length or when.months or when.quarters or when.inferred)
    return bool(is_bare) and is_annual_report(index.source) and not names_a_quarter(table.caption[-100:])


def _scales_from_prose(index: "SourceIndex", table: Table, at: int) -> tuple[int, ...]:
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


def _has_tenths(table: Table, rows: list[int]) -> bool:
    """Money with one decimal is in millions or billions: nobody writes $219.4 for so many dollars or thousands."""
    money = [cell.figure for row in rows for cell in table.mentions(row) if cell.row and cell.figure.currency]
    return len(money) > 1 and all(figure.step == Decimal("0.1") for figure in money)


def _complete_clause(mention: Mention, index: "SourceIndex", at: int) -> None:
    earlier, heading = index.preceding(at), _line_above(index, at)
    mention.context = mention.context.union(*(index.unit_terms[other] for other in earlier or [max(at - 1, 0)]))
    if not mention.figure.scale and mention.figure.kind == "number" and mention.measure not in _NEVER_SCALED:
        mention.scales = scales_in(f"{heading} {index.sentence(at).bare}")[:1] or (0,)
    if mention.when.years:
        return
    wider = (_present(index.sentence(other)) for other in earlier)
    headings = (when_of(text, read_dates(text)) for text in (heading, index.units[at].heading))
    when = next((when for when in chain(wider, headings) if when.years), None) or When(index.title_when.periods)
    when = replace(when, inferred=True)
    if not mention.earlier:
        mention.when = mention.when.within(when)
    elif when.years:
        mention.when = replace(when.a_year_earlier(), length=mention.when.length)


def _line_above(index: "SourceIndex", at: int) -> str:
    """The nearest short line that is no sentence, as the headings of a PDF page are."""
    for unit in reversed(index.units[max(at - _HEADING_REACH, 0) : at]):
        if unit.table:
            break
        text = index.source.text[unit.start : unit.end]
        if len(text) < _LONGEST_HEADING and not text.endswith((".", ";")):
            return text
    return ""


def _present(sentence: Sentence) -> When:
    """The time of which a sentence speaks, without the one that it compares with."""
    past = {period for mention in sentence.mentions if mention.earlier for period in mention.when.periods}
    return When(tuple(period for period in sentence.when.periods if period not in past))
