"""The log of what left the machine, where it went and what was withheld."""

import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
    insert,
    select,
    update,
)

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
    Column("body", LargeBinary),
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
    id: int = 0
    has_body: bool = False
    """The whole request is kept, as it is for a model."""


@dataclass(frozen=True)
class AuditLog:
    database: Database
    scope: Scope

    def add(self, run_id: str, service: str, destination: str, sent: str, withheld: list[str], body: str = "") -> None:
        entry = {"run_id": run_id, "service": service, "destination": destination, "sent": sent, "withheld": withheld}
        packed = zlib.compress(body.encode("utf-8", "replace"), 3) if body else None
        self.database.execute(insert(audit).values(**entry, **self.scope.model_dump(), at=time.time(), body=packed))

    def body(self, entry: int) -> str:
        """The request as it was sent. Empty if it is not kept."""
        packed = self.database.scalar(select(audit.c.body).where(in_scope(audit, self.scope), audit.c.id == entry))
        return zlib.decompress(packed).decode() if packed else ""

    def other_clients(self) -> list[str]:
        """Those of this owner's clients, "" for none, under which the log has entries too."""
        query = select(audit.c.client).where(audit.c.owner == self.scope.owner, audit.c.client != self.scope.client)
        return sorted(self.database.scalars(query.distinct()))

    def latest(self, limit: int = 200) -> list[AuditEntry]:
        """The newest entries, oldest first."""
        columns = [column for column in audit.c if column is not audit.c.body]
        query = select(*columns, audit.c.body.is_not(None).label("has_body"))
        query = query.where(in_scope(audit, self.scope)).order_by(audit.c.at.desc()).limit(limit)
        with self.database.read() as connection:
            return [AuditEntry.model_validate(dict(row)) for row in connection.execute(query).mappings()][::-1]


def erase_bodies(connection: Connection, scope: Scope, since: float) -> None:
    """A request to a model quotes earlier tasks, so the text of all that followed an erased task must go with it."""
    connection.execute(update(audit).where(in_scope(audit, scope), audit.c.at >= since).values(body=None))


@contextmanager
def noting_erasure(connection: Connection, scope: Scope, cause: str = "") -> Iterator[None]:
    """Leaves one entry that counts those which the block deletes, so that the log never looks whole when it is not."""
    count = select(func.count()).select_from(audit).where(in_scope(audit, scope))
    last = connection.scalar(select(func.max(audit.c.id))) or 0
    before = connection.scalar(count.where(audit.c.id <= last)) or 0
    yield
    if erased := before - (connection.scalar(count.where(audit.c.id <= last)) or 0):
        said = "1 entry was erased" if erased == 1 else f"{erased:,} entries were erased"
        said = f"{said} {cause}".strip()
        entry = {"run_id": "", "service": said, "destination": "", "sent": "", "withheld": [], "erased": erased}
        connection.execute(insert(audit).values(**entry, **scope.model_dump(), at=time.time()))
