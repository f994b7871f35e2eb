"""A new SQLite database starts from a snapshot of the migrations."""

import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import URL

from briefroom.store import migrate
from briefroom.store.database import Database


def migrated(path):
    database = Database(URL.create("sqlite", database=str(path)))
    migrate.migrate(database.read, database.write)
    database.engine.dispose()
    with closing(sqlite3.connect(path)) as connection:
        return sorted(" ".join(statement.split()) for statement in connection.iterdump())


def test_the_snapshot_makes_what_the_migrations_make(tmp_path, monkeypatch):
    from_snapshot = migrated(tmp_path / "snapshot.db")
    (tmp_path / "empty.sql").write_text("")
    monkeypatch.setattr(migrate, "SNAPSHOT", tmp_path / "empty.sql")
    assert from_snapshot == migrated(tmp_path / "migrations.db"), "Run: python -m briefroom.store.migrate"


def test_a_migration_newer_than_the_snapshot_still_runs(tmp_path, monkeypatch):
    folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    (folder / "versions" / "9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {migrate.revisions()[-1]!r}\n"
        "def upgrade():\n    op.execute('CREATE TABLE later (n INTEGER)')\n"
    )
    monkeypatch.setattr(migrate, "MIGRATIONS", folder)
    assert "CREATE TABLE later (n INTEGER);" in migrated(tmp_path / "new.db")
