"""The file browser: the tree, previews, downloads, uploads, deletions, exports and the import of company records."""

import asyncio
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel
from pydantic_core import to_json

from briefroom.export import export_markdown
from briefroom.export.evidence import Evidence, evidence_of_file
from briefroom.models import InputError
from briefroom.readers.reading import read_as_markdown
from briefroom.store.journal import Runs
from briefroom.task import Task
from briefroom.web.rendering import render
from briefroom.web.routes.request_task import RequestTask
from briefroom.web.selections import as_written
from briefroom.workspace import Workspace

MAX_LISTED = 5000
PREVIEW_CHARACTERS = 60_000
_PICTURES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif"}

ExportFormat = Literal["docx", "pdf", "pptx", "xlsx"]

router = APIRouter()


class ImportRequest(BaseModel):
    path: str
    mapping: dict[str, str] = {}
    update: bool = False
    dry_run: bool = False
    decimal: Literal[".", ","] | None = None


@router.get("/files")
def tree(task: RequestTask) -> dict[str, Any]:
    workspace = Workspace(task)
    paths, files = workspace.files(), []
    for path in paths[:MAX_LISTED]:
        with suppress(OSError):
            files.append({"path": path, "size": (workspace.root / path).stat().st_size})
    return {"files": files, "more": max(0, len(paths) - MAX_LISTED)}


@router.get("/file")
def download(task: RequestTask, path: str) -> Response:
    """Always an attachment: a page or drawing from the workspace must never run as part of this site."""
    name = PurePosixPath(path)
    return attachment(name.name, Workspace(task).read_bytes(path), _PICTURES.get(name.suffix.lower()))


@router.delete("/file")
def delete(task: RequestTask, path: str) -> None:
    Workspace(task).delete(path)


@router.get("/preview")
async def preview(task: RequestTask, path: str) -> dict[str, Any]:
    if PurePosixPath(path).suffix.lower() in _PICTURES:
        return {"picture": True}
    text = await text_of(task, path)
    shown = text[:PREVIEW_CHARACTERS]
    is_plain = path.lower().endswith((".txt", ".json", ".jsonl"))
    page = {} if is_plain else await asyncio.to_thread(_rendered, task, path, shown)
    return {**page, "text": shown, "cut": len(text) > len(shown)}


@router.post("/selection")
async def selection(task: RequestTask, path: str, text: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    previewed = (await text_of(task, path))[:PREVIEW_CHARACTERS]
    return {"text": await asyncio.to_thread(as_written, previewed, text)}


@router.post("/upload")
async def upload(task: RequestTask, request: Request, name: str) -> dict[str, str]:
    data = await request.body()
    return {"path": await asyncio.to_thread(lambda: Workspace(task).add_upload(name, data))}


@router.get("/export")
async def export_file(task: RequestTask, path: str, to: ExportFormat, review: bool = False) -> Response:
    if not path.lower().endswith((".md", ".markdown")):
        raise InputError("Only Markdown files can be exported.")
    markdown, evidence = await text_of(task, path), await asyncio.to_thread(evidence_of_file, task, path)
    return await exported(task, markdown, PurePosixPath(path).stem, to, evidence, review=review)


@router.post("/import")
def import_records(task: RequestTask, wanted: Annotated[ImportRequest, Body()]) -> dict[str, str]:
    from briefroom.records.importing import import_file

    data, name = Workspace(task).read_bytes(wanted.path), PurePosixPath(wanted.path).name
    report = import_file(task, name, data, **wanted.model_dump(exclude={"path"}))
    return {"summary": report.summary()}


async def exported(
    task: Task, markdown: str, stem: str, to: ExportFormat, evidence: Evidence, *, review: bool
) -> Response:
    document = await export_markdown(markdown, to, task.settings, evidence, review=review)
    response = attachment(f"{stem}{'.review' * review}.{to}", document.data)
    response.headers["x-warnings"] = quote(to_json(document.warnings))
    return response


def attachment(name: str, data: bytes, media_type: str | None = None) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, 200, {"content-disposition": disposition}, media_type or "application/octet-stream")


async def text_of(task: Task, path: str) -> str:
    data = await asyncio.to_thread(lambda: Workspace(task).read_bytes(path))
    return await read_as_markdown(data, PurePosixPath(path).name, task.settings)


def _rendered(task: Task, path: str, markdown: str) -> dict[str, str]:
    """While a document is as its run wrote it, its citations open that run's evidence."""
    run_id = Workspace(task).run_that_wrote(path)
    result = Runs(task.database, task.scope.owner).result(run_id) if run_id else None
    if result and result.answer.strip() == markdown.strip():
        return {"html": render(markdown, result.claims, cited=True), "run": result.run_id}
    return {"html": render(markdown)}
