"""What a printed table may leave unsaid: the unit of its amounts, and the day on which its years end."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property

from briefroom.finance.calendar import YEAR_DAYS, calendar_year
from briefroom.finance.printed.headers import Column
from briefroom.finance.printed.tables import PrintedTable, own_scale
from briefroom.models import Document, Period
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.patterns import lazy
from briefroom.text.units import SCALE, Unit, currency_in, currency_named, split_unit, unit_notes

_LONGEST_NOTE = 160
_MOST_OTHER_WORDS = 6
_YEAR_ENDS = lazy(
    r"(?:years? end(?:ed|ing)|geschäftsjahr\w* zum|jahr\w* zum|exercice clos (?:le|au)|terminado (?:el|a)l?"
    r"|закончивш\w+|оканчивающ\w+)\W{1,3}(.{6,22})",
    re.I,
)
# "$" and "¥" stand for several currencies, and the notes say which.
_PRESENTED_IN = lazy(
    r"(?:presented|expressed|stated|reported|amounts|figures|thousands|millions) (?:are )?(?:in|of) (?:\w+s of )?"
    r"((?:[A-Z][\w.]+ ){1,2}\w+|Renminbi)"
)
# These would mean too much else in running text.
_LOCAL_SIGNS = {"RM": "MYR", "Rp": "IDR", "R": "ZAR", "N": "NGN", "₦": "NGN", "₱": "PHP", "won": "KRW", "Baht": "THB"}
_LOCAL_SIGN = lazy(
    rf"(?<![\w&])({'|'.join(_LOCAL_SIGNS)})(?= ?['’‘]?(?:000|m\b|[mb]illion|[Tt]housand))|(?<=s of )(?:won|Baht)\b"
)
_LEAST_IN_WHOLE_UNITS = 100_000
_SHARED_SIGNS = {"USD": re.compile(r"U\.?S\.?\s?(?:\$|D|dollar)", re.I), "JPY": re.compile("yen|JPY", re.I)}
_SCALE_WORD = lazy(rf"(?<![^\W_]){SCALE}(?![^\W_])")
_NAMES_A_SCALE = lazy(rf"{_SCALE_WORD.pattern}|(?<![\d,.])000(?!\d)")
_BEFORE_EXCEPTIONS = lazy(r"(?i)\b(?:except|außer|sauf|excepto|кроме|за исключением)\b.*")


class ReportDefaults:
    def __init__(self, pages: Sequence[Document]) -> None:
        self._pages = pages

    def unit(self, table: PrintedTable) -> Unit | None:
        """None unless the currency is stated, and either a scale is or nothing hints at one."""
        near = [*(column.text for column in table.columns), *reversed(table.above), *table.below]
        near = [_with_codes(_BEFORE_EXCEPTIONS.sub("", line)) for line in near if len(line) <= _LONGEST_NOTE]
        cells = [cell for row in table.rows for cell in row.cells]
        own = [*(column.unit for column in table.columns), Unit(max(map(own_scale, cells), default=0))]
        around = [unit for line in near for unit in _units_in(line)]
        on_the_page = [unit for line in table.page_lines if len(line) <= _LONGEST_NOTE for unit in unit_notes(line)]
        if not any(unit.currency for unit in own):
            around, on_the_page = self._without_translations(table, around, on_the_page)
        stated = [*own, *around]
        if not any(unit.currency for unit in stated) and len({unit.scale for unit in on_the_page}) == 1:
            stated += on_the_page
        scale = next((unit.scale for unit in stated if unit.scale), 0)
        currency = next((unit.currency for unit in stated if unit.currency), None)
        currency = currency or currency_in(" ".join(cells)) or (self._usual_currency if scale else None)
        if not currency or (not scale and self._may_be_scaled(table, near)):
            return None
        written = " ".join(near)
        if currency in _SHARED_SIGNS and not _SHARED_SIGNS[currency].search(written):
            currency = _presented_in(written) or self._presentation_currency or currency
        return Unit(scale, currency)

    def _may_be_scaled(self, table: PrintedTable, near: list[str]) -> bool:
        """A note may have been missed: amounts are small, in a report that speaks of millions."""
        largest = max((abs(value) for row in table.rows for value in row.values if value), default=0)
        is_small = largest < _LEAST_IN_WHOLE_UNITS and any(_SCALE_WORD.search(page.text) for page in self._pages)
        return is_small or any(_NAMES_A_SCALE.search(line) for line in near[: len(table.columns) + 4])

    def _without_translations(self, table: PrintedTable, *found: list[Unit]) -> list[list[Unit]]:
        """Beside its own figures a report may give the latest year in dollars, under a note of its own."""
        named = {unit.currency for units in (*found, table.header_units) for unit in units} - {None}
        is_translated = len(named) > 1 or (table.header_units and named != {self._usual_currency})
        own = (None, self._usual_currency) if is_translated else (None, *named)
        return [[unit for unit in units if unit.currency in own] for units in found]

    @cached_property
    def usual_year_end(self) -> tuple[int, int] | None:
        stated = (
            found for page in self._pages for text in _YEAR_ENDS.findall(page.text) for found in read_dates(text)[:1]
        )
        days = Counter((found.month, found.day) for found in stated if found.day)
        return max(days, key=days.__getitem__, default=None)

    @cached_property
    def _usual_currency(self) -> str | None:
        """That of most of the report's notes on units, or else the one that it names most often."""
        text = "\n".join(page.text for page in self._pages)
        lines = (line for line in text.split("\n") if len(line) <= 2 * _LONGEST_NOTE and _NAMES_A_SCALE.search(line))
        noted = Counter(unit.currency for line in lines for unit in unit_notes(line) if unit.currency)
        return max(noted, key=noted.__getitem__, default=None) or self._presentation_currency or currency_in(text)

    @cached_property
    def _presentation_currency(self) -> str | None:
        return _presented_in("\n".join(page.text for page in self._pages))


