"""Putting questions in the bank without a writer."""

from recite.core.question import SUBMITTED, Draft, QuestionType
from recite.questions.rubrics import with_rubric

PATH = "biology/cells.md"
PUMP = "The sodium pump gets its power from a molecule called **ATP**."
ASKED = "Which molecule gives the sodium pump its power?"
METALS = "# Metals\n\nSodium burns with a yellow flame.\n\nCalcium burns with a red flame.\n"


def put(
    parts, path, opening, text, answer, kind=QuestionType.SHORT_ANSWER, items=0, source=SUBMITTED
):
    """Bank a question on the sentence that begins with `opening`, and return its id."""
    note = parts.store.loader.read(parts.store.folders()[0], path)
    fact = next(each for each in note.facts() if each.text.startswith(opening))
    draft = Draft(source, kind, text, answer, note.extended(fact, items))
    return parts.store.bank.add(with_rubric(draft), parts.store.clock())
