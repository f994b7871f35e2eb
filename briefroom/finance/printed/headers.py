"""A table's header: which of its columns hold the group's reported amounts for a whole year."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from briefroom.finance.printed.labels import fits, says
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.patterns import blank, lazy
from briefroom.text.units import Unit, split_unit, unit_notes

_LONGEST_HEADING = 110
_STACKED_ROWS = 5
_YEAR = lazy(r"(?:19|20)\d\d|(?:FY|GJ) ?['’]?\d\d|\d/\d\d?/\d\d|\d\.\d\d?\.\d\d|[a-z][ -]\d\d$")
_RAISED = lazy("[⁰¹²³⁴-⁹˒*]")
_SHORT_DATE = lazy(r"(?<![\d.])(\d\d?\.\d\d?\.|\d\d?[ -][A-Z][a-z]{2}[ -])(\d\d)(?![\d.])")
_RANGE = lazy(r"\s?(?:[-–—/]|to|bis|au|al|по)\s?", re.I)
_SHORT_RANGE = lazy(r"(?<![\d.])\d\d?\.(\d\d?)\.?\s?(?:[-–—]|bis)\s?$")
_LISTING = lazy(r"\b(?:and|und|et|y|и|to|vs)\b", re.I)
_FIGURE = lazy(r"\d[\d.,]{2}")
# A unit such as "£000" or "EUR 1,000", a length such as "52 weeks", and a day such as "31.12.".
_NO_FIGURE = lazy(
    r"(?<![\d,.])000|(?<=[A-Z€$£] )1[ ,.]?000|\b1[ ,.]?000(?= [A-Z€$£])"
    r"|\b\d\d[ -](?i:weeks?|months?|wochen|monate|mois|meses|месяц\w*)|\d\d?\.\d\d?\.(?!\d)"
)
_ESTIMATE = lazy(r"\d\d(?:[efbp]| ?\(?[EFBP])(?!\w)")
_COUNTED = lazy(r"(\d\d?)[ -](weeks?|months?|monate|mois|meses|месяц)|\b(?:[QH][1-4]|[369]M)(?![a-z])", re.I)
_NOTES = lazy(r"\W*(?:notes?|anhang\w*)\b", re.I)


class ColumnHeading(NamedTuple):
    """What stands over one column of numbers, which may be a year's, a change's or a segment's."""

    cell: int
    text: str
    when: DateMention | None = None
    is_short: bool | None = None
    """Whether it says that it covers something other than a year; None if it does not say."""

    @property
    def unit(self) -> Unit:
        return (unit_notes(self.text) or [Unit()])[0].or_else(split_unit(self.text)[1])


@dataclass(frozen=True)
class Column:
    heading: int
    """Its place among the header's headings."""
    year: int
    month: int
    day: int
    unit: Unit
    text: str


@dataclass(frozen=True)
class Header:
    corner: str
    headings: list[ColumnHeading]
    columns: list[Column]
    is_aligned: bool
    """Each heading has a cell of its own."""
    note_cells: list[int]

    @property
    def years(self) -> list[int]:
        """The places of the headings that name a time."""
        return [at for at, heading in enumerate(self.headings) if heading.when]

    def readings(self) -> Iterator[tuple[int, list[int]]]:
        """How many values a row may have, and which of them are then those of `columns`."""
        wanted = [column.heading for column in self.columns]
        yield len(self.headings), wanted
        yield len(self.years), [self.years.index(place) for place in wanted]
        # British accounts give each year an inner column for the parts and an outer one for their total.
        years = [year for year, _ in groupby(heading.when.year for heading in self.headings if heading.when)]
        if years == [column.year for column in self.columns]:
            yield len(years), list(range(len(years)))


def read_header(block: list[list[str]], at: int, above: list[str]) -> Header | None:
    """If row `at` of a table is a header. `above` are the lines before it."""
    cells = block[at]
    if len(block) == 1:
        cells = _cells_of_a_line(" ".join(cells))
    if not _is_header(cells):
        return None
    stacked = _stacked(block, at) if len(block) > 1 else cells
    # Headings that ran into one cell are repeated over each column that they span.
    own = [at for at in range(1, len(cells)) if cells[at] != cells[at - 1] or not _lists_times(_plain(cells[at]))]
    headings = [one for place in own for one in _headings(place, cells[place], stacked[place])]
    first = _headings(0, cells[0], cells[0])
    years = {heading.when.year for heading in headings if heading.when}
    # A header that stands apart from its table has no cell over the labels, and one may run into that cell.
    if first and first[0].when and first[0].when.year in (max(years, default=0) + 1, min(years, default=0) - 1):
        headings[:0] = [first[0]._replace(text=cells[0][first[0].when.start :])]
    headings = _with_totals(_with_prior_year(headings))
    if not any(heading.when for heading in headings):
        return None
    is_aligned = len({heading.cell for heading in headings} - {0}) == len(headings)
    notes = [place for place, text in enumerate(stacked) if place and _is_for_notes(text)]
    return Header(stacked[0], headings, _columns(headings, [*above[-4:], stacked[0]]), is_aligned, notes)


