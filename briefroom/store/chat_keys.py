"""For the stateless chat API: which run gave the last reply of a conversation, by a digest of its messages."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, select, update

from briefroom.store.database import Database, metadata
from briefroom.store.journal import runs

chat_keys = Table(
    "chat_keys",
    metadata,
    Column("key", Text, primary_key=True),
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, nullable=False),
    Column("taken", Boolean, nullable=False),
    Index("chat_keys_by_run", "run_id"),
)


@dataclass(frozen=True)
class LastReply:
    run_id: str
    position: int
    """Of the event that ended the reply, in the run's journal."""
    taken: bool
    """Another request has already gone on from this reply."""


@dataclass(frozen=True)
class ChatKeys:
    database: Database
    owner: str

    def add(self, key: str, run_id: str, position: int) -> None:
        with self.database.write() as connection:
            if connection.scalar(select(runs.c.id).where(runs.c.id == run_id, runs.c.owner == self.owner)):
                self.database.upsert(connection, chat_keys, key=key, run_id=run_id, position=position, taken=False)

    def take(self, key: str) -> LastReply | None:
        """Conversations that are word for word the same have a run each, and each run is given out as free once."""
        query = select(chat_keys).join(runs).where(chat_keys.c.key == key, runs.c.owner == self.owner)
        query = query.order_by(chat_keys.c.taken, runs.c.created_at.desc()).limit(1)
        while True:
            with self.database.write() as connection:
                row = connection.execute(query).first()
                if row is None:
                    return None
                taking = update(chat_keys).filter_by(key=key, run_id=row.run_id, taken=False).values(taken=True)
                if row.taken or connection.execute(taking).rowcount:
                    return LastReply(row.run_id, row.position, row.taken)
