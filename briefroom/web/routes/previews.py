"""Looking into a file: a stretch of its text, a page of a PDF, and the place of what was selected in it."""

import asyncio
import base64
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Field

from briefroom.models import Document, InputError
from briefroom.readers.formats import PLAIN_SUFFIXES
from briefroom.readers.workers import in_worker
from briefroom.research.loading import load_file
from briefroom.review.reviewing import reviewed_result
from briefroom.task import Task
from briefroom.text.encoding import decode
from briefroom.text.patterns import Span
from briefroom.web.rendering import render
from briefroom.web.routes.files import PICTURES, ensure_there
from briefroom.web.routes.request_task import RequestTask
from briefroom.web.selections import place_in_markdown
from briefroom.web.suggestions import selection_in
from briefroom.workspace import Workspace

PREVIEW_CHARACTERS = 60_000
_SHOWN_AS_TYPED = (".txt", ".json", ".jsonl")

Offset = Annotated[int, Query(ge=0)]

router = APIRouter()


class Marks(BaseModel):
    quote: str = Field("", max_length=20_000)
    figures: list[str] = Field([], max_length=100)


class Selected(BaseModel):
    """What the preview shows before, in and after the selection. With no `text`, all that is shown is meant."""

    text: str = ""
    before: str = ""
    after: str = ""


@router.get("/preview")
async def preview(task: RequestTask, path: str, start: Offset = 0, place: str = "", quote: str = "") -> dict[str, Any]:
    """From `start` or, for a citation, from where its slide, sheet or quote is."""
    await asyncio.to_thread(ensure_there, task, path)
    if PurePosixPath(path).suffix.lower() in PICTURES:
        return {"picture": True}
    document = await _document(task, path)
    text, start = document.text, start or _start_for(document, place, quote)
    start, end = _stretch(text, start)
    page = (
        {}
        if path.lower().endswith(_SHOWN_AS_TYPED)
        else await asyncio.to_thread(_rendered, task, path, text[start:end])
    )
    earlier = text.rfind("\n", 0, max(0, start - PREVIEW_CHARACTERS)) + 1 if start else None
    return {
        **page,
        "text": text[start:end],
        "start": start,
        "earlier": earlier,
        "later": end if end < len(text) else None,
        "cut": end - start < len(text),
    }


@router.post("/page")
async def page_of_pdf(task: RequestTask, path: str, number: int, marks: Annotated[Marks, Body()]) -> dict[str, Any]:
    from briefroom.readers.pdf_picture import draw_page

    await asyncio.to_thread(ensure_there, task, path)
    data = await asyncio.to_thread(lambda: Workspace(task).read_bytes(path))
    seconds = task.settings.execution.parse_timeout_seconds
    drawn = await in_worker(draw_page, data, number, marks.quote, marks.figures, timeout=seconds)
    picture = f"data:image/png;base64,{base64.b64encode(drawn.png).decode()}"
    return {"picture": picture, "pages": drawn.pages, "quote": drawn.quote, "figures": drawn.figures}


@router.post("/selection")
async def selection(
    task: RequestTask, path: str, selected: Annotated[Selected, Body()], start: Offset = 0
) -> dict[str, Any]:
    document = await _document(task, path)
    start, end = _stretch(document.text, start)
    first, last = await asyncio.to_thread(_place_of, selected, path, document.text[start:end])
    span = (start + first, start + last)
    place = selection_in(document.url, document.text, span)
    return {"text": document.text[slice(*span)].replace("\r\n", "\n"), "selection": place}


def _place_of(selected: Selected, path: str, shown: str) -> Span:
    if not selected.text:
        return 0, len(shown)
    if not path.lower().endswith(_SHOWN_AS_TYPED):
        return place_in_markdown(shown, selected.before, selected.text, selected.after)
    if selected.before + selected.text + selected.after != shown:
        raise InputError(f"{path} has changed since it was shown. Open it again.")
    start = len(selected.before) + len(selected.text) - len(selected.text.lstrip())
    return start, start + len(selected.text.strip())


async def _document(task: Task, path: str) -> Document:
    """A text file keeps its own line ends, so that an offset into it is one into the file's text."""
    workspace = await asyncio.to_thread(Workspace, task)
    if not path.lower().endswith(PLAIN_SUFFIXES):
        return await load_file(workspace, path)
    name, text = await asyncio.to_thread(lambda: (workspace.relative(path), decode(workspace.read_bytes(path))))
    return Document(title=name, url=name, text=text, kind="file")


def _start_for(document: Document, place: str, quote: str) -> int:
    start = next((one.offset for one in document.places if one.label == place), 0)
    found = document.text.find(quote, start) if quote else -1
    is_out_of_reach = found + len(quote) > start + PREVIEW_CHARACTERS // 2
    return document.text.rfind("\n", 0, max(0, found - PREVIEW_CHARACTERS // 20)) + 1 if is_out_of_reach else start


def _stretch(text: str, start: int) -> Span:
    """It ends with a line, unless that line is most of it."""
    end = min(len(text), start + PREVIEW_CHARACTERS)
    line_end = text.rfind("\n", start + PREVIEW_CHARACTERS // 2, end) + 1
    return min(start, end), line_end if line_end and end < len(text) else end


def _rendered(task: Task, path: str, markdown: str) -> dict[str, str]:
    """While a document is as its run and its review left it, its citations open that run's evidence."""
    run_id = Workspace(task).run_that_wrote(path)
    result = reviewed_result(task, run_id) if run_id else None
    if result and result.answer.strip() == markdown.strip():
        return {"html": render(markdown, result.claims, cited=True), "run": result.run_id}
    return {"html": render(markdown)}
