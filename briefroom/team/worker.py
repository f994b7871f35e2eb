"""A worker: it takes runs from the queue, shows that it is alive, and puts dead workers' runs back."""

import asyncio
import logging
import secrets
import socket
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dbos import DBOS
from pydantic import SecretStr
from sqlalchemy import exc

from briefroom.models import BriefroomError
from briefroom.runs.intake import check_setup, end_idle
from briefroom.runs.run import load_tools
from briefroom.settings import Settings
from briefroom.settings.loading import refreshed
from briefroom.settings.schema import DatabaseSettings
from briefroom.sgr_agent import execute_run
from briefroom.store.database import StoreError, database_url, open_database
from briefroom.store.heartbeats import Heartbeats
from briefroom.store.journal import RunRecord, Runs, TakenOverError
from briefroom.task import Task
from briefroom.team.queue import APPLICATION, QUEUE, VERSION, WORKFLOW, prepare_queue

QUEUE_POLL_SECONDS = 0.2
LONGEST_BEAT_SECONDS = 2
STORE_RETRY_SECONDS = 2
STORE_TRIES = 30
TIDY_SECONDS = 3600

log = logging.getLogger(__name__)


class Worker:
    """One a process, as DBOS is."""

    def __init__(self, settings: Settings) -> None:
        url = database_url(settings)
        self.id = f"briefroom-{socket.gethostname().encode('ascii', 'ignore').decode()[:40]}-{secrets.token_hex(4)}"
        named = url.set(drivername="postgresql").update_query_dict({"application_name": self.id})
        database = DatabaseSettings(url=SecretStr(named.render_as_string(hide_password=False)))
        self._settings = settings.model_copy(update={"database": database})
        check_setup(Task(self._settings))
        self._database = open_database(self._settings)
        self._heartbeats = Heartbeats(self._database, settings.worker.dead_after_seconds)

    def start(self) -> None:
        load_tools()
        prepare_queue(self._database)
        self._heartbeats.beat(self.id)
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": self._database.url.render_as_string(hide_password=False),
                "system_database_engine": self._database.engine,
                "application_version": VERSION,
                "executor_id": self.id,
                "log_level": "WARNING",
            }
        )

        # One step is enough: a run goes on from its own journal.
        @DBOS.step(name="work_on_run")
        async def work_on_run(owner: str, run_id: str) -> None:
            await self._work_on(owner, run_id, DBOS.workflow_id or "")

        @DBOS.workflow(name=WORKFLOW)
        async def finish_run(owner: str, run_id: str) -> None:
            await work_on_run(owner, run_id)

        DBOS.launch()
        DBOS.register_queue(
            QUEUE, worker_concurrency=self._settings.worker.concurrency, polling_interval_sec=QUEUE_POLL_SECONDS
        )

    def watch(self, stop: threading.Event) -> None:
        """Beat until told to stop. The process must then end at once, for others take its runs over."""
        interval = min(LONGEST_BEAT_SECONDS, self._heartbeats.dead_after / 5)
        last_beat, next_tidying = time.monotonic(), 0.0
        while not stop.wait(interval):
            try:
                self._heartbeats.beat(self.id)
                # After a gap of its own, such as an outage of the database, the others get a turn to beat first.
                gap, last_beat = time.monotonic() - last_beat, time.monotonic()
                if gap < self._heartbeats.dead_after:
                    self._requeue_runs_of_dead_workers()
                if last_beat > next_tidying:
                    next_tidying = last_beat + TIDY_SECONDS
                    _remove_old_workflows()
            except (StoreError, exc.SQLAlchemyError) as error:
                log.warning("The worker cannot reach the database: %s", error)
        with suppress(StoreError):
            self._heartbeats.remove(self.id)

    def _requeue_runs_of_dead_workers(self) -> None:
        # The holders are read first, so that a worker that starts in between is not taken for dead.
        pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        alive = self._heartbeats.read()
        known = {*alive, *(workflow.executor_id for workflow in pending if workflow.executor_id)}
        for worker in sorted(worker for worker in known - {self.id} if not alive.get(worker)):
            self._heartbeats.disconnect(worker)
            recovered = DBOS.recover_workflows([worker])
            self._heartbeats.remove(worker)
            log.warning("Worker %s is gone; %d of its runs went back to the queue", worker, len(recovered))

    async def _work_on(self, owner: str, run_id: str, workflow_id: str) -> None:
        runs = Runs(self._database, owner)
        for _ in range(STORE_TRIES):
            try:
                if run := await asyncio.to_thread(self._if_still_mine, runs, run_id, workflow_id):
                    await self._execute(runs, run)
                return
            except TakenOverError:
                log.info("Run %s was taken over or forgotten", run_id)
                return
            except (StoreError, exc.SQLAlchemyError) as error:
                log.warning("Run %s waits for the database: %s", run_id, error)
                await asyncio.sleep(STORE_RETRY_SECONDS)

    def _if_still_mine(self, runs: Runs, run_id: str, workflow_id: str) -> RunRecord | None:
        """The lease is read first, so a claim on that lease fails if the run is given to another after this check."""
        run, workflow = runs.get(run_id), DBOS.get_workflow_status(workflow_id)
        is_mine = workflow is not None and workflow.status == "PENDING" and workflow.executor_id == self.id
        return run if run and run.active and is_mine else None

    async def _execute(self, runs: Runs, run: RunRecord) -> None:
        try:
            await execute_run(refreshed(self._settings), run.scope.owner, run.id, if_lease=run.lease)
        except (TakenOverError, StoreError):
            raise
        except BriefroomError as error:
            reason = f"A worker could not start this run: {error}"
            await asyncio.to_thread(end_idle, runs, run, "failed", reason, if_lease=run.lease + 1)


def _remove_old_workflows() -> None:
    before = (datetime.now(UTC) - timedelta(days=1)).isoformat()
    done = DBOS.list_workflows(
        status=["SUCCESS", "ERROR"], end_time=before, limit=10_000, load_input=False, load_output=False
    )
    if done:
        DBOS.delete_workflows([workflow.workflow_id for workflow in done])
