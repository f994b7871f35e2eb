"""Whether a figure in a source is about the company and the line item that the claim names."""

import re
from collections.abc import Sequence
from decimal import Decimal

from briefroom.evidence.check.amounts.quantities import has_size, is_distinctive, same_kind
from briefroom.evidence.check.language.terms import (
    FLOWS,
    MEASURES,
    REVENUE,
    Terms,
    measure,
    spelled,
    terms_of,
    words_of,
)
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot, best_spots
from briefroom.evidence.check.reading.assertions import Assertion
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.evidence.check.tables.cells import plain_name

_CARRIES_ON = re.compile(r"(?:Its?|The (?:company|group|firm))\b", re.IGNORECASE)
_THE_COMPANY = re.compile(r"(?:^|, )(?:the company|we) ", re.IGNORECASE)
_RIVALS = 4
_COVER = 6000
_COST = measure("cost")
_TAKINGS = (REVENUE, measure("net income"), measure("operating income"))
_TABLE_REACH = 60
# A source is about another company if it names that one this many times as often.
_DOMINANCE = 3
_PART_OF_TOTAL = Decimal("1.15")
_HARMLESS = terms_of(
    "net amount balance attributable shareholders stockholders owners parent common basic diluted loss income gaap"
    " contracts percentage average"
)
_NET = terms_of("net")
_CASH, _CASH_FLOW = terms_of("cash"), measure("operating cash flow")
_PEOPLE = terms_of("people persons professionals associates colleagues jobs individuals members")
# As a percentage, either of these may go by the other's name.
_TWINS = [{measure(f"{kind} margin"), measure(f"{kind} income")} for kind in ("net", "operating")]


def overlap(claimed: Mention, given: Mention) -> float:
    """The share of the claim's topic that stands beside the figure. What is only nearby counts half."""
    beside, nearby = claimed.topic & given.label, (claimed.topic & given.context) - given.label
    return (len(beside) + len(nearby) / 2) / len(claimed.topic) if claimed.topic else 0


