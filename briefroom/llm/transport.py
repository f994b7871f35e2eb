"""One streamed request through the openai SDK, with its failures sorted by what can be done about them."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx2
import openai

from briefroom.gateway import Gateway, TransientError, network
from briefroom.llm.endpoint import Endpoint
from briefroom.llm.errors import ModelError, SilenceError, sort_failure, status_in
from briefroom.llm.messages import Json, ModelReply

MAX_REPLY_CHARACTERS = 2_000_000
CONNECT_SECONDS = 10
SIDE_REQUEST_SECONDS = 120
LISTING_SECONDS = 20


class ReplyReader(Protocol):
    reply: ModelReply

    def add(self, chunk: Json, /) -> None: ...


class ModelClient:
    def __init__(self, gateway: Gateway, endpoint: Endpoint) -> None:
        """Blocks."""
        self.endpoint = endpoint
        self._gateway = gateway
        settings = gateway.task.settings
        # A proxy from the environment must not carry off what was meant for a model on this machine.
        on_this_machine = urlsplit(endpoint.base_url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
        self._proxy = proxy = None if on_this_machine else network.proxy_for(endpoint.base_url, settings)
        context = network.tls_context(settings)
        route = httpx2.Proxy(proxy, ssl_context=context if proxy.startswith("https") else None) if proxy else None
        self._client = openai.AsyncOpenAI(
            api_key=endpoint.key,
            base_url=endpoint.base_url,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            http_client=httpx2.AsyncClient(verify=context, proxy=route, trust_env=False),
        )

    async def close(self) -> None:
        await self._client.close()

    async def ask(self, path: str, body: Json | None = None) -> Any:
        """The JSON at a route that a server need not have, such as its list of models; None if it gives none."""
        options = self._native_options
        with suppress(openai.APIError, httpx2.HTTPError, TimeoutError, ValueError):
            async with asyncio.timeout(SIDE_REQUEST_SECONDS):
                if body is None:
                    return await self._client.get(path, cast_to=object, options=options)
                return await self._client.post(path, body=body, cast_to=object, options=options)
        return None

    async def list_models(self) -> Any:
        """The reply to GET /models. Unlike `ask`, it says why there is none."""
        try:
            async with asyncio.timeout(LISTING_SECONDS):
                return await self._client.get("/models", cast_to=object, options=self._native_options)
        except openai.APIStatusError as error:
            failure = sort_failure(self.endpoint, error.status_code, error.body)
        except openai.APIConnectionError as error:
            failure = self._connection_failure(error.__cause__)
        except (TimeoutError, ValueError):
            failure = ModelError(f"{self.endpoint.host} gave no list of models. {self.endpoint.address_advice}.")
        raise ModelError(str(failure))

    @property
    def _native_options(self) -> openai.RequestOptions:
        """Anthropic serves only chat completions in OpenAI's manner."""
        native = {"x-api-key": self.endpoint.key, "anthropic-version": "2023-06-01"}
        return {"headers": native if self.endpoint.provider == "anthropic" else {}}

    async def send(
        self, path: str, body: Json, reader: ReplyReader, on_progress: Callable[[ModelReply], None], silence: float
    ) -> ModelReply:
        host = self.endpoint.host
        try:
            async with asyncio.timeout(silence) as stall, aclosing(self._chunks(path, body)) as chunks:
                async for chunk in chunks:
                    self._add(chunk, reader)
                    on_progress(reader.reply)
                    stall.reschedule(asyncio.get_running_loop().time() + silence)
        except TimeoutError:
            raise SilenceError(
                f"The model at {host} sent nothing for {silence:g} s (openai.timeout_seconds)."
            ) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            raise self._connection_failure(error.__cause__ if isinstance(error, openai.APIError) else error) from None
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after")
            raise sort_failure(self.endpoint, error.status_code, error.body, retry_after) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise TransientError(f"{host} did not reply as an OpenAI-compatible server does.") from None
        if not reader.reply.finished:
            raise TransientError(f"The reply from the model at {host} broke off before its end.")
        return reader.reply

    def _add(self, chunk: Json, reader: ReplyReader) -> None:
        if chunk.get("error"):
            raise sort_failure(self.endpoint, status_in(chunk["error"]), chunk["error"])
        reader.add(chunk)
        if len(reader.reply.text) + sum(len(call.arguments) for call in reader.reply.calls) > MAX_REPLY_CHARACTERS:
            raise ModelError("The model's reply went past 2 million characters; set openai.max_tokens.")

    def _connection_failure(self, error: BaseException | None) -> Exception:
        name = f"The model at {self.endpoint.host}"
        if not isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return TransientError(f"{name} dropped the connection.")
        message = self._gateway.explain_failure(name, error, self._proxy)
        if network.certificate_problem(error):
            return ModelError(f"{message} Behind a firm's proxy, name its certificate in web.ca_file or SSL_CERT_FILE.")
        if isinstance(error, httpx2.ProxyError):
            return ModelError(message)
        return TransientError(message if self._proxy else f"{message} {self.endpoint.address_advice}.")

    async def _chunks(self, path: str, body: Json) -> AsyncGenerator[Any]:
        """Plain dictionaries, also from a server that answers in one piece, or gives its reply the wrong type."""
        stream = await self._client.post(
            path, body=body, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
        )
        async with stream:
            response = stream.response
            kind = response.headers.get("content-type", "")
            if "html" in kind:
                raise ModelError(f"{self.endpoint.host} answered with a web page. {self.endpoint.address_advice}.")
            may_be_whole = "json" in kind or ("event-stream" not in kind and "content-length" in response.headers)
            if may_be_whole and (await response.aread()).lstrip().startswith(b"{"):
                yield response.json()
                return
            # The SDK's own reader fails on the empty events with which gateways keep a connection alive.
            response.headers["content-type"] = "text/event-stream; charset=utf-8"
            async for event in httpx2.EventSource(response, max_event_size=4 * MAX_REPLY_CHARACTERS):
                if event.data.startswith("[DONE]"):
                    return
                if event.data.strip():
                    yield json.loads(event.data)
