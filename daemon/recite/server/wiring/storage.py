"""The first stage of the wiring: what is on disk."""

from contextlib import ExitStack, closing

from recite.core.config import LiveConfig
from recite.core.note import Folder
from recite.core.subject import SubjectResolver
from recite.notes.courses import with_courses
from recite.notes.folders import notes_folders
from recite.notes.loader import NoteLoader
from recite.notes.mounts import Mounts
from recite.server.routes import Clock
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.claims import Claims
from recite.storage.databases import open_storage
from recite.storage.disputes import Disputes
from recite.storage.ledger import Ledger
from recite.storage.memories import Memories
from recite.storage.progress import Progress
from recite.storage.recollections import Recollections
from recite.storage.revisions import Revisions
from recite.storage.traces import Traces
from recite.storage.worklist import Worklist
from recite.study.days import study_day
from recite.system.paths import Home


class StorageStage:
    """The configuration, the notes folders and the tables of both databases."""

    def __init__(self, home: Home, clock: Clock, stack: ExitStack) -> None:
        self.home, self.clock = home, clock
        self._subjects = subject_resolver = SubjectResolver(home.courses)
        self.config = LiveConfig(
            home.config_file, lambda c: subject_resolver.remap(c.subjects_by_place())
        )
        self.storage = stack.enter_context(open_storage(home, clock))
        self.loader = stack.enter_context(closing(NoteLoader(home.extracted)))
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
