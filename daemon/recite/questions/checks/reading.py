"""The blind reader, who answers from the whole passage without having seen the key."""

import re
from collections.abc import Iterator
from dataclasses import replace

from recite.grading.choosing import judgement_in
from recite.grading.exact.findings import passes
from recite.grading.keys import items_of
from recite.grounding.spoilers import wordings
from recite.grounding.terms import is_number, terms, words
from recite.grounding.vocabulary import NEGATIONS
from recite.questions.checks.case import Case, Reason, as_prose
from recite.questions.checks.cutting import is_in
from recite.questions.checks.form import asks_about_the_passage
from recite.store.bank import BLANK, QuestionType

# By how much the reader's answer must beat "the text does not say", as a logit. Chosen on the
# "fit" half of benchmarks/submitting.py.
_LEAST_MARGIN = 0.0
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
_AND = re.compile(r",? (?:and|or) ")


def reader_agrees(case: Case) -> Reason | None:
    """Reading it as the note has it or, failing that, as it would be written out in full."""
    if not case.is_english:
        return Reason.CANNOT_VERIFY
    reason = Reason.NOT_ANSWERABLE
    for question, text in dict.fromkeys(_ways_to_read(case)):
        if not (reading := case.search.models.reader.read(question, text.split())):
            return Reason.CANNOT_VERIFY
        # Where the structure shows that there is an answer, all that is open is which.
        if reading.margin >= _LEAST_MARGIN or case.cut_from:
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
    reading = case.stand_in(case.candidate.fact.passage, case.candidate.text)
    if case.is_judged:
        agrees = judgement_in(reading)[0] == judgement_in(case.candidate.answer)[0]
    else:
        agrees = _agrees(case, reading)
    return None if agrees else Reason.WRONG_ANSWER_KEY


def _ways_to_read(case: Case) -> Iterator[tuple[str, str]]:
    question, lines = case.candidate.text.replace(BLANK, "what"), [s.text for s in case.sentences]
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
    candidate = case.candidate
    if any(_says_the_same(case, key, reading) for key in wordings(candidate.answer)):
        return True
    if candidate.type is QuestionType.LIST:  # it is complete by its structure; is it the right one?
        return any(set(terms(item)) <= set(terms(reading)) for item in items_of(candidate.answer))
    if candidate.type is QuestionType.EXPLAIN and not is_in(candidate.fact, candidate.answer):
        as_read = replace(case.key, answer=reading, wordings=())
        return passes(case.grader.grade(as_read, candidate.answer, case.search))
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
        return bool(case.cut_from) or 3 * len(shared) >= len(key)
    if case.cut_from and key <= read:
        return 4 * len(shared) >= len(read)
    items = [set(terms(item)) - asked for item in _AND.split(reading)]
    if any(item and not item & key for item in items):
        return False
    return 2 * len(shared) >= len(key | read)
