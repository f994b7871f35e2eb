"""What can be done with one run's answer: opening its citations, exporting it, applying its suggestion, undoing."""

import asyncio
import json
from base64 import b64encode
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel

from briefroom.export import ChartPicture, ExportFormat, chart_pictures
from briefroom.export.evidence import evidence_of_run
from briefroom.finance.listing import exact_value, fact_name, formula_in_words, period_name
from briefroom.models import Claim, Fact, FileChange, InputError, Source, TaskResult
from briefroom.review.reviewing import Reviewer, reviewed_result
from briefroom.runner import NoSuchRunError
from briefroom.store.chats import Chats
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.text.citations import cited_numbers
from briefroom.transcript import Transcript
from briefroom.web.messages import SUGGESTION_NOTE, suggested_text, undone_note
from briefroom.web.passages import nearest_passage, quoted_passage
from briefroom.web.routes.files import exported
from briefroom.web.routes.request_task import RequestTask
from briefroom.web.suggestions import place_to_replace, with_suggestion
from briefroom.web.uploads import attachments_in
from briefroom.workspace import UpdateMode, Workspace

Number = Annotated[int | None, Query(ge=0, le=1_000_000)]

router = APIRouter()


class Placement(BaseModel):
    path: str
    mode: UpdateMode = "append"
    with_sources: bool = True


@router.get("/claims")
def claims(task: RequestTask) -> list[Claim]:
    return _result(task).claims


@router.get("/citation")
def citation(task: RequestTask, source: Number = None, claim: Number = None) -> dict[str, Any]:
    """A claim with the passage behind it or, with no claim, a source with every claim that cites it."""
    result = reviewed_result(task, _run_id(task))
    every = result.claims if result else []
    if claim is not None and claim >= len(every):
        raise InputError("This answer has no such claim.")
    chosen = None if claim is None else every[claim]
    cited = _runs(task).sources(task.run_id, [source] if source is not None else chosen.sources if chosen else [])
    if not cited and not chosen:
        raise InputError(f"Source [{source}] was not read in this run.")
    shown, passage, is_quote = _evidence(cited, chosen)
    return {
        "claim": chosen,
        "source": shown and {**shown.reference.model_dump(), "retrieved": shown.retrieved, "internal": shown.internal},
        "passage": passage,
        "isQuote": is_quote,
        "facts": [_shown(fact) for fact in _facts_behind(chosen, _runs(task), task.run_id)],
        "others": [
            {"number": number, "text": other.text, "verdict": other.verdict, "accepted": other.accepted}
            for number, other in enumerate(every)
            if shown and shown.n in other.sources and not chosen
        ],
    }


def _facts_behind(claim: Claim | None, runs: Runs, run_id: str) -> list[Fact]:
    if not claim or not claim.facts:
        return []
    known = {f"{source.n}|{fact.key}": fact for source in runs.sources(run_id, claim.sources) for fact in source.facts}
    return [known[key] for key in claim.facts if key in known]


def _shown(fact: Fact) -> dict[str, Any]:
    first = fact.restated_from and fact.model_copy(update={"value": fact.restated_from})
    return {
        "name": fact_name(fact),
        "period": period_name(fact.period),
        "value": exact_value(fact),
        "firstFiled": exact_value(first) if first else "",
        "formula": formula_in_words(fact),
        "inputs": list(map(_shown, fact.inputs)),
        "origin": fact.origin,
        "spellings": _spellings(fact),
    }


def _spellings(fact: Fact) -> list[str]:
    """How a report may print it, in units, thousands, millions or billions, so that it can be marked on its page."""
    scaled = (abs(fact.value).scaleb(-power).normalize() for power in (0, 3, 6, 9))
    return [f"{value:f}" for value in scaled if value == round(value, 2)]


@router.get("/answer/export")
async def export_answer(task: RequestTask, to: ExportFormat, review: bool = False) -> Response:
    result = await asyncio.to_thread(_result, task)
    markdown = await asyncio.to_thread(_for_export, task, result)
    stem = PurePosixPath(result.files[0]).stem if result.files else "answer"
    evidence = await asyncio.to_thread(evidence_of_run, task, task.run_id)
    return await exported(task, markdown, stem, to, evidence, review=review)


@router.get("/answer/charts")
async def charts(task: RequestTask) -> list[dict[str, Any]]:
    return [
        {"table": one.table, "description": one.description, "png": b64encode(one.png).decode()}
        for one in await _pictures(task)
    ]


@router.get("/answer/chart")
async def first_chart(task: RequestTask) -> Response:
    pictures = await _pictures(task)
    return Response(pictures[0].png, media_type="image/png") if pictures else Response(status_code=204)


