"""What goes wrong in ordinary use: double presses, reloads, second windows and bad values."""

import os
from datetime import timedelta

import docx
import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.questions.banking import put
from tests.support import configure, edit, wait_for, write

NOTE = "biology/cells.md"
LAVA = "Lava that cools very quickly forms a glass called obsidian."


@pytest.fixture
def pump(site):
    put(site.parts, NOTE, "The sodium pump", "What powers the sodium pump?", "ATP")


@pytest.fixture
def two_questions(site, pump):
    put(site.parts, NOTE, "Ribosome", "What joins amino acids together?", "Ribosome")


def finish_double_click(page, name):
    """Its second half, which lands on the button that has come to be under the pointer."""
    page.get_by_role("button", name=name).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def stop_the_clock(page, site):
    """Every key is then pressed at the same moment, until this is called with a later time."""
    page.clock.set_fixed_time(site.clock())


@pytest.mark.usefixtures("pump")
def test_a_reload_loses_no_typing_and_a_double_enter_is_one_action(site, visit):
    page = visit("/quiz")
    box, verdict = page.get_by_label("Your answer"), page.locator("#verdict")
    box.fill("sodium ")
    page.reload()
    expect(box).to_have_value("sodium ")

    stop_the_clock(page, site)
    box.press("Enter")
    expect(verdict).to_contain_text("try once more")
    expect(page.locator("#feedback")).not_to_be_empty()
    box.press("Enter")
    site.clock.advance(seconds=1)
    stop_the_clock(page, site)
    box.press("Enter")
    expect(page.locator("#follow-up")).to_contain_text("That was your first try")

    box.fill("ATP")
    page.reload()
    expect(box).to_have_value("ATP")
    box.press("Enter")
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("u")
    expect(verdict).to_have_text("Not counted")


@pytest.mark.usefixtures("two_questions")
def test_a_double_click_discards_one_question(site, visit):
    page = visit("/bank")
    page.get_by_role("button", name="Discard").first.click()
    expect(page.locator("#toast")).to_contain_text("Discarded")
    finish_double_click(page, "Discard")
    page.get_by_role("button", name="Suspend").click()
    expect(page.locator(".entry .badge")).to_have_text("Suspended")
    assert sorted(each.state for each in site.parts.store.bank.all()) == ["discarded", "suspended"]


def test_a_double_click_settles_one_contradiction(site, visit):
    facts = "Pure water boils at {0} °C.\n\nThe old bridge is {0} metres long.\n"
    site.put({"a.md": facts.format(100), "b.md": facts.format(90)}, questions=False)
    site.parts.work.indexer.compare(60)
    page, sent = visit("/notes#contradictions"), []
    page.on(
        "request", lambda each: each.url.endswith("/settle") and sent.append(each.post_data_json)
    )
    expect(page.locator(".dispute mark")).to_have_count(4)
    page.get_by_role("button", name="The first is right").first.click()
    expect(page.locator(".dispute mark")).to_have_count(2)
    finish_double_click(page, "The first is right")
    page.get_by_role("button", name="Both are right").click()
    expect(page.locator("#toast")).to_contain_text("Both can be asked")
    assert sent == [{"right": "first"}, {"right": "both"}]


@pytest.mark.usefixtures("two_questions")
def test_a_second_window_erases_no_answer_of_a_mock_test(site, visit):
    site.api("mocks", {})
    first, second = visit("/mock"), visit("/mock")
    expect(second.get_by_role("textbox")).to_have_count(2)
    second.route("**/api/mocks/1", lambda route: route.abort())  # so it stays behind the times

    def saved():
        question = site.api("mocks/latest")["questions"][0]
        return question["text"], question["confident"]

    first.get_by_role("textbox").first.fill("ATP")
    wait_for(lambda: saved()[0])
    second.get_by_label("I am sure").first.check()
    expect(first.get_by_label("I am sure").first).to_be_checked()
    assert saved() == ("ATP", True)


