"""One streamed request to an OpenAI-compatible server, with its failures sorted by what can be done about them.

It is plain HTTP. The openai SDK takes most of a second to import, and only its HTTP client would be used.
"""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import Any, Protocol

import httpx2

from briefroom import __version__
from briefroom.gateway import Gateway, TransientError, network
from briefroom.gateway.http import checked_header, headers_from_variables, new_pool
from briefroom.llm.endpoint import Endpoint
from briefroom.llm.errors import ModelError, SilenceError, classify_failure, status_in
from briefroom.llm.messages import Json, ModelReply
from briefroom.privacy.consent import is_this_machine

MAX_REPLY_CHARACTERS = 2_000_000
CONNECT_SECONDS = 10
SIDE_REQUEST_SECONDS = 120
LISTING_SECONDS = 20
_CUSTOM_HEADERS = "OPENAI_CUSTOM_HEADERS"
_ACCOUNT_HEADERS = {"OPENAI_ORG_ID": "OpenAI-Organization", "OPENAI_PROJECT_ID": "OpenAI-Project"}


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
        self._proxy = None if is_this_machine(endpoint.base_url) else network.proxy_for(endpoint.base_url, settings)
        address, _, query = endpoint.base_url.partition("?")
        self._client = httpx2.AsyncClient(
            base_url=address,
            params=query,
            headers=_headers(endpoint),
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            transport=new_pool(network.tls_context(settings), self._proxy),
            trust_env=False,
        )

    async def close(self) -> None:
        await self._client.aclose()

    async def ask(self, path: str, body: Json | None = None) -> Any:
        """The JSON at a route that a server need not have, such as its list of models; None if it gives none."""
        with suppress(httpx2.HTTPError, TimeoutError, ValueError):
            async with asyncio.timeout(SIDE_REQUEST_SECONDS):
                return await self._json(path, body)
        return None

    async def list_models(self) -> Any:
        """The reply to GET /models. Unlike `ask`, it says why there is none."""
        try:
            async with asyncio.timeout(LISTING_SECONDS):
                return await self._json("/models")
        except httpx2.HTTPError as error:
            failure = self._classified(error)
        except (TimeoutError, ValueError):
            failure = ModelError(f"{self.endpoint.host} gave no list of models. {self.endpoint.address_advice}.")
        raise ModelError(str(failure))

    async def _json(self, path: str, body: Json | None = None) -> Any:
        # Anthropic serves only chat completions in OpenAI's manner.
        native = {"x-api-key": self.endpoint.key, "anthropic-version": "2023-06-01"}
        headers = native if self.endpoint.provider == "anthropic" else {}
        response = await self._client.request("GET" if body is None else "POST", path, json=body, headers=headers)
        return response.raise_for_status().json()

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
        except httpx2.HTTPError as error:
            raise self._classified(error) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise TransientError(f"{host} did not reply as an OpenAI-compatible server does.") from None
        if not reader.reply.finished:
            raise TransientError(f"The reply from the model at {host} broke off before its end.")
        return reader.reply

    def _add(self, chunk: Json, reader: ReplyReader) -> None:
        if chunk.get("error"):
            raise classify_failure(self.endpoint, status_in(chunk["error"]), chunk["error"])
        reader.add(chunk)
        if len(reader.reply.text) + sum(len(call.arguments) for call in reader.reply.calls) > MAX_REPLY_CHARACTERS:
            raise ModelError("The model's reply went past 2 million characters; set openai.max_tokens.")

    def _classified(self, error: httpx2.HTTPError) -> Exception:
        if isinstance(error, httpx2.HTTPStatusError):
            response, body = error.response, error.response.text
            if response.has_redirect_location:
                # It is not followed, since the user agreed to this server alone. Its query may hold a ticket.
                target = response.headers["location"].partition("?")[0][:200]
                redirect = f"{self.endpoint.host} redirects to {target} (HTTP {response.status_code})."
                return ModelError(f"{redirect} {self.endpoint.address_advice}.")
            with suppress(ValueError):
                body = json.loads(body)
            return classify_failure(self.endpoint, response.status_code, body, response.headers.get("retry-after"))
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
        async with self._client.stream("POST", path, json=body) as response:
            if not response.is_success:
                await response.aread()
                response.raise_for_status()
            kind = response.headers.get("content-type", "")
            if "html" in kind:
                raise ModelError(f"{self.endpoint.host} answered with a web page. {self.endpoint.address_advice}.")
            may_be_whole = "json" in kind or ("event-stream" not in kind and "content-length" in response.headers)
            if may_be_whole and (await response.aread()).lstrip().startswith(b"{"):
                yield response.json()
                return
            response.headers["content-type"] = "text/event-stream; charset=utf-8"
            async for event in httpx2.EventSource(response, max_event_size=4 * MAX_REPLY_CHARACTERS):
                if event.data.startswith("[DONE]"):
                    return
                # Gateways keep a connection alive with empty events.
                if event.data.strip():
                    yield json.loads(event.data)


def _headers(endpoint: Endpoint) -> httpx2.Headers:
    """With those that the openai SDK takes from the environment, which a firm's gateway may require."""
    usual = {"Accept": "application/json", "User-Agent": f"Briefroom/{__version__}"}
    headers = httpx2.Headers(
        usual | {"Authorization": f"Bearer {endpoint.key}"} | headers_from_variables(_ACCOUNT_HEADERS)
    )
    lines = (line.partition(":") for line in os.environ.get(_CUSTOM_HEADERS, "").splitlines())
    custom = (checked_header(name.strip(), value.strip(), _CUSTOM_HEADERS) for name, colon, value in lines if colon)
    headers.update(dict(custom))
    return headers
