"""The people of a team: hashed passwords for the browser, and revocable tokens for the API."""

import hashlib
import re
import secrets
import time
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from sqlalchemy import Boolean, Column, Double, ForeignKey, Table, Text, delete, exc, false, insert, select, update

from briefroom.models import InputError, Record
from briefroom.store.database import Database, metadata
from briefroom.store.passages import erase_index

if TYPE_CHECKING:
    from argon2 import PasswordHasher

TOKEN_PREFIX = "brf_"
MIN_PASSWORD, MAX_PASSWORD = 8, 1000
MAX_LABEL = 100

_NAME = re.compile(r"\w[\w.@+-]{0,63}")

users = Table(
    "users",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("is_admin", Boolean, nullable=False, server_default=false()),
)
api_tokens = Table(
    "api_tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, ForeignKey("users.owner", ondelete="CASCADE"), nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)
logins = Table(
    "logins",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, ForeignKey("users.owner", ondelete="CASCADE"), nullable=False),
    Column("created_at", Double, nullable=False),
)


class Token(Record):
    id: str
    label: str
    created_at: float


class User(Record):
    name: str
    owner: str
    created_at: float
    is_admin: bool = False
    tokens: list[Token] = []


@dataclass(frozen=True)
class Users:
    """Data belongs to an owner id, which is made anew for each person: a name that is reused inherits nothing."""

    database: Database

    def exist(self) -> bool:
        return self.database.scalar(select(users.c.owner).limit(1)) is not None

    def add(self, name: str, password: str) -> str:
        """Returns the new owner id. The first user is an administrator."""
        name = _folded(name)
        if not _NAME.fullmatch(name):
            raise InputError(
                "A user's name is 1 to 64 letters, digits or . @ + - _, and starts with a letter or digit."
            )
        owner = f"{name}-{secrets.token_hex(8)}"
        row = insert(users).values(owner=owner, name=name, password_hash=_hashed(password), created_at=time.time())
        try:
            self.database.execute(row.values(is_admin=not self.exist()))
        except exc.IntegrityError:
            raise InputError(f"There is already a user {name}.") from None
        return owner

    def owner_of(self, name: str) -> str:
        if found := self._find(name):
            return found[0]
        raise InputError(f"There is no user {name[:64]}.")

    def is_admin(self, owner: str) -> bool:
        return bool(self.database.scalar(select(users.c.is_admin).where(users.c.owner == owner)))

    def set_admin(self, name: str, is_admin: bool) -> None:
        self.database.execute(update(users).where(users.c.owner == self.owner_of(name)).values(is_admin=is_admin))

    def remove(self, name: str) -> None:
        """The login and every token stop working at once."""
        owner = self.owner_of(name)
        with self.database.write() as connection:
            connection.execute(delete(users).where(users.c.owner == owner))
            erase_index(connection, owner)

    def set_password(self, name: str, password: str) -> None:
        """Ends the user's logins."""
        owner = self.owner_of(name)
        change = update(users).where(users.c.owner == owner).values(password_hash=_hashed(password))
        with self.database.write() as connection:
            connection.execute(change)
            connection.execute(delete(logins).where(logins.c.owner == owner))

    def start_login(self, owner: str, lasts_seconds: float) -> str:
        """The id of a new login. Those that have run out are cleared away."""
        login, now = secrets.token_urlsafe(24), time.time()
        with self.database.write() as connection:
            connection.execute(delete(logins).where(logins.c.created_at < now - lasts_seconds))
            connection.execute(insert(logins).values(id=login, owner=owner, created_at=now))
        return login

    def has_login(self, owner: str, login: str) -> bool:
        return self.database.scalar(select(logins.c.id).filter_by(id=login, owner=owner)) is not None

    def end_login(self, login: str) -> None:
        self.database.execute(delete(logins).where(logins.c.id == login))

    def check_password(self, name: str, password: str) -> str | None:
        """The owner id, if both are right. An unknown name takes as long as a wrong password."""
        from argon2.exceptions import InvalidHashError, VerificationError

        owner, password_hash = self._find(name) or (None, _decoy_hash())
        try:
            _hasher().verify(password_hash, _bytes(password[: MAX_PASSWORD + 1]))
        except (VerificationError, InvalidHashError):
            return None
        return owner

    def all(self) -> list[User]:
        with self.database.read() as connection:
            people = connection.execute(select(users).order_by(users.c.name)).all()
            tokens = connection.execute(select(api_tokens).order_by(api_tokens.c.created_at)).all()
        found = {row.owner: User.model_validate(row, from_attributes=True) for row in people}
        for row in tokens:
            if row.owner in found:
                found[row.owner].tokens.append(Token(id=row.id, label=row.label, created_at=row.created_at))
        return list(found.values())

    def new_token(self, name: str, label: str = "") -> tuple[str, str]:
        """The token's id, and the token itself, of which only a digest is kept."""
        if len(label) > MAX_LABEL or not label.isprintable():
            raise InputError(f"A token's label is at most {MAX_LABEL} printable characters.")
        token_id = secrets.token_hex(6)
        token = f"{TOKEN_PREFIX}{token_id}_{secrets.token_urlsafe(32)}"
        row = {"id": token_id, "owner": self.owner_of(name), "digest": _digest(token), "label": label}
        self.database.execute(insert(api_tokens).values(**row, created_at=time.time()))
        return token_id, token

    def revoke_token(self, token_or_id: str) -> None:
        given = token_or_id.strip()
        named = (api_tokens.c.id == given) | (api_tokens.c.digest == _digest(given))
        with self.database.write() as connection:
            if not (given.isprintable() and connection.execute(delete(api_tokens).where(named)).rowcount):
                raise InputError("There is no such token. `briefroom users list` shows their ids.")

    def check_token(self, token: str) -> str | None:
        """The owner id. A token is random and long, so a fast digest protects it as well as a slow one."""
        owner: str | None = self.database.scalar(select(api_tokens.c.owner).filter_by(digest=_digest(token)))
        return owner

    def _find(self, name: str) -> tuple[str, str] | None:
        if not _NAME.fullmatch(name := _folded(name)):
            return None
        with self.database.read() as connection:
            row = connection.execute(select(users).where(users.c.name == name)).first()
        return (row.owner, row.password_hash) if row else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name[:200]).strip().casefold()


def _bytes(password: str) -> bytes:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "surrogatepass")).hexdigest()


def _hashed(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise InputError(f"A password is {MIN_PASSWORD} to {MAX_PASSWORD:,} characters long.")
    return _hasher().hash(_bytes(password))


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    return PasswordHasher()


@cache
def _decoy_hash() -> str:
    return _hasher().hash(secrets.token_bytes(32))
