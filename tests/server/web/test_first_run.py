import json
import threading

import pytest
from playwright.sync_api import expect

from recite.server.jobs import model_download
from recite.system import machine
from recite.system.autostart import autostart_for
from tests.server.web.browsing import assert_accessible
from tests.stand_in_writer import write_as_the_model
from tests.support import configure, free_port, write

MUSING = "After a while they drifted apart again, and <b nobody could quite agree on where it went."


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    monkeypatch.setattr(machine, "memory_bytes", lambda: 16 * 2**30)
    monkeypatch.setattr(model_download, "is_ollama_installed", lambda: False)


@pytest.fixture
def newcomer(site, home, fake_ollama):
    fake_ollama.lack_the_model()
    configure(home, notes={"folders": []}, writer={"provider": "auto", "url": fake_ollama.url})
    site.parts.work.indexer.sweep()
    yield site
    site.parts.work.stopping.set()


def test_from_no_folder_to_the_first_question(newcomer, visit, notes, home):
    page = visit("/")
    page.get_by_role("button", name="Choose a folder").click()
    path = page.get_by_label("Path", exact=True)
    path.fill(str(notes / "nowhere"))
    path.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("There is no folder")

    path.fill(str(notes.parent))
    page.get_by_role("button", name="Look inside").click()
    page.get_by_label("Folders inside").get_by_role("button", name="Notes").click()
    expect(page.get_by_label("Folders inside")).to_have_text("biology")
    assert_accessible(page)
    page.get_by_role("button", name="Use this folder").click()
    expect(page.locator("#followed")).to_contain_text(str(notes))

    newcomer.put({})
    expect(page.locator("#found")).to_contain_text("1 note read, and 4 questions")
    page.get_by_label("Start Recite when I log in").check()
    expect(page.get_by_role("heading", name="Let quizzes find you (done)")).to_be_visible()
    assert autostart_for(home).is_enabled()
    page.get_by_role("link", name="Finish set-up").click()
    expect(page.get_by_role("heading", name="4 questions due")).to_be_visible()
    expect(page.locator("#setup")).to_be_hidden()


def test_a_home_folder_is_followed_only_after_a_look_and_a_yes(newcomer, visit, notes, monkeypatch):
    page = visit("/")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(notes))
    page.get_by_role("button", name="Choose a folder").click()
    page.get_by_role("button", name="Use this folder").click()
    expect(page.get_by_label("What would be read")).to_contain_text("cells.md")
    assert_accessible(page)
    page.get_by_role("button", name="Choose another").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Nothing was read")
    assert newcomer.parts.store.folders() == []

    page.get_by_role("button", name="Use this folder").click()
    page.get_by_role("button", name="Read all of it").click()
    expect(page.locator("#followed")).to_contain_text(str(notes))


def test_an_obsidian_vault_takes_the_samples_place(newcomer, visit, notes, tmp_path):
    vaults = {"vaults": {"1": {"path": str(notes)}}}
    write(tmp_path / "xdg/obsidian/obsidian.json", json.dumps(vaults))
    page = visit("/")
    page.get_by_role("button", name="Try the sample").click()
    expect(page.locator("#followed")).to_contain_text("The sample")
    page.get_by_role("button", name="Obsidian vault “Notes”").click()
    expect(page.locator("#followed")).to_contain_text(str(notes))
    assert newcomer.parts.store.config().notes.folders == [notes]


def test_the_model_is_pulled_only_after_a_yes(newcomer, visit, fake_ollama):
    page = visit("/")
    step = page.locator("#ollama")
    expect(step).to_contain_text("Ollama was found")
    assert fake_ollama.sent_to("/api/pull") == []

    fake_ollama.pull = fake_ollama.stall
    step.get_by_role("button", name="Download").click()
    expect(step).to_contain_text("0.5 of 2.0 GB")
    assert_accessible(page)
    fake_ollama.pull = lambda: [{"error": "no space left on device"}]
    page.keyboard.press("Enter")  # the button has kept the focus, and now cancels
    step.get_by_role("button", name="Download the model").click()
    expect(step).to_contain_text("Make room on the disk")

    fake_ollama.pull = fake_ollama.download
    step.get_by_role("button", name="Try again").click()
    expect(step).to_contain_text("Ready")
    assert newcomer.api("status")["writer"].startswith("ollama/")


def test_from_no_ollama_to_the_models_questions_without_a_reload(
    site, visit, home, fake_ollama, monkeypatch
):
    may_go_on = threading.Event()
    write_as_the_model(monkeypatch, after_each=lambda: may_go_on.wait(60))
    fake_ollama.lack_the_model()
    writer = {"provider": "auto", "url": f"http://127.0.0.1:{free_port()}"}
    configure(home, writer=writer, preparation={"low_bank": 0})
    site.put({"history/essay.md": MUSING}, questions=False)
    page = visit("/")
    offer = page.locator("#model-offer")
    for expected in ("sections in your notes", MUSING, "ollama.com/", "2.5 GB"):
        expect(offer).to_contain_text(expected)
    assert_accessible(page)

    configure(home, writer={"url": fake_ollama.url})
    offer.get_by_role("button", name="Download the model").click()
    questions = offer.get_by_label("The model’s first questions").get_by_role("listitem")
    expect(questions).to_have_count(1)
    expect(offer).to_contain_text("1 of 5")
    assert_accessible(page)
    may_go_on.set()
    expect(offer).to_contain_text("written and checked")
    expect(questions).to_have_count(site.parts.store.bank.active_count())
    assert not site.api("model/offer")["is_open"]


def test_a_small_machine_is_told_so_and_the_offer_can_be_declined(
    site, visit, home, fake_ollama, monkeypatch
):
    monkeypatch.setattr(machine, "memory_bytes", lambda: 4 * 2**30)
    fake_ollama.lack_the_model()
    configure(home, writer={"provider": "auto", "url": fake_ollama.url})
    page = visit("/")
    offer = page.locator("#model-offer")
    expect(offer).to_contain_text("4.0 GB of memory, too little")
    expect(offer.get_by_role("button", name="Download")).to_have_count(0)
    offer.get_by_role("button", name="Hide this").click()
    expect(offer).to_be_hidden()
    assert not site.api("model/offer")["is_open"]
