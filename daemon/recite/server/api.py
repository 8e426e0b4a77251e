"""The web application: the API, the pages, and failures in words."""

from collections.abc import Callable
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException
from starlette.types import Scope

from recite.core.config import LiveConfig
from recite.core.config.file import requirement_in
from recite.core.errors import ReciteError, RequestError
from recite.search.table import PassageTable
from recite.server import web
from recite.server.access import (
    API_ROUTE,
    NOT_SIGNED_IN,
    SIGN_IN_ROUTE,
    Access,
    Guard,
    NeedsTokenError,
    failure,
)
from recite.server.jobs.background import explained
from recite.server.routes import (
    Given,
    Services,
    agents,
    anki,
    asking,
    auditing,
    backups,
    code,
    courses,
    desktop,
    jobs,
    lifecycle,
    model,
    notes,
    planning,
    questions,
    recall,
    searching,
    sessions,
    settings,
    sources,
    study,
    topics,
    usage,
)
from recite.server.shutdown import Shutdown

_ROUTES = (
    searching,
    asking,
    notes,
    sources,
    questions,
    jobs,
    auditing,
    study,
    sessions,
    recall,
    planning,
    topics,
    desktop,
    lifecycle,
    settings,
    model,
    code,
    anki,
    courses,
    agents,
    usage,
    backups,
)


class _Assets(StaticFiles):
    """These hold nothing of the student's, so a browser may keep them and ask if they changed."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(services: Services, access: Access, shutdown: Shutdown) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = {**services, Access: access, Shutdown: shutdown}
    for routes in _ROUTES:
        app.include_router(routes.router, prefix=API_ROUTE)
    app.get(SIGN_IN_ROUTE + "{ticket}")(_sign_in)
    app.get("/proof/{challenge}")(access.proof)
    for page in web.Page:
        app.get(page.path)(_serving(page))
    app.mount("/static", _Assets(directory=web.STATIC))
    for kind in (ReciteError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _in_words)
    app.add_middleware(Guard, access=access)
    return app


def _serving(page: web.Page) -> Callable[..., Response]:
    def serve(table: Given[PassageTable], config: Given[LiveConfig]) -> Response:
        table.get_ready()
        return HTMLResponse(page.html(config().window.theme))

    return serve


def _sign_in(ticket: str, access: Given[Access], config: Given[LiveConfig]) -> Response:
    """The key comes within the page that the link leads to, and so is never in an address."""
    if not (path := access.redeem(ticket)):
        return PlainTextResponse(str(NOT_SIGNED_IN), HTTPStatus.UNAUTHORIZED)
    page = web.Page.at(path).html(
        config().window.theme, web.BrowserCredential(access.window_key, path)
    )
    return HTMLResponse(page, headers={"Content-Location": path})


def _fault_in_words(fault: ErrorDetails) -> str:
    name = next(each for each in reversed(fault["loc"]) if isinstance(each, str))
    return f"The {name.replace('_', ' ')} cannot be used: {requirement_in(fault['msg'])}."


def _in_words(request: Request, error: Exception) -> Response:
    match error:
        case NeedsTokenError():
            return failure(error, HTTPStatus.FORBIDDEN)
        case RequestError():
            return failure(error, HTTPStatus.BAD_REQUEST)
        case RequestValidationError():
            faults = " ".join(map(_fault_in_words, error.errors()))
            invalid = RequestError(faults, "Correct it and try again.")
            return failure(invalid, HTTPStatus.UNPROCESSABLE_ENTITY)
        case HTTPException() if not request.url.path.startswith(API_ROUTE):
            return PlainTextResponse("Recite has no page at this address.", error.status_code)
        case HTTPException():
            unknown = RequestError(
                f"{request.method} {request.url.path}: {error.detail}.",
                "If you have just upgraded Recite, reload the window, or run `recite stop` and "
                "then `recite start`.",
            )
            return failure(unknown, error.status_code)
    return failure(explained(error, "The request"), HTTPStatus.INTERNAL_SERVER_ERROR)
