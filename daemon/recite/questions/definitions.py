"""Finding the terms that a note defines, from the shape of its sentences."""

import re
from collections import Counter
from dataclasses import dataclass

from recite.grounding.spoilers import wordings
from recite.grounding.terms import content_words, has_phrase, stem, stems, terms, words
from recite.grounding.vocabulary import FUNCTION_WORDS, NEGATIONS
from recite.notes.document import Sentence, Span, Style
from recite.notes.note import Note

_LONGEST_TERM = 4
_NAME = r"[^\W\d_][\w'’/+ -]{0,45}?(?: ?\([^()]{1,40}\))?"
_LABEL = re.compile(rf"(?P<term>{_NAME})(?: ?:: ?| ?: | [-–—] )(?P<meaning>\S.*)")
_STATEMENT = re.compile(
    rf"(?P<article>An? |The )?(?P<term>{_NAME}) "
    r"(?P<verb>(?:is|are) defined as|refers? to|(?:is|are)(?= (?:an?|the) )|"
    r"are(?= \w+s (?:that|which) )) "
    r"(?P<meaning>\S.*)"
)
_NAMING = re.compile(
    r"\b(?:called|known as|termed|referred to as) (?:an? |the )?[“\"']?"
    rf"(?P<term>{_NAME})[”\"']?"
    r"(?=[.,;:](?: |$)|$| (?:and|or|which|that|because|if|when|in|to|is|are)\b)"
)
# A definition names a kind, and then narrows it.
_NARROWING = re.compile(
    r"\w (?:that|which|whose|who|where|when|of|with|for|in|to|between|\w+(?:ed|ing)) "
)
# Labels that say what kind of line follows, in any subject, instead of naming a thing.
_SIGNPOSTS = set(
    terms(
        """
        note example answer ans question solution problem exercise step hint tip warning caution
        summary idea goal aim purpose reason result conclusion observation method procedure proof
        definition theorem lemma equation formula advantage disadvantage pro con benefit drawback
        issue case option part important remember recall todo source reference figure table use
        explanation description intuition approach attempt input output first second third last
        next main key good bad best worst only following thing way point difference
        """
    )
)


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str
    question: str | None = None
    """`What is osmosis?`, where the meaning is worded so as to answer that."""


class Glossary:
    """What one note treats as a term."""

    def __init__(self, note: Note) -> None:
        sentences = [fact.sentence.text for fact in note.facts()]
        labels = filter(None, map(_LABEL.fullmatch, sentences))
        self._text = " ".join(sentences)
        self._stemmed = [_stemmed(text) for text in sentences]
        self._headings = [_stemmed(h) for h in {h for each in note.passages for h in each.headings}]
        self._labels = Counter(label["term"].casefold() for label in labels)

    def definition_in(self, sentence: Sentence) -> Definition | None:
        """`Osmosis is the movement of water…`, or `Osmosis: the movement of water…`."""
        label = _LABEL.fullmatch(sentence.text)
        if not label:
            return self._statement(sentence.text, is_marked=_opens_in_bold(sentence))
        term, meaning = label["term"], label["meaning"].rstrip(".")
        # "Amplitude: The amplitude is the…" says its label again.
        if (statement := self._statement(meaning, is_marked=True)) and has_phrase(
            term, statement.term
        ):
            return statement
        # A label that heads several lines of one note is a field, like "Test:", and not a term.
        if self._labels[term.casefold()] > 1 or not is_term(term):
            return None
        return Definition(term, meaning) if _opens_in_bold(sentence) or self._recurs(term) else None

    def key_term_in(self, sentence: Sentence) -> Span | None:
        """A term that the sentence names or, failing that, one in bold that the note uses again."""
        text = sentence.text
        label = _LABEL.fullmatch(text)
        named = [Span(*found.span("term")) for found in _NAMING.finditer(text)]
        bold = [
            span
            for mark in sentence.marks
            if mark.style is Style.STRONG and not (label and mark.span.start == 0)
            if self._recurs((span := _bare(mark.span, text)).of(text))
        ]
        return next((span for span in named + bold if is_term(span.of(text))), None)

    def _statement(self, text: str, *, is_marked: bool) -> Definition | None:
        found = _STATEMENT.fullmatch(text)
        if not found or not is_term(term := found["term"]):
            return None
        article, meaning = (found["article"] or "").lower(), found["meaning"].rstrip(".")
        if found["verb"] in {"is", "are"}:
            # "The result is a mess" and "Methane is a gas" only have the shape of a definition.
            is_general = self._is_in_a_heading(term) if article == "the " else self._recurs(term)
            if not ((is_marked or is_general) and _NARROWING.search(meaning)):
                return None
        verb = "are" if found["verb"].startswith(("are", "refer ")) else "is"
        return Definition(term, meaning, f"What {verb} {article}{self._mid_sentence(term)}?")

    def _recurs(self, term: str) -> bool:
        """Bold is also for stress. A term has an abbreviation or a heading, or comes up again."""
        names = wordings(term)
        uses = sum(_stemmed(names[-1]) in sentence for sentence in self._stemmed)
        return len(names) > 2 or uses > 1 or self._is_in_a_heading(names[-1])

    def _is_in_a_heading(self, term: str) -> bool:
        return any(_stemmed(term) in heading for heading in self._headings)

    def _mid_sentence(self, term: str) -> str:
        """Without its capital, if the note also writes it so."""
        lowered = term[0].lower() + term[1:]
        return lowered if lowered in self._text else term


class Glossaries:
    """One run's glossaries, each worked out once."""

    def __init__(self) -> None:
        self._by_digest: dict[str, Glossary] = {}

    def of(self, note: Note) -> Glossary:
        if note.digest not in self._by_digest:
            self._by_digest[note.digest] = Glossary(note)
        return self._by_digest[note.digest]


def named_in(sentence: Sentence) -> list[str]:
    """What the sentence says that something is called."""
    return [found["term"] for found in _NAMING.finditer(sentence.text)]


def is_term(text: str) -> bool:
    """Whether it reads as the name of a thing: short, and free of grammar."""
    name = wordings(text)[:2][-1]
    found = words(name)
    return (
        re.fullmatch(_NAME, text) is not None
        and 0 < len(found) <= _LONGEST_TERM
        and len(name) > 1
        and all(word == "of" or word not in FUNCTION_WORDS | NEGATIONS for word in found)
        and not found[-1].endswith("lly")
        and "of" not in (found[0], found[-1])
        and stem(content_words(name)[-1]) not in _SIGNPOSTS
        and stem(found[0]) not in _SIGNPOSTS
    )


def _stemmed(text: str) -> str:
    return f" {' '.join(stems(text))} "


def _opens_in_bold(sentence: Sentence) -> bool:
    return any(m.style is Style.STRONG and m.span.start <= len("The ") for m in sentence.marks)


def _bare(span: Span, text: str) -> Span:
    """Without the punctuation that students leave inside their bold."""
    return Span(span.start, span.start + len(span.of(text).rstrip(" .,:;!"))).trimmed(text)
