"""Reading a text file in such a way that it can be written back in its own encoding."""

import codecs
from collections.abc import Callable

from briefroom.models import InputError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LEGACY = ["cp1252", "cp1251", "cp1250", "koi8_r", "shift_jis", "gb18030", "big5", "euc_kr"]


def decode_exactly(data: bytes, name: str) -> tuple[str, Callable[[str], bytes]]:
    """The text, and the function that turns text back into such a file."""
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    body = data[len(mark) :]
    encoding = _MARKS.get(mark) or _guess(body)
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError:
        raise InputError(f"{name} is not text in any known encoding, so it cannot be redacted.") from None
    if "\0" in text:
        raise InputError(f"{name} is not a text file, so it cannot be redacted.")
    return text, lambda safe: mark + safe.encode(encoding)


def _guess(body: bytes) -> str:
    if b"\0" in body:
        return "utf-16-le" if body[1::2].count(0) > body[::2].count(0) else "utf-16-be"
    try:
        body.decode("utf-8")
    except UnicodeDecodeError:
        return _guess_legacy(body)
    return "utf-8"


def _guess_legacy(body: bytes) -> str:
    from charset_normalizer import from_bytes

    # Western text has an accent here and there; other scripts have whole words of high bytes.
    high = bytes(byte > 127 for byte in body[:1_000_000])
    if high.count(b"\1\1\1") * 10 <= high.count(1):
        best = from_bytes(body, cp_isolation=["cp1252"]).best() or from_bytes(body, cp_isolation=_LEGACY).best()
    else:
        best = from_bytes(body, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"
