"""The chart that a table of figures gives. Its kind follows from the table's shape."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from briefroom.document.inline import Spans, wording
from briefroom.export.layout import Layout, Table, clipped
from briefroom.export.numbers import Number, exact_numbers
from briefroom.export.theme import word
from briefroom.finance.catalogue import find_metrics, metric_named
from briefroom.finance.listing import metric_name
from briefroom.reports.labels import in_every_language
from briefroom.review.totals import TOTAL_LABEL
from briefroom.text.citations import UNVERIFIED, write_citations
from briefroom.text.figures import write_number
from briefroom.text.patterns import any_of, lazy
from briefroom.text.units import split_unit

Kind = Literal["columns", "lines", "stacked", "bars", "bridge"]

MAX_CATEGORIES, MAX_CHARTS = 12, 20
_MOST_SERIES, _MOST_PARTS, _MOST_BARS, _MOST_ROWS = 4, 8, 15, 100
_PERIOD = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})(?![0-9])|\b(?:FY|CY|[QH][1-4]) ?['’]?([0-9]{2})\b")
_PART_OF_A_YEAR = re.compile(r"\b[QH]([1-4])|\b([1-4])[QH]")
_ASIDE = re.compile(r" ?\(|, | in ")
_PARTS = {text.casefold() for key in ("segment", "line_of_business", "region") for text in in_every_language(key)}
_PARTS |= {"product", "division", "business", "geography"}
_WHOLE = lazy(rf"{any_of(['group', *in_every_language('median')])}\b", re.IGNORECASE)
_Points = list[Number | None]


@dataclass(frozen=True)
class Series:
    name: str
    points: _Points

    @property
    def numbers(self) -> list[Number]:
        return [point for point in self.points if point]

    @property
    def unit(self) -> str | None:
        """None if its figures differ in unit, as amounts in two currencies do. They never share an axis."""
        units = {number.unit for number in self.numbers}
        return units.pop() if len(units) == 1 else None

    @property
    def metric(self) -> str:
        found = metric_named(_ASIDE.split(self.name.rpartition(": ")[2])[0])
        return found.key if found else ""

    @property
    def size(self) -> Decimal:
        return max(abs(number.value) for number in self.numbers)


@dataclass(frozen=True)
class Chart:
    kind: Kind
    table: Table
    categories: list[str]
    series: list[Series]
    language: str
    subject: str
    is_over_time: bool = False
    totals: frozenset[int] = frozenset()
    """Of a bridge, the columns that start at zero. The others are steps between them."""
    stressed: int | None = None
    """The category that the headline is about."""
    is_whole: bool = False
    """It shows every figure of its table."""
    other_rows: list[list[Spans]] = field(default_factory=list)
    """Of a table with a column a period, the rows that are not drawn: their names, and a cell for each category."""
    source_names: dict[int, str] = field(default_factory=dict)

    @property
    def numbers(self) -> list[Number]:
        return [number for series in self.series for number in series.numbers]

    @property
    def unit(self) -> str:
        return self.numbers[0].unit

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
        parts = [
            word("days", self.language).replace("{count}", "").strip() if self.unit == "days" else self.unit,
            scale,
        ]
        unit = " ".join(filter(None, parts if self.language == "en" else reversed(parts)))
        return f"{self.subject} ({unit})" if unit else self.subject

    @property
    def description(self) -> str:
        """For a reader who cannot see it."""
        values = (
            f"{name} {self.label(one, i)}"
            for i, (name, one) in enumerate(zip(self.categories, self.series[0].points, strict=True))
            if one
        )
        return " ".join(f"{self.title}. {self.series[0].name}: {'; '.join(values)}".split())

    @property
    def unverified_note(self) -> str:
        return f"* {UNVERIFIED}" if any(number.unverified for number in self.numbers) else ""

    @property
    def caption(self) -> str:
        cited = sorted({n for number in self.numbers for n in number.sources})
        sources = write_citations(cited)
        if len(cited) == 1 and cited[0] in self.source_names:  # A chart is often copied out on its own.
            sources += f" {clipped(self.source_names[cited[0]], 70)}"
        # The table's heading says so if its sources are samples.
        heading, name = wording(self.table.header[-1]), word("source", self.language)
        remark = heading.removeprefix(name) if heading.startswith(f"{name} (") else ""
        return "   ".join(
            filter(None, [sources and f"{name}: {sources}{remark}", self.axis_note, self.unverified_note])
        )

    def scaled(self, number: Number) -> Decimal:
        return number.exact.scaleb(-self.scale)

    def decimals(self, number: Number) -> int:
        """The same for all, where no figure then shows as zero or gains digits that are not known."""
        sizes = [abs(self.scaled(one)) for one in self.numbers if one.value]
        most = 1 if max(sizes, default=0) >= 10 or self.unit == "%" else 2
        most = 3 if 0 < abs(self.scaled(number)) < Decimal("0.5").scaleb(-most) else most
        # A written 6.05 may stand for 6.046, so it cannot be rounded again.
        most += any(abs(self.scaled(one)).scaleb(most) % 1 == Decimal("0.5") for one in self.numbers if not one.fact)
        known = [one.decimals + self.scale - one.scale for one in (self.numbers if number.fact else [number])]
        return max(0, min(most, max(known)))

    def label(self, number: Number, index: int = 0) -> str:
        text = write_number(self.scaled(number), self.language, decimals=self.decimals(number))
        is_rise = self.kind == "bridge" and index not in self.totals and number.value > 0
        return "+" * is_rise + text + "*" * number.unverified

    def tone(self, index: int) -> Literal["", "rise", "fall", "quiet"]:
        """What sets a category's colour apart from its series'."""
        if self.kind == "bridge" and index not in self.totals:
            return "rise" if self.numbers[index].value > 0 else "fall"
        return "quiet" if self.stressed not in (None, index) else ""

    @property
    def floor(self) -> Decimal:
        """Where the axis starts. A bridge's steps would be slivers beside totals many times their size."""
        levels = [end for _, end in self.extents()] if self.kind == "bridge" else [Decimal(0)]
        spread = max(levels) - min(levels)
        return min(levels) - spread if min(levels) > 3 * spread > 0 else Decimal(0)

    @property
    def axis_note(self) -> str:
        return word("cut_axis", self.language) if self.floor else ""

    def extents(self) -> list[tuple[Decimal, Decimal]]:
        """Where each column of a bridge starts and ends."""
        extents: list[tuple[Decimal, Decimal]] = []
        for index, number in enumerate(self.numbers):
            start = Decimal(0) if index in self.totals else extents[-1][1]
            extents.append((start, start + self.scaled(number)))
        return extents


