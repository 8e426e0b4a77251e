import pytest
from playwright.sync_api import expect

from recite.system.popup_request import PopupRequest
from tests.server.web.browsing import assert_accessible


@pytest.fixture
def sent(monkeypatch):
    styles = []
    monkeypatch.setattr(PopupRequest, "send", lambda self, style: styles.append(style))
    return styles


def test_the_first_run_falls_back_until_a_popup_is_seen(site, visit, sent):
    page = visit("/?setup=1")
    page.get_by_role("button", name="Send a test pop-up").click()
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.locator("#step-popup")).to_contain_text("small dialog")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="pop-ups reach you (done)")).to_be_visible()
    assert (sent, site.parts.store.config().notifications.style) == (
        ["standard", "dialog"],
        "dialog",
    )


def test_settings_show_each_fallback_and_switch_back(site, visit, sent):
    page = visit("/settings")
    style = page.get_by_role("combobox", name="Style of pop-up")
    page.get_by_role("button", name="Send a test pop-up").click()
    for fallback in ("dialog", "window"):
        page.get_by_role("button", name="No", exact=True).click()
        expect(style).to_have_value(fallback)
        expect(page.get_by_role("button", name="Yes, I saw it")).to_be_focused()
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.locator(".popup-test")).to_contain_text("no other way")
    page.get_by_role("button", name="Reset Style of pop-up").click()
    expect(style).to_have_value("standard")
    assert site.parts.store.config().notifications.style == "standard"


def test_without_a_tray_nothing_is_asked_and_the_remedy_is_given(visit):
    page = visit("/settings")
    page.get_by_role("button", name="Send a test pop-up").click()
    expect(page.locator(".popup-test")).to_contain_text("Run recite start on your desktop")
    expect(page.get_by_role("button", name="Yes, I saw it")).to_have_count(0)
