"""Which paths a task may touch: its own tree, less settings, keys, the database and the program itself."""

import hashlib
import os
import sys
import unicodedata
from pathlib import Path, PureWindowsPath

import briefroom
from briefroom.models import LOCAL_OWNER, InputError, Scope
from briefroom.settings import Settings
from briefroom.store.database import database_url
from briefroom.workspace.names import is_portable, slug

CLIENTS = "clients"
# A dot-folder, so that no tree that contains it can see into it.
USERS = ".users"
MAX_PATH_CHARACTERS = 1000

_SECRET_NAMES = ("config.yaml", "config.yml", "prompts.yaml", "prompts.yml", "credentials.json", "secrets.toml")
_SECRET_STARTS = (".", "id_rsa", "id_ed25519", "id_ecdsa", "id_dsa", "briefroom.db")
_SECRET_ENDS = (".env", ".pem", ".key", ".p12", ".pfx", ".ppk", ".kdbx")


def root_of(settings: Settings, scope: Scope) -> Path:
    root = settings.workspace
    if scope.owner != LOCAL_OWNER:
        # The digest keeps "Ann" and "ann" apart on a file system that ignores case.
        digest = hashlib.sha256(ascii(scope.owner).encode()).hexdigest()[:16]
        root = root / USERS / f"{slug(scope.owner)}-{digest}"
    if scope.client:
        if not is_portable(scope.client) or scope.client.startswith("."):
            raise InputError(f"{scope.client[:80]!r} cannot be a client's name, because it is not a valid folder name.")
        root = root / CLIENTS / scope.client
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

    def resolve(self, path: str) -> Path:
        """The real place of `path`, after every link and `..`."""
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
        if not self.allows(real):
            raise InputError(f"{path} is off limits: settings, keys, hidden files and other clients' files are closed.")
        return real

    def allows(self, real: Path) -> bool:
        if not real.is_relative_to(self.root):
            return False
        parts = _folded(real)
        if any(parts[: len(closed)] == closed for closed in self._closed):
            return False
        if any(map(_is_secret, parts[len(self.root.parts) :])):
            return False
        return _identity(real) not in self._file_identities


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
