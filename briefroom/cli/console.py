"""Tasks in the console: one, three for a demonstration, a resumed one, or a chat, with their steps on stderr."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from functools import cached_property
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from briefroom.cli import options as opt
from briefroom.cli.documents import read_input, wanted_language
from briefroom.memory.recall import Memory
from briefroom.models import (
    BriefroomError,
    Event,
    Noticed,
    Progressed,
    Reasoned,
    RunEnded,
    RunStarted,
    Status,
    TaskResult,
    ToolFinished,
    ToolStarted,
    Usage,
)
from briefroom.privacy.consent import asks_for_consent
from briefroom.progress import main_argument
from briefroom.runs.intake import check_setup, waiting_for
from briefroom.settings import Settings
from briefroom.sgr_agent import ResearchAssistantAgent
from briefroom.store.journal import Runs
from briefroom.text.words import clip

EXIT_STATUS: dict[Status, int] = {
    "completed": opt.DONE,
    "failed": opt.FAILED,
    "cancelled": opt.FAILED,
    "partial": opt.NEEDS_ATTENTION,
    "needs_input": opt.NEEDS_ATTENTION,
}
DEMO = ("Generate a company briefing for Apple", "Now compare with Microsoft", "What files did we create?")
CONSENT_COMMANDS = "Type `show` to read what would be sent, or `mask WORDS` to put more on the never-send list."
LEAVING = ("exit", "quit", "/exit", "/quit", "q")


class ConsoleSession:
    def __init__(self, shared: opt.Shared, session: str | None = None, draft: Path | None = None) -> None:
        self._shared, self._task = shared, shared.task()
        settings = self._task.settings
        self._agent = ResearchAssistantAgent(settings, session_id=session, client=shared.client)
        self._steps = StepPrinter(verbose=shared.verbose)
        self._has_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
        self._options: dict[str, Any] = {
            "depth": shared.depth or "standard",
            "language": shared.language and wanted_language(shared.language),
            "offline": shared.offline,
            "yes": shared.yes,
            "interactive": self._has_terminal,
            "draft": _read_draft(draft, settings) if draft else "",
        }

    def one_task(self, request: str) -> int:
        return self._finish(self._with_questions_answered(self._ask(request)))

    def resume(self, run_id: str | None) -> int:
        flags = {name: True for name in ("offline", "yes") if self._options[name]}
        result = self._run(lambda listener: self._agent.resume_async(run_id, listener=listener, **flags))
        return self._finish(self._with_questions_answered(result))

    def demo(self) -> int:
        results = []
        for request in DEMO:
            self._steps.line(f"\nYou: {request}", "bold blue")
            results.append(self._with_questions_answered(self._ask(request)))
            if not self._shared.as_json:
                self._show(results[-1])
            if results[-1].status == "cancelled":
                break
        if self._shared.as_json:
            opt.print_json(results)
        return max(EXIT_STATUS[result.status] for result in results)

    def chat(self) -> int:
        check_setup(self._task)
        self._options["interactive"] = True
        self._steps.line(
            f"Briefroom. Ask for a briefing or anything else; 'exit' leaves. Session {self._agent.session_id}", "dim"
        )
        while True:
            try:
                message = self._read("You: ").strip()
                if message.lower() in LEAVING:
                    return opt.DONE
                if message:
                    self._show(self._ask(message))
            except (EOFError, KeyboardInterrupt):
                return opt.DONE
            except BriefroomError as error:
                opt.warn(str(error))

    def _ask(self, message: str) -> TaskResult:
        if still_waiting := self._consent_command(message):
            return still_waiting
        return self._run(lambda listener: self._agent.execute_task_async(message, listener=listener, **self._options))

    def _run(self, work: Callable[[Callable[[Event], None]], Coroutine[Any, Any, TaskResult]]) -> TaskResult:
        """Ctrl-C gives the run's own result, stored as cancelled."""
        ended: list[TaskResult] = []

        def listener(event: Event) -> None:
            self._steps(event)
            if isinstance(event, RunEnded):
                ended.append(event.result)

        try:
            return asyncio.run(work(listener))
        except KeyboardInterrupt:
            if not ended:
                raise
            return ended[-1]

    def _with_questions_answered(self, result: TaskResult) -> TaskResult:
        """With a terminal, the run's questions are asked on the spot."""
        while result.question and self._has_terminal:
            self._steps.line(_question_text(result), "bold")
            if asks_for_consent(result.question):
                self._steps.line(CONSENT_COMMANDS)
            try:
                reply = self._read("> ").strip()
            except (EOFError, KeyboardInterrupt):
                break
            if reply:
                result = self._ask(reply)
        return result

    def _consent_command(self, message: str) -> TaskResult | None:
        """Does "show" or "mask WORDS" if the session waits for consent, and gives the result that still waits."""
        command, _, words = message.strip().partition(" ")
        if (command.lower().strip("`.!:"), bool(words)) not in (("show", False), ("mask", True)):
            return None
        from briefroom.runs.preview import mask_more, preview_request

        settings, scope = self._task.settings, self._agent.scope
        runs = Runs(self._task.database, scope.owner)
        run = next(iter(runs.in_session(self._agent.session_id, client=scope.client, limit=1)), None)
        if not (run and (question := waiting_for(runs, run)) and asks_for_consent(question)):
            return None
        try:
            if words:
                mask_more(settings, run, words.strip())
            for sent in asyncio.run(preview_request(settings, run))[1:]:
                opt.warn(f"--- {sent.role}\n{sent.text}")
        except BriefroomError as error:
            opt.warn(str(error))
        return runs.result(run.id)

    def _finish(self, result: TaskResult) -> int:
        self._show(result)
        if result.question:
            client = f' --client "{self._agent.scope.client}"' if self._agent.scope.client else ""
            self._steps.line(
                f'The run waits. Reply with: briefroom --session {result.session_id}{client} --instruction "..."'
            )
        elif result.status == "cancelled":
            self._steps.line("`briefroom resume` goes on from where this run stopped.")
        return EXIT_STATUS[result.status]

    def _show(self, result: TaskResult) -> None:
        if self._shared.as_json:
            opt.print_json(result)
        elif result.question:
            opt.say(_question_text(result))
        elif result.status == "failed":
            if result.answer not in result.notices:
                opt.warn(result.answer)
        elif sys.stdout.isatty():
            from rich.markdown import Markdown

            Console().print(Markdown(opt.printable(result.answer)))
        else:
            opt.say(result.answer.rstrip())
        if result.question and asks_for_consent(result.question):
            self._steps.line(CONSENT_COMMANDS)
        for path in result.files:
            self._steps.line(f"File: {path}", "green")
        if open_claims := [claim for claim in result.claims if claim.is_open]:
            for claim in open_claims:
                self._steps.line(f"Open: {claim.text}\n    {claim.reason}", "yellow")
            if result.files:
                self._steps.line("Settle them with: briefroom review", "dim")
        self._steps.usage(result.usage)

    @cached_property
    def _read(self) -> Callable[[str], str]:
        if not self._has_terminal:
            return lambda prompt: input()
        from prompt_toolkit import PromptSession
        from prompt_toolkit.history import InMemoryHistory
        from prompt_toolkit.output import create_output

        # The history is the memory itself, so that a forgotten request is gone from here too.
        history = InMemoryHistory([summary.request for summary in reversed(Memory(self._task).recent(200))])
        session: PromptSession[str] = PromptSession(history=history, output=create_output(sys.stderr))
        return session.prompt


