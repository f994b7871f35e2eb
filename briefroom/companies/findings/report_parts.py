"""Finding one's way in an annual report: its items, its titled parts and their sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from briefroom.companies.findings.prose import whole_sentences
from briefroom.companies.profile import Quote
from briefroom.models import Document
from briefroom.sources.edgar.annual_report import Block
from briefroom.text.sentences import sentences_of

OPENING_PIECES = 400
_CONTEXT_CHARACTERS = 1000
_ITEM = re.compile(r"items? ?(\d{1,2}[A-C]?)\b(?! of)", re.I)


class Piece(NamedTuple):
    block: Block
    source: Document


def by_item(pieces: list[Piece]) -> dict[str, list[Piece]]:
    """The parts of a 10-K. The table of contents names each item too, so an item is its longest stretch."""
    stretches: defaultdict[str, list[list[Piece]]] = defaultdict(list)
    item = ""
    for piece in pieces:
        heading = _ITEM.match(piece.block.text) if len(piece.block.text) < 150 else None
        if heading and heading[1].upper() != item:
            item = heading[1].upper()
            stretches[item].append([])
        elif item and not heading:
            stretches[item][-1].append(piece)
    longest = {item: max(found, key=len) for item, found in stretches.items()}
    # In a 20-F, item 1 is a line about advisers; there and elsewhere, titles must show the way.
    return {item: stretch for item, stretch in longest.items() if sum(len(p.block.text) for p in stretch) > 200}


def under_title(pieces: list[Piece], title: re.Pattern[str]) -> list[Piece]:
    starts = [
        i for i, piece in enumerate(pieces) if piece.block.kind == "heading" and title.fullmatch(piece.block.text)
    ]
    stretches = []
    for start in starts[:10]:
        stretch = pieces[start + 1 : start + OPENING_PIECES]
        end = next((i for i, piece in enumerate(stretch) if _ITEM.match(piece.block.text)), None)
        stretches.append(stretch[:end])
    return max(stretches, key=len, default=[])


def sentences_with_context(pieces: list[Piece], wanted: re.Pattern[str]) -> Iterator[tuple[Quote, list[str]]]:
    """Each sentence with a match, and the two that stand before it under its heading."""
    heading = above = ""
    for block, source in pieces:
        if block.kind == "heading":
            heading, above = block.text, ""
        elif block.kind == "text":
            for sentence in filter(wanted.search, whole_sentences(block.text) if wanted.search(block.text) else ()):
                before = f"{above} {block.text.partition(sentence)[0]}"[-_CONTEXT_CHARACTERS:].strip()
                yield Quote(sentence, source, heading=heading), sentences_of(before)[-2:]
            above = block.text


def sentences_in(pieces: list[Piece]) -> Iterator[Quote]:
    heading = ""
    for block, source in pieces:
        if block.kind == "heading":
            heading = block.text
        elif block.kind == "text":
            yield from (Quote(sentence, source, heading=heading) for sentence in whole_sentences(block.text))
