"""Tests a rise or fall that is claimed without a figure against the figures that the sources give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from briefroom.evidence.check.amounts.subjects import other_company
from briefroom.evidence.check.language import vocabulary
from briefroom.evidence.check.language.terms import Terms, direction_of, terms_of, words_of
from briefroom.evidence.check.lookup.index import Found, SourceIndex, best_spots
from briefroom.evidence.check.proofs import Proof
from briefroom.evidence.check.reading.assertions import Assertion
from briefroom.evidence.figures.units import any_of

_WORDS = (vocabulary.RISES | vocabulary.FALLS) - vocabulary.JUDGEMENTS - {"up", "down", "plus"}
_MOVED = any_of(_WORDS)
_VERB = any_of(word for word in _WORDS if word.endswith("ed") or word in ("rose", "grew", "fell", "shrank"))
_WORD = r"(?!(?:and|while|with|due|of|in|from|to|by|for|during|as|which|but|despite)\b)[\w&'’-]{1,30}+"
_LINE_ITEM = rf"{_WORD}(?: {_WORD}){{0,4}}"
_TRENDS = [
    re.compile(rf"\b(?P<moved>{_MOVED}) in (?P<item>{_LINE_ITEM})(?!\w)", re.IGNORECASE),
    re.compile(rf"(?:^|, |\b(?:and|while|but) )(?P<item>{_LINE_ITEM}) (?P<moved>{_VERB})\b", re.IGNORECASE),
]
_PASSAGES = 6
_ASIDE = terms_of("net outstanding balance")


def find_trends(assertion: Assertion, indexes: Sequence[SourceIndex]) -> Iterator[Proof]:
    """For each such claim, how the figures of just that line moved."""
    sentence = assertion.sentence
    if assertion.language != "en" or _WORDS.isdisjoint(words := words_of(sentence.text)):
        return
    if not vocabulary.NO_FACT.isdisjoint(words):
        return
    for match in (match for pattern in _TRENDS for match in pattern.finditer(sentence.bare)):
        item = terms_of(match["item"]) - assertion.subject - sentence.owners - _ASIDE
        if not item or any(item <= mention.label for mention in assertion.figures):
            continue
        if moves := _moves(item, assertion, indexes):
            agreeing = [found for found in moves if found.mention.direction == direction_of([match["moved"].lower()])]
            found = (agreeing or moves)[0]
            moved = "a rise" if found.mention.direction > 0 else "a fall"
            yield Proof((found.spot,), "" if agreeing else f"[{found.n}] shows {moved}: {found.spot.quoted}.")


def _moves(item: Terms, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Found]:
    when = assertion.sentence.when
    moves = [
        found
        for spot in best_spots(indexes, item | set(map(str, when.years)), _PASSAGES, numbered=True)
        for found in spot.found
        if found.mention.direction and not found.mention.earlier and not found.mention.forecast
        if (found.mention.row or found.mention.label - found.mention.owners) - _ASIDE == item
        if not when.clashes(found.mention.when)
        if not other_company(replace(found.mention, owners=assertion.sentence.owners), assertion, found)
    ]
    if not when.length:  # With no word of a quarter, the year is meant.
        moves = [found for found in moves if found.mention.when.length != 3] or moves
    latest = max((found.mention.when.year for found in moves), default=0)
    return [found for found in moves if found.mention.when.year in (latest, 0) or when.years]
