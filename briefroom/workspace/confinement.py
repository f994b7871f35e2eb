"""Which paths a task may touch: its own tree, less settings, keys, the database and the program itself."""

import hashlib
import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import briefroom
from briefroom.models import LOCAL_OWNER, InputError, Scope
from briefroom.settings import Settings
from briefroom.store.database import database_url
from briefroom.workspace.names import folder_for, slug

CLIENTS = "clients"
# A dot-folder, so that no tree that contains it can see into it.
USERS = ".users"
MAX_PATH_CHARACTERS = 1000

_SECRET_NAMES = ("config.yaml", "config.yml", "prompts.yaml", "prompts.yml", "credentials.json", "secrets.toml")
_SECRET_STARTS = (".", "id_rsa", "id_ed25519", "id_ecdsa", "id_dsa", "briefroom.db")
_SECRET_ENDS = (".env", ".pem", ".key", ".p12", ".pfx", ".ppk", ".kdbx")
_ZIP = b"PK\x03\x04"
_LIKE_A_PATH = re.compile(r"^[/\\]|(?:^|[/\\])\.{1,2}(?:[/\\]|$)")


def root_of(settings: Settings, scope: Scope) -> Path:
    root = settings.workspace
    if scope.owner != LOCAL_OWNER:
        # The digest keeps "Ann" and "ann" apart on a file system that ignores case.
        digest = hashlib.sha256(ascii(scope.owner).encode()).hexdigest()[:16]
        root = root / USERS / f"{slug(scope.owner)}-{digest}"
    if scope.client:
        if _LIKE_A_PATH.search(scope.client):
            raise InputError(f"{scope.client[:80]!r} cannot be a client's name, because it reads like a path.")
        root = root / CLIENTS / folder_for(scope.client)
    return _real(root)


class Confinement:
    def __init__(self, settings: Settings, scope: Scope) -> None:
        self.root = root_of(settings, scope)
        _refuse_a_file(self.root, _real(settings.workspace))
        files = [*settings.read_from, *filter(None, [settings.prompts]), *_database_files(settings)]
        self._file_identities = set(filter(None, map(_identity, files)))
        program = [Path(briefroom.__file__).parent, Path(sys.prefix), *briefroom.ROOT.glob("*.py")]
        closed = [_folded(_real(path)) for path in (settings.home, *program, *files)]
        if not scope.client:
            closed += [_folded(self.root / CLIENTS), _folded(_real(self.root / CLIENTS))]
        # A workspace that lies inside the home folder is still a workspace.
        root = _folded(self.root)
        self._closed = [parts for parts in closed if parts == root or root[: len(parts)] != parts]

    def resolve(self, path: str, content: bytes | None = None) -> Path:
        """The real place of `path`, after every link and `..`. `content` is that of a file that is yet to be saved."""
        if len(path) > MAX_PATH_CHARACTERS or "\0" in path:
            raise InputError("The path is too long, or holds a character that no path has.")
        outside = InputError(f"{path} is outside the workspace.")
        typed = path.strip().replace("\\", "/")
        # Even looking at a network share would send the user's Windows login to its host.
        if PureWindowsPath(typed).drive.casefold() not in ("", self.root.drive.casefold()):
            raise outside
        try:
            real = _real(self.root / typed)
        except (OSError, ValueError):
            raise InputError(f"{path!a} is not a path that this system can use.") from None
        if not real.is_relative_to(self.root):
            raise outside
        if not self.allows(real, content):
            raise InputError(f"{path} is off limits: settings, keys, hidden files and other clients' files are closed.")
        return real

    def allows(self, real: Path, content: bytes | None = None) -> bool:
        if not real.is_relative_to(self.root):
            return False
        parts = _folded(real)
        if any(parts[: len(closed)] == closed for closed in self._closed):
            return False
        names = list(parts[len(self.root.parts) :])
        if names and names[-1].endswith(".key") and _is_keynote(real, content):
            names[-1] = names[-1].removesuffix(".key") or "."
        return not any(map(_is_secret, names)) and _identity(real) not in self._file_identities

    def holds_closed(self, folder: Path) -> bool:
        """Whether the database, the settings or the program lie inside, which moving it would break and lay open."""
        parts = _folded(folder)
        return any(closed[: len(parts)] == parts for closed in self._closed)


def _is_keynote(path: Path, content: bytes | None) -> bool:
    """A presentation ends in .key too, but is a zip archive."""
    if content is not None:
        return content.startswith(_ZIP)
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_ZIP)) == _ZIP
    return False


def _refuse_a_file(root: Path, workspace: Path) -> None:
    """The root may be made later, but not where a file stands, nor under one."""
    nearest = next(filter(os.path.lexists, (root, *root.parents)), None)
    if nearest and not nearest.is_dir():
        remedy = (
            "Name a folder with --workspace or the setting `workspace`."
            if workspace.is_relative_to(nearest)
            else "Rename or move it."
        )
        raise InputError(f"The workspace cannot be used: {nearest} is a file, not a folder. {remedy}")


def _is_secret(name: str) -> bool:
    # Windows ignores trailing dots and spaces, and takes what follows a colon for a stream of the same file.
    name = name.partition(":")[0].rstrip(". ") or name
    return name in _SECRET_NAMES or name.startswith(_SECRET_STARTS) or name.endswith(_SECRET_ENDS)


def _database_files(settings: Settings) -> list[Path]:
    url = database_url(settings)
    if url.get_backend_name() != "sqlite":
        return []
    return [Path(f"{url.database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal", ".lock")]


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _folded(path: Path) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFC", part).casefold() for part in path.parts)


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every hard link to one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else None
