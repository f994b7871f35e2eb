"""Reads a table into quantities: each cell with its row, column, section, unit and period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import dropwhile, takewhile

from briefroom.evidence.check.periods import UNDATED, When, dates_in, read_times, time_of
from briefroom.evidence.check.quantities import Quantity, is_loss, quantity_of
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    EMPLOYEES,
    METRIC_WORDS,
    NO_TERMS,
    PER_SHARE,
    REVENUE,
    Terms,
    measures,
    terms_of,
)
from briefroom.text.dates import DateMention, read_dates
from briefroom.text.figures import read_figures
from briefroom.text.patterns import blank, lazy
from briefroom.text.tables import is_row, split_row
from briefroom.text.units import SCALE_WORDS, currency_in, scales_in, split_unit, without_unit_notes

_NUMBER = r"[-−–+(]{0,2}\s?[$€£¥]?\s?\(?\d[\d,.]*\s?\)?\s?%?\)?"
_TILE_AMOUNT = lazy(
    r"\**[-+~]?(?:[$€£] ?\d[\d,.]* ?(?:[kKmMB]|[bm]n|[bm]illion)?|\d[\d,.]* ?(?:%|x|[bm]n|[bm]illion))\**(?: ?\[\d+\])*"
)
_PLAIN_NUMBER = lazy(r"\$? ?\(?(?!0)\d{1,3}(?:,\d{3})*(?:\.\d+)?\)? ?%?")
_TILE_LABEL = lazy(r"\**[^\W\d][^|$€£%.]{1,50}")
_TILE_REACH = 600
HAS_VALUES = lazy(
    r"(?:\|\s*|^[^|]* )(?:[A-Z]{3} )?[-+($€£ ]*(?!(?:19|20)\d\d\b(?![.,]))"
    r"\d[\d,.]*[ %)]*(?:(?:[mb]illion|[mMB]|[mb]n) ?)?(?:\||$)"
)
PLAIN_ROW = lazy(rf"(?P<label>[^\W\d][^\d|]{{1,90}}?)(?P<cells>(?:\s+(?:{_NUMBER}|[—–-])){{1,12}})")
SCALE_NAMES = {3: " thousand", 6: " million", 9: " billion", -2: " cents"}
_LONGEST_TITLE = 130
# "USD 74,000,000" is in whole units, whatever a note further up says.
_WHOLE_AMOUNT = lazy(r"[A-Z]{3} -?\d{1,3}(?:,\d{3}){2}")
_FOOTNOTE = lazy(r"(?<=[^\s$€£])\s?\((?:\d|[a-z])(?:, ?\d)*\)(?!\s?%)|^\([\da-z]\)(?= ?[A-Z])|\*+")
_CHANGE = lazy(r"(?i)change|chg|growth|increase|decrease|variance|[∆Δ]|\bvs\b|\by/y\b|\byoy\b|veränderung|\bvar\b|рост")
_PERCENT = lazy(r"(?i)%|percent|\bmargin\b(?<!gross margin)|\brate\b")
_SHARE_IN_BRACKETS = lazy(r"\([\d.,]+ ?%\)$")
_POINTS = lazy(r"(?i)\b(?:(?P<basis>bps?|basis points)|points|pts|ppts?|pp)\b")
_SHARE_OF = lazy(r"(?i)(?:%|percent(?:age)?|share) of ((?:[a-z]+ ?){1,3})")
_GUIDANCE = lazy(r"(?i)\b(?:guidance|outlook|forecasts?|targets?|prognose|budget)\b|\d\d[EF]\b|(?:months|year) ending")
_ASIDE = lazy(r"(?i)\((?:incl|excl|deficit)[^)]*\)|, (?:net of|less|at) .*")
_EXCEPT = lazy(r"(?i)except [^;)]{0,80}")
_IS_COUNTED = lazy(r"(?i)\b(?:number|stores|units|shares|days|ratio|price|per|average)\b")
_ONLY_A_NAME = lazy(r"(?i)(?!.*(?:illion|housand|share of|percent|months|weeks))[a-z ,&/:'’-]{0,400}")
_NOTE_COLUMNS = ("note", "notes", "anhang", "nota", "notas")
_OWN_WORDS = lazy(r"[^\W\d]{5}")


@dataclass(frozen=True, slots=True)
class TableLabel:
    """What a row's label, a column's header or a caption says of the numbers under it."""

    text: str = ""
    terms: Terms = NO_TERMS
    base: Terms = NO_TERMS
    when: When = UNDATED
    scale: int | None = None
    currency: str | None = None
    is_change: bool = False
    is_percent: bool = False
    is_guidance: bool = False


@lru_cache(maxsize=20_000)
def label_terms(text: str) -> Terms:
    """Without its dates, units and "as a share of". Most labels have none of these."""
    if _ONLY_A_NAME.fullmatch(text):
        return terms_of(text)
    words = _SHARE_OF.sub(" ", _split_label(text)[2])
    return terms_of(re.sub(r"(?i)\b(?:three|six|nine|twelve|\d+) (?:months|weeks)", " ", words))


@lru_cache(maxsize=100)
def _split_label(label: str) -> tuple[str, list[DateMention], str]:
    """Its text without footnote marks, its dates, and its other words."""
    text = _FOOTNOTE.sub("", label[:400]).strip()
    dates = read_dates(text.replace("%", ";"))
    return text, dates, without_unit_notes(blank(text, [(date.start, date.end) for date in dates], " "))


@lru_cache(maxsize=20_000)
def read_heading(label: str) -> TableLabel:
    text, dates, words = _split_label(label)
    plain = _EXCEPT.sub(" ", text)
    share, scales, unit = _SHARE_OF.search(words), scales_in(text), split_unit(text)[1]
    scale = -2 if re.search(r"(?i)\bcents\b", text) else scales[0] if scales else unit.scale if unit.currency else None
    if not scale and len(text) < 60 and (word := re.search(r"(?<![\d] )\b(?:Thousands|Millions|Billions)\b", text)):
        scale = SCALE_WORDS[word[0].lower()]
    times = read_times(text, dates)
    is_change = bool(_CHANGE.search(plain)) and not re.search(r"(?i)exchange|changes? in (?:fair|assets|equity)", plain)
    return TableLabel(
        text,
        label_terms(label),
        terms_of(share[1]) if share else NO_TERMS,
        max(times, key=lambda when: when.order) if is_change and times else time_of(text),
        scale or None,
        currency_in(text) or unit.currency,
        is_change,
        bool(_PERCENT.search(_SHARE_IN_BRACKETS.sub("", plain))),
        bool(_GUIDANCE.search(text)),
    )


def read_cell(
    cell: str, row: TableLabel, column: TableLabel, frames: Sequence[TableLabel], language: str | None
) -> list[Quantity]:
    """`frames` are the section, the corner and the captions, the nearest first."""
    figures, headings = read_figures(cell, language), (row, column, *frames)
    quantities = [quantity_of(figure, cell) for figure in figures]
    when = row.when if row.when.year and not column.when.year else column.when
    when = time_of(cell) if "(" in cell and time_of(cell).year else when
    for heading in (column, *frames):
        when = when.within(heading.when)
    for figure, quantity in zip(figures, quantities, strict=True):
        quantity.value, quantity.when = -quantity.size if figure.bracketed else quantity.value, when
        _give_name(quantity, row, column, frames)
        _give_unit(quantity, bool(figure.scale or _WHOLE_AMOUNT.match(cell)), row, column, frames)
        is_misplaced = figure.currency and column.is_percent and not column.currency
        is_of_changes = quantity.unit == "percent" and any(one.is_change and one.is_percent for one in frames[:2])
        if row.is_change or (column.is_change and not is_misplaced) or is_of_changes or quantity.unit == "points":
            quantity.make_change(1)
        elif cell.startswith(("+", "-", "−")) and len(years := read_times(column.text, dates_in(column.text))) == 2:
            # A step of a bridge, such as -81 under "FY2024–FY2025".
            quantity.make_change(1)
            quantity.since, quantity.when = sorted(years, key=lambda when: when.order)
        elif is_loss(re.sub(r"(?<=\w) \(.*?\)", "", row.text)):
            quantity.value, quantity.is_loss = -quantity.size, True
        if quantity.unit == "percent":
            quantity.base = next((heading.base for heading in headings if heading.base), NO_TERMS)
        quantity.is_guidance = any(one.is_guidance and len(one.text) < _LONGEST_TITLE for one in headings[:5])
        quantity.is_range_end = len(figures) == 2 and bool(re.search(r"\d(?:%| \w+)? ?(?:[-–]|to) ?\D?\d", cell))
        quantity.text = cell if quantity.is_range_end else quantity.text
        quantity.settle_name()
    return quantities


def _give_name(quantity: Quantity, row: TableLabel, column: TableLabel, frames: Sequence[TableLabel]) -> None:
    """Of several captions, the nearest that names a measure tells what the numbers are. A total has its name."""
    topic = next((frame.terms for frame in frames if measures(frame.terms)), NO_TERMS)
    around = NO_TERMS.union(*(frame.terms for frame in frames))
    aside = terms_of(" ".join(_ASIDE.findall(row.text))) - terms_of(_ASIDE.sub("", row.text))
    quantity.name, quantity.label = (
        row.terms - aside | column.terms,
        (row if row.terms or not column.terms else column).text,
    )
    quantity.context = topic | aside | (around - measures(around) - METRIC_WORDS if topic else around)
    titles = (frame.terms for frame in frames[:3] if len(frame.text) < _LONGEST_TITLE)
    quantity.topic = quantity.context & topic.union(aside, *titles)
    if not quantity.name and (title := next((frame for frame in frames if frame.terms), None)):
        is_split = measures(title.terms) and (re.search(r"\bby\b", title.text) or len(title.terms) > 4)
        quantity.name = measures(title.terms) | title.terms & (METRIC_WORDS | BASES) if is_split else title.terms
        quantity.label, quantity.is_named_by_caption = title.text, len(quantity.name - measures(title.terms)) > 1
    if re.match(r"(?i)excluding (?!currenc|FX)", frames[0].text):
        quantity.name |= {ADJUSTED}
    if REVENUE not in quantity.name and any(ADJUSTED in one.terms and not measures(one.terms) for one in frames[:2]):
        quantity.name |= {ADJUSTED}


def _give_unit(
    quantity: Quantity, has_own_scale: bool, row: TableLabel, column: TableLabel, frames: Sequence[TableLabel]
) -> None:
    headings = (row, column, *frames)
    scale = next((heading.scale for heading in headings if heading.scale), None)
    is_of_shares = not scale and any("%" in frame.text and not frame.currency for frame in frames[:2])
    is_percent = "%" in column.text or ((row.is_percent or column.is_percent or is_of_shares) and quantity.size <= 100)
    if (
        quantity.unit == "number"
        and is_percent
        and not has_own_scale
        and not ("$" in column.text and quantity.step >= 1)
    ):
        quantity.unit, quantity.text = "percent", f"{quantity.text}%"
    if quantity.unit == "number" and (points := _POINTS.search(column.text)):
        quantity.unit = "points"
        quantity.scale_by(0.01 if points["basis"] else 1)
    if quantity.unit not in ("number", "money"):
        return
    quantity.currency = quantity.currency or next((heading.currency for heading in headings if heading.currency), None)
    if PER_SHARE in quantity.name or (PER_SHARE in frames[0].terms and quantity.step < 1):
        quantity.unit, quantity.name, scale = "money", quantity.name | {PER_SHARE}, -2 if scale == -2 else 0
    quantity.has_scale = has_own_scale or scale is not None
    if scale and not has_own_scale:
        is_counted = not measures(quantity.name) or EMPLOYEES in quantity.name or _IS_COUNTED.search(row.text)
        quantity.other_values = (quantity.value,) if is_counted and not row.scale else ()
        quantity.scale_by(10.0**scale)
        quantity.text += SCALE_NAMES.get(scale, "")


def cells_of(line: str) -> list[str]:
    """With a sign or a bracket that has a cell of its own put back beside its number."""
    if not is_row(line):
        found = PLAIN_ROW.fullmatch(line.strip())
        return [found["label"], *re.findall(rf"{_NUMBER}|[—–-]", found["cells"])] if found else ["", *line.split()]
    cells = split_row(line)
    for at, cell in enumerate(cells):
        if cell in ("$", "€", "£") and at + 1 < len(cells):
            cells[at], cells[at + 1] = "", cell + cells[at + 1]
        elif cell in (")", "%", ")%", "%)") and at > 1 and cells[at - 1][-1:].isdigit():
            cells[at - 1], cells[at] = cells[at - 1] + cell, ""
    return cells


@lru_cache(maxsize=50_000)
def is_number(cell: str) -> bool:
    """A year, a date or a header such as "53 weeks" is none."""
    if not any(map(str.isdigit, cell)) or len(cell) > 60:
        return False
    if _PLAIN_NUMBER.fullmatch(cell):
        return True
    rest = _FOOTNOTE.sub("", cell)
    figures = read_figures(rest)
    words = blank(rest, [(figure.start, figure.end) for figure in figures])
    is_unit = re.search(r"(?i)000s?\b(?<![\d,.]000)|^\W*000\W*$", rest)
    return bool(figures) and not is_unit and not _OWN_WORDS.search(words)


@dataclass(slots=True)
class Row:
    cells: list[str]
    header: list[str]
    section: str
    above: str
    """The label of the row before, to which a row such as "% change" belongs."""


@dataclass(eq=False)
class SourceTable:
    lines: list[str] = field(default_factory=list)
    captions: tuple[str, ...] = ()
    """The lines above it, the nearest first."""
    before: "SourceTable | None" = None
    """A table just above, whose header this one shares if a line of text cut it off."""
    unit_note: str = ""
    """The last note on units before it, however far."""

    @cached_property
    def rows(self) -> dict[int, Row]:
        """The rows that hold numbers, by line."""
        rows: dict[int, Row] = {}
        headers, section, above, in_body = list[list[str]](), "", "", False
        header = self._header_before()
        for at, line in enumerate(self.lines):
            cells = cells_of(line)
            if any(map(is_number, cells[1:])) and (at or not names_columns(line)):
                header, headers, in_body = _with_percent(_joined(headers), cells) if headers else header, [], True
                if not is_number(cells[1]) and cells[1].isalpha() and not "".join(header[1:2]):
                    cells[:2] = [f"{cells[0]} {cells[1]}", ""]
                if cells[0][:1].islower() or cells[0].startswith("("):
                    cells[0] = f"{section} {cells[0]}"
                rows[at] = Row(cells, header, section, above)
                above = cells[0] if label_terms(cells[0]) - BASES else above
                section = "" if re.match(r"(?i)total\b", cells[0]) else section
            elif cells and not any(cell not in ("", cells[0]) for cell in cells[1:]) and (in_body or headers):
                is_header = not in_body and (time_of(cells[0]).months or scales_in(cells[0]) or cells[0].endswith(","))
                # "Net sales" just above "Consumer goods" still says what the rows under both measure.
                is_under_a_measure = (
                    at - 1 not in rows and measures(terms_of(section)) and not measures(terms_of(cells[0]))
                )
                title = f"{section}: {cells[0]}" if is_under_a_measure else cells[0]
                headers, section = ([*headers, cells[:1]], section) if is_header else (headers, title)
            elif cells and (not in_body or any(time_of(cell) for cell in cells[1:])):
                headers.append(cells)
        return rows

    def _header_before(self) -> list[str]:
        """A page may chain hundreds of tables, so those not yet read are read from the top and not by recursion."""
        unread, table = [], self.before
        while table and "last_header" not in vars(table):
            unread.append(table)
            table = table.before
        _ = [one.last_header for one in reversed(unread)]
        return self.before.last_header if self.before else []

    @cached_property
    def has_percent(self) -> bool:
        return any(map(_PERCENT.search, [*self.lines, *self.captions, *(self.before.lines[:3] if self.before else ())]))

    @cached_property
    def last_header(self) -> list[str]:
        if self.rows:
            return next(reversed(self.rows.values())).header
        top = self.lines[:4]
        return _joined([cells_of(line) or [""] for line in top]) if any(map(read_times, top)) else []

    def read(self, line: int, language: str | None) -> list[Quantity]:
        if not (row := self.rows.get(line)):
            return []
        label = read_heading(row.cells[0])
        if not label.terms - BASES and (label.is_change or label.base or label.is_percent):
            label = replace(label, terms=label.terms | label_terms(row.above), text=f"{row.above}, {label.text}")
        frames, quantities = _frames(row.section, tuple(row.header), self.captions, self.unit_note), []
        for cell, at in _aligned(row):
            column = read_heading(row.header[at] if at else "")
            if column.text.lower() in _NOTE_COLUMNS:
                continue
            if column.is_change and not column.when.year:
                column = replace(column, when=_latest(row.header[1:at]))
            quantities += read_cell(cell, label, column, frames, language)
        return quantities


@lru_cache(maxsize=2000)
def _frames(section: str, header: tuple[str, ...], captions: tuple[str, ...], unit_note: str) -> list[TableLabel]:
    frames = [read_heading(text) for text in (section, "".join(header[:1]), *captions)]
    # Only a title, or a sentence that leads into the table, tells its period.
    is_title = [len(one.text) < 70 or one.text.endswith(":") or "table" in one.text for one in frames]
    frames = [one if tells else replace(one, when=UNDATED) for one, tells in zip(frames, is_title, strict=True)]
    # The unit and the length of one column hold for the others too.
    columns, note = read_heading(" ".join(dict.fromkeys(header[1:]))), read_heading(unit_note)
    lengths = {read_heading(text).when.months for text in header[1:]} - {0}
    when = When(months=min(lengths)) if len(lengths) == 1 else UNDATED
    if columns.scale:
        frames = [replace(one, scale=None) if at > 1 else one for at, one in enumerate(frames)]
    frames[1] = replace(frames[1], when=frames[1].when.within(when))
    return [*frames, TableLabel(scale=columns.scale or note.scale, currency=columns.currency or note.currency)]


def names_columns(line: str) -> bool:
    """Whether a table's first row is a header of product numbers, such as 737 and 787."""
    return bool(re.match(r"\|\s*\|(?:[^|,.]*\|){3,}$", line)) and len(re.findall(r"\| \d{3} ", line)) > 2


