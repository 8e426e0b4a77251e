from playwright.sync_api import expect

from tests.support import configure


def test_a_large_paid_batch_shows_its_estimate_and_waits(site, visit, fake_ollama):
    writer = {"provider": "ollama", "model": "paid", "url": fake_ollama.url}
    configure(site.parts.home, writer=writer, prices={"paid": {"input": 2.0, "output": 10.0}})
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
