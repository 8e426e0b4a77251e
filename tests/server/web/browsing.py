"""Helpers for the tests of the window."""

import hmac
import html
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import uvicorn
from axe_playwright_python.sync_playwright import Axe

from recite.server.access import Access
from recite.server.address import listener_on
from recite.server.api import create_app
from recite.server.shutdown import Shutdown
from recite.server.wiring import Wiring
from tests.support import Clock, wait_for, write

HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"

_AXE = Axe()
_VIOLATIONS = """async (options) => {
    const found = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
    return found.violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`));
}"""
_NARROWEST = {"width": 400, "height": 820}


class Server:
    """The real application on a real port, in a thread. Its parts are changed for each test."""

    def __init__(self):
        self._listener = listener_on(0)
        self.access = Access(self._listener.getsockname()[1])
        self._app = None
        config = uvicorn.Config(
            self._handle, interface="asgi3", log_config=None, lifespan="off", ws="none"
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[self._listener]])
        self._thread.start()

    @contextmanager
    def serving(self, parts):
        self._app = create_app(parts.services(), self.access, Shutdown(stop=lambda: None))
        yield
        wait_for(lambda: not self._uvicorn.server_state.tasks)  # or the databases close under them

    def close(self):
        self._uvicorn.should_exit = True
        self._thread.join()
        self._listener.close()

    async def _handle(self, scope, receive, send):
        await self._app(scope, receive, send)


@dataclass(frozen=True)
class Site:
    access: Access
    parts: Wiring
    notes: Path
    clock: Clock

    def put(self, files, *, questions=True):
        """Write notes, by their paths, have them read, and have questions written on them."""
        for path, text in files.items():
            write(self.notes / path, text)
        self.parts.work.indexer.sweep()
        if questions:
            self.parts.work.batch_writer.top_up()

    def add(self, question, answer, quote, **more):
        """A question of the student's own, which the gate must accept. Gives its id."""
        fate = self.api(
            "questions", {"question": question, "answer": answer, "quote": quote} | more
        )
        assert fate["accepted"], fate
        return fate["id"]

    def request(self, route, body=None, **query):
        """A GET of the API, or a POST when there is a body."""
        return httpx.request(
            "GET" if body is None else "POST",
            f"{self.access.url}/api/{route}",
            params=query or None,
            json=body,
            headers={"Authorization": f"Bearer {self.access.token}"},
            trust_env=False,
            verify=False,  # there is no TLS here, and loading the certificates is slow
            timeout=60,
        )

    def api(self, route, body=None, **query):
        response = self.request(route, body, **query)
        assert response.is_success, response.text
        return response.json()


def link_in(address):
    """Where the file that a browser was given leads it."""
    page = Path(url2pathname(urlsplit(address).path)).read_text(encoding="utf-8")
    return html.unescape(re.search(r'"refresh" content="0; url=([^"]+)"', page)[1])


def sign_in(client, link):
    """Follow a link with an HTTP client as a window would, and give the window's key."""
    (key,) = re.findall(r'data-key="([^"]+)" data-path', client.get(link).text)
    take_pass(client, key)
    return key


def take_pass(client, key):
    run = client.get("/proof/any").json()["run"]
    signed = hmac.new(key.encode(), f"window {run}".encode(), "sha256")
    client.headers["Authorization"] = f"Bearer {signed.hexdigest()}"


def assert_accessible(page):
    """Axe finds nothing in the light theme, nor wrong colours in the dark, and 400 px is enough."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.axe_script)
    for scheme, options in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(_VIOLATIONS, options) == [], f"in the {scheme} theme"
    page.emulate_media(color_scheme="light")
    size = page.viewport_size
    page.set_viewport_size(_NARROWEST)
    assert page.evaluate("document.documentElement.scrollWidth") <= _NARROWEST["width"]
    page.set_viewport_size(size)
