"""What the other sources say of a supported figure: agreement, conflict and staleness."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlsplit

from briefroom.evidence.check.index import SourceFigure, SourceIndex
from briefroom.evidence.check.matching import Case, same_unit
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.terms import BASES, EMPLOYEES, MARKET_CAP, Terms, metric_of
from briefroom.models import Source

_COPIED_FROM = 85
_CONFLICT_FROM = 0.02
# Further apart than this, two figures in prose are more likely about different things.
_CONFLICT_UP_TO = 0.35
_STALE_AFTER_YEARS = 2
_LONG_SOURCE = 30_000
# These copy from each other, and so are one witness.
_FAMILIES = {"wikidata": "wikipedia", "wikiwand": "wikipedia", "dbpedia": "wikipedia"}


def notes_on(case: Case, claimed: Quantity, given: SourceFigure) -> Iterator[str]:
    """Only figures of the same metric, segment, basis and period agree or conflict."""
    name = (given if given.passage.fact or given.passage.table else claimed).name - case.companies
    if not (metric_of(name) or name & {EMPLOYEES, MARKET_CAP}) or given.is_change or given.is_guidance:
        return
    peers, own = _peers(case, claimed, given, name), given.passage.n
    same_time = [peer for peer in peers if peer.passage.n != own and given.when.year and _is_same_time(given, peer)]
    agreeing = [peer for peer in same_time if _agree(given, peer)]
    if witnesses := _witnesses(given, agreeing):
        yield f"Agreement: the same figure is in {', '.join(f'[{n}]' for n in witnesses)}."
    settled = {peer.passage.n for peer in agreeing}
    rivals = [peer for peer in same_time if peer.passage.n not in settled and _conflict(given, peer)]
    # A share price moves daily, so two values of it do not conflict.
    if rivals and MARKET_CAP not in name:
        yield f"Conflict: {_reading(given)}, but {_reading(rivals[0])}."
    if not claimed.when.year and not claimed.is_comparison:
        yield from _staleness(given, peers)


def _source(given: SourceFigure) -> Source:
    return given.passage.index.source


def _reading(given: SourceFigure) -> str:
    source = _source(given)
    dated = f"published {source.published}" if source.published else f"read {source.retrieved}"
    return f"[{source.n}] ({dated}) gives {given.text} for {given.when}"


def _peers(case: Case, claimed: Quantity, given: SourceFigure, name: Terms) -> list[SourceFigure]:
    """Figures for exactly the same thing, of the same company, at any time."""
    own = given.passage.index
    company = case.owner_of(claimed) or own.subject

    def is_on_it(index: SourceIndex) -> bool:
        # A sample is no account of the facts, so it neither confirms nor disputes one.
        is_real = "sample" not in (index.source.kind, own.source.kind)
        may_be = company & index.subject or (len(index.source.text) < _LONG_SOURCE and index.has_any(company))
        return not claimed.when.year if index is own else is_real and bool(may_be)

    wider = Case(case.assertion, list(filter(is_on_it, case.everything)), case.everything)
    return [
        peer
        for fit in wider.named(name | company, claimed)
        if fit.is_exact and (peer := fit.given) is not given and same_unit(given, peer) and peer.has_scale
        if not (
            peer.is_change or peer.is_guidance or peer.is_range_end or peer.is_worded or peer.hedge in ("over", "limit")
        )
        if (peer.currency, peer.when.months or 12) == (given.currency, given.when.months or 12)
        if peer.name & BASES == given.name & BASES
    ]


def _agree(one: SourceFigure, other: SourceFigure) -> bool:
    return abs(one.value - other.value) <= min(max(one.step, other.step) / 2, one.size / 50)


def _is_same_time(one: SourceFigure, other: SourceFigure) -> bool:
    """Two companies' or two sources' "2024" may be different years, so dates decide where both have one."""
    if one.when.end and other.when.end:
        return one.when.end == other.when.end
    return one.when.year == other.when.year and not replace(one.when, is_fiscal=True).clashes(other.when)


def _conflict(one: SourceFigure, other: SourceFigure) -> bool:
    """A memo is held against the filed figure however far off it is."""
    gap, both, is_memo = abs(one.size - other.size), (one, other), _source(one).internal
    is_vague = any(each.hedge or each.when.is_inferred for each in both)
    # A year that ends early in the next has two names, and a bare year may be either.
    ends_early = bool(one.when.end) != bool(other.when.end) and max(one.when.end, other.when.end) % 12 < 2
    is_ambiguous = ends_early and not (one.when.is_fiscal and other.when.is_fiscal)
    is_too_far = gap > one.size * _CONFLICT_UP_TO and not any(each.passage.fact for each in both)
    differs = gap > max(one.step, other.step, one.size * _CONFLICT_FROM)
    # Beside a tagged total, a filing's like-named figure is a part of it, or a note's.
    is_in_a_note = one.passage.fact and not other.passage.fact and _source(other).kind == "filing"
    return differs and (is_memo or not (is_vague or is_ambiguous or is_too_far or is_in_a_note))


def _witnesses(given: SourceFigure, agreeing: list[SourceFigure]) -> tuple[int, ...]:
    """The agreeing sources that have another publisher and their own words."""
    from rapidfuzz import fuzz

    kept = [given.passage]
    for passage in (peer.passage for peer in agreeing if _source(peer).kind != "synthetic"):
        if all(
            _publisher(passage.index.source) != _publisher(other.index.source)
            and fuzz.ratio(passage.text, other.text) < _COPIED_FROM
            for other in kept
        ):
            kept.append(passage)
    return tuple(passage.n for passage in kept[1:])


def _publisher(source: Source) -> str:
    if source.kind == "filing":
        return "filing"
    try:
        labels = (urlsplit(source.url).hostname or "").split(".")
    except ValueError:
        labels = []
    if len(labels) < 2:
        return source.whole_url
    name = labels[-3] if len(labels) > 2 and labels[-2] in ("co", "com", "org", "gov", "ac") else labels[-2]
    return _FAMILIES.get(name, name)


def _staleness(given: SourceFigure, peers: list[SourceFigure]) -> Iterator[str]:
    """For a claim that names no year, and so reads as current."""
    source = _source(given)
    year = given.when.year or (source.published.year if source.published else 0)
    newest = max((peer for peer in peers if not peer.when.is_inferred), key=lambda peer: peer.when.year, default=None)
    if year and newest and newest.when.year > year:
        yield f"Stale: this figure is from {year}; [{_source(newest).n}] gives {newest.text} for {newest.when}."
    elif year and source.retrieved.year - year > _STALE_AFTER_YEARS:
        yield f"Stale: this figure is from {year}."
