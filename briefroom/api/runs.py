"""`/v1/runs`: runs that go on in the background, whoever is or is not following them."""

import asyncio
import mimetypes
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from pathlib import Path, PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response

from briefroom.api.access import Backend, Owner, TheBackend
from briefroom.api.errors import ApiError
from briefroom.api.schemas import EVENT_STREAM, RunFiles, RunReply, RunRequest, RunState
from briefroom.api.streams import EventStream, frame, while_connected
from briefroom.models import BriefroomError, Drafted, InputError, Progressed, RunEnded, TaskResult, ToolFinished
from briefroom.runs.intake import waiting_for
from briefroom.serving import attachment_header
from briefroom.store.journal import RunRecord
from briefroom.task import Task
from briefroom.workspace import Workspace

STOP_WAIT_SECONDS = 5
LAST_POSITION = 1_000_000

_FILE_HEADERS = {"x-content-type-options": "nosniff", "content-security-policy": "sandbox", "cache-control": "no-store"}

router = APIRouter(prefix="/runs", tags=["Runs"])


async def _own_run(run_id: str, backend: TheBackend, owner: Owner) -> RunRecord:
    return await backend.runner.get(owner, run_id)


OwnRun = Annotated[RunRecord, Depends(_own_run)]


@router.post("", status_code=202)
async def start_run(body: RunRequest, backend: TheBackend, owner: Owner) -> RunState:
    """Start a run, and return at once."""
    options = body.options(body.context, offline=backend.offline)
    scope = await asyncio.to_thread(body.scope, backend.settings, owner)
    run = await backend.runner.start(scope, body.session_id or uuid.uuid4().hex, body.topic, options)
    return _state(run)


@router.get("/{run_id}")
async def get_run(run: OwnRun, backend: TheBackend) -> RunState:
    """A run is `interrupted` if its process died and none has taken it over."""
    state, runner = _state(run), backend.runner
    if run.status == "needs_input":
        state.question = await asyncio.to_thread(waiting_for, runner.runs(run.scope.owner), run)
    elif run.active and not await runner.is_alive(run):
        now = await runner.get(run.scope.owner, run.id)
        if now != run:
            return await get_run(now, backend)
        state.status, state.resumable = "interrupted", True
    return state


@router.get("/{run_id}/events", response_class=Response, responses={200: {"content": EVENT_STREAM}})
async def follow_run(
    run: OwnRun,
    backend: TheBackend,
    start: Annotated[int, Query(ge=0, le=LAST_POSITION, description="The first position wanted")] = 0,
    last_event_id: Annotated[int, Header(ge=-1, le=LAST_POSITION, description="The last position seen")] = -1,
) -> EventStream:
    """The journal as server-sent events, each with its position as id, until the run ends or waits."""

    async def frames() -> AsyncGenerator[str]:
        async with aclosing(backend.runner.follow(run.scope.owner, run.id, max(start, last_event_id + 1))) as events:
            async for event in events:
                if not isinstance(event, Drafted | Progressed):
                    yield frame(event.model_dump_json(), name=event.type, position=event.position)

    return EventStream(frames(), error_name="error")


@router.get("/{run_id}/result")
async def get_result(
    run: OwnRun,
    backend: TheBackend,
    request: Request,
    wait: Annotated[bool, Query(description="If false, a run that is under way gives 409")] = True,
) -> TaskResult:
    """The result, once the run has ended or waits for input."""
    if run.active and not wait:
        raise ApiError(409, "run_not_finished", "The run is still under way.")
    return await while_connected(request.receive, backend.runner.result(run.scope.owner, run.id))


@router.post("/{run_id}/reply", status_code=202)
async def reply_to_run(run: OwnRun, body: RunReply, backend: TheBackend) -> RunState:
    """Answer the question that the run waits on."""
    if run.status != "needs_input":
        raise ApiError(409, "run_not_waiting", "The run is not waiting for a reply.")
    return _state(await backend.runner.reply(run.scope.owner, run.id, body.text.strip()))


@router.post("/{run_id}/cancel")
async def cancel_run(run: OwnRun, backend: TheBackend) -> RunState:
    """Stop the run. One that has already ended stays as it is."""
    await backend.runner.cancel(run.scope.owner, run.id)
    with suppress(TimeoutError, BriefroomError):
        await asyncio.wait_for(backend.runner.result(run.scope.owner, run.id), STOP_WAIT_SECONDS)
    return await get_run(await backend.runner.get(run.scope.owner, run.id), backend)


@router.post("/{run_id}/resume", status_code=202)
async def resume_run(run: OwnRun, backend: TheBackend) -> RunState:
    """Go on with a run that was stopped, failed or was interrupted."""
    if not run.resumable or run.status == "needs_input":
        raise ApiError(409, "run_not_resumable", "The run has ended for good, or waits for a reply.")
    return _state(await backend.runner.resume(run.scope.owner, run.id))


@router.get("/{run_id}/files")
async def list_files(run: OwnRun, backend: TheBackend) -> RunFiles:
    """The files that the run has written so far."""
    return RunFiles(files=await asyncio.to_thread(_files_of, backend, run))


@router.get("/{run_id}/files/{path:path}", response_class=Response, responses={200: {"content": {"*/*": {}}}})
async def get_file(run: OwnRun, path: str, backend: TheBackend) -> Response:
    """One of those files, as it is now."""
    name = PurePosixPath(path).name
    kind = "text/markdown" if name.endswith(".md") else mimetypes.guess_type(name)[0] or "application/octet-stream"
    content = await asyncio.to_thread(_read, backend, run, path)
    return Response(content, media_type=kind, headers=_FILE_HEADERS | attachment_header(name))


def _state(run: RunRecord) -> RunState:
    return RunState(
        run_id=run.id,
        session_id=run.session_id,
        client=run.scope.client,
        topic=run.request,
        status=run.status,
        resumable=run.resumable and not run.active,
        created_at=run.created_at,
    )


def _files_of(backend: Backend, run: RunRecord) -> list[str]:
    events = backend.runner.runs(run.scope.owner).events(run.id)
    outcomes = (event.result for event in events if isinstance(event, ToolFinished | RunEnded))
    return list(dict.fromkeys(path for outcome in outcomes for path in outcome.files))


def _read(backend: Backend, run: RunRecord, path: str) -> bytes:
    if path not in _files_of(backend, run):
        raise ApiError(404, "not_found", "The run wrote no such file.")
    settings = backend.settings.model_copy(update={"workspace": Path(run.workspace)})
    try:
        return Workspace(Task(settings, run.scope)).read_bytes(path)
    except InputError as error:
        raise ApiError(404, "not_found", str(error)) from None
