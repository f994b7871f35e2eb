"""The tables of a report that set amounts under years, each with its title, unit and rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from briefroom.finance.printed.headers import Column, Header, read_header
from briefroom.finance.printed.labels import fits, says
from briefroom.models import Document, Origin
from briefroom.text.dates import YEAR
from briefroom.text.figures import decimal_mark_in, is_ambiguous, parse_number
from briefroom.text.patterns import lazy
from briefroom.text.tables import is_row, is_rule, split_row
from briefroom.text.units import SCALE_LETTERS, SCALE_WORDS, Unit, split_unit, unit_notes, without_unit_notes

TITLES = ("income_title", "balance_title", "cash_flow_title", "other_title")
LINES_ABOVE = 10
_LONGEST_TITLE = 130
_LONGEST_LINE = 400
_LONGEST_PAGE = 15_000
_MOST_COLUMNS = 40
_MOST_ROWS = 250
_PROSE_THAT_ENDS_A_TABLE = 700
_SIGN = r"(?:[A-Z]{0,3}\s?[$€£¥₽₹]|[A-Z]{3})"
_AMOUNT = lazy(
    rf"(?P<lead>[(+\-−–—△▲]?\s?{_SIGN}?\s?[(\-−–]?\s?)(?P<digits>\d(?:[\d.,'’]|\s(?=\d{{3}}(?!\d)))*+)"
    rf"\s?(?P<scale>k|m|M|bn)?\s?{_SIGN}?\s?(?P<close>\)|-)?[*¹²³⁴-⁹]*"
)
_NIL = lazy(rf"{_SIGN}?\s?\(?(?:[-−–—_一]+|[Nn]il)\)?")
_NO_AMOUNT = lazy(
    r"[<>(+\-−–\s]*[\d.,\s]+\)?\s?(?:%|pp|pts?|bps)\)?|[<>]\s?[-−–]?\s?100|[.x*]|n[./]?\s?[amsv]\.?", re.I
)
_NOTE = lazy(
    r"[(\[]?(?:[Nn]ote )?[A-Z]{0,3}[.\s-]?\d{1,2}(?:[.,;/&\s-]{1,3}[A-Z]?\d{1,2}){0,4}\s?\(?[a-z]?\)?\.?[)\]]?"
)
_LETTERS = lazy(r"[^\W\d_]{2}")
_TOKEN = lazy(r"(?:[$€£¥]\s)?\(?\S+(?:\s\))?")
_SCALES = SCALE_LETTERS | SCALE_WORDS


class PrintedLine(NamedTuple):
    cells: list[str]
    block: int
    """The number of the Markdown table that it is a row of; 0 for a line of text."""
    page: Document

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass(eq=False)
class PrintedRow:
    label: str
    cells: list[str]
    """As printed, one for each of the table's columns."""
    page: Document
    headings: list[str]
    """The lines without amounts that stand right above it."""
    section: str
    """The last heading above it."""
    values: list[Decimal | None] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Its label alone, and as the end of one that wraps or of a heading such as "Profit attributable to:"."""
        return [self.label, *([f"{self.section} {self.label}"] if self.section else [])]


@dataclass(eq=False)
class PrintedTable:
    page: Document
    above: list[str]
    """The text before it on its page, and then its header's first cell."""
    columns: list[Column]
    position: int
    """How many lines of the report stand before it."""
    rows: list[PrintedRow] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    """The text between its header and its first row."""
    header_units: list[Unit] = field(default_factory=list)
    """Those that its header names over any column, such as that of a translation into dollars."""

    @cached_property
    def page_lines(self) -> list[str]:
        """The text around it. A file that has no pages is too long for that to be the table's own."""
        lines = self.page.text.split("\n") if len(self.page.text) <= _LONGEST_PAGE else []
        return [line.strip("# ") for line in lines if line and not is_row(line)]

    @property
    def title(self) -> str:
        return next((line for line in reversed(self.above) if title_kind(line)), "")

    @property
    def caption(self) -> list[str]:
        """The lines from its title down to its header, or without a title the last few."""
        start = max((at for at, line in enumerate(self.above) if title_kind(line)), default=len(self.above) - 4)
        return self.above[max(0, start) :]


