"""The earlier tasks that "it" and "the same" can mean. Everything here blocks."""

from briefroom.memory.recall import Memory
from briefroom.memory.summary import Summary
from briefroom.models import InputError
from briefroom.text.words import clip
from briefroom.tools.context import Context

TASKS_OF_OTHER_CONVERSATIONS = 20


def earlier_tasks(context: Context) -> list[Summary]:
    """This conversation's, newest first, however many they are.

    Each console command is a conversation, so one that has at most exported goes on from the latest other tasks.
    """
    memory = Memory(context.task)
    own = memory.recent(None, context.session_id) if context.session_id else []
    if not all(task.actions and task.actions[0].startswith("export_document") for task in own):
        return own
    return own + [task for task in memory.recent(TASKS_OF_OTHER_CONVERSATIONS) if task not in own]


def go_on_from(context: Context, task: Summary) -> None:
    """Tells the user when that task belongs to another conversation."""
    if task.session_id != context.session_id:
        context.task.notice(f"This goes on from a task of another conversation: “{clip(task.request, 100)}”.")


def latest_document(context: Context) -> str:
    """The Markdown file that this run, or else this conversation, made or changed last."""
    not_saved = InputError("The last document was not saved, so there is no file of it. Retry that task first.")
    if any(result.unsaved for _, result in context.transcript.made[-1:]):
        raise not_saved
    if made_here := _documents(context.transcript.files):
        return made_here[-1]
    for task in earlier_tasks(context):
        if task.unsaved:
            raise not_saved
        if made := _documents(task.files):
            go_on_from(context, task)
            return made[-1]
    raise InputError("This conversation has made no document yet. Name the file.")


def _documents(paths: list[str]) -> list[str]:
    return [path for path in paths if path.endswith(".md")]
