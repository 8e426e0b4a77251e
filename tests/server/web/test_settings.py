from datetime import time

from playwright.sync_api import expect
from pydantic import BaseModel

from recite.core.config import Config, SubjectConfig
from tests.server.web.browsing import HOSTILE, assert_accessible
from tests.support import configure, wait_for, write


def test_every_key_has_a_control_and_each_kind_saves(site, visit):
    config = site.parts.store.config
    page = visit("/settings")
    tables = [type(table) for _, table in Config() if isinstance(table, BaseModel)]
    keys = sum(len(table.model_fields) for table in [*tables, SubjectConfig])
    expect(page.locator(".setting")).to_have_count(keys + 3)  # a test, login, and a new subject

    page.get_by_role("switch", name="Daily digest").uncheck()
    page.get_by_role("combobox", name="Theme").select_option("Light")
    page.get_by_role("group", name="Days", exact=True).get_by_label("Sun").uncheck()
    page.get_by_role("group", name="Quiet hours").get_by_label("From").fill("21:30")
    times = page.get_by_role("group", name="Set times")
    times.get_by_label("One more").fill("09:15")
    times.get_by_role("button", name="Add").click()
    page.locator("summary", has_text="biology").click()
    page.get_by_role("textbox", name="Profile").fill(HOSTILE)
    page.keyboard.press("Tab")
    wait_for(lambda: config().subject("biology").profile == HOSTILE)
    popups = config().notifications
    assert (config().digest.enabled, config().window.theme) == (False, "light")
    assert (len(popups.days), popups.times) == (6, [time(9, 15)])
    assert str(popups.quiet_hours) == "21:30-08:00"

    page.get_by_role("button", name="Reset Theme").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "system")
    assert_accessible(page)


def test_a_mistake_an_edit_elsewhere_and_a_broken_file_lose_nothing(site, visit, home):
    page = visit("/settings")
    new = page.get_by_role("spinbutton", name="New questions a day")

    def enter(text):
        new.fill(text)
        new.press("Tab")

    enter("-4")
    expect(page.locator("#study").get_by_role("alert")).to_contain_text("a day cannot be -4")
    configure(home, study={"new_per_day": 3})
    enter("9")
    expect(page.locator("#error")).to_contain_text("changed elsewhere")
    expect(new).to_have_value("3")

    write(home.config_file, "[study\n")
    enter("9")
    expect(page.locator("#broken")).to_contain_text("not valid TOML")
    expect(new).to_be_disabled()
    assert home.config_file.read_text() == "[study\n"


def test_a_deeper_folder_becomes_a_subject_and_a_folder_is_let_go(site, visit):
    site.put({"Year2/Anatomy/bones.md": "The femur is long.\n"}, questions=False)
    page = visit("/settings")
    page.get_by_role("button", name="Add a subject").click()
    page.get_by_role("dialog").get_by_label("Inside your notes").fill("Year2/Anatomy")
    page.get_by_role("button", name="Add it").click()
    expect(page.locator(".subject summary")).to_have_text(["Anatomy", "biology"])

    page.get_by_role("button", name="Remove Notes").click()
    page.get_by_role("button", name="Stop following").click()
    expect(page.locator(".folder")).to_have_count(0)
    assert site.parts.store.config().notes.folders == []
