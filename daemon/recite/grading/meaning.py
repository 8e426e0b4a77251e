"""Marking an answer by what it means, point by point."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from recite.core.verdict import AnswerKey, Finding, MarkedPoint, PointVerdict, Verdict
from recite.grading.evidence import EntailmentScores, LogisticFit, claim
from recite.grading.wording import negations_in, own_words
from recite.models.encoders import Infer, Inference
from recite.notes.text.terms import content_words, coverage, has_in_order, terms, words

Opinion = Callable[[], float | None]
"""A language model's log-odds that the answer is right. It takes seconds, so it is asked last."""

# These were chosen on the rows that the fit was made on.
_LIKELY, _CERTAIN, _RULED_OUT, _UNRELATED = 0.5, 0.9, 0.02, 0.005
_SAY_OF_AN_OPINION = 0.8
_PASSES_FROM, _FAILS_FROM = 0.9, -1.5  # log-odds with an opinion, whose No is the less reliable
_LONGEST_TERM, _LONGEST_GUESS, _MOST_GUESSES, _FEWEST_IN_A_CLAIM = 3, 4, 6, 2
_LOOKS_ALIKE, _ROOT = 55, 4  # out of 100, and in letters
_DIRECTED = re.compile(r" [-−/÷<>] ")
_BETWEEN_ITEMS = re.compile(r"[,;+、]| (?:and|then|und|et|e|y) ")
_BETWEEN_GUESSES = re.compile(r" (?:or|maybe|oder|ou|o|oppure|или) | / |[,;] |或", re.IGNORECASE)


def judge(evidence: EntailmentScores, fit: LogisticFit, infer: Infer, opinion: Opinion) -> Finding:
    """A language model is asked only about what would be unsure, so it changes nothing else."""
    odds, (fails_below, passes_from) = fit.log_odds(evidence), fit.unsure[evidence.answer_kind]
    if odds < fails_below or _is_beside_the_point(evidence) or _stops_short(evidence):
        return _miss(evidence, odds)
    if _guesses(evidence, infer):
        return Finding(Verdict.INCORRECT, 0.1, "That is more than one answer.")
    if any(doubt(evidence) for doubt in _DOUBTS):
        odds = min(odds, 0)
    elif odds >= passes_from:
        return _pass(evidence, odds)
    if (second := opinion()) is not None:
        odds += _SAY_OF_AN_OPINION * second
        if not _FAILS_FROM < odds < _PASSES_FROM:
            return (_pass if odds > 0 else _miss)(evidence, odds)
    return Finding(Verdict.UNSURE, _chance(odds), points=_marked(evidence, PointVerdict.UNSURE))


def _is_beside_the_point(evidence: EntailmentScores) -> bool:
    """Nothing contradicts an answer on another subject, so the fit alone would be unsure of it."""
    forwards = [evidence.gives_the_key, evidence.without_the_question, *evidence.points]
    if _is_a_term(evidence.key):
        is_untrue = evidence.follows_from_the_key.follows < _CERTAIN
        return is_untrue and all(each.follows < _RULED_OUT for each in forwards)
    backwards = [evidence.follows_from_the_key, evidence.follows_from_the_notes]
    return all(each.follows < _UNRELATED for each in forwards + backwards)


def _stops_short(evidence: EntailmentScores) -> bool:
    """It makes one point, plainly not another, and says nothing else that might be meant as it."""
    makes_one = any(each.follows > _CERTAIN for each in evidence.points)
    says_less = evidence.follows_from_the_key.follows > _LIKELY > evidence.gives_the_key.follows
    return makes_one and says_less and _may_lack_a_point(evidence)


def _guesses(evidence: EntailmentScores, infer: Infer) -> bool:
    """Whether it offers, for a key that is one term, several of which the key rules one out."""
    key, guesses = evidence.key, _BETWEEN_GUESSES.split(evidence.typed)
    is_one_term = _is_a_term(key) and not _BETWEEN_GUESSES.search(key.answer)
    is_a_choice = len(guesses) > 2 or (len(guesses) == 2 and "," not in evidence.typed)
    are_terms = all(len(words(each)) <= _LONGEST_GUESS for each in guesses)
    if not (is_one_term and is_a_choice and are_terms) or negations_in(evidence.typed):
        return False
    others = [each for each in guesses if not coverage(each, by=key.answer)][:_MOST_GUESSES]
    found = infer([(claim(key, key.answer), claim(key, each)) for each in others])
    return any(each.contradicted > _LIKELY for each in found or ())


