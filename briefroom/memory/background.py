"""What a new task is told of the conversation and of earlier tasks, within a fixed budget."""

import asyncio
import re
from dataclasses import dataclass

from briefroom.evidence.ledger import Ledger
from briefroom.memory.recall import Memory, headline
from briefroom.memory.summary import Summary
from briefroom.settings.schema import MemorySettings
from briefroom.task import Task
from briefroom.text.citations import cited_numbers
from briefroom.text.words import clip

MAX_TURNS = 40
RECENT_TASKS = 5
RELEVANT_TASKS = 2
MESSAGE_CHARACTERS = 1000
WITHHELD = "(withheld: it rests on private material)"

_FOLLOWS_UP = re.compile(
    r"\b(now|that|those|it|its|they|their|same|again|earlier|previous|yesterday|compare (with|to)"
    r"|jetzt|теперь|maintenant|ahora)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Background:
    text: str
    private: bool


async def recall_background(task: Task, session_id: str, ledger: Ledger, *, may_show_private: bool) -> Background:
    memory, budget = Memory(task), task.settings.memory.recall_characters
    turns, detailed, others = await asyncio.to_thread(_choose, memory, session_id, task.request)

    def shown(summary: Summary) -> Summary:
        hidden = summary.private and not may_show_private
        return summary.model_copy(update={"answer": WITHHELD, "findings": []}) if hidden else summary

    recalled = []
    for summary in map(shown, detailed):
        share = budget // 2 // len(detailed)
        findings = await asyncio.to_thread(memory.recite, summary, ledger, task.request, share)
        answer = [] if findings or summary in turns[-1:] else [clip(summary.answer, share)]
        recalled += [f"- {headline(summary, session_id)}", *(f"  {line}" for line in findings + answer)]
    cited = [source for n in sorted(cited_numbers("\n".join(recalled))) if (source := ledger.get(n))]
    recalled += [f"[{source.n}] {source.title} {source.url}" for source in cited]
    recalled += _within([f"- {headline(other, session_id)}" for other in others], budget - sum(map(len, recalled)))
    parts = [
        *conversation(list(map(shown, turns)), task.settings.memory),
        *(["Earlier tasks:", *recalled] if recalled else []),
    ]
    return Background("\n".join(parts), may_show_private and any(summary.private for summary in turns + detailed))


def conversation(turns: list[Summary], settings: MemorySettings) -> list[str]:
    """The messages so far. Past `summarize_after` of them, all but the last few are folded into a rolling summary.

    The summary is derived anew each time and never stored, so a task that is forgotten leaves nothing in it.
    """
    messages = [pair for turn in turns for pair in (("User", turn.request), ("You", turn.answer))]
    folded_count = max(len(messages) - settings.keep_last, 0) if len(messages) > settings.summarize_after else 0
    folded = [f"- {who}: {clip(text, 160 if who == 'User' else 100)}" for who, text in messages[:folded_count]]
    latest = _within(folded[:0:-1], settings.recall_characters // 2)[::-1]
    gap = ["- … (recall_memory finds more)"] if len(latest) + 1 < len(folded) else []
    whole = [f"{who}: {clip(text, MESSAGE_CHARACTERS)}" for who, text in messages[folded_count:]]
    return [
        *(["Summary of this conversation's earlier messages:", folded[0], *gap, *latest] if folded else []),
        *(["This conversation's latest messages:", *whole] if whole else []),
    ]


def _choose(memory: Memory, session_id: str, request: str) -> tuple[list[Summary], list[Summary], list[Summary]]:
    """The conversation's turns, the tasks worth their findings, and other recent tasks."""
    turns = memory.recent(MAX_TURNS, session_id)[::-1]
    if len(turns) == MAX_TURNS:
        turns = [first for first in memory.first_of(session_id) if first != turns[0]] + turns
    recent = memory.recent(RECENT_TASKS)
    last = turns[-1:] or (recent[:1] if _FOLLOWS_UP.search(request) else [])
    # A document that is asked for again is written afresh, so the findings of its last version would go unused.
    relevant = [one for one in memory.relevant(request, RELEVANT_TASKS) if not (one.files and one.request == request)]
    detailed = last + [summary for summary in relevant if summary not in last]
    return turns, detailed, [summary for summary in recent if summary not in turns + detailed]


def _within(lines: list[str], characters: int) -> list[str]:
    return [line for line in lines if (characters := characters - len(line)) >= 0]
