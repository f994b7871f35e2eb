"""A DOCX file's tables: where their cells stand, what they hold for the firm alone, and the charts drawn from it."""

from collections.abc import Iterator, Mapping

from briefroom.privacy.findings import Kind, Removal
from briefroom.privacy.private_parts import CopyRules
from briefroom.privacy.text_tables import TableRow, without_emphasis
from briefroom.privacy.word_package import Element, Package, attribute, heading_level, local_name, named, remove
from briefroom.text.patterns import Span
from briefroom.text.tables import write_row

_MOST_COLUMNS = 63


def rows_of(table: Element, text: str, paragraphs: Mapping[Element, Span]) -> Iterator[TableRow]:
    """The cells by their places in `text`. A merged cell is followed by empty ones, which keeps the columns in line."""
    under_a_title = True
    for number, row in enumerate(_children(table, "tr")):
        cells = [(0, 0)] * _count(row.find("{*}trPr/{*}gridBefore"))
        for cell in _children(row, "tc"):
            spans = [paragraphs[paragraph] for paragraph in _children(cell, "p") if paragraph in paragraphs]
            cells.append(without_emphasis(text, spans[0][0], spans[-1][1]) if spans else (0, 0))
            cells += [(0, 0)] * (_count(cell.find("{*}tcPr/{*}gridSpan")) - 1)
        yield TableRow(cells, under_a_title)
        under_a_title = number < 2 and any(start == end for start, end in cells)


def _children(parent: Element, name: str) -> Iterator[Element]:
    """Its children, also those inside content controls, but not those of a nested table."""
    for child in parent:
        if local_name(child) == name:
            yield child
        elif local_name(child) in ("sdt", "sdtContent", "customXml"):
            yield from _children(child, name)


def _count(element: Element | None) -> int:
    value = "" if element is None else attribute(element, "val")
    return min(int(value[:4]), _MOST_COLUMNS) if value.isdecimal() else 0


def clean_tables(package: Package, rules: CopyRules) -> Iterator[Removal]:
    """Read paragraph by paragraph, a value would be parted from its label and its citation."""
    for part, tree in list(package.trees.items()):
        for table in named(tree, "tbl"):
            if not (texts := list(_drop_rows_and_cells(table, rules))):
                continue
            chart = table.getnext()
            if chart is not None and named(chart, "drawing") and not _text(chart):
                package.remove_with_attachments(part, chart)
                texts.append(("the chart of a table", "internal"))
            if all(named(row, "tblHeader") for row in table.findall("{*}tr")):
                _drop_with_heading(table)
            yield from (Removal(0, len(text), kind, text, part) for text, kind in texts)


def _drop_rows_and_cells(table: Element, rules: CopyRules) -> Iterator[tuple[str, Kind]]:
    for number, row in enumerate(table.findall("{*}tr")):
        cells, is_header = row.findall("{*}tc"), not number or bool(named(row, "tblHeader"))
        text = write_row(map(_text, cells))
        if reason := rules.reason_to_drop_row(text, is_header=is_header):
            remove(row)
            yield text, reason
            continue
        for cell in cells if rules.is_strict and not is_header else ():
            if reason := rules.reason_to_drop(text := _text(cell), cited_beside=True):
                for run in named(cell, "r", "hyperlink"):
                    remove(run)
                yield text, reason


def _drop_with_heading(table: Element) -> None:
    """The heading goes too, if the table was all that stood under it."""
    above, below = table.getprevious(), table.getnext()
    if above is not None and below is not None and 0 < heading_level(below) <= heading_level(above):
        remove(above)
    remove(table)


def _text(element: Element) -> str:
    return "".join(" " if local_name(node) == "br" else node.text or "" for node in named(element, "t", "br"))
