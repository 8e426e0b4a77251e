"""The writer that needs no model, and the forms that it gives a question."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from recite.grounding.glossary import glossary_of
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import stems
from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.checks import StandIn
from recite.questions.examinable import Examinable, Shape, examinable_in
from recite.questions.examinable.meanings import IS_THE_TERM_FOR
from recite.questions.gate import Gate
from recite.questions.writers.writer import is_in_the_bank
from recite.store.bank import BUILTIN, Candidate, QuestionType
from recite.store.ledger import LedgerEntry

_DISTRACTORS = 3
# Recalling teaches more than recognising, so most definitions are asked plainly.
_SHARES = {QuestionType.MULTIPLE_CHOICE: 0.25, QuestionType.TRUE_FALSE: 0.15}


class BuiltinWriter:
    name = BUILTIN

    def facts(self, note: Note, passage: Passage) -> list[Examinable]:
        return examinable_in(note, passage)

    def forms(self, found: Examinable) -> list[Candidate]:
        return forms_of(found)

    def attempt(
        self, found: Examinable, forms: Sequence[Candidate], gate: Gate, stand_in: StandIn | None
    ) -> list[LedgerEntry]:
        entries = []
        for form in forms:
            entries.append(gate.admit(form, stand_in))
            if is_in_the_bank(entries[-1]):
                break
        return entries


def forms_of(found: Examinable) -> list[Candidate]:
    """The ways to ask about one fact, the best first. One of them is enough."""
    plain = Candidate(
        BUILTIN,
        found.type,
        found.question,
        found.key,
        found.fact,
        points=found.points,
        wordings=found.wordings or tuple(wordings(found.key)[1:]),
    )
    chance = Random(found.fact.fingerprint)  # the same fact always gets the same question
    siblings = _siblings(found)
    others = [_multiple_choice(plain, siblings, chance), _true_or_false(plain, siblings, chance)]
    # A description may fit a term that the notes lack. Among choices, it has one answer.
    must_choose = found.shape is Shape.DESCRIPTION
    first = [
        each for each in others if each and (must_choose or chance.random() < _SHARES[each.type])
    ]
    return [*first, plain, *(each for each in others if each and each not in first)]


def _siblings(found: Examinable) -> list[str]:
    """Other terms that the same section defines, the nearest first."""
    if found.shape not in {Shape.DEFINITION, Shape.DESCRIPTION}:
        return []
    nearby = glossary_of(found.fact.note).terms_beside(found.key, found.fact)
    shown = f"{found.question} {found.fact.text}"
    return [
        term for term in nearby if not gives_away(shown, term) and not _is_close(term, found.key)
    ]


def _is_close(term: str, key: str) -> bool:
    """As "sedimentary deposit" is to "sedimentary rock": it may be right too."""
    return gives_away(term, key) or stems(term)[:1] == stems(key)[:1]


def _multiple_choice(plain: Candidate, siblings: list[str], chance: Random) -> Candidate | None:
    if len(siblings) < _DISTRACTORS - 1:
        return None
    # A choice that alone has a capital would stand out.
    key, *distractors = map(_capitalised, [plain.answer, *siblings[:_DISTRACTORS]])
    choices = tuple(chance.sample([key, *distractors], len(distractors) + 1))
    return replace(plain, type=QuestionType.MULTIPLE_CHOICE, answer=key, choices=choices)


def _true_or_false(plain: Candidate, siblings: list[str], chance: Random) -> Candidate | None:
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
        points=(statement,),
        wordings=(),
    )


def _capitalised(term: str) -> str:
    """Unless its capitals mean something, as in pH and mRNA."""
    return term[0].upper() + term[1:] if term.split()[0].islower() else term
