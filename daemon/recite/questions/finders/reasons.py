"""Sentences in any language that give a reason or an outcome."""

import re

from recite.notes.text.grammar import is_clause, is_order, opens_with_subject
from recite.notes.text.terms import coverage
from recite.questions.finders.candidate import QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import (
    SYMBOL,
    can_be_shown,
    is_a_key,
    is_clear,
    length,
    weight,
    without_tail,
)
from recite.questions.finders.topics import is_on_topic

_LONGEST_KEY = 32
_CHANGES_COURSE = re.compile(r"; |, (?:but|while|whereas|which is why|aber|mais|pero|ma) ")
_PURPOSE = r"due to |in order to |(?<!used )(?<!way )to (?=prevent|avoid|ensure|protect)"
_BECAUSE = (
    r"^(?P<effect>.+?),? "
    rf"(?:<because>(?! ?of )|(?<=, )since |(?=because of |{_PURPOSE}))(?P<cause>.+)"
)
_THIS_IS_BECAUSE = re.compile(r"(?:This|That) (?:is|happens|occurs|was) because,? (?P<cause>.+)")
_IF = (
    r"^(?P<case><condition>[^,]+?)(?:,? <then>|, )"
    r"(?:(?:it|this|that) means (?:that )?)?(?P<outcome>.+)"
)
# It stops short, or runs on so that the reason may be for any of its clauses.
_NOT_ONE_CLAIM = re.compile(
    r"\b(?:is|are|was|were|not|only|\w+ly|such|occurs?|happens?)$"
    r"|[;:]|,.*,|, (?:and|which|then|but)\b| (?:but|so|also) "
)


def with_a_reason(line: NoteLine) -> QuestionCandidate | None:
    """`X because Y`, or a sentence that the next one explains."""
    if found := line.search(_BECAUSE, line.claim):
        effect = found["effect"]
    else:
        line, effect = line.extended(1), line.claim
        found = _THIS_IS_BECAUSE.fullmatch(line.fact.sentences[-1].text)
    if not found:
        return None
    if not can_be_shown(line, effect, fewest=2 if line.is_a_jotting else 3):
        return None
    question = line.phrasebook.ask("why", effect)
    if line.is_english:
        if not is_clause(effect) or _NOT_ONE_CLAIM.search(effect) or not is_clear(line, effect):
            return None
        is_in_a_story = effect.startswith("The ") and not is_on_topic(line, effect)
        if is_in_a_story and not line.is_a_jotting:
            return None
        if opens_with_subject(effect):
            question = f"Explain why {line.lowered(effect)}."
    return _explained(line, question, found["cause"])


def with_an_outcome(line: NoteLine) -> QuestionCandidate | None:
    """A general rule about something that the note is about. With figures, it is an example."""
    found = line.search(_IF, line.claim)
    if not found or re.search(r"\b\d", case := found["case"]) or not is_on_topic(line, case):
        return None
    is_the_topic = coverage(case.partition(" ")[2], by=line.block.heading) >= 1 / 2
    if not can_be_shown(line, case, fewest=1 if is_the_topic else 3):
        return None
    earlier = line.block.sentences[: line.block.sentences.index(line.fact.sentence)]
    if any(line.search("^<condition>", each.text) for each in earlier):  # it is within that case
        return None
    outcome = found["outcome"]
    if line.search("^(?:<joint>|<condition>|but )|<naming>", outcome):
        return None
    if line.is_english:
        if is_order(outcome) or not _is_a_whole_case(case, outcome):
            return None
        case = case[0].lower() + case[1:]
    return _explained(line, line.phrasebook.ask("outcome", case), outcome)


def _is_a_whole_case(case: str, outcome: str) -> bool:
    """Not "if heated" or "if you join them", which lack their noun, nor clauses run together."""
    lacks_a_noun = re.search(r"^\w+ \w+(?:ed|ing)\b|\bthem\b", case) or SYMBOL.search(case)
    return not (lacks_a_noun or re.match(r"\w+ing (?:the|an?)\b", outcome))


def _explained(line: NoteLine, question: str, said: str) -> QuestionCandidate | None:
    key = without_tail(_CHANGES_COURSE.split(said)[0])
    is_sound = is_a_key(line, key) and weight(key) > 2 and length(key) <= _LONGEST_KEY
    return line.explaining(question[0].upper() + question[1:], key) if is_sound else None
