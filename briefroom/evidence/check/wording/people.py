"""Who holds which office."""

import re
from collections.abc import Iterator, Sequence

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language.names import TITLES, NameRun, names_by_place
from briefroom.evidence.check.language.terms import ROLES, Terms, placed_terms, terms_of, words_of
from briefroom.evidence.check.lookup.index import SourceIndex, Spot
from briefroom.evidence.check.proofs import Proof
from briefroom.text.patterns import word_set

_CLAIM_REACH = 6
# "Jane Doe serves as CEO" gives an office; "Acme Pumps fired its CEO" does not.
_LINKS = TITLES | word_set("serves served remains current named appointed new")
_MOST_PASSAGES = 25
_PASSAGES_AFTER = 3


def find_offices(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Iterator[Proof]:
    if assertion.language == "de" or not assertion.terms & ROLES:
        return
    companies = assertion.context.union(*(index.subject for index in indexes if index.source.kind != "web"))
    for role, person, between in _holders(assertion.statement.full_text, companies):
        links = {
            word for word in between if terms_of(word) - assertion.names - assertion.subject or word in ("a", "an")
        }
        if len(between) <= _CLAIM_REACH and links <= _LINKS and (office := _office(role, person, indexes)):
            yield office


def _office(role: str, person: NameRun, indexes: Sequence[SourceIndex]) -> Proof | None:
    held = list(_held_beside(person.last, indexes))
    own = [(spot, other) for spot, other, holder in held if holder.last == person.last]
    if spot := next((spot for spot, other in own if other == role), None):
        return Proof((spot,))
    if own:
        spot, other = own[0]
        return Proof((spot,), f"[{spot.index.source.n}] names {person.text} as {other[1:]}, not as {role[1:]}.")
    # Without a first name, the source's nearest name may well be a company's.
    if any(role in spot.terms and f"{person.text} (" not in spot.text for spot in _spots(person.last, indexes)):
        return None
    for spot, other, holder in _held_beside(role, indexes):
        if other == role:
            return Proof((spot,), f"[{spot.index.source.n}] names {holder.text} as {role[1:]}, not {person.text}.")
    return None


def _spots(term: str, indexes: Sequence[SourceIndex]) -> list[Spot]:
    return [Spot(index, at) for index in indexes for at in sorted(index.postings.get(term, ()))[:_MOST_PASSAGES]]


def _held_beside(term: str, indexes: Sequence[SourceIndex]) -> Iterator[tuple[Spot, str, NameRun]]:
    """The offices in the passages with this term. An office may follow on the next line, or after a "she"."""
    for spot in _spots(term, indexes):
        index, text = spot.index, spot.text
        following = range(spot.at + 1, min(spot.at + 1 + _PASSAGES_AFTER, len(index.units)))
        for other in (Spot(index, at) for at in following if not spot.terms & ROLES):
            if _people(other.text, index.subject):
                break
            text += f" ; {other.text}"
        yield from ((spot, role, holder) for role, holder, _ in _holders(text, index.subject))


def _people(text: str, company: Terms) -> list[NameRun]:
    return [name for name in names_by_place(text) if len(name.terms - company) in (2, 3) and name.last not in company]


def _holders(text: str, company: Terms) -> Iterator[tuple[str, NameRun, list[str]]]:
    """Each office with the person who stands nearest to it, and the words between the two."""
    words = words_of(text)
    placed = placed_terms(words)
    # In "the CEO of Goldman Sachs" and "Goldman Sachs's CEO", the name is the employer's.
    people = [
        name
        for name in _people(text, company)
        if not {"of", "at"}.intersection(words[name.start - 1 : name.start]) and words[name.end : name.end + 1] != ["s"]
    ]
    for at, role in ((at, term) for at, term in placed if term in ROLES and people):
        end = at + (3 if words[at + 2 : at + 3] == ["officer"] else 2 if words[at] == "chief" else 1)
        # Of two names that touch the office, the second is the person: "Goldman Sachs CEO David Solomon".
        gaps = {name: at - name.end if name.end <= at else name.start - end for name in reversed(people)}
        before = [name for name in people if name.end <= at]
        nearest = min(gaps, key=gaps.__getitem__)
        holder = (
            before[-1] if before and gaps[nearest] > 0 and words[end : end + 1] not in (["is"], ["was"]) else nearest
        )
        if before and re.search(
            rf"{re.escape(before[-1].text.rpartition(' ')[2])} ?\([^()]*\b(?i:{words[at]})\b", text
        ):
            holder = before[-1]  # "Jane Doe (Chair & CEO)"
        yield role, holder, words[holder.end : at] or words[end : holder.start]
