"""The terms that a note defines, told by the shape of its sentences."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from weakref import WeakKeyDictionary

from recite.grounding.grammar import is_word
from recite.grounding.spoilers import wordings
from recite.grounding.terms import content_words, has_phrase, stem, stems, terms, words
from recite.grounding.tongues import language_of
from recite.grounding.vocabulary import FUNCTION_WORDS, NEGATIONS
from recite.notes.document import Sentence, Span, Style
from recite.notes.note import Note

NAME = r"(?:[^\W\d_]|\d+-?[^\W\d_])[\w'’/+* -]{0,45}?(?: ?\([^()]{1,40}\))?"
LABEL = re.compile(rf"(?P<term>{NAME})(?: ?: | [-–—] )(?P<meaning>\S.*)")

FILLER = re.compile(
    r"^(?:(?:In general|Generally|Typically|Usually|Basically|Essentially|Formally|Informally|"
    r"Simply put|In short|By definition|However|Also|Additionally|Finally|Furthermore|Moreover|"
    r"Intuitively|In fact|In addition|In practice|On the other hand|In contrast), "
    r"|(?:Note|Recall|Remember) that )"
)

_LONGEST_TERM = 4
_STATEMENT = re.compile(
    rf"(?P<article>[Aa]n? |[Tt]he |Eine? |Der |Die |Das )?(?P<term>{NAME}) "
    r"(?P<verb>(?:is|are|can be) defined as|refers? to|means(?! that)|(?:is|are|was|were|describes|denotes)(?= (?:an?|the) )|"
    r"is(?= when )|"
    r"are(?= (?:[\w-]+ ){0,2}\w+s (?:that|which|with|of|where) )|"
    r"(?:ist|bezeichnet)(?= (?:eine?|der|die|das) )) "
    r"(?P<meaning>\S.*)"
)
NAMING = re.compile(
    r"\b(?:called|known as|termed|referred to as|hei(?:ß|ss)(?:t|en)|nennt man) "
    r"(?:an? |the |its |eine?n? )?[“„\"']?"
    rf"(?P<term>{NAME})[”“\"']?"
    r"(?=[.,;:](?: |$)|$| (?:and|or|which|that|because|if|when|in|to|is|are)\b)"
)
# A definition names a kind, and then narrows it.
_NARROWING = re.compile(
    r"\w,? (?:that|which|whose|who|where|when|of|with|for|in|to|between|\w+(?:ed|ing)"
    r"|der|die|das|von|mit|zur?|für) "
)
# Labels that say what kind of line follows, in any subject, instead of naming a thing.
_SIGNPOSTS = set(
    terms(
        """
        notice working note example answer ans question solution problem exercise step hint tip warning caution
        summary idea goal aim purpose reason result conclusion observation method procedure proof
        definition theorem lemma equation formula advantage disadvantage pro con benefit drawback
        issue case option part important remember recall todo source reference figure table use
        explanation description intuition approach attempt input output first second third last
        next main key good bad best worst only following thing way point difference apparatus
        precaution diagram tldr nb eg aside setup claim corollary assumption motivation overview
        lecture week homework reading date caveat takeaway trick
        beispiel bsp hinweis achtung merke aufgabe lösung antwort frage
        """
    )
)


class Form(Enum):
    STATEMENT = auto()
    """`Osmosis is the movement of water…`"""
    LABEL = auto()
    """`Osmosis: the movement of water…`"""
    NAMING = auto()
    """`The movement of water… is called osmosis`"""


@dataclass(frozen=True)
class Definition:
    form: Form
    term: str
    meaning: str
    article: str = ""
    """What stood before the term, in lower case and with its space."""
    verb: str = "is"


class Glossary:
    """What one note treats as a term."""

    def __init__(self, note: Note) -> None:
        self._sentences = [each for passage in note.passages for each in passage.sentences]
        self._prose = [(p.headings, each) for p in note.passages for each in p.prose]
        texts = [each.text for each in self._sentences]
        headings = {heading for passage in note.passages for heading in passage.headings}
        self.text = " ".join(texts)
        self.language = language_of(self.text)
        self._stemmed = _stemmed(" 0 ".join(texts))
        self._headings = _stemmed(" 0 ".join([*headings, note.path.rpartition("/")[2]]))
        labels = filter(None, map(LABEL.fullmatch, texts))
        self._labels = Counter(label["term"].casefold() for label in labels)

    def terms_beside(self, term: str, headings: tuple[str, ...]) -> list[str]:
        """The others that are defined under these headings, the nearest to this one first."""
        section = self._sections.get(headings, {})
        places = {each: place for place, each in enumerate(section)}
        if (own := _stemmed(term)) not in section:
            return []
        order = sorted(section, key=lambda each: abs(places[each] - places[own]))
        return [section[each] for each in order[1:]]

    def definition_in(self, sentence: Sentence) -> Definition | None:
        label = LABEL.fullmatch(sentence.text)
        if not label:
            text = FILLER.sub("", sentence.text)
            skipped = len(sentence.text) - len(text)
            return self._statement(text, is_marked=opens_in_bold(sentence, skipped))
        term, meaning = label["term"], label["meaning"].rstrip(".")
        # "Amplitude: The amplitude is the…" says its label again.
        if (statement := self._statement(meaning, is_marked=True)) and (
            has_phrase(term, statement.term) or not is_term(term)
        ):
            return statement
        if self.is_field(term) or not is_term(term):
            return None
        is_listed = len(self._labels) > 2
        is_known = opens_in_bold(sentence) or is_listed or self.recurs(term)
        return Definition(Form.LABEL, term, meaning) if is_known else None

    def is_field(self, label: str) -> bool:
        """A label that heads several lines of one note, like "Symptoms", names no one thing."""
        return self._labels[label.casefold()] > 1

    def is_key_term(self, text: str) -> bool:
        """Whether it is a heading, a label or bold somewhere, so that the note is about it."""
        return is_term(text) and (self._is_in_a_heading(text) or _stemmed(text) in self._marked)

    def has_key_term(self, text: str) -> bool:
        """Of two words or more, or an abbreviation. One common word could be about anything."""
        said = text.split()
        runs = (" ".join(said[at : at + n]) for n in (2, 3) for at in range(len(said) - n + 1))
        return any(map(self.is_key_term, [*runs, *(word for word in said if word.isupper())]))

    def recurs(self, term: str) -> bool:
        """Bold is also for stress. A term has an abbreviation or a heading, or comes up again."""
        names = wordings(term)
        uses = self._stemmed.count(_stemmed(names[-1]))
        return len(names) > 2 or uses > 1 or self._is_in_a_heading(names[-1])

    def mid_sentence(self, text: str) -> str:
        """Without capitals that it has only for coming first, or for being a title."""
        first = next(iter(text.split()), "")
        if text.istitle() and f" {text.lower()}" in self.text:
            return text.lower()
        if first in {"A", "An", "The"}:
            return text[0].lower() + text[1:]
        if not first.istitle() or re.match(r"\S+ [A-Z][a-z]", text):
            return text
        is_proper = (
            "'s" in first or "’s" in first or re.search(rf"[a-z,] {re.escape(first)}\b", self.text)
        )
        is_common = f" {first.lower()}" in self.text or first.lower() in FUNCTION_WORDS
        return (
            text[0].lower() + text[1:] if is_common or (not is_proper and is_word(first)) else text
        )

    @cached_property
    def _sections(self) -> dict[tuple[str, ...], dict[str, str]]:
        """Under each heading, its terms by their stems."""
        sections: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for headings, sentence in self._prose:
            definition = self.definition_in(sentence)
            for term in filter(is_term, [definition.term] if definition else named_in(sentence)):
                sections[headings].setdefault(_stemmed(term), term)
        return sections

    @cached_property
    def _marked(self) -> set[str]:
        bold = (span.of(each.text) for each in self._sentences for span in bold_in(each))
        return {_stemmed(name) for term in (*bold, *self._labels) for name in wordings(term)}

    def _statement(self, text: str, *, is_marked: bool) -> Definition | None:
        found = _STATEMENT.fullmatch(text)
        if not found or not is_term(term := found["term"]):
            return None
        article, meaning = (found["article"] or "").lower(), found["meaning"].rstrip(".")
        if (verb := found["verb"]) in {"was", "were", "describes"} and not is_marked:
            return None
        if verb in {"is", "are", "ist", "means"}:
            # "The result is a mess" and "Methane is a gas" only have the shape of a definition.
            is_general = self.is_key_term(term) if article == "the " else self.recurs(term)
            if not ((is_marked or is_general) and _NARROWING.search(meaning)):
                return None
        if verb not in {"was", "were"}:
            verb = "are" if verb.startswith(("are", "refer ")) else "is"
        return Definition(Form.STATEMENT, term, meaning, article, verb)

    def _is_in_a_heading(self, term: str) -> bool:
        return _stemmed(term) in self._headings


_GLOSSARIES: WeakKeyDictionary[Note, Glossary] = WeakKeyDictionary()


def glossary_of(note: Note) -> Glossary:
    """Worked out once, and kept for as long as the note is."""
    if note not in _GLOSSARIES:
        _GLOSSARIES[note] = Glossary(note)
    return _GLOSSARIES[note]


def named_in(sentence: Sentence) -> list[str]:
    """What the sentence says that something is called."""
    return [found["term"] for found in NAMING.finditer(sentence.text)]


def is_term(text: str) -> bool:
    """Whether it reads as the name of a thing: short, and free of grammar."""
    name = wordings(text)[:2][-1]
    found = words(name)
    return (
        re.fullmatch(NAME, text) is not None
        and 0 < len(found) <= _LONGEST_TERM
        and len(name) > 1
        and all(word == "of" or word not in FUNCTION_WORDS | NEGATIONS for word in found)
        and not found[-1].endswith("lly")
        and "of" not in (found[0], found[-1])
        and not is_signpost(name)
    )


def is_signpost(label: str) -> bool:
    """Like "Example 2" or "Main idea", but not "Golgi apparatus" or "Central limit theorem"."""
    named = [stem(word) for word in content_words(label) if word.isalpha() and word[1:]]
    return all(each in _SIGNPOSTS for each in named) or (
        named[0] in _SIGNPOSTS and (" of " in label or len(named) == 1)
    )


def bold_in(sentence: Sentence) -> list[Span]:
    """Without the punctuation that students leave inside their bold."""
    text, spans = sentence.text, (m.span for m in sentence.marks if m.style is Style.STRONG)
    bare = (Span(s.start, s.start + len(s.of(text).rstrip(" .,:;!"))).trimmed(text) for s in spans)
    return [span for span in bare if span.start < span.end]


def opens_in_bold(sentence: Sentence, after: int = 0) -> bool:
    return any(0 <= span.start - after <= len("The ") for span in bold_in(sentence))


def _stemmed(text: str) -> str:
    return f" {' '.join(stems(text))} "
