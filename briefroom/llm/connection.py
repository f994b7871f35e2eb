"""A task's connection to its model: masking, fitting the context, retries, refused parameters and token counts."""

import asyncio
import math
import re
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from briefroom.gateway import Gateway, TransientError, tracing
from briefroom.gateway.service import with_retries
from briefroom.llm import chat_api, discovery, responses_api
from briefroom.llm.endpoint import Abilities, Endpoint, load_abilities, save_abilities, with_preset
from briefroom.llm.errors import DeclinedError, ModelError, NoSuchModelError, RejectedError, TooLongError
from briefroom.llm.fitting import CHARACTERS_PER_TOKEN, estimate_tokens, fit
from briefroom.llm.masking import DraftRelay, mask_messages, restore_reply
from briefroom.llm.messages import (
    Json,
    ModelMessage,
    ModelReply,
    ModelRequest,
    as_plain_text,
    to_json,
    without_system_role,
)
from briefroom.models import Usage
from briefroom.privacy.consent import ensure_model_allowed, is_hosted, should_mask
from briefroom.prompts import Prompts
from briefroom.settings.providers import PRESETS

if TYPE_CHECKING:
    from briefroom.llm.transport import ModelClient

TRIES = 4
PATIENCE_SECONDS = 90
MAX_ADJUSTMENTS = 8
SMALLEST_CONTEXT = 1024
MAX_REPLY_RESERVE = 4096
SMALL_CONTEXT_TOKENS = 8192
LOCAL_TASK_SECONDS = 1800

_STATED_LIMIT = re.compile(r"(?:maximum context length is|context size|n_ctx|limit)\D{0,4}(\d{4,7})")


