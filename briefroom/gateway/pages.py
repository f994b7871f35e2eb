"""Fetching a page whose address came from a model, a search result or another page, and so cannot be trusted."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import httpx2
from protego import Protego

from briefroom.gateway.gateway import MAX_REDIRECTS, Gateway
from briefroom.gateway.http import Transport, new_client, read_reply
from briefroom.gateway.network import is_allowed, is_public, literal_address, may_be_public, proxy_for
from briefroom.gateway.service import HOUR, Reply, Service, StatusError
from briefroom.models import SourceError
from briefroom.settings import Settings

T = TypeVar("T")

MAX_ADDRESS_CHARACTERS = 2000
MAX_ROBOTS_BYTES = 512_000
CONNECT_SECONDS = 3
LOOKUP_SECONDS_BEHIND_PROXY = 1
_ACCEPT = "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.5"


class ServedElsewhere(Exception):  # noqa: N818 - a hand-over, not an error
    """The address, or one that it redirects to, belongs to a service with rules of its own."""

    def __init__(self, url: str) -> None:
        self.url = url


@dataclass(frozen=True)
class PageFetcher:
    gateway: Gateway
    obey_robots: bool = True
    """False for an address that the user gave, which is read as their browser would read it."""
    is_served_elsewhere: Callable[[str], bool] = lambda url: False
    max_megabytes: float | None = None
    """In place of the limit for a page."""

    async def fetch(self, url: str, parse: Callable[[Reply], Awaitable[T]]) -> T:
        gateway, address = self.gateway, _parsed(url)
        settings, target = gateway.task.settings, address.raw_path.decode()
        # Named after the page, so that a slow page marks nothing but itself as down.
        service = Service(
            f"The page {short_address(str(address))}",
            max_age=settings.search.cache_hours * HOUR,
            max_bytes=int((self.max_megabytes or settings.web.max_page_megabytes) * 1e6),
        )
        if not self.is_served_elsewhere(str(address)):
            _PublicOnly(service, settings).check(address)
        await gateway.ensure_may_visit(str(address))
        # Asking for robots.txt names the host, so the guard has its say first.
        await gateway.ensure_may_send(service, str(address), target)
        await self._ensure_allowed(service, address)

        async def request() -> bytes:
            return (await self._follow(service, address)).pack()

        return await gateway.call(service, str(address), target, request, lambda packed: parse(Reply.unpack(packed)))

    async def _follow(self, service: Service, address: httpx2.URL) -> Reply:
        gateway = self.gateway
        headers = {"User-Agent": gateway.user_agent(service), "Accept": _ACCEPT, "Accept-Encoding": "gzip, deflate"}
        transport = _PublicOnly(service, gateway.task.settings)
        async with new_client(transport, headers=headers) as client:
            request = client.build_request("GET", address)
            for _ in range(MAX_REDIRECTS + 1):
                try:
                    response = await client.send(request, stream=True)
                except (httpx2.InvalidURL, UnicodeError):
                    raise SourceError(f"{service.name} redirects to an address that is not valid.") from None
                try:
                    if request.url != address:
                        await gateway.audit(service.name, str(request.url), request.url.raw_path.decode())
                    if not response.next_request:
                        return await read_reply(service, response)
                finally:
                    await response.aclose()
                request = response.next_request
                await gateway.ensure_may_follow(service, str(request.url))
                await self._ensure_allowed(service, request.url)
        raise SourceError(f"{service.name} redirects more than {MAX_REDIRECTS} times.")

    async def _ensure_allowed(self, service: Service, address: httpx2.URL) -> None:
        if self.is_served_elsewhere(str(address)):
            raise ServedElsewhere(str(address))
        _PublicOnly(service, self.gateway.task.settings).check(address)
        if not self.obey_robots or self.gateway.task.options.offline:
            return
        try:
            rules = await self._robots_rules(address.join("/robots.txt"))
        except SourceError as error:
            raise SourceError(f"{service.name} was not read. {error}") from None
        if not rules.can_fetch(str(address), "Briefroom"):
            raise SourceError(f"{service.name} was not read: its site's robots.txt asks programs to stay away from it.")

    async def _robots_rules(self, address: httpx2.URL) -> Protego:
        """As RFC 9309 has it: a missing file allows every page, and one that cannot be fetched allows none."""
        service = Service(f"The robots.txt of {address.netloc.decode()}")

        async def request() -> bytes:
            try:
                reply = await PageFetcher(self.gateway, obey_robots=False)._follow(service, address)
            except StatusError:
                return b""
            return reply.body[:MAX_ROBOTS_BYTES]

        def parse(body: bytes) -> Awaitable[Protego]:
            return asyncio.to_thread(Protego.parse, body.decode("utf-8-sig", "replace"))

        return await self.gateway.call(service, str(address), address.path, request, parse)


def short_address(url: str) -> str:
    return url if len(url) <= 120 else f"{url[:119]}…"


def _parsed(url: str) -> httpx2.URL:
    try:
        address = httpx2.URL(url.strip())
        if len(url) <= MAX_ADDRESS_CHARACTERS and address.scheme in ("http", "https") and address.host:
            return address.copy_with(fragment=None, userinfo=b"")
    except (httpx2.InvalidURL, ValueError):
        pass
    raise SourceError(f"{short_address(url)!r} was refused: only http:// and https:// addresses are read.")


class _PublicOnly(Transport):
    """Looks each host up once, checks its addresses, and connects to one of those very addresses."""

    def __init__(self, service: Service, settings: Settings) -> None:
        super().__init__(settings)
        self._service = service

    def check(self, url: httpx2.URL) -> None:
        if url.scheme not in ("http", "https") or not 0 < _port(url) < 65536:
            raise SourceError(f"{self._service.name} was refused: it leads to something that is not a web address.")
        if not self._is_allowed(url) and not may_be_public(url.raw_host.decode()):
            raise self._refusal(url)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        self.check(url)
        proxy = await asyncio.to_thread(proxy_for, str(url), self.settings)
        if self._is_allowed(url):
            return await self.send(request, proxy)
        if proxy:
            await self._check_behind_proxy(url)
            return await self.send(request, proxy)
        *others, last = await self._public_addresses(url)
        for address in others:
            try:
                return await self.send(_pinned(request, address, CONNECT_SECONDS), None)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        return await self.send(_pinned(request, last, None), None)

    async def _public_addresses(self, url: httpx2.URL) -> list[str]:
        addresses = await look_up(url.raw_host.decode())
        if not all(is_public(ipaddress.ip_address(address)) for address in addresses):
            raise self._refusal(url)
        return addresses

    async def _check_behind_proxy(self, url: httpx2.URL) -> None:
        """The proxy picks the address. Such networks often resolve only their own names: those to refuse."""
        try:
            await asyncio.wait_for(self._public_addresses(url), LOOKUP_SECONDS_BEHIND_PROXY)
        except (httpx2.ConnectError, TimeoutError):
            return

    def _is_allowed(self, url: httpx2.URL) -> bool:
        return is_allowed(url.host, _port(url), self.settings.web.allow_hosts)

    def _refusal(self, url: httpx2.URL) -> SourceError:
        return SourceError(f"{self._service.name} was refused: {url.host} is a private address (see web.allow_hosts).")


async def look_up(host: str) -> list[str]:
    if address := literal_address(host):
        return [str(address)]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise httpx2.ConnectError(str(error)) from error
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def _pinned(request: httpx2.Request, address: str, connect_seconds: float | None) -> httpx2.Request:
    """The Host header and the certificate check keep the name."""
    extensions = {"sni_hostname": request.url.raw_host.decode(), "timeout": {"connect": connect_seconds}}
    return httpx2.Request("GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions)


def _port(url: httpx2.URL) -> int:
    return (443 if url.scheme == "https" else 80) if url.port is None else url.port
