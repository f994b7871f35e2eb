"""The gateway: the guard, time-outs, retries, rate limits, the cache, offline mode and the audit log."""

import asyncio
import hashlib
import threading
import time
import unicodedata
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from briefroom import __version__
from briefroom.gateway.http import new_client, read_reply
from briefroom.gateway.retries import with_retries
from briefroom.gateway.service import Reply, Service
from briefroom.models import SourceError
from briefroom.privacy.findings import DESCRIPTIONS, Kind, describe
from briefroom.store.audit import AuditLog
from briefroom.store.cache import KEPT_SECONDS
from briefroom.store.rate_slots import reserve_slot
from briefroom.task import Task

# A request to a model on this machine needs none of these, and importing them takes a fifth of a second.
if TYPE_CHECKING:
    import httpx

    from briefroom.privacy.guard import Guard
    from briefroom.privacy.masking import Masker

GUARD = "Confidentiality guard"
MAX_QUERY_CHARACTERS = 400
MAX_CHECKED_CHARACTERS = 20_000
LARGEST_LIST_OF_LINKS = 2_000_000
LONGEST_QUEUE_SECONDS = 60
TRIES = 3

# Runs that want the same thing at the same moment share one request.
_in_flight: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()


class Gateway:
    """Every method raises `SourceError`, with a message fit for a notice, when a service fails."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.unshared_files: Callable[[], list[str]] = list
        """The paths that a hosted model must not read."""
        self._guard: Guard | None = None
        self._making_guard = threading.Lock()
        self._down: dict[tuple[str, str], SourceError] = {}

    @property
    def guard(self) -> "Guard":
        from briefroom.privacy.guard import Guard

        with self._making_guard:
            self._guard = self._guard or Guard(self.task)
            return self._guard

    @cached_property
    def masker(self) -> "Masker":
        from briefroom.privacy.masking import Masker

        return Masker(self.task, self.guard, lambda: self.unshared_files())

    def note_private(self, text: str) -> None:
        """Tell the guard of a passage that was read from a private file or record."""
        if text:
            self.guard.note_private(text)

    def note_public(self, text: str) -> None:
        """Tell the guard of text that a public source printed."""
        self.guard.note_public(text)

    async def query(self, text: str) -> str:
        """Free text made fit to send as a search query or a name to look up."""
        # Cut only after stripping, since half a secret is no longer recognised.
        written = _shortened(" ".join(text.split()), 5 * MAX_QUERY_CHARACTERS)
        stripped = await asyncio.to_thread(self.guard.strip, written)
        if stripped.withheld:
            await self._audit_withheld(stripped.withheld)
            what, advice = describe(stripped.withheld), _advice(stripped.withheld, stripped.names)
            if not stripped.is_useful:
                raise SourceError(f"A query was not sent: without {what}, nothing useful was left of it.{advice}")
            self.task.notice(f"Withheld from a query: {what}.{advice}")
        query = _shortened(stripped.text, MAX_QUERY_CHARACTERS)
        if not await self._hold_if_copied(f"{written} {query}" if stripped.withheld else query, shown=query):
            await self._hold_if_lifted(query)
        return query

    async def ensure_may_visit(self, url: str) -> None:
        """Ask before reading a page whose address a model took, whole or in keywords, from a private file."""
        if await asyncio.to_thread(self.guard.is_private_link, url):
            await self._ask_to_send(url, "takes its address", [url])
        else:
            await self._hold_if_lifted(url)

    async def ensure_may_look_up(self, identifiers: list[str]) -> None:
        """Refuse a company any of whose names, tickers or CIKs is on the never-send list."""
        if not await asyncio.to_thread(self.guard.may_look_up, identifiers):
            await self._audit_withheld(["term"])
            raise SourceError(f"{identifiers[0]} was not looked up: its name, ticker or CIK is on the never-send list.")

    async def ensure_may_send(self, service: Service, url: str, sent: str = "") -> None:
        """Refuse an address or a payload that holds confidential text. `get` and `call` do this themselves."""
        if len(url) + len(sent) > MAX_CHECKED_CHARACTERS:
            raise SourceError(f"{service.name} was not asked: the request is too long to check for confidential text.")
        # For a page, what is sent is just the end of its address.
        parts = [url] if url.endswith(sent) else [url, sent]
        if kinds := await asyncio.to_thread(self.guard.secrets_in_request, parts):
            await self._audit_withheld(kinds)
            raise SourceError(f"A request was not sent: it held {describe(kinds)}.{_advice(kinds)}")
        for part in parts:
            await self._hold_if_copied(part, shown=part)

    async def ensure_may_follow(self, service: Service, url: str) -> None:
        """Check a redirect. The source chose the address, so only the never-send list can stop it."""
        self.guard.note_links(url.encode())
        await self.ensure_may_send(service, url)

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

    async def audit(self, service: str, url: str, sent: str, withheld: list[str] | None = None) -> None:
        log = AuditLog(self.task.database, self.task.scope)
        await asyncio.to_thread(log.add, self.task.run_id, service, _origin(url), sent, withheld or [])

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

    async def _audit_withheld(self, kinds: list[Kind]) -> None:
        await self.audit(GUARD, "", "", [DESCRIPTIONS[kind] for kind in dict.fromkeys(kinds)])

    async def _hold_if_copied(self, text: str, shown: str) -> bool:
        """Whether the user was asked, and agreed."""
        if runs := await asyncio.to_thread(self.guard.copied_runs, text):
            await self._ask_to_send(shown, "copies words", runs)
            self.guard.release(runs)
        return bool(runs)

    async def _hold_if_lifted(self, text: str) -> None:
        if keywords := await asyncio.to_thread(self.guard.lifted_keywords, text):
            await self._ask_to_send(text, f"takes its keywords ({', '.join(keywords)})", sorted(keywords))

    async def _ask_to_send(self, shown: str, borrows: str, words: list[str]) -> None:
        key = "copied:" + hashlib.sha256("\n".join(words).casefold().encode()).hexdigest()[:16]
        if not self.task.confirm(key, f"A web request {borrows} from a private file: “{shown}”. Send it all the same?"):
            await self._audit_withheld(["internal"])
            raise SourceError("A request was not sent: its words come from a private file. Use general words instead.")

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

        place = (service.name, _origin(url))
        if place in self._down:
            raise self._down[place]
        limit = self.task.settings.execution.fetch_timeout_seconds

        async def attempt() -> bytes:
            # Waiting for our own rate limit is not the service being slow.
            left = (clock.when() or 0) - loop.time()
            clock.reschedule(None)
            await self._wait_for_turn(service)
            clock.reschedule(loop.time() + left)
            return await request()

        await self.audit(service.name, url, sent)
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(limit) as clock:
                return await with_retries(attempt, tries=TRIES, patience=limit)
        except (TimeoutError, httpx.TimeoutException):
            self._down[place] = SourceError(f"{service.name} did not answer within {limit:g} s.")
        except (httpx.ConnectError, httpx.ProxyError):
            self._down[place] = SourceError(f"{service.name} could not be reached.")
        except httpx.HTTPError:
            raise SourceError(f"{service.name} sent a broken reply.") from None
        # A service that is down costs one time-out a task, not one a request.
        raise self._down[place]

    async def _wait_for_turn(self, service: Service) -> None:
        if not service.interval:
            return
        slot = await asyncio.to_thread(
            reserve_slot, self.task.database, service.name, service.interval, LONGEST_QUEUE_SECONDS
        )
        if slot is None:
            raise SourceError(f"{service.name} was not asked: too many requests are waiting for its rate limit.")
        await asyncio.sleep(slot - time.time())


def _origin(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _shortened(words: str, limit: int) -> str:
    return words if len(words) <= limit else words[: limit + 1].rsplit(" ", 1)[0][:limit]


def _advice(kinds: list[Kind], names: Sequence[str] = ()) -> str:
    if "client" in kinds:
        return " The client's name may be searched for, but not beside a deal, a pitch, a fee or the word “client”."
    which = f"“{names[0]}”" if len(set(names)) == 1 else "a name"
    return f" If {which} is public, add it to privacy.public_terms." if {"code_name", "person"} & set(kinds) else ""
