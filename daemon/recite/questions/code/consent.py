"""Whose code may be run."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from recite.core.config import Config
from recite.core.question import AGENT, BUILTIN, IMPORT
from recite.notes.note import Folder
from recite.storage.question import Draft
from recite.storage.unconfirmed import Unconfirmed


def runs_code(config: Config, folder: Folder, path: str) -> bool:
    return config.subject(folder.subject_of(path)).run_code


def how_to_turn_on(folder: Folder, path: str) -> str:
    subject = folder.subject_of(path)
    return f'Set run_code = true under [subjects."{subject}"] in config.toml, or in Settings.'


@dataclass(frozen=True)
class Consent:
    config: Callable[[], Config]
    courses: Path
    """Where imported notes lie."""
    unconfirmed: Unconfirmed

    def is_foreign(self, draft: Draft) -> bool:
        """The code in an imported note is a stranger's too, whichever writer found it."""
        root = draft.fact.note.folder.root
        is_imported = root.resolve().is_relative_to(self.courses.resolve())
        return draft.source in {AGENT, IMPORT} or (draft.source == BUILTIN and is_imported)
