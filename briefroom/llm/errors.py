"""The ways in which a model call fails, and a server's complaint sorted by what can be done about it."""

import re

from briefroom.gateway import TransientError
from briefroom.gateway.service import parse_retry_after
from briefroom.llm.endpoint import Endpoint
from briefroom.models import BriefroomError
from briefroom.text.patterns import lazy

LOADING_PAUSE_SECONDS = 15
# Three such pauses see out a limit that is counted by the minute.
MINUTE_LIMIT_PAUSE_SECONDS = 21
RATE_LIMIT_PAUSE_SECONDS = 2
QUOTED_CHARACTERS = 200

_TOO_LONG = lazy(r"context[ _](length|size|window)|too large|(prompt|input) is too long|too many tokens", re.I)
_NO_SUCH_MODEL = lazy(
    r"model_not_(found|supported)|deploymentnotfound|invalid model|not a valid model|no endpoints found for"
    r"|model: \S+ \(not_found"
    r"|model.{0,80}(not found|not exist|been (deprecated|decommissioned|retired)|no longer available)",
    re.I,
)
_NO_CREDIT = lazy(r"insufficient_quota|credit balance is too low", re.I)
_FORM_UNSUPPORTED = lazy(
    r"--jinja|supports? tool|tool.{0,30}(not |un)supported|tools with stream|v1/responses|system role not", re.I
)
_BAD_KEY = lazy(r"(invalid|incorrect).api.key|api key (is )?not valid|valid api key", re.I)
_FILTERED = lazy(r"content_filter|content_policy_violation")
_LOADING = lazy(r"loading model|model.{0,80}loading", re.I)
_PAUSE = lazy(r"(?:try again|retry) (?:in|after) (?:(\d+)m(?=\d))?(\d+(?:\.\d+)?) ?(ms|s)", re.I)


class ModelError(BriefroomError):
    """The model gave no usable reply. The run can be resumed once the cause is fixed."""


class SilenceError(ModelError):
    """The server sent nothing for as long as the settings allow."""


class NoSuchModelError(ModelError):
    """The server does not have the model, or has retired it."""


class RejectedError(ModelError):
    """The server refused the request as it was put; another form of it may work."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"The model server refused the request: {detail[:300]}")
        self.detail = detail.lower()


class TooLongError(RejectedError):
    """The request does not fit the model's context."""


class MalformedCallError(ModelError):
    """The server checked the model's tool call itself, and threw it out."""


class DeclinedError(ModelError):
    """The model, or its provider's filter, will not deal with this text. No other form of the request would help."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The model declined the request: {' '.join(reason.split())[:300]}")


class CutOffError(ModelError):
    def __init__(self) -> None:
        super().__init__(
            "The model's reply was cut off at its length limit; raise openai.max_tokens, or the server's own limit."
        )


def classify_failure(endpoint: Endpoint, status: int, body: object, retry_after: str | None = None) -> Exception:
    host, detail = endpoint.host, _describe(body)
    if len(endpoint.key) > 8:
        detail = detail.replace(endpoint.key, "[key]")
    # A reply to a wrong key may quote part of it, so that one is never passed on.
    if status == 401 or _BAD_KEY.search(detail):
        return ModelError(f"{host} refused the API key (HTTP {status}). {endpoint.key_advice}.")
    if status == 407:
        return ModelError(f"The proxy on the way to {host} wants a login (give it as http://USER:PASSWORD@HOST:PORT).")
    if status == 403:
        return ModelError(f"{host} refused access (HTTP 403{_quoted(detail)}). {endpoint.key_advice}.")
    return _classify_complaint(endpoint, status, detail, retry_after)


def _classify_complaint(endpoint: Endpoint, status: int, detail: str, retry_after: str | None) -> Exception:
    host = endpoint.host
    if "tool_use_failed" in detail:
        return MalformedCallError(detail[:400])
    if _FILTERED.search(detail):
        return DeclinedError(detail)
    # A 429 that speaks of too many tokens means too many this minute, unless this one request is over the limit.
    says_too_long = "request too large" in detail.lower() if status == 429 else _TOO_LONG.search(detail)
    if status == 413 or says_too_long:
        return TooLongError(detail)
    if _FORM_UNSUPPORTED.search(detail):
        return RejectedError(detail)
    if status < 429 and _NO_SUCH_MODEL.search(detail):
        pull = f", or run `ollama pull {endpoint.model}`" if endpoint.provider == "ollama" else ""
        return NoSuchModelError(f"{host} has no model named {endpoint.model}. {endpoint.model_advice}{pull}.")
    if status in (404, 405):
        return ModelError(f"{host} answered {status}. {endpoint.address_advice}; most end in /v1.")
    if status == 402 or _NO_CREDIT.search(detail):
        return ModelError(f"The account at {host} has no credit left.")
    if status in (408, 409, 429) or status >= 500:
        message = f"The model at {host} is unavailable (HTTP {status}{_quoted(detail)})."
        return TransientError(message, parse_retry_after(retry_after) or _pause_for(status, detail))
    return RejectedError(detail)


def status_in(error: object) -> int:
    """For an error that came inside a reply whose own status was 200."""
    codes = [error.get("status_code"), error.get("code")] if isinstance(error, dict) else []
    return next((code for code in codes if isinstance(code, int)), 500)


def _pause_for(status: int, detail: str) -> float | None:
    """Some servers ask for a pause only in words."""
    if match := _PAUSE.search(detail):
        return 60 * int(match[1] or 0) + float(match[2]) / (1000 if match[3] == "ms" else 1)
    if status == 429:
        return MINUTE_LIMIT_PAUSE_SECONDS if "per min" in detail.lower() else RATE_LIMIT_PAUSE_SECONDS
    return LOADING_PAUSE_SECONDS if _LOADING.search(detail) else None


def _quoted(detail: str) -> str:
    """A proxy's error page says nothing that its status does not."""
    return "" if detail.startswith("<") or not detail else f": {detail[:QUOTED_CHARACTERS].rstrip('.')}"


def _describe(body: object) -> str:
    if isinstance(body, list) and body:
        return _describe(body[0])
    if isinstance(body, dict):
        if "error" in body:
            return _describe(body["error"])
        parts = [str(body[key]) for key in ("message", "detail", "param", "code", "type") if body.get(key)]
        body = f"{parts[0]} ({', '.join(parts[1:])})" if parts[1:] else "".join(parts)
    return " ".join(str(body or "").split())