def charts(document: Layout) -> Iterator[Chart]:
    """Those of a document's first tables. The heading above a table says which of its lines matters."""
    count = 0
    for section in document.sections():
        for table in (block for block in section.blocks if isinstance(block, Table)):
            if count < MAX_CHARTS and (chart := chart_of(table, document, section.title)):
                count += 1
                yield chart


def chart_of(table: Table, document: Layout, headline: str = "") -> Chart | None:
    if not 0 < len(table.rows) <= _MOST_ROWS or table.is_text:
        return None
    numbers = [
        [one if one and not one.qualifier else None for one in row[1:]] for row in exact_numbers(table, document)
    ]
    filled = [column for column in range(len(table.header) - 1) if any(row[column] for row in numbers)]
    if not filled:
        return None
    across, down = [wording(table.header[column + 1]) for column in filled], [wording(row[0]) for row in table.rows]
    rows = [Series(name, [row[column] for column in filled]) for name, row in zip(down, numbers, strict=True)]
    columns = [Series(name, [row[column] for row in numbers]) for name, column in zip(across, filled, strict=True)]
    if not (chart := _by_shape(Chart("columns", table, [], [], document.language, ""), rows, columns, headline)):
        return None
    # A share stands beside its part's name.
    shares = [c + 1 for c, one in zip(filled, columns, strict=True) if one.metric == "revenue_share"]
    drawn = {id(number) for number in chart.numbers}
    places = {id(one): (r, c) for r, row in enumerate(numbers) for c, one in enumerate(row, 1) if id(one) in drawn}
    cells = {(r, c) for r, row in enumerate(table.rows) for c, cell in enumerate(row) if c and _has_words(cell)}
    missing = {(r, c) for r, c in cells - set(places.values()) if not (chart.kind == "bars" and c in shares)}
    has_every_period = _are_periods(across) and {c for _, c in missing} <= {c for _, c in places.values()}
    other_rows = []
    if has_every_period:
        by_category = zip(*(series.points for series in chart.series), strict=True)
        order = [next(places[id(one)][1] for one in points if one) for points in by_category]
        other_rows = [[table.rows[r][c] for c in (0, *order)] for r in sorted({r for r, _ in missing})]
    names = {n: document.title_of(n) for n in document.sources}
    return replace(chart, source_names=names, is_whole=not missing, other_rows=other_rows)


