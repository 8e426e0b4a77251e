from dataclasses import replace
from pathlib import Path

import pytest

from recite.core.schemas.desktop import IconState, TrayStatus
from recite.core.schemas.status import FolderStatus
from recite_tray import artwork
from recite_tray.actions import OpenFolder, SetPaused
from recite_tray.menu import menu_for
from recite_tray.status import NOT_RUNNING

BIOLOGY, PHYSICS = (
    FolderStatus("Biology", Path("/notes/b"), True, False, False),
    FolderStatus("Physics", Path("/notes/p"), True, False, False),
)
USUAL = TrayStatus(IconState.DUE, "3 due", due=3, snooze_minutes=30, folders=(BIOLOGY,))


def entries(status):
    return {entry.label: entry.action for entry in menu_for(status) if entry}


def test_the_menu_leads_with_the_due_count():
    assert list(entries(USUAL)) == [
        "Quiz now (3 due)",
        "Digest",
        "Snooze for 30 minutes",
        "Pause",
        "Status",
        "Open notes folder",
        "Quit",
    ]


def test_without_a_daemon_the_menu_claims_nothing():
    assert list(entries(NOT_RUNNING)) == [
        "Quiz now",
        "Digest",
        "Snooze",
        "Pause",
        "Status",
        "Quit",
    ]


def test_pause_becomes_resume():
    assert entries(USUAL)["Pause"] == SetPaused(True)
    assert entries(replace(USUAL, paused=True))["Resume"] == SetPaused(False)


def test_several_folders_are_each_named():
    offered = entries(replace(USUAL, folders=(BIOLOGY, PHYSICS)))
    assert offered["Open “Biology”"] == OpenFolder(BIOLOGY.path)
    assert offered["Open “Physics”"] == OpenFolder(PHYSICS.path)


@pytest.mark.parametrize(
    ("minutes", "words"), [(1, "1 minute"), (60, "1 hour"), (90, "90 minutes"), (120, "2 hours")]
)
def test_snooze_says_for_how_long(minutes, words):
    assert f"Snooze for {words}" in entries(replace(USUAL, snooze_minutes=minutes))


def test_every_state_has_its_own_look():
    assert len({artwork.icon(state, 16).tobytes() for state in IconState}) == len(IconState)
