"""Asking a question, grading the answer and recording the review."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from recite.config import Config
from recite.errors import RequestError
from recite.grading.grader import Grader, given_up
from recite.grading.verdict import Key, Verdict
from recite.grounding.spoilers import gives_away
from recite.notes.library import Library
from recite.notes.note import Citation, Fact, Folder
from recite.questions.following import current_fact
from recite.store.bank import Bank, Question, QuestionType, State
from recite.store.progress import Progress
from recite.study.schedule import Agenda, agenda, replay

_WHY_NOT_ASKED = {
    State.ACTIVE: "the note it cites cannot be read right now",
    State.DISCARDED: "it has been replaced by a better one",
    State.STALE: "the fact it asks about has been changed in your notes",
    State.ORPHANED: "the text it cites is no longer in your notes",
}


@dataclass(frozen=True)
class Prompt:
    """A question as the student sees it: nothing here gives the answer away."""

    id: int
    type: QuestionType
    question: str
    topic: list[str]
    hint: str | None


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    p_correct: float
    feedback: str
    hint: str | None
    citation: Citation
    key: str


@dataclass(frozen=True)
class Quiz:
    library: Library
    bank: Bank
    progress: Progress
    grader: Grader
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
                    return _prompt(question, fact)
        return None

    def answer(self, question_id: int, typed: str | None) -> Outcome:
        """Grade a final attempt, where None is "I don't know". An unsure one awaits its mark."""
        question, fact = self.cite(question_id)
        key = Key(question.text, question.answer, fact.sentence.text)
        grade = given_up(key) if typed is None else self.grader.grade(key, typed)
        recalled = grade.verdict is Verdict.CORRECT
        with self.progress.transaction():
            answer_id = self.progress.add_answer(
                question_id, typed or "", grade.verdict, grade.p_correct, self.clock()
            )
            if grade.verdict is not Verdict.UNSURE:
                self._review(question_id, answer_id, "grader", recalled=recalled)
        hint = None if recalled else question.hint
        return Outcome(
            grade.verdict, grade.p_correct, grade.feedback, hint, fact.citation, question.answer
        )

    def mark(self, question_id: int, *, right: bool) -> None:
        """The student has the last word on their latest answer. The log keeps both judgements."""
        self.bank.get(question_id)
        with self.progress.transaction():
            answer_id = self.progress.last_answer_id(question_id)
            if answer_id is None:
                raise RequestError(
                    f"Question {question_id} has not been answered yet.", "Answer it first."
                )
            self._review(question_id, answer_id, "student", recalled=right)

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

    def _review(
        self,
        question_id: int,
        answer_id: int,
        judge: Literal["grader", "student"],
        *,
        recalled: bool,
    ) -> None:
        self.progress.add_review(answer_id, judge, self.clock(), recalled=recalled)
        self.progress.save_card(replay(self.progress.reviews_of(question_id)))


def _prompt(question: Question, fact: Fact) -> Prompt:
    headings = fact.passage.headings
    places = [fact.note.folder.subject_of(fact.note.path), *headings[:1], *headings[-1:]]
    topic = [each for each in dict.fromkeys(places) if not gives_away(each, question.answer)]
    return Prompt(question.id, question.type, question.text, topic, question.hint)
