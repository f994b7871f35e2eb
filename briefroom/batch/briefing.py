"""Briefing many companies at once. What is done is read from the runs' journals, so a second pass does the rest."""

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from briefroom.companies.directory import NONE_OF_THESE
from briefroom.models import BriefroomError, Record, Status, TaskResult
from briefroom.sgr_agent import ResearchAssistantAgent
from briefroom.store.journal import RunRecord, Runs
from briefroom.task import Task
from briefroom.text.names import parse_name
from briefroom.workspace import Workspace


class CompanyOutcome(Record):
    company: str
    status: Status
    done_earlier: bool = False
    run_id: str = ""
    files: list[str] = []
    supported: int = 0
    unsupported: int = 0
    detail: str = ""
    """Why it is not completed."""
    notices: list[str] = []


@dataclass(frozen=True)
class Batch:
    task: Task
    list_file: Path
    again: bool = False

    async def brief(
        self, names: Sequence[str], concurrency: int, on_done: Callable[[CompanyOutcome], None]
    ) -> list[CompanyOutcome]:
        """In the order of `names`. The gateway keeps each service's rate limit, however many run at once."""
        places = asyncio.Semaphore(concurrency)

        async def one(name: str) -> CompanyOutcome:
            async with places:
                try:
                    outcome = await self._brief(name)
                except BriefroomError as error:
                    outcome = CompanyOutcome(company=name, status="failed", detail=str(error))
            on_done(outcome)
            return outcome

        return await asyncio.gather(*map(one, names))

    async def _brief(self, name: str) -> CompanyOutcome:
        task, options = self.task, self.task.options
        agent = ResearchAssistantAgent(task.settings, session_id=self._session_id(name), client=task.scope.client)
        run, finished = (None, None) if self.again else await asyncio.to_thread(self._earlier, agent.session_id)
        if finished:
            return _outcome(name, finished, done_earlier=True)
        if run and run.resumable and run.status != "needs_input":
            return _outcome(name, await agent.resume_async(run.id, offline=options.offline, yes=options.yes))
        request = f"Generate a company briefing for {name}"
        return _outcome(name, await agent.execute_task_async(request, **options.model_dump()))

    def _session_id(self, name: str) -> str:
        """The same for one company of one list, whatever else in the list changes."""
        task = self.task
        job = (self.list_file.resolve(), task.settings.workspace, task.options.depth, task.options.language)
        return f"batch-{hashlib.sha256(ascii((job, parse_name(name))).encode()).hexdigest()[:24]}"

    def _earlier(self, session_id: str) -> tuple[RunRecord | None, TaskResult | None]:
        """The last try, and its result if that left a briefing which is still there."""
        runs = Runs(self.task.database, self.task.scope.owner)
        for run in runs.in_session(session_id, client=self.task.scope.client, limit=1):
            result = None if run.resumable else runs.result(run.id)
            is_done = result and result.status == "completed" and result.files
            return run, result if result and is_done and all(map(Workspace(self.task).exists, result.files)) else None
        return None, None


def _outcome(name: str, result: TaskResult, *, done_earlier: bool = False) -> CompanyOutcome:
    status, detail = result.status, ""
    if question := result.question:
        advice = "Add --yes to agree." if question.kind == "confirmation" else "Put the exact name in the list."
        choices = question.options if question.kind == "clarification" else []
        options = "; ".join(choice for choice in choices if choice != NONE_OF_THESE)
        detail = " ".join(filter(None, [question.text, options and f"({options})", advice]))
    elif status != "completed" or not result.files:
        status = status if result.files or status == "cancelled" else "failed"
        detail = result.answer.strip().partition("\n")[0].strip("> ").replace("**", "")
    return CompanyOutcome(
        company=name,
        status=status,
        done_earlier=done_earlier,
        run_id=result.run_id,
        files=result.files,
        supported=sum(claim.verdict == "supported" for claim in result.claims),
        unsupported=sum(claim.verdict == "unsupported" for claim in result.claims),
        detail=detail,
        notices=result.notices,
    )
