"""The table of questions."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime

from recite.core.citation import Citation
from recite.core.errors import RequestError
from recite.core.note import Fact, Folder
from recite.core.question import OWN, SUBMITTED, Draft, Question, State
from recite.storage.catalogue import NotesTable
from recite.storage.columns import from_row
from recite.storage.database import Row

_WORDING = "type", "text", "answer", "choices", "rubric", "wordings", "solution", "tests"


class Bank(NotesTable):
    """Every question, in any state. Only the gate adds to it."""

    def add(self, draft: Draft, now: datetime) -> int:
        values = {"created_at": now, "state": State.ACTIVE, "source": draft.source}
        sql = "SELECT 1 FROM doubts WHERE question_id IS NULL AND instr(?, fingerprint)"
        if self._db.value(sql, [draft.fact.fingerprint]):
            values["state"] = State.HELD
        return self._db.insert("questions", values | _content_columns(draft))

    def rewrite(self, question: Question, draft: Draft) -> None:
        """The same question, with its id and its history, in other words.

        It is the student's own for as long as its wording is one that the gate objected to.
        """
        state = State.ACTIVE if question.state is question.lost else question.state
        passed = SUBMITTED if question.source == OWN else question.source
        values = {"state": state, "source": OWN if draft.source == OWN else passed}
        sql = """
            DELETE FROM revisions
            WHERE question_id = (SELECT id FROM questions WHERE id = ? AND lost IS NULL)
        """
        with self.transaction():
            self._update(question, _content_columns(draft) | values)
            self._db.run(sql, [question.id])

    def get(self, question_id: int) -> Question:
        if row := self._db.row("SELECT * FROM questions WHERE id = ?", [question_id]):
            return self._question(row)
        raise RequestError(
            f"There is no question {question_id}.", "`recite questions` lists them with their ids."
        )

    def all(self) -> list[Question]:
        return self._where("TRUE")

    def active(self) -> list[Question]:
        return self._where("state = ?", State.ACTIVE)

    def held(self) -> list[Question]:
        return self._where("state = 'held'")

    def active_by_note(self, folder: Folder) -> dict[str, list[tuple[int, str | None, str]]]:
        """By path, the id, heading and fingerprint of each active question. It is quick to load."""
        sql = "SELECT path, id, heading, fingerprint FROM questions WHERE state = ? AND root = ?"
        found = defaultdict(list)
        for row in self._db.rows(sql, (State.ACTIVE, str(folder.root))):
            found[row["path"]].append(row[1:])
        return found

    def active_code_ids(self) -> set[int]:
        sql = "SELECT id FROM questions WHERE solution != '' AND state = 'active'"
        return set(self._db.column(sql))

    def version(self) -> int:
        """It grows with every write to the questions or to the catalogue."""
        return int(self._db.value("SELECT total_changes()"))

    def active_count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM questions WHERE state = ?", [State.ACTIVE]))

    def resembling(self, draft: Draft) -> list[Question]:
        """Questions on any of its sentences, in its words or with its key, in any state."""
        fact = draft.fact
        # Two runs of sentences overlap if either has the other's first.
        sql = """
            SELECT * FROM questions WHERE id IN (
                SELECT id FROM questions
                WHERE fingerprint = :whole
                    OR text = :text COLLATE NOCASE OR answer = :answer COLLATE NOCASE
                UNION ALL
                SELECT id FROM questions
                WHERE root = :root AND path = :path AND lost IS NULL AND (
                    instr(fingerprint, :first)
                    OR instr(:whole, substr(fingerprint, 1, length(:first)))
                )
            )
            ORDER BY id
        """
        values = {
            "whole": fact.fingerprint,
            "first": fact.sentence.fingerprint,
            "text": draft.text,
            "answer": draft.answer,
            "root": str(fact.note.folder.root),
            "path": fact.note.path,
        }
        return list(map(self._question, self._db.rows(sql, values)))

    def changed_to(self, fingerprint: str) -> list[Question]:
        """The stale questions whose facts now read like this, the newest first."""
        revised = "SELECT question_id FROM revisions WHERE fingerprint = ?"
        return self._where(f"state = 'stale' AND id IN ({revised})", fingerprint)[::-1]

    def later_fingerprints(self, question: Question) -> list[str]:
        """What its fact was changed to, and what that was changed to in its turn."""
        sql = """
            WITH RECURSIVE later (fingerprint) AS (
                SELECT fingerprint FROM revisions WHERE question_id = ?
                UNION
                SELECT revisions.fingerprint FROM later
                JOIN questions USING (fingerprint) JOIN revisions ON question_id = id
            )
            SELECT fingerprint FROM later
        """
        return self._db.column(sql, [question.id])

    def on_fact(self, fingerprint: str) -> list[Question]:
        return self._where("fingerprint = ? AND lost IS NULL", fingerprint)

    def on_sentences(self, sentences: Collection[str]) -> list[Question]:
        """Those that stand on a sentence with one of these fingerprints, and were not replaced."""
        cites_one = "EXISTS (SELECT * FROM json_each(?) WHERE instr(fingerprint, value))"
        condition = f"lost IS NULL AND replaced_by IS NULL AND {cites_one}"
        return self._where(condition, list(sentences))

    def comparable_to(self, question: Question) -> list[Question]:
        """The others on the same fact, or in the same words. Keys proved by a run never clash."""
        if question.type.is_code:
            return []
        alike = "(fingerprint = ? OR text = ? COLLATE NOCASE) AND id != ? AND solution = ''"
        return self._where(alike, question.fingerprint, question.text, question.id)

    def unfollowed(self) -> list[Question]:
        """Those, in any state, whose note has changed or gone since they were last anchored."""
        changed = """
            SELECT questions.id FROM questions LEFT JOIN notes USING (root, path, folder, digest)
            WHERE lost IS NULL AND is_followed IS NOT TRUE
        """
        return self._where(f"id IN ({changed})")

    def lost(self) -> list[Question]:
        return self._where("lost IS NOT NULL")

    def anchor(self, question: Question, fact: Fact) -> None:
        """Tie it to where its fact is now. What the student made of it stays as it is."""
        sql = "UPDATE questions SET state = 'active' WHERE id = ? AND state = lost"
        with self.transaction():
            self._db.run(sql, [question.id])
            self._db.update("questions", question.id, **_anchor_columns(fact))
            self._db.run("DELETE FROM revisions WHERE question_id = ?", [question.id])

    def respell(self, question: Question) -> None:
        self._db.update("questions", question.id, **_wording_columns(question))

    def mark_lost(self, question: Question, state: State) -> None:
        """Make it stale or orphaned. One that is suspended or discarded only remembers that."""
        sql = """
            UPDATE questions SET lost = :state,
                state = CASE WHEN state IN ('suspended', 'discarded') THEN state ELSE :state END
            WHERE id = :id
        """
        kept_out = "SELECT key FROM repeats WHERE question_id = ?"
        with self.transaction():
            self._db.run(sql, {"id": question.id, "state": state})
            # The facts that it kept out as duplicates are to be tried again.
            self._db.run(f"DELETE FROM tried WHERE key IN ({kept_out})", [question.id])
            self._db.run("DELETE FROM repeats WHERE question_id = ?", [question.id])

    def set_state(self, question: Question, state: State) -> None:
        """To make it active is to let it be whatever its fact allows: stale, say, or held."""
        with self.transaction():
            if state is State.ACTIVE:
                state = self.get(question.id).lost or state
            self._update(question, {"state": state})
            if state in (State.ACTIVE, State.SUSPENDED, State.DISCARDED):
                self.hold_disputed()

    def hold_disputed(self) -> None:
        """Hold every active question that a contradiction puts in doubt, and release the rest."""
        sql = """
            UPDATE questions SET state = 'held'
            WHERE state = 'active' AND coalesce(id = ?, instr(fingerprint, ?))
        """
        with self.transaction():
            doubts = self._db.rows("SELECT question_id, fingerprint FROM doubts")
            self._db.run("UPDATE questions SET state = 'active' WHERE state = 'held'")
            self._db.run_each(sql, doubts)

    def uncompared(self) -> list[Question]:
        """Those written or reworded since keys were last compared."""
        return self._where("NOT is_compared")

    def mark_compared(self, question: Question) -> None:
        self._db.update("questions", question.id, is_compared=True)

    def replace(self, question: Question, successor_id: int) -> None:
        self._update(question, {"state": State.DISCARDED, "replaced_by": successor_id})

    def _update(self, question: Question, values: dict[str, object]) -> None:
        """Does nothing if another thread has changed the question's state since it was read."""
        with self.transaction():
            if self.get(question.id).state is question.state:
                self._db.update("questions", question.id, **values)

    def _where(self, condition: str, *parameters: object) -> list[Question]:
        sql = f"SELECT * FROM questions WHERE {condition} ORDER BY id"
        return list(map(self._question, self._db.rows(sql, parameters)))

    def _question(self, row: Row) -> Question:
        return from_row(Question, row, folder=self._folder(row), citation=from_row(Citation, row))


def _content_columns(draft: Draft) -> dict[str, object]:
    return _anchor_columns(draft.fact) | _wording_columns(draft)


def _wording_columns(written: Draft | Question) -> dict[str, object]:
    return {name: getattr(written, name) for name in _WORDING} | {"is_compared": False}


def _anchor_columns(fact: Fact) -> dict[str, object]:
    return asdict(fact.citation) | {
        "fingerprint": fact.fingerprint,
        "sentence": fact.text,
        "setting": fact.setting,
        "root": str(fact.note.folder.root),
        "digest": fact.note.digest,
        "lost": None,
    }
