"""Asking a question, grading the answer and recording the review."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime

from recite.core.config import Config
from recite.core.errors import RequestError
from recite.core.note import Fact
from recite.core.question import Question, QuestionType, State
from recite.core.schemas.answers import AnswerOutcome, FollowUp
from recite.core.schemas.quiz import Miss, Prompt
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
from recite.study.caption import caption_of
from recite.study.days import study_day
from recite.study.own_words import key_with_own_words, safe_hint
from recite.study.planning.planner import Planner
from recite.study.points import point_results, with_every_point
from recite.study.recording import record_answer, record_answer_once
from recite.study.sessions import EVERYTHING_DUE, Session, line_up
from recite.study.turn import bare_prompt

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
        question, fact, key, finding = self._judge(question_id, typed, by_agent=by_agent)
        has_tried, finding = finding is not GIVEN_UP, with_every_point(finding, key)
        if (may_retry or by_agent) and _lacks_the_correction(key, typed):
            return _WHAT_IS_RIGHT
        attempt = _attempt(question, typed, finding, self.clock())
        attempt = replace(attempt, confident=confident, is_practice=practice, ticket=ticket)
        finding = _as_recorded(
            finding, record_answer_once(attempt, question, self.planner, self.progress)
        )
        if not (verdict := finding.verdict).is_miss:
            return self._revealed(question, finding, key, fact, None)
        hint = hint_after_a_miss(question, typed or "", finding)
        hint = safe_hint(hint, question, key, self.notes)
        if may_retry and has_tried and leaves_something_to_try(key, verdict):
            said = feedback_before_a_second_try(finding) or _NOT_THAT
            return AnswerOutcome(
                verdict, finding.p_correct, said, hint, None, None, second_try=True
            )
        return self._revealed(question, finding, key, fact, hint)

    def reveal(
        self,
        question_id: int,
        *,
        confident: bool | None = None,
        practice: bool = False,
        ticket: str | None = None,
    ) -> AnswerOutcome:
        """Show the key to a student who has answered in their head. It awaits their mark."""
        question, fact = self.cite(question_id)
        attempt = _attempt(question, None, _REVEALED, self.clock())
        attempt = replace(attempt, confident=confident, is_practice=practice, ticket=ticket)
        record_answer_once(attempt, question, self.planner, self.progress)
        said = the_answer(key_to(question, fact))
        points = point_results(question, fact, _REVEALED)
        return AnswerOutcome(
            Verdict.UNSURE, 0.5, said, None, fact.citation, question.answer, points
        )

    def record(
        self,
        question: Question,
        typed: str | None,
        finding: Finding,
        *,
        confident: bool | None = None,
        practice: bool = False,
        at: datetime | None = None,
    ) -> int:
        """Log a first attempt with its review, and return the answer's id."""
        answer = _attempt(question, typed, finding, at or self.clock())
        answer = replace(answer, confident=confident, is_practice=practice)
        return record_answer(answer, question, self.planner, self.progress)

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
        first, _ = self.progress.answer(self._last_answer(question_id))
        question, fact, key, finding = self.grade(question_id, typed, by_agent=by_agent)
        if _lacks_the_correction(key, typed):
            return _WHAT_IS_RIGHT
        attempt = _attempt(question, typed, finding, self.clock())
        record_answer_once(
            replace(attempt, is_second_try=True, ticket=ticket),
            question,
            self.planner,
            self.progress,
        )
        if typed is None and first.text and listed_points(key):
            *_, again = self.grade(question_id, first.text)
            finding = _as_recorded(again, first)
        return self._revealed(question, finding, key, fact, None)

    def mark(self, question_id: int, *, right: bool, answer_id: int | None = None) -> None:
        """The student has the last word on an answer, by default the latest. The log keeps both."""
        answer_id = answer_id or self._last_answer(question_id)
        with self.planner.rescheduling(self.bank.get(question_id)):
            self.progress.add_review(answer_id, "student", self.clock(), recalled=right)

    def reread(self, question_id: int) -> str | None:
        """The advice to reread, if the question keeps failing and has just failed again."""
        card = self.progress.card(question_id)
        answer, recalled = self.progress.answer(self._last_answer(question_id))
        has_failed = recalled is False and not answer.is_practice
        return _REREAD if has_failed and card and card.keeps_failing else None

    def miss_on(self, question_id: int, typed: str, *, confident: bool | None) -> Miss | None:
        """None if the notes no longer say what it was missed on."""
        question = self.bank.get(question_id)
        if not (fact := current_fact(self.loader, question)):
            return None
        asked = question.id, question.type, question.text, question.answer
        return Miss(*asked, your_answer=typed, citation=fact.citation, confident=bool(confident))

    def latest_answer_id(self, question_id: int) -> int | None:
        return self.progress.last_answer_id(self.bank.get(question_id).id)

    def undo(self, question_id: int) -> None:
        """Take back the latest mark or, failing that, the review itself."""
        answer_id = self._last_answer(question_id)
        with self.planner.rescheduling(self.bank.get(question_id)):
            if not self.progress.undo_review(answer_id, self.clock()):
                raise RequestError(
                    f"There is nothing to undo for question {question_id}.",
                    "Its latest answer already does not count.",
                )

    def cite(self, question_id: int) -> tuple[Question, Fact]:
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

    def grade(
        self, question_id: int, typed: str | None, *, by_agent: bool = False
    ) -> tuple[Question, Fact, AnswerKey, Finding]:
        """Judge an answer on every point of the key, and record nothing."""
        question, fact, key, finding = self._judge(question_id, typed, by_agent=by_agent)
        return question, fact, key, with_every_point(finding, key)

    def _judge(
        self, question_id: int, typed: str | None, *, by_agent: bool
    ) -> tuple[Question, Fact, AnswerKey, Finding]:
        question, fact = self.cite(question_id)
        check_answer(typed, question)
        if by_agent and typed is not None and question.type is _CHALLENGE:
            raise RequestError(
                f"Question {question_id} takes code for an answer, and an agent's is never run.",
                "Nothing was recorded. The student can answer it in `recite quiz`.",
            )
        key = key_with_own_words(question, fact, self.progress)
        finding = GIVEN_UP if typed is None else self.grader.grade(key, typed, self.notes)
        return question, fact, key, finding

    def _is_off(self, question: Question) -> bool:
        place = question.folder, question.citation.path
        return question.type.is_code and not runs_code(self.config(), *place)

    def _last_answer(self, question_id: int) -> int:
        answer_id = self.latest_answer_id(question_id)
        if answer_id is None:
            raise RequestError(
                f"Question {question_id} has not been answered yet.", "Answer it first."
            )
        return answer_id

    def _revealed(
        self, question: Question, finding: Finding, key: AnswerKey, fact: Fact, hint: str | None
    ) -> AnswerOutcome:
        return AnswerOutcome(
            finding.verdict,
            finding.p_correct,
            feedback(finding, key),
            hint,
            fact.citation,
            key.answer,
            point_results(question, fact, finding),
            reread=self.reread(question.id),
        )


def _lacks_the_correction(key: AnswerKey, typed: str | None) -> bool:
    return bool(key.statement and typed and is_bare_false(typed))


def _as_recorded(finding: Finding, answer: StoredAnswer) -> Finding:
    """An answer that is graded again keeps the verdict that it was given."""
    return replace(finding, verdict=Verdict(answer.verdict), p_correct=answer.p_correct)


def _attempt(question: Question, typed: str | None, finding: Finding, at: datetime) -> StoredAnswer:
    graded = typed or "", finding.verdict, finding.p_correct
    return StoredAnswer(question.id, at, study_day(at), *graded, key=question.answer)


def check_answer(typed: str | None, question: Question) -> None:
    is_code = question.type.is_code
    if typed is not None and (fault := fault_in(typed, is_code=is_code)):
        length = "a few lines" if is_code else "a sentence or two"
        raise RequestError(fault, f'Answer in {length}, or say "I don\'t know".')