@lru_cache(maxsize=2000)
def title_kind(line: str) -> str:
    """Which statement a line is the title of, as one of `TITLES`; empty if it is none's."""
    is_title = len(line) <= _LONGEST_TITLE and not line.endswith(".")
    return next((kind for kind in TITLES if says(kind, line)), "") if is_title else ""


def lines_of(page: Document) -> list[PrintedLine]:
    """Of a long table, which is a list and no statement, only the first rows."""
    lines, block, rows = [], 0, 0
    for text in page.text.split("\n"):
        rows = rows + 1 if is_row(text) else 0
        block += rows == 1
        if rows > _MOST_ROWS:
            continue
        if rows:
            cells = [cell.replace("\\|", "|").strip("* ") for cell in split_row(text)[:_MOST_COLUMNS]]
            lines += [PrintedLine(cells, block, page)] if any(cells) and not is_rule(text) else []
        elif text := text.strip("#* \t"):
            lines.append(PrintedLine(_plain_cells(text), 0, page))
    return lines


def _plain_cells(text: str) -> list[str]:
    """A table that was not seen as one leaves lines such as "Revenue 410 465"."""
    if len(text) > _LONGEST_LINE or text[-1] not in "0123456789)-–—":
        return [text]
    tokens = _TOKEN.findall(text)
    count = next(
        (at for at, token in enumerate(reversed(tokens)) if not is_amount(token) or token[-1] == ","), len(tokens)
    )
    return [" ".join(tokens[:-count]), *tokens[-count:]] if count > 1 else [text]


def origin_of(page: Document, label: str) -> Origin:
    """Its place is such as "page 24: Revenue"."""
    part = page.title.removeprefix(page.url.rpartition("#")[0]).lstrip(", ") if "#" in page.url else ""
    return Origin(title=page.title, url=page.url, place=": ".join(filter(None, [part, label])))


def is_amount(cell: str) -> bool:
    return bool(_NIL.fullmatch(cell) or _AMOUNT.fullmatch(cell))


def read_tables(pages: Sequence[Document]) -> list[PrintedTable]:
    """A statement that runs on, under a repeated header or over the page, is one table."""
    tables: list[PrintedTable] = []
    header: Header | None = None
    position = 0
    for page in pages:
        lines = lines_of(page)
        # Only a statement is followed onto the next page, and only for one page.
        last = tables[-1] if tables and tables[-1].title and header else None
        reader = _PageReader(tables, header if last and last.rows and _is_next(last.page, page) else None, position)
        header, position = reader.read(lines), position + len(lines)
    tables = [table for table in tables if len(table.rows) > 1]
    for table in tables:
        _parse_amounts(table)
    return tables


def _is_next(before: Document, page: Document) -> bool:
    numbers = [re.search(r"#page=(\d+)$", one.url) for one in (before, page)]
    return "#sheet=" in page.url or bool(numbers[0] and numbers[1] and 0 < int(numbers[1][1]) - int(numbers[0][1]) <= 2)


