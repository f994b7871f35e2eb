"""What is too large to read, and the error for anything that cannot be read."""

from briefroom.models import InputError

MAX_UNPACKED_BYTES = 500_000_000
MAX_PACKING_RATIO = 200
MAX_CELLS = 5_000_000
LOCKED = "is locked with a password. Save a copy without it."


class UnreadableError(InputError):
    """The message is the rest of a sentence that starts with the file's name, such as "is empty."."""


def check_size(name: str, size: int, max_megabytes: float) -> None:
    if size > max_megabytes * 1e6:
        raise InputError(f"{name} is {size / 1e6:.1f} MB, and the limit is {max_megabytes:g} MB (files.max_megabytes).")
