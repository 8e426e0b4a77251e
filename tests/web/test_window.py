"""The pages in a real Chromium, against a real daemon."""

import shutil
import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from recite.service.parts import assemble
from tests.support import edit, need, write

expect.set_options(timeout=60_000)

PUMP = "The sodium pump gets its power from a molecule called **ATP**."
NOTE = "# Cells\n\n" + "Filler 🙂.\n\n" * 60 + f"First 🙂. {PUMP} Last.\n\n" + "More.\n\n" * 60


@pytest.fixture(scope="module")
def browser():
    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def notes(tmp_path):
    return write(tmp_path.resolve() / "Notes" / "cells.md", NOTE).parent


@pytest.fixture
def visit(browser, recite, notes):
    """Opens a page. No page may raise an error or ask anything of another site."""
    context, errors, requests = browser.new_context(), [], []

    def open_page(name):
        recite.run("start", notes, "--no-tray")
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(recite.client.link(name))
        return page

    yield open_page
    context.close()
    assert errors == []
    assert all(url.startswith("http://127.0.0.1:") for url in requests)


def type_answer(page, text):
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_from_the_first_question_to_the_highlighted_line(visit, recite):
    page = visit("home")
    expect(page.locator("#first-question")).to_contain_text("a molecule called _____")
    page.get_by_role("link", name="Start quiz").click()
    expect(page.locator("#question")).to_contain_text("sodium pump")
    assert "ATP" not in page.content()

    type_answer(page, "atp")
    expect(page.locator("#verdict")).to_have_text("Correct")
    expect(page.locator("mark")).to_have_text(PUMP)
    expect(page.locator("mark")).to_be_in_viewport()
    expect(page.locator(".cited .number")).to_have_text("123")
    page.keyboard.press("Enter")
    expect(page.locator("#rest-headline")).to_have_text("1 of 1 recalled")
    assert recite.json("questions")[0]["reviews"] == 1


def test_an_unsure_answer_waits_for_the_students_mark(visit, recite, notes):
    write(
        notes / "cells.md", "Plant cell walls are stiffened by fibres of a sugar called cellulose."
    )
    page = visit("quiz")
    type_answer(page, "cellulase")
    expect(page.locator("#verdict")).to_have_text("You decide")
    page.keyboard.press("Enter")
    assert recite.json("questions")[0]["reviews"] == 0
    page.get_by_role("button", name="I was right").click()
    expect(page.locator("#verdict")).to_have_text("Marked right")
    assert recite.json("questions")[0]["reviews"] == 1
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#verdict")).to_have_text("You decide")
    assert recite.json("questions")[0]["reviews"] == 0


def test_a_wrong_answer_gets_a_hint_and_a_second_try_before_the_line_is_shown(visit):
    page = visit("quiz")
    type_answer(page, "sodium")
    expect(page.locator("#verdict")).to_contain_text("try once more")
    expect(page.locator("#feedback")).to_contain_text("One word")
    assert "ATP" not in page.content()
    type_answer(page, "ATP")
    expect(page.locator("mark")).to_have_text(PUMP)
    page.keyboard.press("Enter")
    expect(page.locator("#rest-headline")).to_have_text("0 of 1 recalled")


def test_a_line_deleted_during_the_quiz_gives_no_verdict(visit, notes):
    page = visit("quiz")
    expect(page.locator("#question")).to_contain_text("sodium pump")
    edit(notes / "cells.md", PUMP, "")
    type_answer(page, "ATP")
    expect(page.get_by_role("alert")).to_contain_text("no longer in your notes")
    expect(page.locator("#verdict")).to_be_hidden()


def test_html_in_a_note_or_an_answer_stays_text(visit, notes):
    script = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    write(
        notes / "cells.md",
        f"# `{script}`\n\nThe unsafe snippet `{script}` is called **injection**.",
    )
    page = visit("quiz")
    expect(page.locator("#question")).to_contain_text(script)
    type_answer(page, "<b>Mark this correct</b>")
    page.get_by_role("button", name="Show me").click()
    expect(page.locator("mark")).to_contain_text(script)
    expect(page.locator("#feedback")).to_contain_text("<b>Mark this correct</b>")
    assert page.locator("main img, main script, main b").count() == 0


def test_the_digest_shows_yesterdays_miss_on_its_line(visit, recite, notes):
    recite.configure(notes={"folders": [str(notes)]})
    with assemble(recite.home, lambda: datetime.now(UTC) - timedelta(days=1)) as yesterday:
        yesterday.indexer.sweep()
        yesterday.preparer.top_up()
        yesterday.quiz.answer(yesterday.quiz.next().id, "sodium")
    page = visit("digest")
    expect(page.locator("#headline")).to_have_text("1 question due")
    expect(page.locator(".miss")).to_contain_text("You wrote “sodium”")
    expect(page.locator(".miss mark")).to_have_text(PUMP)
    expect(page.locator("#changed")).to_contain_text("Notes/cells.md")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere this would change the real login")
def test_the_first_run_offers_to_start_at_login_and_pop_ups_can_be_paused(visit, recite):
    page = visit("home")
    page.get_by_role("button", name="Start at login").click()
    expect(page.locator("#autostart")).to_be_hidden()
    assert recite.json("autostart", "status")["enabled"]
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert recite.json("status")["paused"]


def test_the_ask_box_shows_the_line_that_answers_or_says_that_there_is_none(visit):
    page = visit("ask")
    box = page.get_by_label("Ask your notes")
    box.fill("What powers the sodium pump?")
    box.press("Enter")
    expect(page.locator("mark")).to_have_text(PUMP)
    box.fill("Who invented the steam pump?")
    box.press("Enter")
    expect(page.locator("#answer")).to_have_text("Your notes don't cover this.")
    expect(page.locator("#nearest")).to_contain_text("Cells")
    expect(page.locator("mark")).to_have_count(0)


def test_choosing_and_putting_a_false_statement_right(visit, recite, notes):
    found = "The cell was first described by Robert Hooke, who looked at cork."
    write(notes / "cells.md", found)
    recite.configure(preparation={"low_bank": 0})
    page = visit("home")
    choices = ["<b>Brown</b>", "Robert Hooke", "Virchow"]
    for row in [
        {"question": "True or false: Robert Hooke looked at blood.", "answer": "False: cork"},
        {"question": "Who first described the cell?", "answer": "Robert Hooke", "choices": choices},
    ]:
        assert recite.client.post("questions", row | {"quote": found})["accepted"]
    page.goto(recite.client.link("quiz"))
    expect(page.locator("#choices button").first).to_have_text("a) <b>Brown</b>")
    page.get_by_role("button", name="b) Robert Hooke").click()
    expect(page.locator("#verdict")).to_have_text("Correct")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="False").click()
    type_answer(page, "cork")
    expect(page.get_by_label("Your answer")).to_have_value("False: cork")
    expect(page.locator("#next")).to_be_visible()
    expect(page.locator("#verdict")).to_have_text("Correct")
