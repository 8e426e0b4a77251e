"""Points, follow-ups and overruled verdicts in the window."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from recite.core.schemas.quiz import Session
from tests.server.web.browsing import assert_accessible
from tests.study.blood import ITEMS, Blood


@pytest.fixture
def blood(site):
    return Blood(site.parts, site.notes)


def points(page):
    return page.get_by_role("list", name="Point by point").get_by_role("listitem")


def test_the_points_are_counted_then_shown_and_overruling_them_reaches_progress(visit, site, blood):
    blood.listing()
    page = visit("/quiz")
    page.get_by_label("Your answer").fill("platelets, leukocytes")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("2 of 3")
    assert "erythrocytes" not in page.content()

    page.get_by_role("button", name="Show me").click()
    expect(points(page).locator("strong")).to_have_text(["Recalled", "Missing", "Recalled"])
    expect(points(page).locator("p")).to_have_text([*ITEMS])
    expect(points(page).get_by_role("link")).to_have_text(["line 5", "line 6", "line 7"])
    assert_accessible(page)

    page.get_by_role("button", name="My first try was right").click()
    expect(points(page)).to_have_count(0)
    page.goto(f"{site.access.url}/progress")
    expect(page.locator("#verdicts dd")).to_have_text(["1 of 1", "0 of 1", "0 of 1"])
    assert_accessible(page)


def test_a_bare_false_is_asked_for_the_correction(visit, site, blood):
    statement = blood.statement("liver")
    page = visit("/quiz")
    expect(page.get_by_role("radiogroup")).to_have_accessible_description(
        "If it is false, say what is right instead."
    )
    page.keyboard.press("f")
    page.keyboard.press("Enter")
    expect(page.locator("#follow-up")).to_contain_text("What is right instead?")
    assert site.parts.store.progress.first_try(statement) is None
    page.keyboard.type("spleen")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("Correct")
    expect(page.locator("#follow-up")).to_be_hidden()


def test_a_marked_paper_names_every_verdict_on_a_point(visit, site, blood):
    listing, mocks = blood.listing(), site.parts.study.mocks
    mock = mocks.start(Session(), 1)
    mocks.save(mock.id, listing, "platelets")
    mocks.finish(mock.id)
    (entry,) = mocks.papers.get(mock.id).entries
    mocks.papers.save(mock.id, replace(entry, points=("recalled", "contradicted", "unsure")))
    page = visit("/mock")
    expect(points(page).locator("strong")).to_have_text(["Recalled", "Contradicted", "To check"])
    assert_accessible(page)
