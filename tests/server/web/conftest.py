"""A Chromium and a daemon for the tests of the window.

    def test_something(site, visit):
        site.put({"biology/cells.md": CELLS})
        page = visit("/bank")
        assert_accessible(page)  # from tests.server.web.browsing

The daemon runs in this process, so `site.parts` and `site.clock` are at hand. Each test finds a
new home behind it, with the usual `notes` folder, and no question until `put` or `bank` is used.
"""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.web.browsing import Server, Site
from tests.support import need

expect.set_options(timeout=30_000)

# Even headless, Chromium builds a toolbar and an address bar out of web pages for each context.
# Without them a context takes 0.5 s of processor time, not 1.4 s (Chromium 156).
_UNUSED_FEATURES = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]
_FLAGS = ["--disable-gpu", f"--disable-features={','.join(_UNUSED_FEATURES)}"]


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, which must not outlast the tests that use it."""
    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)


@pytest.fixture(scope="package")
def server():
    with closing(Server()) as running:
        yield running


@pytest.fixture
def site(server, parts, notes, clock):
    with server.serving(parts):
        yield Site(server.access, parts, notes, clock)


@pytest.fixture
def visit(browser, site):
    """Opens a path. No page may raise an error, break the CSP or ask anything of another site."""
    context = browser.new_context(viewport={"width": 760, "height": 820}, reduced_motion="reduce")
    faults, requests = [], []
    context.on("weberror", lambda error: faults.append(error.error.message))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    context.on("request", lambda request: requests.append(request.url))

    def open_page(path):
        page = context.new_page()
        page.goto(site.access.link(path))
        return page

    yield open_page
    context.close()
    assert faults == []
    assert [url for url in requests if not url.startswith(site.access.url)] == []
