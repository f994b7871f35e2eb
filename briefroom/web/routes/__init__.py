"""The routes that the page's panels and buttons call. Each works as the logged-in user, within one client."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from briefroom.models import BriefroomError, InputError
from briefroom.runner import NoSuchRunError
from briefroom.web.routes import (
    answers,
    companies,
    documents,
    files,
    importing,
    labels,
    previews,
    privacy,
    review,
    settings,
    setup,
)


def application() -> FastAPI:
    app = FastAPI(openapi_url=None)
    for module in (answers, companies, documents, files, importing, previews, privacy, review, settings, setup):
        app.include_router(module.router, prefix="/workspace")
    app.include_router(labels.router)

    @app.exception_handler(BriefroomError)
    def plainly(request: Request, error: BriefroomError) -> JSONResponse:
        status = 404 if isinstance(error, NoSuchRunError) else 400 if isinstance(error, InputError) else 503
        missing = {"missing": {"now": error.now}} if isinstance(error, files.MissingFileError) else {}
        return JSONResponse({"detail": str(error), **missing}, status)

    @app.exception_handler(RequestValidationError)
    def in_one_line(request: Request, error: RequestValidationError) -> JSONResponse:
        problem = error.errors()[0]
        return JSONResponse({"detail": f"{problem['loc'][-1]}: {problem['msg']}."}, 400)

    return app
