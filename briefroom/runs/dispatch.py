"""Running one reply's calls: reading ones together, then writing ones in order, then the one that ends the task."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from pydantic import ValidationError

from briefroom.gateway import tracing
from briefroom.llm.parsing import parse_object
from briefroom.models import BriefroomError, SourceError, ToolCall, ToolFinished, ToolResult, ToolStarted, Usage
from briefroom.store.database import StoreError
from briefroom.store.journal import TakenOverError
from briefroom.task import WaitForUser
from briefroom.tool_schemas import (
    TOOLS,
    ListDirectory,
    ReadLocalFile,
    SearchWorkspace,
    WebSearch,
    explain,
    phase_of,
)
from briefroom.tools.context import Context
from briefroom.transcript import Transcript, arguments_of

MAX_CALLS_A_REPLY = 16
_READING_FILES = (ReadLocalFile.name, ListDirectory.name, SearchWorkspace.name)

log = logging.getLogger(__name__)


async def run_calls(context: Context) -> AsyncGenerator[ToolStarted | ToolFinished]:
    """Every call that has no result yet gets one. Raises `WaitForUser` when one needs the user's word first."""
    calls = context.transcript.unanswered
    reading = [call for call in calls if phase_of(call) == "read"]
    in_order = sorted((call for call in calls if call not in reading), key=lambda call: phase_of(call) == "end")
    for batch in [reading, *([call] for call in in_order)]:
        async with aclosing(_run_together(batch, context)) as events:
            async for event in events:
                yield event


async def _run_together(calls: list[ToolCall], context: Context) -> AsyncGenerator[ToolStarted | ToolFinished]:
    for call in calls:
        yield ToolStarted(call=call)
    running = [asyncio.create_task(_run(call, context)) for call in calls]
    waiting = None
    try:
        for next_done in asyncio.as_completed(running):
            try:
                finished = await next_done
            except WaitForUser as wait:
                waiting = waiting or wait
            else:
                yield finished
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
    if waiting:
        raise waiting


async def _run(call: ToolCall, context: Context) -> ToolFinished:
    started, known_notices = time.monotonic(), len(context.task.notices)
    name = call.name if call.name in TOOLS else "unknown"
    attributes: tracing.Attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.id": call.id,
    }
    with tracing.span(context.task, f"execute_tool {name}", attributes):
        if not (result := _refusal(call, context)):
            call, result = await _execute_corrected(call, replace(context, call_id=call.id))
        attributes["error.type"] = None if result.outcome == "ok" else result.outcome
        # Masking does not make a private file public, so a run that has seen one traces no more text.
        if not (result.private or context.holds_private):
            attributes |= {"gen_ai.tool.call.arguments": call.arguments, "gen_ai.tool.call.result": result.summary}
    notes = [f"Note: {notice}" for notice in context.task.notices[known_notices:] if notice not in result.text]
    result.text = "\n".join([result.text, *notes])
    usage = context.model.connection.take_usage() if context.model else Usage()
    return ToolFinished(call=call, result=result, seconds=round(time.monotonic() - started, 3), usage=usage)


async def _execute_corrected(call: ToolCall, context: Context) -> tuple[ToolCall, ToolResult]:
    """Corrections become the whole draft again, so that the journal holds what was really written."""
    from briefroom.tools.repair import with_corrections

    try:
        call = with_corrections(call, context.transcript)
    except BriefroomError as error:
        return call, _error(str(error))
    return call, await _execute(call, context)


async def _execute(call: ToolCall, context: Context) -> ToolResult:
    # The tools are most of the program, and the first request to the model does not wait for their import.
    from briefroom.executors import EXECUTORS

    if call.name not in TOOLS:
        return _error(f"There is no tool named {call.name[:60]}. The tools are: {', '.join(TOOLS)}.")
    if (arguments := parse_object(call.arguments or "{}")) is None:
        return _error("The arguments were cut off or are not JSON, so nothing was done. Send the call again.")
    try:
        validated = TOOLS[call.name].model_validate(arguments)
    except ValidationError as error:
        return _error(f"Invalid arguments: {explain(error)}")
    try:
        return await EXECUTORS[call.name](validated, context)
    except (WaitForUser, StoreError, TakenOverError):
        raise
    except BriefroomError as error:
        if isinstance(error, SourceError):
            context.task.notice(str(error))
        return _error(str(error))
    except Exception as error:
        log.exception("The tool %s failed", call.name)
        context.task.notice(f"{call.name} failed with an internal error ({type(error).__name__}); --verbose shows it.")
        return _error(f"The tool failed: {type(error).__name__}.")


def _refusal(call: ToolCall, context: Context) -> ToolResult | None:
    transcript = context.transcript
    this_round = transcript.rounds[-1]
    if phase_of(call) == "end":
        if transcript.answer:
            return _error("The task has already ended.")
        if any(phase_of(other) == "write" and r.outcome in ("error", "repair") for other, r in this_round.finished):
            return _error("The task is not finished: a write in this reply failed or came back for repair.")
        return None
    if this_round.calls.index(call) >= MAX_CALLS_A_REPLY:
        return _error(f"A reply may make at most {MAX_CALLS_A_REPLY} calls.")
    if _is_repeat(call, transcript):
        text = "You already made this very call, and its result stands above. Use that, or do something else."
        return ToolResult(text=text, summary="Not repeated", outcome="repeated")
    limit = context.task.settings.execution.max_searches_total
    if call.name == WebSearch.name and _searches_before(call, transcript) >= limit:
        text = f"The budget of {limit} searches is spent. Finish with what you have."
        return ToolResult(text=text, summary="The search budget is spent", outcome="over_budget")
    return None


def _is_repeat(call: ToolCall, transcript: Transcript) -> bool:
    """The same call was made before, and no other change to a file lies between the two."""
    results = {done.id: result for done, result in transcript.finished}
    calls = [other for past in transcript.rounds for other in past.calls]
    depends_on_files = phase_of(call) == "write" or call.name in _READING_FILES
    for earlier in reversed(calls[: calls.index(call)]):
        result = results.get(earlier.id)
        if _fingerprint(earlier) == _fingerprint(call) and (not result or result.outcome != "repeated"):
            return phase_of(call) == "read" or (result is not None and result.outcome == "ok")
        if depends_on_files and result and phase_of(earlier) == "write" and result.outcome == "ok":
            return False
    return False


def _fingerprint(call: ToolCall) -> str:
    arguments = {key: value for key, value in arguments_of(call).items() if value is not None}
    if isinstance(arguments.get("query"), str):
        arguments["query"] = sorted(arguments["query"].casefold().split())
    return f"{call.name} {json.dumps(arguments, sort_keys=True)}"


def _searches_before(call: ToolCall, transcript: Transcript) -> int:
    searches = [other for past in transcript.rounds for other in past.calls if other.name == WebSearch.name]
    return len({_fingerprint(other) for other in searches[: searches.index(call)] if arguments_of(other).get("query")})


def _error(message: str) -> ToolResult:
    return ToolResult(text=f"Error: {message}", summary=message, outcome="error")
