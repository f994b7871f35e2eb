"""Runs in the background of a server: they outlive the tab or request that began them, and anyone may follow them."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import partial

from briefroom.models import (
    BriefroomError,
    Drafted,
    Event,
    InputError,
    Progressed,
    RunEnded,
    Scope,
    TaskOptions,
    TaskResult,
)
from briefroom.runs import intake
from briefroom.runs.endings import STOPPED
from briefroom.runs.locks import is_worked_on, working_on
from briefroom.settings import Settings
from briefroom.settings.loading import refreshed
from briefroom.sgr_agent import execute_run
from briefroom.store.database import open_database
from briefroom.store.journal import RunRecord, Runs, TakenOverError

POLL_SECONDS = 0.5
GRACE_SECONDS = 2
QUIET_POLLS = 2
"""After this many polls with no news, a follower asks whether anyone still works on the run."""

_STILL_RUNNING = "This conversation's last task is still running. Wait for it, or stop it."

log = logging.getLogger(__name__)


class BusyError(BriefroomError):
    """Too many runs at once, in this conversation or on this server."""


class NoSuchRunError(InputError):
    def __init__(self) -> None:
        super().__init__("There is no such run.")


@dataclass
class _Admission:
    """A run on its way in, which counts against the limit before it is launched."""

    run_id: str


class Runner:
    """Works on runs in this process. Each method takes the owner, and cannot reach another owner's run."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._working: dict[str, asyncio.Task[TaskResult]] = {}
        self._followers: defaultdict[str, set[asyncio.Queue[Event | None]]] = defaultdict(set)
        self._starting: dict[tuple[str, str], _Admission] = {}
        self._failures: dict[str, BriefroomError] = {}

    @property
    def settings(self) -> Settings:
        """With the set-up as it is saved now."""
        self._settings = refreshed(self._settings)
        return self._settings

    def runs(self, owner: str) -> Runs:
        """The stored runs. Its methods block."""
        return Runs(open_database(self._settings), owner)

    async def start(self, scope: Scope, session_id: str, message: str, options: TaskOptions) -> RunRecord:
        """A new run or, if the conversation's last run waits and the message answers it, that run."""
        accept = partial(intake.accept, self.settings, scope, session_id, message, options)
        return await self._admit(scope.owner, session_id, accept)

    async def reply(self, owner: str, run_id: str, text: str) -> RunRecord:
        runs, run = self.runs(owner), await self.get(owner, run_id)
        if run.status != "needs_input":
            raise InputError("That question has already been answered.")
        return await self._admit(owner, run.session_id, partial(intake.reply_to, runs, run, text))

    async def resume(self, owner: str, run_id: str) -> RunRecord:
        """Go on with a run that was stopped, failed or lost its process."""
        run = await self.get(owner, run_id)

        def queue_again() -> RunRecord:
            self.runs(owner).update(run_id, status="queued", stop_requested=False)
            return run

        if run.resumable and not await self.is_alive(run) and (owner, run.session_id) not in self._starting:
            await self._admit(owner, run.session_id, queue_again)
        return await self.get(owner, run_id)

    async def cancel(self, owner: str, run_id: str) -> None:
        run = await self.get(owner, run_id)
        if working := self._working.get(run_id):
            await _stop(working)
            run = await self.get(owner, run_id)
        if not working and await self._has_begun(run):
            await asyncio.to_thread(self.runs(owner).update, run_id, stop_requested=True)
        elif run.active or run.status == "needs_input":
            try:
                await asyncio.to_thread(
                    intake.end_idle, self.runs(owner), run, "cancelled", STOPPED, if_lease=run.lease
                )
            except TakenOverError:
                # A worker or another stop came first, so what was read of the run no longer holds.
                await self.cancel(owner, run_id)

    async def get(self, owner: str, run_id: str) -> RunRecord:
        if run_id.isprintable() and (run := await asyncio.to_thread(self.runs(owner).get, run_id)):
            return run
        raise NoSuchRunError

    async def is_alive(self, run: RunRecord) -> bool:
        """Some process is working on it, or is about to."""
        if not run.active:
            return False
        just_queued = run.lease == 0 and time.time() - run.created_at < GRACE_SECONDS
        return (
            run.id in self._working or just_queued or await asyncio.to_thread(is_worked_on, self._settings.home, run.id)
        )

    async def follow(self, owner: str, run_id: str, start: int = 0) -> AsyncGenerator[Event]:
        """The run's events from position `start`, each once, until it ends or waits. Drafts come only live.

        Raises `BriefroomError` if the run's process died; `resume` then goes on with it.
        """
        live: asyncio.Queue[Event | None] = asyncio.Queue()
        await self.get(owner, run_id)
        self._followers[run_id].add(live)
        quiet_polls = 0
        try:
            while True:
                run = await self.get(owner, run_id)
                stored = await asyncio.to_thread(self.runs(owner).events, run_id, start)
                for event in stored:
                    start = event.position + 1
                    yield event
                if not run.active:
                    return
                quiet_polls = 0 if stored else quiet_polls + 1
                if quiet_polls > QUIET_POLLS:
                    quiet_polls = 0
                    await self._ensure_alive(run)
                async with aclosing(self._live_events(run_id, live, start)) as events:
                    async for event in events:
                        start = max(start, event.position + 1)
                        yield event
        finally:
            self._followers[run_id].discard(live)
            if not self._followers[run_id]:
                del self._followers[run_id]

    async def result(self, owner: str, run_id: str) -> TaskResult:
        """Waits until the run ends or needs input."""
        run = await self.get(owner, run_id)
        if not run.active and (result := await asyncio.to_thread(self.runs(owner).result, run_id)):
            return result
        results = [event.result async for event in self.follow(owner, run_id) if isinstance(event, RunEnded)]
        return results[-1]

    async def close(self) -> None:
        await asyncio.gather(*map(_stop, self._working.values()))

    async def _admit(self, owner: str, session_id: str, store: Callable[[], RunRecord]) -> RunRecord:
        """Within the limits, have `store` queue a run, and launch it."""
        conversation, limit = (owner, session_id), self.settings.server.max_concurrent_runs
        if conversation in self._starting:
            raise BusyError(_STILL_RUNNING)
        ahead = list(self._starting.values())
        admission = self._starting[conversation] = _Admission(run_id=ascii(conversation))
        try:
            if len(await self._under_way() | {other.run_id for other in ahead}) >= limit:
                raise BusyError(f"The server is at its limit of {limit} runs at once. Try again shortly.")
            if session_id.isprintable():
                for last in await asyncio.to_thread(self.runs(owner).in_session, session_id, limit=1):
                    if await self.is_alive(last):
                        raise BusyError(_STILL_RUNNING)
            run = await asyncio.to_thread(store)
            admission.run_id = run.id
            await self._launch(run)
        finally:
            del self._starting[conversation]
        return run

    async def _under_way(self) -> set[str]:
        return set(self._working)

    async def _has_begun(self, run: RunRecord) -> bool:
        """Another process works on it, and will notice a request to stop."""
        return await self.is_alive(run)

    async def _ensure_alive(self, run: RunRecord) -> None:
        if not await self.is_alive(run) and await self.get(run.scope.owner, run.id) == run:
            raise self._failures.pop(run.id, BriefroomError("This run was interrupted. It can be resumed."))

    async def _live_events(self, run_id: str, live: asyncio.Queue[Event | None], start: int) -> AsyncGenerator[Event]:
        """What this process publishes, until it is time to read the journal again."""
        with suppress(TimeoutError):
            while event := await asyncio.wait_for(live.get(), None if run_id in self._working else POLL_SECONDS):
                if event.position > start:
                    return
                if event.position == start or isinstance(event, Drafted | Progressed):
                    start = max(start, event.position + 1)
                    yield event

    async def _launch(self, run: RunRecord) -> None:
        if earlier := self._working.get(run.id):
            await asyncio.wait([earlier])
        self._failures.pop(run.id, None)
        working = self._working[run.id] = asyncio.create_task(self._work(run))
        working.add_done_callback(lambda _: self._finished(run.id, working))

    async def _work(self, run: RunRecord) -> TaskResult:
        with working_on(self.settings.home, run.id):
            return await execute_run(self.settings, run.scope.owner, run.id, partial(self._publish, run.id))

    def _publish(self, run_id: str, event: Event | None) -> None:
        """None tells the followers that this process has let go of the run."""
        for follower in self._followers.get(run_id, ()):
            follower.put_nowait(event)

    def _finished(self, run_id: str, working: asyncio.Task[TaskResult]) -> None:
        if self._working.get(run_id) is working:
            del self._working[run_id]
        self._publish(run_id, None)
        if not working.cancelled() and (error := working.exception()):
            log.error("Run %s could not go on", run_id, exc_info=error)
            if isinstance(error, BriefroomError):
                self._failures[run_id] = error


async def _stop(working: asyncio.Task[TaskResult]) -> None:
    """A second cancellation would cut off the storing of the first."""
    if not working.cancelling():
        working.cancel()
    await asyncio.wait([working])
