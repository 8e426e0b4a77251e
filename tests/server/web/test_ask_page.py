"""The Ask page."""

import json
import re
import threading

from playwright.sync_api import expect

from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure

PUMP = "What powers the sodium pump?"
PUMP_LINE = re.compile("^The sodium pump .* called ATP.$")


def ask(page, question):
    page.get_by_label("Ask your notes").fill(question)
    page.get_by_label("Ask your notes").press("Enter")


def test_an_answer_survives_a_visit_to_its_note_and_leads_to_a_quiz_on_its_lines(site, visit):
    site.put({}, questions=False)
    page = visit("/ask")
    page.get_by_label("Ask your notes").fill(PUMP)
    page.reload()
    expect(page.get_by_label("Ask your notes")).to_have_value(PUMP)
    page.get_by_label("Ask your notes").press("Enter")
    expect(page.locator("mark")).to_have_text(PUMP_LINE)
    assert_accessible(page)

    page.locator("figcaption a").click()
    expect(page).to_have_url(re.compile("/note"))
    page.go_back()
    expect(page.locator("mark")).to_have_text(PUMP_LINE)
    expect(page.get_by_label("Ask your notes")).to_have_value(PUMP)

    site.put({})
    page.get_by_role("button", name="Quiz me on this").click()
    expect(page.locator("#count")).to_have_text("1 of 1")
    expect(page.locator("#turn")).to_contain_text("sodium pump")


def test_a_refusal_shows_the_nearest_lines_and_is_kept_as_a_gap(site, visit):
    site.put({"history/steam.md": f"# Steam\n\nWatt wrote `{HOSTILE}` on it."}, questions=False)
    page = visit("/ask")
    page.get_by_label("Subject").select_option("history")
    ask(page, PUMP)
    expect(page.locator("#answer")).to_have_text("Your notes don't cover this.")
    expect(page.locator("mark")).to_have_count(0)
    expect(page.get_by_role("button", name="Quiz me on this")).to_be_hidden()

    question = "Who sold Watt his <b>bicycle</b>?"
    ask(page, question)
    expect(page.locator("#gap-list a")).to_have_text([question, PUMP])
    expect(page.locator("#near-lines p")).to_have_text(f"Watt wrote {HOSTILE} on it.")
    assert_accessible(page)
    page.get_by_role("button", name=f"Remove “{PUMP}”").click()
    expect(page.locator("#gap-list a")).to_have_text([question])
    page.get_by_role("link", name="steam.md").click()
    expect(page.locator(".sentence")).to_have_text(f"Watt wrote {HOSTILE} on it.")


def test_a_row_is_drawn_under_its_header_as_an_answer_and_as_a_near_line(site, visit):
    table = "| Ion | Flame colour |\n|-|-|\n| Barium | green |\n| Caesium | blue |\n"
    site.put({"chemistry/flames.md": table}, questions=False)
    page = visit("/ask?subject=chemistry")
    expect(page.get_by_label("Subject")).to_have_value("chemistry")
    ask(page, "What is the flame colour of barium?")
    expect(page.locator("#sources :is(th, td)")).to_have_text(
        ["Ion", "Flame colour", "Barium", "green"]
    )
    ask(page, "Who discovered barium?")
    expect(page.locator("#near-lines th").first).to_have_text("Ion")
    expect(page.locator("#announcement")).to_have_text("")


def test_the_latest_question_wins_and_its_lines_do_not_wait_for_the_model(
    site, visit, home, fake_ollama
):
    may_reply, words = threading.Event(), "ATP powers the sodium pump."
    reply = json.dumps({"answer": words})
    fake_ollama.reply = lambda _: may_reply.wait(30) and reply
    site.put({}, questions=False)
    configure(home, asking={"provider": "ollama", "url": fake_ollama.url, "model": "fake"})
    page, held = visit("/ask"), []
    page.route("**/api/ask", lambda route, _: held.append(route), times=1)
    with page.expect_request("**/api/ask"):
        ask(page, "What is osmosis?")
    ask(page, PUMP)
    expect(page.locator("mark")).to_have_text(PUMP_LINE)
    expect(page.locator("#words")).to_be_empty()

    with page.expect_response("**/api/ask"):
        held[0].continue_()
    may_reply.set()
    expect(page.locator("#words .question")).to_have_text(words)
    expect(page.locator("mark")).to_have_text(PUMP_LINE)
