"""The stage that wires the models and the index."""

from recite.models.registry import ModelRegistry, Workers
from recite.search.ask.asker import Asker
from recite.search.indexed_notes import IndexedNotes
from recite.search.search import Search
from recite.search.table import PassageTable
from recite.server.roles import ModelRoles
from recite.server.wiring.storage import StorageStage
from recite.study.attention import Attention


class SearchStage:
    """The models, the index, and searching and asking the notes."""

    def __init__(self, store: StorageStage, workers: Workers) -> None:
        self.models = ModelRegistry(store.config, workers, store.traces.record_call)
        self.roles = ModelRoles(store.traces.record_call)
        self.table = PassageTable(store.home.index, workers.table)
        self.attention = Attention(store.clock, self.table.get_ready)
        self.indexed_notes = IndexedNotes(store.loader, store.catalogue, store.folders)
        self.search = Search(store.loader, store.catalogue, self.table, self.models)
        self.asker = Asker(
            self.search,
            store.disputes.ruled_wrong,
            lambda: self.roles.composer(store.config()),
            store.traces,
        )
