"""`/v1/chat/completions`. Steps go to `reasoning_content`, so that `content` holds only the checked answer."""

import asyncio
import json
import time
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any, NamedTuple

from fastapi import APIRouter, Request

from briefroom.api.access import Owner, Service, TheService
from briefroom.api.conversations import Conversation, Turn
from briefroom.api.errors import ApiError
from briefroom.api.housekeeping import housekeeping_reply
from briefroom.api.schemas import EVENT_STREAM, Answer, ChatCompletion, ChatRequest, ChatUsage, Choice
from briefroom.api.streams import EventStream, frame, while_connected
from briefroom.document.writing import escape
from briefroom.models import BriefroomError, Depth, RunEnded, TaskResult, Usage
from briefroom.progress import question_text, step_text
from briefroom.reports.labels import label
from briefroom.store.journal import RunRecord
from briefroom.text.languages import request_language

MODELS: dict[str, Depth] = {"briefroom": "standard", "briefroom-quick": "quick", "briefroom-thorough": "thorough"}

router = APIRouter(tags=["Chat"])


@router.post("/chat/completions", response_model=ChatCompletion, responses={200: {"content": EVENT_STREAM}})
async def create_chat_completion(
    body: ChatRequest, request: Request, service: TheService, owner: Owner
) -> ChatCompletion | EventStream:
    """Do the task in the last message. A question is an ordinary reply, which the next message answers.

    Closing the connection stops the run.
    """
    if (text := housekeeping_reply(body.messages)) is not None:
        reply = Reply(body.model, uuid.uuid4().hex, _without_run(text))
    else:
        conversation = await asyncio.to_thread(Conversation, service, owner, body)
        turn = await conversation.begin(MODELS.get(body.model, "standard"))
        reply = Reply(body.model, f"{turn.run.id}-{turn.start}", _follow(service, conversation, turn))
    if body.stream:
        return EventStream(reply.chunks(with_usage=bool(body.stream_options and body.stream_options.include_usage)))
    return await while_connected(request.receive, reply.whole())


class Outcome(NamedTuple):
    content: str
    result: TaskResult
    usage: ChatUsage


class Reply:
    def __init__(self, model: str, reply_id: str, steps_then_outcome: AsyncGenerator[str | Outcome]) -> None:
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


async def _follow(service: Service, conversation: Conversation, turn: Turn) -> AsyncGenerator[str | Outcome]:
    run, ended = turn.run, None
    try:
        async with aclosing(service.runner.follow(run.scope.owner, run.id, turn.start)) as events:
            async for event in events:
                if isinstance(event, RunEnded):
                    ended = event
                    break
                if text := step_text(event):
                    yield f"{text}\n"
    finally:
        if not ended:
            with suppress(BriefroomError):
                await service.runner.cancel(run.scope.owner, run.id)
    if not ended or ended.result.status == "cancelled":
        raise ApiError(409, "run_cancelled", f"Run {run.id} was stopped before it had an answer.")
    if ended.result.status == "failed":
        raise ApiError(502, "run_failed", f"{ended.result.answer} (run {run.id})")
    content = content_of(ended.result, run)
    await asyncio.to_thread(conversation.note_reply, content, ended)
    yield Outcome(content, ended.result, ChatUsage.between(turn.spent_before, ended.result.usage))


async def _without_run(text: str) -> AsyncGenerator[str | Outcome]:
    result = TaskResult(run_id="", session_id="", status="completed", answer=text)
    yield Outcome(text, result, ChatUsage.between(Usage(), Usage()))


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
