"""Work that a run is sure to need, done while the model thinks."""

import asyncio
from functools import cache
from importlib import import_module

from briefroom.tools.context import Context

HEAD_START_SECONDS = 0.05
WARMING_AFTER_SECONDS = 0.2
_SAMPLE_CLAIM = "Acme's sales rose 4% to $2.5 million in May 2024."


async def look_ahead(context: Context) -> None:
    """It starts once the first request is on its way, which it would otherwise hold up."""
    assert context.model
    await context.model.connection.first_request.wait()
    await asyncio.sleep(HEAD_START_SECONDS)
    # This goes first and alone: two threads that enter one package by different modules can deadlock.
    await asyncio.to_thread(load_tools)
    async with asyncio.TaskGroup() as group:
        group.create_task(_prefetch(context))
        group.create_task(_warm_up(context))


def load_tools() -> None:
    """Blocks. The tools are most of the program; a server loads them before its first run."""
    for module in ("briefroom.executors", "briefroom.runs.salvage"):
        import_module(module)


async def _prefetch(context: Context) -> None:
    from briefroom.planner.intents import read_intent

    intent = read_intent(context.task.request)
    if intent.kind == "briefing" and intent.is_plain:
        await context.companies.prefetch(intent.subject)


async def _warm_up(context: Context) -> None:
    """Loads what searching and checking load on first use. A model that answers at once is not kept waiting for it."""
    from briefroom.research.providers import uses_tavily

    await asyncio.sleep(WARMING_AFTER_SECONDS)
    if uses_tavily(context.gateway):
        await asyncio.to_thread(import_module, "tavily")
    await asyncio.to_thread(_check_a_sample)


@cache
def _check_a_sample() -> None:
    """The first check compiles its patterns."""
    from briefroom.evidence.check import check_claims

    import_module("snowballstemmer")
    check_claims(_SAMPLE_CLAIM, sources=[_SAMPLE_CLAIM])
