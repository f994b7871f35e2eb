"""Settling the open claims of a run's answer, and editing it."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from briefroom.models import InputError
from briefroom.review.reviewing import Action, Review, Reviewer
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
    return _shown(task, Reviewer(task).review)


@router.post("/review")
def change(task: RequestTask, wanted: Annotated[ReviewRequest, Body()]) -> dict[str, Any]:
    reviewer = Reviewer(task)
    if wanted.version != reviewer.review.version:
        raise InputError("The document was changed elsewhere, so nothing was saved. Open the review again.")
    if wanted.claim is None:
        return _shown(task, reviewer.rewrite(wanted.text))
    return _shown(task, reviewer.settle(wanted.claim, wanted.action, wanted.text))


def _shown(task: Task, review: Review) -> dict[str, Any]:
    result = Runs(task.database, task.scope.owner).result(task.run_id)
    assert result
    result, wordings = review.applied_to(result), review.wordings()
    return {
        "version": review.version,
        "body": review.body,
        "settled": review.settled,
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
