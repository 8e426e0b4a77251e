"""A student who knows the answers, and more notes for them to study."""

from recite.core.schemas.bank import Submission
from tests.support import write

OSMOSIS = "the movement of water across a membrane"
"""The key of the question on it."""
MORE = {
    "biology/plants.md": """\
# Plants

- **Xylem**: the tissue that carries water up from the roots.
- **Phloem**: the tissue that carries sugar away from the leaves.
- **Stomata**: pores in a leaf through which gases pass.
""",
    "Year2/Anatomy/bones.md": """\
# Bones

- **Femur**: the long bone of the thigh.
- **Patella**: the small bone that covers the knee joint.
""",
    "Year2/Law/contract.md": """\
# Contract

- **Consideration**: something of value that each party gives in a bargain.
- **Rescission**: the unwinding of an agreement by a court.
""",
}


def add_notes(parts, notes):
    for path, text in MORE.items():
        write(notes / path, text)
    parts.work.indexer.sweep()


def stock_up(parts, notes):
    add_notes(parts, notes)
    parts.work.batch_writer.top_up()
    return {question.answer: question for question in parts.store.bank.all()}


def learn(parts, *questions):
    for question in questions:
        parts.study.quiz.reveal(question.id)
        parts.study.quiz.mark(question.id, right=True)


def on_one_span(parts):
    asked = {
        "What is the movement of water across a membrane called?": "Osmosis",
        "Osmosis is the movement of what across a membrane?": "water",
    }
    quote = "is the movement of water across"
    return [
        parts.questions.submissions.submit(Submission(*each, quote)).question_id
        for each in asked.items()
    ]
