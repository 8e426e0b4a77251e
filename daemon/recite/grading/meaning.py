"""Judging an explanation by what it means.

The fitted model knows pupils' free answers, among which a near miss is rare. So whatever it would
pass must first clear a list of doubts, each about one way of being nearly right.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from recite.grading.attempt import Attempt
from recite.grading.evidence import Encoders, Evidence, Fit, Point, weigh
from recite.grading.points import asked_part, points
from recite.grading.verdict import Finding, MarkedPoint, PointVerdict, Verdict
from recite.grounding.terms import content_words, coverage, terms, words
from recite.models.encoders import Inference

# The entailment model is decisive: most of its probabilities are within 0.1 of an end.
_LIKELY, _PROBABLE, _CERTAIN = 0.5, 0.75, 0.9
_SHORT_KEY_WORDS = 4
_ROOM_FOR_FILLER = 5
# Of the SciEntsBank answers that the fit would pass and a doubt stops, most are right.
_DOUBTED = 0.6


@dataclass(frozen=True)
class _Case:
    attempt: Attempt
    evidence: Evidence
    encoders: Encoders

    @property
    def is_brief(self) -> bool:
        return len(content_words(self.attempt.typed)) <= len(self.attempt.wanted) + _ROOM_FOR_FILLER

    @cached_property
    def is_close(self) -> bool:
        """Whether a word or two decide it: both are brief, or it nearly repeats the key."""
        attempt, size = self.attempt, len(self.attempt.wanted)
        if not self.is_brief:
            return attempt.coverage == 1
        return (
            size <= _SHORT_KEY_WORDS
            or attempt.coverage >= 0.7
            or (attempt.coverage >= 0.5 and len(attempt.added) <= 1)
        )

    @cached_property
    def whole(self) -> Inference:
        """After the question, an "it" in a close answer's key can be taken for the wrong thing."""
        attempt, framed = self.attempt, self.evidence.whole
        # Only the question can tell whether "the volume increases" is the "it" that increases.
        asked = set(terms(attempt.key.question)) - set(terms(attempt.key.answer))
        has_a_pronoun = attempt.key.answer.lower().startswith(("it ", "they "))
        names_a_subject = has_a_pronoun and not asked.isdisjoint(terms(attempt.typed))
        if not self.is_close or names_a_subject or framed.follows > _CERTAIN:
            return framed
        bare = self.infer(attempt.typed, attempt.key.answer)
        return max(bare, framed, key=lambda each: each.follows - each.contradicted)

    def is_made(self, point: Point) -> bool:
        if self.whole.follows > _LIKELY and (
            point.coverage >= 0.5 or len(self.evidence.points) == 1
        ):
            return True
        return point.inference.follows > _LIKELY and point.coverage > 0

    def is_borne_out(self) -> bool:
        """Whether the notes say all that the answer does."""
        key, typed = self.attempt.key, self.attempt.typed
        if coverage(typed, by=f"{key.answer} {key.source}") == 1:
            return True
        # One word more is a harmless adjective, most often.
        if not self.attempt.missing and len(self.attempt.added) <= 1:
            return self.infer(key.source, typed).contradicted < 1 - _CERTAIN
        in_context = f"{asked_part(key.question)} {key.source}"
        premises = dict.fromkeys((key.answer, key.source, in_context))
        return any(self.infer(premise, typed).follows > _LIKELY for premise in premises)

    def infer(self, premise: str, claim: str) -> Inference:
        inferences = self.encoders.infer([(premise, claim)])
        return inferences[0] if inferences else Inference(follows=0, open=1, contradicted=0)


def judge(attempt: Attempt, encoders: Encoders, fit: Fit) -> Finding | None:
    """None without the encoders."""
    if not (evidence := weigh(attempt, encoders)):
        return None
    case, p_correct = _Case(attempt, evidence, encoders), fit.p_correct(evidence.features)
    needed = _LIKELY if attempt.coverage >= 1 / 2 else _PROBABLE
    if case.is_close and case.whole.follows > needed and evidence.unaided.follows < _LIKELY:
        # The fit leans on shared words, and "it decreases" shares none with "it falls".
        p_correct = max(p_correct, fit.passes_from, _DOUBTED)
    if case.is_close and evidence.whole.contradicted > _LIKELY > case.whole.contradicted:
        p_correct = max(p_correct, fit.fails_below)
    if p_correct < fit.fails_below:
        return _miss(case, p_correct)
    if p_correct < fit.passes_from:
        return _is_only_part(case) or Finding(Verdict.UNSURE, p_correct)
    doubts = (finding for doubt in _DOUBTS if (finding := doubt(case)))
    return next(doubts, Finding(Verdict.CORRECT, p_correct))


