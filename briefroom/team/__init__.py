"""A team: the queue, its workers, moving a home, and handing work over. Only here is DBOS imported."""

from importlib.util import find_spec

from briefroom.extras import how_to_install
from briefroom.models import InputError
from briefroom.settings import Settings
from briefroom.store.database import database_url


def ensure_queue_available(settings: Settings) -> None:
    if database_url(settings).get_backend_name() == "sqlite":
        raise InputError("Workers need database.url to name PostgreSQL. On SQLite each server does its own runs.")
    if not find_spec("dbos"):
        raise InputError(f"The queue of runs needs more packages. {how_to_install('team')}")
