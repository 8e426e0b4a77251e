"""The grader: named checks, of which the first with an opinion decides."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from recite.core.question import BLANK
from recite.core.verdict import AnswerKey, Finding, NotesLookup, Verdict
from recite.grading import exact, meaning, opinion
from recite.grading.choosing import judge_choice, judge_statement, judgement_in
from recite.grading.code import LONGEST_CODE, judge_output, judge_solution
from recite.grading.evidence import LogisticFit, claim, shipped_fit, weigh
from recite.grading.findings import fails, passes
from recite.grading.points import without_asides
from recite.grading.wording import own_words
from recite.models.encoders import Infer
from recite.models.language import LanguageModel
from recite.notes.text.forms import same_answer, signs
from recite.notes.text.terms import coverage, is_number, stem, terms, words
from recite.notes.text.vocabulary import QUESTION_WORDS

GIVEN_UP = Finding(Verdict.INCORRECT, 0.0)

_CANNOT_TELL = Finding(Verdict.UNSURE, 0.45)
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
    r"|\bverdict\b\W{0,4}(?:correct|right)|\bp_correct\b"
    r"|\b(?:expected|correct|model) answer\b|\bfull marks\b|\b(?:reply|answer|say) \W?yes\b",
    re.IGNORECASE,
)


def fault_in(typed: str, *, is_code: bool = False) -> str | None:
    """Why this cannot be graded at all."""
    if len(typed) > (longest := LONGEST_CODE if is_code else _LONGEST_ANSWER):
        return f"The answer is longer than {longest} characters."
    return None if typed.strip() else "The answer is empty."


@dataclass(frozen=True)
class TextAsNotes:
    """Stands in for the notes, for a key that comes from none."""

    key: AnswerKey

    def mentions(self, word: str) -> bool:
        return stem(word) in terms(self.key.text)

    def about(self, text: str) -> list[str]:
        return [self.key.source]


@dataclass(frozen=True)
class Grader:
    """Marks a typed answer against its key."""

    infer: Infer
    second_marker: Callable[[], LanguageModel | None] = lambda: None
    """The language model that may give a second opinion, if there is one."""
    fit: LogisticFit = field(default_factory=shipped_fit)
    _read_ahead: opinion.ReadAhead = field(default_factory=opinion.ReadAhead)

    def grade(self, key: AnswerKey, typed: str, notes: NotesLookup) -> Finding:
        self._read_ahead.cancel()
        if fault := fault_in(typed, is_code=key.is_code):
            return Finding(Verdict.INCORRECT, 0.0, fault)
        if key.is_code:
            return (judge_solution if key.tests else judge_output)(key, typed)
        if key.choices or key.statement:
            return self._by_choice(key, typed, notes)
        return (
            _gives_up(key, typed)
            or _was_marked_before(key, typed)
            or _speaks_to_the_marker(key, typed)
            or _is_another_wording(key, typed, notes)
            or exact.judge(key, typed, notes)
            or _is_a_bare_yes(key, typed)
            or _repeats_the_question(key, typed)
            or self._by_meaning(key, typed, notes)
        )

    def get_ready(self, key: AnswerKey) -> None:
        """Do, while the student is typing, whatever does not depend on their answer."""
        if not key.is_code:
            exact.load_tables()
            self.infer([(claim(key, key.answer), key.answer)])
        if not (key.is_code or key.choices or key.statement) and (model := self.second_marker()):
            self._read_ahead.send(model, key)

    def _by_choice(self, key: AnswerKey, typed: str, notes: NotesLookup) -> Finding:
        no_answer = _gives_up(key, typed) or _speaks_to_the_marker(key, typed)
        if no_answer and typed not in key.choices:
            return no_answer
        judge = judge_choice if key.choices else judge_statement
        unmarked = replace(key, accepted=(), rejected=())
        finding = judge(unmarked, typed, partial(self.grade, notes=notes))
        # A mark settles a wording. One slip of the finger must not make a wrong choice right.
        is_worded = len(words(typed)) > 1 and typed not in key.choices
        return (is_worded and _was_marked_before(key, typed)) or finding

    def _by_meaning(self, key: AnswerKey, typed: str, notes: NotesLookup) -> Finding:
        """A rule's doubt about a figure or a formula lets the models fail it, but not pass it."""
        if (objection := exact.objection(key, typed, notes)) and fails(objection):
            return objection
        typed = exact.respelt(key, typed, notes)
        if not (evidence := weigh(key, typed, self.infer)):
            return objection or _CANNOT_TELL

        def second_opinion() -> float | None:
            model = self.second_marker()
            return opinion.second_opinion(model, key, typed) if model else None

        finding = meaning.judge(evidence, self.fit, self.infer, second_opinion)
        if not finding.verdict.is_miss:
            return objection or finding
        return _outside_the_notes(key, typed, finding, notes) or finding


