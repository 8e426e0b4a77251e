"""Whether two questions ask the same thing, and have keys that cannot both be right."""

from dataclasses import replace

from recite.core.question import BLANK, Question, QuestionType
from recite.core.verdict import AnswerKey
from recite.grading import exact
from recite.grading.findings import passes
from recite.grading.grader import TextAsNotes
from recite.models.encoders import Infer
from recite.notes.text.terms import is_number, stems, terms, words
from recite.notes.text.vocabulary import ARTICLES
from recite.questions.contradictions.claims import may_share_a_subject, names_in
from recite.questions.contradictions.differences import difference
from recite.questions.contradictions.entailment import FOLLOWS, contradict
from recite.storage.claims import Claim

# Longer keys may be two ways of putting one thing, with no word in common.
_LONGEST_NAME = 3


def keys_conflict(one: Question, other: Question, infer: Infer) -> bool | None:
    """None while the entailment model is not to be had."""
    if _asked(one) != _asked(other) or not _have_other_keys(one, other):
        return False
    ours, theirs = _cited(one, note=0), _cited(other, note=int(_file(one) != _file(other)))
    answers = replace(ours, text=_answered(one)), replace(theirs, text=_answered(other))
    if one.fingerprint == other.fingerprint:
        if (found := infer([(one.sentence, each.text) for each in answers])) is None:
            return None
        are_both_stated = all(each.follows >= FOLLOWS for each in found)
        return not are_both_stated and contradict(*answers, infer)
    return (
        _stand_under_one_heading(one, other)
        and not _are_two_senses(one, other)
        and may_share_a_subject(*answers)
        and contradict(*answers, infer)
        and contradict(ours, theirs, infer)
    )


def _asked(question: Question) -> tuple[bool, list[str]]:
    text = question.text.replace(BLANK, "what").lower().replace("which", "what")
    said = [word for word in stems(text) if word not in ARTICLES]
    return question.type is QuestionType.TRUE_FALSE, said


def _have_other_keys(one: Question, other: Question) -> bool:
    """Two sets of points on one topic add to each other, as do two explanations."""
    if one.type is QuestionType.TRUE_FALSE:
        return words(one.answer)[:1] != words(other.answer)[:1]
    if any(each.type is QuestionType.LIST or each.points[1:] for each in (one, other)):
        return False
    if _accepts(one, other.answer) or _accepts(other, one.answer):
        return False
    are_names = all(len(terms(each.answer)) <= _LONGEST_NAME for each in (one, other))
    return are_names or difference(_answered(one), _answered(other)) is not None


def _accepts(question: Question, answer: str) -> bool:
    key = AnswerKey(question.text, question.answer, question.sentence)
    return answer in question.wordings or passes(exact.judge(key, answer, TextAsNotes(key)))


def _stand_under_one_heading(one: Question, other: Question) -> bool:
    """A question is shown with its subject and heading, which may be all that tells two apart."""
    subjects = {each.folder.subject_of(each.citation.path) for each in (one, other)}
    nearest = {tuple(terms(line)) for each in (one, other) for line in _headings(each)[-1:]}
    return len(subjects) == 1 and len(nearest) <= 1


def _are_two_senses(one: Question, other: Question) -> bool:
    """Like "banco: bank" and "banco: bench". A word may mean several things."""
    ours, theirs = set(terms(one.answer)), set(terms(other.answer))
    glossed = set(terms(f"{one.sentence} {other.sentence}")) - ours - theirs
    return len(glossed) == 1 and ours.isdisjoint(theirs) and not any(map(is_number, ours | theirs))


def _answered(question: Question) -> str:
    if BLANK in question.text:
        return question.text.replace(BLANK, question.answer, 1)
    return f"{question.text} {question.answer}"


def _cited(question: Question, note: int) -> Claim:
    above = [*names_in(question.citation.path), *_headings(question), question.setting]
    return Claim(note, question.fingerprint, question.sentence, tuple(filter(None, above)))


def _file(question: Question) -> tuple[str, str]:
    return question.citation.folder, question.citation.path


def _headings(question: Question) -> list[str]:
    return question.citation.heading.split(" › ") if question.citation.heading else []
