"""The firm's own company records."""

from briefroom.companies.records.json_files import import_json, read_json_records
from briefroom.companies.records.record import CompanyRecord
from briefroom.companies.records.samples import sample_records
from briefroom.companies.records.sql import SqlRecords
from briefroom.companies.records.store import ImportReport, RecordStore
from briefroom.task import Task

__all__ = [
    "CompanyRecord",
    "ImportReport",
    "RecordStore",
    "SqlRecords",
    "import_json",
    "open_records",
    "read_json_records",
    "sample_records",
]


def open_records(task: Task) -> RecordStore:
    return SqlRecords(task.database, task.scope)
