"""A subject's main themes and how they connect, in the words of the notes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from recite.core.citation import Citation
from recite.study.overview.connections import Connection, connections
from recite.study.overview.telling import Matter, PartOfNote
from recite.study.topics import Topic, Topics
from recite.study.topics.outline import outline_of
from recite.study.topics.paths import shared_depth
from recite.study.topics.pieces import MOST_TOPICS, title_of
from recite.study.topics.titles import title_from

_NOTES_READ_TO_A_TOPIC = 6
_TERMS_AS_THEMES = 6

_Divided = dict[str, list[PartOfNote]]


@dataclass(frozen=True)
class Theme:
    name: str
    text: str
    """The cited span without its markup."""
    citation: Citation


@dataclass(frozen=True)
class Overview:
    """The themes of a subject are its topics. Those of a topic are its notes, headings or terms.

    A topic's connections also lead to and from the subject's other topics.
    """

    subject: str
    topic: str | None
    themes: list[Theme]
    connections: list[Connection]


def overview(topics: Topics, subject: str, topic: str | None = None) -> Overview:
    """A theme whose notes hold no sentence to cite is left out."""
    subject = topics.subject_called(subject)
    chosen = None if topic is None else topics.one_called(topic, subject)
    rest = [
        Matter.of(name, islice(topics.read(Topic(subject, name)), _NOTES_READ_TO_A_TOPIC))
        for name in topics.grouping(subject).topics
        if not chosen or name != chosen.name
    ]
    if chosen:
        shown = _within(chosen.name, list(islice(topics.read(chosen), MOST_TOPICS)))
    else:
        shown, rest = rest, []
    themes = [
        Theme(m.name, m.telling.fact.text, m.telling.fact.citation) for m in shown if m.telling
    ]
    return Overview(subject, chosen.name if chosen else None, themes, connections(shown, rest))


def _within(name: str, notes: Sequence[PartOfNote]) -> list[Matter]:
    """The first way of dividing a topic that gives several themes."""
    whole = Matter.of(name, notes)
    for divided in (_by_note(notes), _by_heading(notes)):
        named = [Matter.of(title, parts) for title, parts in divided.items() if title]
        if len(named := [each for each in named if each.telling]) > 1:
            largest = sorted(named, key=lambda each: -len(each.statements))[:MOST_TOPICS]
            return [each for each in named if each in largest]
    defining = {s.defined: s for s in whole.statements if s.defined and s is not whole.telling}
    terms = islice(defining.items(), _TERMS_AS_THEMES)
    return [whole, *(Matter(term[0].upper() + term[1:], [s]) for term, s in terms)]


def _by_note(notes: Sequence[PartOfNote]) -> _Divided:
    divided: _Divided = defaultdict(list)
    for note, passages in notes:
        divided[title_of(note.path, outline_of(note))].append((note, passages))
    return divided


def _by_heading(notes: Sequence[PartOfNote]) -> _Divided:
    """Under a heading that names nothing, such as "Introduction", the next one down is used."""
    divided: _Divided = defaultdict(list)
    for note, passages in notes:
        depth = shared_depth([each.headings for each in passages])
        for passage in passages:
            titles = map(title_from, (*passage.headings[depth:], *passage.headings[:depth][-1:]))
            divided[next(filter(None, titles), "")].append((note, [passage]))
    return divided
