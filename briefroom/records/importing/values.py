"""Cells as values: tidy text, lists, the ways of writing nothing, and amounts in any notation with their unit."""

import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from briefroom.readers.workbooks import Formatted
from briefroom.text.figures import SCALE_NAMES, decimal_mark_in, is_ambiguous, parse_number
from briefroom.text.names import LEGAL_FORM
from briefroom.text.units import Unit, split_unit

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "none", "unknown", "tbd", "k.a.", "k. a.", "n/d", "н/д"}
_NOTHING |= set("nan null inf -inf infinity \\n #n/a #nv #н/д #value! #wert! #ref! #div/0! #name? #num!".split())
_COLOUR_CODE = r"\x1b\[[0-9;]{0,30}m"
_INVISIBLE = re.compile(_COLOUR_CODE + r"|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_JOB_WORDS = re.compile(rf"\b(?:(?i:chief|head|director|manager|officer|president|vp|lead|partner)\b|{LEGAL_FORM})")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_LONGEST_AMOUNT = 80
LARGEST = 10**18
_SCALE_NAMES = SCALE_NAMES["en"]
_ENGLISH_SCALES = ("", "K", "M", "B", "T", *_SCALE_NAMES.values())
_AMOUNT = re.compile(
    r"""(?P<before>[^\d]*?)
    (?P<digits>(?:\d[\d.,'’ ]*\d|\d|[.,]\d+))(?P<exponent>[eE][+-]?\d{1,2})?
    (?P<after>[^\d]*?)
    (?:\ ?\((?P<note>[^()]*\d{2}[^()]*)\))?""",
    re.VERBOSE | re.ASCII,
)
_AT_LEAST = re.compile(r"^(?:>=?|≥|over|more than|über|mehr als|plus de|más de|более) ?", re.IGNORECASE)
_ROUGHLY = re.compile(r"^(?:~|≈|approx\.?|about|around|ca\.|circa|rund|environ|около) ?", re.IGNORECASE)
_LOCALE_AND_COLOUR = re.compile(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].")
_FORMAT_DIGITS = re.compile(r"[#0?][#0?,.]*")
# For the currency that a bare sign is taken for, the others that write the same sign.
_SAME_SIGN = {"USD": ("CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP"), "JPY": ("CNY",)}


def tidy(value: Any) -> Any:
    """A value that JSON can hold. Text loses the wrapping that keeps Excel from changing it, as in ="007"."""
    if isinstance(value, str):
        text = (value if value.isprintable() else _INVISIBLE.sub("", value)).strip()
        if text.startswith('="') and text.endswith('"'):
            return text[2:-1]
        return text[1:] if text[:1] == "'" and text[1:2] in tuple("=+-@0123456789") and text[-1] != "'" else text
    if isinstance(value, float):
        is_whole = value.is_integer() and abs(value) < LARGEST
        return int(value) if is_whole else value if math.isfinite(value) else None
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


class Money(NamedTuple):
    """A spreadsheet's number whose format shows a unit."""

    number: float
    scale: int
    currency: str | None

    def __str__(self) -> str:
        return str(_written(Decimal(str(self.number)), Unit(self.scale, self.currency)))


def workbook_value(cell: object) -> object:
    """A number with what its format says of it: a percentage, an ID with leading zeros, or a unit."""
    if not isinstance(cell, Formatted):
        return cell
    number, number_format = cell
    if "%" in number_format:
        return f"{number * 100:.10g}%"
    if re.fullmatch("0{2,}", number_format):
        return f"{number:0{len(number_format)}.0f}"
    scale, currency = _unit_of_format(number_format)
    return Money(number, scale, currency) if scale or currency else number


@lru_cache(maxsize=256)
def _unit_of_format(number_format: str) -> tuple[int, str | None]:
    """A format such as "$"#,##0 states a currency. Commas after the digits only shorten what is shown."""
    text = _LOCALE_AND_COLOUR.sub(lambda match: f" {match[1] or ''} ", number_format.partition(";")[0])
    shortened = any(digits.endswith(",") for digits in _FORMAT_DIGITS.findall(text))
    unit = split_unit(_FORMAT_DIGITS.sub(" ", text).replace("\\", "").replace('"', " "))[1]
    return 0 if shortened else unit.scale, unit.currency


class AmbiguousNumberError(ValueError):
    pass


def decimal_mark(values: Iterable[Any], *, whole: bool = False) -> str | None:
    """The mark that these values show to be their decimal one, unless they disagree. `whole` values have none."""
    shown = set()
    for value in values:
        if isinstance(value, str) and (match := _match(value)):
            digits = match["digits"]
            is_count = whole and not (match["before"] + match["after"]).strip("+ ")
            if (is_count or not is_ambiguous(digits)) and parse_number(digits, None) is not None:
                shown.add(decimal_mark_in(digits))
    shown.discard(None)
    return shown.pop() if len(shown) == 1 else None


def amount(value: Any, stated: Unit, mark: str | None, *, whole: bool = False) -> Any:
    """A number, or text in English notation with its unit and year. Anything else stays as it was written.

    A unit in the cell outranks the `stated` one of its column, and none is ever assumed.
    """
    if isinstance(value, dict):
        return _from_parts(value, stated)
    if isinstance(value, Money):
        unit = Unit(value.scale, _meant_by_sign(value.currency, stated)).or_else(stated)
        return _written(Decimal(f"{value.number:.15g}"), unit._replace(currency=None) if whole else unit)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST:
        return _written(Decimal(value if isinstance(value, int) else f"{value:.15g}"), stated)
    match = _match(value) if isinstance(value, str) else None
    return _from_text(value, match, stated, mark, whole=whole) if match else value


def _from_text(text: str, match: re.Match[str], stated: Unit, mark: str | None, *, whole: bool) -> Any:
    before, after, digits = match["before"].strip(), match["after"].strip(), match["digits"]
    at_least, roughly = bool(_AT_LEAST.match(before)) or after.endswith("+"), bool(_ROUGHLY.match(before))
    before = _ROUGHLY.sub("", _AT_LEAST.sub("", before))
    # The hyphen of US-Dollar is no minus.
    has_minus = any(sign in split_unit(before)[0] for sign in "-−–") or after == "-"
    negative = has_minus or ("(" in before and ")" in after)
    rest, own = split_unit(f"{before} {after}")
    if rest.strip("()+-−–., ") not in ("", "de"):
        return text
    is_bare_sign = bool({before.strip("(-−– "), after.strip(")+ ")} & {"$", "¥"})
    currency = _meant_by_sign(own.currency, stated) if is_bare_sign else own.currency
    unit = Unit(own.scale, currency, match["note"] or "").or_else(stated)
    if is_ambiguous(digits):
        mark = decimal_mark_in(digits) if whole and not unit.scale else mark or _mark_of_wording(before, after)
        if mark is None:
            raise AmbiguousNumberError(text)
    if (number := parse_number(digits, mark)) is None:
        return text
    number = number.scaleb(int(match["exponent"][1:])) if match["exponent"] else number
    if abs(number.scaleb(unit.scale)) >= LARGEST:
        return text
    has_english_digits = not negative and not match["exponent"] and digits in (f"{number:,f}", f"{number:f}")
    has_english_unit = before in ("$", "€", "£") and after.rstrip("+") in _ENGLISH_SCALES
    lacks_nothing = unit[:2] == own[:2] and (match["note"] or not stated.year)
    if has_english_digits and has_english_unit and lacks_nothing:
        return text
    written = _written(-number if negative else number, unit, "+" * at_least)
    if not roughly:
        return written
    return f"about {written}" if isinstance(written, str) else f"about {written:,}"


def _meant_by_sign(currency: str | None, stated: Unit) -> str | None:
    return stated.currency if stated.currency in _SAME_SIGN.get(currency or "", ()) else currency


def _written(number: Decimal, unit: Unit, plus: str = "") -> int | float | str:
    if unit.scale not in _SCALE_NAMES or not (unit.currency or unit.year or plus):
        number, unit = number.scaleb(unit.scale), unit._replace(scale=0)
    if not (unit.currency or unit.year or plus):
        return int(number) if number == number.to_integral_value() else float(number)
    parts = [unit.currency, f"{number:,f}", _SCALE_NAMES.get(unit.scale)]
    return " ".join(filter(None, parts)) + plus + (f" ({unit.year})" if unit.year else "")


def _from_parts(parts: dict[str, Any], stated: Unit) -> Any:
    number = parts.get("amount", parts.get("value"))
    own = split_unit(" ".join(str(parts.get(key) or "") for key in ("currency", "unit", "year")))[1]
    return amount(number, own.or_else(stated), ".") if isinstance(number, int | float | str) else parts


def _match(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST_AMOUNT:
        return None
    return _AMOUNT.fullmatch(" ".join(text.translate(_NARROW).split()))


def _mark_of_wording(before: str, after: str) -> str | None:
    if before.endswith(("$", "£")) and before != "R$":
        return "."
    return "," if after.lower().startswith(("mio", "mrd", "млн", "млрд")) else None
