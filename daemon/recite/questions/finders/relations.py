"""Sentences of a set form, which turn into a question with one answer."""

import re

from recite.notes.text.grammar import is_name, names_someone
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import Candidate, FactShape
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import (
    is_an_answer,
    is_opinion,
    is_subject,
    without_maths,
    without_tail,
)

_LONGEST_KEY_WORDS = 20
_BE = r"(?P<be>is|are|was|were|can)(?: (?:also|often|usually|mainly|commonly|typically))?"
_DONE = rf"{_BE} (?P<verb>(?:be )?"
_MADE = one_of("made up of, made of, made from, composed of, responsible for, caused by")
_SECURES = one_of("guarantee, ensure, assume, determine, control, indicate")
_REALISED = one_of("implemented, represented")
_PLACED = one_of("found, located, stored, produced, made, secreted, absorbed")
# What comes between the subject and the key, and the question that the key answers.
_FORMS = [
    (re.compile(rf"(?P<subject>.+?) {between} (?P<key>.+)"), question)
    for between, question in {
        r"(?:states|says|holds) that,?": "What {do} {subject} state?",
        r"consists? of(?=.*(?:,| and ))": "What {do} {subject} consist of?",
        r"depends? (?:only )?(?:on|upon)": "What {do} {subject} depend on?",
        r"(?P<verb>measure|prevent)s": "What {do} {subject} {verb}?",
        rf"(?P<verb>{_SECURES})s(?: that|(?= an? | the ))": "What {do} {subject} {verb}?",
        r"(?:occur|happen|arise)s?(?= (?:when|if|whenever) )": "When {do} {subject} occur?",
        r"(?:occurs?|takes? place)(?= (?:in|inside|on) the )": "Where {do} {subject} occur?",
        rf"{_DONE}{_MADE})": "What {be} {subject} {verb}?",
        rf"{_DONE}(?:\w+ly )?proportional to)": "What {be} {subject} {verb}?",
        rf"(?!can){_DONE}used)(?= to | as | for \w+ing )": "What {be} {subject} {verb} for?",
        rf"{_DONE}{_REALISED})(?= as | using | via | by )": "How {be} {subject} {verb}?",
        rf"{_DONE}measured) in": "In what unit {be} {subject} {verb}?",
        rf"{_DONE}(?:formed|produced))(?= when )": "When {be} {subject} {verb}?",
        rf"{_DONE}{_PLACED})(?= (?:in|by) the )": "Where {be} {subject} {verb}?",
    }.items()
]
_PROPERTY = re.compile(
    r"(?P<subject>The (?!first|second|third|next|last|other)(?P<property>[\w -]{3,30}?) (?:of|for) "
    r"(?P<owner>\D+?)) (?P<be>is|was) (?:defined as |equal to )?"
    r"(?P<key>(?:(?:an?|the|to|that|about|approximately) |[\d$A-Z]).*)"
)
_CONDITION = re.compile(
    r"(?P<subject>(?:An?|Two) .+?) (?P<be>is|are) (?:said to be |considered |called )?"
    r"(?P<state>(?:an? )?(?P<term>[\w-]+(?: [\w-]+)?)(?: (?:of|for|to|on) \$[^$]+\$)?),? "
    r"(?P<key>(?:if|when|iff) (?!.*, or \w+ if).+)"
)
_PERSON = r"(?P<who>[A-Z][\w.'’-]+(?: (?:[a-z&]{1,3} )?[A-Z][\w.'’-]+){0,3})"
_DONE_BY = re.compile(
    r"(?P<subject>[A-Z].+?) (?P<be>was|were) (?P<verb>(?:first )?(?:\w+ed|written|built|led|won)) "
    rf"(?:in \d{{3,4}} )?by {_PERSON}(?: in \d{{3,4}}|,.*)?"
)
_HELD = one_of("argue[sd], claim(s|ed), conclude[sd], propose[sd], found, showed, discovered")
_ARGUED = re.compile(rf"{_PERSON}(?: \(\d{{4}}\))? (?P<view>{_HELD} that .+)")
_A_DOCTRINE = re.compile(r"(?i) (?:law|theorem|principle|rule|thesis|theory|hypothesis|condition)$")
_ARTICLE = re.compile(r"(?i)^(?:an?|the|each|every) ")


def relation(line: NoteLine) -> Candidate | None:
    for pattern, question in _FORMS:
        if (found := pattern.fullmatch(line.claim)) and _is_a_topic(line, found["subject"]):
            if line.glossary.text.count(line.claim[1 : found.start("key")]) > 1:
                return None  # the note has several answers
            is_singular = line.claim[found.end("subject") :].split()[0].endswith("s")
            own = {"subject": line.lowered(found["subject"]), "do": "does" if is_singular else "do"}
            return _asked(line, question.format_map(found.groupdict() | own), found["key"])
    return None


def property_of_a_thing(line: NoteLine) -> Candidate | None:
    """`The melting point of ice is 0 °C`. One "of the sample" is from an example."""
    found = _PROPERTY.fullmatch(line.claim)
    if not found or re.fullmatch(r"the [a-z]+", found["owner"]):
        return None
    subject = found["subject"]
    if not (
        is_subject(subject) and is_name(found["property"]) and _is_a_topic(line, found["owner"])
    ):
        return None
    return _asked(line, f"What {found['be']} {line.lowered(subject)}?", found["key"])


def defining_condition(line: NoteLine) -> Candidate | None:
    """`A tree is bushy if every parent has two children`."""
    found = _CONDITION.fullmatch(line.claim)
    if not (found and line.glossary.is_key_term(found["term"])):
        return None
    # Its symbols are brought in by the sentence itself.
    key = without_tail(found["key"].partition(", called ")[0])
    if not (is_subject(without_maths(found["subject"])) and is_an_answer(without_maths(key, "it"))):
        return None
    question = f"When {found['be']} {line.lowered(found['subject'])} {found['state']}?"
    return line.asking(FactShape.RELATION, question, key)


def credited(line: NoteLine) -> Candidate | None:
    """`Penicillin was discovered by Fleming`, and `Hume argued that…`."""
    if (found := _DONE_BY.fullmatch(line.claim)) and is_subject(found["subject"]):
        question = f"By whom {found['be']} {line.lowered(found['subject'])} {found['verb']}?"
        return _asked(line, question, found["who"])
    found = _ARGUED.fullmatch(line.claim)
    if found and line.lowered(found["who"])[0].isupper() and is_an_answer(found["view"]):
        return _asked(line, f"Who {without_tail(found['view'])}?", found["who"])
    return None


def _asked(line: NoteLine, question: str, key: str) -> Candidate | None:
    key = without_tail(re.split(r"; |, (?:but|so|which|since)\b|,? because ", key)[0])
    if not is_an_answer(key) or is_opinion(key) or len(words(key)) > _LONGEST_KEY_WORDS:
        return None
    return line.asking(FactShape.RELATION, question, key)


def _is_a_topic(line: NoteLine, subject: str) -> bool:
    """Unless the note is about it, "the tube" is some tube in a story."""
    name = _ARTICLE.sub("", subject)
    if not is_subject(subject) or is_signpost(name):
        return False
    if line.glossary.is_key_term(name) or _A_DOCTRINE.search(name):
        return True
    is_definite = subject.lower().startswith("the ")
    is_known = names_someone(f"a {name}") if is_definite else line.glossary.recurs(name)
    is_known |= line.is_a_jotting
    return is_known and is_name(name) and not line.label
