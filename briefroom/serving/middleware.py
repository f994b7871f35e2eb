"""ASGI middleware: limits on a request's size and rate, and refusing what another site makes a browser send."""

import ipaddress
import math
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_TRY_AGAIN_LATER = 1013
_MOST_CALLERS_KEPT = 10_000

_POLICY_VIOLATION = 1008
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def error_response(
    status: int, message: str, kind: str, code: str, *, param: str | None = None, headers: Mapping[str, str] = {}
) -> JSONResponse:
    """An error as OpenAI's API writes it."""
    error = {"message": message.encode("utf-8", "replace").decode(), "type": kind, "param": param, "code": code}
    return JSONResponse({"error": error}, status, headers)


def peer_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


@dataclass
class BodyLimit:
    """413 for a body past the limit: at once if its length is declared, else as soon as too much has come.

    `larger` gives paths that start with a key, such as that of uploads, a limit of their own.
    """

    app: ASGIApp
    megabytes: float
    larger: Mapping[str, float] = field(default_factory=dict)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        megabytes = next((size for path, size in self.larger.items() if scope["path"].startswith(path)), self.megabytes)
        left, answering, refused = megabytes * 1e6, False, False

        async def refuse() -> None:
            reason = f"The request is larger than this server's limit of {megabytes:g} MB."
            await error_response(413, reason, "invalid_request_error", "request_too_large")(scope, receive, send)

        async def counted() -> Message:
            nonlocal left, refused
            if left >= 0:
                message = await receive()
                left -= len(message.get("body", b""))
                if left >= 0:
                    return message
                refused = not answering
                if refused:
                    await refuse()
            return {"type": "http.disconnect"}

        async def unless_refused(message: Message) -> None:
            nonlocal answering
            answering = True
            if not refused:
                await send(message)

        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and float(declared) > left:
            await refuse()
            return
        try:
            await self.app(scope, counted, unless_refused)
        except Exception:
            if not refused:
                raise


@dataclass
class TokenBucket:
    """A token bucket for each caller: a minute's worth of requests at once, refilled evenly. It is per process."""

    per_minute: int
    clock: Callable[[], float] = time.monotonic
    _full_at: dict[str, float] = field(default_factory=dict)

    def wait(self, caller: str) -> int:
        """Seconds until the caller has a request to spend; 0 if it has one now."""
        debt = self._full_at.get(caller, 0) - self.clock()
        return max(0, math.ceil(round(debt + 60 / self.per_minute - 60, 6)))

    def take(self, caller: str) -> int:
        """Spends a request if there is one. Returns `wait`."""
        if wait := self.wait(caller):
            return wait
        now = self.clock()
        self._full_at[caller] = max(self._full_at.pop(caller, now), now) + 60 / self.per_minute
        if len(self._full_at) > _MOST_CALLERS_KEPT:
            del self._full_at[next(iter(self._full_at))]
        return 0

    def refusal(self, wait: int) -> JSONResponse:
        reason = f"Too many requests: the limit is {self.per_minute} a minute. Try again in {wait} s."
        return error_response(
            429, reason, "rate_limit_error", "rate_limit_exceeded", headers={"retry-after": f"{wait}"}
        )


class RateLimiter:
    """429 past `per_minute` requests from one caller. `caller_of` names the caller; None exempts a request."""

    def __init__(self, app: ASGIApp, per_minute: int, caller_of: Callable[[Scope], str | None]) -> None:
        self.app, self._bucket, self._caller_of = app, TokenBucket(per_minute), caller_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller = self._caller_of(scope) if scope["type"] in ("http", "websocket") else None
        wait = 0 if caller is None else self._bucket.take(caller)
        if not wait:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _TRY_AGAIN_LATER})
        else:
            await self._bucket.refusal(wait)(scope, receive, send)


def host_name(authority: str) -> str:
    """The host of "host:port", in lower case and without brackets; empty if there is none."""
    if "@" in authority or "/" in authority:
        return ""
    try:
        return (urlsplit(f"//{authority}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def is_from_this_machine(scope: Scope) -> bool:
    """A reverse proxy connects from loopback too, but on behalf of someone else."""
    headers = Headers(scope=scope)
    is_proxied = any(name in headers for name in _PROXY_HEADERS)
    return is_loopback(peer_of(scope)) and is_loopback(host_name(headers.get("host", ""))) and not is_proxied


class OriginCheck:
    """ASGI middleware, for requests and sockets alike. `allowed_hosts` is the setting server.allowed_hosts.

    A Host that is an IP address passes, because DNS rebinding needs a name. So does a request with no Origin, as
    programs send it.
    """

    def __init__(self, app: ASGIApp, allowed_hosts: Iterable[str] = ()) -> None:
        self.app = app
        self._authorities = {host.lower().rpartition("://")[2].rstrip("/") for host in allowed_hosts}
        self._names = {"localhost", *filter(None, map(host_name, self._authorities))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = self._refusal(scope) if scope["type"] in ("http", "websocket") else None
        if reason is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        else:
            await error_response(403, reason, "permission_error", "forbidden")(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        authority = headers.get("host", "").lower()
        name = host_name(authority)
        if name not in self._names and not _address(name):
            return "This server does not answer to that host name. Add it to the setting server.allowed_hosts."
        if "origin" in headers:
            origin = headers["origin"].lower().partition("://")[2]
            is_ours = origin == authority or origin in self._authorities
        else:
            follows_a_link = scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
            is_ours = follows_a_link or headers.get("sec-fetch-site") not in ("cross-site", "same-site")
        return None if is_ours else "Requests from other sites are refused."


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
