"""A question's key and hint, given the wordings that the student has marked right or wrong."""

from dataclasses import replace

from recite.core.note import Fact
from recite.core.question import Question
from recite.core.verdict import AnswerKey, NotesLookup
from recite.grading.exact import variants
from recite.grading.keys import key_to, secrets
from recite.notes.text.spoilers import gives_away
from recite.storage.progress import Progress


def key_with_own_words(question: Question, fact: Fact, progress: Progress) -> AnswerKey:
    """They come from the log, so undoing a mark forgets its wording."""
    marks = {
        each.answer: each.recalled
        for each in progress.reviews_of(question.id)
        if each.judge == "student" and each.answer and each.key == question.answer
    }
    return replace(
        key_to(question, fact),
        accepted=tuple(wording for wording, right in marks.items() if right),
        rejected=tuple(wording for wording, right in marks.items() if not right),
    )


def safe_hint(
    hint: str | None, question: Question, key: AnswerKey, notes: NotesLookup
) -> str | None:
    """Checked again, since the notes and the student may have added ways to say the key."""
    if not hint or key.is_code:
        return hint
    spellings = secrets(question)
    if not key.statement:
        spellings += [*key.accepted, *variants(key, notes)]
    return None if any(gives_away(hint, each) for each in spellings) else hint
