"""Judges the words of a claim: its quotations, names, dates, content words and negation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from briefroom.evidence.check import vocabulary
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.index import SourceIndex, Spot, best_spots, cite
from briefroom.evidence.check.names import abbreviates, initials_in
from briefroom.evidence.check.quotations import find_quotation, quotations_in
from briefroom.evidence.check.terms import MEASURES, ROLES, Terms, placed_terms, spelled, terms_of, words_of
from briefroom.evidence.check.timing import same_time
from briefroom.evidence.figures import read_periods
from briefroom.models import Verdict

# The share of a claim's terms that its best passages must hold; a claim whose figures were found needs fewer.
SUPPORTED_FROM = 0.65
SHORT_SUPPORTED_FROM = 0.8
LONG_SUPPORTED_FROM = 0.58
SUPPORTED_WITH_FIGURES_FROM = 0.5
UNSUPPORTED_BELOW = 0.35
MISQUOTED = "The quotation"
_SHORT_CLAIM = 5
_LONG_CLAIM = 12
_TERMS_PER_PASSAGE = 4
_CANDIDATES = 8
_NEGATION_REACH = 4
_NOT_A_NEGATION = re.compile(r"not only|no\.\s?\d|whether or not|not limited to|no (?:less|more|later|fewer) than")
_SELF = re.compile(r"\b(?:we|our|the company)\b", re.IGNORECASE)
_POLES = [
    (vocabulary.RISES - {"up", "plus"}, vocabulary.FALLS - {"down"}),
    *((frozenset({one}), frozenset({other})) for one, other in map(str.split, vocabulary.OPPOSITES.split("|"))),
]
_POLE_REACH = 3


@dataclass(slots=True)
class Wording:
    verdict: Verdict
    reason: str
    spots: list[Spot]


def judge_wording(assertion: Assertion, indexes: Sequence[SourceIndex], anchors: list[Spot]) -> Wording:
    """`anchors` are the passages in which the claim's figures were found."""
    readable = any(index.language == assertion.language for index in indexes)
    for quotation in quotations_in(assertion.statement.text):
        if spot := find_quotation(quotation, indexes):
            anchors = [*anchors, spot]
        elif readable:
            nearest = best_spots(indexes, terms_of(quotation), 1)
            return Wording("unsupported", f'{MISQUOTED} "{quotation[:120]}" is not in {cite(indexes)}.', nearest)
    may_be_copied = not assertion.figures and len(assertion.terms) > 2 and not assertion.statement.in_table
    if may_be_copied and (spot := find_quotation(assertion.statement.asserted, indexes, whole=True)):
        return Wording("supported", "", [spot])
    spots, covered = _cover(assertion, indexes, anchors)
    if not readable and not (covered == assertion.terms and spots and assertion.statement.in_table):
        return _across_languages(assertion, spots, covered)
    if fault := _missing_fact(assertion, indexes, spots):
        return Wording("unsupported", f"In {cite(indexes)}, {fault}.", spots)
    if fault := _contradiction(assertion, spots):
        # A passage that says far more than the claim may be denying something else.
        loose = not assertion.figures and len(spots[0].terms) > max(len(assertion.terms) * 2.5, 12)
        return Wording("unchecked" if loose else "unsupported", f"In {cite(indexes)}, {fault}.", spots)
    return _by_coverage(assertion, indexes, spots, covered)


def _across_languages(assertion: Assertion, spots: list[Spot], covered: Terms) -> Wording:
    """Supported only if the claim says no more than its figures, whose labels were compared already."""
    if not assertion.figures:
        return Wording("unchecked", "The source is in another language, so the words were not compared.", spots)
    if assertion.terms <= covered.union(assertion.subject, *(mention.label for mention in assertion.figures)):
        return Wording("supported", "", spots)
    return Wording(
        "unchecked", "The figures match, but the words are in another language and were not compared.", spots
    )


