"""The web application: the API, the pages, and failures in words."""

from collections.abc import Callable
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from recite.core.errors import ReciteError, RequestError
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
from recite.server.builtin_coverage import CoverageCounter
from recite.server.handover import Traffic, Turnstile
from recite.server.jobs.background import explained
from recite.server.model_setup import ModelSetup
from recite.server.parts import Parts
from recite.server.routes import (
    agents,
    anki,
    auditing,
    backups,
    code,
    courses,
    desktop,
    jobs,
    library,
    lifecycle,
    model,
    notes,
    planning,
    questions,
    sessions,
    settings,
    sources,
    study,
    topics,
    usage,
)

_ROUTES = (
    notes,
    library,
    sources,
    questions,
    jobs,
    auditing,
    study,
    sessions,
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


def create_app(
    parts: Parts, access: Access, stop: Callable[[], None], *, may_retire: bool = False
) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.parts, app.state.access, app.state.stop = parts, access, stop
    app.state.traffic, app.state.may_retire = Traffic(), may_retire
    app.state.setup, app.state.counter = ModelSetup(parts), CoverageCounter(parts)
    for routes in _ROUTES:
        app.include_router(routes.router, prefix=API_ROUTE)
    app.get(SIGN_IN_ROUTE + "{ticket}")(_signing_in(access, parts))
    app.get("/proof/{challenge}")(access.proof)
    for page in web.Page:
        app.get(page.path)(_serving(page, parts))
    app.mount("/static", _Assets(directory=web.STATIC))
    for kind in (ReciteError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _in_words)
    app.add_middleware(Turnstile, traffic=app.state.traffic)
    app.add_middleware(Guard, access=access)  # the last to be added is the first to be met
    return app


def _serving(page: web.Page, parts: Parts) -> Callable[[], Response]:
    def serve() -> Response:
        parts.table.get_ready()
        return HTMLResponse(page.html(parts.config().window.theme))

    return serve


def _signing_in(access: Access, parts: Parts) -> Callable[[str], Response]:
    """The key comes within the page that the link leads to, and so is never in an address."""

    def sign_in(ticket: str) -> Response:
        if not (path := access.redeem(ticket)):
            return PlainTextResponse(str(NOT_SIGNED_IN), HTTPStatus.UNAUTHORIZED)
        page = web.Page.at(path).html(
            parts.config().window.theme, web.SignIn(access.window_key, path)
        )
        return HTMLResponse(page, headers={"Content-Location": path})

    return sign_in


def _in_words(request: Request, error: Exception) -> Response:
    match error:
        case NeedsTokenError():
            return failure(error, HTTPStatus.FORBIDDEN)
        case RequestError():
            return failure(error, HTTPStatus.BAD_REQUEST)
        case RequestValidationError():
            faults = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
            invalid = RequestError(f"The request is not valid ({faults}).", "Correct it and retry.")
            return failure(invalid, HTTPStatus.UNPROCESSABLE_ENTITY)
        case HTTPException():
            unknown = RequestError(
                f"{request.method} {request.url.path}: {error.detail}.",
                "If you have just upgraded Recite, reload the window, or run `recite stop` and "
                "then `recite start`.",
            )
            return failure(unknown, error.status_code)
    return failure(explained(error, "The request"), HTTPStatus.INTERNAL_SERVER_ERROR)
