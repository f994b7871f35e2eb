"""Tests "the largest", "the fastest-growing", "larger than" and "a record" against the figures of a table."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, product

from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language import vocabulary
from briefroom.evidence.check.language.terms import MEASURES, REVENUE, Terms, terms_of, words_of
from briefroom.evidence.check.lookup.index import Found, SourceIndex, Spot
from briefroom.evidence.check.proofs import Proof
from briefroom.evidence.check.reading.mentions import Mention, only_measure
from briefroom.text.patterns import lazy

_HINTS = lazy(r"est\b|than\b|exceed|overt|ahead|record|all-time")
_RANK = lazy(
    r"(?P<comma>,)?(?:(?(comma)| (?:is|was|remains|remained)) |^)(?:now |still |by far )?(?:[Tt]he|[Ii]ts|[\w&]+['’]s) "
    r"(?P<rank>(?P<top>largest|biggest)|smallest|(?P<fastest>fastest[ -]growing)) (?:[\w-]+ )?"
    r"(?P<of>segment|line|region|market|business|category|division|product|unit|source|contributor|geography)\b"
    r"(?P<named_after> (?:is|was) )?"
)
_COMPARISON = lazy(
    r"\b(?:exceed(?:ed|s)|overtook|ahead of|(?:larger|bigger|higher|greater|more|(?P<less>smaller|lower|less))"
    r"(?: [\w-]+){0,4} than)\b(?! (?:\w+ )?\x01)"
)
_RECORD = lazy(r"\b(?:a|new|to|reported|posted|had) record\b(?! (?:low|date))|\ball-time high")
_NO_PEER = lazy(r"total|^(?:all )?other|corporate|unallocated|elimination|international", re.IGNORECASE)
_PLAIN = terms_of("segment net")
_TABLE_REACH = 20
_ROWS = 24


def find_ranks(assertion: Assertion, indexes: Sequence[SourceIndex], stated: list[Found]) -> Iterator[Proof]:
    """`stated` holds the claim's figures, as the sources give them."""
    text = assertion.sentence.bare
    if not _HINTS.search(text) or not vocabulary.NO_FACT.isdisjoint(words_of(text)):
        return
    if rank := _RANK.search(text):
        named = text[rank.end() :] if rank["named_after"] else text[: rank.start()]
        proofs = [_rank(rank, found) for found in _lines(named, assertion, indexes)]
        yield from _best(proof for proof in proofs if proof)
    elif (than := _COMPARISON.search(text)) and not assertion.figures:
        lines = (_lines(side, assertion, indexes) for side in (text[: than.start()], text[than.end() :]))
        yield from _best(_comparison(than, one, other) for one, other in product(*lines) if _are_peers(one, other))
    elif _RECORD.search(text) and stated:
        yield from _higher_before(stated[0])


def _best(proofs: Iterator[Proof]) -> list[Proof]:
    """A report cuts its business up in several ways, and one table that agrees is enough."""
    return sorted(proofs, key=lambda proof: bool(proof.fault))[:1]


def _lines(name: str, assertion: Assertion, indexes: Sequence[SourceIndex]) -> list[Found]:
    """The rows with this name, for the claim's measure and year. Revenue and the latest year, if it names none."""
    terms, when = terms_of(name) - MEASURES, assertion.sentence.when
    measured = only_measure(assertion.terms) or REVENUE
    lines = [
        found
        for index in indexes
        for at in index.rows_named(terms | _PLAIN | {measured}, _ROWS)
        for found in Spot(index, at).found
        if assertion.subject & index.subject or not (assertion.subject and index.subject)
        if frozenset() < _name(found.mention) <= terms and not when.clashes(found.mention.when)
        if found.mention.figure.kind == "number" and found.mention.role != "change"
        if found.mention.measure == measured or (not found.mention.measure and measured in found.mention.context)
    ]
    fits = {found: (len(_name(found.mention)), bool(found.mention.measure), found.mention.when.year) for found in lines}
    best = max(fits.values(), default=None)
    return [found for found, fit in fits.items() if fit == best]


