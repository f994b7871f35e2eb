"""Fictional filers' tagged values, in the shapes in which the SEC serves them."""

import json
from collections import defaultdict
from datetime import date, timedelta

from briefroom.finance.company_facts import read_company_facts
from briefroom.finance.statements import Statements
from briefroom.finance.tagged import reported_facts

MILLION = 10**6


class Filer:
    """Collects reports. `facts` is the JSON of the SEC's company facts."""

    def __init__(self, taxonomy="us-gaap", currency="USD"):
        self.taxonomy, self.currency = taxonomy, currency
        self._rows = defaultdict(lambda: defaultdict(list))

    def file(self, form, filed, fiscal_year, columns):
        """`columns` maps a day, or a first and last day, to the values by tag."""
        for when, values in columns.items():
            dates = {"start": str(when[0]), "end": str(when[1])} if isinstance(when, tuple) else {"end": str(when)}
            about = {"form": form, "filed": str(filed), "fy": fiscal_year, "accn": f"0007000001-{filed}"}
            for tag, value in values.items():
                unit = f"{self.currency}/shares" if "PerShare" in tag else self.currency
                self._rows[tag][unit].append(dates | about | {"val": value})
        return self

    def annual(self, year, **values):
        """A 10-K for a calendar year, without the years before."""
        return self.file("10-K", date(year + 1, 2, 15), year, {calendar_year(year): values})

    @property
    def facts(self):
        return {"facts": {self.taxonomy: {tag: {"units": units} for tag, units in self._rows.items()}}}

    @property
    def statements(self):
        reported = reported_facts(read_company_facts(json.dumps(self.facts).encode(), "https://sec.example/{}".format))
        return Statements(reported.facts, reported.sector)


def calendar_year(year):
    return date(year, 1, 1), date(year, 12, 31)


def retailer(last_year=2024, years=3, quarterly_sales=lambda count: 1000 + 50 * count):
    """Its fiscal 2024 ends on 31 January 2025. As real filers do, it gives cash flows only for the year so far,
    and no fourth quarter. In each quarter, its costs and flows are fixed shares of its sales."""
    filer, count = Filer(), 0
    for year in range(last_year - years + 1, last_year + 1):
        starts = [date(year, 2, 1), date(year, 5, 1), date(year, 8, 1), date(year, 11, 1), date(year + 1, 2, 1)]
        so_far = 0
        for number in range(4):
            sales, end, count = quarterly_sales(count) * MILLION, starts[number + 1] - timedelta(days=1), count + 1
            so_far += sales
            columns = {(starts[number], end): _income(sales)} if number < 3 else {}
            columns |= {(starts[0], end): _income(so_far) | _cash_flow(so_far), end: _balances(sales)}
            filer.file("10-Q" if number < 3 else "10-K", end + timedelta(days=35), year, columns)
    return filer


def _income(sales):
    shares = {"Revenues": 100, "CostOfRevenue": 60, "SellingGeneralAndAdministrativeExpense": 25}
    shares |= {"OperatingIncomeLoss": 15, "InterestExpense": 1, "IncomeTaxExpenseBenefit": 4, "NetIncomeLoss": 10}
    return _of(sales, shares) | {"EarningsPerShareDiluted": round(sales / 10 / (200 * MILLION), 2)}


def _cash_flow(sales):
    shares = {"NetCashProvidedByUsedInOperatingActivities": 14, "PaymentsToAcquirePropertyPlantAndEquipment": 5}
    return _of(sales, shares | {"DepreciationDepletionAndAmortization": 3})


def _balances(sales):
    shares = {"Assets": 400, "AssetsCurrent": 120, "LiabilitiesCurrent": 80, "InventoryNet": 70}
    shares |= {"CashAndCashEquivalentsAtCarryingValue": 30, "StockholdersEquity": 150}
    return _of(sales, shares | {"LongTermDebtNoncurrent": 90, "LongTermDebtCurrent": 10})


def _of(sales, percentages):
    return {tag: sales * share // 100 for tag, share in percentages.items()}


def inline_report(tables, fiscal_year=2024, form="10-K"):
    """`tables` are lists of rows: a label, a tag, members by axis, and millions for this year and the one before."""
    contexts, html = [], []
    for table in tables:
        rows = []
        for label, tag, members, *amounts in table:
            cells = []
            for ago, amount in enumerate(amounts):
                start, end = calendar_year(fiscal_year - ago)
                axes = "".join(
                    f'<xbrldi:explicitMember dimension="us-gaap:{axis}">x:{member}</xbrldi:explicitMember>'
                    for axis, member in members.items()
                )
                days = f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
                contexts.append(f'<xbrli:context id="c{len(contexts)}">{axes}{days}</xbrli:context>')
                marks = f'name="us-gaap:{tag}" contextRef="c{len(contexts) - 1}" unitRef="usd" scale="6"'
                sign = ' sign="-"' if amount < 0 else ""
                cells.append(f"<td><ix:nonFraction {marks}{sign}>{abs(amount):,}</ix:nonFraction></td>")
            rows.append(f"<tr><td>{label}</td>{''.join(cells)}</tr>")
        html.append(f"<table>{''.join(rows)}</table>")
    cover = {"DocumentType": form, "DocumentFiscalYearFocus": fiscal_year}
    stated = "".join(f'<ix:nonNumeric name="dei:{name}">{value}</ix:nonNumeric>' for name, value in cover.items())
    unit = '<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit>'
    return f"<html><body><ix:header>{stated}{''.join(contexts)}{unit}</ix:header>{''.join(html)}</body></html>"
