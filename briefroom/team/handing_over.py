"""Giving what the local user did, before there were users, to one of them. Everything here blocks."""

import filecmp
import os
import shutil
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Table, select, union, update

from briefroom.models import LOCAL_OWNER, InputError, Scope, SourceError
from briefroom.records import mongo_records
from briefroom.runs.locks import is_worked_on
from briefroom.settings import Settings
from briefroom.store import placeholders
from briefroom.store.audit import audit
from briefroom.store.companies import briefing_snapshots, company_names, company_records
from briefroom.store.database import in_scope, open_database
from briefroom.store.files import file_changes
from briefroom.store.journal import runs
from briefroom.store.memories import memories, memory_words
from briefroom.store.terms import add_terms, read_terms, terms_table
from briefroom.task import CONTACT_PREFERENCE, Task, known_spellings, scope_for
from briefroom.workspace import Workspace
from briefroom.workspace.changes import root_name
from briefroom.workspace.confinement import CLIENTS, root_of
from briefroom.workspace.names import folder_for

_MOVED = (runs, memories, memory_words, audit, file_changes, briefing_snapshots, company_records, company_names)


@dataclass
class LocalWork:
    tasks: int = 0
    records: int = 0
    files: int = 0

    def __bool__(self) -> bool:
        return bool(self.tasks or self.records or self.files)

    def __str__(self) -> str:
        return f"{self.tasks:,} task(s), {self.records:,} company record(s) and {self.files:,} file(s)"


def local_work(settings: Settings) -> LocalWork:
    """What the page stops showing once everyone logs in."""
    work = LocalWork()
    # This only prompts an offer, after the user was added. `hand_over` reports a server that is down.
    with suppress(SourceError):
        work.records = _in_mongo(settings).total()
    for scope in _local_scopes(settings):
        work.tasks += len(_ids(settings, runs, scope))
        work.records += len(_ids(settings, company_records, scope))
        work.files += len(Workspace(Task(settings, scope)).files())
    return work


def hand_over(settings: Settings, owner: str) -> tuple[LocalWork, list[str]]:
    """Returns what was handed over, and the files that were not, since the user has others of their names.

    Chats, memory, the audit log and records move. Files are copied, for the workspace may be any folder of the user's.
    The never-send lists stay, and hold for every user.
    """
    scopes = {old: scope_for(settings, old.client, owner) for old in _local_scopes(settings, _in_mongo(settings))}
    for run_id in (run_id for old in scopes for run_id in _ids(settings, runs, old)):
        if is_worked_on(settings.home, run_id):
            raise InputError(f"Task {run_id[:8]} is still running, so nothing was handed over. Let it end first.")
    work, skipped = LocalWork(), list[str]()
    for old, new in scopes.items():
        folders = _workspaces(settings, old)
        for folder, paths in folders:
            copied, in_the_way = _copy(paths, root_of(folder, old), root_of(folder, new))
            work.files += copied
            skipped += in_the_way
        work.tasks += len(_ids(settings, runs, old))
        work.records += len(_ids(settings, company_records, old))
        if mongo := mongo_records(Task(settings, old)):
            work.records += mongo.hand_over(new)
        with open_database(settings).write() as connection:
            for folder, _ in folders:
                changes = update(file_changes).filter_by(root=root_name(root_of(folder, old)), **old.model_dump())
                connection.execute(changes.values(root=root_name(root_of(folder, new))))
            _move_rows(connection, old, new)
    before, after = (Task(settings, Scope(owner=who)).user_preferences for who in (LOCAL_OWNER, owner))
    if (contact := before.get(CONTACT_PREFERENCE)) and not after.get(CONTACT_PREFERENCE):
        after.set(CONTACT_PREFERENCE, contact)
    return work, skipped


def _in_mongo(settings: Settings) -> Counter[str]:
    mongo = mongo_records(Task(settings))
    return mongo.counts_by_client() if mongo else Counter()


def _local_scopes(settings: Settings, more_clients: Iterable[str] = ()) -> list[Scope]:
    tables = (runs, company_records, audit, terms_table)
    query = union(*(select(table.c.client).where(table.c.owner == LOCAL_OWNER) for table in tables))
    clients = {"", *more_clients, *open_database(settings).scalars(query)}
    folders = root_of(settings, Scope()).glob(f"{CLIENTS}/[!.]*/")
    names = {folder_for(name): name for name in known_spellings(open_database(settings), LOCAL_OWNER)}
    clients |= {names.get(folder.name, folder.name) for folder in folders if folder.is_dir()}
    return [Scope(client=client) for client in sorted(clients)]


def _ids(settings: Settings, table: Table, scope: Scope) -> list[str]:
    return open_database(settings).scalars(select(table.c.id).where(in_scope(table, scope)))


def _workspaces(settings: Settings, scope: Scope) -> list[tuple[Settings, list[str]]]:
    """The workspace with all its files, and any other in which a run was made, with the files that runs wrote there."""
    found = [(settings, Workspace(Task(settings, scope)).files())]
    with open_database(settings).read() as connection:
        folders = set(connection.scalars(select(runs.c.workspace).where(in_scope(runs, scope)).distinct()))
        for folder in folders - {str(settings.workspace)}:
            other = settings.model_copy(update={"workspace": Path(folder)})
            written = select(file_changes.c.path).filter_by(root=root_name(root_of(other, scope))).distinct()
            found.append((other, list(connection.scalars(written))))
    return found


def _copy(paths: list[str], old_root: Path, new_root: Path) -> tuple[int, list[str]]:
    copied, in_the_way = 0, []
    for path in (path for path in paths if (old_root / path).is_file()):
        target = new_root / path
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old_root / path, target)
            copied += 1
        elif not (target.is_file() and filecmp.cmp(old_root / path, target)):
            in_the_way.append(str(old_root / path))
    return copied, in_the_way


def _move_rows(connection: Connection, old: Scope, new: Scope) -> None:
    for table in _MOVED:
        connection.execute(update(table).where(in_scope(table, old)).values(new.model_dump()))
    for kind in ("public", "printed"):
        add_terms(connection, new, read_terms(connection, old, kind), kind)
    # The user's own placeholders have their own numbers, and are given anew as they are needed.
    placeholders.forget(connection, old)
