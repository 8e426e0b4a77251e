"""Whether the bank has a question already."""

from recite.grading import exact
from recite.grading.forms import same_answer
from recite.grading.grader import OwnText
from recite.grading.keys import recalled
from recite.grading.verdict import Key, Verdict
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import coverage, is_number, terms, words
from recite.notes.library import Library
from recite.questions.borrowing import have_other_subjects
from recite.questions.code.sameness import is_same_code
from recite.questions.locating import is_same_text
from recite.store.bank import BUILTIN, Draft, Question, QuestionType, State

# The share of its terms that a sentence or a question has in common with a retelling of it.
_RETOLD = 0.75


def stands_in_the_way(question: Question, draft: Draft, library: Library) -> bool:
    """A question whose fact has been edited must not keep its successor out."""
    if question.state is State.DISCARDED:
        return question.replaced_by is None
    if question.fingerprint == draft.fact.fingerprint:
        return question.state is not State.STALE
    if question.state in {State.STALE, State.ORPHANED}:
        return False
    if question.answer == draft.answer and is_same_text(question.sentence, draft.fact.text):
        return True  # it is about to follow the edit
    note = library.try_read(question.folder, question.citation.path)
    return bool(note and note.find(question.fingerprint))


def repeats(draft: Draft, question: Question) -> bool:
    """The same fact with the same key, or the same words with a key that is not at odds.

    Keys that are at odds are both let in, so that the student is told of the contradiction.
    """
    if draft.type.is_code or question.type.is_code:
        return is_same_code(draft, question)
    if have_other_subjects(draft, question):
        return False
    if _rewords_a_discarded_one(draft, question):
        return True
    if words(draft.text) == words(question.text):
        return _on_one_fact(draft, question) or not _at_odds(draft, question)
    if _on_one_fact(draft, question):
        # Its other forms are no new questions, and none may bring a discarded one back.
        is_strict = draft.source == BUILTIN or question.state is State.DISCARDED
        return (asks_the_same_fact if is_strict else _has_the_same_key)(draft, question)
    texts = (draft.fact.text, question.sentence), (draft.text, question.text)
    is_retold = any(_alike(*pair) for pair in texts)
    return is_retold and same_answer(draft.answer, question.answer)


def asks_the_same_fact(draft: Draft, question: Question) -> bool:
    """Of two on one sentence: whether they share a key, or each is the other turned round."""
    return _has_the_same_key(draft, question) or (
        _shows_the_key(draft, question) and _shows_the_key(question, draft)
    )


def _rewords_a_discarded_one(draft: Draft, question: Question) -> bool:
    """Its sentence has been rewritten in place, and still gives the same key."""
    was, now = question.citation, draft.fact.citation
    return (
        question.state is State.DISCARDED
        and question.lost is State.STALE
        and (was.path, was.heading) == (now.path, now.heading)
        and same_answer(draft.answer, question.answer)
    )


def _on_one_fact(draft: Draft, question: Question) -> bool:
    ours, theirs = set(draft.fact.fingerprint.split()), set(question.fingerprint.split())
    return ours <= theirs or theirs <= ours or is_same_text(question.sentence, draft.fact.text)


def _has_the_same_key(draft: Draft, question: Question) -> bool:
    ours, theirs = recalled(draft), recalled(question)
    if not (ours and theirs):
        return ours == theirs
    is_much_the_same = max(coverage(ours, by=theirs), coverage(theirs, by=ours)) > 1 / 2
    return (
        same_answer(ours, theirs)
        or is_same_text(ours, theirs)
        or (is_much_the_same and _figures(ours) == _figures(theirs))
    )


def _shows_the_key(one: Draft | Question, other: Draft | Question) -> bool:
    return other.type is QuestionType.TRUE_FALSE or gives_away(one.text, other.answer)


def _at_odds(draft: Draft, question: Question) -> bool:
    if draft.type is QuestionType.TRUE_FALSE:
        return bool(recalled(draft)) != bool(recalled(question))
    key = Key(question.text, question.answer, f"{question.sentence} {draft.fact.text}")
    finding = exact.judge(key, draft.answer, OwnText(key))
    return finding is not None and finding.verdict in {Verdict.INCORRECT, Verdict.PARTIAL}


def _alike(one: str, other: str) -> bool:
    shared = min(coverage(one, by=other), coverage(other, by=one))
    return shared >= _RETOLD and _figures(one) == _figures(other)


def _figures(text: str) -> set[str]:
    return set(filter(is_number, terms(text)))
