"""Chainlit's data layer, read from the runs and their journals. Chainlit itself stores nothing through it."""

import asyncio
import re
from typing import Any

from chainlit.data.base import BaseDataLayer
from chainlit.element import ElementDict
from chainlit.step import StepDict
from chainlit.types import PageInfo, PaginatedResponse, Pagination, ThreadDict, ThreadFilter
from chainlit.user import PersistedUser, User
from chainlit.utils import timestamp_utc

from briefroom.memory import forgetting
from briefroom.models import Scope
from briefroom.store.journal import RunRecord
from briefroom.web import messages
from briefroom.web.access import viewer
from briefroom.web.site import Site
from briefroom.web.threads import Thread
from briefroom.web.turns import RunView

SHOWN_RUNS = 100
_EVERY_RUN = 1_000_000
_LARGEST_PAGE = 100


class JournalHistory(BaseDataLayer):
    """Each method sees only the runs of the user who is asking, so another's thread is simply not found."""

    def __init__(self, site: Site) -> None:
        self._site = site

    async def get_user(self, identifier: str) -> PersistedUser:
        return PersistedUser(id=identifier, identifier=identifier, createdAt="")

    async def create_user(self, user: User) -> PersistedUser:
        return await self.get_user(user.identifier)

    async def list_threads(self, pagination: Pagination, filters: ThreadFilter) -> PaginatedResponse[ThreadDict]:
        scope, cursor = _viewer(), pagination.cursor or ""
        offset = int(cursor) if re.fullmatch("[0-9]{1,9}", cursor) else 0
        limit, search = min(max(pagination.first, 1), _LARGEST_PAGE), (filters.search or "").replace("\0", "")
        latest = self._site.chats(scope.owner).latest
        chats = await asyncio.to_thread(latest, scope.client, limit=limit + 1, offset=offset, search=search)
        return PaginatedResponse(
            pageInfo=PageInfo(hasNextPage=len(chats) > limit, startCursor=str(offset), endCursor=str(offset + limit)),
            data=[
                _thread(Thread(chat.session_id, scope.client).id, chat.title, chat.last_at) for chat in chats[:limit]
            ],
        )

    async def get_thread(self, thread_id: str) -> ThreadDict | None:
        runs = await self._runs(thread_id, SHOWN_RUNS)
        return await asyncio.to_thread(self._whole_thread, thread_id, runs) if runs else None

    async def get_thread_author(self, thread_id: str) -> str:
        return _viewer().owner if await self._runs(thread_id, 1) else ""

    async def update_thread(
        self,
        thread_id: str,
        name: str | None = None,
        user_id: str | None = None,
        metadata: dict[str, Any] | None = None,
        tags: list[str] | None = None,
    ) -> None:
        # Chainlit also calls this, with a user id, to name a thread after its first message.
        if name and user_id is None and (runs := await self._runs(thread_id, _EVERY_RUN)):
            await asyncio.to_thread(self._site.chats(_viewer().owner).rename, runs[0].id, name)

    async def delete_thread(self, thread_id: str) -> None:
        """Deleting a chat is forgetting it: from memory, journal, cache and audit log."""
        runs = await self._runs(thread_id, _EVERY_RUN)
        for run in (run for run in runs if run.active):
            await self._site.runner.cancel(run.scope.owner, run.id)
        for scope in {run.scope for run in runs}:
            await asyncio.to_thread(forgetting.forget, self._site.database, scope, [run.id for run in runs])

    async def _runs(self, thread_id: str, limit: int) -> list[RunRecord]:
        runs = self._site.runner.runs(_viewer().owner)
        return await asyncio.to_thread(Thread.from_id(thread_id).latest, runs, limit)

    def _whole_thread(self, thread_id: str, runs: list[RunRecord]) -> ThreadDict:
        owner = runs[0].scope.owner
        steps: list[StepDict] = []
        elements: list[ElementDict] = []
        for run in runs:
            view = RunView(run, self._site.runner.runs(owner).events(run.id))
            notes = self._site.chats(owner).notes(run.id)
            for turn in view.turns:
                step_id, is_last = messages.turn_id(run, turn), run is runs[-1] and turn is view.turn
                steps += [messages.prompt_step(run, turn), messages.answer_step(step_id, turn.at)]
                elements.append(messages.element(step_id, messages.turn_props(run, turn, notes, is_last=is_last)))
        thread = _thread(thread_id, runs[0].request[:200], runs[-1].created_at)
        thread["steps"], thread["elements"] = steps, elements
        return thread

    async def _nothing(self, *args: Any, **kwargs: Any) -> Any:
        return None

    create_step = update_step = delete_step = create_element = get_element = delete_element = _nothing
    upsert_feedback = delete_feedback = get_favorite_steps = build_debug_url = close = _nothing


def ends_running(thread: ThreadDict) -> bool:
    return any((last.get("props") or {}).get("status") == "running" for last in (thread["elements"] or [])[-1:])


def _viewer() -> Scope:
    if scope := viewer.get():
        return scope
    raise PermissionError("Nobody is logged in.")


def _thread(thread_id: str, name: str, at: float) -> ThreadDict:
    owner = _viewer().owner
    return ThreadDict(
        id=thread_id,
        name=name,
        createdAt=timestamp_utc(at),
        userId=owner,
        userIdentifier=owner,
        tags=[],
        metadata={},
        steps=[],
        elements=[],
    )
