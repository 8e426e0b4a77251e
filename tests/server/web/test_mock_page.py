"""Sitting a mock test, and its marked paper."""

import pytest
from playwright.sync_api import expect

from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import wait_for

pytestmark = pytest.mark.usefixtures("bank")


def box(page, words):
    return page.get_by_role("article").filter(has_text=words).get_by_role("textbox")


def test_answers_outlast_a_reload_and_are_marked_only_at_the_end(site, visit):
    page = visit("/study?kind=mock")
    page.get_by_role("button", name="Start").click()
    box(page, "sodium pump").fill("ATP")
    box(page, "amino acids").fill(HOSTILE)
    expect(page.locator("#count")).to_have_text("2 of 4")
    assert_accessible(page)
    wait_for(lambda: sum(bool(each["text"]) for each in site.api("mocks/latest")["questions"]) == 2)
    page.reload()
    expect(box(page, "sodium pump")).to_have_value("ATP")
    assert "Ribosome" not in page.content()

    page.get_by_role("button", name="Hand in the test").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 questions are still blank")
    page.get_by_role("dialog").get_by_role("button", name="Hand in").click()
    expect(page.locator("#score")).to_have_text("1 of 4 right")
    expect(page.locator("mark")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="I was right").click()
    expect(page.locator("#score")).to_have_text("2 of 4 right")


def test_when_time_is_up_it_is_handed_in_with_what_was_typed(site, visit):
    site.api("mocks", {"minutes": 2})
    page = visit("/ask")
    page.clock.install()
    page.goto(f"{site.access.url}/mock")
    box(page, "sodium pump").fill("ATP")
    page.clock.fast_forward("01:05")
    expect(page.locator("#announcement")).to_have_text("1 minute left.")
    page.clock.fast_forward("01:00")
    expect(page.locator("#score")).to_have_text("1 of 4 right")