class _PageReader:
    def __init__(self, tables: list[PrintedTable], header: Header | None, position: int) -> None:
        self._tables, self._header, self._position = tables, header, position
        self._above: list[str] = []
        """The lines since the last row."""
        self._section = ""
        self._header_block = -1

    def read(self, lines: list[PrintedLine]) -> Header | None:
        """Gives the header that is in force at the page's end."""
        for block, group in groupby(lines, key=lambda line: line.block):
            rows, places = list(group), None
            for at, line in enumerate(rows):
                self._position += 1
                grid, row = ([one.cells for one in rows], at) if block else ([line.cells], 0)
                if header := read_header(grid, row, self._above):
                    self._begin(header, line)
                    places = None
                    continue
                if self._header and block and places is None:
                    places = self._places(rows[at:])
                if not (self._header and self._add_row(line, places if block else None)):
                    self._add_text(line)
        return self._header

    def _begin(self, header: Header, line: PrintedLine) -> None:
        above = [*self._above[-LINES_ABOVE:], line.text if title_kind(line.text) else header.corner]
        last = self._tables[-1] if self._tables and self._header else None
        new = PrintedTable(line.page, above, header.columns, self._position)
        new.header_units = [one.unit for one in header.headings if one.unit.currency]
        if last and not last.rows:
            new.above[:0] = self._tables.pop().above
        elif last and last.title and _same_years(last, new) and (not new.title or _same_title(last, new)):
            new = self._tables.pop()
        self._tables.append(new)
        self._header, self._header_block, self._section = header, line.block, ""
        # The corner may name a side of the balance sheet, as in "Assets, €m".
        self._above = [split_unit(without_unit_notes(header.corner))[0].strip(" |,()")]

    def _add_text(self, line: PrintedLine) -> None:
        self._above.append(line.text)
        if self._header and not self._tables[-1].rows:
            self._tables[-1].below.append(line.text)
        if sum(map(len, self._above)) > _PROSE_THAT_ENDS_A_TABLE:
            self._header = None

    def _places(self, lines: list[PrintedLine]) -> list[int]:
        """Which cell of these rows stands under each of the header's headings. Empty if they cannot be matched."""
        assert self._header
        if lines[0].block == self._header_block and self._header.is_aligned:
            return [heading.cell for heading in self._header.headings]
        used = sorted({at for line in lines for at, cell in enumerate(line.cells) if at and _holds_a_value(cell)})
        notes = [line.cells[used[0]] for line in lines if used and used[0] < len(line.cells)]
        if len(used) == len(self._header.headings) + 1 and all(_NOTE.fullmatch(note) for note in notes if note):
            return used[1:]
        return used if len(used) == len(self._header.headings) else []

    def _add_row(self, line: PrintedLine, places: list[int] | None) -> bool:
        assert self._header
        if not line.block and any(re.fullmatch(YEAR, cell) for cell in line.cells):
            return False  # It is a footer, or a label that wraps after "shares issued: 2025 -".
        notes = self._header.note_cells if line.block == self._header_block else []
        own = ["" if at in notes and _NOTE.fullmatch(cell) else cell for at, cell in enumerate(line.cells)]
        cells = _amounts(own, self._header, places or [])
        # A long label may run into its first amount.
        if not all(cells) or not cells:
            parted = [token for cell in own for token in _with_amount_apart(cell)]
            cells = (_amounts(parted, self._header, []) if len(parted) > len(own) else []) or cells
        if not cells:
            return False
        table = self._tables[-1]
        if not table.rows and unit_notes(line.text) and not any(parse_amount(cell, None) for cell in cells[:1]):
            return False
        if table.rows and any(title_kind(text) not in ("", title_kind(table.title)) for text in self._above):
            # A sheet may hold several statements under one header.
            table = PrintedTable(line.page, [*table.above[-2:], *self._above], table.columns, self._position)
            self._tables.append(table)
        headings = [text for text in self._above[-3:] if text and not unit_notes(text)]
        self._section, self._above = headings[-1] if headings else self._section, []
        if len(table.rows) < _MOST_ROWS:
            table.rows.append(PrintedRow(label_of(line.cells), cells, line.page, headings, self._section))
        return True


def _same_years(first: PrintedTable, second: PrintedTable) -> bool:
    return [column.year for column in first.columns] == [column.year for column in second.columns]


def _same_title(first: PrintedTable, second: PrintedTable) -> bool:
    """As "Balance sheet (continued)" is, and neither the parent's nor the statement of comprehensive income."""
    shorter, longer = sorted((first.title.casefold(), second.title.casefold()), key=len)
    return longer.startswith(shorter)


