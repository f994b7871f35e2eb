"""A figure for the whole company does not confirm one for a part of it, or for something else."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from briefroom.evidence.check.amounts.operands import ARITHMETIC, PLAIN_WORDS, name_of
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import vocabulary
from briefroom.evidence.check.language.terms import FLOWS, MEASURES, Terms, terms_of, words_of
from briefroom.evidence.check.lookup.index import Found
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention
from briefroom.text.patterns import lazy

_SHORT_TOPIC = 4
_LONGEST_PART = 3
_CAUSE = lazy(r"\b(?:on|amid|as|despite|with|after)\s.*")
_BEFORE_A_PART = frozenset({"from", "in"})
_BEFORE_A_PART_OR_COMPANY = _BEFORE_A_PART | {"for", "of", "at"}
_THE_WHOLE = terms_of("consolidated latest last current prior previous full period actual operations twelve")
_NO_THINGS = _THE_WHOLE | terms_of(
    "accounts makes made generates brings brought contributes provides comprises constitutes delivers stands remains"
    " implies gives translates largest biggest smallest main core flagship second unit division line mix alone size"
)


def thing_named(claimed: Mention, assertion: Assertion) -> Terms:
    """The claim's words for what its figure is of. Without any, as in "Acme grew 6%", revenue is meant."""
    pairs = pairwise(words_of(claimed.clause))
    cause = _CAUSE.search(claimed.clause.partition(claimed.figure.text)[2])
    manner = terms_of(" ".join(word for verb, word in pairs if verb in vocabulary.MOVES and word.endswith("ly")))
    return claimed.topic - assertion.subject - PLAIN_WORDS - ARITHMETIC - manner - terms_of(cause[0] if cause else "")


def is_about_something_else(named: Terms, found: Found) -> bool:
    """The claim has `named` "backlog", and the line is "Revenue"."""
    return bool(named) and named.isdisjoint(own_words(found.mention) | found.spot.index.subject)


def own_words(given: Mention) -> Terms:
    """A table's caption speaks of each cell, but a sentence not of each of its figures."""
    return given.label if given.row is None else given.label | given.context


def unmatched_part(claimed: Mention, assertion: Assertion, figures: Sequence[Found]) -> Terms:
    """The "valves" of "revenue from valves", or of a row under "Revenue", if the figures are plain revenue."""
    if claimed.measure not in FLOWS or not all(_is_for_the_whole(found) for found in figures):
        return NO_TERMS
    index = figures[0].spot.index
    # Where a source does not say whose it is, the name may be the company's.
    if assertion.statement.in_table:
        part = frozenset(term for term in _row_name(assertion) if index.subject or not index.knows(term))
    else:
        part = _named_after_the_measure(claimed, _BEFORE_A_PART_OR_COMPANY if index.subject else _BEFORE_A_PART)
    part = part & claimed.label - assertion.subject - PLAIN_WORDS - ARITHMETIC - _THE_WHOLE
    return part if part.isdisjoint(_around(figures)) else NO_TERMS


def left_out_of_sum(claimed: Mention, assertion: Assertion, operands: Sequence[Found]) -> Terms:
    """What a short claim with no measure names, and no operand is for: "backlog" in "50% of backlog"."""
    named = thing_named(claimed, assertion) - _NO_THINGS - terms_of(claimed.figure.text)
    is_one_line = len(set(map(name_of, operands))) == 1
    if claimed.measure or is_one_line or len(named) > _SHORT_TOPIC:
        return unmatched_part(claimed, assertion, operands)
    return frozenset(term for term in named - _around(operands) if not term.startswith("§"))


def _is_for_the_whole(found: Found) -> bool:
    return bool(found.mention.measure) and found.mention.topic - found.spot.index.subject - PLAIN_WORDS <= MEASURES


def _around(figures: Sequence[Found]) -> Terms:
    each = (one.mention.label | one.mention.context | one.spot.index.title_terms for one in figures)
    return NO_TERMS.union(*each, *(one.spot.index.subject for one in figures))


def _row_name(assertion: Assertion) -> Terms:
    row = terms_of(assertion.statement.row[:200])
    return NO_TERMS if row & MEASURES else row


def _named_after_the_measure(claimed: Mention, joints: frozenset[str]) -> Terms:
    words = words_of(claimed.clause.partition(claimed.figure.text)[0])
    for at, word in enumerate(words):
        if word in joints and claimed.measure in terms_of(" ".join(words[max(at - 2, 0) : at])):
            following = words[at + 1 :]
            following = following[following[:1] in (["the"], ["its"]) :][:_LONGEST_PART]
            return terms_of(" ".join(takewhile(terms_of, following)))
    return NO_TERMS
