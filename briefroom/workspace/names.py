"""File names that every common file system accepts."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath

from briefroom.task import today

MAX_NAME_BYTES = 255
SLUG_BYTES = 60
UPLOAD_STEM_BYTES = 120

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\..*)?", re.I)
_ACCENT_ON_LATIN = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def is_portable(name: str) -> bool:
    if _FORBIDDEN.search(name) or _WINDOWS_DEVICE.fullmatch(name) or name.endswith((".", " ")):
        return False
    return 0 < len(name.encode()) <= MAX_NAME_BYTES and _storable(name) == name


def folder_for(client: str) -> str:
    """The name itself where a folder can bear it. Else, as for "Maersk A/S", a like one that no other name has."""
    if is_portable(client) and not client.startswith("."):
        return client
    return f"{slug(client)}-{hashlib.sha256(ascii(client).encode()).hexdigest()[:8]}"


def slug(title: str) -> str:
    """Such as "nestle-s-a". Other scripts are kept where the system's file names can hold them."""
    plain = unicodedata.normalize(
        "NFC", _ACCENT_ON_LATIN.sub("", unicodedata.normalize("NFKD", title[:500].casefold()))
    )
    joined = "-".join(re.findall(r"[^\W_]+", _storable(re.sub("['’]", "", plain))))
    clipped = _clipped(joined, SLUG_BYTES)
    return (clipped if clipped == joined else clipped.rsplit("-", 1)[0]) or "document"


def dated_stem(folder: str, title: str) -> str:
    """Such as "briefings/apple-2026-12-25"."""
    return str(PurePosixPath(folder, f"{slug(title)}-{today()}"))


def numbered_names(stem: str, ending: str) -> Iterator[str]:
    """The names to try for a new file: memo.de.md, memo-2.de.md, memo-3.de.md and so on."""
    yield f"{stem}{ending}"
    yield from (f"{stem}-{number}{ending}" for number in count(2))


def upload_name(name: str) -> str:
    """The name that a browser sent, without its folders and without what a file system would refuse."""
    path = PurePosixPath(_storable(_FORBIDDEN.sub("_", re.split(r"[/\\]", name)[-1])).strip(". "))
    stem, suffix = _clipped(path.stem, UPLOAD_STEM_BYTES) or "upload", _clipped(path.suffix, 20)
    cleaned = f"{stem}{suffix}".rstrip(". ")
    return cleaned if is_portable(cleaned) else f"upload-{cleaned}"


def _storable(text: str) -> str:
    return "".join(character if _can_store(character) else "_" for character in text)


def _can_store(character: str) -> bool:
    try:
        os.fsencode(character)
    except UnicodeEncodeError:
        return False
    return True


def _clipped(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode("utf-8", "ignore")
