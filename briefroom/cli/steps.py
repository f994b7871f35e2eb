"""A run's steps as lines on stderr."""

from rich.console import Console
from rich.text import Text

from briefroom.cli.options import printable
from briefroom.models import Event, Noticed, Reasoned, RunEnded, RunStarted, ToolFinished, ToolStarted, Usage
from briefroom.text.words import clip
from briefroom.transcript import arguments_of

_ENDING = ("simple_answer", "report_completion")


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
                first = next(iter(arguments_of(call).values()), "")
                shown = call.arguments if self._verbose else "" if call.name in _ENDING else clip(str(first), 80)
                self.line(f"  > {call.name} {shown}", "cyan")
            case ToolFinished(result=result):
                self._finished(event)
                if self._verbose:
                    self.line(result.text, "dim")
            case Noticed():
                self._notice(event.text)
            case RunEnded(result=result):
                for text in result.notices:
                    self._notice(text)

    def line(self, text: str, style: str = "") -> None:
        self._console.print(Text(printable(text).rstrip(), style))

    def usage(self, usage: Usage) -> None:
        if usage.model_calls:
            cost = "" if usage.cost is None else f", cost {usage.cost:.4f}"
            tokens = f"{usage.prompt_tokens:,} tokens in, {usage.completion_tokens:,} out"
            self.line(f"{usage.model_calls} model calls, {tokens}{cost}", "dim")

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
