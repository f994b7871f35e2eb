"""Finds a claimed figure in the sources, or else what they give in its place."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field

from briefroom.evidence.check.amounts.companies import other_company
from briefroom.evidence.check.amounts.doubts import doubt_about
from briefroom.evidence.check.amounts.faults import fault_in
from briefroom.evidence.check.amounts.quantities import (
    accepted_range,
    could_stand_for,
    has_digits,
    has_size,
    overlap,
    same_kind,
)
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language.terms import (
    FLOWS,
    MEASURES,
    measure,
)
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot, best_spots, cite, named_rows
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.models import Verdict

_CANDIDATES = 10
_LIKELIEST = 2
_PASSAGES = 4
RANK = {"supported": 2, "unchecked": 1, "unsupported": 0}


@dataclass(slots=True, eq=False)
class AmountVerdict:
    """What the sources say of one claimed figure."""

    verdict: Verdict
    reason: str = ""
    found: list[Found] = field(default_factory=list)
    working: str = ""
    """The sum behind a derived figure."""
    claimed: Mention | None = None


def find_figure(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> AmountVerdict:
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
    if claimed.is_share and claimed.topic <= MEASURES and not claimed.measure and not claimed.owners - company:
        return False  # "A third of revenue" does not say what is.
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
    terms = (claimed.label or assertion.terms) | assertion.subject | {str(year) for year in claimed.when.years}
    scored = [
        (score + len(assertion.subject & index.title_terms) + _is_named(index, at, claimed) / 10, Spot(index, at))
        for index in indexes
        if (among := index.numbers.between(low, high))
        for score, at in index.ranked(terms, _CANDIDATES, among)
    ]
    return [spot for _, spot in heapq.nlargest(_CANDIDATES, scored, key=lambda pair: pair[0])]


def _is_named(index: SourceIndex, at: int, claimed: Mention) -> bool:
    """The row "Revenue" makes a better quote than the row "Total" under it."""
    return not claimed.label.isdisjoint(index.units[at].row_terms)


def _say_what_is_there(
    claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex], near_miss: AmountVerdict | None
) -> AmountVerdict:
    """The figure is not there, so look for what the sources give in its place."""
    fits = [
        found
        for found in _best_fits(claimed, assertion, indexes)
        if not has_size(claimed, found.mention) and (not claimed.span or _says_no_more(claimed, found))
    ]
    if fits:
        return AmountVerdict(
            "unsupported", f"[{fits[0].n}] gives {fits[0].explained}, not {claimed.written}.", fits[:1]
        )
    if near_miss:
        return near_miss
    return AmountVerdict("unsupported", f"{claimed.written} is not in {cite(indexes)}.")


def _compare(claimed: Mention, assertion: Assertion, found: Found) -> AmountVerdict:
    if fault := fault_in(claimed, assertion, found):
        return AmountVerdict("unsupported", f"[{found.n}] {fault}.", [found])
    doubt = doubt_about(claimed, assertion, found)
    return (
        AmountVerdict("unchecked", f"[{found.n}] {doubt}.", [found])
        if doubt
        else AmountVerdict("supported", "", [found])
    )


def _best_fits(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Found]:
    """The figures that the sources give for what the claim names, whatever their size; the best first."""
    topic = claimed.topic
    terms = topic | {str(year) for year in claimed.when.years} | assertion.subject
    fits = [
        found
        for spot in named_rows(indexes, topic, _PASSAGES) + best_spots(indexes, terms, _PASSAGES, numbered=True)
        for found in spot.found
        if could_stand_for(claimed, found.mention) and topic and len(topic & found.mention.label) * 2 >= len(topic)
        if found.mention.measure == claimed.measure or not (found.mention.measure or claimed.measure in FLOWS)
        if len(topic) > 2 or topic <= found.mention.label | found.mention.context
        if not other_company(claimed, assertion, found)
    ]
    return sorted(
        fits, key=lambda f: (-overlap(claimed, f.mention), len(f.mention.label - topic), -f.mention.when.year)
    )
