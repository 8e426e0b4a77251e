"""Definitions (`X is the…`, `X: the…`, `… is called X`) and abbreviations, in English."""

import re
from dataclasses import replace

from recite.notes.text.glossary import Definition, DefinitionForm
from recite.notes.text.grammar import is_noun_phrase, is_person, is_thing, opens_with_verb
from recite.notes.text.naming import NAMING, is_term, opens_in_bold
from recite.notes.text.terms import content_words, words
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrasebook import MATHS
from recite.questions.finders.phrases import is_an_answer, is_clear, is_opinion, without_tail

IS_THE_TERM_FOR = " is the term for "

# In words that carry meaning. A short meaning would fit several terms, so it is the answer. A long
# one cannot be typed from memory, so it is the question.
_SHORTEST, _SHORTEST_TO_ASK_BY, _LONGEST_TO_TYPE, _LONGEST = 3, 5, 12, 22
_IS_CALLED = re.compile(r"(?P<meaning>[^,]+?),? (?:is|are) (?:(?:often|usually|commonly) )?")
_GOES_ON = re.compile(r": |\. [A-Z]| but (?!not|diff)| [+x/=] |→|->|[a-z][A-Z]{3}")
_REFERS = re.compile(r"^(?:[Ii]t )?(?:[Rr]efers to|[Mm]eans(?! of)|is) ")
_SAYS_LITTLE = re.compile(r"(?:an?|the) (?:\w+ )?(?:part|way|source|kind|type|form|means|amount) ")
# A bracket that is no other name for the term: a size, say, or its pronunciation.
_REMARK = re.compile(r" ?\((?![A-Za-z][A-Za-z -]+\))[^()]*\)$")
_HOLDS_IF = re.compile(
    r"(?P<subject>(?:An?|Two) [^,]+?) (?P<be>is|are) (?:said to be |considered |called )?"
    r"(?P<state>(?:an? )?(?P<term>[\w-]+(?: [\w-]+)?)(?: (?:of|for|to|on) \$[^$]+\$)?),? "
    r"(?P<key>(?:if|when|iff) (?!.*, or \w+ if).+)"
)
_ABBREVIATIONS = (
    re.compile(r"(?P<long>[A-Za-z][A-Za-z -]+) \((?P<short>[A-Z]{3,6})s?\)"),
    re.compile(r"\b(?P<short>[A-Z]{3,6})s? (?:\(|stands for )(?P<long>[A-Za-z][A-Za-z -]+)"),
)


def stated_definition(line: NoteLine) -> QuestionCandidate | None:
    if not (definition := line.glossary.definition_in(line.fact.sentence)):
        return None
    if definition.form is not DefinitionForm.LABEL:
        return asked_about(line, definition)
    # After a label may come any remark, which names the term only if the student set that off.
    is_named = opens_in_bold(line.fact.sentence) and not NAMING.search(definition.meaning)
    found = asked_about(line, definition) if is_named else None
    return found if found and found.key in definition.term else None


def called_by_a_name(line: NoteLine) -> QuestionCandidate | None:
    found = NAMING.search(line.claim)
    called = found and _IS_CALLED.fullmatch(line.claim[: found.start()])
    if not (found and called and is_term(found["term"]) and is_noun_phrase(called["meaning"])):
        return None
    return asked_about(line, Definition(DefinitionForm.NAMING, found["term"], called["meaning"]))


def defining_condition(line: NoteLine) -> QuestionCandidate | None:
    """`A tree is bushy if every parent has two children`."""
    found = _HOLDS_IF.fullmatch(line.claim)
    if not (found and line.glossary.is_key_term(found["term"])):
        return None
    subject, key = line.lowered(found["subject"]), without_tail(found["key"].split(", called ")[0])
    if not is_an_answer(line, MATHS.sub("it", key)):  # the sentence brings in its own symbols
        return None
    return line.asking(FactShape.RELATION, f"When {found['be']} {subject} {found['state']}?", key)


def asked_about(line: NoteLine, definition: Definition) -> QuestionCandidate | None:
    """The term from its meaning, or else the meaning from its term."""
    clauses = map(without_tail, _REFERS.sub("", definition.meaning).split("; ")[:2])
    meaning = line.lowered(next((each for each in clauses if _size(each) >= _SHORTEST), ""))
    term = _REMARK.sub("", definition.term)
    if not (line.is_a_name(term) and is_clear(line, meaning)) or _size(meaning) > _LONGEST:
        return None
    if _GOES_ON.search(meaning) or is_opinion(meaning) or is_person(term, meaning):
        return None
    if definition.form is DefinitionForm.LABEL and not is_thing(meaning):
        is_an_act = opens_with_verb(meaning) and _size(meaning) >= _SHORTEST_TO_ASK_BY
        question = f"What {meaning[0].lower()}{meaning[1:]}?"
        return line.asking(FactShape.DEFINITION, question, term) if is_an_act else None
    definition = replace(definition, term=term, meaning=meaning)
    return _by_meaning(line, definition) or _by_term(line, definition)


def _by_meaning(line: NoteLine, definition: Definition) -> QuestionCandidate | None:
    term, meaning = definition.term, definition.meaning
    is_thin = _size(meaning) < _SHORTEST_TO_ASK_BY + 2 * bool(_SAYS_LITTLE.match(meaning))
    if is_thin and definition.form is not DefinitionForm.NAMING:
        return None
    if definition.verb in {"was", "were"}:
        return line.asking(FactShape.DEFINITION, f"Who or what {definition.verb} {meaning}?", term)
    if words(meaning)[0] not in {"a", "an", "the", "any"}:
        return line.asking(FactShape.DEFINITION, f"Which term means “{meaning}”?", term)
    found = line.asking(FactShape.DEFINITION, f"What is the term for {meaning}?", term)
    return found and replace(found, points=(f"“{term}”{IS_THE_TERM_FOR}{meaning}.",))


def _by_term(line: NoteLine, definition: Definition) -> QuestionCandidate | None:
    term, meaning = line.lowered(definition.term), definition.meaning
    if _size(meaning) > _LONGEST_TO_TYPE or _SAYS_LITTLE.match(meaning) or "; " in line.text:
        return None
    if definition.form is not DefinitionForm.STATEMENT or definition.article == "the ":
        return line.asking(FactShape.DEFINITION, line.phrasebook.ask("meaning", term), meaning)
    question = f"What {definition.verb} {definition.article}{term}?"
    return line.asking(FactShape.DEFINITION, question, meaning)


def _size(meaning: str) -> int:
    return len(content_words(MATHS.sub("", meaning)))


def abbreviation(line: NoteLine) -> QuestionCandidate | None:
    for found in (each for pattern in _ABBREVIATIONS for each in pattern.finditer(line.text)):
        short = found["short"]
        # The words whose initials these are, with "of" and "and" allowed between them.
        initials = r"[ -](?:(?:of|and|for|the) )?".join(rf"{letter}[a-z]+" for letter in short)
        long = re.search(rf"\b{initials}\b", found["long"], re.IGNORECASE)
        is_used = len(re.findall(rf"\b{short}s?\b", line.glossary.text)) > 1
        if long and (is_used or line.glossary.is_key_term(short)):
            name = long[0].removesuffix("s") if f"{short}s" in found[0] else long[0]
            return line.asking(FactShape.ABBREVIATION, f"What does {short} stand for?", name)
    return None
