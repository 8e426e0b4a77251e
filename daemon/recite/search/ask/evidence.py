"""Which sentence of a passage answers a question, and how far to believe it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from recite.models.encoders import Reader, Reading
from recite.notes.document import Kind, Span
from recite.notes.note import Fact
from recite.notes.text.language import is_english
from recite.notes.text.terms import UNSPACED, content_words, fold
from recite.search.search import Hit

# A logistic fit of "this sentence answers it" on the reranker's logit, the reader's margin and the
# overlap, over 750 SQuAD 2.0 questions: the "fit" half in benchmarks/asking_data.py. The constant
# is moved to where that half had 83% answered, and 87% refused once their paragraph was removed.
# A passage's lead over the next helps on SQuAD, but refuses what real notes say more than once.
_WEIGHTS = (0.204, 0.157, 2.127, -2.53)
# A passage that the reranker puts below this is not worth reading.
_HOPELESS = -3.0
# On the same half, in English, German and Chinese: where nine in ten other topics were refused.
_ENOUGH_IN_ENGLISH, _ENOUGH_WITH_SPACES, _ENOUGH_WITHOUT = 0.6, 0.49, 0.3
_PIECE = 4
_UNSPACED = re.compile(f"[{UNSPACED}]+")


@dataclass(frozen=True)
class Evidence:
    fact: Fact
    words: Span | None
    """Which of the sentence's words are the answer itself, if that is known."""
    confidence: float
    """Above zero, the sentence is taken to answer the question."""


def by_reading(question: str, hit: Hit, reader: Reader) -> Evidence | None:
    """None where the reranker or the reader cannot judge."""
    if hit.relevance is None:
        return None
    if hit.relevance < _HOPELESS:
        return Evidence(_closest(question, hit), None, hit.relevance)
    heading = " ".join(f"{each}." for each in hit.passage.headings[-1:])
    body = " ".join(sentence.text for sentence in hit.passage.sentences)
    if not (reading := reader.read(question, f"{heading} {body}".split())):
        return None
    fact, words = _pointed_at(reading, hit, len(heading.split())) or (_closest(question, hit), None)
    features = hit.relevance, reading.margin, overlap(question, hit.passage.text), 1
    return Evidence(fact, words, sum(w * x for w, x in zip(_WEIGHTS, features, strict=True)))


def _pointed_at(reading: Reading, hit: Hit, first: int) -> tuple[Fact, Span] | None:
    """None for the heading, and for a table: the reader knows prose, and confuses rows."""
    for sentence in hit.passage.sentences:
        count = len(sentence.text.split())
        if first <= reading.start < first + count:
            words = Span(reading.start - first, min(reading.end - first, count))
            is_row = hit.passage.block_of(sentence).kind is Kind.ROW
            return None if is_row else (Fact(hit.note, hit.passage, sentence), words)
        first += count
    return None


def by_overlap(question: str, hit: Hit) -> Evidence:
    """For any language, and with no model."""
    if _UNSPACED.search(question):
        enough = _ENOUGH_WITHOUT
    else:
        enough = _ENOUGH_IN_ENGLISH if is_english(question) else _ENOUGH_WITH_SPACES
    return Evidence(_closest(question, hit), None, overlap(question, hit.passage.text) - enough)


def overlap(question: str, text: str) -> float:
    """How much of the question's wording the text has, from 0 to 1.

    It counts pieces of words, which allows for endings and compounds without knowing the language.
    """
    pieces, known = _pieces(question), fold(text)
    return sum(piece in known for piece in pieces) / len(pieces) if pieces else 0.0


def _pieces(question: str) -> set[str]:
    pairs = {piece for run in _UNSPACED.findall(question) for piece in _windows(run, 2)}
    spaced = content_words(_UNSPACED.sub(" ", question))
    return pairs | {piece for word in spaced for piece in _windows(word, _PIECE)}


def _windows(word: str, size: int) -> Sequence[str]:
    return [word[start : start + size] for start in range(max(1, len(word) - size + 1))]


def _closest(question: str, hit: Hit) -> Fact:
    sentence = max(hit.passage.sentences, key=lambda each: overlap(question, each.text))
    return Fact(hit.note, hit.passage, sentence)
