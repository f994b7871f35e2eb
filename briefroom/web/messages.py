"""Turns as Chainlit's messages and elements. Their ids follow from the run's, so nothing can show twice."""

import json
import re
import uuid
from collections import Counter
from typing import Any

from chainlit.element import ElementDict
from chainlit.step import StepDict
from chainlit.utils import timestamp_utc

from briefroom.document.appendix import INTERNAL_USE, classification
from briefroom.document.writing import escape
from briefroom.models import TaskResult
from briefroom.privacy.consent import asks_for_consent
from briefroom.review.reviewing import reviewed
from briefroom.store.journal import RunRecord
from briefroom.web.rendering import render
from briefroom.web.turns import TurnView
from briefroom.web.uploads import attachments_in

AUTHOR = "Briefroom"
SUGGESTION_NOTE = "suggestion"

_CLOSING_REMARK = re.compile(r"\n\n_[^\n]+_$")

Props = dict[str, Any]


def undone_note(change: int) -> str:
    return f"undone:{change}"


def suggested_text(result: TaskResult, draft: str) -> str:
    """A model that is asked to rewrite a draft may simply answer with the new text, which is then the suggestion."""
    if result.suggested_text or not draft or result.status != "completed" or result.files or result.changes:
        return result.suggested_text
    body = result.answer.partition("\n## ")[0] if result.claims else result.answer
    return _CLOSING_REMARK.sub("", body.strip())


def turn_id(run: RunRecord, turn: TurnView, part: str = "answer") -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{run.id} {turn.number} {part}"))


def prompt_step(run: RunRecord, turn: TurnView) -> StepDict:
    return _step(turn_id(run, turn, "prompt"), "user_message", turn.prompt, turn.at)


def answer_step(step_id: str, at: float) -> StepDict:
    """An empty message, which holds the element."""
    return _step(step_id, "assistant_message", "", at)


def element(step_id: str, props: Props) -> ElementDict:
    return {"id": step_id, "forId": step_id, "type": "custom", "name": "Turn", "display": "inline", "props": props}


def turn_props(run: RunRecord, turn: TurnView, notes: dict[str, str], *, is_last: bool) -> Props:
    """What public/page/turn.js draws. It blocks while it renders the answer."""
    result = turn.result
    if not (result or is_last or turn.error):
        # A later message could be sent only because no process was working on this one any more.
        turn = turn.model_copy(deep=True)
        turn.interrupt("This run was interrupted.")
    props = turn.model_dump(mode="json") | {
        "kind": "turn",
        "run": run.id,
        "status": "failed" if turn.error else result.status if result else "running",
        "isLast": is_last,
        "asksForConsent": bool(turn.question and asks_for_consent(turn.question)),
        "resumable": run.resumable,
        "attachments": [] if turn.number else attachments_in(run.options.context),
        "hasDraft": bool(run.options.draft) and not turn.number,
        "draft": render(turn.draft),
    }
    if result and result.status == "failed":
        props["error"] = result.answer
    if result and not turn.question:
        props |= _outcome(run, reviewed(result, notes), notes)
    return props


def _outcome(run: RunRecord, result: TaskResult, notes: dict[str, str]) -> Props:
    has_answer, has_file = result.status in ("completed", "partial"), bool(result.files) or result.unsaved
    is_marked_internal = bool(result.sources) and classification(result.answer) == INTERNAL_USE
    selection = run.options.selection
    suggestion = {
        "text": suggested_text(result, run.options.draft),
        "html": render(result.suggested_text, result.claims, cited=True),
        "hasDraft": bool(run.options.draft),
        "path": selection.path if selection else "",
        "isPart": selection is not None and not selection.is_whole,
        **json.loads(notes.get(SUGGESTION_NOTE, "{}")),
    }
    return {
        "answer": render(_without_diffs(result), result.claims, cited=True) if has_answer else "",
        "markdown": result.answer if has_answer else "",
        "isDocument": has_answer and result.answer.lstrip().startswith(("# ", "> **")) and has_file,
        "unsaved": result.unsaved,
        "isInternal": any(source.internal for source in result.sources) or is_marked_internal,
        "verdicts": Counter(claim.standing for claim in result.claims),
        "files": list(dict.fromkeys(result.files)),
        "changes": [
            change.model_dump() | {"undone": undone_note(index) in notes} for index, change in enumerate(result.changes)
        ],
        "suggestion": suggestion if suggestion["text"] else None,
        "usage": result.usage.model_dump(),
    }


def _without_diffs(result: TaskResult) -> str:
    """The built-in planner's answer holds each change, for the console. The page has a card for it."""
    answer = result.answer
    for change in result.changes:
        if change.kind != "text":
            answer = answer.removeprefix(escape(f"{change.diff}.")).lstrip()
        answer = re.sub(rf"\n*(`{{3,}})diff\n{re.escape(change.diff.rstrip())}\n\1", "", answer)
    return answer


def _step(step_id: str, kind: Any, text: str, at: float) -> StepDict:
    name = "You" if kind == "user_message" else AUTHOR
    return {"id": step_id, "name": name, "type": kind, "output": text, "createdAt": timestamp_utc(at), "metadata": {}}
