"""Finding any of many terms in a text, in a time that hardly depends on their number.

Words are compared by what stays the same across case, accents, look-alike letters and inflection.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice, product

from briefroom.privacy.findings import Detection, Kind
from briefroom.text.patterns import lazy
from briefroom.text.words import UNSPACED_SCRIPTS, without_ending

_UNSPACED = f"{UNSPACED_SCRIPTS}\uac00-\ud7af"  # Hangul joins particles to its words.
_CAMEL_HUMP = r"(?<=[a-z]{3})[A-Z]"
WORD = lazy(rf"\d++|[{_UNSPACED}]|[^\W\d_](?:(?!{_CAMEL_HUMP})[^\W\d_{_UNSPACED}])*+")
"""A run of letters or of digits. BluefinDeal is two words, and so is each character of a script without spaces."""

WHOLE = r"(?<![^\W_])(?:{})(?![^\W_])"
"""A pattern that matches only whole words, once it is filled in."""
UPPER = "[" + "".join(filter(str.isupper, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)]))) + "]"
CAPITALISED = rf"{UPPER}[^\W\d_]{{0,30}}+(?:[-'’](?!s\b)[^\W\d_]{{1,30}}+){{0,2}}"

_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕԁһӏαβεικνορτυχηζμ", "abekmhopctyxijsdhlabeikvoptyxhzm")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_FILLERS = "\u115f\u1160"  # Hangul fillers count as letters, but show nothing.

_CYRILLIC = lazy("[а-яё]", re.I)
_LATIN_ENDINGS = (
    (re.compile("(?<!s)s$"), ""),
    (re.compile("(?:(?<=[sxzo])|(?<=[cs]h))es$"), ""),
    (re.compile("ies$"), "y"),
    (re.compile("(?<=e[rl])n$"), ""),  # den Adlern
)
_SHORTEST_STEM = 3

_CONJUNCTIONS = frozenset({"&", "+", "and", "und", "et", "y", "и"})
_AND = "&"  # what any conjunction is in a key
_SIGN = lazy("([&+])")
_SHORTEST_GLUED = 8  # smithandsons is Smith & Sons, but sandy is not S&Y.
_MOST_MIXED_SPELLINGS = 16

_WIDEST_GAP = 4  # marks between two parts of a term, as in **Blue**-fin; spaces are free

# The start of a match so far, and the letters read since.
_Partial = tuple[int, str]


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text))


def fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    kept = (str(unicodedata.decimal(letter, letter)) for letter in letters if not _is_mark(letter))
    return "".join(kept).translate(_UNDECOMPOSED).translate(_LOOK_ALIKES)


def key_of(text: str) -> str:
    return "".join(map(fold, words(text)))


def spellings(term: str) -> set[str]:
    """The keys under which a term is looked up."""
    pieces = _SIGN.split(unicodedata.normalize("NFKC", term))
    parts = [part for piece in pieces for part in ([piece] if piece in ("&", "+") else WORD.findall(piece))]
    keys = _keys([part for part in parts if part not in ("&", "+")])
    joints = {at for at in range(1, len(parts) - 1) if parts[at].lower() in _CONJUNCTIONS}
    if joints:
        is_long = sum(len(part) for at, part in enumerate(parts) if at not in joints) >= _SHORTEST_GLUED
        for joint in ("", _AND, *(("and", "und", "et") if is_long else ())):
            keys |= _keys([joint if at in joints else part.strip("&+") for at, part in enumerate(parts)])
    return keys


def _keys(term_words: list[str]) -> set[str]:
    joined = "".join(term_words)
    if joined.isascii():
        return {joined.lower()}
    each_way = (dict.fromkeys([fold(word), _spelled_out(word)]) for word in term_words)
    mixed = map("".join, islice(product(*each_way), _MOST_MIXED_SPELLINGS))
    return {*mixed, _spelled_out(joined), "".join(fold(_russian_stem(word)) for word in term_words)}


def _spelled_out(word: str) -> str:
    return fold(word.lower().translate(_UMLAUTS))


@lru_cache(maxsize=100_000)
def word_forms(word: str) -> tuple[str, ...]:
    """What a word of a text may stand for: itself, or itself without an ending."""
    folded = fold(word)
    found = [folded, _spelled_out(word), _AND if word.lower() in _CONJUNCTIONS else ""]
    if folded.isdigit():
        found.append(folded.lstrip("0"))
    elif _CYRILLIC.search(word):
        # Twice, since Петрова and Петров must both come to the stem under which Петров is kept.
        stem = _russian_stem(word)
        found += [fold(stem), fold(_russian_stem(stem))]
    elif len(folded) > _SHORTEST_STEM + 1:
        found += [ending.sub(stem_end, folded) for ending, stem_end in _LATIN_ENDINGS]
    return tuple(filter(None, dict.fromkeys(found)))


def _is_mark(letter: str) -> bool:
    return bool(unicodedata.combining(letter)) or letter in _FILLERS


def _russian_stem(word: str) -> str:
    return without_ending(word.lower()) if _CYRILLIC.search(word) else word


class TermIndex:
    """Terms are kept as sorted keys with no spaces, so that Blue Fin, blue-fin and BLUEFIN are one."""

    def __init__(self, terms: Iterable[str] = (), kind: Kind = "term") -> None:
        self._kinds: dict[str, Kind] = {}
        self._sorted: list[str] = []
        self.add(terms, kind)

    def __len__(self) -> int:
        return len(self._kinds)

    def add(self, terms: Iterable[str], kind: Kind) -> None:
        keys = {key for term in terms for key in spellings(term) if key and key not in self._kinds}
        if keys:
            # Replaced, not changed, since another thread may be searching.
            self._kinds = self._kinds | dict.fromkeys(keys, kind)
            self._sorted = sorted([*self._sorted, *keys])

    def holds(self, text: str) -> bool:
        """Whether the whole of a short text is a term."""
        return any(not WORD.search(text[: found.start] + text[found.end :]) for found in self.find(text))

    def find(self, text: str) -> Iterator[Detection]:
        """Every match, overlapping ones too. A match starts and ends with a whole word."""
        if not self._kinds:
            return
        openings, continuations = cache(self._openings), cache(self._continuations)
        partials: list[_Partial] = []
        previous_end = 0
        for match in WORD.finditer(text):
            word = match[0]
            if partials:
                partials = [(start, more) for start, letters in partials for more in continuations(letters, word)]
            if partials:
                joins = len("".join(text[previous_end : match.start()].split())) <= _WIDEST_GAP
                partials = list(dict.fromkeys(partials)) if joins else []
            for letters in openings(word):
                partials.append((match.start(), letters))
            previous_end = match.end()
            for start, letters in partials:
                if letters in self._kinds:
                    yield Detection(start, previous_end, self._kinds[letters])

    def _openings(self, word: str) -> list[str]:
        forms = word_forms(word)
        glued = [form.removeprefix("project") for form in forms if len(form) > len("project") + 3]
        return [form for form in dict.fromkeys([*forms, *glued]) if self._begins_a_key(form)]

    def _continuations(self, letters: str, word: str) -> list[str]:
        return [letters + form for form in word_forms(word) if self._begins_a_key(letters + form)]

    def _begins_a_key(self, letters: str) -> bool:
        keys = self._sorted
        place = bisect_left(keys, letters)
        return place < len(keys) and keys[place].startswith(letters)
