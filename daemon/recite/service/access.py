"""Who may use the API: a client that can read the token file, or a browser that it has sent."""

import secrets
import time
from collections.abc import Callable
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from recite.errors import ReciteError

SIGN_IN_ROUTE = "/open/"

_TICKET_SECONDS = 600.0
_LARGEST_BODY = 1_000_000
_POLICY = (
    "default-src 'self'",
    "img-src 'self' data:",  # a PDF's page arrives in the same reply as the place of its span
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
)
# A response may set a header of its own instead.
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class NeedsTokenError(ReciteError):
    """A browser asked for what only a command may do."""


class Access:
    """The token never goes in an address, where other users and the browser's history would see it.

    A browser gets a ticket instead, good once, which it trades for a cookie.
    """

    def __init__(
        self, port: int, monotonic: Callable[[], float] = time.monotonic, cookie: str = ""
    ) -> None:
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.token = secrets.token_urlsafe(32)
        self.cookie = cookie or secrets.token_urlsafe(32)
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        # Cookies ignore ports, so two homes would otherwise overwrite each other's.
        self._cookie_name = f"recite-{port}"
        self._tickets: dict[str, tuple[str, float]] = {}
        self._monotonic = monotonic

    def link(self, path: str) -> str:
        ticket = secrets.token_urlsafe(24)
        self._tickets[ticket] = path, self._monotonic() + _TICKET_SECONDS
        return f"{self.url}{SIGN_IN_ROUTE}{ticket}"

    def sign_in(self, ticket: str) -> Response:
        path, expires = self._tickets.pop(ticket, ("", 0.0))
        if not path or self._monotonic() > expires:
            return _not_signed_in_page()
        response = Response(status_code=HTTPStatus.SEE_OTHER, headers={"Location": path})
        response.set_cookie(self._cookie_name, self.cookie, httponly=True, samesite="strict")
        return response

    def refusal(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        # Another Host means DNS rebinding, and another Origin a page from elsewhere.
        if host not in self._hosts or origin not in {None, f"http://{host}"}:
            return failure(_FOREIGN, HTTPStatus.FORBIDDEN)
        path = request.scope["path"]  # the very text that the router goes by
        if not (
            path.startswith(SIGN_IN_ROUTE) or self.has_token(request) or self._has_cookie(request)
        ):
            if path.startswith("/api/"):
                return failure(_NOT_SIGNED_IN, HTTPStatus.UNAUTHORIZED)
            return _not_signed_in_page()
        too_large = int(request.headers.get("content-length", 0)) > _LARGEST_BODY
        if too_large or "transfer-encoding" in request.headers:
            return failure(_TOO_LARGE, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None

    def has_token(self, request: Request) -> bool:
        return _same(request.headers.get("authorization", ""), f"Bearer {self.token}")

    def _has_cookie(self, request: Request) -> bool:
        # To a cookie, every local port is the same site. A browser says when it is not this one.
        is_ours = request.headers.get("sec-fetch-site") in {None, "none", "same-origin"}
        return is_ours and _same(request.cookies.get(self._cookie_name, ""), self.cookie)


class Guard:
    """ASGI middleware that puts every request to `Access` before anything else sees it."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        handler = self._access.refusal(Request(scope)) or self._app
        await handler(scope, receive, send_hardened)


def failure(error: ReciteError, status: int) -> Response:
    return JSONResponse({"cause": error.cause, "remedy": error.remedy}, status)


def _not_signed_in_page() -> Response:
    return PlainTextResponse(str(_NOT_SIGNED_IN), HTTPStatus.UNAUTHORIZED)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


_NOT_SIGNED_IN = ReciteError(
    "This window is not signed in to Recite.", "Open it from the tray icon, or run `recite open`."
)
_FOREIGN = ReciteError("The request came from another site.", "Use Recite's own window.")
_TOO_LARGE = ReciteError("The request is too large, or of unstated length.", "Send less at a time.")
