"""A report's sentences, as quotes that keep their heading and their source."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from briefroom.companies.findings.prose import LONGEST_SENTENCE, clipped, whole_sentences
from briefroom.companies.profile import AsOf, Quote
from briefroom.filings.outline import Piece
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of

_BULLETS = "•●▪◦–-* "
_CONTEXT_CHARACTERS = 1000
_LONGEST_LEGAL_SENTENCE = 1500
# Defined terms, examples and the state of a party's incorporation: what a reader skips.
_ASIDE = lazy(
    r" ?\((?:[^()]{0,80}[“\"][^()]{0,160}|(?:e\.g\.|as defined|formerly|previously)[^()]{0,160}|[A-Z&]{2,6}"
    r"|the Company)\)"
    r"|, an? (?:[A-Z][a-z]+ ){1,2}(?:corporation|limited liability company|limited partnership),?(?= )"
    r"|, or the (?:\w+ ){0,2}[A-Z]\w+,(?= )"
)
_DEFINED_TERMS = lazy(r"\([^()]{0,60}[“\"][^()]{1,160}\)")
_OPENING_WORDS = lazy(r"^(?:As previously \w+|As discussed above|In addition|Additionally|Also|Further|Finally), (\w)")


def sentences_with_context(pieces: list[Piece], wanted: re.Pattern[str]) -> Iterator[tuple[Quote, list[str]]]:
    """Each sentence with a match, and the two that stand before it under its heading."""
    heading = above = ""
    for block, source, *_ in pieces:
        if block.kind == "heading":
            heading, above = block.text, ""
        elif block.kind == "text":
            for sentence in filter(wanted.search, whole_sentences(block.text) if wanted.search(block.text) else ()):
                before = f"{above} {block.text.partition(sentence)[0]}"[-_CONTEXT_CHARACTERS:].strip()
                yield Quote(sentence, source, heading=heading), sentences_of(before)[-2:]
            above = block.text


def sentences_in(pieces: Iterable[Piece]) -> Iterator[Quote]:
    """Those short enough to be quoted whole."""
    for piece in pieces:
        if piece.block.kind == "text":
            yield from (Quote(text, piece.source, heading=piece.heading) for text in whole_sentences(piece.block.text))


def sentences_matching(pieces: Iterable[Piece], wanted: re.Pattern[str]) -> Iterator[tuple[str, Piece]]:
    """Each sentence with a match, with its paragraph. It may be too long to be quoted whole."""
    for piece in pieces:
        if piece.block.kind == "text" and wanted.search(piece.block.text):
            text = piece.block.text.lstrip(_BULLETS)
            # The item of a list often lacks its full stop.
            stop = "." if text != piece.block.text and text[-1:] not in ".:;," else ""
            for sentence in filter(wanted.search, whole_sentences(text + stop, _LONGEST_LEGAL_SENTENCE)):
                yield sentence if sentence in text else sentence[:-1], piece


def opening_paragraphs(pieces: Iterable[Piece], count: int = 12) -> list[Piece]:
    return list(islice((piece for piece in pieces if piece.block.kind == "text"), count))


def own_terms(pieces: Iterable[Piece]) -> list[str]:
    """What a report says that it calls the company, as in: Acme Holdings Inc. (“Acme” or the “Company”)."""
    defining = (found for piece in opening_paragraphs(pieces, 4) for found in _DEFINED_TERMS.findall(piece.block.text))
    terms = next((text for text in defining if re.search(r"Company|Firm|Registrant|Corporation|\bwe\b", text)), "")
    return re.findall(r"[“\"]([A-Z][^”\",]{1,30}),?[”\"]", terms)


def without_asides(sentence: str) -> str:
    return _OPENING_WORDS.sub(lambda found: found[1].upper(), _ASIDE.sub("", sentence))


def shortened(
    sentence: str, piece: Piece, when: AsOf | None = None, *, heading: str = "", limit: int = LONGEST_SENTENCE
) -> Quote:
    """The sentence without its asides, and cut after a clause if it is still too long."""
    return Quote(clipped(without_asides(sentence), limit), piece.source, when, heading, evidence=sentence)
