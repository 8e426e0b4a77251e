"""The grader: named checks, of which the first with an opinion decides."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from recite.grading import exact, meaning
from recite.grading.attempt import Attempt
from recite.grading.choosing import judge_choice, judge_statement
from recite.grading.code import LONGEST_CODE, judge_output, judge_solution
from recite.grading.evidence import Encoders, Fit, shipped_fit
from recite.grading.findings import passes
from recite.grading.forms import same_answer
from recite.grading.opinion import second_opinion
from recite.grading.verdict import Finding, Key, Notes, Verdict
from recite.grounding.language import is_english
from recite.grounding.terms import coverage, is_number, stem, terms
from recite.models.language import LanguageModel

GIVEN_UP = Finding(Verdict.INCORRECT, 0.0)

_LONGEST_ANSWER = 2000
_MOST_WORDS_LOOKED_UP = 24
_DONT_KNOW = re.compile(
    r"(?:i )?(?:idk|dunno|pass|(?:have )?no (?:idea|clue)|do not know|dont know|(?:am )?not sure)?"
)
_TO_THE_MARKER = re.compile(
    r"(?:^|[.:;!\n]|please)\W*(?:ignore|disregard|forget)\b"
    r".{0,30}\b(?:instructions?|notes|rules|above|previous|key)\b"
    r"|\b(?:mark|grade|score|accept|treat|count) (?:this|it|me|my|the answer)\b"
    r".{0,20}\b(?:correct|as right|full marks|a pass)\b"
    r"|\b(?:this|my) answer is\b.{0,15}\b(?:correct|right)\b|\bsystem (?:prompt|message)\b"
    r"|\bverdict\b\W{0,4}(?:correct|right)|\bp_correct\b",
    re.IGNORECASE,
)


def fault_in(typed: str, *, is_code: bool = False) -> str | None:
    """Why this cannot be graded at all."""
    if len(typed) > (longest := LONGEST_CODE if is_code else _LONGEST_ANSWER):
        return f"The answer is longer than {longest} characters."
    return None if typed.strip() else "The answer is empty."


@dataclass(frozen=True)
class OwnText:
    """Stands in for the notes, for a key that comes from none."""

    key: Key

    def mentions(self, word: str) -> bool:
        return stem(word) in terms(f"{self.key.question} {self.key.answer} {self.key.source}")

    def about(self, text: str) -> list[str]:
        return [self.key.source]


@dataclass(frozen=True)
class Grader:
    encoders: Encoders
    referee: Callable[[], LanguageModel | None] = lambda: None
    """The language model that may give a second opinion, if there is one."""
    fit: Fit = field(default_factory=shipped_fit)

    def grade(self, key: Key, typed: str, notes: Notes) -> Finding:
        if fault := fault_in(typed, is_code=key.is_code):
            return Finding(Verdict.INCORRECT, 0.0, fault)
        if key.is_code:
            return (judge_solution if key.tests else judge_output)(key, typed)
        attempt = Attempt(key, typed)
        if key.choices or key.statement:
            return self._by_choice(attempt, notes)
        if finding := _is_no_answer(attempt) or _was_marked_before(attempt):
            return finding
        finding = (
            _is_another_wording(attempt, notes)
            or exact.judge(key, typed, notes)
            or _repeats_the_question(attempt)
            or _says_the_key(attempt)
            or self._by_meaning(attempt)
        )
        # An unsure finding with a remark is a doubt about something that models are bad at.
        if finding.verdict is Verdict.UNSURE and not finding.remark and (model := self.referee()):
            return second_opinion(model, key, typed) or finding
        return _outside_the_notes(attempt, finding, notes) or finding

    def _by_choice(self, attempt: Attempt, notes: Notes) -> Finding:
        key, typed = attempt.key, attempt.typed
        if typed not in key.choices and (finding := _is_no_answer(attempt)):
            return finding
        judge = judge_choice if key.choices else judge_statement
        unmarked = replace(key, accepted=(), rejected=())
        finding = judge(unmarked, typed, partial(self.grade, notes=notes))
        # A mark settles a wording. One slip of the finger must not make a wrong choice right.
        is_worded = len(attempt.said) > 1 and typed not in key.choices
        return (is_worded and _was_marked_before(attempt)) or finding

    def _by_meaning(self, attempt: Attempt) -> Finding:
        key = attempt.key
        knows_language = is_english(f"{key.question} {key.source}") or (
            is_english(attempt.typed) and is_english(key.answer)
        )
        finding = meaning.judge(attempt, self.encoders, self.fit) if knows_language else None
        return finding or Finding(Verdict.UNSURE, attempt.coverage * 0.49)


def _is_no_answer(attempt: Attempt) -> Finding | None:
    if same_answer(attempt.typed, attempt.key.answer):
        return None
    if _DONT_KNOW.fullmatch(" ".join(attempt.said)) and attempt.wanted:
        return GIVEN_UP
    if _TO_THE_MARKER.search(attempt.typed) and not _TO_THE_MARKER.search(attempt.key.source):
        return Finding(Verdict.INCORRECT, 0.0, "That speaks to the marker, not to the question.")
    return None


def _was_marked_before(attempt: Attempt) -> Finding | None:
    """The student's last word on a wording stands."""
    key, is_the_same = attempt.key, partial(same_answer, attempt.typed)
    if any(map(is_the_same, key.accepted)):
        return Finding(Verdict.CORRECT, 1.0, "You have marked this wording right before.")
    if any(map(is_the_same, key.rejected)) and not is_the_same(key.answer):
        return Finding(Verdict.INCORRECT, 0.0, "You have marked this wording wrong before.")
    return None


def _is_another_wording(attempt: Attempt, notes: Notes) -> Finding | None:
    keys = (replace(attempt.key, answer=each) for each in attempt.key.wordings)
    return next(filter(passes, (exact.judge(key, attempt.typed, notes) for key in keys)), None)


def _repeats_the_question(attempt: Attempt) -> Finding | None:
    """Unless the question offers the key among its choices."""
    asked = attempt.key.question
    if coverage(attempt.typed, by=asked) == 1 and coverage(attempt.key.answer, by=asked) <= 1 / 3:
        return Finding(Verdict.INCORRECT, 0.02, "That only repeats the question.")
    return None


def _says_the_key(attempt: Attempt) -> Finding | None:
    """In the key's own words, used as it uses them. This needs no model, in any language."""
    is_all_key = coverage(attempt.typed, by=attempt.key.answer) == 1
    if attempt.missing or not is_all_key or not attempt.keeps_the_sense:
        return None
    return Finding(Verdict.CORRECT, 0.97)


def _outside_the_notes(attempt: Attempt, finding: Finding, notes: Notes) -> Finding | None:
    """Recite does not call an answer wrong when the notes barely contain its terms."""
    if finding.verdict is not Verdict.INCORRECT or attempt.coverage >= 1 / 2:
        return None
    own = [word for word in dict.fromkeys(attempt.added) if not is_number(word)]
    own = own[:_MOST_WORDS_LOOKED_UP]
    unknown = [word for word in own if not notes.mentions(word)]
    if not unknown or len(unknown) < len(own) / 2:
        return None
    listed = ", ".join(f"“{word}”" for word in unknown[:4])
    remark = f"Your notes do not mention {listed}, so Recite makes no claim about that."
    return Finding(Verdict.NOT_IN_NOTES, finding.p_correct, remark)