@pytest.mark.usefixtures("two_questions")
def test_a_marked_test_keeps_its_score_whatever_becomes_of_its_questions(site, visit):
    mock, ids = (
        site.api("mocks", {}),
        {each.answer: each.id for each in site.parts.store.bank.all()},
    )
    site.parts.study.mocks.save(mock["id"], ids["ATP"], "ATP")
    site.parts.study.mocks.finish(mock["id"])
    site.api(f"questions/{ids['Ribosome']}/state", {"move": "discard"})
    edit(site.notes / NOTE, "The sodium pump gets its power from a molecule called **ATP**.", "")
    site.parts.work.indexer.sweep()
    page = visit("/mock")
    expect(page.locator("#score")).to_have_text("1 of 2 right")
    gone = page.get_by_role("article").filter(has_text="sodium pump")
    expect(gone).to_contain_text("no longer in your notes")
    expect(gone.locator(".source")).to_have_count(0)
    expect(page.locator("mark")).to_contain_text("joins amino acids")


@pytest.mark.usefixtures("two_questions")
def test_an_archived_subject_ends_its_quizzes_and_stays_archived_when_it_moves(site, visit):
    chosen, everything = visit("/quiz?subject=biology"), visit("/quiz")
    everything.get_by_label("Your answer").fill("no idea")
    everything.keyboard.press("Enter")
    expect(everything.locator("#feedback")).to_contain_text("Your notes say")
    expect(chosen.get_by_label("Your answer")).to_be_visible()
    site.api("scope/archive", {"subject": "biology"})
    for page, button in [(chosen, "Finish"), (everything, "Next")]:
        page.get_by_role("button", name=button).click()
        expect(page.locator("#rest-lede")).to_contain_text("biology is archived")

    (site.notes / "Old").mkdir()
    (site.notes / "biology").rename(site.notes / "Old/biology")
    site.parts.work.indexer.hint(site.notes / "Old")  # the event for the old place can come later
    chosen.goto(f"{site.access.url}/quiz")
    expect(chosen.locator("#rest-lede")).to_contain_text("biology is archived")


def test_a_bad_value_is_refused_beside_its_field(site, visit, home):
    before = home.config_file.read_text()
    page = visit("/settings")
    page.locator("summary", has_text="biology").click()

    def expect_refusal(control, words):
        expect(control).to_have_attribute("aria-invalid", "true")
        expect(page.locator(f"#{control.get_attribute('aria-errormessage')}")).to_contain_text(
            words
        )

    exam = page.locator(".subject [type=date]")
    for day, words in [("2030-03-03", "3 March 2030 has already"), ("9999-12-31", "the year")]:
        exam.fill(day)
        expect_refusal(exam, words)
    start = page.get_by_role("group", name="Quiet hours").get_by_label("From")
    start.fill("08:00")
    expect_refusal(start, "is the whole day")
    for place in page.locator("#notes, .subject").get_by_label("One more").all():
        place.fill("biolgy")
        place.press("Enter")
        expect_refusal(place, "Did you mean “biology”?")
    assert home.config_file.read_text() == before

    page.goto(f"{site.access.url}/progress")
    page.get_by_role("button", name="Set exam").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("9999-12-31")
    page.get_by_role("button", name="Save").click()
    expect_refusal(page.get_by_role("dialog").get_by_role("textbox"), "over 10 years away")


@pytest.mark.usefixtures("pump")
def test_a_stored_bad_value_breaks_nothing_and_is_pointed_out(site, visit, home):
    configure(
        home,
        notes={"search_only": ["gone"]},
        notifications={"quiet_hours": "08:00-08:00"},
        subjects={"biology": {"exam": "9999-12-31"}},
    )
    site.parts.study.quiz.answer(site.parts.store.bank.all()[0].id, "ATP")
    for route in ["status", "digest", "plan", "forecast", "mastery", "scope"]:
        site.api(route)
    assert site.api("exams") == []
    page = visit("/settings")
    expect(page.locator("#notifications").get_by_role("alert")).to_contain_text("the whole day")
    expect(page.locator(".subject [type=date]")).to_have_attribute("aria-invalid", "true")
    place = page.locator("#notes").get_by_label("One more")
    place.fill("biology")
    place.press("Enter")
    expect(page.locator("#notes .chips bdi")).to_have_text(["gone", "biology"])


