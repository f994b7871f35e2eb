"""Moving a SQLite home into PostgreSQL: every row of every table, in one transaction."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Table, delete, exc, func, insert, select, text, update

from briefroom.models import InputError
from briefroom.runs.locks import is_worked_on
from briefroom.settings import Settings
from briefroom.settings.schema import DatabaseSettings
from briefroom.store.database import StoreError, database_url, open_database
from briefroom.store.journal import runs

ROWS_AT_ONCE = 200

# The index of the workspace is made anew by the next search.
_NOT_MOVED = ("alembic_version", "workers", "indexed_", "passage_search")
# A server that was merely started on the new database leaves rows in these.
_MAY_BE_REPLACED = ("preferences", "rate_slots")


def move_home(settings: Settings, *, old_workspace: Path | None = None) -> dict[str, int]:
    """Copy the SQLite database in `home` to the one at `database.url`, and return the count of rows in each table.

    Runs that were made in `old_workspace` look for their files in the present workspace afterwards.
    """
    local = settings.model_copy(update={"database": DatabaseSettings()})
    if database_url(settings).get_backend_name() == "sqlite":
        raise InputError("Set database.url to the PostgreSQL database that the home is to move into.")
    if not Path(database_url(local).database or "").is_file():
        raise InputError(f"There is no database to move in {settings.home}.")
    source, target = open_database(local), open_database(settings)
    try:
        # The write lock on the source keeps it from changing under the copy.
        with source.write() as old, target.write() as new:
            _ensure_idle(old, settings.home)
            old_tables, new_tables = _tables(old), _tables(new)
            if unknown := old_tables.keys() - new_tables.keys():
                raise InputError(
                    f"The home has a table that Briefroom did not make, {min(unknown)}. Nothing was moved."
                )
            _ensure_unused(new, list(new_tables.values()))
            counts = {name: _copy(old, old_tables[name], new, table) for name, table in new_tables.items()}
            if old_workspace:
                moved = update(runs).where(runs.c.workspace == str(old_workspace.expanduser().absolute()))
                if not new.execute(moved.values(workspace=str(settings.workspace))).rowcount:
                    raise InputError(f"No run was made in the workspace {old_workspace}. Nothing was moved.")
            return counts
    except (exc.IntegrityError, exc.ProgrammingError) as error:
        cause = str(error.orig).partition("\n")[0]
        raise StoreError(f"PostgreSQL refused the data ({cause}). Nothing was moved.") from error


def _tables(connection: Connection) -> dict[str, Table]:
    """As the database itself lists them, so that none is overlooked; each after those that it refers to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: not name.startswith(_NOT_MOVED))
    return {table.name: table for table in found.sorted_tables}


def _ensure_idle(old: Connection, home: Path) -> None:
    for run_id in old.scalars(select(runs.c.id).where(runs.c.status.in_(("queued", "running")))):
        if is_worked_on(home, run_id):
            raise InputError(f"Run {run_id[:8]} is still going on. Stop Briefroom first; nothing was moved.")


def _ensure_unused(new: Connection, tables: list[Table]) -> None:
    for table in tables:
        new.execute(text(f"LOCK TABLE {new.dialect.identifier_preparer.format_table(table)} IN EXCLUSIVE MODE"))
    for table in tables:
        if table.name in _MAY_BE_REPLACED:
            new.execute(delete(table))
        elif _count(new, table):
            raise InputError(f"The PostgreSQL database already holds data, in {table.name}. Nothing was moved.")


def _copy(old: Connection, source: Table, new: Connection, target: Table) -> int:
    for rows in old.execute(select(source)).mappings().partitions(ROWS_AT_ONCE):
        new.execute(insert(target), [{name: _storable(value) for name, value in row.items()} for row in rows])
    if (count := _count(new, target)) != _count(old, source):
        raise StoreError(f"Rows of {target.name} went missing in the copy. Nothing was moved.")
    if count and (serial := target.autoincrement_column) is not None:
        new.execute(select(func.setval(func.pg_get_serial_sequence(target.name, serial.name), func.max(serial))))
    return count


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0


def _storable(value: Any) -> Any:
    """PostgreSQL's text takes no NUL."""
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value
