"""Whether a passage with the claim's words says the opposite: by negation, an opposite word or swapped parts."""

import re
from collections.abc import Sequence

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import cues, vocabulary
from briefroom.evidence.check.language.terms import Terms, placed_terms, stem, terms_of, words_of
from briefroom.evidence.check.lookup.index import SourceIndex, Spot, best_spots
from briefroom.evidence.check.proofs import Proof
from briefroom.text.patterns import lazy, word_set

_NEGATION_REACH = 4
_NOT_A_NEGATION = lazy(
    r"not only|no\.\s?\d|whether or not|not limited to|no (?:less|more|later|fewer) than", re.IGNORECASE
)
_POLES = [
    (vocabulary.RISES - {"up", "plus"}, vocabulary.FALLS - {"down"}),
    *(
        (frozenset(one.split(",")), frozenset(other.split(",")))
        for one, other in map(str.split, vocabulary.OPPOSITES.split("|"))
    ),
]
_CLAUSE_END = lazy(rf"{cues.NEW_SUBJECT.pattern}|\b[Dd]espite\b|\bbut\b|, (?=and|with|which|the|it|\w+ing\b)")
_SHORTEST_CLAUSE = 3
_SAME_STATEMENT = 0.6
_PASSAGES = 4
_POLE_REACH = 3
_PASSIVE = lazy(r"\b(?:was|were|is|been)\s(\w+)\sby\b")
_POSSIBLY = word_set("may might could")
_SHORT_CLAIM = 6
_PLANNED = lazy(
    r"\b(?:will|(?:plan(?:s|ning)?|agree(?:d|ment)|offer(?:ed)?|bid|intends?|"
    r"aims?|expects?|hopes?|wants?|seeks?|proposes?|(?:is|are) "
    r"(?:expected|set|due|going|scheduled)) to)(?: also| soon)? (\w+)"
)
_IRREGULAR_PAST = {"bought": "buy", "sold": "sell", "built": "build", "spent": "spend", "paid": "pay", "made": "make"}


def contradiction(assertion: Assertion, spots: list[Spot]) -> str:
    prose = [spot for spot in spots if not spot.unit.table]
    if not prose:
        return ""
    claim, passage = assertion.statement.text, prose[0].text
    shared = assertion.terms & prose[0].terms
    # The direction of a change was compared with its figure. In a long claim it is compared clause by clause.
    only_figures_move = sum(word in vocabulary.MOVES for word in words_of(claim)) <= sum(
        m.role == "change" for m in assertion.figures
    )
    poles = _POLES[1:] if only_figures_move or assertion.is_compound else _POLES
    opposed = _is_opposite(claim, " ; ".join(spot.text for spot in prose), poles)
    if not opposed and len(shared) * 2 >= len(assertion.terms):
        negated = _negated(claim)
        only_here = (
            negated & shared
            and len(shared) >= len(assertion.terms) * 0.7
            and not any(_negated(spot.text) for spot in prose)
        )
        only_there = _negated(passage) & shared and not negated
        opposed = bool(only_here or only_there) or _is_reversed(assertion, passage)
    return f"the passage seems to say otherwise: {prose[0].quoted}" if opposed else ""


