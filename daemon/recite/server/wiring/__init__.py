"""Making the daemon's parts and joining them. Nothing else sees them all."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

from recite.models.registry import Workers
from recite.server.routes import Clock, Folders, Services
from recite.server.wiring.jobs import job_table
from recite.server.wiring.stages import (
    PlanningStage,
    QuestionStage,
    SearchStage,
    ServerStage,
    StorageStage,
    StudyStage,
    WorkStage,
)
from recite.storage.backups.restoring import finish_restoring
from recite.system.paths import Home


class Wiring(
    StorageStage, SearchStage, QuestionStage, PlanningStage, WorkStage, StudyStage, ServerStage
):
    """The wired daemon: the parts of every stage, under their own names."""

    def __init__(self, home: Home, clock: Clock, workers: Workers, stack: ExitStack) -> None:
        store = StorageStage(home, clock, stack)
        search = SearchStage(store, workers)
        questions = QuestionStage(store, search)
        planning = PlanningStage(store, search)
        work = WorkStage(store, search, questions, planning)
        study = StudyStage(store, search, planning, work)
        server = ServerStage(store, search, questions, planning, work, study)
        for stage in (store, search, questions, planning, work, study, server):
            vars(self).update(vars(stage))
        self.jobs = job_table(store, search, work, study)

    def services(self) -> Services:
        """What a route can ask for, by its type."""
        by_class: Services = {type(each): each for each in vars(self).values()}
        return {**by_class, Clock: self.clock, Folders: self.folders}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Watch the notes and run the jobs."""
        with ExitStack() as stack:
            stack.callback(self.watcher.follow, [])
            self.watcher.follow(self.folders())  # before the first sweep, so that no save is missed
            stack.enter_context(self.scheduler.running(self.jobs, self._end_children))
            yield

    def _end_children(self) -> None:
        self.models.close()
        self.library.close()


def local_time() -> datetime:
    if hasattr(time, "tzset"):
        time.tzset()  # or a daemon that has travelled would keep the zone in which it started
    return datetime.now().astimezone()


@contextmanager
def wired(
    home: Home, clock: Clock = local_time, workers: Workers | None = None
) -> Iterator[Wiring]:
    """Open a home, with nothing running in the background yet.

    Given `workers`, it uses those and leaves them running.
    """
    finish_restoring(home, clock())  # it may bring the configuration
    with ExitStack() as stack:
        yield Wiring(home, clock, workers or stack.enter_context(closing(Workers())), stack)
