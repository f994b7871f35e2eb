"""Rate limits kept in the database, so that they hold across every process that shares it."""

import time

from sqlalchemy import Column, Double, Table, Text, select, update

from briefroom.store.database import Database, insert_into, metadata, upsert

rate_slots = Table(
    "rate_slots",
    metadata,
    Column("service", Text, primary_key=True),
    Column("free_at", Double, nullable=False),
)


def reserve_slot(database: Database, service: str, requests: int, seconds: float, longest_wait: float) -> float | None:
    """Book the next moment at which at most `requests` fall within `seconds`. None if it is too far away.

    There is a row for each request of the window, which is free again `seconds` after its last use.
    """
    names = [f"{service} {number}" for number in range(requests)]
    with database.write() as connection:
        new = insert_into(connection, rate_slots).values([{"service": name, "free_at": 0} for name in names])
        connection.execute(new.on_conflict_do_nothing())
        query = select(rate_slots).where(rate_slots.c.service.in_(names)).order_by(rate_slots.c.service)
        rows = connection.execute(query.with_for_update()).all()
        now = time.time()
        wait, name = min((_seconds_until(row.free_at, now, longest_wait + seconds), row.service) for row in rows)
        if wait > longest_wait:
            return None
        connection.execute(update(rate_slots).where(rate_slots.c.service == name).values(free_at=now + wait + seconds))
    return now + wait


def pause_service(database: Database, service: str, seconds: float) -> None:
    """Record that the service wants no request for this long."""
    with database.write() as connection:
        upsert(connection, rate_slots, service=f"{service} paused", free_at=time.time() + seconds)


def pause_left(database: Database, service: str, longest: float) -> float:
    until = database.scalar(select(rate_slots.c.free_at).where(rate_slots.c.service == f"{service} paused"))
    return _seconds_until(until or 0, time.time(), longest)


def _seconds_until(moment: float, now: float, longest: float) -> float:
    """Nothing is booked more than `longest` ahead, so a later moment means that the clock was put back."""
    return moment - now if now < moment <= now + longest else 0
