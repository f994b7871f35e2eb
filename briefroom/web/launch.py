"""Starting the server for `briefroom web`, with Chainlit's own files kept out of the user's folder."""

import asyncio
import os
import shutil
import socket
import uuid
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from briefroom import ROOT
from briefroom.serving import SHUTDOWN_SECONDS, address_of, ensure_may_listen, listen
from briefroom.settings import Settings
from briefroom.web.site import Site, open_site


def serve(
    settings: Settings, host: str, port: int, *, offline: bool, headless: bool, announce: Callable[[str], None]
) -> None:
    """Returns once the server is told to stop. Runs that are under way end as stopped, and can be resumed."""
    ensure_may_listen(settings, host)
    site = open_site(settings, offline=offline)
    with listen(host, port) as listener, _app_root(settings.home / "web") as root:
        # Chainlit reads these when it is imported. The settings have already taken what they need from .env.
        os.environ.update(CHAINLIT_APP_ROOT=str(root), CHAINLIT_ENV_FILE=str(root / "none"))
        import_module("briefroom.gui_app")
        url = address_of("localhost" if host in ("", "0.0.0.0", "::") else host, listener)
        announce(f"Briefroom is at {url}. Ctrl-C stops it.")
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(site, listener, root, None if headless else url))


async def _serve(site: Site, listener: socket.socket, root: Path, url_to_open: str | None) -> None:
    from chainlit.server import app

    class Server(uvicorn.Server):
        # After serve() uvicorn raises the signal again, and SIGTERM leaves no chance to clear up.
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await site.runner.close()
            await super().shutdown(sockets)
            shutil.rmtree(root, ignore_errors=True)

    if url_to_open:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url_to_open)
    # Chainlit's lifespan would start chat bots named in the environment, and ends the process with os._exit.
    config = uvicorn.Config(app, lifespan="off", log_config=None, timeout_graceful_shutdown=SHUTDOWN_SECONDS)
    await Server(config).serve([listener])


@contextmanager
def _app_root(folder: Path) -> Iterator[Path]:
    """A folder for this process alone. Those of killed processes are removed, with any uploads left in them."""
    folder.mkdir(parents=True, exist_ok=True)
    for lock_file in folder.glob("*.lock"):
        with suppress(Timeout, OSError):
            with FileLock(lock_file, blocking=False):
                shutil.rmtree(lock_file.with_suffix(""), ignore_errors=True)
            lock_file.unlink()
    root = folder / uuid.uuid4().hex
    with FileLock(root.with_suffix(".lock")):
        shutil.copytree(ROOT / "public", root / "public")
        (root / ".chainlit").mkdir()
        for name in (".chainlit/config.toml", "chainlit.md"):
            shutil.copyfile(ROOT / name, root / name)
        yield root
