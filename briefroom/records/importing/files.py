"""A file's bytes as rows under headings, whatever its format."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from briefroom.models import InputError, SourceError
from briefroom.readers.delimited import read_delimited
from briefroom.readers.formats import TEXT_FORMATS, file_format
from briefroom.readers.limits import LOCKED, UnreadableError, check_size
from briefroom.readers.workbooks import read_worksheets
from briefroom.readers.workers import in_worker_blocking
from briefroom.records.importing.amounts import workbook_value
from briefroom.records.importing.columns import mapped_keys
from briefroom.records.importing.grids import MAX_COLUMNS, Grid, Sheet, find_table
from briefroom.records.importing.headers import ROWS_BEFORE_HEADER, known_headings
from briefroom.records.importing.json_rows import read_json
from briefroom.text.encoding import decode, encoding_of

_NOT_A_TABLE = "is not JSON, JSON Lines, CSV, TSV, XLSX or XLS."
_WORKBOOK_SECONDS = 600


def read_sheets(name: str, data: bytes, mapping: Mapping[str, str], max_megabytes: float) -> list[Sheet]:
    check_size(name, len(data), max_megabytes)
    try:
        if (found := file_format(data, name)) == "gzip":
            data = _unpacked(data, max_megabytes)
            found = file_format(data, name.lower().removesuffix(".gz"))
        if found == "workbook":
            return _workbook_sheets(data, mapping)
        if found not in TEXT_FORMATS:
            raise UnreadableError(LOCKED if found == "locked" else _NOT_A_TABLE)
        sheet = _text_sheet(decode(data).rstrip("\x1a\0").lstrip("\ufeff"), mapping, is_named_json=found == "json")
        return [replace(sheet, encoding=encoding_of(data))]
    except UnreadableError as error:
        raise InputError(f"{name} {error} Nothing was imported.") from None


def _workbook_sheets(data: bytes, mapping: Mapping[str, str]) -> list[Sheet]:
    try:
        worksheets = in_worker_blocking(read_worksheets, data, timeout=_WORKBOOK_SECONDS)
    except SourceError:
        raise UnreadableError("is damaged, or is not an Excel workbook.") from None
    return [
        find_table(_grid([workbook_value(cell) for cell in row] for row in sheet.rows), mapping, name=sheet.name)
        for sheet in worksheets
        if not sheet.is_hidden
    ]


def _text_sheet(text: str, mapping: Mapping[str, str], *, is_named_json: bool) -> Sheet:
    start = re.sub(r"\A(?:(?:```|//).*\s+)+", "", text.lstrip()[:2000])
    if not start:
        raise UnreadableError("is empty.")
    if start.startswith(("<?xml", "<!", "<html", "<table")):
        raise UnreadableError(_NOT_A_TABLE)
    if is_named_json or re.match(r"\{|\[\s*+(?:[{\[\]]|\Z)", start):
        return read_json(text, mapping)

    def most_known_headings(rows: list[list[str]]) -> int:
        return max((known_headings(row[:MAX_COLUMNS], keys) for row in rows[:ROWS_BEFORE_HEADER]), default=0)

    keys = mapped_keys(mapping)
    rows, delimiter, unclosed_quote_row = read_delimited(text, most_known_headings)
    if unclosed_quote_row:
        raise UnreadableError(f"has a quotation mark in row {unclosed_quote_row} that is never closed.")
    return replace(find_table(_grid(rows), mapping), separator=delimiter)


def _grid(rows: Iterable[list[Any]]) -> Grid:
    return [(number, row) for number, row in enumerate(rows, 1) if any(str(cell).strip() for cell in row)]


def _unpacked(data: bytes, max_megabytes: float) -> bytes:
    limit = int(max_megabytes * 1e6)
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise UnreadableError("is a damaged gzip file.") from None
    if len(unpacked) > limit:
        raise UnreadableError(f"unpacks to more than {max_megabytes:g} MB, the limit (files.max_megabytes).")
    return unpacked
