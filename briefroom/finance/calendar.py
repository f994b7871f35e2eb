"""A filer's fiscal years and quarters, under its own labels, worked out from the dates of what it tagged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from briefroom.models import Period

YEAR_DAYS = range(350, 381)
_QUARTER_DAYS = 91.3
# A retailer's quarters have 12, 13 or 16 weeks.
_QUARTER_SLACK_DAYS = 23
SAME_DAY = timedelta(days=7)
_DAY = timedelta(days=1)

DateSpan = tuple[date, date]


def quarters_in(start: date, end: date) -> int:
    """How many quarters a span has, from 1 to 4; 0 if it has another length."""
    days = (end - start).days + 1
    count = round(days / _QUARTER_DAYS)
    is_whole = days in YEAR_DAYS if count == 4 else abs(days - count * _QUARTER_DAYS) <= _QUARTER_SLACK_DAYS
    return count if is_whole and count <= 4 else 0


def calendar_year(end: date) -> int:
    """The year in which a fiscal year ends. One of 52 or 53 weeks may spill into the first days of the next."""
    return (end - SAME_DAY).year


def fiscal_periods(years: Counter[DateSpan], others: Counter[DateSpan], named: Mapping[date, int]) -> list[Period]:
    """`years` and `others` count how often each span is tagged. `named` has the fiscal year that a report's cover
    gives to the year, or to the year so far, that it reports on, by that year's end."""
    spans = _without_overlaps(years)
    offsets = _label_offsets(named)
    periods = []
    for start, end in [*spans, *_open_years(spans, others, named)]:
        number = calendar_year(end) + next((offset for day, offset in offsets if _same_season(day, end)), 0)
        if (start, end) in years:
            periods.append(Period(start=start, end=end, label=f"FY{number}", kind="year"))
        periods += _quarters(start, end if (start, end) in years else None, f"FY{number}", others)
    return periods


def _without_overlaps(years: Counter[DateSpan]) -> list[DateSpan]:
    """A year may be tagged with slightly different dates, and any twelve months may be tagged in a note."""
    kept: list[DateSpan] = []
    for start, end in sorted(years, key=lambda span: (years[span], span), reverse=True):
        if all(min(end, known[1]) - max(start, known[0]) <= SAME_DAY for known in kept):
            kept.append((start, end))
    return sorted(kept)


def _open_years(years: list[DateSpan], others: Counter[DateSpan], named: Iterable[date]) -> list[DateSpan]:
    """The year that is under way. A quarterly report read alone also has the start of the year before."""
    if years:
        starts = [years[-1][1] + _DAY]
    else:
        starts = [start for start, _ in _longest_by_end(others) if any(0 < (e - start).days < 800 for e in named)]
    return [(start, start + timedelta(days=364)) for start in sorted(set(starts))]


def _longest_by_end(spans: Counter[DateSpan]) -> list[DateSpan]:
    """For the last day reported on, and for that day a year before, the span that runs from the year's start."""
    last = max((end for _, end in spans), default=date.min)
    ends = [last, *(end for _, end in spans if (last - end).days in YEAR_DAYS)]
    return [min(found) for end in ends if (found := [span for span in spans if span[1] == end])]


def _label_offsets(named: Mapping[date, int]) -> list[tuple[date, int]]:
    """For each year end that the filer has used, how its labels differ from the calendar's: Home Depot's are one less.

    A cover can carry a slip, so the last three decide.
    """
    seasons: defaultdict[date, list[int]] = defaultdict(list)
    for end in sorted(named, reverse=True):
        if abs(offset := named[end] - calendar_year(end)) <= 1:
            seasons[next((day for day in seasons if _same_season(day, end)), end)].append(offset)
    return [(day, Counter(offsets[:3]).most_common(1)[0][0]) for day, offsets in seasons.items()]


def _same_season(first: date, second: date) -> bool:
    return (abs((first - second).days) + 15) % 365.25 < 30


def _quarters(start: date, end: date | None, year_label: str, spans: Counter[DateSpan]) -> list[Period]:
    ends: defaultdict[int, Counter[date]] = defaultdict(Counter)
    for (first, last), count in spans.items():
        if first >= start - SAME_DAY and (number := quarters_in(start, last)) and number < 4:
            ends[number][last] += count
    days = {0: start - _DAY} | {number: found.most_common(1)[0][0] for number, found in ends.items()}
    # A quarter that is tagged by itself tells where the one before it ended.
    for first, last in sorted(spans, key=spans.__getitem__, reverse=True):
        if quarters_in(first, last) == 1 and (number := quarters_in(start, last)):
            days.setdefault(number - 1, first - _DAY)
    days |= {4: end} if end else {}
    return [
        Period(start=days[number - 1] + _DAY, end=days[number], label=f"Q{number} {year_label}", kind="quarter")
        for number in range(1, 5)
        if number in days and number - 1 in days
    ]