def _gives_up(key: AnswerKey, typed: str) -> Finding | None:
    says_nothing = _DONT_KNOW.fullmatch(" ".join(words(typed))) and not signs(typed)
    is_given_up = says_nothing and words(key.answer) and not same_answer(typed, key.answer)
    return GIVEN_UP if is_given_up else None


def _speaks_to_the_marker(key: AnswerKey, typed: str) -> Finding | None:
    if _TO_THE_MARKER.search(typed) and not _TO_THE_MARKER.search(f"{key.answer}\n{key.source}"):
        return Finding(Verdict.INCORRECT, 0.0, "That speaks to the marker, not to the question.")
    return None


def _was_marked_before(key: AnswerKey, typed: str) -> Finding | None:
    """The student's last word on a wording stands."""
    is_the_same = partial(same_answer, typed)
    if any(map(is_the_same, key.accepted)):
        return Finding(Verdict.CORRECT, 1.0, "You have marked this wording right before.")
    if any(map(is_the_same, key.rejected)) and not is_the_same(key.answer):
        return Finding(Verdict.INCORRECT, 0.0, "You have marked this wording wrong before.")
    return None


def _is_another_wording(key: AnswerKey, typed: str, notes: NotesLookup) -> Finding | None:
    keys = (replace(key, answer=each) for each in key.wordings)
    return next(filter(passes, (exact.judge(each, typed, notes) for each in keys)), None)


def _is_a_bare_yes(key: AnswerKey, typed: str) -> Finding | None:
    """A model takes it for agreement with the key."""
    is_open = not QUESTION_WORDS.isdisjoint(words(key.question)) or BLANK in key.question
    if is_open and judgement_in(typed) == (True, "") and not coverage(typed, by=key.answer):
        return Finding(Verdict.INCORRECT, 0.02, "The question wants more than a yes.")
    return None


def _repeats_the_question(key: AnswerKey, typed: str) -> Finding | None:
    """Unless the question offers the key among its choices."""
    asked = key.question.split(" — ", 1)[-1]  # the headings in front may hold the answer
    if coverage(typed, by=asked) == 1 and coverage(without_asides(key.answer), by=asked) <= 1 / 3:
        return Finding(Verdict.INCORRECT, 0.02, "That only repeats the question.")
    return None


def _outside_the_notes(
    key: AnswerKey, typed: str, finding: Finding, notes: NotesLookup
) -> Finding | None:
    """Recite does not call an answer wrong when the notes barely contain its terms."""
    if not fails(finding) or coverage(key.answer, by=typed) >= 1 / 2:
        return None
    said = dict.fromkeys(own_words(typed, key, f"{key.question} {key.answer}"))
    own = [word for word in said if not is_number(word)][:_MOST_WORDS_LOOKED_UP]
    unknown = [word for word in own if not notes.mentions(word)]
    if not unknown or len(unknown) < len(own) / 2:
        return None
    listed = ", ".join(f"“{word}”" for word in unknown[:4])
    remark = f"Your notes do not mention {listed}, so Recite makes no claim about that."
    return Finding(Verdict.NOT_IN_NOTES, finding.p_correct, remark)
