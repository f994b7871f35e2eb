"""The number in a table's cell, with its unit, its note, its sources and, where it is known, its exact value."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from briefroom.document.inline import Spans, cited, is_unverified, wording
from briefroom.export.layout import Layout, Table
from briefroom.finance.catalogue import find_metrics, metrics
from briefroom.models import Fact
from briefroom.reports.labels import in_every_language
from briefroom.text.figures import Figure, figure_in_cell
from briefroom.text.units import split_unit

_LONGEST_CELL, _LONGEST_UNIT = 200, 30
_NOTE = re.compile(r"(?<=\S) \(([^()]*)\)$")
_QUALIFIERS = {"", "+", "~", "≈", ">", "<", "about", "over"}
_QUALIFIERS |= {text.replace("{value}", "").strip().lower() for text in in_every_language("more_than")}
_DAYS = "|".join(re.escape(text.replace("{count}", "").strip()) for text in in_every_language("days"))
_RATIO = re.compile(rf"(?<=[0-9])(?:(?P<x> ?[x×])| (?:{_DAYS}))$")


@dataclass(frozen=True)
class Number:
    value: Decimal
    scale: int
    decimals: int
    """As it was written: 416.2 billion has scale 9 and one decimal."""
    unit: str
    """A currency's code, "%", "x", "days", or empty."""
    note: str
    qualifier: str
    """Such as "more than", where the figure is not exact."""
    written: str
    sources: list[int]
    unverified: bool
    fact: Fact | None = None
    """The one that it is a rounding of."""

    @property
    def exact(self) -> Decimal:
        if not self.fact:
            return self.value
        return -abs(self.fact.value) if self.value < 0 else self.fact.value

    @property
    def step(self) -> Decimal:
        """What its last digit is worth."""
        return Decimal(1).scaleb(self.scale - self.decimals)

    @property
    def may_be_year(self) -> bool:
        return not self.unit and not self.scale and bool(re.match(r"(?:1[0-9]|20)[0-9]{2}\b", self.written))


def exact_numbers(table: Table, document: Layout) -> list[list[Number | None]]:
    """As `read_numbers`, each with the fact behind it where the run's evidence has exactly one."""
    numbers = read_numbers(table, document.language)
    facts = {new: document.evidence.facts.get(old, []) for old, new in document.numbering.items()}
    for row, found in zip(table.rows, numbers, strict=True):
        for column, number in enumerate(found):
            if number and not number.unverified and (known := [f for n in number.sources for f in facts.get(n, [])]):
                names = " | ".join([*map(wording, (row[0], table.header[column], table.header[0])), number.note])
                found[column] = replace(number, fact=_fact_behind(number, names, known))
    return numbers


def _fact_behind(number: Number, names: str, facts: list[Fact]) -> Fact | None:
    """It rounds to the number, and the headings name its segment or metric. A cost may be shown with a minus."""
    near = [
        fact
        for fact in facts
        if (fact.currency or fact.unit) == number.unit
        and abs((-abs(fact.value) if number.value < 0 else fact.value) - number.value) <= number.step / 2
    ]
    named = {found.metric.key for found in find_metrics(names)} if near else set()
    # A bridge's remainder is no metric that a heading could name.
    named |= {fact.metric for fact in near if fact.inputs and fact.metric not in metrics()}
    near = [fact for fact in near if (fact.segment in names if fact.segment else fact.metric in named)]
    near = [fact for fact in near if fact.period.label.replace("FY20", "FY") in names.replace("FY20", "FY")] or near
    return near[0] if len({fact.value for fact in near}) == 1 else None


def read_numbers(table: Table, language: str) -> list[list[Number | None]]:
    """A cell that cites nothing has the citations and the verdict of its row's source cell, or of its headings."""
    numbers = []
    for row in table.rows:
        shared = [span for cell in row if not wording(cell) for span in cell] + row[0]
        numbers.append(
            [
                _number(cell, shared + heading, list(map(wording, (heading, row[0], table.header[0]))), language)
                if column and not table.is_text
                else None
                for column, (heading, cell) in enumerate(zip(table.header, row, strict=True))
            ]
        )
    return numbers


def _number(cell: Spans, shared: Spans, headings: list[str], language: str) -> Number | None:
    written = wording(cell)
    if len(written) > _LONGEST_CELL or any(span.strike for span in cell):
        return None
    note = _NOTE.search(written)
    text = written[: note.start()] if note else written
    if ratio := _RATIO.search(text):
        text = text[: ratio.start()]
    figure = figure_in_cell(text, language)
    if not figure or figure.kind == "points":
        return None
    before, after = text[: figure.start].strip(), text[figure.end :].strip()
    negative = (before, after) == ("(", ")")
    if not negative and (before.lower() not in _QUALIFIERS or after not in ("", "+")):
        return None
    qualifier = "" if negative else before.removeprefix("+") or after
    scale, unit = (0, "x" if ratio["x"] else "days") if ratio else _unit(figure, headings)
    return Number(
        value=(-abs(figure.number) if negative else figure.number).scaleb(scale),
        scale=scale,
        decimals=max(0, -int(figure.number.as_tuple().exponent)),
        unit=unit,
        note=", ".join(filter(None, [qualifier, note[1] if note else ""])),
        qualifier=qualifier,
        written=written,
        sources=cited(cell) or cited(shared),
        unverified=is_unverified(cell) or is_unverified(shared),
    )


def _unit(figure: Figure, headings: list[str]) -> tuple[int, str]:
    if figure.kind == "percent":
        return 0, "%"
    if figure.scale and figure.currency:
        return figure.scale, figure.currency
    for heading in headings:
        # Only what is set apart counts, or the "M" of "M & S" would be a million.
        is_only_a_unit = len(heading) < _LONGEST_UNIT and not split_unit(heading)[0].strip(" ,()")
        if aside := re.search(".+" if is_only_a_unit else r"\(.*|, .*| in .*", heading[:_LONGEST_CELL]):
            stated = split_unit(aside[0])[1]
            if "%" in aside[0] and not figure.currency:
                return 0, "%"
            if (stated.scale or stated.currency) and ":" not in aside[0]:
                return figure.scale or stated.scale, figure.currency or stated.currency or ""
    return figure.scale, figure.currency or ""
