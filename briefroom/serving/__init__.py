"""What the browser workspace and the API share as servers."""

from briefroom.models import InputError
from briefroom.runner import Runner
from briefroom.serving.origins import is_loopback
from briefroom.settings import Settings
from briefroom.store.database import open_database
from briefroom.store.users import Users


def ensure_may_listen(settings: Settings, host: str) -> None:
    if not is_loopback(host) and not Users(open_database(settings)).exist():
        raise InputError(
            f"Listening on {host or 'every address'} would open your files to the network with no login. "
            "Add a user first: briefroom users add NAME."
        )


def open_runner(settings: Settings) -> Runner:
    """On PostgreSQL runs are queued for `briefroom worker` processes; on SQLite this process works on them."""
    if open_database(settings).is_sqlite:
        return Runner(settings)
    from briefroom.team.queue import QueuedRunner

    return QueuedRunner(settings)
