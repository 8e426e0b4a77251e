"""Comparing what is new with what was there, a little at a time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from recite.grading.evidence import Infer
from recite.notes.library import Library
from recite.questions.contradictions.claims import claims_of, frames
from recite.questions.contradictions.keys import keys_conflict
from recite.questions.contradictions.rules import is_confirmed, suspicion
from recite.questions.edits.respelling import corrections
from recite.store.bank import Bank, Question
from recite.store.claims import Claim, Claims
from recite.store.disputes import Disputes, Kind, Party

_NOTES_AT_ONCE = 20
_CLAIMS_AT_ONCE = 100


@dataclass(frozen=True)
class Finder:
    library: Library
    bank: Bank
    claims: Claims
    disputes: Disputes
    infer: Infer
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def catch_up(self, give_way: Callable[[], bool] = lambda: False) -> None:
        """Each step saves its work, so nothing is examined twice, whenever this is cut short."""
        for step in (self._file_notes, self._compare_claims, self._compare_keys):
            has_more = True
            while has_more and not give_way():
                with self._lock:
                    has_more = step()
        self.bank.hold_the_doubted()

    def _compare_keys(self) -> bool:
        with self.bank.transaction():
            for question in self.bank.uncompared():
                self.disputes.withdraw_question(question.id)
                for other in self.bank.akin(question):
                    first, second = map(_as_party, sorted((question, other), key=lambda q: q.id))
                    if keys_conflict(question, other) and not self._is_in_the_notes(first, second):
                        self._raise(Kind.KEYS, first, second)
                self.bank.mark_compared(question)
        return False

    def _file_notes(self) -> bool:
        records = self.claims.unfiled_notes(_NOTES_AT_ONCE)
        found = {}
        for record in records:
            note = self.library.try_read(record.folder, record.path) if record.digest else None
            filed = set(self.claims.of_note(record))
            # A note that cannot be read now keeps its claims, and is filed when it next changes.
            claims = claims_of(note, record.id) if note else filed
            found[record] = {claim: () if claim in filed else frames(claim) for claim in claims}
        with self.claims.transaction():
            for record, framed in found.items():
                self.disputes.withdraw_facts(self.claims.file(record, framed))
        return bool(records)

    def _compare_claims(self) -> bool:
        """A claim that needs the entailer waits for it, if it has yet to be downloaded."""
        batch = self.claims.uncompared(_CLAIMS_AT_ONCE)
        found: list[tuple[Kind, Claim, Claim]] = []
        waiting = set()
        for number, claim in batch.items():
            for rival in self.claims.rivals(number):
                if kind := suspicion(rival, claim) and suspicion(claim, rival):
                    verdict = is_confirmed(kind, rival, claim, self.infer)
                    if verdict is None:
                        waiting.add(number)
                    elif verdict:
                        first, second = sorted((rival, claim), key=lambda each: each.note_id)
                        found.append((kind, first, second))
        with self.claims.transaction():
            for kind, first, second in found:
                self._raise(kind, _as_party(first), _as_party(second))
            if found:
                self.bank.hold_the_doubted()
            self.claims.mark_compared(batch.keys() - waiting)
        return len(batch) > len(waiting)

    def _is_in_the_notes(self, one: Party, other: Party) -> bool:
        """Keys that differ because their sentences do are not a second contradiction."""
        facts = f"{one.fingerprint} {other.fingerprint}"
        return any(
            each.kind is not Kind.KEYS
            and each.first.fingerprint in facts
            and each.second.fingerprint in facts
            for each in self.disputes.involving(one, other)
        )

    def _raise(self, kind: Kind, one: Party, other: Party) -> None:
        for known in self.disputes.involving(one, other):
            for first, second in ((one, other), (other, one)):
                if _is_same(known.first, first) and _is_same(known.second, second):
                    self.disputes.renew(known, first, second)
                    return
        self.disputes.add(kind, one, other)


def _as_party(side: Claim | Question) -> Party:
    if isinstance(side, Claim):
        return Party(side.fingerprint, side.text)
    return Party(side.fingerprint, f"{side.text} {side.answer}", side.id)


def _is_same(known: Party, party: Party) -> bool:
    is_respelt = corrections(known.text, party.text) is not None
    return known.question_id == party.question_id and is_respelt
