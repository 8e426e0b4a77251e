"""The writer that needs no model, and the forms that it gives a question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from recite.core.document import fingerprint
from recite.core.note import Note
from recite.core.passages import Passage
from recite.core.question import BUILTIN, Draft, QuestionType
from recite.core.rubric import Point
from recite.notes.text.glossary import glossary_of
from recite.notes.text.spoilers import gives_away, wordings
from recite.notes.text.terms import stems
from recite.questions.finders import FactShape, QuestionCandidate, candidates_in
from recite.questions.finders.definitions import IS_THE_TERM_FOR
from recite.questions.headings import have_other_subjects
from recite.questions.rubrics import rubric_of
from recite.questions.writers.writer import Forms, Target
from recite.storage.bank import Bank

_DISTRACTORS = 3
# Recalling teaches more than recognising, so most definitions are asked plainly.
_SHARES = {QuestionType.MULTIPLE_CHOICE: 0.25, QuestionType.TRUE_FALSE: 0.15}


@dataclass(frozen=True)
class BuiltinWriter:
    """Asks what the structure of a note gives away, with every key cut from the note."""

    bank: Bank
    name = BUILTIN
    job = "structure"

    def targets(self, note: Note, passage: Passage) -> list[Target]:
        found = (each for each in candidates_in(note, passage) if is_unasked(each, self.bank))
        return [Target(each.fact, _key_of(each), each.shape.value) for each in found]

    def write(self, target: Target) -> Iterator[Forms]:
        for found in candidates_in(target.fact.note, target.fact.passage):
            if _key_of(found) == target.key:
                yield forms_of(found)


def is_unasked(found: QuestionCandidate, bank: Bank) -> bool:
    """A fact has one question, whoever wrote it, unless it is a card or a row."""
    draft = _plain(found)
    has_several = found.shape in {FactShape.PAIR, FactShape.CELL, FactShape.ABBREVIATION}
    return not any(
        (question.answer == found.key or not has_several)
        and not have_other_subjects(draft, question)
        for question in bank.on_fact(found.fact.fingerprint)
    )


def forms_of(found: QuestionCandidate) -> list[Draft]:
    """The ways to ask about one fact, the best first. One of them is enough."""
    plain = _plain(found)
    chance = Random(found.fact.fingerprint)  # the same fact always gets the same question
    siblings = _siblings(found)
    others = [_multiple_choice(plain, siblings, chance), _true_or_false(plain, siblings, chance)]
    # A description may fit a term that the notes lack. Among choices, it has one answer.
    must_choose = found.shape is FactShape.DESCRIPTION
    first = [
        each for each in others if each and (must_choose or chance.random() < _SHARES[each.type])
    ]
    return [*first, plain, *(each for each in others if each and each not in first)]


def _plain(found: QuestionCandidate) -> Draft:
    return Draft(
        BUILTIN,
        found.type,
        found.question,
        found.key,
        found.fact,
        rubric=rubric_of(found.points, found.fact),
        wordings=tuple(wordings(found.key)[1:]),
    )


def _key_of(found: QuestionCandidate) -> str:
    return fingerprint("\n".join([found.fact.passage.key, found.fact.fingerprint, found.key]))


def _siblings(found: QuestionCandidate) -> list[str]:
    """Other terms that the same section defines, the nearest first."""
    if found.shape not in {FactShape.DEFINITION, FactShape.DESCRIPTION}:
        return []
    nearby = glossary_of(found.fact.note).terms_beside(found.key, found.fact)
    shown = f"{found.question} {found.fact.text}"
    return [
        term for term in nearby if not gives_away(shown, term) and not _is_close(term, found.key)
    ]


def _is_close(term: str, key: str) -> bool:
    """As "sedimentary deposit" is to "sedimentary rock": it may be right too."""
    return gives_away(term, key) or stems(term)[:1] == stems(key)[:1]


def _multiple_choice(plain: Draft, siblings: list[str], chance: Random) -> Draft | None:
    if len(siblings) < _DISTRACTORS - 1:
        return None
    # A choice that alone has a capital would stand out.
    key, *distractors = map(_capitalised, [plain.answer, *siblings[:_DISTRACTORS]])
    choices = tuple(chance.sample([key, *distractors], len(distractors) + 1))
    return replace(plain, type=QuestionType.MULTIPLE_CHOICE, answer=key, choices=choices)


def _true_or_false(plain: Draft, siblings: list[str], chance: Random) -> Draft | None:
    _, says, meaning = next(iter(plain.points), "").partition(IS_THE_TERM_FOR)
    if not (says and siblings):
        return None
    is_true = chance.random() < 1 / 2
    statement = f"“{_capitalised(plain.answer if is_true else siblings[0])}”{says}{meaning}"
    return replace(
        plain,
        type=QuestionType.TRUE_FALSE,
        text=f"True or false: {statement}",
        answer="True" if is_true else f"False: {plain.answer}",
        rubric=(Point(statement),),
        wordings=(),
    )


def _capitalised(term: str) -> str:
    """Unless its capitals mean something, as in pH and mRNA."""
    return term[0].upper() + term[1:] if term.split()[0].islower() else term
