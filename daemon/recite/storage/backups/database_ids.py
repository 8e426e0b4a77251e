"""What must be known of the databases even when both are gone."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from recite.core.files import read_record, write_private
from recite.system.paths import Home, writing_to


@dataclass(frozen=True)
class DatabaseIds:
    """The number that the databases share, and the highest question id so far.

    It is first written once both databases exist, so it tells a loss from a first start.
    """

    pair: int = 0
    last_question: int = 0
    """No new question may have this id, or a lower one."""

    @classmethod
    def of(cls, home: Home) -> Self:
        return read_record(home.seal, lambda **ids: cls(**{k: int(ids[k]) for k in ids})) or cls()

    def save(self, home: Home) -> None:
        if self != self.of(home):
            with writing_to(home.data):
                write_private(home.seal, json.dumps(asdict(self)))
