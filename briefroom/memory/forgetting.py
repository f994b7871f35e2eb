"""Really erasing tasks: from summaries, journal, chats, cache, audit log and file history alike."""

import json
import pkgutil
from collections.abc import Sequence
from importlib import import_module

from sqlalchemy import Connection, delete, select

import briefroom.store
from briefroom.models import Scope
from briefroom.store import placeholders
from briefroom.store.audit import audit
from briefroom.store.cache import cache, cache_uses
from briefroom.store.database import Database, in_scope, metadata
from briefroom.store.journal import erase_background, journal, runs
from briefroom.task import outside_runs

_BATCH = 500


def all_runs(database: Database, scope: Scope, session_id: str | None = None) -> list[str]:
    query = select(runs.c.id).where(in_scope(runs, scope))
    with database.read() as connection:
        return list(connection.scalars(query.where(runs.c.session_id == session_id) if session_id else query))


def runs_mentioning(database: Database, scope: Scope, text: str) -> list[str]:
    """The runs whose id starts with `text`, or that hold it anywhere in their request, steps or answer."""
    wanted = text.casefold()
    query = (
        select(runs.c.id, runs.c.request, journal.c.event).outerjoin_from(runs, journal).where(in_scope(runs, scope))
    )
    with database.read() as connection:
        rows = connection.execute(query)
        return list(
            dict.fromkeys(
                run_id
                for run_id, request, event in rows
                if (len(wanted) >= 8 and run_id.startswith(wanted))
                or wanted in request.casefold()
                or (event and _mentions(json.loads(event), wanted))
            )
        )


def forget(database: Database, scope: Scope, run_ids: Sequence[str]) -> int:
    """Erase these runs, and those that recalled them in so many words. Returns how many. Workspace files stay."""
    _load_every_table()
    known = set(all_runs(database, scope))
    erased = known.intersection(run_ids)
    if erased != known:
        erased |= _quoting(database, scope, erased)
    with database.write() as connection:
        ordered = sorted(erased)
        for start in range(0, len(ordered), _BATCH):
            _erase(connection, ordered[start : start + _BATCH])
        if erased == known:
            _erase(connection, [outside_runs(scope)])
            connection.execute(delete(audit).where(in_scope(audit, scope)))
        placeholders.forget(connection, scope, None if erased == known else ordered)
        for run_id in connection.scalars(select(runs.c.id).where(in_scope(runs, scope), runs.c.resumable)).all():
            erase_background(connection, run_id)
    database.scrub()
    return len(erased)


def _quoting(database: Database, scope: Scope, run_ids: set[str]) -> set[str]:
    """recall_memory names each task that it shows by its short id."""
    query = select(runs.c.id, journal.c.event).join_from(runs, journal).where(in_scope(runs, scope))
    with database.read() as connection:
        recalls = connection.execute(
            query.where(journal.c.event.contains('"recall_memory"')).order_by(runs.c.created_at)
        )
        found = set(run_ids)
        for run_id, event in recalls:
            if any(erased[:8] in event for erased in found):
                found.add(run_id)
    return found


def _erase(connection: Connection, run_ids: list[str]) -> None:
    connection.execute(
        delete(cache).where(cache.c.key.in_(select(cache_uses.c.key).where(cache_uses.c.run_id.in_(run_ids))))
    )
    for table in reversed(metadata.sorted_tables):
        if "run_id" in table.c:
            connection.execute(delete(table).where(table.c.run_id.in_(run_ids)))
    connection.execute(delete(runs).where(runs.c.id.in_(run_ids)))


def _mentions(value: object, wanted: str) -> bool:
    if isinstance(value, dict):
        # A public page that a search turned up may name anything, and that does not make the task one about it.
        is_public_reading = value.get("passages") and not value.get("private")
        skipped = ("type", "background", *(("text", "passages", "sources") if is_public_reading else ()))
        return any(_mentions(item, wanted) for key, item in value.items() if key not in skipped)
    if isinstance(value, list):
        return any(_mentions(item, wanted) for item in value)
    return isinstance(value, str) and wanted in value.casefold()


def _load_every_table() -> None:
    for module in pkgutil.iter_modules(briefroom.store.__path__):
        import_module(f"briefroom.store.{module.name}")
