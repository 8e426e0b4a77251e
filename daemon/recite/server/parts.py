"""The daemon's parts, and how they are wired together."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from recite.core.config import LiveConfig
from recite.core.note import Fact, Folder
from recite.core.subject import SubjectMap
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
from recite.questions.edits.changed import ChangedFact, awaiting_successors, changed_facts, new_text
from recite.questions.edits.copies import move_to_studied_copies
from recite.questions.edits.following import EditFollower
from recite.questions.edits.successors import SuccessorWriter
from recite.questions.gate import Gate
from recite.questions.on_lines import LineQuestions
from recite.questions.submitting import Submissions
from recite.questions.writers.builtin import BuiltinWriter
from recite.search.ask.asker import Asker
from recite.search.reconcile import Reconciler
from recite.search.search import Search
from recite.search.table import PassageTable
from recite.server.courses import Courses
from recite.server.jobs.background import BackgroundJob
from recite.server.jobs.batch_writer import BatchWriter, Situation
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.jobs.judge_check import JudgeCheck
from recite.server.roles import ModelRoles
from recite.server.watcher import Watcher
from recite.sharing.courses.gathering import CourseGatherer
from recite.sharing.courses.installing import CourseInstaller
from recite.storage.backups.restoring import finish_restoring
from recite.storage.bank import Bank
from recite.storage.calibrations import Calibrations
from recite.storage.catalogue import Catalogue
from recite.storage.claims import Claims
from recite.storage.databases import Storage, open_storage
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
from recite.study.attention import Attention
from recite.study.days import study_day
from recite.study.digest import Digest, compose
from recite.study.mastery import weak_passages
from recite.study.mock import Mocks
from recite.study.notices import Notices
from recite.study.planning.exams import passages_wanting_questions
from recite.study.planning.moves import MoveFollower
from recite.study.planning.planner import Planner
from recite.study.quiz import Quiz
from recite.study.recall.exercise import Recall
from recite.study.recall.follow_up import MissedPoints
from recite.study.topics import Topics
from recite.system.paths import Home

_FOLLOWED_UP_FOR = timedelta(days=7)
# The marks wait for the questions on so many missed points, so that a quiz can follow at once.
_WRITTEN_AT_ONCE = 5


@dataclass(frozen=True)
class Parts:
    """Only a list of names, for the routes and the timetable. Each part is handed what it needs."""

    home: Home
    config: LiveConfig
    clock: Callable[[], datetime]
    folders: Callable[[], list[Folder]]
    storage: Storage
    safekeeping: BackgroundJob
    catalogue: Catalogue
    bank: Bank
    ledger: Ledger
    checker: Checker
    gate: Gate
    submissions: Submissions
    waiting_code: WaitingCode
    estimator: CostEstimator
    auditor: Auditor
    contradictions: Contradictions
    changed_facts: Callable[[datetime], list[ChangedFact]]
    revisions: Revisions
    progress: Progress
    table: PassageTable
    library: Library
    models: ModelRegistry
    search: Search
    asker: Asker
    mounts: Mounts
    moves: MoveFollower
    watcher: Watcher
    indexer: Indexer
    attention: Attention
    courses: Courses
    roles: ModelRoles
    judge_check: JudgeCheck
    batch_writer: BatchWriter
    line_questions: LineQuestions
    topics: Topics
    planner: Planner
    quiz: Quiz
    mocks: Mocks
    recall: Recall
    digest: Callable[[], Digest]
    notices: Notices
    traces: Traces
    memories: Memories


def local_time() -> datetime:
    if hasattr(time, "tzset"):
        time.tzset()  # or a daemon that has travelled would keep the zone in which it started
    return datetime.now().astimezone()


@contextmanager
def assemble(
    home: Home, clock: Callable[[], datetime] = local_time, workers: Workers | None = None
) -> Iterator[Parts]:
    """Open a home. Nothing runs in the background until the timetable is started.

    Given `workers`, it uses those and leaves them running.
    """
    finish_restoring(home, clock())  # it may bring the configuration
    subject_map = SubjectMap(home.courses)
    config = LiveConfig(home.config_file, lambda new: subject_map.remap(new.subjects_by_place()))

    def folders() -> list[Folder]:
        return with_courses(
            notes_folders(config().notes.folders, subject_map), home.courses, subject_map
        )

    with ExitStack() as stack:
        storage = stack.enter_context(open_storage(home, clock))
        bank_db, progress_db = storage.bank, storage.progress
        library = stack.enter_context(closing(Library(home.extracted)))
        traces = Traces(progress_db, clock)
        workers = workers or stack.enter_context(closing(Workers()))
        models = ModelRegistry(config, workers, traces.record_call)
        catalogue, bank = Catalogue(bank_db, subject_map), Bank(bank_db, subject_map)
        progress = Progress(progress_db, clock, study_day)
        table = PassageTable(home.index, workers.table)
        search = Search(library, catalogue, table, models)
        topics = Topics(search)
        revisions = Revisions(bank_db)
        disputes = Disputes(bank_db)
        finder = ContradictionFinder(
            library, bank, Claims(bank_db, subject_map), disputes, models.infer
        )
        contradictions = Contradictions(library, bank, catalogue, disputes)
        mounts = Mounts(home.mounts)
        memories = Memories(progress_db)
        moves = MoveFollower(home, config, library, catalogue, mounts, memories)
        indexer = Indexer(
            Reconciler(library, catalogue, table, mounts, moves.departures.add),
            moves,
            lambda: following.follow_edits(),  # noqa: PLW0108 - it needs the checker, made below
            lambda new: move_to_studied_copies(library, bank, catalogue, new, checker.still_holds),
            finder.catch_up,
            table,
            models,
            config,
            folders,
            clock,
        )

        attention, roles = Attention(clock, table.get_ready), ModelRoles(traces.record_call)
        judge_check = JudgeCheck(
            roles,
            Calibrations(bank_db),
            config,
            # Turn about with the writer, each would make Ollama forget the other's examples.
            lambda: attention.is_quizzing() or notices.is_paused or batch_writer.is_writing,
        )
        grader = Grader(models.infer, judge_check.model)
        worklist, recollections = Worklist(bank_db, subject_map), Recollections(progress_db)
        missed = MissedPoints(recollections, bank, progress, clock)
        visited = VisitedPassages(worklist, BuiltinWriter.job, WriteRequest(), can_verify=False)
        planner = Planner(
            bank, progress, catalogue, topics, visited, config, folders, clock, missed.questions
        )

        def unasked_misses() -> list[Fact]:
            return missed.without_questions(library, catalogue, config())

        def write_on_misses() -> None:
            for fact in unasked_misses()[:_WRITTEN_AT_ONCE]:
                line_questions.on([fact])
            batch_writer.background.wake()

        embed = models.english.embed
        recall = Recall(
            planner, library, disputes, recollections, embed, models.infer, write_on_misses
        )
        quiz = Quiz(
            library,
            bank,
            progress,
            grader,
            search,
            config,
            topics,
            planner,
            partial(indexer.sweep, PATIENCE_SECONDS),
            clock,
        )
        changed = partial(changed_facts, library, bank, catalogue, revisions)
        digest = partial(compose, quiz, catalogue, changed, recall.suggestion, home)
        notices = Notices(progress, quiz, digest, config, clock)

        def was_asked(question_id: int) -> bool:
            return (
                question_id in attention.shown or progress.last_answer_id(question_id) is not None
            )

        def is_untouched(question_id: int) -> bool:
            return not (was_asked(question_id) or ledger.was_edited(question_id))

        ledger, unconfirmed = Ledger(bank_db), UnconfirmedCodeTable(bank_db)
        checker = Checker(library, search, models, Grader(models.infer), config, home.courses)
        duplicates = DuplicateFinder(bank, library, config, is_untouched)
        gate = Gate(checker, duplicates, bank, ledger, unconfirmed, clock)
        following = EditFollower(
            library,
            bank,
            catalogue,
            revisions,
            checker.still_holds,
            models.infer,
            was_asked,
            clock,
        )
        wanted_for_exams = partial(passages_wanting_questions, planner)
        situation = Situation(
            config,
            clock,
            attention,
            # However full the bank is, it is low while an exam has a topic with no question.
            unseen_count=lambda: 0 if wanted_for_exams() else quiz.agenda().unseen_count,
            is_reading_notes=lambda: indexer.reading is not None,
            is_paused=lambda: notices.is_paused,
            changed_facts=lambda: (
                awaiting_successors(library, bank, catalogue, revisions, clock() - _FOLLOWED_UP_FOR)
                + unasked_misses()
            ),
            version=lambda: (
                bank.version(),
                progress.version(),
                recollections.version(),
                [each for each in folders() if is_present(each)],
                models.statuses(),
            ),
        )
        order = WorkOrder(
            library,
            search,
            table,
            worklist,
            config,
            lambda: (
                weak_passages(planner)
                | dict.fromkeys(wanted_for_exams(), 1.0)
                | {each.passage.key: 1.0 for each in unasked_misses()}
            ),
            clock,
        )
        code_writer = CodeWriter(gate, worklist, library, catalogue, search, config)
        successors = SuccessorWriter(checker, gate, bank, ledger, worklist)
        pipeline = Pipeline(gate, worklist, order, code_writer, successors, checker.can_verify)
        runner = BatchRunner(pipeline, bank, config, is_untouched)
        line_questions = LineQuestions(gate, bank, runner.follow_up)
        batch_writer = BatchWriter(runner, worklist, roles, situation)
        gatherer = CourseGatherer(library, catalogue, table, bank, ledger)
        installer = CourseInstaller(
            home, config, checker, gate, bank, ledger, models, catalogue, table, indexer.held, clock
        )
        indexer.on_new_passages = batch_writer.background.wake

        def hint(path: Path | None) -> None:
            if path:
                attention.saw_student()
            indexer.hint(path)

        yield Parts(
            home=home,
            config=config,
            clock=clock,
            folders=folders,
            storage=storage,
            safekeeping=BackgroundJob("Backing up", storage.tend),
            catalogue=catalogue,
            bank=bank,
            ledger=ledger,
            checker=checker,
            gate=gate,
            submissions=Submissions(
                checker, gate, search, library, partial(new_text, library, bank, catalogue)
            ),
            waiting_code=WaitingCode(gate, unconfirmed, library, catalogue, config),
            estimator=CostEstimator(config, roles.recent, ledger, traces),
            auditor=Auditor(library, bank, checker.is_still_right, finder, contradictions),
            contradictions=contradictions,
            changed_facts=changed,
            revisions=revisions,
            progress=progress,
            table=table,
            library=library,
            models=models,
            search=search,
            asker=Asker(search, disputes.ruled_wrong, lambda: roles.composer(config()), traces),
            mounts=mounts,
            moves=moves,
            watcher=Watcher(hint),
            indexer=indexer,
            attention=attention,
            courses=Courses(home, config, gatherer, installer, indexer, search.subjects, folders),
            roles=roles,
            judge_check=judge_check,
            batch_writer=batch_writer,
            line_questions=line_questions,
            topics=topics,
            planner=planner,
            quiz=quiz,
            mocks=Mocks(Papers(progress_db), quiz),
            recall=recall,
            digest=digest,
            notices=notices,
            traces=traces,
            memories=memories,
        )
