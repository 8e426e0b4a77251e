"""The terms that a note defines, told by the shape of its sentences."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from recite.core.caches import until_idle
from recite.core.document import Sentence
from recite.core.note import Fact, Note
from recite.notes.text.grammar import is_thing, is_word
from recite.notes.text.language import language_of
from recite.notes.text.naming import (
    LABEL,
    NAME,
    bold_in,
    is_term,
    named_in,
    opens_in_bold,
    without_filler,
)
from recite.notes.text.spoilers import wordings
from recite.notes.text.terms import has_phrase, stems

_STATEMENT = re.compile(
    rf"(?P<article>(?:[Aa]n?|[Tt]he|Eine?|Der|Die|Das) )?(?P<term>{NAME}) "
    r"(?:(?P<defines>(?:is|are|can be) defined as|refers? to|denotes|bezeichnet|is(?= when ))"
    r"|(?P<verb>is|are|was|were|ist|describes|means(?! that))) (?P<meaning>\S.*)"
)
_OPENS_WITH_A_KIND = re.compile(
    r"(?:an?|the|eine?|der|die|das) "
    r"|(?!(?:for|in|on|like|used) )(?:[\w-]+ ){0,2}\w+s (?:that|which|with|of|where) "
)
# A definition names a kind, and then narrows it.
_NARROWING = re.compile(
    r"\w,? (?:that|which|whose|who|where|when|of|with|for|in|to|between|\w+(?:ed|ing)"
    r"|der|die|das|von|mit|zur?|für) "
)

_Section = tuple[str, ...]


class DefinitionForm(Enum):
    """How a definition is put."""

    STATEMENT = auto()
    """`Osmosis is the movement of water…`"""
    LABEL = auto()
    """`Osmosis: the movement of water…`"""
    NAMING = auto()
    """`The movement of water… is called osmosis`"""


@dataclass(frozen=True)
class Definition:
    """A term and its meaning, as one sentence gives them."""

    form: DefinitionForm
    term: str
    meaning: str
    article: str = ""
    """What stood before the term, in lower case and with its space."""
    verb: str = "is"


class Glossary:
    """What one note treats as a term."""

    def __init__(self, note: Note) -> None:
        self._passages = note.passages
        texts = [each.text for passage in note.passages for each in passage.sentences]
        headings = {heading for passage in note.passages for heading in passage.headings}
        self.text = " ".join(texts)
        self.language = language_of(" ".join([*sorted(headings), self.text]))
        self._stemmed = "|".join(map(_stemmed, texts))
        self._titles = "|".join(map(_stemmed, [*headings, note.path.rpartition("/")[2]]))
        labels = filter(None, map(LABEL.fullmatch, texts))
        self._labels = Counter(label["term"].casefold() for label in labels)

    def definition_in(self, sentence: Sentence) -> Definition | None:
        label = LABEL.fullmatch(sentence.text)
        if not label:
            return self._statement(without_filler(sentence.text), is_marked=opens_in_bold(sentence))
        term, meaning = label["term"], label["meaning"].rstrip(".")
        # "Amplitude: The amplitude is the…" says its label again.
        statement = self._statement(meaning, is_marked=True)
        if statement and (has_phrase(term, statement.term) or not is_term(term)):
            return statement
        is_known = opens_in_bold(sentence) or len(self._labels) > 2 or self.recurs(term)
        if is_known and is_term(term, is_bold=opens_in_bold(sentence)) and not self.is_field(term):
            return Definition(DefinitionForm.LABEL, term, meaning)
        return None

    def terms_beside(self, term: str, fact: Fact) -> list[str]:
        """The others that are defined in the same list or section, the nearest first."""
        section = self._sections.get(fact.passage.lines_over(fact.sentence), {})
        places = {each: place for place, each in enumerate(section)}
        if (own := _stemmed(term)) not in section:
            return []
        order = sorted(section, key=lambda each: abs(places[each] - places[own]))
        return [section[each] for each in order[1:]]

    def is_field(self, label: str) -> bool:
        """A label that heads several lines of one note, like "Symptoms", names no one thing."""
        return self._labels[label.casefold()] > 1

    def has_one_value(self, label: str, fact: Fact) -> bool:
        """Whether no other line under the same heading has this label."""
        section = fact.passage.lines_over(fact.sentence)
        lines = (
            each.text
            for passage in self._passages
            if passage.headings == fact.passage.headings
            for each in passage.prose
            if passage.lines_over(each) == section
        )
        return sum(line.startswith(label) for line in lines) <= 1

    def is_key_term(self, text: str) -> bool:
        """Whether it is in a heading, or a label or bold somewhere, so the note is about it."""
        return is_term(text) and (self.is_in_a_title(text) or _stemmed(text) in self._marked)

    def is_in_a_title(self, text: str) -> bool:
        return _stemmed(text) in self._titles

    def has_key_term(self, text: str) -> bool:
        """Of two words or more, or an abbreviation. One common word could be about anything."""
        said = text.split()
        runs = (" ".join(said[at : at + n]) for n in (2, 3) for at in range(len(said) - n + 1))
        return any(map(self.is_key_term, [*runs, *filter(str.isupper, said)]))

    def recurs(self, term: str) -> bool:
        """Bold is also for stress. A term has an abbreviation or a heading, or comes up again."""
        names = wordings(term)
        stemmed = _stemmed(names[-1])
        return len(names) > 2 or self._stemmed.count(stemmed) > 1 or stemmed in self._titles

    def mid_sentence(self, text: str) -> str:
        """Without capitals that it has only for coming first, or for being a title."""
        if text.istitle() and f" {text.lower()}" in self.text:
            return text.lower()
        first = text.partition(" ")[0]
        is_part_of_a_name = re.match(r"\S+ [A-Z][a-z]", text) and first not in {"A", "An", "The"}
        if first.istitle() and not is_part_of_a_name and self._is_common(first):
            return text[0].lower() + text[1:]
        return text

    def _is_common(self, word: str) -> bool:
        is_a_name = re.search(rf"[a-z,] {re.escape(word)}\b", self.text) or not is_word(word)
        return (
            word in {"A", "An", "The", "Two"} or f" {word.lower()} " in self.text or not is_a_name
        )

    @cached_property
    def _sections(self) -> dict[_Section, dict[str, str]]:
        """The terms of each, by their stems."""
        sections: dict[_Section, dict[str, str]] = defaultdict(dict)
        for passage in self._passages:
            for sentence in passage.prose:
                found = self.definition_in(sentence)
                for term in [found.term] if found else filter(is_term, named_in(sentence)):
                    sections[passage.lines_over(sentence)].setdefault(_stemmed(term), term)
        return sections

    @cached_property
    def _marked(self) -> set[str]:
        sentences = (each for passage in self._passages for each in passage.sentences)
        bold = (span.of(each.text) for each in sentences for span in bold_in(each))
        return {_stemmed(name) for term in (*bold, *self._labels) for name in wordings(term)}

    def _statement(self, text: str, *, is_marked: bool) -> Definition | None:
        found = _STATEMENT.fullmatch(text)
        if not found or not is_term(found["term"]):
            return None
        verb = found["defines"] or found["verb"]
        if verb not in {"was", "were"}:
            verb = "are" if verb.startswith(("are", "refer ")) else "is"
        article, meaning = (found["article"] or "").lower(), found["meaning"].rstrip(".:")
        definition = Definition(DefinitionForm.STATEMENT, found["term"], meaning, article, verb)
        return definition if found["defines"] or self._defines(definition, is_marked) else None

    def _defines(self, statement: Definition, is_marked: bool) -> bool:
        """Some only have the shape: "The result is a mess", and "Methane is a gas"."""
        term, meaning = statement.term, statement.meaning
        if not _OPENS_WITH_A_KIND.match(meaning):
            return is_marked and is_thing(meaning)
        if statement.article in {"a ", "an "} and " " in term and statement.verb == "is":
            return True
        if statement.verb in {"was", "were"}:
            is_general = False
        else:
            is_general = (
                self.is_key_term(term) if statement.article == "the " else self.recurs(term)
            )
        return (is_marked or is_general) and _NARROWING.search(meaning) is not None


_GLOSSARIES: WeakKeyDictionary[Note, Glossary] = WeakKeyDictionary()


def glossary_of(note: Note) -> Glossary:
    """Worked out once, and kept for as long as the note is."""
    if note not in _GLOSSARIES:
        _GLOSSARIES[note] = Glossary(note)
    return _GLOSSARIES[note]


@until_idle
@lru_cache(maxsize=5000)
def _stemmed(text: str) -> str:
    return f" {' '.join(stems(text))} "
