"""Reads a table by row and column: several header rows, sections, units, and signs in cells of their own."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from briefroom.evidence.check.language.cues import FOOTNOTE
from briefroom.evidence.check.language.terms import MEASURES, Terms, direction_of, measure, terms_of, words_of
from briefroom.evidence.check.language.timing import TimeScope, when_of
from briefroom.evidence.check.reading.mentions import Mention, only_measure, set_directions, sign_of
from briefroom.evidence.check.reading.prose import read_sentence
from briefroom.evidence.check.tables.cells import (
    CHANGE,
    OTHER_SIGN,
    VALUE,
    YEAR,
    column_name_in,
    is_header_row,
    is_value,
    plain_name,
    values_of,
)
from briefroom.text.dates import read_dates
from briefroom.text.figures import read_figures
from briefroom.text.patterns import blank, lazy
from briefroom.text.units import currency_in, scales_in, without_unit_notes

_PERCENT = lazy(r"%|percent|margin|\brate\b", re.IGNORECASE)
_RATIO_ROW = lazy(r"(?:as an? )?(?:percent(?:age)?|%)(?= of\b)", re.IGNORECASE)
_PER_UNIT = lazy(r"\bper\b|\beps\b|\bprice\b|\bje\b", re.IGNORECASE)
_ASIDE = lazy(rf"{FOOTNOTE.pattern}|\b(?:three|six|nine|twelve) months", re.IGNORECASE)
_NET_MOVE = lazy(r"net \(?(?:in|de)crease\)?[ /]+\(?(?:in|de)crease", re.IGNORECASE)
_DIGIT = lazy(r"\d")
_CENTS = lazy(r"\b(?:cents|cps)\b", re.IGNORECASE)
_MOST_HEADER_ROWS = 6
_MOST_COLUMNS = 200
_LONGEST = 1200
_LONGEST_CELL = 200
# Where a line break in a header was lost: "ExercisePrice".
_GLUED = lazy(r"(?<=[a-z]{4})(?=[A-Z][a-z]{3})")


@dataclass(slots=True)
class _Place:
    """What stands over a row."""

    headers: list[list[str]] = field(default_factory=list)
    section: str = ""
    is_header: bool = False


@dataclass
class TableLabel:
    """The name of a row, column or section, or a caption."""

    text: str

    @cached_property
    def terms(self) -> Terms:
        bare = blank(self.text, [(period.start, period.end) for period in self.when.periods])
        bare = without_unit_notes(_ASIDE.sub("", bare))
        # "Net income (loss)" is net income, with either sign. "Gain (loss) on sale" goes by both words.
        if OTHER_SIGN.search(bare) and (plain := terms_of(OTHER_SIGN.sub(" ", bare))) & MEASURES:
            return plain
        return terms_of(bare)

    @cached_property
    def when(self) -> TimeScope:
        return when_of(self.text, read_dates(self.text))

    @cached_property
    def currency(self) -> str | None:
        return currency_in(self.text)

    @cached_property
    def scales(self) -> tuple[int, ...]:
        return scales_in(self.text)


@dataclass(eq=False)
class SourceTable:
    rows: list[list[str]]
    caption: str
    language: str
    above: str = ""
    """The text before it, in which an earlier note may give its unit."""
    scales_in_prose: tuple[int, ...] | None = None
    headings: dict[str, TableLabel] = field(default_factory=dict)
    """Shared by the tables of one source, which repeat their years and names."""

    @cached_property
    def _places(self) -> list[_Place]:
        places: list[_Place] = []
        headers: list[list[str]] = []
        section, in_header = "", True
        for index, cells in enumerate(self.rows):
            is_header = is_header_row(cells, first=index == 0, in_header=in_header)
            dated = is_header and any(YEAR.search(cell) for cell in cells)
            if is_header and not dated and sum(map(bool, cells)) == 1 and "".join(cells).endswith(":"):
                section = "".join(cells)
            elif is_header:
                headers = [*(headers if in_header or not dated else []), [_GLUED.sub(" ", cell) for cell in cells]]
                headers = headers[-_MOST_HEADER_ROWS:]
                section = section if in_header else ""
            elif not any(cells[1:]):
                section = cells[0] or section
            in_header = is_header or (in_header and not any(cells[1:]))
            places.append(_Place(headers, section, is_header))
            if cells[0].lower().startswith("total") and any(cells[1:]):
                section = ""
        return places

    @cached_property
    def _notes(self) -> str:
        """The cells at the top that speak for the whole table, as its unit does."""
        notes = []
        for cells, place in zip(self.rows[:_MOST_HEADER_ROWS], self._places, strict=False):
            if place.is_header or not any(cells[1:]):
                notes += cells if len(set(filter(None, cells[1:]))) == 1 else cells[:1]
        return " ; ".join(dict.fromkeys(filter(None, notes)))

    @cached_property
    def noted_scales(self) -> tuple[int, ...]:
        return scales_in(self.above)[:1]

    @cached_property
    def _caption_terms(self) -> Terms:
        return terms_of(self.caption)

    @cached_property
    def _speaks_of_change(self) -> bool:
        return bool(CHANGE.search(self.caption))

    @cached_property
    def row_names(self) -> list[str]:
        return [plain_name(cells[0]) for cells in self.rows]

    @cached_property
    def currency(self) -> str | None:
        return currency_in(" ".join(" ".join(row) for row in self.rows[:40])) or currency_in(self.caption)

    @cached_property
    def _percent_columns(self) -> frozenset[int]:
        rows = [row for row in self.rows[:40] if "%" in "".join(row)]
        return frozenset(n for row in rows for n, (_, cell) in enumerate(values_of(row)) if "%" in cell)

    def surroundings(self, index: int) -> str:
        """The section and the header of a row, by which it can be found too."""
        place = self._places[index]
        return " ".join([place.section, *map(" ".join, place.headers)])[:400]

    def row_terms(self, index: int) -> Terms:
        return self._heading(self._name(index)).terms

    def _name(self, index: int) -> str:
        return FOOTNOTE.sub("", self.rows[index][0][:_LONGEST]).strip()

    def mentions(self, index: int) -> list[Mention]:
        found = self._read_row(index)
        # Where the years run down the table, the year before is in a neighbouring row.
        by_year = YEAR.search(self.rows[index][0])
        others = [at for at in (index - 1, index + 1) if by_year and 0 <= at < len(self.rows)]
        set_directions(found + [mention for at in others for mention in self._read_row(at)])
        return found

    def _read_row(self, index: int) -> list[Mention]:
        cells, place = self.rows[index], self._places[index]
        values = values_of(cells)
        first = values[0][1] if values else ""
        is_text = not is_value(first) and (len(cells[0]) > 80 or len(cells[0]) == 1 or len(first) > _LONGEST_CELL)
        if place.is_header or not values or is_text:
            return [mention for cell in cells for mention in read_sentence(cell[:_LONGEST], self.language).mentions]
        name = self._name(index)
        found = read_sentence(name, self.language).mentions if _DIGIT.search(name) else []
        if index and (ratio := _RATIO_ROW.match(name)):  # It speaks of the row above it.
            name = f"{self.rows[index - 1][0][:_LONGEST]}, {ratio[0]}"
        for order, (position, cell) in enumerate(values[:_MOST_COLUMNS]):
            columns = [column_name_in(header, len(cells), position, order, len(values)) for header in place.headers]
            for mention in self._read_cell(cell[:_LONGEST], name):
                self._place_in_table(mention, name, " ; ".join(filter(None, columns)), place)
                mention.may_be_percent |= order in self._percent_columns and not mention.figure.currency
                mention.may_be_percent &= abs(mention.figure.number) < 1000
                found.append(mention)
        _date_changes(found)
        return found

    def _read_cell(self, cell: str, name: str) -> list[Mention]:
        if not VALUE.fullmatch(cell):
            return read_sentence(cell, self.language).mentions
        counted = YEAR.fullmatch(cell) and not re.search(r"found|year|date|since|matur", name, re.IGNORECASE)
        periods = read_dates(cell) if YEAR.search(cell) and not counted else []
        return [Mention(figure) for figure in read_figures(cell, self.language, dates=periods)]

    def _heading(self, text: str) -> TableLabel:
        if text not in self.headings:
            self.headings[text] = TableLabel(text)
        return self.headings[text]

    def _place_in_table(self, mention: Mention, name: str, column_name: str, place: _Place) -> None:
        row, column, section = self._heading(name), self._heading(column_name), self._heading(place.section)
        notes, caption, figure = self._heading(self._notes), self._heading(self.caption), mention.figure
        mention.row, mention.name, mention.section = row.terms, name, place.section if section.terms else ""
        mention.label |= row.terms | column.terms | section.terms
        mention.context |= notes.terms | self._caption_terms
        mention.measure = mention.measure or next(
            filter(None, (only_measure(h.terms) for h in (row, column, section))), ""
        )
        if not mention.label and only_measure(notes.terms):  # The "Total" of a table that is headed "Revenue".
            mention.measure = only_measure(notes.terms)
            mention.label = notes.terms
        mention.when = mention.when.within(column.when).within(row.when).within(section.when)
        if not mention.when.years:
            header = self._heading(" ; ".join(cell for cells in place.headers for cell in cells))
            mention.when = mention.when.within(TimeScope(header.when.periods or caption.when.periods), inferred=True)
        if not mention.when.months and len(notes.when.months) == 1 and not notes.when.years:
            mention.when = replace(mention.when, periods=mention.when.periods + notes.when.periods)
        if notes.when.length and not mention.when.length:
            mention.when = replace(mention.when, length=notes.when.length)
        mention.sign = sign_of(figure, words_of(name), mention.measure, in_table=True)
        mention.currency = figure.currency or row.currency or column.currency or self.currency
        mention.may_be_percent = not figure.currency and bool(_PERCENT.search(f"{name} {column_name} {place.section}"))
        if CHANGE.search(column_name) or ((figure.kind != "number" or name.startswith("%")) and CHANGE.search(name)):
            mention.role, mention.direction = "change", mention.sign
        elif _NET_MOVE.match(name):
            mention.direction = mention.sign
        elif mention.measure and not mention.role and not direction_of(words_of(f"{name} {place.section}")):
            mention.role = "" if self._speaks_of_change or CHANGE.search(f"{name} {place.section}") else "level"
        if not figure.scale and figure.kind == "number":
            mention.scales = next(filter(None, (h.scales for h in (row, column, section, notes, caption))), ())
            mention.scales = _scales_for_row(mention, f"{name} {place.section} {column_name}", bool(row.scales))


def _scales_for_row(mention: Mention, names: str, has_own_unit: bool) -> tuple[int, ...]:
    """A table "in millions" still counts people in ones, and shares in whatever its note goes on to say."""
    if _CENTS.search(names):
        return (-2,)
    if has_own_unit:
        return mention.scales
    heads = (
        mention.measure == measure("employees") and not mention.figure.currency and measure("cost") not in mention.label
    )
    if heads or (_PER_UNIT.search(names) and abs(mention.figure.number) < 1000):
        return (0,)
    if re.search(r"shares|number of", names, re.IGNORECASE) and mention.scales:
        return (*mention.scales[::-1], 0)
    return mention.scales[:1]


def _date_changes(row: list[Mention]) -> None:
    """A change belongs to the later of the years that it compares: those of its column, or those on its two sides."""
    for at, mention in enumerate(row):
        if mention.role != "change" or len(mention.when.years) < 2:
            continue
        sides = [other.when for other in row[max(at - 1, 0) : at + 2] if other.role != "change"]
        is_between = len(sides) == 2 and all(len(side.years) == 1 and not side.inferred for side in sides)
        years = sides[0].years | sides[1].years if is_between and mention.when.inferred else mention.when.years
        if len(years) == 2:
            later = tuple(period for period in mention.when.periods if period.year in (0, max(years)))
            mention.when = replace(mention.when, periods=later, inferred=mention.when.inferred and not is_between)
