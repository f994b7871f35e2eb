"""Numbers in words: "twelve", "two hundred and fifty", "one and a half", "half a" (billion), "drei", "сорок пять"."""

import re
from decimal import Decimal
from itertools import pairwise

from briefroom.evidence.figures.units import any_of

_ONES = {
    "en": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen",
    "de": "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "ru": "один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety",
    "de": "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert",
    "ru": "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто сто",
}
NUMBER_WORDS = {word: n for words in _ONES.values() for n, word in enumerate(words.split(), 1)}
NUMBER_WORDS |= {word: n * 10 for words in _TENS.values() for n, word in enumerate(words.split(), 2)}
SPELLED_IN = tuple(_ONES)

_LARGE = ("hundred", "thousand", "million", "billion", "trillion")
_BEFORE_SCALE = rf"(?=\s{any_of(_LARGE[1:])}\b)"


def spelled_number(language: str) -> str:
    """A pattern for the numbers of one of the languages in `SPELLED_IN`."""
    ones, tens = any_of(_ONES[language].split()), any_of(_TENS[language].split())
    small = rf"(?:{tens}(?:[\s-]{ones})?|{ones})"
    if language != "en":
        return small
    hundreds = rf"(?:a|{ones})\shundred(?:\s(?:and\s)?{small})?"
    return rf"(?:{hundreds}|{small}(?:\sand\sa\shalf)?|(?:half\s)?a{_BEFORE_SCALE})"


def may_spell_a_number(words: list[str]) -> bool:
    """Far quicker than looking for one. The words are in lower case."""
    return not NUMBER_WORDS.keys().isdisjoint(words) or any(
        first == "a" and second in _LARGE for first, second in pairwise(words if "a" in words else ())
    )


def value_of(spelling: str) -> Decimal:
    words = re.split(r"[\s-]", spelling.lower())
    total = Decimal(0)
    for word in words:
        total = (total or 1) * Decimal(100) if word == "hundred" else total + NUMBER_WORDS.get(word, 0)
    return total + Decimal("0.5") if "half" in words else total or Decimal(1)
