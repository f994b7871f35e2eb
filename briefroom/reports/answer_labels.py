"""The labels of answers and translations, beside those of documents."""

import tomllib
from pathlib import Path

from briefroom.reports import labels

_TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def label(key: str, language: str) -> str:
    return str(_TEXTS.get(language, _TEXTS["en"]).get(key) or labels.label(key, language))
