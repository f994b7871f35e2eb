"""The gateway: past the checkpoint, time-outs, retries, rate limits, the cache and offline mode."""

import asyncio
import time
import unicodedata
from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from briefroom import __version__
from briefroom.gateway.checkpoint import Checkpoint, host_of
from briefroom.gateway.http import new_client, read_reply
from briefroom.gateway.retries import with_retries
from briefroom.gateway.service import Reply, Service, StatusError, TransientError
from briefroom.models import SourceError
from briefroom.store.cache import KEPT_SECONDS
from briefroom.store.rate_slots import reserve_slot
from briefroom.task import Task

# Its import is slow, and the first request to a model does not need it.
if TYPE_CHECKING:
    import httpx

LARGEST_LIST_OF_LINKS = 2_000_000
LONGEST_QUEUE_SECONDS = 60
TRIES = 3
SHARE_OF_TIME_IN_SILENCE = 1 / 3

# Runs that want the same thing at the same moment share one request.
_in_flight: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()


class Gateway(Checkpoint):
    """Every method raises `SourceError`, with a message fit for a notice, when a service fails."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._down: dict[tuple[str, str], SourceError] = {}
        self._timed_out: set[str] = set()
        self._has_heard = False

    async def get(self, service: Service, url: str, params: Mapping[str, str | int] | None = None) -> Reply:
        """GET from a configured service. An address that a page or a model supplied goes to `gateway.pages`."""
        return await self._get(service, url, params, lambda reply: None)

    async def get_json(self, service: Service, url: str, params: Mapping[str, str | int] | None = None) -> Any:
        """As `get`; a reply that is not JSON is an error, and is not cached."""
        parsed = []
        reply = await self._get(service, url, params, lambda reply: parsed.append(reply.json(service)))
        return parsed[0] if parsed else await asyncio.to_thread(reply.json, service)

    async def call(self, service: Service, url: str, sent: str, request: Callable[[], Awaitable[bytes]]) -> bytes:
        """Run a request that a library makes with its own client.

        `sent` is everything that varies in it: that is what is audited, and what the reply is cached under.
        """
        await self.ensure_may_send(service, url, sent)
        value = await self._cached_or_sent(service, url, sent, request)
        if len(value) <= LARGEST_LIST_OF_LINKS:
            await asyncio.to_thread(self.guard.note_links, value)
        return value

    def user_agent(self, service: Service) -> str:
        contact = self.task.contact if service.identify else ""
        plain = unicodedata.normalize("NFKD", contact).encode("ascii", "ignore").decode()
        return " ".join([f"Briefroom/{__version__}", *plain.split()])

    @cached_property
    def client(self) -> "httpx.AsyncClient":
        return new_client()

    async def close(self) -> None:
        if "client" in self.__dict__:
            await self.__dict__.pop("client").aclose()

    async def _cached_or_sent(
        self, service: Service, url: str, sent: str, request: Callable[[], Awaitable[bytes]]
    ) -> bytes:
        name = f"{service.name} {url} {sent}"
        flight = (id(asyncio.get_running_loop()), self.task.cache.key(name))
        async with _in_flight.setdefault(flight, asyncio.Lock()):
            max_age = KEPT_SECONDS if self.task.options.offline else service.max_age
            if (cached := await asyncio.to_thread(self.task.cache.get, name, max_age)) is not None:
                return cached
            if self.task.options.offline:
                raise SourceError(f"{service.name} was not asked: you are offline, and its answer is not cached.")
            value = await self._send(service, url, sent, request)
            await asyncio.to_thread(self.task.cache.put, name, value)
            return value

    async def _get(
        self, service: Service, url: str, params: Mapping[str, str | int] | None, check: Callable[[Reply], None]
    ) -> Reply:
        import httpx

        address = httpx.URL(url, params=params) if params else httpx.URL(url)

        async def request() -> bytes:
            async with self.client.stream("GET", address, headers={"User-Agent": self.user_agent(service)}) as response:
                reply = await read_reply(service, response)
            await asyncio.to_thread(check, reply)
            return reply.pack()

        return Reply.unpack(await self.call(service, url, address.raw_path.decode(), request))

    async def _send(self, service: Service, url: str, sent: str, request: Callable[[], Awaitable[bytes]]) -> bytes:
        import httpx

        place = (service.name, host_of(url))
        if place in self._down:
            raise self._down[place]
        limit = self.task.settings.execution.fetch_timeout_seconds

        def give_up_in_silence() -> None:
            nonlocal limit
            if not self._has_heard and not clock.expired():
                limit = round(limit * SHARE_OF_TIME_IN_SILENCE, 1)
                clock.reschedule(loop.time())

        async def attempt() -> bytes:
            # Waiting for our own rate limit is not the service being slow.
            left = (clock.when() or 0) - loop.time()
            clock.reschedule(None)
            await self._wait_for_turn(service)
            clock.reschedule(loop.time() + left)
            if len(self._timed_out) < 2:
                return await self._heard(request)
            # After two services have timed out, and with no word from any, it is likely the network that is down.
            watch = loop.call_later(limit * SHARE_OF_TIME_IN_SILENCE, give_up_in_silence)
            try:
                return await self._heard(request)
            finally:
                watch.cancel()

        await self.audit(service.name, url, sent)
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(limit) as clock:
                return await with_retries(attempt, tries=TRIES, patience=limit)
        except (TimeoutError, httpx.TimeoutException):
            self._timed_out.add(service.name)
            self._down[place] = SourceError(f"{service.name} did not answer within {limit:g} s.")
        except (httpx.ConnectError, httpx.ProxyError):
            self._down[place] = SourceError(f"{service.name} could not be reached.")
        except httpx.HTTPError:
            raise SourceError(f"{service.name} sent a broken reply.") from None
        # A service that is down costs one time-out a task, not one a request.
        raise self._down[place]

    async def _heard(self, request: Callable[[], Awaitable[bytes]]) -> bytes:
        """Notes that a service answered, even if with a refusal."""
        try:
            value = await request()
        except (StatusError, TransientError):
            self._has_heard = True
            raise
        self._has_heard = True
        return value

    async def _wait_for_turn(self, service: Service) -> None:
        if not service.interval:
            return
        slot = await asyncio.to_thread(
            reserve_slot, self.task.database, service.name, service.interval, LONGEST_QUEUE_SECONDS
        )
        if slot is None:
            raise SourceError(f"{service.name} was not asked: too many requests are waiting for its rate limit.")
        await asyncio.sleep(slot - time.time())
