"""A note with a question of each kind on it, banked without a writer or the gate."""

from dataclasses import replace

from recite.core.question import SUBMITTED, Draft, QuestionType
from recite.questions.rubrics import rubric_of, with_rubric
from tests.support import write

NOTE = """\
# Blood

Blood carries three things:

- platelets
- erythrocytes
- leukocytes

The spleen filters the blood.

Cardiac output is $Q = \\frac{V}{t}$.
"""
ITEMS = ("platelets", "erythrocytes", "leukocytes")
LINES = (5, 6, 7)
ORGANS = ("spleen", "liver", "kidney", "heart")


class Blood:
    """Each method banks a question, and gives its id."""

    def __init__(self, parts, notes):
        write(notes / "biology/blood.md", NOTE)
        parts.work.indexer.sweep()
        self.parts = parts
        self.note = parts.store.loader.read(parts.store.folders()[0], "biology/blood.md")

    def listing(self):
        fact = self.note.extended(self._fact("Blood carries"), len(ITEMS))
        return self._bank(QuestionType.LIST, "What does blood carry?", ", ".join(ITEMS), fact)

    def statement(self, organ):
        said, fact = f"The {organ} filters the blood.", self._fact("The spleen")
        key = "True" if organ == "spleen" else "False: spleen"
        rubric = rubric_of([said], fact)
        return self._bank(
            QuestionType.TRUE_FALSE, f"True or false: {said}", key, fact, rubric=rubric
        )

    def choice(self, choices):
        asked, fact = "Which organ filters the blood?", self._fact("The spleen")
        return self._bank(QuestionType.MULTIPLE_CHOICE, asked, "spleen", fact, choices=choices)

    def formula(self):
        asked, fact = "Give the formula for cardiac output.", self._fact("Cardiac")
        return self._bank(QuestionType.SHORT_ANSWER, asked, r"$Q = \frac{V}{t}$", fact)

    def _fact(self, opening):
        return next(each for each in self.note.facts() if each.text.startswith(opening))

    def _bank(self, kind, text, answer, fact, **more):
        draft = replace(Draft(SUBMITTED, kind, text, answer, fact), **more)
        return self.parts.store.bank.add(with_rubric(draft), self.parts.store.clock())
