"""The log: one JSON object a line, masked, with the id of the run that wrote it."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

from briefroom.settings import Settings
from briefroom.task import Task

current_task: ContextVar[Task | None] = ContextVar("current_task", default=None)


class MaskedJson(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._outside_a_run = Task(settings)

    def format(self, record: logging.LogRecord) -> str:
        from briefroom.privacy.logs import mask_for_log

        task = current_task.get() or self._outside_a_run
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "run_id": task.run_id or None,
            "message": mask_for_log(record.getMessage(), task),
        }
        if record.exc_info:
            entry["traceback"] = mask_for_log(self.formatException(record.exc_info), task)
        return json.dumps(entry)


def start_logging(settings: Settings, *, verbose: bool = False, server: bool = False) -> None:
    """To stderr, and never to a file that `memory forget` would miss. A command logs only with --verbose."""
    handler = logging.StreamHandler() if verbose or server else logging.NullHandler()
    handler.setFormatter(MaskedJson(settings))
    # Libraries log whole addresses at INFO, so only their warnings pass.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("briefroom").setLevel(logging.INFO)
