"""How the student stands for each exam."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from recite.core.config import Config
from recite.core.schemas.planning import Exam
from recite.core.subject import Subject
from recite.core.wording import counted, in_days
from recite.notes.folders import is_studied
from recite.questions.batches.visited import VisitedPassages
from recite.storage.catalogue import NoteRecord
from recite.storage.progress import Progress
from recite.study.coverage import coverage, remembered, studied_sections
from recite.study.days import DAY, study_day
from recite.study.planning.outlook import minutes_for, seconds_each
from recite.study.planning.planner import Planner
from recite.study.planning.rehearsal import rehearse
from recite.study.planning.state import StudyState
from recite.study.topics import Topics

# The median of four subjects from students' notes, which gave from 0.3 to 3.2.
_QUESTIONS_TO_A_PASSAGE = 2 / 3


@dataclass(frozen=True)
class Exams:
    """The coming exams, and what they still need."""

    planner: Planner
    progress: Progress
    topics: Topics
    visited: VisitedPassages
    config: Callable[[], Config]
    clock: Callable[[], datetime]

    def all(self) -> list[Exam]:
        """Those of today and later, the nearest first."""
        coming, by_subject = self._coming(), defaultdict(list)
        for note in self.planner.notes() if coming else ():
            if note.subject in coming:
                by_subject[note.subject].append(note)
        if not by_subject:
            return []
        state = self.planner.state_with_topics()
        found = (self._standing(s, coming[s], notes, state) for s, notes in by_subject.items())
        return sorted(found, key=lambda exam: (exam.date, exam.subject))

    def passages_wanting_questions(self) -> set[str]:
        """The untried passages of those topics that an exam covers and no question does."""
        if not (coming := self._coming()):
            return set()
        state, config, topics = self.planner.state_with_topics(), self.config(), self.topics
        covered = set(map(state.topic_of, (*state.items, *state.unreachable)))
        wanted: set[str] = set()
        for topic in topics.all():
            if topic.subject in coming and topic not in covered:
                notes = (n for n in topics.notes(topic) if is_studied(config, n.folder, n.path))
                if untried := {key for note in notes for key in self.visited.untried(note)}:
                    wanted |= untried & topics.passages(topic)
        return wanted

    def _coming(self) -> dict[Subject, date]:
        """The days of the exams still to come."""
        tables, today = self.config().subjects.items(), study_day(self.clock())
        return {Subject(name): day for name, each in tables if (day := each.coming_exam(today))}

    def _yet_to_be_written(self, notes: Sequence[NoteRecord]) -> int:
        """About how many more questions the built-in writer will find as the bank runs low."""
        if not self.config().preparation.low_bank:
            return 0
        untried = {key for note in notes for key in self.visited.untried(note)}
        return round(len(untried) * _QUESTIONS_TO_A_PASSAGE)

    def _standing(
        self, subject: Subject, day: date, notes: Sequence[NoteRecord], state: StudyState
    ) -> Exam:
        sections = studied_sections(notes, state)
        ids = [each for section in sections for each in section.questions]
        days_left = (day - state.today).days
        answers, cards = rehearse(ids, self._yet_to_be_written(notes), day, state)
        load = math.ceil(answers / max(days_left, 1))
        topics = {each.topic.name for each in sections}
        seen = {each.topic.name for each in sections if coverage([each], state.cards).reviewed}
        exam = Exam(
            **vars(coverage(sections, state.cards)),
            subject=subject,
            date=day,
            days_left=days_left,
            recall=remembered(sections, state.cards, day) if ids else None,
            recall_with_plan=remembered(sections, cards, day) if ids else None,
            questions_per_day=load,
            minutes_per_day=minutes_for(load, seconds_each(self.progress)),
            questions=len(ids),
            unseen=sum(each not in state.cards for each in ids),
            topics=len(topics),
            unseen_topics=sorted(topics - seen),
            final_pass_from=max(state.today, day - DAY * state.study.final_pass_days),
            text="",
        )
        return replace(exam, text=_in_words(exam))


def _in_words(exam: Exam) -> str:
    text = f"{exam.subject}: exam {in_days(exam.days_left)}."
    if exam.recall is None:
        return f"{text} It has no questions yet."
    text += (
        f" Of its {counted(exam.sections, 'section')}, {exam.with_questions} covered by questions"
        f" and {exam.reviewed} seen. Remembered on the day: {exam.recall:.0%}"
    )
    if not exam.days_left:
        return f"{text}."
    load = counted(exam.questions_per_day, "question")
    return f"{text} if you stop now, {exam.recall_with_plan:.0%} with about {load} a day."
