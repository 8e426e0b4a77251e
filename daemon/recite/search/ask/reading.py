"""Which sentence of a passage states the fact that is asked for, and how far to believe it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from recite.core.document import BlockKind, Span
from recite.core.note import Fact
from recite.models.encoders import Reader, Reading
from recite.notes.text.language import is_english
from recite.notes.text.terms import UNSPACED, content_words, fold, words
from recite.notes.text.vocabulary import POINTERS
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
_READ = 3
_LONGEST_WORDS = 50
_PIECE = 4
_UNSPACED = re.compile(f"[{UNSPACED}]+")


@dataclass(frozen=True)
class Evidence:
    """A sentence that may answer a question."""

    fact: Fact
    words: Span | None
    """Which of the sentence's words are the answer itself, if that is known."""
    confidence: float
    """Above zero, the sentence is taken to answer the question."""

    def facts(self, left_out: Collection[str]) -> list[Fact]:
        """With the sentence before, when it opens with "It" or "These" and there is room."""
        fact, sentences = self.fact, self.fact.passage.sentences
        before = sentences[: sentences.index(fact.sentence)][-1:]
        fits = sum(len(each.text.split()) for each in (*before, fact.sentence)) <= _LONGEST_WORDS
        if not (fits and POINTERS.intersection(words(fact.sentence.text)[:1])):
            return [fact]
        kept = (each for each in before if each.fingerprint not in left_out)
        return [*(Fact(fact.note, fact.passage, each) for each in kept), fact]

    @property
    def shortened(self) -> str | None:
        """A very long sentence, cut down round its answer."""
        sentence, answer = self.fact.sentence.text.split(), self.words or Span(0, 1)
        if len(sentence) <= _LONGEST_WORDS:
            return None
        middle = (answer.start + answer.end) // 2
        start = min(max(0, middle - _LONGEST_WORDS // 2), len(sentence) - _LONGEST_WORDS)
        end = start + _LONGEST_WORDS
        return f"{'…' * (start > 0)}{' '.join(sentence[start:end])}{'…' * (end < len(sentence))}"


def best_evidence(
    question: str, hits: Sequence[Hit], reader: Reader, left_out: Collection[str]
) -> Evidence | None:
    """The likeliest sentence in the best passages. Rows are left out: the reader confuses them."""
    weighed = []
    for hit in hits[:_READ]:
        blocks = (each for each in hit.passage.blocks if each.kind is not BlockKind.ROW)
        sentences = (s for each in blocks for s in each.sentences if s.fingerprint not in left_out)
        if facts := [Fact(hit.note, hit.passage, each) for each in sentences]:
            read = _by_reading(question, facts, hit.relevance, reader)
            weighed.append(read or _by_overlap(question, facts))
    return max(weighed, key=lambda each: each.confidence, default=None)


def _by_reading(
    question: str, facts: Sequence[Fact], relevance: float | None, reader: Reader
) -> Evidence | None:
    """None where the reranker or the reader cannot judge."""
    if relevance is None:
        return None
    if relevance < _HOPELESS:
        return Evidence(_closest(question, facts), None, relevance)
    heading = " ".join(f"{each}." for each in facts[0].passage.headings[-1:])
    body = " ".join(each.text for each in facts)
    if not (reading := reader.read(question, f"{heading} {body}".split())):
        return None
    pointed_at = _pointed_at(reading, facts, len(heading.split()))
    fact, answer = pointed_at or (_closest(question, facts), None)
    features = relevance, reading.margin, _overlap(question, _text_of(facts)), 1
    return Evidence(fact, answer, sum(w * x for w, x in zip(_WEIGHTS, features, strict=True)))


def _pointed_at(reading: Reading, facts: Sequence[Fact], first: int) -> tuple[Fact, Span] | None:
    """None for the heading."""
    for fact in facts:
        count = len(fact.text.split())
        if first <= reading.start < first + count:
            return fact, Span(reading.start - first, min(reading.end - first, count))
        first += count
    return None


def _by_overlap(question: str, facts: Sequence[Fact]) -> Evidence:
    """For any language, and with no model."""
    if _UNSPACED.search(question):
        enough = _ENOUGH_WITHOUT
    else:
        enough = _ENOUGH_IN_ENGLISH if is_english(question) else _ENOUGH_WITH_SPACES
    return Evidence(_closest(question, facts), None, _overlap(question, _text_of(facts)) - enough)


def _text_of(facts: Sequence[Fact]) -> str:
    return "\n".join([*facts[0].passage.lines_over(facts[0].sentence), *(f.text for f in facts)])


def _overlap(question: str, text: str) -> float:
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


def _closest(question: str, facts: Sequence[Fact]) -> Fact:
    return max(facts, key=lambda each: _overlap(question, each.text))
