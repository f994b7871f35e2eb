"""Company records from the files that people keep: JSON, JSON Lines, CSV, TSV and XLSX."""

from briefroom.records.importing.report import FileReport, Skipped
from briefroom.records.importing.running import import_file

__all__ = ["FileReport", "Skipped", "import_file"]
