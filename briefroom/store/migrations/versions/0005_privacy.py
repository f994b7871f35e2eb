"""Confidential terms, and the placeholders that hosted models see."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _key(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False, primary_key=True) for name in ("owner", "client", *names)]


def upgrade() -> None:
    op.create_table("terms", *_key("kind", "term"))
    op.create_table("term_revisions", *_key("kind"), sa.Column("revision", sa.Text, nullable=False))
    op.create_table(
        "placeholders",
        *_key("digest"),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
    op.create_table("placeholder_uses", *_key("digest", "run_id"))
    op.create_index("placeholder_uses_by_run", "placeholder_uses", ["run_id"])
    op.create_table("placeholder_counters", *_key("label"), sa.Column("last", sa.Integer, nullable=False))
