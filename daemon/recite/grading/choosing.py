"""Questions that are answered by choosing: multiple choice, and true or false."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_lowercase

from recite.core.question import BLANK
from recite.core.verdict import AnswerKey, Finding, Verdict
from recite.grading.findings import RIGHT, partly_right, passes, wrong
from recite.grading.wording import negations_in
from recite.notes.text.forms import same_answer
from recite.notes.text.terms import coverage, is_number, terms, words

Grade = Callable[[AnswerKey, str], Finding]
"""Grades an answer to an open question."""

_LABELLED = re.compile(
    r"(?:(?:option|choice|answer|number) )?\(?([a-z]|\d)(?:[.):]?|[.):] +(.+))", re.IGNORECASE
)
_JUDGEMENT = re.compile(
    r"\W*(?:i think )?(?:(?:it|that|this)(?:['’]s| is) )?"
    r"(?:(?P<false>false|not true|untrue|wrong|incorrect|falsch|faux|falso"
    r"|(?:no|nein|f|n)(?= *(?:$|[,.:;!])))"
    r"|true|wahr|vrai|vero|verdadero|stimmt(?! nicht)"
    r"|(?:yes|ja|right|correct|richtig|t|y)(?= *(?:$|[,.:;!])))"
    r"\b(?:[\s,.:;!–—]|- )*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_LEAD_UP = re.compile(r"^(?:(?:it )?(?:should|must) (?:be|say)|it(?:['’]?s| is)) ", re.IGNORECASE)
_INSTEAD_OF = re.compile(r",? \(?(?:and )?(?:not|instead of|rather than) ", re.IGNORECASE)


def labels(choices: Sequence[str]) -> list[str]:
    """Letters, unless a choice is itself a letter, as a blood group is."""
    if any(len(choice) == 1 and choice.isalpha() for choice in choices):
        return [str(number) for number in range(1, len(choices) + 1)]
    return list(ascii_lowercase[: len(choices)])


def judge_choice(key: AnswerKey, typed: str, grade: Grade) -> Finding:
    """By its text, its letter or its number, or else in the student's own words."""
    if (picked := chosen(typed, key.choices)) is not None:
        return RIGHT if picked == key.answer else wrong(key)
    if (found := _LABELLED.fullmatch(typed.strip())) and (
        found[2] or not found[1].isdigit() or not _has_figures(key.choices)
    ):
        return wrong(key, "That is not one of the choices.")
    finding = grade(replace(key, choices=()), typed)
    others = (
        AnswerKey(key.question, each, key.source) for each in key.choices if each != key.answer
    )
    if passes(finding) and any(passes(grade(other, typed)) for other in others):
        return wrong(key, "That fits more than one of the choices.")
    return finding


def judgement_in(text: str) -> tuple[bool | None, str]:
    """Whether it opens by saying true, false or neither, and what it goes on to say."""
    found = _JUDGEMENT.fullmatch(text.strip())
    return (not found["false"], found["rest"]) if found else (None, text)


def is_bare_false(typed: str) -> bool:
    """Whether it says that a statement is false, and nothing of what is right instead."""
    said, rest = judgement_in(typed)
    return said is False and not words(rest)


def judge_statement(key: AnswerKey, typed: str, grade: Grade) -> Finding:
    """A guess is right half the time, so a false statement must also be put right."""
    (is_true, correction), (said, rest) = judgement_in(key.answer), judgement_in(typed)
    if said is not None and {"true", "false"} <= set(words(typed)[:3]):
        return wrong(key, "Choose one of the two.")
    if is_true and said is None:
        return wrong(key, "Start with “true” or “false”.")
    if is_true:
        added = set(words(rest)) - set(words(f"{key.source} {key.statement}"))
        takes_it_back = added & {*negations_in(rest), "false", "wrong"} or any(
            map(is_number, added)
        )
        return RIGHT if said and not takes_it_back else wrong(key)
    if said:
        return wrong(key)
    if not words(rest):
        return partly_right("It is false, but you did not say what is right instead.")
    put_right = replace(key, question=_with_a_gap(key), answer=correction, statement="")
    is_no_change = coverage(rest, by=key.statement) == 1 and coverage(correction, by=rest) < 1
    finding = wrong(key) if is_no_change else grade(put_right, _correction_in(rest, key))
    if not finding.verdict.is_miss:
        return finding
    if said is None:
        return wrong(key, "Start with “true” or “false”.")
    return Finding(Verdict.PARTIAL, finding.p_correct, "It is false, but not for that reason.")


def chosen(typed: str, choices: Sequence[str]) -> str | None:
    """The choice that an answer names by its text, its letter or its number."""
    if (typed := typed.strip()) in choices:
        return typed
    found = _LABELLED.fullmatch(typed)
    named = [choice for choice in choices if same_answer(typed, choice)]
    if named and not (found and found[2] and found[1] in "aA"):  # "a)" is no article
        return named[0] if len(named) == 1 else None
    if not found:
        return None
    label, text = found[1].lower(), found[2]
    # Among quantities, a "2" is a quantity and not the second of them.
    if label.isdigit() and labels(choices)[0] == "a" and _has_figures(choices):
        return None
    place = int(label) - 1 if label.isdigit() else ascii_lowercase.find(label)
    if 0 <= place < len(choices) and (not text or same_answer(text, choices[place])):
        return choices[place]
    return None


def _has_figures(choices: Sequence[str]) -> bool:
    return any(each[:1].isdigit() for each in choices)


def _swapped_in(key: AnswerKey) -> set[str]:
    return set(terms(key.statement)) - set(terms(key.source))


def _correction_in(text: str, key: AnswerKey) -> str:
    """What belongs in the gap: the "osmosis" of "it's osmosis, not diffusion"."""
    correction, *denied = _INSTEAD_OF.split(text, maxsplit=1)
    denies_the_swap = denied and set() < set(terms(denied[0])) <= _swapped_in(key)
    return _LEAD_UP.sub("", correction if denies_the_swap else text)


def _with_a_gap(key: AnswerKey) -> str:
    """The statement with a gap for what was swapped into it."""
    swapped = _swapped_in(key)
    said = (BLANK if swapped.intersection(terms(each)) else each for each in key.statement.split())
    return re.sub(rf"{BLANK}(?: {BLANK})+", BLANK, " ".join(said))
