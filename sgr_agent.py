"""The Schema-Guided Reasoning loop, and ResearchAssistantAgent. `python sgr_agent.py` opens the console chat."""

import asyncio
import logging
import runpy
import uuid
import warnings
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from briefroom.llm.errors import ModelError
from briefroom.logs import current_task
from briefroom.models import (
    LOCAL_OWNER,
    ActionsChosen,
    BriefroomError,
    Event,
    InputError,
    TaskOptions,
    TaskResult,
)
from briefroom.planner import NoAnswerError
from briefroom.runs import endings, intake
from briefroom.runs.dispatch import run_calls
from briefroom.runs.endings import BudgetSpentError, Ending
from briefroom.runs.locks import working_on
from briefroom.runs.run import Listener, Run
from briefroom.settings import Settings, load_settings
from briefroom.store.database import StoreError, open_database
from briefroom.store.journal import Runs, TakenOverError
from briefroom.task import WaitForUser, scope_for, wait_for
from briefroom.tool_schemas import explain

IDLE_ROUNDS = 2

log = logging.getLogger("briefroom.sgr_agent")


async def reason_and_act(run: Run) -> AsyncGenerator[Event]:
    """The loop. Each event is in the journal and the transcript before the loop goes on, so it can start anywhere."""
    transcript = run.transcript
    while True:
        async with aclosing(run_calls(run.context)) as events:
            async for event in events:
                yield event
        if transcript.answer:
            return
        if transcript.needs_reasoning:
            check_budgets(run)
            yield await run.planner.reason()
        async with run.preparing_the_check():
            turn = await run.planner.act(run.show_draft)
        yield ActionsChosen(turn=turn)


def check_budgets(run: Run) -> None:
    rounds, limit = run.transcript.rounds, run.task.settings.execution.max_rounds
    if len(rounds) >= limit:
        raise BudgetSpentError(f"The budget of {limit} rounds was spent before the task was finished.")
    if len(rounds) >= IDLE_ROUNDS and all(past.got_nowhere for past in rounds[-IDLE_ROUNDS:]):
        raise BudgetSpentError("The model was going round in circles, so the run was stopped.")


async def run_to_its_end(run: Run) -> Ending:
    """Whatever stops the loop becomes an ending with a true status."""
    model = run.context.model
    seconds = model.connection.task_seconds if model else run.task.settings.execution.task_timeout_seconds
    try:
        async with asyncio.timeout(seconds), aclosing(reason_and_act(run)) as events:
            await run.begin()
            async for event in events:
                await run.record(event)
        return await endings.answered(run.context)
    except WaitForUser as wait:
        return endings.waiting(wait.question)
    except BudgetSpentError as spent:
        return await endings.cut_short(run.context, str(spent), resumable=False)
    except TimeoutError:
        return await endings.cut_short(run.context, f"The time budget of {seconds:g} s was spent.", resumable=True)
    except ModelError as error:
        return await endings.cut_short(run.context, str(error), resumable=True, if_nothing="failed")
    except NoAnswerError as error:
        return endings.with_text("partial", str(error))
    except (StoreError, TakenOverError):
        raise
    except BriefroomError as error:
        return endings.with_text("failed", str(error))
    except Exception as error:
        log.exception("The run failed")
        return endings.with_text(
            "failed", f"An internal error stopped the run ({type(error).__name__}).", resumable=True
        )


async def execute_run(
    settings: Settings, owner: str, run_id: str, listener: Listener = lambda event: None, **changes: Any
) -> TaskResult:
    """Take a stored run over, and work on it until it ends or waits. A run that has ended gives its result again."""
    stop = asyncio.Event()
    executing = asyncio.create_task(_execute(settings, owner, run_id, listener, stop, changes))
    try:
        return await asyncio.shield(executing)
    except asyncio.CancelledError:
        # Only the loop is cut off. Claiming the run and storing its ending are not, so no stop leaves it half done.
        stop.set()
        await asyncio.gather(executing, return_exceptions=True)
        raise


