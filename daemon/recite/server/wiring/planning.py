"""The stage that wires the study plan."""

from recite.questions.batches.visited import VisitedPassages
from recite.questions.batches.write_request import WriteRequest
from recite.questions.writers.builtin import BuiltinWriter
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.storage import StorageStage
from recite.study.activity import RecentActivity
from recite.study.coverage.builtin import CoverageCounter
from recite.study.mastery import weak_passages
from recite.study.planning.exams import Exams
from recite.study.planning.moves import MoveFollower
from recite.study.planning.planner import Planner
from recite.study.planning.scope import StudySettingsEditor
from recite.study.recall.follow_up import MissedPoints
from recite.study.topics import Topics


class PlanningStage:
    """What is studied, and when."""

    def __init__(self, store: StorageStage, searching: SearchStage) -> None:
        loader, catalogue, bank = store.loader, store.catalogue, store.bank
        home, progress, config, clock = store.home, store.progress, store.config, store.clock
        self.topics = topics = Topics(searching.search)
        self.missed = MissedPoints(
            store.recollections, loader, catalogue, bank, progress, config, clock
        )
        self.planner = planner = Planner(
            bank, progress, catalogue, topics, config, store.folders, clock, self.missed.questions
        )
        tried = VisitedPassages(store.worklist, BuiltinWriter.job, WriteRequest(), can_verify=False)
        self.exams = Exams(planner, progress, topics, tried, config, clock)
        self.settings = StudySettingsEditor(planner, catalogue, config, home.config_file, clock)
        self.moves = MoveFollower(home, config, loader, catalogue, store.mounts, store.memories)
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
