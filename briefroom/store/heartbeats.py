"""When each worker last showed life, by the database's clock, since the workers' own may differ. PostgreSQL only."""

from dataclasses import dataclass

from sqlalchemy import Column, Double, Table, Text, cast, delete, extract, func, select, text

from briefroom.store.database import Database, metadata, upsert

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

_NOW = cast(extract("epoch", func.clock_timestamp()), Double)
_END_SESSIONS = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE application_name = :worker AND datname = current_database() AND usename = current_user"
)


@dataclass(frozen=True)
class Heartbeats:
    database: Database
    dead_after: float

    def beat(self, worker: str) -> None:
        with self.database.write() as connection:
            upsert(connection, workers, id=worker, seen_at=_NOW)

    def read(self) -> dict[str, bool]:
        """Each known worker, and whether it is alive."""
        query = select(workers.c.id, workers.c.seen_at > _NOW - self.dead_after)
        return {row[0]: row[1] for row in self.database.rows(query)}

    def disconnect(self, worker: str) -> None:
        """End a worker's sessions. One that froze in mid-transaction would hold its locks for ever."""
        with self.database.write() as connection:
            connection.execute(_END_SESSIONS, {"worker": worker})

    def remove(self, worker: str) -> None:
        self.database.execute(delete(workers).where(workers.c.id == worker))
