"""A user's clients: listing, adding, renaming and removing them. Everything here blocks."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Table, delete, select, update

from briefroom.memory.forgetting import all_runs, forget
from briefroom.models import InputError, Scope
from briefroom.privacy.term_lists import Edit, TermLists
from briefroom.records import mongo_records
from briefroom.runs.locks import is_worked_on
from briefroom.store.chats import Chats
from briefroom.store.database import every_table, in_scope
from briefroom.store.files import file_changes
from briefroom.store.journal import Runs
from briefroom.store.passages import indexed_files
from briefroom.task import Task, forget_spelling, known_spellings, scope_for, today
from briefroom.workspace.changes import root_name
from briefroom.workspace.confinement import CLIENTS, root_of
from briefroom.workspace.names import folder_for, numbered_names

MAX_CLIENT_CHARACTERS = 80
REMOVED = ".removed"


def clients_of(task: Task) -> list[str]:
    """Those with a folder or a chat."""
    owner = task.scope.owner
    names = set(Chats(task.database, owner).clients())
    by_folder = {folder_for(name): name for name in known_spellings(task.database, owner)}
    with suppress(OSError):
        folders = [folder.name for folder in _clients_folder(task).iterdir() if folder.is_dir()]
        names |= {by_folder.get(name, name) for name in folders if name.isprintable() and not name.startswith(".")}
    return sorted(names, key=str.casefold)


def add_client(task: Task, name: str) -> str:
    """Returns the name in its known spelling, since "acme" and "Acme" would share a folder on most laptops."""
    name = _checked(name)
    name = next((known for known in clients_of(task) if known.casefold() == name.casefold()), name)
    scope = scope_for(task.settings, name, task.scope.owner)
    try:
        root_of(task.settings, scope).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The client's folder cannot be made: {error.strerror}.") from None
    return scope.client


def rename_client(task: Task, name: str) -> str:
    """The task's client, with all that is theirs. What protected them under the old name goes on doing so."""
    old, name = task.scope, _checked(name)
    _ensure_idle(task)
    new = Scope(owner=old.owner, client=name)
    old_root, new_root = root_of(task.settings, old), root_of(task.settings, new)
    is_respelt = name.casefold() == old.client.casefold()
    taken = name.casefold() in map(str.casefold, clients_of(task)) or _has_rows(task, new)
    if name == old.client or (taken and not is_respelt):
        raise InputError(f"There is already a client {name}.")
    lists = TermLists(task)
    protected, is_local_only = lists.inherited(), lists.local_only()
    _move_folder(old_root, new_root)
    try:
        with task.database.write() as connection:
            # The search index is keyed by the folder, and is built again when it is next needed.
            connection.execute(delete(indexed_files).where(in_scope(indexed_files, old)))
            history = update(file_changes).where(
                in_scope(file_changes, old), file_changes.c.root == root_name(old_root)
            )
            connection.execute(history.values(root=root_name(new_root)))
            for table in _tables_with_clients():
                connection.execute(update(table).where(in_scope(table, old)).values(client=name))
            if mongo := mongo_records(task):
                mongo.hand_over(new)
    except BaseException:
        _move_folder(new_root, old_root)
        raise
    forget_spelling(task.database, old)
    forget_spelling(task.database, new)
    _keep_protection(
        TermLists(Task(task.settings, scope_for(task.settings, name, old.owner))), protected, is_local_only
    )
    return name


def remove_client(task: Task) -> str:
    """Erases the client's chats, memory, records and lists. Returns where their files are kept, if they had any."""
    _ensure_idle(task)
    # First, so that the client stays whole if MongoDB is down.
    if mongo := mongo_records(task):
        mongo.erase()
    root, kept = root_of(task.settings, task.scope), ""
    with suppress(OSError):
        root.rmdir()
    if root.exists():
        places = (_clients_folder(task) / REMOVED / name for name in numbered_names(f"{root.name} {today()}", ""))
        _move_folder(root, place := next(place for place in places if not os.path.lexists(place)))
        kept = str(place)
    forget(task.database, task.scope, all_runs(task.database, task.scope))
    with task.database.write() as connection:
        for table in reversed(_tables_with_clients()):
            connection.execute(delete(table).where(in_scope(table, task.scope)))
    forget_spelling(task.database, task.scope)
    task.database.scrub()
    return kept


def _keep_protection(lists: TermLists, inherited: dict[str, list[str]], is_local_only: bool) -> None:
    """The configuration and the local user protect a client by name."""
    still = {line for lines in lists.inherited().values() for line in lines}
    if lost := [line for lines in inherited.values() for line in lines if line not in still]:
        lists.edit(listed=Edit(after=lost))
    if is_local_only and not lists.local_only():
        lists.set_local_only(True)


def _checked(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 0 < len(name) <= MAX_CLIENT_CHARACTERS or not name.isprintable():
        raise InputError(f"A client's name has 1 to {MAX_CLIENT_CHARACTERS} printable characters.")
    return name


def _ensure_idle(task: Task) -> None:
    if not task.scope.client:
        raise InputError("Choose a client first.")
    waiting = Runs(task.database, task.scope.owner).resumable(task.scope.client)
    # On a team's database a worker elsewhere may hold the run, which no lock on this machine shows.
    if any(run.active and (is_worked_on(task.settings.home, run.id) or not task.database.is_sqlite) for run in waiting):
        raise InputError(f"A task for {task.scope.client} is still running. Wait for it, or stop it.")


def _has_rows(task: Task, scope: Scope) -> bool:
    queries = (select(table.c.owner).where(in_scope(table, scope)).limit(1) for table in _tables_with_clients())
    return any(task.database.scalar(query) for query in queries)


def _tables_with_clients() -> list[Table]:
    return [table for table in every_table() if "client" in table.c]


def _clients_folder(task: Task) -> Path:
    return root_of(task.settings, Scope(owner=task.scope.owner)) / CLIENTS


def _move_folder(source: Path, target: Path) -> None:
    try:
        if source.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
    except OSError as error:
        raise InputError(f"The client's folder cannot be moved: {error.strerror}. Nothing was changed.") from None
