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
    delete,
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
from briefroom.store.database import Database, in_scope, metadata, scope_columns, upsert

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
)
sources = Table(
    "sources",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("n", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)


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
        query = select(journal.c.event).join(runs).where(runs.c.id == run_id, runs.c.owner == self.owner)
        rows = self.database.scalars(query.where(journal.c.position >= start).order_by(journal.c.position))
        return [_events().validate_json(row) for row in rows]

    def result(self, run_id: str) -> TaskResult | None:
        """None while the run is under way."""
        query = select(journal.c.event).join(runs).where(runs.c.id == run_id, runs.c.owner == self.owner)
        with self.database.read() as connection:
            ended = query.where(runs.c.status.not_in(("queued", "running")))
            row = connection.scalar(ended.order_by(journal.c.position.desc()).limit(1))
        event = _events().validate_json(row) if row else None
        return event.result if isinstance(event, RunEnded) else None

    def documents_made(self, client: str, limit: int) -> list[tuple[str, ToolFinished]]:
        """The latest calls that made a document, each with the id of its run."""
        made = journal.c.event.contains('"document":{', autoescape=True)
        query = select(runs.c.id, journal.c.event).join_from(runs, journal).order_by(runs.c.created_at.desc())
        query = query.where(in_scope(runs, Scope(owner=self.owner, client=client)), made).limit(limit)
        events = [(row.id, _events().validate_json(row.event)) for row in self.database.rows(query)]
        return [(run_id, event) for run_id, event in events if isinstance(event, ToolFinished)]

    def sources(self, run_id: str, numbers: Sequence[int] | None = None) -> list[Source]:
        query = select(sources.c.content).join(runs).where(runs.c.id == run_id, runs.c.owner == self.owner)
        rows = self.database.scalars(query if numbers is None else query.where(sources.c.n.in_(numbers)))
        return sorted((Source.model_validate_json(zlib.decompress(row)) for row in rows), key=lambda source: source.n)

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
        mine = journal.c.run_id == self.run.id
        last = connection.scalar(select(journal.c.position).where(mine).order_by(journal.c.position.desc()).limit(1))
        event.position = 0 if last is None else last + 1
        connection.execute(
            insert(journal).values(run_id=self.run.id, position=event.position, event=event.model_dump_json())
        )
        for source in new_sources:
            content = zlib.compress(source.model_dump_json().encode(), 1)
            upsert(connection, sources, run_id=self.run.id, n=source.n, content=content)

    def set_status(self, connection: Connection, status: str, *, resumable: bool) -> None:
        values = {"status": status, "resumable": resumable, "stop_requested": False}
        connection.execute(update(runs).where(runs.c.id == self.run.id).values(values))

    def keep_only_sources(self, connection: Connection, numbers: Sequence[int]) -> None:
        connection.execute(delete(sources).where(sources.c.run_id == self.run.id, sources.c.n.not_in(numbers)))

    def ensure_current(self) -> None:
        with self.database.read() as connection:
            self._hold(connection)

    def _hold(self, connection: Connection) -> None:
        lease = connection.scalar(select(runs.c.lease).where(runs.c.id == self.run.id).with_for_update())
        if lease != self.run.lease:
            raise TakenOverError


def erase_background(connection: Connection, run_id: str) -> None:
    """Remove what a run was told of earlier ones, so that forgetting those leaves no copy here."""
    mine = journal.c.run_id == run_id
    # A run that was stopped before it began has its start further down.
    starts = select(journal.c.event).where(mine, journal.c.event.contains('"run_started"', autoescape=True))
    for event in map(_events().validate_json, connection.scalars(starts).all()):
        if isinstance(event, RunStarted):
            erased = event.model_copy(update={"background": ""}).model_dump_json()
            connection.execute(update(journal).where(mine, journal.c.position == event.position).values(event=erased))


def _record(row: Row[Any]) -> RunRecord:
    fields = dict(row._mapping)
    scope = Scope(owner=fields.pop("owner"), client=fields.pop("client"))
    return RunRecord(**fields | {"scope": scope, "options": TaskOptions.model_validate_json(fields["options"])})
