"""The sources that each run read. Their text and facts are stored once, however many runs of a scope read them.

A source is a row with its title and address, and parts: first its facts, then its text in pieces. A run adds tables to
the end of a filing's text, so the pieces before them are still shared. A row from release 0.1.0 has no parts.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from pydantic import TypeAdapter
from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    exists,
    func,
    insert,
    select,
)

from briefroom.models import Fact, Scope, Source
from briefroom.store.database import metadata

PART_CHARACTERS = 50_000

sources = Table(
    "sources",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("n", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)
parts = Table(
    "parts",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
source_parts = Table(
    "source_parts",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("n", Integer, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("digest", Text, ForeignKey("parts.digest"), nullable=False),
    Index("source_parts_by_digest", "digest"),
)


def write_sources(connection: Connection, scope: Scope, run_id: str, new: Sequence[Source]) -> None:
    """In place of what the run had under these numbers."""
    rows, uses, contents = [], [], {}
    for source in new:
        heading = source.model_copy(update={"text": "", "facts": []}).model_dump_json()
        rows.append({"run_id": run_id, "n": source.n, "content": zlib.compress(heading.encode(), 1)})
        for position, content in enumerate(_split(source)):
            contents[digest := _digest(scope, content)] = content
            uses.append({"run_id": run_id, "n": source.n, "position": position, "digest": digest})
    _lock_parts(connection, scope.owner)
    replaced = _delete_rows(connection, run_id, [source.n for source in new])
    known = set(connection.scalars(select(parts.c.digest).where(parts.c.digest.in_(contents))))
    if missing := [digest for digest in contents if digest not in known]:
        connection.execute(insert(parts), [{"digest": d, "content": zlib.compress(contents[d], 1)} for d in missing])
    connection.execute(insert(sources), rows)
    connection.execute(insert(source_parts), uses)
    if dropped := replaced - contents.keys():
        delete_unused_parts(connection, scope.owner, dropped)


def read_sources(connection: Connection, run_id: str, numbers: Collection[int] | None = None) -> list[Source]:
    """One query, so that a source which is being replaced is read either old or new."""
    its_parts = (source_parts.c.run_id == sources.c.run_id) & (source_parts.c.n == sources.c.n)
    query = select(sources.c.content, parts.c.content).outerjoin_from(sources, source_parts, its_parts).outerjoin(parts)
    query = query.where(sources.c.run_id == run_id).order_by(sources.c.n, source_parts.c.position)
    found: dict[bytes, list[bytes]] = defaultdict(list)
    for heading, part in connection.execute(query if numbers is None else query.where(sources.c.n.in_(numbers))):
        found[heading] += [zlib.decompress(part)] if part else []
    return [_joined(Source.model_validate_json(zlib.decompress(heading)), found[heading]) for heading in found]


def source_numbers(connection: Connection, run_id: str) -> set[int]:
    return set(connection.scalars(select(sources.c.n).where(sources.c.run_id == run_id)))


def delete_sources(connection: Connection, owner: str, run_id: str, numbers: Collection[int]) -> None:
    if numbers:
        delete_unused_parts(connection, owner, _delete_rows(connection, run_id, numbers))


def delete_unused_parts(connection: Connection, owner: str, among: Collection[str] | None = None) -> None:
    """Call it in the transaction that deletes an owner's runs or sources."""
    _lock_parts(connection, owner)
    unused = delete(parts).where(~exists().where(source_parts.c.digest == parts.c.digest))
    connection.execute(unused if among is None else unused.where(parts.c.digest.in_(among)))


def _delete_rows(connection: Connection, run_id: str, numbers: Collection[int]) -> set[str]:
    """Returns the digests of the parts that they used."""
    if not connection.execute(delete(sources).where(sources.c.run_id == run_id, sources.c.n.in_(numbers))).rowcount:
        return set()
    uses = delete(source_parts).where(source_parts.c.run_id == run_id, source_parts.c.n.in_(numbers))
    return set(connection.scalars(uses.returning(source_parts.c.digest)))


def _lock_parts(connection: Connection, owner: str) -> None:
    """Else one run could delete a part that another has just found stored. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(f"parts of {owner}"))))


def _split(source: Source) -> list[bytes]:
    pieces = (source.text[start : start + PART_CHARACTERS] for start in range(0, len(source.text), PART_CHARACTERS))
    return [_facts().dump_json(source.facts), *(piece.encode("utf-8", "surrogatepass") for piece in pieces)]


def _joined(heading: Source, contents: list[bytes]) -> Source:
    if not contents:
        return heading
    text = b"".join(contents[1:]).decode("utf-8", "surrogatepass")
    return heading.model_copy(update={"facts": _facts().validate_json(contents[0]), "text": text})


def _digest(scope: Scope, content: bytes) -> str:
    """Each scope has its own, or the time that a write takes would tell one user what another had read."""
    return hashlib.sha256(ascii((scope.owner, scope.client)).encode() + content).hexdigest()[:32]


@cache
def _facts() -> TypeAdapter[list[Fact]]:
    return TypeAdapter(list[Fact])
