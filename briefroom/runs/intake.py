"""Turning a message into a stored run: a new one, or the reply that a waiting one needs. Everything here blocks."""

import re
import time

from briefroom.finance.catalogue import find_metrics
from briefroom.gateway.network import extra_certificates
from briefroom.llm.endpoint import find_endpoint
from briefroom.models import InputError, Question, RunEnded, Scope, Status, TaskOptions, TaskResult, UserReplied
from briefroom.planner.intents import read_intent
from briefroom.privacy.consent import ensure_model_allowed
from briefroom.prompts import Prompts
from briefroom.runs.locks import is_worked_on
from briefroom.settings import Settings
from briefroom.store.database import open_database
from briefroom.store.journal import RunRecord, Runs, erase_background
from briefroom.task import Task, is_no, is_yes
from briefroom.text.encoding import storable
from briefroom.text.patterns import lazy
from briefroom.workspace import Workspace

MAX_REQUEST_CHARACTERS = 100_000
MAX_CONTEXT_CHARACTERS = 200_000
MAX_SESSION_ID = 200

_NEW_REQUESTS = (
    *("briefing", "report", "company_fact", "past_requests", "past_files", "make_folder", "create", "time"),
    *("count_days", "list", "search_files", "translate", "redact", "export", "move", "delete"),
)
_ASKS = lazy(r"(?:who|what|when|where|which|why|how|tell me|summari[sz]e|calculate)\b(?! about\b)", re.IGNORECASE)
_POINTS_AT_THE_TASK = lazy(r"\b(?:you|them|both|those|these|whichever|ever)\b", re.IGNORECASE)


def accept(settings: Settings, scope: Scope, session_id: str, message: str, options: TaskOptions) -> RunRecord:
    """The run that should go on now."""
    message = storable(message).strip()
    options = options.model_copy(update={"context": storable(options.context), "draft": storable(options.draft)})
    _check_input(message, session_id, options)
    check_setup(Task(settings, scope, options))
    runs = Runs(open_database(settings), scope.owner)
    for last in runs.in_session(session_id, client=scope.client, limit=1):
        if question := waiting_for(runs, last):
            if _answers(question, message, last.request):
                return reply_to(runs, last, message, yes=options.yes)
            end_idle(runs, last, "cancelled", "Dropped: the next message was a new request.")
    return runs.create(scope.client, session_id, message, options, str(settings.workspace))


def check_setup(task: Task) -> None:
    """Refuse a wrong setting before anything is stored or sent."""
    Prompts(task.settings)
    Workspace(task)
    extra_certificates(task.settings)
    if (endpoint := find_endpoint(task.settings.openai)) and not task.options.offline:
        ensure_model_allowed(task, endpoint.base_url)


def waiting_for(runs: Runs, run: RunRecord) -> Question | None:
    result = runs.result(run.id) if run.status == "needs_input" else None
    return result.question if result else None


def reply_to(runs: Runs, run: RunRecord, text: str, *, yes: bool = False) -> RunRecord:
    question = waiting_for(runs, run)
    if not question:
        raise InputError("That question has already been answered.")
    if text.isdecimal() and len(text) < 3 and 1 <= int(text) <= len(question.options):
        text = question.options[int(text) - 1]
    options = run.options.model_copy(update={"yes": yes or run.options.yes})
    journal = runs.claim(run.id, options=options.model_dump_json())
    with runs.database.write() as connection:
        journal.append(connection, UserReplied(question=question, text=text, at=time.time()))
        journal.set_status(connection, "queued", resumable=True)
    return journal.run.model_copy(update={"status": "queued"})


def end_idle(runs: Runs, run: RunRecord, status: Status, reason: str, *, if_lease: int | None = None) -> None:
    """End a run that no process is working on. It can be resumed, unless it was waiting for the user."""
    result = TaskResult(run_id=run.id, session_id=run.session_id, status=status, answer=reason)
    journal = runs.claim(run.id, if_lease=if_lease)
    with runs.database.write() as connection:
        journal.append(connection, RunEnded(result=result, at=time.time()))
        journal.set_status(connection, status, resumable=run.active)
        if not run.active:
            erase_background(connection, run.id)


def find_resumable(settings: Settings, scope: Scope, run_id: str | None) -> RunRecord:
    """By its id or the start of it; by default the latest. With no client in `scope`, that of any client."""
    runs = Runs(open_database(settings), scope.owner)
    if run_id:
        found = runs.starting_with(run_id)
        if len(found) != 1:
            raise InputError(
                f"{'More than one run has' if found else 'No run has'} an id that starts with {run_id[:40]}."
            )
        return found[0]
    idle = (run for run in runs.resumable(scope.client or None) if not is_worked_on(settings.home, run.id))
    if latest := next(idle, None):
        return latest
    raise InputError("There is no interrupted run to resume.")


def _answers(question: Question, message: str, request: str) -> bool:
    """Whether the message replies to the question, or starts a new task instead."""
    if message in question.options or is_yes(message) or is_no(message) or message.isdecimal():
        return True
    if question.kind == "confirmation":
        return bool(re.match(r"(yes|no)\b", message, re.IGNORECASE))
    intent = read_intent(message)
    said = message.split()
    if question.kind == "contact":
        may_be_a_name = intent.kind == "research" and len(said) <= 4 and all(word[0].isupper() for word in said[1:])
        return "@" in message or "without" in message.lower() or (may_be_a_name and not re.search(r"[?\d]", message))
    if message == request:
        return False
    is_own_question = _ASKS.match(message) and not _POINTS_AT_THE_TASK.search(message)
    # The choice between companies is answered with a name, never with a figure that is wanted.
    wants_figures = question.key.startswith("company:") and any(find_metrics(message))
    is_an_option = any(message.casefold() in option.casefold() for option in question.options)
    is_new = intent.kind in _NEW_REQUESTS or (intent.kind == "compare" and not _POINTS_AT_THE_TASK.search(message))
    return is_an_option or not ((len(said) > 2 and (is_new or is_own_question)) or wants_figures)


def _check_input(message: str, session_id: str, options: TaskOptions) -> None:
    if not message:
        raise InputError("The request is empty.")
    if len(message) > MAX_REQUEST_CHARACTERS:
        raise InputError(f"The request is longer than {MAX_REQUEST_CHARACTERS:,} characters. Put the text in a file.")
    if len(options.context) + len(options.draft) > MAX_CONTEXT_CHARACTERS:
        raise InputError(f"The draft and context are longer than {MAX_CONTEXT_CHARACTERS:,} characters.")
    if len(session_id) > MAX_SESSION_ID or not session_id.isprintable():
        raise InputError(f"A session's id is at most {MAX_SESSION_ID} printable characters.")
