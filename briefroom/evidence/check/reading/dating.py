"""Gives each figure of a sentence its time."""

from dataclasses import replace
from itertools import pairwise

from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.timing import TimeScope, when_of
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.text.dates import DateMention

_LOOK_BACK = 60


def is_baseline(bare: str, period: DateMention) -> bool:
    before = bare[max(period.start - _LOOK_BACK, 0) : period.start].replace("\0" * 4, "\0")
    return bool(cues.BASELINE.search(before) or (not period.month and cues.NAMED_BY_YEAR.match(bare, period.end)))


def date_clause(mention: Mention, sentence: Sentence, start: int, end: int, phrase_end: int) -> None:
    inside = [period for period in sentence.periods if start <= period.start < end]
    own = [period for period in inside if period in sentence.when.periods or mention.earlier]
    mention.baseline = next((period.year for period in inside if period not in own), 0)
    if statement := cues.NEW_STATEMENT.search(sentence.bare, mention.figure.end):
        own = [period for period in own if period.start < statement.start()]
    if following := [period for period in own if period.year and mention.figure.end <= period.start <= phrase_end]:
        own = [period for period in own if period in following or not period.year]
    elif any(period.year and period.end <= mention.figure.start for period in sentence.when.periods):
        # What follows the figure's own phrase is about something else.
        own, end = [period for period in own if period.start <= phrase_end], max(phrase_end, mention.figure.end)
    mention.when = when_of(sentence.text[start:end], own)
    if not mention.when.length and not mention.when.quarters:
        # In "after a weak quarter, the annual figure is 5", the last phrase counts.
        phrase = sentence.text[start : mention.figure.start].rpartition(", ")[2]
        mention.when = replace(mention.when, length=when_of(phrase, ()).length)


def share_periods(sentence: Sentence) -> None:
    """A figure with no year of its own has that of the figure before it, or of the sentence."""
    mentions = sentence.mentions
    current = [mention.when for mention in mentions if mention.when.years and not mention.earlier]
    taken = {period for mention in mentions for period in mention.when.periods}
    latest = (
        current[0] if current else TimeScope(tuple(p for p in sentence.when.periods if p not in taken), inferred=True)
    )
    for at, mention in enumerate(mentions):
        dated_at = latest.periods[0].start if latest.periods else 0
        apart = latest.periods and cues.NEW_STATEMENT.search(sentence.bare, *sorted((dated_at, mention.figure.start)))
        if mention.when.years and not mention.earlier:
            latest = mention.when
        elif any(other.when is latest and _keeps_its_date(other, mention, sentence) for other in mentions):
            continue
        elif apart and not mention.earlier:
            # Another statement of the sentence may be about another day, or another year.
            mention.when = replace(mention.when.within(latest.years_only(), inferred=True), borrowed=True)
            continue
        elif not mention.earlier:
            # In "5 in May and 6 at 7 in June", the 6 may go with either date.
            is_trailing = at and dated_at > mentions[0].figure.start
            ahead = [later.when for later in mentions[at + 1 :] if later.when.years and not later.earlier][:1]
            wider = TimeScope(latest.periods + ahead[0].periods, latest.length) if is_trailing and ahead else latest
            is_joined = mention.role == "change" or not mention.label - mentions[max(at - 1, 0)].label
            mention.when = mention.when.within(latest if is_joined else wider, inferred=len(current) > 1)
            mention.when = replace(mention.when, shared=bool(at and current))
        elif not mention.when.years and cues.YEAR_BEFORE.search(sentence.text):
            mention.when = latest.a_year_earlier()
        if sentence.when.length and not mention.when.length:
            next_one = cues.NEW_STATEMENT.search(sentence.bare, mention.figure.end)
            # A later figure's "first quarter" says nothing of one with a year of its own.
            later = [one.figure.start for one in mentions[at + 1 :] if one.when.length and mention.when.years][:1]
            statement = sentence.text[: min([*later, next_one.start() if next_one else len(sentence.text)])]
            mention.when = replace(mention.when, length=when_of(statement, ()).length)


def _keeps_its_date(dated: Mention, other: Mention, sentence: Sentence) -> bool:
    """The year is one figure's alone in "Acme's 5 in 2024 is above Globex's 4" and "it is 5, twice the 2 of 2024"."""
    if dated.owners and other.owners and dated.owners.isdisjoint(other.owners):
        return all(period.start > dated.figure.start for period in dated.when.periods)
    between = sentence.bare[other.figure.end : dated.figure.start]
    return bool((", " in between and dated.role != "change") or cues.NEW_STATEMENT.search(between))


def forget_relative_dates(sentence: Sentence) -> None:
    """In "it stopped in May; it had ordered 5 a month earlier", May is not the date of the 5."""
    for mention in sentence.mentions:
        is_dated_before = all(period.end <= mention.figure.start for period in mention.when.periods)
        is_comparison = mention.earlier or mention.role == "change" or mention.direction
        if is_dated_before and not is_comparison and cues.RELATIVE_DATE.search(mention.clause):
            mention.when = TimeScope(length=mention.when.length)


def date_both_ends(sentence: Sentence) -> None:
    """ "From 5 to 6 between 2023 and 2024"."""
    for first, second in pairwise(sentence.mentions):
        dates = [period for period in sentence.periods if period.year and period.start > second.figure.end][:2]
        if first.earlier and len(dates) == 2 and "between" in sentence.text[second.figure.end : dates[0].start][:12]:
            first.when, second.when = (TimeScope((date,)) for date in sorted(dates, key=lambda date: date.year))
