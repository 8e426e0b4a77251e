"""The blind reader, who answers from the whole passage without having seen the key."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from recite.grading.choosing import judgement_in
from recite.grading.findings import passes
from recite.grading.keys import items_of
from recite.grounding.spoilers import wordings
from recite.grounding.terms import coverage, is_number, terms, words
from recite.grounding.vocabulary import NEGATIONS
from recite.questions.checks.case import Case, Reason, as_prose
from recite.questions.checks.cutting import as_spelt_in, is_in
from recite.questions.checks.form import asks_about_the_passage
from recite.store.bank import BLANK, QuestionType

# By how much "the text does not say" may beat the reader's answer, as a logit.
_MOST_DOUBT = 5.0
# The reader often finds the answer and yet says that there is none. It is overruled where the fact
# has this share of the question's terms. Like the other shares here, it was chosen on the "fit"
# half of benchmarks/submitting.py.
_PLAINLY_ANSWERED = 0.6
# A language model answers whatever it is asked, so the question must show that it is on topic.
_LEAST_ON_TOPIC = 0.4
# The reader has only ever met plain questions.
_REPHRASED = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (
            r"(?:what is the (?:term|name|word) for|which term matches this:) “?(.+?)”?\?",
            r"What is \1?",
        ),
        (r"(?:explain|describe|state) (why|how|what) (.+?)[.?]?", r"\1 \2?"),
        (r"(?:define|name|state|give|identify|describe|explain) (.+?)[.?]?", r"What is \1?"),
        (r"list (.+?)[.?]?", r"What are \1?"),
        (r"what is meant by (.+)", r"What is \1"),
    ]
]
_LABEL = re.compile(r"^([^:=]{1,60}?)(?::+| [-–—=]) (?=\S)")
_NAMING = re.compile(r" (?:called|named|termed|known as) ")
_WANTS_A_NAME = re.compile(r"\b(?:who|whom|which|where|when|how many|how much)\b", re.IGNORECASE)
_RUNS_ON = re.compile(r",? (?:which|who|whose|that|where|when|under|during|after|because|as) | \(")
_PREPOSITION = re.compile(r" (?:by|of|from|in|for|with|to) ")
_AND = re.compile(r",? (?:and|or) |(?<=[a-z]{3})\. ")


def reader_agrees(case: Case) -> Reason | None:
    """Reading it as the note has it or, failing that, as it would be written out in full."""
    if not case.is_english:
        return Reason.CANNOT_VERIFY
    reason = Reason.NOT_ANSWERABLE
    for question, text in dict.fromkeys(_ways_to_read(case)):
        if not (reading := case.search.models.reader.read(question, text.split())):
            return Reason.CANNOT_VERIFY
        if reading.margin >= -_MOST_DOUBT or _has_an_answer(case):
            if _agrees(case, " ".join(text.split()[reading.start : reading.end])):
                return None
            reason = Reason.WRONG_ANSWER_KEY
    return reason


def stand_in_agrees(case: Case) -> Reason | None:
    """The language model as the reader, where the small models cannot run."""
    if not case.stand_in:
        return Reason.CANNOT_VERIFY
    if not asks_about_the_passage(case, _LEAST_ON_TOPIC):
        return Reason.NOT_ANSWERABLE
    reading = case.stand_in(case.draft.fact.passage, case.draft.text)
    if case.is_judged:
        agrees = judgement_in(reading)[0] == judgement_in(case.draft.answer)[0]
    else:
        agrees = _agrees(case, reading)
    return None if agrees else Reason.WRONG_ANSWER_KEY


def _has_an_answer(case: Case) -> bool:
    """By its structure or its wording, so that all that is open is which."""
    source = " ".join([*case.setting, case.draft.fact.text])
    return bool(case.cut_from) or coverage(case.asked, by=source) >= _PLAINLY_ANSWERED


def _ways_to_read(case: Case) -> Iterator[tuple[str, str]]:
    question, lines = case.draft.text.replace(BLANK, "what"), [s.text for s in case.sentences]
    plain = next(
        (found.expand(to) for form, to in _REPHRASED if (found := form.fullmatch(question))),
        question,
    )
    above = [each for each in case.setting[-3:] if each not in lines]
    in_full = as_prose(*above, *(_LABEL.sub(r"\1 is ", line) for line in lines))
    yield plain[:1].upper() + plain[1:], in_full
    if plain != question or any(map(_LABEL.match, lines)):
        yield question, as_prose(*above, *lines)
    if case.cut_from and above:  # a heading draws the reader, since it so often is the answer
        yield plain[:1].upper() + plain[1:], as_prose(*lines)


def _agrees(case: Case, reading: str) -> bool:
    draft = case.draft
    keys = [*wordings(draft.answer), as_spelt_in(draft.fact, draft.answer)]
    readings = [reading, _NAMING.split(reading)[-1]]
    if _WANTS_A_NAME.match(case.asked):  # what is said about the thing named is no part of it
        readings.append(_RUNS_ON.split(reading)[0])
    if any(_says_the_same(case, *pair) for pair in product(keys, readings)):
        return True
    if draft.type is QuestionType.LIST:  # it is complete by its structure; is it the right one?
        return any(set(terms(item)) <= set(terms(reading)) for item in items_of(draft.answer))
    if draft.type is QuestionType.EXPLAIN and not is_in(draft.fact, draft.answer):
        as_read = replace(case.key, answer=reading, wordings=())
        return passes(case.grade(as_read, draft.answer))
    return False


def _says_the_same(case: Case, answer: str, reading: str) -> bool:
    """One may hold the other, if the rest is no further item, figure or denial, nor most of it."""
    asked = set(terms(case.asked))
    key, read = set(terms(answer)) - asked, set(terms(reading)) - asked
    if not key or not read:
        return bool(words(answer)) and words(answer) == words(reading)
    shared, extra = key & read, read - key
    if not NEGATIONS.isdisjoint(key ^ read) or (key - read and any(map(is_number, extra))):
        return False
    if not extra:
        return bool(case.cut_from) or 2 * len(shared) >= len(key)
    if case.cut_from and key <= read:
        return 4 * len(shared) >= len(read)
    # "Case law by the court" is no way of saying "the court".
    parts = [*_AND.split(reading), _PREPOSITION.split(reading)[0]]
    if any(own and not own & key for own in (set(terms(part)) - asked for part in parts)):
        return False
    if not extra <= set(terms(case.draft.fact.text)):  # it was read in another sentence
        return False
    # Half will do for a name or a date: Hooke is Robert Hooke, but an acid is no amino acid.
    is_name = any(letter.isupper() or letter.isdigit() for letter in answer)
    return 2 * len(shared) + is_name > len(key | read)
