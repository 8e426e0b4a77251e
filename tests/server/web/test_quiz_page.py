"""The quiz, from choosing a session to its summary, mostly by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure, edit, wait_for, write

NOTE = "biology/cells.md"
PUMP = "The sodium pump gets its power from a molecule called **ATP**."
HOOKE = "The cell was first described by Robert Hooke, who looked at cork."
SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>alert(1)</script></svg>'
)


@pytest.fixture
def pump(site):
    """A note with one question in it, and a figure that is labelled with the answer."""
    write(site.notes / "pictures/pump.svg", SQUARE)
    site.put(
        {NOTE: f"# Cells\n\nSome words first 🙂. {PUMP} More after.\n\n![[pump.svg|ATP at work]]\n"}
    )


def answer(page, text):
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def press(page, key, then):
    page.keyboard.press(key)
    expect(page.locator("#verdict")).to_have_text(then)


def pause(page):
    """Or the same key again would be taken for a double press."""
    page.wait_for_timeout(300)


def reviews(site):
    return sum(question["reviews"] for question in site.api("questions"))


@pytest.mark.usefixtures("pump")
def test_nothing_gives_the_answer_away_until_the_second_try_is_over(site, visit):
    page = visit("/quiz")
    expect(page.locator("#question")).to_contain_text("sodium pump")
    page.keyboard.press("Alt+h")
    expect(page.locator("#hint")).to_contain_text("One word")
    assert_accessible(page)
    answer(page, "sodium")
    expect(page.locator("#verdict")).to_contain_text("try once more")
    assert "ATP" not in page.content()
    assert "pump.svg" not in page.content()

    answer(page, "ATP")
    expect(page.locator("#verdict")).to_have_text("Right the second time")
    expect(page.locator("mark")).to_have_text(PUMP.replace("*", ""))
    expect(page.locator("mark strong")).to_have_text("ATP")
    expect(page.get_by_alt_text("ATP at work")).to_have_js_property("naturalWidth", 9)
    assert_accessible(page)

    page.get_by_role("link", name="cells.md, line 3").click()
    expect(page.locator(".sought").first).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#rest-headline")).to_have_text("0 of 1 recalled")
    expect(page.locator("#slips")).to_contain_text("you wrote “sodium”")
    assert_accessible(page)
    assert reviews(site) == 1


@pytest.mark.usefixtures("pump")
def test_a_mark_and_an_undo_pass_over_a_later_answer_from_another_window(site, visit):
    page, progress = visit("/quiz"), site.parts.store.progress
    answer(page, "ATP")
    expect(page.locator("#mark-wrong")).to_be_visible()
    (question,) = site.parts.store.bank.all()
    site.parts.study.quiz.answer(question.id, "atp")
    page.locator("#mark-wrong").click()
    expect(page.locator("#undo")).to_contain_text("Undo")
    assert [each.recalled for each in progress.all_reviews()] == [False, True]
    page.locator("#undo").click()
    expect(page.locator("#mark-wrong")).to_be_visible()
    assert [each.recalled for each in progress.all_reviews()] == [True, True]


def test_an_unsure_answer_waits_for_a_mark_which_can_be_undone(site, visit):
    blood = "Arterial blood never falls below a pH of 7.36 in health."
    site.put({NOTE: blood}, questions=False)
    site.add(blood.replace("7.36", "_____"), "7.36", blood)
    page = visit("/quiz")
    answer(page, "7.4")
    expect(page.locator("#verdict")).to_have_text("You decide")
    pause(page)
    press(page, "Enter", then="You decide")
    press(page, "r", then="Marked right")
    assert reviews(site) == 1
    press(page, "u", then="You decide")
    assert reviews(site) == 0


@pytest.mark.usefixtures("pump")
def test_a_confident_answer_can_be_overridden_edited_and_suspended(site, visit, home):
    configure(home, study={"ask_confidence": True})
    page = visit("/quiz")
    answer(page, "atp")
    expect(page.get_by_role("group", name="How sure are you?")).to_be_focused()
    press(page, "y", then="Correct")
    press(page, "w", then="Marked wrong")

    page.keyboard.press("e")
    box = page.get_by_role("dialog").get_by_role("textbox").first
    box.fill("Which molecule, ATP, gives the sodium pump its power?")
    box.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("shows its answer")
    box.fill("What does the sodium pump get its power from?")
    box.press("Enter")
    expect(page.locator("#question")).to_have_text("What does the sodium pump get its power from?")

    page.keyboard.press("Alt+s")
    expect(page.locator("#rest-headline")).to_have_text("0 of 1 recalled")
    assert site.api("questions")[0]["state"] == "suspended"
    page.get_by_role("button", name="Undo").click()
    wait_for(lambda: site.api("questions")[0]["state"] == "active")
    page.reload()
    expect(page.locator("#slips")).to_contain_text("You were sure")


def test_choosing_by_letter_and_putting_a_false_statement_right(site, visit):
    site.put({NOTE: HOOKE}, questions=False)
    choices = [HOSTILE, "Robert Hooke", "Virchow"]
    site.add("Who first described the cell?", "Robert Hooke", HOOKE, choices=choices)
    site.add("True or false: Robert Hooke looked at blood.", "False: cork", HOOKE)
    page = visit("/quiz?kind=cram")
    for turn in ("1 of 2", "2 of 2"):
        expect(page.locator("#count")).to_have_text(turn)
        if page.get_by_role("radio", name=HOSTILE).count():
            assert_accessible(page)
            page.keyboard.press("b")
        else:
            page.keyboard.type("fcork")
        page.keyboard.press("Enter")
        expect(page.locator("#next")).to_be_focused()
        expect(page.locator("#verdict")).to_have_text("Correct")
        pause(page)
        page.keyboard.press("Enter")
    expect(page.locator("#rest-headline")).to_have_text("2 of 2 recalled")
    assert reviews(site) == 0


@pytest.mark.usefixtures("bank")
def test_a_chosen_round_of_revealing_moves_on_at_each_mark_and_can_go_back(site, visit):
    page = visit("/study")
    page.get_by_label("Subject").select_option("biology")
    page.get_by_label("Answering").select_option("reveal")
    page.get_by_role("spinbutton", name="Questions").fill("2")
    assert_accessible(page)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Show the answer")).to_be_focused()
    first = page.locator("#question").inner_text()
    press(page, "Space", then="The answer")
    page.keyboard.press("r")
    expect(page.locator("#count")).to_have_text("2 of 2")
    assert reviews(site) == 1
    press(page, "Alt+u", then="The answer")
    expect(page.locator("#question")).to_have_text(first)
    assert reviews(site) == 0


@pytest.mark.usefixtures("pump")
def test_a_question_that_keeps_failing_sends_the_student_to_the_note(site, visit):
    (question,) = site.parts.store.bank.all()
    for _ in range(8):
        site.parts.study.quiz.answer(question.id, None)
        site.clock.advance(days=2)
    page = visit("/quiz")
    expect(page.get_by_label("Your answer")).to_be_focused()
    press(page, "Alt+k", then="One to learn")
    page.get_by_role("link", name="Reread the note").click()
    expect(page.locator("#name")).to_have_text("cells")


@pytest.mark.usefixtures("pump")
def test_a_line_deleted_during_the_quiz_gives_no_verdict(site, visit):
    page = visit("/quiz")
    expect(page.locator("#question")).to_contain_text("sodium pump")
    edit(site.notes / NOTE, PUMP, "")
    answer(page, "ATP")
    expect(page.get_by_role("alert")).to_contain_text("no longer in your notes")
    expect(page.locator("#turn")).to_be_hidden()


def test_html_in_a_note_or_an_answer_stays_text(site, visit):
    line = f"An attack with a snippet such as `{HOSTILE}` is called injection."
    site.put({NOTE: f"# `{HOSTILE}`\n\n{line}"}, questions=False)
    site.add(line.replace("injection", "_____").replace("`", ""), "injection", line)
    page = visit("/quiz")
    expect(page.locator("#question")).to_contain_text(HOSTILE)
    answer(page, "<b>Mark this correct</b>")
    page.get_by_role("button", name="Show me").click()
    expect(page.locator("mark")).to_contain_text(HOSTILE)
    expect(page.locator("#feedback")).to_contain_text("<b>Mark this correct</b>")
    page.keyboard.press("Enter")
    expect(page.locator("#slips mark")).to_contain_text(HOSTILE)
    assert page.locator("main :is(img, script, b)").count() == 0
