from playwright.sync_api import expect

from tests.support import configure


def test_the_window_says_when_notes_leave_the_machine(visit, home, fake_openai):
    page = visit("/")
    expect(page.get_by_text("built-in writer").first).to_be_attached()
    expect(page.get_by_text("leave this machine")).to_have_count(0)
    asking = {"provider": "openai", "url": fake_openai.url, "model": "big:cloud"}
    configure(home, asking=asking | {"allow_remote": True})
    expect(page.get_by_text("they are sent to Ollama's cloud for asking")).to_be_visible()


def test_a_large_paid_batch_shows_its_estimate_and_waits(site, visit, fake_ollama):
    writer = {"provider": "ollama", "model": "paid", "url": fake_ollama.url}
    configure(site.parts.store.home, writer=writer, prices={"paid": {"input": 2.0, "output": 10.0}})
    site.put({"geology/rocks.md": "The molten rock beneath the crust is called magma.\n"})
    page = visit("/bank?subject=geology")

    def order_and_press(button):
        page.get_by_role("button", name="Write more").click()
        page.get_by_label("How many").fill("100")
        page.get_by_role("button", name="Write them").click()
        asking = page.get_by_role("dialog", name="This may cost money")
        expect(asking).to_contain_text("100 questions from paid take about 200 calls")
        assert site.request("jobs/1").is_error
        asking.get_by_role("button", name=button).click()
        expect(asking).to_have_count(0)

    order_and_press("Cancel")
    order_and_press("Go ahead")
    expect(page.locator("#job")).to_contain_text("new question")


def test_an_imported_course_is_marked_in_settings_and_can_be_removed(site, visit, tmp_path):
    courses, file = site.parts.server.courses, tmp_path / "biology.recite"
    courses.export("biology", file)
    courses.add(file, "Sam's cells")
    page = visit("/settings")
    row = page.locator(".folder", has_text="Imported course")
    row.get_by_role("button", name="Remove Sam's cells").click()
    page.get_by_role("button", name="Remove the course").click()
    expect(row).to_have_count(0)
    assert [each.name for each in site.parts.store.folders()] == ["Notes"]
