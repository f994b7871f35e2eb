"""What is too large to read, and the error for anything that cannot be read."""

import io
import zipfile

from briefroom.models import InputError

MAX_UNPACKED_BYTES = 500_000_000
MAX_PACKING_RATIO = 200
MAX_CELLS = 5_000_000
MAX_PAGES = 10_000
LOCKED = "is locked with a password. Save a copy without it."


class UnreadableError(InputError):
    """The message is the rest of a sentence that starts with the file's name, such as "is empty."."""


def check_size(name: str, size: int, max_megabytes: float) -> None:
    if size > max_megabytes * 1e6:
        raise InputError(f"{name} is {size / 1e6:.1f} MB, and the limit is {max_megabytes:g} MB (files.max_megabytes).")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise UnreadableError(f"spans more than {MAX_CELLS:,} cells, which is the limit.")


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise UnreadableError(f"has {count:,} pages, and the limit is {MAX_PAGES:,}.")


def unpacked_limit(packed: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(20_000_000, MAX_PACKING_RATIO * packed))


def check_unpacked(size: int, packed: int) -> None:
    if size > unpacked_limit(packed):
        raise UnreadableError(f"would unpack to {size / 1e6:.0f} MB or more, as a zip bomb does, and was not opened.")


def time_limit(size: int, seconds: float) -> float:
    """`seconds` is the setting, which a file gets for each 2 MB, and then again for each page or sheet."""
    return seconds * max(1, size / 2e6)


def check_archive(data: bytes) -> None:
    """For an Office file, before its parser unpacks it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    check_unpacked(sum(member.file_size for member in members), len(data))
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableError(LOCKED)