def _joined(headers: list[list[str]]) -> list[str]:
    """One header of several rows. A cell of an upper row spans the empty ones after it; a lone one spans all."""
    width = max(map(len, headers))
    columns: list[list[str]] = [[] for _ in range(width)]
    for cells in headers:
        named = [cell for cell in cells[1:] if cell]
        is_upper = cells is not headers[-1]
        if len(cells) == 1 or (len(named) == 1 and is_upper):
            cells = [cells[0] if named else "", *[(named or cells)[0]] * (width - 1)]
        elif _has_lost_its_corner(cells):
            cells = ["", *cells]
            columns += [[] for _ in range(len(cells) - len(columns))]
        last = ""
        for at, cell in enumerate(cells):
            last = cell or (last if is_upper and at > 1 else "")
            columns[at].append(last)
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in columns]


def _with_percent(header: list[str], first_row: list[str]) -> list[str]:
    """A column of changes may have its per cent sign only in its first row."""
    signs = ["%" in cell for cell in first_row] if len(first_row) == len(header) else [False] * len(header)
    return [
        f"{text} %" if sign and read_heading(text).is_change else text for text, sign in zip(header, signs, strict=True)
    ]


def _has_lost_its_corner(cells: list[str]) -> bool:
    first, second = map(read_heading, [*cells, ""][:2])
    return bool(first.when.year and second.when.year and first.when != second.when and first.terms == second.terms)


