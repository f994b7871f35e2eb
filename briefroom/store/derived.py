"""What code worked out from a public source, kept in the cache so that the next process need not work it out again."""

import hashlib
import io
import pickle
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import TypeVar, cast

from briefroom import PACKAGE, ROOT, __version__
from briefroom.store.cache import Cache

T = TypeVar("T")

_PARSERS = ("filings", "finance", "readers", "text")
_ANALYSERS = ("companies", "document", "evidence", "sources")
_DATA_MODULES = (
    "briefroom.models",
    *(f"briefroom.{name}." for name in ("companies", "evidence", "filings", "finance")),
)
_OTHER_DATA = {
    ("briefroom.sources.edgar.filers", "Filing"),
    ("builtins", "list"),
    ("collections", "defaultdict"),
    ("datetime", "date"),
    ("decimal", "Decimal"),
}


class _DataUnpickler(pickle.Unpickler):
    """A team's database is shared, so an entry may name only classes of data, and never a function."""

    def find_class(self, module: str, name: str) -> type:
        if module.startswith(_DATA_MODULES) or (module, name) in _OTHER_DATA:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")


def digest_of(inputs: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for text in inputs:
        digest.update(text.encode("utf-8", "surrogatepass") + b"\0")
    return digest.hexdigest()


def derived(kept: Cache, digest: str, make: Callable[[], T]) -> T:
    """Blocks. What `make` gives, or gave before for inputs with this digest."""
    if stored := kept.get(name := _name(digest)):
        with suppress(pickle.UnpicklingError):
            return cast(T, _DataUnpickler(io.BytesIO(stored)).load())
    value = make()
    kept.put(name, pickle.dumps(value))
    return value


def parser_version() -> str:
    """Changes with the code and the catalogue that parse a source, so that an older result is not reused."""
    return f"{__version__} {_checksum(_PARSERS)}"


def _name(digest: str) -> str:
    return f"derived {parser_version()} {_checksum(_ANALYSERS)} {digest}"


@cache
def _checksum(folders: tuple[str, ...]) -> int:
    files = sorted(path for name in folders for path in (PACKAGE / name).rglob("*") if path.suffix in (".py", ".toml"))
    return zlib.crc32(b"".join(path.read_bytes() for path in [ROOT / "models.py", *files]))
