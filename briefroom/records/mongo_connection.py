"""Reaching MongoDB. The driver's messages may hold an address with its password, so none is passed on."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pymongo
from pymongo.collection import Collection
from pymongo.errors import ConfigurationError, InvalidName, OperationFailure, PyMongoError

from briefroom.models import SourceError
from briefroom.settings.schema import MongoSettings

Json = dict[str, Any]

CONNECT_SECONDS = 1.2
_REPLY_SECONDS = 60
_UNAUTHORISED, _WRONG_PASSWORD = 13, 18

_clients: dict[tuple[object, ...], pymongo.MongoClient[Json]] = {}
_clients_lock = threading.Lock()


@contextmanager
def open_collection(settings: MongoSettings) -> Iterator[Collection[Json]]:
    """Raises `SourceError` for whatever goes wrong, and within two seconds if the server is down or frozen."""
    try:
        try:
            client = _connected_client(settings, None)
        except OperationFailure as error:
            if error.code != _WRONG_PASSWORD:
                raise
            # An account is kept either in "admin" or in the database that it is for.
            client = _connected_client(settings, settings.database)
        yield client[settings.database][settings.collection]
    except PyMongoError as error:
        raise SourceError(f"MongoDB {_cause(error)}.") from None


def _connected_client(settings: MongoSettings, accounts: str | None) -> pymongo.MongoClient[Json]:
    password = settings.password.get_secret_value() if settings.password else None
    key = (settings.host, settings.port, settings.user, password, accounts)
    with pymongo.timeout(CONNECT_SECONDS):
        with _clients_lock:
            if key not in _clients:
                _clients[key] = _new_client(settings, password, accounts)
            client = _clients[key]
        client.admin.command("ping")
    return client


def _new_client(settings: MongoSettings, password: str | None, accounts: str | None) -> pymongo.MongoClient[Json]:
    given: Json = {"username": settings.user, "password": password, "authSource": accounts}
    try:
        return pymongo.MongoClient(
            settings.host or "localhost",
            settings.port,
            appname="briefroom",
            connect=False,
            connectTimeoutMS=int(CONNECT_SECONDS * 1000),
            serverSelectionTimeoutMS=int(CONNECT_SECONDS * 1000),
            socketTimeoutMS=_REPLY_SECONDS * 1000,
            datetime_conversion="DATETIME_AUTO",
            unicode_decode_error_handler="replace",
            **{option: value for option, value in given.items() if value},
        )
    except ValueError:
        raise ConfigurationError("the address is malformed") from None


def _cause(error: PyMongoError) -> str:
    if isinstance(error, ConfigurationError | InvalidName):
        return "cannot be used with these settings (mongo.host, mongo.database, mongo.collection)"
    if not isinstance(error, OperationFailure) or error.timeout:
        return "did not answer (mongo.host, mongo.port)"
    if error.code in (_UNAUTHORISED, _WRONG_PASSWORD):
        return "refused the account, or its rights do not suffice (mongo.user, mongo.password)"
    failures = (error.details or {}).get("writeErrors") or [{"code": error.code}]
    return f"refused the request (error code {failures[0].get('code')})"


@atexit.register
def close_clients() -> None:
    with _clients_lock:
        while _clients:
            _clients.popitem()[1].close()
