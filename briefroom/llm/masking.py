"""Masking what goes to a model, and restoring what comes back."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from briefroom.llm.endpoint import Endpoint
from briefroom.llm.messages import ModelMessage, ModelReply, to_json
from briefroom.llm.parsing import growing_string, parse_object, without_thinking
from briefroom.models import ToolCall

if TYPE_CHECKING:
    from briefroom.privacy.masking import Masker

DRAFT_INTERVAL_SECONDS = 0.1
_DRAFT_ARGUMENTS = ("answer", "content")


def mask_messages(
    messages: tuple[ModelMessage, ...], masker: "Masker | None", endpoint: Endpoint
) -> tuple[ModelMessage, ...]:
    def outgoing(message: ModelMessage, change: Callable[[str], str]) -> ModelMessage:
        if message.role == "system":
            return message
        cut = len(message.text) - message.kept_tail
        start, tail = change(message.text[:cut]), change(message.text[cut:])
        calls = tuple(_with_texts(call, change, unreadable="{}") for call in message.calls)
        # An echo is the model's own words, so it goes back only to the model that said them.
        echo = message.echo if message.echo.get("from") == _echo_origin(endpoint, masker) else {}
        return replace(message, text=start + tail, kept_tail=len(tail), calls=calls, echo=echo)

    # All texts are masked together, so that a name which one of them gives away is hidden in the others.
    texts: dict[str, str] = {}
    plain = tuple(outgoing(message, lambda text: texts.setdefault(text, text)) for message in messages)
    if not masker:
        return plain
    masked = dict(zip(texts, masker.mask_all(list(texts)), strict=True))
    return tuple(outgoing(message, masked.__getitem__) for message in messages)


def restore_reply(reply: ModelReply, masker: "Masker | None", endpoint: Endpoint) -> ModelReply:
    def restore(text: str) -> str:
        clean = _whole_characters(without_thinking(text).replace("\0", ""))
        return masker.restore(clean) if masker else clean

    calls = [_with_texts(call, restore, unreadable=restore(call.arguments)) for call in reply.calls if call.name]
    echo = json.loads(_whole_characters(to_json(reply.echo)))
    echo |= {"from": _echo_origin(endpoint, masker)} if echo else {}
    return replace(reply, text=restore(reply.text).strip(), calls=calls, echo=echo)


class DraftRelay:
    """Passes on the answer so far, a few times a second, with no half placeholder or thinking in it."""

    def __init__(self, on_draft: Callable[[str], None] | None, masker: "Masker | None") -> None:
        self._on_draft = on_draft
        self._masker = masker
        self._next_at = 0.0
        self._last = ""

    def __call__(self, reply: ModelReply) -> None:
        if not self._on_draft or time.monotonic() < self._next_at:
            return
        visible = without_thinking(reply.text)
        drafts = (growing_string(text, _DRAFT_ARGUMENTS) for text in [*(c.arguments for c in reply.calls), visible])
        is_prose = not reply.calls and not visible.lstrip().startswith(("{", "`", "<"))
        draft = without_thinking(next(filter(None, drafts), visible if is_prose else ""))
        draft = self._masker.restore_draft(draft) if self._masker else draft
        if draft and draft != self._last:
            self._last, self._next_at = draft, time.monotonic() + DRAFT_INTERVAL_SECONDS
            self._on_draft(draft)


def _whole_characters(text: str) -> str:
    """Joins a surrogate pair that a stream split between two chunks, and drops half of one."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _echo_origin(endpoint: Endpoint, masker: "Masker | None") -> str:
    return f"{endpoint.identity} {'masked' if masker else 'plain'}"


def _with_texts(call: ToolCall, change: Callable[[str], str], *, unreadable: str) -> ToolCall:
    """Changes the strings inside the arguments, where JSON's escapes can neither hide a term nor be broken."""

    def walk(value: Any) -> Any:
        if isinstance(value, dict):
            return {change(key): walk(item) for key, item in value.items()}
        if isinstance(value, list):
            return [walk(item) for item in value]
        return change(value) if isinstance(value, str) else value

    arguments = parse_object(call.arguments.strip() or "{}")
    try:
        return call.model_copy(update={"arguments": unreadable if arguments is None else to_json(walk(arguments))})
    except RecursionError:
        return call.model_copy(update={"arguments": unreadable})
