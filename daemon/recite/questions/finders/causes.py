"""Why and how: `X because Y`, and `X is done by doing Y`."""

import re

from recite.notes.text.grammar import is_clause, opens_with_subject
from recite.notes.text.terms import words
from recite.questions.finders.candidate import Candidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import (
    is_an_answer,
    is_clear,
    is_subject,
    size,
    without_tail,
)

_FEWEST_TERMS, _LONGEST_CLAIM, _LONGEST_REASON = 3, 22, 28
_BECAUSE = re.compile(
    r"(?P<effect>.+?),? (?P<joint>because(?: of)?|(?<=, )since|due to|so that|in order to"
    r"|(?<!used )(?<!way )to(?= (?:prevent|avoid|ensure|protect) )) (?P<cause>.+)"
)
_FRONTED = re.compile(r"(?P<joint>Because|Since) (?P<cause>[^,]+), (?P<effect>[^,]+)")
_THIS_IS_BECAUSE = re.compile(
    r"(?:This|That) (?:is|happens|occurs|was) (?P<joint>because(?: of)?|due to),? (?P<cause>.+)"
)
_MEANS = re.compile(
    r"(?P<subject>.+?) (?P<verb>is|are|can) (?P<done>(?:be )?\w+ed\b[^,]*?) "
    r"(?P<means>by (?!using)\w+ing .+)"
)
_RUNS_ON = re.compile(r"[;:\"“]|- |,.*,|, (?:and|which|then)\b| (?:but|so|also) ")
_CHOSEN = re.compile(r"\b(?:must|should|(?:is|are|be) \w+ed)\b")
_UNFINISHED = re.compile(r"\b(?:is|are|was|were|not|only|\w+ly|such|occurs?|happens?)$")


def reason(line: NoteLine) -> Candidate | None:
    if found := _BECAUSE.fullmatch(line.claim) or _FRONTED.fullmatch(line.claim):
        return _why(line, found["effect"], found["joint"].lower(), found["cause"])
    longer = line.extended(1)
    if found := _THIS_IS_BECAUSE.fullmatch(longer.fact.sentences[-1].text):
        return _why(longer, line.claim, found["joint"], found["cause"])
    return None


def brought_about(line: NoteLine) -> Candidate | None:
    found = _MEANS.fullmatch(line.claim)
    if not found or not is_subject(found["subject"]):
        return None
    subject, verb, done = line.lowered(found["subject"]), found["verb"], found["done"]
    question, means = f"How {verb} {subject} {done}", without_tail(found["means"])
    if not (is_clear(question) and _is_about_the_topic(line, subject) and _is_a_reason(means)):
        return None
    return line.explaining(f"{question}?", means)


def _why(line: NoteLine, effect: str, joint: str, cause: str) -> Candidate | None:
    cause = without_tail(cause.partition("; ")[0])
    is_sound = _is_a_claim(effect) and _is_about_the_topic(line, effect) and _is_a_reason(cause)
    # After anything but a choice that someone made, "so that" gives a result and no reason.
    if (
        not is_sound
        or _UNFINISHED.search(effect)
        or (joint == "so that" and not _CHOSEN.search(effect))
    ):
        return None
    key = cause if joint in {"because", "since"} else f"{joint} {cause}"
    return line.explaining(f"Explain why {line.lowered(effect)}.", key)


def _is_a_claim(text: str) -> bool:
    """One with a figure in it is from an example."""
    return (
        size(text) >= _FEWEST_TERMS
        and len(words(text)) <= _LONGEST_CLAIM
        and not any(map(str.isdigit, words(text)))
        and not _RUNS_ON.search(text)
        and is_clear(text)
        and is_clause(text)
        and opens_with_subject(text)
    )


def _is_a_reason(text: str) -> bool:
    return (
        size(text) >= _FEWEST_TERMS and len(words(text)) <= _LONGEST_REASON and is_an_answer(text)
    )


def _is_about_the_topic(line: NoteLine, text: str) -> bool:
    """A claim about "the solution" or "the process" belongs to a story that the question lacks."""
    first, *opening = text.split()[:6]
    is_named = "of" in opening[:3] or line.glossary.has_key_term(" ".join(opening))
    return first.lower() != "the" or is_named
