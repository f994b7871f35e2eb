"""Overview facts that English prose states outright, such as "Founded in 1993" or "had 164,000 employees"."""

import re
from collections.abc import Iterator

from briefroom.companies.findings.prose import date_in, is_lower_bound
from briefroom.companies.findings.subjects import SentenceSubject, names_a_relative
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Attribute
from briefroom.models import Document
from briefroom.text.dates import month_numbers
from briefroom.text.figures import Figure, read_figures
from briefroom.text.patterns import lazy

MAY_STATE_FACT = lazy(
    r"ounded|stablished|ncorporated|eadquarter|CEO|hief [Ee]xecutive|employ|headcount|workforce|market (?:cap|val)"
    r"|revenue|valued| people "
)
_PLACE = r"[A-Z][\w.'’-]{1,20}(?:(?: and| am| upon|,)? (?!The |It |We )[A-Z][\w.'’-]{1,20}){0,4}"
PERSON = r"[A-Z][\w'’-]{1,20}(?: [A-Z]\.)?(?: [A-Z][\w'’-]{1,20}){1,2}"
_CHIEF = r"(?:CEO|[Cc]hief [Ee]xecutive(?: [Oo]fficer)?)"
_FOUNDED = lazy(r"(?:^Founded|\b(?:was|were) (?:first |\w+ly )?(?:founded|established|incorporated))\b(.{0,70})")
_WAS_FOUNDED = [
    lazy(r"^(.{2,60}?) was (?:\w+ly )?(?:founded|incorporated)\b(.*)"),
    lazy(r"\b(?:co-)?founded (.{2,60}?)( (?:in|on) .{4,20})"),
]
_HEADQUARTERS = lazy(
    rf"(?:[Hh]eadquarter(?:ed|s (?:is|are)(?: located)?|s)|(?:^Founded in \d+ and|We are) based) in ({_PLACE})"
)
_CEO = [
    lazy(rf"succeeded as {_CHIEF} by ({PERSON})"),
    lazy(rf"({PERSON}) \((?:\w+ and )?{_CHIEF}\)"),
    lazy(rf"(?:\b[Ii]ts|\b[Oo]ur|['’]s) {_CHIEF}(?: is|,) ({PERSON})"),
]
_IS_CHIEF = lazy(
    rf"({PERSON}),? (?:is|has been|became|took over as|serves as|has served as) (its |our |the )?(?:\w+ and )?"
    r"(?:Group )?(?:CEO|[Cc]hief [Ee]xecutive(?: [Oo]fficer)?+)(?: and \w+)?"
)
_CHIEF_OF = lazy(r"(?: (?:of|at|for)|,) (?:the )?(.+?)(?: (?:since|in|on) .*|\.)?$")
_OF_A_PLACE = lazy(
    r"\b(?:[Ii]n|[Aa]t|[Aa]cross|[Ww]ithin) (?:(our|its|research|sales|production)\b|(?:the )?([A-Z]\w+))"
)
_COUNTS_STAFF = lazy(
    r" (?:[\w-]+ ){0,3}(?:employees|people|staff|workers|associates|colleagues)\b(?! \w+(?:ers|ors)\b)"
)
_HAS_STAFF = lazy(r"\b(?:had|has|have|employ(?:s|ed)?|with|20\d\d,) (?:[a-z]+ ){0,3}$")
_STAFF_WAS = lazy(r"(?:headcount|workforce)(?: \w+){0,2} (?:was|of|is) (?:[a-z]+ ){0,2}$")
_PART_OF_STAFF = lazy(r"\b(?:laid|lay|cut|union|region|in the U|outside|hir(?:e|ed|ing)|division|plant|factory)\b")
_WORTH = lazy(r"(?:market (?:cap(?:itali[sz]ation)?|value|valuation)|valued at) (?:[a-z]+ ){0,4}$")
_DATE_FOLLOWS = lazy(r" (?:in|on|as of) (.{4,20})")
_NOT_ITS_WORTH = lazy(
    r"\b(?:los[st]|wip|shed|add|gain|eras|by|non-affiliates|float|combined|could|would|if\b|deal|stake|acqui|contract|invest|bought|purchas|sold|order)"
    r"|\b(?:brand|expected|forecast|predict|projected|never|not\b|will\b|may\b|might|set to|on track)"
)
_REVENUE_OF = lazy(r"(?:annual|global|total|reported|had|generated) revenues? of (?:[a-z]+ ){0,2}$")
_YEAR = lazy(r"\d{4}")


def stated_facts(subject: SentenceSubject, source: Document, written: AsOf | None) -> Iterator[Attribute]:
    """What the sentence says of its subject. `written` dates what has no date of its own."""
    sentence = subject.sentence
    if (founded := _FOUNDED.search(sentence)) and subject.governs(founded.start()) and (year := date_in(founded[1])):
        yield Attribute("founded", source, str(year.day.year))
    if (place := _HEADQUARTERS.search(sentence)) and subject.governs(place.start()):
        yield Attribute("headquarters", source, _place(place[1]), when=written)
    chief = next(filter(None, (pattern.search(sentence) for pattern in _CEO)), None)
    if chief and subject.governs(chief.start()):
        yield Attribute("ceo", source, chief[1], when=written)
    # The year of founding dates nothing else in its sentence.
    at = founded.start() if founded else len(sentence)
    dated = date_in(sentence[:at] + _YEAR.sub("", sentence[at:], 1))
    field = ""
    for figure in read_figures(sentence, "en"):
        follows = _DATE_FOLLOWS.match(sentence, figure.end)
        own_date = date_in(follows[1], within=0) if follows else None
        # "Valued at $1 trillion in 2018, and $2 trillion in 2020" states two market caps.
        goes_on = field == "market_cap" and own_date and figure.currency
        field = field if goes_on else _what_it_measures(sentence, figure)
        when = own_date or dated or (written if field != "revenue" else None)
        if field and (when or field == "employees") and subject.governs(figure.start):
            at_least = is_lower_bound(sentence[: figure.start])
            yield Attribute(field, source, amount=figure.value, currency=figure.currency, when=when, at_least=at_least)


def named_chief(sentence: str, mentions: Mentions, *, follows_on: bool) -> str:
    """From "Ann Birk is the CEO of Acme". The company may go unnamed if the sentence `follows_on` from talk of it."""
    if not (found := _IS_CHIEF.search(sentence)) or names_a_relative(sentence):
        return ""
    if of := _CHIEF_OF.match(sentence, found.end()):
        is_ours = mentions.is_its_name(of[1]) or (follows_on and of[1].lower() in ("company", "group"))
    else:
        ends_there = re.match(r"\.$| (?:since|in|on) [\w ,]{0,14}\d{4}\.$", sentence[found.end() :])
        is_ours = found[2] == "our " or bool(follows_on and ends_there and not found.start())
    return found[1] if is_ours and not found[1].startswith("Former") else ""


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
    is_part = _PART_OF_STAFF.search(sentence[: figure.end + 40]) or counts_one_place(sentence, figure)
    return "employees" if counted and not is_part else ""


def counts_one_place(sentence: str, figure: Figure) -> bool:
    """As in "In Poland, we have 310 employees" and "310 employees at our Leeds site"."""
    staff = _COUNTS_STAFF.match(sentence, figure.end)
    places = (_OF_A_PLACE.match(sentence), staff and _OF_A_PLACE.match(sentence, staff.end() + 1))
    return any(place[1] or place[2].lower() not in month_numbers() for place in places if place)
