"""The log of what left the machine, where it went and what was withheld."""

import time
from dataclasses import dataclass

from sqlalchemy import JSON, Column, Double, Index, Integer, Table, Text, insert, select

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


@dataclass(frozen=True)
class AuditLog:
    database: Database
    scope: Scope

    def add(self, run_id: str, service: str, destination: str, sent: str, withheld: list[str]) -> None:
        entry = AuditEntry(
            run_id=run_id, at=time.time(), service=service, destination=destination, sent=sent, withheld=withheld
        )
        with self.database.write() as connection:
            connection.execute(insert(audit).values(**entry.model_dump(), **self.scope.model_dump()))

    def latest(self, limit: int = 200) -> list[AuditEntry]:
        """The newest entries, oldest first."""
        query = select(audit).where(in_scope(audit, self.scope)).order_by(audit.c.at.desc()).limit(limit)
        with self.database.read() as connection:
            return [AuditEntry.model_validate(dict(row)) for row in connection.execute(query).mappings()][::-1]