def _dates(text: str) -> list[DateMention]:
    return [date for date in read_dates(text) if date.year]


def _lists_times(cell: str) -> bool:
    return len(dates := _dates(cell)) > 1 and not _is_a_range(cell, dates)


def _is_a_range(text: str, dates: list[DateMention]) -> bool:
    return len(dates) == 2 and bool(_RANGE.fullmatch(text, dates[0].end, dates[1].start))


def _holds_a_figure(cell: str) -> bool:
    rest = blank(cell := _plain(cell), [(date.start, date.end) for date in read_dates(cell)], " ")
    return bool(_FIGURE.search(_NO_FIGURE.sub("", rest))) or (rest.strip() == cell and cell.isdigit() and cell != "000")


def _plain(cell: str) -> str:
    return _SHORT_DATE.sub(lambda date: f"{date[1].replace('-', ' ')}20{date[2]}", _RAISED.sub("", cell))


def _cells_of_a_line(line: str) -> list[str]:
    """As in "December 31, 2022 2021". A sentence or a title that lists years is no header."""
    dates = _dates(line := _plain(line)) if len(line) <= _LONGEST_HEADING and len(_YEAR.findall(line)) > 1 else []
    gaps = [line[before.end : after.start] for before, after in pairwise(dates)]
    if not gaps or line.endswith(".") or any(len(gap) > 20 or "," in gap or _LISTING.search(gap) for gap in gaps):
        return []
    if _is_a_range(line, dates):
        return []
    ends = [date.start for date in dates[1:]]
    return [line[: dates[0].start], *(line[date.start : end] for date, end in zip(dates, [*ends, None], strict=True))]


def _is_header(cells: list[str]) -> bool:
    """It names years, and holds no other number. Amounts may look like years, but not like years in a row."""
    if not any(_YEAR.search(cell) for cell in cells[1:]) or any(len(cell) > _LONGEST_HEADING for cell in cells[1:]):
        return False
    years = {date.year for cell in cells[1:] for date in _dates(_plain(cell))}
    return (
        bool(years)
        and not any(map(_holds_a_figure, cells[1:]))
        and all(later - year <= 2 for year, later in pairwise(sorted(years)))
    )


def _stacked(block: list[list[str]], at: int) -> list[str]:
    """Each cell with what stands above and below it in the header. A heading above holds until the next one."""
    stacked = [_plain(cell) for cell in block[at]]
    for step in (-1, 1):
        for other in range(at + step, at + step * (_STACKED_ROWS + 1), step):
            row = block[other] if 0 <= other < len(block) else []
            if not any(row[1:]) or any(map(_holds_a_figure, row[1:])):
                break
            held = ""
            for place, cell in enumerate(row[: len(stacked)]):
                held = _plain(cell) or (held if step < 0 and place > 1 and stacked[place] else "")
                stacked[place] = f"{held} {stacked[place]}".strip() if step < 0 else f"{stacked[place]} {held}".strip()
    return stacked


def _headings(place: int, cell: str, text: str) -> list[ColumnHeading]:
    dates = _dates(cell := _plain(cell))
    if not dates:
        return [ColumnHeading(place, text)] if text and not _is_for_notes(cell or text) else []
    if says("change_column", text) or "%" in text:
        return [ColumnHeading(place, text)]
    if span := next((_dates(one) for one in (cell, text) if _is_a_range(one, _dates(one))), None):
        first, last = span
        months = 12 * (last.year - first.year) + last.month - first.month
        is_no_year = not 11 <= months <= 13 if first.month and last.month else None
        # "2024/2023" heads a change.
        return [ColumnHeading(place, text, last if last.year >= first.year else None, is_no_year)]
    if len(dates) > 1:
        return [ColumnHeading(place, cell[date.start : date.end], date) for date in dates]
    # The day may stand in the row above the year, or apart from it in the cell.
    day = next((date for date in reversed(read_dates(text)) if date.month), dates[0])
    when = dates[0] if dates[0].month else replace(dates[0], month=day.month, day=day.day)
    since = _SHORT_RANGE.search(cell[: when.start])
    return [ColumnHeading(place, text, when, (when.month - int(since[1])) % 12 < 11 if since else _is_short(text))]


