import shutil
import sys
from dataclasses import replace

import pytest

from recite.clients.doctor.context import DoctorContext
from recite.clients.doctor.databases import history
from recite.core.errors import DamageError, StorageError
from recite.storage.backups import restoring
from recite.storage.backups.backups import backups_in
from recite.storage.backups.damage_report import DamageReport
from recite.storage.backups.health import BANK, PROGRESS
from recite.storage.backups.later_history import Restored
from recite.storage.databases import open_storage
from recite.system.paths import Home
from tests.storage.backups.homes import add_row, counts, fill
from tests.support import Recite

PAGE = 4096
HARMS = {
    "overwritten": lambda data: b"not a database" * 1000,
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "one bad page": lambda data: data[:PAGE] + b"\xff" * PAGE + data[2 * PAGE :],
}


def restore(home, clock):
    restoring.prepare(home, clock())
    return restoring.finish_restoring(home, clock())


def doctors_words(home):
    (check,) = history(DoctorContext(home))
    return str(vars(check))


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("name", [BANK, PROGRESS])
def test_a_damaged_file_is_set_aside_and_the_backup_offered(studied, clock, name, harm):
    file = studied.data / name
    file.write_bytes(spoilt := HARMS[harm](file.read_bytes()))
    assert "`recite restore`" in doctors_words(studied)

    fill(studied, clock)
    assert [each.read_bytes() for each in studied.set_aside.glob(f"*/{name}")] == [spoilt]
    assert counts(studied) == (0 if name == BANK else 3, 0)
    assert "(questions: 3, answers: 2)" in DamageReport.of(studied).text in doctors_words(studied)

    restore(studied, clock)
    fill(studied, clock)
    assert (counts(studied), DamageReport.of(studied)) == ((3, 2), None)


def answer(home, clock, question, text):
    """Gives the id of the question, which is written if the bank lacks it."""
    with open_storage(home, clock) as storage:
        found = storage.bank.value("SELECT id FROM questions WHERE text = ?", [question])
        found = found or add_row(storage.bank, "questions", text=question, fingerprint=question)
        add_row(storage.progress, "answers", question_id=found, text=text)
    return found


def answers_in(home, clock):
    with open_storage(home, clock) as storage:
        questions = dict(storage.bank.rows("SELECT id, text FROM questions"))
        rows = storage.progress.rows("SELECT question_id, text FROM answers ORDER BY id")
        return [(questions[each], text) for each, text in rows]


@pytest.fixture
def since_a_backup(home, clock):
    home.create()
    answer(home, clock, "Old?", "backed up")
    fill(home, clock)
    answer(home, clock, "New?", "later")
    answer(home, clock, "Old?", "later")
    return home


def test_answers_outlive_the_bank_though_no_daemon_has_met_the_damage(since_a_backup, clock):
    since_a_backup.bank.write_bytes(b"rubbish" * 1000)
    done = Recite(since_a_backup.data).run("restore").stdout
    assert "1 other answer remains set aside" in done
    assert answers_in(since_a_backup, clock) == [("Old?", "backed up"), ("Old?", "later")]


def test_a_second_loss_does_not_hide_the_first(since_a_backup, clock):
    home = since_a_backup
    for text, file in {"between": home.bank, "after": home.progress}.items():
        file.write_bytes(b"rubbish" * 1000)
        answer(home, clock, "Old?", text)
        answer(home, clock, "Newer?", text)
    assert restore(home, clock).answers_set_aside == 2
    assert answers_in(home, clock) == [("Old?", each) for each in ("backed up", "later", "after")]


def test_a_whole_bank_is_kept_with_the_answers_given_meanwhile(since_a_backup, clock):
    since_a_backup.progress.write_bytes(b"rubbish" * 1000)
    answer(since_a_backup, clock, "New?", "meanwhile")
    assert restore(since_a_backup, clock).answers_set_aside == 0
    assert answers_in(since_a_backup, clock) == [("Old?", "backed up"), ("New?", "meanwhile")]


