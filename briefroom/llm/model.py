"""Getting a forced call, a choice of tools or plain text from any server, by whichever way works there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from briefroom.gateway import Gateway
from briefroom.llm.connection import Connection
from briefroom.llm.endpoint import ACTING_ORDER, FORCING_ORDER, Acting, Forcing, find_endpoint
from briefroom.llm.errors import CutOffError, MalformedCallError, ModelError, RejectedError
from briefroom.llm.messages import Json, ModelMessage, ModelReply, ModelRequest, ToolSpec, closed_object, to_json
from briefroom.llm.parsing import final_answer, find_calls, find_objects, parse_object
from briefroom.models import ToolCall, Turn
from briefroom.privacy.consent import is_hosted
from briefroom.prompts import Prompts

T = TypeVar("T")

INVALID_TRIES = 3
MAX_CALLS_IN_TEXT = 4


class _IgnoredError(Exception):
    """The server took no notice of this way of asking."""


class ChatModel:
    def __init__(self, connection: Connection, prompts: Prompts) -> None:
        self.connection = connection
        self._prompts = prompts

    async def complete(self, system: str, text: str) -> str:
        reply = await self.connection.send(ModelRequest((ModelMessage("system", system), ModelMessage("user", text))))
        await self.connection.remember()
        if reply.cut_off:
            raise CutOffError
        return reply.text

    async def force(
        self, messages: Sequence[ModelMessage], tools: Sequence[ToolSpec], validate: Callable[[Json], T]
    ) -> tuple[T, Turn]:
        """Make the model call the first of `tools`. `validate` raises ValueError for arguments that will not do."""
        abilities, name = self.connection.abilities, tools[0].name
        problem, last_problem, invalid = "", "", 0
        ways = list(FORCING_ORDER[FORCING_ORDER.index(abilities.forcing) :])
        reply = ModelReply()
        while ways:
            try:
                reply = await self.connection.send(self._forcing(ways[0], messages, tools, problem))
                call = _forced_call(reply, name, ways[0])
                arguments = parse_object(call.arguments)
                if arguments is None:
                    raise ValueError("its JSON was cut off or broken")
                value = validate(arguments)
            except (RejectedError, _IgnoredError) as error:
                last_problem = str(error)
                del ways[0]
            except (ValueError, MalformedCallError) as error:
                last_problem = problem = str(error)
                invalid += 1
                if invalid >= INVALID_TRIES:
                    del ways[0]
            else:
                abilities.forcing = ways[0]
                abilities.calls_tools |= bool(reply.calls)
                await self.connection.remember()
                return value, Turn(
                    calls=[call], echo=reply.echo if reply.calls[:1] == [call] else _without_call_parts(reply.echo)
                )
        if reply.cut_off:
            raise CutOffError
        raise ModelError(f"The model gave no valid {name} call in any way that it was asked: {last_problem}")

    async def choose(
        self,
        messages: Sequence[ModelMessage],
        tools: Sequence[ToolSpec],
        *,
        prose_allowed: bool,
        on_draft: Callable[[str], None] | None = None,
    ) -> Turn:
        """Let the model pick its calls. The turn has none if it wrote prose, or nothing, instead."""
        abilities = self.connection.abilities
        reply, refusal = None, None
        for way in ACTING_ORDER[ACTING_ORDER.index(abilities.acting) :]:
            try:
                reply = await self._act(way, messages, tools, on_draft)
            except RejectedError as error:
                refusal = error
                continue
            abilities.calls_tools |= bool(reply.calls)
            calls = reply.calls or find_calls(
                reply.text, {t.name: next(iter(t.grammar["properties"]), "") for t in tools}
            )
            if calls:
                abilities.acting = way
                await self.connection.remember()
                return Turn(calls=calls, text=reply.text if reply.calls else "", echo=reply.echo)
            # Prose from a server that is known to pass tools on is the model's own choice.
            chose_not_to_call = way == "tools" and abilities.calls_tools
            if chose_not_to_call or (prose_allowed and _prose(reply)):
                break
        if reply is None:
            raise refusal or ModelError("The model could not be asked to act.")
        return Turn(text=_prose(reply), echo=_without_call_parts(reply.echo))

    async def _act(
        self,
        way: Acting,
        messages: Sequence[ModelMessage],
        tools: Sequence[ToolSpec],
        on_draft: Callable[[str], None] | None,
    ) -> ModelReply:
        if way == "tools":
            request = ModelRequest(tuple(messages), tuple(tools))
        else:
            schema = _calls_schema(tools[1:]) if way == "json_schema" else None
            request = ModelRequest(
                self._with_instruction(messages, tools, "action"), reply_schema=schema, reply_name="tool_calls"
            )
        problem = ""
        for _ in range(INVALID_TRIES):
            try:
                return await self.connection.send(self._with_correction(request, problem), on_draft)
            except MalformedCallError as error:
                problem = str(error)
        raise RejectedError(problem)

    def _forcing(
        self, way: Forcing, messages: Sequence[ModelMessage], tools: Sequence[ToolSpec], problem: str
    ) -> ModelRequest:
        if way == "named":
            request = ModelRequest(tuple(messages), tuple(tools), choice=tools[0].name)
        elif way == "required":
            request = ModelRequest(self._with_catalogue(messages, tools), (tools[0],), choice="required")
        else:
            schema = tools[0].grammar if way == "json_schema" else None
            request = ModelRequest(
                self._with_instruction(messages, tools, "reasoning"), reply_schema=schema, reply_name=tools[0].name
            )
        return self._with_correction(request, problem)

    def _with_catalogue(self, messages: Sequence[ModelMessage], tools: Sequence[ToolSpec]) -> tuple[ModelMessage, ...]:
        catalogue = self._prompts("fallback.catalogue", tools="\n".join(tool.signature for tool in tools[1:]))
        return (ModelMessage("system", f"{messages[0].text}\n\n{catalogue}"), *messages[1:])

    def _with_instruction(
        self, messages: Sequence[ModelMessage], tools: Sequence[ToolSpec], step: str
    ) -> tuple[ModelMessage, ...]:
        return (*self._with_catalogue(messages, tools), ModelMessage("user", self._prompts(f"fallback.{step}")))

    def _with_correction(self, request: ModelRequest, problem: str) -> ModelRequest:
        if not problem:
            return request
        correction = ModelMessage("user", self._prompts("fallback.invalid", problem=problem))
        return replace(request, messages=(*request.messages, correction))


def _forced_call(reply: ModelReply, name: str, way: Forcing) -> ToolCall:
    if call := next((call for call in reply.calls if call.name == name), None):
        return call
    if way in ("json_schema", "instruction"):
        if calls := [call for call in find_calls(reply.text, {name: ""}) if call.name == name]:
            return calls[0]
        if found := next(find_objects(reply.text), None):
            return ToolCall(id="", name=name, arguments=to_json(found))
        if way == "instruction" or reply.text.startswith("{"):
            raise ValueError("it held no complete JSON object")
    elif not reply.calls and not reply.text:
        raise ValueError("it was empty")
    raise _IgnoredError("it answered with something else")


def _prose(reply: ModelReply) -> str:
    """The reply's text, unless that was cut off or is a failed attempt at JSON."""
    if reply.cut_off or reply.text.startswith(("{", "```json", "<tool_call>")):
        return ""
    return final_answer(reply.text) or reply.text


def _without_call_parts(echo: Json) -> Json:
    return {key: value for key, value in echo.items() if key not in ("calls", "reasoning_items")}


def _calls_schema(tools: Sequence[ToolSpec]) -> Json:
    options = [
        closed_object({"tool": {"type": "string", "enum": [tool.name]}, "arguments": tool.grammar}) for tool in tools
    ]
    return closed_object(
        {"calls": {"type": "array", "items": {"anyOf": options}, "minItems": 1, "maxItems": MAX_CALLS_IN_TEXT}}
    )


def open_model(gateway: Gateway, prompts: Prompts) -> ChatModel | None:
    """The configured model, if there is one that this task may use. Blocks."""
    task = gateway.task
    endpoint = find_endpoint(task.settings.openai)
    if endpoint and task.options.offline and is_hosted(task.settings.openai, endpoint.base_url):
        task.notice(f"You are offline, so the model at {endpoint.host} was not asked.")
        return None
    return ChatModel(Connection(gateway, endpoint, prompts), prompts) if endpoint else None
