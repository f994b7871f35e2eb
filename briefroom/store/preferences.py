"""Small things remembered for one user or client: the SEC contact, consents, what a model endpoint can do."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, Column, Table, Text, delete, select

from briefroom.models import Scope
from briefroom.store.database import Database, in_scope, metadata, scope_columns, upsert

preferences = Table(
    "preferences",
    metadata,
    *scope_columns(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)


@dataclass(frozen=True)
class Preferences:
    database: Database
    scope: Scope

    def get(self, key: str, default: Any = None) -> Any:
        query = select(preferences.c.value).where(in_scope(preferences, self.scope), preferences.c.key == key)
        value = self.database.scalar(query)
        return default if value is None else value

    def starting_with(self, start: str) -> list[Any]:
        """The values of the keys that start so."""
        keys = preferences.c.key.startswith(start, autoescape=True)
        return self.database.scalars(select(preferences.c.value).where(in_scope(preferences, self.scope), keys))

    def set(self, key: str, value: Any) -> None:
        with self.database.write() as connection:
            upsert(connection, preferences, key=key, value=value, **self.scope.model_dump())

    def remove(self, key: str) -> None:
        self.database.execute(delete(preferences).where(in_scope(preferences, self.scope), preferences.c.key == key))
