"""CSV and JSON as text."""

import json
from collections.abc import Iterator
from typing import Any

from briefroom.readers.content import Content, clean, pipe_table
from briefroom.readers.delimited import read_delimited
from briefroom.readers.sheet_layout import sheet_text

_MOST_JSON_COLUMNS = 30


def read_csv(text: str) -> Content:
    return Content(sheet_text(read_delimited(_unfenced(text)).rows))


def _unfenced(text: str) -> str:
    """Data that was copied from a chat comes inside a Markdown code fence."""
    lines = text.strip()
    return lines[:-3].partition("\n")[2] if lines.startswith("```") and lines.endswith("\n```") else text


def read_json(text: str) -> Content:
    """Lists of flat records become tables, and the rest "path: value" lines. Numbers keep their spelling."""
    text = _unfenced(text)
    json_lines = ",".join(line for line in text.split("\n") if line.strip())
    for attempt in (text, f"[{json_lines}]"):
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
