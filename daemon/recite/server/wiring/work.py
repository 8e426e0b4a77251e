"""The stage that wires the background work."""

import threading
from datetime import timedelta
from functools import partial

from recite.notes.folders import is_present
from recite.questions.batches.order import WorkOrder
from recite.questions.batches.pipeline import Pipeline
from recite.questions.batches.runs import BatchRunner
from recite.questions.code.writer import CodeWriter
from recite.questions.edits.changed import ChangedFacts
from recite.questions.edits.successors import SuccessorWriter
from recite.questions.on_lines import LineQuestions
from recite.questions.writers.builtin import BuiltinWriter
from recite.search.reconcile import Reconciler
from recite.server.jobs.batch_writer import BatchWriter, Situation
from recite.server.jobs.changes import ChangeCheck
from recite.server.jobs.idle import IdleCheck
from recite.server.jobs.indexer import Indexer
from recite.server.jobs.judge_check import JudgeCheck
from recite.server.jobs.missed_points import MissedPointWriter
from recite.server.jobs.scheduler import Scheduler
from recite.server.wiring.planning import PlanningStage
from recite.server.wiring.questions import QuestionStage
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.storage import StorageStage
from recite.storage.calibrations import Calibrations
from recite.study.notices import is_paused

_FOLLOWED_UP_FOR = timedelta(days=7)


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
        idle = IdleCheck(
            is_in_use=lambda: searching.models.is_in_use or attention.is_quizzing(),
            forget=planning.planner.forget_topics,
        )
        self.scheduler = Scheduler(self.stopping, idle)
        self.indexer = Indexer(
            Reconciler(
                store.loader, store.catalogue, searching.table, store.mounts, moves.departures.add
            ),
            moves,
            questions.edit_follower.follow_edits,
            questions.edit_follower.move_to_studied_copies,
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
        situation = _situation(
            store, searching, planning, questions.changed_facts, self.indexer, self.stopping
        )
        self.batch_writer = BatchWriter(runner, store.worklist, searching.roles, situation)
        self.indexer.on_new_passages = self.batch_writer.wake
        self.line_questions = LineQuestions(questions.gate, store.bank, runner.pipeline.follow_up)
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


def _runner(
    store: StorageStage, searching: SearchStage, questions: QuestionStage, planning: PlanningStage
) -> BatchRunner:
    loader, worklist, config, search = (
        store.loader,
        store.worklist,
        store.config,
        searching.search,
    )
    checker, gate = questions.checker, questions.gate
    order = WorkOrder(
        loader, search, searching.table, worklist, config, planning.passage_priorities, store.clock
    )
    code_writer = CodeWriter(gate, worklist, loader, store.catalogue, search, config)
    successors = SuccessorWriter(checker, gate, store.bank, store.ledger, worklist)
    builtin = BuiltinWriter(store.bank)
    pipeline = Pipeline(gate, worklist, order, builtin, code_writer, successors, checker.can_verify)
    return BatchRunner(pipeline, store.bank, config, questions.is_untouched)


def _situation(
    store: StorageStage,
    searching: SearchStage,
    planning: PlanningStage,
    changed: ChangedFacts,
    indexer: Indexer,
    stopping: threading.Event,
) -> Situation:
    return Situation(
        store.config,
        store.clock,
        searching.attention,
        stopping,
        unseen_count=planning.unseen_count,
        is_reading_notes=lambda: indexer.reading is not None,
        is_paused=partial(is_paused, store.progress),
        changed_facts=lambda: changed.awaiting_successors(store.clock() - _FOLLOWED_UP_FOR),
        version=lambda: (
            store.bank.version(),
            store.progress.version(),
            [each for each in store.folders() if is_present(each)],
            searching.models.statuses(),
        ),
    )
