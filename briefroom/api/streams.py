"""Replies that take their time: server-sent events, and work that is dropped when its client leaves."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Coroutine
from contextlib import aclosing
from typing import Any, TypeVar

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from briefroom.api.errors import ApiError, response_for
from briefroom.models import BriefroomError

T = TypeVar("T")

KEEP_ALIVE_SECONDS = 10

log = logging.getLogger(__name__)


class ClientLeftError(ApiError):
    def __init__(self) -> None:
        super().__init__(499, "client_left", "The client closed the connection.")


async def while_connected(receive: Receive, work: Coroutine[Any, Any, T]) -> T:
    async def disconnection() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.create_task(work), asyncio.create_task(disconnection())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        leaving.cancel()
        await asyncio.gather(working, leaving, return_exceptions=True)
    if working.cancelled():
        raise ClientLeftError
    return working.result()


def frame(data: str, *, name: str = "", position: int = -1) -> str:
    """`data` is one line, as JSON is."""
    return (f"id: {position}\n" if position >= 0 else "") + (f"event: {name}\n" if name else "") + f"data: {data}\n\n"


class EventStream(Response):
    """Sends frames, and a comment in each long silence so that no proxy hangs up. A failure is the last frame."""

    media_type = "text/event-stream"

    def __init__(self, frames: AsyncGenerator[str], status_code: int = 200, *, error_name: str = "") -> None:
        super().__init__(status_code=status_code, headers={"cache-control": "no-store", "x-accel-buffering": "no"})
        del self.headers["content-length"]
        self._frames, self._error_name = frames, error_name

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(text: str, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": more})

        async def write_frames() -> None:
            async with aclosing(self._frames) as frames:
                async for text in frames:
                    await write(text)

        async def keep_alive() -> None:
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                await write(": still working\n\n")

        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        pulse, last = asyncio.create_task(keep_alive()), ""
        try:
            await while_connected(receive, write_frames())
        except Exception as error:
            if not isinstance(error, BriefroomError):
                log.exception("A stream failed")
            last = frame(bytes(response_for(error).body).decode(), name=self._error_name)
        finally:
            pulse.cancel()
        await write(last, more=False)
