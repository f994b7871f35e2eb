"""What can be done with a document of the user's own, with no run: checking it, and making a client-safe copy."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from briefroom.evidence.check import check_claims
from briefroom.models import Claim, Document, InputError
from briefroom.privacy.findings import tally, unsupported_statements
from briefroom.readers.workers import in_worker
from briefroom.research.loading import load_file
from briefroom.tools.safe_files import READ_BEFORE_SENDING, save_client_safe_copy
from briefroom.web.passages import quoted_passage
from briefroom.web.routes.files import text_of
from briefroom.web.routes.request_task import RequestTask
from briefroom.workspace import Workspace

MAX_SOURCES = 30
MAX_CLAIMS = 2000

router = APIRouter()


class CheckRequest(BaseModel):
    path: str
    sources: list[str] = Field([], max_length=MAX_SOURCES, description="In the order of [1], [2] and so on")


@router.post("/check")
async def check(task: RequestTask, wanted: Annotated[CheckRequest, Body()]) -> list[dict[str, Any]]:
    if not wanted.sources:
        raise InputError("Choose at least one source.")
    text, workspace = await text_of(task, wanted.path), await asyncio.to_thread(Workspace, task)
    sources = [await load_file(workspace, path) for path in wanted.sources]
    claims = await in_worker(check_claims, text, sources, timeout=task.settings.execution.parse_timeout_seconds)
    if len(claims) > MAX_CLAIMS:
        raise InputError(
            f"The page lists at most {MAX_CLAIMS:,} claims, and there are {len(claims):,}. Use the console."
        )
    return await asyncio.to_thread(lambda: [_with_evidence(claim, sources) for claim in claims])


@router.post("/client-safe")
def client_safe(task: RequestTask, path: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
    saved, removals = save_client_safe_copy(Workspace(task), path, operation="")
    left_out = unsupported_statements(removals)
    return {"saved": saved, "removed": tally(removals), "unsupported": left_out, "advice": READ_BEFORE_SENDING}


def _with_evidence(claim: Claim, sources: list[Document]) -> dict[str, Any]:
    for n, source in enumerate(sources, 1):
        if (n in claim.sources or not claim.sources) and (passage := quoted_passage(source, claim)):
            return claim.model_dump() | {"source": {"n": n, "path": source.url}, "passage": passage}
    return claim.model_dump()
