"""The file browser: the tree, downloads, uploads and exports; moving and deleting, with the bin and undo."""

import asyncio
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from pydantic_core import to_json

from briefroom.export import ExportFormat, export_markdown
from briefroom.export.evidence import Evidence, evidence_of_file
from briefroom.models import FileChange, InputError
from briefroom.readers.reading import read_as_markdown
from briefroom.serving import attachment_header
from briefroom.task import Task
from briefroom.web.routes.request_task import Name, RequestTask
from briefroom.workspace import Workspace
from briefroom.workspace.bin import Binned

MAX_LISTED = 5000
PICTURES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif"}

router = APIRouter()


class MissingFileError(InputError):
    def __init__(self, path: str, now: str) -> None:
        super().__init__(f"{path} is {f'now {now}' if now else 'no longer there'}.")
        self.now = now


@router.get("/files")
def tree(task: RequestTask) -> dict[str, Any]:
    workspace = Workspace(task)
    paths, files = workspace.files(), []
    for path in paths[:MAX_LISTED]:
        with suppress(OSError):
            files.append({"path": path, "size": (workspace.root / path).stat().st_size})
    return {
        "files": files,
        "more": max(0, len(paths) - MAX_LISTED),
        "folders": workspace.folders()[:MAX_LISTED],
        "in_bin": len(workspace.bin.items()),
    }


@router.get("/file")
def download(task: RequestTask, path: str) -> Response:
    """Always an attachment: a page or drawing from the workspace must never run as part of this site."""
    name = PurePosixPath(path)
    return attachment(name.name, Workspace(task).read_bytes(path), PICTURES.get(name.suffix.lower()))


@router.delete("/file")
def delete(task: RequestTask, path: str) -> FileChange:
    ensure_there(task, path)
    return Workspace(task).delete(path)


@router.post("/move")
def move(
    task: RequestTask, path: str, destination: Annotated[str, Body()], exact: Annotated[bool, Body()] = False
) -> FileChange:
    """With `exact`, the destination is the new path itself, and not a folder to go into."""
    ensure_there(task, path)
    workspace = Workspace(task)
    if exact and workspace.exists(destination) and destination.casefold() != path.casefold():
        raise InputError(f"{destination} already exists. Choose another name.")
    return workspace.move(path, destination, operation="")


@router.post("/folder")
def new_folder(task: RequestTask, path: str) -> FileChange:
    return Workspace(task).new_folder(path, operation="")


@router.post("/changes/undo")
def undo(task: RequestTask, key: Name) -> FileChange:
    return Workspace(task).undo_change(key)


@router.get("/bin")
def binned(task: RequestTask) -> list[Binned]:
    return Workspace(task).bin.items()


@router.post("/bin/restore")
def restore(task: RequestTask, item: str) -> dict[str, str]:
    return {"path": Workspace(task).restore(item)}


@router.post("/bin/erase")
def erase(task: RequestTask, items: Annotated[list[str], Body(embed=True)]) -> None:
    """Only what the page showed, so that another tab's last deletion is not lost unseen."""
    Workspace(task).erase_from_bin(items)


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


async def exported(
    task: Task, markdown: str, stem: str, to: ExportFormat, evidence: Evidence, *, review: bool
) -> Response:
    document = await export_markdown(markdown, to, task.settings, evidence, review=review)
    response = attachment(f"{stem}{'.review' * review}.{to}", document.data)
    response.headers["x-warnings"] = quote(to_json(document.warnings))
    return response


def attachment(name: str, data: bytes, media_type: str | None = None) -> Response:
    return Response(data, 200, attachment_header(name), media_type or "application/octet-stream")


async def text_of(task: Task, path: str) -> str:
    data = await asyncio.to_thread(lambda: Workspace(task).read_bytes(path))
    return await read_as_markdown(data, PurePosixPath(path).name, task.settings)


def ensure_there(task: Task, path: str) -> None:
    """A stale tab's path must not be taken as short for a file that has since been moved."""
    if not (workspace := Workspace(task)).resolve(path).exists():
        raise MissingFileError(path, workspace.current_path(path))
