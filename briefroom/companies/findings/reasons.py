"""Management's own reasons for the year's main changes."""

import re
from collections.abc import Iterator, Sequence

from briefroom.companies.findings.report_parts import sentences_matching, shortened
from briefroom.companies.profile import AsOf, Quote
from briefroom.filings.outline import Piece, in_section
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of

_CHANGE = r"\b(?:[Ii]ncrease[ds]?|[Dd]ecrease[ds]?|[Dd]ecline[ds]?|grew|growth|rose|fell|up|down|higher|lower|flat)\b"
_CAUSE = (
    r"\b(?:due (?:\w+ )?to|driven (?:\w+ )?by|reflect(?:ing|ed|s)|attributable to (?!common|share|stock)|because"
    r"|as a result of|resulted from)"
)
_CHANGED = lazy(_CHANGE)
_EXPLAINS = lazy(rf"{_CHANGE}.{{0,200}}{_CAUSE}")
_GOES_ON = lazy(rf"(?:The|This|These) (?:\S+ ){{0,2}}?{_CHANGE}.{{0,120}}{_CAUSE}")
_OPENING = r"(?:(?:In|On|For|During) [\w -]{4,28}, )?(?:The (?:\S+ ){0,4}?(?:in|de)crease in )?"
_WHOLE = r"(?:\S+ Inc\. |(?:The \w+|We) (?:had|reported) )?"
_WHOLE += r"(?:(?:our|the company’s|total|consolidated|worldwide|group|net|operating|fiscal|\d{4}) )*"
_REVENUE = r"(?:revenues?|sales)\b"
_OF_THE_WHOLE = r"(?! (?:in|for|of|on|at) [a-z ]*(?-i:[A-Z])| (?:from|tax|and|per|growth of) )"
_ON_REVENUE = lazy(rf"{_OPENING}(?:[A-Z]{{2,5}} )?{_WHOLE}{_REVENUE}{_OF_THE_WHOLE}", re.I)
# Revenue, then the profit that tells most.
_LINES = (
    _REVENUE,
    r"(?:gross (?:profit|margin)|operating (?:income|profit|margin|loss)|(?:earnings|income|loss) from operations"
    r"|medical costs)\b",
    r"net (?:income|earnings|loss)\b",
    r"net interest income\b",
)
_LONGEST_REASON = 420


def read_reasons(pieces: Sequence[Piece], parts: Sequence[str], movers: Sequence[str], when: AsOf) -> list[Quote]:
    """For revenue and profit as a whole, and for each of the `movers` among the `parts`, its segments and products.

    A report explains the latest year first, and the whole before its parts.
    """
    explained = list(_explanations(in_section(pieces, "management_discussion")))
    whole = [pair for pair in explained if not any(_stands_under(pair[1], part) for part in parts)]
    quotes = []
    for line in _LINES:
        subject = re.compile(rf"{_OPENING}{_WHOLE}{line}{_OF_THE_WHOLE}", re.I)
        quotes += [shortened(*pair, when, limit=_LONGEST_REASON) for pair in whole if subject.match(pair[0])][:1]
    of_parts = []
    for part in movers:
        if found := next(_on_a_part(part, explained), None):
            heading = "" if part.casefold() in found[0].casefold() else part
            of_parts.append(shortened(*found, when, heading=heading, limit=_LONGEST_REASON))
    distinct = {quote.evidence: quote for quote in [*quotes[:2], *of_parts, *quotes[2:]]}
    return list(distinct.values())


def _on_a_part(part: str, explained: list[tuple[str, Piece]]) -> Iterator[tuple[str, Piece]]:
    """As "Services net sales increased" and "Revenue from Services increased" are."""
    named = re.compile(
        rf"{_OPENING}{re.escape(part)}(?:’s| segment)? {_WHOLE}{_REVENUE}"
        rf"|{_WHOLE}{_REVENUE} (?:from|at|for|in) (?:the |our )?{re.escape(part)}",
        re.I,
    )
    for text, piece in explained:
        if named.match(text) or (_opens_paragraph_on(piece, part, text) and _ON_REVENUE.match(text)):
            yield text, piece


def _explanations(pieces: list[Piece]) -> Iterator[tuple[str, Piece]]:
    """A change with its cause, which may stand in the next sentence."""
    for sentence, piece in sentences_matching(pieces, _CHANGED):
        following = sentences_of(piece.block.text.partition(sentence)[2])[:1]
        if _EXPLAINS.search(sentence):
            yield sentence, piece
        elif following and _GOES_ON.match(following[0]):
            yield f"{sentence} {following[0]}", piece


def _opens_paragraph_on(piece: Piece, part: str, sentence: str) -> bool:
    """Further down, "revenues" may be those of a product or a region within the part."""
    heading = next((text for text in reversed(piece.headings) if not re.search(f"{_REVENUE}|results", text, re.I)), "")
    return heading.casefold().startswith(part.casefold()) and piece.block.text.startswith(sentence)


def _stands_under(piece: Piece, part: str) -> bool:
    return any(heading.casefold().startswith(part.casefold()) for heading in piece.headings)
