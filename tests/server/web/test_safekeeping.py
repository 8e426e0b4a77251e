"""Two windows on one question, and the offer of a backup after damage."""

from playwright.sync_api import expect

from recite.storage.backups.damage_report import DamageReport, forget
from recite.storage.backups.later_history import Restored
from tests.server.web.browsing import assert_accessible


def test_the_second_window_to_answer_is_told_so_and_moves_on(site, visit, bank):
    first, second = visit("/quiz"), visit("/quiz")
    for page in (first, second):
        expect(page.locator("#question")).not_to_be_empty()
    asked = first.locator("#question").inner_text()
    expect(second.locator("#question")).to_have_text(asked)

    first.locator("#give-up").click()
    expect(first.locator("#verdict")).to_be_visible()
    second.locator("#give-up").click()
    expect(second.locator("#error")).to_contain_text("already been answered in another window")
    expect(second.locator("#question")).not_to_have_text(asked)
    assert sum(each["reviews"] for each in site.api("questions")) == 1


def test_the_window_offers_the_backup(site, visit, bank):
    home, storage = site.parts.store.home, site.parts.store.storage
    storage.check_and_back_up()
    (backup,) = home.backups.iterdir()
    DamageReport("progress.db is damaged.", backup.name).save(home)
    page = visit("/")
    expect(page.locator("#loss")).to_contain_text("progress.db is damaged.")
    page.get_by_role("button", name="Carry on without it").click()
    expect(page.locator("#loss")).to_be_hidden()
    assert DamageReport.of(home) is None

    DamageReport("progress.db is damaged.", backup.name).save(home)
    page = visit("/quiz")
    page.get_by_role("button", name="Restore the backup").click()
    expect(page.locator("#loss")).to_have_text("Restoring…")
    assert storage.must_reopen
    assert (home.restoring / "progress.db").exists()

    Restored(questions=4, answers=7, answers_set_aside=2).save(home.restored)
    forget(home)
    expect(page.locator("#restored")).to_contain_text("7 answers. 2 other answers remain set aside")
    expect(page.get_by_role("link", name="Start")).to_be_visible()
    assert_accessible(page)