async def _execute(
    settings: Settings, owner: str, run_id: str, listener: Listener, stop: asyncio.Event, changes: dict[str, Any]
) -> TaskResult:
    runs = Runs(await asyncio.to_thread(open_database, settings), owner)
    stored = await asyncio.to_thread(runs.get, run_id)
    if stored and not stored.resumable and (result := await asyncio.to_thread(runs.result, run_id)):
        return result
    journal = await asyncio.to_thread(runs.claim, run_id, status="running", **changes)
    run = await asyncio.to_thread(Run, settings, journal, listener)
    current_task.set(run.task)
    try:
        with run.span() as traced:
            result = await run.end(await _until_stopped(run, stop))
            traced["briefroom.run.status"] = result.status
            traced["error.type"] = "failed" if result.status == "failed" else None
        return result
    finally:
        await run.close()


async def _until_stopped(run: Run, stop: asyncio.Event) -> Ending:
    """A stop, from this process or another, is an ending like any other."""
    working = asyncio.create_task(run_to_its_end(run))
    rivals = asyncio.create_task(stop.wait()), asyncio.create_task(run.stop_requested())
    try:
        await asyncio.wait([working, *rivals], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _cancel(working, *rivals)
    return endings.with_text("cancelled", endings.STOPPED, resumable=True) if working.cancelled() else working.result()


class ResearchAssistantAgent:
    """One conversation. Each task sees the ones before it, and a question is answered by the next task's text.

    Keyword options of a task are the fields of `TaskOptions`: depth, language, offline, yes, context and draft.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        config: Path | str | None = None,
        session_id: str | None = None,
        client: str | None = None,
        owner: str = LOCAL_OWNER,
    ) -> None:
        self.settings = settings or load_settings(config)
        for warning in [] if settings else self.settings.warnings:
            warnings.warn(warning, stacklevel=2)
        self.session_id = session_id or uuid.uuid4().hex
        self.scope = scope_for(self.settings, client, owner)

    def execute_task(self, request: str, **options: Any) -> TaskResult:
        return wait_for(self.execute_task_async(request, **options))

    async def execute_task_async(
        self, request: str, *, listener: Listener = lambda event: None, **options: Any
    ) -> TaskResult:
        accepted = await asyncio.to_thread(
            intake.accept, self.settings, self.scope, self.session_id, request, _checked(options)
        )
        with working_on(self.settings.home, accepted.id):
            return await execute_run(self.settings, self.scope.owner, accepted.id, listener)

    async def stream_task(self, request: str, **options: Any) -> AsyncGenerator[Event]:
        """The task's events as they happen. The last is `RunEnded`; closing the stream early stops the task."""
        queue: asyncio.Queue[Event | None] = asyncio.Queue()
        working = asyncio.create_task(self.execute_task_async(request, listener=queue.put_nowait, **options))
        working.add_done_callback(lambda _: queue.put_nowait(None))
        try:
            while event := await queue.get():
                yield event
            await working
        finally:
            await _cancel(working)

    def resume(self, run_id: str | None = None, **options: Any) -> TaskResult:
        return wait_for(self.resume_async(run_id, **options))

    async def resume_async(
        self, run_id: str | None = None, *, listener: Listener = lambda event: None, **options: Any
    ) -> TaskResult:
        """Finish an interrupted run, the latest by default. The conversation then goes on from that run."""
        stored = await asyncio.to_thread(intake.find_resumable, self.settings, self.scope, run_id)
        self.session_id, self.scope = stored.session_id, stored.scope
        changed = _checked(stored.options.model_dump() | options).model_dump_json()
        with working_on(self.settings.home, stored.id):
            return await execute_run(self.settings, self.scope.owner, stored.id, listener, options=changed)


async def _cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _checked(options: dict[str, Any]) -> TaskOptions:
    try:
        return TaskOptions.model_validate(options, extra="forbid")
    except ValidationError as error:
        raise InputError(f"A task's option is wrong: {explain(error)}.") from None


if __name__ == "__main__":
    runpy.run_module("briefroom", run_name="__main__")
