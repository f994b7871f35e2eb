"""The catalogue's metrics among the rows of one printed statement."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

from briefroom.finance.catalogue import metrics
from briefroom.finance.printed.labels import fits, is_a_loss, is_joining, rank, says
from briefroom.finance.printed.sums import Sums
from briefroom.finance.printed.tables import PrintedRow, PrintedTable, is_per_share, title_kind

Kind = Literal["income", "balance", "cash_flow"]
# The rows that make up a metric, each with the sign that makes it an amount as the catalogue means it.
Terms = list[tuple[int, PrintedRow]]

# These keep the sign with which they are printed. Any other line is a size, whether or not it stands in brackets.
_RESULTS = ("gross_profit", "operating_income", "pretax_income", "net_income", "eps_diluted", "net_interest_income")
_SIGNED = (*_RESULTS, "revenue", "operating_cash_flow", "equity")
_ONE_OF_A_KIND = ("cash", "interest_expense", "cost_of_revenue", "selling_general_administrative", "total_liabilities")
_SHARES = ("minorities", "owners", "net_income")
_CHARGES_OR_CREDITS = ("income_tax", "credit_loss_provision")
_FIRST_ROWS_OF_A_BANK = 14
_ROWS_OF_A_STATEMENT = 15
# Added to the rank of a phrase that fits a heading and not the row's own label.
_BY_A_HEADING = 100
_NEARLY_FULL = 0.6


@dataclass
class PrintedStatement:
    table: PrintedTable
    kind: Kind
    sums: Sums

    @cached_property
    def lines(self) -> dict[str, Terms]:
        special = {
            "revenue": self._revenue,
            "operating_income": self._operating_income,
            "net_income": self._net_income,
            "eps_diluted": self._eps,
            "depreciation_amortization": self._depreciation,
            "capital_expenditure": self._capital_expenditure,
            "total_assets": self._total_assets,
            "total_debt": self._debt,
            "equity": self._equity,
        }
        found = {}
        for key, metric in metrics().items():
            # The cash flow statement has all of the depreciation, which the income statement may spread over its costs.
            group = "cash_flow" if key == "depreciation_amortization" else metric.group
            if group == self.kind and (metric.printed or key in special):
                found[key] = special[key]() if key in special else self._signed(key, self._best(key))
        return {key: terms for key, terms in found.items() if terms}

    @property
    def is_complete(self) -> bool:
        """Whether it has the lines by which a statement of its kind is told from a note."""
        has = self.lines.keys()
        if self.kind == "income":
            opens = not has.isdisjoint(["revenue", "net_interest_income", "gross_profit", "operating_income"])
            opens |= title_kind(self.table.title) == "income_title" and "pretax_income" in has
            closes = not has.isdisjoint(["pretax_income", "net_income"])
            return opens and closes and (len(self.table.rows) < _ROWS_OF_A_STATEMENT or not self._rows("investing"))
        if self.kind == "balance":
            return len(has & {"total_assets", "equity", "cash", "current_assets", "current_liabilities"}) > 1
        return "operating_cash_flow" in has

    @property
    def has_minorities(self) -> bool:
        return bool(self._rows("minorities"))

    @property
    def minorities_share(self) -> Decimal:
        """Against the owners' equity."""
        owners = abs(sum((sign * _total(row) for sign, row in self.lines.get("equity", ())), Decimal(0)))
        return max((abs(_total(row)) / owners for row in self._rows("minorities") if owners), default=Decimal(0))

    @property
    def is_of_a_bank(self) -> bool:
        """Other companies print net interest too, but below their operating result."""
        first = self.table.rows[:_FIRST_ROWS_OF_A_BANK]
        nearby = any(row in first for row in self._rows("net_interest_income"))
        has_costs = self._rows("cost_of_revenue") or self._rows("gross_profit")
        return nearby and not has_costs and not fits("revenue", first[0].label)

    @cached_property
    def _names(self) -> dict[PrintedRow, list[str]]:
        """Each row's label, and then the names that it may borrow from the lines above it."""
        names: dict[PrintedRow, list[str]] = {}
        totals: Counter[PrintedRow] = Counter()
        longest = max(len(row.label) for row in self.table.rows)
        for row in self.table.rows:
            first, above = self.sums.first_part(row), "".join(row.headings[-1:])
            totals[first] += first is not row
            if (not row.label and first is not row) or fits("total", row.label):
                # Of "Assets" and "Fixed assets" above one row, the first total is the latter's.
                heading = first.headings[::-1][totals[first] - 1 :][:1] if first is not row else [row.section]
                names[row] = [row.label, *(f"total {name}" for name in heading), *heading]
            elif above and row.label and not above.endswith(":") and _wraps(above, row.label):
                names[row] = [f"{above} {row.label}"]
            else:
                may_wrap = row.label and len(above) > _NEARLY_FULL * longest and not above.endswith(":")
                names[row] = [row.label, *([f"{above} {row.label}"] if may_wrap else [])]
        return names

    def _under_headings(self, row: PrintedRow) -> list[str]:
        """As in "Payments for: Machinery", where the heading may have a total of its own."""
        heads = [row.section, *(one.total.label for one in self.sums.above.values() if row in one.parts)]
        return [f"{head} {self._names[row][0]}" for head in heads if head]

    def _rank(self, key: str, row: PrintedRow, *, with_section: bool = False) -> int | None:
        names = [*self._names[row], *(self._under_headings(row) if with_section else ())]
        found = ((at, rank(key, name)) for at, name in enumerate(names))
        return min((place + _BY_A_HEADING * bool(at) for at, place in found if place is not None), default=None)

    def _rows(self, key: str, *, with_section: bool = False) -> list[PrintedRow]:
        """The best label first. Of two as good, the earlier, unless it is a part of the other."""
        rows = [row for row in self.table.rows if key in _SHARES or not fits("of_which", row.label)]
        ranks = {row: at for row in rows if (at := self._rank(key, row, with_section=with_section)) is not None}
        outermost = self._outermost(list(ranks))
        return sorted(ranks, key=lambda row: (ranks[row], row not in outermost))

    def _best(self, key: str) -> PrintedRow | None:
        rows = self._rows(key)
        if key in ("cash", "inventory", "receivables", "payables", "short_term_investments"):
            # Some are printed again among the items that are not current.
            section = self._rows("current_liabilities" if key == "payables" else "current_assets")[:1]
            rows = [row for row in rows if section and self.sums.contains(section[0], row)] or rows
        if key == "operating_cash_flow":
            rows.sort(key=lambda row: says("continuing", row.label))
        # A conglomerate prints the same line for each of its divisions.
        twins = [row for row in self._outermost(rows) if row.label == rows[0].label and row.values != rows[0].values]
        return rows[0] if rows and not (twins and rows[0].label and key in _ONE_OF_A_KIND) else None

    def _at(self, row: PrintedRow) -> int:
        return self.table.rows.index(row)

    def _signed(self, key: str, row: PrintedRow | None) -> Terms:
        if row is None:
            return []
        if key in _CHARGES_OR_CREDITS:
            # It may go either way, so only the sum that it is taken off in tells a charge from a credit.
            totals = [
                one for one in self.sums.below.values() if row in one.parts and self._at(one.total) > self._at(row)
            ]
            return [(-totals[0].parts[row] * self._sign_of_a_result(totals[0].total), row)] if totals else []
        if key in _SIGNED:
            return [(self._sign_of_a_result(row) if key in _RESULTS else 1, row)]
        return [(-1 if _total(row) < 0 else 1, row)]

    def _sign_of_a_result(self, row: PrintedRow) -> int:
        """ "Net loss 120" is a result of -120."""
        return -1 if is_a_loss(row.label) and all(value is None or value >= 0 for value in row.values) else 1

    def _revenue(self) -> Terms:
        if self.is_of_a_bank:
            pretax = min(map(self._at, self._rows("pretax_income")), default=0)
            rows = [row for row in self._rows("bank_revenue") if self._at(row) < pretax - 2]
            return self._signed("revenue", rows[0] if rows else None)
        rows = self._rows("revenue")
        # Such as "Voyage revenues", where it opens the statement and there is no other kind.
        kinds = [row for row in self.table.rows if fits("any_revenue", row.label)]
        if not rows and kinds == self.table.rows[:1] and fits("after_revenue", self.table.rows[1].label):
            return self._signed("revenue", kinds[0])
        best = [row for row in rows if self._rank("revenue", row) == self._rank("revenue", rows[0])]
        return self._signed("revenue", max(best, key=_total, default=None))

    def _operating_income(self) -> Terms:
        """In many countries "Operating income" is revenue with other income, and the profit comes further down."""
        pretax = min(map(self._at, self._rows("pretax_income")), default=len(self.table.rows))
        revenue = next((_total(row) for _, row in self._revenue()), Decimal(0))
        rows = [row for row in self._rows("operating_income") if self._at(row) < pretax]
        rows = [row for row in rows if "income" not in row.label.casefold() or not 0 < revenue <= _total(row)]
        best = [row for row in rows if self._rank("operating_income", row) == self._rank("operating_income", rows[0])]
        return self._signed("operating_income", max(best, key=self._at, default=None))

    def _net_income(self) -> Terms:
        """The owners' share, which with the minorities' makes up the whole profit."""
        start = min(map(self._at, self._rows("pretax_income")), default=0)
        later = [row for row in self.table.rows[start:] if not is_per_share(row) or fits("net_income", row.label)]
        wholes = [
            row for row in [*self._rows("whole_profit_before_minorities"), *self._rows("whole_profit")] if row in later
        ]
        minorities = [row for row in self._rows("minorities") if row in later and any(row.values)]
        named = [row for row in self._rows("net_income", with_section=True) if row in later and row not in minorities]
        owners = sorted({*named, *(row for row in self._rows("owners") if row in later), *wholes}, key=self._at)
        splits = (
            row
            for whole in wholes
            for minority in minorities
            for row in owners
            if self._at(row) > self._at(whole) < self._at(minority)
            and any(self.sums.is_sum(whole, [(row, 1), (minority, sign)]) for sign in (1, -1))
        )
        if row := next(splits, None):
            return self._signed("net_income", row)
        if minorities:
            after = [row for row in wholes if self._at(row) == self._at(minorities[0]) + 1]
            return self._signed("net_income", next(iter([*named, *after]), None))
        return self._signed("net_income", next(iter([*wholes, *named]), None))

    def _eps(self) -> Terms:
        """One in cents or pence is left out, and so is a count of shares under the same word."""
        rows = [row for row in self._rows("eps_diluted") if says("per_share", " ".join(row.names))]
        rows = [row for row in rows if not says("not_per_share", " ".join(row.names))]
        return self._signed("eps_diluted", rows[0] if rows else None)

    def _depreciation(self) -> Terms:
        end = min(map(self._at, self._rows("operating_cash_flow")), default=0)
        rows = [row for row in self._rows("depreciation_amortization") if self._at(row) < end]
        return self._added(self._outermost(rows))

    def _capital_expenditure(self) -> Terms:
        """Land, buildings and machines may each have a line."""
        key, totals = "capital_expenditure", self._rows("investing")
        rows = self._outermost(self._rows(key, with_section=True))
        rows = [row for row in rows if fits(key, row.label) or not says("proceeds", row.section)]
        invested = [row for row in rows if any(self.sums.contains(total, row) for total in totals)]
        own = [row for row in invested if fits(key, row.label)] or (invested or rows)[:1]
        return self._added(own)

    def _added(self, rows: list[PrintedRow]) -> Terms:
        """The sum of their sizes, in the order of the page."""
        return [term for row in sorted(rows, key=self._at) for term in self._signed("", row)]

    def _outermost(self, rows: list[PrintedRow]) -> list[PrintedRow]:
        return [row for row in rows if not any(self.sums.contains(other, row) for other in rows)]

    def _total_assets(self) -> Terms:
        """Where it has no label, it is the largest amount, which both sides end in."""
        largest = max(self.table.rows, key=_total)
        is_bare = not largest.label or fits("total", largest.label)
        is_repeated = sum(row.values == largest.values for row in self.table.rows) > 1
        rows = [
            *self._rows("total_assets"),
            *self._rows("equity_and_liabilities"),
            *[largest] * (is_bare and is_repeated),
        ]
        return self._signed("total_assets", rows[0] if rows else None)

    def _debt(self) -> Terms:
        assets = [row for _, row in self._total_assets()]
        rows = [row for row in self._rows("total_debt") if not any(self._is_an_asset(row, total) for total in assets)]
        # Without a total of assets, the balance sheet is a British one, whose creditors include the loans.
        return self._added(self._outermost(rows)) if assets else []

    def _is_an_asset(self, row: PrintedRow, total: PrintedRow) -> bool:
        first = next(other for other in self.table.rows if other.values == total.values)
        return self._at(row) < self._at(first) and not self.sums.contains(self.table.rows[-1], row)

    def _equity(self) -> Terms:
        """The owners' share. A line of that name may still include the minorities, whatever it says."""
        wholes = [row for row in self._rows("whole_equity") if row not in self._rows("total_liabilities")]
        named = [*self._rows("equity"), *(row for row in self._rows("owners") if row in self.sums.below)]
        minorities = self._outermost([row for row in self._rows("minorities") if any(row.values)])
        for row in named:
            if not any(self.sums.contains(row, minority) for minority in minorities):
                return [(1, row)]
        for row in [*named, *wholes]:
            inside = [minority for minority in minorities if self.sums.contains(row, minority)]
            if inside or not minorities or row in self.sums.below:
                return [(1, row), *((-1, minority) for minority in inside)]
        return []


def statements_in(table: PrintedTable) -> Iterator[PrintedStatement]:
    """A table of key figures may serve as more than one."""
    labels = [name for row in table.rows for name in row.names]
    marks: dict[Kind, tuple[str, ...]] = {
        "income": ("pretax_income", "whole_profit", "whole_profit_before_minorities", "net_income"),
        "balance": ("equity", "whole_equity", "total_assets", "cash"),
        "cash_flow": ("operating_cash_flow",),
    }
    if kinds := [kind for kind, keys in marks.items() if any(fits(key, label) for key in keys for label in labels)]:
        sums = Sums(table)
        yield from (found for kind in kinds if (found := PrintedStatement(table, kind, sums)).is_complete)


def may_be_negative(key: str) -> bool:
    return key in (*_SIGNED, *_CHARGES_OR_CREDITS, "acquisitions")


def _wraps(above: str, label: str) -> bool:
    starts_in_lower_case = label[0].islower() and not re.match(r"\w{1,2}[.)]", label)
    return starts_in_lower_case or is_joining(above.split()[-1]) or is_joining(label.split()[0])


def _total(row: PrintedRow) -> Decimal:
    return sum((value for value in row.values if value), Decimal(0))
