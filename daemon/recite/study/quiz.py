"""Asking a question, grading the answer and recording the review."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime

from recite.core.config import Config
from recite.core.errors import RequestError
from recite.core.note import Fact
from recite.core.question import Question, QuestionType, State
from recite.core.schemas.answers import AfterOwnMark, AnswerOutcome, FollowUp
from recite.core.schemas.quiz import Miss, Prompt, Session
from recite.core.verdict import AnswerKey, Finding, NotesLookup, Verdict
from recite.grading.choosing import is_bare_false
from recite.grading.feedback import (
    feedback,
    feedback_before_a_second_try,
    listed_points,
    the_answer,
)
from recite.grading.grader import GIVEN_UP, Grader, fault_in
from recite.grading.hints import hint_after_a_miss, hint_for_question, leaves_something_to_try
from recite.grading.keys import key_to
from recite.notes.loader import NoteLoader
from recite.questions.code.consent import how_to_turn_on, runs_code
from recite.questions.locating import current_fact
from recite.storage.bank import Bank
from recite.storage.progress import Progress, StoredAnswer
from recite.study.days import study_day
from recite.study.own_words import key_with_own_words, safe_hint
from recite.study.planning.planner import Planner
from recite.study.points import point_results, with_every_point
from recite.study.prompts import bare_prompt, caption_of
from recite.study.sessions import EVERYTHING_DUE, line_up
from recite.study.tickets import redeem

_REREAD = (
    "This one keeps slipping, so more tries will not help yet. Reread its lines and those round "
    "them, and put the idea in your own words. It comes back tomorrow."
)
_WANTS_THE_CORRECTION = "If it is false, say what is right instead."
# It is asked of a true statement too, or being asked would give the answer.
_WHAT_IS_RIGHT = FollowUp("You say it is false. What is right instead?")
_NOT_THAT = "That is not what your notes say."
_CHALLENGE = QuestionType.CODE_CHALLENGE
_REVEALED = Finding(Verdict.UNSURE, 0.5)
_WHY_NOT_ASKED = {
    State.ACTIVE: "the note it cites cannot be read right now",
    State.SUSPENDED: "you have suspended it",
    State.DISCARDED: "it has been discarded, or replaced by a better one",
    State.HELD: "it conflicts with another question",
    State.STALE: "the fact it asks about has been changed in your notes",
    State.ORPHANED: "the text it cites is no longer in your notes",
}


@dataclass(frozen=True)
class Graded:
    """A finding on every point of a key, with what it was judged against."""

    question: Question
    fact: Fact
    key: AnswerKey
    finding: Finding
    is_given_up: bool
    """The answer was "I don't know", in whatever words."""


@dataclass(frozen=True)
class Quiz:
    """Asks questions, grades the answers and records them, for every kind of client."""

    loader: NoteLoader
    bank: Bank
    progress: Progress
    grader: Grader
    notes: NotesLookup
    config: Callable[[], Config]
    planner: Planner
    refresh_citations: Callable[[], None]
    """Brings citations up to date with the files."""
    clock: Callable[[], datetime]

    def next(
        self,
        asked: Collection[int] = (),
        *,
        ahead: bool = False,
        session: Session = EVERYTHING_DUE,
        by_agent: bool = False,
    ) -> Prompt | None:
        """The next due question whose fact is in its file now; with `ahead`, due or not.

        An agent is set no challenge, since its answer could not be run.
        """
        plan = line_up(session, self.planner)
        wanted = (each for each in (plan.everything if ahead else plan.due) if each not in asked)
        prompts = filter(None, map(self.prompt, wanted))
        return next((p for p in prompts if not (by_agent and p.type is _CHALLENGE)), None)

    def prompt(self, question_id: int) -> Prompt | None:
        """The question as it is asked, or None unless its fact is in its file now."""
        question = self.bank.get(question_id)
        if not (fact := current_fact(self.loader, question)) or self._is_off(question):
            return None
        key = key_with_own_words(question, fact, self.progress)
        return replace(
            bare_prompt(question),
            caption=caption_of(question, fact),
            hint=safe_hint(hint_for_question(question), question, key, self.notes),
            instruction=_WANTS_THE_CORRECTION if key.statement else None,
        )

    def get_ready(self, question_id: int) -> None:
        """Load the models and read the question, while the student is doing the same."""
        question = self.bank.get(question_id)
        if fact := current_fact(self.loader, question):
            self.grader.get_ready(key_to(question, fact))

    def answer(
        self,
        question_id: int,
        typed: str | None,
        *,
        may_retry: bool = False,
        confident: bool | None = None,
        practice: bool = False,
        by_agent: bool = False,
        ticket: str | None = None,
    ) -> AnswerOutcome | FollowUp:
        """Grade a first attempt, where None is "I don't know". An unsure one awaits its mark.

        With `may_retry`, a miss keeps the key and the span back for a second try, unless it is
        "I don't know" in other words. With `practice`, the schedule is left as it is, whatever the
        student then marks or undoes. With `by_agent`, the text is never run. With a `ticket`, it
        is recorded once however often it is sent.

        A quiz or an agent can go back to the student, so a bare "false" from either gets a
        follow-up in place of a verdict.
        """
        graded = self.grade(question_id, typed, by_agent=by_agent)
        question, key = graded.question, graded.key
        if (may_retry or by_agent) and _lacks_the_correction(key, typed):
            return _WHAT_IS_RIGHT
        answer = self.record(
            question, typed, graded.finding, confident=confident, practice=practice, ticket=ticket
        )
        graded = _as_recorded(graded, answer)
        finding, verdict = graded.finding, graded.finding.verdict
        if not verdict.is_miss:
            return self._outcome(answer, graded)
        hint = safe_hint(
            hint_after_a_miss(question, typed or "", finding), question, key, self.notes
        )
        if may_retry and not graded.is_given_up and leaves_something_to_try(key, verdict):
            said = feedback_before_a_second_try(finding) or _NOT_THAT
            return AnswerOutcome(
                answer.id, verdict, finding.p_correct, said, hint, None, None, second_try=True
            )
        return self._outcome(answer, graded, hint)

    def reveal(
        self,
        question_id: int,
        *,
        confident: bool | None = None,
        practice: bool = False,
        ticket: str | None = None,
    ) -> AnswerOutcome:
        """Show the key to a student who has answered in their head. It awaits their mark."""
        question, fact = self.question_and_fact(question_id)
        answer = self.record(
            question, None, _REVEALED, confident=confident, practice=practice, ticket=ticket
        )
        said, points = the_answer(key_to(question, fact)), point_results(question, fact, _REVEALED)
        return AnswerOutcome(
            answer.id, Verdict.UNSURE, 0.5, said, None, fact.citation, question.answer, points
        )

    def record(
        self,
        question: Question,
        typed: str | None,
        finding: Finding,
        *,
        confident: bool | None = None,
        practice: bool = False,
        second_try: bool = False,
        ticket: str | None = None,
        at: datetime | None = None,
    ) -> StoredAnswer:
        """Log an answer and, unless it is unsure or a second try, its review.

        Returns the answer that stands: this one, or the same as it was first sent.
        """
        at, verdict = at or self.clock(), finding.verdict
        given = question.id, at, study_day(at), typed or "", verdict, finding.p_correct
        answer = StoredAnswer(*given, confident, second_try, practice, question.answer, ticket)
        with self.planner.rescheduling(question):
            if earlier := redeem(answer, self.progress):
                return earlier
            answer = replace(answer, id=self.progress.add_answer(answer))
            if second_try or verdict is Verdict.UNSURE:
                return answer
            self.progress.add_review(answer.id, "grader", at, recalled=not verdict.is_miss)
            return replace(answer, recalled=not verdict.is_miss)

    def retry(
        self,
        question_id: int,
        typed: str | None,
        *,
        by_agent: bool = False,
        ticket: str | None = None,
    ) -> AnswerOutcome | FollowUp:
        """Grade a second try. It is logged, and changes no review.

        A student who gives it up is shown the points that their first try made.
        """
        own = self.progress.answer_with(ticket, is_second_try=False) if ticket else None
        first = self.first_try(question_id, own.id if own else None)
        graded = self.grade(question_id, typed, by_agent=by_agent)
        if _lacks_the_correction(graded.key, typed):
            return _WHAT_IS_RIGHT
        self.record(graded.question, typed, graded.finding, second_try=True, ticket=ticket)
        if typed is None and first.text and listed_points(graded.key):
            graded = _as_recorded(self.grade(question_id, first.text), first)
        return self._outcome(first, graded)

    def mark(self, question_id: int, *, right: bool, answer_id: int | None = None) -> AfterOwnMark:
        """The student has the last word on an answer, by default the latest. The log keeps both."""
        with self.planner.rescheduling(self.bank.get(question_id)):
            answer = self.first_try(question_id, answer_id)
            self.progress.add_review(answer.id, "student", self.clock(), recalled=right)
        return AfterOwnMark(self.advice_to_reread(replace(answer, recalled=right)))

    def undo(self, question_id: int, answer_id: int | None = None) -> None:
        """Take back the last mark on an answer, by default the latest, or else its review."""
        with self.planner.rescheduling(self.bank.get(question_id)):
            if not self.progress.undo_review(
                self.first_try(question_id, answer_id).id, self.clock()
            ):
                raise RequestError(
                    f"There is nothing to undo for question {question_id}.",
                    f"{'That' if answer_id else 'Its latest'} answer already does not count.",
                )

    def first_try(self, question_id: int, answer_id: int | None = None) -> StoredAnswer:
        """That answer to the question, or else the latest."""
        if answer := self.progress.first_try(self.bank.get(question_id).id, answer_id):
            return answer
        if answer_id:
            raise RequestError(
                f"Question {question_id} has no answer {answer_id}.", "Nothing was changed."
            )
        raise RequestError(f"Question {question_id} has not been answered yet.", "Answer it first.")

    def advice_to_reread(self, answer: StoredAnswer) -> str | None:
        """It is given for a miss on a question that keeps failing."""
        card = self.progress.card(answer.question_id)
        has_failed = answer.recalled is False and not answer.is_practice
        return _REREAD if has_failed and card and card.keeps_failing else None

    def miss_on(self, question_id: int, typed: str, *, confident: bool | None) -> Miss | None:
        """None if the notes no longer say what it was missed on."""
        question = self.bank.get(question_id)
        if not (fact := current_fact(self.loader, question)):
            return None
        asked = question.id, question.type, question.text, question.answer
        return Miss(*asked, your_answer=typed, citation=fact.citation, confident=bool(confident))

    def question_and_fact(self, question_id: int) -> tuple[Question, Fact]:
        """The question with its fact as the file stands now. No citation, no result."""
        question = self.bank.get(question_id)
        if not (fact := current_fact(self.loader, question)):
            self.refresh_citations()  # the text may have moved, or come back, a moment ago
            question = self.bank.get(question_id)
            fact = current_fact(self.loader, question)
        if not fact:
            raise RequestError(
                f"Question {question_id} cannot be graded: {_WHY_NOT_ASKED[question.state]}.",
                "Nothing was recorded, and its history is kept. Go on to another question.",
            )
        if self._is_off(question):
            raise RequestError(
                f"Question {question_id} cannot be graded: running code is off for its subject.",
                how_to_turn_on(question.folder, question.citation.path),
            )
        return question, fact

    def grade(self, question_id: int, typed: str | None, *, by_agent: bool = False) -> Graded:
        """Judge an answer, and record nothing."""
        question, fact = self.question_and_fact(question_id)
        check_answer(typed, question)
        if by_agent and typed is not None and question.type is _CHALLENGE:
            raise RequestError(
                f"Question {question_id} takes code for an answer, and an agent's is never run.",
                "Nothing was recorded. The student can answer it in `recite quiz`.",
            )
        key = key_with_own_words(question, fact, self.progress)
        finding = GIVEN_UP if typed is None else self.grader.grade(key, typed, self.notes)
        return Graded(question, fact, key, with_every_point(finding, key), finding is GIVEN_UP)

    def _is_off(self, question: Question) -> bool:
        place = question.folder, question.citation.path
        return question.type.is_code and not runs_code(self.config(), *place)

    def _outcome(
        self, first: StoredAnswer, graded: Graded, hint: str | None = None
    ) -> AnswerOutcome:
        finding = graded.finding
        return AnswerOutcome(
            first.id,
            finding.verdict,
            finding.p_correct,
            feedback(finding, graded.key),
            hint,
            graded.fact.citation,
            graded.key.answer,
            point_results(graded.question, graded.fact, finding),
            reread=self.advice_to_reread(first),
        )


def _lacks_the_correction(key: AnswerKey, typed: str | None) -> bool:
    return bool(key.statement and typed and is_bare_false(typed))


def _as_recorded(graded: Graded, answer: StoredAnswer) -> Graded:
    """An answer that is graded again keeps the verdict that it was given."""
    finding = replace(graded.finding, verdict=Verdict(answer.verdict), p_correct=answer.p_correct)
    return replace(graded, finding=finding)


def check_answer(typed: str | None, question: Question) -> None:
    is_code = question.type.is_code
    if typed is not None and (fault := fault_in(typed, is_code=is_code)):
        length = "a few lines" if is_code else "a sentence or two"
        raise RequestError(fault, f'Answer in {length}, or say "I don\'t know".')
