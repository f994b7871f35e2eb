"""The unit that a heading states for the numbers under it, as in "Revenue (EUR m)" or "Umsatz in Mio. €"."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from briefroom.text.patterns import any_of
from briefroom.text.units import CURRENCY_NAMES, CURRENCY_SIGNS, SCALE_LETTERS, SCALE_WORDS

_SCALES = SCALE_WORDS | SCALE_LETTERS | {"mil": 0, "000": 3, "000s": 3, "milhões": 6, "bilhões": 9, "mi": 6, "bi": 9}
_SCALES |= {"mio": 6, "mrd": 9, "mld": 9, "miles de millones": 9, "milioni": 6, "miliardi": 9, "mill": 6}
_FUSED = {"teur": (3, "EUR"), "t€": (3, "EUR"), "tchf": (3, "CHF"), "tusd": (3, "USD")}
# In small letters, these codes are ordinary words.
_WORD_LIKE_CODES = ("TRY", "PEN", "COP", "RON", "SAR", "ARS", "PHP", "Rs", "Rs.")
_CURRENCIES = CURRENCY_NAMES | {sign.lower(): code for sign, code in CURRENCY_SIGNS.items()}
_SCALE, _CURRENCY = any_of(_SCALES), any_of(_CURRENCIES)
_LETTER_OR_DIGIT = r"[^\W_]"
_UNIT = re.compile(
    rf"""(?:(?<!{_LETTER_OR_DIGIT})|(?=[$€£¥]))
    (?: (?P<fused>{any_of(_FUSED)})
      | (?P<currency>{_CURRENCY})(?P<scale_after>{_SCALE})?
      | (?P<scale>{_SCALE})(?P<currency_after>{_CURRENCY})? )
    (?!{_LETTER_OR_DIGIT})""",
    re.VERBOSE | re.IGNORECASE,
)
_YEAR = re.compile(r"(?<![^\W_])(?:FY ?)?((?:19|20)[0-9]{2})(?![0-9])|(?<![^\W_])FY ?([0-9]{2})(?![0-9])", re.I)
_LONGEST_HEADING = 300


class Unit(NamedTuple):
    scale: int = 0
    currency: str | None = None
    year: str = ""

    def or_else(self, other: "Unit") -> "Unit":
        return Unit(self.scale or other.scale, self.currency or other.currency, self.year or other.year)


def split_unit(heading: str) -> tuple[str, Unit]:
    """The heading without its unit and year, and those."""
    scale, currency = 0, None

    def take(match: re.Match[str]) -> str:
        nonlocal scale, currency
        sign = match["currency"] or match["currency_after"] or ""
        if any(sign.lower() == code.lower() and sign != code for code in _WORD_LIKE_CODES):
            return match[0]
        if match["fused"]:
            scale, currency = _FUSED[match["fused"].casefold()]
        scale = _SCALES.get(" ".join((match["scale"] or match["scale_after"] or "").lower().split()), scale)
        currency = _CURRENCIES.get(" ".join(sign.lower().split()), currency)
        return " "

    text = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).replace("_", " ")
    found = _YEAR.search(text)
    year = (found[1] or f"20{found[2]}") if found else ""
    rest = _UNIT.sub(take, _YEAR.sub(" ", text))
    return " ".join(rest.split()), Unit(scale, currency, year)


def currency_named(cell: str) -> str | None:
    """What a currency column says: a code, a sign, "Norwegian Krone", or "CAD - Canadian Dollar"."""
    text = " ".join(cell[:_LONGEST_HEADING].casefold().split())
    names = _currency_names()
    if code := names.get(text) or names.get(cell.partition(" - ")[0].strip()):
        return code
    rest, unit = split_unit(cell)
    return None if any(map(str.isalpha, rest)) else unit.currency


@cache
def _currency_names() -> dict[str, str]:
    from babel import Locale

    names = {"pound sterling": "GBP"}
    for language in ("en", "de", "fr", "es", "ru"):
        for code, name in Locale(language).currencies.items():
            names |= {code: code, name.casefold(): code}
    return names | _CURRENCIES
