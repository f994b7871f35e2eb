"""The log of what left the machine, where it went and what was withheld."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import JSON, Column, Connection, Double, Index, Integer, Table, Text, func, insert, select

from briefroom.models import Record, Scope
from briefroom.store.database import Database, in_scope, metadata, scope_columns

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    *scope_columns(),
    Column("run_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("service", Text, nullable=False),
    Column("destination", Text, nullable=False),
    Column("sent", Text, nullable=False),
    Column("withheld", JSON, nullable=False),
    Column("erased", Integer, nullable=False, server_default="0"),
    Index("audit_by_scope", "owner", "client", "at"),
    Index("audit_by_run", "run_id"),
)


class AuditEntry(Record):
    run_id: str
    at: float
    service: str
    destination: str
    sent: str
    withheld: list[str]
    erased: int = 0
    """Above 0 in the entry that stands for so many erased ones."""


@dataclass(frozen=True)
class AuditLog:
    database: Database
    scope: Scope

    def add(self, run_id: str, service: str, destination: str, sent: str, withheld: list[str]) -> None:
        entry = AuditEntry(
            run_id=run_id, at=time.time(), service=service, destination=destination, sent=sent, withheld=withheld
        )
        self.database.execute(insert(audit).values(**entry.model_dump(), **self.scope.model_dump()))

    def other_clients(self) -> list[str]:
        """Those of this owner's clients, "" for none, under which the log has entries too."""
        query = select(audit.c.client).where(audit.c.owner == self.scope.owner, audit.c.client != self.scope.client)
        return sorted(self.database.scalars(query.distinct()))

    def latest(self, limit: int = 200) -> list[AuditEntry]:
        """The newest entries, oldest first."""
        query = select(audit).where(in_scope(audit, self.scope)).order_by(audit.c.at.desc()).limit(limit)
        with self.database.read() as connection:
            return [AuditEntry.model_validate(dict(row)) for row in connection.execute(query).mappings()][::-1]


@contextmanager
def noting_erasure(connection: Connection, scope: Scope) -> Iterator[None]:
    """Leaves one entry that counts those which the block deletes, so that the log never looks whole when it is not."""
    count = select(func.count()).select_from(audit).where(in_scope(audit, scope))
    last = connection.scalar(select(func.max(audit.c.id))) or 0
    before = connection.scalar(count.where(audit.c.id <= last)) or 0
    yield
    if erased := before - (connection.scalar(count.where(audit.c.id <= last)) or 0):
        said = "1 entry was erased" if erased == 1 else f"{erased:,} entries were erased"
        entry = AuditEntry(run_id="", at=time.time(), service=said, destination="", sent="", withheld=[], erased=erased)
        connection.execute(insert(audit).values(**entry.model_dump(), **scope.model_dump()))
