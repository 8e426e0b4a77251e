"""The writer that uses a language model.

The answer comes first: the note's structure gives the fact and the key, and the model only words
the question. It writes neither a key nor a quote, so it cannot invent one.
"""

import re
import textwrap
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from recite.config import Config
from recite.grounding.language import is_english
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import content_words
from recite.models.calls import Purpose
from recite.models.language import LanguageModel, schema_of
from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.checks import Judge, Reason
from recite.questions.examinable import Examinable, Shape, examinable_in
from recite.questions.gate import Gate
from recite.questions.writers import builtin, prompts
from recite.questions.writers.faithfulness import first_flaw
from recite.questions.writers.purposes import purposes_in
from recite.store.bank import Draft, QuestionType
from recite.store.ledger import LedgerEntry

_TRIES = 3
_STARTS = ("What is the name for ", "Which ")
_WHY_OR_HOW = re.compile(r"(?:explain )?(why|how)\b", re.IGNORECASE)
_LONGEST_TOPIC = 60
_ANSWER = {"type": "string", "minLength": 1, "maxLength": 80}
# The other shapes come as questions already, or pass the gate only as they were cut.
_WORDED = {Shape.DEFINITION, Shape.CAUSE, Shape.NUMBER, Shape.CONTRAST, Shape.TERM}
# Other words can mend these reasons, and no others.
_COMPLAINTS: dict[str | None, str] = {
    Reason.GIVES_AWAY_ANSWER: "It gave the answer away. Use none of the answer's words.",
    Reason.NOT_SELF_CONTAINED: "It was unclear without the notes. Name what it is about.",
    Reason.NOT_ANSWERABLE: "The fact did not answer it. Use the fact's own words.",
    Reason.WRONG_ANSWER_KEY: "It had another answer. Ask for exactly the answer given.",
}


@dataclass(frozen=True)
class ModelWriter:
    model: LanguageModel
    config: Callable[[], Config]
    give_way: Callable[[], bool]

    @property
    def name(self) -> str:
        return self.model.name

    def facts(self, note: Note, passage: Passage) -> list[Examinable]:
        found = examinable_in(note, passage)
        taken = {sentence for each in found for sentence in each.fact.sentences}
        return found + [e for e in purposes_in(note, passage) if e.fact.sentence not in taken]

    def forms(self, found: Examinable) -> list[Draft]:
        """The built-in forms that have a question to word, as the types that they would become."""
        forms = builtin.forms_of(found)
        if not _needs_wording(found) or forms[0].type is QuestionType.TRUE_FALSE:
            return []
        return [
            replace(form, source=self.name, type=_worded_type(form))
            for form in forms
            if form.type is not QuestionType.TRUE_FALSE
        ]

    def attempt(
        self, found: Examinable, forms: Sequence[Draft], gate: Gate, judge: Judge | None
    ) -> list[LedgerEntry]:
        entries: list[LedgerEntry] = []
        rejected: dict[str, str] = {}
        while len(rejected) < _TRIES:
            worded = self._word(found, forms[0], list(rejected.values()))
            complaint: str | None
            if flaw := first_flaw(found, worded.text):
                entries.append(_turn_away(worded, flaw.check, flaw.reason, gate))
                complaint = flaw.complaint
            else:
                entries += _admit(worded, forms, gate, judge)
                complaint = _COMPLAINTS.get(entries[-1].reason)
            # A model that repeats itself when told what is wrong will go on doing so.
            if not complaint or worded.text in rejected:
                break
            rejected[worded.text] = complaint
        return entries

    def read(self, passage: Passage, question: str) -> str:
        """Answer a question from its whole passage, without having seen the key."""
        body = " ".join(sentence.text for sentence in passage.sentences)
        messages = prompts.reading(_topic(passage.headings), body, question)
        reply = self.model.ask(messages, schema_of(answer=_ANSWER), Purpose.READING, self.give_way)
        return str(reply.data.get("answer", ""))

    def _word(self, found: Examinable, form: Draft, complaints: Sequence[str]) -> Draft:
        note, task = form.fact.note, _task(form)
        profile = self.config().subject(note.folder.subject_of(note.path)).profile
        opening = task.opening or _starts(found, profile)[len(complaints)]
        # Without the pattern, a small model rambles on inside the string.
        question = {"type": "string", "pattern": rf'^{opening}[^"?？{{}}\\]{{8,220}}[?？]$'}
        started = time.monotonic()
        messages = prompts.writing(task, profile, complaints)
        reply = self.model.ask(messages, schema_of(q=question), Purpose.WRITING, self.give_way)
        if not isinstance(text := reply.data.get("q"), str):
            raise self.model.unusable("did not have the form asked for", reply.text)
        seconds = time.monotonic() - started
        return replace(form, text=" ".join(text.split()), tokens=reply.tokens, seconds=seconds)


