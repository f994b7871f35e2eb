"""Queueing runs through DBOS. The queue holds only ids: a run's content and progress are in its journal."""

import asyncio
import logging
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from dbos import DBOS, DBOSClient, EnqueueOptions
from sqlalchemy import exc

from briefroom.runner import Runner
from briefroom.settings import Settings
from briefroom.store.database import Database, StoreError, open_database
from briefroom.store.heartbeats import Heartbeats
from briefroom.store.journal import RunRecord

APPLICATION = "briefroom"
QUEUE = "runs"
WORKFLOW = "finish_run"
# By default DBOS hashes the workflow's source, and an upgrade would then strand the runs that are queued.
VERSION = "1"

log = logging.getLogger(__name__)


def prepare_queue(database: Database) -> None:
    """Make DBOS's own tables, in the schema "dbos" of the same database."""
    # With a handler in place DBOS adds none of its own, and its lines go through the masked log.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
    with _plain_errors():
        DBOS.migrate(database.url.render_as_string(hide_password=False))


class QueuedRunner(Runner):
    """Leaves the work to `briefroom worker` processes, and follows their journals."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        database = open_database(settings)
        prepare_queue(database)
        self._heartbeats = Heartbeats(database, settings.worker.dead_after_seconds)
        self._client = DBOSClient(
            system_database_engine=database.engine, application_name=APPLICATION, retry_connection_errors=False
        )

    async def is_alive(self, run: RunRecord) -> bool:
        """A dead worker's run counts too, for another worker will take it over."""
        return run.active and (bool(await asyncio.to_thread(self._unfinished, run.id)) or await super().is_alive(run))

    async def close(self) -> None:
        """The runs go on without this process."""
        await asyncio.to_thread(self._client.destroy)

    async def _under_way(self) -> set[str]:
        return await asyncio.to_thread(self._unfinished, None)

    async def _has_begun(self, run: RunRecord) -> bool:
        return run.status == "running" and await self.is_alive(run)

    async def _launch(self, run: RunRecord) -> None:
        await asyncio.to_thread(self._enqueue, run)

    def _enqueue(self, run: RunRecord) -> None:
        # A run is queued anew after each question or stop, and DBOS takes an id only once.
        options = EnqueueOptions(
            workflow_id=f"{run.id}-{uuid.uuid4().hex[:8]}",
            workflow_name=WORKFLOW,
            queue_name=QUEUE,
            app_version=VERSION,
        )
        if not any(self._heartbeats.read().values()):
            log.warning("No worker is at work, so this run will wait. Start one with `briefroom worker`")
        with _plain_errors():
            self._client.enqueue(options, run.scope.owner, run.id)

    def _unfinished(self, run_id: str | None) -> set[str]:
        with _plain_errors():
            found = self._client.list_workflows(
                status=["ENQUEUED", "PENDING"], workflow_id_prefix=run_id, load_input=False, load_output=False
            )
        return {workflow.workflow_id.partition("-")[0] for workflow in found}


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise StoreError(f"The queue of runs cannot be used: {cause}.") from error
