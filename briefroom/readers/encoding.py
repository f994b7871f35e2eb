"""Text from bytes, in the encodings that people really have."""

import codecs
import re
import unicodedata
from collections import Counter

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Browsers read these labels as their supersets, and pages rely on that.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_WESTERN = ("àâçéèêëîïôùûüœ", "äöüßé", "áéíóúñüºª", "ãõáàâéêíóôúçºª", "àèéìòù", "åäöé", "æøåé", "áéíóúýþæðö")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")
# Most likely first, each with the alphabets that it is used for.
_LATIN_ENCODINGS = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "iso8859-2": _CENTRAL,
    "cp1254": ("çğıöşüâ",),
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
}
_OTHER_ENCODINGS = [
    *("cp1251", "koi8_r", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "euc_jp", "gb18030", "big5", "cp949"),
]
_COMMON_RUSSIAN_LETTERS = "оеаинтсрвлкмдп"
_SIGNS_INSIDE_WORDS = "’´–—…\xa0\xad"
_SAMPLE_BYTES = 20_000
_UNUSUAL_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*+")
_LONG_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
_HIGH_BYTES = bytes(range(128, 256))


def decode(data: bytes, declared: str = "") -> tuple[str, str]:
    """The text, without a byte order mark, and the name of its codec. The bytes outrank a `declared` label."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(encoding, "replace"), encoding
    encoding = _unmarked_utf16(data) or _utf8(data) or _usable(declared, data) or _guess(data)
    return data.decode(encoding, "replace"), encoding


def byte_order_mark(data: bytes) -> bytes:
    return next((mark for mark, _ in _MARKS if data.startswith(mark)), b"")


def is_binary(text: str) -> bool:
    sample = text[:4000]
    return sum(character < " " and character not in "\t\n\r\f\v\x1a\x1b" for character in sample) > len(sample) / 50


def _unmarked_utf16(data: bytes) -> str:
    """In Latin and Cyrillic text, every other byte is one of a few small values."""
    sample = data[:2000]
    if b"\0" not in sample or len(data) % 2:
        return ""
    even, odd = (sum(byte <= 4 for byte in sample[start::2]) / (len(sample) / 2) for start in (0, 1))
    if odd > 0.7 and even < 0.2:
        return "utf-16-le"
    return "utf-16-be" if even > 0.7 and odd < 0.2 else ""


def _utf8(data: bytes) -> str:
    """UTF-8 with a few stray bytes, as a cut or a paste leaves, is still UTF-8."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return "utf-8" if sound >= 3 * broken else ""


def _usable(label: str, data: bytes) -> str:
    try:
        name = codecs.lookup(label).name
        name = _SUPERSETS.get(name, name)
        if name.startswith(("utf", "ascii", "unicode", "raw", "idna", "punycode")):
            return ""
        return name if data.decode(name, "replace").count("\ufffd") <= len(data) / 1000 else ""
    except (LookupError, ValueError):
        return ""


def _guess(data: bytes) -> str:
    sample = b" ".join(_UNUSUAL_WORD.findall(data[:5_000_000]))[:_SAMPLE_BYTES]
    high = len(sample) - len(sample.translate(None, _HIGH_BYTES))
    if sum(map(len, _LONG_HIGH_RUN.findall(sample))) <= high / 3:
        # Statistical detectors are unreliable on the few accents of a short Latin text.
        return min(_LATIN_ENCODINGS, key=lambda encoding: _misfits(sample, encoding))
    as_russian = sample.decode("cp1251", "replace")
    if sum(map(as_russian.count, _COMMON_RUSSIAN_LETTERS)) > 0.6 * high and not _has_odd_capitals(as_russian):
        return "cp1251"

    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_OTHER_ENCODINGS, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"


def _has_odd_capitals(text: str) -> bool:
    words = text.split()
    return sum(not (word.isupper() or word[1:] == word[1:].lower()) for word in words) > len(words) / 5


def _misfits(sample: bytes, encoding: str) -> float:
    """How many characters make no sense in this encoding: signs inside words, and letters of no single alphabet."""
    text = f" {sample.decode(encoding, 'replace')} "
    letters: Counter[str] = Counter()
    misfits = 0.0
    for before, character, after in zip(text, text[1:], text[2:], strict=False):
        if character.isascii():
            continue
        if character == "\ufffd" or unicodedata.category(character) == "Cc":
            misfits += 3
        elif character.isalpha():
            letters[character.lower()[0]] += 1
            misfits += character.isupper() and before.islower()
        elif character not in _SIGNS_INSIDE_WORDS and before.isalpha():
            misfits += 1.5 if after.isalpha() else 0.75 * (character not in "®™©°²”“»€")
    fitting = max(sum(letters[letter] for letter in alphabet) for alphabet in _LATIN_ENCODINGS[encoding])
    misfits += letters.total() - fitting
    # A list of names mixes alphabets, so the commonest encoding needs to be beaten clearly.
    return misfits if encoding == "cp1252" else 2 * misfits + 0.5
