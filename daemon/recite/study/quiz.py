"""Asking a question, grading the answer and recording the review."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from recite.config import Config
from recite.errors import RequestError
from recite.grading.choosing import labels
from recite.grading.exact import variants
from recite.grading.feedback import feedback, feedback_before_a_second_try
from recite.grading.grader import GIVEN_UP, Grader, fault_in
from recite.grading.hints import hint_for
from recite.grading.keys import key_to, recalled, secrets
from recite.grading.verdict import Finding, Key, Notes, Verdict
from recite.grounding.spoilers import gives_away
from recite.notes.library import Library
from recite.notes.note import Citation, Fact, Folder
from recite.questions.following import current_fact
from recite.store.bank import Bank, Question, QuestionType, State
from recite.store.progress import Progress
from recite.study.schedule import Agenda, agenda, replay
from recite.study.topic import topic_of

_WHY_NOT_ASKED = {
    State.ACTIVE: "the note it cites cannot be read right now",
    State.SUSPENDED: "you have suspended it",
    State.DISCARDED: "it has been discarded, or replaced by a better one",
    State.HELD: "it conflicts with another question",
    State.STALE: "the fact it asks about has been changed in your notes",
    State.ORPHANED: "the text it cites is no longer in your notes",
}


@dataclass(frozen=True)
class Prompt:
    """A question as the student sees it: nothing here gives the answer away."""

    id: int
    type: QuestionType
    question: str
    choices: dict[str, str]
    """By the label that may be typed for each, in the order shown."""
    topic: list[str]
    hint: str | None


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    p_correct: float
    feedback: str
    hint: str | None
    citation: Citation | None
    key: str | None
    second_try: bool = False
    """The student may try again, and until then the citation and the key are withheld."""


@dataclass(frozen=True)
class Quiz:
    library: Library
    bank: Bank
    progress: Progress
    grader: Grader
    notes: Notes
    config: Callable[[], Config]
    folders: Callable[[], Sequence[Folder]]
    catch_up: Callable[[], None]
    """Brings citations up to date with the files."""
    clock: Callable[[], datetime]

    def agenda(self) -> Agenda:
        askable = self.bank.active_ids([each for each in self.folders() if each.is_present()])
        return agenda(askable, self.progress.cards(), self.clock(), self.config().study.new_per_day)

    def next(self, asked: Collection[int] = (), *, ahead: bool = False) -> Prompt | None:
        """The next due question whose fact is in its file now; with `ahead`, due or not."""
        plan = self.agenda()
        for question_id in plan.everything if ahead else plan.due:
            if question_id not in asked:
                question = self.bank.get(question_id)
                if fact := current_fact(self.library, question):
                    return self._prompt(question, fact)
        return None

    def answer(self, question_id: int, typed: str | None, *, may_retry: bool = False) -> Outcome:
        """Grade a first attempt, where None is "I don't know". An unsure one awaits its mark.

        With `may_retry`, a miss keeps the key and the span back for a second try.
        """
        question, fact, key, finding = self._grade(question_id, typed)
        verdict, now = finding.verdict, self.clock()
        with self.progress.transaction():
            answer_id = self.progress.add_answer(
                question_id, typed or "", verdict, finding.p_correct, now
            )
            if verdict is not Verdict.UNSURE:
                self.progress.add_review(answer_id, "grader", now, recalled=not verdict.is_miss)
                self._reschedule(question_id)
        hint = self._hint(question, key) if verdict.is_miss else None
        if key.statement:  # only the correction is left to try for, and only once "false" is said
            may_retry &= verdict is Verdict.PARTIAL
            hint = hint_for(recalled(question)) if verdict is Verdict.PARTIAL else None
        if may_retry and verdict.is_miss and typed is not None:
            said = feedback_before_a_second_try(finding)
            return Outcome(verdict, finding.p_correct, said, hint, None, None, second_try=True)
        return _revealed(finding, key, fact, hint)

    def retry(self, question_id: int, typed: str | None) -> Outcome:
        """Grade a second try. It is logged, and changes no review."""
        self._last_answer(question_id)
        _, fact, key, finding = self._grade(question_id, typed)
        self.progress.add_answer(
            question_id,
            typed or "",
            finding.verdict,
            finding.p_correct,
            self.clock(),
            is_second_try=True,
        )
        return _revealed(finding, key, fact, None)

    def mark(self, question_id: int, *, right: bool) -> None:
        """The student has the last word on their latest answer. The log keeps both judgements."""
        answer_id = self._last_answer(question_id)
        with self.progress.transaction():
            self.progress.add_review(answer_id, "student", self.clock(), recalled=right)
            self._reschedule(question_id)

    def undo(self, question_id: int) -> None:
        """Take back the latest mark or, failing that, the review itself."""
        answer_id = self._last_answer(question_id)
        with self.progress.transaction():
            if not self.progress.undo_review(answer_id, self.clock()):
                raise RequestError(
                    f"There is nothing to undo for question {question_id}.",
                    "Its latest answer already does not count.",
                )
            self._reschedule(question_id)

    def cite(self, question_id: int) -> tuple[Question, Fact]:
        """The question with its fact as the file stands now. No citation, no result."""
        question = self.bank.get(question_id)
        if not (fact := current_fact(self.library, question)):
            self.catch_up()  # the text may have moved, or come back, a moment ago
            question = self.bank.get(question_id)
            fact = current_fact(self.library, question)
        if not fact:
            raise RequestError(
                f"Question {question_id} cannot be graded: {_WHY_NOT_ASKED[question.state]}.",
                "Nothing was recorded, and its history is kept. Go on to another question.",
            )
        return question, fact

    def _grade(self, question_id: int, typed: str | None) -> tuple[Question, Fact, Key, Finding]:
        if typed is not None and (fault := fault_in(typed)):
            raise RequestError(fault, 'Answer in a sentence or two, or say "I don\'t know".')
        question, fact = self.cite(question_id)
        key = self._key(question, fact)
        return (
            question,
            fact,
            key,
            GIVEN_UP if typed is None else self.grader.grade(key, typed, self.notes),
        )

    def _key(self, question: Question, fact: Fact) -> Key:
        """The student's own wordings come from the log, so undoing a mark forgets its wording."""
        reviews = self.progress.reviews_of(question.id)
        marks = {each.answer: each.recalled for each in reviews if each.judge == "student"}
        return replace(
            key_to(question, fact),
            accepted=tuple(wording for wording, right in marks.items() if right),
            rejected=tuple(wording for wording, right in marks.items() if not right),
        )

    def _hint(self, question: Question, key: Key) -> str | None:
        """Checked again, since the notes and the student may have added ways to say the key."""
        hint, spellings = question.hint, secrets(question)
        if not key.statement:
            spellings += [*key.accepted, *variants(key, self.notes)]
        return None if not hint or any(gives_away(hint, each) for each in spellings) else hint

    def _prompt(self, question: Question, fact: Fact) -> Prompt:
        choices = dict(zip(labels(question.choices), question.choices, strict=True))
        hint = self._hint(question, self._key(question, fact))
        return Prompt(
            question.id, question.type, question.text, choices, topic_of(question, fact), hint
        )

    def _last_answer(self, question_id: int) -> int:
        answer_id = self.progress.last_answer_id(self.bank.get(question_id).id)
        if answer_id is None:
            raise RequestError(
                f"Question {question_id} has not been answered yet.", "Answer it first."
            )
        return answer_id

    def _reschedule(self, question_id: int) -> None:
        if reviews := self.progress.reviews_of(question_id):
            self.progress.save_card(replay(reviews))
        else:
            self.progress.drop_card(question_id)


def _revealed(finding: Finding, key: Key, fact: Fact, hint: str | None) -> Outcome:
    said = feedback(finding, key)
    return Outcome(finding.verdict, finding.p_correct, said, hint, fact.citation, key.answer)
