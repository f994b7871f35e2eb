"""What is too large to read."""

from briefroom.models import InputError

MAX_TEXT_CHARACTERS = 20_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_PACKING_RATIO = 200


def check_size(name: str, size: int, max_megabytes: float) -> None:
    if size > max_megabytes * 1e6:
        raise InputError(f"{name} is {size / 1e6:.1f} MB, and the limit is {max_megabytes:g} MB (files.max_megabytes).")
