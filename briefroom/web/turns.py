"""A run's events, folded into what the page shows: one turn for the request, and one for each reply to a question."""

from typing import Literal

from pydantic import Field

from briefroom.companies.directory import NO_CONTACT_NOTICE
from briefroom.models import (
    Drafted,
    Event,
    Noticed,
    Progressed,
    Question,
    Reasoned,
    Record,
    RunEnded,
    RunStarted,
    SourceRef,
    TaskResult,
    ToolCall,
    ToolFinished,
    ToolStarted,
    UserReplied,
)
from briefroom.store.journal import RunRecord
from briefroom.text.words import clip
from briefroom.transcript import arguments_of

_SUBJECT_ARGUMENTS = ("company_name", "company_names", "query", "url", "urls", "path", "title", "expression")


class StepView(Record):
    id: str
    tool: str
    subject: str
    state: Literal["running", "ok", "problem", "stopped"] = "running"
    is_shortened: bool = False
    """Something was withheld from its query, and `subject` is what was sent."""
    summary: str = ""
    seconds: float | None = None
    sources: list[SourceRef] = []


class RoundView(Record):
    situation: str = ""
    seconds: float | None = None
    steps: list[StepView] = []


class PlanItem(Record):
    text: str
    done: bool = False


class TurnView(Record):
    """The user's words, and all that followed until the run ended or asked."""

    number: int
    prompt: str
    at: float
    seconds: float = 0
    planner: str = ""
    plan: list[PlanItem] = []
    rounds: list[RoundView] = []
    notices: list[str] = []
    question: Question | None = None
    error: str = ""
    draft: str = Field("", exclude=True)
    result: TaskResult | None = Field(None, exclude=True)

    def interrupt(self, reason: str) -> None:
        self.error, self.draft = reason, ""
        self.stop_steps()

    def stop_steps(self) -> None:
        for step in (step for past in self.rounds for step in past.steps if step.state == "running"):
            step.state = "stopped"


class RunView:
    def __init__(self, run: RunRecord, events: list[Event]) -> None:
        self.run = run
        self.turns = [TurnView(number=0, prompt=run.request, at=run.created_at)]
        self.position = 0
        self._last_at = run.created_at
        for event in events:
            self.apply(event)
        if run.active:
            self.turn.result = None

    @property
    def turn(self) -> TurnView:
        return self.turns[-1]

    def apply(self, event: Event) -> None:
        if isinstance(event, Drafted):
            self.turn.draft = event.text
            return
        if isinstance(event, Progressed):
            running = [step for past in self.turn.rounds for step in past.steps if step.state == "running"]
            for step in running[:1]:
                step.summary = clip(event.text, 300)
            return
        # The time between an ending and what follows it was spent waiting for the user.
        waited = self.turn.result is not None
        seconds = 0 if waited else max(0, event.at - self._last_at)
        self._last_at, self.position = event.at, event.position + 1
        if isinstance(event, UserReplied):
            self._begin_turn(event)
            return
        self.turn.result = None
        self.turn.seconds += seconds
        self._add(event, seconds)

    def _add(self, event: Event, seconds: float) -> None:
        turn = self.turn
        match event:
            case RunStarted():
                turn.planner = event.planner
            case Reasoned():
                turn.rounds.append(RoundView(situation=event.situation, seconds=seconds))
                turn.plan, turn.draft = _revised(turn.plan, event.plan), ""
            case ToolStarted():
                self._step(event.call).state = "running"
            case ToolFinished(result=result):
                step = self._step(event.call)
                step.state = "ok" if result.outcome == "ok" and not result.unsaved else "problem"
                step.summary = clip(result.summary, 300)
                if result.sent_as is not None:
                    step.subject, step.is_shortened = clip(result.sent_as, 120), True
                step.seconds, step.sources = event.seconds, result.sources
            case Noticed():
                self._notice([event.text])
            case RunEnded(result=result):
                turn.result, turn.draft, turn.question = result, "", result.question or turn.question
                # What an earlier ending said, such as that saving failed, may no longer be true.
                current = set(map(_for_the_page, result.notices))
                turn.notices = [text for text in turn.notices if text in current or result.status == "cancelled"]
                self._notice(result.notices)
                turn.stop_steps()
                for item in turn.plan if result.status == "completed" else ():
                    item.done = True

    def _begin_turn(self, reply: UserReplied) -> None:
        """The tools that waited for the reply run again, so they move to the new turn."""
        asked = self.turn
        for past in asked.rounds:
            past.steps = [step for step in past.steps if step.seconds is not None]
        self.turns.append(
            TurnView(number=len(self.turns), prompt=reply.text, at=reply.at, planner=asked.planner, plan=asked.plan)
        )
        asked.plan = []

    def _step(self, call: ToolCall) -> StepView:
        if not self.turn.rounds:
            self.turn.rounds.append(RoundView())
        steps = self.turn.rounds[-1].steps
        if known := next((step for step in steps if step.id == call.id), None):
            return known
        steps.append(StepView(id=call.id, tool=call.name[:60], subject=_subject(call)))
        return steps[-1]

    def _notice(self, texts: list[str]) -> None:
        shown = {text for turn in self.turns for text in turn.notices}
        self.turn.notices += [text for text in map(_for_the_page, texts) if text and text not in shown]


def _for_the_page(notice: str) -> str:
    """Two notices tell a console's user what to type, and the page has a control for each."""
    if notice == NO_CONTACT_NOTICE:
        return "SEC filings were skipped: the SEC requires a name and an e-mail address. Add yours under Settings."
    return "" if notice.startswith("`briefroom resume`") else notice


def _revised(plan: list[PlanItem], remaining: list[str]) -> list[PlanItem]:
    """Each round lists what is left. Items that the new list starts after are done; others were only reworded."""
    pending = [item.text for item in plan if not item.done]
    passed = pending[: pending.index(remaining[0])] if remaining and remaining[0] in pending else pending[:1]
    done = [item.text for item in plan if item.done] + passed
    return [PlanItem(text=text, done=True) for text in done if text not in remaining] + [
        PlanItem(text=text) for text in remaining
    ]


def _subject(call: ToolCall) -> str:
    arguments = arguments_of(call)
    value = next((arguments[name] for name in _SUBJECT_ARGUMENTS if arguments.get(name)), "")
    return clip(", ".join(map(str, value)) if isinstance(value, list) else str(value), 120)
