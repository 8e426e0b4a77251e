"""What is on the two sides of a question's card."""

from collections.abc import Sequence
from dataclasses import dataclass

from recite.core.citation import Citation
from recite.core.note import Fact
from recite.core.question import BLANK, Question, QuestionType
from recite.core.subject import Subject
from recite.grading.choosing import labels
from recite.sharing.anki.markup import cloze, code_block, plain, quoted, rich
from recite.sharing.anki.origins import CardOrigin

_PAGE_UNITS = {"pptx": "slide", "ipynb": "cell"}


@dataclass(frozen=True)
class AnkiCard:
    """A question as Anki's HTML fields. A cloze has its answer within its question."""

    origin: CardOrigin
    subject: Subject
    question: str
    answer: str
    topic: str
    quote: str
    place: str


def card_for(
    question: Question, fact: Fact, origin: CardOrigin, caption: Sequence[str]
) -> AnkiCard:
    front, back = _sides(question, is_cloze=origin.is_cloze)
    return AnkiCard(
        origin=origin,
        subject=fact.note.folder.subject_of(fact.note.path),
        question=front,
        answer=back,
        topic=rich(" › ".join(caption)),
        quote=quoted(fact),
        place=_place(fact.citation),
    )


def _sides(question: Question, *, is_cloze: bool) -> tuple[str, str]:
    if is_cloze and question.type is QuestionType.GAP and question.text.count(BLANK) == 1:
        return rich(question.text, gap=question.answer), ""
    front = rich(question.text)
    back = code_block(question.answer) if question.type.is_code else rich(question.answer)
    if question.choices:
        choices = {
            choice: f"{label}) <bdi>{rich(choice)}</bdi>"
            for label, choice in zip(labels(question.choices), question.choices, strict=True)
        }
        front += "".join(f'<div class="choice">{each}</div>' for each in choices.values())
        back = choices.get(question.answer, back)
    if is_cloze:
        return f'{front}<div class="answer" dir="auto">{cloze(back)}</div>', ""
    return front, back


def _place(citation: Citation) -> str:
    start, end = citation.line_start, citation.line_end
    where = f"{citation.folder}/{citation.path}"
    if start:
        where += f":{start}" if start == end else f":{start}-{end}"
    elif citation.page:
        unit = _PAGE_UNITS.get(citation.path.rpartition(".")[2].lower(), "page")
        where += f", {unit} {citation.page}"
    heading = f" · <bdi>{rich(citation.heading)}</bdi>" if citation.heading else ""
    return f"<bdi>{plain(where)}</bdi>{heading}"
