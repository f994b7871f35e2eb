"""The names in a list of companies, however it was saved."""

import asyncio
import re
from dataclasses import dataclass, field

from briefroom.models import InputError
from briefroom.readers.reading import read
from briefroom.records.importing.columns import names_company, recognise
from briefroom.records.importing.files import read_sheets
from briefroom.records.importing.tables import TOTAL, reasons_to_skip
from briefroom.records.importing.values import tidy
from briefroom.settings import Settings
from briefroom.text.names import is_legal_form, parse_name
from briefroom.text.tables import is_row, split_row

MAX_COMPANIES = 1000
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")

# In order of preference: a sheet with the columns Name and Company lists people in the first.
_HEADINGS = (
    "company companies firma firmen unternehmen entreprise société empresa компания организация organisation "
    "organization issuer",
    "client clients account accounts target targets customer customers prospect prospects competitor competitors "
    "supplier suppliers vendor kunde cliente клиент",
    "name names nom nombre название наименование",
    "ticker tickers symbol",
)
_RANKS = {word: rank for rank, words in enumerate(_HEADINGS) for word in words.split()}
_ANY_OTHER_HEADING = _RANKS["name"] + 0.5
_FILLERS = frozenset("list of the our to brief legal full stock de la".split())
_LIST_MARK = re.compile(r"(?:[-*+•–]|\d{1,4}[.)]) +(?:\[[ x]\] +)?")
_RULE = re.compile(r"[-=_|: ]+")


@dataclass
class _TypedList:
    """A line outside any table is a row of one cell."""

    rows: list[list[str]] = field(default_factory=list)

    def header(self, column: str | None) -> tuple[int, int] | None:
        """The row and the column of the heading over the names."""
        found = [
            (len(row) == 1, number, rank, index)
            for number, row in enumerate(self.rows[:10])
            for index, cell in enumerate(row)
            if (rank := _rank(cell, column)) is not None and (column or self._may_head(number, index))
        ]
        return (min(found)[1], min(found)[3]) if found else None

    def _may_head(self, number: int, index: int) -> bool:
        """Target is also a company, and Customer may be a value in a column of relations."""
        row, above, below = self.rows[number], self.rows[:number], self.rows[number + 1 : number + 20]
        if len(row) == 1:
            return number < 2 and not _is_also_a_company(row[0])
        is_first = all(len(other) != len(row) or not other[index] for other in above)
        return is_first and _are_names([cell for other in below for cell in other[index : index + 1]])

    def names_below(self, row: int, index: int) -> list[str]:
        heading = self.rows[row]
        rows = [cells for cells in self.rows[row + 1 :] if (len(cells) > 1 or len(heading) == 1) and cells != heading]
        # Only a last row with other cells left blank is a sum, for Total is a company too.
        if rows and TOTAL.fullmatch(_name_at(rows[-1], index)) and "" in rows[-1]:
            rows.pop()
        return [_name_at(cells, index) for cells in rows]


async def read_names(data: bytes, file_name: str, settings: Settings, column: str | None = None) -> list[str]:
    """In the list's order, each company once. `column` is the heading over the names, where it is no usual one."""
    names = await asyncio.to_thread(_exported_names, data, file_name, settings, column)
    if names is None:
        names = await _typed_names(data, file_name, settings, column)
    unique: dict[tuple[str, str], str] = {}
    for name in filter(None, names):
        if (parsed := parse_name(name)).key:
            unique.setdefault((parsed.key, parsed.family), name)
    if not unique:
        raise InputError(f"{file_name} names no company. Put one name on each line, or in a column headed Company.")
    if len(unique) > MAX_COMPANIES:
        raise InputError(f"{file_name} names {len(unique):,} companies, and the limit is {MAX_COMPANIES:,}.")
    return list(unique.values())


