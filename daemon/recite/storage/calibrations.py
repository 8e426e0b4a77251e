"""Which language models have been tested as markers, and how they did."""

from recite.storage.database import Table


class Calibrations(Table):
    """The table of language models that were tested as markers, and whether each passed."""

    def passed(self, model: str) -> bool | None:
        """None for a model that has not been tested."""
        result = self._db.value("SELECT passed FROM calibrations WHERE model = ?", [model])
        return None if result is None else bool(result)

    def record(self, model: str, *, passed: bool) -> None:
        self._db.run("INSERT OR REPLACE INTO calibrations VALUES (?, ?)", (model, passed))
