"""Keeping the cards and today's agenda in step with the answers, the notes and the settings."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import PurePosixPath
from typing import Any, TypeVar

from recite.core.config import Config, StudyConfig
from recite.core.errors import RequestError
from recite.core.note import Fact, Folder
from recite.core.places import nearest, place_key
from recite.core.question import Question
from recite.core.subject import Subject
from recite.notes.folders import is_present, is_studied
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue, NoteRecord
from recite.storage.progress import Card, Progress, Review
from recite.study.days import start_of, study_day
from recite.study.naming import named
from recite.study.planning.agenda import Agenda, agenda
from recite.study.planning.schedule import before_exam, replay
from recite.study.planning.state import PlannedQuestion, StudyState
from recite.study.topics import Topic, Topics
from recite.study.topics.parts import NotePath

T = TypeVar("T")


@dataclass(frozen=True)
class Planner:
    """Gives the state of study and today's agenda, and keeps the stored cards up to date.

    Every status poll asks for the agenda, so each step is redone only if its inputs changed.
    """

    bank: Bank
    progress: Progress
    catalogue: Catalogue
    topics: Topics
    config: Callable[[], Config]
    folders: Callable[[], Sequence[Folder]]
    clock: Callable[[], datetime]
    leading: Callable[[], Sequence[int]]
    """The questions to ask first, whatever is due."""
    _lock: threading.RLock = field(default_factory=threading.RLock)
    _steps: dict[str, tuple[object, Any]] = field(default_factory=dict)
    """By name, each step's latest inputs and result."""

    def agenda(self) -> Agenda:
        """It never waits for topics to be worked out: until they are, a subject counts as one."""
        with self._lock:
            state = self.state()
            retries = self._step("retries", _retry_times, state.cards)
            ready = sum(due <= state.now for due in retries)
            # Within a day, the time matters only for which misses have come back.
            timeless = replace(state, now=start_of(state.today, state.now)), ready
            return self._step("agenda", lambda: agenda(state), version=timeless)

    def state(self) -> StudyState:
        with self._lock:
            now, config = self.clock(), self.config()
            today, study = study_day(now), config.study
            present = {each: is_present(each) for each in self.folders()}
            items, unreachable = self._step(
                "scope", self._in_scope, config, present, version=self.bank.version()
            )
            exams = self._step("exams", _exams, items, config, today)
            cards = self._step(
                "cards", self._current_cards, items, exams, study, version=self.progress.version()
            )
            asked, groupings = self.progress.asked_on(today), self.topics.groupings()
            return StudyState(
                now, study, items, unreachable, cards, exams, asked, groupings, self.leading()
            )

    def state_with_topics(self) -> StudyState:
        """The topics may take a while to work out, which holds up no status poll."""
        self.topics.all()  # it looks for changes in the notes
        return self.state()

    def forget_topics(self) -> None:
        """Free their memory. A status poll does without them, as they only order the agenda."""
        with self._lock:
            self.topics.forget()
            self._steps.pop("agenda", None)

    def questions(self) -> list[Question]:
        """Those in scope: active, in a note within reach, not archived and not search-only."""
        wanted = {item.id for item in self.state().items}
        return [each for each in self.bank.active() if each.id in wanted]

    def notes(self, subject: str | None = None) -> list[NoteRecord]:
        """Those in scope, with or without questions."""
        config = self.config()
        own = (r for r in self.catalogue.records() if subject is None or subject == r.subject)
        return [r for r in own if r.digest and is_studied(config, r.folder, r.path)]

    def notes_named(self, name: str) -> list[NoteRecord]:
        """Those in scope that a path, a folder or a file's name stands for."""
        studied = self.notes()
        if not (found := _notes_called(name, studied)):
            for each in _notes_called(name, self.catalogue.records()):
                self.refuse_if_archived(each.subject)
            named(name, {each.path for each in studied}, "note in your studies")
        return found

    def studied(self, facts: Sequence[Fact]) -> list[Fact]:
        """Those in scope. It refuses if there are none."""
        notes = {(each.folder, each.path) for each in self.notes()}
        if found := [each for each in facts if (each.note.folder, each.note.path) in notes]:
            return found
        raise RequestError(
            "These lines are not in a note that you study.",
            "If their subject is archived, or the note is only for reference, change that first.",
        )

    def subjects(self) -> Counter[Subject]:
        """Every subject, archived or not, with how many of its notes can be read."""
        self.config()  # reading it is what puts a new mapping into force
        return Counter(r.subject for r in self.catalogue.records() if r.digest)

    def subject_named(self, name: str) -> Subject:
        return named(name, set(self.subjects()), "subject")

    def refuse_if_archived(self, subject: str) -> None:
        if self.config().subject(subject).archived:
            raise _archived_error(subject)

    def why_cut_short(self, asked: Collection[int]) -> str | None:
        """Why a quiz has run out of questions, if that is because a subject is archived."""
        config = self.config()
        if not any(each.archived for each in config.subjects.values()):
            return None
        nothing_is_studied = not self.notes()
        questions = (each for each in self.bank.active() if each.id in asked or nothing_is_studied)
        subjects = (each.folder.subject_of(each.citation.path) for each in questions)
        return next((str(_archived_error(s)) for s in subjects if config.subject(s).archived), None)

    def topics_in_scope(self) -> list[Topic]:
        """Those that lie at least partly in notes that are studied."""
        studied = set(map(NotePath.of, self.notes()))
        return [
            Topic(subject, name)
            for subject, grouping in self.state_with_topics().groupings.items()
            for name, shares in grouping.topics.items()
            if any(share.note in studied for share in shares)
        ]

    @contextmanager
    def rescheduling(self, question: Question) -> Iterator[None]:
        """Change a question's reviews in here. Its card is replayed in the same transaction."""
        now, config = self.clock(), self.config()
        exam = _exam(config, question.folder.subject_of(question.citation.path), study_day(now))
        with self.progress.transaction():
            yield
            if reviews := self.progress.reviews_of(question.id):
                card = replay(reviews, config.study.retention, now)
                card = before_exam(card, exam, config.study.final_pass_days, now)
                self.progress.save_cards([card])
            else:
                self.progress.drop_card(question.id)

    def _step(self, name: str, make: Callable[..., T], *inputs: object, version: object = 0) -> T:
        """`make(*inputs)`, or its last result while they and the `version` of all else hold."""
        last, key = self._steps.get(name), (inputs, version)
        result: T = last[1] if last and last[0] == key else make(*inputs)
        # Equal inputs are taken over, since the very same objects compare at once next time.
        self._steps[name] = key, result
        return result

    def _in_scope(
        self, config: Config, present: Mapping[Folder, bool]
    ) -> tuple[list[PlannedQuestion], list[PlannedQuestion]]:
        """The questions that can be asked, and those whose notes cannot be opened."""
        code = self.bank.active_code_ids()
        denied = {(each.folder.root, each.path) for each in self.catalogue.unreachable()}
        askable: list[PlannedQuestion] = []
        unreachable: list[PlannedQuestion] = []
        for folder, is_there in present.items():
            for path, questions in self.bank.active_by_note(folder).items():
                if is_studied(config, folder, path):
                    subject = folder.subject_of(path)
                    items = (PlannedQuestion(subject, folder, path, *each) for each in questions)
                    is_on = config.subject(subject).run_code
                    can_open = is_there and (folder.root, path) not in denied
                    found = askable if can_open else unreachable
                    found.extend(each for each in items if is_on or each.id not in code)
        return askable, unreachable

    def _current_cards(
        self,
        items: Sequence[PlannedQuestion],
        exams: dict[Subject, date],
        study: StudyConfig,
    ) -> dict[int, Card]:
        """The stored cards, after making them obey the retention and the exams as now set."""
        now = self.clock()
        with self.progress.transaction():
            if self.progress.retention() != study.retention:
                self._replay_all(study.retention, now)
            cards, moved = self.progress.cards(), {}
            for item in items:
                if card := cards.get(item.id):
                    fitted = before_exam(card, exams.get(item.subject), study.final_pass_days, now)
                    if fitted is not card:
                        moved[item.id] = fitted
            self.progress.save_cards(moved.values())
        return cards | moved

    def _replay_all(self, retention: float, now: datetime) -> None:
        logs: dict[int, list[Review]] = defaultdict(list)
        for review in self.progress.all_reviews():
            logs[review.question_id].append(review)
        self.progress.save_cards(replay(log, retention, now) for log in logs.values())
        self.progress.set_retention(retention)


def _retry_times(cards: Mapping[int, Card]) -> list[datetime]:
    return [card.due for card in cards.values() if card.due_day == card.last_day]


def _exams(items: Sequence[PlannedQuestion], config: Config, today: date) -> dict[Subject, date]:
    subjects = {item.subject for item in items}
    return {subject: day for subject in subjects if (day := _exam(config, subject, today))}


def _exam(config: Config, subject: str, today: date) -> date | None:
    return config.subject(subject).coming_exam(today)


def _notes_called(name: str, records: Sequence[NoteRecord]) -> list[NoteRecord]:
    key = place_key(name.replace("\\", "/").strip("/"))
    return [each for each in records if nearest({key: True}, each.folder.name, each.path)] or [
        each
        for each in records
        if key in {(file := PurePosixPath(place_key(each.path))).name, file.stem}
    ]


def _archived_error(subject: str) -> RequestError:
    return RequestError(
        f"{subject} is archived.",
        f'Bring it back on the Progress page, or with `recite scope restore "{subject}"`.',
    )
