"""Seeing through escapes, invisible characters and encodings."""

import base64
import codecs
import contextlib
import html
import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from briefroom.privacy.findings import Detection
from briefroom.text.patterns import lazy

_INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e01ef"
)
_LOOSE_ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u20d0-\u20ff"
_VARIANTS = "\xa0\u2000-\u200a\u202f\u2010-\u2012\u2212\u24b6-\u24e9\uff01-\uff5e\U0001d400-\U0001d7ff"
_PERCENT = "%(?:25){0,3}"
_ESCAPED_OR_UNUSUAL = lazy(
    rf"(?=[%\\&{_INVISIBLE}{_LOOSE_ACCENTS}{_VARIANTS}])"
    rf"(?:(?P<percent>{_PERCENT}(?:[0-7][0-9a-fA-F]|[c-fC-F][0-9a-fA-F](?:{_PERCENT}[89abAB][0-9a-fA-F]){{1,3}}))"
    r"|\\{1,4}(?:u(?P<code>[0-9a-fA-F]{4})|(?P<control>[nrt])|(?P<mark>[\"/_.@+-]))"
    r"|(?P<entity>&#?\w{2,8};)"
    rf"|[{_INVISIBLE}{_LOOSE_ACCENTS}{_VARIANTS}])"
)
_UNSEEN = lazy(f"[{_INVISIBLE}{_LOOSE_ACCENTS}]")
_UNPRINTABLE = lazy(f"[{_INVISIBLE}\ud800-\udfff]")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2212", "----")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}

_BASE64 = lazy(r"[A-Za-z0-9+/_-]{6,}")
_HEX = lazy(r"(?:[0-9a-fA-F]{2}[ :-]?){4,}+")
_BASE32 = lazy(r"[A-Za-z2-7]{7,}")
_PUNYCODE = lazy(r"xn--([a-z0-9-]{1,59})", re.I)
_READABLE = lazy(r"[^\x00-\x08\x0e-\x1f\x7f\ufffd]+")
_TAG_LETTERS = {0xE0000 + code: code for code in range(0x20, 0x7F)}


class DecodedText:
    """A text as a reader would take it, with the way back to the offsets of the original."""

    def __init__(self, original: str) -> None:
        # For each change: where it starts and ends here, and where it starts and ends in the original.
        self._starts, self._ends, self._old_starts, self._old_ends = (array("q") for _ in range(4))
        self._shift = 0
        self.text = _ESCAPED_OR_UNUSUAL.sub(self._normalise, original)

    def search(self, find: Callable[[str], Iterable[Detection]]) -> Iterator[Detection]:
        for start, end, kind in find(self.text):
            yield Detection(self._origin(start)[0], self._origin(end - 1)[1], kind)

    def _normalise(self, match: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", _unescape(match))).translate(_DASHES)
        start = match.start() - self._shift
        self._starts.append(start)
        self._ends.append(start + len(plain))
        self._old_starts.append(match.start())
        self._old_ends.append(match.end())
        self._shift += len(match[0]) - len(plain)
        return plain

    def _origin(self, offset: int) -> tuple[int, int]:
        change = bisect_right(self._starts, offset) - 1
        if change < 0:
            return offset, offset + 1
        if offset < self._ends[change]:
            return self._old_starts[change], self._old_ends[change]
        original = self._old_ends[change] + offset - self._ends[change]
        return original, original + 1


def _unescape(match: re.Match[str]) -> str:
    if match["percent"]:
        return unquote(re.sub(_PERCENT + "(?=[0-9a-fA-F]{2})", "%", match[0]))
    if match["code"]:
        return chr(int(match["code"], 16))
    if match["entity"]:
        return html.unescape(match[0])
    return _CONTROLS.get(match["control"]) or match["mark"] or match[0]


def without_invisible(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def decodings(text: str) -> str:
    """Whatever readable text hides in a short text as Base64, Base32, hexadecimal, Punycode or tag characters."""
    found = [unquote(text, encoding="latin-1"), unquote(text, encoding="cp1251")] if "%" in text else []
    found.append(text.translate(_TAG_LETTERS))
    for _ in range(8):
        text = unquote(text)
    found.append(text)
    for label in _PUNYCODE.findall(text):
        with contextlib.suppress(UnicodeError):
            found.append(label.encode().decode("punycode"))
    for data in _decoded_bytes(text):
        decoded = data.decode("utf-8", "replace")
        if len(decoded) >= 4 and _READABLE.fullmatch(decoded):
            found.append(decoded)
    return " ..... ".join(dict.fromkeys(found))


def reversed_and_rot13(text: str) -> str:
    """The text backwards, and in ROT13."""
    return f"{text[::-1]} ..... {codecs.encode(text, 'rot13')}"


def _decoded_bytes(text: str) -> Iterator[bytes]:
    for run in _BASE64.findall(text):
        for piece in {run, *run.split("/"), *re.split("[/+_-]", run)}:
            with contextlib.suppress(ValueError):
                yield base64.urlsafe_b64decode(piece + "==")
    for run in _BASE32.findall(text):
        with contextlib.suppress(ValueError):
            yield base64.b32decode(run + "=" * (-len(run) % 8), casefold=True)
    for word in re.split(r"[^0-9A-Za-z :-]|0x", text):
        for run in {*_HEX.findall(word), *filter(_HEX.fullmatch, re.split("[ :-]", word))}:
            yield bytes.fromhex(re.sub("[ :-]", "", run))
