"""Finds quoted words in a source, whatever its spacing, case and style of punctuation."""

import re
from collections.abc import Sequence

from briefroom.evidence.check.index import SourceIndex, Spot, best_spots
from briefroom.evidence.check.terms import terms_of, words_of

_QUOTED = re.compile(r'"([^"]{1,1000})"|“([^“”]{1,1000})”|„([^„“”]{1,1000})[“”]|«([^«»]{1,1000})»')
_OMISSION = re.compile(r"\.\.\.|…|\[[^\[\]]{0,40}\]")
# Fewer words in quotation marks are a term or a title.
_SHORTEST = 3
_SENTENCES_AROUND = 4


def quotations_in(text: str) -> list[str]:
    quoted = (next(filter(None, match.groups())) for match in _QUOTED.finditer(text))
    return [quotation for quotation in quoted if len(words_of(quotation)) >= _SHORTEST and not _is_title(quotation)]


def _is_title(quotation: str) -> bool:
    return all(word[0].isupper() for word in quotation.split() if len(word) > 3) and not quotation.islower()


def find_quotation(quotation: str, indexes: Sequence[SourceIndex], *, whole: bool = False) -> Spot | None:
    """The passage with these words in this order. With `whole`, they must be the whole of it."""
    pieces = [" ".join(words) for piece in _OMISSION.split(quotation) if (words := words_of(piece))]
    for spot in best_spots(indexes, terms_of(quotation), 5):
        if whole:
            if " ".join(words_of(spot.text)) == " ".join(pieces):
                return spot
            continue
        units = spot.index.units
        first, last = (
            units[max(spot.at - _SENTENCES_AROUND, 0)],
            units[min(spot.at + _SENTENCES_AROUND, len(units) - 1)],
        )
        if _in_order(pieces, " ".join(words_of(spot.index.source.text[first.start : last.end]))):
            return spot
    return None


def _in_order(pieces: list[str], text: str) -> bool:
    position = 0
    for piece in pieces:
        position = f" {text} ".find(f" {piece} ", position)
        if position < 0:
            return False
        position += len(piece)
    return True
