"""What a DOCX file's tables hold for the firm alone, and the charts that were drawn from it."""

from collections.abc import Iterator

from briefroom.privacy.findings import Removal
from briefroom.privacy.internal import is_internal_row
from briefroom.privacy.word_package import Element, Package, heading_level, local_name, named, remove


def clean_tables(package: Package, internal: set[str]) -> Iterator[Removal]:
    """Read paragraph by paragraph, a value would be parted from its label and its citation."""
    for part, tree in list(package.trees.items()):
        for table in named(tree, "tbl"):
            if not (texts := list(_drop_rows_and_cells(table, internal))):
                continue
            chart = table.getnext()
            if chart is not None and named(chart, "drawing") and not _text(chart):
                package.remove_with_attachments(part, chart)
                texts.append("the chart of a table")
            if all(named(row, "tblHeader") for row in table.findall("{*}tr")):
                _drop_with_heading(table)
            yield from (Removal(0, len(text), "internal", text, part) for text in texts)


def _drop_rows_and_cells(table: Element, internal: set[str]) -> Iterator[str]:
    for row in table.findall("{*}tr"):
        cells = row.findall("{*}tc")
        if is_internal_row(text := f"| {' | '.join(map(_text, cells))} |", internal):
            remove(row)
            yield text
            continue
        for cell in cells:
            if is_internal_row(text := _text(cell), internal):
                for run in named(cell, "r", "hyperlink"):
                    remove(run)
                yield text


def _drop_with_heading(table: Element) -> None:
    """The heading goes too, if the table was all that stood under it."""
    above, below = table.getprevious(), table.getnext()
    if above is not None and below is not None and 0 < heading_level(below) <= heading_level(above):
        remove(above)
    remove(table)


def _text(element: Element) -> str:
    return "".join(" " if local_name(node) == "br" else node.text or "" for node in named(element, "t", "br"))