def other_company(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """Why the figure belongs to another company, if it does."""
    given, index = found.mention, found.spot.index
    ours = claimed.owners or assertion.subject
    if not ours or ours & (given.label | given.owners):
        return ""
    is_corporate = claimed.measure or claimed.currency or _CARRIES_ON.match(found.spot.text)
    theirs = given.owners or (_last_owner(found.spot) if is_corporate else NO_TERMS)
    titled = NO_TERMS if theirs & index.title_terms else index.title_terms
    # "The company bought Jane Doe's studio for $3 billion" gives the company's figure.
    if not given.measure and ours & index.subject and _THE_COMPANY.search(found.spot.text):
        return ""
    if not given.owners and ours & (titled | found.spot.terms):
        return ""
    # A report that says "we" need not name its company, and the claim may name the other party too.
    is_unnamed = not index.subject and not any(map(index.knows, ours))
    if is_unnamed and (theirs <= assertion.terms or (not given.owners and _THE_COMPANY.search(found.spot.text))):
        return ""
    if theirs and theirs.isdisjoint(ours | (claimed.label if given.measure else assertion.terms | claimed.label)):
        before = index.source.text[max(found.spot.unit.start - 600, 0) : found.spot.unit.end]
        return f"gives {given.written} for {spelled(theirs, before) or 'another company'}"
    if theirs & ours or ours & given.context or not index.subject or index.subject & (claimed.label | ours):
        return ""
    if max(map(index.count, ours)) * _DOMINANCE <= max(map(index.count, index.subject)):
        about = spelled(index.subject, f"{index.source.text[:_COVER]} {index.source.title}")
        return f"is about {about or 'another company'}, and does not give {given.written} for this company"
    return ""


def _last_owner(spot: Spot) -> Terms:
    if spot.unit.table:
        return NO_TERMS
    owners = (spot.index.sentence(at).owners for at in [spot.at, *spot.index.preceding(spot.at)])
    return next(filter(None, owners), NO_TERMS)


def other_item(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """Why the figure belongs to another line item, if it does."""
    given, index = found.mention, found.spot.index
    for rival in _rivals(claimed, assertion, found):
        in_tables = given.row is not None and rival.mention.row is not None
        is_better = (_is_better_row if in_tables else _is_better_clause)(claimed, assertion, rival, found)
        if is_better and not _names_both(claimed, assertion, rival.mention, given):
            what = f'is for "{given.line}"' if given.name else f"is from {found.spot.quoted}"
            return f"gives {rival.explained}; {given.written} {what}"
    if is_named_somewhere(claimed, assertion, found):
        return ""
    ours, theirs = claimed.measure, given.measure
    around = given.label | given.context | index.title_terms
    twins = {ours, theirs} in _TWINS and claimed.figure.kind != "number"
    if ours and theirs and ours != theirs and not twins and not (theirs in claimed.label and ours in around):
        return f"gives {given.written} for {given.line or theirs[1:]}, not for {ours[1:]}"
    if claimed.topic == {_COST} and theirs in _TAKINGS and _COST not in given.label:
        return f"gives {given.written} for {theirs[1:]}, not for costs"
    if assertion.language != index.language:
        return ""
    narrower = claimed.qualifier - claimed.owners
    if (
        narrower
        and narrower.isdisjoint(around)
        and (given.qualifier or given.row is not None or narrower & assertion.names)
    ):
        return f"gives {found}, but not for {spelled(narrower, assertion.statement.full_text)}"
    counts_something_else = claimed.noun and claimed.noun not in around | _PEOPLE and not claimed.measure
    if counts_something_else and given.measure and not claimed.topic & given.label:
        return f"gives {given.written} for {given.measure[1:]}"
    counts_no_people = given.counted and not given.measure and given.counted.isdisjoint(_PEOPLE)
    if ours == measure("employees") and ours not in around and counts_no_people:
        return f"gives {given.written} as a count of {spelled(frozenset({given.noun}), found.spot.text)}"
    if claimed.topic and is_unnamed_line(assertion, found):
        return f"gives {found}, a line that the claim does not name"
    return ""


def is_named_somewhere(claimed: Mention, assertion: Assertion, found: Found) -> bool:
    """A long claim has a figure that is no accident, and names its line, if perhaps not right beside it."""
    given = found.mention
    if not assertion.is_compound or not is_distinctive(claimed):
        return False
    if given.measure and claimed.measure and given.measure not in assertion.terms:
        return False
    line = (given.row or given.label or given.context) - _NET
    return len(line & assertion.terms) * 2 >= min(len(line), 4) > 0 or len(given.label & claimed.label) > 1


def _names_both(claimed: Mention, assertion: Assertion, rival: Mention, given: Mention) -> bool:
    """A long claim names the figure's own line as well as the rival's, and has not swapped their figures."""
    if not assertion.is_compound:
        return False
    ours, theirs = given.label - rival.label - _NET, rival.label - given.label - _NET
    if takers := [other for other in assertion.figures if other is not claimed and has_size(other, rival)]:
        return any(other.label & theirs for other in takers) and bool(given.label & assertion.terms)
    is_total = _is_total(given) and not _is_total(rival) and "total" in words_of(assertion.statement.text)
    is_named = is_total or ours & claimed.label or len(ours & assertion.terms) * 2 >= len(ours) > 0
    return is_distinctive(claimed) and bool(is_named)


def unsaid(terms: Terms | None, assertion: Assertion, found: Found) -> Terms:
    """Those of a line's terms that narrow it, and that the claim leaves out."""
    said = assertion.terms.union(assertion.context, found.spot.index.subject, *(one.label for one in assertion.figures))
    return (terms or NO_TERMS) - said - _HARMLESS - (_CASH if _CASH_FLOW in said else NO_TERMS)


def is_unnamed_line(assertion: Assertion, found: Found) -> bool:
    """The claim says "revenue", and the row is "Services"."""
    return _is_unsaid(found.mention.row or NO_TERMS, assertion, found) or is_under_unnamed_section(assertion, found)


def is_under_unnamed_section(assertion: Assertion, found: Found) -> bool:
    """The claim says "revenue", and the row is one of several "Revenue" rows, under "Europe"."""
    given, unit = found.mention, found.spot.unit
    if not given.row or not unit.table or not assertion.terms - assertion.subject <= MEASURES:
        return False
    is_repeated = unit.table.row_names.count(unit.table.row_names[unit.row]) > 1
    return is_repeated and _is_unsaid(terms_of(given.section), assertion, found)


def _is_unsaid(name: Terms, assertion: Assertion, found: Found) -> bool:
    return bool(name - _HARMLESS) and unsaid(name, assertion, found) == name - _HARMLESS


def _rivals(claimed: Mention, assertion: Assertion, found: Found) -> list[Found]:
    """Other figures of the source that might be the one meant: beside this one, in its table, or anywhere."""
    index, unit = found.spot.index, found.spot.unit
    near = range(max(found.spot.at - _TABLE_REACH, 0), min(found.spot.at + _TABLE_REACH, len(index.units)))
    block = {at for at in near if index.units[at].block == unit.block} & index.numbered
    places = [found.spot.at]
    for among in (block, index.numbered):
        places += [
            at
            for score, at in index.ranked(claimed.topic or claimed.owners - index.subject, _RIVALS, among)
            if score > 0
        ]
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


def could_stand_for(claimed: Mention, given: Mention) -> bool:
    """It is the same kind of figure, for the same time."""
    return (
        same_kind(claimed, given)
        and (claimed.role == "change") == (given.role == "change")
        and not claimed.when.clashes(given.when)
        and (claimed.earlier == given.earlier or bool(claimed.when.years and given.when.years))
        and given.figure.text.isalpha() <= (claimed.noun == given.noun != "")
    )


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
    if spelled_out and (our_name in their_name or not also_fits):
        return True
    if lost - (theirs.context & MEASURES):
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
    gained, lost = (topic & theirs.label) - ours.label, (topic & ours.label) - theirs.label
    is_exact = topic <= theirs.label <= said | MEASURES | theirs.owners
    if gained and not claimed.topic:
        return bool(ours.qualifier - said)
    is_the_line = theirs.row == claimed.qualifier and claimed.measure in theirs.label | theirs.context
    if is_the_line and claimed.qualifier <= gained and not lost - MEASURES and not theirs.when.inferred:
        return True
    if is_exact and gained & claimed.qualifier & theirs.qualifier and not is_distinctive(claimed):
        return True
    if is_exact and claimed.hedge and theirs.row and topic <= MEASURES and ours.label - said - MEASURES:
        return claimed.hedge != "about" and ours.hedge != claimed.hedge and not theirs.when.inferred
    if rival.spot.unit.block != found.spot.unit.block and not (is_exact and ours.label - said - MEASURES):
        gained -= ours.context | found.spot.index.title_terms
    if not gained:
        # The claim names the whole, and this figure is a part of it.
        is_whole = theirs.measure == ours.measure and not theirs.qualifier and theirs.label <= said | theirs.owners
        return bool(ours.qualifier - said) and is_whole and not lost - found.spot.index.subject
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


def best_fits(claimed: Mention, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Found]:
    """The figures that the sources give for what the claim names, whatever their size; the best first."""
    topic = claimed.topic
    terms = topic | {str(year) for year in claimed.when.years} | assertion.subject
    fits = [
        found
        for spot in best_spots(indexes, terms, _RIVALS, numbered=True)
        for found in spot.found
        if could_stand_for(claimed, found.mention) and topic and len(topic & found.mention.label) * 2 >= len(topic)
        if found.mention.measure == claimed.measure or not (found.mention.measure or claimed.measure in FLOWS)
        if len(topic) > 2 or topic <= found.mention.label | found.mention.context
        if not other_company(claimed, assertion, found)
    ]
    return sorted(
        fits, key=lambda f: (-overlap(claimed, f.mention), len(f.mention.label - topic), -f.mention.when.year)
    )
