"""Whether the cited lines state the key, in whatever words."""

from itertools import groupby
from statistics import fmean

from recite.core.document import Sentence
from recite.core.question import BLANK
from recite.core.rubric import Point
from recite.grading.choosing import judgement_in
from recite.grading.keys import ARROW, items_of
from recite.models.encoders import Inference, log_odds
from recite.notes.sentences import as_prose
from recite.notes.text.terms import coverage, has_phrase, terms
from recite.questions.checks.blind_answer import Agreement, BlindAnswer, blind_answer
from recite.questions.checks.case import DraftCase, premise_of
from recite.questions.checks.exact import is_in
from recite.questions.checks.judge import MOST_SWAY
from recite.questions.notation import unstated_figure
from recite.questions.refusals import Objection, Reason, unanswerable, wrong_key
from recite.questions.rubrics import lines_of

# The entailment model is decisive: most of its probabilities are within 0.1 of an end.
_LIKELY, SURE = 0.5, 0.8

# Evidence is in log-odds. These were chosen with the rows of benchmarks/gate.py and
# benchmarks/submitting.py in view.
_ENOUGH_IN_ENGLISH, _ENOUGH_ELSEWHERE = 1.0, 1.75
_FOR_THE_READERS_AGREEMENT = 2.0
_AGAINST_A_RIVAL, _AGAINST_THE_READERS_DOUBT = 4.5, 2.5
_COPIED = 0.9
_LEAST_CHANCE = 0.01

_NO_MODEL = Objection(
    Reason.CANNOT_VERIFY, "The model that checks keys has not been downloaded yet, or cannot run."
)


def points_are_entailed(case: DraftCase) -> Objection | None:
    """Each follows from its own lines. A point that is the whole key is left to the next check."""
    for point in case.draft.rubric:
        if point.text != case.draft.answer and (refusal := _unless_stated(case, point)):
            return refusal
    return None


def key_answers_the_question(case: DraftCase) -> Objection | None:
    """By entailment, a reader who has not seen the key and, in doubt, the language model."""
    steps = _steps_in_the_notes_order(case)
    if (evidence := _support(case, ", ".join(steps) or case.draft.answer)) is None:
        return _NO_MODEL
    blind = blind_answer(case)
    if blind.agreement is Agreement.MORE:
        return wrong_key(f"The note gives “{blind.text}”, and the key has only part of that.")
    is_quoted = is_in(case.draft.fact, case.draft.answer, case.asked)
    if not steps:  # the reader gives one short span, so it cannot find several steps
        evidence += _from_the_reader(case, blind, is_quoted=is_quoted)
    margin = evidence - (_ENOUGH_ELSEWHERE if case.is_foreign else _ENOUGH_IN_ENGLISH)
    if (margin + case.opinion if abs(margin) < MOST_SWAY else margin) >= 0:
        return None
    if is_quoted and blind.agreement is Agreement.NONE_FOUND:
        return unanswerable("Recite could not confirm that the quoted lines answer this question.")
    return wrong_key("Recite could not confirm that the quoted lines give this answer.")


def statement_is_as_keyed(case: DraftCase) -> Objection | None:
    """A false one is contradicted, and is true again with the right words in place."""
    statement, (is_true, correction) = case.key.statement, judgement_in(case.draft.answer)
    premise = premise_of(case.draft.fact)
    if is_true and (figure := unstated_figure(statement, premise)):
        return wrong_key(f"The statement has “{figure}”, which the quoted lines do not have.")
    if not is_true and not is_in(case.draft.fact, correction):
        return wrong_key("The correction is not in the quoted lines.")
    if not (found := case.infer((premise, statement))):
        return _NO_MODEL
    if found[0].follows >= SURE if is_true else _is_false(case, found[0], correction):
        return None
    keyed = "true" if is_true else "false in this way"
    return wrong_key(f"The quoted lines do not show that the statement is {keyed}.")


def is_borne_out(case: DraftCase, claim: str, about: str) -> bool | None:
    """By the fact, together with what else the passage says of these words."""
    telling = {*case.draft.fact.sentences, *mentions(case, about)}
    lines = (each.text for each in case.sentences if each in telling)
    found = case.infer((as_prose(*lines), claim))
    return None if found is None else found[0].follows > _LIKELY


