"""How scales, currencies and percentages are spelled, and the unit that a heading or a note gives to bare numbers."""

import re
import unicodedata
from collections import Counter
from functools import cache
from typing import NamedTuple

from briefroom.text.languages import LANGUAGES
from briefroom.text.patterns import any_of, blank, lazy

_SCALES = {
    3: "thousand thousands tsd tsd. tausend тыс тыс. тысяча тысячи тысяч тысячах mille millier milliers mil miles",
    5: "lakh lakhs",
    6: "million millions mn mln mio mio. mill. millionen млн млн. миллион миллиона миллионов миллионах millón millones"
    " milhões milioni",
    7: "crore crores",
    9: "billion billions bn bln mrd mrd. milliarde milliarden млрд млрд. миллиард миллиарда миллиардов миллиардах"
    " milliard milliards md mds millardo millardos mld bilhões miliardi",
    12: "trillion trillions tn trn bio. billionen трлн трлн. триллион триллиона триллионов billón billones",
}
SCALE_WORDS = {word: power for power, words in _SCALES.items() for word in words.split()}
SCALE_WORDS |= {"mil millones": 9, "miles de millones": 9}
SCALE_LETTERS = {"k": 3, "m": 6, "mm": 6, "b": 9, "t": 12}
SURE_SCALE_WORDS = SCALE_WORDS.keys() - {"mil", "miles", "md"}
"""Those that mean nothing else, in any language."""
# A German or French "billion" is a million millions.
LONG_SCALE_LANGUAGES = ("de", "fr")

CURRENCY_SIGNS = {
    "$": "USD", "US$": "USD", "U.S.$": "USD", "$US": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "JP¥": "JPY",
    "CN¥": "CNY", "RMB": "CNY", "₹": "INR", "Rs": "INR", "Rs.": "INR", "₽": "RUB", "₩": "KRW", "C$": "CAD",
    "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "HK$": "HKD", "S$": "SGD", "NT$": "TWD", "NZ$": "NZD", "R$": "BRL",
    "MX$": "MXN", "₺": "TRY", "₴": "UAH", "₪": "ILS",
}  # fmt: skip
_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD TWD KRW INR RUB BRL MXN SEK NOK DKK PLN CZK HUF TRY ZAR ILS AED SAR"
    " QAR UAH KZT THB IDR MYR PHP VND ARS CLP COP PEN EGP NGN RON ISK"
)
CURRENCY_SIGNS |= {code: code for code in _CODES.split()}

_NAMES = {
    "USD": "dollar|dollars|us dollar|us dollars|u.s. dollars|us-dollar|dollars américains|dólar|dólares"
    "|dólares estadounidenses|доллар|доллара|долларов|долларов сша|долл.|долл. сша",
    "EUR": "euro|euros|евро",
    "GBP": "pounds sterling|british pounds|pfund|livres sterling|libras esterlinas|фунтов стерлингов",
    "JPY": "yen|yens|yenes|иен",
    "CNY": "yuan|yuans|yuanes|renminbi|юаней",
    "CHF": "swiss francs|franken|schweizer franken|francs suisses|francos suizos|швейцарских франков",
    "RUB": "rubles|roubles|rubel|rublos|рубль|рубля|рублей|руб.|руб",
    "INR": "rupees|rupien|roupies|rupias|рупий",
    "CAD": "canadian dollars",
    "AUD": "australian dollars",
    "SEK": "swedish kronor|swedish krona",
    "NOK": "norwegian kroner",
    "DKK": "danish kroner",
    "KRW": "korean won",
    "BRL": "reais",
    "PLN": "zloty|zlotys",
}
CURRENCY_NAMES = {name: code for code, names in _NAMES.items() for name in names.split("|")}

PERCENT_WORDS = ("%", "percent", "per cent", "pct", "prozent", "pour cent", "por ciento", "процента", "процентов")
POINT_WORDS = (
    "percentage point", "percentage points", "pp", "ppt", "pts", "prozentpunkte", "prozentpunkten",
    "points de pourcentage", "puntos porcentuales", "п.п.", "п. п.", "процентных пункта", "процентных пунктов",
)  # fmt: skip
BASIS_POINT_WORDS = ("basis point", "basis points", "bp", "bps", "basispunkte", "points de base", "puntos básicos")


# In small letters, these codes are ordinary words.
_WORD_LIKE_CODES = ("TRY", "PEN", "COP", "RON", "SAR", "ARS", "PHP", "Rs", "Rs.")
_CURRENCIES = CURRENCY_NAMES | {sign.lower(): code for sign, code in CURRENCY_SIGNS.items()}
CURRENCY = f"(?i:{any_of(_CURRENCIES.keys() - set(map(str.lower, _WORD_LIKE_CODES)))})"
"""A pattern for a currency's sign, code or name."""
SCALE = f"(?i:{any_of(SURE_SCALE_WORDS)})"
"""A pattern for a scale word."""

