"""Really erasing tasks: from summaries, journal, chats, cache, audit log and file history alike.

A task that only recalled an erased one loses the recalled lines, and the rest of it stays.
"""

import json
import pkgutil
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import unquote_plus

from sqlalchemy import Connection, Row, delete, select

import briefroom.store
from briefroom.document.editing import without_lines
from briefroom.document.writing import escape
from briefroom.llm.parsing import parse_object
from briefroom.memory.recall import keywords, listed_tasks, store_summary
from briefroom.memory.summary import Summary
from briefroom.models import Scope
from briefroom.store import placeholders
from briefroom.store.audit import audit, erase_bodies, noting_erasure
from briefroom.store.cache import cache, cache_uses
from briefroom.store.chats import REVIEW_NOTE, chat_notes
from briefroom.store.database import Database, in_scope, metadata
from briefroom.store.journal import erase_background, event_json, journal, parse_event, rewrite_event, runs
from briefroom.store.memories import Memories, memories
from briefroom.store.passages import erase_index
from briefroom.store.sources import delete_sources, delete_unused_parts
from briefroom.task import outside_runs
from briefroom.text.citations import cited_numbers
from briefroom.text.words import clip

_BATCH = 500
# A tool call's arguments are stored as JSON, where a line break is spelt with a letter.
_START_OF_WORD = r"(?:(?<![a-z])|(?<=\\[nrt]))"

NOTICE = "Lines that this task recalled from a task that has since been erased were removed."

_WORDED_FIELDS = frozenset("text markdown answer situation plan summary suggested_text findings actions".split())
_NAME_OR_FIGURE = re.compile(r"(?<=\S )[^\W_a-zа-я]\w+")

Json = dict[str, Any]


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
    load_every_table()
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
    load_every_table()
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
    load_every_table()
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
        for table in reversed(metadata.sorted_tables):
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


def load_every_table() -> None:
    for module in pkgutil.iter_modules(briefroom.store.__path__):
        import_module(f"briefroom.store.{module.name}")


@dataclass(frozen=True)
class TrimmedRun:
    """A run as it will be stored once the recalled lines are gone."""

    run_id: str
    request: str
    events: dict[int, Json]
    summary: Summary | None
    source_numbers: set[int]
    """Of the sources that only the recalled lines brought in."""


@dataclass(frozen=True)
class _RecallTraces:
    """What shows a line to come from an erased task, also where a model put it in its own words."""

    lines: set[str]
    quotations: list[str]
    keywords: set[str]
    source_numbers: set[int]

    def are_in(self, line: str) -> bool:
        """A line that cites only what the run read itself is its own, whatever words it shares."""
        cited = cited_numbers(line)
        is_quoted = line in self.lines or any(quotation in line for quotation in self.quotations)
        is_retold = not cited and not self.keywords.isdisjoint(keywords(line))
        return is_quoted or is_retold or not self.source_numbers.isdisjoint(cited)


def recalling_runs(database: Database, scope: Scope) -> dict[str, str]:
    """The request of each run that called recall_memory, by the run's id, oldest first."""
    recalls = journal.c.event.contains('"recall_memory"', autoescape=True)
    query = select(runs.c.id, runs.c.request).join_from(runs, journal).where(in_scope(runs, scope), recalls)
    return {row.id: row.request for row in database.rows(query.order_by(runs.c.created_at))}


def trim_recalling_runs(database: Database, scope: Scope, erased: Iterable[str]) -> list[TrimmedRun]:
    """The other runs that lose lines, oldest first. Nothing is stored yet."""
    erased = set(erased)
    remembered = map(Summary.model_validate_json, Memories(database, scope).latest(None))
    gone = {task.short_id: task for task in remembered if task.run_id in erased}
    found: dict[str, TrimmedRun] = {}
    for run_id, request in recalling_runs(database, scope).items() if gone else ():
        with database.read() as connection:
            if run_id not in erased and (trimmed := _trim(connection, run_id, request, gone, set(found))):
                found[run_id[:8]] = trimmed
    return list(found.values())


def store_trimmed(connection: Connection, database: Database, scope: Scope, run: TrimmedRun) -> None:
    for event in run.events.values():
        rewrite_event(connection, run.run_id, parse_event(json.dumps(event)))
    delete_sources(connection, scope.owner, run.run_id, run.source_numbers)
    # A review holds a copy of the answer.
    connection.execute(delete(chat_notes).filter_by(run_id=run.run_id, key=REVIEW_NOTE))
    if run.summary:
        store_summary(connection, Memories(database, scope), run.summary)


