"""One streamed request through the openai SDK, with its failures sorted by what can be done about them."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx2
import openai

from briefroom.gateway import TransientError
from briefroom.gateway.http import tls_context
from briefroom.gateway.service import parse_retry_after
from briefroom.llm.endpoint import Endpoint
from briefroom.llm.errors import MalformedCallError, ModelError, RejectedError, TooLongError
from briefroom.llm.messages import Json, Reply

MAX_REPLY_CHARACTERS = 2_000_000
CONNECT_SECONDS = 5

_TOO_LONG = re.compile(r"context[ _](length|size|window)|too large|(prompt|input) is too long|too many tokens", re.I)
_NO_SUCH_MODEL = re.compile(r"model_not_found|deploymentnotfound|model.{0,80}(not found|not exist)|invalid model", re.I)
_TOOLS_UNSUPPORTED = re.compile(r"--jinja|support(s)? tool|tool.{0,30}(not |un)supported", re.I)
_BAD_KEY = re.compile(r"(invalid|incorrect).api.key|api key (is )?not valid|valid api key", re.I)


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
        except (openai.APIConnectionError, httpx2.HTTPError):
            raise TransientError(f"The model at {host} could not be reached; check openai.base_url.") from None
        except openai.APIStatusError as error:
            raise self._sort(error.status_code, error.body, error.response.headers.get("retry-after")) from None
        except openai.APIError as error:
            raise self._sort(_status_in(error.body), error.body or error.message) from None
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
                    raise self._sort(_status_in(chunk["error"]), chunk["error"])
                reader.add(chunk)
                if len(reader.reply.text) + sum(len(c.arguments) for c in reader.reply.calls) > MAX_REPLY_CHARACTERS:
                    raise ModelError("The model's reply went past 2 million characters; set openai.max_tokens.")
                on_progress(reader.reply)
                stall.reschedule(asyncio.get_running_loop().time() + self._timeout)

    def _sort(self, status: int, body: object, retry_after: str | None = None) -> Exception:
        endpoint = self._endpoint
        detail = _describe(body)
        if len(endpoint.key) > 8:
            detail = detail.replace(endpoint.key, "[key]")
        if status in (401, 403) or _BAD_KEY.search(detail):
            return ModelError(f"{endpoint.host} refused the API key (HTTP {status}). Check {endpoint.key_variable}.")
        if "tool_use_failed" in detail:
            return MalformedCallError(detail[:400])
        if status == 413 or _TOO_LONG.search(detail):
            return TooLongError(detail)
        if _TOOLS_UNSUPPORTED.search(detail) or "v1/responses" in detail:
            return RejectedError(detail)
        if _NO_SUCH_MODEL.search(detail):
            return ModelError(f"{endpoint.host} has no model named {endpoint.model}. Set OPENAI_MODEL (openai.model).")
        if status in (404, 405):
            return ModelError(f"{endpoint.host} answered {status}. Check openai.base_url (most end in /v1) and model.")
        if status == 402 or "insufficient_quota" in detail:
            return ModelError(f"The account at {endpoint.host} has no credit left.")
        if status in (408, 409, 429) or status >= 500:
            message = f"The model at {endpoint.host} is unavailable (HTTP {status})."
            return TransientError(message, parse_retry_after(retry_after))
        return RejectedError(detail)


async def _chunks(stream: openai.AsyncStream[object]) -> AsyncIterator[Any]:
    """Plain dictionaries, also from a server that answers a streamed request in one piece."""
    if "json" in stream.response.headers.get("content-type", ""):
        await stream.response.aread()
        yield stream.response.json()
    else:
        async for chunk in stream:
            yield chunk


def _status_in(error: object) -> int:
    codes = [error.get("status_code"), error.get("code")] if isinstance(error, dict) else []
    return next((code for code in codes if isinstance(code, int)), 500)


def _describe(body: object) -> str:
    if isinstance(body, list) and body:
        return _describe(body[0])
    if isinstance(body, dict):
        if "error" in body:
            return _describe(body["error"])
        parts = [str(body[key]) for key in ("message", "detail", "param", "code", "type") if body.get(key)]
        body = f"{parts[0]} ({', '.join(parts[1:])})" if parts[1:] else "".join(parts)
    return " ".join(str(body).split())
