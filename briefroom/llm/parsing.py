"""Finding JSON and tool calls in what a model wrote as text."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from briefroom.llm.messages import Json, to_json
from briefroom.models import ToolCall
from briefroom.text.patterns import lazy

_THINK_TAG = lazy(r"<(/?)think(?:ing)?>")
_ACTION = lazy(r"^[ \t*#]*Action\**:[ \t*`]*(\w+)[ \t*`]*\n+[ \t*#]*Action Input\**:\**", re.MULTILINE)
_FINAL_ANSWER = lazy(r"^[ \t*#]*Final Answer\**:\**", re.MULTILINE)
_OBSERVATION = lazy(r"^(?:Observation|Thought|Final Answer):", re.MULTILINE)
_JSON_TOKEN = lazy(r'\\.|["{}]', re.DOTALL)
_NAME_KEYS = ("tool", "name", "action", "tool_name", "function")
_ARGUMENT_KEYS = ("arguments", "args", "parameters", "action_input", "input")
_LIST_KEYS = ("calls", "tool_calls", "actions")


def without_thinking(text: str) -> str:
    """Drops <think> blocks, including one that is still open and one whose opening tag was in the prompt."""
    kept: list[str] = []
    position, thinking, opened = 0, False, False
    for tag in _THINK_TAG.finditer(text):
        if tag[1] and not opened:
            kept.clear()
        elif not thinking:
            kept.append(text[position : tag.start()])
        position, thinking, opened = tag.end(), not tag[1], True
    return "".join(kept) + ("" if thinking else text[position:])


def parse_object(text: str) -> Json | None:
    """One JSON object. Slips are repaired, but not an object that was cut off: half a query is not a query."""
    try:
        value = json.loads(text, strict=False)
    except RecursionError:
        return None
    except ValueError:
        if list(_balanced_objects(text)) != [text.strip()]:
            return None
        import json_repair

        try:
            value = json_repair.loads(text)
        except (ValueError, RecursionError):
            return None
    if isinstance(value, str):
        return parse_object(value) if value.lstrip().startswith("{") else None
    return value if isinstance(value, dict) else None


def find_objects(text: str) -> Iterator[Json]:
    """The JSON objects in prose or code fences."""
    return (value for span in _balanced_objects(text) if (value := parse_object(span)) is not None)


def find_calls(text: str, first_arguments: dict[str, str]) -> list[ToolCall]:
    """Tool calls written as JSON or as Action / Action Input. `first_arguments` maps each tool to its first one."""
    actions = list(_ACTION.finditer(text))
    found = []
    for action, end in zip(actions, [*(later.start() for later in actions[1:]), len(text)], strict=False):
        raw, *imagined = _OBSERVATION.split(text[action.end() : end], maxsplit=1)
        arguments = next(find_objects(raw), None)
        if arguments is None and "{" not in raw:
            first, value = first_arguments.get(action[1]), raw.strip(" \n`\"'")
            arguments = {first: value} if first and value else {}
        found.append((action[1], raw.strip() if arguments is None else to_json(arguments)))
        if imagined:
            break
    if not found:
        found = [call for value in find_objects(text) for call in _calls_in(value, first_arguments)]
    return [ToolCall(id="", name=name, arguments=arguments) for name, arguments in found]


def final_answer(text: str) -> str | None:
    match = _FINAL_ANSWER.search(text)
    return text[match.end() :].strip() if match else None


def growing_string(arguments: str, names: Collection[str]) -> str:
    """The value so far of the first named string in JSON that is still arriving."""
    match = re.search(rf'"(?:{"|".join(names)})"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{{4}}|\\["\\/bfnrt])*+)', arguments)
    text: str = json.loads(f'"{match[1]}"', strict=False) if match else ""
    return text.encode("utf-8", "ignore").decode()


def _balanced_objects(text: str) -> Iterator[str]:
    depth, start, in_string = 0, 0, False
    for token in _JSON_TOKEN.finditer(text):
        if token[0] == '"' and depth:
            in_string = not in_string
        elif token[0] == "{" and not in_string:
            start = start if depth else token.start()
            depth += 1
        elif token[0] == "}" and not in_string and depth:
            depth -= 1
            if not depth:
                yield text[start : token.end()]


def _calls_in(value: Any, known: Collection[str]) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict):
        return
    for key in _LIST_KEYS:
        if isinstance(value.get(key), list):
            yield from (call for item in value[key] for call in _calls_in(item, known))
    if isinstance(value.get("function"), dict):
        value = value["function"]
    name_key = next((key for key in _NAME_KEYS if isinstance(value.get(key), str) and value[key] in known), None)
    if name_key:
        beside_name = {key: item for key, item in value.items() if key != name_key}
        arguments = next((value[key] for key in _ARGUMENT_KEYS if key in value), beside_name)
        yield value[name_key], arguments if isinstance(arguments, str) else to_json(arguments)
