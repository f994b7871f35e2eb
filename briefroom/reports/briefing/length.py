"""Keeping a briefing to its pages. Lengths are in lines of the PDF export, which is close to Word's."""

import math
from collections.abc import Iterable

from briefroom.models import Depth
from briefroom.reports.fact_marks import unmarked
from briefroom.text.tables import is_row, is_rule

PAGES: dict[Depth, int] = {"quick": 1, "standard": 4}
# A page holds 46 lines as it is usually set. Told how many pages it has, an export sets it tighter and drops charts.
_USUAL_LINES, _TIGHT_LINES = 46, 54
_LINE_CHARACTERS = 100
_HEADING, _ROW, _HEADER, _ITEM, _CHART = 2.6, 1.5, 1.2, 0.25, 13
# The lists that may be cut, and how many of their items always stay. Of two that are as long, the first gives way.
_LEAST_ITEMS = {
    "partnerships": 1,
    "reasons": 1,
    "recent_news": 2,
    "key_products": 3,
    "recent_developments": 3,
    "risk_factors": 3,
    "questions": 4,
}
_LEAST_ITEMS_ON_ONE_PAGE = {"meeting": 1, "summary": 1, "questions": 2}


def lines_of(texts: Iterable[str]) -> float:
    """Each text is a section, and takes a heading."""
    return sum(_HEADING + sum(map(_lines, unmarked(text).split("\n"))) for text in texts if text)


def room_at(depth: Depth) -> float:
    return PAGES.get(depth, math.inf) * _TIGHT_LINES


def pages_to_keep(markdown: str, depth: Depth) -> int | None:
    """The pages to which an export must be held, if it would run over them and can be."""
    lines = lines_of(markdown.split("\n## "))
    charts = _CHART * sum(map(is_rule, markdown.split("\n")))
    would_run_over = depth in PAGES and lines + charts > PAGES[depth] * _USUAL_LINES
    return PAGES[depth] if would_run_over and lines <= room_at(depth) * 1.2 else None


def shortened_to(sections: dict[str, str], room: float, depth: Depth) -> dict[str, str]:
    """The longest list loses its last item, until all fits or every list is at its least."""
    least = _LEAST_ITEMS_ON_ONE_PAGE if depth == "quick" else _LEAST_ITEMS
    kept = dict(sections)

    def items(key: str) -> list[str]:
        return [line for line in kept.get(key, "").split("\n") if line.startswith("- ")]

    while lines_of(kept.values()) > room and (spare := [key for key in least if len(items(key)) > least[key]]):
        key = max(spare, key=lambda key: sum(map(_lines, items(key)[least[key] :])))
        kept[key] = kept[key].replace(f"\n{items(key)[-1]}", "")
    return kept


def _lines(line: str) -> float:
    if is_row(line):
        return _HEADER if is_rule(line) else _ROW
    return math.ceil(len(line) / _LINE_CHARACTERS) + _ITEM if line else 0
