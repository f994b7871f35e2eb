"""Overview facts that English prose states outright, such as "Founded in 1993" or "had 164,000 employees"."""

import re
from collections.abc import Iterator

from briefroom.companies.findings.prose import date_in
from briefroom.companies.profile import Fact, When
from briefroom.evidence.figures import Figure, read_figures
from briefroom.models import Document

MAY_STATE_FACT = re.compile(
    r"ounded|stablished|ncorporated|eadquarter|CEO|hief [Ee]xecutive|employ|headcount|workforce|market (?:cap|val)"
    r"|revenue|valued| people "
)
_PLACE = r"[A-Z][\w.'’-]{1,20}(?:(?: and| am| upon|,)? (?!The |It |We )[A-Z][\w.'’-]{1,20}){0,4}"
PERSON = r"[A-Z][\w'’-]{1,20}(?: [A-Z]\.)?(?: [A-Z][\w'’-]{1,20}){1,2}"
_CHIEF = r"(?:CEO|[Cc]hief [Ee]xecutive(?: [Oo]fficer)?)"
_FOUNDED = re.compile(r"(?:^Founded|\b(?:was|were) (?:first |\w+ly )?(?:founded|established|incorporated))\b(.{0,70})")
_WAS_FOUNDED = [
    re.compile(r"^(.{2,60}?) was (?:\w+ly )?(?:founded|incorporated)\b(.*)"),
    re.compile(r"\b(?:co-)?founded (.{2,60}?)( (?:in|on) .{4,20})"),
]
_HEADQUARTERS = re.compile(
    rf"(?:[Hh]eadquarter(?:ed|s (?:is|are)(?: located)?|s)|(?:^Founded in \d+ and|We are) based) in ({_PLACE})"
)
_CEO = [
    re.compile(rf"succeeded as {_CHIEF} by ({PERSON})"),
    re.compile(rf"({PERSON}) \((?:\w+ and )?{_CHIEF}\)"),
    re.compile(rf"({PERSON}),? (?:is |has been |became |took over as )(?:its |the |our )?(?:\w+ and )?{_CHIEF}(?! of)"),
    re.compile(rf"\b(?:[Ii]ts|[Oo]ur) {_CHIEF}(?: is|,) ({PERSON})"),
]
_COUNTS_STAFF = re.compile(
    r" (?:[\w-]+ ){0,3}(?:employees|people|staff|workers|associates|colleagues)\b(?! \w+(?:ers|ors)\b)"
)
_HAS_STAFF = re.compile(r"\b(?:had|has|have|employ(?:s|ed)?|with|20\d\d,) (?:[a-z]+ ){0,3}$")
_STAFF_WAS = re.compile(r"(?:headcount|workforce)(?: \w+){0,2} (?:was|of|is) (?:[a-z]+ ){0,2}$")
_PART_OF_STAFF = re.compile(
    r"\b(?:laid|lay|cut|union|region|in the U|outside|hir(?:e|ed|ing)|division|plant|factory)\b"
)
_WORTH = re.compile(r"(?:market (?:cap(?:itali[sz]ation)?|value|valuation)|valued at) (?:[a-z]+ ){0,4}$")
_DATE_FOLLOWS = re.compile(r" (?:in|on|as of) (.{4,20})")
_NOT_ITS_WORTH = re.compile(
    r"\b(?:los[st]|wip|shed|add|gain|eras|by|non-affiliates|float|combined|could|would|if\b|deal|stake|acqui|contract|invest|bought|purchas|sold|order)"
    r"|\bbrand"
)
_REVENUE_OF = re.compile(r"(?:annual|global|total|reported|had|generated) revenues? of (?:[a-z]+ ){0,2}$")
_YEAR = re.compile(r"\d{4}")
_AT_LEAST = re.compile(r"(?:above|over|more than|exceed\w*|surpass\w*|topp\w+) $")


def stated_facts(sentence: str, source: Document, written: When | None) -> Iterator[Fact]:
    """The caller makes sure that the sentence is about the company. `written` dates what has no date of its own."""
    if (founded := _FOUNDED.search(sentence)) and (year := date_in(founded[1])):
        yield Fact("founded", source, str(year.day.year))
    if place := _HEADQUARTERS.search(sentence):
        yield Fact("headquarters", source, _place(place[1]), when=written)
    if chief := next(filter(None, (pattern.search(sentence) for pattern in _CEO)), None):
        yield Fact("ceo", source, chief[1], when=written)
    # The year of founding dates nothing else in its sentence.
    dated = date_in(
        sentence[: founded.start()] + _YEAR.sub("", sentence[founded.start() :], 1) if founded else sentence
    )
    field = ""
    for figure in read_figures(sentence, "en"):
        follows = _DATE_FOLLOWS.match(sentence, figure.end)
        own_date = date_in(follows[1], within=0) if follows else None
        # "Valued at $1 trillion in 2018, and $2 trillion in 2020" states two market caps.
        goes_on = field == "market_cap" and own_date and figure.currency
        field = field if goes_on else _what_it_measures(sentence, figure)
        when = own_date or dated or (written if field != "revenue" else None)
        if field and (when or field == "employees"):
            at_least = bool(_AT_LEAST.search(sentence[: figure.start]))
            yield Fact(field, source, amount=figure.value, currency=figure.currency, when=when, at_least=at_least)


def founding(sentence: str) -> tuple[str, int] | None:
    """Whose founding the sentence tells of, and the year."""
    found = next(filter(None, (pattern.search(sentence) for pattern in _WAS_FOUNDED)), None)
    return (found[1], year.day.year) if found and (year := date_in(found[2])) else None


def _place(text: str) -> str:
    """Without the subject that follows in "Headquartered in Santa Clara, California, Acme was ..."."""
    return ", ".join(text.split(", ")[:2]).removesuffix("." if not text.endswith("U.S.") else "")


def _what_it_measures(sentence: str, figure: Figure) -> str:
    before = sentence[max(0, figure.start - 80) : figure.start]
    if figure.kind != "number" or figure.value >= 10**18:
        return ""
    if figure.currency:
        if _WORTH.search(before) and not _NOT_ITS_WORTH.search(sentence[: figure.start]):
            return "market_cap"
        return "revenue" if _REVENUE_OF.search(before) and "quarter" not in sentence else ""
    counted = (_HAS_STAFF.search(before) and _COUNTS_STAFF.match(sentence, figure.end)) or _STAFF_WAS.search(before)
    return "employees" if counted and not _PART_OF_STAFF.search(sentence[: figure.end + 40]) else ""
