"""Which questions a student has asked for."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from recite.core.errors import RequestError
from recite.core.note import Note
from recite.core.question import Difficulty, Draft, QuestionType
from recite.notes.text.terms import content_words, has_run, stems
from recite.search.search import Search
from recite.storage.catalogue import NoteRecord

_LONGEST_TERM_WORDS = 4
_TOPICS_NAMED = 15
_NOTES_SEARCHED_FOR_NAMES = 200


_DIFFICULTIES = {
    QuestionType.MULTIPLE_CHOICE: [Difficulty.EASY],
    QuestionType.TRUE_FALSE: [Difficulty.EASY],
    QuestionType.GAP: [Difficulty.MEDIUM],
    QuestionType.SHORT_ANSWER: [Difficulty.MEDIUM, Difficulty.HARD],
    QuestionType.EXPLAIN: [Difficulty.HARD],
    QuestionType.LIST: [Difficulty.HARD],
    QuestionType.CODE_OUTPUT: [Difficulty.MEDIUM],
    QuestionType.CODE_CHALLENGE: [Difficulty.HARD],
}


@dataclass(frozen=True)
class WriteRequest:
    """Which questions to write. A field left as None allows any value."""

    subject: str | None = None
    topic: str | None = None
    type: QuestionType | None = None
    difficulty: Difficulty | None = None
    topic_passages: frozenset[str] = frozenset()
    """The keys of the passages of the mastery map's topic of that name, if there is one."""

    def __post_init__(self) -> None:
        if self.type and self.difficulty and self.difficulty not in _DIFFICULTIES[self.type]:
            raise RequestError(
                f"No {self.type} question is {self.difficulty}.",
                f"Ask for {' or '.join(_DIFFICULTIES[self.type])} ones, or name no difficulty.",
            )

    def allows(self, form: Draft) -> bool:
        is_of_type = self.type in (None, form.type)
        return is_of_type and self.difficulty in (None, _difficulty_of(form))

    def allows_code(self, kind: QuestionType) -> bool:
        return self.type in (None, kind) and self.difficulty in (None, *_DIFFICULTIES[kind])

    def passages(self, search: Search) -> set[str] | None:
        """The keys of the passages that it covers, or None for all."""
        if self.subject is None and self.topic is None:
            return None
        records = [each for each in search.catalogue.records() if each.digest]
        if self.subject is not None:
            records = search.of_subject(self.subject, records)
        if self.topic is None:
            return search.catalogue.keys_of(records)
        if keys := set(self.topic_passages) or _passages_on(self.topic, records, search):
            return keys
        raise _no_such_topic(self.topic, records, search)


def _difficulty_of(form: Draft) -> Difficulty:
    key, asked = len(content_words(form.answer)), len(content_words(form.text))
    is_long = key > min(asked, _LONGEST_TERM_WORDS)
    return _DIFFICULTIES[form.type][-1 if is_long else 0]


def _passages_on(topic: str, records: Sequence[NoteRecord], search: Search) -> set[str]:
    """The keys of the passages that have the topic in a heading, or in their note's name."""
    wanted = stems(topic)
    named = {each for each in records if has_run(stems(_name(each)), wanted)}
    keys = search.catalogue.keys_of(named)
    # Headings are indexed with their passages, which spares reading every note.
    mentions = set(search.table.by_keyword(topic, len(search.table) + 1) if wanted else [])
    likely = [e for e in records if not search.catalogue.keys_of([e]).isdisjoint(mentions)]
    for note in _read(likely, search):
        keys |= {each.key for each in note.passages if has_run(stems(each.heading_path), wanted)}
    return keys


def _no_such_topic(topic: str, records: Sequence[NoteRecord], search: Search) -> RequestError:
    notes = _read(records[:_NOTES_SEARCHED_FOR_NAMES], search)
    headings = (name for note in notes for each in note.passages for name in each.headings)
    known = list(dict.fromkeys([*(PurePosixPath(each.path).stem for each in records), *headings]))
    nearest = difflib.get_close_matches(topic, known, n=_TOPICS_NAMED, cutoff=0)
    which = "The nearest topics" if len(known) > len(nearest) else "Your topics"
    return RequestError(
        f"No heading or note is called {topic}.",
        f"{which} are: {', '.join(nearest) or 'none yet'}.",
    )


def _name(record: NoteRecord) -> str:
    return str(PurePosixPath(record.path).with_suffix("")).replace("-", " ")


def _read(records: Sequence[NoteRecord], search: Search) -> Iterator[Note]:
    return filter(None, (search.loader.try_read(each.folder, each.path) for each in records))
