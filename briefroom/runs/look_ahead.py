"""Work that a run is sure to need, done while the model thinks."""

import asyncio
from functools import cache
from importlib import import_module

from briefroom.evidence.check import check_claims
from briefroom.planner.intents import read_intent
from briefroom.research.providers import uses_tavily
from briefroom.tools.context import Context

HEAD_START_SECONDS = 0.05
LOADING_AFTER_SECONDS = 0.3
_SAMPLE_CLAIM = "Acme's sales rose 4% to $2.5 million in May 2024."


async def look_ahead(context: Context) -> None:
    """It starts once the first request is on its way, which it would otherwise hold up."""
    assert context.model
    await context.model.connection.first_request.wait()
    await asyncio.sleep(HEAD_START_SECONDS)
    intent = read_intent(context.task.request)
    if intent.kind == "briefing" and intent.is_plain:
        await context.companies.prefetch(intent.subject)


async def load_ahead(context: Context) -> None:
    """Loads what searching and checking load on first use. A model that answers at once is not kept waiting for it."""
    assert context.model
    await context.model.connection.first_request.wait()
    await asyncio.sleep(LOADING_AFTER_SECONDS)
    if uses_tavily(context.gateway):
        await asyncio.to_thread(import_module, "tavily")
    await asyncio.to_thread(_load_the_check)


@cache
def _load_the_check() -> None:
    """The first check compiles its patterns and reads the locale data of five languages."""
    check_claims(_SAMPLE_CLAIM, sources=[_SAMPLE_CLAIM])
