import json

import platformdirs
import pytest

from recite.core.errors import RequestError
from recite.system.folder_browser import browse, notes_folder, obsidian_vaults
from tests.support import write


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    """The student's home folder."""
    folder = tmp_path.resolve() / "me"
    for name in ("Uni/biology/cells.md", "Uni/Art/a.md", "Uni/.git/config", "Uni/diary.md"):
        write(folder / name, "text")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def test_only_the_names_of_visible_folders_are_listed(mine):
    contents = browse("~/Uni")
    assert [each.name for each in contents.folders] == ["Art", "biology"]
    assert [each.path for each in contents.trail[-2:]] == [mine, mine / "Uni"]


def test_a_pasted_path_may_have_quotation_marks(mine):
    assert notes_folder(f' "{mine / "Uni"}" ') == mine / "Uni"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Uni", "not a full path"),
        ("", "not a full path"),
        ("~/Uni\0", "not a full path"),
        ("~/Nothing", "no folder"),
        ("~/" + "long" * 500, "no folder"),
        ("~/Uni/diary.md", "is a file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_no_notes_folder_is_refused_with_its_reason(typed, said):
    with pytest.raises(RequestError, match=said):
        notes_folder(typed)


def test_obsidians_vaults_are_found_and_a_strange_file_does_no_harm(mine):
    file = platformdirs.user_config_path("obsidian", False, roaming=True) / "obsidian.json"
    vaults = {"a": {"path": str(mine / "Uni")}, "b": {"path": str(mine / "Deleted")}}
    write(file, json.dumps({"vaults": vaults}))
    assert [each.name for each in obsidian_vaults()] == ["Uni"]
    for strange in ("{", "[]", '{"vaults": {"a": {"path": 1}}}'):
        write(file, strange)
        assert obsidian_vaults() == []
