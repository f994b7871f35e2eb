"""What the browser workspace and the API share as servers."""

import socket
from urllib.parse import quote

from briefroom.models import InputError
from briefroom.runner import Runner
from briefroom.runs.run import load_tools
from briefroom.serving.middleware import is_loopback
from briefroom.settings import Settings
from briefroom.store.database import open_database
from briefroom.store.users import Users
from briefroom.team import ensure_queue_available

SHUTDOWN_SECONDS = 3
ATTACHED_FILES = "The user attached these files, which are now in the workspace:\n"
"""Opens the list of their paths in a run's context."""


def ensure_may_listen(settings: Settings, host: str) -> None:
    if not is_loopback(host) and not Users(open_database(settings)).exist():
        raise InputError(
            f"Listening on {host or 'every address'} would open your files to the network with no login. "
            "Add a user first: briefroom users add NAME."
        )


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port.") from None
    # asyncio sets this only on sockets of its own making, and without it each small write waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(host: str, listener: socket.socket) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def attachment_header(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def open_runner(settings: Settings) -> Runner:
    """On PostgreSQL runs are queued for `briefroom worker` processes; on SQLite this process works on them."""
    if open_database(settings).is_sqlite:
        load_tools()
        return Runner(settings)
    ensure_queue_available(settings)
    from briefroom.team.queue import QueuedRunner

    return QueuedRunner(settings)
