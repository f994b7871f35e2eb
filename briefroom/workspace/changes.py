"""Changing a file atomically, and exactly once however often the process is killed.

The new content is staged beside the file, the change is recorded, and the staged file is moved into place.
So a recorded change whose staged file still waits has not happened, and any other has. A move is one rename,
so it has happened unless its file is still at the old place alone.
"""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from briefroom.store.files import FOLDER, Change, ChangeLog
from briefroom.task import Task, outside_runs
from briefroom.workspace.editing import diff

LOCK_SECONDS = 30


def digest(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


def root_name(root: Path) -> str:
    """What the history of changes knows a workspace by."""
    return digest(os.fsencode(root))


class Changes:
    def __init__(self, task: Task, root: Path) -> None:
        self._task = task
        self._root = root
        self._name = root_name(root)
        self.log = ChangeLog(task.database, task.scope, self._name, task.run_id or outside_runs(task.scope))

    def key(self, operation: str, *what: str) -> str:
        """An empty `operation` is never taken for a repeat."""
        return digest(ascii((self._name, self._task.run_id, operation or uuid.uuid4().hex, what)).encode())

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """One process at a time changes a workspace, and first clears up after one that was killed."""
        locks = self._task.settings.home / "locks"
        locks.mkdir(parents=True, exist_ok=True)
        with FileLock(locks / f"{self._name[:32]}.lock", timeout=LOCK_SECONDS):
            if last := self.log.newest():
                self._finish_or_forget(last)
            yield

    def apply(
        self, key: str, path: str, before: bytes | None, after: bytes | None, undoes: str = "", charset: str = ""
    ) -> Change:
        """Raises FileExistsError if `before` is None and there is a file after all."""
        change = Change(key, path, before, digest(after), diff(path, before, after, charset), undoes)
        target, staged = self._root / path, self._staged(change)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with staged.open("wb") as file:
                if before is not None:
                    shutil.copymode(target, staged)
                file.write(after or b"")
                file.flush()
                os.fsync(file.fileno())
            self.log.add(change)
            self._task.ensure_current()
            if after is None:
                target.unlink()
            elif before is None:
                _publish_new(staged, target)
            else:
                staged.replace(target)
        finally:
            self._finish_or_forget(change)
        return change

    def move(self, key: str, path: str, destination: str, description: str, undoes: str = "") -> Change:
        """The caller has made sure that nothing is at `destination`."""
        change = Change(key, path, None, "", description, undoes, moved_to=destination)
        (self._root / destination).parent.mkdir(parents=True, exist_ok=True)
        try:
            self.log.add(change)
            self._task.ensure_current()
            (self._root / path).rename(self._root / destination)
        finally:
            self._finish_or_forget(change)
        return change

    def folder(self, key: str, path: str, undoes: str = "") -> Change:
        """Makes the folder or, to undo that, removes it if it is empty. Either can be done again without harm."""
        self._task.ensure_current()
        if undoes:
            (self._root / path).rmdir()
        else:
            (self._root / path).mkdir(parents=True, exist_ok=True)
        change = Change(key, path, None, FOLDER, f"{'Removed' if undoes else 'Created'} the folder {path}", undoes)
        self.log.add(change)
        return change

    def _finish_or_forget(self, change: Change) -> None:
        """Removes the staged file, and the record of a change that did not happen."""
        if change.moved_to:
            if os.path.lexists(self._root / change.path) and not os.path.lexists(self._root / change.moved_to):
                self.log.remove(change.key)
            return
        target, staged = self._root / change.path, self._staged(change)
        if not staged.exists():
            return
        happened = target.exists() and target.samefile(staged) if change.after else not target.exists()
        if not happened:
            self.log.remove(change.key)
        staged.unlink()

    def _staged(self, change: Change) -> Path:
        return (self._root / change.path).with_name(f".briefroom-{change.key[:24]}.tmp")


def _publish_new(staged: Path, target: Path) -> None:
    try:
        target.hardlink_to(staged)
    except FileExistsError:
        raise
    except OSError:
        # FAT and some network drives have no hard links; there the lock alone keeps two writers apart.
        if target.exists():
            raise FileExistsError(target) from None
        staged.rename(target)
