"""Bringing a database up to the newest migration. Alembic is imported only when there is work for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from briefroom.models import BriefroomError

Transaction = Callable[[], AbstractContextManager[Connection]]

MIGRATIONS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 0x42524945


def revisions() -> list[str]:
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(read: Transaction, write: Transaction) -> None:
    with read() as connection:
        current = _current_revision(connection)
    if current == revisions()[-1]:
        return
    if current and current not in revisions():
        raise BriefroomError("The database was written by a newer Briefroom, and was left as it is. Upgrade Briefroom.")

    from alembic import command
    from alembic.config import Config

    with write() as connection:
        if connection.dialect.name == "postgresql":
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")


def _current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
