"""Whether a sentence that was rewritten still says the same. In doubt, it does not."""

from recite.grading.evidence import Infer
from recite.grading.forms import operators
from recite.grounding.terms import is_number, terms, words
from recite.grounding.vocabulary import NEGATIONS
from recite.store.bank import Question

_SURE = 0.9


def says_the_same(question: Question, new: str, infer: Infer) -> bool:
    """Words may come, go or move. None may be exchanged, and none that is asked about may go."""
    old = question.sentence
    before, after = set(terms(old)), set(terms(new))
    gone, come = before - after, after - before
    is_asked_about = gone.intersection(terms(f"{question.text} {question.answer}"))
    if "\n" in old or (gone and come) or is_asked_about or _exact(old) != _exact(new):
        return False
    both_ways = infer([(old, new), (new, old)])
    return both_ways is not None and all(each.follows >= _SURE for each in both_ways)


def _exact(text: str) -> list[str]:
    """What an entailment model is apt to overlook."""
    return [word for word in words(text) if is_number(word) or word in NEGATIONS] + operators(text)
