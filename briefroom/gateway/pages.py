"""Fetching a page whose address came from a model, a search result or another page, and so cannot be trusted."""

import asyncio
import ipaddress
import socket
import urllib.request

import httpx

from briefroom.gateway.addresses import is_allowed, is_public, literal_address, may_be_public
from briefroom.gateway.door import Gateway
from briefroom.gateway.http import read_reply, tls_context
from briefroom.gateway.service import HOUR, Reply, Service
from briefroom.models import SourceError

MAX_REDIRECTS = 5
MAX_ADDRESS_CHARACTERS = 2000
CONNECT_SECONDS = 3
LOOKUP_SECONDS_BEHIND_PROXY = 1
_ACCEPT = "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.5"


async def fetch_page(gateway: Gateway, url: str) -> Reply:
    settings = gateway.task.settings
    address = _parsed(url)
    # Named after the page, so that a slow page marks nothing but itself as down.
    service = Service(
        f"The page {short_address(str(address))}",
        max_age=settings.search.cache_hours * HOUR,
        max_bytes=int(settings.web.max_page_megabytes * 1e6),
    )
    transport = _PublicOnly(service, settings.web.allow_hosts)
    transport.check(address)
    await gateway.ensure_may_visit(str(address))

    async def request() -> bytes:
        headers = {"User-Agent": gateway.user_agent(service), "Accept": _ACCEPT, "Accept-Encoding": "gzip, deflate"}
        async with httpx.AsyncClient(transport=transport, headers=headers, timeout=None, trust_env=False) as client:
            try:
                return (await _follow(gateway, service, client, address)).pack()
            except (httpx.InvalidURL, UnicodeError):
                raise SourceError(f"{service.name} redirects to an address that is not valid.") from None

    return Reply.unpack(await gateway.call(service, str(address), address.raw_path.decode(), request))


def short_address(url: str) -> str:
    return url if len(url) <= 120 else f"{url[:119]}…"


def _parsed(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url.strip())
        if len(url) <= MAX_ADDRESS_CHARACTERS and address.scheme in ("http", "https") and address.host:
            return address.copy_with(fragment=None, userinfo=b"")
    except (httpx.InvalidURL, ValueError):
        pass
    raise SourceError(f"{short_address(url)!r} was refused: only http:// and https:// addresses are read.")


async def _follow(gateway: Gateway, service: Service, client: httpx.AsyncClient, address: httpx.URL) -> Reply:
    request = client.build_request("GET", address)
    for _ in range(MAX_REDIRECTS + 1):
        response = await client.send(request, stream=True)
        try:
            if request.url != address:
                await gateway.audit(service.name, str(request.url), request.url.raw_path.decode())
            if not response.next_request:
                # Compression within compression would get past the size cap in a single chunk.
                if "," in response.headers.get("content-encoding", ""):
                    raise SourceError(f"{service.name} sent a reply that is compressed more than once.")
                return await read_reply(service, response)
            request = response.next_request
            await gateway.ensure_may_follow(service, str(request.url))
        finally:
            await response.aclose()
    raise SourceError(f"{service.name} redirects more than {MAX_REDIRECTS} times.")


class _PublicOnly(httpx.AsyncBaseTransport):
    """Looks each host up once, checks its addresses, and connects to one of those very addresses."""

    def __init__(self, service: Service, allow_hosts: list[str]) -> None:
        self._service = service
        self._allow_hosts = allow_hosts
        self._opened: list[httpx.AsyncHTTPTransport] = []

    def check(self, url: httpx.URL) -> None:
        if url.scheme not in ("http", "https") or not 0 < _port(url) < 65536:
            raise SourceError(f"{self._service.name} was refused: it leads to something that is not a web address.")
        if not self._is_allowed(url) and not may_be_public(url.raw_host.decode()):
            raise self._refusal(url)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        self.check(url)
        proxy = await asyncio.to_thread(_proxy_for, url)
        try:
            # One transport a request: connections are pooled by address, and must not be shared between names.
            self._opened.append(transport := httpx.AsyncHTTPTransport(verify=tls_context(), proxy=proxy))
        except (ImportError, ValueError):
            raise SourceError(f"{self._service.name} was not read: the system's proxy is not an HTTP proxy.") from None
        if self._is_allowed(url):
            return await transport.handle_async_request(request)
        if proxy:
            await self._check_behind_proxy(url)
            return await transport.handle_async_request(request)
        *others, last = await self._public_addresses(url)
        for address in others:
            try:
                return await transport.handle_async_request(_pinned(request, address, CONNECT_SECONDS))
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await transport.handle_async_request(_pinned(request, last, None))

    async def aclose(self) -> None:
        while self._opened:
            await self._opened.pop().aclose()

    async def _public_addresses(self, url: httpx.URL) -> list[str]:
        addresses = await look_up(url.raw_host.decode())
        if not all(is_public(ipaddress.ip_address(address)) for address in addresses):
            raise self._refusal(url)
        return addresses

    async def _check_behind_proxy(self, url: httpx.URL) -> None:
        """The proxy picks the address. Such networks often resolve only their own names: those to refuse."""
        try:
            await asyncio.wait_for(self._public_addresses(url), LOOKUP_SECONDS_BEHIND_PROXY)
        except (httpx.ConnectError, TimeoutError):
            return

    def _is_allowed(self, url: httpx.URL) -> bool:
        return is_allowed(url.host, _port(url), self._allow_hosts)

    def _refusal(self, url: httpx.URL) -> SourceError:
        return SourceError(f"{self._service.name} was refused: {url.host} is a private address (see web.allow_hosts).")


async def look_up(host: str) -> list[str]:
    if address := literal_address(host):
        return [str(address)]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise httpx.ConnectError(str(error)) from None
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def _pinned(request: httpx.Request, address: str, connect_seconds: float | None) -> httpx.Request:
    """The Host header and the certificate check keep the name."""
    extensions = {"sni_hostname": request.url.raw_host.decode(), "timeout": {"connect": connect_seconds}}
    return httpx.Request("GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions)


def _port(url: httpx.URL) -> int:
    return (443 if url.scheme == "https" else 80) if url.port is None else url.port


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
