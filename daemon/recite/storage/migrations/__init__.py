"""The history of both schemas. A step's place in its list is its version: only ever append."""

from recite.storage.migrations.bank import BANK
from recite.storage.migrations.progress import PROGRESS

__all__ = ["BANK", "PROGRESS"]
