"""Finds a claimed figure in the sources, and tests that it is the same figure: unit, time, subject and direction."""

import calendar
import heapq
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from briefroom.evidence.check.amounts.quantities import (
    accepted_range,
    has_digits,
    has_size,
    is_distinctive,
    same_currency,
    same_kind,
)
from briefroom.evidence.check.amounts.subjects import (
    best_fits,
    is_named_somewhere,
    is_unnamed_line,
    other_company,
    other_item,
    overlap,
    unsaid,
)
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.names import NOT_OWNERS, abbreviates, initials_in, leading_name
from briefroom.evidence.check.language.terms import (
    FLOWS,
    MEASURES,
    REVENUE,
    Terms,
    direction_of,
    measure,
    spelled,
    terms_of,
    words_of,
)
from briefroom.evidence.check.language.timing import When, names_a_quarter
from briefroom.evidence.check.lookup.front_matter import year_end_month
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot, cite
from briefroom.evidence.check.reading.assertions import Assertion
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.models import Verdict

_CANDIDATES = 10
_LIKELIEST = 2
# A year this far off in a nearby sentence, as in "the Act of 1940", does not date a figure.
_UNRELATED_YEARS = 10
_SHORT_TOPIC = 4
# Canada and Canadian share this many letters.
_ROOT = 5
_PAST = re.compile(r"\b(?:was|were|reached|reported|posted|totall?ed|came)\b")
_SIDES = {"over": 1, "just_over": 1, "under": -1, "nearly": -1}
_DONE = re.compile(r"\b(?:paid|spent|bought|sold|made|\w{3,}ed)\s\W*\d")
_ALLOWANCE = re.compile(r"authori[sz]|approv|programme|program\b|\bmust\b|requir|limit|ceiling", re.IGNORECASE)
_TWO_SIDED = re.compile(r"income|loss|profit|gain|earnings|ebit|activities|cash flow|working capital|equity", re.I)
RANK = {"supported": 2, "unchecked": 1, "unsupported": 0}


@dataclass(slots=True, eq=False)
class Finding:
    """What the sources say of one claimed figure."""

    verdict: Verdict
    reason: str = ""
    found: list[Found] = field(default_factory=list)
    working: str = ""
    """The sum behind a derived figure."""
    claimed: Mention | None = None


def find_figure(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> Finding:
    spots = _spots_with_digits(claimed, assertion, indexes)
    findings = []
    # Reading a passage is the dear part, and most figures are in the likeliest few.
    for batch in (spots[:_LIKELIEST], spots[_LIKELIEST:]):
        for found in _candidates(claimed, batch):
            findings.append(_compare(claimed, assertion, found))
            if findings[-1].verdict == "supported" and (_is_dated(found) or not claimed.when.years):
                return findings[-1]
    findings.sort(key=lambda finding: _closeness(claimed, finding.found[0]))
    best = max(findings, key=lambda finding: RANK[finding.verdict], default=None)
    if best and best.verdict == "unchecked":
        # The same digits beside other words must not hide what the source says beside these words.
        fit = overlap(claimed, best.found[0].mention)
        best = next((one for one in findings if fit < overlap(claimed, one.found[0].mention) == 1), best)
    if best and best.verdict != "unsupported":
        # Where the source has this figure once with no year and once with another year, the year counts.
        return next((other for other in findings if _dates_it_otherwise(claimed, other.found[0], best.found[0])), best)
    if best and overlap(claimed, best.found[0].mention) >= 0.5:
        return best
    return _say_what_is_there(claimed, assertion, indexes, best)


def _candidates(claimed: Mention, spots: list[Spot]) -> list[Found]:
    candidates = [
        found
        for spot in spots
        for found in spot.found
        if same_kind(claimed, found.mention) and has_digits(claimed, found.mention)
        if has_size(claimed, found.mention) or overlap(claimed, found.mention) > 0
        # So many figures fall within a span that only one beside the very same words counts.
        if not claimed.span or (has_size(claimed, found.mention) and _says_no_more(claimed, found))
    ]
    return sorted(candidates, key=lambda found: _closeness(claimed, found))[: _CANDIDATES * 2]


def _says_no_more(claimed: Mention, found: Found) -> bool:
    given, company = found.mention, found.spot.index.subject
    narrowing = (given.row or NO_TERMS) | given.qualifier
    beside = given.label | given.context & MEASURES | {measure("cost")}
    return narrowing - company <= claimed.label and len(claimed.topic - company - beside) * 3 <= len(claimed.topic) - 1


def _closeness(claimed: Mention, found: Found) -> tuple[bool, float]:
    return not has_size(claimed, found.mention), -overlap(claimed, found.mention)


def _is_dated(found: Found) -> bool:
    return bool(found.mention.when.years) and not found.mention.when.inferred


def _dates_it_otherwise(claimed: Mention, dated: Found, undated: Found) -> bool:
    one, other = dated.mention, undated.mention
    same_figure = one.size == other.size and overlap(claimed, one) >= overlap(claimed, other) > 0
    agrees = bool(claimed.when.years & other.when.years) and undated.spot.unit.table is None
    return same_figure and not agrees and _is_dated(dated) and not _is_dated(undated) and claimed.when.clashes(one.when)


def _spots_with_digits(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Spot]:
    low, high = map(float, accepted_range(claimed))
    terms = claimed.label | assertion.subject | {str(year) for year in claimed.when.years}
    scored = [
        (score + len(assertion.subject & index.title_terms), Spot(index, at))
        for index in indexes
        if (among := index.with_number(low, high))
        for score, at in index.ranked(terms or assertion.terms, _CANDIDATES, among)
    ]
    return [spot for _, spot in heapq.nlargest(_CANDIDATES, scored, key=lambda pair: pair[0])]


def _say_what_is_there(
    claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex], near_miss: Finding | None
) -> Finding:
    """The figure is not there, so look for what the sources give in its place."""
    fits = [
        found
        for found in best_fits(claimed, assertion, indexes)
        if not has_size(claimed, found.mention) and (not claimed.span or _says_no_more(claimed, found))
    ]
    if fits:
        return Finding("unsupported", f"[{fits[0].n}] gives {fits[0].explained}, not {claimed.written}.", fits[:1])
    if near_miss:
        return near_miss
    return Finding("unsupported", f"{claimed.written} is not in {cite(indexes)}.")


