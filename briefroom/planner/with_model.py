"""Planning by a model: the transcript as messages, a forced reasoning call, then a free choice of tools."""

from collections.abc import Callable, Iterator

from pydantic import ValidationError

from briefroom.llm.messages import Json, ModelMessage, ToolSpec, new_call_id, to_json
from briefroom.llm.model import ChatModel
from briefroom.models import InputError, Reasoned, ToolCall, Turn
from briefroom.planner.toolsets import is_small, toolset
from briefroom.text.languages import language_name
from briefroom.tool_schemas import GenerateReasoning, SimpleAnswer, explain
from briefroom.tools.context import Context
from briefroom.tools.material import as_material, defused
from briefroom.transcript import Round

WITHHELD = "Withheld: the user did not agree to show private files or records to this model. Say so, and go on without."


class ModelPlanner:
    def __init__(self, context: Context, model: ChatModel) -> None:
        self.name = model.connection.endpoint.model
        self._context = context
        self._model = model

    async def reason(self) -> Reasoned:
        reasoning, turn = await self._model.force(await self._messages(), self._tools(), validate_reasoning)
        turn.calls[0].arguments = reasoning.model_dump_json()
        number = len(self._context.transcript.rounds) + 1
        return Reasoned(round=number, turn=self._finished(turn), **reasoning.model_dump())

    async def act(self, on_draft: Callable[[str], None]) -> Turn:
        complete = self._context.transcript.rounds[-1].reasoning.task_completed
        turn = await self._model.choose(
            await self._messages(), self._tools(), prose_allowed=complete, on_draft=on_draft
        )
        if complete and turn.text and not turn.calls:
            answer = ToolCall(id="", name=SimpleAnswer.name, arguments=to_json({"answer": turn.text}))
            turn = Turn(calls=[answer], echo=turn.echo)
        return self._finished(turn)

    def _tools(self) -> list[ToolSpec]:
        return toolset(self._context.task.request, self._model.connection.context_tokens)

    def _finished(self, turn: Turn) -> Turn:
        """Some servers send no call id, and some the same one every time."""
        taken = self._context.transcript.call_ids | {""}
        for call in turn.calls:
            call.id = new_call_id() if call.id in taken else call.id
            taken.add(call.id)
        return turn.model_copy(update={"usage": self._model.connection.take_usage()})

    async def _messages(self) -> list[ModelMessage]:
        """Only ever appended to, so that each request starts with the one before."""
        context = self._context
        await self._model.connection.prepare()
        show_private = not context.holds_private or await context.may_show_private(ask=True)
        if context.task.options.draft and not show_private:
            raise InputError(
                "The draft was not sent to the model, as you chose. Ask again without it, or use a local model."
            )
        return self.messages(show_private=show_private)

    def messages(self, *, show_private: bool) -> list[ModelMessage]:
        context = self._context
        prompts, start = context.prompts, context.transcript.start
        assert start
        form = "compact" if is_small(self._model.connection.context_tokens) else "template"
        system = f"{prompts(f'outer_system.{form}')}\n\n{prompts(f'structured_output_reasoning.{form}')}"
        messages = [
            ModelMessage("system", system),
            self._request(start.background if show_private or not start.private else ""),
        ]
        for past in context.transcript.rounds:
            messages += self._round(past, show_private)
        return messages

    def _request(self, background: str) -> ModelMessage:
        task, prompts = self._context.task, self._context.prompts
        known = defused(f"{background}\n{task.options.context}").strip()
        parts = [f"<background>\n{known}\n</background>"]
        if task.options.draft:
            parts.append(prompts("conversation.draft", draft=as_material(task.options.draft)))
        if task.language != "en":
            parts.append(prompts("conversation.language", language=language_name(task.language)))
        text = prompts("conversation.request", background="\n".join(parts), request=task.request)
        return ModelMessage("user", text, kept_tail=len(text) - max(text.find("</background>"), 0))

    def _round(self, past: Round, show_private: bool) -> Iterator[ModelMessage]:
        prompts, reasoning = self._context.prompts, past.reasoning
        is_last = reasoning.round >= self._context.task.settings.execution.max_rounds
        yield ModelMessage("assistant", calls=tuple(reasoning.turn.calls), echo=reasoning.turn.echo)
        noted = prompts("conversation.last_round" if is_last else "conversation.reasoning_noted")
        yield ModelMessage("tool", noted, answers=reasoning.turn.calls[0])
        if past.actions is None:
            return
        yield ModelMessage(
            "assistant", past.actions.text or ("" if past.calls else "…"), tuple(past.calls), echo=past.actions.echo
        )
        if not past.calls:
            yield ModelMessage("user", prompts("conversation.no_call"))
        for call, result in past.finished:
            yield ModelMessage("tool", result.text if show_private or not result.private else WITHHELD, answers=call)


def validate_reasoning(arguments: Json) -> GenerateReasoning:
    try:
        return GenerateReasoning.model_validate(arguments)
    except ValidationError as error:
        raise ValueError(explain(error)) from None