def test_a_question_outlasts_a_reload_but_not_being_cancelled_while_it_is_checked(site, visit):
    site.put({"rocks.md": LAVA}, questions=False)
    page = visit("/note?folder=Notes&path=rocks.md&line=1")

    def begin():
        page.get_by_text(LAVA).select_text()
        page.get_by_role("button", name="Add a question").click()

    begin()
    page.get_by_role("textbox", name="Question").fill("What glass forms as lava cools quickly?")
    page.get_by_role("textbox", name="Answer").fill("obsidian")
    page.reload()
    begin()
    expect(page.get_by_role("textbox", name="Answer")).to_have_value("obsidian")

    def cancel_meanwhile(route):
        reply = route.fetch()
        page.get_by_role("button", name="Cancel").click()
        route.fulfill(response=reply)

    page.route("**/api/questions*", cancel_meanwhile)
    with page.expect_response("**/api/questions*"):
        page.get_by_role("button", name="Add question").click()
    begin()
    expect(page.get_by_role("textbox", name="Answer")).not_to_have_value("obsidian")
    assert site.api("questions") == []


def test_a_pdf_or_word_citation_opens_at_its_passage_in_true_proportions(site, visit):
    basalt = "Basalt is the commonest rock of the sea floor."
    canvas = Canvas(str(site.notes / "rocks.pdf"), pagesize=(600, 800))
    canvas.drawString(72, 700, "Rocks are of three kinds.")
    canvas.drawString(72, 100, LAVA)
    canvas.save()
    document = docx.Document()
    for text in [*(f"This is paragraph {number}." for number in range(60)), basalt]:
        document.add_paragraph(text)
    document.save(site.notes / "sea.docx")
    site.put({}, questions=False)
    put(site.parts, "rocks.pdf", "Lava", "What glass does lava form?", "obsidian")
    put(site.parts, "sea.docx", "Basalt", "What is the sea floor made of?", "Basalt")

    page = visit("/bank")
    page.get_by_role("link", name="sea.docx").click()
    expect(page.locator("mark")).to_have_text(basalt)
    expect(page.locator("mark")).to_be_in_viewport()
    page.go_back()
    page.get_by_role("link", name="rocks.pdf").click()
    expect(page.locator("mark")).to_have_text(LAVA)
    expect(page.locator(".sheet .box")).to_be_in_viewport()
    picture = page.get_by_alt_text("Page 1 of rocks.pdf").bounding_box()
    assert picture["width"] / picture["height"] == pytest.approx(600 / 800, abs=0.005)


@pytest.mark.usefixtures("pump")
def test_errors_are_in_plain_words_and_a_day_of_another_year_has_its_year(site, visit, monkeypatch):
    site.parts.study.quiz.answer(site.parts.store.bank.all()[0].id, "ATP")
    page = visit("/note?folder=Notes&path=biology/cells.md&line=x")
    error = page.locator("#error")
    expect(error).to_contain_text("The line cannot be used: it must be a whole number.")
    assert page.goto(f"{site.access.url}/nowhere").text() == "Recite has no page at this address."

    for now, due in [(site.clock(), "due Mar 6 ·"), (site.clock() - timedelta(90), "Mar 6, 2030")]:
        page.clock.set_fixed_time(now)
        page.goto(f"{site.access.url}/bank")
        expect(page.locator(".about")).to_contain_text(due)

    monkeypatch.setattr(type(site.parts.planning.planner), "state", lambda _: 1 / 0)
    page.get_by_label("Search", exact=True).fill("pump")
    expect(error).to_contain_text("a fault that it did not expect")
    page.route("**/api/bank*", lambda route: route.fulfill(json={}))
    page.get_by_label("Search", exact=True).fill("sodium")
    expect(error).to_have_text("Something went wrong in this window. Reload it, and try again.")


@pytest.mark.skipif(os.name == "nt", reason="the file manager is a shell script")
def test_the_window_opens_the_notes_folder_and_quits(site, visit, tmp_path, monkeypatch):
    log = tmp_path / "arguments"
    for name in ["xdg-open", "open", "python"]:
        write(tmp_path / "bin" / name, f'#!/bin/sh\necho "$@" >> "{log}"\n').chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr("sys.executable", str(tmp_path / "bin/python"))
    page = visit("/settings")
    with page.expect_response("**/folders/open"):
        page.get_by_role("button", name="Open Notes").click()
    page.get_by_role("button", name="Quit Recite").click()
    page.get_by_role("dialog").get_by_role("button", name="Quit").click()
    expect(page.get_by_role("heading", name="Recite has quit")).to_be_visible()
    wait_for(lambda: log.read_text() == f"{site.notes}\n-P -m recite stop\n")
