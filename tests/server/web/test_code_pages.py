import pytest
from playwright.sync_api import expect

from tests.questions.python_notes import NOTE, SUMMING, allow, generate
from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import write


@pytest.fixture
def notes(tmp_path):
    return write(tmp_path.resolve() / "Notes" / "cs" / "python.md", NOTE).parents[1]


def test_a_function_is_typed_mended_and_checked_by_keyboard(site, visit):
    allow(site.parts)
    _, challenge = generate(site.parts)
    for each in site.parts.store.bank.all():
        if each.id != challenge.id:
            site.api(f"questions/{each.id}/state", {"move": "suspend"})
    page = visit("/quiz")
    expect(page.locator("#question code.block").first).to_contain_text("def clamp(x, low, high):")
    box = page.get_by_label("Your answer")
    expect(box).to_be_focused()
    page.keyboard.type("def clamp(x, low, high):\nif x > high:\nreturn high\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return x")
    expect(box).to_have_value(
        "def clamp(x, low, high):\n    if x > high:\n        return high\n    return x"
    )
    page.keyboard.press("Control+Enter")
    expect(page.locator("#feedback")).to_contain_text("clamp(-1, 0, 3): it gave -1, not 0")
    assert_accessible(page)
    page.keyboard.press("Control+End")
    page.keyboard.type(" if x > low else low")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#verdict")).to_have_text("Right the second time")


def test_an_assistants_code_is_read_before_it_is_run(site, visit):
    allow(site.parts)
    hostile = SUMMING | {"solution": f"import os\n{SUMMING['solution']}  # {HOSTILE}"}
    assert site.api("questions", hostile, source="agent")["reason"] == "needs_confirmation"
    page = visit("/bank")
    page.get_by_role("button", name="Read the code").click()
    expect(page.get_by_role("dialog")).to_contain_text(HOSTILE)
    expect(page.get_by_role("dialog")).to_contain_text("It uses: os.")
    expect(page.get_by_role("button", name="Run it")).not_to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Run it").click()
    expect(page.locator("#questions .key code")).to_contain_text("def running(xs):")
    expect(page.locator("#waiting")).to_be_hidden()
