"""Hints, built from the key and checked not to give it away, and who gets a second try."""

import ast
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence

from recite.core.question import Draft, Question, QuestionType
from recite.core.verdict import AnswerKey, Finding, PointVerdict, Verdict
from recite.grading.choosing import chosen
from recite.grading.formula_hints import formula_hints, is_formula, without_maths
from recite.grading.keys import ARROW, items_of, recalled, secrets
from recite.notes.text.forms import name_words
from recite.notes.text.naming import bare
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import content_words, coverage, is_number, words
from recite.system.code_runner.inspection import nodes_in

_COUNTS = ("One word", "Two words", "Three words", "Four words")
_CONSTRUCTS = {
    ast.While: "a while loop",
    ast.For: "a for loop",
    ast.comprehension: "a comprehension",
    ast.Slice: "a slice",
    ast.If: "an if statement",
}
# In a word this short, the first letter is most of the answer.
_SHORT_WORD = 3
# With fewer, there is nothing left to choose or to recall.
_FEWEST_CHOICES_LEFT = 2
_FEWEST_WORDS_LEFT = 2


def hint_for_question(question: Question | Draft) -> str | None:
    """The hint that may be asked for before an answer."""
    if question.type.is_code:
        return next(_hints_on_code(question), None)
    return _first_safe(_hints_by_type(question), question)


def hint_after_a_miss(question: Question, typed: str, finding: Finding) -> str | None:
    """The hint for a second try. It allows for the first hint having been seen."""
    if question.type is QuestionType.TRUE_FALSE:
        return hint_for_key(recalled(question)) if finding.verdict is Verdict.PARTIAL else None
    if question.choices:
        return _first_safe(_ruling_out(question, chosen(typed, question.choices)), question)
    lacking = {PointVerdict.MISSED, PointVerdict.CONTRADICTED}
    missed = [each.text for each in finding.points if each.verdict in lacking]
    if not (missed and _points(question)):
        return hint_for_question(question)
    hints = _hints_on_points(question, "One that you missed", missed, f"{question.text} {typed}")
    return _first_safe(hints, question)


def hint_for_key(key: str) -> str | None:
    return next((hint for hint in _hints(key) if not gives_away(hint, key)), None)


def leaves_something_to_try(key: AnswerKey, verdict: Verdict) -> bool:
    """Whether the answer is still in doubt after this miss, as a second try needs."""
    if key.statement:  # only the correction can be, and only once "false" is said
        return verdict is Verdict.PARTIAL
    return not key.choices or len(key.choices) > _FEWEST_CHOICES_LEFT


def _first_safe(hints: Iterable[str], question: Question | Draft) -> str | None:
    hidden = [*secrets(question), *_points(question)]
    return next((hint for hint in hints if not any(gives_away(hint, s) for s in hidden)), None)


def _hints_by_type(question: Question | Draft) -> Iterator[str]:
    if question.choices:
        yield from _ruling_out(question)
    elif question.type is QuestionType.TRUE_FALSE:  # the same either way, or it would tell which
        yield "Check each term and number in turn. If it is false, one has been swapped."
    elif points := _points(question):
        yield from _hints_on_points(question, "The first", points[:1], question.text)
    else:
        yield from _hints(question.answer, question.text)


def _ruling_out(question: Question | Draft, picked: str | None = None) -> Iterator[str]:
    """Only among enough choices to spare one for the hint and another for a wrong pick.

    The order is fixed, so that a second hint names the same choice unless that was picked. It is
    not the order shown, or "it is not b" would say that it is a.
    """
    if len(question.choices) - 2 >= _FEWEST_CHOICES_LEFT:
        wrong = (each for each in question.choices if each not in (question.answer, picked))
        for each in sorted(wrong, key=lambda choice: zlib.crc32(ascii(choice).encode())):
            yield f"It is not “{each}”."


def _points(question: Question | Draft) -> Sequence[str]:
    """The parts of an open question's key, if it has several."""
    if question.choices or question.type.is_code:
        return ()
    if question.rubric[1:]:
        return question.points
    return items_of(question.answer) if question.type is QuestionType.LIST else ()


def _hints_on_points(
    question: Question | Draft, which: str, points: Iterable[str], known: str
) -> Iterator[str]:
    """How many there are, and a start on one of these."""
    items = "steps" if ARROW in question.answer else "items"
    noun = items if question.type is QuestionType.LIST else "points"
    count = f"There are {len(_points(question))} {noun}."
    for point in points:
        yield from (f"{count} {which} {start}." for start in _starts(point, known))
    yield count


def _starts(point: str, known: str) -> Iterator[str]:
    """A word of a long point, or the first letter of a short one."""
    if is_formula(point):
        yield from formula_hints(point, known)
        return
    if word := _one_new_word(point, known):
        yield f"has the word “{word}”"
    first = next(iter(name_words(point)), "")
    is_prose = name_words(without_maths(point))[:1] == [first]
    if is_prose and len(first) > _SHORT_WORD and first.isalpha():
        yield f"starts with “{first[0]}”"


def _one_new_word(text: str, known: str) -> str | None:
    """A word that the student has not seen, as it is spelt, if enough others are left to recall."""
    prose = without_maths(text)
    new = [each for each in dict.fromkeys(content_words(prose)) if not coverage(each, by=known)]
    if len(new) <= _FEWEST_WORDS_LEFT:
        return None
    return next((each for each in re.findall(r"\w+", prose) if words(each) == new[:1]), new[0])


def _hints_on_code(question: Question | Draft) -> Iterator[str]:
    """They tell only of the key's form."""
    if not question.tests:
        lines = question.answer.count("\n") + 1
        yield f"It prints {lines} lines." if lines > 1 else "It prints a single line."
    nodes = list(nodes_in(question.solution))
    for function in (each for each in nodes if isinstance(each, ast.FunctionDef)):
        if any(isinstance(n, ast.Name) and n.id == function.name for n in ast.walk(function)):
            yield "One way is to have the function call itself."
    for kind, name in _CONSTRUCTS.items():
        if any(isinstance(each, kind) for each in nodes):
            yield f"One way uses {name}."


def _hints(key: str, known: str = "") -> Iterator[str]:
    """From the most helpful to the least."""
    if is_formula(key):
        yield from (f"It {each}." for each in formula_hints(key, known))
        return
    name, has_maths = name_words(bare(key)), without_maths(key) != key
    if has_maths or len(name) > len(_COUNTS):
        if word := _one_new_word(key, known):
            yield f"One of its words is “{word}”."
        yield (
            "It has both words and symbols." if has_maths else f"It takes about {len(name)} words."
        )
    elif any(map(is_number, name)):
        yield "It includes a number."
    elif name:
        if len(name[0]) > _SHORT_WORD:
            yield f"{_COUNTS[len(name) - 1]}, starting with “{name[0][0]}”."
        yield f"{_COUNTS[len(name) - 1]}."