def label_of(cells: list[str]) -> str:
    """A number such as "IV." or a note's may stand before the label."""
    worded = (
        cell for cell in cells if _LETTERS.search(cell) and not _holds_a_value(cell) and not _NOTE.fullmatch(cell)
    )
    return " ".join(worded)


def _holds_a_value(cell: str) -> bool:
    return is_amount(cell) or bool(_NO_AMOUNT.fullmatch(cell))


def _amounts(cells: list[str], header: Header, places: list[int]) -> list[str]:
    """The cells under the header's years: by their places if they are all filled, and else by counting."""
    wanted = [column.heading for column in header.columns]
    placed = [cells[places[at]] if places[at] < len(cells) else "" for at in wanted] if places else []
    if placed and all(map(is_amount, placed)):
        return placed
    start = next((at + 1 for at, cell in enumerate(cells) if _LETTERS.search(cell) and not _holds_a_value(cell)), 0)
    found = [token for cell in cells[start:] for token in _values_in(cell)]
    has_note = bool(found and _NOTE.fullmatch(found[0]))
    # With as many amounts as years, the first may still be a note's number beside an empty cell.
    is_doubtful = has_note and any(map(is_amount, placed)) and found[0] not in placed
    for count, indexes in header.readings():
        if len(found) == count + 1 and has_note and found[0] not in placed:
            return [found[1:][at] for at in indexes]
        if len(found) == count and not is_doubtful:
            return [found[at] for at in indexes]
    return placed if any(map(is_amount, placed)) else []


def _with_amount_apart(cell: str) -> list[str]:
    label, _, last = cell.rpartition(" ")
    is_grouped = is_amount(last) and bool(re.search(r"\d[,.'’]\d{3}", last))
    return [label, last] if is_grouped and _LETTERS.search(label[-12:]) else [cell]


def _values_in(cell: str) -> Iterator[str]:
    """Narrow columns run into one cell."""
    if _holds_a_value(cell):
        yield cell
    elif all(map(_holds_a_value, tokens := _TOKEN.findall(cell))):
        yield from tokens


def _parse_amounts(table: PrintedTable) -> None:
    mark = decimal_mark([cell for row in table.rows if not is_per_share(row) for cell in row.cells], table.page)
    any_mark = decimal_mark([cell for row in table.rows for cell in row.cells], table.page, share=0)
    for row in table.rows:
        row.values = [parse_amount(cell, any_mark if is_per_share(row) else mark) for cell in row.cells]


def is_per_share(row: PrintedRow) -> bool:
    return any(says("per_share", name) for name in row.names) or fits("eps_diluted", row.label)


def decimal_mark(cells: Sequence[str], page: Document, share: float = 0.3) -> str | None:
    """What 1,234 or 1.234 means among these cells. None, for thousands, unless `share` of them have decimals."""
    digits = [found["digits"] for cell in cells if (found := _AMOUNT.fullmatch(cell))]
    marks = Counter(
        mark for one in digits if not is_ambiguous(one) and (mark := decimal_mark_in(one)) and mark in one
    ).most_common(1)
    if marks and marks[0][1] > share * len(digits):
        return marks[0][0]
    # The reader of workbooks groups no digits.
    return "." if "#sheet=" in page.url and any(len(one) > 3 and one.isdigit() for one in digits) else None


def parse_amount(cell: str, mark: str | None) -> Decimal | None:
    """Brackets, a triangle or a minus on either side make it negative, and a dash is nil."""
    if _NIL.fullmatch(cell):
        return Decimal(0)
    found = _AMOUNT.fullmatch(cell)
    if not found or (number := parse_number(found["digits"].rstrip(".,"), mark)) is None:
        return None
    is_negative = found["close"] or re.search(r"[(\-−–—△▲]", found["lead"])
    return -number if is_negative else number


def own_scale(cell: str) -> int:
    """The power of ten that a cell such as "€465.3m" states itself."""
    found = _AMOUNT.fullmatch(cell)
    return _SCALES[found["scale"].lower()] if found and found["scale"] else 0
