"""Notes such as "(in millions)", "$'000" or "Mio. €", which give the unit of the bare numbers under them."""

import re
from collections import Counter

from briefroom.text.patterns import any_of, lazy, word_set
from briefroom.text.units import CURRENCY_NAMES, CURRENCY_SIGNS, SCALE_WORDS, plain

_SHORT = {"k": 3, "m": 6, "mm": 6, "b": 9}
_SCALE = any_of(SCALE_WORDS.keys() - {"mil", "md", "miles"})
_MONEY = r"(?:[$€£¥]|\b(?:USD|EUR|GBP|CHF|RMB|JPY))"
UNIT_NOTE = lazy(
    rf"(?:\b(?:in|en|в)\s(?:[\w.$€£]{{1,7}}\s)?(?<![\d]\s)|\(\s?|(?<!\d){_MONEY}\s?['’]?|^|;\s)(?P<word>{_SCALE})(?!\w)"
    rf"|(?<![\d.,]){_MONEY}\s?['’]?(?P<letter>mm|[kmb])\b"
    rf"|(?:{_MONEY}\s?['’]?|(?<!\d)['’(]|\bin\s)(?P<zeros>000)(?![\d,])",
    re.IGNORECASE,
)
# Most text has no note, and this is far quicker to rule out.
_HINTS = word_set(
    "$ € £ ¥ 000 illi illon ousand mille miles mio mrd tsd taus млн млрд тыс usd eur gbp chf rmb crore lakh bn mn"
)
_CURRENCY = lazy(
    rf"(?=[$€£¥₹₽₩A-Zde])(?:(?<![A-Za-z]){any_of(sign for sign in CURRENCY_SIGNS if sign != 'Rs')}"
    r"(?:(?<![A-Z])|(?![A-Za-z]{2}))"
    r"|\b(?i:dollars|euros?)\b)"
)


def scales_in(text: str) -> tuple[int, ...]:
    """The powers of ten that the text's notes name. Of several sentences, the last one with a note counts."""
    for part in reversed(text.split(". ")):
        if _may_have_note(part) and (notes := list(UNIT_NOTE.finditer(part))):
            return tuple(dict.fromkeys(map(scale_of, notes)))
    return ()


def _may_have_note(text: str) -> bool:
    return any(map(text.lower().__contains__, _HINTS))


def scale_of(note: re.Match[str]) -> int:
    return SCALE_WORDS.get(plain(note["word"] or "")) or _SHORT.get((note["letter"] or "").lower(), 3)


def without_unit_notes(text: str) -> str:
    if not _may_have_note(text):
        return text
    return re.sub(r"except [^;)]{0,80}|unaudited", " ", UNIT_NOTE.sub(" ", text), flags=re.IGNORECASE)


def currency_in(text: str) -> str | None:
    """The currency that the text names most often."""
    named = Counter(CURRENCY_SIGNS.get(sign) or CURRENCY_NAMES.get(sign.lower()) for sign in _CURRENCY.findall(text))
    return named.most_common(1)[0][0] if named else None
