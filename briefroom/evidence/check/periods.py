"""When a figure holds, and a source's fiscal calendar, by which "Q2 2023" and "three months ended June 30" agree."""

import re
from calendar import month_name
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from briefroom.models import Period
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.figures import NUMBER_WORDS
from briefroom.text.patterns import blank, lazy

_LENGTHS = {
    3: r"three[- ]months?|3[- ]months|(?<!per )(?<!each )(?<!a )quarter\b(?! of (?:its|the|all))"
    r"|quarters(?= ended)|\b(?:1[2-46]|twelve|thirteen|sixteen)[- ]week",
    6: r"six[- ]months?|6[- ]months|(?:first|second|1st|2nd)[- ]half|\b(?:h[12]|[12]h)\b|half[- ]year"
    r"|(?:2[4-8]|twenty-six)[- ]week",
    9: r"nine[- ]months?|9[- ]months|\b9m\b|\b(?:3[69]|thirty-nine)[- ]week",
    12: r"twelve[- ]months|12[- ]months|years? (?:ended|ending|to(?!.date))\b|full[- ]year"
    r"|for the year\b(?!.to.date)|5[23] weeks ended",
}
_LENGTH = lazy("|".join(f"(?P<m{months}>{pattern})" for months, pattern in _LENGTHS.items()))
_MAY_HAVE_A_LENGTH = lazy(r"month|quarter|week|half|year|h[12]|[12]h|9m")
_TO_DATE = lazy(r"year[- ]to[- ]date|\bytd\b")
_QUARTER_AND_MORE = lazy(
    r"(?i)\b(?P<quarter>(?:three|3|thirteen|1[23])(?:-|[- ](?:month|week)s?(?: periods?)?)?"
    r"|(?:(?:first|second|third|fourth) )?(?:fiscal )?quarters?|q[1-4])(?: (?:of |ended )?[\w ,]{0,20}?\d{4},?)?"
    r" and (?:(?:in|for|during) )?(?:the )?(?P<longer>(?:first )?(?:six|nine|twelve|6|9|12)[- ]months?"
    r"|(?:twenty-six|thirty-nine|2[4-8]|3[69]|5[23])[- ]weeks?|first[- ]half|h1|year[- ]to[- ]date|ytd"
    r"|(?:full[- ]|fiscal )year|year(?= ended))\b(?: periods?)?"
)
_OPENS_A_SUBJECT = lazy(
    r"(?: (?!of |end|to |compared|versus|as |which |that )[\w-]+){1,3} (?:was|were|rose|fell|grew)\b"
)
_COUNT = r"(\d\d?|two|three|four|five|six|seven|eight|nine|ten|twelve)"
_YEARS = lazy(rf"(?i)\b{_COUNT}[- ]years?\b")
DURATION = lazy(
    rf"(?i)\b(?:{_COUNT}|thirteen|twenty-six|thirty-nine)[- ]"
    r"(?:years?\b|(?:months?|weeks?)(?= end| fiscal| to\b| of (?:fiscal|fy|20)| per))"
    r"|(?<=next )\d\d? months|\b(?:three|six|nine|twelve)[- ]months?\b"
)
_RUN_OF_YEARS = lazy(r"\b(?:FY ?(?:20)?|20)(\d\d)[-–](?:FY)?(\d\d)\b(?![-–/]\d)")
_SECOND_HALF = lazy(r"(?i)(?:second|2nd)[- ]half|\b(?:h2|2h)\b")
_YEAR_END = lazy(r"(?i)\b(?:end|close) of\b|year[- ]end\b|\bended (?:fiscal|fy|20)")
_FISCAL = lazy(r"(?i)fiscal|\bfy|geschäftsjahr|financial year")
YEAR_BEFORE = lazy(
    r"(?i)\b(?:(?:a|one|the) year (?:earlier|ago|before)|(?:prior|previous|last|preceding)[- ](?:fiscal )?year"
    r"|year[- ]ago|vorjahr\w*|годом ранее)"
)
_YEAR_ENDED = lazy(r"(?i)(?:year|twelve months|5[23] weeks) ended:?\s{1,3}([^\n|]{6,22})")
_QUARTER_ENDED = lazy(r"(?i)(?:three months|quarter(?:ly period)?|\b1[2-46] weeks\)?),? ended:?\s{1,3}([^\n|]{6,22})")
_LONGER_ENDED = lazy(r"(?i)(?:six|nine|2[4-8]|3[69]) (?:months|weeks) ended")
_ANNUAL = lazy(r"(?i)annual report|10-K|20-F|geschäftsbericht|годовой отч|full[- ]year|fiscal year ended")
_OPENING = 1200
_LONGEST_TITLE = 130
_COVER = 6000