def _by_shape(empty: Chart, rows: list[Series], columns: list[Series], headline: str) -> Chart | None:
    down, across = [row.name for row in rows], [column.name for column in columns]
    if totals := _bridge_totals(columns[0]) or _bridge_totals(columns[0], with_losses=True):
        return replace(
            empty, kind="bridge", categories=down, series=columns[:1], subject=_name(across[0]), totals=totals
        )
    if _are_periods(across):
        are_parts = _ASIDE.split(wording(empty.table.header[0]))[0].casefold() in _PARTS
        chart = _over_time(empty, across, rows, headline, are_parts=are_parts)
        # Before and after: each name has its pair of columns, in place of two crowded periods.
        if chart and chart.kind == "columns" and len(across) == 2 < len(chart.series) == len(rows):
            subject = _measure(rows, empty.language) or " · ".join(across)
            return replace(empty, categories=down, series=columns, subject=subject)
        return chart
    if _are_periods(down):
        return _over_time(empty, down, columns, headline, are_parts=False)
    if any(row.metric for row in rows):
        return _side_by_side(empty, across, rows, headline)
    return _side_by_side(empty, down, columns, headline)


def _has_words(cell: Spans) -> bool:
    return any(map(str.isalnum, wording(cell)))


def _bridge_totals(column: Series, *, with_losses: bool = False) -> frozenset[int]:
    """Empty unless a first total and signed steps lead to a last total, within their rounding.

    A subtotal that is a loss has a sign too, and `with_losses` tries that reading.
    """
    numbers = column.numbers
    if not 3 <= len(numbers) == len(column.points) <= MAX_CATEGORIES + 2 or column.unit is None:
        return frozenset()
    totals, level, slack = {0}, numbers[0].value, numbers[0].step
    for index, number in enumerate(numbers[1:], 1):
        slack += number.step
        is_step = number.written.startswith("+") or number.value < 0
        may_be_total = not is_step or index == len(numbers) - 1 or (with_losses and number.value < 0)
        if may_be_total and abs(number.value - level) <= slack / 2:
            totals.add(index)
        elif is_step:
            level += number.value
        else:
            return frozenset()
    is_closed = len(numbers) - 1 in totals and len(totals) < len(numbers)
    return frozenset(totals if is_closed and not numbers[0].written.startswith("+") else ())


