import os
from pathlib import Path

import pytest

from recite.notes.survey import SurveyedPlace, survey, why_too_broad
from tests.support import write


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    """The student's home folder."""
    folder = tmp_path.resolve() / "users" / "me"
    for name in ("diary.md", "Uni/bio/a.md", "Uni/b.pdf", "Uni/c.doc", "Music/a.mp3", ".ssh/a.txt"):
        write(folder / name, "text")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def test_a_home_what_holds_it_and_a_drive_are_too_broad(mine, monkeypatch):
    assert "is your home" in why_too_broad(mine)
    assert "holds your home" in why_too_broad(mine.parent)
    assert "whole drive" in why_too_broad(Path(mine.anchor))
    assert survey(mine / "Uni") is None
    monkeypatch.setattr(os.path, "ismount", lambda path: path == mine / "Uni")
    assert "whole drive" in why_too_broad(mine / "Uni")


def test_a_survey_counts_what_would_be_read_in_each_subfolder(mine):
    assert survey(mine, seconds=600).places == [
        SurveyedPlace("", 1, True, ["diary.md"]),
        SurveyedPlace("Uni", 2, True, ["b.pdf", "bio/a.md"]),
    ]


def test_a_survey_that_runs_out_of_time_says_so(mine):
    assert survey(mine, seconds=0).places[1] == SurveyedPlace("Uni", 1, False, ["b.pdf"])


def test_start_refuses_a_home_folder_without_a_terminal_until_it_is_confirmed(recite, mine):
    before = recite.home.config_file.read_text(encoding="utf-8")
    said = recite.run("start", mine, code=1, typed="y\n").stderr
    assert "diary.md" in said
    assert "--yes" in said
    assert recite.home.config_file.read_text(encoding="utf-8") == before
    assert not recite.json("status")["running"]
