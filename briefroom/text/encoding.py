"""Bytes to text, and back again in the same encoding or in a form that a database takes."""

import codecs
import re

# With all that chardet knows, it takes "5 €" for a Hebrew code page of DOS.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874"
    " iso8859-1 iso8859-2 iso8859-15 mac-roman cp850 koi8-r cp932 shift_jis_2004 euc_jis_2004 gb18030 big5hkscs"
    " cp949 euc_kr"
).split()
# What each of these names means in practice. An ASCII file may then be given any letter.
_SUPERSETS = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
# chardet would take a list that starts with BMW or OTTO for a bitmap or a font.
_FIRST_WORD = re.compile(rb"\A[A-Za-z]{2,}")


def encoding_of(data: bytes) -> str:
    """Certain for Unicode and for HTML that names its charset; otherwise a guess."""
    import chardet

    sample = _FIRST_WORD.sub(b"", data)
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return _codec(found["encoding"] or "utf-8")


def decode(data: bytes, charset: str = "") -> str:
    """The text, without a byte order mark. `charset` is the one that a server declared."""
    return data.decode(_codec(charset) if charset else encoding_of(data), "replace").removeprefix("\ufeff")


def encode_like(text: str, original: bytes, errors: str = "strict") -> bytes:
    """In the encoding of `original`, and with its byte order mark."""
    if original.startswith(codecs.BOM_UTF16_BE):
        return f"\ufeff{text}".encode("utf-16-be", errors)
    return text.encode(encoding_of(original), errors)


def _codec(label: str) -> str:
    name = codecs.lookup(label).name
    return _SUPERSETS.get(name, name)


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, and without the lone surrogates that JSON or a terminal can hand over."""
    try:
        data = text.encode("utf-8", "surrogateescape")  # A terminal in another locale sends raw bytes in this way.
    except UnicodeEncodeError:
        data = text.encode("utf-8", "replace")
    return data.decode("utf-8", "replace").replace("\0", "")
