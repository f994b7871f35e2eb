"""Ranking a filing's sentences and table rows for a query, each in the light of its section, headings and table."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from briefroom.filings.outline import Piece
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of
from briefroom.text.tables import is_rule
from briefroom.text.words import QueryTerms, are_alike, words

# How filings word what people ask.
SYNONYMS = (
    "employees associates people workers colleagues employ",
    "shoes footwear sneakers",
    "stores shops outlets clubs",
    "factories plants manufacturing facilities",
    "made make manufactured manufactures produced produce",
    "chips semiconductor wafers",
    "online ecommerce digital",
    "advertising ads",
    "union unionised unionized unions bargaining",
    "spend expense costs spending",
    "cost costs incurred",
    "end ended lasted until expired",
    "biggest largest",
    "suppliers vendors supply sourcing",
    "tariffs duties",
    "guidance targets expects",
    "salary compensation",
)
# What a section is worth to a question that does not name one.
_SECTION_WEIGHTS = {
    "business": 1.15,
    "properties": 1.1,
    "management_discussion": 1.05,
    "risk_factors": 0.85,
    "financial_statements": 0.95,
    "exhibits": 0.5,
    "signatures": 0.5,
    "controls": 0.7,
    "compensation": 0.85,
}
AROUND = 0.7
"""What a term is worth when a heading, the table's header or the sentences before it have it."""
IMPLIED = 0.82
# What the auditor or the lawyers wrote names every topic, and tells nothing of it.
_FORMAL_HEADING = lazy(r"(?i)audit matter|cautionary|forward-looking|safe harbou?r")
_CAPTION_PIECES = 3
_EARLIER_CHARACTERS = 500
_USUAL_WORDS = 30
_LONGEST_CAPTION = 320


@dataclass
class FilingHit:
    """A sentence, or a table's row."""

    text: str
    piece: Piece
    said: list[str]
    places: dict[str, list[int]]
    """Where each of the query's terms stands among its words."""
    strengths: dict[str, float]
    """How much of each term it has, itself or around it."""
    above: list[Piece] = field(default_factory=list)
    """For a row: its table's caption and note on units, its header, and the line that opens its group of rows."""
    table: Sequence[Piece] = ()
    """For a row: all the rows of its table."""
    coverage: float = 0
    score: float = 0

    @property
    def is_row(self) -> bool:
        return self.piece.block.kind == "row"


def search_words(text: str) -> list[str]:
    return words(spelled_out(text))


# Every question about a company goes through the same paragraphs. Private ones are not kept.
_public_words = lru_cache(maxsize=5000)(search_words)


def spelled_out(text: str) -> str:
    """A search would take US for "us"."""
    if "US" not in text and "U.S" not in text:
        return text
    return re.sub(r"\b(non-)?U\.?S\b\.?(?:A\b\.?)?", lambda found: "outside " * bool(found[1]) + "United States", text)


def search(terms: QueryTerms, texts: Iterable[Sequence[Piece]]) -> list[FilingHit]:
    """Everything that has one of the terms, best first."""
    hits = [hit for pieces in texts for hit in _hits(terms, pieces)]
    spread = Counter(term for hit in hits for term in hit.places)
    rarity = {term: math.log(2 + 500 / (spread[term] + 5)) for term in terms.names}
    for hit in hits:
        hit.coverage = sum(rarity[term] * strength for term, strength in hit.strengths.items()) / sum(rarity.values())
        is_formal = any(map(_FORMAL_HEADING.search, hit.piece.headings))
        damping = 1 + is_formal + max(0, len(hit.said) - _USUAL_WORDS) / 250
        closeness = 1 + 0.3 * _adjacent_share(terms, hit)
        hit.score = hit.coverage**2 * closeness * _SECTION_WEIGHTS.get(hit.piece.section, 0.9) / damping
    return sorted(hits, key=lambda hit: -hit.score)


