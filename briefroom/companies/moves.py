"""The changes in a company's figures that are large enough to talk about."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from briefroom.companies.profile import SHOWN_YEARS, CompanyProfile, Results
from briefroom.models import Fact

NOTABLE_PERCENT = 3
NOTABLE_MARGIN_POINTS = Decimal("1.5")
NOTABLE_DRIFT_POINTS = 3
NOTABLE_PACE_POINTS = 5
_NOTABLE_SHARE_OF_REVENUE = Decimal("0.005")


class Signal(NamedTuple):
    """Something in the latest year that an analyst would ask about. `key` names its labels."""

    key: str
    facts: dict[str, Fact]


def signals(year: Results) -> list[Signal]:
    """The weightiest first, by the amount at stake."""
    found = [*_earnings_quality(year), *_balances(year), *_spending(year)]
    return [signal for _, signal in sorted(found, key=lambda entry: entry[0], reverse=True)]


def _earnings_quality(year: Results) -> Iterator[tuple[Decimal, Signal]]:
    other, pretax = year.get("non_operating_income"), year.get("pretax_income")
    if other and pretax and 0 < pretax.value / 5 < other.value:
        yield other.value, Signal("non_operating", {"amount": other, "whole": pretax})
    cash, income = year.get("operating_cash_flow"), year.get("net_income")
    # A bank's operating cash flow follows its trading book, and says nothing of its earnings.
    if cash and income and year.sector != "bank" and income.value > 0 and cash.value < income.value * Decimal("0.85"):
        yield income.value - cash.value, Signal("cash_behind", {"amount": cash, "whole": income})
    if (provision := year.growth("credit_loss_provision")) and provision.value > 25:
        yield _rise(provision), Signal("provisions", {"change": provision, "amount": provision.inputs[0]})


def _balances(year: Results) -> Iterator[tuple[Decimal, Signal]]:
    if not (sales := year.get("revenue_growth")):
        return
    for metric in ("inventory", "receivables", "total_debt"):
        growth = year.growth(metric)
        if growth and growth.value > max(sales.value + 10, Decimal(5)) and _rise(growth) > sales.inputs[0].value / 100:
            yield _rise(growth), Signal(f"{metric}_ahead", {"change": growth, "growth": sales})


def _spending(year: Results) -> Iterator[tuple[Decimal, Signal]]:
    revenue, free, capex = year.get("revenue"), year.get("free_cash_flow"), year.growth("capital_expenditure")
    if revenue and capex and capex.value > 30 and _rise(capex) > revenue.value / 50:
        yield _rise(capex), Signal("capex", {"change": capex, "amount": capex.inputs[0]})
    if revenue and (deals := year.get("acquisitions")) and deals.value > revenue.value / 20:
        yield deals.value, Signal("acquisitions", {"amount": deals})
    if free and free.value < 0:
        yield -free.value, Signal("cash_burn", {"amount": free})


def margin_move(profile: CompanyProfile) -> tuple[Fact, Fact] | None:
    """An earlier year's and the latest: the year before's, or else the start of a slide or climb that has not stopped.

    The operating margin comes first, since one-off items and tax move the net margin.
    """
    years = profile.results()[-SHOWN_YEARS:]
    return _move_of("operating_margin", years) or _move_of("net_margin", years)


def _move_of(metric: str, years: list[Results]) -> tuple[Fact, Fact] | None:
    margins = [margin for year in years if year.source is years[-1].source and (margin := year.get(metric))]
    if len(margins) < 2 or margins[-1].period != years[-1].period:
        return None
    before, latest = margins[-2:]
    if abs(latest.value - before.value) >= NOTABLE_MARGIN_POINTS:
        return before, latest
    is_climb = latest.value > before.value
    for later, earlier in pairwise(reversed(margins)):
        if (later.value > earlier.value) != is_climb:
            break
        before = earlier
    return (before, latest) if abs(latest.value - before.value) >= NOTABLE_DRIFT_POINTS else None


def change_of_pace(profile: CompanyProfile) -> tuple[Fact, Fact, Results] | None:
    """The last year's growth, and that of the quarter since, if they are far apart."""
    if not (quarter := profile.quarter_since_year_end()) or not (years := profile.results()):
        return None
    yearly, quarterly = years[-1].get("revenue_growth"), quarter.get("revenue_growth")
    if not yearly or not quarterly or abs(quarterly.value - yearly.value) < NOTABLE_PACE_POINTS:
        return None
    return yearly, quarterly, quarter


def largest_gain(year: Results) -> Fact | None:
    """A part's growth. Among lines of business only, since a segment is often the largest under another name."""
    gains = [growth for growth in _part_growths(year) if growth.value > 0 and growth.part in year.lines_of_business()]
    return max(gains, key=_rise, default=None)


def largest_loss(year: Results) -> Fact | None:
    return min((growth for growth in _part_growths(year) if growth.value < 0), key=_rise, default=None)


def _part_growths(year: Results) -> list[Fact]:
    """Those that show in the whole."""
    total = year.get("revenue")
    growths = (year.get("revenue_growth", part) for part in {*year.lines_of_business(), *year.segments("business")})
    least = total.value * _NOTABLE_SHARE_OF_REVENUE if total else 0
    return [g for g in growths if g and abs(g.value) >= NOTABLE_PERCENT and abs(_rise(g)) >= least]


def _rise(growth: Fact) -> Decimal:
    return growth.inputs[0].value - growth.inputs[1].value
