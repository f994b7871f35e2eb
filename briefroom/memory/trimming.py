"""Taking out of a task that stays the lines which it recalled from one that is erased."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, select

from briefroom.document.editing import without_lines
from briefroom.document.writing import escape
from briefroom.llm.parsing import parse_object
from briefroom.memory.recall import keywords, listed_tasks, store_summary
from briefroom.memory.summary import Summary
from briefroom.models import Scope
from briefroom.store.chats import REVIEW_NOTE, chat_notes
from briefroom.store.database import Database, in_scope
from briefroom.store.journal import event_json, journal, parse_event, rewrite_event, runs
from briefroom.store.memories import Memories, memories
from briefroom.store.sources import delete_sources
from briefroom.text.citations import cited_numbers
from briefroom.text.words import clip

NOTICE = "Lines that this task recalled from a task that has since been erased were removed."

_WORDED_FIELDS = frozenset("text markdown answer situation plan summary suggested_text findings actions".split())
_NAME_OR_FIGURE = re.compile(r"(?<=\S )[^\W_a-zа-я]\w+")

Json = dict[str, Any]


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
