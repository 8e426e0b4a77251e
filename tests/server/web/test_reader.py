"""The note reader, and the routes that show a note."""

import os

import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure, write

WAVES = rf"""# Waves

A slinky costs $5 and a rope $10. The speed of sound was first measured by Marin Mersenne.

$$
v = f \lambda
$$

| Wave | Medium | Speed |
|---|---|---|
| Light | | fast |
| Sound | air | `{HOSTILE}` |

{HOSTILE} [Click](javascript:alert(3)) <iframe src="https://example.org"></iframe>

![Far away](https://example.org/wave.png)
"""
SELECT = """(sentence, words) => {
    const at = sentence.textContent.indexOf(words);
    const text = sentence.firstChild;
    getSelection().setBaseAndExtent(text, at, text, at + words.length);
}"""


def test_a_note_is_shown_readably_and_the_keyboard_adds_a_question(site, visit):
    site.put({"waves.md": WAVES}, questions=False)
    page = visit("/note?folder=Notes&path=waves.md&line=3")
    expect(page.get_by_text("A slinky costs $5 and a rope $10.")).to_be_focused()
    expect(page.locator("#text math")).to_have_count(1)
    expect(page.locator("td")).to_have_text(["Light", "", "fast", "Sound", "air", HOSTILE])
    expect(page.locator("#text")).to_contain_text("Recite does not load: Far away")
    assert page.locator("#text :is(img, script, iframe, a)").count() == 0
    assert_accessible(page)

    page.keyboard.press("ArrowDown")
    expect(page.locator("#add")).to_be_enabled()
    page.keyboard.press("q")
    page.keyboard.type("Who first measured the speed of sound?")
    page.keyboard.press("Tab")
    page.keyboard.type("Isaac Newton\n")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("could not confirm")
    assert_accessible(page)
    page.get_by_role("textbox", name="Answer").fill("Marin Mersenne")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Question added")
    (added,) = site.api("questions")
    assert (added["source"], added["citation"]["line_start"]) == ("submitted", 3)


@pytest.mark.skipif(os.name == "nt", reason="the editor is a shell script")
def test_the_note_opens_in_the_editor_at_the_chosen_line(site, visit, home, tmp_path, monkeypatch):
    log = tmp_path / "arguments"
    write(tmp_path / "bin/code", f'#!/bin/sh\necho "$@" > "{log}"\n').chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    configure(home, window={"editor": "vscode"})
    page = visit("/note?folder=Notes&path=biology/cells.md&line=11")
    expect(page.locator(".sought")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("o")
    expect(page.locator("#toast")).to_have_text("Opened in VS Code.")
    assert log.read_text() == f"--goto {site.notes}/biology/cells.md:12\n"


def test_a_selected_term_is_offered_as_a_gap(site, visit):
    site.put({"waves.md": WAVES}, questions=False)
    page = visit("/note?folder=Notes&path=waves.md")
    page.get_by_text("The speed of sound").evaluate(SELECT, "Marin Mersenne")
    page.get_by_role("button", name="Add a question").click()
    page.get_by_role("button", name="Add question").click()
    expect(page.locator("#toast")).to_contain_text("Question added")
    assert site.api("questions")[0]["question"].endswith("first measured by _____.")


def test_a_citation_of_a_pdf_shows_its_page_with_the_span_marked(site, visit):
    lava = "Lava that cools very quickly forms a glass called obsidian."
    canvas = Canvas(str(site.notes / "rocks.pdf"))
    canvas.showPage()
    canvas.drawString(72, 200, lava)
    canvas.save()
    site.put({}, questions=False)
    site.add(lava.replace("obsidian", "_____"), "obsidian", lava)
    page = visit("/quiz")
    page.get_by_role("button", name="I don’t know").click()
    expect(page.get_by_alt_text("Page 2 of rocks.pdf")).to_be_visible()
    expect(page.locator(".sheet .box")).to_be_in_viewport()


def test_a_long_note_is_sent_in_parts_and_opens_at_the_one_with_the_line(site):
    site.put({"long.md": "".join(f"- Item {n}\n" for n in range(1, 501))}, questions=False)
    reading = site.api("source/note", folder="Notes", path="long.md", line=401)
    assert (reading["part"], reading["parts"], reading["blocks"][0]["line"]) == (2, 2, 401)


def test_only_notes_and_their_pictures_can_be_fetched(site):
    write(site.notes.parent / "diary.md", "Private.")
    write(site.notes.parent / "private.svg", "<svg/>")
    files = {".reciteignore": "hidden.md", "hidden.md": "Private.", "wave.svg": "<svg/>"}
    site.put(files, questions=False)
    for path in ["../diary.md", str(site.notes.parent / "diary.md"), "hidden.md", "biology"]:
        assert site.request("source/note", folder="Notes", path=path).status_code == 400
        assert site.request("source/open", {"folder": "Notes", "path": path}).status_code == 400
    for path in ["../private.svg", "hidden.md"]:
        assert site.request("source/figure", folder="Notes", path=path).status_code == 400
    picture = site.request("source/figure", folder="Notes", path="wave.svg")
    assert picture.headers["content-security-policy"].startswith("sandbox; default-src 'none'")


def test_a_citation_is_found_again_after_it_moves_and_not_after_it_goes(site):
    (found,) = site.api("search", {"text": "sodium pump", "limit": 1})
    quote = found["citation"]["quote"]
    site.put({"biology/cells.md": f"Before. {quote}"}, questions=False)
    (block,) = site.api("source", {"citation": found["citation"]})["blocks"]
    assert [each["is_cited"] for each in block["sentences"]] == [False, True]
    site.put({"biology/cells.md": "Something else."}, questions=False)
    assert site.api("source", {"citation": found["citation"]})["blocks"] == []
