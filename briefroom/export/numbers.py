"""The number in a table's cell, with its unit, its note and its sources."""

import re
from dataclasses import dataclass
from decimal import Decimal

from briefroom.document.inline import Spans, cited, is_unverified, wording
from briefroom.export.layout import Table
from briefroom.reports.labels import in_every_language
from briefroom.text.figures import Figure, read_figures
from briefroom.text.units import split_unit

_LONGEST_CELL = 200
_NOTE = re.compile(r"(?<=\S) \(([^()]*)\)$")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")
_QUALIFIERS = {"", "+", "~", "≈", ">", "<", "about", "over"}
_QUALIFIERS |= {text.replace("{value}", "").strip().lower() for text in in_every_language("more_than")}


@dataclass(frozen=True)
class Number:
    value: Decimal
    scale: int
    decimals: int
    """As it was written: 416.2 billion has scale 9 and one decimal."""
    unit: str
    """A currency's code, "%", or empty."""
    note: str
    qualifier: str
    """Such as "more than", where the figure is not exact."""
    written: str
    sources: list[int]
    unverified: bool

    @property
    def may_be_year(self) -> bool:
        return not self.unit and not self.scale and bool(re.match(r"(?:1[0-9]|20)[0-9]{2}\b", self.written))


def read_numbers(table: Table, language: str) -> list[list[Number | None]]:
    """A cell that cites nothing has the citations and the verdict of its row's source cell, or of its headings."""
    numbers = []
    for row in table.rows:
        shared = [span for cell in row if not wording(cell) for span in cell] + row[0]
        numbers.append(
            [
                _number(cell, shared + heading, [wording(heading), wording(row[0])], language) if column else None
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
    if not (figure := _only_figure(text, language)):
        return None
    before, after = text[: figure.start].strip(), text[figure.end :].strip()
    negative = (before, after) == ("(", ")")
    if not negative and (before.lower() not in _QUALIFIERS or after not in ("", "+")):
        return None
    qualifier = "" if negative else before.removeprefix("+") or after
    scale, unit = _unit(figure, headings)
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


def _only_figure(text: str, language: str) -> Figure | None:
    if text.isdecimal():
        return Figure(0, len(text), text, Decimal(text)) if _WHOLE_NUMBER.fullmatch(text) else None
    figures = read_figures(text, language)
    return figures[0] if len(figures) == 1 and figures[0].kind != "points" else None


def _unit(figure: Figure, headings: list[str]) -> tuple[int, str]:
    if figure.kind == "percent":
        return 0, "%"
    if figure.scale and figure.currency:
        return figure.scale, figure.currency
    for heading in headings:
        # Only what is set apart counts, or the "M" of "M & S" would be a million.
        if aside := re.search(r"\(.*|, .*| in .*", heading[:_LONGEST_CELL]):
            stated = split_unit(aside[0])[1]
            if "%" in aside[0] and not figure.currency:
                return 0, "%"
            if (stated.scale or stated.currency) and ":" not in aside[0]:
                return figure.scale or stated.scale, figure.currency or stated.currency or ""
    return figure.scale, figure.currency or ""
