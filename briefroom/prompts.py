"""The prompts of prompts.yaml, overridden key by key by the user's own copy."""

import re
from functools import cache
from pathlib import Path

from briefroom import ROOT
from briefroom.models import InputError
from briefroom.settings import Settings
from briefroom.settings.files import read_yaml

_SHIPPED = ROOT / "prompts.yaml"
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


class Prompts:
    """Checks the user's keys and placeholders as it loads, not when a prompt is first needed."""

    def __init__(self, settings: Settings) -> None:
        self._texts = dict(_shipped())
        beside_config = [path.with_name("prompts.yaml") for path in settings.read_from]
        own = settings.prompts or next(
            (p for p in [*beside_config, settings.home / "prompts.yaml"] if p.is_file()), None
        )
        for key, text in _read(own).items() if own and own != _SHIPPED else ():
            if key not in self._texts:
                raise InputError(f"{own} has an unknown prompt, {key}. Known: {', '.join(self._texts)}.")
            allowed = set(_PLACEHOLDER.findall(self._texts[key]))
            if unknown := set(_PLACEHOLDER.findall(text)) - allowed:
                choices = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
                raise InputError(f"The prompt {key} uses {{{min(unknown)}}}, but its placeholders are: {choices}.")
            self._texts[key] = text

    def __call__(self, key: str, **values: object) -> str:
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), self._texts[key]).strip()


@cache
def _shipped() -> dict[str, str]:
    return _read(_SHIPPED, "utf-8")


def _read(path: Path, charset: str = "") -> dict[str, str]:
    texts: dict[str, str] = {}
    for section, entries in read_yaml(path, charset).items():
        if not isinstance(entries, dict) or not all(isinstance(text, str) for text in entries.values()):
            raise InputError(f"In {path.name}, {section} must hold named texts, such as 'template: ...'.")
        texts |= {f"{section}.{name}": text for name, text in entries.items()}
    return texts
