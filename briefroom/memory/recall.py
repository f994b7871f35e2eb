"""Keeping summaries, and finding the recent and the relevant ones."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection

from briefroom.evidence.ledger import Ledger
from briefroom.memory.summary import Summary
from briefroom.store.journal import Runs
from briefroom.store.memories import Memories
from briefroom.task import Task
from briefroom.text.citations import cited_numbers, renumber
from briefroom.text.words import STOP_WORDS, clip, words

MAX_INDEXED_WORDS = 150
MAX_QUERY_WORDS = 16
RUNS_A_WORD = 50
STEM_LENGTH = 6

# These are in most requests, and say nothing of their topic.
_TASK_WORDS = frozenset(
    "briefing brief company generate create write make research report find found compare now before earlier "
    "ask asked file files task tasks previous last new".split()
)


def keywords(text: str) -> list[str]:
    """Cut to a common length, which is crude stemming but the same in every language."""
    kept = (word for word in words(text) if word not in STOP_WORDS and word not in _TASK_WORDS)
    return list(dict.fromkeys((word.removesuffix("s") or word)[:STEM_LENGTH] for word in kept))


class Memory:
    """One owner's and client's memory. Every method blocks, and lists are newest or best first."""

    def __init__(self, task: Task) -> None:
        self._store = Memories(task.database, task.scope)
        self._runs = Runs(task.database, task.scope.owner)

    def keep(self, connection: Connection, summary: Summary) -> None:
        store_summary(connection, self._store, summary)

    def recent(self, limit: int | None, session_id: str | None = None) -> list[Summary]:
        return _parsed(self._store.latest(limit, session_id))

    def first_of(self, session_id: str) -> list[Summary]:
        return _parsed(self._store.first_of(session_id))

    def relevant(self, query: str, limit: int) -> list[Summary]:
        asked = keywords(query)[:MAX_QUERY_WORDS]
        scores: dict[str, float] = defaultdict(float)
        for run_ids in self._store.runs_with(asked, RUNS_A_WORD).values():
            for run_id in run_ids:
                scores[run_id] += 1 / math.log(2 + len(run_ids))
        candidates = _parsed(self._store.of_runs(sorted(scores, key=scores.__getitem__, reverse=True)[: limit * 3]))

        def rank(summary: Summary) -> tuple[float, float]:
            in_request = len(set(asked) & set(keywords(" ".join([summary.request, *summary.subjects]))))
            return scores[summary.run_id] + in_request, summary.at

        return sorted(candidates, key=rank, reverse=True)[:limit]

    def recite(self, summary: Summary, ledger: Ledger, query: str, characters: int) -> list[str]:
        """The findings nearest the query. Their sources join `ledger`, to be cited without a new fetch."""
        asked = set(keywords(query))
        chosen = []
        for finding in sorted(summary.findings, key=lambda text: -len(asked & set(keywords(text)))):
            if (characters := characters - len(finding)) < 0:
                break
            chosen.append(finding)
        earlier = self._runs.sources(summary.run_id, cited_numbers(" ".join(chosen)))
        numbers = {source.n: ledger.adopt(source).n for source in earlier}
        return [renumber(text, numbers) for text in chosen if set(cited_numbers(text)) <= set(numbers)]


def store_summary(connection: Connection, store: Memories, summary: Summary) -> None:
    text = " ".join([summary.request, *summary.subjects, *summary.files, *summary.findings, summary.answer])
    indexed = keywords(text)[:MAX_INDEXED_WORDS]
    store.put(connection, summary.run_id, summary.session_id, summary.at, summary.model_dump_json(), indexed)


def listed_tasks(text: str) -> dict[str, list[str]]:
    """The lines of each task in a result of recall_memory, by its short id: its headline, then its findings."""
    tasks = re.split(r"^(?=- [0-9a-f]{8}, )", text.partition("\n</material>")[0], flags=re.MULTILINE)[1:]
    return {task[2:10]: task.splitlines() for task in tasks}


def headline(summary: Summary, session_id: str = "") -> str:
    """With `session_id`, a task of any other conversation is marked as that."""
    where = " in another conversation" if session_id not in ("", summary.session_id) else ""
    files = f"; files: {', '.join(summary.files[:5])}" if summary.files else ""
    status = "" if summary.status == "completed" else f" ({summary.status})"
    return f"{summary.when}{where}, asked: {clip(summary.request, 200)}{status}{files}"


def _parsed(rows: Iterable[str]) -> list[Summary]:
    return [Summary.model_validate_json(row) for row in rows]
