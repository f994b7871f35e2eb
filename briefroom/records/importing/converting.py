"""A sheet's rows as company records, and the reason for each row that is not one."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from briefroom.models import InputError
from briefroom.records import CompanyRecord
from briefroom.records.importing import values
from briefroom.records.importing.columns import (
    FIELDS,
    LISTS,
    MONEY,
    PLACE,
    QUANTITIES,
    MappedColumn,
    Plan,
    plan_columns,
)
from briefroom.records.importing.report import FileReport, Skipped
from briefroom.records.importing.tables import ImportedRow, Sheet, reasons_to_skip, year_heading
from briefroom.text.dates import day_comes_first, read_day
from briefroom.text.names import parse_name
from briefroom.text.patterns import lazy
from briefroom.text.units import Unit, currency_named, split_unit

_UNIT_REMARK = re.compile(r"\(([^()]*)\)|\b(?:in|en|в) ([^;()]*)")
_BARE_AMOUNT = re.compile(r"-?[\d,.]+(?: \(\d{4}\))?")
# A spreadsheet may write 1976 as "1,976" or "1976.0".
_YEAR_AS_A_NUMBER = lazy(r"([12])[.,' \xa0]?(\d{3})(?:[.,]0+)?")
_YES = ("true", "yes", "y", "1", "x", "ja", "wahr", "oui", "да")


class Converter:
    """Notes what it did in `report`."""

    def __init__(
        self, sheet: Sheet, mapped: Mapping[str, MappedColumn], decimal: str | None, report: FileReport
    ) -> None:
        self._sheet, self._mapped, self._decimal, self._report = sheet, mapped, decimal, report
        self.plan = plan_columns(sheet.headings, mapped)
        self._dated_by = year_heading(sheet, self.plan)
        self._plans: dict[tuple[str, ...], Plan] = {}
        self._marks: dict[str, str | None] = {}
        self._stated = _stated_in(sheet.titles)
        self._used: dict[str, dict[str, None]] = {}
        self._kept: dict[str, None] = {}
        self._without_unit: dict[str, str] = {}
        dated = [column.heading for column in self.plan.get("as_of", [])]
        self._day_first = day_comes_first(row.values.get(heading) for heading in dated for row in sheet.rows)
        self._unread_dates = 0

    def records(self) -> Iterator[CompanyRecord | None]:
        """One item a row, so that progress can be counted."""
        reasons = reasons_to_skip(self._sheet, self.plan, self._dated_by)
        for index, row in enumerate(self._sheet.rows):
            outcome = reasons.get(index) or self._record(row)
            if isinstance(outcome, str):
                self._report.skipped.append(Skipped(row=row.number, reason=outcome, sheet=self._sheet.name))
            yield None if isinstance(outcome, str) else outcome
        self._write_notes()

    def _record(self, row: ImportedRow) -> CompanyRecord | str:
        plan, cells = self._plan_for(row), dict(row.values)
        fields: dict[str, Any] = {}
        for field, columns in plan.items():
            for column in columns:
                is_open = field in LISTS or (field in FIELDS and field not in fields)
                if is_open and column.heading in cells and self._fill(fields, column, row, plan):
                    del cells[column.heading]
                    self._used.setdefault(field, {})[column.heading] = None
        if "name" not in fields:
            return "it has no name"
        self._fill_from_helpers(fields, cells, plan)
        for heading, value in cells.items():
            self._kept[heading] = None
            fields[f"{heading} (internal)" if heading in FIELDS else heading] = values.tidy(value)
        try:
            return CompanyRecord.model_validate(fields)
        except ValidationError as error:
            problem = error.errors()[0]
            reason = problem["msg"].removeprefix("Value error, ")
            return f"its {next(iter(problem['loc']), 'text')} cannot be used: {reason[:1].lower()}{reason[1:]}"

    def _plan_for(self, row: ImportedRow) -> Plan:
        """In JSON each record has its own keys."""
        if self._sheet.is_grid:
            return self.plan
        if (keys := tuple(row.values)) not in self._plans:
            self._plans[keys] = plan_columns(keys, self._mapped)
        return self._plans[keys]

    def _fill(self, fields: dict[str, Any], column: MappedColumn, row: ImportedRow, plan: Plan) -> bool:
        """False if the value does not suit the field, and so stays an internal one."""
        field, cell = column.field, row.values[column.heading]
        value = cell if isinstance(cell, values.Money) and field in QUANTITIES else values.tidy(cell)
        is_word = field in ("name", "stock_symbol") and str(value).isalpha() and value not in ("null", "NULL", "NaN")
        if values.is_nothing(value) and not is_word:
            return True
        if field in LISTS:
            items = values.listed(value, field)
            value = [*fields.get(field, []), *(item if isinstance(item, str | dict) else str(item) for item in items)]
        elif field in QUANTITIES:
            value = self._amount(value, column, row, plan)
        elif field == "as_of":
            value = read_day(value, self._day_first)
            self._unread_dates += value is None
        else:
            value = _single(value, field)
        if value is None or (field not in (*LISTS, "synthetic") and isinstance(value, dict | list | bool)):
            return False
        fields[field] = value
        return True

    def _amount(self, value: Any, column: MappedColumn, row: ImportedRow, plan: Plan) -> Any:
        if isinstance(value, str) and not any(map(str.isdigit, value)):
            return None  # Under "Sales", a CRM may name who sells.
        unit, of_row = column.unit, _unit_of_row(row, plan, self._dated_by)
        if column.field in MONEY:
            # A heading that states any unit is not multiplied by a scale from above the table.
            above = self._stated if unit[:2] == Unit()[:2] else Unit(currency=self._stated.currency)
            unit = unit.or_else(of_row).or_else(above)
        else:
            unit = Unit(unit.scale, None, unit.year or of_row.year)
        try:
            found = values.amount(value, unit, self._mark(column), whole=column.field not in MONEY)
        except values.AmbiguousNumberError as error:
            raise InputError(
                f"Row {row.number}, {column.heading}: {error} may have thousands or decimals. Name the decimal mark"
                " with --decimal point or --decimal comma. Nothing was imported."
            ) from None
        if column.field in MONEY and not unit.scale and _BARE_AMOUNT.fullmatch(str(found)):
            self._without_unit[column.heading] = column.field
        return found

    def _mark(self, column: MappedColumn) -> str | None:
        """The column's own values decide, then the other columns, then the habits of English files."""
        if self._decimal:
            return self._decimal
        if not self._marks:
            whole = {one.heading for one in self.plan.get("employees", []) if not one.unit.scale}
            cells: dict[str, list[Any]] = {heading: [] for heading in self._sheet.headings}
            for row in self._sheet.rows[:2000]:
                for heading, value in row.values.items():
                    cells[heading].append(value)
            self._marks = {name: values.decimal_mark(found, whole=name in whole) for name, found in cells.items()}
            measured = {self._marks[one.heading] for field in QUANTITIES for one in self.plan.get(field, [])} - {None}
            shown = measured or set(self._marks.values()) - {None}
            self._marks[""] = shown.pop() if len(shown) == 1 else None
        usual = "." if column.english and self._sheet.separator != ";" else None
        return self._marks[column.heading] or self._marks[""] or usual

    def _fill_from_helpers(self, fields: dict[str, Any], cells: dict[str, Any], plan: Plan) -> None:
        def given(part: str) -> dict[str, str]:
            found = {column.heading: values.tidy(cells.get(column.heading)) for column in plan.get(part, [])}
            return {name: text for name, text in found.items() if isinstance(text, str) and not values.is_nothing(text)}

        if given("city"):
            place = {heading: text for part in PLACE for heading, text in given(part).items()}
            fields["headquarters"] = ", ".join(dict.fromkeys(place.values()))
            self._used.setdefault("headquarters", {}).update(dict.fromkeys(place))
            for heading in place:
                del cells[heading]
        for other in given("other_names").values():
            own, key = parse_name(str(fields["name"])).key, parse_name(other).key
            if key != own and len(key) > 2 and (key in own or own in key):
                fields["aliases"] = [*fields.get("aliases", []), other]

    def _write_notes(self) -> None:
        report = self._report
        for field, headings in sorted(self._used.items(), key=lambda entry: FIELDS.index(entry[0])):
            report.columns[field] = list(dict.fromkeys([*report.columns.get(field, []), *headings]))
        report.internal_columns = list(dict.fromkeys([*report.internal_columns, *self._kept]))
        if self._stated != Unit() and self._used.keys() & set(MONEY):
            report.notes.append("Amounts with no unit of their own took the one that is stated above the table.")
        if not self._sheet.encoding.startswith("utf"):
            report.notes.append(
                f"The encoding, {self._sheet.encoding}, is a guess. If letters look wrong, save the file as UTF-8."
            )
        if self._unread_dates:
            report.notes.append(
                f"{self._unread_dates:,} unclear date(s) were kept as text. Write them like 2024-03-15."
            )
        if self._without_unit:
            heading, field = min(self._without_unit.items(), key=lambda entry: MONEY.index(entry[1]))
            report.notes.append(
                f"No unit is stated for {', '.join(self._without_unit)}, so none was given. To state one, import with"
                f' --update and, for example, --map "{field}={heading} (USD million)".'
            )


