"""Running several fallible things at once."""

import asyncio
from collections.abc import Awaitable, Iterable
from typing import TypeVar

from briefroom.models import InputError, SourceError

T = TypeVar("T")
Failure = SourceError | InputError


async def settle(jobs: Iterable[Awaitable[T]]) -> list[T | Failure]:
    """Each job's result or failure. Anything else, such as a question for the user, is raised once all have ended."""
    outcomes: list[T | Failure] = []
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException) and not isinstance(outcome, Failure):
            raise outcome
        outcomes.append(outcome)
    return outcomes
