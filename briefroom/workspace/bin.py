"""The bin: what was deleted waits in a hidden folder of the workspace, which no tool reads."""

import os
import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath

from briefroom.models import InputError, Record

BIN = ".briefroom-bin"
_ORIGIN = ".origin"


class Binned(Record):
    id: str
    path: str
    """Where it was."""
    at: float
    is_folder: bool


class Bin:
    """Each item has a folder of its own, with a note of where it came from, so the bin outlives the history."""

    def __init__(self, root: Path) -> None:
        self._root, self._folder = root, root / BIN

    def make_room(self, item_id: str, path: str) -> str:
        """Returns the place to which `path` is to be moved."""
        if self._folder.is_symlink():
            raise InputError(f"{BIN} is a link, so nothing is put into it. Remove it.")
        (self._folder / item_id).mkdir(parents=True, exist_ok=True)
        (self._folder / item_id / _ORIGIN).write_text(path, "utf-8")
        return _place(item_id, path)

    def items(self) -> list[Binned]:
        """The last deleted first."""
        found = []
        for note in self._folder.glob(f"*/{_ORIGIN}") if not self._folder.is_symlink() else ():
            with suppress(OSError, ValueError):
                item_id, path = note.parent.name, note.read_text("utf-8")
                if not note.parent.is_symlink() and os.path.lexists(kept := self._root / _place(item_id, path)):
                    found.append(Binned(id=item_id, path=path, at=note.stat().st_mtime, is_folder=kept.is_dir()))
        return sorted(found, key=lambda item: -item.at)

    def find(self, item_id: str) -> tuple[str, str]:
        """Where the item is, and where it was."""
        if item := next((item for item in self.items() if item.id == item_id), None):
            return _place(item.id, item.path), item.path
        raise InputError("That is no longer in the bin.")

    def erase(self, item_ids: list[str]) -> None:
        for item in self.items():
            if item.id in item_ids:
                shutil.rmtree(self._folder / item.id)

    def tidy(self, place: str) -> None:
        """After the item at `place` has been taken out."""
        if is_in_bin(place):
            shutil.rmtree((self._root / place).parent, ignore_errors=True)


def is_in_bin(path: str) -> bool:
    return path.startswith(f"{BIN}/")


def _place(item_id: str, path: str) -> str:
    return f"{BIN}/{item_id}/{PurePosixPath(path).name}"
