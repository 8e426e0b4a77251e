"""Code questions that wait outside the bank until the student has read them."""

import hashlib
import json
from dataclasses import asdict, dataclass

from recite.core.citation import Citation
from recite.core.errors import RequestError
from recite.core.question import Draft
from recite.storage.database import Table

# Found in a note, the same question comes with no key, since only a run would give it one.
_RENEW = """
    UPDATE unconfirmed SET fingerprint = :fingerprint, citation = :citation,
        answer = coalesce(nullif(:answer, ''), answer)
    WHERE id = :id
"""


@dataclass(frozen=True)
class UnconfirmedCode:
    """A code question from outside that the student has yet to read."""

    id: int
    checksum: str
    """Of its code. A confirmation must name it."""
    source: str
    question: str
    answer: str
    solution: str
    tests: tuple[str, ...]
    fingerprint: str
    citation: Citation
    """Where its fact stood when it arrived."""


class UnconfirmedCodeTable(Table):
    """The table of code questions that wait, or were rejected."""

    def add(self, draft: Draft) -> int | None:
        """Its number, or None if the student has rejected it.

        The same code in other words keeps that number, and its first wording.
        """
        code = {"solution": draft.solution, "tests": json.dumps(draft.tests)}
        checksum = hashlib.sha256(json.dumps(code).encode()).hexdigest()[:16]
        origin = {
            "question": draft.text,
            "answer": draft.answer,
            "source": draft.source,
            "fingerprint": draft.fact.fingerprint,
            "citation": json.dumps(asdict(draft.fact.citation)),
        }
        with self.transaction():
            for known in self._db.rows("SELECT * FROM unconfirmed WHERE checksum = ?", [checksum]):
                self._db.run(_RENEW, origin | {"id": known["id"]})
                return None if known["is_rejected"] else int(known["id"])
            return self._db.insert("unconfirmed", {"checksum": checksum, **code, **origin})

    def all(self) -> list[UnconfirmedCode]:
        sql = "SELECT * FROM unconfirmed WHERE NOT is_rejected ORDER BY id"
        return self._db.load(UnconfirmedCode, sql)

    def get(self, number: int) -> UnconfirmedCode:
        if found := next((each for each in self.all() if each.id == number), None):
            return found
        raise RequestError(
            f"No code is waiting under number {number}.", "`recite code` lists what is waiting."
        )

    def remove(self, code: UnconfirmedCode) -> None:
        self._db.run("DELETE FROM unconfirmed WHERE id = ?", [code.id])

    def reject(self, code: UnconfirmedCode) -> None:
        """It is remembered, so that sending it again does not ask the student again."""
        self._db.update("unconfirmed", code.id, is_rejected=True)
