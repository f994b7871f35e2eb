"""Whether a figure in a source is about the company and the line item that the claim names."""

from collections.abc import Sequence

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.index import Found, SourceIndex, Spot, best_spots
from briefroom.evidence.check.mentions import NO_TERMS, Mention
from briefroom.evidence.check.quantities import has_size, same_kind
from briefroom.evidence.check.terms import MEASURES, Terms, measure, spelled

_RIVALS = 6
_TABLE_REACH = 60
# A percentage beside one of these measures may be called by the other.
_MARGINS = {measure("net margin"): measure("net income"), measure("operating margin"): measure("operating income")}


def overlap(claimed: Mention, given: Mention) -> float:
    """The share of the claim's label that stands beside the figure. What is only nearby counts half."""
    beside, nearby = claimed.label & given.label, (claimed.label & given.context) - given.label
    return (len(beside) + len(nearby) / 2) / len(claimed.label) if claimed.label else 0


def other_company(claimed: Mention, assertion: Assertion, found: Found) -> str:
    given, index = found.mention, found.spot.index
    ours = claimed.owners or assertion.subject
    if not ours or ours & (given.label | given.owners):
        return ""
    said = assertion.terms | assertion.context
    theirs = given.owners
    if not theirs and ours & (given.context | index.title_terms):
        theirs = _last_owner(found.spot) if ours.isdisjoint(index.title_terms) else NO_TERMS
        if not theirs or ours & found.spot.terms:
            return ""
    if not theirs and not found.spot.unit.table:
        theirs = _last_owner(found.spot)
    if theirs and theirs.isdisjoint(said if claimed.owners else assertion.terms | ours):
        before = index.source.text[max(found.spot.unit.start - 600, 0) : found.spot.unit.end]
        return f"gives {given.written} for {spelled(theirs, before) or 'another company'}"
    if index.subject and index.subject.isdisjoint(assertion.terms | ours):
        mentioned = max(map(index.count, ours))
        if mentioned * 3 <= max(map(index.count, index.subject)) and not ours & index.initials:
            return f"is about {index.source.title[:80]}, and does not give {given.written} for this company"
    return ""


def _last_owner(spot: Spot) -> Terms:
    if spot.unit.table:
        return NO_TERMS
    owners = (spot.index.sentence(at).owners for at in [spot.at, *spot.index.preceding(spot.at)])
    return next(filter(None, owners), NO_TERMS)


def other_item(claimed: Mention, assertion: Assertion, found: Found) -> str:
    given, index = found.mention, found.spot.index
    for rival in _rivals(claimed, found):
        if _fits_better(claimed, assertion, rival, found):
            return f"gives {rival}; {given.written} is {_what_it_is(found)}"
    ours, around = claimed.measure, given.label | given.context | index.title_terms
    related = _MARGINS.get(ours) == given.measure or _MARGINS.get(given.measure) == ours
    if ours and given.measure and ours != given.measure and not (related and claimed.figure.kind != "number"):
        if ours not in given.label or given.measure not in claimed.label:
            return f"gives {given.written} for {given.name or given.measure[1:]}, not for {ours[1:]}"
    if assertion.language != index.language:
        return ""
    narrower = claimed.qualifier - assertion.subject - claimed.owners
    if narrower and narrower.isdisjoint(around) and (given.qualifier or any(map(index.knows, narrower)) or narrower & assertion.names):
        return f"gives {found}, but not for {spelled(narrower, assertion.statement.full_text)}"
    label = claimed.label - assertion.subject - claimed.owners
    if given.row and label and label.isdisjoint(around):
        return f"gives {found}, which is another line"
    return ""


def _what_it_is(found: Found) -> str:
    return f'for "{found.mention.name[:80]}"' if found.mention.name else "for something else"


def _rivals(claimed: Mention, found: Found) -> list[Found]:
    """Other figures of the source that might be the one meant: beside this one, in its table, or anywhere."""
    index, at = found.spot.index, found.spot.at
    near = range(max(at - _TABLE_REACH, 0), min(at + _TABLE_REACH, len(index.units)))
    block = {other for other in near if index.units[other].block == found.spot.unit.block} & index.numbered
    places = [at, *(other for among in (block, index.numbered) for score, other in index.ranked(claimed.label, _RIVALS // (1 if among is block else 2), among) if score > 0)]
    return [
        rival
        for other in dict.fromkeys(places)
        for rival in Spot(index, other).found
        if rival.mention is not found.mention and could_stand_for(claimed, rival.mention)
        if not has_size(claimed, rival.mention, rival.mention.scales or (0, 3, 6, 9))
    ]


def could_stand_for(claimed: Mention, given: Mention) -> bool:
    """It is the same kind of figure, for the same time."""
    return (
        same_kind(claimed, given)
        and (claimed.role == "change") == (given.role == "change")
        and not claimed.when.clashes(given.when)
        and (claimed.earlier == given.earlier or bool(claimed.when.years and given.when.years))
    )


def _fits_better(claimed: Mention, assertion: Assertion, rival: Found, found: Found) -> bool:
    ours, theirs, label = found.mention, rival.mention, claimed.label
    said = assertion.terms | assertion.context | found.spot.index.subject
    together = rival.spot.unit.block == found.spot.unit.block
    gained = (label & theirs.label) - ours.label - (NO_TERMS if together else ours.context | found.spot.index.title_terms)
    lost = (label & ours.label) - theirs.label
    if ours.row is not None and theirs.row is not None:
        if theirs.row - said:
            return bool(gained) and not lost and bool(ours.row - said) and len(theirs.row - said) < len(ours.row - said) and together
        if ours.row - said:
            return together and not lost - theirs.context and bool(label & (theirs.label | theirs.context)) and bool(gained or theirs.row or not label & ours.row - MEASURES)
        if gained:
            return not lost - (theirs.context & MEASURES)
        return together and not lost and bool(ours.label - said) and not theirs.label - said and theirs.row == ours.row and bool(theirs.label)
    unexplained = ours.label - said
    if not gained:
        return bool(ours.qualifier - said) and not theirs.qualifier and theirs.measure == ours.measure and not lost and not theirs.label - said
    return not lost - theirs.context and bool(unexplained) and overlap(claimed, theirs) >= 0.7 and len(gained) > len(lost) - len(lost & MEASURES)


def best_fits(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Found]:
    """The figures that the sources give for what the claim names, whatever their size; the best first."""
    terms = claimed.label | {str(year) for year in claimed.when.years} | assertion.subject
    label = claimed.label - assertion.subject - claimed.owners
    fits = [
        found
        for spot in best_spots(indexes, terms, _RIVALS, numbered=True)
        for found in spot.found
        if could_stand_for(claimed, found.mention) and label and len(label & found.mention.label) * 2 >= len(label)
        if not other_company(claimed, assertion, found)
    ]
    return sorted(
        fits,
        key=lambda found: (-overlap(claimed, found.mention), len(found.mention.label - label), -found.mention.when.year),
    )
