"""Which periods are asked for: "annual", "quarterly", "ttm", "FY2023", "Q3 2025", "2021-2023" or "last 8 quarters"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from briefroom.models import InputError, Period, PeriodKind
from briefroom.text.dates import YEAR
from briefroom.text.figures import NUMBER_WORDS
from briefroom.text.patterns import any_of, lazy

MAX_PERIODS = 80
_OPEN_ENDED_YEARS = MAX_PERIODS // 2
"""How many years "since 2021" stands for."""
_YEAR = rf"(?:(?:fiscal(?: year)?|FY) ?)?(?P<year>{YEAR})\b|FY ?'?(?P<short>\d\d)\b"
_QUARTERS = r"quarter(?:s|ly)?|quartale?n?|trimestres?|trimestriel|квартал\w*"
_YEARS = r"years?|annual(?:ly)?|yearly|jahren?|ans|années|años|лет|года"
_PHRASE = lazy(
    rf"\b(?:(?P<ttm>ttm|ltm|(?:trailing|last) (?:twelve|12)[ -]months?)\b"
    rf"|Q(?P<quarter>[1-4])\b|(?P<ordinal>first|second|third|fourth)[ -]quarter\b"
    rf"|(?:(?P<count>\d\d?|{any_of(NUMBER_WORDS)})[ -](?:(?:fiscal|financial) )?)?"
    rf"(?:(?P<quarters>{_QUARTERS})|(?P<years>{_YEARS}))\b"
    rf"|(?P<range>(?:to|through|bis) |(?<=\d) ?[-–] ?|since )?(?:{_YEAR}))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class PeriodSelection:
    kind: PeriodKind = "year"
    years: tuple[int, ...] = ()
    """By the company's own labels."""
    quarter: int | None = None
    last: int | None = None

    def __str__(self) -> str:
        """`read_selection` reads it back, but for `last`."""
        kind = f"Q{self.quarter}" if self.quarter else {"quarter": "quarterly", "ttm": "ttm"}.get(self.kind, "")
        return f"{kind} {self._years_in_words()}".strip() or "annual"

    def _years_in_words(self) -> str:
        if len(self.years) < 3 or self.years != tuple(range(self.years[0], self.years[-1] + 1)):
            return " ".join(map(str, self.years))
        return f"since {self.years[0]}" if len(self.years) == _OPEN_ENDED_YEARS else f"{self.years[0]}-{self.years[-1]}"

    def choose(self, periods: Sequence[Period], default_last: int) -> list[Period]:
        """`periods` are of this kind, oldest first."""
        named = [
            period
            for period in periods
            if (not self.years or int(period.label[-4:]) in self.years)
            and (not self.quarter or f"Q{self.quarter} " in period.label)
        ]
        return named[-(self.last or (len(named) if self.years else default_last)) :]


def find_selection(text: str) -> tuple[PeriodSelection | None, list[tuple[int, int]]]:
    """The periods that a text names, if any, and where those words stand."""
    found, quarters, matches = PeriodSelection(), set(), list(_PHRASE.finditer(text))
    for match in matches:
        if match["ttm"]:
            found = replace(found, kind="ttm")
        elif match["quarter"] or match["ordinal"]:
            number = match["quarter"] or ["first", "second", "third", "fourth"].index(match["ordinal"].lower()) + 1
            quarters.add(int(number))
            found = replace(found, kind="quarter" if found.kind == "year" else found.kind)
        elif unit := match["quarters"] or match["years"]:
            found = replace(found, kind="quarter" if match["quarters"] else found.kind, last=_count(match, unit))
        else:
            found = replace(found, years=_with_year(found.years, match))
    # For "Q1 and Q2", every quarter is better than only the one that was named last.
    found = replace(found, quarter=quarters.pop()) if len(quarters) == 1 else found
    return found if matches else None, [match.span() for match in matches]


def read_selection(period: str | None, last: int | None = None) -> PeriodSelection:
    """For an argument, which must name periods and nothing else."""
    found, spans = find_selection(text := (period or "annual")[:200])
    rest = "".join(c for at, c in enumerate(text) if not any(start <= at < end for start, end in spans))
    if not found or set(re.findall(r"\w+", rest.lower())) - {"and", "last", "latest", "from"}:
        raise InputError(f"There is no period {text[:40]}. The nearest are annual, quarterly, ttm, FY2024 and Q3 2025.")
    if last is not None and not 0 < last <= MAX_PERIODS:
        raise InputError(f"The number of periods must be from 1 to {MAX_PERIODS}.")
    return replace(found, last=last or found.last)


def _count(match: re.Match[str], unit: str) -> int | None:
    """In "last quarter" it is one, and in "by quarter" or "quarterly" any."""
    if count := (match["count"] or "").lower():
        return min(int(count) if count.isdecimal() else NUMBER_WORDS.get(count, 0), MAX_PERIODS) or None
    before = match.string[: match.start()].lower().split()[-1:]
    return 1 if unit.lower() in ("quarter", "year") and before in (["last"], ["latest"], ["recent"], ["past"]) else None


def _with_year(years: tuple[int, ...], match: re.Match[str]) -> tuple[int, ...]:
    year = int(match["year"] or f"20{match['short']}")
    joint = (match["range"] or "").lower().strip()
    if joint == "since":
        return tuple(range(year, year + _OPEN_ENDED_YEARS))
    return tuple(sorted({*years, year, *(range(years[-1], year) if joint and years else ())}))