_HEADING_SCALES = SCALE_WORDS | SCALE_LETTERS | {"mil": 0, "000": 3, "000s": 3, "mi": 6, "mill": 6, "bi": 9}
_ANY_SCALE, _ANY_CURRENCY = f"(?i:{any_of(_HEADING_SCALES)})", f"{CURRENCY}|{any_of(_WORD_LIKE_CODES)}"
_UNIT = lazy(
    rf"""(?:(?<![^\W_])|(?=[$€£¥]))
    (?: (?P<currency>{_ANY_CURRENCY})(?:\s?['’]?(?P<scale_after>{_ANY_SCALE}))?
      | (?P<scale>{_ANY_SCALE})(?:(?P<gap>\s(?:of\s|de\s|d['’])?)?(?P<currency_after>{_ANY_CURRENCY}))? )
    (?![^\W_])""",
    re.VERBOSE,
)
_OPENS_A_NOTE = lazy(r"(?:\b(?:in|en|в)\s(?:[\w.$€£]{1,7}(?<!\d)\s)?|\(\s?|^|;\s)$", re.IGNORECASE)
_OPENS_ZEROS = lazy(r"(?:(?<!\d)['’(]|\bin\s)$", re.IGNORECASE)
_ENDS_IN_AN_AMOUNT = lazy(r"\d(?<!\b(?:19|20)\d\d)[.,\s]?$")
_NAMED_CURRENCY = lazy(
    rf"(?=[$€£¥₹₽₩A-Zde])(?:(?<![A-Za-z]){any_of(sign for sign in CURRENCY_SIGNS if sign != 'Rs')}"
    r"(?:(?<![A-Z])|(?![A-Za-z]{2}))"
    r"|\b(?i:dollars|euros?)\b)"
)
_YEAR = lazy(r"(?<![^\W_])(?:FY ?)?((?:19|20)[0-9]{2})(?![0-9])|(?<![^\W_])FY ?([0-9]{2})(?![0-9])", re.I)
_LONGEST_HEADING = 300
_CURRENCY_REACH = len("U.S. dollars in ")


class Unit(NamedTuple):
    """What bare numbers are counted in. `scale` is a power of ten."""

    scale: int = 0
    currency: str | None = None
    year: str = ""

    def or_else(self, other: "Unit") -> "Unit":
        return Unit(self.scale or other.scale, self.currency or other.currency, self.year or other.year)


def plain(spelling: str) -> str:
    """As the tables above spell it. A pattern that ignores case also takes the Turkish İ for an i."""
    return " ".join(spelling.replace("İ", "i").lower().split())


def split_unit(heading: str) -> tuple[str, Unit]:
    """A column's heading without its unit and year, and those: "Revenue" and millions of EUR for "Revenue EUR m"."""
    text = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).replace("_", " ")
    year = _YEAR.search(text)
    text, unit = _YEAR.sub(" ", text), Unit(year=(year[1] or f"20{year[2]}") if year else "")
    for match in _UNIT.finditer(text):
        unit = _unit_of(match).or_else(unit)
    return " ".join(_UNIT.sub(" ", text).split()), unit


def unit_notes(text: str) -> list[Unit]:
    """The notes in running text that scale the numbers under them: "(in millions)", "$'000", "in TEUR", "SEK m".

    A note that names no currency has the next one in the text.
    """
    units = ((_unit_of(note), note.start()) for note in _notes(text))
    return [unit.or_else(Unit(0, _first_currency(text, max(0, start - _CURRENCY_REACH)))) for unit, start in units]


def scales_in(text: str) -> tuple[int, ...]:
    """The powers of ten that the text's notes name. Of several sentences, the last one with a note counts."""
    for part in reversed(re.split(r"(?<!Mio)(?<!Mrd)(?<!Tsd)\. ", text)):
        if notes := _notes(part):
            return tuple(dict.fromkeys(_unit_of(note).scale for note in notes))
    return ()


def bracketed_unit_note(caption: str) -> str:
    """The last note in brackets that names a scale, such as "(in millions)". Empty if there is none."""
    return next((str(note) for note in reversed(re.findall(r"\([^()]{1,90}\)", caption)) if scales_in(note)), "")


def without_unit_notes(text: str) -> str:
    """Also without what follows such a note, as "except per share amounts" does."""
    if not (notes := _notes(text)):
        return text
    return re.sub(r"(?i)except [^;)]{0,80}|unaudited", " ", blank(text, [note.span() for note in notes], " "))


def currency_in(text: str) -> str | None:
    """The currency that the text names most often."""
    named = Counter(_CURRENCIES.get(sign.lower()) for sign in _NAMED_CURRENCY.findall(text))
    return named.most_common(1)[0][0] if named else None


def _first_currency(text: str, start: int) -> str | None:
    named = _NAMED_CURRENCY.search(text, start)
    return _CURRENCIES.get(named[0].lower()) if named else None


def _unit_of(match: re.Match[str]) -> Unit:
    scale, currency = match["scale"] or match["scale_after"] or "", match["currency"] or match["currency_after"] or ""
    # Before a currency, as in TEUR and T€, T stands for the German Tausend.
    is_tausend = match["scale"] in ("T", "t") and currency and not match["gap"]
    return Unit(3 if is_tausend else _HEADING_SCALES.get(plain(scale), 0), _CURRENCIES.get(plain(currency)))


def _notes(text: str) -> list[re.Match[str]]:
    return [match for match in _UNIT.finditer(text) if _is_note(match)]


def _is_note(match: re.Match[str]) -> bool:
    """Not the unit of one amount, as in "5 million euros", and not chance letters, as in "(b)", MARS or USDT."""
    scale, sign = plain(match["scale"] or match["scale_after"] or ""), match["currency"] or match["currency_after"]
    is_name = sign in _WORD_LIKE_CODES or (scale == "t" and match["currency_after"] not in ("€", *_CODES.split()))
    if not _HEADING_SCALES.get(scale) or (len(scale) == 1 and is_name):
        return False
    lead = match.string[max(0, match.start() - 12) : match.start()]
    if sign in CURRENCY_SIGNS:
        return not _ENDS_IN_AN_AMOUNT.search(lead)
    if scale.startswith("000"):
        return bool(_OPENS_ZEROS.search(lead)) and not match.string.startswith(",", match.end())
    return bool(sign or scale in SURE_SCALE_WORDS) and bool(_OPENS_A_NOTE.search(lead))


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
    for language in LANGUAGES:
        for code, name in Locale(language).currencies.items():
            names |= {code: code, name.casefold(): code}
    return names | _CURRENCIES