def _is_for_notes(text: str) -> bool:
    return (bool(_NOTES.match(text)) or fits("note_column", text)) and not _YEAR.search(text)


def _is_short(text: str) -> bool | None:
    if counted := _COUNTED.search(text):
        return not counted[1] or int(counted[1]) < (52 if counted[2].lower().startswith("week") else 12)
    return True if says("part_of_a_year", text) else False if says("whole_year", text) else None


def _with_prior_year(headings: list[ColumnHeading]) -> list[ColumnHeading]:
    """German accounts head their second column "Vorjahr"."""
    dated = next((heading.when for heading in headings if heading.when), None)
    return [
        heading._replace(when=replace(dated, year=dated.year - 1))
        if dated and not heading.when and says("prior_year", heading.text) and not says("change_column", heading.text)
        else heading
        for heading in headings
    ]


def _with_totals(headings: list[ColumnHeading]) -> list[ColumnHeading]:
    """A year that stands over "Before exceptional items", "Exceptional items" and "Total" belongs to the last."""
    dated = [heading for heading in headings if heading.when]
    totals = [heading for heading in headings if re.search(r"(?i)\btotal\b", heading.text)]
    if len(totals) != len(dated) or len({heading.when.year for heading in dated if heading.when}) < len(dated):
        return headings
    moved = {total: total._replace(when=year.when) for total, year in zip(totals, dated, strict=True)}
    return [moved.get(heading, heading._replace(when=None)) for heading in headings]


def _columns(headings: list[ColumnHeading], above: list[str]) -> list[Column]:
    """One for each year, in the order of the page."""
    runs = _runs(headings)
    lengths, owners = _spans(above), _owners(above)
    currencies = Counter(heading.unit.currency for heading in headings if heading.when)
    best: dict[int, tuple[tuple[bool, ...], Column]] = {}
    for number, run in enumerate(runs):
        stated = next((headings[at].is_short for at in run if headings[at].is_short is not None), None)
        if stated is None and lengths:
            stated = lengths[number] if len(lengths) == len(runs) else all(lengths)
        of_the_parent = any(_is_of_the_parent(headings[at].text) for at in run)
        of_the_parent |= len(owners) == len(runs) > 1 and owners[number]
        for at in run:
            heading, when = headings[at], headings[at].when
            assert when
            is_short = stated if heading.is_short is None else heading.is_short
            if is_short or _ESTIMATE.search(heading.text) or says("not_reported", heading.text):
                continue
            unit = heading.unit
            # A translation for convenience is given for one year only.
            is_own = currencies[unit.currency] == max(currencies.values())
            is_adjusted, is_total = says("adjusted", heading.text), says("total_column", heading.text)
            preference = not of_the_parent, is_own, not is_adjusted, is_total
            if when.year not in best or preference > best[when.year][0]:
                best[when.year] = preference, Column(at, when.year, when.month, when.day, unit, heading.text)
    return sorted((column for _, column in best.values()), key=lambda column: column.heading)


def _runs(headings: list[ColumnHeading]) -> list[list[int]]:
    """The dated headings, parted where a year comes again: a quarter's two years, and then the whole year's."""
    runs: list[dict[int, int]] = [{}]
    for at, heading in enumerate(headings):
        if heading.when:
            if heading.when.year in runs[-1]:
                runs.append({})
            runs[-1][heading.when.year] = at
    return [list(run.values()) for run in runs]


def _spans(above: Sequence[str]) -> list[bool]:
    """For each length of time that the nearest line with any names, in order, whether it is less than a year."""
    for line in reversed([line for line in above if len(line) <= _LONGEST_HEADING and not line.endswith(".")]):
        parts = re.split(r"(?i)(?<=ended)|(?<=ending)|(?<=quarter)(?! end)", line)
        ended = [f"{part} ended" for part in parts[:-1]] + parts[-1:]
        if found := [is_short for is_short in map(_is_short, ended) if is_short is not None]:
            return found
    return []


def _owners(above: Sequence[str]) -> list[bool]:
    """For a line such as "Group Company" over the columns, whether each word means the parent company."""
    for line in reversed(above):
        words = [word for word in line.split() if fits("of_the_parent", word) or fits("of_the_group", word)]
        named = [fits("of_the_parent", word) for word in words]
        if len(set(named)) > 1 and len(line.split()) <= 2 * len(named) + 1:
            return named
    return []


def _is_of_the_parent(text: str) -> bool:
    return says("of_the_parent", text) and not says("of_the_group", text)
