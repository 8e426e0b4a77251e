"""Opening a note by the names that a citation gives it."""

from collections.abc import Callable
from dataclasses import dataclass

from recite.core.errors import RequestError
from recite.core.note import Folder, Note
from recite.notes.loader import NoteLoader
from recite.storage.catalogue import Catalogue


@dataclass(frozen=True)
class IndexedNotes:
    """The notes in the catalogue.

    A path is only ever compared with the catalogue's, so none can reach a file that is outside or
    ignored.
    """

    loader: NoteLoader
    catalogue: Catalogue
    folders: Callable[[], list[Folder]]

    def folder(self, name: str) -> Folder:
        for folder in self.folders():
            if folder.name == name:
                return folder
        raise RequestError(f"{name} is not one of your notes folders.", "Add it in Settings.")

    def read(self, folder_name: str, path: str) -> Note:
        """As the file stands now."""
        folder = self.folder(folder_name)
        if not any(record.path == path for record in self.catalogue.below(folder, path)):
            raise RequestError(
                f"There is no note {path} in {folder_name}.",
                "If it has moved, look for it in Notes.",
            )
        return self.loader.read(folder, path)

    def as_indexed(self, folder_name: str, path: str) -> Note | None:
        """None unless the content is what was indexed, so a skipped file is never given out."""
        folders = (each for each in self.folders() if each.name == folder_name)
        for record in (each for folder in folders for each in self.catalogue.below(folder, path)):
            if record.path == path and record.digest:
                note = self.loader.try_read(record.folder, record.path)
                return note if note and note.digest == record.digest else None
        return None
