"""Adding and removing notes folders."""

from dataclasses import dataclass
from pathlib import Path

from recite.core.config import LiveConfig, save_folders
from recite.core.errors import RequestError
from recite.notes.sample import following, install_sample
from recite.notes.survey import why_too_broad
from recite.server.jobs.indexer import Indexer
from recite.study.planning.moves import MoveFollower
from recite.system.folder_browser import notes_folder
from recite.system.paths import Home


@dataclass(frozen=True)
class FolderChooser:
    """Changes which folders are followed. A path of None stands for the sample."""

    home: Home
    config: LiveConfig
    indexer: Indexer
    moves: MoveFollower

    def follow(self, path: str | None, *, confirmed: bool) -> None:
        sample, folders = self.home.sample, self.config().notes.folders
        chosen = install_sample(sample) if path is None else notes_folder(path)
        if not (confirmed or chosen in folders) and (cause := why_too_broad(chosen.resolve())):
            raise RequestError(
                cause, "Pick it in the folder chooser, to see what would be read and to confirm it."
            )
        self._save(following(folders, [chosen], sample))
        self.moves.recognise_folders()

    def forget(self, path: str | None) -> None:
        gone = Path(path or self.home.sample)
        self._save([each for each in self.config().notes.folders if each != gone])

    def _save(self, folders: list[Path]) -> None:
        save_folders(self.home.config_file, folders)
        self.indexer.hint(None)
