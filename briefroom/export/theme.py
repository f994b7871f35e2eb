"""The colours, font and words that the formats share."""

import tomllib
from functools import cache
from importlib.resources import files

from briefroom.document.appendix import INTERNAL_USE
from briefroom.reports.labels import label

FONT, CODE_FONT = "Arial", "Courier New"
COLOURS = {
    "ink": "1F2933",
    "navy": "17365D",
    "teal": "2A9D9A",
    "link": "1F5FA8",
    "muted": "5F6B7A",
    "line": "D5DBE3",
    "tint": "F2F5F9",
    "alert": "A8321A",
    "alert_tint": "FDEBDD",
}


def classification_colour(classification: str) -> str:
    return COLOURS["alert" if classification == INTERNAL_USE else "muted"]


def lightness(digits: str) -> float:
    """Of a colour such as "17365D", from 0 to 255."""
    red, green, blue = bytes.fromhex(digits)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def word(key: str, language: str) -> str:
    """One of the exports' own words, or else a label of the documents."""
    words = _words()
    return words.get(language, words["en"]).get(key) or label(key, language)


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
