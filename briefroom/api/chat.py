"""`/v1/chat/completions`. Steps go to `reasoning_content`, so that `content` holds only the checked answer."""

import asyncio
import json
import re
import time
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any, NamedTuple

from fastapi import APIRouter, Request

from briefroom.api.access import Backend, Owner, TheBackend
from briefroom.api.conversations import MessageHistory, RunPosition, text_of
from briefroom.api.errors import ApiError
from briefroom.api.schemas import EVENT_STREAM, Answer, ChatCompletion, ChatRequest, ChatUsage, Choice, Message
from briefroom.api.streams import EventStream, frame, while_connected
from briefroom.document.writing import escape
from briefroom.models import BriefroomError, Depth, RunEnded, TaskResult, Usage
from briefroom.progress import question_text, step_text
from briefroom.reports.labels import label
from briefroom.store.journal import RunRecord
from briefroom.text.languages import request_language
from briefroom.text.sentences import sentences_of

MODELS: dict[str, Depth] = {"briefroom": "standard", "briefroom-quick": "quick", "briefroom-thorough": "thorough"}

router = APIRouter(tags=["Chat"])

INSTRUCTION_CHARACTERS = 600
TITLE_WORDS = 6

_THE_CHAT = r"\b(?:the|this|our|following|above|given)(?: \w+)? (?:chat|conversation)\b(?! (?:with|about|between)\b)"
_ASKS_FOR = {
    "title": r"\b(?:title|a name|headline)\b",
    "tags": r"\btags\b",
    "follow_ups": r"\bfollow[- ]?ups?\b",
    "queries": r"\bsearch quer(?:y|ies)\b",
}
_PASTED_TURN = re.compile(r"^\W{0,4}(?:user|human)\W{0,2}:\W*(.+)", re.IGNORECASE | re.MULTILINE)


@router.post("/chat/completions", response_model=ChatCompletion, responses={200: {"content": EVENT_STREAM}})
async def create_chat_completion(
    body: ChatRequest, request: Request, backend: TheBackend, owner: Owner
) -> ChatCompletion | EventStream:
    """Do the task in the last message. A question is an ordinary reply, which the next message answers.

    Closing the connection stops the run.
    """
    if (text := housekeeping_reply(body.messages)) is not None:
        reply = CompletionWriter(body.model, uuid.uuid4().hex, _without_run(text))
    else:
        conversation = await asyncio.to_thread(MessageHistory, backend, owner, body)
        turn = await conversation.begin(MODELS.get(body.model, "standard"))
        reply = CompletionWriter(body.model, f"{turn.run.id}-{turn.start}", _follow(backend, conversation, turn))
    if body.stream:
        return EventStream(reply.chunks(with_usage=bool(body.stream_options and body.stream_options.include_usage)))
    return await while_connected(request.receive, reply.whole())


class FinalAnswer(NamedTuple):
    content: str
    result: TaskResult
    usage: ChatUsage


class CompletionWriter:
    def __init__(self, model: str, reply_id: str, steps_then_outcome: AsyncGenerator[str | FinalAnswer]) -> None:
        self._items = steps_then_outcome
        self._heading: dict[str, Any] = {"id": f"chatcmpl-{reply_id}", "created": int(time.time()), "model": model}

    async def whole(self) -> ChatCompletion:
        steps = []
        async with aclosing(self._items) as items:
            while isinstance(item := await anext(items), str):
                steps.append(item)
        choice = Choice(message=Answer(content=item.content, reasoning_content="".join(steps)))
        return ChatCompletion(**self._heading, choices=[choice], usage=item.usage, briefroom=item.result)

    async def chunks(self, *, with_usage: bool) -> AsyncGenerator[str]:
        def chunk(delta: dict[str, str] | None, finish_reason: str | None = None, **more: Any) -> str:
            choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
            return frame(json.dumps({**self._heading, "object": "chat.completion.chunk", "choices": choices, **more}))

        yield chunk({"role": "assistant"})
        async with aclosing(self._items) as items:
            while isinstance(item := await anext(items), str):
                yield chunk({"reasoning_content": item})
        yield chunk({"content": item.content})
        yield chunk({}, "stop", briefroom=item.result.model_dump(mode="json"))
        if with_usage:
            yield chunk(None, usage=item.usage.model_dump())
        yield frame("[DONE]")


async def _follow(
    backend: Backend, conversation: MessageHistory, turn: RunPosition
) -> AsyncGenerator[str | FinalAnswer]:
    run, ended = turn.run, None
    try:
        async with aclosing(backend.runner.follow(run.scope.owner, run.id, turn.start)) as events:
            async for event in events:
                if isinstance(event, RunEnded):
                    ended = event
                    break
                if text := step_text(event):
                    yield f"{text}\n"
    finally:
        if not ended:
            with suppress(BriefroomError):
                await backend.runner.cancel(run.scope.owner, run.id)
    if not ended or ended.result.status == "cancelled":
        raise ApiError(409, "run_cancelled", f"Run {run.id} was stopped before it had an answer.")
    if ended.result.status == "failed":
        raise ApiError(502, "run_failed", f"{ended.result.answer} (run {run.id})")
    content = content_of(ended.result, run)
    await asyncio.to_thread(conversation.note_reply, content, ended)
    yield FinalAnswer(content, ended.result, ChatUsage.between(turn.spent_before, ended.result.usage))


async def _without_run(text: str) -> AsyncGenerator[str | FinalAnswer]:
    result = TaskResult(run_id="", session_id="", status="completed", answer=text)
    yield FinalAnswer(text, result, ChatUsage.between(Usage(), Usage()))


def content_of(result: TaskResult, run: RunRecord) -> str:
    """Most clients show nothing but this text, so it must itself say when it is partial."""
    if result.question:
        return question_text(result.question)
    if result.status != "partial":
        return result.answer
    banner = f"> **{label('partial_result', run.options.language or request_language(run.request))}**"
    if result.answer.startswith(banner):
        return result.answer
    return f"{banner} {escape(' '.join(result.notices[-1:]))}".rstrip() + f"\n\n{result.answer}"


def housekeeping_reply(messages: list[Message]) -> str | None:
    """The reply to a front end that asks for a title, tags or follow-ups; None if the messages are a task.

    Such a request has the chat pasted in. It is answered here, so that its words reach no search, memory or model.
    """
    last = text_of(messages[-1])
    pasted = _PASTED_TURN.search(last)
    instructions = [last[: pasted.start()] if pasted else last]
    if pasted:
        instructions += [text_of(message) for message in messages if message.role == "system"]
    wanted = next(filter(None, map(_housekeeping_asked_for, instructions)), None)
    earlier = [text_of(message) for message in messages[:-1] if message.role == "user"]
    # Asked with no pasted chat, follow-up questions are the user's own wish.
    has_a_chat = pasted or (wanted == "title" and earlier)
    if not (wanted and has_a_chat):
        return None
    if wanted != "title":
        return json.dumps({wanted: []})
    title = " ".join((pasted[1] if pasted else earlier[0]).split()[:TITLE_WORDS]).strip("\"'.,:;?!")[:80]
    return json.dumps({"title": title}, ensure_ascii=False) if '"title"' in last else title


def _housekeeping_asked_for(instruction: str) -> str | None:
    for sentence in map(str.lower, sentences_of(instruction[:INSTRUCTION_CHARACTERS])):
        if re.search(_THE_CHAT, sentence):
            for name, words in _ASKS_FOR.items():
                if re.search(words, sentence):
                    return name
    return None