def _by_coverage(assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot], covered: Terms) -> Wording:
    terms, missing = assertion.terms, assertion.terms - covered
    used = {spot.index for spot in spots}
    elsewhere = frozenset(term for term in missing if any(index.knows(term) for index in used))
    # In a short claim every word matters. In a long one, a word elsewhere in the source counts half.
    is_short = len(terms) <= _SHORT_CLAIM
    coverage = (len(covered) + (0 if is_short else len(elsewhere) / 2)) / max(len(terms), 1)
    if assertion.figures:
        enough = coverage >= SUPPORTED_WITH_FIGURES_FROM or len(missing) <= 3
    elif is_short:
        enough = coverage >= SHORT_SUPPORTED_FROM and not missing & (assertion.names | ROLES | MEASURES)
    else:
        enough = (
            coverage >= (LONG_SUPPORTED_FROM if len(terms) > _LONG_CLAIM else SUPPORTED_FROM) and not missing & ROLES
        )
    if enough and is_short and not assertion.figures and (sweeping := _absolutes(assertion, spots)):
        return Wording("unchecked", f'The closest passage of {cite(indexes)} does not say "{sweeping}".', spots)
    if enough:
        return Wording("supported", "", spots)
    words, where = spelled(missing, assertion.statement.full_text), cite(indexes)
    if not words:
        return Wording("unchecked", "The claim has too few words to compare.", [])
    if coverage < UNSUPPORTED_BELOW and not assertion.figures:
        return Wording("unsupported", f"No passage of {where} speaks of {words}.", spots)
    return Wording("unchecked", f"The closest passage of {where} has only part of this; it lacks {words}.", spots)


def _absolutes(assertion: Assertion, spots: list[Spot]) -> str:
    if any(vocabulary.ABSOLUTES.intersection(words_of(spot.text)) for spot in spots):
        return ""
    return min(vocabulary.ABSOLUTES.intersection(words_of(assertion.statement.text)), default="")


