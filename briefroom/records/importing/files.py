"""A file's bytes as rows under headings: workbooks, delimited text, and JSON however an export wraps it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from briefroom.models import InputError, SourceError
from briefroom.readers.delimited import read_delimited
from briefroom.readers.formats import TEXT_FORMATS, file_format
from briefroom.readers.limits import LOCKED, UnreadableError, check_size
from briefroom.readers.workbooks import read_worksheets
from briefroom.readers.workers import in_worker_blocking
from briefroom.records.importing.columns import heading_key, mapped_keys, names_company
from briefroom.records.importing.tables import (
    MAX_COLUMNS,
    ROWS_BEFORE_HEADER,
    Grid,
    ImportedRow,
    Sheet,
    find_table,
    known_headings,
)
from briefroom.records.importing.values import workbook_value
from briefroom.text.encoding import decode, encoding_of

_NOT_A_TABLE = "is not JSON, JSON Lines, CSV, TSV, XLSX or XLS."
_JSON_OPENING = re.compile(r"\{|\[\s*+(?:[{\[\]]|\Z)")
_WORKBOOK_SECONDS = 600
MAX_NESTING = 20
_NEXT_VALUE = re.compile(r"[^\s\ufeff\x1e]")
_STRING = r'("(?:[^"\\]++|\\.?)*+"?)'
_STRING_OR_COMMENT = re.compile(_STRING + r"|(?://|#|```).*")
_STRING_OR_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_ENVELOPES = ("properties", "fields", "attributes", "_source")
_MONGO_NUMBERS = ("$numberInt", "$numberLong", "$numberDouble", "$numberDecimal")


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
    if is_named_json or _JSON_OPENING.match(start):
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


def read_json(text: str, mapping: Mapping[str, str]) -> Sheet:
    values, keys = _lenient_values(text), mapped_keys(mapping)
    if len(values) == 1:
        entries = list(enumerate(_entries(values[0][1], keys), 1))
    elif all(isinstance(value, list) and all(isinstance(one, dict) for one in value) for _, value in values):
        entries = list(enumerate((entry for _, value in values for entry in value), 1))
    else:
        entries = values
    if entries and all(isinstance(entry, list) for _, entry in entries):
        return find_table([(number, cells) for number, cells in entries if cells], mapping)
    rows = [_row(number, entry) for number, entry in entries]
    headings = list(dict.fromkeys(key for row in rows for key in row.values))
    if len(headings) > MAX_COLUMNS:
        raise UnreadableError(f"has more than {MAX_COLUMNS:,} different keys, which is the limit.")
    return Sheet(headings, rows, is_grid=False)


def _lenient_values(text: str) -> list[tuple[int, Any]]:
    """Comments, a last comma and a code fence change no value, so they are forgiven. Nothing else is repaired."""
    try:
        return list(_values(text))
    except UnreadableError:
        without_comments = _STRING_OR_COMMENT.sub(lambda match: match[1] or "", text)
        return list(_values(_STRING_OR_LAST_COMMA.sub(lambda match: match[1] or "", without_comments)))


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with its line. One makes a JSON file, and several make JSON Lines."""
    decoder = json.JSONDecoder(object_hook=_plain, parse_constant=lambda _: None, strict=False)
    end, line, counted = 0, 1, 0
    while start := _NEXT_VALUE.search(text, end):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise UnreadableError(
                f"is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from None
        except (RecursionError, ValueError):
            raise UnreadableError("holds JSON that is nested too deeply, or a number that is too long.") from None
        yield line, value


def _plain(value: dict[str, Any]) -> Any:
    """Unwraps what mongoexport writes, such as {"$numberLong": "7"}."""
    if len(value) != 1:
        return value
    ((key, inner),) = value.items()
    if key in _MONGO_NUMBERS and isinstance(inner, str) and re.fullmatch(r"-?(?:0|[1-9]\d{0,30})(?:\.\d+)?", inner):
        return json.loads(inner)
    return inner if key in ("$oid", "$date") else value


def _entries(content: Any, keys: set[str], depth: int = 0) -> list[Any]:
    if isinstance(content, list):
        return content
    if not isinstance(content, dict):
        raise UnreadableError("must hold a list of company records.")
    lists = [value for value in content.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    named = [value for value in lists if _has_name(_without_envelope(value[0]), keys)]
    wrapped = [
        content[key] for key in ("companies", "records", "data", "results", "items") if content.get(key) in named
    ]
    if wrapped or not _has_name(_without_envelope(content), keys):
        if found := wrapped or named or lists:
            return max(found, key=len)
        objects = {key: value for key, value in content.items() if isinstance(value, dict)}
        holders = [one for key, one in objects.items() if key in ("companies", "data", "result", "response", "d")]
        if holders and depth < MAX_NESTING:
            return _entries(holders[0], keys, depth + 1)
        if objects and len(objects) == len(content):
            return [one if _has_name(one, keys) else {"name": key, **one} for key, one in objects.items()]
    return [] if all(value == [] for value in content.values()) else [content]


def _has_name(entry: dict[str, Any], keys: set[str]) -> bool:
    texts = (key for key, value in entry.items() if isinstance(value, str))
    return any(heading_key(key) in keys or names_company(key) for key in texts)


def _without_envelope(entry: dict[str, Any]) -> dict[str, Any]:
    """A CRM's API puts the fields one level down."""
    for key in _ENVELOPES:
        if isinstance(entry.get(key), dict) and "name" not in entry and "Name" not in entry:
            return {name: value for name, value in entry.items() if name != key} | dict(entry[key])
    return entry


def _row(number: int, entry: Any) -> ImportedRow:
    if isinstance(entry, str):
        return ImportedRow(number, {"name": entry})
    if not isinstance(entry, dict):
        return ImportedRow(number, {}, "it is not an object")
    if _too_deep(entry, MAX_NESTING):
        return ImportedRow(number, {}, f"it is nested more than {MAX_NESTING} levels deep")
    return ImportedRow(
        number, {key: value for key, value in _without_envelope(entry).items() if value not in (None, "", [])}
    )


def _too_deep(value: Any, levels: int) -> bool:
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_too_deep(child, levels - 1) for child in children if isinstance(child, dict | list))
