"""The last stage of the wiring: what only routes use."""

from recite.server.courses import Courses
from recite.server.folder_chooser import FolderChooser
from recite.server.model_setup import ModelSetup
from recite.server.status import Activities, Health, StatusReporter
from recite.server.wiring.planning import PlanningStage
from recite.server.wiring.questions import QuestionStage
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.storage import StorageStage
from recite.server.wiring.study import StudyStage
from recite.server.wiring.work import WorkStage
from recite.sharing.anki.export import AnkiExport
from recite.sharing.courses.gathering import CourseGatherer
from recite.sharing.courses.installing import CourseInstaller
from recite.study.prompts import caption_of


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
        loader, catalogue, bank, ledger = store.loader, store.catalogue, store.bank, store.ledger
        home, config, folders, clock = store.home, store.config, store.folders, store.clock
        models, roles, table = searching.models, searching.roles, searching.table
        checker, gate = questions.checker, questions.gate
        indexer, writer = work.indexer, work.batch_writer

        self.folder_chooser = FolderChooser(home, config, indexer, planning.moves)
        self.anki_export = AnkiExport(loader, bank, ledger, store.revisions, config, caption_of)
        gatherer = CourseGatherer(loader, catalogue, table, bank, ledger)
        installer = CourseInstaller(
            home, config, checker, gate, bank, ledger, catalogue, table, indexer.held, clock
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
            loader,
            catalogue,
            bank,
            store.disputes,
            models,
            roles,
            indexer,
            planning.planner,
            study.notices,
        )
