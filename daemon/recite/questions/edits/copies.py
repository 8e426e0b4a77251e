"""Asking a fact where it is studied, when it also stands in a note that is not."""

from collections.abc import Callable

from recite.core.config import Config
from recite.core.note import Fact
from recite.core.question import Question
from recite.notes.folders import is_studied
from recite.notes.loader import NoteLoader
from recite.questions.edits.following import as_grown
from recite.questions.headings import has_lost_its_subject
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue


def move_to_studied_copies(
    loader: NoteLoader,
    bank: Bank,
    catalogue: Catalogue,
    config: Config,
    still_holds: Callable[[Question, Fact], bool],
) -> None:
    """A question on an archived or search-only note goes to a studied copy, with its history."""
    if not (config.notes.search_only or any(each.archived for each in config.subjects.values())):
        return
    for question_id, copy in catalogue.copied_questions():
        if copy.is_unreachable or not is_studied(config, copy.folder, copy.path):
            continue
        question = bank.get(question_id)
        if is_studied(config, question.folder, question.citation.path):
            continue
        note = loader.try_read(copy.folder, copy.path)
        for fact in note.find(question.fingerprint) if note else ():
            means_less = has_lost_its_subject(question, fact) or as_grown(question, fact)
            if not means_less and still_holds(question, fact):
                bank.anchor(question, fact)
                break
