"""Plain English statements about a topic of the note: who or what does it, or what it does."""

import re

from recite.core.question import BLANK
from recite.notes.text.grammar import Clause, clause_of, is_name, names_someone
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import coverage
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import (
    is_a_key,
    is_opinion,
    is_whole,
    length,
    stands_alone,
    weight,
    without_tail,
)

_LONGEST_KEY, _LONGEST_GAP = 22, 10
_ARTICLE = re.compile(r"(?i)^(?:an?|the) ")
_FEWEST_TO_NAME_BY = 4
_BRACKET = re.compile(r" \([^()]*\)")
_BETWEEN_CLAUSES = re.compile(
    r"; |: | - |, (?:but|so|while|whereas|as|and then) |(?=, (?:which|such as)\b)"
)
# After these, what follows is the one thing that the sentence is for.
_LEADS_TO_ITS_POINT = re.compile(
    r" (?:by|into|from|through|via)$|(?:ed|en|lt) (?:in|at|on|of)$"
    r"|^(?:caus|produc|requir|contain|prevent)e?s?$"
)
_COUNTED = re.compile(
    r"(?P<about>(?:about |around |roughly )?)"
    r"(?P<count>[2-9]|\d[\d,]+|two|three|four|five|six|seven|eight|nine|ten|twelve) "
    r"(?P<things>(?:[\w-]+ ){0,2}\w+s\b\D*)"
)
_HEDGED = re.compile(
    r"\b(?:also|may|might|would|could|will|now|then|just|still|again|this|these)\b"
)


def plain_statement(line: NoteLine) -> QuestionCandidate | None:
    """From the first of its clauses that is a plain statement."""
    clauses = _BETWEEN_CLAUSES.split(_BRACKET.sub("", line.claim))
    return (
        None if line.label else next(filter(None, (_asked(line, each) for each in clauses)), None)
    )


def _asked(line: NoteLine, text: str) -> QuestionCandidate | None:
    text = without_tail(text[:1].upper() + text[1:])
    if not (is_whole(text) and stands_alone(line, text)) or _HEDGED.search(text):
        return None
    if not (clause := clause_of(text)) or not is_a_key(line, clause.rest):
        return None
    name = _ARTICLE.sub("", clause.subject)
    if is_signpost(name) or length(clause.rest) > _LONGEST_KEY or is_opinion(clause.rest):
        return None
    is_proper = line.lowered(name)[0].isupper() and names_someone(f"{name} is")
    if clause.is_copula:
        return _identified(line, clause, is_proper=is_proper)
    is_the_topic = coverage(name, by=line.fact.passage.heading_path) == 1
    is_known = is_proper or is_the_topic or line.glossary.recurs(name)
    if not (is_known or line.is_a_jotting) or not is_name(name):
        return None
    if (count := _COUNTED.fullmatch(clause.rest)) and line.is_a_jotting:
        question = f"{text.removesuffix(clause.rest)}{count['about']}{BLANK} {count['things']}."
        return line.completing(FactShape.NUMBER, question, count["count"])
    is_particular = is_proper or line.glossary.is_key_term(name)
    is_in_a_story = not is_particular and (clause.subject != name or not line.is_a_jotting)
    can_be_recalled = weight(clause.rest) > 1 and length(clause.rest) <= _LONGEST_GAP
    if _LEADS_TO_ITS_POINT.search(clause.verb) and can_be_recalled and not is_in_a_story:
        question = f"{text.removesuffix(clause.rest)}{BLANK}."
        return line.completing(FactShape.DESCRIPTION, question, clause.rest)
    # A name in what is said of it, as in "wrote the Aeneid", singles a thing out in few words.
    says = f"{clause.verb} {clause.rest}"
    singles_out = weight(says) >= _FEWEST_TO_NAME_BY or (is_proper and names_someone(f"a {says}"))
    is_everyday = name.islower() and " " not in name
    if is_particular and singles_out and not (is_the_topic or is_everyday):
        before, _, after = text.partition(name)
        return line.completing(FactShape.TERM, f"{before}{BLANK}{after}.", name)
    return None


def _identified(line: NoteLine, clause: Clause, *, is_proper: bool) -> QuestionCandidate | None:
    """`Augustus was the first emperor`, or `A bog is a wetland that…`."""
    subject, verb, rest = clause.subject, clause.verb, clause.rest
    if is_proper and rest.startswith("the ") and weight(rest) > 2:
        who = "Who or what" if verb in {"was", "were"} else "What"
        return line.asking(FactShape.RELATION, f"{who} {verb} {rest}?", subject)
    says_enough = weight(rest) > (2 if line.is_a_jotting else 3)
    is_topical = is_proper or line.glossary.recurs(_ARTICLE.sub("", subject))
    if is_topical and _ARTICLE.match(rest) and says_enough and not subject.startswith("The "):
        return line.asking(FactShape.RELATION, f"What {verb} {line.lowered(subject)}?", rest)
    return None
