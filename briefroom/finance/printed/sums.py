"""Which rows of a printed table are totals of others. A row that takes part in a sum that holds was read rightly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import isqrt

from briefroom.finance.printed.labels import fits
from briefroom.finance.printed.tables import PrintedRow, PrintedTable

_MOST_PARTS = 45
_MOST_PARTS_OF_ANY_SIGN = 9
# In steps of the last printed digit. A smaller total, or one in a single column, agrees with many sums by chance.
_DISTINCTIVE = 100

# A row's amounts in steps of the last printed digit. An empty cell is nil.
Amounts = tuple[int, ...]


@dataclass(frozen=True)
class PrintedSum:
    total: PrintedRow
    parts: dict[PrintedRow, int]
    """Each with its sign, from the nearest to the total."""
    columns: frozenset[int]
    """Those in which it holds."""


class Sums:
    def __init__(self, table: PrintedTable) -> None:
        rows = [row for row in table.rows if not _is_memo(row)]
        places = [-int(value.as_tuple().exponent) for row in rows for value in row.values if value]
        # A workbook's numbers have as many decimals as they happen to have.
        self._scale = min(3, sorted(places)[len(places) * 3 // 4]) if places else 0
        self._amounts = {row: tuple(round((v or Decimal(0)).scaleb(self._scale)) for v in row.values) for row in rows}
        self._width = len(table.columns)
        self._added: list[PrintedSum] = []
        self._added = list(self._scan(rows, only_adding=True).values())
        self.below = self._scan(rows)
        """By total, for totals that stand below their parts."""
        self.above = self._scan(rows[::-1], only_adding=True)
        hidden = {part for one in self.above.values() for part in one.parts}
        mixed = self._scan([row for row in rows if row not in hidden]) if hidden else {}
        self.below = mixed | self.below
        self.all = [*self._added, *self.below.values(), *mixed.values(), *self.above.values(), *self._pairs(rows)]

    def confirms(self, row: PrintedRow, column: int) -> bool:
        return any(column in one.columns and (row is one.total or row in one.parts) for one in self.all)

    def contains(self, total: PrintedRow, row: PrintedRow) -> bool:
        """Whether `row` is added into `total`, directly or through a subtotal."""
        for sums in (self.below, self.above):
            waiting = [total]
            while waiting:
                if found := sums.get(waiting.pop()):
                    if found.parts.get(row) == 1:
                        return True
                    waiting += found.parts
        return False

    def first_part(self, total: PrintedRow) -> PrintedRow:
        while total in self.below:
            total = list(self.below[total].parts)[-1]
        return total

    def is_sum(self, total: PrintedRow, parts: Sequence[tuple[PrintedRow, int]]) -> bool:
        rows = [row for row, _ in parts]
        known = total in self._amounts and all(row in self._amounts for row in rows)
        return known and bool(self._holding(total, rows, [sign for _, sign in parts]))

    def _scan(self, rows: list[PrintedRow], *, only_adding: bool = False) -> dict[PrintedRow, PrintedSum]:
        """Each row is tried against the rows before it, in which a subtotal stands for its parts."""
        sums: dict[PrintedRow, PrintedSum] = {}
        before: dict[PrintedRow, int] = {}
        places = {row: at for at, row in enumerate(rows)}
        for at, total in enumerate(rows):
            chain: list[PrintedRow] = []
            place = at - 1
            while place >= 0 and len(chain) < _MOST_PARTS:
                chain.append(rows[place])
                place = before.get(rows[place], place - 1)
            found = self._best(total, chain, only_adding) if any(self._amounts[total]) else None
            if found:
                sums[total], last = found, list(found.parts)[-1]
                before[total] = before.get(last, places[last] - 1)
        return sums

    def _best(self, total: PrintedRow, chain: list[PrintedRow], only_adding: bool) -> PrintedSum | None:
        best: PrintedSum | None = None
        for signs in self._signs(total, chain, only_adding):
            parts = chain[: len(signs)]
            if -1 in signs and any(total in one.parts and parts[0] in one.parts for one in self._added):
                continue  # It is the last part of a total further down, and this is that sum turned round.
            columns = self._holding(total, parts, signs)
            if len(columns) > (len(best.columns) if best else 0):
                best = PrintedSum(total, dict(zip(parts, signs, strict=True)), columns)
                if len(columns) == self._width:
                    break
        return best

    def _signs(self, total: PrintedRow, chain: list[PrintedRow], only_adding: bool) -> Iterator[Sequence[int]]:
        """Ways to add the nearest rows that come near the total in some column, the plainest first."""
        wanted, sums = self._amounts[total], [0] * self._width
        subtracting = []
        for count, row in enumerate(chain, 1):
            own, near = self._amounts[row], slack(count)
            if any(abs(a - s - w) <= near for a, s, w in zip(own, sums, wanted, strict=True) if w) and count > 1:
                subtracting.append([-1] * (count - 1) + [1])
            sums = [s + a for s, a in zip(sums, own, strict=True)]
            is_repeated = count == 1 and sums == list(wanted)
            if is_repeated or (count > 1 and any(abs(s - w) <= near for s, w in zip(sums, wanted, strict=True) if w)):
                yield [1] * count
        if only_adding:
            return
        yield from subtracting
        if self._width > 1 and min(map(abs, wanted)) >= _DISTINCTIVE // 10:
            yield from self._any_signs(wanted, chain[:_MOST_PARTS_OF_ANY_SIGN])

    def _any_signs(self, wanted: Amounts, chain: list[PrintedRow]) -> Iterator[Sequence[int]]:
        """Many statements print costs and income alike, without signs. Every column must then agree."""
        reached: dict[Amounts, tuple[int, ...]] = {(0,) * self._width: ()}
        for count, row in enumerate(chain, 1):
            own = self._amounts[row]
            reached = {
                tuple(s + sign * a for s, a in zip(sums, own, strict=True)): (*signs, sign)
                for (sums, signs), sign in product(reached.items(), (-1, 1))
            }
            for sums, signs in reached.items() if count > 1 else ():
                if signs[-1] > 0 and all(abs(s - w) <= slack(count) for s, w in zip(sums, wanted, strict=True)):
                    yield signs

    def _holding(self, total: PrintedRow, parts: Sequence[PrintedRow], signs: Sequence[int]) -> frozenset[int]:
        """The columns in which the sum holds, if that is more than chance."""
        holding, is_distinctive = set(), False
        for column, wanted in enumerate(self._amounts[total]):
            amounts = [sign * self._amounts[part][column] for part, sign in zip(parts, signs, strict=True)]
            missed, is_large = abs(sum(amounts) - wanted), abs(wanted) >= _DISTINCTIVE
            if missed <= (slack(len(parts)) if abs(wanted) >= _DISTINCTIVE // 10 else 0):
                holding.add(column)
                is_exact_enough = not missed or abs(wanted) >= _DISTINCTIVE**2
                is_distinctive |= is_large and is_exact_enough and sum(map(bool, amounts)) > 1
        return frozenset(holding if is_distinctive or len(holding) == self._width else ())

    def _pairs(self, rows: list[PrintedRow]) -> Iterator[PrintedSum]:
        """A total that is another one again, as total assets are, or that is two rows which stand apart."""
        distinctive = [row for row in rows if max(map(abs, self._amounts[row]), default=0) >= _DISTINCTIVE]
        by_amounts = {self._amounts[row]: row for row in distinctive}
        every = frozenset(range(self._width))
        for at, first in enumerate(distinctive if self._width > 1 else ()):
            if (same := by_amounts[self._amounts[first]]) is not first:
                yield PrintedSum(same, {first: 1}, every)
            for second in distinctive[at + 1 :]:
                both = tuple(a + b for a, b in zip(self._amounts[first], self._amounts[second], strict=True))
                if both in by_amounts:
                    yield PrintedSum(by_amounts[both], {second: 1, first: 1}, every)


def slack(parts: int) -> int:
    """Each part is rounded by itself."""
    return isqrt(parts)


def _is_memo(row: PrintedRow) -> bool:
    """It repeats a part of the row above."""
    return fits("of_which", row.label) and not fits("minorities", row.label) and not fits("owners", row.label)
