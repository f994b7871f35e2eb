"""When a figure holds."""

import calendar
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from briefroom.text.dates import DateMention
from briefroom.text.patterns import lazy

_LENGTHS = {
    3: lazy(
        r"\b(?:three[\s-]months?|(?<!\ba )(?<!one[ -])quarter(?!s(?! ended))|quartal|vierteljahr"
        r"|trimest|квартал|[1-4]q|q[1-4]|1[34] weeks)",
        re.IGNORECASE,
    ),
    6: lazy(r"\b(?:six[\s-]months?|(?:first|second)[\s-]half|half[\s-]year|h[12]\b|halbjahr)", re.IGNORECASE),
    9: lazy(r"\bnine[\s-]months?", re.IGNORECASE),
    12: lazy(
        r"\b(?:years? (?:ended|ending|to (?!date))|full[\s-]year|annual(?:ly)?\b|twelve[\s-]months|for the year\b)",
        re.IGNORECASE,
    ),
}
_LENGTH_HINTS = ("month", "q", "viertel", "trimest", "квартал", "weeks", "hal", "h1", "h2", "year", "annual")


@dataclass(frozen=True, slots=True)
class TimeScope:
    periods: tuple[DateMention, ...] = ()
    length: int = 0
    """In months; 0 where the text does not say."""
    inferred: bool = False
    """The periods come from the surroundings, not from beside the figure."""
    borrowed: bool = False
    """They come from another statement in the same sentence."""
    shared: bool = False
    """They come from an earlier figure of the same statement."""

    @property
    def years(self) -> frozenset[int]:
        return frozenset(period.year for period in self.periods if period.year)

    @property
    def year(self) -> int:
        return max(self.years, default=0)

    @property
    def quarters(self) -> frozenset[int]:
        return frozenset(period.quarter for period in self.periods if period.quarter)

    @property
    def months(self) -> frozenset[int]:
        return frozenset(period.month for period in self.periods if period.month)

    def within(self, wider: "TimeScope", *, inferred: bool = False) -> "TimeScope":
        """This time, with what it leaves open taken from a wider context."""
        if self.years:
            return TimeScope(self.periods, self.length or wider.length, self.inferred)
        periods = tuple(period for period in wider.periods if period.year or not self.periods)
        return TimeScope(self.periods + periods, self.length or wider.length, inferred or wider.inferred)

    def years_only(self) -> "TimeScope":
        return TimeScope(tuple(replace(period, month=0, day=0) for period in self.periods))

    def a_year_earlier(self) -> "TimeScope":
        periods = (replace(period, year=max(period.year - 1, 0), day=0) for period in self.periods)
        return TimeScope(tuple(periods), self.length, inferred=True)

    def clashes(self, other: "TimeScope") -> bool:
        if self.length and other.length and self.length != other.length:
            return True
        years = other.years
        if self.quarters and not other.quarters:
            # The first quarter of fiscal 2024 may end in December 2023.
            months_left = 3 * (4 - min(self.quarters))
            years |= {year + 1 for year in years if any(month + months_left > 12 for month in other.months)}
        pairs = ((self.years, years), (self.quarters, other.quarters))
        if any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in pairs):
            return True
        dated = [(ours, theirs) for ours in self.periods for theirs in other.periods if ours.month and theirs.month]
        return bool(dated) and not other.inferred and not any(same_time(*pair) for pair in dated)

    def includes(self, other: "TimeScope") -> bool:
        """This is a stretch of months with a known end, and the other is a day in it."""
        ends = [period.year * 12 + period.month for period in self.periods if period.year and period.month]
        days = [period.year * 12 + period.month for period in other.periods if period.year and period.month]
        return not other.length and any(0 <= end - day < self.length for end in ends for day in days)

    def follows(self, other: "TimeScope") -> bool:
        ours, theirs = (max(((p.year, p.month, p.day) for p in when.periods), default=()) for when in (self, other))
        return ours > theirs

    def __str__(self) -> str:
        dates = [f"{p.year}-{p.month:02}-{p.day:02}" for p in self.periods if p.year and p.day]
        dates = dates or [f"{calendar.month_name[p.month]} {p.year}" for p in self.periods if p.year and p.month]
        years = " and ".join(dict.fromkeys(dates) or map(str, sorted(self.years)))
        if self.quarters:
            return f"Q{min(self.quarters)} {years}".strip()
        part = {3: "a quarter", 6: "a half year", 9: "nine months"}.get(self.length)
        return f"{part} ({years})" if part and years else part or years


def when_of(text: str, periods: Iterable[DateMention]) -> TimeScope:
    lowered = text.lower()
    hinted = any(map(lowered.__contains__, _LENGTH_HINTS))
    lengths = [months for months, pattern in _LENGTHS.items() if hinted and pattern.search(lowered)]
    return TimeScope(tuple(periods), lengths[0] if len(lengths) == 1 else 0)


def names_a_quarter(text: str) -> bool:
    return bool(_LENGTHS[3].search(text))


def same_time(one: DateMention, other: DateMention) -> bool:
    """They differ in nothing that both of them state."""
    pairs = ((one.year, other.year), (one.month, other.month), (one.day, other.day), (one.quarter, other.quarter))
    return all(ours == theirs or not ours or not theirs for ours, theirs in pairs)
