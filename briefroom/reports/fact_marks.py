"""Keeps track of which facts code wrote where, so that the check can look them up instead of reading them back."""

from collections import defaultdict

from briefroom.evidence.ledger import Ledger, WrittenFigure
from briefroom.models import Fact
from briefroom.text.patterns import lazy

# Private-use characters hold a figure's number while its sentence is put together.
_MARK = lazy("\ue010([0-9]{1,6})\ue011([^\ue010-\ue012]*)\ue012")


def unmarked(marked: str) -> str:
    """As it will read, for measuring and comparing it."""
    return _MARK.sub(r"\2", marked)


class FactMarks:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._facts: dict[str, tuple[tuple[int, Fact], ...]] = {}
        self._companies: dict[int, str] = {}

    def mark(self, text: str, company: str, *facts: tuple[int, Fact]) -> str:
        """`text` was written from `facts`, each with the number of its source."""
        self._facts[number := str(len(self._facts))] = facts
        self._companies = {n: company for n, _ in facts} | self._companies
        return f"\ue010{number}\ue011{text}\ue012"

    def seal(self, marked: str) -> str:
        """The text without its marks. The ledger is told of its figures, and their sources gain the facts."""
        figures, by_source, removed = [], defaultdict[int, list[Fact]](list), 0
        for mark in _MARK.finditer(marked):
            start, facts = mark.start() - removed, self._facts.get(mark[1], ())
            figures.append(WrittenFigure(start, start + len(mark[2]), facts))
            removed += len(mark[0]) - len(mark[2])
            for n, fact in facts:
                by_source[n].append(fact)
        for n, shown in by_source.items():
            self._ledger.add_facts(n, self._companies[n], shown)
        text = unmarked(marked)
        if figures:
            self._ledger.written[text] = figures
        return text
