"""One browser tab. It starts runs and shows their journals; closing it leaves them running."""

import asyncio
import logging
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import cast

from chainlit.context import context
from chainlit.emitter import ChainlitEmitter
from chainlit.session import WebsocketSession
from chainlit.user_session import user_session

from briefroom.models import BriefroomError, InputError, Scope, Selection, TaskOptions
from briefroom.runner import NoSuchRunError
from briefroom.runs import intake
from briefroom.store.journal import RunRecord
from briefroom.web import messages
from briefroom.web.site import Site
from briefroom.web.threads import Thread
from briefroom.web.turns import RunView

REDRAW_SECONDS = 0.1

log = logging.getLogger(__name__)


class Tab:
    def __init__(self, site: Site, session: WebsocketSession) -> None:
        assert session.user
        self.owner = session.user.identifier
        self.draft = ""
        """The text that the user has chosen as context for the next request."""
        self.selection: Selection | None = None
        self._site, self._session, self._emitter = site, session, ChainlitEmitter(session)
        self._thread = Thread.from_id(session.thread_id)
        self._starting: asyncio.Task[RunRecord] | None = None
        self._follower: asyncio.Task[None] | None = None

    @classmethod
    def current(cls, site: Site) -> "Tab":
        if not (tab := user_session.get("tab")):
            tab = cls(site, cast(WebsocketSession, context.session))
            user_session.set("tab", tab)
        return cast(Tab, tab)

    async def last_run(self) -> RunRecord | None:
        runs = self._site.runner.runs(self.owner)
        return next(iter(await asyncio.to_thread(self._thread.latest, runs, 1)), None)

    async def open(self, *, shown_as_running: bool = False) -> None:
        """Tell the page which client the chat belongs to, and go on showing a run that is under way.

        A run may have ended since its chat was read for the page, which would then show it running for ever.
        """
        run = await self.last_run()
        await self._emitter.send_window_message({"briefroom": "opened", "client": run.scope.client if run else None})
        if run and (run.active or shown_as_running):
            self._follow(run)

    async def ask(self, scope: Scope, request: str, options: TaskOptions) -> None:
        earlier = await self.last_run()
        if earlier and earlier.status == "needs_input":
            await self._keep_offline(earlier)
        # Stop cancels this handler, which must not leave a run stored but never launched.
        self._starting = asyncio.create_task(self._site.runner.start(scope, self._thread.session_id, request, options))
        run = await asyncio.shield(self._starting)
        # Chainlit sends a thread again after a broken connection only if it is marked as one to resume.
        self._session.thread_id_to_resume = self._session.thread_id
        if not earlier or earlier.id != run.id:
            self.draft, self.selection = "", None
            await self._emitter.send_window_message({"briefroom": "started", "thread": self._session.thread_id})
        if earlier:
            await self._remove_buttons(earlier, run)
        else:
            # The list of chats reloads on this event. Chainlit's own came before the run was stored.
            await self._emitter.emit("first_interaction", {"interaction": run.id, "thread_id": self._session.thread_id})
        await asyncio.wait([self._follow(run)])

    async def reply(self, run_id: str, key: str, text: str) -> None:
        """`key` names the question on the button, which another tab may have answered in the meantime."""
        runner = self._site.runner
        run = await self._run_of_this_chat(run_id)
        question = await asyncio.to_thread(intake.waiting_for, runner.runs(self.owner), run)
        if not question or question.key != key:
            raise InputError("That question has already been answered. Reload the page to see the answer.")
        run = await runner.reply(self.owner, run_id, text)
        await self._remove_buttons(run, run)
        self._follow(run, with_prompt=True)

    async def retry(self, run_id: str) -> None:
        """Go on from where the run stopped or, if it cannot, ask the same again."""
        earlier = await self._run_of_this_chat(run_id)
        if earlier.resumable:
            self._follow(await self._site.runner.resume(self.owner, run_id))
        else:
            run = await self._site.runner.start(
                earlier.scope, self._thread.session_id, earlier.request, earlier.options
            )
            await self._remove_buttons(earlier, run)
            self._follow(run, with_prompt=True)

    async def stop(self) -> None:
        if self._starting:
            await asyncio.wait([self._starting])
        if (run := await self.last_run()) and run.active:
            await self._site.runner.cancel(self.owner, run.id)
            self._follow(run)

    def close(self) -> None:
        if self._follower:
            self._follower.cancel()

    async def say(self, **props: object) -> None:
        """Show something that belongs to no run, and so is gone after a reload."""
        step_id = str(uuid.uuid4())
        await self._emitter.send_step(messages.answer_step(step_id, time.time()))
        await self._emitter.send_element(messages.element(step_id, {"kind": "aside", **props}))

    @asynccontextmanager
    async def showing_errors(self, request: str = "") -> AsyncIterator[None]:
        """Chainlit would only log them. With `request`, the error comes with a button that sends it again."""
        try:
            yield
        except BriefroomError as error:
            await self.say(error=str(error), request=request)
        except Exception as error:
            log.exception("A chat handler failed")
            await self.say(error=f"An internal error stopped this ({type(error).__name__}).", request=request)

    async def _run_of_this_chat(self, run_id: str) -> RunRecord:
        run = await self._site.runner.get(self.owner, run_id)
        if run.session_id != self._thread.session_id:
            raise NoSuchRunError
        return await self._keep_offline(run)

    async def _keep_offline(self, run: RunRecord) -> RunRecord:
        """A run that began online must not go on that way under --offline."""
        if self._site.offline and not run.options.offline:
            run.options.offline = True
            await asyncio.to_thread(
                self._site.runner.runs(self.owner).update, run.id, options=run.options.model_dump_json()
            )
        return run

    async def _view(self, run_id: str) -> RunView:
        run = await self._site.runner.get(self.owner, run_id)
        return await asyncio.to_thread(lambda: RunView(run, self._site.runner.runs(self.owner).events(run_id)))

    async def _remove_buttons(self, earlier: RunRecord, run: RunRecord) -> None:
        """The turn that was the last loses its buttons."""
        view = await self._view(earlier.id)
        await self._draw(view, -2 if earlier.id == run.id else -1, is_last=False)

    def _follow(self, run: RunRecord, *, with_prompt: bool = False) -> asyncio.Task[None]:
        self.close()
        self._follower = asyncio.create_task(self._show_until_it_ends(run.id, with_prompt))
        return self._follower

    async def _show_until_it_ends(self, run_id: str, with_prompt: bool) -> None:
        async with self.showing_errors():
            view = await self._view(run_id)
            await self._emitter.task_start()
            if with_prompt:
                await self._emitter.send_step(messages.prompt_step(view.run, view.turn))
            await self._emitter.send_step(messages.answer_step(messages.turn_id(view.run, view.turn), view.turn.at))
            try:
                await self._draw_events(view)
            except BriefroomError as error:
                view.turn.interrupt(str(error))
            view.run = await self._site.runner.get(self.owner, run_id)
            await self._draw(view)
            await self._emitter.send_window_message({"briefroom": "ended"})
        await self._emitter.task_end()

    async def _draw_events(self, view: RunView) -> None:
        """A model writes faster than a page should be redrawn, so changes are drawn in batches."""
        changed = asyncio.Event()
        changed.set()

        async def keep_drawing() -> None:
            while await changed.wait():
                changed.clear()
                if not view.turn.result:
                    await self._draw(view)
                await asyncio.sleep(REDRAW_SECONDS)

        drawing = asyncio.create_task(keep_drawing())
        try:
            async with aclosing(self._site.runner.follow(self.owner, view.run.id, view.position)) as events:
                async for event in events:
                    view.apply(event)
                    changed.set()
        finally:
            drawing.cancel()

    async def _draw(self, view: RunView, index: int = -1, *, is_last: bool = True) -> None:
        run, turn = view.run, view.turns[index].model_copy(deep=True)

        def props() -> messages.Props:
            notes = self._site.chats(self.owner).notes(run.id) if turn.result else {}
            return messages.turn_props(run, turn, notes, is_last=is_last)

        await self._emitter.send_element(messages.element(messages.turn_id(run, turn), await asyncio.to_thread(props)))
