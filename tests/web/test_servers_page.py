from playwright.sync_api import expect

from tests.support import configure


def test_the_window_says_when_notes_leave_the_machine(visit, home, fake_openai):
    page = visit("/")
    expect(page.get_by_text("built-in writer").first).to_be_attached()
    expect(page.get_by_text("leave this machine")).to_have_count(0)
    asking = {"provider": "openai", "url": fake_openai.url, "model": "big:cloud"}
    configure(home, asking=asking | {"allow_remote": True})
    expect(page.get_by_text("they are sent to Ollama's cloud for asking")).to_be_visible()