def mentions(case: DraftCase, name: str) -> list[Sentence]:
    """The passage's sentences that use the name, and touch on what is asked."""
    asked = set(terms(case.asked)) - set(terms(name))
    return [
        each
        for each in case.sentences
        if coverage(name, by=each.text) == 1
        and (
            each in case.draft.fact.sentences
            or 2 * len(asked & set(terms(each.text))) >= len(asked)
        )
    ]


def _steps_in_the_notes_order(case: DraftCase) -> list[str]:
    """A sequence's steps, if each is on a later line than the last. The model cannot see order."""
    steps = items_of(case.draft.answer) if ARROW in case.draft.answer else []
    lines = iter(case.draft.fact.sentences)
    return steps if all(any(has_phrase(e.text, step) for e in lines) for step in steps) else []


def _from_the_reader(case: DraftCase, blind: BlindAnswer, *, is_quoted: bool) -> float:
    """Entailment credits whatever stands in the note. The reader tells which of it is asked for.

    It says little of a key in other words, which it could not have found.
    """
    if blind.agreement is Agreement.SAME:
        return _FOR_THE_READERS_AGREEMENT if is_quoted else 0
    key, fact = case.draft.answer, case.draft.fact
    is_copied = coverage(key, by=fact.passage.text) >= _COPIED or key in fact.note.text
    if not is_copied or (case.is_foreign and blind.agreement is Agreement.NONE_FOUND):
        return 0
    has_a_rival = blind.agreement is Agreement.OTHER and coverage(blind.text, by=key) < 1 / 2
    is_beside_the_lines = coverage(key, by=premise_of(fact)) < 1 / 2
    return -(_AGAINST_A_RIVAL if has_a_rival or is_beside_the_lines else _AGAINST_THE_READERS_DOUBT)


def _support(case: DraftCase, answer: str) -> float | None:
    """The log-odds that the lines entail the question with this answer.

    From the lines alone, the model credits a question that they bear out, whatever its answer.
    With the question before them too, it credits whatever they mention. The mean does neither.
    """
    lines, claim = premise_of(case.draft.fact), case.answered(answer)
    premises = [lines] if case.is_a_gap else [lines, f"{case.asked} {lines}"]
    found = case.infer(*((each, claim) for each in premises))
    return fmean(log_odds(each.follows, _LEAST_CHANCE) for each in found) if found else None


def _unless_stated(case: DraftCase, point: Point) -> Objection | None:
    own = lines_of(point, case.draft.fact)
    if has_phrase(own.text, point.text):
        return None
    lines, asked = premise_of(own), case.asked.replace(BLANK, "…")
    for pair in ((f"{asked} {lines}", case.answered(point.text)), (lines, point.text)):
        if not (found := case.infer(pair)):
            return _NO_MODEL
        if found[0].follows >= _LIKELY:
            return None
    return wrong_key(f"Recite could not find “{point.text.rstrip('.')}” in the quoted lines.")


def _is_false(case: DraftCase, found: Inference, correction: str) -> bool:
    statement, swapped_in = case.key.statement, _swapped_in(case)
    if found.contradicted < _LIKELY or len(swapped_in) != 1:
        return found.contradicted >= _LIKELY
    if mentions(case, swapped_in[0]) and is_borne_out(case, statement, swapped_in[0]):
        return False
    # The correction may repeat a word that stands beside its place, so the bar is the lower one.
    put_right = statement.replace(swapped_in[0], correction, 1)
    again = case.infer((premise_of(case.draft.fact), put_right))
    return not again or again[0].follows >= _LIKELY


def _swapped_in(case: DraftCase) -> list[str]:
    """Each run of the statement's words that the fact does not have."""
    known = set(terms(" ".join([*case.setting, case.draft.fact.text])))
    runs = groupby(case.key.statement.split(), key=lambda word: set(terms(word)) <= known)
    return [" ".join(run).strip(".,:;") for is_known, run in runs if not is_known]
