"""The topics of each subject."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from recite.index.search import Search
from recite.notes.note import Folder
from recite.store.bank import Question


@dataclass(frozen=True, order=True)
class Topic:
    subject: str
    name: str


@dataclass(frozen=True)
class Topics:
    search: Search

    def all(self) -> list[Topic]:
        """With or without questions."""
        records = (each for each in self.search.catalogue.records() if each.digest)
        return sorted({_topic(each.folder, each.path) for each in records})

    def of(self, question: Question) -> Topic:
        return _topic(question.folder, question.citation.path)

    def passages(self, topic: Topic) -> set[str]:
        """Their keys."""
        catalogue = self.search.catalogue
        return catalogue.keys_of(
            r for r in catalogue.records() if _topic(r.folder, r.path) == topic
        )


def _topic(folder: Folder, path: str) -> Topic:
    return Topic(folder.subject_of(path), PurePosixPath(path).stem)
