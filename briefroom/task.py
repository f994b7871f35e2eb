"""What every part of one task shares: whose it is, its settings, its notices, and the way to ask the user."""

import asyncio
import re
import unicodedata
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from briefroom.models import LOCAL_OWNER, Claim, InputError, Question, QuotedLine, Scope, TaskOptions
from briefroom.settings import Settings
from briefroom.store.cache import Cache
from briefroom.store.database import Database, open_database
from briefroom.store.preferences import Preferences
from briefroom.text.patterns import lazy

T = TypeVar("T")
ClaimReviser = Callable[[list[Claim]], Awaitable[list[Claim]]]

CONTACT_PREFERENCE = "contact"

_THANKS = "thanks|thank you|danke|merci|gracias|спасибо"
_YES = lazy(
    rf"\W*(?:(?:y|yes|yeah|yep|ok|okay|sure|allow|go ahead|do it|please|ja|да|oui|s[ií])\b\W*)+(?:(?:{_THANKS})\W*)?",
    re.I,
)
_NO = lazy(rf"\W*(?:(?:n|no|nope|skip|cancel|deny|don'?t|not now|later|nein|нет|non|{_THANKS})\b\W*)+", re.I)
_locks: WeakValueDictionary[tuple[int | str, ...], asyncio.Lock] = WeakValueDictionary()


def is_yes(reply: str) -> bool:
    return bool(_YES.fullmatch(reply[:100]))


def is_no(reply: str) -> bool:
    return bool(_NO.fullmatch(reply[:100]))


def today() -> date:
    return datetime.now().astimezone().date()


def scope_for(settings: Settings, client: str | None, owner: str = LOCAL_OWNER) -> Scope:
    """Blocks. A client keeps its first spelling, so that another case cannot leave its never-send list behind."""
    name = unicodedata.normalize("NFC", " ".join((client or "").split()))
    if not name:
        return Scope(owner=owner)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("The client's name holds a control character, or bytes that are not valid UTF-8.")
    database = open_database(settings)
    if not (first := known_spelling(database, owner, name)):
        Preferences(database, Scope(owner=owner)).set(_spelling_key(name), name)
    return Scope(owner=owner, client=first or name)


def known_spelling(database: Database, owner: str, client: str) -> str:
    """Blocks. Empty if this owner has never worked for the client."""
    return str(Preferences(database, Scope(owner=owner)).get(_spelling_key(client), ""))


def known_spellings(database: Database, owner: str) -> list[str]:
    """Blocks."""
    return Preferences(database, Scope(owner=owner)).starting_with(_spelling_key(""))


def forget_spelling(database: Database, scope: Scope) -> None:
    """Blocks."""
    Preferences(database, Scope(owner=scope.owner)).remove(_spelling_key(scope.client))


def _spelling_key(client: str) -> str:
    return f"client {client.casefold()}"


def outside_runs(scope: Scope) -> str:
    """Stands for a run's id in what a command such as `check` caches, so that forgetting everything finds that too."""
    return f"outside {scope.owner}/{scope.client}"


def shared_lock(*key: str) -> asyncio.Lock:
    """One lock for all the tasks of this event loop that give this key. It is dropped when none holds or awaits it."""
    return _locks.setdefault((id(asyncio.get_running_loop()), *key), asyncio.Lock())


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    try:
        loop_is_running = bool(asyncio.get_running_loop())
    except RuntimeError:
        loop_is_running = False
    if not loop_is_running:
        return asyncio.run(work)
    # A notebook already runs a loop in this thread.
    with ThreadPoolExecutor(1) as other_thread:
        return other_thread.submit(asyncio.run, work).result()


class WaitForUser(Exception):  # noqa: N818 - a pause, not an error
    """Stops the tool that raised it. The run is stored as waiting, and the tool runs again once there is a reply."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


@dataclass
class Task:
    """One run, or one command that works outside a run (then `run_id` is empty)."""

    settings: Settings
    scope: Scope = field(default_factory=Scope)
    options: TaskOptions = field(default_factory=TaskOptions)
    request: str = ""
    language: str = "en"
    run_id: str = ""
    notices: list[str] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)
    quoted: list[QuotedLine] = field(default_factory=list, repr=False)
    """The lines that code has written from a source's words, which are looked up instead of being read back."""
    ensure_current: Callable[[], None] = field(default=lambda: None, repr=False)
    """Raises if another process has taken the run over. Call it just before changing a file."""
    progress: Callable[[str], None] = field(default=lambda text: None, repr=False)
    """Shows how far a long step has come. Call it in the event loop."""
    review: ClaimReviser | None = None
    """A second look at the verdicts on a delivered text."""

    @cached_property
    def database(self) -> Database:
        return open_database(self.settings)

    @cached_property
    def cache(self) -> Cache:
        run_id = self.run_id or outside_runs(self.scope)
        return Cache(self.database, self.scope, run_id, self.settings.database.cache_megabytes)

    @property
    def client_preferences(self) -> Preferences:
        return Preferences(self.database, self.scope)

    @property
    def user_preferences(self) -> Preferences:
        return Preferences(self.database, Scope(owner=self.scope.owner))

    @cached_property
    def contact(self) -> str:
        """The name and e-mail address sent to the SEC; empty until the user gives one."""
        return self.settings.sources.contact or self.user_preferences.get(CONTACT_PREFERENCE, "")

    def remember_contact(self, contact: str) -> None:
        """An empty contact records that the user declined."""
        self.user_preferences.set(CONTACT_PREFERENCE, contact)
        self.contact = contact

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def ask(self, question: Question) -> str:
        if question.key not in self.replies:
            raise WaitForUser(question)
        return self.replies[question.key]

    def confirm(self, key: str, text: str) -> bool:
        question = Question(key=key, kind="confirmation", text=text, options=["Yes", "No"])
        return (self.options.yes and key not in self.replies) or is_yes(self.ask(question))
