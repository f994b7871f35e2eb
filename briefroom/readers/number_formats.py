"""A number as its Excel format shows it, in a cell or in a chart."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from briefroom.text.patterns import lazy

BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0", 6: "$#,##0", 7: "$#,##0.00", 8: "$#,##0.00", 9: "0%",
    10: "0.00%", 37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00", 41: "#,##0", 42: "$#,##0", 43: "#,##0.00",
    44: "$#,##0.00",
}  # fmt: skip
"""The formats that a workbook names by number alone, as far as they change what is read."""

_TOKEN = lazy(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general)|[#0?][#0?,.]*|\.[#0?][#0?,]*|.', re.S)
_CONDITION = lazy(r"\[(<=|>=|<|>|=) ?(-?\d{1,20}(?:\.\d{1,9})?)\]")
_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_CURRENCY_SIGN = lazy(r"(?:\b[A-Z]{1,2})?\$|[€£¥₽₹]")
_LONGEST_FORMAT = 255
_EXACT = Context(prec=600, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    """One of a format's parts between semicolons."""

    condition: tuple[str, Decimal] | None
    digits: str
    before: str
    after: str
    is_percent: bool


def shown(number: float, number_format: str = "") -> str:
    """With the format's scale, decimals and unit: 465312000 under `#,##0.0,,` is 465.3.

    Digits are not grouped or padded, and a negative has a minus, so that no reader can mistake the number.
    """
    # Fifteen digits are what a spreadsheet shows; the rest is binary noise.
    value = Decimal(f"{number:.15g}")
    if not value.is_finite() or not (section := _section_for(value, _sections(number_format))):
        return f"{value.normalize():f}"
    size, digits = abs(value).scaleb(2 * section.is_percent), section.digits
    if digits.lower() == "general":
        text = f"{size.normalize():f}"
    else:
        # Each comma at the end of the digits, or before the point, divides by a thousand.
        whole, _, fraction = digits.partition(".")
        thousands = sum(len(part) - len(part.rstrip(",")) for part in (whole, fraction))
        size = size.scaleb(-3 * thousands).quantize(Decimal(1).scaleb(-len(fraction.strip(","))), context=_EXACT)
        text = f"{size.normalize():f}".zfill(len(whole) if set(whole) == {"0"} else 0)
    return f"{'-' * bool(value < 0 and size)}{section.before}{text}{section.after}"


def is_date_format(number_format: str) -> bool:
    return any(token.lower() in ("y", "d") for token in _TOKEN.findall(number_format[:_LONGEST_FORMAT]))


def _section_for(value: Decimal, sections: list[_Section]) -> _Section | None:
    if any(section.condition for section in sections):
        fitting = (s for s in sections if not s.condition or _COMPARISONS[s.condition[0]](value, s.condition[1]))
        sections = list(fitting)
    return sections[0] if sections and sections[0].digits else None


@lru_cache(maxsize=512)
def _sections(number_format: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format[:_LONGEST_FORMAT]):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return list(map(_section, parts))


def _section(tokens: list[str]) -> _Section:
    """Without digits for what is no plain number: a fraction, an exponent, a telephone number or a hidden value."""
    stated = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    condition = (stated[1], Decimal(stated[2])) if stated else None
    places = [at for at, token in enumerate(tokens) if token.lower() == "general" or re.match(r"\.?[#0?]", token)]
    if len(places) != 1:
        return _Section(condition, "", "", "", False)
    before, after = ("".join(map(_literal, side)) for side in (tokens[: places[0]], tokens[places[0] + 1 :]))
    before, after = before.strip(" ()+-"), after.rstrip(" )").replace(" %", "%")
    if sign := _CURRENCY_SIGN.fullmatch(after.strip()):
        before, after = sign[0] + before, ""
    elif len(before) == len("CHF") and before.isalpha():
        before, after = "", f"{after} {before}"
    return _Section(condition, tokens[places[0]], before, after, "%" in tokens)


def _literal(token: str) -> str:
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*" else token.strip('"').removeprefix("\\")
