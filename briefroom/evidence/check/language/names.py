"""Proper names, and which of them a sentence is about."""

import re
from dataclasses import dataclass

from briefroom.evidence.check.language.terms import MEASURES, ROLES, Terms, placed_terms, terms_of, words_of
from briefroom.evidence.check.language.vocabulary import JARGON, STATES
from briefroom.text.dates import month_numbers
from briefroom.text.names import LEGAL_FORM
from briefroom.text.patterns import lazy, word_set
from briefroom.text.words import WORD

_NAME = r"(?:[A-Z0-9][\w&-]{0,30}\.?\s){0,4}[A-Z0-9][\w&-]{0,30}"
_ACTS = (
    "reported|reports|posted|posts|had|has|generated|earned|employs|employed|recorded|booked|made|spent|sold|delivered"
    "|paid|operates|holds|held|raised|achieved|brought|grew|ended|closed|lost|shipped|returned|invested|saw"
    "|erzielte|meldete|gab|teilte|beschäftigt|a réalisé|a enregistré|emploie|registró|obtuvo|emplea|получила"
)
_OWNER = lazy(
    rf"(?<![\w&-])(?P<name>{_NAME})"
    rf"(?:['’]s?(?=\s)|,?\s(?!Compan|COMPAN){LEGAL_FORM}|\s(?:also\s)?(?:{_ACTS})\b)"
    rf"|(?i:revenues?|sales|income|profit|headcount|umsatz|affaires|ingresos|выручка)\s(?:at\s|of\s|von\s|de\s|d['’])"
    rf"(?P<after>{_NAME})"
)
_SUBJECT = lazy(rf"(?:^|,\s|\b(?:while|that)\s)(?P<name>{_NAME}(?:\s&\s{_NAME})?)(?=[,.]?\s(?:[a-z]|Inc)|['’])")
_OPENING_WORDS = 6
_WITHIN_NAME = lazy(r"[ \u00a0-]|\s[A-Z]\.?\s")
_OPENING = lazy(rf"[\s#]*(?P<name>{_NAME})\s(?:today|announced|is an?|designs|makes|sells|was founded)\b")

TITLES = word_set(
    "president vice senior executive chairman chair chairwoman director directors board officer principal chief interim"
    " acting founder mr ms mrs dr"
)


@dataclass(frozen=True, slots=True)
class NameRun:
    """A run of capitalised words, from word `start` up to word `end`."""

    start: int
    end: int
    text: str
    terms: Terms
    last: str


def names_by_place(text: str) -> list[NameRun]:
    """The runs of capitalised words, without offices and titles. The first word of a sentence may be one."""
    words = list(WORD.finditer(text))
    runs: list[list[tuple[int, str]]] = []
    for at, term in placed_terms([word[0].lower() for word in words]):
        word, lowered = words[at][0], words[at][0].lower()
        is_plain = word == lowered or lowered in TITLES or lowered in month_numbers() or lowered.endswith("day")
        if is_plain or len(word) == 1 or (term.startswith("§") and term not in _PLACES):
            continue
        if runs and _WITHIN_NAME.fullmatch(text, words[runs[-1][-1][0]].end(), words[at].start()):
            runs[-1].append((at, term))
        else:
            runs.append([(at, term)])
    spans = ((run, run[0][0], run[-1][0]) for run in runs)
    return [
        NameRun(
            first, last + 1, text[words[first].start() : words[last].end()], frozenset(dict(run).values()), run[-1][1]
        )
        for run, first, last in spans
    ]


def short_forms(claim: str, passage: str) -> Terms:
    """Tim in "Tim Cook", where the passage has "Timothy D. Cook"."""
    theirs = {(name.text[:3], name.last) for name in names_by_place(passage) if len(name.terms) > 1}
    return frozenset[str]().union(
        *(name.terms for name in names_by_place(claim) if len(name.terms) == 2 and (name.text[:3], name.last) in theirs)
    )


def names_in(text: str, *, opens_sentence: bool = True) -> Terms:
    """Capitalised words, and words such as iPhone or H100. A first word counts only where it must be a name."""
    written = WORD.findall(text)
    names = set(owners_in(text))
    for index, term in placed_terms([word.lower() for word in written]):
        word = written[index]
        first = opens_sentence and (index == 0 or f": {word} " in text)
        continued = (
            index + 1 < len(written) and written[index + 1][0].isupper() and f"{word} {written[index + 1]}" in text
        )
        capitalised = word[0].isupper() and (not first or continued)
        if (capitalised or word[1:] != word[1:].lower()) and len(word) > 1 and word.lower() not in month_numbers():
            names.add(term)
    return frozenset(term for term in names if not term.startswith("§") or term in _PLACES) - _JARGON


def owners_in(text: str) -> Terms:
    """Whose figures these are: Acme in "Acme's revenue", "Acme Inc." or "Acme reported"."""
    names = (match["name"] or match["after"] for match in _OWNER.finditer(text))
    owners = terms_of(" ; ".join(name for name in names if name.partition(" ")[0].lower() not in month_numbers()))
    return (
        frozenset(term for term in owners - MEASURES - ROLES if not term.isdigit() and not term.startswith("§"))
        - NOT_OWNERS
    )


def leading_name(text: str) -> Terms:
    """The first name that is the subject of a clause: Acme in "Despite a loss, Acme Corp. II plans to grow"."""
    subjects = (terms_of(match["name"]) - NOT_OWNERS for match in _SUBJECT.finditer(text))
    return next(filter(None, subjects), frozenset())


def opening_name(text: str) -> Terms:
    """The company with which an untitled text opens: "Acme today announced ..."."""
    if opening := _OPENING.match(text):
        return owners_in(f"{opening['name']} reported")
    return owners_in(" ".join(text.split()[:_OPENING_WORDS]))


def abbreviates(name: str, passage: str) -> bool:
    """ARR for "annual recurring revenue"."""
    initials = "".join(word[0] for word in words_of(passage))
    return any(len(letters) >= 3 and letters in initials for letters in (name, name + name[-1]))


def initials_in(text: str) -> Terms:
    """AWS for "Amazon Web Services"."""
    runs = re.findall(r"\b[A-Z][a-z]{1,20}(?: (?:of |and )?[A-Z][a-z]{1,20}){1,4}", text)
    return frozenset("".join(filter(str.isupper, run.removeprefix("The "))).lower() for run in runs)


def states_in(text: str) -> Terms:
    """California for "Santa Clara, CA"."""
    codes = re.findall(r"[a-z], ([A-Z]{2})\b", text)
    return terms_of(" ; ".join(state[3:] for code in codes for state in STATES.split(",") if state[:2] == code))


# What opens a sentence as a company does: "Demand grew".
NOT_OWNERS = terms_of(
    "management board segment profitability momentum demand volume performance guidance results activity production"
    " output pricing prices inflation competition investment hiring expansion usage adoption traffic orders bookings"
)
_JARGON = terms_of(" ".join(JARGON))
_PLACES = terms_of("United States, United Kingdom")