class Connection:
    def __init__(self, gateway: Gateway, endpoint: Endpoint, prompts: Prompts) -> None:
        task = gateway.task
        ensure_model_allowed(task, endpoint.base_url)
        self.endpoint = endpoint
        self.abilities = load_abilities(task.user_preferences, endpoint)
        self.context_tokens = task.settings.openai.context_tokens
        self.first_request = asyncio.Event()
        self._gateway = gateway
        self._prompts = prompts
        self._settings = task.settings.openai
        self._masker = gateway.masker if should_mask(task.settings, endpoint.base_url) else None
        self._saved = self.abilities.model_copy()
        self._usage = Usage()
        self._transport: ModelClient | None = None
        self._asked_for_size = False
        self._may_replace_model = not self._settings.model

    async def prepare(self) -> None:
        """Learn the context's size where the server would cut a longer request without a word."""
        if not self.abilities.is_ollama or self._asked_for_size or self.endpoint.model.endswith("cloud"):
            return
        self._asked_for_size = True
        await self._gateway.audit("Model", self.endpoint.base_url, f"the context size of {self.endpoint.model}")
        size = await discovery.ollama_context_size(await self._opened(), self.endpoint)
        self.context_tokens = min(filter(None, (size, self._settings.context_tokens)), default=None)
        self.context_tokens = self.context_tokens or discovery.OLLAMA_CONTEXT_TOKENS

    async def send(self, request: ModelRequest, on_draft: Callable[[str], None] | None = None) -> ModelReply:
        """Raises `RejectedError` if the server refuses the request in a way that no change of parameter mends."""
        masked = await self.as_sent(request.messages)
        for _ in range(MAX_ADJUSTMENTS):
            await self.prepare()
            fitted = replace(request, messages=self._fit(masked, request))
            body = self._body(fitted)
            try:
                with self._span() as traced:
                    reply = await self._post(body, DraftRelay(on_draft, self._masker))
                    traced["gen_ai.usage.input_tokens"] = reply.prompt_tokens
                    traced["gen_ai.usage.output_tokens"] = reply.completion_tokens
            except NoSuchModelError as error:
                await self._replace_model(error)
            except TooLongError as error:
                self._shrink_after(error, fitted)
            except RejectedError as error:
                if not self.abilities.adapt(error.detail, to_json(body), may_switch_api=self._settings.api == "auto"):
                    raise
            else:
                if reply.fingerprint == discovery.OLLAMA_FINGERPRINT and not self.abilities.is_ollama:
                    # The request was not made for Ollama, which may have left out its tools or its start.
                    self.abilities.is_ollama = True
                    await self.prepare()
                    if self._fit(masked, request) != fitted.messages:
                        continue
                if not self._was_truncated(fitted, reply):
                    return await asyncio.to_thread(restore_reply, reply, self._masker, self.endpoint)
        raise ModelError("The model refused every shorter or simpler form of the request. Set openai.context_tokens.")

    async def as_sent(self, messages: tuple[ModelMessage, ...]) -> tuple[ModelMessage, ...]:
        """Masked as `send` would, with nothing sent."""
        return await asyncio.to_thread(mask_messages, messages, self._masker, self.endpoint)

    async def remember(self) -> None:
        """Store what worked, so that later tasks do not pay to find it out again."""
        if self.abilities != self._saved:
            self._saved = self.abilities.model_copy()
            await asyncio.to_thread(save_abilities, self._gateway.task.user_preferences, self.endpoint, self._saved)

    def forget_abilities(self) -> None:
        self.abilities = with_preset(Abilities(), self.endpoint)

    def take_usage(self) -> Usage:
        """What was used since the last call, failed attempts included."""
        usage, self._usage = self._usage, Usage()
        return usage

    async def close(self) -> None:
        if self._transport:
            await self._transport.close()

    @property
    def uses_responses_api(self) -> bool:
        return "responses" in (self._settings.api, self.abilities.api if self._settings.api == "auto" else None)

    @property
    def _reply_reserve(self) -> int:
        return self._settings.max_tokens or min((self.context_tokens or 0) // 4, MAX_REPLY_RESERVE)

    def _span(self) -> AbstractContextManager[tracing.Attributes]:
        attributes: tracing.Attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": self.endpoint.provider,
            "gen_ai.request.model": self.endpoint.model,
        }
        return tracing.span(self._gateway.task, f"chat {self.endpoint.model}", attributes)

    def _fit(self, messages: tuple[ModelMessage, ...], request: ModelRequest) -> tuple[ModelMessage, ...]:
        if self.abilities.is_ollama and request.tools and messages[-1].answers:
            # The template of llama3.2, among others, prints the tools only if the last message is the user's.
            messages = (*messages, ModelMessage("user", self._prompts("fallback.go_on")))
        if self.context_tokens:
            reserve = min(self._reply_reserve, self.context_tokens // 2)
            messages = fit(messages, self.context_tokens - reserve - request.tools_size / CHARACTERS_PER_TOKEN)
            if self.abilities.is_ollama:
                self._check_ollama_fit(messages, self.context_tokens)
        if not self.abilities.system_role:
            messages = without_system_role(messages)
        return messages if request.tools else as_plain_text(messages)

    def _check_ollama_fit(self, messages: tuple[ModelMessage, ...], size: int) -> None:
        advice = "Raise OLLAMA_CONTEXT_LENGTH where Ollama starts, or its context length in the app's settings."
        if sum(estimate_tokens(message.text) for message in messages) > size:
            raise ModelError(f"The request is too long for the model's context of {size:,} tokens. {advice}")
        has_evidence = any(message.answers and "<material>" in message.text for message in messages)
        if has_evidence and size < SMALL_CONTEXT_TOKENS and size != self._settings.context_tokens:
            self._gateway.task.notice(f"With a context of {size:,} tokens, the model is shown few passages. {advice}")

    async def _replace_model(self, error: NoSuchModelError) -> None:
        """A model that the user named is never replaced."""
        if not self._may_replace_model:
            raise error
        self._may_replace_model, gone, transport = False, self.endpoint, await self._opened()
        await self._gateway.audit("Model", gone.base_url, "the list of models")
        model = discovery.choose_model(
            await transport.ask("/models"), PRESETS[gone.provider].family, other_than=gone.model
        )
        if not model:
            raise error
        self._gateway.task.notice(
            f"{gone.host} does not have the default model {gone.model}, so {model} was chosen from its list. "
            "Set OPENAI_MODEL (openai.model) to choose yourself."
        )
        self.endpoint = transport.endpoint = replace(gone, model=model)
        self.abilities = await asyncio.to_thread(load_abilities, self._gateway.task.user_preferences, self.endpoint)
        self._asked_for_size = False

    async def _opened(self) -> "ModelClient":
        if not self._transport:
            self._transport = await asyncio.to_thread(_new_transport, self._gateway, self.endpoint)
        return self._transport

    @property
    def _silence_seconds(self) -> float:
        """Ollama sends a tool call only once it is complete, which on a CPU takes minutes."""
        seconds = self._settings.timeout_seconds
        return max(seconds, self.task_seconds) if self.abilities.is_ollama else seconds

    @property
    def task_seconds(self) -> float:
        """The task's time budget. Unless the user set one, a model on this machine gets longer."""
        settings = self._gateway.task.settings
        is_default = "task_timeout_seconds" not in settings.execution.model_fields_set
        is_local = not is_hosted(self._settings, self.endpoint.base_url)
        return LOCAL_TASK_SECONDS if is_default and is_local else settings.execution.task_timeout_seconds

    def _body(self, request: ModelRequest) -> Json:
        api = responses_api if self.uses_responses_api else chat_api
        body = {"model": self.endpoint.model, "stream": True, "temperature": self._settings.temperature}
        body |= api.build_body(request, self.abilities, self._settings.max_tokens)
        return {name: value for name, value in body.items() if value is not None and name not in self.abilities.refused}

    async def _post(self, body: Json, relay: DraftRelay) -> ModelReply:
        transport = await self._opened()
        path = "/responses" if self.uses_responses_api else "/chat/completions"
        new_reader = responses_api.ResponsesReader if self.uses_responses_api else chat_api.ChatReader
        text, masker = to_json(body), self._masker
        sent = f"{len(text):,} characters for {self.endpoint.model}, {'masked' if masker else 'unmasked'}"
        await self._gateway.audit("Model", self.endpoint.base_url, sent, masker.withheld if masker else [], body=text)
        self.first_request.set()
        started = time.monotonic()
        try:
            reply = await with_retries(
                lambda: transport.send(path, body, new_reader(), relay, self._silence_seconds),
                tries=TRIES,
                patience=PATIENCE_SECONDS,
            )
        except TransientError as error:
            pause = error.retry_after or 0
            if pause > PATIENCE_SECONDS:
                raise ModelError(f"{error} It asks for a pause of {math.ceil(pause / 60):,} minutes.") from None
            raise ModelError(f"{error} Tried for {time.monotonic() - started:.0f} s.") from None
        self._count(reply)
        if reply.declined:
            raise DeclinedError(reply.declined)
        return reply

    def _count(self, reply: ModelReply) -> None:
        prices = self._settings.input_price, self._settings.output_price
        cost = (reply.prompt_tokens * (prices[0] or 0) + reply.completion_tokens * (prices[1] or 0)) / 1e6
        self._usage += Usage(
            model_calls=1,
            prompt_tokens=reply.prompt_tokens,
            completion_tokens=reply.completion_tokens,
            cost=None if prices == (None, None) else cost,
        )

    def _shrink_after(self, error: TooLongError, request: ModelRequest) -> None:
        sent = sum(estimate_tokens(m.text) for m in request.messages) + request.tools_size / CHARACTERS_PER_TOKEN
        stated = int(match[1]) if (match := _STATED_LIMIT.search(error.detail)) else math.inf
        tokens = int(min(stated, sent * 0.85, (self.context_tokens or math.inf) * 0.75))
        if tokens < SMALLEST_CONTEXT // 2:
            raise ModelError("The request is too long for the model, even with its sources cut. Use a larger context.")
        self.context_tokens = tokens
        self._gateway.task.notice(
            "The model refused a request as too long, so it was shown fewer passages. "
            "Set openai.context_tokens to its context size to avoid the extra call."
        )

    def _was_truncated(self, request: ModelRequest, reply: ModelReply) -> bool:
        """A server of one's own may drop what does not fit and say nothing. Only its count of tokens shows it."""
        # Tools are left out, since each server writes them in its own way. No tokenizer needs less than this.
        fewest = sum(min(len(message.text) / 6.5, len(message.text.split())) for message in request.messages)
        if self.endpoint.is_vendor or not SMALLEST_CONTEXT < reply.prompt_tokens < fewest:
            return False
        # Whole messages are dropped, so the count is below the size, which is a power of two.
        size = max(2 ** math.ceil(math.log2(reply.prompt_tokens)), discovery.OLLAMA_CONTEXT_TOKENS)
        self.context_tokens = min(size, (self.context_tokens or 2 * size) // 2)
        self._gateway.task.notice(
            "The model read only a part of a request, so it was asked again with fewer passages. "
            "Raise its context (for Ollama, OLLAMA_CONTEXT_LENGTH), and set openai.context_tokens to match."
        )
        return True


def _new_transport(gateway: Gateway, endpoint: Endpoint) -> "ModelClient":
    """Blocks. A run with no model never loads it."""
    from briefroom.llm.transport import ModelClient

    return ModelClient(gateway, endpoint)
