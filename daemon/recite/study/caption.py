"""The subject and headings that are shown above a question."""

from recite.grading.keys import secrets
from recite.grounding.spoilers import gives_away
from recite.notes.note import Fact
from recite.store.bank import Question, QuestionType


def caption_of(question: Question, fact: Fact) -> list[str]:
    headings = fact.passage.headings
    places = [fact.note.folder.subject_of(fact.note.path), *headings[:1], *headings[-1:]]
    return [place for place in dict.fromkeys(places) if not _tells(place, question)]


def _tells(place: str, question: Question) -> bool:
    # A heading that a statement names would vouch for it, as its absence would for a false one.
    vouches = question.type is QuestionType.TRUE_FALSE and gives_away(question.text, place)
    return vouches or any(gives_away(place, secret) for secret in secrets(question))
