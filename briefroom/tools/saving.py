"""Saving a document that a run made. One that cannot be saved is still delivered, and can be saved later."""

import asyncio
from pathlib import PurePosixPath

from briefroom.models import Deliverable, InputError, ToolResult
from briefroom.tools.context import Context
from briefroom.workspace.names import dated_stem


async def save_new(context: Context, folder: str, title: str, document: Deliverable) -> ToolResult:
    save = context.workspace.save_new
    try:
        path = await asyncio.to_thread(save, folder, title, document.markdown, operation=context.operation)
    except InputError as error:
        return _not_saved(f"{dated_stem(folder, title)}.md", document, error)
    return _saved(path, document)


async def save_as(context: Context, stem: str, ending: str, document: Deliverable) -> ToolResult:
    """Under the first free name: memo.de.md, then memo-2.de.md."""
    data = document.markdown.encode("utf-8", "replace")
    try:
        path = await asyncio.to_thread(context.workspace.save_copy, stem, ending, data, operation=context.operation)
    except InputError as error:
        return _not_saved(f"{stem}{ending}", document, error)
    return _saved(path, document)


async def save_again(context: Context, path: str, document: Deliverable) -> ToolResult:
    """For a document whose first saving failed."""
    wanted = PurePosixPath(path)
    return await save_as(context, str(wanted.with_suffix("")), wanted.suffix, document)


async def save_over(context: Context, earlier: ToolResult, document: Deliverable) -> ToolResult:
    """In place of the version that this run saved, or tried to."""
    if earlier.unsaved:
        return await save_again(context, earlier.unsaved, document)
    path, create = earlier.files[0], context.workspace.create
    try:
        await asyncio.to_thread(create, path, document.markdown, operation=context.operation, overwrite=True)
    except InputError as error:
        return _not_saved(path, document, error)
    return _saved(path, document)


def _saved(path: str, document: Deliverable) -> ToolResult:
    text = f"Saved as {path}; the user will see it whole."
    return ToolResult(text=text, summary=f"Saved {path}", files=[path], document=document)


def _not_saved(path: str, document: Deliverable, error: InputError) -> ToolResult:
    text = f"Written, but not saved: {error} The user will see it whole, and is told. Do not write it again."
    return ToolResult(text=text, summary=str(error), document=document, unsaved=path)
