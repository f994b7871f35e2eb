"""Ranking documents off the event loop, and numbering those that something is shown from."""

import asyncio
from collections.abc import Sequence
from functools import partial

from briefroom.evidence.ledger import Ledger
from briefroom.evidence.passages import choose_passages
from briefroom.evidence.semantic import choose_with_model, model_folder
from briefroom.models import Document, Passage, SourceError
from briefroom.readers.limits import time_limit
from briefroom.readers.workers import in_worker
from briefroom.task import Task

LARGE_CHARACTERS = 2_000_000
"""More than this is ranked in a worker process, where it can be stopped and does not hold up other tasks."""


async def rank(
    task: Task,
    query: str,
    documents: Sequence[Document],
    characters: int,
    *,
    recent: bool = False,
    searched: bool = False,
) -> list[Passage]:
    """The best passages, whose `n` is an index into `documents`. The options are those of `choose_passages`."""
    size = sum(len(document.text) for document in documents)
    # A character takes about four times as long to rank as a byte takes to parse.
    seconds = time_limit(4 * size, task.settings.execution.parse_timeout_seconds)
    if task.settings.search.semantic and query.strip() and documents:
        try:
            folder = await asyncio.to_thread(model_folder, task)
            return await in_worker(
                partial(choose_with_model, folder, recent=recent, searched=searched),
                query,
                documents,
                characters,
                timeout=seconds,
            )
        except SourceError as error:
            task.notice(f"Passages were ranked by their words alone. {error}")
    choose = partial(choose_passages, query, documents, characters, recent=recent, searched=searched)
    if size > LARGE_CHARACTERS:
        return await in_worker(choose, timeout=seconds)
    return await asyncio.to_thread(choose)


async def excerpts(task: Task, query: str, documents: Sequence[Document], characters: int) -> list[Passage]:
    """As `rank`, for documents that were asked for by name: all of them if they fit, and never nothing."""
    if sum(len(document.text) for document in documents) <= characters:
        return [Passage(n=index, text=document.text) for index, document in enumerate(documents)]
    return await rank(task, query, documents, characters) or await rank(task, "", documents, characters)


def add_to_ledger(ledger: Ledger, documents: Sequence[Document], passages: list[Passage]) -> list[Passage]:
    """Enter each document that has a passage in the ledger, and point the passages at their sources."""
    sources = {index: ledger.add(documents[index]) for index in dict.fromkeys(passage.n for passage in passages)}
    # The ledger may hold an earlier reading of the address around this one.
    shifts = {index: source.text.find(documents[index].text) for index, source in sources.items()}
    return [Passage(n=sources[each.n].n, text=each.text, start=each.start + shifts[each.n]) for each in passages]
