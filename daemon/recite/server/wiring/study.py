"""The stage that wires the ways to study."""

from functools import partial

from recite.grading.grader import Grader
from recite.server.jobs.daily_digest import DailyDigest
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.wiring.planning import PlanningStage
from recite.server.wiring.questions import QuestionStage
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.storage import StorageStage
from recite.server.wiring.work import WorkStage
from recite.storage.mocks import Papers
from recite.study.digest import DigestComposer
from recite.study.mock import Mocks
from recite.study.notices import Notices
from recite.study.quiz import Quiz
from recite.study.recall.exercise import Recall


class StudyStage:
    """What the student does: quizzes, mock tests and recall, and the digest and pop-ups."""

    def __init__(
        self,
        store: StorageStage,
        searching: SearchStage,
        questions: QuestionStage,
        planning: PlanningStage,
        work: WorkStage,
    ) -> None:
        loader, catalogue, bank = store.loader, store.catalogue, store.bank
        progress, config, clock = store.progress, store.config, store.clock
        planner, models = planning.planner, searching.models
        refresh_citations = partial(work.indexer.sweep, PATIENCE_SECONDS)
        self.grader = Grader(models.infer, work.judge_check.model)
        self.quiz = quiz = Quiz(
            loader,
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
            loader,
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
            loader,
            store.disputes,
            store.recollections,
            models.english.embed,
            models.infer,
            work.missed_writer.write_first,
            clock,
        )
        self.digest_composer = DigestComposer(
            planner,
            quiz,
            planning.exams,
            bank,
            progress,
            catalogue,
            questions.changed_facts.since,
            self.recall.suggestion,
            store.home,
            config,
            clock,
        )
        self.digest = self.digest_composer.compose
        self.notices = Notices(progress, planner, quiz, self.digest, config, clock)

        def is_up_to_date() -> bool:
            work.indexer.read_changes(PATIENCE_SECONDS)  # the notes may have changed during a sleep
            is_busy = work.indexer.reading or work.batch_writer.is_topping_up
            return bool(store.folders()) and not is_busy

        self.daily_digest = DailyDigest(
            self.digest, is_up_to_date, progress, store.home, config, clock
        )