def _aligned(row: Row) -> list[tuple[str, int]]:
    """Each number with its column, or 0: by position if the row is as wide as the header, or else by order."""
    placed = [(_FOOTNOTE.sub("", cell), at) for at, cell in enumerate(row.cells) if at and is_number(cell)]
    is_as_wide = len(row.cells) == len(row.header)
    has_two_in_one = any(re.fullmatch(rf"{_NUMBER} (?![-–]){_NUMBER}", cell) for cell, _ in placed)
    if is_as_wide and not has_two_in_one and all(row.header[at] for _, at in placed):
        return placed
    numbers = [one for cell in row.cells[1:] for one in re.findall(rf"{_NUMBER}|^[—–-]$", _FOOTNOTE.sub("", cell))]
    named = [at for at, text in enumerate(row.header) if at and text]
    return (
        list(zip(numbers, named, strict=True))
        if len(numbers) == len(named)
        else [(cell, at * is_as_wide) for cell, at in placed]
    )


def _latest(columns: list[str]) -> When:
    """A column of changes is for the latest of the years that stand just before it."""
    before = dropwhile(lambda one: one.is_change or not one.when.year, map(read_heading, reversed(columns)))
    times = [one.when for one in takewhile(lambda one: not one.is_change, before) if one.when.year]
    return max((when for when in times if when.months == times[0].months), key=lambda when: when.order, default=UNDATED)


