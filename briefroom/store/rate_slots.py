"""Rate limits kept in the database, so that they hold across every process that shares it."""

import time

from sqlalchemy import Column, Double, Table, Text, select, update

from briefroom.store.database import Database, metadata

rate_slots = Table(
    "rate_slots",
    metadata,
    Column("service", Text, primary_key=True),
    Column("free_at", Double, nullable=False),
)


def reserve_slot(database: Database, service: str, interval: float, longest_wait: float) -> float | None:
    """Book the service's next free moment and return it, or None if it is more than `longest_wait` seconds away."""
    mine = rate_slots.c.service == service
    with database.write() as connection:
        connection.execute(database.insert(rate_slots).values(service=service, free_at=0).on_conflict_do_nothing())
        free_at: float = connection.execute(select(rate_slots.c.free_at).where(mine).with_for_update()).scalar_one()
        now = time.time()
        if free_at - now > longest_wait:
            return None
        slot = max(free_at, now)
        connection.execute(update(rate_slots).where(mine).values(free_at=slot + interval))
    return slot
