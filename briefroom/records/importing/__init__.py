"""Company records from the files that people keep. An import stores all of a file's records or none."""

from collections.abc import Callable, Mapping

from briefroom.models import InputError
from briefroom.records import CompanyRecord, open_records
from briefroom.records.importing.columns import MappedColumn, resolve_mapping
from briefroom.records.importing.converting import Converter
from briefroom.records.importing.files import read_sheets
from briefroom.records.importing.report import FileReport, some_of
from briefroom.records.importing.tables import Sheet
from briefroom.task import Task
from briefroom.text.names import parse_name

__all__ = ["FileReport", "import_file"]

_PROGRESS_EVERY = 500
_SAMPLE_ROWS = 200


def import_file(
    task: Task,
    name: str,
    data: bytes,
    *,
    mapping: Mapping[str, str] | None = None,
    update: bool = False,
    dry_run: bool = False,
    shared: bool = False,
    decimal: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> FileReport:
    """Blocks. `mapping` pairs fields with columns, either way round. `progress` gets the steps done and their total."""
    report, tell = FileReport(dry_run=dry_run), progress or (lambda done, total: None)
    sheets = [
        sheet for sheet in read_sheets(name, data, mapping or {}, task.settings.files.max_megabytes) if sheet.rows
    ]
    if not sheets:
        raise InputError(f"{name} holds no company records. Nothing was imported.")
    mapped = resolve_mapping(mapping or {}, list(dict.fromkeys(one for sheet in sheets for one in sheet.headings)))
    chosen = _company_sheets(name, sheets, mapped, decimal, report)
    rows, records = sum(len(sheet.rows) for sheet, _ in chosen), list[CompanyRecord]()
    for done, record in enumerate(record for _, converter in chosen for record in converter.records()):
        if record:
            records.append(record)
        if done % _PROGRESS_EVERY == 0:
            tell(done, 2 * rows)
    if not records:
        first = report.skipped[0]
        raise InputError(
            f"No row of {name} is a company; row {first.row} is not, as {first.reason}. Nothing was imported."
        )
    stored = open_records(task, shared=shared).add(
        records, update=update, dry_run=dry_run, progress=lambda done: tell(rows + done, 2 * rows)
    )
    tell(2 * rows, 2 * rows)
    return report.model_copy(update=dict(stored))


def _company_sheets(
    name: str, sheets: list[Sheet], mapped: Mapping[str, MappedColumn], decimal: str | None, report: FileReport
) -> list[tuple[Sheet, Converter]]:
    """The sheet with the most known columns, and those like it. A sheet of contacts has a "Name" column too."""
    pairs = [(sheet, Converter(sheet, mapped, decimal, report)) for sheet in sheets]
    named = [(sheet, converter) for sheet, converter in pairs if "name" in converter.plan]
    if not named:
        sheet = max(sheets, key=lambda sheet: len(sheet.rows))
        if not sheet.headings:
            raise InputError(f"{name} holds no company records. Nothing was imported.")
        raise InputError(
            f'{name} has no usual heading for the company name. Add --map "name={_likely_name(sheet)}",'
            f" or choose another of: {some_of(sheet.headings, 40)}. Nothing was imported."
        )
    best = max((set(converter.plan) for _, converter in named), key=len)
    chosen = [(sheet, converter) for sheet, converter in named if 3 * len(best & set(converter.plan)) > 2 * len(best)]
    if left := [sheet.name for sheet in sheets if not any(sheet is taken for taken, _ in chosen)]:
        report.notes.append(f"Sheets that were left out, since their columns differ: {some_of(left)}.")
    if len(chosen) == 1:
        chosen[0][0].name = ""
    return chosen


def _likely_name(sheet: Sheet) -> str:
    """The column with the most different texts, above all texts that end in a legal form."""

    def likeness(heading: str) -> int:
        cells = (row.values.get(heading) for row in sheet.rows[:_SAMPLE_ROWS])
        texts = {
            cell for cell in cells if isinstance(cell, str) and sum(map(str.isalpha, cell[:50])) > len(cell[:50]) / 2
        }
        return sum(1 + 3 * bool(parse_name(text).family) for text in texts)

    return max(sheet.headings, key=likeness)
