"""The firm's own company records."""

from briefroom.models import Scope
from briefroom.records.record import CompanyRecord, sample_records
from briefroom.records.sql import SqlRecords
from briefroom.records.store import ImportReport, RecordStore
from briefroom.store.terms import FIRM
from briefroom.task import Task

__all__ = ["CompanyRecord", "ImportReport", "RecordStore", "SqlRecords", "open_records", "sample_records"]


def open_records(task: Task, *, shared: bool = False) -> RecordStore:
    """With `shared`, what is added belongs to the firm: to all of its users, under the task's client if it has one."""
    scope = Scope(owner=FIRM.owner, client=task.scope.client) if shared else task.scope
    if task.settings.mongo.in_use:
        from briefroom.records.mongo import MongoRecords

        return MongoRecords(task, scope)
    return SqlRecords(task.database, scope)
