"""Whether two questions ask the same thing, and have keys that cannot both be right."""

from recite.grounding.terms import coverage, is_number, stems, terms, words
from recite.grounding.vocabulary import ARTICLES, NEGATIONS
from recite.questions.contradictions.rules import share_a_topic
from recite.store.bank import BLANK, Question, QuestionType
from recite.store.claims import Claim

# Longer keys from two places may be two ways of putting one thing, with no word in common.
_LONGEST_NAME = 2


def keys_conflict(one: Question, other: Question) -> bool:
    is_one_fact = one.fingerprint == other.fingerprint
    if _asked(one) != _asked(other) or not (is_one_fact or _are_on_one_topic(one, other)):
        return False
    if one.type is QuestionType.TRUE_FALSE:
        return words(one.answer)[:1] != words(other.answer)[:1]
    keys = one.answer, other.answer
    if one.answer in other.wordings or other.answer in one.wordings:
        return False
    are_names = all(len(terms(key)) <= _LONGEST_NAME for key in keys)
    ours, theirs = ({w for w in words(key) if is_number(w) or w in NEGATIONS} for key in keys)
    if (ours - theirs and theirs - ours) or (ours ^ theirs) & NEGATIONS:
        return is_one_fact or are_names or coverage(*keys) > 1 / 2
    has_one_answer = QuestionType.EXPLAIN not in (one.type, other.type)
    return has_one_answer and (is_one_fact or are_names) and not coverage(*keys)


def _asked(question: Question) -> tuple[bool, list[str]]:
    text = question.text.replace(BLANK, "what").lower().replace("which", "what")
    said = [word for word in stems(text) if word not in ARTICLES]
    return question.type is QuestionType.TRUE_FALSE, said


def _are_on_one_topic(one: Question, other: Question) -> bool:
    """A question is shown with its subject and heading, which may be all that tells two apart."""
    subjects = {each.folder.subject_of(each.citation.path) for each in (one, other)}
    paths = [one.citation.path, other.citation.path]
    claims = (
        Claim(paths.index(path), each.fingerprint, each.sentence, _headings(each))
        for path, each in zip(paths, (one, other), strict=True)
    )
    return len(subjects) == 1 and share_a_topic(*claims)


def _headings(question: Question) -> tuple[str, ...]:
    return tuple((question.citation.heading or "").split(" › "))