def _name(mention: Mention) -> Terms:
    return (mention.row or frozenset()) - MEASURES - _PLAIN


def _are_peers(one: Found, other: Found) -> bool:
    """Two lines of one table, in the same section and column."""
    ours, theirs = one.mention, other.mention
    is_beside = one.spot.unit.table is other.spot.unit.table and one.spot != other.spot and bool(_name(theirs))
    columns = [
        (line.label - _name(line) - MEASURES - _PLAIN, line.section, line.when, line.figure.kind, line.role == "change")
        for line in (ours, theirs)
    ]
    return is_beside and columns[0] == columns[1] and theirs.measure in (ours.measure, "")


def _rank(rank: re.Match[str], found: Found) -> Proof | None:
    index, at = found.spot.index, found.spot.at
    near = [Spot(index, row) for row in range(max(at - _TABLE_REACH, 0), min(at + _TABLE_REACH, len(index.units)))]
    rows = [spot for spot in near if spot.unit.table is found.spot.unit.table]
    column = [line for spot in rows for line in spot.found if line == found or _are_peers(found, line)]
    peers = [
        line
        for place, line in enumerate(column)
        if line != found and not _NO_PEER.search(line.mention.name) and not _is_subtotal(place, column)
    ]
    score = _growth if rank["fastest"] else _size
    ours, sign = score(found), -1 if rank["rank"] == "smallest" else 1
    scores = {peer: theirs for peer in peers if (theirs := score(peer)) is not None}
    if ours is None or not scores:
        return None
    best = max(scores, key=lambda peer: scores[peer] * sign)
    if (scores[best] - ours) * sign <= 0:
        return Proof((found.spot,), terms=terms_of(f"{rank['rank']} {rank['of']}"))
    how = "grew faster" if rank["fastest"] else "is larger" if rank["top"] else "is smaller"
    return Proof((best.spot,), f"[{best.n}] gives {best}, which {how}.", by_figures=True)


def _is_subtotal(place: int, column: list[Found]) -> bool:
    size, above = column[place].mention.size, [line.mention.value for line in reversed(column[:place])]
    return any(abs(total - size) <= column[place].mention.step for total in list(accumulate(above))[1:])


def _size(found: Found) -> Decimal | None:
    return found.mention.value


def _growth(found: Found) -> Decimal | None:
    before = [other for other in _series(found) if other.mention.when.year == found.mention.when.year - 1]
    return found.mention.value / before[0].mention.size if before and before[0].mention.value > 0 else None


def _series(found: Found) -> list[Found]:
    """The earlier values of a figure in its row."""
    given = found.mention
    return [
        other
        for other in found.spot.found
        if given.row is not None and 0 < other.mention.when.year < given.when.year and other.mention.role != "change"
        if (other.mention.label, other.mention.figure.kind) == (given.label, given.figure.kind)
        if other.mention.when.length == given.when.length
    ]


def _comparison(than: re.Match[str], one: Found, other: Found) -> Proof:
    if (one.mention.value < other.mention.value) == bool(than["less"]):
        return Proof((one.spot, other.spot), terms=terms_of(than[0]))
    return Proof(
        (one.spot, other.spot),
        f"[{one.n}] gives {one} and {other}: the claim has them the wrong way round.",
        by_figures=True,
    )


def _higher_before(found: Found) -> Iterator[Proof]:
    index, given = found.spot.index, found.mention
    rows = (Spot(index, at) for at in index.rows_named(given.label, _ROWS))
    same = [one for spot in rows for one in spot.found if abs(one.mention.size - given.size) <= given.step]
    for other in (other for one in (found, *same) for other in _series(one)):
        if other.mention.value > given.value + given.step > 0:
            yield Proof(
                (found.spot,), f"[{found.n}] gives {other}, so {found.mention.written} is no record.", by_figures=True
            )
