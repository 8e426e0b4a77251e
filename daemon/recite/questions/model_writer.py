"""The writer that uses a language model.

The model points at a numbered sentence and never quotes one. Where the note's structure offers
keys for that sentence, the schema allows only those, and the model is left the wording.
"""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from recite.models.language import LanguageModel, schema_of
from recite.notes.document import Sentence
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions import prompts
from recite.questions.definitions import Glossaries, Glossary
from recite.questions.statements import is_statement, leans_on_context
from recite.store.bank import Candidate, QuestionType

_ANSWER = {"type": "string", "minLength": 1, "maxLength": 80}
# Without the pattern, a small model rambles on inside the string.
_QUESTION = {"type": "string", "pattern": r'^[^"?？{}\\]{10,220}[?？]$'}
_LONGEST_TOPIC = 200
_REASON = re.compile(r" because (?:of )?([^,;.]{10,80})\.?$")


@dataclass(frozen=True)
class ModelWriter:
    model: LanguageModel
    give_way: Callable[[], bool]
    _glossaries: Glossaries = field(default_factory=Glossaries)

    @property
    def name(self) -> str:
        return self.model.name

    def is_promising(self, note: Note, passage: Passage) -> bool:
        """A model does far better where the note's structure offers it a key."""
        return any(self._keys_in(note, passage).values())

    def write(self, note: Note, passage: Passage) -> Iterator[Candidate]:
        keys = self._keys_in(note, passage)
        sentences = dict(enumerate([each for each in keys if keys[each]] or keys, 1))
        if not sentences:
            return
        schema = {"anyOf": [_choice(number, keys[each]) for number, each in sentences.items()]}
        messages = prompts.writing(_topic(passage), [each.text for each in sentences.values()])
        started = time.monotonic()
        reply = self.model.ask(messages, schema, self.give_way)
        match reply.data:
            case {"sentence": int(number), "answer": str(answer), "question": str(question)} if (
                number in sentences
            ):
                yield Candidate(
                    self.name,
                    QuestionType.SHORT_ANSWER,
                    " ".join(question.split()),
                    " ".join(answer.split()).rstrip("."),
                    Fact(note, passage, sentences[number]),
                    tokens=reply.tokens,
                    seconds=time.monotonic() - started,
                )
            case _:
                raise self.model.unusable("did not have the form asked for", reply.text)

    def read(self, passage: Passage, question: str) -> str:
        """Answer a question from its whole passage, without having seen the key."""
        body = " ".join(sentence.text for sentence in passage.sentences)
        messages = prompts.reading(_topic(passage), body, question)
        reply = self.model.ask(messages, schema_of(answer=_ANSWER), self.give_way)
        return str(reply.data.get("answer", ""))

    def _keys_in(self, note: Note, passage: Passage) -> dict[Sentence, list[str]]:
        """For each sentence that could be asked about on its own."""
        usable = (s for s in passage.prose if is_statement(s) and not leans_on_context(s.text))
        return {each: _keys(each, self._glossaries.of(note)) for each in usable}


def _keys(sentence: Sentence, glossary: Glossary) -> list[str]:
    """What the sentence defines, names or sets in bold, and any reason that it gives."""
    text, definition, term = (
        sentence.text,
        glossary.definition_in(sentence),
        glossary.key_term_in(sentence),
    )
    keys = [definition.term] if definition else [term.of(text)] if term else []
    return keys + _REASON.findall(text)


def _choice(number: int, keys: list[str]) -> dict[str, Any]:
    answer = {"enum": keys} if keys else _ANSWER
    return schema_of(sentence={"enum": [number]}, answer=answer, question=_QUESTION)


def _topic(passage: Passage) -> str:
    parents = passage.context_of(passage.sentences[0])
    return " › ".join([*passage.headings, *parents])[-_LONGEST_TOPIC:]
