"""Whose code may be run."""

from pathlib import Path

from recite.core.config import Config
from recite.core.note import Folder
from recite.core.question import AGENT, BUILTIN, IMPORT, Draft


def runs_code(config: Config, folder: Folder, path: str) -> bool:
    return config.subject(folder.subject_of(path)).run_code


def how_to_turn_on(folder: Folder, path: str) -> str:
    subject = folder.subject_of(path)
    return f'Set run_code = true under [subjects."{subject}"] in config.toml, or in Settings.'


def is_from_outside(draft: Draft, courses: Path) -> bool:
    """Whether its code is a stranger's, as that in an imported note is, whoever found it."""
    is_imported = draft.fact.note.folder.root.resolve().is_relative_to(courses.resolve())
    return draft.source in {AGENT, IMPORT} or (draft.source == BUILTIN and is_imported)
