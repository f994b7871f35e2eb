"""Splits text into sentences, keeping offsets, so that a quote is always an exact stretch of its source."""

import re
from collections.abc import Callable, Iterator, Sequence

from briefroom.text.citations import CITATION
from briefroom.text.patterns import Span, lazy, trimmed, word_set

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
_GERMAN_AFTER_ORDINAL = lazy(
    r"(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember|Quartal|Halbjahr)\b"
)
_MARKS = rf"(?>[ \t\xa0]?(?:{CITATION.pattern}|\[unverified\]))"
_BOUNDARY = lazy(rf"[\n。！？.!?…](?:(?<![.!?…])|(?P<closers>[\"'”’»)*_]{{0,4}})(?P<marks>{_MARKS}{{0,40}})(?=\s|$))")
# No abbreviation is this long, so most full stops need no closer look.
_PLAIN_END = lazy(r"(?<=[a-z]{5})(?<!prox)\. [A-Z]")
_NEXT_WORD = lazy(r"\s{0,20}(\w{0,20})")
_INITIALS = lazy(r"(?:[^\W\d]\.)+[^\W\d]")
_BREAK = lazy(r"\n(?= {0,3}(?P<next>[^\W\d]|[$€£]?\d+(?!\d|[.)]\s)))")
_LINE_END, _SPACES = lazy(r"\n"), lazy(r"\s+")
_HANGING_WORDS = word_set("the of and a an to in by for with from was were is at its")

_Cutter = Callable[[str, int, int], Iterator[int]]


def split_sentences(text: str, *, any_case: bool = False, longest: int = 0) -> list[Span]:
    """The start and end of each sentence. A line break ends one, and citation marks after a full stop belong to it.

    With `any_case` a sentence may start with a small letter, as in notes. One over `longest` is cut between words.
    """
    spans, start = [], 0
    for match in _BOUNDARY.finditer(text):
        is_in_doubt = match["closers"] is not None and not match["marks"] and not _PLAIN_END.match(text, match.start())
        if is_in_doubt and not _ends_sentence(text, match, any_case):
            continue
        spans.append((start, match.end()))
        start = match.end()
    spans.append((start, len(text)))
    if longest:
        return [piece for start, end in spans for piece in _packed(text, start, end, longest, [_word_ends])]
    return [piece for start, end in spans for piece in _unless_blank(text, start, end)]


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


def sentences_across_lines(text: str, start: int, end: int) -> list[Span]:
    """The sentences of `text[start:end]`, where a line break is only a space, as on the page of a PDF."""
    return [(start + first, start + last) for first, last in split_sentences(text[start:end].replace("\n", " "))]


def unwrap(text: str) -> str:
    """The text with line breaks inside sentences turned into spaces, and every offset kept."""

    def joint(line_break: re.Match[str]) -> str:
        line = text[max(line_break.start() - 90, 0) : line_break.start()].rpartition("\n")[2].rstrip()
        if not line or line[-1] in ".!?:|]" or line.startswith(("#", "`")):
            return "\n"
        hangs = line[-1] == "," or line.rpartition(" ")[2] in _HANGING_WORDS
        following = line_break["next"]
        continues = following.islower() or (not following.isalpha() and len(line) > 50 and line[-1].islower())
        fills_the_line = len(line) >= 75 and line[-1].isalpha()
        return " " if hangs or fills_the_line or (continues and len(line) > 30) else "\n"

    return _BREAK.sub(joint, text)


def chunks(text: str, start: int, end: int, target: int, *, by_lines: bool = False) -> Iterator[Span]:
    """Whole sentences, or lines, up to `target` characters at a time. One of twice that is cut at lines, then words."""
    cutters = [_line_ends, _word_ends] if by_lines else [_sentence_ends, _line_ends, _word_ends]
    return _packed(text, start, end, target, cutters)


def _ends_sentence(text: str, stop: re.Match[str], any_case: bool) -> bool:
    next_word = _NEXT_WORD.match(text, stop.end())
    following = next_word[1] if next_word else ""
    if (following.islower() and not any_case) or text[stop.start() - 1 : stop.end() + 2] == " . (":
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


def _packed(text: str, start: int, end: int, target: int, cutters: Sequence[_Cutter]) -> Iterator[Span]:
    """Cuts where the first of `cutters` allows, and leaves to the next ones what is still too long."""
    if end - start <= target:
        yield from _unless_blank(text, start, end)
        return
    finer = cutters[1:] or [lambda text, start, end: iter(range(start, end, target))]
    first = last = start
    for cut in [*cutters[0](text, start, end), end]:
        if cut - first > target:
            yield from _unless_blank(text, first, last)
            first = last
        if cut - first > 2 * target:
            yield from _packed(text, first, cut, target, finer)
            first = cut
        last = cut
    yield from _unless_blank(text, first, last)


def _unless_blank(text: str, start: int, end: int) -> list[Span]:
    start, end = trimmed(text, start, end)
    return [(start, end)] if start < end else []


def _sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    return (last for _, last in sentences_across_lines(text, start, end))


def _line_ends(text: str, start: int, end: int) -> Iterator[int]:
    return (found.end() for found in _LINE_END.finditer(text, start, end))


def _word_ends(text: str, start: int, end: int) -> Iterator[int]:
    return (found.end() for found in _SPACES.finditer(text, start, end))