def _compare(claimed: Mention, assertion: Assertion, found: Found) -> Finding:
    given = found.mention
    fault = (
        _other_unit(claimed, found)
        or _other_time(claimed, assertion, found)
        or other_company(claimed, assertion, found)
        or _other_sense(claimed, assertion, found)
        or other_item(claimed, assertion, found)
    )
    if fault:
        return Finding("unsupported", f"[{found.n}] {fault}.", [found])
    if not has_size(claimed, given):
        doubt = f"has {found}, but names no unit for it"
    else:
        doubt = _doubt(claimed, assertion, found)
    return Finding("unchecked", f"[{found.n}] {doubt}.", [found]) if doubt else Finding("supported", "", [found])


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
    if (
        found.mention.earlier
        and not claimed.earlier
        and not ours.years
        and claimed.direction
        and claimed.role == "level"
    ):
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


def _is_a_balance(when: When, text: str) -> bool:
    return any(cues.AS_OF.search(text, 0, period.start) for period in when.periods)


def _is_standing(claimed: Mention, found: Found) -> bool:
    """The claim's date was said of something else, and this is a thing that lasts: a loan, a programme."""
    ours = claimed.when
    is_ceiling = claimed.hedge == found.mention.hedge == "under"
    if ours.shared and (claimed.is_name or is_ceiling) and claimed.measure not in FLOWS:
        return True
    return not claimed.measure and (ours.borrowed or (ours.shared and ours.years == found.mention.when.years))


def _is_named_nearby(claimed: Mention, found: Found) -> bool:
    """A year that was only inferred gives way to one that the sentence itself names and gives to no other figure."""
    index, at = found.spot.index, found.spot.at
    taken = {year for other in index.mentions(at) if not other.when.inferred for year in other.when.years}
    return bool(claimed.when.years & ({period.year for period in index.periods(at)} - taken))


def _other_sense(claimed: Mention, assertion: Assertion, found: Found) -> str:
    given = found.mention
    if {claimed.role, given.role} == {"level", "change"} and not (given.row is not None and not claimed.direction):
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