def _may_lack_a_point(evidence: EntailmentScores) -> bool:
    """The model takes part of a list for the whole of it."""
    is_shorter = len(_BETWEEN_ITEMS.split(evidence.typed)) < len(evidence.points)
    return is_shorter and any(each.follows < _RULED_OUT for each in evidence.points)


def _may_be_a_neighbour(evidence: EntailmentScores) -> bool:
    """The model takes one technical term for another that looks like it."""
    key = evidence.key
    lacking = [each for each in content_words(key.answer) if not coverage(each, evidence.typed)]
    own = own_words(evidence.typed, key, f"{key.question} {key.answer}")
    is_one_item_off = len(lacking) == 1 and len(_BETWEEN_ITEMS.split(key.answer)) > 2
    return (_is_a_term(key) or is_one_item_off) and any(
        Prefix.similarity(word, term) >= (1 if fuzz.ratio(word, term) >= _LOOKS_ALIKE else _ROOT)
        for word, term in product(own, lacking)
    )


def _may_add_a_falsehood(evidence: EntailmentScores) -> bool:
    """It has the key's very words, which satisfies the model, and a claim that the notes lack."""
    key = evidence.key
    own = own_words(evidence.typed, key, key.text)
    is_borne_out = max(
        evidence.follows_from_the_key.follows, evidence.follows_from_the_notes.follows
    )
    has_the_key = coverage(key.answer, by=evidence.typed) == 1
    return has_the_key and len(own) >= _FEWEST_IN_A_CLAIM and is_borne_out < _RULED_OUT


def _may_be_the_wrong_way_round(evidence: EntailmentScores) -> bool:
    """The model sees no difference between "income - costs" and "costs - income"."""
    wanted, said = terms(evidence.key.answer), terms(evidence.typed)
    is_directed = bool(_DIRECTED.search(evidence.key.answer))
    return is_directed and not has_in_order(wanted, [each for each in said if each in wanted])


_DOUBTS = _may_lack_a_point, _may_be_a_neighbour, _may_add_a_falsehood, _may_be_the_wrong_way_round


def _is_a_term(key: AnswerKey) -> bool:
    return len(terms(key.answer)) <= _LONGEST_TERM


def _pass(evidence: EntailmentScores, odds: float) -> Finding:
    made = tuple(MarkedPoint(each, PointVerdict.RECALLED) for each in evidence.key.points)
    return Finding(Verdict.CORRECT, _chance(max(odds, 0)), points=made)


def _miss(evidence: EntailmentScores, odds: float) -> Finding:
    points = _marked(evidence, PointVerdict.MISSED)
    miss = Finding(Verdict.INCORRECT, _chance(min(odds, -_PASSES_FROM)), points=points)
    if points and len(miss.made) == len(points):
        return replace(miss, remark="You also say something that your notes do not bear out.")
    if any(each.verdict in {PointVerdict.RECALLED, PointVerdict.UNSURE} for each in points):
        return replace(miss, verdict=Verdict.PARTIAL)
    both_ways = evidence.gives_the_key, evidence.follows_from_the_key
    if all(each.contradicted > _CERTAIN for each in both_ways):
        return replace(miss, remark="Your notes say otherwise.", disagrees=_unsaid(evidence))
    is_part = evidence.follows_from_the_key.follows > _CERTAIN
    if is_part and not points and coverage(evidence.typed, by=evidence.key.question) < 1:
        return replace(miss, verdict=Verdict.PARTIAL, remark="True, but your notes say more.")
    return miss


def _marked(evidence: EntailmentScores, in_doubt: PointVerdict) -> tuple[MarkedPoint, ...]:
    def marked(point: str, found: Inference) -> MarkedPoint:
        # To the model, naming one item of a list denies the others.
        is_denied = min(found.contradicted, evidence.follows_from_the_key.contradicted) > _CERTAIN
        is_near = coverage(point, by=evidence.typed) >= 1 / 2 and found.contradicted < _RULED_OUT
        if found.follows > _LIKELY:
            return MarkedPoint(point, PointVerdict.RECALLED)
        if is_denied:
            return MarkedPoint(point, PointVerdict.CONTRADICTED)
        return MarkedPoint(point, PointVerdict.UNSURE if is_near else in_doubt)

    return tuple(map(marked, evidence.key.points, evidence.points))


def _unsaid(evidence: EntailmentScores) -> str:
    """The stretch of the key from the first term that the answer lacks to the last."""
    chunks, said = evidence.key.answer.rstrip(".").split(), set(terms(evidence.typed))
    lacking = [at for at, chunk in enumerate(chunks) if set(terms(chunk)) - said]
    return " ".join(chunks[lacking[0] : lacking[-1] + 1]) if lacking else ""


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
