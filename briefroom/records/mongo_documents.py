"""A company record as a MongoDB document, and any such document as a record, whoever wrote it."""

import json
import math
from datetime import datetime, time
from typing import Any

from bson import Decimal128
from pydantic import ValidationError

from briefroom.models import Scope
from briefroom.records.matching import index_keys
from briefroom.records.mongo_connection import Json
from briefroom.records.record import CompanyRecord
from briefroom.records.store import as_json
from briefroom.store.terms import FIRM
from briefroom.text.names import parse_name

OURS = "_briefroom"
"""The one field that Briefroom adds. A document without a scope in it is shared by the firm."""
NAME_FIELDS = ("name", "company_name")
_LARGEST_INTEGER = 2**63 - 1


def scope_key(scope: Scope) -> str:
    return json.dumps([scope.owner, scope.client])


def scope_of(document: Json) -> Scope:
    key = (document.get(OURS) or {}).get("scope")
    return Scope(**dict(zip(("owner", "client"), json.loads(key), strict=True))) if key else FIRM


def to_document(record: CompanyRecord, scope: Scope | None, old: Json | None = None) -> Json:
    """An update leaves the fields that it does not change as they are, in MongoDB's own types."""
    before = json.loads(as_json(stored)) if old and (stored := to_record(old)) else {}
    fields = json.loads(as_json(record), parse_int=_storable_integer)
    changed = {_storable_key(key): value for key, value in fields.items() if before.get(key) != value}
    if scope is None:
        return (old or {}) | changed | {OURS: {}}
    prefix = scope_key(scope)
    index = {
        "scope": prefix,
        "key": parse_name(record.name).key,
        "keys": sorted(prefix + key for key in index_keys(record)),
    }
    return (old or {}) | changed | {OURS: index}


def to_record(document: Json) -> CompanyRecord | None:
    """None without a usable name. A value that does not suit its field is kept as an internal one."""
    fields = {key: _plain(value) for key, value in document.items() if key not in ("_id", OURS)}
    fields["name"] = next((fields[key] for key in NAME_FIELDS if fields.get(key)), None)
    if isinstance(document.get("as_of"), datetime):
        fields["as_of"] = document["as_of"].date()
    fields = {key: value for key, value in fields.items() if value is not None}
    try:
        return CompanyRecord.model_validate(fields)
    except ValidationError as error:
        unsuited = {str(problem["loc"][0]) for problem in error.errors()}
    if "name" in unsuited:
        return None
    for key in unsuited:
        value = fields.pop(key)
        if key in ("internal_projects", "contacts"):
            # Their names must still become confidential.
            fields[key] = [item if isinstance(item, dict) else str(item) for item in _flat(value)]
        else:
            fields[f"{key} (internal)"] = value
    return CompanyRecord.model_validate(fields)


def names_in(document: Json) -> list[str]:
    names = _flat([document.get(key) for key in (*NAME_FIELDS, "aliases")])
    return [part for name in names if isinstance(name, str) for part in name.split(";")]


def _flat(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [item for part in value for item in _flat(part)]
    return [] if value is None else [value]


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal128):
        value = float(value.to_decimal()) if value.to_decimal().is_finite() else None
    if isinstance(value, float):
        return None if not math.isfinite(value) else int(value) if value.is_integer() else value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, bytes):
        return f"({len(value)} bytes)"
    return value if value is None or isinstance(value, bool) else int(value) if isinstance(value, int) else str(value)


def _storable_integer(digits: str) -> int | str:
    return int(digits) if abs(int(digits)) <= _LARGEST_INTEGER else digits


def _storable_key(key: str) -> str:
    """A column of a file must not set the document's id or scope, or be taken for an operator."""
    return f"column {key}" if key in ("_id", OURS) or key.startswith("$") else key
