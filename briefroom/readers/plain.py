"""Plain text, Markdown, CSV and JSON."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from briefroom.readers.content import Content, clean, pipe_table
from briefroom.readers.limits import MAX_CELLS, UnreadableError
from briefroom.readers.sheets import sheet_text

_DELIMITERS = "\t;|,"
_SAMPLE_CHARACTERS = 50_000
_MOST_JSON_COLUMNS = 30


def read_text(text: str) -> Content:
    return Content.of_markdown(text)


def read_csv(text: str) -> Content:
    text = _unfenced(text)
    first_line, _, rest = text.partition("\n")
    if first_line.strip('"').lower().startswith("sep=") and len(first_line.strip('"')) == len("sep=;"):
        text, delimiter = rest, first_line.strip('"')[-1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(text[:_SAMPLE_CHARACTERS], candidate))
    try:
        rows = list(_rows(text, delimiter, strict=True))
    except csv.Error:
        # A quote that is never closed would swallow every later row.
        rows = [next(_rows(line, delimiter), []) for line in text.split("\n")]
    if len(rows) * max(map(len, rows), default=0) > 4 * MAX_CELLS:
        raise UnreadableError(f"has more than {4 * MAX_CELLS:,} cells, which is the limit.")
    return Content(sheet_text(rows))


def _unfenced(text: str) -> str:
    """Data that was copied from a chat comes inside a Markdown code fence."""
    lines = text.strip()
    return lines[:-3].partition("\n")[2] if lines.startswith("```") and lines.endswith("\n```") else text


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _regularity(sample: str, delimiter: str) -> int:
    """How many rows this delimiter cuts into the same number of cells. A tie goes to the rarer delimiter."""
    widths = Counter(len(row) for row in _rows(sample, delimiter) if len(row) > 1)
    return max(widths.values(), default=0)


def read_json(text: str) -> Content:
    """Lists of flat records become tables, and the rest "path: value" lines. Numbers keep their spelling."""
    text = _unfenced(text)
    for attempt in (text, f"[{','.join(line for line in text.split(chr(10)) if line.strip())}]"):
        try:
            value = json.loads(attempt, parse_float=str, parse_int=str, parse_constant=str)
            return Content(clean("\n".join(_json_lines(value, ""))).strip())
        except (ValueError, RecursionError):
            continue
    # JSON with comments or a missing bracket can still be read as the text that it is.
    return Content(text)


def _json_lines(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _json_lines(item, f"{path}.{key}" if path else key)
    elif not isinstance(value, list):
        yield f"{path}: {_scalar(value)}" if path else _scalar(value)
    elif columns := _columns_of_records(value):
        rows = [[_scalar(record.get(column)) for column in columns] for record in value]
        yield f"\n{path}\n\n{pipe_table([columns, *rows])}\n"
    elif all(map(_is_scalar, value)):
        yield f"{path}: {', '.join(map(_scalar, value))}".removeprefix(": ")
    else:
        for index, item in enumerate(value, 1):
            yield from _json_lines(item, f"{path} #{index}".strip())
            yield ""


def _columns_of_records(items: list[Any]) -> list[str]:
    if len(items) < 2 or not all(isinstance(item, dict) and all(map(_is_scalar, item.values())) for item in items):
        return []
    columns = list(dict.fromkeys(key for item in items for key in item))
    return columns if 2 <= len(columns) <= _MOST_JSON_COLUMNS else []


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _scalar(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
