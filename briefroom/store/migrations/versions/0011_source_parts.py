"""The text and facts of a source, stored once however many runs read it, and long events compressed."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("journal", sa.Column("packed", sa.LargeBinary))
    op.create_table(
        "parts",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "source_parts",
        sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True, autoincrement=False) for name in ("n", "position")),
        sa.Column("digest", sa.Text, sa.ForeignKey("parts.digest"), nullable=False),
    )
    op.create_index("source_parts_by_digest", "source_parts", ["digest"])
