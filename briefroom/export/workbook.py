"""XLSX: each table with its figures as numbers, one list of all figures with unit and source, the sources, the text."""

import io

from briefroom.document.inline import Spans, cited, is_unverified, plain, wording
from briefroom.export.layout import Heading, Layout, Paragraph, Table
from briefroom.export.numbers import Number, exact_numbers
from briefroom.export.sheets import Book, SheetCell
from briefroom.export.theme import word
from briefroom.text.citations import UNVERIFIED, write_citations


def write_workbook(document: Layout) -> bytes:
    book, figures, language = Book(document), [], document.language
    for section in document.sections():
        for table in (block for block in section.blocks if isinstance(block, Table)):
            numbers, name = exact_numbers(table, document), section.title or _untitled(document)
            book.add(
                name,
                *_as_columns(table, numbers, document),
                rounded=any(one and not one.fact for row in numbers for one in row),
            )
            figures += _listed(name, table, numbers, document)
    if figures:
        keys = "section", "item", "column", "value", "unit", "as_written", "source", "verdict"
        book.add(
            word("figures", language),
            [word(key, language) for key in keys],
            figures,
            rounded=any(row[3].number and not row[3].number.fact for row in figures),
            filtered=True,
        )
    else:
        document.warnings.append("The document has no table of figures, so the workbook holds only its text.")
    if (text := _text_rows(document)) or not (book.file.worksheets or document.sources):
        book.add(word("text", language), [word("section", language), word("text", language)], text)
    if document.sources:
        header = [word(key, language) for key in ("source", "name", "address")]
        book.add(word("sources", language), header, [_source_row(n, document) for n in document.sources])
    book.file.save(saved := io.BytesIO())
    return saved.getvalue()


def _untitled(document: Layout) -> str:
    """A table right under the title takes the words before its colon, such as Comparison."""
    kind, colon, _ = plain(document.title).partition(":")
    return kind.strip() if colon and kind.strip() else word("table", document.language)


def _as_columns(
    table: Table, numbers: list[list[Number | None]], document: Layout
) -> tuple[list[str], list[list[SheetCell]]]:
    """What stands beside a number in its cell moves to columns of its own, after all the values."""
    values, beside = list[tuple[str, list[SheetCell]]](), list[tuple[str, list[SheetCell]]]()
    has_several = sum(map(any, zip(*numbers, strict=True))) > 1
    for column, heading in enumerate(map(plain, table.header)):
        pairs = [(row[column], found[column]) for row, found in zip(table.rows, numbers, strict=True)]
        if not any(number for _, number in pairs):
            values.append((heading, [_text_cell(cell, document) for cell, _ in pairs]))
            continue
        values.append((heading, [_value(number) if number else SheetCell(wording(cell)) for cell, number in pairs]))
        extras = {
            "note": [SheetCell(number.note if number else "") for _, number in pairs],
            "source": [_citation(cited(cell), document) for cell, _ in pairs],
            "verdict": [_citation([], document, unverified=is_unverified(cell)) for cell, _ in pairs],
        }
        for key, cells in extras.items():
            if any(cell.text for cell in cells):
                name = word(key, document.language)
                beside.append((f"{name}: {heading}" if has_several else name, cells))
    columns = values + beside
    return [name for name, _ in columns], [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]


def _listed(section: str, table: Table, numbers: list[list[Number | None]], document: Layout) -> list[list[SheetCell]]:
    return [
        [
            *map(SheetCell, (section, wording(row[0]), wording(heading))),
            SheetCell(f"{number.qualifier} {number.exact:,.2f}", number, in_full=True, alert=number.unverified),
            *map(SheetCell, (number.unit, number.written)),
            _citation(number.sources, document, named=True),
            SheetCell(UNVERIFIED if number.unverified else "", alert=number.unverified),
        ]
        for row, found in zip(table.rows, numbers, strict=True)
        for heading, number in zip(table.header, found, strict=True)
        if number and not number.may_be_year
    ]


def _value(number: Number) -> SheetCell:
    return SheetCell(
        f"{number.qualifier} {number.unit} {number.value.scaleb(-number.scale):,f} {'million' * bool(number.scale)}",
        number,
        alert=number.unverified,
    )


def _text_cell(spans: Spans, document: Layout) -> SheetCell:
    if cited(spans) and not wording(spans):
        return _citation(cited(spans), document, unverified=is_unverified(spans))
    return SheetCell(
        plain(spans), link=next((span.link for span in spans if span.link), ""), alert=is_unverified(spans)
    )


def _citation(numbers: list[int], document: Layout, *, unverified: bool = False, named: bool = False) -> SheetCell:
    text = write_citations(numbers)
    if named:
        text = "; ".join(
            f"[{n}] {plain(document.sources[n].spans)}" if n in document.sources else f"[{n}]" for n in numbers
        )
    link = document.address_of(numbers[0]) if numbers else ""
    return SheetCell(f"{text} {UNVERIFIED}".strip() if unverified else text, link=link, alert=unverified)


def _source_row(n: int, document: Layout) -> list[SheetCell]:
    address = document.address_of(n)
    return [SheetCell(f"[{n}]"), SheetCell(plain(document.sources[n].spans)), SheetCell(address, link=address)]


def _text_rows(document: Layout) -> list[list[SheetCell]]:
    rows = []
    for section in document.sections():
        for block in section.blocks:
            if isinstance(block, Heading) or (isinstance(block, Paragraph) and block.role != "source"):
                rows.append([SheetCell(section.title), _text_cell(block.spans, document)])
    return rows
