"""Years, quarters and dates, in running text and in a spreadsheet's cells."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any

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
_DIGIT = lazy(r"\d")
_LONG_WORD = lazy(r"[^\W\d]{3,}")
_HINTS = {
    "year": lazy(_ANY_YEAR),
    "split_year": lazy(rf"{_ANY_YEAR}[/–-]"),
    "numeric": lazy(r"[-/.]\d\d?[-/.]\d"),
    "fiscal": lazy(r"q\s?\d|fy|gj|cy\s?\d"),
    "quarter": lazy(r"quart|viertel|trimestre|квартал"),
}

_YEAR_LAST = lazy(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4})\b")
_YEAR_FIRST = lazy(r"(\d{4})[./-](\d{1,2})[./-](\d{1,2})(?!\d)")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_EXCEL_DAYS = range(29_000, 74_000)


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
        ("split_year", r"(?:(?:FY|GJ)\s?)?(?P<century>19|20)(?P<opening>\d\d)[/–-](?P<closing>\d\d)(?!-\d)"),
        ("fiscal", rf"(?:FY|GJ|CY)\s?['’]?(?:(?:19|20)?\d\d/)?{short_year}[AEF]?"),
        ("year", rf"(?<![$€£¥])(?<![$€£¥]\s){year}[AEF]?"),
    ]
    return [(hint, lazy(rf"(?<![^\W_])(?<!\d[.,]){form}{_NUMBER_ENDS}", re.IGNORECASE)) for hint, form in forms]


def read_dates(text: str) -> list[DateMention]:
    """Every year, quarter and date in the text, in order."""
    lowered = text.lower()
    if not _DIGIT.search(text) and not _HINTS["quarter"].search(lowered):
        return []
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


def day_comes_first(values: Iterable[Any]) -> bool | None:
    """What a column's dates show: 15/03/2024 settles 01/02/2024 too."""
    dates = filter(None, (_YEAR_LAST.match(value.strip()) for value in values if isinstance(value, str)))
    shown = {int(found[1]) > 12 for found in dates if max(int(found[1]), int(found[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


def read_day(value: Any, day_first: bool | None) -> date | None:
    """The date in a cell. One that can be read in two ways, as 01/02/2024, is not guessed."""
    text = str(value)[:60]
    with suppress(ValueError):
        if found := _YEAR_FIRST.match(text):
            return date(*map(int, found.groups()))
        if found := _YEAR_LAST.match(text):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            must_be_day_first = found[2] == "." or first == second or first > 12
            if must_be_day_first or (day_first and second <= 12):
                return date(year, second, first)
            return date(year, first, second) if second > 12 or day_first is False else None
        if text.isdecimal():
            return _EXCEL_DAY_ZERO + timedelta(int(text)) if int(text) in _EXCEL_DAYS else date.fromisoformat(text)
        return _with_month_name(text)
    return None


def _with_month_name(text: str) -> date | None:
    dates = read_dates(text.replace("-", " "))
    if len(dates) == 1 and (found := dates[0]).year and found.month and found.day:
        return date(found.year, found.month, found.day)
    return None
