"""Whether a figure in a source is for the line item that the claim names."""

from briefroom.evidence.check.amounts.quantities import is_no_accident
from briefroom.evidence.check.amounts.rivals import NET, better_fit
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.terms import MEASURES, REVENUE, Terms, measure, spelled, terms_of
from briefroom.evidence.check.lookup.index import Found
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention

_COST = measure("cost")
_TAKINGS = (REVENUE, measure("net income"), measure("operating income"))
_HARMLESS = terms_of(
    "net amount balance attributable shareholders stockholders owners parent common basic diluted loss income gaap"
    " contracts percentage average"
)
_CASH, _CASH_FLOW = terms_of("cash"), measure("operating cash flow")
_SAME_SENTENCE = 3
_PEOPLE = terms_of("people persons professionals associates colleagues jobs individuals members")
# As a percentage, either of these may go by the other's name.
_TWINS = [{measure(f"{kind} margin"), measure(f"{kind} income")} for kind in ("net", "operating")]


def other_item(claimed: Mention, assertion: Assertion, found: Found) -> str:
    """Why the figure belongs to another line item, if it does."""
    given, index = found.mention, found.spot.index
    if rival := better_fit(claimed, assertion, found):
        if abs(given.size - claimed.size) > claimed.size / 50:  # So rough a match tells the reader nothing.
            return f"gives {rival.explained}, not {claimed.written}"
        what = f'is for "{given.line}"' if given.name else f"is from {found.spot.quoted}"
        return f"gives {rival.explained}; {given.written} {what}"
    if is_named_somewhere(claimed, assertion, found):
        return ""
    ours, theirs = claimed.measure, given.measure
    around = given.label | given.context | index.title_terms
    twins = {ours, theirs} in _TWINS and claimed.figure.kind != "number"
    # What a segment "earned" or "lost" is its operating result.
    twins |= theirs == measure("operating income") and bool(
        cues.EARNED.search(claimed.clause.partition(claimed.figure.text)[0])
    )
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
    if not assertion.is_compound or not is_no_accident(claimed, given):
        return False
    said = assertion.said_of(claimed)
    if given.measure and claimed.measure and given.measure not in said:
        return False
    company = found.spot.index.subject
    if given.qualifier - company and given.qualifier.isdisjoint(said - company):
        return False
    if given.row is None and len(said & given.context - company) >= _SAME_SENTENCE:
        return True
    line = (given.row or given.label or given.context) - company - NET
    return len(line & said) * 2 >= min(len(line), 4) > 0 or len(given.label & claimed.label) > 1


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