def may_be_a_synonym(attempt: Attempt, encoders: Encoders) -> bool:
    """For a term. That is never enough to pass, since related terms entail each other too."""
    inferences = encoders.infer([(attempt.typed, attempt.key.answer)])
    return bool(inferences and inferences[0].follows > _LIKELY)


def _miss(case: _Case, p_correct: float) -> Finding:
    attempt, every = case.attempt, case.evidence.points
    opposed = max(every, key=lambda point: point.inference.contradicted)
    at_odds = _words_at_odds(attempt, opposed.text)
    if opposed.inference.contradicted > _LIKELY:
        return Finding(Verdict.INCORRECT, p_correct, "Your notes say otherwise.", at_odds)
    made = tuple(point.text for point in every if case.is_made(point))
    marked = tuple(
        MarkedPoint(each.text, PointVerdict.RECALLED if each.text in made else PointVerdict.MISSED)
        for each in every
    )
    if 0 < len(made) < len(every):
        return Finding(Verdict.PARTIAL, p_correct, points=marked)
    if attempt.coverage and not attempt.added and attempt.keeps_the_sense:
        return Finding(Verdict.PARTIAL, p_correct, "That is only part of it.")
    return Finding(Verdict.INCORRECT, p_correct, disagrees=at_odds)


def _is_only_part(case: _Case) -> Finding | None:
    """Some of the key's points in its own words, and no trace of another."""
    if case.attempt.added or all(point.coverage for point in case.evidence.points):
        return None
    miss = _miss(case, 1 - _DOUBTED)
    return miss if miss.made else None


def _words_at_odds(attempt: Attempt, point: str) -> str:
    """The stretch of a point from the first word that the answer lacks to the last."""
    chunks = point.rstrip(".").split()
    lacking = [at for at, chunk in enumerate(chunks) if set(words(chunk)) & set(attempt.missing)]
    return " ".join(chunks[lacking[0] : lacking[-1] + 1] if lacking else chunks)


def _contradicts_the_key(case: _Case) -> Finding | None:
    """Negation and opposites."""
    unmade = (point.inference for point in case.evidence.points if not case.is_made(point))
    worst = max(each.contradicted for each in (case.whole, *unmade))
    if worst > _CERTAIN and case.is_close:
        return _miss(case, 1 - worst)
    return _unsure() if worst > _LIKELY else None


def _hedges(case: _Case) -> Finding | None:
    if case.attempt.hedges(anywhere=case.is_brief):
        return _unsure("That offers more than one answer.")
    return None


def _swaps_a_term(case: _Case) -> Finding | None:
    if case.is_close and case.attempt.substitute():
        return _unsure("One term or number is not quite the one in your notes.")
    return None


def _swaps_roles(case: _Case) -> Finding | None:
    """With all the same words, the entailment model often misses this."""
    if case.is_close and case.attempt.swaps_roles():
        return _unsure("That may be the other way round.")
    return None


def _drops_a_point(case: _Case) -> Finding | None:
    """In a close answer, shared words prove nothing: every point must follow from it."""
    if not case.is_close or all(map(case.is_made, case.evidence.points)):
        return None
    return _is_only_part(case) or _unsure()


def _drops_a_word(case: _Case) -> Finding | None:
    """The model is slow to see that the key less one word, such as "twice", says something else."""
    attempt = case.attempt
    dropped = coverage(" ".join(attempt.missing), by=attempt.key.question) < 1
    if case.is_close and attempt.missing and dropped and not attempt.added:
        return _unsure("That leaves something out.")
    return None


def _adds_a_claim(case: _Case) -> Finding | None:
    """A close answer must add nothing to the notes. A freer one must only not go against them."""
    attempt = case.attempt
    if case.is_close:
        return (
            None if case.is_borne_out() else _unsure("That says something that your notes do not.")
        )
    own = (claim for claim in points(attempt.typed) if set(words(claim)) & set(attempt.added))
    if any(case.infer(attempt.key.source, claim).contradicted > _CERTAIN for claim in own):
        return _unsure("Part of that does not agree with your notes.")
    return None


def _unsure(remark: str = "") -> Finding:
    return Finding(Verdict.UNSURE, _DOUBTED, remark)


_DOUBTS: tuple[Callable[[_Case], Finding | None], ...] = (
    _contradicts_the_key,
    _hedges,
    _swaps_a_term,
    _swaps_roles,
    _drops_a_point,
    _drops_a_word,
    _adds_a_claim,
)
