"""Plain English statements, which turn into a question with one answer."""

import re

from recite.notes.text.grammar import Clause, clause_of, is_name, is_noun_phrase, names_someone
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import coverage
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.gaps import YEAR
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import (
    BRACKET,
    DOCTRINE,
    is_an_answer,
    is_clear,
    is_opinion,
    length,
    weight,
    without_tail,
)

_LONGEST_KEY, _LONGEST_GAP, _FEWEST_TO_NAME_BY = 22, 10, 4
_BE = r"(?P<be>is|are|was|were|can)(?: (?:also|often|usually|mainly|commonly|typically))?"
_DONE = rf"{_BE} (?P<verb>(?:be )?"
_MADE = one_of("made up of, made of, made from, composed of, responsible for, caused by")
_SECURES = one_of("guarantee, ensure, assume, determine, control, indicate")
_PLACED = one_of("found, located, stored, produced, secreted, absorbed")
# What comes between the subject and the key, and the question that the key answers.
_FORMS = [
    (re.compile(rf"(?P<subject>.+?) {between} (?P<key>.+)"), question)
    for between, question in {
        r"(?:states|says|holds) that,?": "What {do} {subject} state?",
        r"consists? of(?=.*(?:,| and ))": "What {do} {subject} consist of?",
        rf"(?P<verb>{_SECURES})s(?: that|(?= an? | the ))": "What {do} {subject} {verb}?",
        r"(?:occur|happen|arise)s?(?= (?:when|if|whenever) )": "When {do} {subject} occur?",
        rf"{_DONE}{_MADE}|(?:\w+ly )?proportional to)": "What {be} {subject} {verb}?",
        rf"(?!can){_DONE}used)(?= to | as | for \w+ing )": "What {be} {subject} {verb} for?",
        rf"{_DONE}measured) in": "In what unit {be} {subject} {verb}?",
        rf"{_DONE}(?:formed|produced))(?= when )": "When {be} {subject} {verb}?",
        rf"{_DONE}{_PLACED})(?= (?:in|by) the )": "Where {be} {subject} {verb}?",
        rf"{_DONE}\w+(?:ed|en|lt|rn|ht)\b[^,]*?) in(?= (?:{YEAR.pattern})$)": (
            "In which year {be} {subject} {verb}?"
        ),
    }.items()
]
# One "of the sample" is from an example.
_PROPERTY = re.compile(
    r"(?P<whole>The (?!first|second|third|next|last|other)[\w -]{3,30}? (?:of|for) "
    r"(?!the [a-z]+ (?:is|was))(?P<subject>\D+?)) (?P<be>is|was) (?:defined as |equal to )?"
    r"(?P<key>(?:(?:an?|the|to|that|about|approximately) |[\d$A-Z]).*)"
)
_ARTICLE = re.compile(r"(?i)^(?:an?|the|each|every) ")
_BETWEEN_CLAUSES = re.compile(
    r"; |: | - |, (?:but|so|while|whereas|as|since|and then) |,? because |(?=, (?:which|such as)\b)"
)
# After these, what follows is the one thing that the sentence is for.
_LEADS_TO_ITS_POINT = re.compile(r" (?:by|via)$|^(?:caus|produc|requir|contain|prevent)e?s?$")
_COUNTED = re.compile(r"(two|three|four|five|six|seven|eight|nine|ten)( (?:[\w-]+ ){0,2}\w+s\b\D*)")
_HEDGED = re.compile(r"\b(?:also|may|might|would|could|will|now|then|just|simply|still|again)\b")


def relation(line: NoteLine) -> QuestionCandidate | None:
    """A sentence of a set form, such as `X consists of Y` or `The boiling point of X is Y`."""
    for pattern, question in [*_FORMS, (_PROPERTY, "What {be} {subject}?")]:
        found = pattern.fullmatch(line.claim)
        if not (found and _is_a_topic(line, found["subject"])):
            continue
        key = without_tail(_BETWEEN_CLAUSES.split(found["key"])[0])
        has_other_answers = line.glossary.text.count(line.claim[1 : found.start("key")]) > 1
        if has_other_answers or not _is_sound(line, key):
            return None
        subject = line.lowered(found.groupdict().get("whole") or found["subject"])
        do = "does" if line.claim[found.end("subject") :].split()[0].endswith("s") else "do"
        asked = question.format_map(found.groupdict() | {"subject": subject, "do": do})
        return line.asking(FactShape.RELATION, asked, key)
    return None


