"""Whether the question can be marked: what is right passes, and what is wrong does not."""

import re
from collections.abc import Iterator
from dataclasses import replace

from recite.core.question import BLANK, QuestionType
from recite.core.verdict import Verdict
from recite.grading.choosing import judgement_in
from recite.grading.findings import passes
from recite.grading.keys import items_of
from recite.notes.text.forms import same_answer
from recite.notes.text.spoilers import abbreviates, gives_away, wordings
from recite.notes.text.terms import content_words, has_phrase
from recite.questions.checks.case import DraftCase
from recite.questions.checks.entailment import SURE, is_borne_out, mentions
from recite.questions.notation import negations
from recite.questions.refusals import Objection, Reason, unanswerable, wrong_key

_CHOICES = (3, 4)
_MOST_WORDINGS = 5
_MAY_BE_A_SYNONYM = 2 / 3  # an answer on another subject is near a half
# Up to here the exact checks decide, so that trying a near miss needs no model.
_SHORT_KEY_WORDS = 3


def distractors_are_wrong(case: DraftCase) -> Objection | None:
    draft = case.draft
    if len(draft.choices) not in _CHOICES:
        return unanswerable("There must be three or four choices.")
    if draft.answer not in draft.choices:
        return wrong_key("The key is not one of the choices.")
    others = list(draft.choices)
    others.remove(draft.answer)
    for place, distractor in enumerate(others):
        if not distractor.strip() or any(same_answer(distractor, o) for o in others[:place]):
            return unanswerable("A choice is empty, or is there twice.")
        if _may_be_right(case, distractor):
            return Objection(Reason.DISTRACTOR_NOT_WRONG, f"“{distractor}” may be right too.")
    return None


def grader_tells_right_from_wrong(case: DraftCase) -> Objection | None:
    key = replace(case.key, wordings=())

    def is_passed(typed: str) -> bool:
        return passes(case.grade(key, typed))

    if not is_passed(key.answer):
        return unanswerable("Typed as an answer, the key would not be marked right.")
    if wrong := next(filter(is_passed, _wrong_answers(case)), None):
        return unanswerable(f"The wrong answer “{wrong}” would be marked right.")
    return None


def sound_wordings(case: DraftCase) -> tuple[str, ...]:
    """Those of its wordings that may be accepted. A bad one costs the question nothing else."""
    offered = [each for each in dict.fromkeys(case.draft.wordings) if each.strip()]
    if case.is_judged:
        return ()
    return tuple(each for each in offered[:_MOST_WORDINGS] if _is_a_wording(case, each))


def _is_a_wording(case: DraftCase, wording: str) -> bool:
    key = replace(case.key, wordings=(), choices=())
    if wording == key.answer or wording in case.key.choices or gives_away(case.asked, wording):
        return False
    verdict = case.grade(key, wording).verdict
    if verdict is not Verdict.UNSURE:
        return verdict is Verdict.CORRECT
    ours, theirs = _claim(case, wording), _claim(case, key.answer)
    found = case.infer((ours, theirs), (theirs, ours))
    return found is not None and all(each.follows >= SURE for each in found)


def _may_be_right(case: DraftCase, distractor: str) -> bool:
    draft = case.draft
    names = [*wordings(draft.answer), *draft.wordings]
    if any(same_answer(distractor, name) or abbreviates(distractor, name) for name in names):
        return True
    finding = case.grade(replace(case.key, choices=()), distractor)
    if passes(finding):
        return True
    if finding.p_correct < _MAY_BE_A_SYNONYM and not mentions(case, distractor):
        return False
    # With no model to ask, one that stands in the fact itself is too close to be trusted.
    borne_out = is_borne_out(case, _claim(case, distractor), distractor)
    return has_phrase(draft.fact.text, distractor) if borne_out is None else borne_out


def _claim(case: DraftCase, answer: str) -> str:
    """What the fact would say if this were the answer."""
    draft = case.draft
    if case.is_a_gap:
        return case.answered(answer)
    place = re.compile(rf"(?<!\w){re.escape(draft.answer)}(?!\w)", re.IGNORECASE)
    claim, count = place.subn(lambda _: answer, draft.fact.text)
    return claim if count else case.answered(answer)


def _wrong_answers(case: DraftCase) -> Iterator[str]:
    draft, answer = case.draft, case.draft.answer
    if case.is_judged:
        yield "false" if judgement_in(answer)[0] else "true"
    elif draft.choices:
        yield from (each for each in draft.choices if each != answer)
    else:
        yield draft.text.replace(BLANK, "")
        items = items_of(answer) if draft.type is QuestionType.LIST else [answer]
        is_short = all(len(content_words(item)) <= _SHORT_KEY_WORDS for item in items)
        # Where the note itself denies it, a "not" may be part of a right answer.
        if is_short and not negations(f"{answer} {draft.fact.text}"):
            yield ", ".join(items[:-1]) or f"not {answer}"
