"""Whether the bank has a question already."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from rapidfuzz.distance import Prefix

from recite.core.config import Config
from recite.core.note import Fact
from recite.core.question import (
    AGENT,
    BUILTIN,
    BY_THE_STUDENT,
    IMPORT,
    Draft,
    Question,
    QuestionType,
    State,
)
from recite.core.verdict import AnswerKey, Verdict
from recite.grading import exact
from recite.grading.grader import TextAsNotes
from recite.grading.keys import items_of, recalled
from recite.notes.folders import is_studied
from recite.notes.loader import NoteLoader
from recite.notes.text.forms import same_answer
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import coverage, is_number, terms, words
from recite.questions.code.drafts import is_same_code
from recite.questions.finders import FactShape, QuestionCandidate, candidates_at
from recite.questions.headings import have_other_subjects
from recite.questions.locating import is_same_text
from recite.storage.bank import Bank

# The share of its terms that a sentence or a question has in common with a retelling of it.
_RETOLD = 0.75
# "ATP" is the key "a molecule called ATP", but only a word of any longer one.
_FULLER = 3
_LONGEST_NAME = 4
_ROOT = 4  # letters: "dense" and "density" have different stems
_TOPIC = re.compile(r".*(?: [—–›]|:) ", re.DOTALL)


@dataclass(frozen=True)
class DuplicateFinder:
    """Finds the banked questions that a draft repeats, or would take the place of."""

    bank: Bank
    loader: NoteLoader
    config: Callable[[], Config]
    is_untouched: Callable[[int], bool]
    """Whether the student has neither been asked nor edited the question with this id."""

    def find(
        self, draft: Draft, revised: Question | None = None
    ) -> tuple[list[Question], list[Question]]:
        """The questions that keep the draft out, and those that it replaces if none does."""
        others = [
            each
            for each in self.bank.resembling(draft)
            if not (revised and each.id == revised.id)
            and self._counts(each, draft)
            and not _is_a_sibling_card(each, draft)
            and not self._is_left_behind(each, draft)
        ]
        repeated = [each for each in others if repeats(draft, each)]
        if revised:
            replaced = [each for each in repeated if self._has_stood_in(each, revised)]
        else:  # of several on its sentence, one that it only turns round stays if another goes
            weaker = [each for each in others if self._is_weaker(each, draft)]
            replaced = [each for each in weaker if each in repeated] or weaker[:1]
        return [each for each in repeated if each not in replaced], replaced

    def with_its_code(self, draft: Draft) -> Question | None:
        """A banked question with this draft's code, wherever it is studied."""
        others = (each for each in self.bank.resembling(draft) if self._counts(each, draft))
        return next((each for each in others if repeats(draft, each)), None)

    def _counts(self, question: Question, draft: Draft) -> bool:
        """Neither a discarded question nor one whose fact was edited keeps its replacement out."""
        if question.state is State.DISCARDED:
            return question.replaced_by is None and not _is_a_replacement(draft, question)
        if question.fingerprint == draft.fact.fingerprint:
            return question.state is not State.STALE
        if question.state in {State.STALE, State.ORPHANED}:
            return False
        if question.answer == draft.answer and is_same_text(question.sentence, draft.fact.text):
            return True  # it is about to follow the edit
        note = self.loader.try_read(question.folder, question.citation.path)
        return bool(note and note.find(question.fingerprint))

    def _is_left_behind(self, question: Question, draft: Draft) -> bool:
        """Whether a question is on a note that is not studied, and so keeps no new one out.

        One on the very same text goes over to the copy instead, and a discarded one stays refused.
        """
        note, config = draft.fact.note, self.config()
        return (
            question.state is State.ACTIVE
            and question.fingerprint != draft.fact.fingerprint
            and is_studied(config, note.folder, note.path)
            and not is_studied(config, question.folder, question.citation.path)
        )

    def _is_weaker(self, question: Question, draft: Draft) -> bool:
        """A model's question takes the place of a built-in one that the student has not met."""
        return (
            question.source == BUILTIN
            and not (question.type.is_code or draft.type.is_code)
            and draft.source not in {BUILTIN, IMPORT, *BY_THE_STUDENT}
            and question.fingerprint == draft.fact.fingerprint
            and _asks_the_same_fact(draft, question)
            and not _cards_at(draft.fact)
            and self._is_replaceable(question)
        )

    def _has_stood_in(self, question: Question, revised: Question) -> bool:
        """A question with a history replaces a successor that the student has not met."""
        return bool(revised.lost) and question.id > revised.id and self._is_replaceable(question)

    def _is_replaceable(self, question: Question) -> bool:
        return question.state is State.ACTIVE and self.is_untouched(question.id)