def _units_in(line: str) -> list[Unit]:
    """A note such as "(in millions)", and then what a short line names as a heading would: "Unit: тыс. руб."."""
    rest, named = split_unit(line)
    is_a_heading = named.currency and len(rest.split()) <= _MOST_OTHER_WORDS and not re.search(r"[1-9]\d*[.,]?\d", rest)
    return [*unit_notes(line), *([named] if is_a_heading else [])]


def _presented_in(text: str) -> str | None:
    names = (name.replace("United States", "US").replace("U.S.", "US") for name in _PRESENTED_IN.findall(text))
    named = Counter(filter(None, (currency_named(name) or currency_named(name.removesuffix("s")) for name in names)))
    return max(named, key=named.__getitem__, default=None)


def _with_codes(text: str) -> str:
    """Two columns' signs may have run together, as in "££"."""
    return _LOCAL_SIGN.sub(lambda sign: f"{_LOCAL_SIGNS[sign[0]]} ", re.sub(r"([$€£])\1+", r"\1", text))


def last_day(table: PrintedTable, column: Column) -> date | None:
    """By its heading, by another column's, or by the title. None if they give only the year."""
    titles = [line for line in reversed(table.caption) if len(line) <= _LONGEST_NOTE]
    dated: list[Column | DateMention] = [
        *table.columns,
        *(found for line in titles for found in reversed(read_dates(line)) if found.day),
    ]
    days = sorted((one for one in dated if one.month), key=lambda one: one.year != column.year)
    return day_in(column.year, days[0].month, days[0].day) if days else None


def day_in(year: int, month: int, day: int) -> date:
    """With no day, or one that the month lacks in this year, its last."""
    days = monthrange(year, month)[1]
    return date(year, month, min(day or days, days))


def fiscal_year(end: date, earlier_ends: Sequence[date], number: int | None = None) -> Period:
    """It starts after the year before, or else, if it ends with a month, twelve months earlier."""
    before = next((day for day in earlier_ends if (end - day).days in YEAR_DAYS), None)
    following = end + timedelta(days=1)
    start = following.replace(year=following.year - 1) if following.day == 1 else None
    start = before + timedelta(days=1) if before else start
    return Period(start=start, end=end, label=f"FY{number or calendar_year(end)}", kind="year")
