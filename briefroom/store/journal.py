"""Runs, and the journal of each: its events in order, and the sources it read."""

import time
import uuid
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Row,
    Select,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
    update,
)

from briefroom.models import (
    BriefroomError,
    Event,
    Record,
    RunEnded,
    RunStarted,
    Scope,
    Source,
    Status,
    TaskOptions,
    TaskResult,
    ToolFinished,
)
from briefroom.store.database import Database, in_scope, metadata, scope_columns
from briefroom.store.sources import delete_sources, read_sources, source_numbers, write_sources

# A longer event is compressed into `packed`, and `event` keeps only the outline by which queries find it.
LONGEST_PLAIN_EVENT = 4000
_OUTLINE: Any = {"type": True, "call": {"name"}, "result": {"document": {"private"}}}

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("session_id", Text, nullable=False),
    *scope_columns(),
    Column("request", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("resumable", Boolean, nullable=False),
    Column("stop_requested", Boolean, nullable=False),
    Column("lease", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Index("runs_by_session", "owner", "session_id", "created_at"),
    Index("runs_by_scope", "owner", "client", "created_at"),
)
journal = Table(
    "journal",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("event", Text, nullable=False),
    Column("packed", LargeBinary),
)
# Every event runs these two, so they are built once.
_LEASE = select(runs.c.lease).where(runs.c.id == bindparam("run_id")).with_for_update()
_LAST_POSITION = select(func.max(journal.c.position)).where(journal.c.run_id == bindparam("run_id"))


class TakenOverError(BriefroomError):
    def __init__(self) -> None:
        super().__init__("This run was taken over by another process, or forgotten.")


class RunRecord(Record):
    id: str
    session_id: str
    scope: Scope
    request: str
    options: TaskOptions
    workspace: str
    status: Status | Literal["queued", "running"]
    resumable: bool
    stop_requested: bool
    lease: int
    created_at: float

    @property
    def active(self) -> bool:
        """Not ended. Its process may still have died."""
        return self.status in ("queued", "running")


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


@dataclass(frozen=True)
class Runs:
    """One owner's runs. Another's cannot be reached through it, whatever id is asked for."""

    database: Database
    owner: str

    def create(self, client: str, session_id: str, request: str, options: TaskOptions, workspace: str) -> RunRecord:
        row = insert(runs).values(
            id=uuid.uuid4().hex,
            session_id=session_id,
            owner=self.owner,
            client=client,
            request=request,
            options=options.model_dump_json(),
            workspace=workspace,
            status="queued",
            resumable=True,
            stop_requested=False,
            lease=0,
            created_at=time.time(),
        )
        with self.database.write() as connection:
            return _record(connection.execute(row.returning(runs)).one())

    def get(self, run_id: str) -> RunRecord | None:
        return next(iter(self._find(self._mine().where(runs.c.id == run_id))), None)

    def starting_with(self, prefix: str) -> list[RunRecord]:
        return self._find(self._mine().where(runs.c.id.startswith(prefix, autoescape=True)).limit(2))

    def in_session(self, session_id: str, *, client: str | None = None, limit: int = 1000) -> list[RunRecord]:
        """The latest runs of a conversation, oldest first."""
        query = self._mine().where(runs.c.session_id == session_id).limit(limit)
        return self._find(query if client is None else query.where(runs.c.client == client))[::-1]

    def resumable(self, client: str | None = None) -> list[RunRecord]:
        """Newest first."""
        query = self._mine().where(runs.c.resumable).limit(200)
        return self._find(
            query if client is None else query.where(in_scope(runs, Scope(owner=self.owner, client=client)))
        )

    def events(self, run_id: str, start: int = 0) -> list[Event]:
        query = self._journal_of(run_id).where(journal.c.position >= start).order_by(journal.c.position)
        return [_event(row) for row in self.database.rows(query)]

    def result(self, run_id: str) -> TaskResult | None:
        """None while the run is under way."""
        ended = self._journal_of(run_id).where(runs.c.status.not_in(("queued", "running")))
        event = next(map(_event, self.database.rows(ended.order_by(journal.c.position.desc()).limit(1))), None)
        return event.result if isinstance(event, RunEnded) else None

    def documents_made(self, client: str, limit: int) -> list[tuple[str, ToolFinished]]:
        """The latest calls that made a document, each with the id of its run."""
        made = journal.c.event.contains('"document":{', autoescape=True)
        query = select(runs.c.id, journal).join_from(runs, journal).order_by(runs.c.created_at.desc())
        query = query.where(in_scope(runs, Scope(owner=self.owner, client=client)), made).limit(limit)
        events = [(row.id, _event(row)) for row in self.database.rows(query)]
        return [(run_id, event) for run_id, event in events if isinstance(event, ToolFinished)]

    def sources(self, run_id: str, numbers: Sequence[int] | None = None) -> list[Source]:
        with self.database.read() as connection:
            is_mine = connection.scalar(select(runs.c.owner).where(runs.c.id == run_id)) == self.owner
            return read_sources(connection, run_id, numbers) if is_mine else []

    def claim(self, run_id: str, *, if_lease: int | None = None, **changes: Any) -> "Journal":
        """Become the one writer of a run. Whoever held it before can write no more.

        With `if_lease`, only if nobody has claimed it since that lease was read.
        """
        taking = update(runs).where(runs.c.id == run_id, runs.c.owner == self.owner)
        taking = taking if if_lease is None else taking.where(runs.c.lease == if_lease)
        with self.database.write() as connection:
            row = connection.execute(taking.values(lease=runs.c.lease + 1, **changes).returning(runs)).first()
        if row is None:
            raise TakenOverError
        return Journal(self.database, _record(row))

    def update(self, run_id: str, **changes: Any) -> None:
        self.database.execute(update(runs).where(runs.c.id == run_id, runs.c.owner == self.owner).values(changes))

    def _journal_of(self, run_id: str) -> Select[Any]:
        return select(journal).join(runs).where(runs.c.id == run_id, runs.c.owner == self.owner)

    def _mine(self) -> Select[Any]:
        return select(runs).where(runs.c.owner == self.owner).order_by(runs.c.created_at.desc())

    def _find(self, query: Select[Any]) -> list[RunRecord]:
        return [_record(row) for row in self.database.rows(query)]


@dataclass(frozen=True)
class Journal:
    """Writes one run's events. It raises `TakenOverError` once another process has claimed the run."""

    database: Database
    run: RunRecord

    def append(self, connection: Connection, event: Event, new_sources: Sequence[Source] = ()) -> None:
        """Sets the event's position."""
        self._hold(connection)
        last = connection.scalar(_LAST_POSITION, {"run_id": self.run.id})
        event.position = 0 if last is None else last + 1
        connection.execute(insert(journal), {"run_id": self.run.id, "position": event.position, **_columns(event)})
        if new_sources:
            write_sources(connection, self.run.scope, self.run.id, new_sources)

    def set_status(self, connection: Connection, status: str, *, resumable: bool) -> None:
        values = {"status": status, "resumable": resumable, "stop_requested": False}
        connection.execute(update(runs).where(runs.c.id == self.run.id).values(values))

    def keep_only_sources(self, connection: Connection, numbers: Sequence[int]) -> None:
        others = source_numbers(connection, self.run.id).difference(numbers)
        delete_sources(connection, self.run.scope.owner, self.run.id, others)

    def ensure_current(self) -> None:
        with self.database.read() as connection:
            self._hold(connection)

    def _hold(self, connection: Connection) -> None:
        if connection.scalar(_LEASE, {"run_id": self.run.id}) != self.run.lease:
            raise TakenOverError


def erase_background(connection: Connection, run_id: str) -> None:
    """Remove what a run was told of earlier ones, so that forgetting those leaves no copy here."""
    # A run that was stopped before it began has its start further down.
    starts = select(journal).where(
        journal.c.run_id == run_id, journal.c.event.contains('"run_started"', autoescape=True)
    )
    for event in map(_event, connection.execute(starts).all()):
        if isinstance(event, RunStarted):
            rewrite_event(connection, run_id, event.model_copy(update={"background": ""}))


def rewrite_event(connection: Connection, run_id: str, event: Event) -> None:
    connection.execute(update(journal).filter_by(run_id=run_id, position=event.position).values(_columns(event)))


def event_json(row: Row[Any]) -> str | bytes:
    """Of a row that has the journal's columns."""
    text: str = row.event
    return zlib.decompress(row.packed) if row.packed else text


def parse_event(text: str | bytes) -> Event:
    return _events().validate_json(text)


def _event(row: Row[Any]) -> Event:
    return parse_event(event_json(row))


def _columns(event: Event) -> dict[str, str | bytes | None]:
    text = event.model_dump_json()
    if len(text) <= LONGEST_PLAIN_EVENT:
        return {"event": text, "packed": None}
    return {"event": event.model_dump_json(include=_OUTLINE), "packed": zlib.compress(text.encode(), 1)}


def _record(row: Row[Any]) -> RunRecord:
    fields = dict(row._mapping)
    scope = Scope(owner=fields.pop("owner"), client=fields.pop("client"))
    return RunRecord(**fields | {"scope": scope, "options": TaskOptions.model_validate_json(fields["options"])})
