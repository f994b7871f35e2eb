"""The ways in which a run ends, each with a true status."""

import asyncio
from dataclasses import dataclass, field, replace

from briefroom.document.writing import escape, paragraphs
from briefroom.models import BriefroomError, Deliverable, Question, Status, ToolResult
from briefroom.planner.intents import read_intent
from briefroom.reports.labels import label
from briefroom.task import WaitForUser
from briefroom.tool_schemas import phase_of
from briefroom.tools.context import Context

SALVAGE_SECONDS = 20
STOPPED = "Stopped."


class BudgetSpentError(BriefroomError):
    """The run may take no further round."""


@dataclass
class Ending:
    status: Status
    answer: Deliverable
    resumable: bool = False
    question: Question | None = None
    files: list[str] = field(default_factory=list)
    unsaved: bool = False


def with_text(status: Status, text: str, *, resumable: bool = False) -> Ending:
    return Ending(status, Deliverable(markdown=text), resumable)


def waiting(question: Question) -> Ending:
    return Ending("needs_input", Deliverable(markdown=question.text), resumable=True, question=question)


async def answered(context: Context) -> Ending:
    return await _with_saving(context, _as_answered(context))


def _as_answered(context: Context) -> Ending:
    """The planner ended the task. That is a success only if what it set out to do was done."""
    transcript, task = context.transcript, context.task
    answer = transcript.answer
    assert answer
    if transcript.ran_out_of_searches:
        reason = f"The budget of {task.settings.execution.max_searches_total} searches was spent."
        task.notice(reason)
        return Ending("partial", _labelled(context, reason, answer))
    made_something = transcript.files or transcript.documents
    looked_up = any(result.subject for result in transcript.results)
    if context.model and read_intent(task.request).kind == "briefing" and looked_up and not made_something:
        task.notice("The model answered without writing the briefing, so no file was saved.")
    last_writes = {call.name: result for call, result in transcript.finished if phase_of(call) == "write"}
    failures = [result.summary for result in last_writes.values() if result.outcome == "error"]
    if failures and not (made_something or answer.claims):
        task.notice(failures[-1])
        return Ending("partial", answer)
    done = [result for call, result in transcript.finished if phase_of(call) != "end"]
    all_failed = not context.model and done and all(result.outcome == "error" for result in done)
    empty_handed = transcript.found_nothing and not made_something
    incomplete = any(result.incomplete for result in last_writes.values())
    return Ending("partial" if all_failed or empty_handed or incomplete else "completed", answer)


async def cut_short(context: Context, reason: str, *, resumable: bool, if_nothing: Status = "partial") -> Ending:
    """A labelled partial result, from whatever evidence was gathered."""
    from briefroom.runs.salvage import salvage

    context.task.notice(reason)
    if resumable:
        context.task.notice("`briefroom resume` goes on from where this run stopped.")
    try:
        async with asyncio.timeout(SALVAGE_SECONDS):
            answer, saved = await salvage(context)
    except (BriefroomError, WaitForUser, TimeoutError):
        answer, saved = None, []
    if answer is None and if_nothing == "failed":
        return with_text("failed", reason, resumable=resumable)
    answer = answer or Deliverable(markdown=label("nothing_yet", context.task.language))
    return await _with_saving(context, Ending("partial", _labelled(context, reason, answer), resumable), *saved)


async def _with_saving(context: Context, ending: Ending, *saved: ToolResult) -> Ending:
    """Each ending tries again to save what could not be saved, so resuming a run is how its user retries."""
    from briefroom.tools.saving import save_again

    outcomes = list(saved)
    for call, made in context.transcript.made:
        if made.unsaved and made.document:
            outcomes.append(await save_again(replace(context, call_id=call.id), made.unsaved, made.document))
    ending = replace(ending, files=[path for outcome in outcomes for path in outcome.files])
    if not (reason := " ".join(outcome.summary for outcome in outcomes if outcome.unsaved)):
        return ending
    context.task.notice(reason)
    context.task.notice("`briefroom resume` saves the document once the workspace can be written to.")
    answer = _labelled(context, reason, ending.answer, "not_saved")
    return replace(ending, status="partial", answer=answer, resumable=True, unsaved=True)


def _labelled(context: Context, reason: str, answer: Deliverable, key: str = "partial_result") -> Deliverable:
    banner = f"> **{label(key, context.task.language)}** {escape(reason)}"
    return answer.model_copy(update={"markdown": paragraphs(banner, answer.markdown)})
