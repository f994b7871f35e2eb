"""Task summaries, with an index of their words whose look-ups cost the same however many tasks there are."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Connection, Double, ForeignKey, Index, Select, Table, Text, delete, insert, select

from briefroom.models import Scope
from briefroom.store.database import Database, in_scope, metadata, scope_columns

memories = Table(
    "memories",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    *scope_columns(),
    Column("session_id", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("summary", Text, nullable=False),
    Index("memories_by_scope", "owner", "client", "at"),
    Index("memories_by_session", "owner", "client", "session_id", "at"),
)
# A plain table rather than FTS5: it works on both databases, and deleting a row really removes its words.
memory_words = Table(
    "memory_words",
    metadata,
    Column("run_id", Text, ForeignKey("memories.run_id", ondelete="CASCADE"), primary_key=True),
    Column("word", Text, primary_key=True),
    *scope_columns(),
    Column("at", Double, nullable=False),
    Index("memory_words_by_word", "owner", "client", "word", "at"),
)


@dataclass(frozen=True)
class Memories:
    """Summaries are JSON text here. Lists are newest first."""

    database: Database
    scope: Scope

    def put(
        self, connection: Connection, run_id: str, session_id: str, at: float, summary: str, words: Collection[str]
    ) -> None:
        row = {"run_id": run_id, "at": at, **self.scope.model_dump()}
        connection.execute(delete(memories).where(memories.c.run_id == run_id))
        connection.execute(insert(memories).values(**row, session_id=session_id, summary=summary))
        if words:
            connection.execute(insert(memory_words), [{**row, "word": word} for word in words])

    def latest(self, limit: int | None, session_id: str | None = None) -> list[str]:
        query = self._mine().order_by(memories.c.at.desc()).limit(limit)
        return self._all(query.where(memories.c.session_id == session_id) if session_id else query)

    def first_of(self, session_id: str) -> list[str]:
        return self._all(self._mine().where(memories.c.session_id == session_id).order_by(memories.c.at).limit(1))

    def of_runs(self, run_ids: Collection[str]) -> list[str]:
        query = select(memories.c.summary).where(memories.c.run_id.in_(run_ids))
        return self._all(query)

    def runs_with(self, words: Collection[str], limit: int) -> dict[str, list[str]]:
        """For each word, the latest runs whose summaries hold it."""
        query = select(memory_words.c.run_id).where(in_scope(memory_words, self.scope))
        query = query.order_by(memory_words.c.at.desc()).limit(limit)
        with self.database.read() as connection:
            return {word: list(connection.scalars(query.where(memory_words.c.word == word))) for word in words}

    def _mine(self) -> Select[Any]:
        return select(memories.c.summary).where(in_scope(memories, self.scope))

    def _all(self, query: Select[Any]) -> list[str]:
        return self.database.scalars(query)
