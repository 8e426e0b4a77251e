"""A subject's main themes and how they connect, in the words of the notes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from recite.core.schemas.topics import Overview, Theme
from recite.study.overview.connections import connections
from recite.study.overview.statements import ThemeText
from recite.study.topics import Extract, Topic, Topics
from recite.study.topics.links import shared_depth
from recite.study.topics.outline import outline_of
from recite.study.topics.parts import MOST_TOPICS, title_of
from recite.study.topics.titles import title_from

_NOTES_READ_TO_A_TOPIC = 6
_TERMS_AS_THEMES = 6

_Divided = dict[str, list[Extract]]


def overview(topics: Topics, subject: str, topic: str | None = None) -> Overview:
    """A theme whose notes hold no sentence to cite is left out."""
    subject = topics.subject_called(subject)
    chosen = None if topic is None else topics.one_called(topic, subject)
    rest = [
        ThemeText.of(name, islice(topics.read(Topic(subject, name)), _NOTES_READ_TO_A_TOPIC))
        for name in topics.grouping(subject).topics
        if not chosen or name != chosen.name
    ]
    if chosen:
        shown = _within(chosen.name, list(islice(topics.read(chosen), MOST_TOPICS)))
    else:
        shown, rest = rest, []
    themes = [
        Theme(m.name, m.summary.fact.text, m.summary.fact.citation) for m in shown if m.summary
    ]
    return Overview(subject, chosen.name if chosen else None, themes, connections(shown, rest))


def _within(name: str, notes: Sequence[Extract]) -> list[ThemeText]:
    """The first way of dividing a topic that gives several themes."""
    whole = ThemeText.of(name, notes)
    for divided in (_by_note(notes), _by_heading(notes)):
        named = [ThemeText.of(title, parts) for title, parts in divided.items() if title]
        if len(named := [each for each in named if each.summary]) > 1:
            largest = sorted(named, key=lambda each: -len(each.statements))[:MOST_TOPICS]
            return [each for each in named if each in largest]
    defining = {title_from(s.defined): s for s in whole.statements if s is not whole.summary}
    terms = (ThemeText(term, [s]) for term, s in defining.items() if term not in ("", name))
    return [whole, *islice(terms, _TERMS_AS_THEMES)]


def _by_note(notes: Sequence[Extract]) -> _Divided:
    divided: _Divided = defaultdict(list)
    for note, passages in notes:
        divided[title_of(note.path, outline_of(note))].append(Extract(note, passages))
    return divided


def _by_heading(notes: Sequence[Extract]) -> _Divided:
    """Under a heading that names nothing, such as "Introduction", the next one down is used."""
    divided: _Divided = defaultdict(list)
    for note, passages in notes:
        depth = shared_depth([each.headings for each in passages])
        for passage in passages:
            titles = map(title_from, (*passage.headings[depth:], *passage.headings[:depth][-1:]))
            divided[next(filter(None, titles), "")].append(Extract(note, [passage]))
    return divided
