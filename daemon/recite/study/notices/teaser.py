"""A question as a notification shows it: short, in plain text, and with no answer in sight."""

from collections.abc import Iterable

from recite.core.question import BLANK, QuestionType
from recite.core.schemas.quiz import Prompt
from recite.study.plain_maths import with_plain_maths

# Windows takes 255 characters, and other desktops show about as many.
_LONGEST = 220


def teaser(prompts: Iterable[Prompt]) -> str | None:
    """The first of a quiz's questions that is fit to be read in passing.

    A statement to be judged is not: a true one is the answer, and a false one would be learned.
    Nor are choices shown, since the answer is among them.
    """
    statement = None
    for prompt in prompts:
        if prompt.type is QuestionType.CODE_OUTPUT:  # on one line, code makes no sense
            return "There is some Python for you to read. What does it print?"
        if prompt.type is QuestionType.CODE_CHALLENGE:
            return _fitted(prompt.question.partition("```")[0])
        if prompt.type is not QuestionType.TRUE_FALSE:
            return _fitted(prompt.question)
        statement = statement or prompt
    if not statement:
        return None
    about = f" on {statement.caption[-1]}" if statement.caption else ""
    return _fitted(f"True or false? There is a statement{about} for you to judge.")


def _fitted(question: str) -> str:
    """A gap stays in view, however far in it is."""
    text = " ".join(with_plain_maths(question).split())
    start = min(text.find(BLANK) - _LONGEST * 3 // 4, len(text) - _LONGEST)
    if start > 0:
        text = "…" + text[start + 1 :]
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1].rstrip() + "…"