@dataclass(frozen=True, slots=True)
class When:
    """What is left open is 0."""

    year: int = 0
    quarter: int = 0
    """The quarter in which it ends."""
    months: int = 0
    """Its length. A day has none."""
    end: int = 0
    """The month in which it ends, counted from the year 0."""
    is_fiscal: bool = False
    """The year is the company's own, and no calendar year."""
    years_back: int = 0
    """For "a year earlier", until the year is known."""
    is_inferred: bool = False
    label: str = ""
    is_to_date: bool = False
    """For "year to date", until a source's calendar tells its length."""

    def __bool__(self) -> bool:
        return bool(self.year or self.quarter or self.months or self.is_to_date)

    def __str__(self) -> str:
        if self.label or (self.is_fiscal and self.months in (0, 12)):
            return self.label or f"fiscal {self.year}"
        if self.end:
            month = f"{month_name[self.end % 12 + 1]} {self.end // 12}"
            return f"the {self.months} months to {month}" if self.months else month
        parts = {3: f"Q{self.quarter}" if self.quarter else "a quarter", 6: "a half-year", 9: "nine months"}
        part = parts.get(self.months, "" if self.year else "the year")
        return f"{part}{' of' * (self.months in (6, 9) or ' ' in part)} {self.year}".strip() if self.year else part

    @property
    def order(self) -> tuple[int, int, int]:
        return self.year, self.quarter or 4, self.end

    def earlier(self, years: int = 1) -> "When":
        if not self.year:
            return replace(self, years_back=years, label="")
        return replace(self, year=self.year - years, end=self.end and self.end - 12 * years, label="")

    def within(self, frame: "When") -> "When":
        """With what it leaves open taken from a heading or a table's caption."""
        if self.year:
            takes_length = (
                not (self.months or self.is_to_date) and frame.months and not (self.quarter and frame.months == 12)
            )
            return replace(self, months=frame.months, quarter=self.quarter or frame.quarter) if takes_length else self
        if not self:
            return frame.earlier(self.years_back) if self.years_back else frame
        return replace(self, year=frame.year and frame.year - self.years_back, is_fiscal=frame.is_fiscal, label="")

    def as_long_as(self, other: "When") -> "When":
        return replace(self, months=other.months, quarter=other.quarter or self.quarter)

    def clashes(self, given: "When") -> bool:
        """Whether a claim's time cannot be that of a source's figure."""
        if self.months and given.months and self.months != given.months:
            return True
        if self.end and given.end and self.months and given.months:
            return abs(self.end - given.end) > 1
        if self.end and given.end:
            return not 0 <= self.end - given.end < (self.months if self.months and not given.months else 1)
        if self.quarter and given.quarter and self.quarter != given.quarter:
            return True
        may_be_calendar_year = given.end and not self.is_fiscal and not (given.is_fiscal and given.label[:1] != "Q")
        # Without a calendar, a quarter that ends in December may be the first of the next fiscal year.
        may_be_next = given.end and not given.quarter and self.quarter and given.end % 12 >= 3 * self.quarter + 3
        years = (given.year + bool(may_be_next), given.year, given.end // 12 if may_be_calendar_year else 0)
        return bool(self.year and given.year) and self.year not in years


UNDATED = When()


def dates_in(text: str) -> list[DateMention]:
    """With both ends of a run of years, as in "FY22-24"."""
    runs = [run for run in _RUN_OF_YEARS.finditer(text) if int(run[2]) - int(run[1]) > 1]
    dates = read_dates(blank(text, [run.span() for run in runs], " "))
    dates += [DateMention(run.start(), run.end(1), 2000 + int(run[1])) for run in runs]
    dates += [DateMention(run.end(1), run.end(), 2000 + int(run[2])) for run in runs]
    return sorted(dates, key=lambda date: date.start)


def without_dates(text: str) -> str:
    return blank(text, [(date.start, date.end) for date in dates_in(text)], " ")


def years_in(text: str) -> int:
    """3 for "over three years"."""
    found = _YEARS.search(text)
    return int(NUMBER_WORDS.get(found[1].lower()) or found[1]) if found else 0


def read_times(text: str, dates: Sequence[DateMention] | None = None) -> list[When]:
    """One for each year or date that a short stretch of text names. They share its quarter and its length."""
    dates = read_dates(text) if dates is None else dates
    lowered = text.lower()
    length = _LENGTH.search(lowered) if _MAY_HAVE_A_LENGTH.search(lowered) else None
    months = int(str(length.lastgroup)[1:]) if length else 0
    quarter = next((date.quarter for date in dates if date.quarter), 0)
    months = 3 if quarter else months
    is_to_date = not months and bool(_TO_DATE.search(lowered))
    if months in (6, 9):
        quarter = 4 if _SECOND_HALF.search(text) else months // 3
    elif not months and ("end" in lowered or "close" in lowered) and _YEAR_END.search(text):
        quarter = 4
    is_fiscal = bool(_FISCAL.search(text))
    # A heading may give the day apart from its years: "December 31," above "2024" and "2023".
    day = next((date for date in dates if date.day and not date.year), None)
    times, last = [], None
    for date in (date for date in dates if date.year):
        # In "June 30, 2025 and 2024", the day is that of both years.
        day = last if last and last.day and date.start - last.end == len(" and ") else day
        month, number = (date.month, date.day) if date.month or not day else (day.month, day.day)
        last = date
        # A year of 52 weeks ends near the end of a month, at times just after it.
        end = month and date.year * 12 + month - 1 - (0 < number <= 7)
        is_dated_length = end and months in (6, 9)
        times.append(
            When(date.year, 0 if is_dated_length else date.quarter or quarter, months, end, is_fiscal and not end)
        )
    if len(times) == 2 and bool(times[0].end) != bool(times[1].end) and "(" in text:
        # "FY2024 (year ended 2025-02-02)" is one time.
        named, dated = sorted(times, key=lambda when: bool(when.end))
        return [replace(named, end=dated.end, is_fiscal=True)]
    if not times and (months or quarter or is_to_date):
        times = [When(0, quarter, months, years_back=int(bool(YEAR_BEFORE.search(text))))]
    return [replace(when, is_to_date=True) for when in times] if is_to_date else times


class TwoPeriods(NamedTuple):
    """A quarter and a longer period that ends with it, as in "the three and six months ended June 30, 2025"."""

    start: int
    end: int
    quarter: When
    longer: When

    @property
    def either(self) -> When:
        return replace(self.quarter, months=0)


def two_periods_in(text: str, dates: Sequence[DateMention]) -> list[TwoPeriods]:
    found, may_have_any = [], " and " in text and _MAY_HAVE_A_LENGTH.search(text.lower())
    for match in _QUARTER_AND_MORE.finditer(text) if may_have_any else ():
        # In "$5m in Q4 and full-year sales were $20m", the "and" joins two statements.
        joins_statements = re.search(r"[$€£]\d|\d%", text[: match.start()]) and _OPENS_A_SUBJECT.match(
            text, match.end()
        )
        if joins_statements or text.endswith(("between the ", "Between the "), 0, match.start()):
            continue
        near = (
            one for one in dates if one.year and match.start() <= one.start <= match.end() + len(" of fiscal year ")
        )
        dated = next((text[min(one.start, match.end()) : one.end] for one in near), "")
        name = match["quarter"] if time_of(match["quarter"]).quarter else "quarter"
        quarter, longer = time_of(f"{name} {dated}"), time_of(f"{match['longer']} {dated}")
        months = longer.months or (3 * quarter.quarter if longer.is_to_date else 12)
        quarter = replace(quarter, quarter=quarter.quarter or (0 if quarter.end else months // 3))
        found.append(TwoPeriods(*match.span(), quarter, replace(quarter, months=months, is_to_date=not months)))
    return found


@lru_cache(maxsize=20_000)
def time_of(text: str) -> When:
    """The time of a heading. One that names several years tells only their length."""
    times = read_times(text[:300])
    if len({when.year for when in times}) > 1:
        return When(0, times[0].quarter, times[0].months)
    return times[0] if times else UNDATED


def when_of(period: Period) -> When:
    named = time_of(period.label)
    end = period.end.year * 12 + period.end.month - 1 - (period.end.day <= 7) if period.precision != "year" else 0
    months = {"year": 12, "ttm": 12, "quarter": 3}.get(period.kind, 0)
    quarter = named.quarter if named.quarter or period.kind not in ("day", "year") else 4
    is_fiscal = "FY" in period.label
    return When(named.year or period.end.year, quarter, months, end, is_fiscal, label=period.label)


@dataclass(frozen=True, slots=True)
class Calendar:
    last_month: int = 0
    """Of the fiscal year; 0 if the source does not tell."""
    lag: int = 0
    """1 where fiscal 2024 ends early in 2025."""
    own: When = UNDATED
    """The period that the source reports on."""

    def place(self, when: When) -> When:
        """With the fiscal year and quarter of its date."""
        if not when.end or when.is_fiscal or not self.last_month:
            return when
        to_go = (self.last_month - 1 - when.end) % 12
        # Twelve or thirteen weeks may end in the first days or in the middle of the month after.
        to_go = -1 if to_go == 11 and when.months else to_go
        year = (when.end + to_go) // 12 - self.lag
        return replace(when, year=year, quarter=4 - (to_go + bool(when.months)) // 3 % 4)

    def of_source(self, when: When) -> When:
        """A figure with no year is taken to be of the source's own period, and a bare year of a report is whole."""
        when = self._with_length(when)
        if not when.year and self.own.year:
            alike = when.months in (0, self.own.months) and when.quarter in (0, self.own.quarter)
            own = self.own if alike else When(self.own.year, when.quarter, when.months, is_fiscal=True)
            return replace(own.earlier(when.years_back), is_inferred=True)
        when = self.place(when)
        return replace(when, months=12) if self.own.months != 3 and _is_bare_year(when) else when

    def is_ahead(self, when: When) -> bool:
        """Whether a year or a quarter ends after the source's own period. A day may be that of a later event."""
        if when.months == 3 and not when.quarter:
            return when.year > self.own.year > 0
        is_period = when.year and (when.months or (when.is_fiscal and not when.end))
        return (
            bool(is_period and self.own.year)
            and when.order[:2] > self.own.order[:2]
            and bool(when.months or when.year > self.own.year)
        )

    def _with_length(self, when: When) -> When:
        if not when.is_to_date:
            return when
        quarter = self.place(when).quarter or self.own.quarter
        return replace(when, quarter=quarter, months=3 * quarter, is_to_date=not quarter)

    def of_claim(self, when: When) -> When:
        when = self._with_length(when)
        return replace(when, months=12) if _is_bare_year(when) else self.place(when)


def _is_bare_year(when: When) -> bool:
    return bool(when.year) and not (when.months or when.quarter or when.end or when.is_to_date)


def read_calendar(title: str, text: str) -> Calendar:
    opening = f"{title}\n{text[:_OPENING]}"
    named = read_dates(opening)
    quarter = next((date for date in named if date.quarter), None)
    is_quarterly = (
        quarter and quarter.quarter < 4 and not _ANNUAL.search(opening, 0, quarter.start)
    ) or "10-Q" in opening
    if is_quarterly and (end := _latest_end(_QUARTER_ENDED, text)):
        number = _quarters_so_far(text) or (quarter.quarter if quarter else _usual_quarter(text))
        last = end + 3 * (4 - number)
        calendar = Calendar(last % 12 + 1, _lag(last, text)) if number else Calendar()
        return replace(calendar, own=calendar.place(When(end // 12, 0, 3, end)))
    if is_quarterly and quarter:
        year = next((date.year for date in named if date.year and date.start >= quarter.start), 0)
        return Calendar(own=When(year, quarter.quarter, 3))
    if end := _latest_end(_YEAR_ENDED, f"{title}\n{text[:_COVER]}") or _latest_end(_YEAR_ENDED, text):
        calendar = Calendar(end % 12 + 1, _lag(end, text))
        titles = " ".join(line for line in opening.split("\n") if len(line) < _LONGEST_TITLE and "|" not in line)
        is_report = _ANNUAL.search(titles) or (quarter and quarter.start < _LONGEST_TITLE * 2)
        return replace(calendar, own=calendar.place(When(end // 12, 0, 12, end))) if is_report else calendar
    heading = f"{title} {text.lstrip()[:200].partition(chr(10))[0]}"
    years = {date.year for date in read_dates(heading)} - {0}
    return Calendar(own=When(min(years), 0, 12)) if len(years) == 1 and _ANNUAL.search(heading) else Calendar()


def _latest_end(pattern: re.Pattern[str], text: str) -> int:
    """The latest of those that it names often. A report mentions the coming year's end too, but seldom."""
    ends = Counter(time_of(ended).end for ended in pattern.findall(text))
    ends.pop(0, None)
    return max((end for end, count in ends.items() if 6 * count >= max(ends.values())), default=0)


def _quarters_so_far(text: str) -> int:
    """A report with many columns for six or nine months is for that quarter, whichever it names most."""
    lengths = Counter(time_of(words).months for words in _LONGER_ENDED.findall(text))
    months = max((6, 9), key=lengths.__getitem__)
    return months // 3 if lengths[months] > 2 else 0


def _usual_quarter(text: str) -> int:
    named = Counter(re.findall(r"(?i)\b(first|second|third) quarter", text.lower()))
    return ("first", "second", "third").index(named.most_common(1)[0][0]) + 1 if named else 0


def _lag(end: int, text: str) -> int:
    """A year that ends in January may be named for either year. The one that the source uses most is its own."""
    named = Counter(re.findall(r"(?i)fiscal (?:year )?(\d{4})", text)) if end % 12 < 2 else Counter[str]()
    return int(named[str(end // 12 - 1)] > 2 * named[str(end // 12)])
