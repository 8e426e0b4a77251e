"""Questions that come from outside: submitted with a quote, or edited by the student."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from recite.core.errors import RequestError
from recite.core.question import BLANK, SUBMITTED, QuestionType, State
from recite.core.verdict import Key
from recite.grading.choosing import judgement_in
from recite.grading.points import points
from recite.notes.document import tidy
from recite.notes.note import Fact
from recite.notes.readers import markdown
from recite.notes.text.forms import same_answer
from recite.notes.text.terms import UNSPACED, coverage, has_phrase, words
from recite.questions.checks import Judge, Reason
from recite.questions.checks.listing import same_items
from recite.questions.code.submitted import code_draft, program_in
from recite.questions.edits.changed import new_text
from recite.questions.examinable import examinable_in
from recite.questions.gate import Gate
from recite.questions.locating import locate
from recite.questions.rubrics import rubric_of
from recite.search.search import Search
from recite.storage.ledger import EDITED, LedgerEntry
from recite.storage.question import Draft, Question

_LONGEST_QUOTE = 4000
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
class Submission:
    question: str
    answer: str
    quote: str
    path: str | None = None
    """Narrows the search for the quote."""
    choices: tuple[str, ...] = ()
    solution: str = ""
    """Python, which makes it a code question. With no tests, `answer` is what it prints."""
    tests: tuple[str, ...] | str = ()
    """They make it a challenge, whose `answer` is not used."""


@dataclass(frozen=True)
class Change:
    """What is None stays as it is."""

    question: str | None = None
    answer: str | None = None
    quote: str | None = None
    choices: tuple[str, ...] | None = None


def submit(
    gate: Gate,
    given: Submission,
    judge: Judge | None = None,
    source: str = SUBMITTED,
    *,
    anyway: bool = False,
) -> LedgerEntry:
    return check_submission(gate, given, judge, source, anyway=anyway)()


def check_submission(
    gate: Gate, given: Submission, judge: Judge | None, source: str, *, anyway: bool
) -> Callable[[], LedgerEntry]:
    """The slow half of `submit`, which writes nothing. It returns the quick half."""
    if not (fact := _quoted(gate.search, given)):
        return partial(_turn_away, gate, source, given, _why_not_found(given))
    return partial(gate.enter, gate.check(_draft(source, given, fact), judge), anyway=anyway)


def edit(
    gate: Gate,
    old: Question,
    change: Change,
    judge: Judge | None = None,
    *,
    anyway: bool = False,
) -> LedgerEntry:
    """If the gate refuses the change, the question stays as it was.

    Unless it is given another quote, a stale question moves onto its fact's new text.
    """
    return check_edit(gate, old, change, judge, anyway=anyway)()


def check_edit(
    gate: Gate, old: Question, change: Change, judge: Judge | None, *, anyway: bool
) -> Callable[[], LedgerEntry]:
    """The slow half of `edit`, which writes nothing. It returns the quick half."""
    if old.state is State.DISCARDED:
        raise RequestError(
            f"Question {old.id} has been discarded.", f"`recite resume {old.id}` brings it back."
        )
    given = _changed(old, change)
    if change.quote is not None:
        fact, why = _quoted(gate.search, given), _why_not_found(given)
    else:
        fact, why = _fact_now(gate, old, given), _TEXT_IS_GONE
    if not fact:
        return partial(_turn_away, gate, EDITED, given, why)
    draft = _draft(EDITED, given, fact)
    if draft.answer == old.answer:
        draft = _marked_as_before(draft, old)
    return partial(gate.enter, gate.check(draft, judge), old, anyway=anyway)


def key_outside_the_bank(question: str, answer: str, quote: str) -> Key:
    """The key that these would be marked against if they were submitted, and passed."""
    text, answer = _GAP.sub(BLANK, tidy(question).strip()), tidy(answer).strip()
    lines = (each.text for block in markdown.read(quote) for each in block.sentences)
    key = Key(text, answer, "\n".join(lines) or quote)
    if found := _TRUE_OR_FALSE.fullmatch(text):
        return replace(key, statement=found[1])
    parts = points(answer) if _ASKS_WHY.search(text) and BLANK not in text else []
    return replace(key, points=tuple(parts)) if parts[1:] else key


def _changed(old: Question, change: Change) -> Submission:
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


def _fact_now(gate: Gate, old: Question, given: Submission) -> Fact | None:
    if revised := new_text(gate.library, gate.bank, gate.search.catalogue, old):
        return revised
    note = gate.library.try_read(old.folder, old.citation.path)
    here = note.find(old.fingerprint) if note else []
    return _likeliest(here, given) or _quoted(gate.search, given)


def _marked_as_before(draft: Draft, old: Question) -> Draft:
    """A key that is unchanged keeps its other wordings, and its points if it is asked openly."""
    has_points = len(old.rubric) > 1 or draft.type is old.type is QuestionType.EXPLAIN
    if has_points and {draft.type, old.type} <= _OPEN:
        is_in_place = draft.fact.fingerprint == old.fingerprint
        rubric = old.rubric if is_in_place else rubric_of(old.points, draft.fact)
        draft = replace(draft, type=old.type, rubric=rubric)
    return replace(draft, wordings=old.wordings)


def _turn_away(gate: Gate, source: str, given: Submission, why: str | None) -> LedgerEntry:
    return gate.turn_away(source, given.question, given.answer, Reason.QUOTE_NOT_FOUND, why)


def _why_not_found(given: Submission) -> str | None:
    """Where there is more to say than that the notes do not have it."""
    if not words(given.quote):
        return "Its quote has no words to look for. Quote the lines that give the answer."
    if len(given.quote) > _LONGEST_QUOTE:
        return f"Its quote is over {_LONGEST_QUOTE} characters. Quote only what gives the answer."
    if given.path:
        return f"No note at {given.path} has that quote. Take it from the note as it is now."
    return None


def _quoted(search: Search, given: Submission) -> Fact | None:
    quote = given.quote
    if not words(quote) or len(quote) > _LONGEST_QUOTE:
        return None
    places = list(search.with_words(quote, given.path))
    if len(words(quote)) < _DISTINCTIVE_WORDS:  # it may stand anywhere, so the question must help
        places += search.with_words(f"{quote} {given.question}", given.path)
    unique = {(note.folder, note.path, p.key): (note, p) for note, p in places}.values()
    return _likeliest((fact for place in unique for fact in locate(quote, *place)), given)


def _likeliest(facts: Iterable[Fact], given: Submission) -> Fact | None:
    def fit(fact: Fact) -> tuple[bool, bool, float, int]:
        return (
            has_phrase(fact.text, given.quote) or has_phrase(fact.citation.quote, given.quote),
            has_phrase(fact.text, given.answer),
            coverage(given.question, by=fact.text) + coverage(given.question, fact.passage.text),
            -len(fact.rest),
        )

    return max(facts, key=fit, default=None)


def _draft(source: str, given: Submission, fact: Fact) -> Draft:
    """Its type is told from its wording, and from the note's structure."""
    if given.solution or given.tests:
        code = given.solution, given.tests
        return code_draft(source, fact, given.question, given.answer, *code)
    text, answer = _GAP.sub(BLANK, tidy(given.question).strip()), tidy(given.answer).strip()
    plain = Draft(source, QuestionType.SHORT_ANSWER, text, answer, fact)
    if choices := tuple(tidy(each).strip() for each in given.choices):
        named = (each for each in choices if same_answer(answer, each))
        key = answer if answer in choices else next(named, answer)
        return replace(plain, type=QuestionType.MULTIPLE_CHOICE, answer=key, choices=choices)
    if found := _TRUE_OR_FALSE.fullmatch(text):
        is_true, correction = judgement_in(answer)
        key = {True: "True", False: f"False: {correction}", None: answer}[is_true]
        return replace(
            plain, type=QuestionType.TRUE_FALSE, answer=key, rubric=rubric_of([found[1]], fact)
        )
    if BLANK in text:
        return replace(plain, type=QuestionType.GAP)
    for each in examinable_in(fact.note, fact.passage):
        if each.fact.span.overlaps(fact.span) and same_items(answer, each.key):
            cut = replace(plain, type=each.type, answer=each.key, fact=each.fact)
            if words(text) == words(each.question):
                return replace(
                    cut,
                    text=each.question,
                    rubric=rubric_of(each.points, each.fact),
                    wordings=each.wordings,
                )
            if each.type is QuestionType.LIST:
                return cut
    return replace(plain, type=QuestionType.EXPLAIN) if _ASKS_WHY.search(text) else plain
