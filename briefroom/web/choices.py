"""What a user has chosen in the page: depth, language and the SEC contact, and which clients they have."""

from contextlib import suppress

from pydantic import BaseModel

from briefroom.models import Depth, InputError, Scope
from briefroom.store.chats import Chats
from briefroom.task import Task, scope_for
from briefroom.workspace.confinement import CLIENTS, root_of

_PREFERENCE = "page_choices"
MAX_CLIENT_CHARACTERS = 80


class Choices(BaseModel):
    depth: Depth = "standard"
    language: str | None = None


def choices_of(task: Task) -> Choices:
    return Choices.model_validate(task.user_preferences.get(_PREFERENCE, {}))


def keep_choices(task: Task, choices: Choices) -> None:
    task.user_preferences.set(_PREFERENCE, choices.model_dump())


def clients_of(task: Task) -> list[str]:
    """Those with a folder or a chat."""
    owner = task.scope.owner
    names = set(Chats(task.database, owner).clients())
    with suppress(OSError):
        folders = (root_of(task.settings, Scope(owner=owner)) / CLIENTS).iterdir()
        names |= {folder.name for folder in folders if folder.is_dir() and folder.name.isprintable()}
    return sorted((name for name in names if not name.startswith(".")), key=str.casefold)


def add_client(task: Task, name: str) -> str:
    """Returns the name in its known spelling, since "acme" and "Acme" would share a folder on most laptops."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_CLIENT_CHARACTERS:
        raise InputError(f"A client's name has 1 to {MAX_CLIENT_CHARACTERS} characters.")
    name = next((known for known in clients_of(task) if known.casefold() == name.casefold()), name)
    scope = scope_for(task.settings, name, task.scope.owner)
    try:
        root_of(task.settings, scope).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The client's folder cannot be made: {error.strerror}.") from None
    return scope.client
