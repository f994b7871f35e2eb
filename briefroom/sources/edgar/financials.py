"""Revenue and net income from a filer's XBRL facts, by rules that hold for any filer."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from pydantic import Field

from briefroom.models import Record

# Each of these may be the total or a part of it, depending on the filer and the year.
REVENUE_TAGS = (
    "Revenues",
    "Revenue",
    "RevenuesNetOfInterestExpense",
    "RevenueFromContractWithCustomerExcludingAssessedTax",
    "RevenueFromContractsWithCustomers",
    "RegulatedAndUnregulatedOperatingRevenue",
    "SalesRevenueNet",
)
# Used only when a filing has none of the above, in this order.
OTHER_REVENUE_TAGS = (
    "RevenueFromContractWithCustomerIncludingAssessedTax",
    "RealEstateRevenueNet",
    "RevenueFromSaleOfGoods",
    "SalesRevenueGoodsNet",
    "SalesRevenueServicesNet",
)
# A bank that tags no total: its revenue is the sum of the two.
BANK_TAGS = ("InterestIncomeExpenseNet", "NoninterestIncome")
# The owners' share first; the result that includes minority interests only for want of it.
INCOME_TAGS = (
    "NetIncomeLoss",
    "ProfitLossAttributableToOwnersOfParent",
    "NetIncomeLossAvailableToCommonStockholdersBasic",
    "ProfitLoss",
)
TAGS = (*REVENUE_TAGS, *OTHER_REVENUE_TAGS, *BANK_TAGS, *INCOME_TAGS)
ANNUAL_FORMS = ("10-K", "20-F", "40-F")
YEAR_DAYS = range(350, 381)
QUARTER_DAYS = range(80, 120)
_ABSURD = 10**18
_RESTATED_FROM = Decimal("0.01")


@dataclass(frozen=True)
class TaggedValue:
    tag: str
    start: date
    end: date
    currency: str
    amount: Decimal
    filed: date


class Period(Record):
    end: date
    currency: str
    revenue: Decimal | None = None
    net_income: Decimal | None = None
    rebased: bool = False
    """Its revenue was restated and that of the period before was not, so the two cannot be compared."""


class Financials(Record):
    years: list[Period] = Field([])
    """Oldest first."""
    quarters: list[Period] = Field([])
    """The latest quarter after the last year, preceded by the same quarter a year before where that is known."""
    filed: date | None = None


def parse_company_facts(body: bytes) -> str:
    """`Financials` as JSON. Only annual and quarterly reports count: a proxy statement may be off by a thousand."""
    annual: list[TaggedValue] = []
    quarterly: list[TaggedValue] = []
    facts = json.loads(body, parse_float=Decimal)["facts"]
    for taxonomy in ("us-gaap", "ifrs-full"):
        for tag in TAGS:
            for currency, rows in facts.get(taxonomy, {}).get(tag, {}).get("units", {}).items():
                for row in rows:
                    form = (row.get("form") or "").removesuffix("/A")
                    if form in (*ANNUAL_FORMS, "10-Q") and "start" in row and len(currency) == len("USD"):
                        start, end, filed = (date.fromisoformat(row[key]) for key in ("start", "end", "filed"))
                        value = TaggedValue(tag, start, end, currency, Decimal(row["val"]), filed)
                        (quarterly if form == "10-Q" else annual).append(value)
    years = periods(annual, YEAR_DAYS)
    latest = max((value.filed for value in annual + quarterly), default=None)
    return Financials(years=years, quarters=_latest_quarters(quarterly, years), filed=latest).model_dump_json()


def periods(values: Iterable[TaggedValue], days: range) -> list[Period]:
    """One entry for each period of that length, oldest first. Periods go by their dates, never by `fy` or `fp`."""
    by_end: defaultdict[date, list[TaggedValue]] = defaultdict(list)
    for value in values:
        if (value.end - value.start).days in days and value.end <= value.filed and abs(value.amount) < _ABSURD:
            by_end[value.end].append(value)
    # A foreign filer adds a convenience translation of its latest year only, so its own currency is the commoner.
    latest = max((value.filed for group in by_end.values() for value in group), default=None)
    usage = Counter(value.currency for group in by_end.values() for value in group if value.filed == latest)
    found: list[Period] = []
    base_filed = None
    for end, group in sorted(by_end.items()):
        currency = max(sorted({value.currency for value in group}), key=lambda code: (usage[code], code != "USD"))
        group = [value for value in group if value.currency == currency]
        period = Period(end=end, currency=currency, revenue=_revenue(group), net_income=_net_income(group))
        if found and (end - found[-1].end).days < days.start // 2:
            # One period tagged with two slightly different end dates.
            period = period if period.revenue is not None else found[-1]
            found.pop()
        if period.revenue is not None or period.net_income is not None:
            # As the filing that the period before comes from gave it.
            then = _revenue([value for value in group if value.filed == base_filed])
            rebased = bool(then and period.revenue and abs(period.revenue / then - 1) > _RESTATED_FROM)
            found.append(period.model_copy(update={"rebased": rebased}))
            base_filed = max((value.filed for value in group if value.tag not in INCOME_TAGS), default=None)
    return found


def _by_filing(values: list[TaggedValue]) -> list[dict[str, Decimal]]:
    """Each filing's amounts by tag, newest first, since a later filing restates an earlier one."""
    filings: defaultdict[date, dict[str, Decimal]] = defaultdict(dict)
    for value in values:
        filings[value.filed][value.tag] = value.amount
    return [filings[filed] for filed in sorted(filings, reverse=True)]


def _revenue(values: list[TaggedValue]) -> Decimal | None:
    for amounts in _by_filing(values):
        if "RevenuesNetOfInterestExpense" in amounts:
            return amounts["RevenuesNetOfInterestExpense"]
        totals = [amounts[tag] for tag in REVENUE_TAGS if tag in amounts]
        stated = amounts.get("Revenues", amounts.get("Revenue"))
        if stated is None and all(tag in amounts for tag in BANK_TAGS):
            return sum(amounts[tag] for tag in BANK_TAGS) or None
        if totals:
            # A stated total can be a little under its largest part, after hedging losses; far under, it is a part.
            return stated if stated is not None and stated * 2 > max(totals) else max(totals)
        if all(tag in amounts for tag in OTHER_REVENUE_TAGS[-2:]) and amounts.keys().isdisjoint(
            OTHER_REVENUE_TAGS[:-2]
        ):
            # Goods and services, with no total: either alone would be a part.
            return sum((amounts[tag] for tag in OTHER_REVENUE_TAGS[-2:]), Decimal())
        if others := [amounts[tag] for tag in OTHER_REVENUE_TAGS if tag in amounts]:
            return others[0]
    return None


def _net_income(values: list[TaggedValue]) -> Decimal | None:
    filings = _by_filing(values)
    return next((amounts[tag] for tag in INCOME_TAGS for amounts in filings if tag in amounts), None)


def _latest_quarters(values: list[TaggedValue], years: list[Period]) -> list[Period]:
    quarters = periods(values, QUARTER_DAYS)
    if not quarters or (years and quarters[-1].end <= years[-1].end):
        return []
    return [quarter for quarter in quarters if (quarters[-1].end - quarter.end).days in YEAR_DAYS][-1:] + quarters[-1:]