def _unit_of_row(row: ImportedRow, plan: Plan, dated_by: str | None) -> Unit:
    """What its currency, scale and year columns say."""
    headings = [plan[helper][0].heading if helper in plan else None for helper in ("currency", "scale")]
    currency, scale, year = (str(row.values.get(one, "")) if one else "" for one in (*headings, dated_by))
    rest, scaled = split_unit(scale) if scale else ("", Unit())
    # A "Unit" may also be a business unit, such as "M & A" or just "B".
    is_scale = rest.strip("()[]. ") in ("", "in") and len(scale.strip()) > 1
    named = Unit(0, currency_named(currency) if currency else None, split_unit(year)[1].year if year else "")
    return named.or_else(scaled) if is_scale else named


def _single(value: Any, field: str) -> Any:
    if field == "synthetic":
        return str(value).casefold() in _YES
    if field == "founded" and isinstance(value, str) and (year := _YEAR_AS_A_NUMBER.fullmatch(value)):
        return int(year[1] + year[2])
    if isinstance(value, dict) and field in ("headquarters", "ceo"):
        # Anything else in such an object, like a private telephone number, must not become public.
        parts = [value.get(key) for key in ("name", "city", "state", "country")]
        return ", ".join(part for part in parts if isinstance(part, str)) or None
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return value


def _stated_in(titles: list[str]) -> Unit:
    """A remark such as "in EUR million". A title's "over $1 billion" says nothing of the cells."""
    for title in titles:
        for remark in _UNIT_REMARK.finditer(title[:500]):
            rest, unit = split_unit(remark[1] or remark[2] or "")
            only_unit = set(re.findall(r"\w+", rest.lower())) <= {"in", "of", "figures", "amounts", "all", "de"}
            if only_unit and (unit.scale or unit.currency):
                return unit._replace(year="")
    return Unit()
