"""Questions that take their subject from the heading or the bullet above their fact.

"What is the treatment of asthma?" is only right for as long as its line stands under "Asthma".
"""

from dataclasses import replace

from recite.core.note import Fact
from recite.core.question import BUILTIN, Draft, Question, QuestionType
from recite.notes.text.terms import terms
from recite.questions.finders import AFTER_A_TOPIC, candidates_in

# A heading like "Key terms" has these too, and lends nothing.
_ASKING = frozenset(
    terms(
        "term name mean describe state formula symbol list order year stand explain happen case "
        "give key point complete compare step"
    )
)


def _borrowed(question: Question | Draft) -> set[str]:
    """The terms without which its fact would not answer it."""
    if isinstance(question, Draft):
        setting, sentence = question.fact.setting, question.fact.text
    else:
        setting, sentence = question.setting, question.sentence
    # Any other writer's question has been answered from the fact itself.
    is_cut = question.source == BUILTIN or question.type is QuestionType.LIST
    said = f"{question.text.rpartition(AFTER_A_TOPIC)[2] if is_cut else ''} {question.answer}"
    return set(terms(setting)).intersection(terms(said)) - set(terms(sentence)) - _ASKING


def with_its_present_topic(question: Question, fact: Fact) -> Question:
    """A built-in question that only opens with its headings takes their new names."""
    if question.source == BUILTIN:
        asked = question.text.rpartition(AFTER_A_TOPIC)[2]
        for found in candidates_in(fact.note, fact.passage):
            if (found.fact.span, found.asked) == (fact.span, asked):
                return replace(question, text=found.question)
    return question


def has_lost_its_subject(question: Question, fact: Fact) -> bool:
    above = fact.passage.lines_over(fact.sentence)
    return not _borrowed(question) <= set(terms(" ".join([*above, fact.text])))


def have_other_subjects(draft: Draft, question: Question) -> bool:
    """The same line under two headings is two facts."""
    ours, theirs = _borrowed(draft), _borrowed(question)
    return bool(ours - theirs and theirs - ours)
