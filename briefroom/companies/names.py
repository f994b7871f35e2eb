"""Company names: what is left without case, punctuation and legal form, and how close two names are."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from briefroom.text.names import DESCRIPTORS, FORM_FAMILIES

MAX_NAME_CHARACTERS = 200

_JOINERS = ("and", "de", "com")
_SHORT_WORDS = ("inc", "co", "ltd", "of", "and", "the", "new", "com", "air", "oil", "gas", "eli", "one")
_SEC_ANNOTATION = re.compile(r"\s?[/\\] ?(?:[A-Za-z]{2,3}[/\\]?)?$")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "æ": "ae", "đ": "d", "&": " and ", "'": "", "’": ""})


class Match(IntEnum):
    NONE = 0
    PARTIAL = 1
    TYPO = 2
    SHORT = 3
    EXACT = 4


class Name(NamedTuple):
    words: tuple[str, ...]
    family: str

    @property
    def key(self) -> str:
        return "".join(self.words)

    @property
    def core(self) -> str:
        """The key without descriptors at its end."""
        words = list(self.words)
        while len(words) > 1 and words[-1] in DESCRIPTORS:
            words.pop()
        return "".join(words)


def parse_name(text: str) -> Name:
    plain = without_annotations(text[:MAX_NAME_CHARACTERS]).casefold().translate(_PLAIN_LETTERS)
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    words, family = re.findall(r"[^\W_]+", plain), ""
    if len(words) > 1 and words[0] in ("the", "ооо", "оао", "пао", "зао", "ао"):
        del words[0]
    while len(words) > 1:
        # "S.p.A." and "N.V." arrive as single letters.
        count = _letters_of_a_form(words) if len(words[-1]) == 1 else 1
        ending = "".join(words[-count:])
        if ending not in FORM_FAMILIES and not (ending == "com" or (family and ending in _JOINERS)):
            break
        family = family or FORM_FAMILIES.get(ending, "")
        del words[-count:]
    return Name(tuple(word for word in words if word != "and") or tuple(words), family)


def _letters_of_a_form(words: list[str]) -> int:
    spelled = (n for n in (3, 2) if len(words) > n and len("".join(words[-n:])) == n)
    return next((n for n in spelled if "".join(words[-n:]) in FORM_FAMILIES), 1)


def without_annotations(text: str) -> str:
    """Drops Wikipedia's "(company)" and the SEC's "/DE/" or "/ADR"."""
    text = re.sub(r" \([^()]*\)$", "", text.strip())
    return _SEC_ANNOTATION.sub("", text) or text


def short_name(text: str) -> str:
    """The name as prose gives it: Apple for Apple Inc."""
    key, words = parse_name(text).key, without_annotations(text).split()
    if len(words) > 1 and words[0].lower() == "the":
        del words[0]
    prefixes = (" ".join(words[:count]).rstrip(",") for count in range(1, len(words) + 1))
    return next((prefix for prefix in prefixes if parse_name(prefix).key == key), text)


def readable(name: str, *, like: str = "") -> str:
    """A name in capitals throughout, as the SEC writes many, in ordinary case. Words of `like` keep their spelling."""
    spelled = {word.upper(): word for word in like.split() if not word.islower()}

    def word_case(match: re.Match[str]) -> str:
        word = match[0]
        is_initials = (len(word) <= 3 or not set(word) & set("AEIOUY")) and word.lower() not in _SHORT_WORDS
        return spelled.get(word) or (word if is_initials else word.lower() if word in ("OF", "AND") else word.title())

    return re.sub(r"[A-Z]+", word_case, name) if name.isupper() and " " in name else name


def ticker_key(text: str) -> str:
    """BRK-B for "brk.b", "$BRK.B" and "NYSE: BRK.B"."""
    return text.rpartition(":")[2].strip().removeprefix("$").upper().replace(".", "-")


def forms_conflict(first: Iterable[Name], second: Iterable[Name]) -> bool:
    ours, theirs = ({name.family for name in names if name.family} for names in (first, second))
    return bool(ours and theirs and ours.isdisjoint(theirs))


def compare(asked: Name, name: Name) -> Match:
    if not asked.key or not name.key:
        return Match.NONE
    if asked.key == name.key or sorted(asked.words) == sorted(name.words):
        return Match.EXACT
    if name.key == f"{asked.key}co":
        return Match.SHORT
    ends = list(accumulate(name.words))
    if asked.key in ends:
        rest = name.words[ends.index(asked.key) + 1 :]
        return Match.SHORT if DESCRIPTORS.issuperset(rest) else Match.PARTIAL
    if is_typo(asked.key, name.key) or is_typo(asked.key, name.core):
        return Match.TYPO
    inside = any(asked.key in accumulate(name.words[start:]) for start in range(1, len(name.words)))
    opens_a_word = len(asked.key) >= 5 and name.key.startswith(asked.key) and len(name.core) <= 2 * len(asked.key)
    return Match.PARTIAL if inside or opens_a_word or asked.core == name.core else Match.NONE


def is_typo(typed: str, key: str) -> bool:
    from rapidfuzz.distance import OSA

    allowed = 2 if len(key) >= 12 else 1
    if len(typed) < 4 or not 0 < OSA.distance(typed, key, score_cutoff=allowed) <= allowed:
        return False
    if re.sub(r"\D", "", typed) != re.sub(r"\D", "", key):
        return False
    # In a short name another letter makes another name (Intex, Intel); only swapped or doubled letters are slips.
    return min(len(typed), len(key)) >= 6 or set(typed) == set(key)
