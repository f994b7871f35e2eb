"""Looks for another figure in the source that fits the claim's words better than the one with its digits."""

from decimal import Decimal

from briefroom.evidence.check.amounts.quantities import (
    could_stand_for,
    has_size,
    is_distinctive,
    is_no_accident,
    overlap,
)
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language.terms import MEASURES, REVENUE, Terms, terms_of, words_of
from briefroom.evidence.check.lookup.index import Found, Spot
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.evidence.check.tables.cells import plain_name

_RIVALS = 4
_TABLE_REACH = 60
_PART_OF_TOTAL = Decimal("1.15")
NET = terms_of("net")


def better_fit(claimed: Mention, assertion: Assertion, found: Found) -> Found | None:
    for rival in _rivals(claimed, assertion, found):
        in_tables = found.mention.row is not None and rival.mention.row is not None
        is_better = (_is_better_row if in_tables else _is_better_clause)(claimed, assertion, rival, found)
        if is_better and not _names_both(claimed, assertion, rival.mention, found):
            return rival
    return None


def _names_both(claimed: Mention, assertion: Assertion, rival: Mention, found: Found) -> bool:
    """A long claim names the figure's own line as well as the rival's, and has not swapped their figures."""
    if not assertion.is_compound:
        return False
    given, plain = found.mention, found.spot.index.subject | NET
    ours, theirs = given.label - rival.label - plain, rival.label - given.label - plain
    if takers := [other for other in assertion.figures if other is not claimed and has_size(other, rival)]:
        is_its_own = any(len(other.label & theirs) > len(other.label & ours) for other in takers)
        return is_its_own and bool(given.label & assertion.terms)
    is_total = _is_total(given) and not _is_total(rival) and "total" in words_of(assertion.statement.text)
    if claimed.measure == rival.measure != given.measure and given.measure not in {*claimed.label, ""}:
        return False
    said = ours & assertion.said_of(claimed)
    is_named = is_total or ours & claimed.label or len(said) * 2 >= len(ours) > 0
    # The clauses of one sentence share their words: "5 in cash and 6 in deposits were held abroad".
    is_close = given.row is None and rival.context == given.context and given.label & claimed.label
    return is_no_accident(claimed, given) and bool(
        is_named or (is_close and theirs - assertion.terms and not theirs & assertion.names)
    )


def _rivals(claimed: Mention, assertion: Assertion, found: Found) -> list[Found]:
    """Other figures of the source that might be the one meant: beside this one, in its table, or anywhere."""
    index, unit = found.spot.index, found.spot.unit
    near = range(max(found.spot.at - _TABLE_REACH, 0), min(found.spot.at + _TABLE_REACH, len(index.units)))
    block = {at for at in near if index.units[at].block == unit.block} & index.numbered
    places, topic = [found.spot.at], claimed.topic or claimed.owners - index.subject
    for among in (block, index.numbered):
        places += [at for score, at in index.ranked(topic, _RIVALS, among) if score > 0]
    if claimed.qualifier:
        places += index.rows_named(claimed.qualifier, 2)
    if claimed.topic == {claimed.measure}:
        places += index.totals_of(claimed.measure) + index.rows_named(claimed.topic, 2)
    if unit.table:
        names, text = unit.table.row_names, plain_name(assertion.statement.full_text)
        places += [at for at in sorted(block) if index.units[at].table and names[index.units[at].row] in text]
    return [
        rival
        for at in dict.fromkeys(places)
        for rival in Spot(index, at).found
        if rival.mention is not found.mention and could_stand_for(claimed, rival.mention)
        if claimed.is_name or not rival.mention.is_name
        if not (claimed.currency and rival.mention.clause and not rival.mention.figure.currency)
        if not (found.mention.row is None and unit.table and rival.spot.unit.table is unit.table)
        if claimed.currency or found.mention.figure.currency or not rival.mention.figure.currency
        if not has_size(claimed, rival.mention, rival.mention.scales or (0, 3, 6, 9))
    ]


