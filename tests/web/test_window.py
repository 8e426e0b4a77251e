"""The frame that every page shares."""

from playwright.sync_api import expect

from tests.support import configure
from tests.web.browsing import assert_accessible

BACKGROUND = "getComputedStyle(document.documentElement).backgroundColor"


def test_the_configured_theme_overrides_the_systems(visit, home):
    page = visit("/ask")
    expect(page.get_by_role("link", name="Ask")).to_have_attribute("aria-current", "page")
    assert_accessible(page)
    light = page.evaluate(BACKGROUND)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(BACKGROUND) != light
    configure(home, window={"theme": "light"})
    page.reload()
    assert page.evaluate(BACKGROUND) == light
