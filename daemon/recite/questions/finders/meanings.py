"""How a definition is asked: by its meaning, or by its term."""

import re
from dataclasses import replace

from recite.notes.text.glossary import Definition, Form
from recite.notes.text.grammar import is_order, is_person, is_plain_name, is_thing, opens_with_verb
from recite.notes.text.naming import bare, opens_in_bold
from recite.notes.text.terms import coverage, words
from recite.questions.finders.found import Candidate, FactShape
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import is_clear, is_opinion, size, without_tail

IS_THE_TERM_FOR = " is the term for "

# In words that carry meaning. A short meaning would fit several terms, so it is the answer. A long
# one cannot be typed from memory, so it is the question.
SHORTEST, _SHORTEST_TO_ASK_BY, _LONGEST_TO_TYPE, _LONGEST = 3, 5, 12, 22
_GOES_ON = re.compile(r": |\. [A-Z]| but (?!not|diff)| BUT | [+x/] |→|->|[a-z][A-Z]{3}")
_REFERS = re.compile(r"^(?:[Ii]t )?(?:[Rr]efers to|[Mm]eans(?! of)|is) ")
_JOINED = re.compile(r" (?:and|on|to) ")
_SAYS_LITTLE = re.compile(r"(?:an?|the) (?:\w+ )?(?:part|way|source|kind|type|form|means|amount) ")
_COMPARES = re.compile(r"(?:the first|rather|similarly|since|as|like)\b")
# A bracket that is no other name for the term: a size, say, or its pronunciation.
_REMARK = re.compile(r" ?\((?![A-Za-z][A-Za-z -]+\))[^()]*\)$")


def asked_about(line: NoteLine, definition: Definition) -> Candidate | None:
    clauses = map(without_tail, _REFERS.sub("", definition.meaning).split("; ")[:2])
    meaning = line.lowered(next((each for each in clauses if size(each) >= SHORTEST), ""))
    term = _REMARK.sub("", definition.term)
    is_a_name = line.is_a_name(term) or (opens_in_bold(line.fact.sentence) and _JOINED.search(term))
    if not (0 < size(meaning) <= _LONGEST and is_a_name and is_clear(meaning)):
        return None
    is_an_assignment = " = " in line.text and (re.search("[a-z][A-Z]", term) or is_order(term))
    if _GOES_ON.search(meaning) or is_opinion(meaning) or is_an_assignment:
        return None
    definition = replace(definition, term=term, meaning=meaning)
    if is_person(term, meaning):
        return None
    if meaning.startswith("when ") or (definition.form is Form.LABEL and not is_thing(meaning)):
        return _described(line, definition)
    return _by_meaning(line, definition) or _by_term(line, definition)


def _by_meaning(line: NoteLine, definition: Definition) -> Candidate | None:
    term, meaning = definition.term, definition.meaning
    is_thin = size(meaning) < _SHORTEST_TO_ASK_BY + 2 * bool(_SAYS_LITTLE.match(meaning))
    if is_thin and definition.form is not Form.NAMING:
        return None
    if definition.verb in {"was", "were"}:
        return line.asking(FactShape.DEFINITION, f"Who or what {definition.verb} {meaning}?", term)
    if words(meaning)[0] not in {"a", "an", "the", "any"}:
        return line.asking(FactShape.DEFINITION, f"Which term means “{meaning}”?", term)
    found = line.asking(FactShape.DEFINITION, f"What is the term for {meaning}?", term)
    return found and replace(found, points=(f"“{term}”{IS_THE_TERM_FOR}{meaning}.",))


def _by_term(line: NoteLine, definition: Definition) -> Candidate | None:
    term, meaning = line.lowered(definition.term), definition.meaning
    if size(meaning) > _LONGEST_TO_TYPE or _SAYS_LITTLE.match(meaning) or "; " in line.text:
        return None
    if definition.form is not Form.STATEMENT or definition.article == "the ":
        return line.asking(FactShape.DEFINITION, f"What is meant by “{term}”?", meaning)
    question = f"What {definition.verb} {definition.article}{term}?"
    return line.asking(FactShape.DEFINITION, question, meaning)


def _described(line: NoteLine, definition: Definition) -> Candidate | None:
    """What a term does, or what holds of it. That may be true of other things too."""
    term, meaning = definition.term, definition.meaning
    is_plain = is_plain_name(bare(term)) or _JOINED.search(term)
    if not is_plain or size(meaning) <= SHORTEST or _COMPARES.match(meaning):
        return None
    # The first of several sentences under a label only leads in.
    if len(line.block.sentences) > 2 or (" " in term and coverage(term.split()[0], by=meaning)):
        return None
    beside = line.glossary.terms_beside(term, line.fact)
    is_set_off = opens_in_bold(line.fact.sentence) or not line.label
    if size(meaning) >= _SHORTEST_TO_ASK_BY and (is_set_off or beside):
        if opens_with_verb(meaning):
            return line.asking(
                FactShape.DEFINITION, f"What {meaning[0].lower()}{meaning[1:]}?", term
            )
        if meaning.startswith("used "):
            return line.asking(FactShape.DESCRIPTION, f"What is {meaning}?", term)
    return None
