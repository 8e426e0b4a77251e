"""A timed test with no hints and no second tries, which is marked only at the end."""

import math
import random
import threading
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import islice

from recite.core.citation import Citation
from recite.core.errors import RequestError
from recite.core.verdict import Finding, MarkedPoint, PointVerdict, Verdict
from recite.grading.feedback import feedback, the_answer
from recite.grading.grader import GIVEN_UP
from recite.grading.keys import key_to
from recite.questions.locating import current_fact
from recite.storage.mocks import Entry, Paper, Papers
from recite.storage.progress import Answer
from recite.storage.question import Question
from recite.study.planning.agenda import AskedSentences
from recite.study.planning.state import QuestionRef, StudyState
from recite.study.points import PointResult, point_results
from recite.study.quiz import Quiz, check_answer
from recite.study.sessions import Session, chosen
from recite.study.turn import Prompt

_CLOCK_DRIFT = timedelta(hours=2)  # with room for a clock that is put back an hour by hand


@dataclass(frozen=True)
class Result:
    verdict: str
    """The grader's, or `blank`."""
    right: bool | None
    """None for an unsure answer that the student has yet to mark."""
    feedback: str
    key: str
    citation: Citation
    points: list[PointResult]


@dataclass(frozen=True)
class MockQuestion:
    prompt: Prompt
    text: str | None
    """What the student has answered so far."""
    confident: bool | None
    result: Result | None
    """None until the test is finished."""


@dataclass(frozen=True)
class Mock:
    id: int
    title: str
    deadline: datetime
    seconds_left: int
    finished: bool
    questions: list[MockQuestion]
    """One whose lines have left the notes is left out, and does not count."""
    score: int | None
    unmarked: int
    ask_confidence: bool


