"""What stands in front of Chainlit: the origin check, logins, browser policies and the workspace's own routes."""

import base64
import hashlib
import re
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from briefroom.models import LOCAL_OWNER
from briefroom.serving.middleware import BodyLimit, OriginCheck, RateLimiter, is_loopback, peer_of
from briefroom.web import routes
from briefroom.web.access import Logins, viewer
from briefroom.web.site import Site

LOGINS_PER_MINUTE = 20

_FORM_MEGABYTES = 1
_UPLOAD_ROUTES = ("/workspace/upload", "/project/file")
_OUR_ROUTES = ("/workspace/", "/project/translations")
_UNUSED_ROUTES = (
    *("/auth/jwt", "/auth/header", "/auth/oauth", "/copilot", "/docs", "/feedback", "/mcp", "/openapi.json"),
    *("/project/element", "/project/file/", "/project/share", "/project/thread/share", "/redoc", "/slack", "/teams"),
)
_NEED_A_LOGIN = ("/workspace/", "/ws/", "/project/file", "/project/action", "/project/thread")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; font-src 'self' data:; "
    "object-src 'none'; frame-src 'none'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'; "
    # Chainlit compiles a custom element in the browser, which takes eval.
    "script-src 'self' 'unsafe-eval'"
)


def in_front_of(chainlit: ASGIApp, site: Site, page: str) -> ASGIApp:
    """`page` is the HTML that Chainlit serves; its inline scripts are the only ones allowed to run."""
    app: ASGIApp = Dispatch(chainlit, routes.application())
    limits, upload_megabytes = site.settings.server, site.settings.files.max_megabytes + _FORM_MEGABYTES
    app = BodyLimit(app, limits.max_body_megabytes, dict.fromkeys(_UPLOAD_ROUTES, upload_megabytes))
    app = RateLimiter(app, limits.requests_per_minute, _team_member)
    app = RateLimiter(app, LOGINS_PER_MINUTE, _address_of_login_attempt)
    app = Logins(app, site.database)
    app = BrowserPolicies(app, " ".join([_POLICY, *_script_hashes(page)]))
    guarded = OriginCheck(app, limits.allowed_hosts)

    async def front(scope: Scope, receive: Receive, send: Send) -> None:
        await (chainlit if scope["type"] == "lifespan" else guarded)(scope, receive, send)

    return front


@dataclass
class Dispatch:
    chainlit: ASGIApp
    ours: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        if is_loopback(peer_of(scope)):
            # Chainlit would compress its scripts on the event loop, which on one machine takes longer than it saves.
            del MutableHeaders(scope=scope)["accept-encoding"]
        if path.startswith(_UNUSED_ROUTES):
            app = _refusal(scope, 404, "There is no such page.")
        elif path.startswith(_NEED_A_LOGIN) and viewer.get() is None:
            app = _refusal(scope, 401, "Log in first.")
        else:
            app = self.ours if path.startswith(_OUR_ROUTES) else self.chainlit
        await app(scope, receive, send)


@dataclass
class BrowserPolicies:
    app: ASGIApp
    content_policy: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policies(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {
                        "content-security-policy": self.content_policy,
                        "cross-origin-opener-policy": "same-origin",
                        "referrer-policy": "same-origin",
                        "x-content-type-options": "nosniff",
                        "x-dns-prefetch-control": "off",
                        "cache-control": _caching(scope["path"]),
                    }
                )
            await send(message)

        await self.app(scope, receive, with_policies)


def _team_member(scope: Scope) -> str | None:
    asking = viewer.get()
    return asking.owner if asking and asking.owner != LOCAL_OWNER else None


def _address_of_login_attempt(scope: Scope) -> str | None:
    return peer_of(scope) if scope.get("method") == "POST" and scope["path"].startswith("/login") else None


def _caching(path: str) -> str:
    """A browser's cache must keep no chat or file that `memory forget` erases."""
    if path.startswith("/assets/"):
        return "max-age=31536000, immutable"
    return "no-cache" if path.startswith("/public/") else "no-store"


def _refusal(scope: Scope, status: int, reason: str) -> ASGIApp:
    async def close(scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "websocket.close"})

    return close if scope["type"] == "websocket" else JSONResponse({"detail": reason}, status)


def _script_hashes(page: str) -> list[str]:
    scripts = re.findall(r"<script>(.*?)</script>", page, re.DOTALL)
    return [f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'" for script in scripts]
