"""Questions on a few lines of a note, at once, for a student who wants to be quizzed on them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from recite.core.document import Span, Style
from recite.core.note import Fact
from recite.core.question import BLANK, BUILTIN, Draft, QuestionType
from recite.notes.text.dictionary import everyday_words
from recite.notes.text.language import likeliest_language
from recite.notes.text.naming import bold_in
from recite.notes.text.terms import content_words, fold
from recite.questions.gate import Gate
from recite.storage.bank import Bank

# The gate takes about a second over each, and the student is waiting.
_MOST_GAPS, _MOST_TRIES, _TRIES_IN_A_SENTENCE = 3, 6, 2
_FEWEST_WORDS = 4
_WORD = re.compile(r"\d+(?:[.,]\d+)*(?!\w)|[^\W\d_][\w-]{3,}")


@dataclass(frozen=True)
class LineQuestions:
    """Finds the questions on some lines, and writes them if there are none."""

    gate: Gate
    bank: Bank
    write: Callable[[list[Fact]], None]
    """Gives the built-in writer its turn."""

    def on(self, facts: list[Fact]) -> list[int]:
        """Their ids. Where the writer finds nothing to ask, words are blanked out."""
        self.write(facts)
        if not _banked(facts, self.bank):
            # A gap in a few words, such as a title, tests nothing. So those come last.
            fullest = sorted(facts, key=lambda each: len(content_words(each.text)) < _FEWEST_WORDS)
            drafts = [draft for fact in fullest for draft in _gaps(fact)]
            for draft in drafts[:_MOST_TRIES]:
                has_room = len(_banked(facts, self.bank)) < _MOST_GAPS
                if has_room and not _banked([draft.fact], self.bank):
                    self.gate.admit(draft)
        return _banked(facts, self.bank)


def _banked(facts: Sequence[Fact], bank: Bank) -> list[int]:
    """The active questions of whose own lines these are at least half."""
    wanted = {each.fingerprint for each in facts}
    return [
        question_id
        for note in dict.fromkeys(each.note for each in facts)
        for question_id, _, fingerprint in bank.active_by_note(note.folder).get(note.path, ())
        if 2 * len(wanted.intersection(fingerprint.split())) >= len(fingerprint.split())
    ]


def _gaps(fact: Fact) -> Iterator[Draft]:
    """The sentence without what is in bold, and then without its rarest words."""
    sentence, text = fact.sentence, fact.text
    spoken = everyday_words(likeliest_language(fact.passage.text))
    fixed = [m.span for m in sentence.marks if m.style in {Style.MATHS, Style.CODE, Style.COLUMN}]
    found = (Span(*each.span()) for each in _WORD.finditer(text) if content_words(each[0]))
    rarest = sorted(found, key=lambda span: spoken.get(fold(span.of(text)), 0))
    spans = [
        span
        for span in dict.fromkeys([*bold_in(sentence), *rarest])
        if fold(text).count(fold(span.of(text))) == 1 and not any(map(span.overlaps, fixed))
    ]
    for span in spans[:_TRIES_IN_A_SENTENCE]:
        gapped = f"{text[: span.start]}{BLANK}{text[span.end :]}"
        question = f"{fact.setting.rstrip(':')}: {gapped}" if fact.setting else gapped
        yield Draft(BUILTIN, QuestionType.GAP, question, span.of(text), fact)
