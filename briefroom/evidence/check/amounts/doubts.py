"""What leaves a figure unchecked: nothing contradicts it, but too little confirms it."""

import re

from briefroom.evidence.check.amounts.line_items import is_named_somewhere, is_unnamed_line, unsaid
from briefroom.evidence.check.amounts.parts import unmatched_part
from briefroom.evidence.check.amounts.quantities import has_size, is_distinctive
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language.names import NOT_OWNERS, abbreviates, initials_in, leading_name
from briefroom.evidence.check.language.terms import FLOWS, MEASURES, REVENUE, Terms, measure, spelled, terms_of
from briefroom.evidence.check.language.timing import names_a_quarter
from briefroom.evidence.check.lookup.index import Found
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.text.patterns import lazy

_SHORT_TOPIC = 4
# Canada and Canadian share this many letters.
_ROOT = 5
_DONE = lazy(r"\b(?:paid|spent|bought|sold|made|\w{3,}ed)\s\W*\d")
_ALLOWANCE = lazy(r"authori[sz]|approv|programme|program\b|\bmust\b|requir|limit|ceiling", re.IGNORECASE)


def doubt_about(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """Why a figure that nothing contradicts is still not confirmed."""
    given, index = found.mention, found.spot.index
    if not has_size(claimed, given):
        return f"has {found}, but names no unit for it"
    topic = claimed.topic
    absent = topic - given.label - given.context - index.title_terms
    if assertion.language != index.language and (absent or not topic or is_unnamed_line(assertion, found)):
        return f"has {found}, but is in another language, so the words were not compared"
    if (
        given.row
        and not topic
        and given.measure != REVENUE
        and not (claimed.role == "change" and claimed.owners & given.row)
    ):
        return f"gives {found}, and the claim does not say what its figure measures"
    if ceiling_or_forecast := _is_no_result(claimed, assertion, found):
        return ceiling_or_forecast
    if not is_named_somewhere(claimed, assertion, found) and (doubt := _other_words(claimed, assertion, found)):
        return doubt
    if part := unmatched_part(claimed, assertion, [found]):
        return f"gives {found}, but does not say that this is for {spelled(part, assertion.statement.full_text)}"
    if _lacks_the_time(claimed, found):
        return f"has {given.written}, but does not say that it is for {claimed.when}"
    return ""


def _other_words(claimed: Mention, assertion: Assertion, found: Found) -> str:
    given, index, topic = found.mention, found.spot.index, claimed.topic
    absent = _absent(claimed, assertion, found)
    named = topic & (assertion.names | MEASURES) if len(topic) <= _SHORT_TOPIC else NO_TERMS
    key_words = claimed.qualifier - claimed.owners or named
    names_the_row = bool(given.row) and (topic | terms_of(assertion.statement.label)).issuperset(given.row or ())
    if not names_the_row and (NO_TERMS < key_words <= absent or _shares_too_little(claimed, assertion, found, absent)):
        return f"has {given.written}, but not beside {spelled(absent, assertion.statement.full_text) or 'such words'}"
    if _is_swapped(claimed, assertion, given, absent):
        return f"has {given.written}, but for something else: {found.spot.quoted}"
    dropped = given.qualifier - assertion.context - index.title_terms - given.owners
    if dropped and claimed.measure and given.qualifier.isdisjoint(assertion.terms - index.subject):
        words = spelled(dropped, f"{given.section} {found.spot.text}")
        return f"gives {given.written} for {words}, which the claim leaves out"
    if topic and topic <= MEASURES and unsaid(given.row, assertion, found):
        return f"gives {found}, which may not be the {claimed.measure[1:] or 'figure'} that the claim means"
    return ""


def _absent(claimed: Mention, assertion: Assertion, found: Found) -> Terms:
    """The words beside the claim's figure that are nowhere near the source's, in any form."""
    given, index, text = found.mention, found.spot.index, found.spot.text
    absent = claimed.topic - given.label - given.context - index.title_terms - initials_in(text)
    roots = {term[:_ROOT] for term in given.label}
    absent -= {name for name in absent & assertion.names if name[:_ROOT] in roots or abbreviates(name, text)}
    if not index.subject:  # A report that says "we" need not name its company.
        absent -= {name for name in leading_name(assertion.statement.text) & assertion.names if not index.knows(name)}
    return absent


def _shares_too_little(claimed: Mention, assertion: Assertion, found: Found, absent: Terms) -> bool:
    given, index, topic = found.mention, found.spot.index, claimed.topic
    around = assertion.terms & (given.label | given.context)
    if claimed.noun == given.noun != "" or (assertion.is_compound and len(around) >= 4 - is_distinctive(claimed)):
        return False
    if len(topic) > _SHORT_TOPIC:
        absent -= index.unit_terms[min(found.spot.at + 1, len(index.units) - 1)]
    return len(topic - absent) < min(len(topic) / 3, 2)


def _is_no_result(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """The claim gives as a fact what is only a bound or a forecast."""
    given, text = found.mention, assertion.statement.text
    if given.bounds and not claimed.bounds and not claimed.hedge and len(assertion.figures) == 1:
        return f"gives {given.written} only as one end of a range: {found.spot.quoted}"
    if assertion.language != found.spot.index.language or claimed.forecast or _ALLOWANCE.search(text):
        return ""
    is_done = not claimed.role and not assertion.is_compound and _DONE.search(claimed.clause)
    is_stated = claimed.role == "level" or is_done
    if given.forecast and is_stated:
        return f"gives {given.written} as something expected, which the claim does not say"
    if given.hedge == "under" and not claimed.hedge and is_stated and not assertion.is_compound:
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
