"""Who is asking. Every request and socket passes here before Chainlit or a route sees it."""

import asyncio
import secrets
from contextvars import ContextVar
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from chainlit.auth import get_token_from_cookies
from chainlit.auth.jwt import create_jwt, decode_jwt
from chainlit.config import config
from chainlit.user import User
from starlette import types as asgi
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection

from briefroom.models import LOCAL_OWNER, Scope
from briefroom.serving.middleware import is_from_this_machine
from briefroom.store.database import Database, insert_into
from briefroom.store.preferences import Preferences, preferences
from briefroom.store.users import Users

_OPEN_TO_ALL = ("/assets/", "/public/", "/avatars/")
_SECRET_KEY = "cookie_secret"
_POLICY_VIOLATION = 1008

viewer: ContextVar[Scope | None] = ContextVar("viewer", default=None)
"""The logged-in owner, and the client whose page made the request. Chainlit tells its data layer neither."""


def client_in(page_address: str) -> str:
    """A page keeps its client in its address, so each tab has its own and a message goes to the one on screen."""
    try:
        return parse_qs(urlsplit(page_address).query).get("client", [""])[0].strip()
    except ValueError:
        return ""


def cookie_secret(database: Database) -> str:
    """Made once and stored, so that a login outlasts a restart and holds on every web process."""
    nobody = Scope(owner="")
    secret = {"key": _SECRET_KEY, "value": secrets.token_urlsafe(48), **nobody.model_dump()}
    with database.write() as connection:
        connection.execute(insert_into(connection, preferences).values(secret).on_conflict_do_nothing())
    return str(Preferences(database, nobody).get(_SECRET_KEY))


def check_login(database: Database, name: str, password: str) -> User | None:
    people = Users(database)
    if owner := people.check_password(name, password):
        login = people.start_login(owner, config.project.user_session_timeout)
        return User(identifier=owner, display_name=name.strip()[:64], metadata={"login": login})
    return None


@dataclass
class Logins:
    """ASGI middleware. Chainlit gets a login cookie only if it still holds, or if the one local user is asking."""

    app: asgi.ASGIApp
    database: Database

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        if scope["path"].startswith(_OPEN_TO_ALL):
            await self.app(scope, receive, send)
            return
        request = HTTPConnection({**scope})
        user = await asyncio.to_thread(self._user, request)
        headers = MutableHeaders(scope=scope)
        del headers["cookie"], headers["authorization"]
        if user:
            headers["cookie"] = f"access_token={create_jwt(user)}"

        async def while_logged_in() -> asgi.Message:
            message = await receive()
            if message["type"] == "websocket.receive" and user != await asyncio.to_thread(self._user, request):
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
                return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}
            return message

        async def ending_the_login(message: asgi.Message) -> None:
            """A new login in the same browser ends the old one too, which its other tabs' sockets still hold."""
            if user and message["type"] == "http.response.start" and message["status"] == 200:
                await asyncio.to_thread(Users(self.database).end_login, _login_of(user))
            await send(message)

        ends_login = scope.get("method") == "POST" and scope["path"] in ("/login", "/logout")
        client = client_in(headers.get("referer", ""))
        token = viewer.set(Scope(owner=user.identifier, client=client) if user else None)
        try:
            await self.app(scope, while_logged_in, ending_the_login if ends_login else send)
        finally:
            viewer.reset(token)

    def _user(self, request: HTTPConnection) -> User | None:
        if not Users(self.database).exist():
            return User(identifier=LOCAL_OWNER) if is_from_this_machine(request.scope) else None
        try:
            user = decode_jwt(get_token_from_cookies(request.cookies) or "")
        except Exception:
            # Cookies are shared between the ports of a host, so this may be any other program's.
            return None
        return user if Users(self.database).has_login(user.identifier, _login_of(user)) else None


def _login_of(user: User) -> str:
    return str(user.metadata.get("login", ""))