def _exported_names(data: bytes, file_name: str, settings: Settings, column: str | None) -> list[str] | None:
    """Those of a regular table, read as an import reads it. None if the file is looser than that."""
    if not file_name.lower().endswith(_TABLE_SUFFIXES):
        return None
    try:
        sheets = read_sheets(file_name, data, {"name": column} if column else {}, settings.files.max_megabytes)
    except InputError:
        return None
    for sheet in sheets:
        ranks = {heading: rank for heading in sheet.headings if (rank := _rank(heading, column)) is not None}
        if not ranks or len(sheet.headings) < 2:
            continue
        heading, skipped = min(ranks, key=ranks.__getitem__), reasons_to_skip(sheet, {}, None)
        names = [str(tidy(row.values.get(heading, ""))) for at, row in enumerate(sheet.rows) if at not in skipped]
        is_regular = not any(row.has_extra_cells for row in sheet.rows)
        return [" ".join(name.split()) for name in names] if is_regular and (column or _are_names(names[:20])) else None
    return None


async def _typed_names(data: bytes, file_name: str, settings: Settings, column: str | None) -> list[str]:
    """Those of any document: in lines, in a list, or in a table that may have no header."""
    document = await read(data, name=file_name, url=file_name, kind="file", settings=settings)
    starts = [place.offset for place in document.places if place.label.startswith("sheet ")] or [0]
    sheets = [_sheet(document.text[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    sheets = [sheet for sheet in sheets if sheet.rows]
    for sheet in sheets:
        if at := sheet.header(column):
            return sheet.names_below(*at)
    if column:
        raise InputError(f"{file_name} has no column headed {column}.")
    rows = sheets[0].rows if sheets else []
    first = next((row for row in rows if len(row) > 1), [])
    # Its first column could hold anything, such as the names of people, and they would be searched for.
    if len(rows) > 1 and any(len(cell) > 3 and recognise(cell) and not names_company(cell) for cell in first):
        raise InputError(f"{file_name} has no column headed Company. Name one with --column: {', '.join(first[:40])}.")
    return _unheaded(rows)


def _sheet(text: str) -> _TypedList:
    sheet = _TypedList()
    for line in map(str.strip, text.split("\n")):
        if is_row(line) and not _RULE.fullmatch(line):
            sheet.rows.append([cell.replace("\\|", "|") for cell in split_row(line)] or [""])
        elif line and not line.startswith(("#", "```")) and not _RULE.fullmatch(line):
            mark = _LIST_MARK.match(line)
            sheet.rows.append([cell.strip() for cell in line[mark.end() if mark else 0 :].split("\t")])
    return sheet


def _rank(cell: str, column: str | None) -> float | None:
    if column:
        return 0 if cell.casefold() == column.strip().casefold() else None
    words = [word for word in re.findall(r"[^\W_]+", cell[:100].casefold()) if word not in _FILLERS]
    if words and all(word in _RANKS for word in words):
        return min(map(_RANKS.__getitem__, words))
    return _ANY_OTHER_HEADING if names_company(cell) and not any(map(str.isdigit, cell)) else None


def _are_names(cells: list[str]) -> bool:
    return all(_rank(cell, None) in (None, 0) or _is_also_a_company(cell) for cell in cells)


def _is_also_a_company(cell: str) -> bool:
    return cell.casefold() == "target"


def _unheaded(rows: list[list[str]]) -> list[str]:
    if len(rows) == 1:
        cells = [part.strip() for cell in rows[0] for part in re.split("[,;]", cell)]
        return [_name_at(cells, index) for index, cell in enumerate(cells) if not _is_legal_form(cell)]
    return [
        _name_at(row, next((index for index, cell in enumerate(row) if any(map(str.isalpha, cell))), 0)) for row in rows
    ]


def _name_at(cells: list[str], index: int) -> str:
    """In a CSV file typed by hand, the comma of "Apple, Inc." starts another cell."""
    name, following, *_ = [*cells[index : index + 2], "", ""]
    name = f"{name}, {following}" if name and _is_legal_form(following) else name
    name = " ".join(name.split()).strip("*,; ")
    # The quotes of ООО "Ромашка" are part of its name.
    return name.strip('"“”') if name.startswith(('"', "“")) or name.count('"') == 1 else name


def _is_legal_form(cell: str) -> bool:
    # Two capitals with no dots are more likely a country or a ticker: SE, CO, AS.
    return is_legal_form(cell) and not (len(cell) == 2 and cell.isupper())
