"""The HTTP server, which sleeps while nobody calls."""

import asyncio
from concurrent.futures import Future

import uvicorn
from fastapi import FastAPI

_GRACE_SECONDS = 3


class Server(uvicorn.Server):
    """Uvicorn's server, which keeps the requests under way in the given set."""

    def __init__(self, app: FastAPI, requests: set[asyncio.Task[None]]) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self.server_state.tasks = requests
        self._stopped: Future[None] = Future()

    def stop(self) -> None:
        """From any thread."""
        self._stopped.set_result(None)

    async def main_loop(self) -> None:
        """Uvicorn's own wakes ten times a second, to see whether it should stop."""
        await asyncio.wrap_future(self._stopped)
