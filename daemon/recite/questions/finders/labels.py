"""A term and what is said of it: after its label, under its heading, or as a sentence's subject."""

import re
from collections.abc import Iterator, Sequence

from recite.core.document import BlockKind, Sentence, Span, Style
from recite.notes.text.grammar import is_order, is_person
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import coverage, has_phrase
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, labelled, unnumbered
from recite.questions.finders.phrases import is_a_key, is_opinion, length, stands_alone, weight
from recite.questions.finders.topics import name_in, name_of_section

_LONGEST_KEY = 48
_MOST_SENTENCES = 3
_LONGEST_TERM = 5
_EXAMPLE = re.compile(
    r"(?:^|[,;(-] ?)(?:e\.?g|i\.e|ex|z\. ?B|for (?:example|instance)|par ex\w*)\b.*", re.IGNORECASE
)


def after_a_label(line: NoteLine) -> QuestionCandidate | None:
    """Any remark can be given a label. A term is set off, used again, or one of several."""
    label = labelled(line.fact.sentence)
    if not label or not _is_a_term(line, label.term) or line.glossary.is_field(label.term):
        return None
    term, is_listed = label.term, line.starts_a_line and line.has_labelled_neighbour
    is_used = line.starts_a_line and line.is_a_name(term) and line.glossary.recurs(term)
    if line.is_english and length(term) > 2 and (is_order(term) or " not " in term):
        return None
    if not (line.is_set_off(term) or is_used or is_listed) or not (term[1:] or is_listed):
        return None
    is_a_value = " of " in term and weight(label.said) <= 2 and not line.run_on
    if is_a_value or (label.sign and not line.is_set_off(term)):
        is_one_step = is_a_key(line, label.said) and not re.search("→|->", label.said)
        is_one_step &= line.glossary.text.count(f"{label.sign} {label.said}") <= 2  # not a trace
        question = f"{term} {'→' if '>' in label.sign else label.sign or '='} ?"
        return (
            line.asking(FactShape.RELATION, question, label.said.rstrip("."))
            if is_one_step
            else None
        )
    says_what_it_is = (
        line.phrasebook.pattern("<article>").match(label.said) or label.said[:1].islower()
    )
    if line.run_on[_MOST_SENTENCES - 1 :]:  # the first of many sentences may only lead in
        return explained(line, term, label.said) if says_what_it_is else None
    outermost = (each for each in line.below if each.depth == line.below[0].depth)
    bullets = [each.sentences[0] for each in outermost if each.kind is BlockKind.ITEM]
    is_all_of_it = not line.run_on and len(bullets) == len(line.below) <= _MOST_SENTENCES
    if is_all_of_it and not any(map(labelled, bullets)):
        return explained(line, term, label.said, more=bullets)
    return explained(line, term, label.said, more=line.run_on)


def as_the_subject(line: NoteLine) -> QuestionCandidate | None:
    """The first sentence that opens with a term which the note sets off, or has as a heading."""
    text = unnumbered(line.text)
    opening = line.phrasebook.pattern("<article>").match(text)
    start = opening.end() if opening else 0
    term = next(_terms_at(line, text, start), "")
    after = text[start + len(term) :]
    if not (term and line.is_first_on(term) and after[:1] in " ,是"):
        return None
    rest = re.sub(r"^ ?\([^()]*\)", "", after).lstrip(" ,")
    more = [
        each for each in line.run_on[:1] if line.phrasebook.pattern("<pointer>").match(each.text)
    ]
    if defines := line.phrasebook.pattern("<copula>(?=<article>)").match(rest):
        return explained(line, term, rest[defines.end() :], "meaning", more)
    rest = rest.removeprefix("是")
    is_its_section = line.opens_its_section and has_phrase(line.block.heading, term)
    return explained(line, term, rest, more=more) if is_its_section and weight(rest) > 4 else None


def in_a_plain_sentence(line: NoteLine) -> QuestionCandidate | None:
    """`An X is a Y that…`, with nothing set off. English has its grammar to go by instead."""
    pattern = r"(?P<article><article>)?(?P<term>[^,:;()]+?) <copula>(?P<said><article>.+)"
    found = line.phrasebook.pattern(pattern).fullmatch(unnumbered(line.text))
    if line.is_english or not found or not stands_alone(line, line.text):
        return None
    term, said = found["term"], found["said"]
    if not (_is_a_term(line, term) and line.is_first_on(term) and weight(said) > 2):
        return None
    if len(term.split()[-1]) == 1:  # "a set A" is one of an example
        return None
    if not found["article"] and " " in term and term.istitle():  # a person or a place
        start = line.text.index(term)
        return line.gap(FactShape.TERM, Span(start, start + len(term)))
    is_its_subject = line.is_a_jotting or line.glossary.recurs(term)
    return explained(line, term, said, "meaning") if is_its_subject else None


