"""The gateway: past the checkpoint, time-outs, retries, rate limits, the cache and offline mode."""

import asyncio
import math
import time
import unicodedata
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from briefroom import __version__
from briefroom.gateway import network
from briefroom.gateway.checkpoint import Checkpoint, host_of
from briefroom.gateway.network import may_be_public
from briefroom.gateway.service import RateLimitError, Reply, Service, TransientError, known_form, with_retries
from briefroom.models import InputError, SourceError
from briefroom.store.cache import KEPT_SECONDS
from briefroom.store.rate_slots import pause_left, pause_service, reserve_slot
from briefroom.task import Task, shared_lock

# Its import is slow, and the first request to a model does not need it.
if TYPE_CHECKING:
    import httpx2

T = TypeVar("T")
Params = Mapping[str, str | int]
Request = Callable[[], Awaitable[bytes]]

LARGEST_LIST_OF_LINKS = 2_000_000
TRIES = 3
MAX_REDIRECTS = 5
SHARE_OF_TIME_IN_SILENCE = 1 / 3
NOTICEABLE_WAIT_SECONDS = 5
LONGEST_PAUSE_SECONDS = 600


class Gateway(Checkpoint):
    """Every method raises `SourceError`, with a message fit for a notice, when a service fails.

    Each takes the function that parses the reply, because only a reply that has parsed is cached.
    """

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._down: dict[tuple[str, str], SourceError] = {}
        self._timed_out: set[str] = set()
        self._has_heard = False

    async def get(
        self, service: Service, url: str, parse: Callable[[Reply], Awaitable[T]], params: Params | None = None
    ) -> T:
        """GET from a configured service. An address that a page or a model supplied goes to `gateway.pages`."""
        import httpx2

        from briefroom.gateway.http import read_reply

        address = httpx2.URL(url, params=params) if params else httpx2.URL(url)

        async def request() -> bytes:
            location = address
            for _ in range(MAX_REDIRECTS + 1):
                async with self.client.stream("GET", location, headers={"User-Agent": self.user_agent(service)}) as got:
                    if not got.next_request:
                        return (await read_reply(service, got)).pack()
                location = got.next_request.url
                if location.host != address.host and not may_be_public(location.host):
                    raise SourceError(f"{service.name} redirects to a private address.")
                await self.ensure_may_follow(service, str(location))
            raise SourceError(f"{service.name} redirects more than {MAX_REDIRECTS} times.")

        return await self.call(service, url, address.raw_path.decode(), request, lambda b: parse(Reply.unpack(b)))

    async def get_json(self, service: Service, url: str, parse: Callable[[Any], T], params: Params | None = None) -> T:
        """As `get`, with `parse` given the JSON's value, in a thread."""
        return await self.get(service, url, lambda reply: asyncio.to_thread(lambda: parse(reply.json(service))), params)

    async def call(
        self, service: Service, url: str, sent: str, request: Request, parse: Callable[[bytes], Awaitable[T]]
    ) -> T:
        """Run `request` behind the checks, the cache, the rate limit and the retries.

        `sent` is everything that varies in it: that is what is audited, and what the reply is cached under.
        """
        await self.ensure_may_send(service, url, sent)
        name, offline = f"{service.name} {url} {sent}", self.task.options.offline

        async def parsed(value: bytes) -> T:
            with known_form(service.name):
                result = await parse(value)
            if len(value) <= LARGEST_LIST_OF_LINKS:
                await asyncio.to_thread(self.guard.note_links, value)
            return result

        async def attempt() -> T:
            result = await parsed(value := await self._send(service, url, request))
            if service.keeps_replies:
                await asyncio.to_thread(self.task.cache.put, name, value)
            return result

        # Runs that want the same thing at the same moment share one request.
        async with shared_lock("request", self.task.cache.key(name)):
            cached = await asyncio.to_thread(self.task.cache.get, name, KEPT_SECONDS if offline else service.max_age)
            if cached is not None:
                # A damaged entry is fetched again.
                with suppress(SourceError, InputError):
                    return await parsed(cached)
            if offline:
                raise SourceError(f"{service.name} was not asked: you are offline, and its answer is not cached.")
            # A service that is down costs one time-out a task, not one a request.
            if failure := self._down.get((service.name, host_of(url))):
                raise failure
            await self._pause_left(service)
            await self.audit(service.name, url, sent)
            patience = service.limit.longest_wait if service.limit else self._silence_seconds
            return await with_retries(attempt, tries=TRIES, patience=patience)

    def user_agent(self, service: Service) -> str:
        contact = self.task.contact if service.identify else ""
        plain = unicodedata.normalize("NFKD", contact).encode("ascii", "ignore").decode()
        return " ".join([f"Briefroom/{__version__}", *plain.split()])

    def explain_failure(self, name: str, error: BaseException, proxy: str | None) -> str:
        """One sentence on why a connection failed. What to do about a certificate is said once, in a notice."""
        if network.certificate_problem(error):
            self.task.notice(network.CERTIFICATE_ADVICE)
        return f"{name} could not be reached: {network.describe_failure(error, proxy)}."

    @cached_property
    def client(self) -> "httpx2.AsyncClient":
        from briefroom.gateway.http import Transport, new_client

        return new_client(Transport(self.task.settings))

    async def close(self) -> None:
        if "client" in self.__dict__:
            await self.__dict__.pop("client").aclose()

    @property
    def _silence_seconds(self) -> float:
        return self.task.settings.execution.fetch_timeout_seconds

    async def _send(self, service: Service, url: str, request: Request) -> bytes:
        import httpx2

        await self._wait_for_turn(service)
        try:
            return await self._timed(service, url, request)
        except RateLimitError as error:
            await self._back_off(service, error)
            raise
        except (httpx2.ConnectError, httpx2.ProxyError) as error:
            proxy = await asyncio.to_thread(network.proxy_for, url, self.task.settings)
            message = self.explain_failure(service.name, error, proxy)
            if network.was_reset(error):
                raise TransientError(f"{service.name} dropped the connection.") from None
            raise self._mark_down(service, url, message) from None
        except (httpx2.NetworkError, httpx2.RemoteProtocolError):
            raise TransientError(f"{service.name} dropped the connection.") from None
        except httpx2.HTTPError:
            raise SourceError(f"{service.name} sent a broken reply.") from None

    async def _timed(self, service: Service, url: str, request: Request) -> bytes:
        import httpx2

        from briefroom.gateway.http import timed_by_silence

        seconds, loop = self._silence_seconds, asyncio.get_running_loop()

        def give_up_early() -> None:
            nonlocal seconds
            # After two services have timed out, and with no word from any, it is likely the network that is down.
            anything_answered = self._has_heard or timer.heard_anything
            if network_seems_down and not anything_answered and not timer.timeout.expired():
                seconds = round(seconds * SHARE_OF_TIME_IN_SILENCE, 1)
                timer.timeout.reschedule(loop.time())

        network_seems_down = len(self._timed_out) >= 2
        early = loop.call_later(seconds * SHARE_OF_TIME_IN_SILENCE, give_up_early)
        try:
            async with timed_by_silence(seconds) as timer:
                value = await request()
            self._has_heard = True
            return value
        except (TimeoutError, httpx2.TimeoutException):
            self._timed_out.add(service.name)
            stalled = "stalled in the middle of its reply for" if timer.heard_anything else "did not answer within"
            raise self._mark_down(service, url, f"{service.name} {stalled} {seconds:g} s.") from None
        finally:
            early.cancel()
            self._has_heard |= timer.heard_anything

    def _mark_down(self, service: Service, url: str, message: str) -> SourceError:
        self._down[service.name, host_of(url)] = failure = SourceError(message)
        return failure

    async def _wait_for_turn(self, service: Service) -> None:
        if not (limit := service.limit):
            return
        await asyncio.sleep(await self._pause_left(service))
        slot = await asyncio.to_thread(
            reserve_slot, self.task.database, limit.name, limit.requests, limit.seconds, limit.longest_wait
        )
        if limit.advice and (slot is None or slot - time.time() > NOTICEABLE_WAIT_SECONDS):
            self.task.notice(limit.advice)
        if slot is None:
            raise SourceError(f"{service.name} was not asked: too many requests are waiting for its rate limit.")
        await asyncio.sleep(slot - time.time())

    async def _pause_left(self, service: Service) -> float:
        """How long the service still wants to be left alone. Raises if that is too long to wait."""
        if not (limit := service.limit):
            return 0
        left = await asyncio.to_thread(pause_left, self.task.database, limit.name, LONGEST_PAUSE_SECONDS)
        if left > limit.longest_wait:
            raise _paused(service, left)
        return left

    async def _back_off(self, service: Service, error: RateLimitError) -> None:
        """Every process that shares the database honours the pause."""
        if not (limit := service.limit):
            return
        if limit.advice:
            self.task.notice(limit.advice)
        seconds = min(max(limit.ban_seconds, error.retry_after or 0), LONGEST_PAUSE_SECONDS)
        await asyncio.to_thread(pause_service, self.task.database, limit.name, seconds)
        if seconds > limit.longest_wait:
            raise _paused(service, seconds) from None


def _paused(service: Service, seconds: float) -> SourceError:
    return SourceError(f"{service.name} is limiting requests, so it is left alone for {math.ceil(seconds / 60)} min.")
