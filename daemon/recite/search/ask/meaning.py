"""Whether a unit that lacks some of a question's words says the same in other words."""

from recite.core.vector import similarity
from recite.models.encoders import LocalEmbedder
from recite.notes.text.dictionary import is_in_the_dictionary
from recite.notes.text.forms import american
from recite.notes.text.terms import content_words
from recite.search.ask.choosing import UnitMatch

# A logistic fit of "the notes cover it" over 274 student-style questions, some reworded to avoid
# the notes' words. The constant and the floor are where nine in ten uncovered ones were refused.
_WEIGHTS = (0.24, 5.1, -6.0, 0.07, 0.5)
_LEAST_RELEVANCE = -4.0
_MOST_WORDS_COMPARED = 80


def is_a_paraphrase(candidate: UnitMatch, margin: float, embedder: LocalEmbedder) -> bool:
    """By the reranker, the embedder and the reader's margin, none of which is enough alone."""
    if candidate.relevance is None or candidate.relevance < _LEAST_RELEVANCE:
        return False
    if (pair := embedder.embed([candidate.query.text, candidate.opening])) is None:
        return False
    features = candidate.relevance, similarity(*pair), _unmatched(candidate, embedder), margin, 1
    return bool(sum(w * x for w, x in zip(_WEIGHTS, features, strict=True)) > 0)


def _unmatched(candidate: UnitMatch, embedder: LocalEmbedder) -> float:
    """The most that a missing word counts. "Drawbacks" counts little beside "disadvantages"."""
    missing = candidate.query.missing_from(*candidate.texts)
    used = list(dict.fromkeys(content_words(" ".join(candidate.texts))))[:_MOST_WORDS_COMPARED]
    if not (missing and used) or (vectors := embedder.embed([*missing, *used])) is None:
        return max(missing.values(), default=0.0)
    counts = []
    for (word, weight), vector in zip(missing.items(), vectors, strict=False):
        # A name has no synonym, however much DNSSEC may look like DNS.
        is_a_word = is_in_the_dictionary(american(word), "en")
        likeness = max(similarity(vector, each) for each in vectors[len(missing) :])
        counts.append(weight * (1 - likeness) if is_a_word else weight)
    return max(counts)
