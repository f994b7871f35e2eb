"""Files attached to a message: moved into the workspace, and named to the run in its context."""

from collections.abc import Sequence
from pathlib import Path

from briefroom.models import InputError
from briefroom.serving import ATTACHED_FILES
from briefroom.task import Task
from briefroom.workspace import Workspace


def move_into_workspace(task: Task, attached: Sequence[tuple[str, Path]]) -> tuple[list[str], list[str]]:
    """From names and Chainlit's copies, the saved paths and the refusals. It blocks, and leaves no copy."""
    saved, problems = [], []
    for name, copy in attached:
        try:
            saved.append(Workspace(task).add_upload(name, copy.read_bytes()))
        except InputError as error:
            problems.append(str(error))
        except OSError:
            problems.append(f"{name} was lost when the connection broke. Attach it again.")
        finally:
            copy.unlink(missing_ok=True)
    return saved, problems


def attachments_context(paths: Sequence[str]) -> str:
    return ATTACHED_FILES + "\n".join(paths) if paths else ""


def attachments_in(context: str) -> list[str]:
    return context.removeprefix(ATTACHED_FILES).split("\n") if context.startswith(ATTACHED_FILES) else []
