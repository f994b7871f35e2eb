"""Plain HTTP: the client, reading a reply within its size cap, and timing a download by its silences."""

import asyncio
import os
import re
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import httpx2

from briefroom.gateway.network import proxy_for, tls_context
from briefroom.gateway.service import RateLimitError, Reply, Service, StatusError, TransientError, parse_retry_after
from briefroom.models import InputError, SourceError
from briefroom.settings import Settings

# A server that drips bytes is never silent, so a byte buys only as much time as it takes at this speed.
SLOWEST_BYTES_A_SECOND = 10_000

# The SEC refuses a client that asks too often with 403, as it does one that gives no contact.
_RATE_REFUSAL = b"request rate threshold"
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~]*")


@dataclass
class SilenceTimer:
    """Times a download by its silences, so that a large file on a slow line is not cut off."""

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
    """Raises `TimeoutError` when this module's clients have heard nothing for `seconds`."""
    async with asyncio.timeout(seconds) as timeout:
        token = current_timer.set(timer := SilenceTimer(timeout, seconds))
        try:
            yield timer
        finally:
            current_timer.reset(token)


class Transport(httpx2.AsyncBaseTransport):
    """Sends each request through its proxy, if it has one, and tells the silence timer of what comes back."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._pools: dict[tuple[str | None, str], httpx2.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        return await self.send(request, await asyncio.to_thread(proxy_for, str(request.url), self.settings))

    async def send(self, request: httpx2.Request, proxy: str | None) -> httpx2.Response:
        # A pool for each name: a page's connection is made by address, and must not be shared between names.
        key = proxy, request.headers["host"]
        if key not in self._pools:
            context = await asyncio.to_thread(tls_context, self.settings)
            self._pools[key] = self._pools.get(key) or new_pool(context, proxy)
        response = await self._pools[key].handle_async_request(request)
        if response.status_code == httpx2.codes.PROXY_AUTHENTICATION_REQUIRED:
            await response.aclose()
            raise httpx2.ProxyError("407", request=request)
        if timer := current_timer.get():
            timer.heard(None)
            response.stream = _TimedStream(response.stream, timer)
        return response

    async def aclose(self) -> None:
        while self._pools:
            await self._pools.popitem()[1].aclose()


class _TimedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: Any, timer: SilenceTimer) -> None:
        self._stream, self._timer = stream, timer

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._timer.heard(len(chunk))
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def new_pool(context: ssl.SSLContext, proxy: str | None) -> httpx2.AsyncHTTPTransport:
    route = httpx2.Proxy(proxy, ssl_context=context if proxy.startswith("https") else None) if proxy else None
    return httpx2.AsyncHTTPTransport(verify=context, proxy=route)


def new_client(transport: Transport, **options: Any) -> httpx2.AsyncClient:
    """httpx2's own reading of the environment fails on entries of NO_PROXY that other programs take."""
    return httpx2.AsyncClient(transport=transport, timeout=None, trust_env=False, **options)


def headers_from_variables(headers: dict[str, str]) -> dict[str, str]:
    """`headers` names a header for each variable of the environment. Those that are not set are left out."""
    values = ((variable, header, os.environ.get(variable, "").strip()) for variable, header in headers.items())
    return dict(checked_header(header, value, variable) for variable, header, value in values if value)


def checked_header(name: str, value: str, variable: str) -> tuple[str, str]:
    """The error names the variable and not the header, which may hold a secret."""
    if not (_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value)):
        raise InputError(f"{variable} cannot be sent as an HTTP header: use plain ASCII, and no space in a name.")
    return name, value


async def _raise_for_status(service: Service, response: httpx2.Response) -> None:
    status, retry_after = response.status_code, parse_retry_after(response.headers.get("retry-after"))
    may_ban = status == 403 and service.limit and service.limit.ban_seconds
    if status == 429 or (may_ban and _RATE_REFUSAL in (await _opening(response)).lower()):
        raise RateLimitError(f"{service.name} is limiting requests (HTTP {status}).", retry_after)
    if status in (202, 408) or status >= 500:
        raise TransientError(f"{service.name} is unavailable (HTTP {status}).", retry_after)
    if not response.is_success:
        raise StatusError(service, status)


async def read_reply(service: Service, response: httpx2.Response) -> Reply:
    await _raise_for_status(service, response)
    # The size cap sees only what the last layer gives, and the layers before it could expand without end.
    if "," in response.headers.get("content-encoding", ""):
        raise SourceError(f"{service.name} sent a reply that is compressed more than once.")
    too_large = SourceError(f"{service.name} sent more than {service.max_bytes / 1e6:g} MB, which is the limit.")
    declared = response.headers.get("content-length", "")
    if declared.isdigit() and int(declared) > service.max_bytes:
        raise too_large
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > service.max_bytes:
            raise too_large
    return Reply(str(response.url), response.headers.get("content-type", ""), bytes(body))


async def _opening(response: httpx2.Response) -> bytes:
    with suppress(httpx2.HTTPError):
        return await anext(response.aiter_bytes(20_000), b"")
    return b""
