import tomllib
from datetime import date

import pytest
from pydantic import BaseModel

from recite.core import config
from recite.core.config import save, version_of
from recite.core.config.form import settings_of
from recite.core.errors import ConfigError, RequestError
from tests.support import write


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "config.toml", config.example())


def test_a_key_is_set_beside_its_comment_in_its_own_table(file):
    save(file, {("digest", "enabled"): False})
    before, after = config.example().split("[digest]")
    after = after.replace("# enabled = true\n", "# enabled = true\nenabled = false\n", 1)
    assert file.read_text() == f"{before}[digest]{after}"


def test_setting_every_key_and_resetting_it_gives_the_example_back(file):
    values = {
        (name, each.name): each.value
        for name, table in config.Config()
        if isinstance(table, BaseModel)
        for each in settings_of(table, date.min)
    }
    save(file, values)
    lines = file.read_text().splitlines()
    live = [number for number, line in enumerate(lines) if line and line[0] not in "#["]
    assert len(live) == len(values)
    assert all(lines[number - 1].startswith(f"# {lines[number].split()[0]} =") for number in live)
    save(file, dict.fromkeys(values))
    assert file.read_text() == config.example()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_students_own_comments_and_line_ends_are_kept(file, newline):
    text = "# Mine\n[study]\nnew_per_day  =  3  # gently\n\n[window] # looks\n"
    text = text.replace("\n", newline)
    save(write(file, text), {("study", "new_per_day"): 7})
    assert file.read_bytes().decode() == text.replace("3", "7")


def test_a_line_that_was_commented_out_for_being_wrong_stays_out(file):
    save(write(file, "[study]\n# new_per_day = -1\n"), {("study", "new_per_day"): 7})
    assert config.load(file).study.new_per_day == 7


def test_a_subject_may_have_any_name_and_profile(file):
    name, profile = 'Art. "History" [2]', 'Line one\n[study]\nnew_per_day = 0 """'
    save(file, {("subjects", name, "profile"): profile})
    assert tomllib.loads(file.read_text())["subjects"] == {name: {"profile": profile}}


def test_a_missing_file_begins_as_the_example(file):
    file.unlink()
    save(file, {("window", "theme"): "dark"}, version_of(file))
    assert '# theme = "system"\ntheme = "dark"\n' in file.read_text()


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        (("study", "new_per_day"), -1, "at least 0"),
        (("study", "new_per_week"), 1, "not a setting"),
        (("notifications", "quiet_hours"), "late", "two times"),
        (("study", "new_per_day", "deeper"), 1, "new_per_day"),
    ],
)
def test_a_bad_value_is_explained_and_nothing_is_written(file, key, value, said):
    with pytest.raises(RequestError, match=said):
        save(file, {key: value})
    assert file.read_text() == config.example()


def test_a_broken_file_is_left_for_the_student_to_mend(file):
    with pytest.raises(ConfigError, match="not valid TOML"):
        save(write(file, "[study\n"), {("study", "new_per_day"): 7})
    assert file.read_text() == "[study\n"


def test_a_file_that_was_changed_meanwhile_is_not_overwritten(file):
    seen = version_of(file)
    write(file, "[study]\nnew_per_day = 3\n")
    with pytest.raises(RequestError, match="changed elsewhere"):
        save(file, {("study", "new_per_day"): 7}, seen)
    assert config.load(file).study.new_per_day == 3


def test_a_control_is_told_from_the_keys_type():
    found = {each.name: each for each in settings_of(config.NotificationsConfig(), date.min)}
    kinds = {name: (each.control, each.is_list) for name, each in found.items()}
    assert kinds["enabled"] == ("switch", False)
    assert kinds["times"] == ("time", True)
    assert kinds["days"] == ("choice", True)
    assert kinds["quiet_hours"] == ("hours", False)
    assert all(each.about for each in found.values())
