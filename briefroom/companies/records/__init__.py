"""The firm's own company records."""

from briefroom.companies.records.record import CompanyRecord
from briefroom.companies.records.samples import sample_records
from briefroom.companies.records.sql import SqlRecords
from briefroom.companies.records.store import ImportReport, RecordStore
from briefroom.models import Scope
from briefroom.store.terms import FIRM
from briefroom.task import Task

__all__ = ["CompanyRecord", "ImportReport", "RecordStore", "SqlRecords", "open_records", "sample_records"]


def open_records(task: Task, *, shared: bool = False) -> RecordStore:
    """With `shared`, what is added belongs to the firm: to all of its users, under the task's client if it has one."""
    scope = Scope(owner=FIRM.owner, client=task.scope.client) if shared else task.scope
    if task.settings.mongo.in_use:
        from briefroom.companies.records.mongo import MongoRecords

        return MongoRecords(task, scope)
    return SqlRecords(task.database, scope)
