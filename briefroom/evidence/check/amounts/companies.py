"""Whether a figure in a source belongs to the company that the claim names."""

import re

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language.names import owners_in
from briefroom.evidence.check.language.terms import (
    Terms,
    spelled,
)
from briefroom.evidence.check.lookup.front_matter import COVER
from briefroom.evidence.check.lookup.index import Found, Spot
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.text.patterns import lazy

_CARRIES_ON = lazy(r"(?:Its?|The (?:company|group|firm))\b", re.IGNORECASE)
_THE_COMPANY = lazy(r"(?:^|, )(?:the company|we) ", re.IGNORECASE)
# A source is about another company if it names that one this many times as often.
_DOMINANCE = 3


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
        about = spelled(index.subject, f"{index.source.text[:COVER]} {index.source.title}")
        return f"is about {about or 'another company'}, and does not give {given.written} for this company"
    return ""


def _last_owner(spot: Spot) -> Terms:
    if spot.unit.table:
        return NO_TERMS
    owners = (owners_in(Spot(spot.index, at).text) for at in [spot.at, *spot.index.preceding(spot.at)])
    return next(filter(None, owners), NO_TERMS)
