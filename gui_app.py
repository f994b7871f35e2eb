"""The browser workspace: Chainlit's handlers. `briefroom web` serves it, and so does `chainlit run gui_app.py -w`."""

import asyncio
from pathlib import Path
from typing import Any

import chainlit as cl
from chainlit.types import ThreadDict

from briefroom.models import Scope, Selection, TaskOptions
from briefroom.task import Task, scope_for
from briefroom.web.access import check_login, client_in
from briefroom.web.chainlit_hooks import install
from briefroom.web.choices import choices_of
from briefroom.web.history import JournalHistory, ends_running
from briefroom.web.labels import labels_of
from briefroom.web.tab import Tab
from briefroom.web.uploads import attachments_context, move_into_workspace

site = install()


@cl.data_layer
def history() -> JournalHistory:
    return JournalHistory(site)


@cl.password_auth_callback
async def log_in(name: str, password: str) -> cl.User | None:
    """Reached only once users exist; until then the one local user is logged in from the first request."""
    return await asyncio.to_thread(check_login, site.database, name, password)


@cl.set_starters
async def starters(user: cl.User | None = None, language: str | None = None) -> list[cl.Starter]:
    return [cl.Starter(label=label, message=message) for message, label in labels_of("starters", language).items()]


@cl.on_chat_start
async def start_chat() -> None:
    await Tab.current(site).open()


@cl.on_chat_resume
async def resume_chat(thread: ThreadDict) -> None:
    await Tab.current(site).open(shown_as_running=ends_running(thread))


@cl.on_message
async def answer(message: cl.Message) -> None:
    tab, request = Tab.current(site), message.content.strip()
    async with tab.showing_errors(request):
        task = Task(site.settings, await scope_of(tab, message))
        saved, problems = await keep_attachments(task, message)
        if saved:
            await cl.send_window_message({"briefroom": "saved"})
        if problems or not request:
            await tab.say(saved=saved, error=" ".join(problems), request=request)
            return
        choices = await asyncio.to_thread(choices_of, task)
        options = TaskOptions(
            interactive=True,
            offline=site.offline,
            draft=tab.draft,
            selection=tab.selection,
            context=attachments_context(saved),
            **choices.model_dump(),
        )
        await tab.ask(task.scope, request, options)


@cl.action_callback("reply")
async def reply(action: cl.Action) -> None:
    tab = Tab.current(site)
    async with tab.showing_errors():
        await tab.reply(*(str(action.payload[name]) for name in ("run", "key", "text")))


@cl.action_callback("retry")
async def retry(action: cl.Action) -> None:
    tab = Tab.current(site)
    async with tab.showing_errors():
        await tab.retry(str(action.payload["run"]))


@cl.on_stop
async def stop() -> None:
    """Chainlit cancels only the handler. It also posts a line of its own, which the stopped turn makes needless."""
    tab = Tab.current(site)
    await cl.chat_context.get()[-1].remove()
    async with tab.showing_errors():
        await tab.stop()


@cl.on_window_message
async def take_draft(message: Any) -> None:
    if isinstance(message, dict) and message.get("briefroom") == "draft":
        tab, place = Tab.current(site), message.get("selection")
        tab.draft, tab.selection = str(message.get("text", "")), Selection.model_validate(place) if place else None


@cl.on_chat_end
async def close_tab() -> None:
    Tab.current(site).close()
    cl.chat_context.clear()


@cl.on_app_shutdown
async def stop_runs() -> None:
    await site.runner.close()


async def scope_of(tab: Tab, message: cl.Message) -> Scope:
    """A chat stays with the client for which it began."""
    if run := await tab.last_run():
        return run.scope
    client = client_in(str((message.metadata or {}).get("location", "")))
    return await asyncio.to_thread(scope_for, site.settings, client, tab.owner)


async def keep_attachments(task: Task, message: cl.Message) -> tuple[list[str], list[str]]:
    attached = [(element.name, Path(element.path)) for element in message.elements if element.path]
    outcome = await asyncio.to_thread(move_into_workspace, task, attached)
    for element in message.elements:
        await element.remove()  # type: ignore[no-untyped-call]
    return outcome
