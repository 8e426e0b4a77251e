"""The window's credential, in a real browser and with a real daemon that stops and starts."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from recite.clients.window.redirect import redirect_to

QUESTION = "What powers the sodium pump?"
EXPORT_THE_KEY = """async () => {
    const result = (job) => new Promise((done) => (job.onsuccess = () => done(job.result)));
    const database = await result(indexedDB.open("recite"));
    const key = await result(database.transaction("keys").objectStore("keys").get("window"));
    return [key.extractable, sessionStorage.length, localStorage.length, document.cookie];
}"""


@contextmanager
def another_program(port):
    """A web server that answers everything as the daemon might. Gives what it was sent."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.requestline}\n{self.headers}".lower())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"run": "1", "proof": "2"}')

        do_POST = do_GET  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_port, heard
        server.shutdown()


def ask(page):
    page.get_by_label("Ask your notes").fill(QUESTION)
    page.get_by_label("Ask your notes").press("Enter")


def test_another_port_gets_no_credential_and_no_script_can_copy_the_key(site, browser):
    with browser.new_context() as context, another_program(0) as (port, heard):
        page = context.new_page()
        page.goto(redirect_to(site.access.link("/ask")))
        page.wait_for_url(f"{site.access.url}/ask")  # so that its script has run before Enter
        ask(page)
        expect(page.locator("mark")).to_contain_text("ATP")
        assert page.url == f"{site.access.url}/ask"
        assert page.evaluate(EXPORT_THE_KEY) == [False, 0, 0, ""]
        assert site.access.window_key not in page.content()

        page.goto(f"http://127.0.0.1:{port}/")
        assert page.evaluate("indexedDB.databases()") == context.cookies() == []
        assert heard
        assert [each for each in heard if "cookie" in each or "authorization" in each] == []


def test_a_browser_without_a_link_is_told_how_to_get_one(site, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.access.url}/note?folder=Notes&path=biology/cells.md")
        expect(page.locator("#error")).to_contain_text("not signed in")
        assert "Osmosis" not in page.content()


@pytest.mark.usefixtures("models")
def test_a_window_outlasts_a_restart_and_tells_a_stranger_on_the_port_nothing(
    recite, notes, browser
):
    url = recite.json("start", notes, "--no-tray")["url"]
    port, passes = recite.client.port, []
    recite.run("sync")
    with browser.new_context() as context:
        page = context.new_page()
        page.on("request", lambda request: passes.append(request.headers.get("authorization")))
        page.goto(recite.client.link("ask"))
        expect(page.get_by_label("Subject")).to_contain_text("biology")
        old_pass = next(filter(None, passes))

        recite.run("stop")
        ask(page)
        expect(page.locator("#error")).to_contain_text("Recite has stopped")
        with another_program(port) as (_, heard):
            ask(page)
            expect(page.locator("#error")).to_contain_text("is not the Recite that opened")
        assert heard
        assert all(each.startswith("get /proof/") and "bearer" not in each for each in heard)

        assert recite.json("start", "--no-tray")["url"] == url
        ask(page)
        expect(page.locator("mark")).to_contain_text("ATP")
    replayed = httpx.get(f"{url}/api/status", headers={"Authorization": old_pass}, trust_env=False)
    assert replayed.status_code == 401
