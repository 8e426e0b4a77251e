"""Making the daemon's parts and joining them. Nothing else sees them all."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

from recite.models.registry import Workers
from recite.server.routes import Clock, Folders, Services
from recite.server.wiring.jobs import job_table
from recite.server.wiring.planning import PlanningStage
from recite.server.wiring.questions import QuestionStage
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.server import ServerStage
from recite.server.wiring.storage import StorageStage
from recite.server.wiring.study import StudyStage
from recite.server.wiring.work import WorkStage
from recite.storage.backups.restoring import finish_restoring
from recite.system.paths import Home


class Wiring:
    """The daemon's objects, made in stages. Each stage uses only those before it."""

    def __init__(self, home: Home, clock: Clock, workers: Workers, stack: ExitStack) -> None:
        self.store = store = StorageStage(home, clock, stack)
        self.searching = searching = SearchStage(store, workers)
        self.questions = questions = QuestionStage(store, searching)
        self.planning = planning = PlanningStage(store, searching)
        self.work = work = WorkStage(store, searching, questions, planning)
        self.study = study = StudyStage(store, searching, questions, planning, work)
        self.server = ServerStage(store, searching, questions, planning, work, study)

    def services(self) -> Services:
        """What a route can ask for, by its type."""
        made = (each for stage in vars(self).values() for each in vars(stage).values())
        by_class: Services = {type(each): each for each in made}
        return {**by_class, Clock: self.store.clock, Folders: self.store.folders}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Watch the notes and run the jobs."""
        jobs = job_table(self.store, self.searching, self.work, self.study)
        with ExitStack() as stack:
            stack.callback(self.work.watcher.follow, [])
            # Before the first sweep, so that no save is missed.
            self.work.watcher.follow(self.store.folders())
            stack.enter_context(self.work.scheduler.running(jobs, self._end_children))
            yield

    def _end_children(self) -> None:
        self.searching.models.close()
        self.store.loader.close()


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
