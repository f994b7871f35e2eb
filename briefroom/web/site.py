"""What one web process shares between its users: the settings and the runner."""

from dataclasses import dataclass

from briefroom.logs import start_logging
from briefroom.runner import Runner
from briefroom.serving import open_runner
from briefroom.settings import Settings, load_settings
from briefroom.store.chats import Chats
from briefroom.store.database import Database, open_database


@dataclass(frozen=True)
class Site:
    database: Database
    runner: Runner
    offline: bool

    @property
    def settings(self) -> Settings:
        return self.runner.settings

    def chats(self, owner: str) -> Chats:
        return Chats(self.database, owner)


_site: Site | None = None


def open_site(settings: Settings, *, offline: bool = False) -> Site:
    global _site
    start_logging(settings, server=True)
    _site = Site(open_database(settings), open_runner(settings), offline)
    return _site


def current_site() -> Site:
    """The one that `briefroom web` opened or, under `chainlit run`, one from the usual settings."""
    return _site or open_site(load_settings())
