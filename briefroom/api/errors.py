"""Every failure, in the shape that OpenAI's clients read."""

import logging
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from briefroom.api.schemas import ErrorReply
from briefroom.models import BriefroomError, InputError
from briefroom.runner import BusyError, NoSuchRunError
from briefroom.serving.middleware import error_response
from briefroom.store.database import StoreError

RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "model": ErrorReply,
        "description": "400 wrong input, 401 token, 404, 409 wrong state, 413 size, 429 limit",
    },
    "5XX": {"model": ErrorReply, "description": "502 the run failed, 503 the database does not answer"},
}

_NO_SUCH_ROUTE = "No such route. The base URL ends in /v1, chats go to /v1/chat/completions, and /docs lists the rest."

# OpenAI's clients repeat a 409 or a 5xx unless they are told not to, and each repeat would be a whole new run.
_NO_RETRY = {"x-should-retry": "false"}

log = logging.getLogger(__name__)


class ApiError(BriefroomError):
    def __init__(self, status: int, code: str, message: str, param: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.param = status, code, param


def response_for(error: Exception) -> JSONResponse:
    message = str(error)
    match error:
        case ApiError(status=status):
            kind = "invalid_request_error" if status < 500 else "server_error"
            return error_response(status, message, kind, error.code, param=error.param, headers=_NO_RETRY)
        case NoSuchRunError():
            return error_response(404, message, "invalid_request_error", "not_found")
        case InputError():
            return error_response(400, message, "invalid_request_error", "invalid_request")
        case BusyError():
            return error_response(429, message, "rate_limit_error", "too_many_runs", headers={"retry-after": "5"})
        case StoreError():
            return error_response(503, message, "server_error", "database_unavailable")
        case BriefroomError():
            return error_response(409, message, "server_error", "run_interrupted", headers=_NO_RETRY)
        case RequestValidationError():
            return _invalid(error)
        case HTTPException(status_code=status):
            code = "method_not_allowed" if status == 405 else "invalid_request"
            return error_response(status, error.detail, "invalid_request_error", code, headers=error.headers or {})
    message = f"An internal error stopped the request ({type(error).__name__})."
    return error_response(500, message, "server_error", "internal_error", headers=_NO_RETRY)


def without_detail(error: StoreError) -> StoreError:
    """For someone who has shown no token, and is not to learn the database's address."""
    log.error("%s", error)
    return StoreError("The database cannot be used. The server's log says why.")


def install(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, HTTPException) and error.status_code == 404:
            error = ApiError(404, "not_found", _NO_SUCH_ROUTE)
        return response_for(error)

    for kind in (BriefroomError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle)


def _invalid(error: RequestValidationError) -> JSONResponse:
    # Of the errors of a union's branches, the deepest is that of the branch that was meant.
    worst = max(error.errors(), key=lambda found: len(found["loc"]))
    if worst["type"] == "json_invalid" or isinstance(worst.get("input"), bytes):
        param, message = None, "The body must be valid JSON, sent with Content-Type: application/json."
    else:
        param = ".".join(str(part) for part in worst["loc"][1:] if "[" not in str(part))[:200] or None
        param = param and param.encode("utf-8", "replace").decode()
        message = f"{param or 'The body'}: {worst['msg'].removeprefix('Value error, ')[:300].rstrip('.')}."
    return error_response(400, message, "invalid_request_error", "invalid_request", param=param)
