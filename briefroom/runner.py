"""Runs in the background of a server: they outlive the tab or request that began them, and anyone may follow them."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import suppress

from briefroom.models import BriefroomError, Drafted, Event, InputError, RunEnded, Scope, TaskOptions, TaskResult
from briefroom.runs import intake
from briefroom.runs.locks import is_worked_on, working_on
from briefroom.settings import Settings
from briefroom.sgr_agent import execute_run
from briefroom.store.database import open_database
from briefroom.store.journal import RunRecord, Runs

POLL_SECONDS = 0.5
GRACE_SECONDS = 2

log = logging.getLogger(__name__)


class BusyError(BriefroomError):
    """Too many runs at once, in this conversation or on this server."""


class NoSuchRunError(InputError):
    def __init__(self) -> None:
        super().__init__("There is no such run.")


class Runner:
    """Works on runs in this process. Each method takes the owner, and cannot reach another owner's run."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._working: dict[str, asyncio.Task[TaskResult]] = {}
        self._followers: defaultdict[str, set[asyncio.Queue[Event]]] = defaultdict(set)
        self._starting: set[tuple[str, str]] = set()
        self._failures: dict[str, BriefroomError] = {}

    def runs(self, owner: str) -> Runs:
        """The stored runs. Its methods block."""
        return Runs(open_database(self.settings), owner)

    async def start(self, scope: Scope, session_id: str, message: str, options: TaskOptions) -> RunRecord:
        """A new run or, if the conversation's last run waits and the message answers it, that run."""
        conversation, limit = (scope.owner, session_id), self.settings.server.max_concurrent_runs
        if conversation in self._starting:
            raise BusyError("This conversation's last task is still running. Wait for it, or stop it.")
        if await self._load() + len(self._starting) >= limit:
            raise BusyError(f"The server is at its limit of {limit} runs at once. Try again shortly.")
        self._starting.add(conversation)
        try:
            for last in await asyncio.to_thread(self.runs(scope.owner).in_session, session_id, limit=1):
                if await self.is_alive(last):
                    raise BusyError("This conversation's last task is still running. Wait for it, or stop it.")
            run = await asyncio.to_thread(intake.accept, self.settings, scope, session_id, message, options)
            await self._launch(run)
        finally:
            self._starting.discard(conversation)
        return run

    async def reply(self, owner: str, run_id: str, text: str) -> RunRecord:
        run = await asyncio.to_thread(intake.reply_to, self.runs(owner), await self.get(owner, run_id), text)
        await self._launch(run)
        return run

    async def resume(self, owner: str, run_id: str) -> RunRecord:
        """Go on with a run that was stopped, failed or lost its process."""
        run = await self.get(owner, run_id)
        if run.resumable and not await self.is_alive(run):
            await asyncio.to_thread(self.runs(owner).update, run_id, status="queued")
            await self._launch(run)
        return await self.get(owner, run_id)

    async def cancel(self, owner: str, run_id: str) -> None:
        run = await self.get(owner, run_id)
        if working := self._working.get(run_id):
            working.cancel()
            await asyncio.wait([working])
            run = await self.get(owner, run_id)
        if await self.is_alive(run):
            await asyncio.to_thread(self.runs(owner).update, run_id, stop_requested=True)
        elif run.active or run.status == "needs_input":
            await asyncio.to_thread(intake.abandon, self.runs(owner), run, "Stopped.")

    async def get(self, owner: str, run_id: str) -> RunRecord:
        if run := await asyncio.to_thread(self.runs(owner).get, run_id):
            return run
        raise NoSuchRunError

    async def is_alive(self, run: RunRecord) -> bool:
        """Some process is working on it, or is about to."""
        if not run.active:
            return False
        just_queued = run.lease == 0 and time.time() - run.created_at < GRACE_SECONDS
        return (
            run.id in self._working or just_queued or await asyncio.to_thread(is_worked_on, self.settings.home, run.id)
        )

    async def follow(self, owner: str, run_id: str, start: int = 0) -> AsyncGenerator[Event]:
        """The run's events from position `start`, each once, until it ends or waits. Drafts come only live.

        Raises `BriefroomError` if the run's process died; `resume` then goes on with it.
        """
        live: asyncio.Queue[Event] = asyncio.Queue()
        await self.get(owner, run_id)
        self._followers[run_id].add(live)
        try:
            while True:
                run = await self.get(owner, run_id)
                alive = await self.is_alive(run)
                for event in await asyncio.to_thread(self.runs(owner).events, run_id, start):
                    start = event.position + 1
                    yield event
                if not run.active:
                    return
                if not alive and (await self.get(owner, run_id)) == run:
                    raise self._failures.pop(run_id, BriefroomError("This run was interrupted. It can be resumed."))
                with suppress(TimeoutError):
                    while (
                        isinstance(event := await asyncio.wait_for(live.get(), POLL_SECONDS), Drafted)
                        or event.position <= start
                    ):
                        if event.position == start or isinstance(event, Drafted):
                            start = max(start, event.position + 1)
                            yield event
                        if isinstance(event, RunEnded):
                            break
        finally:
            self._followers[run_id].discard(live)
            if not self._followers[run_id]:
                del self._followers[run_id]

    async def result(self, owner: str, run_id: str) -> TaskResult:
        """Waits until the run ends or needs input."""
        results = [event.result async for event in self.follow(owner, run_id) if isinstance(event, RunEnded)]
        return results[-1]

    async def close(self) -> None:
        for working in self._working.values():
            working.cancel()
        await asyncio.gather(*self._working.values(), return_exceptions=True)

    async def _load(self) -> int:
        return len(self._working)

    async def _launch(self, run: RunRecord) -> None:
        if earlier := self._working.get(run.id):
            await asyncio.wait([earlier])
        working = self._working[run.id] = asyncio.create_task(self._work(run))
        working.add_done_callback(lambda _: self._finished(run.id, working))

    async def _work(self, run: RunRecord) -> TaskResult:
        def publish(event: Event) -> None:
            for follower in self._followers.get(run.id, ()):
                follower.put_nowait(event)

        with working_on(self.settings.home, run.id):
            return await execute_run(self.settings, run.scope.owner, run.id, publish)

    def _finished(self, run_id: str, working: asyncio.Task[TaskResult]) -> None:
        if self._working.get(run_id) is working:
            del self._working[run_id]
        if not working.cancelled() and (error := working.exception()):
            log.error("Run %s could not go on", run_id, exc_info=error)
            if isinstance(error, BriefroomError):
                self._failures[run_id] = error
