"""The changes in a company's figures that are large enough to talk about."""

from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from briefroom.companies.profile import SHOWN_YEARS, CompanyProfile, Results, change

NOTABLE_PERCENT = 3
NOTABLE_MARGIN_POINTS = Decimal("1.5")
NOTABLE_DRIFT_POINTS = 3
NOTABLE_PACE_POINTS = 5
_NOTABLE_SHARE_OF_REVENUE = Decimal("0.005")


class PartMove(NamedTuple):
    name: str
    growth: Decimal
    amount: Decimal
    year: Results


def margin_move(profile: CompanyProfile) -> tuple[Results, Results] | None:
    """An earlier year and the latest: the year before, or else the start of a slide or climb that has not stopped."""
    years = profile.years()[-SHOWN_YEARS:]
    margins = [(year, year.margin) for year in years if year.margin is not None and year.source is years[-1].source]
    if len(margins) < 2 or margins[-1][0] is not years[-1]:
        return None
    (before, previous), (latest, margin) = margins[-2:]
    if abs(margin - previous) >= NOTABLE_MARGIN_POINTS:
        return before, latest
    start = previous
    for (_, later), (year, earlier) in pairwise(reversed(margins)):
        if (later > earlier) != (margin > previous):
            break
        before, start = year, earlier
    return (before, latest) if abs(margin - start) >= NOTABLE_DRIFT_POINTS else None


def change_of_pace(profile: CompanyProfile) -> tuple[Decimal, Decimal, Results] | None:
    """The last year's growth, and that of the quarter since, if they are far apart."""
    years, quarters = profile.years(), profile.quarters()
    if len(years) < 2 or len(quarters) < 2 or years[-1].source is not quarters[-1].source:
        return None
    yearly, quarterly = years[-1].growth_from(years[-2]), quarters[-1].growth_from(quarters[0])
    if yearly is None or quarterly is None or abs(quarterly - yearly) < NOTABLE_PACE_POINTS:
        return None
    return yearly, quarterly, quarters[-1]


def largest_gain(profile: CompanyProfile) -> PartMove | None:
    """Among lines of business only, since a segment is often the largest of them under another name."""
    gains = [move for move in _moves(profile, "products") if move.amount > 0]
    return max(gains, key=lambda move: move.amount, default=None)


def largest_loss(profile: CompanyProfile) -> PartMove | None:
    losses = [move for move in _moves(profile, "products", "segments") if move.amount < 0]
    return min(losses, key=lambda move: move.amount, default=None)


def _moves(profile: CompanyProfile, *kinds: str) -> list[PartMove]:
    """The parts whose change shows in the whole."""
    moves = [
        PartMove(part.name, growth, part.revenue - part.year_before, breakdown.year)
        for kind, breakdown in profile.findings.breakdowns.items()
        if kind in kinds
        for part in breakdown.parts
        if part.year_before and (growth := change(part.year_before, part.revenue))
    ]
    return [
        move
        for move in moves
        if abs(move.growth) >= NOTABLE_PERCENT
        and abs(move.amount) >= (move.year.revenue or 0) * _NOTABLE_SHARE_OF_REVENUE
    ]
