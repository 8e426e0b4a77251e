"""A timed test with no hints and no second tries, which is marked only at the end."""

import math
import random
import threading
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import islice

from recite.core.config import Config
from recite.core.errors import RequestError
from recite.core.question import Question, State
from recite.core.schemas.mock import Mock, MockQuestion, MockResult
from recite.core.schemas.quiz import Selection
from recite.core.verdict import Finding, MarkedPoint, PointVerdict, Verdict
from recite.grading.feedback import feedback, the_answer
from recite.grading.grader import GIVEN_UP
from recite.grading.keys import key_to
from recite.notes.folders import is_present
from recite.notes.loader import NoteLoader
from recite.questions.locating import find_fact
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.mocks import MockEntry, Paper, Papers
from recite.storage.progress import Progress, StoredAnswer
from recite.study.planning.agenda import AskedSentences
from recite.study.planning.planner import Planner
from recite.study.planning.state import PlannedQuestion, StudyState
from recite.study.points import point_results
from recite.study.prompts import bare_prompt
from recite.study.quiz import Quiz, check_answer
from recite.study.sessions import chosen

_CLOCK_DRIFT = timedelta(hours=2)  # with room for a clock that is put back an hour by hand
_LINES_ARE_GONE = "The lines that this was marked against are no longer in your notes."