def repeats(draft: Draft, question: Question) -> bool:
    """The same fact with the same key, or the same words with a key that is not at odds.

    Keys that are at odds are both let in, so that the student is told of the contradiction.
    """
    if draft.type.is_code or question.type.is_code:
        return is_same_code(draft, question)
    if not _is_nested(draft, question) and have_other_subjects(draft, question):
        return False
    if _rewords_a_discarded_one(draft, question):
        return True
    if words(draft.text) == words(question.text):
        return _on_one_fact(draft, question) or not _at_odds(draft, question)
    if _on_one_fact(draft, question):
        # Its other forms are no new questions, and none may bring a discarded one back.
        is_strict = draft.source == BUILTIN or question.state is State.DISCARDED
        return (_asks_the_same_fact if is_strict else _has_the_same_key)(draft, question)
    texts = (draft.fact.text, question.sentence), _less_their_topic(draft.text, question.text)
    return (
        same_answer(draft.answer, question.answer)
        and any(_alike(*pair) for pair in texts)
        and not _name_other_things(draft, question)
    )


def _asks_the_same_fact(draft: Draft, question: Question) -> bool:
    """Of two on one sentence: whether they share a key, or each is the other turned round."""
    return _has_the_same_key(draft, question) or (
        _shows_the_key(draft, question) and _shows_the_key(question, draft)
    )


def _is_a_sibling_card(question: Question, draft: Draft) -> bool:
    """A two-way card, or a cloze with several gaps, is several questions on purpose."""
    if question.fingerprint != draft.fact.fingerprint or question.answer == draft.answer:
        return False
    cards = _cards_at(draft.fact)
    is_a_card = any(each.is_worded_as(draft) for each in cards)
    return is_a_card and any(each.key == question.answer for each in cards)


def _cards_at(fact: Fact) -> list[QuestionCandidate]:
    return [each for each in candidates_at(fact) if each.shape is FactShape.PAIR]


def _is_a_replacement(draft: Draft, discarded: Question) -> bool:
    """The student may write anything in its place, and their agent anything but the very same."""
    if draft.source != AGENT:
        return draft.source in BY_THE_STUDENT
    said = [words(f"{each.text} {each.answer}") for each in (draft, discarded)]
    return not draft.type.is_code and said[0] != said[1]


def _rewords_a_discarded_one(draft: Draft, question: Question) -> bool:
    """Its sentence has been rewritten in place, and still gives the same key."""
    was, now = question.citation, draft.fact.citation
    return (
        question.state is State.DISCARDED
        and question.lost is State.STALE
        and (was.path, was.heading) == (now.path, now.heading)
        and same_answer(draft.answer, question.answer)
    )


def _sentences(each: Draft | Question) -> set[str]:
    return set((each.fact if isinstance(each, Draft) else each).fingerprint.split())


def _is_nested(draft: Draft, question: Question) -> bool:
    """Whether they cite some of the same sentences, as a list and one of its items do."""
    ours, theirs = _sentences(draft), _sentences(question)
    return ours != theirs and not ours.isdisjoint(theirs)


def _on_one_fact(draft: Draft, question: Question) -> bool:
    shared = _sentences(draft) & _sentences(question)
    return bool(shared) or is_same_text(question.sentence, draft.fact.text)


def _has_the_same_key(draft: Draft, question: Question) -> bool:
    """Of two on one fact. One key may well answer two questions, if the lines give it twice."""
    ours, theirs = recalled(draft), recalled(question)
    lines = max(draft.fact.text, question.sentence, key=len)
    is_contrasted = _ask_other_parts(draft, question, lines)
    if not (ours and theirs):
        return ours == theirs and not is_contrasted
    if same_answer(ours, theirs) or is_same_text(ours, theirs):
        return not (is_contrasted and _times_in(lines, ours) > 1)
    if _figures(ours) != _figures(theirs) or _is_one_part(draft, question):
        return False
    if is_contrasted and _own_terms(ours, theirs, lines) and _own_terms(theirs, ours, lines):
        return False
    if not is_contrasted and _explain_alike(draft, question, lines):
        return True
    shorter, longer = sorted((ours, theirs), key=lambda key: len(terms(key)))
    is_as_full = len(terms(longer)) <= _FULLER * len(terms(shorter))
    return is_as_full and coverage(shorter, by=longer) > 1 / 2


