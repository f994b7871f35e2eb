"""The history of changes to workspace files."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "file_changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("client", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("root", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("before", sa.LargeBinary),
        sa.Column("after", sa.Text, nullable=False),
        sa.Column("diff", sa.Text, nullable=False),
        sa.Column("undoes", sa.Text, nullable=False),
    )
    op.create_index("file_changes_by_scope", "file_changes", ["owner", "client", "id"])
    op.create_index("file_changes_by_run", "file_changes", ["run_id"])
