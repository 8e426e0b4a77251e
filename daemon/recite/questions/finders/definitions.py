"""Definitions (`X is the…`, `X: the…`, `… is called X`) and abbreviations, in English."""

import re
from dataclasses import replace

from recite.core.document import Span
from recite.notes.text.glossary import Definition, DefinitionForm
from recite.notes.text.grammar import (
    is_noun_phrase,
    is_order,
    is_person,
    is_plain_name,
    is_thing,
    opens_with_verb,
)
from recite.notes.text.naming import NAMING, bare, bold_in, is_term, opens_in_bold
from recite.notes.text.terms import coverage, words
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import is_clear, is_opinion, size, without_tail

_IS_CALLED = re.compile(r"(?P<meaning>[^,]+?),? (?:is|are) (?:(?:often|usually|commonly) )?")
_IN_PASSING = re.compile(
    r" \((?P<bracketed>[^()]+)\)|, (?:which (?:is|are) |or |(?=an? |the ))(?P<clause>[^,;:]+)"
)
_RULING = re.compile(
    r"(?P<case>[A-Z][\w'’ &.]{1,30} v\.? [A-Z][\w'’ &.]{1,40}?)(?: [(\[]\d{4}[)\]])?"
    r"(?::| [-–—]) (?P<ruling>.+?)\.?"
)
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
_ABBREVIATIONS = (
    re.compile(r"(?P<long>[A-Za-z][A-Za-z -]+) \((?P<short>[A-Z]{3,6})s?\)"),
    re.compile(r"\b(?P<short>[A-Z]{3,6})s? (?:\(|stands for )(?P<long>[A-Za-z][A-Za-z -]+)"),
)


def stated_definition(line: NoteLine) -> QuestionCandidate | None:
    definition = line.glossary.definition_in(line.fact.sentence)
    if not definition or (
        definition.form is DefinitionForm.LABEL and NAMING.search(definition.meaning)
    ):
        return None
    found = asked_about(line, definition)
    if not found or definition.form is not DefinitionForm.LABEL:
        return found
    # After a label may come any remark, which names the term only if the student set that off.
    return found if opens_in_bold(line.fact.sentence) and found.key in definition.term else None


def called_by_a_name(line: NoteLine) -> QuestionCandidate | None:
    found = NAMING.search(line.text)
    if not found or not is_term(term := found["term"]):
        return None
    before = line.claim.partition(found[0])[0]
    if size(before) < SHORTEST or before.endswith("also ") or not is_clear(line.claim):
        return None
    called = _IS_CALLED.fullmatch(before)
    if called and is_noun_phrase(called["meaning"]):
        return asked_about(line, Definition(DefinitionForm.NAMING, term, called["meaning"]))
    is_known = line.glossary.recurs(term) or line.glossary.is_key_term(term)
    return (
        line.gap(FactShape.TERM, Span(*found.span("term"))) if is_known and not line.label else None
    )


def term_explained_in_passing(line: NoteLine) -> QuestionCandidate | None:
    """A term in bold that is explained in passing: `**streams** (sequences of bytes)`."""
    for span in bold_in(line.fact.sentence):
        found, term = _IN_PASSING.match(line.text, span.end), span.of(line.text)
        meaning = found and (found["bracketed"] or found["clause"]).rstrip(".")
        if meaning and is_term(term) and (is_noun_phrase(meaning) or meaning.startswith("when ")):
            return asked_about(line, Definition(DefinitionForm.LABEL, term, meaning))
    return None


def court_ruling(line: NoteLine) -> QuestionCandidate | None:
    """`Smith v Jones (1900): what was held`."""
    found = _RULING.fullmatch(line.text)
    if (
        not found
        or size(found["ruling"]) <= SHORTEST
        or re.match(r"(?:can|must|is) |.* not$", found["ruling"])
        or not is_clear(found["ruling"])
    ):
        return None
    question = f"Which case is the authority for “{found['ruling']}”?"
    return line.asking(FactShape.DESCRIPTION, question, found["case"])


def asked_about(line: NoteLine, definition: Definition) -> QuestionCandidate | None:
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
    if meaning.startswith("when ") or (
        definition.form is DefinitionForm.LABEL and not is_thing(meaning)
    ):
        return _described(line, definition)
    return _by_meaning(line, definition) or _by_term(line, definition)


def _by_meaning(line: NoteLine, definition: Definition) -> QuestionCandidate | None:
    term, meaning = definition.term, definition.meaning
    is_thin = size(meaning) < _SHORTEST_TO_ASK_BY + 2 * bool(_SAYS_LITTLE.match(meaning))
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
    if size(meaning) > _LONGEST_TO_TYPE or _SAYS_LITTLE.match(meaning) or "; " in line.text:
        return None
    if definition.form is not DefinitionForm.STATEMENT or definition.article == "the ":
        return line.asking(FactShape.DEFINITION, f"What is meant by “{term}”?", meaning)
    question = f"What {definition.verb} {definition.article}{term}?"
    return line.asking(FactShape.DEFINITION, question, meaning)


def _described(line: NoteLine, definition: Definition) -> QuestionCandidate | None:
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
