"""Reading config.yaml, prompts.yaml and .env as editors really save them."""

import io
import re
from pathlib import Path
from typing import Any

import yaml
from dotenv.parser import parse_stream

from briefroom.models import InputError
from briefroom.text.encoding import decode

MAX_BYTES = 1_000_000
MAX_NESTING = 20
_CURLY_QUOTED = re.compile(r"^([^#\n]*?(?:[:=-][ \t]*))[“„‘]([^\n'“”‘’]*)[”“’][ \t]*$", re.MULTILINE)
# Text that is pasted from a chat or a web page brings these along.
_CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)
_SPACE_AFTER_KEY = re.compile(r"^([ \t\xa0]*+(?:[\w.]++:|-))[\xa0\t][ \xa0\t]*", re.MULTILINE)
# In double quotes, the \t of "C:\templates" would be a tab.
_WINDOWS_PATH = re.compile(r"""^([ \t]*+[\w.]++[ \t]*+[:=][ \t]*+)"([A-Za-z]:\\(?!\\)[^"'\n]*+)\"""", re.MULTILINE)


def read_yaml(path: Path, charset: str = "") -> dict[str, Any]:
    text = _read(path, charset)
    text = re.sub(r"^[ \t\xa0]+", lambda indent: "".join(" " for _ in indent[0].expandtabs(2)), text, flags=re.M)
    try:
        _refuse_deep_nesting(text, path)
        # Every scalar stays text until its setting's type is known, so "NO" and "007" survive as terms.
        content = yaml.load(text, Loader=_TextLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f", line {mark.line + 1}" if mark else ""
        raise InputError(f"{path.name}{where} is not valid YAML: check its indentation, colons and quotes.") from None
    if content and not isinstance(content, dict):
        raise InputError(f"{path.name} must hold lines of the form 'key: value'.")
    return content or {}


def read_env(path: Path) -> dict[str, str]:
    text = re.sub(r"^[ \t]*(?:set[ \t]+|\$env:)", "", _read(path), flags=re.MULTILINE | re.IGNORECASE)
    values = {}
    for line in parse_stream(io.StringIO(text)):
        if line.error:
            raise InputError(f"{path.name}, line {line.original.line} is not of the form NAME=value.")
        if line.key and line.value:
            values[line.key.upper()] = line.value
    return values


class _TextLoader(yaml.BaseLoader):
    def construct_scalar(self, node: Any) -> Any:
        return None if not node.style and node.value in ("", "~", "null") else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                line = key.start_mark.line + 1
                raise InputError(f"'{key.value}' stands twice in the YAML file (line {line}); join the two.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _refuse_deep_nesting(text: str, path: Path) -> None:
    depth = 0
    for event in yaml.parse(text, Loader=_TextLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_NESTING:
            raise InputError(f"{path.name} is nested more than {MAX_NESTING} levels deep.")


def _read(path: Path, charset: str = "") -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path.name} is larger than 1 MB, the limit for a settings file.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    text = re.sub(r"\r\n?", "\n", decode(data, charset)).rstrip("\x1a")
    if text.lstrip().startswith("```"):
        text = _CODE_FENCE.sub("", text)
    text = _SPACE_AFTER_KEY.sub(r"\1 ", text)
    return _WINDOWS_PATH.sub(r"\1'\2'", _CURLY_QUOTED.sub(r"\1'\2'", text))