def _cover(assertion: Assertion, indexes: Sequence[SourceIndex], anchors: list[Spot]) -> tuple[list[Spot], Terms]:
    """The few passages that hold most of the claim. A short claim must be in one, or its parts could be unrelated."""
    wanted = assertion.terms
    spots = list(dict.fromkeys(anchors))
    covered = wanted & frozenset[str]().union(*(_reach(spot, assertion) for spot in spots))
    dates = {str(period.year) for period in assertion.sentence.periods}
    for _ in range(1 + (len(wanted) - 1) // _TERMS_PER_PASSAGE if len(wanted) > _SHORT_CLAIM else 1):
        if covered == wanted and (spots or not dates):
            break
        candidates = best_spots(indexes, (wanted - covered) | dates, _CANDIDATES // 2 if spots else _CANDIDATES)
        gains = {spot: (wanted - covered) & _reach(spot, assertion) for spot in candidates}
        ranks = {spot: (len(gain), len((wanted | dates) & spot.terms)) for spot, gain in gains.items()}
        best = max(ranks, key=ranks.__getitem__, default=None)
        if best is None or (wanted and not gains[best]):
            break
        spots.append(best)
        covered |= gains[best]
    return spots, covered


def _reach(spot: Spot, assertion: Assertion) -> Terms:
    """A passage's terms, and the names that its "it" or "she" may stand for."""
    index, unit = spot.index, spot.unit
    around = index.title_terms | terms_of(unit.heading) | initials_in(spot.text)
    if unit.table:
        return spot.terms | around | terms_of(unit.table.caption)
    if re.search(r"(?i)\b(?:it|its|he|his|she|her|they|their|we|our|the company|the group|the firm)\b", spot.text):
        around = around.union(*(index.unit_terms[at] & assertion.names for at in index.preceding(spot.at)))
    return spot.terms | around


def _missing_fact(assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot]) -> str:
    """A name or a date that the sources do not have."""
    # A figure's owner was compared with the figure's; a report that says "we" need not name its company.
    anonymous = all(not index.subject for index in indexes) and any(_SELF.search(spot.text) for spot in spots)
    owners = assertion.sentence.owners if assertion.figures or anonymous else frozenset()
    if anonymous or (assertion.figures and all(not index.subject for index in indexes)):
        owners |= terms_of(assertion.statement.text.partition(" ")[0])
    owners |= {name for name in assertion.names for spot in spots if abbreviates(name, spot.text)}
    unknown = frozenset(name for name in assertion.names - owners if not any(index.knows(name) for index in indexes))
    if unknown:
        return f"there is no mention of {spelled(unknown, assertion.statement.text)}"
    if assertion.figures:
        return ""
    given = [period for spot in spots for period in spot.index.periods(spot.at)]
    titled = [period for index in indexes for period in read_periods(index.source.title)]
    # Only a passage that says the same thing can date it differently.
    same_event = bool(spots) and len(assertion.terms & _reach(spots[0], assertion)) >= len(assertion.terms) * 0.6
    for period in assertion.sentence.periods:
        written = assertion.sentence.text[period.start : period.end]
        if period.year and not any(period.year in index.years for index in indexes):
            return f"there is no mention of {written}"
        alike = [other for other in given if (other.year and period.year) or (other.month and period.month)]
        if same_event and alike and not any(same_time(period, other) for other in alike + titled):
            return f"the passage on this has another date than {written}: {spots[0].quoted}"
    return ""


def _contradiction(assertion: Assertion, spots: list[Spot]) -> str:
    prose = [spot for spot in spots if not spot.unit.table]
    if not prose:
        return ""
    claim, passage = assertion.statement.text, prose[0].text
    shared = assertion.terms & prose[0].terms
    opposed = _is_opposite(claim, " ; ".join(spot.text for spot in prose))
    if not opposed and len(shared) * 2 >= len(assertion.terms):
        negated = _negated(claim)
        only_here = negated & shared and not any(_negated(spot.text) for spot in prose)
        only_there = _negated(passage) & shared and not negated
        opposed = bool(only_here or only_there) or _is_reversed(assertion, passage)
    return f"the passage seems to say otherwise: {prose[0].quoted}" if opposed else ""


def _is_opposite(claim: str, passages: str) -> bool:
    """The claim says "rose" or "opened" of something of which the passages say only "fell" or "closed"."""
    ours, theirs = words_of(claim), words_of(passages)
    for pole, opposite in (pair for poles in _POLES for pair in (poles, poles[::-1])):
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
    words = words_of(_NOT_A_NEGATION.sub("", re.sub(r"n['’]t\b", " not", text.lower())))
    placed = dict(placed_terms(words))
    moved = vocabulary.RISES | vocabulary.FALLS
    places = set()
    for at in (at for at, word in enumerate(words) if word in vocabulary.NEGATIONS):
        near = [other for other in range(at + 1, at + 1 + _NEGATION_REACH) if other in placed]
        if not near or not moved.isdisjoint(words[at + 1 : at + 3]):  # "Sales did not rise" is about sales.
            near = [other for other in range(at - 1, at - 1 - _NEGATION_REACH, -1) if other in placed]
        places.add(near[0] if near else -1)
    plain = {term for at, term in placed.items() if at not in places}
    return frozenset("" if placed.get(at, "") in plain else placed.get(at, "") for at in places)


def _is_reversed(assertion: Assertion, passage: str) -> bool:
    """ "Acme bought Globex" where the passage has "Globex bought Acme"."""
    orders = []
    for text in (assertion.sentence.bare, passage):
        words = words_of(text)
        if not {"by", "of", "s", "is", "was"}.isdisjoint(words):
            return False
        orders.append([term for _, term in placed_terms(words) if term in assertion.terms])
    ours, theirs = orders
    named = assertion.names | assertion.subject
    mutual = " with " in passage or " and " in passage
    return len(ours) == 3 and ours == theirs[::-1] and ours[2] in named and ours[1] not in named and not mutual
