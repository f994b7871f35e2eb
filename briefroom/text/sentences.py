"""Splits text into sentences, keeping offsets, so that a quote is always an exact stretch of its source."""

import re

from briefroom.text.citations import CITATION

# A full stop after one of these never ends a sentence.
_LEADING = frozenset(
    "mr mrs ms dr prof st mt gen gov sen rep rev lt col no nos nr vs approx ca cf fig e.g i.e z.b bzw vgl inkl rd"
    " sr sra mme им ул т.е incl excl est p pp vol art jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
# A full stop after one of these ends a sentence only if a typical first word follows.
_TRAILING = frozenset(
    "inc corp co ltd llc plc bros jr etc al mio mrd bio tsd mill млн млрд трлн тыс руб долл г гг ee.uu ee uu".split()
)
_OPENERS = frozenset(
    "the it its in this that these they their he she we our a an as at on for but however der die das im es er sie"
    " le la les il elle en el los в это он она компания".split()
)
_GERMAN_AFTER_ORDINAL = re.compile(
    r"(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember|Quartal|Halbjahr)\b"
)
_MARKS = rf"(?>[ \t\xa0]?(?:{CITATION.pattern}|\[unverified\]))"
_BOUNDARY = re.compile(
    rf"[\n。！？.!?…](?:(?<![.!?…])|(?P<closers>[\"'”’»)*_]{{0,4}})(?P<marks>{_MARKS}{{0,40}})(?=\s|$))"
)
# No abbreviation is this long, so most full stops need no closer look.
_PLAIN_END = re.compile(r"(?<=[a-z]{5})(?<!prox)\. [A-Z]")
_NEXT_WORD = re.compile(r"\s{0,20}(\w{0,20})")
_INITIALS = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. A line break ends one, and citation marks after a full stop belong to it."""
    spans, start = [], 0
    for match in _BOUNDARY.finditer(text):
        is_in_doubt = match["closers"] is not None and not match["marks"] and not _PLAIN_END.match(text, match.start())
        if is_in_doubt and not _ends_sentence(text, match):
            continue
        spans.append((start, match.end()))
        start = match.end()
    spans.append((start, len(text)))
    return [span for start, end in spans if (span := _trimmed(text, start, end))]


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    next_word = _NEXT_WORD.match(text, stop.end())
    following = next_word[1] if next_word else ""
    if following.islower() or text[stop.start() - 1 : stop.end() + 2] == " . (":
        return False
    if stop[0][0] != ".":
        return True
    word = text[max(stop.start() - 12, 0) : stop.start()].replace("\n", " ").rpartition(" ")[2].lstrip('(["“*').lower()
    if word in _LEADING:
        return False
    if word.isdigit():
        return not (len(word) <= 2 and next_word and _GERMAN_AFTER_ORDINAL.match(text, next_word.start(1)))
    if word in _TRAILING or (len(word) == 1 and word.isalpha()):
        return following.lower() in _OPENERS and text[stop.end() + 2 : stop.end() + 3] != "."
    return following.lower() in _OPENERS if _INITIALS.fullmatch(word.rpartition("-")[2]) else True


def _trimmed(text: str, start: int, end: int) -> tuple[int, int] | None:
    piece = text[start:end]
    kept = piece.strip()
    start += len(piece) - len(piece.lstrip())
    return (start, start + len(kept)) if kept else None
