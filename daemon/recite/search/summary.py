"""What the table's worker tells the daemon about the table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableSummary:
    """The table's state after a call, so that asking for it needs no worker."""

    count: int = 0
    unembedded_count: int = 0
    embedder: str | None = None
    is_untidy: bool = False
