"""Proper names, and which of them a sentence is about."""

import re

from briefroom.evidence.check.terms import MEASURES, ROLES, WORD, Terms, placed_terms, terms_of, words_of
from briefroom.evidence.figures.dates import month_numbers

_NAME = r"(?:[A-Z0-9][\w&-]{0,30}\.?\s){0,3}[A-Z0-9][\w&-]{0,30}"
_ACTS = (
    "reported|reports|posted|posts|had|has|generated|earned|employs|employed|recorded|booked|made|spent|sold|delivered"
    "|paid|operates|holds|held|raised|achieved|brought|grew|ended|closed|lost|shipped|returned|invested|saw"
    "|erzielte|meldete|beschäftigt|a réalisé|a enregistré|emploie|registró|obtuvo|emplea|получила"
)
_OWNER = re.compile(
    rf"(?<![\w&-])(?P<name>{_NAME})"
    rf"(?:['’]s?(?=\s)|,?\s(?:Inc|Corp|Corporation|Ltd|LLC|plc|AG|SE|GmbH)\b|\s(?:also\s)?(?:{_ACTS})\b)"
    rf"|(?i:revenues?|sales|income|profit|headcount|umsatz|affaires|ingresos|выручка)\s(?:at\s|of\s|von\s|de\s|d['’])"
    rf"(?P<after>{_NAME})"
)
_OPENING_WORDS = 6
_OPENING = re.compile(rf"[\s#]*(?P<name>{_NAME})\s(?:today|announced|is an?|designs|makes|sells|was founded)\b")


def names_in(text: str, *, opens_sentence: bool = True) -> Terms:
    """Capitalised words, and words such as iPhone or H100. A first word counts only where it must be a name."""
    written = WORD.findall(text)
    names = set(owners_in(text))
    for index, term in placed_terms([word.lower() for word in written]):
        word = written[index]
        first = index == 0 and opens_sentence
        continued = len(written) > 1 and written[1][0].isupper() and f"{word} {written[1]}" in text
        capitalised = word[0].isupper() and (not first or continued)
        if (capitalised or word[1:] != word[1:].lower()) and len(word) > 1 and word.lower() not in month_numbers():
            names.add(term)
    return frozenset(term for term in names if not term.startswith("§") or term in _PLACES)


def owners_in(text: str) -> Terms:
    """Whose figures these are: Acme in "Acme's revenue", "Acme Inc." or "Acme reported"."""
    owners = frozenset[str]().union(*(terms_of(match["name"] or match["after"]) for match in _OWNER.finditer(text)))
    return (
        frozenset(term for term in owners - MEASURES - ROLES if not term.isdigit() and not term.startswith("§"))
        - NOT_OWNERS
    )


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


NOT_OWNERS = terms_of("management board segment")
_PLACES = terms_of("United States, United Kingdom")
