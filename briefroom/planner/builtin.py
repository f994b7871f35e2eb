"""The built-in planner: rules in a model's place. It only ever repeats what a tool gave it."""

import asyncio
from collections.abc import Callable

from briefroom.llm.messages import new_call_id
from briefroom.models import Reasoned, ToolCall, Turn
from briefroom.planner.companies import with_companies
from briefroom.planner.figures import as_figures
from briefroom.planner.forms import as_form
from briefroom.planner.intents import Intent, read_intent
from briefroom.planner.recipes import Step, next_step
from briefroom.planner.references import resolved
from briefroom.tools.context import Context

NAME = "built-in planner"


class BuiltInPlanner:
    name = NAME

    def __init__(self, context: Context) -> None:
        self._context = context
        self._intent: Intent | None = None
        self._planned: Step | None = None

    async def reason(self) -> Reasoned:
        step = self._planned = await self._next_step()
        return Reasoned(
            round=len(self._context.transcript.rounds) + 1,
            situation=step.situation,
            plan=step.plan,
            task_completed=any(call.phase == "end" for call in step.calls),
            turn=Turn(calls=[ToolCall(id=new_call_id(), name="generate_reasoning", arguments="{}")]),
        )

    async def act(self, on_draft: Callable[[str], None]) -> Turn:
        # A resumed run may start here, between the two steps of a round.
        step = self._planned or await self._next_step()
        calls = [
            ToolCall(id=new_call_id(), name=c.name, arguments=c.model_dump_json(exclude_none=True)) for c in step.calls
        ]
        return Turn(calls=calls)

    async def _next_step(self) -> Step:
        context = self._context
        if self._intent is None:
            intent = read_intent(context.task.request)
            figures = await as_form(intent, context) or await as_figures(intent, context)
            if not figures and (meant := await asyncio.to_thread(resolved, intent, context)) != intent:
                # With the name in the pronoun's place, it is read as if the user had typed that.
                intent, figures = meant, await as_figures(meant, context) if meant.kind == "research" else None
            self._intent = figures or await with_companies(intent, context)
        return await next_step(self._intent, context)
