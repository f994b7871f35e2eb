"""`/v1/chat/completions`. Steps go to `reasoning_content`, so that `content` holds only the checked answer."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any

from fastapi import APIRouter, Request

from briefroom.api.access import Owner, Service, TheService
from briefroom.api.conversations import Conversation, Turn
from briefroom.api.errors import ApiError
from briefroom.api.schemas import EVENT_STREAM, Answer, ChatCompletion, ChatRequest, ChatUsage, Choice
from briefroom.api.streams import EventStream, frame, while_connected
from briefroom.languages import request_language
from briefroom.models import BriefroomError, Depth, RunEnded, TaskResult
from briefroom.progress import question_text, step_text
from briefroom.reports.labels import label
from briefroom.reports.markdown import escape
from briefroom.store.journal import RunRecord

MODELS: dict[str, Depth] = {"briefroom": "standard", "briefroom-quick": "quick", "briefroom-thorough": "thorough"}

router = APIRouter(tags=["Chat"])


@router.post("/chat/completions", response_model=ChatCompletion, responses={200: {"content": EVENT_STREAM}})
async def create_chat_completion(
    body: ChatRequest, request: Request, service: TheService, owner: Owner
) -> ChatCompletion | EventStream:
    """Do the task in the last message. A question is an ordinary reply, which the next message answers.

    Closing the connection stops the run.
    """
    conversation = await asyncio.to_thread(Conversation, service, owner, body)
    reply = Reply(service, conversation, await conversation.begin(MODELS.get(body.model, "standard")), body.model)
    if body.stream:
        return EventStream(reply.chunks(with_usage=bool(body.stream_options and body.stream_options.include_usage)))
    return await while_connected(request.receive, reply.whole())


class Reply:
    def __init__(self, service: Service, conversation: Conversation, turn: Turn, model: str) -> None:
        self._runner, self._conversation, self._turn = service.runner, conversation, turn
        self._heading: dict[str, Any] = {
            "id": f"chatcmpl-{turn.run.id}-{turn.start}",
            "created": int(time.time()),
            "model": model,
        }

    async def whole(self) -> ChatCompletion:
        steps = []
        async with aclosing(self._steps_then_result()) as items:
            while isinstance(item := await anext(items), str):
                steps.append(item)
        message = Answer(content=content_of(item, self._turn.run), reasoning_content="".join(steps))
        usage = ChatUsage.between(self._turn.spent_before, item.usage)
        return ChatCompletion(**self._heading, choices=[Choice(message=message)], usage=usage, briefroom=item)

    async def chunks(self, *, with_usage: bool) -> AsyncGenerator[str]:
        def chunk(delta: dict[str, str] | None, finish_reason: str | None = None, **more: Any) -> str:
            choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
            return frame(json.dumps({**self._heading, "object": "chat.completion.chunk", "choices": choices, **more}))

        yield chunk({"role": "assistant"})
        async with aclosing(self._steps_then_result()) as items:
            while isinstance(item := await anext(items), str):
                yield chunk({"reasoning_content": item})
        yield chunk({"content": content_of(item, self._turn.run)})
        yield chunk({}, "stop", briefroom=item.model_dump(mode="json"))
        if with_usage:
            yield chunk(None, usage=ChatUsage.between(self._turn.spent_before, item.usage).model_dump())
        yield frame("[DONE]")

    async def _steps_then_result(self) -> AsyncGenerator[str | TaskResult]:
        run, ended = self._turn.run, None
        try:
            async with aclosing(self._runner.follow(run.scope.owner, run.id, self._turn.start)) as events:
                async for event in events:
                    if isinstance(event, RunEnded):
                        ended = event
                        break
                    if text := step_text(event):
                        yield f"{text}\n"
        finally:
            if not ended:
                with suppress(BriefroomError):
                    await self._runner.cancel(run.scope.owner, run.id)
        if not ended or ended.result.status == "cancelled":
            raise ApiError(409, "run_cancelled", f"Run {run.id} was stopped before it had an answer.")
        if ended.result.status == "failed":
            raise ApiError(502, "run_failed", f"{ended.result.answer} (run {run.id})")
        await asyncio.to_thread(self._conversation.note_reply, content_of(ended.result, run), ended)
        yield ended.result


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
