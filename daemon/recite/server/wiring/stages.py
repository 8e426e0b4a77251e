"""The stages in which the daemon is made. Each uses only those before it."""

import threading
from contextlib import ExitStack, closing
from datetime import timedelta
from functools import partial

from recite.core.config import LiveConfig
from recite.core.note import Folder
from recite.core.subject import SubjectResolver
from recite.grading.grader import Grader
from recite.models.registry import ModelRegistry, Workers
from recite.notes.courses import with_courses
from recite.notes.folders import is_present, notes_folders
from recite.notes.library import Library
from recite.notes.mounts import Mounts
from recite.questions.audit import Auditor
from recite.questions.batches.estimate import CostEstimator
from recite.questions.batches.order import WorkOrder
from recite.questions.batches.pipeline import Pipeline
from recite.questions.batches.runs import BatchRunner
from recite.questions.batches.visited import VisitedPassages
from recite.questions.batches.write_request import WriteRequest
from recite.questions.checks.checker import Checker
from recite.questions.checks.duplicates import DuplicateFinder
from recite.questions.code.waiting import WaitingCode
from recite.questions.code.writer import CodeWriter
from recite.questions.contradictions.finding import ContradictionFinder
from recite.questions.contradictions.settling import Contradictions
from recite.questions.edits.changed import awaiting_successors, changed_facts, new_text
from recite.questions.edits.copies import move_to_studied_copies
from recite.questions.edits.following import EditFollower
from recite.questions.edits.successors import SuccessorWriter
from recite.questions.gate import Gate
from recite.questions.held import HeldQuestions
from recite.questions.on_lines import LineQuestions
from recite.questions.submitting import QuestionSubmitter
from recite.questions.writers.builtin import BuiltinWriter
from recite.search.ask.asker import Asker
from recite.search.indexed_notes import IndexedNotes
from recite.search.reconcile import Reconciler
from recite.search.search import Search
from recite.search.table import PassageTable
from recite.server.courses import Courses
from recite.server.folder_chooser import FolderChooser
from recite.server.jobs.batch_writer import BatchWriter, Situation
from recite.server.jobs.changes import ChangeCheck
from recite.server.jobs.daily_digest import DailyDigest
from recite.server.jobs.idle import IdleCheck
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.jobs.judge_check import JudgeCheck
from recite.server.jobs.missed_points import MissedPointWriter
from recite.server.jobs.scheduler import Scheduler
from recite.server.model_setup import ModelSetup
from recite.server.roles import ModelRoles
from recite.server.routes import Clock
from recite.server.status import Activities, Health, StatusReporter
from recite.sharing.anki.export import AnkiExport
from recite.sharing.courses.gathering import CourseGatherer
from recite.sharing.courses.installing import CourseInstaller
from recite.storage.bank import Bank
from recite.storage.calibrations import Calibrations
from recite.storage.catalogue import Catalogue
from recite.storage.claims import Claims
from recite.storage.databases import open_storage
from recite.storage.disputes import Disputes
from recite.storage.ledger import Ledger
from recite.storage.memories import Memories
from recite.storage.mocks import Papers
from recite.storage.progress import Progress
from recite.storage.recollections import Recollections
from recite.storage.revisions import Revisions
from recite.storage.traces import Traces
from recite.storage.unconfirmed import UnconfirmedCodeTable
from recite.storage.worklist import Worklist
from recite.study.activity import RecentActivity
from recite.study.attention import Attention
from recite.study.caption import caption_of
from recite.study.coverage.builtin import CoverageCounter
from recite.study.days import study_day
from recite.study.digest import DigestComposer
from recite.study.mastery import weak_passages
from recite.study.mock import Mocks
from recite.study.notices import Notices, is_paused
from recite.study.planning.exams import Exams
from recite.study.planning.moves import MoveFollower
from recite.study.planning.planner import Planner
from recite.study.planning.scope import StudySettingsEditor
from recite.study.quiz import Quiz
from recite.study.recall.exercise import Recall
from recite.study.recall.follow_up import MissedPoints
from recite.study.topics import Topics
from recite.system.paths import Home

_FOLLOWED_UP_FOR = timedelta(days=7)


