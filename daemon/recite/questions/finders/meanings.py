"""What a sentence in any language says of a term: its subject, its heading, or one in bold."""

import re
from collections.abc import Sequence

from recite.core.document import BlockKind, Sentence
from recite.notes.text.glossary import Definition, DefinitionForm
from recite.notes.text.grammar import is_noun_phrase, is_order, is_person
from recite.notes.text.spoilers import abbreviates
from recite.notes.text.standalone import missing_context
from recite.notes.text.terms import coverage, has_phrase, words
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.definitions import asked_about
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrasebook import MATHS, phrasebook
from recite.questions.finders.phrases import (
    BRACKET,
    EXAMPLE,
    can_be_explained,
    is_a_key,
    is_chatter,
    is_mostly_code,
    is_opinion,
    length,
    stands_alone,
    weight,
)
from recite.questions.finders.topics import name_of_section

MOST_SENTENCES = 3
_LONGEST_KEY, _LONGEST_QUOTED_EXAMPLE = 48, 5
_GLOSS = re.compile(
    r" \((?P<bracketed>[^()]+)\)|, (?:which (?:is|are) |or )?(?=an? |the )(?P<clause>[^,;:]+)"
)
_IS_A = (
    r"^(?P<article><article>)?[“„\"]?(?P<term>[^,:;()]+?)[”“\"]?(?: ?\([^()]*\),? ?| )"
    r"(?:<copula>(?=<article>)|(?=<serves>))(?P<said>.+)"
)


def as_the_subject(line: NoteLine) -> QuestionCandidate | None:
    """`An X is a Y that…`, if it is the first sentence to open with X, and the note is about X."""
    found = line.search(_IS_A, line.claim)
    if not found or not can_be_explained(line, term := found["term"]) or not term.split()[-1][1:]:
        return None
    earlier = line.glossary.text.partition(line.text)[0]
    if re.search(rf"(?i)(?:^|[.!?] )(?:\w{{1,3}}[ '’])?{re.escape(term)}\b", earlier):
        return None
    if not (line.is_set_off(term) or has_phrase(line.block.heading, term)):
        # English has its grammar to go by instead.
        if line.is_english or not stands_alone(line, line.text) or weight(found["said"]) <= 2:
            return None
        if not found["article"] and " " in term and term.istitle():  # a person or a place
            return line.gap(FactShape.TERM, "", term, line.text.partition(term)[2])
        if not (line.is_a_jotting or line.glossary.recurs(term) or " " in term):
            return None
    more = [each for each in line.run_on[:1] if line.search("^<pointer>", each.text)]
    return explained(line, term, found["said"], more)


def in_passing(line: NoteLine) -> QuestionCandidate | None:
    """A term that is set off and then glossed: `**streams** (sequences of bytes)`."""
    for span in line.set_off:
        term, found = span.of(line.text), _GLOSS.match(line.text, span.end)
        gloss = (found["bracketed"] or found["clause"]).rstrip(".") if found else ""
        if weight(gloss) <= 2 or not line.is_a_name(term) or abbreviates(term, gloss):
            continue
        if line.is_english and is_noun_phrase(gloss):
            return asked_about(line, Definition(DefinitionForm.LABEL, term, gloss))
        if not line.is_english and line.search("^<article>", gloss):
            return explained(line, term, gloss)
    return None


def under_a_heading(line: NoteLine) -> QuestionCandidate | None:
    """A section's first paragraph, if that is all of it, or says what the heading is."""
    name, text = name_of_section(line.fact), line.text.lstrip('"“„« ')
    if not (name and line.opens_its_section and line.block.kind is BlockKind.PARAGRAPH):
        return None
    if line.label or line.below or not (can_be_explained(line, name) and stands_alone(line, text)):
        return None
    if weight(text) <= (2 if text == line.text else _LONGEST_QUOTED_EXAMPLE):
        return None
    if line.is_english and (is_order(text) or is_chatter(text) or missing_context(text)):
        return None
    if line.phrasebook.counts_in(text) and line.search("<kinds>|^There are ", text):
        return None  # it only announces what follows
    if sum(each.is_prose for each in line.rest_of_section) == 1 and not line.run_on[2:]:
        return explained(line, name, line.text, line.run_on)
    is_a_gloss = line.search("^<article>", text) and not text.endswith((".", ":"))
    defines = not line.is_english or line.search(
        "<copula><article>|<naming>|<condition>|<because>", text
    )
    is_about_it = defines and coverage(name, by=text) == 1
    return explained(line, name, line.text) if is_a_gloss or is_about_it else None


def explained(
    line: NoteLine, term: str, said: str, more: Sequence[Sentence] = ()
) -> QuestionCandidate | None:
    """`more` is what follows on, and joins the key for as long as it is short and sound."""
    said = line.phrasebook.pattern("^<copula>").sub("", said).partition("$\\begin")[0]
    points = [key := EXAMPLE.sub("", said).strip(" .,;")]
    if not is_a_key(line, key) or weight(key) < 2 or length(key) > _LONGEST_KEY:
        return None
    if is_mostly_code(line.fact.sentence, key):
        return None
    for sentence in more:
        text = sentence.text
        is_plain = is_a_key(line, text) and not (EXAMPLE.search(text) or is_chatter(text))
        if not is_plain or length(" ".join([*points, text])) > _LONGEST_KEY:
            break
        points.append(text)
        line = line.through(sentence)
    if not (points[1:] or words(BRACKET.sub("", MATHS.sub("", key)))):  # a symbol explains nothing
        return line.asking(FactShape.FORMULA, phrasebook("other").ask("meaning", term), key)
    is_a_sentence = has_phrase(key, term) or (said == line.text and said.endswith("."))
    names_a_thing = not is_a_sentence and bool(line.search("^<article>", key))
    if line.is_english:
        if is_opinion(key) and not points[1:]:
            return None
        if names_a_thing and is_person(term, key):
            return line.explaining(f"Who was {term}?", *points, shape=FactShape.DESCRIPTION)
        names_a_thing = names_a_thing and is_noun_phrase(key)
    question = line.phrasebook.ask("meaning" if names_a_thing else "explain", term)
    if names_a_thing and not points[1:]:
        return line.asking(FactShape.DEFINITION, question, key)
    return line.explaining(question, *points, shape=FactShape.DEFINITION)
