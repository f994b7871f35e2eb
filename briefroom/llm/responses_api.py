"""The Responses wire format, for models that refuse tools on Chat Completions."""

from collections.abc import Iterator

from briefroom.gateway import TransientError
from briefroom.llm.endpoint import Abilities
from briefroom.llm.messages import FILTERED, Json, ModelMessage, ModelReply, ModelRequest
from briefroom.models import ToolCall


def build_body(request: ModelRequest, abilities: Abilities, max_tokens: int | None) -> Json:
    # Nothing is stored at the provider, so its reasoning comes back encrypted and is replayed.
    body: Json = {
        "input": [item for message in request.messages for item in _items(message)],
        "store": False,
        "include": ["reasoning.encrypted_content"],
    }
    if request.tools:
        strict = "strict" not in abilities.refused
        body["tools"] = [
            {"type": "function", "name": tool.name, "description": tool.description, "parameters": tool.parameters}
            | {"strict": strict}
            for tool in request.tools
        ]
        named = {"type": "function", "name": request.choice}
        body["tool_choice"] = request.choice if request.choice in ("auto", "required") else named
    if request.reply_schema:
        form = {"type": "json_schema", "name": request.reply_name, "schema": request.reply_schema, "strict": False}
        body["text"] = {"format": form}
    if max_tokens:
        body["max_output_tokens"] = max_tokens
    return body


def _items(message: ModelMessage) -> Iterator[Json]:
    if message.answers:
        yield {"type": "function_call_output", "call_id": message.answers.id, "output": message.text}
        return
    yield from message.echo.get("reasoning_items", [])
    if message.text:
        yield {"role": message.role, "content": message.text}
    for call in message.calls:
        yield {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments}


class ResponsesReader:
    """Builds a reply from stream events, or from one whole response."""

    def __init__(self) -> None:
        self.reply = ModelReply()
        self._done_items: list[Json] = []

    def add(self, event: Json) -> None:
        match event.get("type"):
            case "response.output_text.delta":
                self.reply.text += event["delta"]
            case "response.output_item.added" if event["item"]["type"] == "function_call":
                self.reply.calls.append(_call(event["item"]))
            case "response.function_call_arguments.delta" if self.reply.calls:
                self.reply.calls[-1].arguments += event["delta"]
            case "response.output_item.done":
                self._done_items.append(event["item"])
            case "response.completed" | "response.incomplete":
                self._finish(event["response"])
            case "response.failed" | "error":
                raise TransientError("The model server reported a failure in the middle of its reply.")
            case None:
                self._finish(event)

    def _finish(self, response: Json) -> None:
        items, usage = response.get("output") or self._done_items, response.get("usage") or {}
        parts = [part for item in items if item["type"] == "message" for part in item["content"]]
        reasoning = [item for item in items if item["type"] == "reasoning" and item.get("encrypted_content")]
        is_filtered = (response.get("incomplete_details") or {}).get("reason") == "content_filter"
        self.reply = ModelReply(
            text="".join(part.get("text") or "" for part in parts),
            calls=[_call(item) for item in items if item["type"] == "function_call"],
            echo={"reasoning_items": reasoning} if reasoning else {},
            finished=True,
            cut_off=response.get("status") == "incomplete",
            declined=FILTERED if is_filtered else "".join(part.get("refusal") or "" for part in parts),
            prompt_tokens=usage.get("input_tokens") or 0,
            completion_tokens=usage.get("output_tokens") or 0,
        )


def _call(item: Json) -> ToolCall:
    return ToolCall(id=item.get("call_id") or "", name=item["name"], arguments=item.get("arguments") or "")
