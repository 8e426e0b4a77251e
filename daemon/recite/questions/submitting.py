"""Questions that come from outside: submitted with a quote, or edited by the student."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from recite.core.document import tidy
from recite.core.errors import RequestError
from recite.core.note import Fact
from recite.core.question import BLANK, EDITED, SUBMITTED, Draft, Question, QuestionType, State
from recite.core.schemas.bank import LedgerEntry, QuestionEdit, Submission
from recite.core.verdict import AnswerKey
from recite.grading.choosing import judgement_in
from recite.grading.points import points
from recite.notes.loader import NoteLoader
from recite.notes.readers import markdown
from recite.notes.text.forms import same_answer
from recite.notes.text.terms import UNSPACED, coverage, has_phrase, words
from recite.questions.checks.checker import Checker
from recite.questions.checks.completeness import same_items
from recite.questions.checks.judge import Judge
from recite.questions.code.drafts import code_draft, program_in
from recite.questions.edits.changed import ChangedFacts
from recite.questions.finders import candidates_at
from recite.questions.gate import Gate
from recite.questions.locating import LONGEST_QUOTE, locate
from recite.questions.refusals import Reason
from recite.questions.rubrics import rubric_of
from recite.search.search import Search

_DISTINCTIVE_WORDS = 8
_TEXT_IS_GONE = "The lines that it cites are no longer in your notes. It needs another quote."
_OPEN = frozenset({QuestionType.SHORT_ANSWER, QuestionType.EXPLAIN, QuestionType.LIST})
_GAP = re.compile(rf"(?<![^\W_{UNSPACED}])_{{3,}}(?![^\W_{UNSPACED}])|\[(?:\.\.\.|…|blank)\]")
_TRUE_OR_FALSE = re.compile(r"(?:true or false|wahr oder falsch)\W+(.+)", re.IGNORECASE)
_ASKS_WHY = re.compile(
    r"(?:^|, )(?:explain|why|warum|erkläre|how (?:do|does|did|is|are|was|were|can))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class QuestionSubmitter:
    """Finds the lines that a submitted or edited question cites, and takes it to the gate."""

    checker: Checker
    gate: Gate
    search: Search
    loader: NoteLoader
    changed: ChangedFacts

    def submit(
        self,
        given: Submission,
        judge: Judge | None = None,
        source: str = SUBMITTED,
        *,
        anyway: bool = False,
    ) -> LedgerEntry:
        return self.check_submission(given, judge, source, anyway=anyway)()

    def check_submission(
        self, given: Submission, judge: Judge | None, source: str, *, anyway: bool
    ) -> Callable[[], LedgerEntry]:
        """The slow half of `submit`, which writes nothing. It returns the quick half."""
        if not (fact := self._quoted(given)):
            return partial(self._turn_away, source, given, _why_not_found(given))
        checked = self.checker.check(_draft(source, given, fact), judge)
        return partial(self.gate.enter, checked, anyway=anyway)

    def edit(
        self,
        old: Question,
        change: QuestionEdit,
        judge: Judge | None = None,
        *,
        anyway: bool = False,
    ) -> LedgerEntry:
        """Change a question, unless the gate refuses the change.

        Unless it is given another quote, a stale question moves onto its fact's new text.
        """
        return self.check_edit(old, change, judge, anyway=anyway)()

    def check_edit(
        self, old: Question, change: QuestionEdit, judge: Judge | None, *, anyway: bool
    ) -> Callable[[], LedgerEntry]:
        """The slow half of `edit`, which writes nothing. It returns the quick half."""
        if old.state is State.DISCARDED:
            raise RequestError(
                f"Question {old.id} has been discarded.",
                f"`recite resume {old.id}` brings it back.",
            )
        given = _changed(old, change)
        if change.quote is not None:
            fact, why = self._quoted(given), _why_not_found(given)
        else:
            fact, why = self.changed.new_text(old) or self._cited_by(old, given), _TEXT_IS_GONE
        if not fact:
            return partial(self._turn_away, EDITED, given, why)
        draft = _draft(EDITED, given, fact)
        if draft.answer == old.answer:
            draft = _marked_as_before(draft, old)
        return partial(self.gate.enter, self.checker.check(draft, judge), old, anyway=anyway)

    def _cited_by(self, old: Question, given: Submission) -> Fact | None:
        note = self.loader.try_read(old.folder, old.citation.path)
        return _likeliest(note.find(old.fingerprint) if note else [], given) or self._quoted(given)

    def _quoted(self, given: Submission) -> Fact | None:
        quote = given.quote
        if not words(quote) or len(quote) > LONGEST_QUOTE:
            return None
        places = list(self.search.with_words(quote, given.path))
        if len(words(quote)) < _DISTINCTIVE_WORDS:  # it may stand anywhere, so the question helps
            places += self.search.with_words(f"{quote} {given.question}", given.path)
        unique = {(note.folder, note.path, p.key): (note, p) for note, p in places}.values()
        return _likeliest((fact for place in unique for fact in locate(quote, *place)), given)

    def _turn_away(self, source: str, given: Submission, why: str | None) -> LedgerEntry:
        reason = Reason.QUOTE_NOT_FOUND
        return self.gate.turn_away(source, given.question, given.answer, reason, why)


def key_outside_the_bank(question: str, answer: str, quote: str) -> AnswerKey:
    """The key that these would be marked against if they were submitted, and passed."""
    text, answer = _tidied(question, answer)
    lines = (each.text for block in markdown.read(quote) for each in block.sentences)
    key = AnswerKey(text, answer, "\n".join(lines) or quote)
    kind, statement = _type_by_wording(text)
    parts = points(answer) if kind is QuestionType.EXPLAIN else []
    return replace(key, statement=statement, points=tuple(parts) if parts[1:] else ())


def _draft(source: str, given: Submission, fact: Fact) -> Draft:
    """Its type is told from its wording, and from the note's structure."""
    if given.solution or given.tests:
        return code_draft(source, fact, given.question, given.answer, given.solution, given.tests)
    text, answer = _tidied(given.question, given.answer)
    kind, statement = _type_by_wording(text)
    draft = Draft(source, kind, text, answer, fact)
    if choices := tuple(tidy(each).strip() for each in given.choices):
        named = (each for each in choices if same_answer(answer, each))
        key = answer if answer in choices else next(named, answer)
        return replace(draft, type=QuestionType.MULTIPLE_CHOICE, answer=key, choices=choices)
    if kind is QuestionType.TRUE_FALSE:
        is_true, correction = judgement_in(answer)
        key = {True: "True", False: f"False: {correction}", None: answer}[is_true]
        return replace(draft, answer=key, rubric=rubric_of([statement], fact))
    return draft if kind is QuestionType.GAP else _as_the_note_has_it(draft)


