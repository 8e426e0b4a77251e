"""Whether a sentence that was rewritten still states its fact. In doubt, it does not."""

import re
from collections.abc import Sequence
from itertools import combinations, product

from rapidfuzz import fuzz

from recite.core.question import Question
from recite.models.encoders import Infer
from recite.notes.text.language import is_foreign
from recite.notes.text.terms import has_in_order, stems, terms
from recite.questions.notation import expressions, negations

_SURE = 0.9
_ALIKE = 60  # out of 100; "hypertonic" and "hypotonic" have about 80
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w*|\b\w+[A-Z]\w*|^[A-Z][a-z]?\b(?<!A)(?<!An|In|At|On|It|If)")
_REMARK = re.compile(r" \([^()]*[^\W\d]{3} [^()]*\)")
_GIVES_ITS_CAUSE = r"because|since|due to|owing to|results? from|stems? from|\w+(?:ed|en) by"
_GIVES_ITS_EFFECT = (
    r"caus(?:es?|ed|ing)|(?:leads?|led|leading) to|result(?:s|ed|ing)? in|so|therefore|thus|hence"
)
_CAUSE = re.compile(rf"\b(?:(?P<backward>{_GIVES_ITS_CAUSE})|{_GIVES_ITS_EFFECT})\b", re.IGNORECASE)
# What these join may change places.
_SYMMETRIC = frozenset(stems("is are was were and or a an the"))


def still_states(question: Question, new: str, infer: Infer) -> bool:
    """The new text must entail the old, and keep all that an entailment model is apt to miss."""
    old = question.sentence
    if "\n" in old or negations(old) != negations(new) or _exchanges_a_name(old, new):
        return False
    if not _keeps_notation(question, new) or _turns_a_cause(old, new) or _swaps_roles(old, new):
        return False
    if not (both_ways := infer([(new, old), (old, new)])):
        return False
    says_the_old, says_no_more = (each.follows >= _SURE for each in both_ways)
    if is_foreign(old):  # outside English, a model leans on the words in common
        return says_the_old and says_no_more and set(terms(old)) <= set(terms(new))
    return says_the_old


def _exchanges_a_name(old: str, new: str) -> bool:
    """A name or a symbol has gone, or a term has given way to one that looks like it."""
    has_lost_a_name = not set(_NAME.findall(old)) <= set(re.findall(r"\w+", new))
    gone, come = set(terms(old)) - set(terms(new)), set(terms(new)) - set(terms(old))
    return has_lost_a_name or any(fuzz.ratio(*pair) >= _ALIKE for pair in product(gone, come))


def _keeps_notation(question: Question, new: str) -> bool:
    """A figure may be added beside a key that is none, or in a remark such as "(see page 4)"."""
    before = expressions(question.sentence)
    if not expressions(question.answer):
        return has_in_order(map(" ".join, expressions(new)), map(" ".join, before))
    return before in (expressions(new), expressions(_REMARK.sub("", new)))


def _turns_a_cause(old: str, new: str) -> bool:
    if not ((was := _cause_and_effect(old)) and (now := _cause_and_effect(new))):
        return False
    kept = sum(len(ours & theirs) for ours, theirs in zip(was, now, strict=True))
    turned = sum(len(ours & theirs) for ours, theirs in zip(was, reversed(now), strict=True))
    return turned >= kept


def _cause_and_effect(text: str) -> tuple[set[str], set[str]] | None:
    if not (link := _CAUSE.search(text)):
        return None
    before, after = text[: link.start()], text[link.end() :]
    if not terms(before):  # "Because it is cold, it sinks"
        after, _, before = after.partition(",")
    first, second = set(terms(before)), set(terms(after))
    return (second, first) if link["backward"] else (first, second)


def _swaps_roles(old: str, new: str) -> bool:
    """Whether two things have changed places about a word that has stayed between them."""
    before, after = stems(old), stems(new)
    named = [each for each in dict.fromkeys(terms(old)) if each in after]
    return any(
        not _SYMMETRIC.issuperset(link := _between(before, first, second))
        and _joins_alike(link, _between(after, second, first))
        for first, second in combinations(named, 2)
    )


def _between(said: list[str], first: str, second: str) -> list[str]:
    return said[said.index(first) + 1 : said.index(second)]


def _joins_alike(old: Sequence[str], new: Sequence[str]) -> bool:
    """In "stores" and "is stored in" the verb is the same, but the voice is not."""
    return set(old) - set(stems("a an the")) == set(new) - set(stems("a an the"))
