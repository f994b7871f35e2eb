"""The Chat Completions wire format."""

from briefroom.llm.endpoint import Abilities
from briefroom.llm.messages import FILTERED, Json, ModelMessage, ModelReply, ModelRequest, ToolSpec, to_json
from briefroom.models import ToolCall

_ECHOED_TEXT = ("reasoning_content",)
_ECHOED_WHOLE = ("extra_content", "thought_signature")
# What Gemini takes in place of a signature, on a call that it did not make as one.
_NO_SIGNATURE = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}


def build_body(request: ModelRequest, abilities: Abilities, max_tokens: int | None) -> Json:
    body: Json = {"messages": [_message(message, abilities) for message in request.messages]}
    if request.tools:
        body["tools"] = [{"type": "function", "function": _function(tool, abilities)} for tool in request.tools]
        named = {"type": "function", "function": {"name": request.choice}}
        body["tool_choice"] = request.choice if request.choice in ("auto", "required") else named
    if request.reply_schema:
        schema = {"name": request.reply_name, "schema": request.reply_schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if max_tokens:
        body["max_completion_tokens" if "max_tokens" in abilities.refused else "max_tokens"] = max_tokens
    if abilities.reasoning_off:
        body["reasoning_effort"] = "none"
    if "stream" not in abilities.refused:
        body["stream_options"] = {"include_usage": True}
    return body


def _function(tool: ToolSpec, abilities: Abilities) -> Json:
    function: Json = {"name": tool.name, "description": tool.description}
    if not abilities.type_lists:
        return function | {"parameters": tool.plain_parameters}
    return function | {"parameters": tool.parameters} | ({} if "strict" in abilities.refused else {"strict": True})


def _message(message: ModelMessage, abilities: Abilities) -> Json:
    if message.answers:
        return {"role": "tool", "tool_call_id": message.answers.id, "content": message.text}
    echo = {key: message.echo[key] for key in _ECHOED_TEXT + _ECHOED_WHOLE if key in message.echo}
    wire: Json = {"role": message.role, "content": message.text or (None if message.calls else "")}
    if message.calls:
        extras = {} if "extra_content" in abilities.refused else message.echo.get("calls", {})
        if abilities.wants_signatures and "0" not in extras:
            extras = {"0": _NO_SIGNATURE}
        wire["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            | extras.get(str(index), {})
            for index, call in enumerate(message.calls)
        ]
    return wire | {key: value for key, value in echo.items() if key not in abilities.refused}


class ChatReader:
    """Builds a reply from stream chunks, or from one whole response."""

    def __init__(self) -> None:
        self.reply = ModelReply()
        self._by_index: dict[int, int] = {}

    def add(self, chunk: Json) -> None:
        reply = self.reply
        reply.fingerprint = chunk.get("system_fingerprint") or reply.fingerprint
        if usage := chunk.get("usage"):
            reply.prompt_tokens = int(usage.get("prompt_tokens") or 0)
            reply.completion_tokens = int(usage.get("completion_tokens") or 0)
        for choice in (chunk.get("choices") or [])[:1]:
            whole = "delta" not in choice
            self._add_delta(choice.get("message" if whole else "delta") or {}, whole)
            reply.finished |= whole or bool(choice.get("finish_reason"))
            reply.cut_off |= choice.get("finish_reason") == "length"
            if choice.get("finish_reason") == "content_filter":
                reply.declined = reply.declined or FILTERED

    def _add_delta(self, delta: Json, whole: bool) -> None:
        reply = self.reply
        content = delta.get("content") or ""
        reply.declined += delta.get("refusal") or ""
        reply.text += content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)
        for key in _ECHOED_TEXT:
            if isinstance(delta.get(key), str):
                reply.echo[key] = reply.echo.get(key, "") + delta[key]
        reply.echo |= {key: delta[key] for key in _ECHOED_WHOLE if delta.get(key)}
        for part in delta.get("tool_calls") or []:
            self._add_call(part, whole)

    def _add_call(self, part: Json, whole: bool) -> None:
        function = part.get("function") or {}
        slot = None if whole else self._slot_of(part, function)
        if slot is None:
            slot = len(self.reply.calls)
            self.reply.calls.append(ToolCall(id=part.get("id") or "", name="", arguments=""))
        if part.get("index") is not None:
            self._by_index[part["index"]] = slot
        call, arguments = self.reply.calls[slot], function.get("arguments") or ""
        call.name = call.name or (function.get("name") or "").removeprefix("functions.")
        call.arguments += arguments if isinstance(arguments, str) else to_json(arguments)
        if extras := {key: part[key] for key in _ECHOED_WHOLE if part.get(key)}:
            self.reply.echo.setdefault("calls", {})[str(slot)] = extras

    def _slot_of(self, part: Json, function: Json) -> int | None:
        """Which call a delta continues. Some servers send no index, or index 0 for every call."""
        calls = self.reply.calls
        if part.get("index") is not None:
            slot = self._by_index.get(part["index"])
            is_another = slot is not None and function.get("name") and part.get("id") not in (None, "", calls[slot].id)
            return None if is_another else slot
        if part.get("id"):
            return next((slot for slot, call in enumerate(calls) if call.id == part["id"]), None)
        return len(calls) - 1 if calls and not function.get("name") else None
