"""Finds quoted words in a source, whatever its spacing, case and style of punctuation."""

import re
from collections.abc import Sequence

from briefroom.evidence.check.language.terms import terms_of, words_of
from briefroom.evidence.check.language.vocabulary import NO_FACT
from briefroom.evidence.check.lookup.index import SourceIndex, Spot, best_spots
from briefroom.text.citations import strip_citations
from briefroom.text.patterns import any_of, lazy
from briefroom.text.units import SCALE_WORDS

_QUOTED = lazy(r'"([^"]{1,1000})"|“([^“”]{1,1000})”|„([^„“”]{1,1000})[“”]|«([^«»]{1,1000})»')
_OMISSION = lazy(r"\.\.\.|…|\[[^\[\]]{0,40}\]")
# Fewer words in quotation marks are a term or a title.
_SHORTEST = 3
_SENTENCES_AROUND = 4
_CANDIDATES = 5
_SHORTEST_STRETCH = 7
_TOKEN = lazy(r"(?<![^\s(])[-−](?=\d)|[^\W_]+(?:[.,]\d+)*|[$€£¥%]")
_OPENS = lazy(r"(?:^|\n|[.!?:][\"”»)]?\s)\W*$")
_CLOSES = lazy(r"[^\w\n]{0,4}(?:[.!?\n]|$)")
# A copy that stops short of "million" says something else.
_UNIT = lazy(rf"\s*{any_of(SCALE_WORDS)}\b", re.IGNORECASE)


def quotations_in(text: str) -> list[str]:
    quoted = (next(filter(None, match.groups())) for match in _QUOTED.finditer(text))
    return [quotation for quotation in quoted if len(words_of(quotation)) >= _SHORTEST and not _is_title(quotation)]


def _is_title(quotation: str) -> bool:
    return all(word[0].isupper() for word in quotation.split() if len(word) > 3) and not quotation.islower()


def find_quotation(quotation: str, indexes: Sequence[SourceIndex]) -> Spot | None:
    """The passage with these words in this order."""
    pieces = [" ".join(words) for piece in _OMISSION.split(quotation) if (words := words_of(piece))]
    spots = best_spots(indexes, terms_of(quotation), _CANDIDATES)
    return next((spot for spot in spots if _in_order(pieces, " ".join(words_of(_around(spot))))), None)


def find_copy(claim: str, indexes: Sequence[SourceIndex]) -> Spot | None:
    """The passage from which the claim is copied: whole sentences or lines, or a long stretch of one."""
    tokens = _TOKEN.findall(claim)
    for spot in best_spots(indexes, terms_of(claim), _CANDIDATES) if tokens else ():
        text = strip_citations(_around(spot))
        if spot.unit.table or not all(token in text for token in tokens):
            continue
        theirs = list(_TOKEN.finditer(text))
        words = [token[0] for token in theirs]
        for at in (at for at, word in enumerate(words) if word == tokens[0] and words[at : at + len(tokens)] == tokens):
            before, after = text[: theirs[at].start()], text[theirs[at + len(tokens) - 1].end() :]
            opens, closes = _OPENS.search(before[-8:]), _CLOSES.match(after)
            lead = words_of(before.rpartition(". ")[2])
            is_fair = len(tokens) >= _SHORTEST_STRETCH and NO_FACT.isdisjoint(lead) and not _UNIT.match(after)
            if is_fair or (opens and closes and not _UNIT.match(after)):
                return spot
    return None


def _around(spot: Spot) -> str:
    units = spot.index.units
    first, last = units[max(spot.at - _SENTENCES_AROUND, 0)], units[min(spot.at + _SENTENCES_AROUND, len(units) - 1)]
    return spot.index.source.text[first.start : last.end]


def _in_order(pieces: list[str], text: str) -> bool:
    position = 0
    for piece in pieces:
        position = f" {text} ".find(f" {piece} ", position)
        if position < 0:
            return False
        position += len(piece)
    return True