def _as_the_note_has_it(draft: Draft) -> Draft:
    """A list, or one of the built-in writer's own questions, takes its key from the note."""
    for each in candidates_at(draft.fact):
        if same_items(draft.answer, each.key):
            cut = replace(draft, type=each.type, answer=each.key, fact=each.fact)
            if words(draft.text) == words(each.question):
                rubric = rubric_of(each.points, each.fact)
                return replace(cut, text=each.question, rubric=rubric)
            if each.type is QuestionType.LIST:
                return cut
    return draft


def _tidied(question: str, answer: str) -> tuple[str, str]:
    return _GAP.sub(BLANK, tidy(question).strip()), tidy(answer).strip()


def _type_by_wording(text: str) -> tuple[QuestionType, str]:
    """With the statement, if one is to be judged true or false."""
    if found := _TRUE_OR_FALSE.fullmatch(text):
        return QuestionType.TRUE_FALSE, found[1]
    if BLANK in text:
        return QuestionType.GAP, ""
    return QuestionType.EXPLAIN if _ASKS_WHY.search(text) else QuestionType.SHORT_ANSWER, ""


def _changed(old: Question, change: QuestionEdit) -> Submission:
    answer = old.answer if change.answer is None else change.answer
    kept = tuple(answer if each == old.answer else each for each in old.choices)
    given = Submission(
        old.text if change.question is None else change.question,
        answer,
        old.citation.quote if change.quote is None else change.quote,
        choices=kept if change.choices is None else change.choices,
    )
    if old.type.is_code:
        solution = answer if old.tests else program_in(given.question) or old.solution
        return replace(given, solution=solution, tests=old.tests)
    return given


def _marked_as_before(draft: Draft, old: Question) -> Draft:
    """A key that is unchanged keeps its other wordings, and its points if it is asked openly."""
    has_points = len(old.rubric) > 1 or draft.type is old.type is QuestionType.EXPLAIN
    if has_points and {draft.type, old.type} <= _OPEN:
        is_in_place = draft.fact.fingerprint == old.fingerprint
        rubric = old.rubric if is_in_place else rubric_of(old.points, draft.fact)
        draft = replace(draft, type=old.type, rubric=rubric)
    return replace(draft, wordings=old.wordings)


def _why_not_found(given: Submission) -> str | None:
    """Where there is more to say than that the notes do not have it."""
    if not words(given.quote):
        return "Its quote has no words to look for. Quote the lines that give the answer."
    if len(given.quote) > LONGEST_QUOTE:
        return f"Its quote is over {LONGEST_QUOTE} characters. Quote only what gives the answer."
    if given.path:
        return f"No note at {given.path} has that quote. Take it from the note as it is now."
    return None


def _likeliest(facts: Iterable[Fact], given: Submission) -> Fact | None:
    def fit(fact: Fact) -> tuple[bool, bool, float, int]:
        return (
            has_phrase(fact.text, given.quote) or has_phrase(fact.citation.quote, given.quote),
            has_phrase(fact.text, given.answer),
            coverage(given.question, by=fact.text) + coverage(given.question, fact.passage.text),
            -len(fact.rest),
        )

    return max(facts, key=fit, default=None)
