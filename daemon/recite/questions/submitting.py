"""Questions that come from outside: submitted with a quote, or edited by the student."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from recite.errors import RequestError
from recite.grading.choosing import judgement_in
from recite.grading.forms import same_answer
from recite.grounding.terms import coverage, has_phrase, words
from recite.index.search import Search
from recite.notes.document import tidy
from recite.notes.note import Fact
from recite.questions.checks import Judge, Reason
from recite.questions.checks.listing import same_items
from recite.questions.code.submitted import code_draft, program_in
from recite.questions.examinable import examinable_in
from recite.questions.gate import Gate
from recite.questions.locating import locate
from recite.questions.rubrics import rubric_of
from recite.store.bank import BLANK, SUBMITTED, Draft, Question, QuestionType, State
from recite.store.ledger import EDITED, LedgerEntry

_LONGEST_QUOTE = 4000
_DISTINCTIVE_WORDS = 8
_GAP = re.compile(r"(?<![^\W_])_{3,}(?![^\W_])|\[(?:\.\.\.|…|blank)\]")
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
    gate: Gate, given: Submission, judge: Judge | None = None, source: str = SUBMITTED
) -> LedgerEntry:
    if not (fact := _quoted(gate.search, given)):
        return gate.turn_away(source, given.question, given.answer, Reason.QUOTE_NOT_FOUND)
    return gate.admit(_draft(source, given, fact), judge)


def edit(gate: Gate, old: Question, change: Change, judge: Judge | None = None) -> LedgerEntry:
    """If the gate refuses the change, the question stays as it was."""
    if old.state is State.DISCARDED:
        raise RequestError(
            f"Question {old.id} has been discarded.", f"`recite resume {old.id}` brings it back."
        )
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
        given = replace(given, solution=solution, tests=old.tests)
    note = gate.library.try_read(old.folder, old.citation.path)
    here = note.find(old.fingerprint) if note and change.quote is None else []
    if not (fact := _likeliest(here, given) or _quoted(gate.search, given)):
        return gate.turn_away(EDITED, given.question, given.answer, Reason.QUOTE_NOT_FOUND)
    draft = _draft(EDITED, given, fact)
    if draft.answer == old.answer:
        is_alike = draft.type is old.type is QuestionType.EXPLAIN
        rubric = rubric_of(old.points, fact) if is_alike else draft.rubric
        draft = replace(draft, wordings=old.wordings, rubric=rubric)
    return gate.revise(old, draft, judge)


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
