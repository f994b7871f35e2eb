"""What became of each row of an imported file."""

from pydantic import Field

from briefroom.models import Record
from briefroom.records import ImportReport

_SHOWN_ROWS, _SHOWN_NAMES = 20, 10


class Skipped(Record):
    row: int
    reason: str
    sheet: str = ""


class FileReport(ImportReport):
    skipped: list[Skipped] = Field([])
    columns: dict[str, list[str]] = Field({}, description="For each field, the columns that filled it")
    internal_columns: list[str] = Field([])
    notes: list[str] = Field([])
    dry_run: bool = False

    def summary(self) -> str:
        counts = f"{len(self.added):,} added, {len(self.existing):,} already exist{'s' * (len(self.existing) == 1)}, "
        counts += f"{len(self.updated):,} updated, {len(self.skipped):,} skipped."
        lines = [f"Dry run, nothing was saved: {counts}" if self.dry_run else counts]
        if self.existing:
            lines.append(f"Already exists: {some_of(self.existing)}.")
        if self.updated:
            lines.append(f"Updated: {some_of(self.updated)}.")
        for skipped in self.skipped[:_SHOWN_ROWS]:
            sheet = f" of sheet {skipped.sheet}" if skipped.sheet else ""
            lines.append(f"Skipped row {skipped.row}{sheet}: {skipped.reason}.")
        if len(self.skipped) > _SHOWN_ROWS:
            lines.append(f"{len(self.skipped) - _SHOWN_ROWS:,} more rows were skipped; --json lists them all.")
        matched = (
            field if columns == [field] else f"{field} from {' + '.join(columns[:3])}"
            for field, columns in self.columns.items()
        )
        lines.append(f"Columns: {', '.join(matched)}.")
        if self.internal_columns:
            lines.append(f"Kept as internal: {some_of(self.internal_columns)}.")
        return "\n".join([*lines, *self.notes])


def some_of(names: list[str], shown: int = _SHOWN_NAMES) -> str:
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return "; ".join(name[:80] for name in names[:shown]) + more
