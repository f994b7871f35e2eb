"""The full-text index of one workspace: FTS5 in SQLite, and a tsvector in PostgreSQL.

It holds checksums of words and the places of passages, but no text. So both databases split terms alike.
"""

import hashlib
import math
import time
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    case,
    column,
    delete,
    func,
    insert,
    literal_column,
    select,
    table,
    text,
)

from briefroom.models import Scope
from briefroom.store.database import Database, in_scope, insert_into, metadata, scope_columns

indexed_files = Table(
    "indexed_files",
    metadata,
    Column("id", Integer, primary_key=True),
    *scope_columns(),
    Column("key", Text, nullable=False, unique=True),
    *(Column(name, Text, nullable=False) for name in ("root", "path", "version", "failure")),
    Column("characters", Integer, nullable=False),
    Column("is_ours", Boolean, nullable=False),
    Column("indexed_at", Double, nullable=False),
    Index("indexed_files_by_scope", "owner", "client", "root"),
)
indexed_passages = Table(
    "indexed_passages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("file_id", Integer, ForeignKey("indexed_files.id", ondelete="CASCADE"), nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("part", "start", "stop")),
    Column("terms", Text, nullable=False),
    Index("indexed_passages_by_file", "file_id"),
)
# A virtual table in SQLite, and a generated column in PostgreSQL.
SEARCH = "passage_search"
_BATCH = 500

Alternatives = Sequence[str]


class IndexedFile(NamedTuple):
    path: str
    version: str
    characters: int = 0
    is_ours: bool = False
    failure: str = ""
    indexed_at: float = 0


class IndexedSpan(NamedTuple):
    """A stretch of one page, sheet or slide."""

    part: int
    start: int
    stop: int


@dataclass(frozen=True)
class PassageIndex:
    database: Database
    scope: Scope
    root: str

    def files(self) -> dict[str, IndexedFile]:
        query = select(*(indexed_files.c[name] for name in IndexedFile._fields)).where(self._here)
        return {row[0]: IndexedFile._make(row) for row in self.database.rows(query)}

    def put(self, file: IndexedFile, passages: Iterable[tuple[IndexedSpan, list[str]]] = ()) -> None:
        """In place of what it held of that path."""
        rows = [{**place._asdict(), "terms": " ".join(self._tokens(terms))} for place, terms in passages]
        own = file._asdict() | self.scope.model_dump()
        own |= {"key": self._key(file.path), "root": self.root, "indexed_at": time.time()}
        with self.database.write() as connection:
            connection.execute(delete(indexed_files).where(indexed_files.c.key == own["key"]))
            # Another worker may have indexed the file just now.
            added = insert_into(connection, indexed_files).values(own).on_conflict_do_nothing()
            if (file_id := connection.scalar(added.returning(indexed_files.c.id))) and rows:
                connection.execute(insert(indexed_passages).values(file_id=file_id), rows)

    def remove(self, paths: Iterable[str]) -> None:
        keys = list(map(self._key, paths))
        for start in range(0, len(keys), _BATCH):
            self.database.execute(delete(indexed_files).where(indexed_files.c.key.in_(keys[start : start + _BATCH])))

    def best(self, terms: Sequence[Alternatives], limit: int) -> list[tuple[str, IndexedSpan]]:
        """The passages that hold any of the terms, with rare terms counting most."""
        with self.database.read() as connection:
            query = self._passages_with(terms, every=False).limit(limit)
            order = literal_column("rank") if self.database.is_sqlite else self._rarity(connection, terms).desc()
            return [(path, IndexedSpan(*place)) for path, *place in connection.execute(query.order_by(order))]

    def paths_with(self, terms: Sequence[Alternatives]) -> set[str]:
        """The files in which one passage holds all the terms."""
        query = self._passages_with(terms, every=True).with_only_columns(indexed_files.c.path).distinct()
        return set(self.database.scalars(query))

    def _passages_with(self, terms: Sequence[Alternatives], *, every: bool) -> Any:
        columns = indexed_files.c.path, *(indexed_passages.c[name] for name in IndexedSpan._fields)
        found: Any = indexed_passages
        if self.database.is_sqlite:
            search = table(SEARCH, column("rowid"))
            found = search.join(indexed_passages, search.c.rowid == indexed_passages.c.id)
        query = select(*columns).select_from(found.join(indexed_files))
        return query.where(self._matches(terms, every=every), self._here)

    def _matches(self, terms: Sequence[Alternatives], *, every: bool = False) -> Any:
        both, either = (" AND ", " OR ") if self.database.is_sqlite else (" & ", " | ")
        query = (both if every else either).join(f"({either.join(self._tokens(words))})" for words in terms)
        if self.database.is_sqlite:
            return literal_column(SEARCH).op("MATCH")(query)
        return literal_column(SEARCH).op("@@")(func.to_tsquery(literal_column("'simple'"), query))

    def _rarity(self, connection: Connection, terms: Sequence[Alternatives]) -> Any:
        """PostgreSQL's own ranking does not know which terms are rare."""
        counting = select(func.count()).select_from(indexed_passages)
        counts = [connection.scalar(counting.where(self._matches([term]))) or 1 for term in terms]
        weights = [math.log(1 + sum(counts) / count) for count in counts]
        return sum(case((self._matches([term]), weight), else_=0) for term, weight in zip(terms, weights, strict=True))

    def _tokens(self, words: Sequence[str]) -> list[str]:
        """Each workspace has its own, so that a search never reads another's entries."""
        seed = zlib.crc32(self._key("").encode())
        tokens = {word: f"t{zlib.crc32(word.encode(errors='replace'), seed):x}" for word in set(words)}
        return [tokens[word] for word in words]

    def _key(self, path: str) -> str:
        return hashlib.sha256(ascii((self.scope.owner, self.scope.client, self.root, path)).encode()).hexdigest()

    @property
    def _here(self) -> Any:
        return in_scope(indexed_files, self.scope) & (indexed_files.c.root == self.root)


def erase_index(connection: Connection, owner: str, client: str | None = None) -> None:
    """Of one client, or of all that an owner has."""
    of_client = {} if client is None else {"client": client}
    erased = connection.execute(delete(indexed_files).filter_by(owner=owner, **of_client)).rowcount
    if erased and connection.dialect.name == "sqlite":
        # FTS5 only marks its entries as deleted, until it next merges them.
        connection.execute(text(f"INSERT INTO {SEARCH} ({SEARCH}) VALUES ('optimize')"))
