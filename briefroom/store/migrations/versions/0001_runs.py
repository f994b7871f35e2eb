"""Runs with their journal and sources; the cache, the audit log, rate limits and preferences."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _scope(*, primary_key: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False, primary_key=primary_key) for name in ("owner", "client")]


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("session_id", sa.Text, nullable=False),
        *_scope(),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("workspace", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("resumable", sa.Boolean, nullable=False),
        sa.Column("stop_requested", sa.Boolean, nullable=False),
        sa.Column("lease", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_index("runs_by_session", "runs", ["owner", "session_id", "created_at"])
    op.create_index("runs_by_scope", "runs", ["owner", "client", "created_at"])
    op.create_table(
        "journal",
        sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("event", sa.Text, nullable=False),
    )
    op.create_table(
        "sources",
        sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("n", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "cache",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.LargeBinary, nullable=False),
        sa.Column("stored_at", sa.Double, nullable=False),
    )
    op.create_index("cache_by_age", "cache", ["stored_at"])
    op.create_table(
        "cache_uses",
        sa.Column("run_id", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, sa.ForeignKey("cache.key", ondelete="CASCADE"), primary_key=True),
    )
    op.create_index("cache_uses_by_key", "cache_uses", ["key"])
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer, primary_key=True),
        *_scope(),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("destination", sa.Text, nullable=False),
        sa.Column("sent", sa.Text, nullable=False),
        sa.Column("withheld", sa.JSON, nullable=False),
    )
    op.create_index("audit_by_scope", "audit", ["owner", "client", "at"])
    op.create_index("audit_by_run", "audit", ["run_id"])
    op.create_table(
        "rate_slots",
        sa.Column("service", sa.Text, primary_key=True),
        sa.Column("free_at", sa.Double, nullable=False),
    )
    op.create_table(
        "preferences",
        *_scope(primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
