"""Following a question when its note's `10^3` comes to read `10³`, which changes no fact."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from recite.notes.note import Fact
from recite.notes.readers.powers import raised
from recite.store.bank import Question

_AFTER_A_CARET = re.compile(r"\^([-−–+]?\d++(?:[-−–+](?!\w))?|[-−–+]|o|st|nd|rd|th)")


def with_powers_raised(
    question: Question, leads: Iterable[Fact]
) -> Iterator[tuple[Fact, Question]]:
    """Each fact that differs from the question's only so, and the question in that notation."""
    if "^" not in question.sentence:
        return
    rewritten = replace(
        question,
        sentence=_raised(question.sentence),
        text=_raised(question.text),
        answer=_raised(question.answer),
        choices=tuple(map(_raised, question.choices)),
        points=tuple(map(_raised, question.points)),
        wordings=tuple(map(_raised, question.wordings)),
    )
    for lead in leads:
        fact = lead.note.extended(lead, question.fingerprint.count(" "))
        if fact.text == rewritten.sentence:
            yield fact, rewritten


def _raised(text: str) -> str:
    return _AFTER_A_CARET.sub(lambda found: raised(found[1], text[: found.start()]), text)