def _trim(
    connection: Connection, run_id: str, request: str, gone: Mapping[str, Summary], trimmed_before: set[str]
) -> TrimmedRun | None:
    rows = connection.execute(select(journal).where(journal.c.run_id == run_id))
    events: dict[int, Json] = {row.position: json.loads(event_json(row)) for row in rows}
    traces = _recall_traces(request, events.values(), gone, trimmed_before)
    first = min((at for at, event in events.items() if _is_recall(event)), default=len(events))
    after = {at: event if at < first else _event_without(traces, event) for at, event in events.items()}
    if after == events:
        return None
    for result in (event["result"] for event in after.values() if event["type"] == "run_ended"):
        result["notices"] = list(dict.fromkeys([*result["notices"], NOTICE]))
    stored = connection.scalar(select(memories.c.summary).where(memories.c.run_id == run_id))
    summary = Summary.model_validate(_without(traces, json.loads(stored))) if stored else None
    return TrimmedRun(run_id, request, after, summary, traces.source_numbers)


def _recall_traces(
    request: str, events: Iterable[Json], gone: Mapping[str, Summary], trimmed_before: set[str]
) -> _RecallTraces:
    """A word is a trace only if the run had it from nowhere else: not its request, a source, or a task that stays."""
    dropped: list[str] = []
    shown: list[Summary] = []
    kept, kept_numbers = [request], set[int]()
    for event in (event for event in events if event["type"] == "tool_finished"):
        result = event["result"]
        if not _is_recall(event):
            kept += [result["text"]] if result["sources"] else []
            kept_numbers |= {source["n"] for source in result["sources"]}
            continue
        for short_id, (heading, *details) in listed_tasks(result["text"]).items():
            shown += [gone[short_id]] if short_id in gone else []
            (dropped if short_id in gone else kept).append(heading)
            # The answer of a task that lost lines was quoted here with those lines in it.
            (dropped if short_id in gone or short_id in trimmed_before else kept).extend(details)
    topics = [text for task in shown for text in (task.request, *task.subjects, *task.files)]
    details = [line for line in dropped if not listed_tasks(line)]
    telling = keywords(" ".join([*topics, *(word for line in details for word in _NAME_OR_FIGURE.findall(line))]))
    known = set(keywords(" ".join(kept)))
    # The built-in planner lists more tasks and files than recall_memory shows, each beside its time.
    quotations = [f"{task.when}: {escape(clip(task.request, 200))}" for task in gone.values()]
    quotations += [f"{escape(path)} ({task.when}" for task in gone.values() for path in task.files]
    return _RecallTraces(
        set(dropped) - set(kept),
        quotations,
        {word for word in telling if word not in known and len(word) > 2},
        set(cited_numbers("\n".join(dropped))) - set(cited_numbers("\n".join(kept))) - kept_numbers,
    )


def _is_recall(event: Json) -> bool:
    return bool(event["type"] == "tool_finished" and event["call"]["name"] == "recall_memory")


def _event_without(traces: _RecallTraces, event: Json) -> Json:
    trimmed: Json = _without(traces, event)
    if trimmed != event and "turn" in trimmed:
        # What a server wants sent back may repeat the model's words.
        trimmed["turn"]["echo"] = {}
    return trimmed


def _without(traces: _RecallTraces, value: Any, *, is_worded: bool = False) -> Any:
    if isinstance(value, str):
        return without_lines(value, traces.are_in) if is_worded else value
    if isinstance(value, list):
        items = (item for item in value if not _is_recalled_item(traces, item))
        return [_without(traces, item, is_worded=is_worded) for item in items]
    if not isinstance(value, dict):
        return value
    fields = {key: _without(traces, item, is_worded=key in _WORDED_FIELDS) for key, item in value.items()}
    if isinstance(value.get("arguments"), str) and (arguments := parse_object(value["arguments"])):
        shorter = {key: _without(traces, item, is_worded=True) for key, item in arguments.items()}
        fields["arguments"] = value["arguments"] if shorter == arguments else json.dumps(shorter, ensure_ascii=False)
    return fields


def _is_recalled_item(traces: _RecallTraces, item: Any) -> bool:
    """A source's reference, or a claim."""
    if not isinstance(item, dict):
        return False
    if "verdict" in item:
        return traces.are_in(item["text"]) or not traces.source_numbers.isdisjoint(item["sources"])
    return item.get("n") in traces.source_numbers