def _explain_alike(draft: Draft, question: Question, lines: str) -> bool:
    """Two explanations of the same lines, one of them in free words that touch on the other's."""
    keys = draft.answer, question.answer
    asked = set(terms(f"{draft.text} {question.text}"))
    ours, theirs = ({term[:_ROOT] for term in terms(key) if term not in asked} for key in keys)
    return (
        draft.type is question.type is QuestionType.EXPLAIN
        and _sentences(draft) == _sentences(question)
        and min(coverage(key, by=lines) for key in keys) < _RETOLD
        and not ours.isdisjoint(theirs)
    )


def _is_one_part(draft: Draft, question: Question) -> bool:
    """Whether one key has several items or points, and the other no more than half of them."""
    for whole, other in (draft, question), (question, draft):
        parts = [set(terms(each)) for each in max(whole.points, items_of(whole.answer), key=len)]
        counts = Counter(term for part in parts for term in part)
        telling = {term for term in terms(other.answer) if counts[term] == 1}
        is_listed = whole.type is QuestionType.LIST or _is_nested(draft, question)
        if is_listed and 2 * sum(bool(part & telling) for part in parts) <= len(parts) > 1:
            return True
    return False


def _ask_other_parts(draft: Draft, question: Question, lines: str) -> bool:
    """Whether each question names something in the lines that the other does not."""
    ours, theirs = _less_their_topic(draft.text, question.text)
    return bool(_own_terms(ours, question.text, lines) and _own_terms(theirs, draft.text, lines))


def _name_other_things(draft: Draft, question: Question) -> bool:
    """Of two on different facts: whether each names something that only its own fact has."""
    ours = _own_terms(draft.text, f"{question.text} {question.sentence}", draft.fact.text)
    theirs = _own_terms(question.text, f"{draft.text} {draft.fact.text}", question.sentence)
    return bool(ours and theirs)


def _own_terms(text: str, other: str, lines: str) -> set[str]:
    """The terms that a text takes from the lines, and another text lacks."""
    return set(terms(text)).intersection(terms(lines)).difference(terms(other))


def _times_in(lines: str, key: str) -> int:
    said, wanted = words(lines), words(key)
    return sum(said[at : at + len(wanted)] == wanted for at in range(len(said)))


def _less_their_topic(one: str, other: str) -> tuple[str, str]:
    """Without an opening that they share, such as "DNS › Records — "."""
    topic = _TOPIC.match(one[: Prefix.similarity(one, other)])
    start = topic.end() if topic else 0
    return one[start:], other[start:]


def _shows_the_key(one: Draft | Question, other: Draft | Question) -> bool:
    if other.type is QuestionType.TRUE_FALSE:
        return _sentences(one) == _sentences(other)
    return gives_away(one.text, other.answer)


def _at_odds(draft: Draft, question: Question) -> bool:
    if draft.type is QuestionType.TRUE_FALSE:
        return bool(recalled(draft)) != bool(recalled(question))
    key = AnswerKey(question.text, question.answer, f"{question.sentence} {draft.fact.text}")
    if finding := exact.judge(key, draft.answer, TextAsNotes(key)):
        return finding.verdict in {Verdict.INCORRECT, Verdict.PARTIAL}
    # The exact checks leave two names to a model. Here, each having a word of its own will do.
    ours, theirs = set(terms(draft.answer)), set(terms(question.answer))
    return bool(ours - theirs and theirs - ours) and max(len(ours), len(theirs)) <= _LONGEST_NAME


def _alike(one: str, other: str) -> bool:
    shared = min(coverage(one, by=other), coverage(other, by=one))
    return shared >= _RETOLD and _figures(one) == _figures(other)


def _figures(text: str) -> set[str]:
    return set(filter(is_number, terms(text)))
