"""The firm's company records with their index of names, and what each briefing knew."""

from sqlalchemy import Column, Double, ForeignKey, Index, Table, Text

from briefroom.store.database import metadata, scope_columns

company_records = Table(
    "company_records",
    metadata,
    Column("id", Text, primary_key=True),
    *scope_columns(),
    Column("key", Text, nullable=False),
    Column("content", Text, nullable=False),
    Index("company_records_by_key", "owner", "client", "key"),
)
company_names = Table(
    "company_names",
    metadata,
    Column("record_id", Text, ForeignKey("company_records.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    *scope_columns(),
    Index("company_names_by_key", "owner", "client", "key"),
)
briefing_snapshots = Table(
    "briefing_snapshots",
    metadata,
    *scope_columns(primary_key=True),
    Column("company", Text, primary_key=True),
    Column("run_id", Text, primary_key=True),
    Column("taken_at", Double, nullable=False),
    Column("content", Text, nullable=False),
    Index("briefing_snapshots_by_run", "run_id"),
)
