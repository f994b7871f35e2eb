"""Retrying with back-off."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from briefroom.gateway.service import TransientError

T = TypeVar("T")

FIRST_PAUSE_SECONDS = 0.3


async def with_retries(attempt: Callable[[], Awaitable[T]], *, tries: int, patience: float) -> T:
    """Honours Retry-After, and gives up at once when the pauses would add up to more than `patience` seconds."""
    for failures in range(tries - 1):
        try:
            return await attempt()
        except TransientError as error:
            pause = max(error.retry_after or 0, FIRST_PAUSE_SECONDS * 2**failures * random.uniform(1, 1.5))
            if (patience := patience - pause) < 0:
                raise
            await asyncio.sleep(pause)
    return await attempt()
