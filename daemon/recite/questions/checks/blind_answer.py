"""What a reader model answers from the whole passage, without having seen the key."""

import re
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from recite.core.question import BLANK
from recite.notes.sentences import as_prose
from recite.notes.text.spoilers import wordings
from recite.notes.text.terms import coverage, is_number, terms, words
from recite.notes.text.vocabulary import NEGATIONS
from recite.questions.checks.case import DraftCase
from recite.questions.checks.exact import as_spelt_in, is_in

# By how much "the text does not say" may beat an answer that agrees with the key, as a logit.
_MOST_DOUBT = 3.0
# The reader often finds the answer and yet says that there is none. It is overruled where the fact
# has this share of the question's terms. Like the other shares here, it was chosen on the "fit"
# half of benchmarks/submitting.py.
_PLAINLY_ANSWERED = 0.6
_MUCH_CLOSER = 0.15
# The reader has only ever met plain questions.
_REPHRASED = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (
            r"(?:what is the (?:term|name|word) for|which term (?:means|is described as))"
            r" “?(.+?)”?\?",
            r"What is \1?",
        ),
        (r"(?:explain|describe|state) (why|how|what) (.+?)[.?]?", r"\1 \2?"),
        (r"(?:define|name|state|give|list|identify|describe|explain) (.+?)[.?]?", r"What is \1?"),
        (r"what is meant by (.+)", r"What is \1"),
    ]
]
_LABEL = re.compile(r"^([^:=]{1,60}?)(?::+| [-–—=]) (?=\S)")
_NAMING = re.compile(r" (?:called|named|termed|known as) ")
_WANTS_A_NAME = re.compile(r"\b(?:who|whom|which|where|when|how many|how much)\b", re.IGNORECASE)
_RUNS_ON = re.compile(r",? (?:which|who|whose|that|where|when|under|during|after|because|as) | \(")
_PREPOSITION = re.compile(r" (?:by|of|from|in|for|with|to) ")
_AND = re.compile(r",? (?:and|or) |(?<=[a-z]{3})\. ")


class Agreement(Enum):
    """How what the reader found stands to the key."""

    SAME = auto()
    NONE_FOUND = auto()
    OTHER = auto()
    MORE = auto()
    """The key, and a further item."""


class BlindAnswer(NamedTuple):
    """What the passage seems to answer, and how that stands to the key."""

    agreement: Agreement
    text: str = ""


def blind_answer(case: DraftCase) -> BlindAnswer:
    if case.is_foreign:
        return _closer_sentence(case)
    asked = case.without_topic.replace(BLANK, "what")
    question = next(
        (m.expand(to) for form, to in _REPHRASED if (m := form.fullmatch(asked))), asked
    )
    lines = [each.text for each in case.sentences]
    above = [each for each in case.setting[-3:] if each not in lines]
    text = as_prose(*above, *(_LABEL.sub(r"\1 is ", line) for line in lines)).split()
    if not (reading := case.models.reader.read(question[:1].upper() + question[1:], text)):
        return _closer_sentence(case)
    found = " ".join(text[reading.start : reading.end]).strip(".,:;")
    is_plain = _closeness(case, case.draft.fact.text) >= _PLAINLY_ANSWERED
    if (reading.margin >= -_MOST_DOUBT or is_plain) and _agrees(case, found):
        return BlindAnswer(Agreement.SAME, found)
    if reading.margin < 0:
        return BlindAnswer(Agreement.NONE_FOUND)
    return BlindAnswer(Agreement.MORE if _has_another_item(case, found) else Agreement.OTHER, found)


def _closer_sentence(case: DraftCase) -> BlindAnswer:
    """The reader knows only English. Elsewhere, the answer is where the question's words are."""
    closest = max((each.text for each in case.sentences), key=lambda s: _closeness(case, s))
    if _closeness(case, closest) - _closeness(case, case.draft.fact.text) >= _MUCH_CLOSER:
        return BlindAnswer(Agreement.OTHER, closest)
    return BlindAnswer(Agreement.NONE_FOUND)


def _closeness(case: DraftCase, lines: str) -> float:
    return coverage(case.asked, by=" ".join([*case.setting, lines]))


def _has_another_item(case: DraftCase, reading: str) -> bool:
    """As "copper and silver" has for the key "copper"."""
    key, items = case.draft.answer, re.split(r",? and |, ", reading)
    is_given = [coverage(item, by=f"{key} {case.asked}") for item in items if terms(item)]
    is_parted = " and " in reading and set(is_given) == {0, 1}
    return is_parted and is_in(case.draft.fact, key) and coverage(key, by=reading) == 1


def _agrees(case: DraftCase, reading: str) -> bool:
    draft = case.draft
    keys = [*wordings(draft.answer), as_spelt_in(draft.fact, draft.answer)]
    readings = [reading, _NAMING.split(reading)[-1]]
    if _WANTS_A_NAME.match(case.without_topic):  # what is said about the thing is no part of it
        readings.append(_RUNS_ON.split(reading)[0])
    return any(_says_the_same(case, *pair) for pair in product(keys, readings))


def _says_the_same(case: DraftCase, answer: str, reading: str) -> bool:
    """One may hold the other, if the rest is no further item, figure or denial, nor most of it."""
    asked = set(terms(case.asked))
    key, read = set(terms(answer)) - asked, set(terms(reading)) - asked
    if not key or not read:
        return bool(words(answer)) and words(answer) == words(reading)
    shared, extra = key & read, read - key
    if not NEGATIONS.isdisjoint(key ^ read) or (key - read and any(map(is_number, extra))):
        return False
    if not extra:
        return 2 * len(shared) >= len(key)
    # "Case law by the court" is no way of saying "the court".
    parts = [*_AND.split(reading), _PREPOSITION.split(reading)[0]]
    if any(own and not own & key for own in (set(terms(part)) - asked for part in parts)):
        return False
    if not extra <= set(terms(case.draft.fact.text)):  # it was read in another sentence
        return False
    # Half will do for a name or a date: Hooke is Robert Hooke, but an acid is no amino acid.
    is_name = any(letter.isupper() or letter.isdigit() for letter in answer)
    return 2 * len(shared) + is_name > len(key | read)
