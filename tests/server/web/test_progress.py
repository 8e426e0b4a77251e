from datetime import date

from playwright.sync_api import expect

from tests.server.web.browsing import HOSTILE, assert_accessible

PLANTS = f"""\
# Plants {HOSTILE.replace("<", "&lt;")}

**Xylem** is the tissue that carries water up a stem.
"""


def test_the_map_sizes_topics_by_sections_and_leads_to_studying_one(site, visit, bank):
    site.put({"biology/plants.md": PLANTS})
    for question in bank.values():
        site.parts.study.quiz.answer(question.id, question.answer)
    rows = {each["topic"]: each for each in site.api("mastery")}

    page = visit("/progress")
    tiles = page.locator(".tile")
    expect(tiles).to_have_count(len(rows))
    areas = {}
    for tile in tiles.all():
        row, box = rows[tile.locator(".name").text_content()], tile.bounding_box()
        areas[row["topic"]] = box["width"] * box["height"] / row["sections"]
        figure = f"{row['recall']:.0%} remembered" if row["tested"] else "Untested"
        expect(tile.locator(".figure")).to_have_text(figure)
    assert max(areas.values()) / min(areas.values()) < 1.1
    assert {bool(each["tested"]) for each in rows.values()} == {True, False}
    expect(page.locator("#readiness")).to_contain_text("100% covered67% seen54% remembered")
    expect(page.get_by_role("img", name="4 reviews on 1 day")).to_be_visible()
    expect(page.get_by_role("img", name="4 in 30 days")).to_be_visible()
    page.get_by_text("topics as a table").click()
    assert_accessible(page)

    tiles.first.focus()
    before = tiles.first.element_handle()
    page.set_viewport_size({"width": 700, "height": 820})
    before.wait_for_element_state("hidden")  # the map has been drawn again
    expect(tiles.first).to_be_focused()
    for _ in rows:
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("carries water up a stem")
    assert_accessible(page)
    page.get_by_role("link", name="Study this").click()
    expect(page.locator("main")).to_contain_text("water up a stem")


def test_an_exam_is_set_and_cleared_and_a_subject_archived(site, visit, bank):
    page = visit("/")
    page.get_by_role("link", name="Set its day").click()
    page.get_by_role("button", name="Set exam").click()
    page.get_by_role("dialog").get_by_label("Day").fill("2030-03-14")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#exam")).to_contain_text("In 10 days")
    expect(page.locator("#forecast .flag")).to_have_count(1)
    assert site.parts.store.config().subject("biology").exam == date(2030, 3, 14)

    page.get_by_role("button", name="Change exam").click()
    page.get_by_role("button", name="Clear the exam").click()
    expect(page.locator("#exam")).to_be_empty()

    page.get_by_role("button", name="Archive").click()
    expect(page.locator("#no-map")).to_contain_text("Archived")
    assert site.api("status")["due"] == 0
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".tile").first).to_be_visible()


def test_coverage_follows_the_questions_that_are_written(site, visit):
    site.put({"biology/plants.md": PLANTS}, questions=False)
    page = visit("/progress")
    expect(page.locator("#readiness")).to_contain_text("0 of 3 sections")
    page.get_by_role("button", name="Have more written").click()
    expect(page.get_by_role("dialog").get_by_label("Subject")).to_have_value("biology")
    page.get_by_role("button", name="Cancel").click()
    site.put({})
    expect(page.locator("#readiness")).to_contain_text("3 of 3 sections")
