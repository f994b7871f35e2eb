"""Notes on a supported figure from the other sources: agreement, conflict and staleness."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from urllib.parse import urlsplit

from briefroom.evidence.check.amounts.companies import other_company
from briefroom.evidence.check.amounts.quantities import same_kind
from briefroom.evidence.check.assertions import Assertion
from briefroom.evidence.check.language.terms import MEASURES, measure, terms_of
from briefroom.evidence.check.lookup.index import Found, SourceIndex, best_spots
from briefroom.evidence.check.notes import Agreement, Conflict, Note, Reading, Stale
from briefroom.evidence.check.reading.mentions import Mention
from briefroom.models import Source

_PASSAGES = 6
_COPIED_FROM = 85
_CONFLICT_FROM = Decimal("0.02")
# Further apart than this, two figures are more likely about different things, such as a quarter and a year.
_CONFLICT_UP_TO = Decimal("0.35")
_STALE_AFTER_YEARS = 2
# A share price moves daily, so two values of it do not conflict.
_VOLATILE = measure("market value")
_PLAIN_WORDS = terms_of("people time net employee")
# These copy from each other, and so are one witness.
_FAMILIES = {"wikidata": "wikipedia", "wikiwand": "wikipedia", "dbpedia": "wikipedia"}


def notes_on(claimed: Mention, assertion: Assertion, found: Found, indexes: Sequence[SourceIndex]) -> list[Note]:
    given = found.mention
    if not given.measure or given.role == "change" or given.forecast:
        return []
    peers = list(_peers(claimed, assertion, found, indexes))
    same_time = [peer for peer in peers if given.when.years and peer.mention.when.years == given.when.years]
    same_time = [peer for peer in same_time if not given.when.clashes(peer.mention.when)]
    agreeing = [peer for peer in same_time if _agree(given, peer.mention)]
    notes: list[Note] = []
    if agreeing and (witnesses := _witnesses(found, agreeing)):
        notes.append(Agreement(claimed.written, given.measure[1:], given.when.year, found.n, tuple(witnesses)))
    settled = {found.n, *(peer.n for peer in agreeing)}
    if rival := next((peer for peer in same_time if peer.n not in settled and _conflict(given, peer.mention)), None):
        notes.append(Conflict(Reading.of(found), Reading.of(rival)))
    if not claimed.when.years and not claimed.earlier:
        notes += _staleness(found, peers)
    return notes


def _peers(claimed: Mention, assertion: Assertion, found: Found, indexes: Sequence[SourceIndex]) -> Iterator[Found]:
    """Figures for exactly the same thing, of the same company, at any time."""
    given, own_index = found.mention, found.spot.index
    company = claimed.owners or assertion.subject or own_index.subject
    # A sample is no account of the facts, so it neither confirms nor disputes one.
    real = [index for index in indexes if "sample" not in (index.source.kind, own_index.source.kind)]
    others = [index for index in real if index is not own_index and not index.is_far_from(company)]
    others = [index for index in others if company & index.title_terms or any(map(index.count, company))]
    terms = frozenset({given.measure, *map(str, given.when.years)}) | given.qualifier
    for spot in [found.spot, *best_spots(others, terms, _PASSAGES, numbered=True)]:
        for peer in spot.found:
            other = peer.mention
            named = spot.index is own_index or company & (other.owners or other.label | spot.index.subject)
            alike = other is not given and _are_alike(given, other)
            same_item = alike and _narrowing(peer, company) == _narrowing(found, company)
            if named and same_item and not other_company(claimed, assertion, peer):
                yield peer


def _are_alike(given: Mention, other: Mention) -> bool:
    is_fact = (
        other.role != "change" and not other.forecast and other.hedge in ("", "about", "nearly") and bool(other.scales)
    )
    same_unit = same_kind(given, other) and (other.currency == given.currency or given.measure == measure("employees"))
    return (
        is_fact
        and same_unit
        and other.measure == given.measure
        and (other.when.length or 12) == (given.when.length or 12)
    )


def _narrowing(found: Found, company: frozenset[str]) -> frozenset[str]:
    mention = found.mention
    return frozenset(mention.label - MEASURES - company - mention.owners - found.spot.index.subject - _PLAIN_WORDS)


def _agree(one: Mention, other: Mention) -> bool:
    return abs(one.value - other.value) <= min(max(one.step, other.step) / 2, one.size / 50)


def _conflict(one: Mention, other: Mention) -> bool:
    gap = abs(one.value - other.value)
    sure = (
        not one.when.inferred
        and not other.when.inferred
        and one.measure != _VOLATILE
        and not other.hedge
        and not one.hedge
    )
    return sure and max(one.step, other.step, one.size * _CONFLICT_FROM) < gap <= one.size * _CONFLICT_UP_TO


def _witnesses(found: Found, agreeing: list[Found]) -> list[int]:
    """The agreeing sources that have another publisher and their own words."""
    from rapidfuzz import fuzz

    kept = [found]
    for peer in agreeing:
        source = peer.spot.index.source
        if source.kind != "synthetic" and all(
            _publisher(source) != _publisher(other.spot.index.source)
            and fuzz.ratio(peer.spot.text, other.spot.text) < _COPIED_FROM
            for other in kept
        ):
            kept.append(peer)
    return [peer.n for peer in kept[1:]]


def _publisher(source: Source) -> str:
    if source.kind == "filing":
        return "filing"
    try:
        labels = (urlsplit(source.url).hostname or "").split(".")
    except ValueError:
        labels = []
    if len(labels) < 2:
        return source.url.partition("#")[0]
    name = labels[-3] if len(labels) > 2 and labels[-2] in ("co", "com", "org", "gov", "ac") else labels[-2]
    return _FAMILIES.get(name, name)


def _staleness(found: Found, peers: list[Found]) -> list[Note]:
    """For a claim that names no year, and so reads as current."""
    source = found.spot.index.source
    year = found.mention.when.year or (source.published.year if source.published else 0)
    newest = max(peers, key=lambda peer: peer.mention.when.year, default=None)
    if year and newest and newest.mention.when.year > year and not newest.mention.when.inferred:
        return [Stale(Reading.of(found), year, Reading.of(newest))]
    if year and source.retrieved.year - year > _STALE_AFTER_YEARS:
        return [Stale(Reading.of(found), year)]
    return []
