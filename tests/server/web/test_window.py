"""The frame that every page shares."""

import re

from playwright.sync_api import expect

from recite.server import web
from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure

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


RENDER = """async (text) => {
    const { rich, typeset } = await import("/static/text.js");
    document.getElementById("sources").replaceChildren(rich(text, "p"));
    await typeset();
}"""


def test_maths_is_typeset_and_prices_code_and_html_stay_as_written(visit):
    page = visit("/ask")
    shown = page.locator("#sources")
    page.evaluate(RENDER, rf"It costs $5 and $10. {HOSTILE} `$x$` $\vec v$ \(\ce{{H2O}}\) $\nope$")
    expect(shown).to_contain_text(f"It costs $5 and $10. {HOSTILE}")
    expect(shown.locator("code")).to_have_text(["$x$", r"\nope"])
    expect(shown.locator("math")).to_have_count(2)
    assert 0 < shown.locator("svg").bounding_box()["width"] < 20  # the arrow, sized despite the CSP

    page.evaluate(RENDER, r"$\href{/quiz}{x} \includegraphics{/static/icon.svg} \htmlId{y}{z}$")
    expect(shown.locator("math")).to_have_count(1)
    expect(shown.locator("a, img, #y")).to_have_count(0)

    page.evaluate(RENDER, "الخلية هي وحدة البناء")
    expect(shown.locator("p")).to_have_css("direction", "rtl")


def test_no_script_turns_a_string_into_html():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|DOMParser|\.write\(|\beval\(")
    scripts = web.STATIC.glob("*.js")
    assert [each.name for each in scripts if sinks.search(each.read_text("utf-8"))] == []
