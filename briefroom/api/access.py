"""Who is asking, and whether they have asked too often. A request passes here before its body is read."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from briefroom.api.errors import response_for, without_detail
from briefroom.models import LOCAL_OWNER
from briefroom.runner import Runner
from briefroom.serving.middleware import (
    TokenBucket,
    error_response,
    is_from_this_machine,
    peer_of,
)
from briefroom.settings import Settings
from briefroom.store.database import Database, StoreError
from briefroom.store.users import Users

_OPEN_TO_ALL = ("/", "/health", "/docs", "/openapi.json")
_FILES_OF_THE_DOCS = "/static-offline-docs/"

bearer = HTTPBearer(auto_error=False, description="A token from `briefroom users token`; with no users, anything.")
"""Only describes the token in the specification. `Access` checks it."""


@dataclass(frozen=True)
class Backend:
    settings: Settings
    database: Database
    runner: Runner
    offline: bool


class Access:
    def __init__(self, app: ASGIApp, backend: Backend) -> None:
        self.app = app
        self._users = Users(backend.database)
        self._bucket = TokenBucket(backend.settings.server.requests_per_minute)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            refusal = await self._refusal(scope) if scope["type"] == "http" else None
        except StoreError as error:
            refusal = response_for(without_detail(error))
        await (refusal or self.app)(scope, receive, send)

    async def _refusal(self, scope: Scope) -> Response | None:
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        is_open = path in _OPEN_TO_ALL or path.startswith(_FILES_OF_THE_DOCS)
        owner = None if is_open else await asyncio.to_thread(self._owner, scope)
        # Strangers are counted apart, so they cannot spend the allowance of a user behind the same address.
        if wait := self._bucket.take(f"user {owner}" if owner else f"address {peer_of(scope)} {is_open}"):
            return self._bucket.refusal(wait)
        if not (owner or is_open):
            reason = "The API key is missing, wrong or revoked. `briefroom users token NAME` makes one."
            challenge = {"www-authenticate": "Bearer"}
            return error_response(401, reason, "authentication_error", "invalid_api_key", headers=challenge)
        scope["briefroom.owner"] = owner
        return None

    def _owner(self, scope: Scope) -> str | None:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and (owner := self._users.check_token(token.strip())):
            return owner
        return LOCAL_OWNER if is_from_this_machine(scope) and not self._users.exist() else None


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


async def _owner(request: Request) -> str:
    owner: str = request.scope["briefroom.owner"]
    return owner


TheBackend = Annotated[Backend, Depends(_backend)]
Owner = Annotated[str, Depends(_owner)]
