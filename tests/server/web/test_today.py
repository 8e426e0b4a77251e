import shutil

from playwright.sync_api import expect

from tests.questions.banking import put
from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure, edit


def test_today_leads_with_the_plan_and_shows_mistakes_on_their_lines(site, visit, bank, home):
    configure(home, subjects={"biology": {"exam": "2030-03-15"}})
    site.parts.study.quiz.answer(bank["ATP"].id, HOSTILE, confident=True)
    site.parts.study.quiz.answer(bank["Ribosome"].id, None)
    site.put({"biology/heart.md": "The human heart has 3 chambers.\n"}, questions=False)
    learned = put(site.parts, "biology/heart.md", "The", "How many chambers has the heart?", "3")
    site.parts.study.quiz.answer(learned, "3")
    edit(site.notes / "biology/heart.md", "3", "4")
    site.put({}, questions=False)
    site.clock.advance(days=1)

    page = visit("/digest")
    expect(page.get_by_role("heading", level=1)).to_have_text("4 questions due")
    expect(page.get_by_role("link", name="Start", exact=True)).to_have_attribute("href", "/quiz")
    sure = page.locator("section", has_text="You were sure, and wrong")
    expect(sure.get_by_text("ATP").first).to_be_hidden()  # it is about to be asked again
    sure.locator("summary").click()
    expect(sure).to_contain_text(HOSTILE)
    expect(sure.locator("mark").first).to_contain_text("The sodium pump")
    expect(page.locator("section", has_text="Missed yesterday")).to_contain_text("Ribosome")
    restated = page.locator("section", has_text="now say otherwise").locator("dd")
    expect(restated).to_contain_text(["3 chambers", "4 chambers"])
    expect(page.locator(".exam")).to_contain_text("Exam in 10 days")
    expect(page.locator(".exam")).to_contain_text("67% covered67% seen0% remembered")
    assert_accessible(page)


def test_problems_are_told_and_pop_ups_can_be_paused(site, visit, notes):
    shutil.rmtree(notes)
    page = visit("/")
    expect(page.locator("#problems")).to_contain_text(f"The folder {notes} is missing")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your notes are out of reach")
    expect(page.locator("#problems")).not_to_contain_text("recite start")
    page.get_by_role("button", name="No thanks").click()
    expect(page.locator("#autostart")).to_be_hidden()
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert site.parts.study.notices.is_paused
