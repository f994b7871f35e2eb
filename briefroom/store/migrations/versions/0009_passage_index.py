"""The index of the workspace's passages, in each database's own full-text search."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_SQLITE = (
    "CREATE VIRTUAL TABLE passage_search USING fts5(terms, content='indexed_passages', content_rowid='id')",
    "CREATE TRIGGER passage_added AFTER INSERT ON indexed_passages BEGIN "
    "INSERT INTO passage_search (rowid, terms) VALUES (new.id, new.terms); END",
    "CREATE TRIGGER passage_removed AFTER DELETE ON indexed_passages BEGIN "
    "INSERT INTO passage_search (passage_search, rowid, terms) VALUES ('delete', old.id, old.terms); END",
)
_POSTGRES = (
    "ALTER TABLE indexed_passages ADD passage_search tsvector "
    "GENERATED ALWAYS AS (to_tsvector('simple', terms)) STORED",
    "CREATE INDEX passage_search_by_term ON indexed_passages USING gin (passage_search)",
)


def upgrade() -> None:
    op.create_table(
        "indexed_files",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("owner", "client", "key", "root", "path", "version")),
        sa.Column("characters", sa.Integer, nullable=False),
        sa.Column("is_ours", sa.Boolean, nullable=False),
        sa.Column("failure", sa.Text, nullable=False),
        sa.Column("indexed_at", sa.Double, nullable=False),
        sa.UniqueConstraint("key"),
    )
    op.create_index("indexed_files_by_scope", "indexed_files", ["owner", "client", "root"])
    op.create_table(
        "indexed_passages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("file_id", sa.Integer, sa.ForeignKey("indexed_files.id", ondelete="CASCADE"), nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("part", "start", "stop")),
        sa.Column("terms", sa.Text, nullable=False),
    )
    op.create_index("indexed_passages_by_file", "indexed_passages", ["file_id"])
    for statement in _SQLITE if op.get_bind().dialect.name == "sqlite" else _POSTGRES:
        op.execute(statement)
