"""Pydantic's JSON schemas, cut down to what every server takes."""

from pydantic import BaseModel

from briefroom.llm.messages import Json, ToolSpec

_PORTABLE = ("type", "enum", "description")
_BOUNDS = ("maxLength", "maxItems", "minItems")


def tool_spec(name: str, arguments: type[BaseModel]) -> ToolSpec:
    schema = arguments.model_json_schema()
    fields = schema.get("properties", {})
    strict = _object({key: _property(value, _PORTABLE) for key, value in fields.items()}, list(fields))
    bounded = {key: _property(value, ("type", "enum", *_BOUNDS)) for key, value in fields.items()}
    return ToolSpec(name, " ".join(schema["description"].split()), strict, _object(bounded, schema.get("required", [])))


def _object(properties: Json, required: list[str]) -> Json:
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