def test_what_can_still_be_read_of_a_damaged_history_comes_back(since_a_backup, clock):
    file = since_a_backup.progress
    file.write_bytes(file.read_bytes()[:-PAGE] + b"\xff" * PAGE)
    fill(since_a_backup, clock)
    assert counts(since_a_backup) == (2, 0)
    restore(since_a_backup, clock)
    assert counts(since_a_backup) == (2, 3)


def test_without_damage_a_restore_goes_back_and_counts_what_it_leaves(since_a_backup, clock):
    assert restore(since_a_backup, clock).answers_set_aside == 2
    assert counts(since_a_backup) == (1, 1)


def test_a_loss_that_an_earlier_recite_recorded_is_made_good_too(since_a_backup, clock):
    since_a_backup.bank.unlink()
    fill(since_a_backup, clock)
    replace(DamageReport.of(since_a_backup), folders=[]).save(since_a_backup)
    restore(since_a_backup, clock)
    assert counts(since_a_backup) == (1, 2)


def test_a_merge_that_is_cut_off_adds_nothing_twice(since_a_backup, clock, monkeypatch):
    since_a_backup.bank.unlink()
    answer(since_a_backup, clock, "Old?", "meanwhile")
    with monkeypatch.context() as patch:
        patch.setattr(Restored, "save", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            restore(since_a_backup, clock)
    assert restoring.finish_restoring(since_a_backup, clock()).answers == 3


def test_files_that_are_gone_are_not_taken_for_a_first_start(studied, clock):
    studied.bank.unlink()
    studied.progress.unlink()
    fill(studied, clock)
    assert DamageReport.of(studied).backup


def test_another_homes_progress_is_not_joined_to_this_bank(studied, clock, tmp_path):
    fill(other := Home.at(tmp_path / "other"), clock, questions=1, answers=1)
    shutil.copy(other.progress, studied.progress)
    fill(studied, clock)
    assert "belongs with another bank.db" in DamageReport.of(studied).text


def test_no_id_is_used_again_after_a_loss_or_a_restore(studied, clock):
    studied.bank.write_bytes(b"rubbish" * 1000)
    (after_loss,) = fill(studied, clock, questions=1)
    restore(studied, clock)
    (after_restore,) = fill(studied, clock, questions=1)
    assert 3 < after_loss < after_restore


def test_the_offer_outlasts_a_year_of_later_backups(studied, clock):
    studied.progress.unlink()
    for _ in range(12):
        fill(studied, clock)
        clock.advance(days=31)
    restore(studied, clock)
    assert counts(studied) == (3, 2)


def test_a_damaged_backup_is_passed_over_for_the_one_before(studied, clock):
    clock.advance(days=1)
    fill(studied, clock, answers=1)
    latest = backups_in(studied)[-1].file
    data = latest.read_bytes()
    latest.write_bytes(data[:1000] + bytes(100) + data[1100:])
    restore(studied, clock)
    assert counts(studied) == (3, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
def test_a_file_deleted_under_the_daemon_is_rescued_from_memory(studied, clock):
    with open_storage(studied, clock) as storage:
        add_row(storage.progress, "answers", question_id=1)
        studied.progress.unlink()
        with pytest.raises(DamageError):
            storage.check_and_back_up()
        assert storage.must_reopen
    restore(studied, clock)
    assert counts(studied) == (3, 3)


def test_a_newer_home_is_refused_and_not_taken_for_damage(studied, clock):
    with open_storage(studied, clock) as storage:
        storage.bank.run("PRAGMA user_version = 999")
    before = studied.bank.read_bytes()
    with pytest.raises(StorageError, match="newer Recite"):
        fill(studied, clock)
    assert (studied.bank.read_bytes(), studied.set_aside.exists()) == (before, False)
    restore(studied, clock)  # which is the way back to an older Recite
    assert counts(studied) == (3, 2)