class StorageStage:
    """The configuration, the notes folders and the tables of both databases."""

    def __init__(self, home: Home, clock: Clock, stack: ExitStack) -> None:
        self.home, self.clock = home, clock
        self._subjects = subject_resolver = SubjectResolver(home.courses)
        self.config = LiveConfig(
            home.config_file, lambda c: subject_resolver.remap(c.subjects_by_place())
        )
        self.storage = stack.enter_context(open_storage(home, clock))
        self.library = stack.enter_context(closing(Library(home.extracted)))
        self.mounts = Mounts(home.mounts)

        bank_db, progress_db = self.storage.bank, self.storage.progress
        self.catalogue = Catalogue(bank_db, subject_resolver)
        self.bank = Bank(bank_db, subject_resolver)
        self.worklist = Worklist(bank_db, subject_resolver)
        self.claims = Claims(bank_db, subject_resolver)
        self.ledger = Ledger(bank_db)
        self.revisions = Revisions(bank_db)
        self.disputes = Disputes(bank_db)
        self.progress = Progress(progress_db, clock, study_day)
        self.traces = Traces(progress_db, clock)
        self.memories = Memories(progress_db)
        self.recollections = Recollections(progress_db)

    def folders(self) -> list[Folder]:
        own = notes_folders(self.config().notes.folders, self._subjects)
        return with_courses(own, self.home.courses, self._subjects)


class SearchStage:
    """The models, the index, and searching and asking the notes."""

    def __init__(self, store: StorageStage, workers: Workers) -> None:
        self.models = ModelRegistry(store.config, workers, store.traces.record_call)
        self.roles = ModelRoles(store.traces.record_call)
        self.table = PassageTable(store.home.index, workers.table)
        self.attention = Attention(store.clock, self.table.get_ready)
        self.indexed_notes = IndexedNotes(store.library, store.catalogue, store.folders)
        self.search = Search(store.library, store.catalogue, self.table, self.models)
        self.asker = Asker(
            self.search,
            store.disputes.ruled_wrong,
            lambda: self.roles.composer(store.config()),
            store.traces,
        )


class QuestionStage:
    """The gate, the ways into it, and what keeps the bank true to the notes."""

    def __init__(self, store: StorageStage, searching: SearchStage) -> None:
        library, catalogue, bank, ledger = store.library, store.catalogue, store.bank, store.ledger
        search, models, config, clock = (
            searching.search,
            searching.models,
            store.config,
            store.clock,
        )

        def was_asked(question_id: int) -> bool:
            is_answered = store.progress.last_answer_id(question_id) is not None
            return is_answered or question_id in searching.attention.shown

        def is_untouched(question_id: int) -> bool:
            return not (was_asked(question_id) or ledger.was_edited(question_id))

        self.is_untouched = is_untouched
        self.checker = checker = Checker(
            library, search, models, Grader(models.infer), config, store.home.courses
        )
        unconfirmed = UnconfirmedCodeTable(store.storage.bank)
        duplicates = DuplicateFinder(bank, library, config, is_untouched)
        self.gate = Gate(checker, duplicates, bank, ledger, unconfirmed, clock)
        self.submissions = QuestionSubmitter(
            checker, self.gate, search, library, partial(new_text, library, bank, catalogue)
        )
        self.held_questions = HeldQuestions()
        self.waiting_code = WaitingCode(self.gate, unconfirmed, library, catalogue, config)
        holds = checker.still_holds
        self.edit_follower = EditFollower(
            library, bank, catalogue, store.revisions, holds, models.infer, was_asked, clock
        )
        self.follow_scope = partial(
            move_to_studied_copies, library, bank, catalogue, still_holds=holds
        )
        self.finder = ContradictionFinder(library, bank, store.claims, store.disputes, models.infer)
        self.contradictions = Contradictions(library, bank, catalogue, store.disputes)
        self.auditor = Auditor(
            library, bank, checker.is_still_right, self.finder, self.contradictions
        )
        self.estimator = CostEstimator(config, searching.roles.recent, ledger, store.traces)