def _hits(terms: QueryTerms, pieces: Sequence[Piece]) -> Iterator[FilingHit]:
    table: list[Piece] = []
    group: list[Piece] = []
    rows: list[Piece] = []
    for at, piece in enumerate(pieces):
        block = piece.block
        if block.kind == "row" and (block.opens_table or not at or pieces[at - 1].block.kind != "row"):
            has_header = at + 1 < len(pieces) and is_rule(pieces[at + 1].block.text)
            table, group = [*_caption(pieces, at), *pieces[at : at + 2 * has_header]], []
            rows = [piece, *takewhile(_continues_table, map(pieces.__getitem__, range(at + 1, len(pieces))))]
        if block.kind == "heading" or (block.kind == "row" and any(piece is one for one in table)):
            continue
        if block.kind == "row" and len(block.cells) == 1:
            group = [piece]
        elif terms.find((search_words if piece.source.internal else _public_words)(block.text)) or _is_total(
            block.text
        ):
            above = [*table, *group] if block.kind == "row" else []
            # An item of a list goes on with the sentence that introduces the list.
            opening = _introduction(pieces, at) if block.text[0] in "•●▪" else block.stressed
            around = " ".join([*piece.headings[-2:], opening, *(one.block.text for one in above)])
            before = ""
            for text in [block.text] if block.kind == "row" else sentences_of(block.text):
                if hit := _hit(terms, text, piece, f"{around} {before}"):
                    hit.above, hit.table = above, rows if block.kind == "row" else ()
                    yield hit
                before = f"{before} {text}"[-_EARLIER_CHARACTERS:]


def _hit(terms: QueryTerms, text: str, piece: Piece, around: str) -> FilingHit | None:
    hit = FilingHit(text, piece, search_words(text), {}, {})
    for at, term, strength in terms.find(hit.said):
        if strength < 1 or are_alike(hit.said[at], term):
            hit.places.setdefault(term, []).append(at)
            hit.strengths[term] = max(hit.strengths.get(term, 0), 1 if strength == 1 else 0.9)
    if not hit.places and not _is_total(text):
        return None
    # A total is of whatever its table is about, and a name is seldom repeated within a paragraph.
    near = terms.among(search_words(around))
    implied = near if _is_total(text) else near & terms.proper
    hit.strengths = dict.fromkeys(near, AROUND) | dict.fromkeys(implied, IMPLIED) | hit.strengths
    return hit if hit.strengths else None


def _is_total(text: str) -> bool:
    return text[:9].lower() == "| total |"


def _continues_table(piece: Piece) -> bool:
    return piece.block.kind == "row" and not piece.block.opens_table


def _caption(pieces: Sequence[Piece], at: int) -> list[Piece]:
    """The short lines just above a table, and the sentence that introduces it."""
    found: list[Piece] = []
    for piece in reversed(pieces[max(0, at - _CAPTION_PIECES) : at]):
        block = piece.block
        if block.kind == "row":
            break
        last = sentences_of(block.text)[-1]
        if len(block.text) < 100 or (len(last) < _LONGEST_CAPTION and re.search(r":$|table|follow", last)):
            found.insert(0, piece._replace(block=block._replace(text=last)))
        if block.kind == "heading" or len(block.text) >= 100:
            break
    return found


def _introduction(pieces: Sequence[Piece], at: int) -> str:
    above = (piece.block.text for piece in reversed(pieces[max(0, at - 15) : at]))
    opening = next((text for text in above if text[0] not in "•●▪◦–"), "")
    return sentences_of(opening)[-1] if opening.endswith(":") else ""


def _adjacent_share(terms: QueryTerms, hit: FilingHit) -> float:
    """The share of the query's neighbouring terms that stand close together here too."""
    pairs = list(zip(terms.sequence, terms.sequence[1:], strict=False))
    close = sum(
        any(abs(one - other) <= 2 for one in hit.places.get(first, [])[:8] for other in hit.places.get(second, [])[:8])
        for first, second in pairs
    )
    return close / len(pairs) if pairs else 0
