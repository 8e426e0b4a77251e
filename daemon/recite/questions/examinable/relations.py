"""Sentences of a set form, which turn into a question with one answer."""

import re

from recite.grounding.grammar import is_name, names_someone
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import words
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line
from recite.questions.examinable.phrases import (
    gist,
    has_symbols,
    is_opinion,
    is_subject,
    is_whole,
)
from recite.questions.glossary import is_signpost
from recite.questions.statements import points_elsewhere

_BE = r"(?P<be>is|are|was|were|can be)(?: (?:also|often|usually|mainly|commonly|typically))?"
_LONGEST_KEY_WORDS = 20
# What follows the subject, and the question that it answers.
_FORMS = [
    (re.compile(rf"(?P<subject>.+?) {follows} (?P<key>.+)"), question)
    for follows, question in [
        (r"(?:states|says) that,?", "What {do} {subject} state?"),
        (r"(?P<verb>consist)s? of", "What {do} {subject} consist of?"),
        (r"(?P<verb>depend)s? (?:only )?(?:on|upon)", "What {do} {subject} depend on?"),
        (r"(?P<verb>measure|prevent)s", "What {do} {subject} {verb}?"),
        (
            r"(?P<verb>guarantee|ensure|assume)s(?: that|(?= (?:an?|the) ))",
            "What {do} {subject} {verb}?",
        ),
        (
            r"(?P<verb>occur|happen|arise)s?(?= (?:when|if|whenever) )",
            "When {do} {subject} {verb}?",
        ),
        (
            r"(?P<verb>occur|take)s?(?: place)?(?= (?:in|inside|on) the )",
            "Where {do} {subject} occur?",
        ),
        (rf"{_BE} (?P<verb>made up of|made of|made from|composed of)", "What {be_subject} {verb}?"),
        (rf"{_BE} (?P<verb>responsible for|caused by)", "What {be_subject} {verb}?"),
        (rf"{_BE} (?P<verb>(?:\w+ly )?proportional to)", "What {be_subject} {verb}?"),
        (rf"{_BE} used(?= (?:to|for|as) )", "What {be_subject} used for?"),
        (rf"{_BE} measured in", "In what unit {be_subject} measured?"),
        (rf"{_BE} (?P<verb>formed|produced)(?= when )", "When {be_subject} {verb}?"),
        (
            rf"{_BE} (?P<verb>found|located|stored|produced|made|secreted|absorbed)(?= (?:in|by) the )",
            "Where {be_subject} {verb}?",
        ),
    ]
]
_PROPERTY = re.compile(
    r"(?P<subject>The (?P<property>[A-Za-z][\w -]{2,30}?) (?:of|for) (?P<owner>.+?)) "
    r"(?P<be>is|was) (?:defined as |equal to )?(?P<key>(?:(?:an?|the|to|that|about|approximately) |[\d$A-Z]).*)"
)
_CONDITION = re.compile(
    r"(?P<subject>(?:An?|Two) .+?) (?P<be>is|are) (?:said to be |considered |called )?"
    r"(?P<state>[\w-]+(?: [\w-]+)?) (?P<key>(?:if|when|iff) .+)"
)
_PLACE = re.compile(r"first|second|third|next|last|other")
_DONE_BY = re.compile(
    r"(?P<subject>[A-Z].+?) (?P<be>was|were) (?P<verb>(?:first )?(?:\w+ed|written|built|led|won)) "
    r"(?:in \d{3,4} )?by (?P<key>[A-Z][\w.'’-]+(?: (?:[a-z]{2,3} )?[A-Z][\w.'’-]+){0,3})"
    r"(?: in \d{3,4}|,.*)?"
)


def related(line: Line) -> Examinable | None:
    for pattern, question in _FORMS:
        if (found := pattern.fullmatch(line.claim)) and _is_a_topic(line, found["subject"]):
            if line.glossary.text.count(line.claim[1 : found.start("key")]) > 1:
                return None  # the note has several answers
            subject, parts = line.lowered(found["subject"]), found.groupdict()
            verb, _, be = parts.get("be", "").partition(" ")
            is_singular = line.claim[found.end("subject") :].split()[0].endswith("s")
            parts |= {
                "subject": subject,
                "do": "does" if is_singular else "do",
                "be_subject": f"{verb} {subject} {be}".strip(),
            }
            return _asked(line, question.format_map(parts), found["key"])
    return None


def attributed(line: Line) -> Examinable | None:
    """`The melting point of ice is 0 °C`, and `Penicillin was discovered by Fleming`."""
    if (found := _DONE_BY.fullmatch(line.claim)) and is_subject(found["subject"]):
        question = f"By whom {found['be']} {line.lowered(found['subject'])} {found['verb']}?"
        return _asked(line, question, found["key"])
    found = _PROPERTY.fullmatch(line.claim)
    if not found or not is_subject(found["subject"]) or not is_name(found["property"]):
        return None
    # "The mass of the compound" is from an example, and "the second type" from a list.
    is_general = not re.search(r"\d|^the [a-z]+$", found["owner"])
    if not (is_general and _is_a_topic(line, found["owner"])) or _PLACE.match(found["property"]):
        return None
    return _asked(line, f"What {found['be']} {line.lowered(found['subject'])}?", found["key"])


def conditioned(line: Line) -> Examinable | None:
    """`A tree is bushy if every parent has two children`."""
    found = _CONDITION.fullmatch(line.claim)
    if (
        not found
        or not is_subject(found["subject"])
        or not line.glossary.is_key_term(found["state"])
    ):
        return None
    question = f"When {found['be']} {line.lowered(found['subject'])} {found['state']}?"
    return _asked(line, question, found["key"])


def _asked(line: Line, question: str, key: str) -> Examinable | None:
    key = gist(re.split(r"; |, (?:but|so|which|since|because)\b| because ", key)[0])
    if (
        not is_whole(key)
        or re.search(r":|, or \w+ if", key)
        or has_symbols(key)
        or points_elsewhere(key)
        or is_opinion(key)
        or gives_away(question, key)
    ):
        return None
    if len(words(key)) > _LONGEST_KEY_WORDS or {"this", "these"} & set(words(key)):
        return None
    return line.short_answer(Shape.RELATION, question, key)


def _is_a_topic(line: Line, subject: str) -> bool:
    """ "The tube" is some tube in a story, unless the note is about it."""
    article, name = re.fullmatch(r"((?:an?|the|each|every) )?(.*)", subject, re.IGNORECASE).groups()  # type: ignore[union-attr]
    if not is_subject(subject) or is_signpost(name):
        return False
    if line.glossary.is_key_term(name):
        return True
    is_definite = (article or "").lower() == "the "
    is_known = names_someone(f"a {name}") if is_definite else line.glossary.recurs(name)
    return is_name(name) and is_known and not line.label
