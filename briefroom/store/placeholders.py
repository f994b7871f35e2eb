"""What each placeholder that a hosted model saw stands for."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Index, Integer, LargeBinary, Table, Text, delete, exists, insert, select

from briefroom.models import Scope
from briefroom.store.database import Database, in_scope, insert_into, metadata, scope_columns
from briefroom.store.terms import replace_terms

placeholders = Table(
    "placeholders",
    metadata,
    *scope_columns(primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("value", LargeBinary, nullable=False),
)

placeholder_uses = Table(
    "placeholder_uses",
    metadata,
    *scope_columns(primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("run_id", Text, primary_key=True),
    Index("placeholder_uses_by_run", "run_id"),
)

# Counters outlive forgetting, so that no number ever stands for two values.
placeholder_counters = Table(
    "placeholder_counters",
    metadata,
    *scope_columns(primary_key=True),
    Column("label", Text, primary_key=True),
    Column("last", Integer, nullable=False),
)


@dataclass(frozen=True)
class Placeholders:
    database: Database
    scope: Scope
    run_id: str

    def read(self) -> dict[str, str]:
        """Each name, such as PERSON_1, with its value."""
        query = select(placeholders.c.name, placeholders.c.value).where(in_scope(placeholders, self.scope))
        return {name: value.decode("utf-8", "surrogatepass") for name, value in self.database.rows(query)}

    def assign(self, labels: Mapping[str, str]) -> dict[str, str]:
        """Each value's name: the one that it has, or the next number under the label given for it."""
        with self.database.write() as connection:
            if not self.database.is_sqlite:
                self._count(connection, "")  # Locks one row, so that two workers take turns.
            return {value: self._assign(connection, value, label) for value, label in labels.items()}

    def _assign(self, connection: Connection, value: str, label: str) -> str:
        data = value.encode("utf-8", "surrogatepass")
        key = {**self.scope.model_dump(), "digest": hashlib.sha256(data).hexdigest()}
        name: str | None = connection.scalar(select(placeholders.c.name).filter_by(**key))
        if name is None:
            name = f"{label}_{self._count(connection, label)}"
            connection.execute(insert(placeholders), {**key, "name": name, "value": data})
        use = insert_into(connection, placeholder_uses).on_conflict_do_nothing()
        connection.execute(use, {**key, "run_id": self.run_id})
        return name

    def _count(self, connection: Connection, label: str) -> int:
        last = placeholder_counters.c.last
        first = insert_into(connection, placeholder_counters).values(**self.scope.model_dump(), label=label, last=1)
        step = first.on_conflict_do_update(index_elements=["owner", "client", "label"], set_={"last": last + 1})
        return int(connection.scalar(step.returning(last)))


def forget(connection: Connection, scope: Scope, run_ids: Collection[str] | None = None) -> None:
    """Erase the values that only these runs used; with None, all of the scope's."""
    uses = delete(placeholder_uses).where(in_scope(placeholder_uses, scope))
    if run_ids is None:
        connection.execute(uses)
    for run_id in run_ids or ():
        connection.execute(uses.where(placeholder_uses.c.run_id == run_id))
    used = exists().where(in_scope(placeholder_uses, scope), placeholder_uses.c.digest == placeholders.c.digest)
    connection.execute(delete(placeholders).where(in_scope(placeholders, scope), ~used))
    # These are public, but they show what was researched.
    replace_terms(connection, scope, [], "printed")
