"""Opening the database, on SQLite or PostgreSQL, and turning its failures into plain errors."""

import atexit
import pkgutil
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Column, ColumnElement, Connection, Engine, MetaData, Table, Text, create_engine, event, exc
from sqlalchemy.engine import make_url
from sqlalchemy.sql import Executable

from briefroom.extras import how_to_install
from briefroom.models import BriefroomError, InputError, Scope
from briefroom.settings import Settings
from briefroom.store.migrate import migrate

metadata = MetaData()

BUSY_TIMEOUT_SECONDS = 30


class StoreError(BriefroomError):
    """The database cannot be read or written. Nothing stored was changed."""


def every_table() -> list[Table]:
    """Each after those that it refers to. A table is known only once its module has been imported."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        import_module(f"briefroom.store.{module.name}")
    return metadata.sorted_tables


def scope_columns(*, primary_key: bool = False) -> list[Column[str]]:
    return [Column(name, Text, nullable=False, primary_key=primary_key) for name in ("owner", "client")]


def in_scope(table: Table, scope: Scope) -> ColumnElement[bool]:
    return (table.c.owner == scope.owner) & (table.c.client == scope.client)


def insert_into(connection: Connection, table: Table) -> Any:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing` on either database."""
    return import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)


def upsert(connection: Connection, table: Table, **values: Any) -> None:
    keys = [column.name for column in table.primary_key]
    statement = insert_into(connection, table).values(values)
    connection.execute(statement.on_conflict_do_update(index_elements=keys, set_=values))


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """One transaction. On SQLite it takes the write lock at once, so two processes queue and never deadlock."""
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: Executable) -> Sequence[Any]:
        """This and the next three are each a transaction of one statement."""
        with self.read() as connection:
            return connection.execute(query).all()

    def scalars(self, query: Executable) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def scalar(self, query: Executable) -> Any:
        return next(iter(self.scalars(query)), None)

    def execute(self, statement: Executable) -> None:
        with self.write() as connection:
            connection.execute(statement)

    def scrub(self) -> None:
        """Leave no copy of deleted rows in SQLite's write-ahead log."""
        if self.is_sqlite:
            with self._plain_errors(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Connection]:
        with self._plain_errors(), self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql(sqlite_begin)
            yield connection

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except (exc.DatabaseError, sqlite3.DatabaseError) as error:
            raise StoreError(self._explain(getattr(error, "orig", error))) from error

    def _explain(self, error: BaseException) -> str:
        where = self.url.database if self.is_sqlite else self.url.render_as_string(hide_password=True)
        cause = str(error).partition("\n")[0]
        if "malformed" in cause or "not a database" in cause:
            return f"The database {where} is damaged and was left as it is. Restore a backup, or move it aside."
        if "full" in cause or "disk I/O" in cause:
            return f"The database {where} cannot be written ({cause}). Free some disk space, then try again."
        return f"The database {where} cannot be used: {cause}."


_opened: dict[URL, Database] = {}
_opening = threading.Lock()


def open_database(settings: Settings) -> Database:
    """The migrated database that the settings name; one instance a process."""
    url = database_url(settings)
    with _opening:
        if url not in _opened:
            try:
                settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"The home folder {settings.home} cannot be made: {error.strerror}.") from None
            database = Database(url)
            migrate(database.read, database.write)
            _opened[url] = database
        return _opened[url]


@atexit.register
def close_databases() -> None:
    """Closing the last connection folds SQLite's write-ahead log into the file."""
    with _opening:
        while _opened:
            _opened.popitem()[1].engine.dispose()


def database_url(settings: Settings) -> URL:
    if not settings.database.url:
        return URL.create("sqlite", database=str(settings.home / "briefroom.db"))
    try:
        url = make_url(settings.database.url.get_secret_value())
    except (exc.ArgumentError, ValueError):
        raise InputError("The setting database.url is not of the form postgresql://user:password@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError("The setting database.url must name PostgreSQL or SQLite.")
    return url.set(drivername="sqlite")


def _sqlite_engine(url: URL) -> Engine:
    arguments = {"timeout": BUSY_TIMEOUT_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=arguments, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            from filelock import FileLock

            # SQLite does not wait for another process when it changes the journal mode.
            with FileLock(f"{url.database}.lock"):
                connection.execute("PRAGMA journal_mode=WAL")
        for pragma in ("synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
        # SQLite's own knows only ASCII, so that a search for MÜLLER would miss Müller.
        connection.create_function("lower", 1, lambda text: text and str(text).lower(), deterministic=True)

    return engine


def _postgres_engine(url: URL) -> Engine:
    try:
        return create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 5}, hide_parameters=True)
    except ImportError:
        raise InputError(f"PostgreSQL needs more packages. {how_to_install('team')}") from None
