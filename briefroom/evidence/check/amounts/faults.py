"""Whether a source's figure with the right digits has another unit, time or sense."""

import calendar
import re

from briefroom.evidence.check.amounts.companies import other_company
from briefroom.evidence.check.amounts.line_items import other_item
from briefroom.evidence.check.amounts.quantities import (
    has_size,
    same_currency,
)
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import (
    FLOWS,
    direction_of,
    words_of,
)
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.lookup.front_matter import year_end_month
from briefroom.evidence.check.lookup.index import Found
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.patterns import lazy

# A year this far off in a nearby sentence, as in "the Act of 1940", does not date a figure.
_UNRELATED_YEARS = 10
_PAST = lazy(r"\b(?:was|were|reached|reported|posted|totall?ed|came)\b")
_SIDES = {"over": 1, "just_over": 1, "under": -1, "nearly": -1}
_TWO_SIDED = lazy(r"income|loss|profit|gain|earnings|ebit|activities|cash flow|working capital|equity", re.I)


def fault_in(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """Why it is not the claim's figure, although it has its digits. The words follow the source's number."""
    return (
        _other_unit(claimed, found)
        or _other_time(claimed, assertion, found)
        or other_company(claimed, assertion, found)
        or _other_sense(claimed, assertion, found)
        or other_item(claimed, assertion, found)
    )


def _other_unit(claimed: Mention, found: Found) -> str:
    given = found.mention
    if not has_size(claimed, given) and (given.scales or not has_size(claimed, given, (3, 6, 9))):
        return f"gives {found}, not {claimed.written}: the scale differs"
    if not same_currency(claimed, given):
        return f"gives {found} in {given.currency}, not in {claimed.currency}"
    if _SIDES.get(claimed.hedge, 0) * _SIDES.get(given.hedge, 0) < 0 and claimed.size == given.size:
        return f"says {given.hedge} {given.written}, not {claimed.hedge}".replace("_", " ")
    return ""


def _other_time(claimed: Mention, assertion: Assertion, found: Found) -> str:
    ours, theirs = claimed.when, found.mention.when
    if ours.clashes(theirs) and not _time_gives_way(claimed, assertion, found):
        return f"gives {found.mention.written} for {theirs or 'a full year'}, not for {ours or 'a full year'}"
    whole_year = ours.years and not ours.length and not ours.months and not ours.borrowed and claimed.measure in FLOWS
    if whole_year and theirs.length in (3, 6, 9):
        return f"gives {found.mention.written} for {theirs}, not for the whole of {ours}"
    year_end = year_end_month(found.spot.index.source) if ours.length == theirs.length == 12 else 0
    if year_end and ours.months and not theirs.months and all(abs(month - year_end) > 1 for month in ours.months):
        return f"gives {found.mention.written} for the year that ends in {calendar.month_name[year_end]}"
    is_latest = claimed.role == "level" and claimed.direction and not claimed.earlier and not ours.years
    if is_latest and found.mention.earlier:
        return f"gives {found.mention.written} as the earlier figure, not the later"
    return ""


def _time_gives_way(claimed: Mention, assertion: Assertion, found: Found) -> bool:
    """The two times differ, but one of them may not be the figure's own."""
    ours, theirs = claimed.when, found.mention.when
    if found.mention.row is None and (ours.includes(theirs) or _is_standing(claimed, found)):
        return True
    if found.mention.row is None and claimed.measure not in FLOWS and (ours.shared or ours.years == theirs.years):
        # How things stand on one day may come of what was done before it.
        is_done = not claimed.measure if theirs.inferred else not _is_a_balance(theirs, found.spot.text)
        if is_done and _is_a_balance(ours, assertion.sentence.text) and ours.follows(theirs):
            return True
    far_off = bool(ours.years and theirs.years) and abs(ours.year - theirs.year) > _UNRELATED_YEARS
    guessed = far_off or (ours.inferred and not claimed.measure)
    return theirs.inferred and (guessed or _is_named_nearby(claimed, found))


def _is_a_balance(when: TimeScope, text: str) -> bool:
    return any(cues.AS_OF.search(text, 0, period.start) for period in when.periods)


def _is_standing(claimed: Mention, found: Found) -> bool:
    """The claim's date was said of something else, and this is a thing that lasts: a loan, a programme."""
    ours = claimed.when
    is_ceiling = claimed.hedge == found.mention.hedge == "under"
    opens_with_date = all(period.end <= claimed.figure.start for period in ours.periods)
    if (ours.shared or opens_with_date) and (claimed.is_name or is_ceiling) and claimed.measure not in FLOWS:
        return True
    theirs = found.mention.when
    is_same_year = ours.shared and ours.years == theirs.years and not _is_a_balance(theirs, found.spot.text)
    return not claimed.measure and (ours.borrowed or is_same_year)


def _is_named_nearby(claimed: Mention, found: Found) -> bool:
    """A year that was only inferred gives way to one that the sentence itself names and gives to no other figure."""
    index, at = found.spot.index, found.spot.at
    taken = {year for other in index.mentions(at) if not other.when.inferred for year in other.when.years}
    return bool(claimed.when.years & ({period.year for period in index.periods(at)} - taken))


def _other_sense(claimed: Mention, assertion: Assertion, found: Found) -> str:
    given = found.mention
    may_be_either = given.row is not None and not claimed.direction and not cues.GAP.search(claimed.clause)
    if {claimed.role, given.role} == {"level", "change"} and not may_be_either:
        return f"gives {found} as {'a change, not a level' if given.role == 'change' else 'a level, not a change'}"
    ours = -1 if claimed.role == "change" and claimed.figure.number < 0 else claimed.direction
    # In "Increase in cash" the word names the line, and does not compare it with last year's.
    is_name = given.role != "change" and direction_of(words_of(given.name)) == ours
    if ours * given.direction < 0 and claimed.earlier == given.earlier and not is_name:
        return f"shows {'a rise' if given.direction > 0 else 'a fall'} at {found}, and the claim says the opposite"
    if given.forecast and claimed.role == "level" and not claimed.forecast and _PAST.search(assertion.statement.text):
        return f"gives {given.written} as something expected, not as a result"
    # A statement puts in brackets whatever it takes off, and that is a loss only on a line that could be a gain.
    is_deduction = given.row is not None and not _TWO_SIDED.search(given.line) and assertion.is_compound
    if claimed.sign * given.sign < 0 and "change" not in (claimed.role, given.role) and not is_deduction:
        return f"gives {found} as {'a loss or a negative' if given.sign < 0 else 'a positive'} figure"
    return ""
