"""Questions that take their subject from the heading or the bullet above their fact.

"What is the treatment of asthma?" is only right for as long as its line stands under "Asthma".
"""

from recite.grounding.terms import terms
from recite.notes.note import Fact
from recite.store.bank import BUILTIN, Draft, Question, QuestionType

# A heading like "Key terms" has these too, and lends nothing.
_ASKING = frozenset(
    terms("term name mean describe state formula symbol list order year stand explain happen case")
)


def _borrowed(question: Question | Draft) -> set[str]:
    """The terms without which its fact would not answer it."""
    if isinstance(question, Draft):
        setting, sentence = question.fact.setting, question.fact.text
    else:
        setting, sentence = question.setting, question.sentence
    # Any other writer's question has been answered from the fact itself.
    is_cut = question.source == BUILTIN or question.type is QuestionType.LIST
    said = f"{question.text if is_cut else ''} {question.answer}"
    return set(terms(setting)).intersection(terms(said)) - set(terms(sentence)) - _ASKING


def has_lost_its_subject(question: Question, fact: Fact) -> bool:
    above = fact.passage.lines_over(fact.sentence)
    return not _borrowed(question) <= set(terms(" ".join([*above, fact.text])))


def have_other_subjects(draft: Draft, question: Question) -> bool:
    """The same line under two headings is two facts."""
    ours, theirs = _borrowed(draft), _borrowed(question)
    return bool(ours - theirs and theirs - ours)
