"""Compares the cause that a claim gives for something with the causes that its sources give for the same thing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.index import Excerpt, SourceIndex, nearest
from briefroom.evidence.check.periods import read_times, without_dates
from briefroom.evidence.check.sentences import CAUSE
from briefroom.evidence.check.terms import (
    MARGIN,
    METRIC_WORDS,
    NO_TERMS,
    PROFIT,
    REVENUE,
    Terms,
    direction_of,
    measures,
    terms_of,
    words_of,
)
from briefroom.text.patterns import lazy

BECAUSE = lazy(
    rf"(?i)(?<!amount )(?<!amounts )\b(?:{CAUSE}|attributable to(?= higher| lower)|(?:came|comes) \w+ly from)\b"
)
CAUSES = lazy(
    r"(?i)\b(?:caused(?! by)|causes|drove|drives|led to|resulted in|explains?"
    r"|(?:was|were) (?:the|a) (?:main|biggest|key) (?:reason|driver|cause|source))\b"
)
_OFFSET = lazy(r"(?i)\b(?:offset|despite|but|while)\b|;")
_GOES_ON = lazy(r"(?:For [^,]*, )?(?:[Tt]h(?:e|is|ese) (?:[\w-]+ ){0,3}?(?:in|de)creases?|These|This)\b")
_COMPARATIVE = lazy(
    r"(?i)\b(?:(higher|stronger|heavier|bigger|increased)|lower|weaker|softer|fewer|cheaper|decreased)\b"
)
_LIGHT_TERMS = terms_of("bn main reason most key stronger weaker heavier softer bigger cheaper fewer gain share cost")
_MOST_PASSAGES = 40

Outcome = Literal["same", "offset", "opposite", "reversed", "other"]


@dataclass(frozen=True, slots=True)
class Explanation:
    effect: str
    cause: str
    offset: str
    """What worked against the cause."""


def explanation_in(text: str) -> Explanation | None:
    if link := BECAUSE.search(text):
        effect, rest = text[: link.start()], text[link.end() :]
        if not effect.strip() and "," in rest:
            rest, _, effect = rest.partition(",")
        cause, *offset = _OFFSET.split(rest, maxsplit=1)
        return Explanation(effect, cause, "".join(offset))
    link = CAUSES.search(text)
    return Explanation(text[link.end() :], text[: link.start()], "") if link else None


def compare_causes(assertion: Assertion, indexes: Sequence[SourceIndex]) -> tuple[Outcome, Excerpt] | None:
    """How the sources explain what the claim explains. None if they do not, or if the words leave it in doubt."""
    if not (ours := explanation_in(assertion.text)):
        return None
    companies = NO_TERMS.union(*(index.own_name for index in indexes)) | assertion.owner
    effect, cause = (_nouns(words) - assertion.verbs - companies for words in (ours.effect, ours.cause))
    if not cause:
        return None
    near = [*nearest(effect | cause, indexes, _MOST_PASSAGES), *nearest(effect, indexes, _MOST_PASSAGES)]
    near = [one for passage in near for one in passage.neighbours(2) if one.position >= passage.position]
    explained = [(one, theirs) for one in dict.fromkeys(near) if (theirs := explanation_in(one.text))]
    on_it = [
        (one, theirs)
        for one, theirs in explained
        if _is_on(assertion, ours, effect or measures(assertion.context), one, theirs)
    ]
    found = {outcome: one for one, theirs in on_it[::-1] for outcome in _outcomes(assertion, ours, cause, theirs)}
    for outcome in ("same", "offset", "opposite"):
        if outcome in found:
            return outcome, found[outcome]
    for one, theirs in explained if effect else ():
        if _has_most(effect, theirs.cause) and _has_most(cause, theirs.effect) and not _has_most(cause, theirs.cause):
            return "reversed", one
    is_told_nearby = any(cause & one.terms - measures(cause) for passage, _ in on_it for one in passage.neighbours(3))
    is_told_elsewhere = any(cause <= one.terms and effect <= one.surroundings for one in near)
    moves = [
        one for one, theirs in on_it if direction_of(words_of(theirs.effect)) and direction_of(words_of(ours.effect))
    ]
    return ("other", moves[0]) if moves and measures(effect) and not (is_told_nearby or is_told_elsewhere) else None


def _nouns(words: str) -> Terms:
    return frozenset(term for term in terms_of(without_dates(words)) - _LIGHT_TERMS if not term[0].isdigit())


def _has_most(terms: Terms, words: str) -> bool:
    return 3 * len(terms - terms_of(words)) <= len(terms)


def _is_on(assertion: Assertion, ours: Explanation, effect: Terms, passage: Excerpt, theirs: Explanation) -> bool:
    """Whether a passage explains the same move of the same thing at the same time."""
    index, told = passage.index, theirs.effect
    if _GOES_ON.match(told) and not measures(terms_of(told)):
        told = " ".join([*[one.text for one in passage.neighbours(1) if one.position < passage.position], told])
    told = _OFFSET.split(told)[0]
    own = terms_of(told)
    # "Revenue rose" under a segment's heading is that segment's.
    if (
        not index.segments.named_in(own)
        and own & {REVENUE, PROFIT, MARGIN}
        and not (effect - measures(effect) - METRIC_WORDS) & own
    ):
        own |= index.segments.at(passage.start)
    parts = NO_TERMS.union(*index.segments.named_in(own))
    is_whole_alike = bool(parts & (effect | assertion.context)) if parts else not index.segments.named_in(effect)
    kinds = [measures(one) | one & METRIC_WORDS for one in (effect, own)]
    is_same_measure = kinds[0] == kinds[1] or (not kinds[0] and kinds[1] == {REVENUE})
    is_same_way = direction_of(words_of(ours.effect)) * direction_of(words_of(told)) >= 0
    years = {when.year for when in map(index.calendar.place, read_times(told))} - {0}
    wanted = {when.year for when in assertion.times} or {index.calendar.own.year} - {0}
    is_then = not (years and wanted) or max(years) in wanted
    return bool(effect) and effect <= own and is_whole_alike and is_same_measure and is_same_way and is_then


def _outcomes(assertion: Assertion, ours: Explanation, cause: Terms, theirs: Explanation) -> Iterator[Outcome]:
    lacking = cause - terms_of(theirs.cause)
    if _has_most(cause, theirs.cause) and not lacking & assertion.names:
        ways = [_way(words, cause) for words in (ours.cause, theirs.cause)]
        yield "opposite" if ways[0] * ways[1] < 0 else "same"
    elif _has_most(cause, theirs.offset) and lacking == cause:
        yield "offset"


def _way(words: str, cause: Terms) -> int:
    """1 for "higher volumes" and -1 for "lower volumes", if the cause is volumes."""
    for item in re.split(r",| and | as well as ", words):
        if cause & terms_of(item):
            comparative = _COMPARATIVE.search(item)
            return (1 if comparative[1] else -1) if comparative else 0
    return 0
