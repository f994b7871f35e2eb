"""The log: one JSON object a line, masked, with the id of the run that wrote it."""

import json
import logging
import re
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from briefroom.models import BriefroomError
from briefroom.settings import Settings
from briefroom.task import Task

current_task: ContextVar[Task | None] = ContextVar("current_task", default=None)

_SLOT = re.compile("%[sdr]")


class MaskedJson(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._outside_a_run = Task(settings)

    def format(self, record: logging.LogRecord) -> str:
        task = current_task.get() or self._outside_a_run
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "run_id": task.run_id or None,
        }
        try:
            return json.dumps(entry | self._masked(record, task))
        except Exception as error:  # Were it let through, `logging` would print the record as it is.
            return json.dumps(entry | _without_values(record, error))

    def _masked(self, record: logging.LogRecord, task: Task) -> dict[str, str]:
        from briefroom.privacy.masking import mask_for_log

        texts = {"message": record.getMessage()}
        if record.exc_info:
            texts["traceback"] = self.formatException(record.exc_info)
        return {key: mask_for_log(text, task) for key, text in texts.items()}


def _without_values(record: logging.LogRecord, obstacle: Exception) -> dict[str, str]:
    """What is safe with no list of terms: our own fixed wording, places in the code, and why masking failed."""
    is_ours = record.name.startswith("briefroom.")
    why = str(obstacle) if isinstance(obstacle, BriefroomError) else type(obstacle).__name__
    entry = {
        "message": _SLOT.sub("…", str(record.msg)) if is_ours else "…",
        "withheld": f"The values could not be masked: {why}",
        "place": f"{record.module}:{record.lineno}",
    }
    if record.exc_info and record.exc_info[0]:
        entry["traceback"] = "".join([*traceback.format_tb(record.exc_info[2]), record.exc_info[0].__name__])
    return entry


def start_logging(settings: Settings, *, verbose: bool = False, server: bool = False) -> None:
    """To stderr, and never to a file that `memory forget` would miss. A command logs only with --verbose."""
    handler = logging.StreamHandler() if verbose or server else logging.NullHandler()
    handler.setFormatter(MaskedJson(settings))
    # Libraries log whole addresses at INFO, so only their warnings pass.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("briefroom").setLevel(logging.INFO)
