"""Years, quarters and dates. Their digits say when a figure holds, and are not quantities themselves."""

import re
from dataclasses import dataclass
from functools import cache

from briefroom.text.patterns import any_of, blank, lazy
from briefroom.text.units import BASIS_POINT_WORDS, CURRENCY_NAMES, SCALE_WORDS

# Loading five locales for these would take longer than most checks. Spanish "ago" is left out, as an English word.
_MONTHS = (
    "january jan januar января январь янв janvier janv enero ene январе",
    "february feb februar февраля февраль февр février févr febrero феврале",
    "march mar märz марта март мар mars marzo марте",
    "april apr апреля апрель апр avril avr abril abr апреле",
    "may mai мая май mayo мае",
    "june jun juni июня июнь июн juin junio июне",
    "july jul juli июля июль июл juillet juil julio июле",
    "august aug августа август авг août agosto августе",
    "sept september sep сентября сентябрь сент septembre septiembre сентябре",
    "october oct oktober okt октября октябрь окт octobre octubre октябре",
    "november nov ноября ноябрь нояб novembre noviembre ноябре",
    "december dec dezember dez декабря декабрь дек décembre déc diciembre dic декабре",
)

_ORDINALS = {
    1: "first 1st erste ersten erstes premier 1er primer первом первый",
    2: "second 2nd zweite zweiten zweites deuxième segundo втором второй",
    3: "third 3rd dritte dritten drittes troisième tercer третьем третий",
    4: "fourth 4th vierte vierten viertes quatrième cuarto четвертом четвёртом четвертый",
}
_QUARTERS = {word: n for n, words in _ORDINALS.items() for word in words.split()}
YEAR = r"(?:19|20)\d\d"
"""A pattern for a year that a business text may speak of."""
_ANY_YEAR = r"(?:1[6-9]|20)\d\d"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9])"
_NUMBER_ENDS = r"(?![^\W_]|[.,:]\d|\s?%)"
_UNIT_WORDS = {*SCALE_WORDS, *CURRENCY_NAMES, *BASIS_POINT_WORDS, "mrd", "mio", "basis"}
_LONG_WORD = lazy(r"[^\W\d]{3,}")
_HINTS = {
    "year": lazy(_ANY_YEAR),
    "split_year": lazy(rf"{_ANY_YEAR}[/–-]"),
    "numeric": lazy(r"[-/.]\d\d?[-/.]\d"),
    "fiscal": lazy(r"q\s?\d|fy|gj|cy\s?\d"),
    "quarter": lazy(r"quart|viertel|trimestre|квартал"),
}


@dataclass(frozen=True, slots=True)
class DateMention:
    """A stretch of text that names a time. What it leaves open is 0."""

    start: int
    end: int
    year: int = 0
    month: int = 0
    day: int = 0
    quarter: int = 0


@cache
def month_numbers() -> dict[str, int]:
    return {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}


@cache
def _forms() -> list[tuple[str, re.Pattern[str]]]:
    """Ways to write a time, the most specific first, each with the kind of hint without which it is not tried."""
    month = r"(?P<name>[^\W\d]{3,10})\b\.?"
    day = rf"(?P<day>{_DAY})(?:st|nd|rd|th|er)?"
    year = rf"(?P<year>{_ANY_YEAR})"
    short_year = r"(?P<year>(?:19|20)?\d\d)"
    forms = [
        ("numeric", rf"{year}[-/](?P<month>[01]\d)[-/](?P<day>[0-3]\d)"),
        ("numeric", rf"{day}\.(?P<month>{_MONTH_NUMBER})\.{year}"),
        ("numeric", rf"(?P<month>{_MONTH_NUMBER})/{day}/{short_year}"),
        ("numeric", rf"{day}/(?P<month>{_MONTH_NUMBER})/{short_year}"),
        ("month", rf"{month}\s{{1,2}}{day}(?:[-–]{_DAY})?(?:\s?,\s{{0,2}}|\s{{1,2}}){year}"),
        ("month", rf"{day}\.?\s(?:de\s|of\s)?{month},?\s(?:de\s)?{year}"),
        ("month", rf"{month},?\s(?:de\s|of\s)?{year}"),
        ("month", rf"{month}\s{day}(?:[-–]{_DAY})?"),
        ("month", rf"{day}\.?\s(?:de\s|of\s)?(?-i:(?!may\b)){month}"),
        ("fiscal", rf"(?:Q(?P<quarter>[1-4])\s?(?:FY\s?|['’])|(?P<leading>[1-4])Q\s?){short_year}"),
        ("fiscal", r"Q(?P<quarter>[1-4])"),
        (
            "quarter",
            rf"(?P<ordinal>{any_of(_QUARTERS)})[\s-](?:fiscal\s)?(?:quarter|quartals?|vierteljahr|trimestre|квартале?)",
        ),
        ("fiscal", rf"(?:FY|GJ|CY)\s?['’]?(?:(?:19|20)?\d\d/)?{short_year}[AEF]?"),
        ("split_year", r"(?P<century>19|20)(?P<opening>\d\d)[/–-](?P<closing>\d\d)(?!-\d)"),
        ("year", rf"(?<![$€£¥])(?<![$€£¥]\s){year}[AEF]?"),
    ]
    return [(hint, re.compile(rf"(?<![^\W_])(?<!\d[.,]){form}{_NUMBER_ENDS}", re.IGNORECASE)) for hint, form in forms]


def read_dates(text: str) -> list[DateMention]:
    """Every year, quarter and date in the text, in order."""
    lowered = text.lower()
    hints = {name for name, hint in _HINTS.items() if hint.search(lowered)}
    if not month_numbers().keys().isdisjoint(_LONG_WORD.findall(lowered)):
        hints.add("month")
    dates = []
    for form in (form for hint, form in _forms() if hint in hints):
        if found := [_mention(match) for match in form.finditer(text) if _is_a_time(match)]:
            dates += found
            text = blank(text, [(date.start, date.end) for date in found])
    return sorted(dates, key=lambda date: date.start)


def _is_a_time(match: re.Match[str]) -> bool:
    """Not "page 12", and not the start of "2000 million"."""
    name = match.groupdict().get("name")
    following = match.string[match.end() : match.end() + 20].lower().split(maxsplit=1)
    is_amount = bool(following) and following[0].rstrip(".,;") in _UNIT_WORDS and match[0][-1].isdigit()
    if "closing" in match.groupdict() and match["century"] == "20" and match["closing"] < match["opening"]:
        return False  # 2024/04 is no year that ends in 2104.
    return not is_amount and (not name or name.lower() in month_numbers())


def _mention(match: re.Match[str]) -> DateMention:
    parts = {name: value for name, value in match.groupdict().items() if value}
    year = int(parts.get("year", 0))
    if "closing" in parts:  # The year 2023/24 goes by the year in which it ends.
        year = int(parts["century"] + parts["closing"]) + (100 if parts["closing"] < parts["opening"] else 0)
    elif "year" in parts and year < 100:
        year += 2000 if year < 70 else 1900
    month = month_numbers().get(parts.get("name", "").lower()) or int(parts.get("month", 0))
    quarter = _QUARTERS.get(parts.get("ordinal", "").lower()) or int(parts.get("quarter", parts.get("leading", 0)))
    return DateMention(match.start(), match.end(), year, month, int(parts.get("day", 0)), quarter)