def _needs_wording(found: Examinable) -> bool:
    """Nothing is gained by rewording a question as plain as "What is a tariff?"."""
    if found.shape not in _WORDED or found.type is QuestionType.LIST:
        return False
    if gives_away(found.question, found.key):  # so would any faithful wording
        return False
    if found.type is QuestionType.EXPLAIN:
        return _WHY_OR_HOW.match(found.question) is not None
    is_short = len(content_words(found.key)) < len(content_words(found.question))
    asks_for_a_term = found.shape is Shape.DEFINITION and is_short
    return found.type is not QuestionType.SHORT_ANSWER or asks_for_a_term


def _worded_type(form: Draft) -> QuestionType:
    return QuestionType.SHORT_ANSWER if form.type is QuestionType.GAP else form.type


def _task(form: Draft) -> prompts.Task:
    fact = form.fact
    topic = _topic(fact.passage.lines_over(fact.sentence))
    asks = _WHY_OR_HOW.match(form.text) if form.type is QuestionType.EXPLAIN else None
    opening = asks[1].capitalize() if asks else ""
    return prompts.Task(topic, fact.text, form.answer, opening)


def _starts(found: Examinable, profile: str) -> tuple[str, ...]:
    """The words that each try must start with.

    Left to itself, a small model asks about the heading or the key, and does so again when told
    not to. It is left free first only where a profile sets the style.
    """
    if not is_english(found.fact.text) or found.shape is Shape.NUMBER:
        return ("",) * _TRIES
    guided = _STARTS if found.shape is Shape.DEFINITION else _STARTS[::-1]
    return ("", *guided) if profile else (*guided, "")


def _topic(headings: Sequence[str]) -> str:
    """A long one is slow to read, and a small model asks about it instead of the fact."""
    both = " › ".join(headings[-2:])
    nearest = both if len(both) <= _LONGEST_TOPIC else headings[-1]
    return textwrap.shorten(nearest, _LONGEST_TOPIC, placeholder="") or nearest[:_LONGEST_TOPIC]


def _admit(
    worded: Draft, forms: Sequence[Draft], gate: Gate, judge: Judge | None
) -> list[LedgerEntry]:
    """If only the choices are at fault, the same words are offered without them."""
    entries = [gate.admit(worded, judge)]
    plain = [each for each in forms if not each.choices]
    if entries[0].reason == Reason.DISTRACTOR_NOT_WRONG and plain:
        entries.append(gate.admit(replace(plain[0], text=worded.text), judge))
    return entries


def _turn_away(worded: Draft, check: str, reason: Reason, gate: Gate) -> LedgerEntry:
    entry = LedgerEntry(
        at=gate.clock(),
        source=worded.source,
        question=worded.text,
        answer=worded.answer,
        citation=worded.fact.citation,
        checks=(check,),
        reason=reason,
        question_id=None,
        type=worded.type,
        tokens=worded.tokens,
        seconds=worded.seconds,
    )
    return gate.ledger.record(entry)
