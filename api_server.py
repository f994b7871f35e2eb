"""The HTTP API: OpenAI's chat completions, and routes for runs. `python api_server.py` serves it."""

import asyncio
import runpy
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import uvicorn
from fastapi import APIRouter, Depends, FastAPI
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline

from briefroom import __version__
from briefroom.api import chat, errors, financials, runs
from briefroom.api.access import Access, Backend, TheBackend, bearer
from briefroom.api.schemas import Health, Model, ModelList
from briefroom.logs import start_logging
from briefroom.runs.intake import check_setup
from briefroom.serving import SHUTDOWN_SECONDS, address_of, ensure_may_listen, listen, open_runner
from briefroom.serving.middleware import BodyLimit, OriginCheck
from briefroom.settings import Settings, load_settings
from briefroom.store.database import StoreError, open_database
from briefroom.store.users import Users
from briefroom.task import Task

DESCRIPTION = """Cited research with checked figures. Point any OpenAI client at `/v1`, or drive runs yourself.

With no users, only this machine is served, and any key will do. Once there are users, the key is a token from
`briefroom users token NAME`."""

status = APIRouter(tags=["Server"])
models = APIRouter(tags=["Chat"])


@status.get("/health", responses=errors.RESPONSES)
async def health(backend: TheBackend) -> Health:
    """Answers 503 when the database does not. It needs no token."""
    try:
        await asyncio.to_thread(Users(backend.database).exist)
    except StoreError as error:
        raise errors.without_detail(error) from None
    return Health(version=__version__)


@status.get("/", include_in_schema=False)
async def front_page() -> RedirectResponse:
    return RedirectResponse("docs")


@models.get("/models")
async def list_models() -> ModelList:
    """One model for each depth. Any other name is taken as `briefroom`."""
    return ModelList(data=[Model(id=name) for name in chat.MODELS])


@models.get("/models/{model:path}")
async def get_model(model: str) -> Model:
    return Model(id=model)


def create_app(settings: Settings | None = None, *, offline: bool = False) -> FastAPI:
    settings = settings or load_settings()
    check_setup(Task(settings))
    backend = Backend(settings, open_database(settings), open_runner(settings), offline)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await backend.runner.close()

    app: FastAPI = FastAPIOffline(
        title="Briefroom",
        version=__version__,
        description=DESCRIPTION,
        lifespan=lifespan,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.backend = backend
    app.include_router(status)
    for router in (chat.router, models, runs.router, financials.router):
        app.include_router(router, prefix="/v1", dependencies=[Depends(bearer)], responses=errors.RESPONSES)
    errors.install(app)
    # The last one added is the first that a request meets.
    app.add_middleware(Access, backend=backend)
    app.add_middleware(BodyLimit, megabytes=settings.server.max_body_megabytes)
    app.add_middleware(OriginCheck, allowed_hosts=settings.server.allowed_hosts)
    return app


def serve(settings: Settings, host: str, port: int, *, offline: bool, announce: Callable[[str], None]) -> None:
    """Returns once the server is told to stop. Runs that it was working on end as stopped, and can be resumed."""
    ensure_may_listen(settings, host)
    start_logging(settings, server=True)
    app = create_app(settings, offline=offline)

    class Server(uvicorn.Server):
        # Stopping the runs first lets each open stream tell its client so.
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await app.state.backend.runner.close()
            await super().shutdown(sockets)

    config = uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=SHUTDOWN_SECONDS)
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        url = address_of(host, listener)
        announce(f"The API is at {url}/v1, and is described at {url}/docs. Ctrl-C stops it.")
        Server(config).run([listener])


def __getattr__(name: str) -> Any:
    """For `uvicorn api_server:app`. Importing this module opens nothing."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault("app", create_app())


if __name__ == "__main__":
    sys.argv.insert(1, "serve")
    runpy.run_module("briefroom", run_name="__main__")