def _doubt(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """Why a figure that nothing contradicts is still not confirmed."""
    given, index = found.mention, found.spot.index
    topic = claimed.topic
    absent = topic - given.label - given.context - index.title_terms
    if assertion.language != index.language and (absent or not topic or is_unnamed_line(assertion, found)):
        return f"has {found}, but is in another language, so the words were not compared"
    if given.row and not topic and given.measure != REVENUE:
        return f"gives {found}, and the claim does not say what its figure measures"
    if ceiling_or_forecast := _is_no_result(claimed, assertion, found):
        return ceiling_or_forecast
    if is_named_somewhere(claimed, assertion, found):
        return (
            f"has {given.written}, but does not say that it is for {claimed.when}"
            if _lacks_the_time(claimed, found)
            else ""
        )
    absent -= initials_in(found.spot.text) | {n for n in absent & assertion.names if abbreviates(n, found.spot.text)}
    roots = {term[:_ROOT] for term in given.label}
    absent -= {name for name in absent & assertion.names if name[:_ROOT] in roots}
    if not index.subject:  # A report that says "we" need not name its company.
        absent -= {name for name in leading_name(assertion.statement.text) & assertion.names if not index.knows(name)}
    following = (
        index.unit_terms[min(found.spot.at + 1, len(index.units) - 1)] if len(topic) > _SHORT_TOPIC else NO_TERMS
    )
    too_few = len(topic - (absent - following)) < min(len(topic) / 3, 2) and not (
        claimed.noun and claimed.noun == given.noun
    )
    shared = assertion.terms & (given.label | given.context)
    too_few &= not assertion.is_compound or len(shared) < 4 - is_distinctive(claimed)
    named = topic & (assertion.names | MEASURES) if len(topic) <= _SHORT_TOPIC else frozenset()
    key_word = claimed.qualifier - claimed.owners or named
    names_the_row = bool(given.row) and topic.issuperset(given.row or ())
    if (too_few and not names_the_row) or (key_word and key_word <= absent and not names_the_row):
        return f"has {given.written}, but not beside {spelled(absent, assertion.statement.full_text)}"
    if _is_swapped(claimed, assertion, given, absent):
        return f"has {given.written}, but for something else: {found.spot.quoted}"
    dropped = given.qualifier - assertion.context - index.title_terms - given.owners
    if dropped and claimed.measure and given.qualifier.isdisjoint(assertion.terms - index.subject):
        words = spelled(dropped, f"{given.section} {found.spot.text}")
        return f"gives {given.written} for {words}, which the claim leaves out"
    if topic and topic <= MEASURES and unsaid(given.row, assertion, found):
        return f"gives {found}, which may not be the {claimed.measure[1:] or 'figure'} that the claim means"
    if _lacks_the_time(claimed, found):
        return f"has {given.written}, but does not say that it is for {claimed.when}"
    return ""


def _is_no_result(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """The claim gives as a fact what is only a bound or a forecast."""
    given, text = found.mention, assertion.statement.text
    if given.bounds and not claimed.bounds and not claimed.hedge and len(assertion.figures) == 1:
        return f"gives {given.written} only as one end of a range: {found.spot.quoted}"
    if assertion.language != found.spot.index.language or claimed.forecast or _ALLOWANCE.search(text):
        return ""
    is_stated = claimed.role == "level" or (
        not claimed.role and _DONE.search(claimed.clause) and not assertion.is_compound
    )
    if given.forecast and is_stated:
        return f"gives {given.written} as something expected, which the claim does not say"
    if given.hedge == "under" and not claimed.hedge and is_stated:
        return f"gives {given.written} only as an upper limit: {found.spot.quoted}"
    return ""


def _is_swapped(claimed: Mention, assertion: Assertion, given: Mention, absent: Terms) -> bool:
    """Where the claim has one subject or counted thing, the source has another."""
    if claimed.counted and given.counted and claimed.counted.isdisjoint(given.counted):
        return not (claimed.measure and claimed.measure == given.measure) and given.measure != measure("employees")
    opening = terms_of(assertion.statement.text.partition(" ")[0]) - NOT_OWNERS
    is_short = len(claimed.topic) <= _SHORT_TOPIC and given.row is None and not assertion.is_compound
    return is_short and bool(absent & (opening | assertion.names)) and bool(given.topic - assertion.terms)


def _lacks_the_time(claimed: Mention, found: Found) -> bool:
    ours, theirs, index = claimed.when, found.mention.when, found.spot.index
    if ours.years and not theirs.years and ours.years.isdisjoint(index.years):
        return True
    if ours.length == 3 and claimed.measure in FLOWS and not theirs.length and not theirs.months:
        nearby = index.source.text[max(found.spot.unit.block - 400, 0) : found.spot.unit.end][-3000:]
        return not names_a_quarter(f"{index.source.title} {nearby}")
    return False