async def _pictures(task: Task) -> list[ChartPicture]:
    answer = (await asyncio.to_thread(_result, task)).answer
    return await chart_pictures(answer, task.settings, await asyncio.to_thread(evidence_of_run, task, task.run_id))


@router.post("/suggestion/apply")
def apply(task: RequestTask, placement: Annotated[Placement, Body()]) -> dict[str, Any]:
    text, options = suggested_text(_result(task), task.options.draft), task.options
    if not text:
        raise InputError("This answer has no suggested text.")
    if _suggestion(task).get("applied"):
        raise InputError("The suggestion has already been applied.")
    cited = _runs(task).sources(task.run_id, cited_numbers(text)) if placement.with_sources else []
    workspace = Workspace(task)
    path = workspace.relative(placement.path)
    sources = [source for source in cited if source.url != path]

    def rewrite(old: str) -> str:
        span = place_to_replace(path, old, options.draft, options.selection) if placement.mode == "replace" else (0, 0)
        return with_suggestion(old, text, placement.mode, span, sources, task.language)

    return _keep_suggestion(task, applied=workspace.rewrite(path, rewrite).model_dump())


@router.post("/suggestion/undo")
def undo_suggestion(task: RequestTask) -> dict[str, Any]:
    if applied := _suggestion(task).get("applied"):
        _undo(task, FileChange.model_validate(applied))
    return _keep_suggestion(task)


@router.post("/suggestion/discard")
def discard(task: RequestTask, discarded: Annotated[bool, Body(embed=True)]) -> dict[str, Any]:
    return _keep_suggestion(task, applied=_suggestion(task).get("applied"), discarded=discarded)


@router.post("/undo")
def undo_change(task: RequestTask, change: Annotated[int, Body(embed=True, ge=0)]) -> None:
    changes = _result(task).changes
    if change >= len(changes):
        raise InputError("This run made no such change.")
    _undo(task, changes[change])
    Chats(task.database, task.scope.owner).set_note(task.run_id, undone_note(change), "yes")


@router.get("/answer/files")
def files_now(task: RequestTask) -> dict[str, Any]:
    """What has become of this answer's files and changes, through any tab, chat or panel."""
    result, workspace = _result(task), Workspace(task)
    notes = Chats(task.database, task.scope.owner).notes(task.run_id)
    named = [*result.files, *attachments_in(task.options.context)]
    return {
        "moved": {path: now for path in named if (now := workspace.current_path(path)) != path},
        "undone": [
            at
            for at, change in enumerate(result.changes)
            if undone_note(at) in notes or (change.key and workspace.is_undone(change.key))
        ],
        "suggestion": {"applied": None, "discarded": False} | _suggestion(task),
    }


def _for_export(task: Task, result: TaskResult) -> str:
    """The answer without what was said to the user alone: that saving failed, and the model's closing comment."""
    transcript = Transcript()
    for event in _runs(task).events(task.run_id):
        transcript.apply(event)
    answer = result.answer.partition("\n\n")[2] if result.unsaved else result.answer
    last = [document.markdown for document in transcript.documents[-1:]]
    if last and last[0] not in answer:
        last = [Reviewer(task).review.markdown.strip()]
    return "".join(answer.partition(last[0])[:2]) if last else answer


def _evidence(cited: list[Source], claim: Claim | None) -> tuple[Source | None, str, bool]:
    for source in cited:
        if claim and (passage := quoted_passage(source, claim)):
            return source, passage, True
    return (cited[0], nearest_passage(cited[0], claim.text if claim else ""), False) if cited else (None, "", False)


def _undo(task: Task, change: FileChange) -> None:
    workspace = Workspace(task)
    if not (key := workspace.key_of(change)):
        raise InputError(f"{change.path} has changed since, so it is left as it is. Undo the later change first.")
    workspace.undo_change(key)


def _suggestion(task: Task) -> dict[str, Any]:
    """It no longer counts as applied once that was undone, as by "Undo that"."""
    state = dict(json.loads(Chats(task.database, task.scope.owner).notes(task.run_id).get(SUGGESTION_NOTE, "{}")))
    key = (state.get("applied") or {}).get("key")
    return state | {"applied": None} if key and Workspace(task).is_undone(key) else state


def _keep_suggestion(task: Task, *, applied: object = None, discarded: bool = False) -> dict[str, Any]:
    state = {"applied": applied, "discarded": discarded}
    Chats(task.database, task.scope.owner).set_note(task.run_id, SUGGESTION_NOTE, json.dumps(state))
    return state


def _run_id(task: Task) -> str:
    if not task.run_id:
        raise NoSuchRunError
    return task.run_id


def _runs(task: Task) -> Runs:
    return Runs(task.database, task.scope.owner)


def _result(task: Task) -> TaskResult:
    if result := reviewed_result(task, _run_id(task)):
        return result
    raise InputError("This run has no answer yet.")
