"""Replies and parsed documents kept for reuse. Each use is noted, so that forgetting a run can erase them."""

import hashlib
import random
import time
import zlib
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Double, ForeignKey, Index, LargeBinary, Table, Text, delete, func, select

from briefroom.models import Scope
from briefroom.settings.schema import DatabaseSettings
from briefroom.store.database import Database, insert_into, metadata, upsert

KEPT_SECONDS = 90 * 24 * 3600
_SHARE_BETWEEN_TRIMS = 0.01

cache = Table(
    "cache",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", LargeBinary, nullable=False),
    Column("stored_at", Double, nullable=False),
    Index("cache_by_age", "stored_at"),
)
cache_uses = Table(
    "cache_uses",
    metadata,
    Column("run_id", Text, primary_key=True),
    Column("key", Text, ForeignKey("cache.key", ondelete="CASCADE"), primary_key=True),
    Index("cache_uses_by_key", "key"),
)


@dataclass(frozen=True)
class Cache:
    """One scope's cache: a hit would otherwise tell one user what another had searched for."""

    database: Database
    scope: Scope
    run_id: str
    max_megabytes: float = DatabaseSettings().cache_megabytes
    """For all scopes together."""

    def get(self, name: str, max_age: float = KEPT_SECONDS) -> bytes | None:
        key = self.key(name)
        with self.database.write() as connection:
            fresh = cache.c.stored_at >= time.time() - max_age
            # On PostgreSQL, the lock keeps a trim from dropping the entry before its use is noted.
            entry = select(cache.c.value).where(cache.c.key == key, fresh).with_for_update(read=True, key_share=True)
            value = connection.scalar(entry)
            if value is None:
                return None
            self._note_use(connection, key)
        try:
            return zlib.decompress(value)
        except zlib.error:
            return None

    def put(self, name: str, value: bytes) -> None:
        key, packed, now = self.key(name), zlib.compress(value, 1), time.time()
        with self.database.write() as connection:
            connection.execute(delete(cache).where(cache.c.stored_at < now - KEPT_SECONDS))
            upsert(connection, cache, key=key, value=packed, stored_at=now)
            self._note_use(connection, key)
            # Adding up the sizes visits every entry, so it is done about once for each hundredth of the limit that
            # is written. Drawing lots needs no count that the processes would have to share.
            limit = int(self.max_megabytes * 1_000_000)
            if random.random() * _SHARE_BETWEEN_TRIMS * limit < len(packed):
                _drop_oldest(connection, limit, keep=key)

    def key(self, name: str) -> str:
        return hashlib.sha256(ascii((self.scope.owner, self.scope.client, name)).encode()).hexdigest()

    def _note_use(self, connection: Connection, key: str) -> None:
        use = insert_into(connection, cache_uses).values(run_id=self.run_id, key=key)
        connection.execute(use.on_conflict_do_nothing())


def _drop_oldest(connection: Connection, limit: int, keep: str) -> None:
    """Until the rest fit in `limit` bytes. Entries that another transaction is using are passed over."""
    size_with_newer = func.sum(func.length(cache.c.value)).over(order_by=cache.c.stored_at.desc())
    entries = select(cache.c.stored_at, size_with_newer.label("size")).subquery()
    if newest_dropped := connection.scalar(select(func.max(entries.c.stored_at)).where(entries.c.size > limit)):
        old = select(cache.c.key).where(cache.c.stored_at <= newest_dropped, cache.c.key != keep)
        connection.execute(delete(cache).where(cache.c.key.in_(old.with_for_update(skip_locked=True))))
