"""Tables that lead from one total to another in signed steps, which an export draws as a waterfall."""

from decimal import Decimal
from typing import NamedTuple

from briefroom.companies.profile import Results
from briefroom.document.writing import escape, table
from briefroom.finance.statements import derived
from briefroom.models import Fact
from briefroom.reports.forms.sentences import (
    growth_sentence,
    part_growth_sentence,
    value_sentence,
)
from briefroom.reports.wording import Wording

_MOST_STEPS = 9
# Each profit, with the costs that lie between it and the one before.
_PROFITS = {
    "gross_profit": ["cost_of_revenue"],
    "operating_income": ["research_and_development", "selling_general_administrative"],
    "net_income": ["income_tax"],
}


class Bridge(NamedTuple):
    headline: str
    table: str
    points: list[str]


def revenue_bridge(wording: Wording, year: Results) -> Bridge | None:
    """From the year before's revenue to this year's, by line of business."""
    period = year.accounts.statements.year_before(year.period)
    before = period and Results(period, year.accounts)
    start, end = before and before.get("revenue"), year.get("revenue")
    if not before or not start or not end or end.breaks_series:
        return None
    pairs = ((year.get("revenue", part), before.get("revenue", part)) for part in year.lines_of_business())
    formula = f"{end.period.label} - {start.period.label}"
    steps = [
        derived(now, now.value - then.value, [now, then], metric="revenue_change", formula=formula)
        for now, then in pairs
        if now and then and now.value != then.value
    ]
    steps = sorted(sorted(steps, key=lambda step: -abs(step.value))[:_MOST_STEPS], key=lambda step: -step.value)
    if not steps[1:]:
        return None
    rows = [[start.period.label, wording.figure(start, year.source)]]
    rows += [[escape(step.segment or ""), _signed(wording, year, step, step.value)] for step in steps]
    rows += _other(wording, year, start, end, steps, sum((step.value for step in steps), Decimal(0)))
    rows.append([end.period.label, wording.figure(end, year.source)])
    ends = [("added_most", steps[0])] * (steps[0].value > 0) + [("lost_most", steps[-1])] * (steps[-1].value < 0)

    def mover(key: str, step: Fact) -> str:
        amount = wording.figure(step, year.source, absolute=True)
        return wording.cited_label(key, year, part=escape(step.segment or ""), period=end.period.label, amount=amount)

    headline, *points = (mover(*pair) for pair in (ends if end.value >= start.value else ends[::-1]))
    for reason in wording.profile.quotes("revenue_drivers"):
        if any(step.segment and step.segment in reason.text for step in steps):
            points.append(wording.statement(reason, quoted=True))
    growths = filter(None, (year.get("revenue_growth", step.part) for step in steps[:2]))
    points += [growth_sentence(wording, year), *(part_growth_sentence(wording, year, one) for one in growths)]
    heading = f"{wording.metric('revenue')}, {start.period.label}–{end.period.label}"
    return Bridge(headline, _table(wording, year, heading, rows), points)


def income_bridge(wording: Wording) -> Bridge | None:
    """From the last year's revenue to its net income."""
    year = next(iter(wording.profile.results()[-1:]), None)
    revenue, income = year and year.get("revenue"), year and year.get("net_income")
    if not year or not revenue or not income or not year.get("cost_of_revenue"):
        return None
    level, costs = revenue, list[Fact]()
    rows = [[wording.metric("revenue"), wording.figure(revenue, year.source)]]
    for key, lines in _PROFITS.items():
        costs += [cost for cost in map(year.get, lines) if cost and cost.value]
        if profit := year.get(key):
            rows += [[wording.metric(cost.metric), _signed(wording, year, cost, -cost.value)] for cost in costs]
            rows += _other(wording, year, level, profit, costs, -sum((cost.value for cost in costs), Decimal(0)))
            rows.append([wording.metric(key), wording.figure(profit, year.source)])
            level, costs = profit, []
    values = {
        "revenue": wording.figure(revenue, year.source),
        "amount": wording.figure(income, year.source, absolute=True),
    }
    headline = wording.cited_label(
        "left_as_income" if income.value >= 0 else "left_as_loss", year, period=year.period.label, **values
    )
    points = [value_sentence(wording, key, year) for key in ("gross_margin", "operating_margin", "net_margin")]
    heading = f"{wording.label('income_bridge')}, {year.period.label}"
    return Bridge(headline, _table(wording, year, heading, rows), points)


def _other(
    wording: Wording, year: Results, start: Fact, end: Fact, steps: list[Fact], moved: Decimal
) -> list[list[str]]:
    """The row for what the steps leave unexplained, so that the bridge always adds up."""
    if not (left := end.value - start.value - moved):
        return []
    formula = "the last total - the first total - the steps between them"
    fact = derived(end, left, [end, start, *steps], metric=f"other_change_in_{end.metric}", formula=formula)
    return [[wording.label("other"), _signed(wording, year, fact, left)]]


def _signed(wording: Wording, year: Results, fact: Fact, value: Decimal) -> str:
    return wording.from_fact("+" * (value > 0) + wording.amount(value, fact.currency, year.source), fact, year.source)


def _table(wording: Wording, year: Results, heading: str, rows: list[list[str]]) -> str:
    cited = ([*row, wording.cite(year.source)] for row in rows)
    return table([wording.label("item"), heading, wording.label("source")], cited, figures=[1])
