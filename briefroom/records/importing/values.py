"""Cells as values: tidy text, lists, and the ways of writing "nothing"."""

import json
import math
import re
from contextlib import suppress
from datetime import datetime, time
from typing import Any

from briefroom.records.importing.amounts import LARGEST
from briefroom.text.names import LEGAL_FORM

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "none", "unknown", "tbd", "k.a.", "k. a.", "n/d", "н/д"}
_NOTHING |= set("nan null inf -inf infinity \\n #n/a #nv #н/д #value! #wert! #ref! #div/0! #name? #num!".split())
_COLOUR_CODE = r"\x1b\[[0-9;]{0,30}m"
_INVISIBLE = re.compile(_COLOUR_CODE + r"|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_JOB_WORDS = re.compile(rf"\b(?:(?i:chief|head|director|manager|officer|president|vp|lead|partner)\b|{LEGAL_FORM})")


def tidy(value: Any) -> Any:
    """A value that JSON can hold. Text loses the wrapping that keeps Excel from changing it, as in ="007"."""
    if isinstance(value, str):
        text = (value if value.isprintable() else _INVISIBLE.sub("", value)).strip()
        if text.startswith('="') and text.endswith('"'):
            return text[2:-1]
        return text[1:] if text[:1] == "'" and text[1:2] in tuple("=+-@0123456789") and text[-1] != "'" else text
    if isinstance(value, float):
        return (
            None if not math.isfinite(value) else int(value) if value.is_integer() and abs(value) < LARGEST else value
        )
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value if value is None or isinstance(value, int | list | dict) else str(value)


def is_nothing(value: Any) -> bool:
    return value is None or (isinstance(value, str) and value.casefold() in _NOTHING)


def listed(value: Any, field: str) -> list[Any]:
    """Commas part only short names, since a risk or an event is a sentence."""
    if isinstance(value, str) and value.startswith('["'):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if not isinstance(value, str):
        return [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    items = [item.strip().removeprefix("- ").strip("• ") for item in re.split(r"[;|\r\n]", value)]
    if len(items) == 1 and field not in ("risk_factors", "recent_developments", "aliases"):
        parts = [part.strip() for part in value.split(",")]
        fewest = 2 if field == "contacts" else 1
        names = all(fewest <= len(part.split()) <= 4 and not _JOB_WORDS.search(part) for part in parts)
        items = parts if names and all(part.count("(") == part.count(")") for part in parts) else items
    return [item for item in items if not is_nothing(item)]
