"""One run in one process: its parts, the recording of what happens to it, and work done while the model thinks."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from briefroom.gateway import Gateway, tracing
from briefroom.memory.background import recall_background
from briefroom.memory.recall import Memory
from briefroom.memory.summary import Summary, answer_of, findings_of
from briefroom.models import Claim, Drafted, Event, Noticed, Progressed, RunEnded, RunStarted, Source, TaskResult, Usage
from briefroom.planner import Planner
from briefroom.planner.intents import briefing_alone, read_intent
from briefroom.planner.with_model import ModelPlanner
from briefroom.runs.endings import Ending
from briefroom.settings import Settings
from briefroom.store.database import StoreError
from briefroom.store.journal import Journal, RunRecord, Runs, erase_background
from briefroom.task import Task, today
from briefroom.text.citations import cited_numbers
from briefroom.text.languages import request_language
from briefroom.text.words import clip
from briefroom.tools.context import Context, open_context
from briefroom.transcript import FIGURE_TOOLS, Transcript

STOP_POLL_SECONDS = 1

Listener = Callable[[Event], None]

log = logging.getLogger(__name__)

HEAD_START_SECONDS = 0.05
WARMING_AFTER_SECONDS = 0.2
_SAMPLE_CLAIM = "Acme's sales rose 4% to $2.5 million in May 2024."


class Run:
    def __init__(self, settings: Settings, journal: Journal, listener: Listener) -> None:
        """Blocks: it rebuilds the run from its journal."""
        stored = journal.run
        self.id, self.session_id = stored.id, stored.session_id
        self.context = rebuild_context(settings, Runs(journal.database, stored.scope.owner), stored)
        self.task, self.transcript = self.context.task, self.context.transcript
        self.task.ensure_current = journal.ensure_current
        self.task.progress = lambda text: listener(Progressed(text=text, at=time.time()))
        self._recorded_notices = len(self.task.notices)
        self.planner = _planner_for(self.context)
        if settings.checks.second_look and self.context.model:
            self.task.review = self._second_look
        self._journal, self._listener = journal, listener
        self._ahead: asyncio.Task[None] | None = None

    async def _second_look(self, claims: list[Claim]) -> list[Claim]:
        from briefroom.tools.delivery import with_second_look

        return await with_second_look(self.context, claims)

    async def begin(self) -> None:
        if self.transcript.start:
            return
        if days := self.task.settings.memory.keep_days:
            from briefroom.runs.retention import erase_expired

            await asyncio.to_thread(erase_expired, self.task, days)
        text, private = f"Today is {today():%A, %Y-%m-%d}.", False
        if self.context.model:
            self._ahead = asyncio.create_task(look_ahead(self.context))
            allowed = await self.context.may_show_private(ask=False)
            background = await recall_background(
                self.task, self.session_id, self.context.ledger, may_show_private=allowed
            )
            text, private = f"{text}\n{background.text}".strip(), background.private
        await self.record(
            RunStarted(
                run_id=self.id,
                session_id=self.session_id,
                request=self.task.request,
                planner=self.planner.name,
                background=text,
                private=private,
            )
        )

    async def record(self, event: Event) -> None:
        """Store the event, and only then act on it and show it."""
        notices = [Noticed(text=text) for text in self.task.notices[self._recorded_notices :]]
        self._recorded_notices += len(notices)
        events: list[Event] = [event, *notices] if isinstance(event, RunStarted) else [*notices, event]
        await self._store(events)

    @asynccontextmanager
    async def preparing_the_check(self) -> AsyncIterator[None]:
        """Indexes the sources while a model writes what may be a briefing, or what it has said is its last reply."""
        context, says_so = self.context, self.transcript.rounds[-1].reasoning.task_completed
        is_writing = context.model and len(context.ledger) and (says_so or context.model_writes_briefing)
        indexing = asyncio.create_task(_index_ahead(context) if is_writing else asyncio.sleep(0))
        try:
            yield
        finally:
            await asyncio.shield(indexing)

    def show_draft(self, text: str) -> None:
        self._listener(Drafted(text=text, at=time.time()))

    async def end(self, ending: Ending) -> TaskResult:
        transcript, ledger, model = self.transcript, self.context.ledger, self.context.model
        uncounted = model.connection.take_usage() if model else Usage()
        cited = sorted(cited_numbers(ending.answer.markdown)) if ending.answer.claims else []
        result = TaskResult(
            run_id=self.id,
            session_id=self.session_id,
            status=ending.status,
            answer=ending.answer.markdown,
            files=[*transcript.files, *ending.files],
            sources=[source.reference for n in cited if (source := ledger.get(n))],
            claims=ending.answer.claims,
            notices=self.task.notices,
            usage=transcript.usage + uncounted,
            question=ending.question,
            changes=[change for result in transcript.results for change in result.changes],
            suggested_text=ending.answer.suggested_text,
            unsaved=ending.unsaved,
        )
        await self._store([RunEnded(result=result, usage=uncounted)], resumable=ending.resumable)
        log.info("The run ended as %s, after %d model calls", result.status, result.usage.model_calls)
        return result

    def span(self) -> AbstractContextManager[tracing.Attributes]:
        attributes: tracing.Attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.agent.name": "Briefroom",
            "gen_ai.conversation.id": self.session_id,
            "gen_ai.request.model": self.planner.name,
            "briefroom.run.id": self.id,
            "input.request": self.task.request,
        }
        return tracing.span(self.task, "invoke_agent Briefroom", attributes)

    async def stop_requested(self) -> None:
        """Returns once another process asks this run to stop, takes it over, or forgets it."""
        runs = Runs(self._journal.database, self.task.scope.owner)
        while True:
            await asyncio.sleep(STOP_POLL_SECONDS)
            with suppress(StoreError):
                stored = await asyncio.to_thread(runs.get, self.id)
                if not stored or stored.stop_requested or stored.lease != self._journal.run.lease:
                    return

    async def close(self) -> None:
        if self._ahead:
            self._ahead.cancel()
            await asyncio.gather(self._ahead, return_exceptions=True)
        await self.context.close()
        await tracing.flush(self.task)

    async def _store(self, events: list[Event], *, resumable: bool = True) -> None:
        writing = asyncio.ensure_future(
            asyncio.to_thread(self._write, events, self.context.ledger.take_unsaved(), resumable)
        )
        try:
            await asyncio.shield(writing)
        finally:
            # A stop in mid-write must not leave the journal ahead of the transcript.
            await writing
            for event in events:
                self.transcript.apply(event)
                self._listener(event)

    def _write(self, events: list[Event], sources: list[Source], resumable: bool) -> None:
        _tell_guard(self.context.gateway, sources)
        with self._journal.database.write() as connection:
            for event in events:
                event.at = time.time()
                self._journal.append(connection, event, sources if event is events[-1] else ())
            if not isinstance(ended := events[-1], RunEnded):
                return
            result = ended.result
            self._journal.set_status(connection, result.status, resumable=resumable)
            if result.status in ("completed", "partial"):
                Memory(self.task).keep(connection, self._summary(result))
            if not resumable:
                shown = [source.n for done in self.transcript.results for source in done.sources]
                self._journal.keep_only_sources(connection, [*shown, *(source.n for source in result.sources)])
                erase_background(connection, self.id)

    def _summary(self, result: TaskResult) -> Summary:
        finished = self.transcript.finished
        return Summary(
            run_id=self.id,
            session_id=self.session_id,
            at=self._journal.run.created_at,
            status=result.status,
            request=clip(self.task.request, 2000),
            answer=answer_of(result),
            actions=[f"{call.name}: {clip(done.summary, 100)}" for call, done in finished if not done.answer],
            findings=findings_of(result),
            sources=result.sources,
            files=result.files,
            unsaved=result.unsaved,
            subjects=[name for _, done in finished if done.subject for name in (done.subject, *done.other_subjects)],
            figures=next(
                (call for call, done in reversed(finished) if done.subject and call.name in FIGURE_TOOLS), None
            ),
            private=self.context.holds_private
            or any(source.internal for source in result.sources)
            or any(document.private for document in self.transcript.documents),
        )


def rebuild_context(settings: Settings, runs: Runs, stored: RunRecord) -> Context:
    """Blocks. The run as its journal has it."""
    transcript, events = Transcript(), runs.events(stored.id)
    for event in events:
        transcript.apply(event)
    is_plain = briefing_alone(stored.request)
    task = Task(
        settings.model_copy(update={"workspace": Path(stored.workspace)}),
        stored.scope,
        stored.options,
        stored.request,
        language=stored.options.language or ("en" if is_plain else request_language(stored.request)),
        run_id=stored.id,
        notices=[event.text for event in events if isinstance(event, Noticed)],
        replies=transcript.replies,
    )
    context = open_context(task, transcript, runs.sources(stored.id))
    context.gateway.note_private(stored.options.draft)
    _tell_guard(context.gateway, list(context.ledger))
    return replace(context, model_writes_briefing=bool(context.model and read_intent(task.request).kind == "briefing"))


def _tell_guard(gateway: Gateway, sources: list[Source]) -> None:
    for source in sources:
        (gateway.note_private if source.internal else gateway.note_public)(source.text)


def _planner_for(context: Context) -> Planner:
    if context.model:
        return ModelPlanner(context, context.model)
    from briefroom.planner.builtin import BuiltInPlanner

    return BuiltInPlanner(context)


async def look_ahead(context: Context) -> None:
    """It starts once the first request is on its way, which it would otherwise hold up."""
    assert context.model
    await context.model.connection.first_request.wait()
    await asyncio.sleep(HEAD_START_SECONDS)
    # This goes first and alone: two threads that enter one package by different modules can deadlock.
    await asyncio.to_thread(load_tools)
    async with asyncio.TaskGroup() as group:
        group.create_task(_prefetch(context))
        group.create_task(_warm_up(context))


def load_tools() -> None:
    """Blocks. The tools are most of the program; a server loads them before its first run."""
    for module in ("briefroom.executors", "briefroom.runs.salvage"):
        import_module(module)


async def _prefetch(context: Context) -> None:
    intent = read_intent(context.task.request)
    if intent.kind == "briefing" and intent.is_plain:
        await context.companies.prefetch(intent.subject)


async def _warm_up(context: Context) -> None:
    """Loads what searching and checking load on first use. A model that answers at once is not kept waiting for it."""
    await asyncio.sleep(WARMING_AFTER_SECONDS)
    await asyncio.to_thread(_check_a_sample)


async def _index_ahead(context: Context) -> None:
    from briefroom.evidence.check.kept_indexes import index_ahead
    from briefroom.reports.briefing.writing import add_facts_ahead

    await asyncio.sleep(HEAD_START_SECONDS)
    try:
        if context.model_writes_briefing and (profiles := context.companies.profiles):
            await asyncio.to_thread(add_facts_ahead, context.task, profiles[0], context.ledger)
        await asyncio.to_thread(index_ahead, list(context.ledger), context.task.cache)
    except Exception:
        # The check does for itself whatever it needs of this, and fails if it cannot.
        log.exception("The sources could not be indexed ahead of the check")


@cache
def _check_a_sample() -> None:
    """The first check compiles its patterns."""
    from briefroom.evidence.check import check_claims

    check_claims(_SAMPLE_CLAIM, sources=[_SAMPLE_CLAIM])