class PlanningStage:
    """What is studied, and when."""

    def __init__(self, store: StorageStage, searching: SearchStage) -> None:
        library, catalogue, bank = store.library, store.catalogue, store.bank
        home, progress, config, clock = store.home, store.progress, store.config, store.clock
        self.topics = topics = Topics(searching.search)
        self.missed = MissedPoints(
            store.recollections, library, catalogue, bank, progress, config, clock
        )
        self.planner = planner = Planner(
            bank, progress, catalogue, topics, config, store.folders, clock, self.missed.questions
        )
        tried = VisitedPassages(store.worklist, BuiltinWriter.job, WriteRequest(), can_verify=False)
        self.exams = Exams(planner, progress, topics, tried, config, clock)
        self.settings = StudySettingsEditor(planner, catalogue, config, home.config_file, clock)
        self.moves = MoveFollower(home, config, library, catalogue, store.mounts, store.memories)
        self.coverage_counter = CoverageCounter(planner, bank, config, home.extracted)
        self.activity = RecentActivity(bank, progress, catalogue, topics, store.folders, clock)

    def passage_priorities(self) -> dict[str, float]:
        """By passage key, how much it is in need of questions, from 0 to 1."""
        return (
            weak_passages(self.planner, self.topics)
            | dict.fromkeys(self.exams.passages_wanting_questions(), 1.0)
            | {each.passage.key: 1.0 for each in self.missed.without_questions()}
        )

    def unseen_count(self) -> int:
        """However full the bank is, it is low while an exam has a topic with no question."""
        return 0 if self.exams.passages_wanting_questions() else self.planner.agenda().unseen_count


class WorkStage:
    """What works in the background: following the notes, writing questions, testing the model."""

    def __init__(
        self,
        store: StorageStage,
        searching: SearchStage,
        questions: QuestionStage,
        planning: PlanningStage,
    ) -> None:
        attention, moves = searching.attention, planning.moves
        self.stopping = threading.Event()
        self.scheduler = Scheduler(
            self.stopping, IdleCheck(lambda: searching.models.is_in_use or attention.is_quizzing())
        )
        self.indexer = Indexer(
            Reconciler(
                store.library, store.catalogue, searching.table, store.mounts, moves.departures.add
            ),
            moves,
            questions.edit_follower.follow_edits,
            questions.follow_scope,
            questions.finder.catch_up,
            searching.table,
            searching.models,
            store.config,
            store.folders,
            store.clock,
            self.stopping,
        )
        self.changes = ChangeCheck(
            self.indexer,
            attention,
            store.catalogue,
            store.config,
            store.folders,
            store.clock,
            self.scheduler.wake_all,
        )
        self.watcher = self.changes.watcher

        runner = _runner(store, searching, questions, planning)
        situation = _situation(store, searching, planning, self.indexer, self.stopping)
        self.batch_writer = BatchWriter(runner, store.worklist, searching.roles, situation)
        self.indexer.on_new_passages = self.batch_writer.wake
        self.line_questions = LineQuestions(questions.gate, store.bank, runner.follow_up)
        self.missed_writer = MissedPointWriter(
            planning.missed, self.line_questions, situation.must_pause
        )
        self.judge_check = JudgeCheck(
            searching.roles,
            Calibrations(store.storage.bank),
            store.config,
            # Turn about with the writer, each would make Ollama forget the other's examples.
            lambda: situation.must_pause() or self.batch_writer.is_writing,
        )


class StudyStage:
    """What the student does: quizzes, mock tests and recall, and the digest and pop-ups."""

    def __init__(
        self, store: StorageStage, searching: SearchStage, planning: PlanningStage, work: WorkStage
    ) -> None:
        library, catalogue, bank = store.library, store.catalogue, store.bank
        progress, config, clock = store.progress, store.config, store.clock
        planner, models = planning.planner, searching.models
        refresh_citations = partial(work.indexer.sweep, PATIENCE_SECONDS)
        self.grader = Grader(models.infer, work.judge_check.model)
        self.quiz = quiz = Quiz(
            library,
            bank,
            progress,
            self.grader,
            searching.search,
            config,
            planner,
            refresh_citations,
            clock,
        )
        papers = Papers(store.storage.progress)
        self.mocks = Mocks(
            papers,
            quiz,
            planner,
            library,
            catalogue,
            bank,
            progress,
            refresh_citations,
            config,
            clock,
        )
        self.recall = Recall(
            planner,
            planning.topics,
            library,
            store.disputes,
            store.recollections,
            models.english.embed,
            models.infer,
            work.missed_writer.write_first,
            clock,
        )
        self.changed_facts = partial(changed_facts, library, bank, catalogue, store.revisions)
        self.digest_composer = DigestComposer(
            planner,
            quiz,
            planning.exams,
            bank,
            progress,
            catalogue,
            self.changed_facts,
            self.recall.suggestion,
            store.home,
            config,
            clock,
        )
        self.digest = self.digest_composer.compose
        self.notices = Notices(progress, planner, quiz, self.digest, config, clock)

        def is_up_to_date() -> bool:
            work.indexer.settle(PATIENCE_SECONDS)  # the notes may have changed during a sleep
            is_busy = work.indexer.reading or work.batch_writer.is_topping_up
            return bool(store.folders()) and not is_busy

        self.daily_digest = DailyDigest(
            self.digest, is_up_to_date, progress, store.home, config, clock
        )


