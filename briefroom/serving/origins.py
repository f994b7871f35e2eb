"""Refusing requests that another site makes a browser send: by their Host, their Origin and their fetch metadata."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_POLICY_VIOLATION = 1008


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
            error = {"message": reason, "type": "permission_error", "param": None, "code": "forbidden"}
            await JSONResponse({"error": error}, 403)(scope, receive, send)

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
