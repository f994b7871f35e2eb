"""Really erasing tasks: from summaries, journal, chats, cache, audit log and file history alike."""

import json
import pkgutil
import re
import unicodedata
from collections.abc import Sequence
from importlib import import_module
from urllib.parse import unquote_plus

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
# A tool call's arguments are stored as JSON, where a line break is spelt with a letter.
_START_OF_WORD = r"(?:(?<![a-z])|(?<=\\[nrt]))"


class Words:
    """What to forget. "Intel" is in "Intel's" and "intel-2026.md", but not in "intelligence"."""

    def __init__(self, text: str, *, inside_words: bool = False) -> None:
        self.text = unicodedata.normalize("NFC", text).casefold()
        body = r"[\s_-]+".join(map(re.escape, self.text.split()))
        # Only Latin letters end a word here: other scripts inflect names, or put no spaces between words.
        before = _START_OF_WORD if re.match("[a-z]", self.text) and not inside_words else ""
        after = "s?(?![a-z])" if re.search("[a-z]$", self.text) and not inside_words else ""
        self._pattern = re.compile(before + body + after)

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(unicodedata.normalize("NFC", text).casefold()))


def all_runs(database: Database, scope: Scope, session_id: str | None = None) -> list[str]:
    query = select(runs.c.id).where(in_scope(runs, scope))
    with database.read() as connection:
        return list(connection.scalars(query.where(runs.c.session_id == session_id) if session_id else query))


def runs_mentioning(database: Database, scope: Scope, text: str, *, inside_words: bool = False) -> list[str]:
    """The runs whose id starts with `text`, or that hold it anywhere in their request, steps or answer."""
    wanted = Words(text, inside_words=inside_words)
    query = (
        select(runs.c.id, runs.c.request, journal.c.event).outerjoin_from(runs, journal).where(in_scope(runs, scope))
    )
    with database.read() as connection:
        rows = connection.execute(query)
        return list(
            dict.fromkeys(
                run_id
                for run_id, request, event in rows
                if (len(wanted.text) >= 8 and run_id.startswith(wanted.text))
                or wanted.are_in(request)
                or (event and _mentions(json.loads(event), wanted))
            )
        )


def forget(database: Database, scope: Scope, run_ids: Sequence[str]) -> int:
    """Erase these runs, and those that recalled them in so many words. Returns how many. Workspace files stay."""
    _load_every_table()
    known = set(all_runs(database, scope))
    erased = known.intersection(run_ids)
    if erased != known:
        erased = with_those_quoting(database, scope, erased)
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


def look_ups_mentioning(database: Database, scope: Scope, wanted: Words) -> list[int]:
    """The audit entries of what was sent outside any run, as by `check` or the MCP look-up."""
    query = select(audit.c.id, audit.c.sent).where(in_scope(audit, scope), audit.c.run_id == "")
    with database.read() as connection:
        return [entry for entry, sent in connection.execute(query) if wanted.are_in(unquote_plus(sent))]


def forget_look_ups(database: Database, scope: Scope, entries: Sequence[int]) -> None:
    """The cache does not know which look-up a reply was for, so all that were made outside runs go."""
    _load_every_table()
    with database.write() as connection:
        _erase(connection, [outside_runs(scope)])
        for start in range(0, len(entries), _BATCH):
            connection.execute(delete(audit).where(audit.c.id.in_(entries[start : start + _BATCH])))
    database.scrub()


def with_those_quoting(database: Database, scope: Scope, run_ids: set[str]) -> set[str]:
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


def _mentions(value: object, wanted: Words) -> bool:
    if isinstance(value, dict):
        # A public page that a search turned up may name anything, and that does not make the task one about it.
        is_public_reading = value.get("passages") and not value.get("private")
        skipped = ("type", "background", *(("text", "passages", "sources") if is_public_reading else ()))
        return any(_mentions(item, wanted) for key, item in value.items() if key not in skipped)
    if isinstance(value, list):
        return any(_mentions(item, wanted) for item in value)
    return isinstance(value, str) and wanted.are_in(value)


def _load_every_table() -> None:
    for module in pkgutil.iter_modules(briefroom.store.__path__):
        import_module(f"briefroom.store.{module.name}")
