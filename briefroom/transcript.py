"""A run as far as it has come. Everything here is derived from the journal's events."""

from dataclasses import dataclass, field
from typing import Any

from briefroom.llm.parsing import parse_object
from briefroom.models import (
    ActionsChosen,
    Deliverable,
    Event,
    Question,
    Reasoned,
    RunEnded,
    RunStarted,
    ToolCall,
    ToolFinished,
    ToolResult,
    Turn,
    Usage,
    UserReplied,
)

RESEARCH_TOOLS = frozenset(
    "get_company_info get_financials compare_companies web_search read_webpage fetch_top_pages "
    "read_local_file search_workspace".split()
)
COPYING_TOOLS = ("translate_document", "security_filter")
FIGURE_TOOLS = ("get_financials", "compare_companies")


def arguments_of(call: ToolCall) -> dict[str, Any]:
    return parse_object(call.arguments) or {}


@dataclass
class Round:
    reasoning: Reasoned
    actions: Turn | None = None
    results: dict[str, ToolResult] = field(default_factory=dict)

    @property
    def calls(self) -> list[ToolCall]:
        return self.actions.calls if self.actions else []

    @property
    def finished(self) -> list[tuple[ToolCall, ToolResult]]:
        return [(call, self.results[call.id]) for call in self.calls if call.id in self.results]

    @property
    def got_nowhere(self) -> bool:
        return all(result.outcome in ("repeated", "over_budget") for _, result in self.finished)


@dataclass
class Transcript:
    start: RunStarted | None = None
    rounds: list[Round] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)
    question: Question | None = None
    usage: Usage = field(default_factory=Usage)

    def apply(self, event: Event) -> None:
        match event:
            case RunStarted():
                self.start = event
            case Reasoned():
                self.rounds.append(Round(event))
                self.usage += event.turn.usage
            case ActionsChosen():
                self.rounds[-1].actions = event.turn
                self.usage += event.turn.usage
            case ToolFinished():
                self.rounds[-1].results[event.call.id] = event.result
                self.usage += event.usage
            case UserReplied():
                self.replies[event.question.key] = event.text
                self.question = None
            case RunEnded():
                self.question = event.result.question
                self.usage += event.usage

    @property
    def needs_reasoning(self) -> bool:
        return not self.rounds or self.rounds[-1].actions is not None

    @property
    def unanswered(self) -> list[ToolCall]:
        return [call for last in self.rounds[-1:] for call in last.calls if call.id not in last.results]

    @property
    def finished(self) -> list[tuple[ToolCall, ToolResult]]:
        return [pair for past in self.rounds for pair in past.finished]

    @property
    def results(self) -> list[ToolResult]:
        return [result for _, result in self.finished]

    def results_of(self, *tools: str) -> list[ToolResult]:
        return [result for call, result in self.finished if call.name in tools]

    @property
    def answer(self) -> Deliverable | None:
        return next((result.answer for result in self.results if result.answer), None)

    @property
    def made(self) -> list[tuple[ToolCall, ToolResult]]:
        """The calls that made a document. The one that ends the task only ever revises the last of them."""
        made: list[tuple[ToolCall, ToolResult]] = []
        for call, result in self.finished:
            if result.document:
                made[-1 if result.answer else len(made) :] = [(call, result)]
        return made

    @property
    def documents(self) -> list[Deliverable]:
        """What the user is to see: all that was made, but a translation or a client-safe copy replaces the rest."""
        made = self.made
        copies = [call.name for call, _ in made[-1:] if call.name in COPYING_TOOLS]
        return [result.document for call, result in made if result.document and (not copies or call.name in copies)]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(path for result in self.results for path in result.files))

    @property
    def researched(self) -> bool:
        return bool(self.results_of(*RESEARCH_TOOLS))

    @property
    def found_nothing(self) -> bool:
        """The run looked for sources, and has none."""
        return self.researched and not any(result.sources for result in self.results)

    @property
    def ran_out_of_searches(self) -> bool:
        return any(result.outcome == "over_budget" for result in self.results)

    @property
    def call_ids(self) -> set[str]:
        return {call.id for past in self.rounds for call in (*past.reasoning.turn.calls, *past.calls)}
