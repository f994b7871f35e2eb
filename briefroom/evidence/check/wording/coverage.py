"""Judges the words of a claim: its quotations, names, dates, content words and negation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from briefroom.evidence.check.amounts.ranks import find_ranks
from briefroom.evidence.check.amounts.trends import find_trends
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import vocabulary
from briefroom.evidence.check.language.names import initials_in, short_forms, states_in
from briefroom.evidence.check.language.terms import MEASURES, ROLES, Terms, direction_of, spelled, terms_of, words_of
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot, best_spots, cite
from briefroom.evidence.check.proofs import Proof
from briefroom.evidence.check.wording.dates import misplaced_date, other_date
from briefroom.evidence.check.wording.opposites import contradiction, denied_clause, is_only_planned, is_only_possible
from briefroom.evidence.check.wording.particulars import SELF, opening_name_of, other_name, unknown_name, unsaid_detail
from briefroom.evidence.check.wording.people import find_offices
from briefroom.evidence.check.wording.quotations import find_quotation, quotations_in
from briefroom.models import Verdict
from briefroom.text.patterns import lazy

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
_FIRST_WORD = lazy(r"[A-Z][a-z]+(?= [A-Z])")
_PRONOUN = lazy(r"\b(?:it|its|he|his|she|her|they|their|the company|the group|the firm)\b", re.IGNORECASE)


@dataclass(slots=True)
class WordingVerdict:
    verdict: Verdict
    reason: str
    spots: list[Spot]
    by_figures: bool = False


def judge_wording(assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]) -> WordingVerdict:
    """`stated` holds the claim's figures, as the sources give them."""
    anchors = [found.spot for found in stated]
    readable = any(index.language == assertion.language for index in indexes)
    for quotation in quotations_in(assertion.statement.text):
        if spot := find_quotation(quotation, indexes):
            anchors = [*anchors, spot]
        elif readable:
            nearest = best_spots(indexes, terms_of(quotation), 1)
            return WordingVerdict("unsupported", f'{MISQUOTED} "{quotation[:120]}" is not in {cite(indexes)}.', nearest)
    measured = chain(find_trends(assertion, indexes), find_ranks(assertion, indexes, stated))
    for proof in chain(find_offices(assertion, indexes), measured):
        if proof.fault:
            return _failed(proof)
        anchors, assertion = [*anchors, *proof.spots], replace(assertion, terms=assertion.terms - proof.terms)
    spots, covered = _cover(assertion, indexes, anchors)
    if not readable and not (covered == assertion.terms and spots and assertion.statement.in_table):
        return _across_languages(assertion, spots, covered)
    assertion, doubtful = _without_label(assertion, indexes, spots, covered)
    wording = _fault(assertion, indexes, spots, anchors, covered) or _by_coverage(assertion, indexes, spots, covered)
    if doubtful and wording.verdict == "supported":
        return WordingVerdict("unchecked", f"No passage of {cite(indexes)} speaks of {doubtful}.", spots)
    return wording


def _without_label(
    assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot], covered: Terms
) -> tuple[Assertion, str]:
    """A label's words are the writer's own, and a first word has a capital whatever it is.

    Also gives those of them that may still be a name, and are in no source.
    """
    label, text = assertion.statement.label, assertion.statement.text
    rest = text[len(label) :].lstrip(":–— ")
    own = terms_of(label) - terms_of(rest) - covered - MEASURES - ROLES
    first = terms_of(opening[0]) - covered if (opening := _FIRST_WORD.match(rest)) else frozenset()
    unknown = frozenset(term for term in own | first if not any(index.knows(term) for index in indexes))
    if not assertion.terms - own or (own & unknown and " " not in label):
        own = frozenset()
    # "Supply Risks" is no name if the claim or its passages have "supply" or "risks" in lower case.
    words = " ".join([rest, *(spot.text for spot in spots)]).split() if own & unknown else []
    ordinary = MEASURES | terms_of(" ".join(filter(str.islower, words)))
    is_plain = terms_of(label) & ordinary or direction_of(words_of(label))
    doubtful = unknown & assertion.names & (first if is_plain else first | own)
    plain = replace(assertion, terms=assertion.terms - own, names=assertion.names - own - doubtful)
    return plain, spelled(doubtful, text) if doubtful else ""


def _failed(proof: Proof) -> WordingVerdict:
    return WordingVerdict(
        "unsupported" if proof.is_sure else "unchecked", proof.fault, list(proof.spots), proof.by_figures
    )


