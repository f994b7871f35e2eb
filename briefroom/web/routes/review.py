"""Settling the open claims of a run's answer, and editing it."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from briefroom.models import InputError
from briefroom.review.reviewing import Action, Reviewer
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.web.rendering import render
from briefroom.web.routes.request_task import RequestTask

router = APIRouter()


class ReviewRequest(BaseModel):
    version: str
    action: Action = "edit"
    claim: int | None = Field(None, description="Without one, `text` is the whole document")
    text: str = ""


@router.get("/review")
def review(task: RequestTask) -> dict[str, Any]:
    return _shown(task, Reviewer(task))


@router.post("/review")
def change(task: RequestTask, wanted: Annotated[ReviewRequest, Body()]) -> dict[str, Any]:
    reviewer = Reviewer(task)
    if wanted.version != reviewer.review.version:
        raise InputError("The document was changed elsewhere, so nothing was saved. Open the review again.")
    if wanted.claim is None:
        reviewer.rewrite(wanted.text)
    else:
        reviewer.settle(wanted.claim, wanted.action, wanted.text)
    return _shown(task, reviewer)


def _shown(task: Task, reviewer: Reviewer) -> dict[str, Any]:
    review, result = reviewer.review, Runs(task.database, task.scope.owner).result(task.run_id)
    assert result
    result, wordings = review.applied_to(result), review.wordings()
    return {
        "version": review.version,
        "body": review.body,
        "settled": review.settled,
        "outdated": reviewer.outdated_exports(),
        "claims": [
            claim.model_dump() | {"number": number, "wording": wordings.get(number)}
            for number, claim in enumerate(result.claims)
        ],
        "turn": {
            "answer": render(result.answer, result.claims, cited=True),
            "markdown": result.answer,
            "files": list(dict.fromkeys(result.files)),
            "verdicts": Counter(claim.standing for claim in result.claims),
        },
    }
