"""Quantities, in digits or in words, read and written in English, German, Russian, French and Spanish."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import Literal

from briefroom.text import units
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.languages import supported_language
from briefroom.text.patterns import any_of, blank, lazy
from briefroom.text.units import plain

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
_SPELLED_IN = tuple(_ONES)

_LARGE = ("hundred", "thousand", "million", "billion", "trillion")
_BEFORE_SCALE = rf"(?=\s{any_of(_LARGE[1:])}\b)"


def spelled_pattern(language: str) -> str:
    """A pattern for a number in words, such as "twenty-five" or "two hundred". `language` is en, de or ru."""
    ones, tens = any_of(_ONES[language].split()), any_of(_TENS[language].split())
    small = rf"(?:{tens}(?:[\s-]{ones})?|{ones})"
    if language != "en":
        return small
    hundreds = rf"(?:a|{ones})\shundred(?:\s(?:and\s)?{small})?"
    return rf"(?:{hundreds}|{small}(?:\sand\sa\shalf)?|(?:half\s)?a{_BEFORE_SCALE})"


def spelled_value(spelling: str) -> Decimal:
    """The value of what `spelled_pattern` matched."""
    words = re.split(r"[\s-]", spelling.lower())
    total = Decimal(0)
    for word in words:
        total = (total or 1) * Decimal(100) if word == "hundred" else total + NUMBER_WORDS.get(word, 0)
    return total + Decimal("0.5") if "half" in words else total or Decimal(1)


FigureKind = Literal["number", "percent", "points"]

_DECIMAL_COMMA = ("de", "ru", "fr", "es")
_GROUPED_BY_SPACE = ("ru", "fr", "es")
_RANGE_JOINT = lazy(r"\s?[-–—]\s?|\s(?:to|and|or|bis|und|auf|à|et|a|y|до|и)\s")
_DIGIT = lazy(r"[0-9]")
_WHOLE_NUMBER = lazy(r"0|[1-9][0-9]{0,14}")
_GROUPED = lazy(r"[1-9]\d{0,2}(?P<mark>[.,'’\s])(?:\d{2,3}(?P=mark))*\d{3}")
_AMBIGUOUS = lazy(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Figure:
    """A quantity as it is written: `number` times ten to the power of `scale`."""

    start: int
    end: int
    text: str
    number: Decimal
    scale: int = 0
    currency: str | None = None
    kind: FigureKind = "number"
    bracketed: bool = False
    """It stands alone in brackets, which in a table means that it is negative."""

    @property
    def value(self) -> Decimal:
        return self.number.scaleb(self.scale)

    @property
    def step(self) -> Decimal:
        """What the last written digit is worth."""
        return Decimal(1).scaleb(int(self.number.as_tuple().exponent) + self.scale)


@cache
def _pattern(english: bool, space_groups: bool, spelled_in: str | None) -> re.Pattern[str]:
    separator = "[,.'’\u00a0\u202f\u2009" + (" ]" if space_groups else "]")
    grouped = rf"[1-9][0-9]{{0,2}}(?P<group>{separator})[0-9]{{3}}(?:(?P=group)[0-9]{{3}}){{0,6}}(?![0-9])"
    digits = rf"(?:{grouped}|[0-9]{{1,21}})(?:[.,][0-9]{{1,12}})?(?![0-9])|\.[0-9]{{1,6}}(?![0-9])"
    spelled = rf"|(?i:{spelled_pattern(spelled_in)})\b" if spelled_in else ""
    sign = any_of(units.CURRENCY_SIGNS)
    share = any_of([*units.PERCENT_WORDS, *units.POINT_WORDS, *units.BASIS_POINT_WORDS])
    word_ends = r"(?![^\W\d_])"
    currency_name = f"(?i:{any_of(units.CURRENCY_NAMES)})"
    not_the_next_amounts = r"(?!(?<=[$€£¥])(?:\s{0,3}|\s?\()[0-9])" if english else ""
    return re.compile(
        rf"""
        (?<![^\W_])(?<![0-9][.,:])(?<![^\W\d]-)(?<!\x00[-–])
        (?P<minus>(?<![%)\x00])[-−](?=\S)|(?<=\s)–(?=[0-9]))?
        (?:(?P<before>{sign})\s{{0,3}})?
        (?P<inner_minus>[-−])?
        (?P<open>(?(before)\(\s?|(?!)))?
        (?P<digits>{digits}{spelled})
        (?P<close>\s?\)(?=\s?%)|(?(open)\s?\)|(?!)))?
        (?:
            [\s-]{{0,2}}(?P<share>(?i:{share}))(?:(?<=%)|{word_ends})
          | (?:[\s-]{{0,2}}(?P<scale>(?i:{any_of(units.SCALE_WORDS)})){word_ends}
              | (?P<gap>\s)?(?P<letter>MM|[kKmMbBT])(?![\w&-]))?
            (?(before)|(?:\s?(?:de\s|d['’])?(?P<after>{sign}|{currency_name})(?!\w){not_the_next_amounts})?)
        )
        """,
        re.VERBOSE,
    )


def read_figures(
    text: str, language: str | None = None, *, words: bool = False, dates: list[DateMention] | None = None
) -> list[Figure]:
    """The quantities in a text, in order. Years, dates and names such as 10-K or H100 are not quantities.

    The language decides what "1,234" and "billion" mean; without one, the words beside the number do.
    With `words`, numbers such as "twelve" are read too, in English, German and Russian.
    Pass `dates` if they are already read.
    """
    if not words and not _DIGIT.search(text):
        return []
    dates = read_dates(text) if dates is None else dates
    undated = blank(text, [(date.start, date.end) for date in dates])
    spelled_in = (language or "en") if words and (language or "en") in _SPELLED_IN else None
    matches = _pattern(language not in _DECIMAL_COMMA, language in _GROUPED_BY_SPACE, spelled_in).finditer(undated)
    figures = [figure for match in matches if (figure := _figure(match, language))]
    for index in range(len(figures) - 1, 0, -1):
        first, second = figures[index - 1], figures[index]
        if _RANGE_JOINT.fullmatch(text, first.end, second.start):
            figures[index - 1], figures[index] = _share_units(first, second)
    return figures


def figure_in_cell(text: str, language: str | None = None) -> Figure | None:
    """The figure of a cell or a tile that has exactly one. Alone in a cell, 2015 is a number, and 007 is a code."""
    if text.isdecimal():
        return Figure(0, len(text), text, Decimal(text)) if _WHOLE_NUMBER.fullmatch(text) else None
    figures = read_figures(text, language)
    return figures[0] if len(figures) == 1 else None


def _figure(match: re.Match[str], language: str | None) -> Figure | None:
    text, (start, end) = match.string, match.span()
    currency = _currency(match["before"] or match["after"])
    scale = _scale(match, currency, language)
    if (match["letter"] or match["scale"]) and not scale:
        end = match.end("digits")
    marked = bool(currency or scale or match["share"])
    if not marked and _is_name(match["digits"], text[end : end + 3]):
        return None
    number = _number(match, language)
    if match["minus"] or match["inner_minus"] or match["close"]:
        number = -number
    kind: FigureKind = "number"
    if share := plain(match["share"] or ""):
        kind = "percent" if share in units.PERCENT_WORDS else "points"
        scale = -2 if share in units.BASIS_POINT_WORDS else 0
    if match["close"] and not match["open"] and text[start - 1 : start] == "(":
        start -= 1
    bracketed = text[max(start - 2, 0) : start].rstrip().endswith("(") and text[end : end + 2].lstrip()[:1] == ")"
    return Figure(start, end, text[start:end], number, scale, currency, kind, bracketed)


def _is_name(digits: str, following: str) -> bool:
    """5G, 10-K, 3rd and 9:30 are not quantities, and "one" is mostly a pronoun. 2.5x and 40GW are quantities."""
    if digits.lower() in ("one", "eins", "один") or re.match(r"-[A-Z]s?\b|[:.][0-9]", following):
        return True
    return following[:1].isalpha() and not re.match(r"[xp]\b|[kKMGT][WB]|km|kg|nm|mm|cm|m\b", following)


def _currency(spelling: str | None) -> str | None:
    if not spelling:
        return None
    return units.CURRENCY_SIGNS.get(spelling) or units.CURRENCY_NAMES.get(plain(spelling))


def _scale(match: re.Match[str], currency: str | None, language: str | None) -> int:
    if word := plain(match["scale"] or ""):
        if word.startswith("billion") and language in units.LONG_SCALE_LANGUAGES and not match["before"]:
            return 12
        if word in ("mil", "miles") and language != "es" and not match["after"]:
            return 6 if currency and word == "mil" else 0
        return units.SCALE_WORDS.get(word, 0)
    letter = match["letter"]
    # With no currency, "100 m" is a length and "3M" or "4K" is a name.
    is_count = letter and not match["gap"] and letter not in "mb" and len(match["digits"]) > 1
    if letter and (currency or is_count):
        return units.SCALE_LETTERS[letter.lower()]
    return 0


def is_ambiguous(digits: str) -> bool:
    """1,234 and 1.234 are each a thousand times larger in one notation than in the other."""
    return bool(_AMBIGUOUS.fullmatch(digits))


def decimal_mark_in(digits: str) -> str | None:
    """The decimal mark of the notation that these digits show. Groups of three are taken for thousands."""
    last = max(".,", key=digits.rfind)
    return None if last not in digits else ".,".replace(last, "") if _GROUPED.fullmatch(digits) else last


def parse_number(digits: str, mark: str | None) -> Decimal | None:
    """`mark` is the decimal mark, for ambiguous digits. None for what is no number, such as a date or "1,2,3"."""
    mark = mark if is_ambiguous(digits) else decimal_mark_in(digits)
    whole, _, fraction = digits.partition(mark) if mark else (digits, "", "")
    is_well_grouped = not whole or whole.isdigit() or _GROUPED.fullmatch(whole)
    if not is_well_grouped or (fraction and not fraction.isdigit()):
        return None
    return Decimal(re.sub(r"\D", "", whole or "0") + (f".{fraction}" if fraction else ""))


def _number(match: re.Match[str], language: str | None) -> Decimal:
    digits = match["digits"]
    if digits[0].isalpha():
        return spelled_value(digits)
    number = parse_number(digits, _decimal_mark(match, language) if match["group"] else None)
    # A mistyped amount, such as 1,234,56, must still be checked.
    return Decimal(re.sub(r"\D", "", digits)) if number is None else number


def _decimal_mark(match: re.Match[str], language: str | None) -> str:
    """Settles "1,234" and "1.234". An English scale word means English notation in a text of any language."""
    if match["share"]:
        return match["group"] if language in _DECIMAL_COMMA else "."
    scale = plain(match["scale"] or "")
    if scale in ("thousand", "million", "billion", "trillion") and (match["before"] or not language):
        return "."
    if language:
        return "," if language in _DECIMAL_COMMA else "."
    return "," if scale.endswith((".", "en", "es")) or not scale.isascii() else "."


def _share_units(first: Figure, second: Figure) -> tuple[Figure, Figure]:
    """In "$4 to 5 billion" and "4-5%", both ends have the unit that one of them names."""
    alike = first.number and Decimal("0.05") < abs(second.number / first.number) < 20
    has_own_unit = first.scale or first.kind != "number" or (first.currency and second.kind != "number")
    if has_own_unit or not alike:
        return first, second
    currency = second.currency or (first.currency if second.scale else None)
    first = replace(first, scale=second.scale, kind=second.kind, currency=first.currency or currency)
    return first, replace(second, currency=currency)


SCALE_NAMES = {
    "en": {6: "million", 9: "billion", 12: "trillion"},
    "de": {6: "Mio.", 9: "Mrd.", 12: "Bio."},
    "ru": {6: "млн", 9: "млрд", 12: "трлн"},
    # French readers mistrust "billion", and count on in milliards.
    "fr": {6: "M", 9: "Md"},
    "es": {6: "millones", 9: "mil millones", 12: "billones"},
}
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}

Number = Decimal | int | float


def write_number(value: Number, language: str = "en", *, decimals: int | None = None) -> str:
    """164,000 or 164.000. Without `decimals`, as many as the value needs."""
    from babel.numbers import format_decimal

    number = Decimal(str(value))
    if decimals is None:
        decimals = max(0, -int(number.normalize().as_tuple().exponent))
    pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
    return format_decimal(_rounded(number, decimals) + 0, pattern, locale=supported_language(language))


def write_percent(value: Number, language: str = "en", *, decimals: int = 1, signed: bool = False) -> str:
    """24.3% or 24,3 %, from a value in per cent: 24.3, not 0.243. With `signed`, a rise has a plus."""
    plus = "+" if signed and _rounded(Decimal(str(value)), decimals) > 0 else ""
    space = "" if supported_language(language) == "en" else " "
    return f"{plus}{write_number(value, language, decimals=decimals)}{space}%"


def write_amount(value: Number, currency: str | None, language: str = "en") -> str:
    """$391.0 billion or 391,0 Mrd. $: at least three significant digits, and in full below a million."""
    language, amount = supported_language(language), Decimal(str(value))
    size, names = abs(amount), SCALE_NAMES[language]
    # 999.96 million is written as 1.00 billion.
    power = max((power for power in names if size.scaleb(-power) >= Decimal("0.99995")), default=0)
    size = size.scaleb(-power)
    if power:
        decimals = 2 if size < Decimal("9.995") else 1
    else:
        decimals = 0 if size >= 1000 or size == size.to_integral_value() else 2
    minus = "-" if amount < 0 and _rounded(size, decimals) else ""
    scale = names.get(power, "")
    if scale == "M" and not currency:
        scale = "millions"
    written = f"{write_number(size, language, decimals=decimals)} {scale}".rstrip()
    if not currency:
        return minus + written
    sign = _SIGNS.get(currency, currency)
    if language == "en":
        return f"{minus}{sign}{written}" if currency in _SIGNS else f"{sign} {minus}{written}"
    if language == "es":  # A bare $ is a peso to most Spanish readers.
        return f"{minus}{written} {'de ' if power else ''}{'USD' if currency == 'USD' else sign}"
    return f"{minus}{written}{'' if language == 'fr' and power and currency in _SIGNS else ' '}{sign}"


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
