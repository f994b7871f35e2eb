"""Timing a download by its silences, so that a large file on a slow line is not cut off."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# A server that drips bytes is never silent, so a byte buys only as much time as it takes at this speed.
SLOWEST_BYTES_A_SECOND = 10_000


@dataclass
class SilenceTimer:
    timeout: asyncio.Timeout
    seconds: float
    heard_anything: bool = False

    def heard(self, size: int | None) -> None:
        """`size` bytes of the body have come or, with None, a reply's headers."""
        self.heard_anything = True
        if not self.timeout.expired():
            latest = asyncio.get_running_loop().time() + self.seconds
            earned = latest if size is None else (self.timeout.when() or 0) + size / SLOWEST_BYTES_A_SECOND
            self.timeout.reschedule(min(latest, earned))


current_timer: ContextVar[SilenceTimer | None] = ContextVar("current_timer", default=None)


@asynccontextmanager
async def timed_by_silence(seconds: float) -> AsyncIterator[SilenceTimer]:
    """Raises `TimeoutError` when the clients of `gateway.http` have heard nothing for `seconds`."""
    async with asyncio.timeout(seconds) as timeout:
        token = current_timer.set(timer := SilenceTimer(timeout, seconds))
        try:
            yield timer
        finally:
            current_timer.reset(token)
