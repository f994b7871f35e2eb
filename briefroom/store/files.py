"""The history of changes to workspace files: what makes a change repeatable after a crash, and undoable."""

import zlib
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Column, Index, Integer, LargeBinary, Table, Text, delete, insert, or_, select

from briefroom.models import Scope
from briefroom.store.database import Database, in_scope, metadata, scope_columns
from briefroom.store.journal import runs

file_changes = Table(
    "file_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    *scope_columns(),
    Column("run_id", Text, nullable=False),
    Column("root", Text, nullable=False),
    Column("key", Text, nullable=False, unique=True),
    Column("path", Text, nullable=False),
    Column("before", LargeBinary),
    Column("after", Text, nullable=False),
    Column("diff", Text, nullable=False),
    Column("undoes", Text, nullable=False),
    Column("moved_to", Text, nullable=False, server_default=""),
    Index("file_changes_by_scope", "owner", "client", "id"),
    Index("file_changes_by_run", "run_id"),
)

FOLDER = "folder"
_KNOWN_MOVES = 2000


@dataclass(frozen=True)
class Change:
    key: str
    path: str
    before: bytes | None
    """The earlier content; None if there was no file."""
    after: str
    """The digest of the new content; empty if the file was removed or moved, and FOLDER for a folder."""
    diff: str
    undoes: str = ""
    """The key of the change that this one takes back."""
    moved_to: str = ""


@dataclass(frozen=True)
class ChangeLog:
    database: Database
    scope: Scope
    root: str
    run_id: str

    def add(self, change: Change) -> None:
        row = asdict(change) | {"before": None if change.before is None else zlib.compress(change.before, 1)}
        with self.database.write() as connection:
            place = {"root": self.root, "run_id": self.run_id, **self.scope.model_dump()}
            connection.execute(insert(file_changes).values(row | place))

    def remove(self, key: str) -> None:
        self.database.execute(delete(file_changes).where(file_changes.c.key == key))

    def get(self, key: str) -> Change | None:
        return self._newest(file_changes.c.key == key)

    def newest(self) -> Change | None:
        return self._newest()

    def newest_standing(self, path: str | None, *, of_this_conversation: bool = False) -> Change | None:
        """The last change, to `path` or to any file, that is no undo and was not undone."""
        undone = select(file_changes.c.undoes).where(in_scope(file_changes, self.scope)).correlate(None)
        wanted = [or_(file_changes.c.path == path, file_changes.c.moved_to == path)] if path else []
        if of_this_conversation:
            session = select(runs.c.session_id).where(runs.c.id == self.run_id).correlate(None).scalar_subquery()
            its_runs = select(runs.c.id).where(in_scope(runs, self.scope), runs.c.session_id == session)
            wanted.append(or_(file_changes.c.run_id == self.run_id, file_changes.c.run_id.in_(its_runs)))
        return self._newest(file_changes.c.undoes == "", file_changes.c.key.not_in(undone), *wanted)

    def moves(self) -> list[tuple[str, str]]:
        """The latest, each from and to, oldest first."""
        columns = file_changes.c
        here = in_scope(file_changes, self.scope), columns.root == self.root, columns.moved_to != ""
        query = select(columns.path, columns.moved_to).where(*here).order_by(columns.id.desc()).limit(_KNOWN_MOVES)
        return [(path, moved_to) for path, moved_to in reversed(self.database.rows(query))]

    def is_undone(self, key: str) -> bool:
        return self._newest(file_changes.c.undoes == key) is not None

    def run_that_wrote(self, digest: str) -> str | None:
        columns = file_changes.c
        here = in_scope(file_changes, self.scope), columns.root == self.root
        query = select(columns.run_id).where(*here, columns.after == digest)
        return next(iter(self.database.scalars(query.order_by(columns.id).limit(1))), None)

    def _newest(self, *conditions: Any) -> Change | None:
        here = in_scope(file_changes, self.scope), file_changes.c.root == self.root
        query = select(file_changes).where(*here, *conditions).order_by(file_changes.c.id.desc()).limit(1)
        with self.database.read() as connection:
            row = connection.execute(query).first()
        if row is None:
            return None
        before = None if row.before is None else zlib.decompress(row.before)
        return Change(row.key, row.path, before, row.after, row.diff, row.undoes, row.moved_to)
