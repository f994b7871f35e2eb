"""The labels of Chainlit's part of the page, in our five languages. The rest are in public/page/translations.js."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

_COLUMNS = ("en", "de", "fr", "es", "ru")


def labels_of(table: Literal["chainlit", "starters"], language: str | None) -> dict[str, str]:
    """`language` is a browser's, such as de-CH. Any but our five gets English."""
    code = (language or "").partition("-")[0].lower()
    return {key: texts[_COLUMNS.index(code) if code in _COLUMNS else 0] for key, texts in _tables()[table].items()}


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))
