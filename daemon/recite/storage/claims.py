"""The sentences that could contradict another, filed by what they are about."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from recite.storage.catalogue import NoteRecord, NotesTable
from recite.storage.columns import from_row

# More than this in one frame come from a template: each fills it in for another thing.
_MOST_IN_A_FRAME = 12
# Raise it when the finder changes what it reports, so that the notes are compared again.
_EDITION = 1
# A frame has 32 bits, and is stored with the edition above them.
_FIRST_FRAME = _EDITION << 32


@dataclass(frozen=True)
class Claim:
    """A sentence that asserts something, and what it stands under."""

    note_id: int
    fingerprint: str
    text: str
    setting: tuple[str, ...]
    """The folder, file, headings, lead-in and bullets that it stands under, outermost first."""
    is_row: bool = False


class Claims(NotesTable):
    """The claims in the notes, indexed so that similar ones can be compared."""

    def are_of_this_edition(self) -> bool:
        """False too if there are none, since nothing then tells who compared the questions."""
        sql = "SELECT min(frame) >> 32 FROM frames"
        return bool(self._db.value(sql) == _EDITION)

    def clear(self) -> None:
        """If there were any, every note is to be filed again."""
        with self.transaction():
            self._db.run("UPDATE notes SET is_compared = FALSE WHERE EXISTS (SELECT * FROM claims)")
            self._db.run("DELETE FROM claims")

    def unfiled_notes(self, limit: int) -> list[NoteRecord]:
        sql = "SELECT * FROM notes WHERE NOT is_compared ORDER BY id DESC LIMIT ?"
        return list(map(self._record, self._db.rows(sql, [limit])))

    def file(self, record: NoteRecord, frames: Mapping[Claim, Collection[int]]) -> set[str]:
        """Replace a note's claims, unless it has changed again. Returns the facts withdrawn.

        A claim that is already filed keeps the frames that it has.
        """
        sql = "UPDATE notes SET is_compared = TRUE WHERE id = ? AND digest IS ? RETURNING id"
        with self.transaction():
            if not self._db.value(sql, (record.id, record.digest)):
                return set()
            known = self._where("note_id = ?", record.id)
            gone = {number: claim for number, claim in known.items() if claim not in frames}
            self._db.run_each("DELETE FROM claims WHERE id = ?", [[number] for number in gone])
            withdrawn = {claim.fingerprint for claim in gone.values()}
            # A copy elsewhere may keep up a dispute that this one has dropped out of.
            self._db.run_each(
                "UPDATE claims SET is_compared = FALSE WHERE fingerprint = ?",
                [[fingerprint] for fingerprint in withdrawn],
            )
            for claim in frames.keys() - known.values():
                number = self._db.insert("claims", vars(claim))
                rows = [(number, _FIRST_FRAME + each) for each in frames[claim]]
                self._db.run_each("INSERT INTO frames VALUES (?, ?)", rows)
            return withdrawn

    def of_note(self, record: NoteRecord) -> list[Claim]:
        return list(self._where("note_id = ?", record.id).values())

    def uncompared(self, limit: int, before: int | None = None) -> dict[int, Claim]:
        """By id, the latest first."""
        below = "" if before is None else f"AND id < {before:d}"
        return self._where(f"NOT is_compared {below} ORDER BY id DESC LIMIT ?", limit)

    def rivals(self, claim_id: int) -> list[Claim]:
        """The claims that share a frame with this one, but not its very words.

        An earlier one that has yet to be compared is left out: it will meet this one in its turn.
        """
        sharing = f"""
            SELECT theirs.claim_id FROM frames AS ours CROSS JOIN frames AS theirs USING (frame)
            WHERE ours.claim_id = ? AND NOT EXISTS (
                SELECT * FROM frames WHERE frame = ours.frame LIMIT 1 OFFSET {_MOST_IN_A_FRAME}
            )
        """
        differing = f"""
            id IN ({sharing}) AND (is_compared OR id > ?)
            AND text != (SELECT text FROM claims WHERE id = ?)
        """
        return list(self._where(differing, claim_id, claim_id, claim_id).values())

    def mark_compared(self, claim_ids: Collection[int]) -> None:
        sql = "UPDATE claims SET is_compared = TRUE WHERE id = ?"
        self._db.run_each(sql, [[each] for each in claim_ids])

    def _where(self, condition: str, *parameters: object) -> dict[int, Claim]:
        rows = self._db.rows(f"SELECT * FROM claims WHERE {condition}", parameters)
        return {row["id"]: from_row(Claim, row) for row in rows}
