"""What becomes of a question when its note changes, and the rules that need no file or model."""

from collections.abc import Sequence
from dataclasses import dataclass

from recite.core.question import BUILTIN, OWN, State
from recite.notes.note import Fact
from recite.notes.text.grammar import is_person
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import coverage
from recite.questions.code.sameness import is_same_code
from recite.questions.finders.line import NoteLine
from recite.questions.finders.own_questions import own_cards
from recite.storage.question import Question


@dataclass(frozen=True)
class Kept:
    question: Question
    fact: Fact
    respelt: Question

    @property
    def has_arrived(self) -> bool:
        """Whether it was on other words until now, or on none."""
        return origin(self.question) != (self.fact.fingerprint, False)


@dataclass(frozen=True)
class Changed:
    question: Question
    fact: Fact
    likeness: float = 100


@dataclass(frozen=True)
class Gone:
    question: Question


Fate = Kept | Changed | Gone


def one_to_an_edit(fates: Sequence[Fate]) -> list[Fate]:
    """If one sentence is deleted as its neighbour is edited, the edit belongs to the likelier."""
    best: dict[str, float] = {}
    for fate in fates:
        if not isinstance(fate, Gone) and not fate.question.lost:
            likeness = fate.likeness if isinstance(fate, Changed) else 100
            best[fate.fact.fingerprint] = max(likeness, best.get(fate.fact.fingerprint, 0))
    return [
        Gone(fate.question)
        if isinstance(fate, Changed)
        and fate.question.lost is not State.STALE
        and fate.likeness < best.get(fate.fact.fingerprint, 0)
        else fate
        for fate in fates
    ]


def as_grown(question: Question, fact: Fact) -> Fact | None:
    """One of the student's own pairs, if its answer now runs on further."""
    own = (
        pair.fact
        for pair in own_cards(NoteLine(fact))
        if question.text == pair.question or question.answer == pair.key
    )
    return next((each for each in own if len(each.rest) > len(fact.rest)), None)


def was_misread(question: Question, fact: Fact) -> bool:
    """Whether it was written on a byline, on doubtful text, or on a label taken for a term."""
    label, _, meaning = fact.sentence.text.partition(": ")
    takes_it_for_a_term = label == question.answer or f"“{label}”" in question.text
    is_no_term = bool(meaning) and (is_signpost(label) or is_person(label, meaning))
    return question.source == BUILTIN and (
        not fact.passage.block_of(fact.sentence).is_legible
        or (takes_it_for_a_term and is_no_term and not fact.sentence.card_parts)
    )


def origin(question: Question) -> tuple[str, bool]:
    """Questions of one origin stood side by side before, so none is another's twin."""
    return question.fingerprint, bool(question.lost)


def are_twins(one: Question, other: Question) -> bool:
    if OWN in (one.source, other.source):
        return False
    is_retired = one.replaced_by or other.replaced_by
    if one.type.is_code or other.type.is_code:
        return not is_retired and is_same_code(one, other)
    keys = one.answer, other.answer
    is_alike = max(coverage(*keys), coverage(*reversed(keys))) > 1 / 2
    return not is_retired and (is_alike or one.source == other.source == BUILTIN)
