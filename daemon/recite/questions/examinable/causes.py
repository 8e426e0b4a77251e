"""Why and how: `X because Y`, `X. This is because Y` and `X is done by doing Y`."""

import re
from dataclasses import replace

from recite.grounding.grammar import is_clause, opens_with_verb, tagged
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import words
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line
from recite.questions.examinable.phrases import (
    gist,
    has_symbols,
    is_clear,
    is_subject,
    is_whole,
    size,
)
from recite.questions.statements import points_elsewhere
from recite.store.bank import QuestionType

_BECAUSE = re.compile(
    r"(?P<effect>.+?)(?P<joint>,? because(?! of)|, since|,? (?:because of|due to)|,? so that| in order to"
    r"|(?<! used)(?<! way) to(?= (?:prevent|avoid|ensure|protect) )) (?P<cause>.+)"
)
_FRONTED = re.compile(r"(?P<joint>Because|Since) (?P<cause>[^,]+), (?P<effect>[^,]+)")
_THIS_IS_BECAUSE = re.compile(
    r"(?:This|That) (?:is|happens|occurs|was) (?P<joint>because(?: of)?|due to),? (?P<cause>.+)"
)
_MEANS = re.compile(
    r"(?P<subject>.+?) (?P<verb>is|are|can be) (?P<done>\w+ed\b[^,]*?) by (?P<means>\w+ing\b.+)"
)
_WHEN = re.compile(r"(?P<when>When|Whenever) (?P<event>[^,]+), (?:then )?(?P<outcome>[^;]+)")
_RUNS_ON = re.compile(r"[;:]|- |, (?:and|but|so|which|then)\b| but | so ")
_FEWEST_TERMS, _LONGEST_EFFECT, _LONGEST_CAUSE = 3, 22, 28


def caused(line: Line) -> Examinable | None:
    if found := _BECAUSE.fullmatch(line.claim) or _FRONTED.fullmatch(line.claim):
        return _why(line, found["effect"], found["joint"].lower(), found["cause"])
    with_next = line.fact.note.extended(line.fact, 1)
    if with_next.rest and (found := _THIS_IS_BECAUSE.fullmatch(with_next.rest[0].text)):
        return _why(replace(line, fact=with_next), line.claim, found["joint"], found["cause"])
    return None


def brought_about(line: Line) -> Examinable | None:
    found = _MEANS.fullmatch(line.claim)
    if not found or not is_subject(found["subject"]) or not _is_a_reason(gist(found["means"])):
        return None
    subject, (verb, _, be) = line.lowered(found["subject"]), found["verb"].partition(" ")
    asked = " ".join(filter(None, [verb, subject, be, found["done"]]))
    if not is_clear(asked) or not _is_about_the_topic(line, subject):
        return None
    means = gist(found["means"])
    point = f"{found['subject']} {found['verb']} {found['done']} by {means}."
    question = f"How {asked}?"
    return Examinable(
        Shape.CAUSE, line.fact, QuestionType.EXPLAIN, question, f"by {means}", (point,)
    )


def brought_on(line: Line) -> Examinable | None:
    """What happens when something that the note is about happens."""
    found = _WHEN.fullmatch(line.claim)
    if not found or line.label or not line.glossary.has_key_term(found["event"]):
        return None
    event, outcome = found["event"], gist(found["outcome"])
    if not (_is_a_claim(event) and _is_a_reason(outcome) and is_clause(outcome)):
        return None
    if line.glossary.text.count(event) > 1 or gives_away(event, outcome):
        return None
    question = f"What happens {found['when'].lower()} {event}?"
    point = f"{found['when']} {event}, {outcome}."
    return Examinable(Shape.CAUSE, line.fact, QuestionType.EXPLAIN, question, outcome, (point,))


def _why(line: Line, effect: str, joint: str, cause: str) -> Examinable | None:
    cause = gist(cause.partition("; ")[0])
    if not (_is_a_claim(effect) and _is_about_the_topic(line, effect) and _is_a_reason(cause)):
        return None
    if re.search(
        r"\b(?:is|are|was|were|not|only|partly|mainly|merely|simply|such|occurs?|happens?)$", effect
    ):
        return None
    question = f"Explain why {line.lowered(effect)}."
    joint = joint.strip(", ")
    point = f"{effect[0].upper()}{effect[1:]} {joint} {cause}."
    key = cause if joint in {"because", "since"} else f"{joint} {cause}"
    return Examinable(Shape.CAUSE, line.fact, QuestionType.EXPLAIN, question, key, (point,))


def _is_a_claim(effect: str) -> bool:
    return (
        size(effect) >= _FEWEST_TERMS
        and len(words(effect)) <= _LONGEST_EFFECT
        and is_clear(effect)
        and is_clause(effect)
        and not _RUNS_ON.search(effect)
        and not opens_with_verb(effect)
        and tagged(effect)[0].tag[:2] in {"AT", "AJ", "NN", "NP", "UN", "PR", "CR", "VV"}
        and not re.search(r"[\"“]|,.*,| also ", effect)
        and not any(map(str.isdigit, words(effect)))
    )


def _is_a_reason(cause: str) -> bool:
    return (
        size(cause) >= _FEWEST_TERMS
        and not re.search(r"[\"“”:]", cause)
        and len(words(cause)) <= _LONGEST_CAUSE
        and is_whole(cause)
        and not points_elsewhere(cause)
        and not has_symbols(cause)
        and {"this", "these"}.isdisjoint(words(cause))
    )


def _is_about_the_topic(line: Line, text: str) -> bool:
    """A claim about "the solution" or "the process" belongs to a story that the question lacks."""
    tokens = tagged(text)
    if tokens[0].word.lower() != "the":
        return True
    opening = [token.word for token in tokens[1:6]]
    return "of" in opening[:3] or line.glossary.has_key_term(" ".join(opening))
