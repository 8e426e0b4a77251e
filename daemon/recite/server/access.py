"""Who may use the API: a client that can read the token file, or a browser that it has sent."""

import hmac
import secrets
import time
from collections.abc import Callable
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from recite.core.errors import ReciteError

API_ROUTE = "/api"
SIGN_IN_ROUTE = "/open/"

_TICKET_SECONDS = 600.0
_LARGEST_BODY = 1_000_000
_POLICY = (
    "default-src 'self'",
    "img-src 'self' data:",  # an <img> cannot send the pass, so a script fetches its picture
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
    """The secrets of one run of the daemon, and the check of a request against them.

    A command sends the token. A browser never sees that: it trades a ticket, good once, for the
    window's key, which outlasts a restart and is never sent back. It sends a pass instead, made
    from the key and good for this run alone, so whoever takes the port later hears nothing of use.
    """

    def __init__(
        self, port: int, monotonic: Callable[[], float] = time.monotonic, window_key: str = ""
    ) -> None:
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.token = secrets.token_urlsafe(32)
        self.window_key = window_key or secrets.token_urlsafe(32)
        self._run = secrets.token_hex(16)
        self._pass = self._signed(f"window {self._run}")
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self._tickets: dict[str, tuple[str, float]] = {}
        self._monotonic = monotonic

    def link(self, path: str) -> str:
        ticket = secrets.token_urlsafe(24)
        self._tickets[ticket] = path, self._monotonic() + _TICKET_SECONDS
        return f"{self.url}{SIGN_IN_ROUTE}{ticket}"

    def redeem(self, ticket: str) -> str | None:
        """The path that a ticket leads to, unless it is unknown, used or too old."""
        path, expires = self._tickets.pop(ticket, (None, 0.0))
        return path if self._monotonic() <= expires else None

    def proof(self, challenge: str) -> dict[str, str]:
        """Shows a window that it is talking to the holder of its key, before it says anything."""
        return {"run": self._run, "proof": self._signed(f"daemon {self._run} {challenge}")}

    def refusal(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        # Another Host means DNS rebinding, and another Origin a page from elsewhere.
        if host not in self._hosts or origin not in {None, f"http://{host}"}:
            return failure(_FOREIGN, HTTPStatus.FORBIDDEN)
        path = request.scope["path"]  # the very text that the router goes by
        # The pages and their assets are the same for everyone, and hold nothing of the student's.
        if path.startswith(API_ROUTE) and not (
            self.has_token(request) or _bears(request, self._pass)
        ):
            return failure(NOT_SIGNED_IN, HTTPStatus.UNAUTHORIZED)
        too_large = int(request.headers.get("content-length", 0)) > _LARGEST_BODY
        if too_large or "transfer-encoding" in request.headers:
            return failure(_TOO_LARGE, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None

    def has_token(self, request: Request) -> bool:
        return _bears(request, self.token)

    def _signed(self, text: str) -> str:
        return hmac.new(self.window_key.encode(), text.encode(), "sha256").hexdigest()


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


def _bears(request: Request, secret: str) -> bool:
    given = request.headers.get("authorization", "")
    return secrets.compare_digest(given.encode(), f"Bearer {secret}".encode())


NOT_SIGNED_IN = ReciteError(
    "This window is not signed in to Recite.", "Open it from the tray icon, or run `recite open`."
)
_FOREIGN = ReciteError("The request came from another site.", "Use Recite's own window.")
_TOO_LARGE = ReciteError("The request is too large, or of unstated length.", "Send less at a time.")