@dataclass(frozen=True)
class Mocks:
    """Sets mock tests, keeps their time and their answers, and marks them."""

    papers: Papers
    quiz: Quiz
    planner: Planner
    loader: NoteLoader
    catalogue: Catalogue
    bank: Bank
    progress: Progress
    refresh_citations: Callable[[], None]
    """Brings citations up to date with the files."""
    config: Callable[[], Config]
    clock: Callable[[], datetime]
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def start(self, session: Selection, count: int, minutes: float | None = None) -> Mock:
        """Set a test. Without `minutes`, it allows a minute for each question."""
        planner = self.planner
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
        """Marking is final, so a test that nobody is waiting for waits for an unplugged drive."""
        if (paper := self.papers.latest()) and not (paper.finished_at or self._is_open(paper)):
            questions = (self.bank.get(each.question_id) for each in paper.entries)
            if all(is_present(q.folder) for q in questions if q.state is State.ACTIVE):
                self.finish(paper.id)

    def latest(self) -> Mock | None:
        paper = self.papers.latest()
        return self.get(paper.id) if paper else None

    def get(self, mock_id: int) -> Mock:
        """The test as it stands. One whose time is up is marked now."""
        paper = self.papers.get(mock_id)
        return self._shown(paper) if self._is_open(paper) else self.finish(mock_id)

    def save(
        self, mock_id: int, question_id: int, typed: str | None, confident: bool | None = None
    ) -> None:
        """Change an answer, until the end. What is None is kept, and "" makes it blank.

        So a window that is behind the times cannot erase what it has not seen.
        """
        with self._lock:
            paper = self.papers.get(mock_id)
            entry = _entry(paper, question_id)
            if typed is not None:
                entry = replace(entry, text=typed if typed.strip() else None)
            if confident is not None:
                entry = replace(entry, confident=confident)
            check_answer(entry.text, self.bank.get(question_id))
            if not self._is_open(paper):
                raise RequestError(
                    "This mock test has ended, so that answer does not count.",
                    "The answers that you gave in time are kept. See your marks.",
                )
            self.papers.save(mock_id, entry)

    def finish(self, mock_id: int) -> Mock:
        """Hand a test in. It is marked once, and only the student can change a mark after that."""
        with self._lock:
            if not (paper := self.papers.get(mock_id)).finished_at:
                self._mark_paper(paper)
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
        return not paper.finished_at and begins <= self.clock() < paper.deadline

    def _mark_paper(self, paper: Paper) -> None:
        """Each answer becomes a review. A blank does not: it may only be lack of time."""
        self.refresh_citations()
        now, askable = self.clock(), self._running_questions(paper)
        graded = {q.prompt.id: self.quiz.grade(q.prompt.id, q.text) for q in askable if q.text}
        # A test that was left to run out counts for the time that it ended.
        at = min(now, paper.deadline).astimezone(now.tzinfo)
        with self.progress.transaction():
            for entry in paper.entries:
                if each := graded.get(entry.question_id):
                    finding = each.finding
                    answer = self.quiz.record(
                        each.question, entry.text, finding, confident=entry.confident, at=at
                    )
                    said, points = feedback(finding, each.key), [p.verdict for p in finding.points]
                    marked = replace(
                        entry, answer_id=answer.id, feedback=said, points=tuple(points)
                    )
                    self.papers.save(paper.id, marked)
                elif not entry.text and all(q.prompt.id != entry.question_id for q in askable):
                    self.papers.remove(paper.id, entry.question_id)
            self.papers.finish(paper.id, now)

    def _running_questions(self, paper: Paper) -> list[MockQuestion]:
        return [
            MockQuestion(replace(prompt, hint=None), entry.text, entry.confident, None)
            for entry in paper.entries
            if (prompt := self.quiz.prompt(entry.question_id))
        ]

    def _marked_questions(self, paper: Paper) -> list[MockQuestion]:
        """Those that counted at the marking, whatever has become of them since."""
        return [
            MockQuestion(
                bare_prompt(question), each.text, each.confident, self._result(each, question)
            )
            for each in paper.entries
            if each.answer_id or not each.text
            for question in [self.bank.get(each.question_id)]
        ]

    def _shown(self, paper: Paper) -> Mock:
        finished = paper.finished_at is not None
        questions = self._marked_questions(paper) if finished else self._running_questions(paper)
        marks = Counter(each.result.right for each in questions if each.result)
        left = math.ceil((paper.deadline - self.clock()).total_seconds())
        return Mock(
            id=paper.id,
            title=paper.title,
            deadline=paper.deadline,
            seconds_left=0 if finished else max(0, left),
            finished=finished,
            questions=questions,
            score=marks[True] if finished else None,
            unmarked=marks[None],
            ask_confidence=self.config().study.ask_confidence,
        )

    def _result(self, entry: MockEntry, question: Question) -> MockResult:
        verdict, finding = "blank", GIVEN_UP
        right: bool | None = False
        if entry.answer_id and (answer := self.progress.first_try(question.id, entry.answer_id)):
            verdict, right = answer.verdict, answer.recalled
            finding = _finding(entry, answer, question)
        loader, catalogue = self.loader, self.catalogue
        if not (fact := find_fact(loader, catalogue, question.fingerprint, question.citation)):
            return MockResult(verdict, right, _LINES_ARE_GONE, "", None, [])
        said = entry.feedback or the_answer(key_to(question, fact))
        points = point_results(question, fact, finding)
        return MockResult(verdict, right, said, question.answer, fact.citation, points)


def _finding(entry: MockEntry, answer: StoredAnswer, question: Question) -> Finding:
    """As it was stored. The verdicts on points say nothing of a key that has since changed."""
    verdicts = map(PointVerdict, entry.points if answer.key == question.answer else ())
    points = tuple(map(MarkedPoint, question.points, verdicts))
    return Finding(Verdict(answer.verdict), answer.p_correct, points=points)


def _entry(paper: Paper, question_id: int) -> MockEntry:
    if found := next((each for each in paper.entries if each.question_id == question_id), None):
        return found
    raise RequestError(f"Question {question_id} is not in this mock test.", "Load the test again.")


def _across_topics(items: list[PlannedQuestion], state: StudyState) -> list[PlannedQuestion]:
    """At random, but one from each topic before a second from any."""
    turns: Counter[Hashable] = Counter()
    ranks = {}
    for item in random.sample(items, len(items)):
        turns[topic := state.topic_of(item)] += 1
        ranks[item] = turns[topic]
    return sorted(ranks, key=ranks.__getitem__)