def _is_better_row(claimed: Mention, assertion: Assertion, rival: Found, found: Found) -> bool:
    ours, theirs = found.mention, rival.mention
    # In "Packaging had sales of 5", the owner is a row or a column.
    topic = claimed.topic | (claimed.owners & (ours.label | theirs.label)) - found.spot.index.subject
    said = assertion.terms | assertion.context | found.spot.index.subject
    our_extras, their_extras = (ours.row or NO_TERMS) - said, (theirs.row or NO_TERMS) - said
    gained, lost = (topic & theirs.label) - ours.label, (topic & ours.label) - theirs.label
    if rival.spot.unit.table is not found.spot.unit.table:
        if ours.qualifier - said and not theirs.qualifier and ours.row == theirs.row and theirs.label <= said:
            return True
        same_year = claimed.currency and claimed.role != "change" and ours.when.years == theirs.when.years
        if topic == {REVENUE} and same_year and _is_total(theirs) and not _is_total(ours) and theirs.label <= said:
            return theirs.size > ours.size * _PART_OF_TOTAL and ours.currency == theirs.currency
        return bool(gained - ours.context - found.spot.index.title_terms) and not lost and not their_extras
    if _is_total(ours) and ("total" in words_of(claimed.clause) or gained <= ours.context) and not _is_total(theirs):
        gained = NO_TERMS
    text, our_name, their_name = (
        plain_name(assertion.statement.full_text),
        plain_name(ours.name),
        plain_name(theirs.name),
    )
    spelled_out = their_name in text and our_name != their_name and (theirs.row or NO_TERMS) <= topic <= theirs.label
    # "Revenue" may mean the row "Total revenue", but "Other assets" means the row that has just that name.
    also_fits = (our_name.replace(" total ", " ") if topic <= MEASURES else our_name) in text
    has_more = ((ours.row or NO_TERMS) - (theirs.row or NO_TERMS)) & topic
    if spelled_out and not has_more and (our_name in their_name or not also_fits):
        return True
    if lost - (theirs.context & MEASURES) or (spelled_out and has_more):
        return False
    if their_extras:
        return bool(gained) and len(their_extras) < len(our_extras)
    if our_extras:
        return bool(topic & (theirs.label | theirs.context)) and bool(gained or theirs.row or not topic & ours.label)
    # The same row name under another section or column, of which the claim says nothing.
    return bool(gained) or (ours.row == theirs.row and bool(ours.label - said) and bool(theirs.label <= said and topic))


def _is_total(mention: Mention) -> bool:
    return mention.name.lower().startswith("total")


def _is_better_clause(claimed: Mention, assertion: Assertion, rival: Found, found: Found) -> bool:
    ours, theirs, topic = found.mention, rival.mention, claimed.topic
    if rival.spot == found.spot and found.spot.unit.table:
        return False
    if ours.label.isdisjoint(claimed.owners) and theirs.role == ours.role:
        # In "Pumps grew 5%", the owner is a line of business.
        line = theirs.label if rival.spot.unit.block == found.spot.unit.block or not topic else NO_TERMS
        topic |= (claimed.owners & line) - found.spot.index.subject - theirs.owners
    said = assertion.terms | assertion.context | found.spot.index.subject
    gained, lost = (topic & theirs.label) - ours.label - ours.owners, (topic & ours.label) - theirs.label
    is_exact = topic <= theirs.label <= said | MEASURES | theirs.owners
    if gained and not claimed.topic:
        return bool(ours.qualifier - said)
    if _has_the_segment(claimed, theirs, gained, is_exact=is_exact) and not lost - MEASURES:
        return True
    if is_exact and claimed.hedge and theirs.row and topic <= MEASURES and ours.label - said - MEASURES:
        # Many figures are "over 5", so the row with just the claim's name counts.
        return claimed.hedge != "about" and ours.hedge != claimed.hedge and not theirs.when.inferred
    if rival.spot.unit.block != found.spot.unit.block and not (is_exact and ours.label - said - MEASURES):
        gained -= ours.context | found.spot.index.title_terms
    if not gained:
        # The claim names the whole, and this figure is a part of it.
        is_whole = theirs.measure == ours.measure and not theirs.qualifier and theirs.label <= said | theirs.owners
        narrowing = ours.qualifier - assertion.said_of(claimed) - found.spot.index.subject
        return bool(narrowing) and is_whole and not lost - found.spot.index.subject
    if claimed.noun and claimed.noun == ours.noun != theirs.noun:
        return False
    if rival.spot == found.spot and gained & assertion.names and not ours.label & assertion.names - claimed.owners:
        return True
    fits_well = overlap(claimed, ours) >= 0.6 or len(assertion.terms & ours.label) > len(assertion.terms & theirs.label)
    if rival.spot != found.spot and fits_well and not is_exact and not gained & (assertion.names | MEASURES):
        return False
    unexplained = ours.label - (claimed.label if rival.spot == found.spot else said)
    return (
        bool(unexplained)
        and overlap(claimed, theirs) >= (0.7 if topic & ours.label else 0.6)
        and len(gained) > len(lost - MEASURES)
        and lost <= theirs.context
    )


def _has_the_segment(claimed: Mention, rival: Mention, gained: Terms, *, is_exact: bool) -> bool:
    """The claim says "pump revenue". The rival does too, and the other figure only stands near such words."""
    if rival.row is None:
        return is_exact and bool(gained & claimed.qualifier & rival.qualifier) and not is_distinctive(claimed)
    is_the_row = rival.row == claimed.qualifier <= gained and claimed.measure in rival.label | rival.context
    return bool(rival.row) and is_the_row and not rival.when.inferred
