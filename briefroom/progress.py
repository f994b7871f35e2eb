"""A run's events and questions as plain text, for programs that show only text."""

from briefroom.models import (
    Event,
    Noticed,
    Progressed,
    Question,
    Reasoned,
    RunStarted,
    ToolCall,
    ToolFinished,
    ToolStarted,
    UserReplied,
)
from briefroom.text.words import clip
from briefroom.tool_schemas import phase_of
from briefroom.transcript import arguments_of


def step_text(event: Event) -> str:
    """Empty for an event that is no step. An answer's draft is never shown, since it is not yet checked."""
    match event:
        case RunStarted():
            return f"Planned by: {event.planner}"
        case Reasoned():
            return f"Round {event.round}: {event.situation}\nPlan: {'; '.join(event.plan)}"
        case ToolStarted(call=call) if phase_of(call) != "end":
            return f"- {call.name} {main_argument(call)}".rstrip()
        case ToolFinished(call=call, result=result) if not result.answer:
            return f"- {call.name}: {clip(result.summary, 200)}"
        case Progressed():
            return f"- {event.text}"
        case Noticed():
            return f"Note: {event.text}"
        case UserReplied():
            return f"Going on with the reply: {clip(event.text, 200)}"
    return ""


def main_argument(call: ToolCall) -> str:
    """Empty for a call that ends the task, whose argument is the unchecked answer."""
    return "" if phase_of(call) == "end" else clip(str(next(iter(arguments_of(call).values()), "")), 80)


def question_text(question: Question) -> str:
    options = "\n".join(f"{number}. {option}" for number, option in enumerate(question.options, 1))
    return f"{question.text}\n\n{options}".strip()
