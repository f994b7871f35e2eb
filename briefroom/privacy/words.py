"""Words reduced to what stays the same across case, accents, look-alike letters and inflection."""

import re
import unicodedata
from functools import lru_cache

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai, kana, Chinese, Hangul
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_CAMEL_HUMP = r"(?<=[a-z]{3})[A-Z]"
WORD = re.compile(rf"{_LETTER}(?:(?!{_CAMEL_HUMP}){_LETTER})*+|\d++|[{_UNSPACED}]")
"""A run of letters or of digits. BluefinDeal is two words, and so is each character of a script without spaces."""

_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕԁһӏαβεικνορτυχηζμ", "abekmhopctyxijsdhlabeikvoptyxhzm")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_FILLERS = "\u115f\u1160"  # Hangul fillers count as letters, but show nothing.

_CYRILLIC = re.compile("[а-яё]", re.I)
_RUSSIAN_ENDING = re.compile("(?:[аяыи]ми|[ое]го|[ое]му|[аеиоыя][йехмяю]|[ое]в|ую|юю|ь[юя]|[аеиоуыьэюяй])$")
_LATIN_ENDINGS = (
    (re.compile("(?<!s)s$"), ""),
    (re.compile("(?:(?<=[sxzo])|(?<=[cs]h))es$"), ""),
    (re.compile("ies$"), "y"),
    (re.compile("(?<=e[rl])n$"), ""),  # den Adlern
)
_SHORTEST_STEM = 3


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


def spellings(term_words: list[str]) -> set[str]:
    """The keys under which a term is looked up."""
    joined = "".join(term_words)
    if joined.isascii():
        return {joined.lower()}
    return {fold(joined), fold(joined.translate(_UMLAUTS)), "".join(fold(_russian_stem(word)) for word in term_words)}


@lru_cache(maxsize=100_000)
def readings(word: str) -> tuple[str, ...]:
    """What a word of a text may stand for: itself, or itself without an ending."""
    folded = fold(word)
    found = [folded]
    if folded.isdigit():
        found.append(folded.lstrip("0"))
    elif _CYRILLIC.search(word):
        # Twice, since Петрова and Петров must both come to the stem under which Петров is kept.
        stem = _russian_stem(word)
        found += [fold(stem), fold(_russian_stem(stem)), fold(word.translate(_UMLAUTS))]
    elif len(folded) > _SHORTEST_STEM + 1:
        found += [ending.sub(stem_end, folded) for ending, stem_end in _LATIN_ENDINGS]
        found.append(fold(word.translate(_UMLAUTS)))
    return tuple(filter(None, dict.fromkeys(found)))


def _russian_stem(word: str) -> str:
    lower = word.lower().replace("ё", "е")
    stem = _RUSSIAN_ENDING.sub("", lower)
    return stem if len(stem) >= _SHORTEST_STEM else lower


def _is_mark(letter: str) -> bool:
    return bool(unicodedata.combining(letter)) or letter in _FILLERS
