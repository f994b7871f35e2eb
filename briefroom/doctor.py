"""Trying the configured model, search and sources, and saying in plain words what works."""

import asyncio
import logging
import os
import random
from collections.abc import Awaitable, Callable
from dataclasses import replace
from logging.handlers import BufferingHandler
from typing import Literal

from briefroom.gateway import Gateway, tracing
from briefroom.gateway.checkpoint import host_of
from briefroom.llm.endpoint import Acting, Forcing
from briefroom.models import ActionsChosen, BriefroomError, Record, RunStarted, SourceError, ToolFinished, ToolResult
from briefroom.planner import HOW_TO_GET_A_MODEL
from briefroom.planner.with_model import ModelPlanner
from briefroom.privacy.consent import is_hosted
from briefroom.records import open_records
from briefroom.records.store import FELL_BACK
from briefroom.research.providers import ask_sources, uses_tavily
from briefroom.sources import wikidata
from briefroom.sources.edgar.client import Edgar
from briefroom.sources.searching import SearchRequest, SourceName
from briefroom.store.cache import Cache
from briefroom.store.heartbeats import Heartbeats
from briefroom.task import Task
from briefroom.tool_schemas import phase_of
from briefroom.tools.context import Context, open_context
from briefroom.tools.material import as_material
from briefroom.workspace import Workspace

State = Literal["ok", "note", "problem"]

_TRIAL_REQUEST = "Search the web: how many pilots does the port of Vestmark employ?"
_TRIAL_ROUNDS = 3
_APPLES_CIK = 320193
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


class Diagnosis(Record):
    part: str
    state: State
    detail: str


class _NoCache(Cache):
    """A cached answer would say nothing of whether the service works now."""

    def get(self, name: str, max_age: float = 0) -> bytes | None:
        return None

    def put(self, name: str, value: bytes) -> None:
        return None


async def examine(task: Task) -> list[Diagnosis]:
    storage = await _diagnose("Storage", task, _storage)
    if storage.state == "problem":
        return [storage]
    trials = _usual_trials()
    if not task.database.is_sqlite:
        trials["Workers"] = _workers
    if task.settings.tracing.endpoint and not task.options.offline:
        trials["Traces"] = _traces
    return [storage, *await asyncio.gather(*(_diagnose(part, task, trial) for part, trial in trials.items()))]


async def examine_part(task: Task, part: str) -> Diagnosis:
    return await _diagnose(part, task, _usual_trials()[part])


Trial = Callable[[Gateway], Awaitable[tuple[State, str]]]


def _usual_trials() -> dict[str, Trial]:
    trials = {"Model": _model, "Search": _search("web"), "SEC EDGAR": _edgar, "Wikidata": _wikidata}
    trials |= {"Wikipedia": _search("wikipedia"), "Hacker News": _search("hackernews"), "arXiv": _search("arxiv")}
    return trials | {"Company records": _records}


async def _diagnose(part: str, task: Task, trial: Trial) -> Diagnosis:
    own = replace(task, notices=[])
    gateway = Gateway(own)
    try:
        own.contact = task.contact
        own.cache = _NoCache(own.database, own.scope, "")
        state, detail = await trial(gateway)
    except BriefroomError as error:
        state, detail = "note" if task.options.offline and isinstance(error, SourceError) else "problem", str(error)
    finally:
        await gateway.close()
    notices = [notice for notice in own.notices if notice not in detail]
    return Diagnosis(
        part=part, state="note" if notices and state == "ok" else state, detail=" ".join([detail, *notices])
    )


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
    task = replace(gateway.task, request=_TRIAL_REQUEST, language="en")
    context = await asyncio.to_thread(open_context, task)
    if not (model := context.model):
        return "note", f"No model is in use, so the built-in planner does the work. {HOW_TO_GET_A_MODEL}"
    connection, figure = model.connection, str(random.randrange(101, 1000))
    # Starting afresh lets a server that has been upgraded leave its fallback.
    connection.forget_abilities()
    try:
        answer = await _trial_task(context, ModelPlanner(context, model), figure)
    finally:
        await context.close()
    endpoint, abilities = connection.endpoint, connection.abilities
    who = f"{endpoint.model} at {endpoint.host}"
    if not context.transcript.finished:
        return "problem", f"{who} reasons, but called no tool. Use a model that supports tool calls."
    parts = [
        f"{who} works. It reasons through {_FORCING[abilities.forcing]}, and acts through {_ACTING[abilities.acting]}.",
        "" if figure in answer else "In a trial, it did not answer with the figure that a tool had found for it.",
        f"Its context holds {connection.context_tokens:,} tokens." if connection.context_tokens else "",
        "It is asked through the Responses API." if connection.uses_responses_api else "",
        f"It refuses, and is not sent: {', '.join(abilities.refused)}." if abilities.refused else "",
        "" if abilities.system_role else "It knows no system message, so the instructions open the user's.",
        "It counts as hosted." if is_hosted(gateway.task.settings.openai, endpoint.base_url) else "It counts as local.",
    ]
    return "ok" if figure in answer else "note", " ".join(filter(None, parts))


async def _trial_task(context: Context, planner: ModelPlanner, figure: str) -> str:
    """A task as a user's would run, with the same prompts and tools. Only a tool's result is made up, at full size."""
    transcript = context.transcript
    transcript.apply(RunStarted(run_id="", session_id="", request=_TRIAL_REQUEST, planner=planner.name))
    for _ in range(_TRIAL_ROUNDS):
        transcript.apply(await planner.reason())
        transcript.apply(ActionsChosen(turn=await planner.act(lambda draft: None)))
        if endings := [call for call in transcript.unanswered if phase_of(call) == "end"]:
            return endings[0].arguments
        for call in transcript.unanswered:
            transcript.apply(ToolFinished(call=call, result=ToolResult(text=_trial_page(figure, context.characters))))
    return ""


def _trial_page(figure: str, characters: int) -> str:
    """The figure stands in the middle, which a server that cuts a request is likeliest to lose."""
    berths = [f"Berth {n} of the port was repainted in week {n % 52 + 1}." for n in range(1, characters // 100)]
    lines = [*berths, f"The port of Vestmark employs {figure} pilots.", *reversed(berths)]
    return as_material("\n".join(["[1] Port of Vestmark https://example.com/vestmark", *lines]))


def _search(source: SourceName) -> Trial:
    async def trial(gateway: Gateway) -> tuple[State, str]:
        hits, failure = await ask_sources(gateway, SearchRequest(query="Apple computer", source=source, depth="quick"))
        if failure:
            raise SourceError(failure)
        engine = "Tavily" if uses_tavily(gateway) else "Keyless search (set TAVILY_API_KEY for a steadier one)"
        return "ok", f"{engine if source == 'web' else 'It'} answered with {len(hits)} results."

    return trial


async def _edgar(gateway: Gateway) -> tuple[State, str]:
    if not gateway.task.contact:
        how = "The SEC requires your name and e-mail address: give them in `briefroom setup`, or as sources.contact."
        return "note", f"Filings are skipped. {how}"
    if not await Edgar(gateway).filer(_APPLES_CIK):
        return "problem", "It does not know a company that it should. Check sources.edgar_data_url."
    return "ok", "It answered."


async def _wikidata(gateway: Gateway) -> tuple[State, str]:
    await wikidata.search(gateway, "Apple", "en")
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
