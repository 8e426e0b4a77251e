"""Rewriting a stale question with its note's new words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from recite.core.document import fingerprint
from recite.core.note import Fact
from recite.core.question import OWN, SUBMITTED, Draft, Question, QuestionType
from recite.grading.keys import items_of, recalled
from recite.notes.text.terms import UNSPACED, coverage, terms
from recite.questions.checks.checker import Checker
from recite.questions.finders import candidates_at
from recite.questions.gate import Gate
from recite.questions.notation import negations
from recite.questions.refusals import Reason
from recite.questions.rubrics import rubric_of
from recite.storage.bank import Bank
from recite.storage.ledger import Ledger
from recite.storage.worklist import Worklist

_JOB = "successors"
# A word runs to the next space or sign, since \w leaves out the vowel marks of many scripts.
_SIGNS = r"\s!-/:-@\[-`{-~«»°×\u2010-\u206f\u2190-\u22ff\u3000-\u303f\uff00-\uff0f\uff1a-\uff1f،؛؟।"
_TOKEN = re.compile(rf"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*|_+|[^\d{UNSPACED}{_SIGNS}]+|\S")


@dataclass(frozen=True)
class SuccessorWriter:
    """Asks the student's own questions again, on the new text of their facts."""

    checker: Checker
    gate: Gate
    bank: Bank
    ledger: Ledger
    worklist: Worklist

    def follow_up(self, fact: Fact) -> None:
        """Try each question once on each new text, so a discarded successor does not return."""
        for stale in self.bank.changed_to(fact.fingerprint):
            key = fingerprint(f"{stale.id} {fact.fingerprint}")
            if self._is_the_students(stale) and not self.worklist.is_done(key, [_JOB]):
                draft = successor_draft(stale, fact)
                if not draft or self._put_to_the_gate(stale, draft):
                    self.worklist.mark_done([key], _JOB)

    def _is_the_students(self, question: Question) -> bool:
        """A card that stands in the note itself is read afresh by the built-in writer."""
        return question.source in {SUBMITTED, OWN} or self.ledger.was_edited(question.id)

    def _put_to_the_gate(self, stale: Question, draft: Draft) -> bool:
        """False if it must wait for a model.

        What the student overruled about the wording stays overruled, but a new key must pass.
        """
        checked, can_verify = self.checker.check(draft), self.checker.can_verify()
        if checked.reason is Reason.CANNOT_VERIFY and not can_verify:
            return False
        anyway = (
            stale.source == OWN
            and checked.reason in {Reason.NOT_SELF_CONTAINED, Reason.NOT_ANSWERABLE}
            and can_verify
            and self.checker.key_holds(checked.draft)
        )
        self.gate.enter(checked, anyway=anyway)
        return True


@dataclass(frozen=True)
class _Tokens:
    """A text, cut into words and signs."""

    text: str
    spans: Sequence[tuple[int, int]]
    forms: Sequence[str]

    @classmethod
    def of(cls, text: str) -> "_Tokens":
        found = list(_TOKEN.finditer(text))
        return cls(text, [each.span() for each in found], [each[0].casefold() for each in found])

    def cut(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def places_of(self, part: "_Tokens") -> list[int]:
        size = len(part.forms)
        return [at for at in range(len(self.forms)) if self.forms[at : at + size] == part.forms]


@dataclass(frozen=True)
class _Replacement:
    """The old text's tokens from `start` to `end`, and the new text's that stand for them."""

    start: int
    end: int
    new_start: int
    new_end: int


def successor_draft(question: Question, fact: Fact) -> Draft | None:
    """The same question on its changed fact, with the note's new words in its key.

    None if it is not plain what the key has become, or if what it asks about has changed too.
    The draft is a proposal, which has yet to pass the gate.
    """
    if question.type.is_code:
        return None
    old, new = _Tokens.of(question.sentence), _Tokens.of(fact.text)
    is_gap = question.type is QuestionType.GAP
    text = _with_new_words(_Tokens.of(question.text), old, new) if is_gap else question.text
    gone = set(terms(old.text)) - set(terms(new.text))
    answer = _list_now(question, fact) or _key_now(question, old, new)
    if not answer or not gone.isdisjoint(terms(text)):
        return None
    # If the new key was one of the wrong choices, the old key takes its place.
    swapped = {answer.casefold(): question.answer, question.answer.casefold(): answer}
    is_judged = question.type is QuestionType.TRUE_FALSE
    draft = Draft(SUBMITTED, question.type, text, answer, fact)
    return replace(
        draft,
        choices=tuple(swapped.get(each.casefold(), each) for each in question.choices),
        rubric=rubric_of(question.points, fact) if is_judged else (),
    )


def _list_now(question: Question, fact: Fact) -> str | None:
    """A list's key is its items, which the note's structure gives afresh."""
    if question.type is not QuestionType.LIST:
        return None
    keys = [each.key for each in candidates_at(fact) if each.type is QuestionType.LIST]
    shared = {key: coverage(question.answer, by=key) for key in keys if len(items_of(key)) > 1}
    return max(filter(shared.get, shared), key=shared.__getitem__, default=None)


def _key_now(question: Question, old: _Tokens, new: _Tokens) -> str | None:
    was = recalled(question)
    key = _Tokens.of(was)
    places = old.places_of(key) if was else []
    if not places:
        now = {_with_new_words(key, old, new)}
    else:  # where it stood twice, only the question says which was meant
        now = {_in_place_of(key, at, old, new) for at in places}
    found = now.pop()
    if now or set(negations(found)) != set(negations(was)) or (was and not found):
        return None
    return question.answer.removesuffix(was) + found


def _in_place_of(key: _Tokens, at: int, old: _Tokens, new: _Tokens) -> str:
    """What stands where a key stood word for word. Words put in beside it are part of it."""
    end = at + len(key.forms)
    touching = [each for each in _replacements(old, new) if each.start <= end and at <= each.end]
    within = [each for each in touching if at <= each.start and each.end <= end]
    if any(each.start < end and at < each.end for each in touching if each not in within):
        return ""
    if not within:
        return key.text
    first, last = within[0], within[-1]
    return new.cut(first.new_start - (first.start - at), last.new_end + (end - last.end))


def _with_new_words(quoting: _Tokens, old: _Tokens, new: _Tokens) -> str:
    """A text with each stretch that it shares with the old one as the new one has it."""
    shared = SequenceMatcher(None, old.forms, quoting.forms, autojunk=False).get_matching_blocks()
    text = quoting.text
    for each in reversed(list(_replacements(old, new))):
        for start, ours, size in shared:
            is_added = each.start == each.end
            if start + is_added <= each.start and each.end + is_added <= start + size:
                first, last = ours + each.start - start, ours + each.end - start
                said = new.cut(each.new_start, each.new_end)
                left = quoting.spans[first][0]
                right = left if is_added else quoting.spans[last - 1][1]
                text = f"{text[:left]}{said}{' ' * is_added}{text[right:]}"
    return re.sub(" {2,}", " ", text).strip()


def _replacements(old: _Tokens, new: _Tokens) -> Iterator[_Replacement]:
    """Word for word, where a stretch has kept its length."""
    matcher = SequenceMatcher(None, old.forms, new.forms, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "replace" and end - start == new_end - new_start:
            for by in range(end - start):
                yield _Replacement(start + by, start + by + 1, new_start + by, new_start + by + 1)
        elif tag != "equal":
            yield _Replacement(start, end, new_start, new_end)