def _over_time(
    chart: Chart, periods: list[str], lines: list[Series], headline: str, *, are_parts: bool
) -> Chart | None:
    lines = _drawable(lines)
    if not lines:
        return None
    # "iPhone: Revenue" and "Mac: Revenue" are parts of one whole.
    measure = lines[0].name.partition(": ")[2]
    parts = [one for one in lines if one.name.partition(": ")[2] == measure and not _is_summary(one.name)]
    can_stack = 1 < len(parts) <= _MOST_PARTS and all(number.value >= 0 for one in parts for number in one.numbers)
    is_amount = len({one.unit for one in parts}) == 1 and parts[0].unit not in ("%", "x", "days")
    axes = {number.fact and number.fact.axis for one in parts for number in one.numbers}
    if (are_parts or measure or (len(axes) == 1 and all(axes))) and can_stack and is_amount:
        kind: Kind = "stacked"
        series = [replace(one, name=one.name.partition(": ")[0]) for one in parts]
        subject = measure or _measure(parts, chart.language) or wording(chart.table.header[0]).rpartition(", ")[2]
    else:
        series = [replace(one, name=_name(one.name)) for one in _series_to_draw(lines, headline)]
        # Three margins side by side would be crowded, and only the first is the finding.
        if series[2:] and series[0].metric and not _suits_line_chart(series):
            series = series[:1]
        kind, subject = "lines" if _suits_line_chart(series) else "columns", " · ".join(one.name for one in series)
    order = [index for index in range(len(periods)) if any(one.points[index] for one in series)]
    if len({_year_and_quarter(periods[index]) for index in order}) == len(order):
        order.sort(key=lambda index: _year_and_quarter(periods[index]))
        periods = list(map(_short_period, periods))
    order = order[-MAX_CATEGORIES:]
    chart = replace(chart, kind=kind, subject=_name(subject), is_over_time=True)
    return _with_categories(chart, periods, series, order)


def _side_by_side(chart: Chart, names: list[str], lines: list[Series], headline: str) -> Chart | None:
    """A ranking of companies, or the mix of a company's parts."""
    # Numbers with no unit beside names may as well be codes or rooms.
    known = [one for one in _drawable(lines) if one.unit and 2 * len(one.numbers) > len(names)]
    if not known:
        return None
    series = _series_to_draw(known, headline)
    lead = series[0].points
    sizes = {i: one.value for i, one in enumerate(lead) if one and not _is_summary(names[i])}
    if len(sizes) > _MOST_BARS:
        return None
    order = sorted(sizes, key=lambda index: -sizes[index]) if len(series) == 1 else list(sizes)
    mentions = {i: found.start() for i in order if (found := _mention_of(names[i], headline))}
    first = min(mentions, key=mentions.__getitem__, default=None)
    shares = next((one.points for one in known if one.metric == "revenue_share" and series[0].metric == "revenue"), [])
    notes = [one.note.partition(",")[0] if one else "" for one in lead]
    labels = [clipped(name, 44) for name in names]
    for index in order:
        if shares and (share := shares[index]):
            labels[index] += f" ({share.written}{'*' * share.unverified})"
        elif notes[index] and len(series) > 1:
            labels[index] += f"\n{notes[index]}"
        elif notes[index]:
            labels[index] += f" ({notes[index]})"
    subject = " · ".join(re.sub(r" \(.*", "", one.name) if "," in one.name else _name(one.name) for one in series)
    stressed = order.index(first) if first is not None and len(series) == 1 else None
    chart = replace(chart, kind="bars" if len(series) == 1 else "columns", subject=subject, stressed=stressed)
    return _with_categories(chart, labels, [replace(one, name=_name(one.name)) for one in series], order)


def _is_summary(name: str) -> bool:
    """True of "Total revenue", "Group" and "Median", which sum up the other lines. False of TotalEnergies."""
    return bool(TOTAL_LABEL.match(name) or _WHOLE.match(name))


def _mention_of(name: str, headline: str) -> re.Match[str] | None:
    """As a whole word: "largest" does not name GE."""
    short = _ASIDE.split(name)[0]
    return re.search(rf"(?<!\w){re.escape(short)}(?!\w)", headline, re.IGNORECASE) if short else None


