"""Dates as spreadsheets write them. One that can be read in two ways is not guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from briefroom.text.dates import read_dates

_YEAR_LAST = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4})\b")
_YEAR_FIRST = re.compile(r"(\d{4})[./-](\d{1,2})[./-](\d{1,2})(?!\d)")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_EXCEL_DAYS = range(29_000, 74_000)


def day_comes_first(values: Iterable[Any]) -> bool | None:
    """What a column's dates show: 15/03/2024 settles 01/02/2024 too."""
    dates = filter(None, (_YEAR_LAST.match(value.strip()) for value in values if isinstance(value, str)))
    shown = {int(found[1]) > 12 for found in dates if max(int(found[1]), int(found[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


def read_day(value: Any, day_first: bool | None) -> date | None:
    text = str(value)[:60]
    with suppress(ValueError):
        if found := _YEAR_FIRST.match(text):
            return date(*map(int, found.groups()))
        if found := _YEAR_LAST.match(text):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            if found[2] == "." or first == second or first > 12 or (day_first and second <= 12):
                return date(year, second, first)
            return date(year, first, second) if second > 12 or day_first is False else None
        if text.isdecimal():
            return _EXCEL_DAY_ZERO + timedelta(int(text)) if int(text) in _EXCEL_DAYS else date.fromisoformat(text)
        return _with_month_name(text)
    return None


def _with_month_name(text: str) -> date | None:
    periods = read_dates(text.replace("-", " "))
    if len(periods) == 1 and (period := periods[0]).year and period.month and period.day:
        return date(period.year, period.month, period.day)
    return None