def _read_draft(path: Path, settings: Settings) -> str:
    from briefroom.readers.reading import read_as_markdown

    return asyncio.run(read_as_markdown(read_input(path, settings), path.name, settings))


def _question_text(result: TaskResult) -> str:
    options = result.question.options if result.question else []
    return "\n".join([result.answer, *(f"  {number}. {option}" for number, option in enumerate(options, 1))])


class StepPrinter:
    def __init__(self, *, verbose: bool) -> None:
        self._console = Console(stderr=True, soft_wrap=True)
        self._verbose = verbose
        self._shown_notices: set[str] = set()

    def __call__(self, event: Event) -> None:
        match event:
            case RunStarted():
                self._shown_notices.clear()
                self.line(f"Run {event.run_id[:8]}, planned by: {event.planner}", "dim")
            case Reasoned():
                self.line(f"Round {event.round}: {event.situation}", "bold")
                self.line(f"  Plan: {'; '.join(event.plan)}", "dim")
            case ToolStarted(call=call):
                self.line(f"  > {call.name} {call.arguments if self._verbose else main_argument(call)}", "cyan")
            case ToolFinished(result=result):
                self._finished(event)
                if self._verbose:
                    self.line(result.text, "dim")
            case Progressed():
                self.line(f"    {event.text}", "dim")
            case Noticed():
                self._notice(event.text)
            case RunEnded(result=result):
                for text in result.notices:
                    self._notice(text)

    def line(self, text: str, style: str = "") -> None:
        self._console.print(Text(opt.printable(text).rstrip(), style))

    def usage(self, usage: Usage) -> None:
        if usage.model_calls:
            self.line(f"{usage.model_calls} model calls, {opt.tokens_and_cost(usage)}", "dim")

    def _finished(self, event: ToolFinished) -> None:
        result = event.result
        if result.answer and not result.summary:
            return
        self.line(
            f"    {event.call.name}: {clip(result.summary, 200)} ({event.seconds:.1f} s)",
            "green" if result.outcome == "ok" and not result.unsaved else "yellow",
        )
        for source in result.sources[:8]:
            self.line(f"      [{source.n}] {clip(source.title, 100)}", "dim")
        for line in (line for change in result.changes for line in change.diff.splitlines()[:60]):
            self.line(f"      {line}", {"+": "green", "-": "red"}.get(line[:1], "dim"))

    def _notice(self, text: str) -> None:
        if text not in self._shown_notices:
            self._shown_notices.add(text)
            self.line(f"  Note: {text}", "yellow")
