"""The firm's own company records."""

from typing import TYPE_CHECKING

from briefroom.models import Scope
from briefroom.records.record import CompanyRecord, sample_records
from briefroom.records.sql import SqlRecords
from briefroom.records.store import ImportReport, RecordStore
from briefroom.store.terms import FIRM
from briefroom.task import Task

if TYPE_CHECKING:
    from briefroom.records.mongo import MongoRecords

__all__ = [
    "CompanyRecord",
    "ImportReport",
    "RecordStore",
    "SqlRecords",
    "mongo_records",
    "open_records",
    "sample_records",
]


def open_records(task: Task, *, shared: bool = False) -> RecordStore:
    """With `shared`, what is added belongs to the firm: to all of its users, under the task's client if it has one."""
    scope = Scope(owner=FIRM.owner, client=task.scope.client) if shared else task.scope
    return mongo_records(task, scope) or SqlRecords(task.database, scope)


def mongo_records(task: Task, scope: Scope | None = None) -> "MongoRecords | None":
    """None unless MongoDB is in use. The scope is the task's by default."""
    if not task.settings.mongo.in_use:
        return None
    from briefroom.records.mongo import MongoRecords

    return MongoRecords(task, scope or task.scope)
