"""Hints, built from the key and checked not to give it away."""

import ast
from collections.abc import Iterator

from recite.grading.forms import name_words
from recite.grading.keys import ARROW, items_of, secrets
from recite.grounding.naming import bare
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import content_words, is_number
from recite.running.inspection import nodes_in
from recite.store.bank import Draft, QuestionType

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


def hint_for_question(draft: Draft) -> str | None:
    """One that fits the question's type."""
    if draft.type.is_code:
        return next(_hints_on_code(draft), None)
    safe = (
        hint
        for hint in _hints_by_type(draft)
        if not any(gives_away(hint, secret) for secret in secrets(draft))
    )
    return next(safe, None)


def hint_for_key(key: str) -> str | None:
    return next((hint for hint in _hints(key) if not gives_away(hint, key)), None)


def _hints_by_type(draft: Draft) -> Iterator[str]:
    key = draft.answer
    match draft.type:
        case QuestionType.MULTIPLE_CHOICE:
            yield from (f"It is not “{each}”." for each in draft.choices if each != key)
        case QuestionType.TRUE_FALSE:  # the same either way, or it would tell which
            yield "Check each term and number in turn. If it is false, one has been swapped."
        case QuestionType.LIST:
            items = items_of(key)
            count = f"There are {len(items)} {'steps' if ARROW in key else 'items'}"
            first = next(iter(name_words(items[0])), "")
            if len(first) > _SHORT_WORD and first.isalpha():
                yield f"{count}. The first starts with “{first[0]}”."
            yield f"{count}."
        case _:
            yield from _hints(key)


def _hints_on_code(draft: Draft) -> Iterator[str]:
    """They tell only of the key's form."""
    if not draft.tests:
        lines = draft.answer.count("\n") + 1
        yield f"It prints {lines} lines." if lines > 1 else "It prints a single line."
    nodes = list(nodes_in(draft.solution))
    for function in (each for each in nodes if isinstance(each, ast.FunctionDef)):
        if any(isinstance(n, ast.Name) and n.id == function.name for n in ast.walk(function)):
            yield "One way is to have the function call itself."
    for kind, name in _CONSTRUCTS.items():
        if any(isinstance(each, kind) for each in nodes):
            yield f"One way uses {name}."


def _hints(key: str) -> Iterator[str]:
    """From the most helpful to the least."""
    name = name_words(bare(key))
    if any(map(is_number, name)) and len(name) <= len(_COUNTS):
        yield "It includes a number."
    elif len(name) > len(_COUNTS):
        if len(carrying := content_words(key)) > len(_COUNTS) - 1:
            yield f"One of its words is “{carrying[0]}”."
        yield f"It takes about {len(name)} words."
    elif name:
        if len(name[0]) > _SHORT_WORD:
            yield f"{_COUNTS[len(name) - 1]}, starting with “{name[0][0]}”."
        yield f"{_COUNTS[len(name) - 1]}."