def under_a_heading(line: NoteLine) -> QuestionCandidate | None:
    """A section's first paragraph, if that is all of it, or says what the heading is."""
    name = name_of_section(line.fact)
    if not (name and line.opens_its_section and line.block.kind is BlockKind.PARAGRAPH):
        return None
    if labelled(line.fact.sentence) or line.below or not _is_a_term(line, name):
        return None
    text = line.text.lstrip('"“„« ')
    is_a_gloss = line.phrasebook.pattern("<article>").match(text) and not text.endswith((".", ":"))
    says_what_it_is = coverage(name, by=text) == 1 and line.phrasebook.pattern("<copula>").search(
        text
    )
    is_an_example = text != line.text and weight(text) <= _LONGEST_TERM  # a few quoted words
    is_all = line.is_alone_in_its_section and len(line.run_on) < _MOST_SENTENCES
    if is_an_example or not (is_all or is_a_gloss or says_what_it_is):
        return None
    if not stands_alone(line, text):
        return None
    template, more = "meaning" if is_a_gloss else "explain", line.run_on if is_all else ()
    return explained(line, name, line.text, template, more) if weight(text) > 2 else None


def explained(
    line: NoteLine, term: str, said: str, template: str = "", more: Sequence[Sentence] = ()
) -> QuestionCandidate | None:
    """`more` is what follows on, and joins the key for as long as it is short and sound."""
    said = line.phrasebook.pattern("^<copula>").sub("", said).partition("$\\begin")[0]
    points = [_EXAMPLE.sub("", said).strip(" .,;")]
    for sentence in more:
        is_plain = is_a_key(line, sentence.text) and not _EXAMPLE.search(sentence.text)
        if not is_plain or length(" ".join([*points, sentence.text])) > _LONGEST_KEY:
            break
        points.append(sentence.text)
        line = line.through(sentence)
    key = points[0]
    if not is_a_key(line, key) or weight(key) < 2 or length(key) > _LONGEST_KEY:
        return None
    if line.is_english and is_opinion(key) and not points[1:]:
        return None
    names_a_thing = line.phrasebook.pattern("<article>").match(key) and not has_phrase(key, term)
    if line.is_english and names_a_thing and is_person(term, key):
        return line.explaining(f"Who was {term}?", *points, shape=FactShape.DESCRIPTION)
    template = template or ("meaning" if names_a_thing else "explain")
    question = line.phrasebook.ask(template, term)
    if template == "meaning" and not points[1:]:
        return line.asking(FactShape.DEFINITION, question, key)
    return line.explaining(question, *points, shape=FactShape.DEFINITION)


def _is_a_term(line: NoteLine, text: str) -> bool:
    """Not a clause, an order or a label like "Example"."""
    is_a_clause = line.phrasebook.pattern(
        r"<copula>|<pointer>|<speaker>|^<condition>|^<asking>|^<joint>|<joint>$"
    ).search(text)
    return (
        re.search(r"[^\W\d]", text) is not None
        and (len(text) > 1 or line.is_set_off(text))
        and length(text.partition(" (")[0]) <= _LONGEST_TERM
        and not is_a_clause
        and not text.endswith(".")
        and ":" not in text
        and (line.is_english or length(text) < _LONGEST_TERM or line.is_set_off(text))
        and (len(text) == 1 or not is_signpost(text))
    )


def _terms_at(line: NoteLine, text: str, start: int) -> Iterator[str]:
    sentence, offset = line.fact.sentence, len(line.text) - len(text)
    marked = (span for style, span in sentence.marks if style in {Style.STRONG, Style.EMPHASIS})
    found = [
        Span(offset + start, s.end).of(line.text)
        for s in marked
        if offset <= s.start <= offset + start
    ]
    for name in map(name_in, line.block.headings[-1:]):
        article = line.phrasebook.pattern("<article>").match(name)
        name_alone = name[article.end() if article else 0 :]
        if name_alone and text[start:].casefold().startswith(name_alone.casefold()):
            found.append(text[start : start + len(name_alone)])
    return (each.strip() for each in found if each.strip() and _is_a_term(line, each.strip()))
