"""The values that a report tags in its own HTML, each with the line and column in which it is printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Any, NamedTuple

from briefroom.finance.catalogue import metric_named, metrics
from briefroom.finance.tagged import Report, TaggedValue, wanted_tags
from briefroom.text.patterns import lazy

# Lines by which a statement is told from a note.
_BALANCE_MARKS = ("LiabilitiesAndStockholdersEquity", "EquityAndLiabilities", "Assets")
_FLOW_MARKS = (
    "NetCashProvidedByUsedInInvestingActivities",
    "CashFlowsFromUsedInInvestingActivities",
    "EarningsPerShareDiluted",
    "DilutedEarningsLossPerShare",
)
_FOOTNOTE_MARKS = lazy(r"(?:\s*(?:\(\w\)|\*+|[¹²³⁴⁵⁶⁷⁸⁹]),?)+$|\s*\(notes? [^)]*\)", re.I)


class _Context(NamedTuple):
    start: date | None
    end: date
    members: dict[str, str]


@dataclass
class Printed:
    """A tagged value where it stands. `members` maps each of its axes to a member; a company's total has none."""

    value: TaggedValue
    members: dict[str, str]
    element: Any

    @cached_property
    def table(self) -> Any:
        return next(self.element.iterancestors("table"), None)

    @cached_property
    def row_label(self) -> str:
        row: Any = next(self.element.iterancestors("tr"), [])
        return next((text for cell in row if any(map(str.isalpha, text := cell_text(cell)))), "")[:120]

    @cached_property
    def section_heading(self) -> str:
        """The nearest row above it that holds words and no figure."""
        row = next(self.element.iterancestors("tr"), None)
        above = (
            ([text for cell in other if (text := cell_text(cell))] for other in row.itersiblings(preceding=True))
            if row is not None
            else ()
        )
        return next((cells[0] for cells in above if len(cells) == 1), "")

    @cached_property
    def column_headings(self) -> list[str]:
        """The cells above it that hold words, from the top."""
        if self.table is None or (cell := next(self.element.iterancestors("td", "th"), None)) is None:
            return []
        column, found = sum(map(_width, cell.itersiblings(preceding=True))), []
        for row in self.table.iter("tr"):
            if row is cell.getparent():
                break
            position = 0
            above = next((other for other in row if (position := position + _width(other)) > column), None)
            if above is not None and any(map(str.isalpha, text := cell_text(above))):
                found.append(text)
        return found


def read_inline_xbrl(root: Any, report: Report) -> list[Printed]:
    """`root` was parsed by lxml as HTML."""
    contexts = {element.get("id"): _context(element) for element in root.iter("xbrli:context", "context")}
    units = {element.get("id"): _unit(element) for element in root.iter("xbrli:unit", "unit")}
    cover = {_local(e.get("name", "")): e for e in root.iter("ix:nonnumeric") if e.get("name", "").startswith("dei:")}
    year = cell_text(cover["DocumentFiscalYearFocus"]) if "DocumentFiscalYearFocus" in cover else ""
    form = report.form or (cell_text(cover["DocumentType"]) if "DocumentType" in cover else "")
    report = replace(report, form=form, fiscal_year=int(year) if year.isdecimal() else None)
    printed = []
    for element in root.iter("ix:nonfraction"):
        context, unit = contexts.get(element.get("contextref")), units.get(element.get("unitref"))
        if context and unit and (number := _number(element)) is not None:
            value = TaggedValue(_local(element.get("name", "")), context.start, context.end, unit, number, report)
            printed.append(Printed(value, context.members, element))
    return printed


def read_tagged_values(body: bytes, report: Report) -> list[TaggedValue]:
    """For a worker process: the `totals` of a file's bytes."""
    return list(totals(read_inline_xbrl(parse_report(body), report)))


def parse_report(body: bytes) -> Any:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # The usual look-up, which gives forms their own classes, calls Python for each of a report's 100,000 elements.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=html.HtmlElement))
    return html.document_fromstring(body, parser=parser)


def totals(printed: list[Printed]) -> Iterator[TaggedValue]:
    """The whole company's values that the catalogue can use. Of two for one line, the exacter comes last and wins."""
    whole = [one for one in printed if not one.members]
    balance_sheets, flow_statements = (
        {one.table for one in whole if one.value.tag in marks} - {None} for marks in (_BALANCE_MARKS, _FLOW_MARKS)
    )
    # Some balance sheets give cash for each division. The one total that is then tagged includes restricted cash.
    plain_cash, *other_cash = (terms[0].tags for terms in metrics()["cash"].sums)
    is_cash_split = any(one.members and one.value.tag in plain_cash and one.table in balance_sheets for one in printed)
    statements = balance_sheets | flow_statements
    whole.reverse()
    for one in sorted(whole, key=lambda one: (_precision(one.element), one.table in statements)):
        tag = one.value.tag
        if tag not in wanted_tags():
            metric = metric_named(one.row_label) if one.table in statements else None
            tag = metric.label_tag if metric and metric.is_flow == bool(one.value.start) else ""
        if tag in wanted_tags() and not (is_cash_split and (tag,) in other_cash):
            yield one.value._replace(tag=tag, row=one.row_label)


def cell_text(cell: Any) -> str:
    """Lines within a cell are separate elements, with no space between them."""
    if not isinstance(cell.tag, str):
        return ""
    breaks = {"br", "div", "p"}
    pieces = [(" " if part.tag in breaks else "") + text for part, text in _texts(cell)]
    return _FOOTNOTE_MARKS.sub("", " ".join("".join(pieces).split())).rstrip(" :–—-")


def _texts(element: Any) -> Iterator[tuple[Any, str]]:
    yield element, element.text or ""
    for child in element:
        if isinstance(child.tag, str) and child.tag != "sup":
            yield from _texts(child)
        yield child, child.tail or ""


def _width(cell: Any) -> int:
    span = cell.get("colspan") or "1"
    return int(span) if span.isdecimal() else 1


def _number(element: Any) -> Decimal | None:
    style, text = element.get("format", ""), element.text_content()
    if "zero" in style or "dash" in style:
        return Decimal(0)
    decimal_mark = "," if re.search("comma-?decimal|(dot|space)comma$|numcomma$", style) else "."
    digits = re.sub(rf"[^\d{decimal_mark}]", "", text).replace(",", ".")
    try:
        number = Decimal(digits).scaleb(int(element.get("scale", 0)))
    except (InvalidOperation, ArithmeticError, ValueError):
        return None
    return -number if element.get("sign") == "-" else number


def _precision(element: Any) -> int:
    decimals = element.get("decimals", "")
    return int(decimals) if decimals.lstrip("-").isdecimal() else 99


def _unit(element: Any) -> str:
    measures = [_local((measure.text or "").strip()) for measure in element.iter("xbrli:measure", "measure")]
    if measures[1:] == ["shares"]:
        return f"{measures[0]}/share"
    return measures[0] if len(measures) == 1 and (measures[0].isupper() or measures[0] == "shares") else ""


def _context(element: Any) -> _Context | None:
    days, members = {}, {}
    for child in element.iter("*"):
        name, text = _local(child.tag), (child.text or "").strip()
        if name in ("startdate", "enddate", "instant"):
            days[name] = text[:10]
        elif child.get("dimension"):
            members[_local(child.get("dimension"))] = _local(text)
    try:
        start = date.fromisoformat(days["startdate"]) if "startdate" in days else None
        return _Context(start, date.fromisoformat(days.get("enddate") or days["instant"]), members)
    except (KeyError, ValueError):
        return None


def _local(name: str) -> str:
    return name.rpartition(":")[2]
