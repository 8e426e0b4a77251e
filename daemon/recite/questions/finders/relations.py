"""English sentences of a set form, which turn into a question with one answer."""

import re

from recite.notes.text.grammar import is_clause, is_name, names_someone, opens_with_subject
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import (
    is_an_answer,
    is_clear,
    is_opinion,
    is_subject,
    size,
    without_maths,
    without_tail,
)

_LONGEST_KEY_WORDS = 20
_BE = r"(?P<be>is|are|was|were|can)(?: (?:also|often|usually|mainly|commonly|typically))?"
_DONE = rf"{_BE} (?P<verb>(?:be )?"
_MADE = one_of("made up of, made of, made from, composed of, responsible for, caused by")
_SECURES = one_of("guarantee, ensure, assume, determine, control, indicate")
_PLACED = one_of("found, located, stored, produced, made, secreted, absorbed")
# What comes between the subject and the key, and the question that the key answers.
_FORMS = [
    (re.compile(rf"(?P<subject>.+?) {between} (?P<key>.+)"), question)
    for between, question in {
        r"(?:states|says|holds) that,?": "What {do} {subject} state?",
        r"consists? of(?=.*(?:,| and ))": "What {do} {subject} consist of?",
        rf"(?P<verb>{_SECURES})s(?: that|(?= an? | the ))": "What {do} {subject} {verb}?",
        r"(?:occur|happen|arise)s?(?= (?:when|if|whenever) )": "When {do} {subject} occur?",
        rf"{_DONE}{_MADE})": "What {be} {subject} {verb}?",
        rf"{_DONE}(?:\w+ly )?proportional to)": "What {be} {subject} {verb}?",
        rf"(?!can){_DONE}used)(?= to | as | for \w+ing )": "What {be} {subject} {verb} for?",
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
_A_DOCTRINE = re.compile(r"(?i) (?:law|theorem|principle|rule|thesis|theory|hypothesis|condition)$")
_ARTICLE = re.compile(r"(?i)^(?:an?|the|each|every) ")
_FEWEST_TERMS, _LONGEST_CLAIM, _LONGEST_REASON = 3, 22, 28
_BECAUSE = re.compile(
    r"(?P<effect>.+?),? (?P<joint>because(?: of)?|(?<=, )since|due to|so that|in order to"
    r"|(?<!used )(?<!way )to(?= (?:prevent|avoid|ensure|protect) )) (?P<cause>.+)"
)
_FRONTED = re.compile(r"(?P<joint>Because|Since) (?P<cause>[^,]+), (?P<effect>[^,]+)")
_THIS_IS_BECAUSE = re.compile(
    r"(?:This|That) (?:is|happens|occurs|was) (?P<joint>because(?: of)?|due to),? (?P<cause>.+)"
)
_RUNS_ON = re.compile(r"[;:\"“]|- |,.*,|, (?:and|which|then)\b| (?:but|so|also) ")
_CHOSEN = re.compile(r"\b(?:must|should|(?:is|are|be) \w+ed)\b")
_UNFINISHED = re.compile(r"\b(?:is|are|was|were|not|only|\w+ly|such|occurs?|happens?)$")


def relation(line: NoteLine) -> QuestionCandidate | None:
    for pattern, question in _FORMS:
        if (found := pattern.fullmatch(line.claim)) and _is_a_topic(line, found["subject"]):
            if line.glossary.text.count(line.claim[1 : found.start("key")]) > 1:
                return None  # the note has several answers
            is_singular = line.claim[found.end("subject") :].split()[0].endswith("s")
            own = {"subject": line.lowered(found["subject"]), "do": "does" if is_singular else "do"}
            return _asked(line, question.format_map(found.groupdict() | own), found["key"])
    return None


def property_of_a_thing(line: NoteLine) -> QuestionCandidate | None:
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


def defining_condition(line: NoteLine) -> QuestionCandidate | None:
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


def _asked(line: NoteLine, question: str, key: str) -> QuestionCandidate | None:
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


def reason(line: NoteLine) -> QuestionCandidate | None:
    """`X because Y`, or a sentence that the next one explains."""
    if found := _BECAUSE.fullmatch(line.claim) or _FRONTED.fullmatch(line.claim):
        return _why(line, found["effect"], found["joint"].lower(), found["cause"])
    longer = line.extended(1)
    if found := _THIS_IS_BECAUSE.fullmatch(longer.fact.sentences[-1].text):
        return _why(longer, line.claim, found["joint"], found["cause"])
    return None


def _why(line: NoteLine, effect: str, joint: str, cause: str) -> QuestionCandidate | None:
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
