"""Headings, labels and dates in each language. The wording is in the TOML files beside this one."""

import tomllib
from datetime import date
from functools import cache
from importlib.resources import files

from briefroom.text.languages import LANGUAGES, supported_language

SWOT = ("strengths", "weaknesses", "opportunities", "threats")

_DATE_PATTERNS = {
    "en": {"day": "d MMM y", "month": "MMM y"},
    "de": {"day": "d. MMMM y", "month": "MMMM y"},
    "ru": {"day": "d MMMM y 'г.'", "month": "LLLL y 'г.'"},
    "fr": {"day": "d MMMM y", "month": "MMMM y"},
    "es": {"day": "d 'de' MMMM 'de' y", "month": "MMMM 'de' y"},
}


def label(key: str, language: str, /, **values: object) -> str:
    """The label with its placeholders filled. A language that has no labels gets the English ones."""
    text = labels_of(language)[key]
    return text.format(**values) if values else text


def in_every_language(key: str) -> list[str]:
    return [label(key, language) for language in LANGUAGES]


def write_date(day: date, language: str, precision: str = "day") -> str:
    """`precision` is "day", "month" or "year"."""
    from babel.dates import format_date

    code = supported_language(language)
    return str(day.year) if precision == "year" else format_date(day, _DATE_PATTERNS[code][precision], locale=code)


@cache
def labels_of(language: str) -> dict[str, str]:
    return tomllib.loads(files(__name__).joinpath(f"{supported_language(language)}.toml").read_text(encoding="utf-8"))
