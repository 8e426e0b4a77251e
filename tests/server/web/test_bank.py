from playwright.sync_api import expect

from recite.core.question import State
from tests.questions.banking import put
from tests.server.web.browsing import HOSTILE, assert_accessible

ASKED = "Which molecule powers the sodium pump?"


def test_a_question_is_found_edited_suspended_and_discarded(site, visit, bank):
    put(site.parts, "biology/cells.md", "Some", HOSTILE, HOSTILE)
    number = bank["ATP"].id
    page = visit("/bank")
    expect(page.locator(".entry .question").first).to_have_text(HOSTILE)
    assert_accessible(page)
    page.get_by_label("Search", exact=True).fill("SODI pump")
    expect(page.locator(".entry")).to_have_count(1)

    page.get_by_role("button", name="Edit").click()
    box = page.get_by_role("dialog").get_by_role("textbox").first
    box.fill(ASKED)
    box.press("Enter")
    expect(page.locator(".entry .question")).to_have_text(ASKED)

    page.get_by_role("button", name="Suspend").click()
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.get_by_role("button", name="Discard").click()
    expect(page.locator("#tally")).to_contain_text("No questions")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".entry .badge")).to_have_text("Suspended")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".entry .badge")).to_have_count(0)
    assert site.parts.store.bank.get(number).state is State.ACTIVE


def test_more_are_written_and_the_ledger_gives_its_reasons(site, visit):
    site.api("questions", {"question": HOSTILE, "answer": "Hooke", "quote": "Nowhere to be seen"})
    page = visit("/bank")
    page.get_by_role("button", name="Write more").click()
    page.get_by_label("Topic").fill("Volcanoes")
    page.get_by_role("button", name="Write them").click()
    expect(page.locator("#job")).to_contain_text("No heading or note is called Volcanoes")
    page.get_by_role("button", name="Write more").click()
    page.get_by_role("button", name="Write them").click()
    expect(page.locator("#job")).to_contain_text("new question")
    expect(page.locator(".entry")).to_have_count(len(site.parts.store.bank.all()))

    page.get_by_role("button", name="How they were checked").click()
    expect(page.get_by_role("dialog")).to_contain_text("0 of 1 passed, and 100% were turned away")
    page.get_by_text("The quoted text is not in the notes").click()
    expect(page.get_by_role("dialog")).to_contain_text(HOSTILE)
    assert_accessible(page)


def test_a_long_bank_comes_a_page_at_a_time_and_can_be_narrowed(site, visit, bank):
    site.put({"Französisch/mots.md": "Une école est un lieu.\n"}, questions=False)
    for number in range(40):
        put(site.parts, "Französisch/mots.md", "Une", f"École {number}?", "lieu")
    site.parts.study.quiz.answer(bank["ATP"].id, None)
    site.parts.study.quiz.answer(bank["Ribosome"].id, "Ribosome")
    site.clock.advance(days=2)

    assert site.api("bank", text="ecole 39")["total"] == 1
    assert site.api("bank", subject="biology")["total"] == 4
    assert site.api("bank", state="suspended")["total"] == 0
    for order in ("weakest", "due"):
        first = site.api("bank", order=order)["questions"][:2]
        assert [each["answer"] for each in first] == ["ATP", "Ribosome"]
    page = visit("/bank?subject=Franz%C3%B6sisch")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#pager")).to_contain_text("31–40 of 40")
    expect(page.locator(".entry")).to_have_count(10)
