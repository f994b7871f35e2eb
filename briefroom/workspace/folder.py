"""One task's view of the workspace."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from briefroom.models import FileChange, InputError
from briefroom.readers.limits import check_size
from briefroom.store.files import FOLDER, Change
from briefroom.task import Task
from briefroom.workspace.bin import Bin, is_in_bin
from briefroom.workspace.changes import Changes, digest
from briefroom.workspace.confinement import Confinement
from briefroom.workspace.editing import UpdateMode, edited, new_text_file, rewritten
from briefroom.workspace.names import dated_stem, is_portable, numbered_names, upload_name

UPLOADS = "uploads"
EMPTY_FOLDER = "The folder is empty."
MAX_LISTED = 300
MAX_DEPTH = 200
_LEFT_BY_PROGRAMS = ("__pycache__", "node_modules", "~$")


class Workspace:
    """Paths are relative to `root`. Every method blocks, and raises `InputError` with a message for the user.

    `operation` names one tool call of one run: a call that is repeated with it, even after the process was killed
    half-way, changes nothing twice and gives the first result.
    """

    def __init__(self, task: Task) -> None:
        self.task = task
        self._confinement = Confinement(task.settings, task.scope)
        self.root = self._confinement.root
        self.bin = Bin(self.root)

    def resolve(self, path: str) -> Path:
        return self._confinement.resolve(path)

    def relative(self, path: str) -> str:
        """The one spelling of `path` that results and citations use."""
        return self._name(self.resolve(path))

    def exists(self, path: str) -> bool:
        """False too for what is out of reach, and for text that is no path at all."""
        try:
            return self.resolve(path).exists()
        except (InputError, OSError):
            return False

    def is_open(self, name: str) -> bool:
        """Whether a path that a listing of the disk gave is one that the task may read."""
        return all(map(self._confinement.allows, {self.root / name, Path(os.path.realpath(self.root / name))}))

    def read_bytes(self, path: str) -> bytes:
        real = self.resolve(path)
        with _plain_errors(path, "read"):
            if real.is_dir():
                raise InputError(f"{path} is a folder, not a file.")
            if not real.is_file():
                raise InputError(f"There is no file {path} in the workspace.{self._suggestion(path)}")
            check_size(path, real.stat().st_size, self.task.settings.files.max_megabytes)
            return real.read_bytes()

    def files(self) -> list[str]:
        """Every file that the task may read, in the order of a listing."""
        return [self._name(entry) for entry, _ in self._walk(self.root, MAX_DEPTH) if entry.is_file()]

    def folders(self) -> list[str]:
        return [self._name(entry) for entry, _ in self._walk(self.root, MAX_DEPTH) if entry.is_dir()]

    def namesakes(self, path: str) -> list[str]:
        """`path` if it exists. Else all that it may be short for: notes.md for meetings/Notes.md."""
        if self.exists(path):
            return [path]
        names = (self._name(entry) for entry, _ in self._walk(self.root, MAX_DEPTH))
        return [name for name in names if _folded(f"/{name}").endswith(_folded(f"/{path.strip()}"))]

    def find(self, path: str) -> str:
        """A name that only one entry has is enough. One that none has comes back as it is, to fail where it is used."""
        if len(found := self.namesakes(path)) > 1:
            raise InputError(f"{len(found)} files are called {path}: {', '.join(found[:10])}. Give its folder too.")
        return found[0] if found else path

    def current_path(self, path: str) -> str:
        """Where the file that was at `path` is now, by the moves made since. Empty if it is gone."""
        if self.exists(path):
            return path
        moves, place = self._changes.log.moves(), PurePosixPath(path)
        left_at = max((at for at, (source, _) in enumerate(moves) if place.is_relative_to(source)), default=len(moves))
        for source, target in moves[left_at:]:
            place = target / place.relative_to(source) if place.is_relative_to(source) else place
        return str(place) if self.exists(str(place)) else ""

    def former_names(self) -> list[str]:
        return [source for source, _ in self._changes.log.moves() if not is_in_bin(source)]

    def listing(self, path: str = ".", *, tree: bool = False, depth: int | None = None) -> str:
        """One entry a line: paths from the root or, as a tree, indented names. A tree is 3 deep by default."""
        folder = self.resolve(path)
        with _plain_errors(path, "listed"):
            if folder != self.root and not folder.is_dir():
                raise InputError(f"There is no folder {path} in the workspace.")
            levels = min(MAX_DEPTH, max(1, depth or (3 if tree else 1)))
            entries = list(islice(self._walk(folder, levels), MAX_LISTED + 1))
            lines = [
                ("  " * level + entry.name if tree else self._name(entry)) + _kind_or_size(entry)
                for entry, level in entries[:MAX_LISTED]
            ]
        if len(entries) > MAX_LISTED:
            lines.append(f"… only the first {MAX_LISTED} entries are shown; list one folder to see more")
        return "\n".join(lines) or EMPTY_FOLDER

    def make_directory(self, path: str) -> str:
        name = self._new_name(path)
        with _plain_errors(f"The folder {path}", "made"):
            self.task.ensure_current()
            (self.root / name).mkdir(parents=True, exist_ok=True)
        return name

    def new_folder(self, path: str, *, operation: str) -> FileChange:
        """As `make_directory`, but as a change that can be undone."""
        name = self._new_name(path)
        key = self._changes.key(operation, "folder", name)
        with _plain_errors(f"The folder {path}", "made"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return _shown(done)
            if self.exists(name):
                raise InputError(f"{name} already exists.")
            return _shown(self._changes.folder(key, name))

    def create(self, path: str, content: str | bytes, *, operation: str, overwrite: bool = False) -> FileChange:
        """Refuses a file that exists, unless `overwrite` says that the user agreed to lose it."""
        name = self._new_name(path)
        key = self._changes.key(operation, "create", name)
        with _plain_errors(path, "written"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return _shown(done)
            before = self._content(name)
            if before is not None and not overwrite:
                raise InputError(f"{name} already exists. Choose another name, or update the file.")
            if isinstance(content, str):
                content = edited(name, before, content, "replace", None) if before else new_text_file(name, content)
            return _shown(self._write(key, name, before, content))

    def update(
        self, path: str, content: str, mode: UpdateMode, *, passage: str | None = None, operation: str
    ) -> FileChange:
        """With `passage`, "replace" changes that one passage, which must occur exactly once."""
        name = self.relative(path)
        key = self._changes.key(operation, "update", name)
        with _plain_errors(path, "written"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return _shown(done)
            before = self.read_bytes(name)
            return _shown(self._write(key, name, before, edited(name, before, content, mode, passage)))

    def rewrite(self, path: str, rewrite: Callable[[str], str]) -> FileChange:
        """`rewrite` makes the new text from the old, which is empty for a new file. No other change comes between."""
        name = self._new_name(path)
        with _plain_errors(path, "written"), self._changes.exclusively():
            before = self._content(name)
            after = new_text_file(name, rewrite("")) if before is None else rewritten(name, before, rewrite)
            return _shown(self._write(self._changes.key("", "rewrite"), name, before, after))

    def move(self, path: str, destination: str, *, operation: str) -> FileChange:
        """`destination` is a new name, or a folder to go into. Nothing is ever overwritten."""
        key = self._changes.key(operation, "move")
        with _plain_errors(path, "moved"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return _shown(done)
            source = self._movable(path)
            target = self._target_of(source, destination)
            return _shown(self._changes.move(key, source, target, f"Moved {source} to {target}"))

    def delete(self, path: str, *, operation: str = "", agrees: Callable[[str], bool] = bool) -> FileChange:
        """Into the bin, once `agrees` has been asked with its whole name. Of a link, only the link goes."""
        key = self._changes.key(operation, "delete")
        with _plain_errors(path, "deleted"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return _shown(done)
            if not agrees(name := self._movable(path)):
                raise InputError(f"The user did not agree, so {name} was not deleted.")
            return _shown(self._changes.move(key, name, self.bin.make_room(key[:24], name), f"Moved {name} to the bin"))

    def restore(self, item_id: str) -> str:
        """Out of the bin, to where it was or, if that name has been taken since, beside it. Returns the path."""
        with _plain_errors("It", "restored"), self._changes.exclusively():
            place, origin = self.bin.find(item_id)
            suffix, deletion = PurePosixPath(origin).suffix, self._changes.log.newest_standing(place)
            names = numbered_names(origin.removesuffix(suffix), suffix)
            name = next(name for name in names if not os.path.lexists(self.root / name))
            # Restoring always counts as an undo, even once the deletion is forgotten, so it cannot itself be undone.
            undoes = deletion.key if deletion else place
            return self._move_back(self._changes.key("", "restore"), place, name, undoes).moved_to

    def erase_from_bin(self, item_ids: list[str]) -> None:
        with _plain_errors("The bin", "emptied"), self._changes.exclusively():
            self.bin.erase(item_ids)

    def undo_change(self, key: str) -> FileChange:
        """Take back this very change, if its file has not changed since."""
        with _plain_errors("The file", "restored"), self._changes.exclusively():
            if not (change := self._changes.log.get(key)):
                raise InputError("That change is no longer in the history, so it cannot be undone.")
            if self._changes.log.is_undone(key):
                raise InputError("That change has already been undone.")
            if change.undoes:
                raise InputError("An undo cannot itself be undone.")
            return self._take_back(self._changes.key("", "undo"), change)

    def is_undone(self, key: str) -> bool:
        return self._changes.log.is_undone(key)

    def key_of(self, change: FileChange) -> str:
        """Release 0.1.0 stored no key, so its changes are known only while each is its file's last."""
        last = None if change.key else self._changes.log.newest_standing(change.path)
        return last.key if last and last.diff == change.diff else change.key

    def undo(self, path: str | None = None, *, operation: str) -> FileChange:
        """Take back the conversation's last change, to `path` or to any file. Each further call goes one further back.

        Another conversation's change makes the run wait for the user's word.
        """
        name = self.relative(path) if path else None
        key = self._changes.key(operation, "undo")
        with _plain_errors(path or "The file", "restored"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return _shown(done)
            own = self._changes.log.newest_standing(name, of_this_conversation=True)
            last = own if own and not name else self._changes.log.newest_standing(name)
            if not last:
                raise InputError(f"There is no change to undo{f' in {name}' if name else ''}.")
            return self._take_back(key, last, ask_first=last != own)

    def save_new(self, folder: str, title: str, content: str | bytes, *, suffix: str = ".md", operation: str) -> str:
        """Save as folder/title-date.suffix, with -2, -3 and so on if that is taken. Returns the path."""
        data = content.encode("utf-8", "replace") if isinstance(content, str) else content
        key = self._changes.key(operation, "save", folder, suffix)
        charset = "utf-8" if isinstance(content, str) else ""
        return self._save_under_free_name(key, dated_stem(folder, title), f".{suffix.lstrip('.')}", data, charset)

    def save_copy(self, stem: str, ending: str, data: bytes, *, operation: str) -> str:
        """Save as the path `stem` and then `ending`, with a number between them if that is taken. Returns the path."""
        check_size(f"{stem}{ending}", len(data), self.task.settings.files.max_megabytes)
        return self._save_under_free_name(self._changes.key(operation, "copy", stem, ending), stem, ending, data)

    def add_upload(self, name: str, data: bytes) -> str:
        """Returns the path under uploads/. The same file uploaded twice is kept once."""
        wanted = PurePosixPath(UPLOADS, upload_name(name))
        check_size(wanted.name, len(data), self.task.settings.files.max_megabytes)
        key = self._changes.key("", "upload")
        path = self._save_under_free_name(key, str(wanted.with_suffix("")), wanted.suffix, data, reuse=True)
        # An upload is the user's own act: "undo that" passes over it, and no copy of it stays in the history.
        self._changes.log.remove(key)
        return path

    def run_that_wrote(self, path: str) -> str | None:
        """None if the file has been changed by hand since, or no run wrote it."""
        return self._changes.log.run_that_wrote(digest(self.read_bytes(path)))

    @cached_property
    def _changes(self) -> Changes:
        return Changes(self.task, self.root)

    def _take_back(self, key: str, change: Change, *, ask_first: bool = False) -> FileChange:
        self._ensure_unchanged(change)
        if ask_first:
            self._confirm_undoing(change)
        if change.moved_to:
            return _shown(self._move_back(key, change.moved_to, change.path, change.key))
        if change.after == FOLDER:
            return _shown(self._changes.folder(key, change.path, undoes=change.key))
        return _shown(
            self._changes.apply(key, change.path, self._content(change.path), change.before, undoes=change.key)
        )

    def _ensure_unchanged(self, change: Change) -> None:
        path, here = change.path, self.root / change.path
        if change.moved_to:
            if not os.path.lexists(self.root / change.moved_to):
                raise InputError(f"{path} is no longer where that change put it, so it cannot be brought back.")
            if os.path.lexists(here) and not here.samefile(self.root / change.moved_to):
                raise InputError(f"There is another {path} now. Rename or move that first.")
        elif change.after == FOLDER:
            if not self.resolve(path).is_dir() or any(here.iterdir()):
                raise InputError(f"The folder {path} has been filled or moved since, so it is left as it is.")
        elif digest(self._content(path)) != change.after or self.relative(path) != path:
            raise InputError(f"{path} was edited or removed since that change, so it is left as it is.")

    def _move_back(self, key: str, place: str, name: str, undoes: str) -> Change:
        source = place if is_in_bin(place) else self._entry(place)
        description = f"Restored {name} from the bin" if is_in_bin(place) else f"Moved {place} back to {name}"
        change = self._changes.move(key, source, self._entry(name), description, undoes)
        self.bin.tidy(source)
        return change

    def _entry(self, path: str) -> str:
        """Its folder is resolved, but not its name, which may be a link's."""
        named = PurePosixPath(path.strip().replace("\\", "/"))
        if named.name in ("", ".."):
            raise InputError(f"{path} is not the name of a file or folder inside the workspace.")
        return self._name(self.resolve(str(named.parent)) / named.name)

    def _movable(self, path: str) -> str:
        real = self.resolve(path := self.find(path))
        if not real.exists():
            raise InputError(f"There is no file or folder {path} in the workspace.{self._suggestion(path)}")
        if real == self.root or self._confinement.holds_closed(real):
            raise InputError(f"{path} holds the workspace, or Briefroom's own settings or data, so it must stay.")
        return self._entry(path)

    def _target_of(self, source: str, destination: str) -> str:
        old, typed = self.root / source, destination.strip().replace("\\", "/")
        # A presentation that ends in .key is allowed for its content, which the new name does not have yet.
        content = self.read_bytes(source) if typed.lower().endswith(".key") or old.suffix == ".key" else None
        wanted = self._confinement.resolve(typed, content)
        only_respelt = wanted.exists() and wanted.samefile(old) and PurePosixPath(typed).name != old.name
        loses_its_ending = old.is_file() and old.suffix and not wanted.suffix
        if not only_respelt and (wanted.is_dir() or typed.endswith("/") or loses_its_ending):
            typed = f"{self._name(wanted)}/{old.name}"
        self._new_name(typed, content)
        target = self._entry(typed)
        if target == source:
            raise InputError(f"{source} is already there.")
        if os.path.lexists(self.root / target) and (target.casefold() != source.casefold() or not only_respelt):
            raise InputError(f"{target} already exists, so {source} was not moved. Choose another name.")
        if PurePosixPath(target).is_relative_to(source):
            raise InputError(f"{source} cannot be moved into itself.")
        return target

    def _confirm_undoing(self, change: Change) -> None:
        action, effect = (
            ("created", "delete the file") if change.before is None else ("last changed", "undo that change")
        )
        question = f"{change.path} was {action} in another conversation. Do you want to {effect}?"
        if change.moved_to or change.after == FOLDER:
            question = f"The last change was made outside this conversation: “{change.diff}”. Do you want to undo it?"
        if not self.task.confirm(f"undo {change.key}", question):
            raise InputError(f"The user did not agree, so {change.path} is left as it is.")

    def _save_under_free_name(
        self, key: str, stem: str, ending: str, data: bytes, charset: str = "", *, reuse: bool = False
    ) -> str:
        with _plain_errors(f"{stem}{ending}", "saved"), self._changes.exclusively():
            if done := self._changes.log.get(key):
                return done.path
            self.make_directory(str(PurePosixPath(stem).parent))
            names = numbered_names(stem, ending)
            while True:
                path = next(names)
                if not os.path.lexists(self.root / path):
                    with suppress(FileExistsError):
                        return self._changes.apply(key, self._new_name(path, data), None, data, charset=charset).path
                elif reuse and self.exists(path) and self._content(path) == data:
                    return path

    def _write(self, key: str, name: str, before: bytes | None, after: bytes) -> Change:
        check_size(name, len(after), self.task.settings.files.max_megabytes)
        if before is not None and not (self.root / name).stat().st_mode & 0o200:
            raise InputError(f"{name} is read-only.")
        return self._changes.apply(key, name, before, after)

    def _content(self, name: str) -> bytes | None:
        return self.read_bytes(name) if self.resolve(name).exists() else None

    def _new_name(self, path: str, content: bytes | None = None) -> str:
        name = self._name(self._confinement.resolve(path, content))
        if not self.exists(name) and not all(map(is_portable, PurePosixPath(name).parts)):
            raise InputError(f'{path[:80]!r} is too long or not a valid name. Leave out < > : " | ? and *.')
        return name

    def _name(self, real: Path) -> str:
        return real.relative_to(self.root).as_posix()

    def _walk(self, folder: Path, levels: int, level: int = 0) -> Iterator[tuple[Path, int]]:
        try:
            entries = sorted(folder.iterdir(), key=lambda entry: (not entry.is_dir(), entry.name.casefold()))
        except OSError:
            return
        for entry in entries:
            real = Path(os.path.realpath(entry))
            visible = self._confinement.allows(entry) and (real == entry or self._confinement.allows(real))
            if not visible or not is_users_file(entry.name) or not entry.exists():
                continue
            yield entry, level
            if real == entry and entry.is_dir() and level + 1 < levels:
                yield from self._walk(entry, levels, level + 1)

    def _suggestion(self, path: str) -> str:
        from rapidfuzz import fuzz, process

        names = {name: PurePosixPath(name).name.casefold() for name in self.files()}
        best = process.extractOne(PurePosixPath(path).name.casefold(), names, scorer=fuzz.ratio, score_cutoff=75)
        return f" Did you mean {best[2]}?" if best else ""


def is_users_file(name: str) -> bool:
    """False for what programs leave, and for bytes outside the system's encoding, which cannot be shown or stored."""
    is_text = name.isascii() or not any("\ud800" <= character <= "\udfff" for character in name)
    return is_text and not name.startswith(_LEFT_BY_PROGRAMS)


def _shown(change: Change) -> FileChange:
    shown = FileChange(path=change.path, diff=change.diff, key=change.key, is_undo=bool(change.undoes))
    if is_in_bin(change.moved_to):
        shown.kind = "delete"
    elif change.moved_to:
        shown.kind, shown.moved_to = "move", change.moved_to
        shown.path = change.moved_to if is_in_bin(change.path) else change.path
    elif change.after == FOLDER:
        shown.kind = "folder"
    return shown


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _kind_or_size(entry: Path) -> str:
    if entry.is_dir():
        return "/"
    size = entry.stat().st_size
    return f" ({size / 1e6:.1f} MB)" if size >= 1e6 else f" ({size / 1e3:.0f} KB)" if size >= 1e3 else f" ({size} B)"


@contextmanager
def _plain_errors(path: str, action: str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise InputError(f"{path} cannot be {action}: a file is in the way.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be {action}: {error.strerror or 'it is in use'}.") from None