def _fault(
    assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot], anchors: list[Spot], covered: Terms
) -> WordingVerdict | None:
    reach = _reach(spots[0], assertion) if spots else frozenset()
    if fault := unknown_name(assertion, indexes, spots, covered) or other_date(assertion, indexes, spots, reach):
        return WordingVerdict("unsupported", f"In {cite(indexes)}, {fault}.", spots)
    if (misplaced := misplaced_date(assertion, indexes)) and misplaced.is_sure:
        return _failed(misplaced)
    fault, is_sure = other_name(assertion, spots, anchors, reach)
    if fault:
        return WordingVerdict("unsupported" if is_sure else "unchecked", f"In {cite(indexes)}, {fault}.", spots)
    if fault := contradiction(assertion, spots):
        # A passage that says far more than the claim may be denying something else.
        loose = not assertion.figures and len(spots[0].terms) > max(len(assertion.terms) * 2.5, 12)
        return WordingVerdict("unchecked" if loose else "unsupported", f"In {cite(indexes)}, {fault}.", spots)
    if doubt := misplaced or denied_clause(assertion, indexes):
        return _failed(doubt)
    if spots and not anchors and _shows_no_move(assertion, spots):
        return WordingVerdict(
            "unchecked", f"The closest passages of {cite(indexes)} do not show this rise or fall.", spots
        )
    if spots and is_only_planned(assertion, spots):
        return WordingVerdict(
            "unsupported", f"In {cite(indexes)}, this is a plan, not a result: {spots[0].quoted}.", spots
        )
    if spots and is_only_possible(assertion, spots[0]):
        return WordingVerdict(
            "unchecked", f"The closest passage gives this only as possible: {spots[0].quoted}.", spots
        )
    return None


def _shows_no_move(assertion: Assertion, spots: list[Spot]) -> bool:
    if not direction_of([word for word in words_of(assertion.statement.text) if word not in ("up", "down", "plus")]):
        return False
    is_measured = len(assertion.terms) <= _SHORT_CLAIM and not assertion.terms.isdisjoint(MEASURES)
    is_silent = all(vocabulary.MOVES.isdisjoint(words_of(spot.text)) for spot in spots)
    return is_silent and (is_measured or all(spot.unit.table for spot in spots))


def _across_languages(assertion: Assertion, spots: list[Spot], covered: Terms) -> WordingVerdict:
    """Supported only if the claim says no more than its figures, whose labels were compared already."""
    if not assertion.figures:
        return WordingVerdict("unchecked", "The source is in another language, so the words were not compared.", spots)
    if assertion.terms <= covered.union(assertion.subject, *(mention.label for mention in assertion.figures)):
        return WordingVerdict("supported", "", spots)
    return WordingVerdict(
        "unchecked", "The figures match, but the words are in another language and were not compared.", spots
    )


def _by_coverage(
    assertion: Assertion, indexes: Sequence[SourceIndex], spots: list[Spot], covered: Terms
) -> WordingVerdict:
    terms, missing = assertion.terms, assertion.terms - covered
    used = {spot.index for spot in spots}
    elsewhere = frozenset(term for term in missing if any(index.knows(term) for index in used))
    # In a short claim every word matters. In a long one, a word elsewhere in the source counts half.
    is_short = len(terms) <= _SHORT_CLAIM
    coverage = (len(covered) + (0 if is_short else len(elsewhere) / 2)) / max(len(terms), 1)
    if assertion.figures:
        enough = coverage >= SUPPORTED_WITH_FIGURES_FROM or len(missing) <= 3
    elif is_short:
        names = assertion.names.union(*(opening_name_of(assertion, index) for index in used if missing))
        enough = coverage >= SHORT_SUPPORTED_FROM and not missing & (names | ROLES | MEASURES)
    else:
        enough = (
            coverage >= (LONG_SUPPORTED_FROM if len(terms) > _LONG_CLAIM else SUPPORTED_FROM) and not missing & ROLES
        )
    if enough and is_short and not assertion.figures and (sweeping := _absolutes(assertion, spots)):
        return WordingVerdict("unchecked", f'The closest passage of {cite(indexes)} does not say "{sweeping}".', spots)
    if assertion.untested and (enough or not missing - terms_of(" ".join(assertion.untested))):
        return WordingVerdict(
            "unchecked", f'No figure or passage of {cite(indexes)} shows "{assertion.untested[0]}".', spots
        )
    if enough and (detail := unsaid_detail(assertion, indexes, spots)):
        return WordingVerdict("unchecked", f'No passage of {cite(indexes)} speaks of "{detail}".', spots)
    if enough:
        return WordingVerdict("supported", "", spots)
    words, where = spelled(missing, assertion.statement.full_text), cite(indexes)
    if not words:
        return WordingVerdict("unchecked", "The claim has too few words to compare.", [])
    is_list = len(assertion.names) > 1 and assertion.names - covered and assertion.names <= covered | elsewhere
    if coverage < UNSUPPORTED_BELOW and not assertion.figures and not is_list:
        return WordingVerdict("unsupported", f"No passage of {where} speaks of {words}.", spots)
    return WordingVerdict(
        "unchecked", f"The closest passage of {where} has only part of this; it lacks {words}.", spots
    )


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
    most = 1 + (len(wanted) - 1) // _TERMS_PER_PASSAGE if len(wanted) > _SHORT_CLAIM else 1
    for _ in range(max(most, min(len(dates), 3))):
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
    around = index.title_terms | terms_of(unit.heading) | initials_in(spot.text) | states_in(spot.text)
    if assertion.names - spot.terms and assertion.names & spot.terms:
        around |= short_forms(assertion.statement.text, spot.text)
    if unit.table:
        return spot.terms | around | terms_of(unit.table.caption)
    if _PRONOUN.search(spot.text):
        around = around.union(*(index.unit_terms[at] & assertion.names for at in index.preceding(spot.at)))
    if SELF.search(spot.text):
        around |= index.subject
    return spot.terms | around
