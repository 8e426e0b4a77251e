"""Recalling a section in the window."""

from playwright.sync_api import expect

from tests.server.web.browsing import HOSTILE, assert_accessible

WRONG = f"lysosomes have no enzymes {HOSTILE}"
WRITTEN = f"ribosomes link up amino acids to make proteins\n{WRONG}"


def test_a_note_is_recalled_marked_and_then_quizzed(visit):
    page = visit("/note?folder=Notes&path=biology/cells.md")
    page.get_by_role("link", name="Recall from memory").click()
    box = page.get_by_label("Write all that you remember")
    box.fill(WRITTEN)
    page.get_by_label("Section").select_option("Cells › Parts")
    expect(page.locator("#size")).to_contain_text("2 points")
    page.reload()
    expect(box).to_have_value(WRITTEN)
    expect(page.get_by_label("Section")).to_have_value("Cells › Parts")

    page.get_by_role("button", name="Mark it").click()
    expect(page.locator("#score")).to_have_text("You recalled 1 of 2 points")
    expect(page.locator("[data-point=recalled]")).to_contain_text("Ribosome")
    expect(page.locator("[data-point=contradicted]")).to_contain_text("Lysosome")
    expect(page.locator(".said")).to_have_text(f"You wrote: {WRONG}")
    expect(page.locator("#extracts")).not_to_contain_text("Osmosis")
    assert_accessible(page)

    page.get_by_role("link", name="Quiz me on the rest").click()
    expect(page.locator("main")).to_contain_text("digestive enzymes")
    page.go_back()
    page.get_by_role("button", name="Try again").click()
    expect(box).to_have_value("")

    page.get_by_role("link", name="Recall", exact=True).click()
    page.get_by_label("Note", exact=True).select_option("Notes/biology/cells.md")
    page.get_by_role("button", name="Start").click()
    expect(box).to_be_focused()
