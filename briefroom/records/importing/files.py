"""A file's bytes as rows under headings, whatever its format."""

import gzip
import io
import re
import zlib
from collections.abc import Mapping

from briefroom.models import InputError
from briefroom.readers.encoding import decode, is_binary
from briefroom.readers.limits import UnreadableError, check_size
from briefroom.records.importing.delimited import read_delimited
from briefroom.records.importing.grids import Sheet, find_table
from briefroom.records.importing.json_rows import read_json

_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_FORMATS = "JSON, JSON Lines, CSV, TSV or XLSX"


def read_sheets(name: str, data: bytes, mapping: Mapping[str, str], max_megabytes: float) -> list[Sheet]:
    """The content decides the format, since exports are often misnamed."""
    check_size(name, len(data), max_megabytes)
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _unpacked(data, max_megabytes)
        if data.startswith(b"PK\x03\x04"):
            from briefroom.records.importing.workbooks import read_workbook

            return [find_table(grid, mapping, name=title) for title, grid in read_workbook(data)]
        if data.startswith(_OLD_OFFICE_FILE):
            raise UnreadableError("is an old Excel file, or is locked with a password. Save it as XLSX without one.")
        return [_read_text(name, decode(data)[0].rstrip("\x1a\0").lstrip("\ufeff"), mapping)]
    except UnreadableError as error:
        raise InputError(f"{name} {error} Nothing was imported.") from None


def _read_text(name: str, text: str, mapping: Mapping[str, str]) -> Sheet:
    start = re.sub(r"\A(?:(?:```|//).*\s+)+", "", text.lstrip()[:2000])
    if not start:
        raise UnreadableError("is empty.")
    if is_binary(text) or start.startswith(("%PDF", "<?xml", "<!", "<html", "<table")):
        raise UnreadableError(f"is not {_FORMATS}.")
    named_json = name.lower().removesuffix(".gz").endswith((".json", ".jsonl", ".ndjson"))
    opens_json = start[0] == "{" or (start[0] == "[" and start[1:].lstrip()[:1] in ("{", "[", "]", ""))
    return read_json(text, mapping) if named_json or opens_json else read_delimited(text, mapping)


def _unpacked(data: bytes, max_megabytes: float) -> bytes:
    limit = int(max_megabytes * 1e6)
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise UnreadableError("is a damaged gzip file.") from None
    if len(unpacked) > limit:
        raise UnreadableError(f"unpacks to more than {max_megabytes:g} MB, the limit (files.max_megabytes).")
    return unpacked