def denied_clause(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Proof | None:
    """A clause without figures, in a long claim, whose closest passages all say the opposite."""
    for clause in _CLAUSE_END.split(assertion.sentence.bare) if assertion.is_compound else ():
        terms = terms_of(clause) - assertion.subject
        spots = best_spots(indexes, terms, _PASSAGES) if len(terms) >= _SHORTEST_CLAUSE and "\1" not in clause else []
        most = max((len(terms & spot.terms) for spot in spots), default=0)
        closest = [spot for spot in spots if len(terms & spot.terms) == most >= len(terms) * _SAME_STATEMENT]
        if closest and all(not spot.unit.table and _denies(clause, spot) for spot in closest):
            spot = closest[0]
            fault = f"In [{spot.index.source.n}], the passage seems to say otherwise: {spot.quoted}."
            return Proof((spot,), fault, is_sure=False)
    return None


def _denies(clause: str, spot: Spot) -> bool:
    ours, theirs = _negated(clause), _negated(spot.text)
    if ours:
        return bool(ours & spot.terms) and not theirs
    # A passage that says far more than the clause may be denying something else.
    terms = terms_of(clause)
    return (bool(theirs & terms) and len(spot.terms) <= len(terms) * 2) or _is_opposite(clause, spot.text, _POLES)


def is_only_possible(assertion: Assertion, spot: Spot) -> bool:
    """ "Acme bought Globex" where the passage has "Acme may buy Globex"."""
    ours, theirs = words_of(assertion.statement.text), words_of(spot.text)
    if len(assertion.terms) > _SHORT_CLAIM or not vocabulary.NO_FACT.isdisjoint(ours):
        return False
    done = {term for at, term in placed_terms(ours) if ours[at].endswith(("ed", "ought", "old"))}
    return any(term in done and at and theirs[at - 1] in _POSSIBLY for at, term in placed_terms(theirs))


def is_only_planned(assertion: Assertion, spots: list[Spot]) -> bool:
    """ "Acme opened 12 stores" where the passages have only "Acme plans to open 12 stores"."""
    ours, theirs = words_of(assertion.statement.text), words_of(" ; ".join(spot.text for spot in spots))
    if _PLANNED.search(" ".join(ours)) or not vocabulary.NO_FACT.isdisjoint(ours):
        return False
    planned = {_action(verb) for verb in _PLANNED.findall(" ".join(words_of(spots[0].text)))}
    done = {_action(word) for word in ours if _is_past(word)} - {_action(word) for word in theirs if _is_past(word)}
    return not planned.isdisjoint(done)


def _is_past(word: str) -> bool:
    return word.endswith("ed") or word in _IRREGULAR_PAST


def _action(verb: str) -> str:
    verb = _IRREGULAR_PAST.get(verb, verb)
    return min(terms_of(verb), default=stem(verb))


def _is_opposite(claim: str, passages: str, pairs: list[tuple[Terms, Terms]]) -> bool:
    """The claim says "rose" or "opened" of something of which the passages say only "fell" or "closed"."""
    ours, theirs = words_of(claim), words_of(passages)
    for pole, opposite in (pair for poles in pairs for pair in (poles, poles[::-1])):
        if not pole.isdisjoint(ours) and not opposite.isdisjoint(theirs):
            said = _said_of(pole, ours) - _said_of(opposite, ours)
            if said & _said_of(opposite, theirs) and not said & _said_of(pole, theirs):
                return True
    return False


def _said_of(pole: frozenset[str], words: list[str]) -> Terms:
    placed = dict(placed_terms(words))
    places = [at for at, word in enumerate(words) if word in pole]
    reach = [step for step in range(-_POLE_REACH, _POLE_REACH + 1) if step]
    return frozenset(placed[at + step] for at in places for step in reach if at + step in placed)


def _negated(text: str) -> Terms:
    """The first term after each negation, unless the text also has that term without one."""
    words = words_of(_NOT_A_NEGATION.sub("", re.sub(r"n['’]t\b", " not", text)))
    placed = dict(placed_terms(words))
    places = set()
    for at in (at for at, word in enumerate(words) if word in vocabulary.NEGATIONS):
        if words[at] == "outside" and not any(placed.get(at + step, "").startswith("§") for step in (1, 2, 3)):
            continue  # "Outside the US" denies something; "outside the clinic" does not.
        near = [other for other in range(at + 1, at + 1 + _NEGATION_REACH) if other in placed]
        if not near or not vocabulary.MOVES.isdisjoint(words[at + 1 : at + 3]):  # "Sales did not rise" is about sales.
            near = [other for other in range(at - 1, at - 1 - _NEGATION_REACH, -1) if other in placed]
        places.add(near[0] if near else -1)
    plain = {term for at, term in placed.items() if at not in places}
    return frozenset("" if placed.get(at, "") in plain else placed.get(at, "") for at in places)


def _is_reversed(assertion: Assertion, passage: str) -> bool:
    """ "Acme bought Globex" where the passage has "Globex bought Acme"."""
    orders = []
    for text in (assertion.sentence.bare, passage):
        words = words_of(_PASSIVE.sub(r"\1", text))
        if not {"by", "of", "s", "is", "was"}.isdisjoint(words):
            return False
        order = [term for _, term in placed_terms(words) if term in assertion.terms]
        orders.append(order[::-1] if _PASSIVE.search(text) else order)
    ours, theirs = orders
    named = assertion.names | assertion.subject
    mutual = " with " in passage or " and " in passage
    return (
        len(ours) == 3 and ours == theirs[::-1] and not named.isdisjoint(ours) and ours[1] not in named and not mutual
    )
