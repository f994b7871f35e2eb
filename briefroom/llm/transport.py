"""One streamed request through the openai SDK, with its failures sorted by what can be done about them."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx2
import openai

from briefroom.gateway import TransientError
from briefroom.gateway.http import tls_context
from briefroom.llm.endpoint import Endpoint
from briefroom.llm.errors import ModelError
from briefroom.llm.failures import sort_failure, status_in
from briefroom.llm.messages import Json, Reply

MAX_REPLY_CHARACTERS = 2_000_000
CONNECT_SECONDS = 5


class Reader(Protocol):
    reply: Reply

    def add(self, chunk: Json, /) -> None: ...


class Transport:
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        # A proxy from the environment must not carry off what was meant for a model on this machine.
        on_this_machine = urlsplit(endpoint.base_url).hostname in ("localhost", "127.0.0.1", "::1")
        self._client = openai.AsyncOpenAI(
            api_key=endpoint.key,
            base_url=endpoint.base_url,
            max_retries=0,
            timeout=httpx2.Timeout(timeout, connect=CONNECT_SECONDS),
            http_client=httpx2.AsyncClient(verify=tls_context(), trust_env=not on_this_machine),
        )

    async def close(self) -> None:
        await self._client.close()

    async def send(self, path: str, body: Json, reader: Reader, on_progress: Callable[[Reply], None]) -> Reply:
        host = self._endpoint.host
        try:
            async with asyncio.timeout(self._timeout) as stall:
                await self._read(path, body, reader, on_progress, stall)
        except (TimeoutError, openai.APITimeoutError, httpx2.TimeoutException):
            waited = f"{self._timeout:g} s (openai.timeout_seconds)"
            raise TransientError(f"The model at {host} sent nothing for {waited}.") from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            if refusal := _certificate_refusal(error):
                advice = "Behind a firm's proxy, name its certificate in SSL_CERT_FILE."
                raise ModelError(f"The certificate of {host} is not trusted: {refusal}. {advice}") from None
            raise TransientError(f"The model at {host} could not be reached; check openai.base_url.") from None
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after")
            raise sort_failure(self._endpoint, error.status_code, error.body, retry_after) from None
        except openai.APIError as error:
            raise sort_failure(self._endpoint, status_in(error.body), error.body or error.message) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise TransientError(f"{host} did not reply as an OpenAI-compatible server does.") from None
        if not reader.reply.finished:
            raise TransientError(f"The reply from the model at {host} broke off before its end.")
        return reader.reply

    async def _read(
        self, path: str, body: Json, reader: Reader, on_progress: Callable[[Reply], None], stall: asyncio.Timeout
    ) -> None:
        stream = await self._client.post(
            path, body=body, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
        )
        async with stream:
            if "html" in stream.response.headers.get("content-type", ""):
                raise ModelError(f"{self._endpoint.host} answered with a web page. Check openai.base_url.")
            async for chunk in _chunks(stream):
                if chunk.get("error"):
                    raise sort_failure(self._endpoint, status_in(chunk["error"]), chunk["error"])
                reader.add(chunk)
                if len(reader.reply.text) + sum(len(c.arguments) for c in reader.reply.calls) > MAX_REPLY_CHARACTERS:
                    raise ModelError("The model's reply went past 2 million characters; set openai.max_tokens.")
                on_progress(reader.reply)
                stall.reschedule(asyncio.get_running_loop().time() + self._timeout)


async def _chunks(stream: openai.AsyncStream[object]) -> AsyncIterator[Any]:
    """Plain dictionaries, also from a server that answers in one piece, or gives its reply the wrong type."""
    response = stream.response
    kind = response.headers.get("content-type", "")
    may_be_whole = "json" in kind or ("event-stream" not in kind and "content-length" in response.headers)
    if may_be_whole and (await response.aread()).lstrip().startswith(b"{"):
        yield response.json()
    else:
        async for chunk in stream:
            yield chunk


def _certificate_refusal(error: BaseException | None) -> str:
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return error.verify_message.rstrip(".")
        error = error.__cause__ or error.__context__
    return ""
