"""Trying the configured model, search and sources, and saying in plain words what works."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from logging.handlers import BufferingHandler
from typing import Literal

from briefroom.companies.records import open_records
from briefroom.companies.records.mongo import FELL_BACK
from briefroom.gateway import Gateway, tracing
from briefroom.gateway.checkpoint import host_of
from briefroom.llm.abilities import Acting, Forcing
from briefroom.llm.messages import Message
from briefroom.llm.model import open_model
from briefroom.models import BriefroomError, Record, SourceError
from briefroom.planner import HOW_TO_GET_A_MODEL
from briefroom.planner.toolsets import toolset
from briefroom.planner.with_model import validate_reasoning
from briefroom.privacy.consent import is_hosted
from briefroom.prompts import Prompts
from briefroom.research.providers import ask_sources, uses_tavily
from briefroom.sources.edgar.client import EDGAR
from briefroom.sources.searching import SearchRequest
from briefroom.sources.wikidata import WIKIDATA
from briefroom.store.cache import Cache
from briefroom.store.heartbeats import Heartbeats
from briefroom.task import Task
from briefroom.workspace import Workspace

State = Literal["ok", "note", "problem"]

_TRIAL_REQUEST = "What is 17 * 23?"
_FORCING: dict[Forcing, str] = {
    "named": "a forced call",
    "required": 'a fallback (tool_choice "required")',
    "json_schema": "a fallback (a JSON-schema reply)",
    "instruction": "the last fallback (an instruction in words)",
}
_ACTING: dict[Acting, str] = {
    "tools": "tool calls",
    "json_schema": "a fallback (a JSON-schema reply)",
    "instruction": "the last fallback (calls written as text)",
}


class Finding(Record):
    part: str
    state: State
    detail: str


class _NoCache(Cache):
    """A cached answer would say nothing of whether the service works now."""

    def get(self, name: str, max_age: float = 0) -> bytes | None:
        return None

    def put(self, name: str, value: bytes) -> None:
        return None


async def examine(task: Task) -> list[Finding]:
    storage = await _tried("Storage", task, _storage)
    if storage.state == "problem":
        return [storage]
    trials = {"Model": _model, "Search": _search("web"), "SEC EDGAR": _edgar, "Wikidata": _wikidata}
    trials |= {"Wikipedia": _search("wikipedia"), "Hacker News": _search("hackernews"), "arXiv": _search("arxiv")}
    trials["Company records"] = _records
    if not task.database.is_sqlite:
        trials["Workers"] = _workers
    if task.settings.tracing.endpoint and not task.options.offline:
        trials["Traces"] = _traces
    return [storage, *await asyncio.gather(*(_tried(part, task, trial) for part, trial in trials.items()))]


Trial = Callable[[Gateway], Awaitable[tuple[State, str]]]


async def _tried(part: str, task: Task, trial: Trial) -> Finding:
    own = replace(task, notices=[])
    gateway = Gateway(own)
    try:
        own.cache = _NoCache(own.database, own.scope, "")
        state, detail = await trial(gateway)
    except BriefroomError as error:
        state, detail = "note" if task.options.offline and isinstance(error, SourceError) else "problem", str(error)
    finally:
        await gateway.close()
    notices = [notice for notice in own.notices if notice not in detail]
    return Finding(part=part, state="note" if notices and state == "ok" else state, detail=" ".join([detail, *notices]))


async def _storage(gateway: Gateway) -> tuple[State, str]:
    task = gateway.task
    with task.database.write() as connection:
        if task.database.is_sqlite and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            return (
                "problem",
                f"The database {task.database.url.database} is damaged. Restore a backup, or move it aside.",
            )
    root = Workspace(task).root
    if not os.access(next(folder for folder in (root, *root.parents) if folder.exists()), os.W_OK):
        return "problem", f"The workspace {root} cannot be written. Choose another with --workspace."
    return "ok", f"The database is {task.database.url.render_as_string()}, and the workspace is {root}."


async def _model(gateway: Gateway) -> tuple[State, str]:
    prompts = Prompts(gateway.task.settings)
    if not (model := open_model(gateway, prompts)):
        return "note", f"No model is in use, so the built-in planner does the work. {HOW_TO_GET_A_MODEL}"
    connection, tools = model.connection, toolset(_TRIAL_REQUEST, 4096)
    messages = [
        Message("system", prompts("outer_system.compact")),
        Message("user", f"{_TRIAL_REQUEST} Use the calculator."),
    ]
    # Starting afresh lets a server that has been upgraded leave its fallback.
    connection.forget_abilities()
    try:
        await model.force(messages, tools, validate_reasoning)
        acted = await model.choose(messages, tools, prose_allowed=False)
    finally:
        await connection.close()
    endpoint, abilities = connection.endpoint, connection.abilities
    who = f"{endpoint.model} at {endpoint.host}"
    if not acted.calls:
        return "problem", f"{who} reasons, but called no tool. Use a model that supports tool calls."
    parts = [
        f"{who} works. It reasons through {_FORCING[abilities.forcing]}, and acts through {_ACTING[abilities.acting]}.",
        "It is asked through the Responses API." if connection.uses_responses_api else "",
        f"It refuses, and is not sent: {', '.join(abilities.refused)}." if abilities.refused else "",
        "" if abilities.system_role else "It knows no system message, so the instructions open the user's.",
        "It counts as hosted." if is_hosted(gateway.task.settings.openai, endpoint.base_url) else "It counts as local.",
    ]
    return "ok", " ".join(filter(None, parts))


def _search(source: Literal["web", "wikipedia", "hackernews", "arxiv"]) -> Trial:
    async def trial(gateway: Gateway) -> tuple[State, str]:
        hits, failure = await ask_sources(gateway, SearchRequest(query="Apple computer", source=source, depth="quick"))
        if failure:
            raise SourceError(failure)
        engine = "Tavily" if uses_tavily(gateway) else "Keyless search (set TAVILY_API_KEY for a steadier one)"
        return "ok", f"{engine if source == 'web' else 'It'} answered with {len(hits)} results."

    return trial


async def _edgar(gateway: Gateway) -> tuple[State, str]:
    if not gateway.task.contact:
        how = "Set sources.contact to your name and e-mail address, which the SEC requires."
        return "note", f"Filings are skipped. {how}"
    url = f"{gateway.task.settings.sources.edgar_data_url}/submissions/CIK0000320193.json"
    await gateway.get_json(EDGAR, url)
    return "ok", "It answered."


async def _wikidata(gateway: Gateway) -> tuple[State, str]:
    url = f"{gateway.task.settings.sources.wikidata_url}/w/api.php"
    await gateway.get_json(
        WIKIDATA, url, {"action": "wbsearchentities", "search": "Apple", "language": "en", "format": "json"}
    )
    return "ok", "It answered."


async def _records(gateway: Gateway) -> tuple[State, str]:
    await asyncio.to_thread(lambda: open_records(gateway.task).find("Apple"))
    if any(notice.endswith(FELL_BACK) for notice in gateway.task.notices):
        return "problem", "Check the mongo settings."
    return "ok", "They can be read."


async def _workers(gateway: Gateway) -> tuple[State, str]:
    heartbeats = Heartbeats(gateway.task.database, gateway.task.settings.worker.dead_after_seconds)
    if alive := sum((await asyncio.to_thread(heartbeats.read)).values()):
        return "ok", f"{alive} at work."
    return "problem", "None is at work, so what the page and the API start will wait. Run `briefroom worker`."


async def _traces(gateway: Gateway) -> tuple[State, str]:
    """The exporter raises nothing, and tells of a failure only in its log."""
    task, exporter_log, complaints = gateway.task, logging.getLogger("opentelemetry.exporter"), BufferingHandler(100)
    complaints.setLevel(logging.ERROR)
    exporter_log.addHandler(complaints)
    try:
        with tracing.span(task, "doctor", {}):
            pass
        await tracing.flush(task)
    finally:
        exporter_log.removeHandler(complaints)
    host = host_of(task.settings.tracing.endpoint or "")
    if complaints.buffer:
        why = complaints.buffer[0].getMessage()[:200].rstrip(".")
        return "problem", f"{host} took no span ({why}). Check tracing.endpoint and tracing.headers."
    return "ok", f"{host} took a span."
