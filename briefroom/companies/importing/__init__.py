"""Company records from the files that people keep: JSON, JSON Lines, CSV, TSV and XLSX."""

from briefroom.companies.importing.report import FileReport, Skipped
from briefroom.companies.importing.running import import_file

__all__ = ["FileReport", "Skipped", "import_file"]