def plain_statement(line: NoteLine) -> QuestionCandidate | None:
    """Who or what does it, or what it does, from the first clause that is about a topic."""
    for part in [] if line.label else _BETWEEN_CLAUSES.split(BRACKET.sub("", line.claim)):
        text = without_tail(part[:1].upper() + part[1:])
        clause = is_clear(line, text) and not _HEDGED.search(text) and clause_of(text)
        if clause and _is_sound(line, clause.rest):
            ask = _identified if clause.is_copula else _with_a_gap
            if found := ask(line, clause, text):
                return found
    return None


def _with_a_gap(line: NoteLine, clause: Clause, text: str) -> QuestionCandidate | None:
    name, rest = _ARTICLE.sub("", clause.subject), clause.rest
    if not _is_a_topic(line, clause.subject):
        return None
    if (count := _COUNTED.fullmatch(rest)) and line.is_a_jotting:
        return line.gap(FactShape.NUMBER, text.removesuffix(rest), count[1], f"{count[2]}.")
    is_proper = _is_proper(line, name)
    is_particular = is_proper or line.glossary.is_key_term(name)
    is_general = is_particular or (clause.subject == name and line.is_a_jotting)
    can_be_recalled = weight(rest) > 1 and length(rest) <= _LONGEST_GAP and "," not in rest
    if _LEADS_TO_ITS_POINT.search(clause.verb) and can_be_recalled and is_general:
        return line.gap(FactShape.DESCRIPTION, text.removesuffix(rest), rest, ".")
    # A name in what is said of it, as in "wrote the Aeneid", singles a thing out in few words.
    says = f"{clause.verb} {rest}"
    singles_out = weight(says) >= _FEWEST_TO_NAME_BY or (is_proper and names_someone(f"a {says}"))
    is_obvious = coverage(name, by=line.fact.passage.heading_path) == 1
    is_everyday = " " not in name and line.lowered(name).islower()
    if not (is_particular and singles_out) or is_obvious or is_everyday:
        return None
    before, _, after = text.partition(name)
    return line.gap(FactShape.TERM, before, name, f"{after}.")


def _identified(line: NoteLine, clause: Clause, _: str) -> QuestionCandidate | None:
    """`Augustus was the first emperor`, or `A bog is a wetland that…`."""
    subject, verb, rest = clause
    name = _ARTICLE.sub("", subject)
    if "$" in name:  # a symbol means what one passage says it does
        return None
    if _is_proper(line, name) and rest.startswith("the ") and weight(rest) > 2:
        who = "Who or what" if verb in {"was", "were"} else "What"
        return line.asking(FactShape.RELATION, f"{who} {verb} {rest}?", subject)
    says_enough = _ARTICLE.match(rest) and weight(rest) > (2 if line.is_a_jotting else 3)
    is_topical = _is_proper(line, name) or line.glossary.recurs(name)
    if says_enough and is_topical and not (subject.startswith("The ") or is_signpost(name)):
        return line.asking(FactShape.RELATION, f"What {verb} {line.lowered(subject)}?", rest)
    return None


def _is_sound(line: NoteLine, key: str) -> bool:
    return is_an_answer(line, key) and not is_opinion(key) and length(key) <= _LONGEST_KEY


def _is_proper(line: NoteLine, name: str) -> bool:
    return line.lowered(name)[0].isupper() and names_someone(f"{name} is")


def _is_a_topic(line: NoteLine, subject: str) -> bool:
    """Unless the note is about it, "the tube" is some tube in a story."""
    name = _ARTICLE.sub("", subject)
    if not (is_clear(line, subject) and is_noun_phrase(subject)) or is_signpost(name):
        return False
    if line.glossary.is_key_term(name) or (DOCTRINE.search(name) and not line.label):
        return True
    is_general = not subject.lower().startswith("the ") and line.glossary.recurs(name)
    is_known = is_general or _is_proper(line, name)
    return (is_known or line.is_a_jotting) and is_name(name) and not line.label