@dataclass(frozen=True)
class Mocks:
    papers: Papers
    quiz: Quiz
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def start(self, session: Session, count: int, minutes: float | None = None) -> Mock:
        """Without `minutes`, a minute for each question."""
        planner = self.quiz.planner
        with self._lock:
            if (running := self.latest()) and not running.finished:
                raise RequestError(
                    f"A mock test is still running ({running.title}).",
                    "Carry on with it, or hand it in, before you start another.",
                )
            state = planner.state_with_topics()
            drawn = AskedSentences().take(_across_topics(chosen(session, planner, state), state))
            askable = (item.id for item in drawn if self.quiz.prompt(item.id))
            if not (ids := list(islice(askable, count))):
                raise RequestError(
                    f"There are no questions to test you on ({session.title}).",
                    "`recite generate` writes some.",
                )
            deadline = state.now + timedelta(minutes=minutes or len(ids))
            return self.get(self.papers.add(session.title, ids, state.now, deadline))

    def hand_in_if_over(self) -> None:
        if (paper := self.papers.latest()) and not (paper.finished_at or self._is_open(paper)):
            self.finish(paper.id)

    def latest(self) -> Mock | None:
        paper = self.papers.latest()
        return self.get(paper.id) if paper else None

    def get(self, mock_id: int) -> Mock:
        """One whose time is up is marked now."""
        paper = self.papers.get(mock_id)
        return self._shown(paper) if self._is_open(paper) else self.finish(mock_id)

    def save(
        self, mock_id: int, question_id: int, typed: str | None, confident: bool | None = None
    ) -> None:
        """An answer may be changed, or made blank again, until the end."""
        typed = typed if typed and typed.strip() else None
        with self._lock:
            paper = self.papers.get(mock_id)
            entry = _entry(paper, question_id)
            check_answer(typed, self.quiz.bank.get(question_id))
            if not self._is_open(paper):
                raise RequestError(
                    "This mock test has ended, so that answer does not count.",
                    "The answers that you gave in time are kept. See your marks.",
                )
            self.papers.save(mock_id, replace(entry, text=typed, confident=confident))

    def finish(self, mock_id: int) -> Mock:
        """Each answer becomes a review, once. A blank does not: it may only be lack of time."""
        with self._lock:
            paper = self.papers.get(mock_id)
            if not paper.finished_at:
                self.quiz.catch_up()
                self.papers.finish(mock_id, self.quiz.clock())
            for entry in paper.entries:
                if entry.text and not entry.answer_id and self.quiz.prompt(entry.question_id):
                    self._grade(paper, entry)
            return self._shown(self.papers.get(mock_id))

    def mark(self, mock_id: int, question_id: int, *, right: bool) -> Mock:
        if not (answer_id := _entry(self.papers.get(mock_id), question_id).answer_id):
            raise RequestError(
                f"Question {question_id} has no graded answer in this mock test.",
                "Hand the test in first. A blank cannot be marked.",
            )
        self.quiz.mark(question_id, right=right, answer_id=answer_id)
        return self.get(mock_id)

    def _is_open(self, paper: Paper) -> bool:
        """One that has yet to begin was set by a clock that ran ahead, and would never end."""
        begins = paper.started_at - _CLOCK_DRIFT
        return not paper.finished_at and begins <= self.quiz.clock() < paper.deadline

    def _grade(self, paper: Paper, entry: Entry) -> None:
        """A test that was left to run out counts for the time that it ended."""
        now = self.quiz.clock()
        at = min(now, paper.deadline).astimezone(now.tzinfo)
        question, _, key, finding = self.quiz.grade(entry.question_id, entry.text)
        with self.quiz.progress.transaction():
            answer_id = self.quiz.record(
                question, entry.text, finding, confident=entry.confident, at=at
            )
            said, points = feedback(finding, key), tuple(each.verdict for each in finding.points)
            graded = replace(entry, answer_id=answer_id, feedback=said, points=points)
            self.papers.save(paper.id, graded)

    def _shown(self, paper: Paper) -> Mock:
        finished = paper.finished_at is not None
        questions = [
            MockQuestion(
                replace(prompt, hint=None),
                entry.text,
                entry.confident,
                self._result(entry) if finished else None,
            )
            for entry in paper.entries
            if (prompt := self.quiz.prompt(entry.question_id))
        ]
        marks = Counter(each.result.right for each in questions if each.result)
        left = math.ceil((paper.deadline - self.quiz.clock()).total_seconds())
        return Mock(
            id=paper.id,
            title=paper.title,
            deadline=paper.deadline,
            seconds_left=0 if finished else max(0, left),
            finished=finished,
            questions=questions,
            score=marks[True] if finished else None,
            unmarked=marks[None],
            ask_confidence=self.quiz.config().study.ask_confidence,
        )

    def _result(self, entry: Entry) -> Result | None:
        question = self.quiz.bank.get(entry.question_id)
        if not (fact := current_fact(self.quiz.library, question)):
            return None
        if entry.answer_id:
            answer, right = self.quiz.progress.answer(entry.answer_id)
            verdict, said = answer.verdict, entry.feedback or ""
            finding = _finding(entry, answer, question)
        else:
            verdict, right, finding = "blank", False, GIVEN_UP
            said = the_answer(key_to(question, fact))
        points = point_results(question, fact, finding)
        return Result(verdict, right, said, question.answer, fact.citation, points)


def _finding(entry: Entry, answer: Answer, question: Question) -> Finding:
    """As it was stored. The verdicts on points say nothing of a key that has since changed."""
    verdicts = map(PointVerdict, entry.points if answer.key == question.answer else ())
    points = tuple(map(MarkedPoint, question.points, verdicts))
    return Finding(Verdict(answer.verdict), answer.p_correct, points=points)


def _entry(paper: Paper, question_id: int) -> Entry:
    if found := next((each for each in paper.entries if each.question_id == question_id), None):
        return found
    raise RequestError(f"Question {question_id} is not in this mock test.", "Load the test again.")


def _across_topics(items: list[QuestionRef], state: StudyState) -> list[QuestionRef]:
    """At random, but one from each topic before a second from any."""
    turns: Counter[Hashable] = Counter()
    ranks = {}
    for item in random.sample(items, len(items)):
        turns[topic := state.topic_of(item)] += 1
        ranks[item] = turns[topic]
    return sorted(ranks, key=ranks.__getitem__)
