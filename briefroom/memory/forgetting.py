"""Really erasing tasks: from summaries, journal, chats, cache, audit log and file history alike.

A task that only recalled an erased one loses the recalled lines, and the rest of it stays.
"""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote_plus

from sqlalchemy import Connection, Row, delete, select

from briefroom.memory.trimming import recalling_runs, store_trimmed, trim_recalling_runs
from briefroom.models import Scope
from briefroom.store import placeholders
from briefroom.store.audit import audit, erase_bodies, noting_erasure
from briefroom.store.cache import cache, cache_uses
from briefroom.store.database import Database, every_table, in_scope
from briefroom.store.journal import erase_background, event_json, journal, runs
from briefroom.store.passages import erase_index
from briefroom.store.sources import delete_unused_parts
from briefroom.task import outside_runs

_BATCH = 500
# A tool call's arguments are stored as JSON, where a line break is spelt with a letter.
_START_OF_WORD = r"(?:(?<![a-z])|(?<=\\[nrt]))"


class SearchPhrase:
    """What to forget. "Intel" is in "Intel's" and "intel-2026.md", but not in "intelligence"."""

    def __init__(self, text: str, *, inside_words: bool = False) -> None:
        self.text = unicodedata.normalize("NFC", text).casefold()
        body = r"[\s_-]+".join(map(re.escape, self.text.split()))
        # Only Latin letters end a word here: other scripts inflect names, or put no spaces between words.
        before = _START_OF_WORD if re.match("[a-z]", self.text) and not inside_words else ""
        after = "s?(?![a-z])" if re.search("[a-z]$", self.text) and not inside_words else ""
        self._pattern = re.compile(before + body + after)

    def is_in(self, text: str) -> bool:
        return bool(self._pattern.search(unicodedata.normalize("NFC", text).casefold()))


def all_runs(database: Database, scope: Scope, session_id: str | None = None) -> list[str]:
    query = select(runs.c.id).where(in_scope(runs, scope))
    return database.scalars(query.where(runs.c.session_id == session_id) if session_id else query)


def runs_mentioning(database: Database, scope: Scope, text: str, *, inside_words: bool = False) -> list[str]:
    """The runs whose id starts with `text`, or that hold it in their request, steps or answer.

    One that holds it only in lines which it recalled from those is not among them: it will just lose these lines.
    """
    wanted = SearchPhrase(text, inside_words=inside_words)
    query = select(runs.c.id, runs.c.request, journal).outerjoin_from(runs, journal).where(in_scope(runs, scope))

    def matches(row: Row[Any]) -> bool:
        if wanted.is_in(row.request) or (len(wanted.text) >= 8 and row.id.startswith(wanted.text)):
            return True
        return row.event is not None and _mentions(json.loads(event_json(row)), wanted)

    with database.read() as connection:
        found = list(dict.fromkeys(row.id for row in connection.execute(query) if matches(row)))
    recalling = recalling_runs(database, scope)
    for run in trim_recalling_runs(database, scope, set(found) - set(recalling)):
        still_holds_it = wanted.is_in(run.request) or _mentions(list(run.events.values()), wanted)
        if run.run_id in found and not (still_holds_it or run.run_id.startswith(wanted.text)):
            found.remove(run.run_id)
    return found


def forget(database: Database, scope: Scope, run_ids: Sequence[str]) -> int:
    """Erase these runs, and the lines that others recalled from them. Returns how many runs. Workspace files stay."""
    known = set(all_runs(database, scope))
    erased = known.intersection(run_ids)
    trimmed = [] if erased == known else trim_recalling_runs(database, scope, erased)
    with database.write() as connection, noting_erasure(connection, scope):
        for run in trimmed:
            store_trimmed(connection, database, scope, run)
        begun = connection.execute(select(runs.c.id, runs.c.created_at).where(in_scope(runs, scope)))
        if starts := [at for run_id, at in begun if run_id in erased]:
            erase_bodies(connection, scope, min(starts))
        _erase(connection, sorted(erased))
        if erased == known:
            _erase(connection, [outside_runs(scope)])
            erase_index(connection, scope.owner, scope.client)
            connection.execute(delete(audit).where(in_scope(audit, scope), audit.c.erased == 0))
        touched = [*erased, *(run.run_id for run in trimmed)]
        placeholders.forget(connection, scope, None if erased == known else touched)
        for run_id in connection.scalars(select(runs.c.id).where(in_scope(runs, scope), runs.c.resumable)).all():
            erase_background(connection, run_id)
        delete_unused_parts(connection, scope.owner)
    database.scrub()
    return len(erased)


def forget_expired(database: Database, scope: Scope, run_ids: Sequence[str], before: float) -> None:
    """Erase these runs, and the older audit entries of no run. Later tasks keep what they recalled from them."""
    with database.write() as connection, noting_erasure(connection, scope, "by memory.keep_days"):
        _erase(connection, run_ids)
        outside = in_scope(audit, scope), audit.c.run_id == "", audit.c.erased == 0
        connection.execute(delete(audit).where(*outside, audit.c.at < before))
        placeholders.forget(connection, scope, run_ids)
        delete_unused_parts(connection, scope.owner)
    database.scrub()


def look_ups_mentioning(database: Database, scope: Scope, wanted: SearchPhrase) -> list[int]:
    """The audit entries of what was sent outside any run, as by `check` or the MCP look-up."""
    query = select(audit.c.id, audit.c.sent).where(in_scope(audit, scope), audit.c.run_id == "", audit.c.erased == 0)
    return [entry for entry, sent in database.rows(query) if wanted.is_in(unquote_plus(sent))]


def forget_look_ups(database: Database, scope: Scope, entries: Sequence[int]) -> None:
    """The cache does not know which look-up a reply was for, so all that were made outside runs go."""
    with database.write() as connection, noting_erasure(connection, scope):
        _erase(connection, [outside_runs(scope)])
        for start in range(0, len(entries), _BATCH):
            connection.execute(delete(audit).where(audit.c.id.in_(entries[start : start + _BATCH])))
    database.scrub()


def _erase(connection: Connection, run_ids: Sequence[str]) -> None:
    for start in range(0, len(run_ids), _BATCH):
        batch = run_ids[start : start + _BATCH]
        used = select(cache_uses.c.key).where(cache_uses.c.run_id.in_(batch))
        connection.execute(delete(cache).where(cache.c.key.in_(used)))
        for table in reversed(every_table()):
            if "run_id" in table.c:
                connection.execute(delete(table).where(table.c.run_id.in_(batch)))
        connection.execute(delete(runs).where(runs.c.id.in_(batch)))


def _mentions(value: object, wanted: SearchPhrase) -> bool:
    if isinstance(value, dict):
        # A public page that a search turned up may name anything, and that does not make the task one about it.
        is_public_reading = value.get("passages") and not value.get("private")
        skipped = ("type", "background", *(("text", "passages", "sources") if is_public_reading else ()))
        return any(_mentions(item, wanted) for key, item in value.items() if key not in skipped)
    if isinstance(value, list):
        return any(_mentions(item, wanted) for item in value)
    return isinstance(value, str) and wanted.is_in(value)
