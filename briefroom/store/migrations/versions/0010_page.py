"""The text of each request to a model, moves in the history of files, and a team's administrators."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("audit", sa.Column("body", sa.LargeBinary))
    op.add_column("file_changes", sa.Column("moved_to", sa.Text, nullable=False, server_default=""))
    op.add_column("users", sa.Column("is_admin", sa.Boolean, nullable=False, server_default=sa.false()))
    # A team's first user is its administrator, as in a new database.
    op.execute("UPDATE users SET is_admin = TRUE WHERE created_at = (SELECT MIN(created_at) FROM users)")