def _measure(lines: list[Series], language: str) -> str:
    """The metric of the facts behind lines that are named after segments or companies, if it is known."""
    keys = {number.fact.metric if number.fact else "" for one in lines for number in one.numbers}
    return metric_name(keys.pop(), language) if len(keys) == 1 else ""


def _drawable(lines: list[Series]) -> list[Series]:
    """If the first line mixes currencies, none is drawn: a later one would pass for the table's subject."""
    lines = [one for one in lines if one.numbers and not all(number.may_be_year for number in one.numbers)]
    return [one for one in lines if one.unit is not None] if lines and lines[0].unit is not None else []


def _series_to_draw(lines: list[Series], headline: str) -> list[Series]:
    """The line that the headline names, or else the first, with those that belong on its axis."""
    named = [found.metric.key for found in find_metrics(headline)]
    lead = next((one for key in named for one in lines if one.metric == key), lines[0])
    alike = [one for one in lines if one.unit == lead.unit and lead.size <= 200 * one.size <= 40_000 * lead.size]
    if len(alike) == len(lines) <= _MOST_SERIES:
        return sorted(lines, key=lambda one: one is not lead)
    if lead.metric.endswith("_margin"):
        return [lead, *(one for one in alike if one is not lead and one.metric.endswith("_margin"))][:_MOST_SERIES]
    partners = named or (["net_income"] if lead.metric == "revenue" else [])
    return [lead, *(one for one in alike if one is not lead and one.metric in partners)][:2]


def _suits_line_chart(series: list[Series]) -> bool:
    """Several ratios over several periods, far enough apart for each point to carry its value."""
    if not series[1:] or series[0].unit not in ("%", "x", "days") or any(len(one.numbers) < 3 for one in series):
        return False
    values = [Decimal(0), *(number.value for one in series for number in one.numbers)]
    moments = (
        sorted(point.value for point in points if point) for points in zip(*(s.points for s in series), strict=True)
    )
    gaps = [above - below for moment in moments for below, above in pairwise(moment)]
    return not series[0].metric.endswith("_growth") and all(8 * gap > max(values) - min(values) for gap in gaps)


def _with_categories(chart: Chart, categories: list[str], series: list[Series], order: list[int]) -> Chart | None:
    picked = [replace(one, points=[one.points[index] for index in order]) for one in series]
    shown = [one for one in picked if one.numbers]
    return replace(chart, categories=[categories[index] for index in order], series=shown) if order[1:] else None


def _are_periods(names: list[str]) -> bool:
    are_dated = len(names) > 1 and all(_PERIOD.search(name) and not any(find_metrics(name)) for name in names)
    return are_dated and len({_owner_of_date(name) for name in names} - {""}) < 2


def _owner_of_date(name: str) -> str:
    """Alphabet in "Alphabet, 31 Dec 2025". Empty for "Dec 31, 2025" and "Q1, FY2025"."""
    owner, _, day = name.rpartition(", ")
    is_one_period = day.partition(" (")[0].isdecimal() or _PERIOD.search(owner) or _PART_OF_A_YEAR.search(owner)
    return "" if is_one_period else owner


def _year_and_quarter(period: str) -> tuple[int, int]:
    year, part = _PERIOD.search(period), _PART_OF_A_YEAR.search(period)
    return int(year[1] or f"20{year[2]}") if year else 0, int(part[1] or part[2]) if part else 5


def _short_period(period: str) -> str:
    """The company's own label for "FY2024 (2 Feb 2025)", and the year for "31 Dec 2024"."""
    label = period.partition(" (")[0]
    return label if len(label) <= 9 or _PART_OF_A_YEAR.search(label) else str(_year_and_quarter(period)[0])


def _name(heading: str) -> str:
    """Without its unit, which the chart states itself."""
    name, *asides = _ASIDE.split(heading[:200], maxsplit=1)
    stated = split_unit(asides[0])[1] if asides else None
    return name if stated and (stated.scale or stated.currency or "%" in asides[0]) else clipped(heading, 80)
