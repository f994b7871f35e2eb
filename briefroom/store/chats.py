"""Chats are the runs of one conversation. Stored apart are the user's notes on them, and the chat API's keys."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, delete, func, or_, select, update

from briefroom.models import Scope
from briefroom.store.database import Database, in_scope, metadata, upsert
from briefroom.store.journal import runs

TITLE = "title"
TITLE_CHARACTERS = 200

REVIEW_NOTE = "review"

chat_notes = Table(
    "chat_notes",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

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
class Chat:
    session_id: str
    title: str
    last_at: float


@dataclass(frozen=True)
class Chats:
    """One owner's chats. Another's cannot be reached through it, whatever id is asked for."""

    database: Database
    owner: str

    def latest(self, client: str, *, limit: int, offset: int = 0, search: str = "") -> list[Chat]:
        """The most recently used first. A chat is named after its first request until the user renames it."""
        here = in_scope(runs, Scope(owner=self.owner, client=client))
        titled = runs.outerjoin(chat_notes, (chat_notes.c.run_id == runs.c.id) & (chat_notes.c.key == TITLE))
        last_at = func.max(runs.c.created_at)
        sessions = select(runs.c.session_id, last_at).where(here).group_by(runs.c.session_id)
        if search:
            found = or_(*(text.icontains(search, autoescape=True) for text in (runs.c.request, chat_notes.c.value)))
            sessions = sessions.select_from(titled).where(found)
        title = func.coalesce(chat_notes.c.value, func.substr(runs.c.request, 1, TITLE_CHARACTERS))
        titles = select(runs.c.session_id, title).select_from(titled).where(here).order_by(runs.c.created_at.desc())
        with self.database.read() as connection:
            page = connection.execute(sessions.order_by(last_at.desc()).limit(limit).offset(offset)).all()
            rows = connection.execute(titles.where(runs.c.session_id.in_([row[0] for row in page])))
            first = {row[0]: row[1] for row in rows}
        return [Chat(session_id, first[session_id], at) for session_id, at in page]

    def rename(self, first_run_id: str, title: str) -> None:
        self.set_note(first_run_id, TITLE, " ".join(title.replace("\0", "").split())[:TITLE_CHARACTERS])

    def clients(self) -> list[str]:
        query = select(runs.c.client).where(runs.c.owner == self.owner, runs.c.client != "").distinct()
        return self.database.scalars(query)

    def notes(self, run_id: str) -> dict[str, str]:
        query = select(chat_notes).join(runs).where(runs.c.id == run_id, runs.c.owner == self.owner)
        return {row.key: row.value for row in self.database.rows(query)}

    def set_note(self, run_id: str, key: str, value: str) -> None:
        """An empty value removes the note."""
        with self.database.write() as connection:
            if not connection.scalar(select(runs.c.id).where(runs.c.id == run_id, runs.c.owner == self.owner)):
                return
            if value:
                upsert(connection, chat_notes, run_id=run_id, key=key, value=value)
            else:
                connection.execute(delete(chat_notes).where(chat_notes.c.run_id == run_id, chat_notes.c.key == key))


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
                upsert(connection, chat_keys, key=key, run_id=run_id, position=position, taken=False)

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