def tile_label(text: str, start: int, end: int) -> str:
    """For a line that holds only an amount, as on a slide's tile: the short line beside it that says what it is.

    Tiles are read in rows. The row's first line tells whether the labels stand above their amounts or below.
    """
    if not _TILE_AMOUNT.fullmatch(text[start:end].strip()):
        return ""
    before, after = text[max(start - _TILE_REACH, 0) : start], text[end : end + _TILE_REACH]
    above = list(takewhile(_is_on_a_tile, filter(None, map(str.strip, reversed(before.split("\n"))))))[::-1]
    below = takewhile(_is_on_a_tile, filter(None, map(str.strip, after.split("\n"))))
    lines = [*above, text[start:end].strip(), *below]
    amounts = [n for n, line in enumerate(lines) if _TILE_AMOUNT.fullmatch(line)]
    labels = [line for n, line in enumerate(lines) if n not in amounts]
    # A subtitle may stand before the tiles, and a footnote after them.
    spare = len(labels) - len(amounts)
    if spare and len(amounts) > 1:
        named = [label for label in labels if measures(terms_of(label))]
        labels = named if len(named) == len(amounts) else []
    return labels[amounts.index(len(above))].strip("*: ") if len(labels) == len(amounts) else ""


def _is_on_a_tile(line: str) -> bool:
    return bool(_TILE_AMOUNT.fullmatch(line) or _TILE_LABEL.fullmatch(line))


def label_of(row: str) -> str:
    return row.strip()[1:].partition("|")[0].strip() if is_row(row) else re.split(r" [-($€£]*\d", row)[0]
