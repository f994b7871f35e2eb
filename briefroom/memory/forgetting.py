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
from briefroom.memory.recalled_lines import recalling_runs, store_trimmed, trim_recalling_runs
from briefroom.models import Scope
from briefroom.store import placeholders
from briefroom.store.audit import audit, noting_erasure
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
    """The runs whose id starts with `text`, or that hold it in their request, steps or answer.

    One that holds it only in lines which it recalled from those is not among them: it will just lose these lines.
    """
    wanted = Words(text, inside_words=inside_words)
    query = (
        select(runs.c.id, runs.c.request, journal.c.event).outerjoin_from(runs, journal).where(in_scope(runs, scope))
    )
    with database.read() as connection:
        rows = connection.execute(query)
        found = list(
            dict.fromkeys(
                run_id
                for run_id, request, event in rows
                if (len(wanted.text) >= 8 and run_id.startswith(wanted.text))
                or wanted.are_in(request)
                or (event and _mentions(json.loads(event), wanted))
            )
        )
    recalling = recalling_runs(database, scope)
    for run in trim_recalling_runs(database, scope, set(found) - set(recalling)):
        still_holds_it = wanted.are_in(run.request) or _mentions(list(run.events.values()), wanted)
        if run.run_id in found and not (still_holds_it or run.run_id.startswith(wanted.text)):
            found.remove(run.run_id)
    return found


def forget(database: Database, scope: Scope, run_ids: Sequence[str]) -> int:
    """Erase these runs, and the lines that others recalled from them. Returns how many runs. Workspace files stay."""
    _load_every_table()
    known = set(all_runs(database, scope))
    erased = known.intersection(run_ids)
    trimmed = [] if erased == known else trim_recalling_runs(database, scope, erased)
    with database.write() as connection, noting_erasure(connection, scope):
        for run in trimmed:
            store_trimmed(connection, database, scope, run)
        ordered = sorted(erased)
        for start in range(0, len(ordered), _BATCH):
            _erase(connection, ordered[start : start + _BATCH])
        if erased == known:
            _erase(connection, [outside_runs(scope)])
            connection.execute(delete(audit).where(in_scope(audit, scope), audit.c.erased == 0))
        touched = [*ordered, *(run.run_id for run in trimmed)]
        placeholders.forget(connection, scope, None if erased == known else touched)
        for run_id in connection.scalars(select(runs.c.id).where(in_scope(runs, scope), runs.c.resumable)).all():
            erase_background(connection, run_id)
    database.scrub()
    return len(erased)


def look_ups_mentioning(database: Database, scope: Scope, wanted: Words) -> list[int]:
    """The audit entries of what was sent outside any run, as by `check` or the MCP look-up."""
    query = select(audit.c.id, audit.c.sent).where(in_scope(audit, scope), audit.c.run_id == "", audit.c.erased == 0)
    with database.read() as connection:
        return [entry for entry, sent in connection.execute(query) if wanted.are_in(unquote_plus(sent))]


def forget_look_ups(database: Database, scope: Scope, entries: Sequence[int]) -> None:
    """The cache does not know which look-up a reply was for, so all that were made outside runs go."""
    _load_every_table()
    with database.write() as connection, noting_erasure(connection, scope):
        _erase(connection, [outside_runs(scope)])
        for start in range(0, len(entries), _BATCH):
            connection.execute(delete(audit).where(audit.c.id.in_(entries[start : start + _BATCH])))
    database.scrub()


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
