import re
from datetime import date, time
from pathlib import Path

import pytest

from recite.core import config
from recite.core.config import Config, Hours, LiveConfig, SubjectConfig
from recite.core.errors import ConfigError
from tests.support import write

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.toml"


def test_the_example_file_is_current():
    assert EXAMPLE.read_text(encoding="utf-8") == config.example(), "see docs/architecture.md"


def test_the_example_explains_every_key_and_shows_its_true_default(file):
    text = EXAMPLE.read_text(encoding="utf-8")
    expected = Config(
        subjects={"Biology": SubjectConfig()}, prices={"model-name": config.PriceConfig()}
    )
    tables = [table for _, table in expected if not isinstance(table, dict)]
    keys = [key for table in [*tables, SubjectConfig(), config.PriceConfig()] for key, _ in table]
    assert re.findall(r"^## .+\n# (\w+) = ", text, re.MULTILINE) == keys
    write(file, re.sub(r"^# (?=\w+ = |\[)", "", text, flags=re.MULTILINE))
    assert config.load(file) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[writer]\nprovider = "gpt"', ["writer.provider", "'gpt'", "'auto', 'builtin'"]),
        ('[writer]\nurl = "localhost:11434"', ["writer.url", "http://127.0.0.1:11434"]),
        ('[writer]\nurl = "http://localhost:port"', ["writer.url"]),
        ('[writer]\nallow_remote = "no"', ["writer.allow_remote", "boolean"]),
        ('[writer]\nmodle = "x"', ["writer.modle", "Did you mean model?"]),
        ("[writter]", ["writter", "Did you mean writer?"]),
        ('writer = "builtin"', ["headed [writer]"]),
        ("[study]\nquestions_per_quiz = 0", ["study.questions_per_quiz", "at least 1"]),
        ('[digest]\ntime = "25:00"', ["digest.time", "24-hour"]),
        ('[notifications]\ntimes = ["9am"]', ["notifications.times", "'9am'"]),
        ("[notifications]\nevery_minutes = nan", ["notifications.every_minutes"]),
        ('[preparation]\noff_peak = "night"', ["preparation.off_peak", "22:00-08:00"]),
        ('[notes]\nfolders = "~/Notes"', ["notes.folders", "list"]),
        ('[notes]\nfolders = ["Notes"]', ["notes.folders", "full path"]),
        (f'[subjects.Law]\nprofile = "{"x" * 601}"', ["subjects.Law.profile", "601", "600", "x…"]),
        ('[subjects."Art History"]\nprofil = ""', ['subjects."Art History".profil', "profile?"]),
        ('[subjects]\nLaw = "Stress cases."', ["subjects.Law", '[subjects."Biology"]']),
        ('[digest]\nprofile = "Stress cases."', ["digest.profile", '[subjects."Biology"]']),
        ("[subjects.Law]\n[subjects.law]", ["Law and law are one subject"]),
        ("[study]\nretention = 90", ["study.retention", "0.99"]),
        ('[subjects.Law]\nexam = "14 June"', ["subjects.Law.exam", "2031-06-14"]),
        ('[notes]\nsearch_only = ["../book.pdf"]', ["notes.search_only", "inside a notes folder"]),
        ('[subjects]\nA.folders = ["x"]\nB.folders = ["X/"]', ["X is in both A and B"]),
        ("[writer]\nprovider = builtin", ["not valid TOML", "line 2"]),
        ("[study]\nnew_per_day =\xa07", ["line 2", "no-break spaces"]),
    ],
)
def test_a_bad_value_is_named_with_what_is_allowed(file, text, said):
    with pytest.raises(ConfigError) as caught:
        config.load(write(file, text))
    for part in said:
        assert part in str(caught.value)


def test_a_file_saved_by_notepad_is_read(file):
    write(file, '\ufeff[digest]\r\ntime = "7:05"\r\n')
    assert config.load(file).digest.time == time(7, 5)


def test_a_subject_is_found_whatever_its_case_or_the_form_of_its_accents(file):
    loaded = config.load(write(file, '[subjects."Économie"]\nprofile = " Stress tariffs. "'))
    assert loaded.subject("e\u0301conomie").profile == "Stress tariffs."
    assert loaded.subject("Law").profile == ""


def test_hours_may_run_past_midnight():
    night = Hours(time(22), time(8))
    assert [time(hour) in night for hour in (21, 22, 3, 8)] == [False, True, True, False]


def test_saving_folders_keeps_the_students_comments(file, tmp_path):
    write(file, '# mine\n[writer]\nprovider = "builtin"  # for now\n')
    folder = tmp_path / "Bob's notes é"
    config.save_folders(file, [folder])
    assert config.load(file).notes.folders == [folder]
    assert file.read_text(encoding="utf-8").startswith(
        '# mine\n[writer]\nprovider = "builtin"  # for now\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        config.example(),
        "subjects = {Law = {exam = 2031-06-14}}",
        "subjects.Law.archived = true",
    ],
)
def test_a_subjects_key_is_saved_however_the_file_is_laid_out(file, text):
    config.save(write(file, text), {("subjects", 'St. "Art"', "exam"): "2031-06-15"})
    assert config.load(file).subject('St. "Art"').exam == date(2031, 6, 15)


def test_edits_are_picked_up_and_a_bad_one_keeps_the_last_good_configuration(file):
    live = LiveConfig(write(file, "[study]\nnew_per_day = 3"))
    write(file, "[study]\nnew_per_day = 4")
    assert live().study.new_per_day == 4
    write(file, "[study]\nnew_per_day = -1")
    assert live().study.new_per_day == 4
    assert "study.new_per_day" in str(live.problem)
    write(file, "[study]\nnew_per_day = 4")
    assert live().study.new_per_day == 4
    assert live.problem is None


def test_a_file_caught_in_the_middle_of_a_save_changes_nothing(file):
    live = LiveConfig(write(file, "[study]\nnew_per_day = 3"))
    write(file, "")
    assert live().study.new_per_day == 3
    file.unlink()
    assert live().study.new_per_day == 3
