"""Comparing what is new with what was there, a little at a time."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from recite.core.question import Question
from recite.core.schemas.audit import DisputeKind
from recite.models.encoders import Infer
from recite.notes.loader import NoteLoader
from recite.questions.contradictions.claims import claims_of, frames
from recite.questions.contradictions.differences import nomination
from recite.questions.contradictions.entailment import is_confirmed
from recite.questions.contradictions.keys import keys_conflict
from recite.questions.edits.respelling import corrections
from recite.storage.bank import Bank
from recite.storage.claims import Claim, Claims
from recite.storage.disputes import Disputes, Party

_NOTES_AT_ONCE = 20
_CLAIMS_AT_ONCE = 100
_QUESTIONS_AT_ONCE = 100


@dataclass
class ContradictionFinder:
    """Compares new claims and keys with the others, and records those that disagree."""

    loader: NoteLoader
    bank: Bank
    claims: Claims
    disputes: Disputes
    infer: Infer
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _has_started: bool = False

    def catch_up(self, should_pause: Callable[[], bool] = lambda: False) -> None:
        """Each step saves its work, so nothing is examined twice, whenever this is cut short.

        What needs a model that has yet to be downloaded waits for a later call, and holds nothing.
        """
        with self._lock:
            if not self._has_started:
                self._forget_other_editions()
                self._has_started = True
        steps = chain(self._file_notes(), self._compare_claims(), self._compare_keys())
        has_more = True
        while has_more and not should_pause():
            with self._lock:
                has_more = next(steps, False)
        self.bank.hold_disputed()

    def _forget_other_editions(self) -> None:
        """What an earlier Recite found must be found again, unless the student has settled it."""
        with self.claims.transaction():
            if not self.claims.are_of_this_edition():
                self.claims.clear()
                self.disputes.withdraw_unsettled()
                self.bank.hold_disputed()

    def _file_notes(self) -> Iterator[bool]:
        while records := self.claims.unfiled_notes(_NOTES_AT_ONCE):
            found = {}
            for record in records:
                note = self.loader.try_read(record.folder, record.path) if record.digest else None
                filed = set(self.claims.of_note(record))
                # A note that cannot be read now keeps its claims until it next changes.
                claims = claims_of(note, record.id) if note else filed
                found[record] = {claim: () if claim in filed else frames(claim) for claim in claims}
            with self.claims.transaction():
                for record, framed in found.items():
                    self.disputes.withdraw_facts(self.claims.file(record, framed))
            yield True

    def _compare_claims(self) -> Iterator[bool]:
        """A step ends early at a claim that needs the model, since that is slow."""
        number = None
        while batch := self.claims.uncompared(_CLAIMS_AT_ONCE, before=number):
            compared = []
            for number, claim in batch.items():
                nominated = self._nominated(number, claim)
                if all(self._judge_claims(*each) for each in nominated):
                    compared.append(number)
                if nominated:
                    break
            self.claims.mark_compared(compared)
            yield True

    def _nominated(self, number: int, claim: Claim) -> list[tuple[DisputeKind, Claim, Claim]]:
        pairs = (sorted((claim, each), key=_place) for each in self.claims.rivals(number))
        return [(kind, one, other) for one, other in pairs if (kind := nomination(one, other))]

    def _judge_claims(self, kind: DisputeKind, first: Claim, second: Claim) -> bool:
        """Returns whether the model was there to do it."""
        if verdict := is_confirmed(kind, first, second, self.infer):
            with self.claims.transaction():
                self._raise(kind, _as_party(first), _as_party(second))
                self.bank.hold_disputed()
        return verdict is not None

    def _compare_keys(self) -> Iterator[bool]:
        questions = self.bank.uncompared()
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            batch = questions[start : start + _QUESTIONS_AT_ONCE]
            judged = [(each, self._judge_keys(each)) for each in batch]
            with self.bank.transaction():
                for question, verdicts in judged:
                    self._record_keys(question, verdicts)
            yield True

    def _judge_keys(self, question: Question) -> list[tuple[Party, Party, bool | None]]:
        verdicts = []
        for other in self.bank.comparable_to(question):
            pair = sorted((question, other), key=lambda each: each.id)
            first, second = map(_as_party, pair)
            if not self._is_in_the_notes(first, second):
                verdicts.append((first, second, keys_conflict(pair[0], pair[1], self.infer)))
        return verdicts

    def _record_keys(
        self, question: Question, verdicts: list[tuple[Party, Party, bool | None]]
    ) -> None:
        """A question that was edited while the model read it is left for the next call."""
        party = _as_party(question)
        if party != _as_party(self.bank.get(question.id)):
            return
        self.disputes.withdraw_question(party)
        for first, second, verdict in verdicts:
            if verdict:
                self._raise(DisputeKind.KEYS, first, second)
        if all(verdict is not None for *_, verdict in verdicts):
            self.bank.mark_compared(question)

    def _is_in_the_notes(self, one: Party, other: Party) -> bool:
        """Keys that differ because their sentences do are not a second contradiction."""
        facts = f"{one.fingerprint} {other.fingerprint}"
        return any(
            each.kind is not DisputeKind.KEYS
            and each.first.fingerprint in facts
            and each.second.fingerprint in facts
            for each in self.disputes.involving(one, other)
        )

    def _raise(self, kind: DisputeKind, one: Party, other: Party) -> None:
        for known in self.disputes.involving(one, other):
            for first, second in ((one, other), (other, one)):
                if _is_same(known.first, first) and _is_same(known.second, second):
                    self.disputes.renew(known, first, second)
                    return
        self.disputes.add(kind, one, other)


def _place(claim: Claim) -> tuple[int, str]:
    return claim.note_id, claim.text


def _as_party(side: Claim | Question) -> Party:
    if isinstance(side, Claim):
        return Party(side.fingerprint, side.text)
    return Party(side.fingerprint, f"{side.text} {side.answer}", side.id)


def _is_same(known: Party, party: Party) -> bool:
    is_respelt = corrections(known.text, party.text) is not None
    return known.question_id == party.question_id and is_respelt