class ServerStage:
    """What only routes use: choosing folders, sharing, getting a language model, and the status."""

    def __init__(
        self,
        store: StorageStage,
        searching: SearchStage,
        questions: QuestionStage,
        planning: PlanningStage,
        work: WorkStage,
        study: StudyStage,
    ) -> None:
        library, catalogue, bank, ledger = store.library, store.catalogue, store.bank, store.ledger
        home, config, folders, clock = store.home, store.config, store.folders, store.clock
        models, roles, table = searching.models, searching.roles, searching.table
        checker, gate = questions.checker, questions.gate
        indexer, writer = work.indexer, work.batch_writer

        self.folder_chooser = FolderChooser(home, config, indexer, planning.moves)
        self.anki_export = AnkiExport(library, bank, ledger, store.revisions, config, caption_of)
        gatherer = CourseGatherer(library, catalogue, table, bank, ledger)
        installer = CourseInstaller(
            home, config, checker, gate, bank, ledger, models, catalogue, table, indexer.held, clock
        )
        self.courses = Courses(
            home, config, gatherer, installer, indexer, searching.search.subjects, folders
        )
        self.model_setup = ModelSetup(
            home,
            config,
            roles,
            bank,
            ledger,
            store.progress,
            questions.estimator,
            writer,
            lambda: not indexer.is_starting_up and catalogue.passage_count() > 0,
            work.stopping,
        )

        def job_problems() -> list[str | None]:
            own = planning.moves.problem, writer.problem, work.judge_check.problem
            return [*own, *work.scheduler.problems]

        self.activities = Activities(
            indexer, writer, self.courses, models, roles, table, searching.attention
        )
        self.status = StatusReporter(
            Health(
                home, config, folders, store.mounts, work.watcher, catalogue, models, job_problems
            ),
            self.activities,
            home,
            config,
            library,
            catalogue,
            bank,
            store.disputes,
            models,
            roles,
            indexer,
            planning.planner,
            study.notices,
        )


def _runner(
    store: StorageStage, searching: SearchStage, questions: QuestionStage, planning: PlanningStage
) -> BatchRunner:
    library, worklist, config, search = (
        store.library,
        store.worklist,
        store.config,
        searching.search,
    )
    checker, gate = questions.checker, questions.gate
    order = WorkOrder(
        library, search, searching.table, worklist, config, planning.passage_priorities, store.clock
    )
    code_writer = CodeWriter(gate, worklist, library, store.catalogue, search, config)
    successors = SuccessorWriter(checker, gate, store.bank, store.ledger, worklist)
    pipeline = Pipeline(gate, worklist, order, code_writer, successors, checker.can_verify)
    return BatchRunner(pipeline, store.bank, config, questions.is_untouched)


def _situation(
    store: StorageStage,
    searching: SearchStage,
    planning: PlanningStage,
    indexer: Indexer,
    stopping: threading.Event,
) -> Situation:
    stale = partial(
        awaiting_successors, store.library, store.bank, store.catalogue, store.revisions
    )
    return Situation(
        store.config,
        store.clock,
        searching.attention,
        stopping,
        unseen_count=planning.unseen_count,
        is_reading_notes=lambda: indexer.reading is not None,
        is_paused=partial(is_paused, store.progress),
        changed_facts=lambda: (
            stale(store.clock() - _FOLLOWED_UP_FOR) + planning.missed.without_questions()
        ),
        version=lambda: (
            store.bank.version(),
            store.progress.version(),
            store.recollections.version(),
            [each for each in store.folders() if is_present(each)],
            searching.models.statuses(),
        ),
    )
