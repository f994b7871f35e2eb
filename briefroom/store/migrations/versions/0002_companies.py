"""The firm's company records, their index of names, and a snapshot of each briefing."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _scope(*, primary_key: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False, primary_key=primary_key) for name in ("owner", "client")]


def upgrade() -> None:
    op.create_table(
        "company_records",
        sa.Column("id", sa.Text, primary_key=True),
        *_scope(),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_index("company_records_by_key", "company_records", ["owner", "client", "key"])
    op.create_table(
        "company_names",
        sa.Column("record_id", sa.Text, sa.ForeignKey("company_records.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        *_scope(),
    )
    op.create_index("company_names_by_key", "company_names", ["owner", "client", "key"])
    op.create_table(
        "briefing_snapshots",
        *_scope(primary_key=True),
        sa.Column("company", sa.Text, primary_key=True),
        sa.Column("run_id", sa.Text, primary_key=True),
        sa.Column("taken_at", sa.Double, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_index("briefing_snapshots_by_run", "briefing_snapshots", ["run_id"])
