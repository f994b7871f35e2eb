"""Requests, tools and replies in a form that belongs to no one API."""

import json
import secrets
import string
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import BaseModel

from briefroom.models import ToolCall

Json = dict[str, Any]

FILTERED = "its provider's content filter stopped the reply."

_PORTABLE = ("type", "enum", "description")
_BOUNDS = ("maxLength", "maxItems", "minItems")


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def new_call_id() -> str:
    """Nine letters and digits, the only form that every server takes."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(9))


@dataclass(frozen=True)
class ModelMessage:
    role: Literal["system", "user", "assistant", "tool"]
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    answers: ToolCall | None = None
    """For a tool message, the call whose result it is."""
    echo: Json = field(default_factory=dict)
    kept_tail: int = 0
    """How many characters at the end of the text must survive shortening."""

    @property
    def size(self) -> int:
        return len(self.text) + sum(len(call.name) + len(call.arguments) for call in self.calls) + 16


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: Json
    """A schema that passes OpenAI's strict rules."""
    grammar: Json
    """The same with bounds on length, which keep a small model from rambling where the server enforces them."""

    @property
    def plain_parameters(self) -> Json:
        """For a server that takes no list of types: an optional argument is left out instead of being null."""

        def plain(schema: Json) -> Json:
            choices = {"enum": list(filter(None, schema["enum"]))} if "enum" in schema else {}
            return schema | choices | ({"type": schema["type"][0]} if isinstance(schema["type"], list) else {})

        properties = {name: plain(schema) for name, schema in self.parameters["properties"].items()}
        return {"type": "object", "properties": properties, "required": self.grammar["required"]}

    @property
    def signature(self) -> str:
        def argument(name: str, schema: Json) -> str:
            choices = "|".join(filter(None, schema.get("enum", [])))
            mark = ("[]" if "array" in schema["type"] else "") + ("?" if "null" in schema["type"] else "")
            return f"{name}{mark}" + (f"={choices}" if choices else "")

        arguments = ", ".join(argument(*item) for item in self.parameters["properties"].items())
        return f"{self.name}({arguments}): {self.description}"


@dataclass(frozen=True)
class ModelRequest:
    messages: tuple[ModelMessage, ...]
    tools: tuple[ToolSpec, ...] = ()
    choice: str = "auto"
    """`auto`, `required`, or the name of the tool to force."""
    reply_schema: Json | None = None
    reply_name: str = "reply"

    @property
    def tools_size(self) -> int:
        return sum(len(to_json(tool.parameters)) + len(tool.name) + len(tool.description) + 60 for tool in self.tools)


@dataclass
class ModelReply:
    """Filled in as the stream arrives."""

    text: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    echo: Json = field(default_factory=dict)
    finished: bool = False
    cut_off: bool = False
    declined: str = ""
    """Why the model or its provider gave no answer."""
    fingerprint: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0


def as_plain_text(messages: tuple[ModelMessage, ...]) -> tuple[ModelMessage, ...]:
    """The conversation for a server that knows no tools: calls and results become text, and roles alternate."""
    plain: list[ModelMessage] = []
    for message in messages:
        if message.answers:
            message = ModelMessage("user", f"Result of {message.answers.name}:\n{message.text}")
        elif message.calls:
            calls = ",".join(f'{{"tool":"{call.name}","arguments":{call.arguments}}}' for call in message.calls)
            message = ModelMessage("assistant", f'{{"calls":[{calls}]}}')
        if plain and plain[-1].role == message.role:
            plain[-1] = replace(plain[-1], text=f"{plain[-1].text}\n\n{message.text}")
        else:
            plain.append(message)
    return tuple(plain)


def without_system_role(messages: tuple[ModelMessage, ...]) -> tuple[ModelMessage, ...]:
    """Some chat templates, such as Gemma's, know no system message, so its text opens the user's first one."""
    system, first, *rest = messages
    return (replace(first, text=f"{system.text}\n\n{first.text}"), *rest)


def tool_spec(name: str, arguments: type[BaseModel]) -> ToolSpec:
    schema = arguments.model_json_schema()
    fields = schema.get("properties", {})
    strict = closed_object({key: _property(value, _PORTABLE) for key, value in fields.items()})
    bounded = {key: _property(value, ("type", "enum", *_BOUNDS)) for key, value in fields.items()}
    return ToolSpec(
        name, " ".join(schema["description"].split()), strict, closed_object(bounded, schema.get("required", []))
    )


def closed_object(properties: Json, required: list[str] | None = None) -> Json:
    required = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _property(schema: Json, keywords: tuple[str, ...]) -> Json:
    options = schema.get("anyOf", [])
    merged = (options[0] if options else {}) | schema
    result = {key: merged[key] for key in keywords if key in merged}
    if "items" in merged:
        result["items"] = _property(merged["items"], keywords)
    if options:
        result["type"] = [result["type"], "null"]
        if "enum" in result:
            result["enum"] = [*result["enum"], None]
    return result
