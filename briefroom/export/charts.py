"""What a document's tables give to draw: revenue and profit by year or by company, and revenue by line of business."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from briefroom.document.inline import plain, wording
from briefroom.export.layout import Layout, Table, clipped
from briefroom.export.numbers import Number, read_numbers
from briefroom.export.theme import word
from briefroom.reports.labels import in_every_language
from briefroom.text.citations import UNVERIFIED, write_citations
from briefroom.text.figures import write_number
from briefroom.text.units import split_unit

MAX_CATEGORIES = 12
_REVENUE = {name.casefold() for name in in_every_language("revenue")} | {"revenues", "sales", "net sales", "turnover"}
_REVENUE |= {"total revenue", "net revenue"}
_REVENUE_OF_A_YEAR = tuple(text.partition("{")[0].casefold() for text in in_every_language("revenue_in"))
_PROFIT = {name.casefold() for name in in_every_language("net_income")} | {"profit", "net profit", "net earnings"}
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_ASIDE = re.compile(r" ?\(|, | in ")
_Points = list[Number | None]


@dataclass(frozen=True)
class Series:
    name: str
    points: _Points


@dataclass(frozen=True)
class Chart:
    table: Table
    categories: list[str]
    series: list[Series]
    language: str
    remark: str = ""
    """What the table says of its sources, such as that they are samples."""
    source_names: dict[int, str] = field(default_factory=dict)

    @property
    def numbers(self) -> list[Number]:
        return [point for series in self.series for point in series.points if point]

    @property
    def scale(self) -> int:
        """That of the table, where it has one."""
        if written := {number.scale for number in self.numbers} & {3, 6, 9, 12}:
            return max(written)
        largest = max(abs(number.value) for number in self.numbers)
        return max((power for power in (6, 9, 12) if largest >= 10**power), default=0)

    @property
    def title(self) -> str:
        scale = word(f"scale_{self.scale}", self.language) if self.scale else ""
        parts = [self.numbers[0].unit, scale]
        unit = " ".join(filter(None, parts if self.language == "en" else reversed(parts)))
        return f"{self.subject} ({unit})" if unit else self.subject

    @property
    def subject(self) -> str:
        return " · ".join(series.name for series in self.series)

    @property
    def caption(self) -> str:
        cited = sorted({n for number in self.numbers for n in number.sources})
        sources = write_citations(cited)
        if len(cited) == 1 and cited[0] in self.source_names:  # A chart is often copied out on its own.
            sources += f" {clipped(self.source_names[cited[0]], 70)}"
        source = f"{word('source', self.language)}: {sources} {self.remark}".strip() if sources else ""
        doubt = f"* {UNVERIFIED}" if any(number.unverified for number in self.numbers) else ""
        return "   ".join(filter(None, [source, doubt]))

    def scaled(self, number: Number) -> Decimal:
        return number.value.scaleb(-self.scale)

    def decimals(self, number: Number) -> int:
        """No more digits than the table has."""
        return max(0, min(number.decimals + self.scale - number.scale, 1 if abs(self.scaled(number)) >= 10 else 3))

    def label(self, number: Number) -> str:
        text = write_number(self.scaled(number), self.language, decimals=self.decimals(number))
        return text + "*" * number.unverified


def results_chart(document: Layout) -> Chart | None:
    """The first table of revenue over time, or of revenue beside profit."""
    return next((chart for chart in charts(document) if len(chart.series) > 1 or _over_time(chart.categories)), None)


def charts(document: Layout) -> Iterator[Chart]:
    names = {
        n: plain(span for span in source.spans if span.link) or plain(source.spans)
        for n, source in document.sources.items()
    }
    for block in document.blocks:
        if isinstance(block, Table) and block.rows and (chart := _chart(block, document.language)):
            yield replace(chart, source_names=names)


def _chart(table: Table, language: str) -> Chart | None:
    across, down = [wording(cell) for cell in table.header], [wording(row[0]) for row in table.rows]
    by_column = _position(across[1:], _REVENUE) is not None
    if not by_column and _position(down, _REVENUE) is None:
        return None
    numbers = [row[1:] for row in read_numbers(table, language)]
    names, categories = (across[1:], down) if by_column else (down, across[1:])
    lines = [list(column) for column in zip(*numbers, strict=True)] if by_column else numbers
    found = (_position(names, wanted) for wanted in (_REVENUE, _PROFIT))
    series = [Series(_name(names[index]), lines[index]) for index in found if index is not None]
    remark = re.search(r"\(.*\)$", across[-1]) if across[-1].startswith(word("source", language)) else None
    return _drawable(Chart(table, categories, series, language, remark[0] if remark else ""))


def _drawable(chart: Chart) -> Chart | None:
    """Amounts in different currencies never share an axis."""
    amounts = [(i, n) for i, n in enumerate(chart.series[0].points) if n and n.unit != "%" and not n.qualifier]
    shown = [index for index, _ in amounts]
    if len({number.unit for _, number in amounts}) != 1:
        return None
    unit, over_time = amounts[0][1].unit, _over_time([chart.categories[index] for index in shown])
    if over_time:
        years = {index: _YEAR.findall(chart.categories[index])[-1] for index in shown}
        distinct = len(set(years.values())) == len(shown)
        shown = (sorted(shown, key=years.__getitem__) if distinct else shown)[-MAX_CATEGORIES:]
        dates = distinct and not any(re.search(r"\b[QH][1-4]|\b[1-4][QH]", chart.categories[index]) for index in shown)
        # "FY2024 (2 Feb 2025)" goes by the company's own label.
        named = {index: chart.categories[index].partition(" (")[0] for index in shown}
        categories = [years[i] if dates and len(named[i]) > 9 else named[i] for i in shown]
    else:
        categories = ["\n".join(filter(None, [clipped(chart.categories[i], 40), n.note])) for i, n in amounts]
    if not 1 < len(shown) <= MAX_CATEGORIES:
        return None
    series = [Series(one.name, [_in_unit(one.points[index], unit) for index in shown]) for one in chart.series]
    return replace(chart, categories=categories, series=[one for one in series if any(one.points)])


def _in_unit(number: Number | None, unit: str) -> Number | None:
    return number if number and number.unit == unit and not number.qualifier else None


def _over_time(categories: list[str]) -> bool:
    return all(_YEAR.search(category) and "\n" not in category for category in categories)


def _name(heading: str) -> str:
    """Without its unit, which the chart states itself."""
    name, *asides = _ASIDE.split(heading[:200], maxsplit=1)
    stated = split_unit(asides[0])[1] if asides else None
    return name if stated and (stated.scale or stated.currency) else clipped(heading, 80)


def _position(headings: list[str], wanted: set[str]) -> int | None:
    folded = (heading.casefold() for heading in headings)
    names = ("revenue" if text.startswith(_REVENUE_OF_A_YEAR) else _ASIDE.split(text)[0] for text in folded)
    return next((index for index, name in enumerate(names) if name in wanted), None)
