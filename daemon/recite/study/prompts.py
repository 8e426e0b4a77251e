"""A question as the student is shown it, under a subject and headings that give nothing away."""

from recite.core.note import Fact
from recite.core.question import Question, QuestionType
from recite.core.schemas.quiz import Prompt
from recite.grading.choosing import labels
from recite.grading.keys import secrets
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import coverage
from recite.questions.finders import AFTER_A_TOPIC
from recite.questions.finders.line import title


def bare_prompt(question: Question) -> Prompt:
    """The question without what only its note can give."""
    choices = dict(zip(labels(question.choices), question.choices, strict=True))
    return Prompt(question.id, question.type, question.text, choices, [], None, None)


def caption_of(question: Question, fact: Fact) -> list[str]:
    headings = fact.passage.headings
    places = [fact.note.folder.subject_of(fact.note.path), *headings[:1], *headings[-1:]]
    topic, has_one, _ = question.text.rpartition(AFTER_A_TOPIC)
    unsaid = (
        each
        for each in dict.fromkeys(places)
        if not (has_one and each != places[0] and coverage(title(each), topic) == 1)
    )
    return [place for place in unsaid if not _tells(place, question)]


def _tells(place: str, question: Question) -> bool:
    # A heading that a statement names would vouch for it, as its absence would for a false one.
    vouches = question.type is QuestionType.TRUE_FALSE and gives_away(question.text, place)
    return vouches or any(
        gives_away(place, told)
        for secret in secrets(question)
        for told in (secret, _telling_part(secret, question))
        if told
    )


def _telling_part(secret: str, question: Question) -> str:
    """Of a term of two words, the one that the question lacks, or else the one that narrows."""
    unshown = [word for word in secret.split() if not gives_away(question.text, word)]
    return unshown[0] if unshown and len(secret.split()) == 2 else ""
