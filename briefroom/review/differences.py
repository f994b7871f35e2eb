"""Figures that one document gives differently in two places."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from briefroom.evidence.check.index import SourceFigure, SourceIndex
from briefroom.evidence.check.terms import NET, measures, metric_of, proper_terms
from briefroom.models import Document, Source
from briefroom.task import today
from briefroom.text.patterns import Span

_MOST_COMPARED = 50


class Difference(NamedTuple):
    span: Span
    """Of the sentence or row."""
    stated: str
    other: str
    other_start: int


def differing_figures(document: Document) -> Iterator[Difference]:
    index = SourceIndex(Source.model_validate({**dict(document), "n": 1, "retrieved": today()}))
    alike: defaultdict[Hashable, list[SourceFigure]] = defaultdict(list)
    for passage in index.passages:
        for one in passage.quantities:
            is_one_value = not (one.is_range_end or one.is_worded or one.is_guidance or one.unit == "trend")
            is_one_thing = metric_of(one.name) or len(measures(one.name)) == 1
            if is_one_value and one.has_scale and one.when.year and not one.when.is_inferred and is_one_thing:
                period = one.when.year, one.when.quarter, one.when.months or 12
                name = one.name - index.own_name - {NET}
                alike[name, one.part, one.base, period, one.since.year, one.is_change, _kind(one)].append(one)
    for group in alike.values():
        for one in group:
            if other := next((other for other in group[:_MOST_COMPARED] if _differ(one, other)), None):
                yield Difference((one.passage.start, one.passage.end), one.text, other.text, other.passage.start)


def _kind(quantity: SourceFigure) -> str:
    return "amount" if quantity.unit in ("money", "number") else quantity.unit


def _differ(one: SourceFigure, other: SourceFigure) -> bool:
    if one.passage is other.passage or len({one.currency, other.currency} - {None}) > 1:
        return False
    if one.passage.table and one.passage.table is other.passage.table:
        return False
    # Under "Europe" and under "Asia", or under two companies' names, the same words mean different things.
    if _names_around(one) != _names_around(other):
        return False
    return not (one.allows(other.size, other.step / 2) or other.allows(one.size, one.step / 2))


def _names_around(quantity: SourceFigure) -> frozenset[str]:
    """The names in its sentence and its nearest heading, other than that of the document's subject."""
    passage = quantity.passage
    names = proper_terms(" ".join([*passage.headings[:1], "" if passage.table else passage.text]))
    return frozenset(term for term in names - passage.index.own_name - measures(names) if term.isalpha())
