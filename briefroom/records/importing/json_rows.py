"""The records in JSON or JSON Lines, however an export wraps them."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from briefroom.readers.limits import UnreadableError
from briefroom.records.importing.columns import heading_key, mapped_keys, names_company
from briefroom.records.importing.grids import MAX_COLUMNS, Row, Sheet, find_table

MAX_NESTING = 20
_NEXT_VALUE = re.compile(r"[^\s\ufeff\x1e]")
_STRING = r'("(?:[^"\\]++|\\.?)*+"?)'
_STRING_OR_COMMENT = re.compile(_STRING + r"|(?://|#|```).*")
_STRING_OR_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_ENVELOPES = ("properties", "fields", "attributes", "_source")
_MONGO_NUMBERS = ("$numberInt", "$numberLong", "$numberDouble", "$numberDecimal")


def read_json(text: str, mapping: Mapping[str, str]) -> Sheet:
    values, keys = _leniently(text), mapped_keys(mapping)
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


def _leniently(text: str) -> list[tuple[int, Any]]:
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
    named = [value for value in lists if _has_name(_opened(value[0]), keys)]
    wrapped = [
        content[key] for key in ("companies", "records", "data", "results", "items") if content.get(key) in named
    ]
    if wrapped or not _has_name(_opened(content), keys):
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


def _opened(entry: dict[str, Any]) -> dict[str, Any]:
    """A CRM's API puts the fields one level down."""
    for key in _ENVELOPES:
        if isinstance(entry.get(key), dict) and "name" not in entry and "Name" not in entry:
            return {name: value for name, value in entry.items() if name != key} | dict(entry[key])
    return entry


def _row(number: int, entry: Any) -> Row:
    if isinstance(entry, str):
        return Row(number, {"name": entry})
    if not isinstance(entry, dict):
        return Row(number, {}, "it is not an object")
    if _too_deep(entry, MAX_NESTING):
        return Row(number, {}, f"it is nested more than {MAX_NESTING} levels deep")
    return Row(number, {key: value for key, value in _opened(entry).items() if value not in (None, "", [])})


def _too_deep(value: Any, levels: int) -> bool:
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_too_deep(child, levels - 1) for child in children if isinstance(child, dict | list))
