"""The answer in the notes' own words."""

import re
from collections.abc import Iterable
from itertools import takewhile

from recite.notes.document import Block, Kind, Sentence, Span
from recite.notes.note import Fact
from recite.notes.text.terms import words
from recite.notes.text.vocabulary import POINTERS
from recite.search.ask.evidence import Evidence, overlap

_LONGEST_WORDS = 50
_LONGEST_LIST = 8
_ENDS_A_SENTENCE = re.compile(r"[.!?:…。！？：][\"'”’)\]]*$")


def extract(question: str, evidence: Evidence) -> tuple[str, list[Fact]]:
    """The text to show, and the facts that it is cut from, the one that answers first."""
    fact, sentence = evidence.fact, evidence.fact.sentence
    if len(sentence.text.split()) > _LONGEST_WORDS:
        return _around(sentence.text.split(), evidence.words or Span(0, 1)), [fact]
    if items := _fellow_items(question, fact):
        opening = []
    else:
        opening, items = [*_antecedent(fact), sentence], _list_after(fact)
    lines = [joined(each.text for each in opening), *(f"• {each.text}" for each in items)]
    others = (Fact(fact.note, fact.passage, each) for each in opening + items if each != sentence)
    return "\n".join(lines).strip(), [fact, *others]


def joined(sentences: Iterable[str]) -> str:
    """A bullet has no full stop, so it ends its line instead of running on."""
    parts = (each + (" " if _ENDS_A_SENTENCE.search(each) else "\n") for each in sentences)
    return "".join(parts).rstrip()


def _around(sentence: list[str], answer: Span) -> str:
    middle = (answer.start + answer.end) // 2
    start = min(max(0, middle - _LONGEST_WORDS // 2), len(sentence) - _LONGEST_WORDS)
    end = start + _LONGEST_WORDS
    return f"{'…' * (start > 0)}{' '.join(sentence[start:end])}{'…' * (end < len(sentence))}"


def _antecedent(fact: Fact) -> list[Sentence]:
    """The sentence before, when this one opens with "It" or "These" and there is room."""
    sentence, sentences = fact.sentence, fact.passage.sentences
    before = list(sentences[: sentences.index(sentence)][-1:])
    fits = sum(len(each.text.split()) for each in (*before, sentence)) <= _LONGEST_WORDS
    return before if fits and POINTERS.intersection(words(sentence.text)[:1]) else []


def _list_after(fact: Fact) -> list[Sentence]:
    """The items or formulas that a line ending in a colon leads into."""
    lead, blocks = fact.passage.block_of(fact.sentence), fact.passage.blocks
    if lead.sentences[-1] != fact.sentence or not fact.sentence.text.endswith((":", "：")):
        return []
    after = blocks[blocks.index(lead) + 1 :]
    below = takewhile(lambda block: block.depth > lead.depth or block.kind is not Kind.ITEM, after)
    return _openings([block for block in below if block.depth <= lead.depth + 1])


def _fellow_items(question: str, fact: Fact) -> list[Sentence]:
    """The whole list, when the question is about what heads it more than about this one item."""
    passage, block = fact.passage, fact.passage.block_of(fact.sentence)
    context = passage.context_of(fact.sentence)
    over = " ".join([*passage.headings[-1:], *context])
    is_about_the_list = overlap(question, over) > overlap(question, fact.sentence.text)
    if block.kind is not Kind.ITEM or not is_about_the_list:
        return []
    fellows = [
        each
        for each in passage.blocks
        if (each.kind, each.depth) == (block.kind, block.depth)
        and passage.context_of(each.sentences[0]) == context
    ]
    items = _openings(fellows)
    return items if len(items) > 1 and fact.sentence in items else []


def _openings(blocks: list[Block]) -> list[Sentence]:
    return [block.sentences[0] for block in blocks[:_LONGEST_LIST]]
