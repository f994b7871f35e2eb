"""With no model: the sentences that say most of what a text is about."""

import math
from collections import Counter
from collections.abc import Sequence

from briefroom.companies.findings.prose import whole_sentences
from briefroom.filings.outline import Piece
from briefroom.text.figures import read_figures
from briefroom.text.words import FUNCTION_WORDS, without_ending, words

_READ_SENTENCES = 1500
_FEWEST_WORDS = 5
_OPENING_SENTENCES = 40
_DISCLAIMERS = ("forward-looking", "should be read", "check mark", "copyright", "all rights reserved", "non-gaap")


def key_sentences(pieces: Sequence[Piece], most: int) -> list[tuple[str, Piece]]:
    """In the text's order. One counts for its use of the text's frequent words, its figures and coming early.

    Words that are covered count for less afterwards, so that one subject does not take every place.
    """
    sentences = [
        (sentence, piece)
        for piece in pieces
        if piece.block.kind == "text"
        for sentence in list(whole_sentences(piece.block.text)) or _as_a_note(piece.block.text)
        if len(sentence.split()) >= _FEWEST_WORDS
        and sentence[0] != "("
        and not any(mark in sentence.lower() for mark in _DISCLAIMERS)
    ][:_READ_SENTENCES]
    stems = [
        {without_ending(w) for w in words(text) if w.isalpha() and w not in FUNCTION_WORDS} for text, _ in sentences
    ]
    weights = {stem: math.log(1 + count) for stem, count in Counter(stem for own in stems for stem in own).items()}
    prominence = [
        (1 + 0.4 * min(len(read_figures(text)), 2)) * (1 + 3 * math.exp(-at / _OPENING_SENTENCES))
        for at, (text, _) in enumerate(sentences)
    ]

    def score(at: int) -> float:
        return prominence[at] * sum(weights[stem] for stem in stems[at]) / math.sqrt(len(stems[at]) + 8)

    chosen: list[int] = []
    while len(chosen) < min(most, len(sentences)):
        chosen.append(max((at for at in range(len(sentences)) if at not in chosen), key=score))
        weights |= {stem: weights[stem] / 4 for stem in stems[chosen[-1]]}
    return [sentences[at] for at in sorted(chosen)]


def _as_a_note(paragraph: str) -> list[str]:
    """The items of notes and slides are often not sentences."""
    return [paragraph.lstrip("•-* ")] if paragraph.startswith(("•", "- ", "* ")) and len(paragraph) < 300 else []
