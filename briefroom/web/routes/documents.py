"""What can be done with a document of the user's own, with no run: checking it, and making a client-safe copy."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from briefroom.models import Claim, Document, InputError
from briefroom.privacy.findings import tally
from briefroom.review.tie_out import check_file, filings_of
from briefroom.tools.safe_files import READ_BEFORE_SENDING, client_safe_file, save_client_safe_copy
from briefroom.web.passages import quoted_passage
from briefroom.web.routes.request_task import RequestTask
from briefroom.workspace import Workspace

MAX_SOURCES = 30
MAX_COMPANIES = 8
MAX_CLAIMS = 2000

router = APIRouter()


class CheckRequest(BaseModel):
    path: str
    sources: list[str] = Field([], max_length=MAX_SOURCES, description="In the order of [1], [2] and so on")
    companies: list[str] = Field([], max_length=MAX_COMPANIES)
    annotate: bool = False


class CopyRequest(BaseModel):
    path: str
    keep: list[str] = []
    ask_first: bool = Field(False, description="Save nothing if there are lines to choose from")


@router.post("/check")
async def check_claims_only(task: RequestTask, wanted: Annotated[CheckRequest, Body()]) -> list[dict[str, Any]]:
    return list((await check(task, wanted))["claims"])


@router.post("/tie-out")
async def check(task: RequestTask, wanted: Annotated[CheckRequest, Body()]) -> dict[str, Any]:
    companies = [name.strip() for name in wanted.companies if name.strip()]
    if not (wanted.sources or companies):
        raise InputError("Choose at least one source, or name a company.")
    workspace = await asyncio.to_thread(Workspace, task)
    found, copy = await check_file(
        workspace, wanted.path, wanted.sources, await filings_of(task, companies), annotate=wanted.annotate
    )
    if len(found.claims) > MAX_CLAIMS:
        raise InputError(
            f"The page lists at most {MAX_CLAIMS:,} claims, and there are {len(found.claims):,}. Use the console."
        )
    claims = await asyncio.to_thread(lambda: [_with_evidence(claim, found.sources) for claim in found.claims])
    return {"claims": claims, "copy": copy, "notices": task.notices}


@router.post("/client-safe")
def client_safe(task: RequestTask, wanted: Annotated[CopyRequest, Body()]) -> dict[str, Any]:
    workspace = Workspace(task)
    path = workspace.relative(wanted.path)
    copy = client_safe_file(task, workspace.read_bytes(path), path, keep=wanted.keep)
    is_settled = not (wanted.ask_first and copy.offered)
    return {
        "saved": save_client_safe_copy(workspace, path, copy, operation="") if is_settled else "",
        "removed": tally(copy.removals),
        "unsupported": copy.offered,
        "restored": copy.restored,
        "advice": READ_BEFORE_SENDING,
    }


def _with_evidence(claim: Claim, sources: list[Document]) -> dict[str, Any]:
    for n, source in enumerate(sources, 1):
        if (n in claim.sources or not claim.sources) and (passage := quoted_passage(source, claim)):
            return claim.model_dump() | {
                "source": {"n": n, "path": source.url, "title": source.title},
                "passage": passage,
            }
    return claim.model_dump()
