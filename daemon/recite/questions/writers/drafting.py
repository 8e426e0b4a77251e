"""From what a model replied to a draft: its key, its rubric and its citation, all from the note."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from recite.core.question import Draft, QuestionType
from recite.core.rubric import Point
from recite.core.section import Section
from recite.notes.text.terms import content_words, is_number, words
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import POINTS_BACK, is_a_key
from recite.questions.finders.topics import under_its_topic
from recite.questions.refusals import Reason
from recite.questions.writers.keys import LineSpan, cuts_for, roots, text_of
from recite.questions.writers.prompts import MOST_POINTS, AskingStyle, WritingTask
from recite.questions.writers.writer import UnusableDraft

# How far from the lines that it was set a model may find the answer.
_LINES_BEFORE, _LINES_AFTER = 1, 2
_LONGEST_SHORT_KEY_WORDS = 5
_OPENING_LENGTH, _FEWEST_TO_EXPLAIN = 4, 2
_FORMER_OR_LATTER = re.compile(r"\bthe (?:former|latter)\b", re.IGNORECASE)
_WITH_A_DIGIT = re.compile(r"\S*\d\S*")
_FORMULA = re.compile(r"\$[^$\s](?:[^$]*[^$\s])?\$")


@dataclass(frozen=True)
class ModelQuestion:
    """A question and the points of its answer, in a model's own words."""

    source: str
    question: str
    answer: tuple[str, ...]
    tokens: int = 0
    seconds: float = 0.0


def draft_of(
    written: ModelQuestion, task: WritingTask, section: Section, shown: Collection[int]
) -> Draft | UnusableDraft:
    """`shown` has the numbers of the lines that a key may be cut from."""
    question = _with_the_notes_formulas(written.question, section)
    nearby = range(task.lines[0] - _LINES_BEFORE, task.lines[-1] + _LINES_AFTER + 1)
    lines = {n: section.lines[n].sentence for n in [*task.lines, *nearby] if n in shown}
    as_written = Draft(
        written.source,
        QuestionType.SHORT_ANSWER,
        question,
        "; ".join(written.answer),
        section.cite(task.lines[0], task.lines[-1]),
        tokens=written.tokens,
        seconds=written.seconds,
    )
    if not _keeps_to_the_section(question, section):
        return UnusableDraft(as_written, "question_keeps_to_the_section", Reason.NOT_ANSWERABLE)
    if not (cuts := cuts_for(written.answer, question, lines)):
        is_circular = roots(as_written.answer) <= roots(question) and roots(as_written.answer)
        reason = Reason.GIVES_AWAY_ANSWER if is_circular else Reason.WRONG_ANSWER_KEY
        return UnusableDraft(as_written, "answer_is_in_the_lines", reason)
    first = _first_line(question, cuts, section, shown)
    points = [Point(text_of(cut, lines), cut.line - first, cut.line - first) for cut in cuts]
    fact, key = section.cite(first, cuts[-1].line), "; ".join(each.text for each in points)
    if _leans_on_the_note(question, NoteLine(fact)):
        return UnusableDraft(as_written, "stands_alone", Reason.NOT_SELF_CONTAINED)
    if not _is_an_answer(points, question, NoteLine(fact)):
        return UnusableDraft(as_written, "key_is_a_finished_fact", Reason.NOT_ANSWERABLE)
    return replace(
        as_written,
        type=_type_of(points, task.style),
        text=under_its_topic(fact, question, key),
        answer=key,
        fact=fact,
        rubric=_at_most(MOST_POINTS, points),
    )


def _leans_on_the_note(question: str, line: NoteLine) -> bool:
    """Or leaves the student to guess which of several things is wanted."""
    leans = not line.is_english and POINTS_BACK.search(question)
    return bool(leans or line.search("<unspecific>", question))


def _is_an_answer(points: Sequence[Point], question: str, line: NoteLine) -> bool:
    """Whole, clear by itself and, for a why or a how, more than a word."""
    said = " ".join(each.text for each in points)
    is_too_slight = len(roots(said) - roots(question)) < _FEWEST_TO_EXPLAIN
    is_an_echo = len(roots(said) & roots(question)) >= _FEWEST_TO_EXPLAIN
    if is_too_slight and (is_an_echo or line.search("^<explaining>", question)):
        return False
    if line.search(r"^<pointer>(?:-\w+)?$", said):
        return False
    return all(is_a_key(line, each.text) for each in points) and not _FORMER_OR_LATTER.search(said)


def _with_the_notes_formulas(question: str, section: Section) -> str:
    """A model loses the backslashes, so each formula is taken from the note again."""
    stated = {_letters(each): each for each in _FORMULA.findall(section.text)}
    return _FORMULA.sub(lambda found: stated.get(_letters(found[0]), found[0]), question)


def _letters(formula: str) -> str:
    return re.sub(r"[\s\\{}]", "", formula)


def _keeps_to_the_section(question: str, section: Section) -> bool:
    """It has some of the section's words, and no figure or formula of its own."""
    stated = section.text
    figures = filter(is_number, words(" ".join(_WITH_A_DIGIT.findall(question))))
    return (
        not _openings(question).isdisjoint(_openings(stated))
        and set(figures) <= set(words(stated))
        and all(each in stated for each in _FORMULA.findall(question))
    )


def _openings(text: str) -> set[str]:
    """How its words begin, which no inflection changes."""
    return {word[:_OPENING_LENGTH] for word in content_words(text)}


def _first_line(
    question: str, cuts: Sequence[LineSpan], section: Section, shown: Collection[int]
) -> int:
    """A key in "It is their square root" rests on the line before too, which says what it is."""
    first = cuts[0].line
    if first - 1 not in shown:
        return first
    fact = section.cite(first, cuts[-1].line)
    asked, above = roots(question), " ".join(fact.passage.lines_over(fact.sentence))
    here = asked & roots(fact.text)
    only_before = asked & roots(section.lines[first - 1].text) - here - roots(above)
    return first - 1 if len(only_before) > len(here) else first


def _type_of(points: Sequence[Point], style: AskingStyle) -> QuestionType:
    is_long = len(points) > 1 or len(words(points[0].text)) > _LONGEST_SHORT_KEY_WORDS
    if style is AskingStyle.EXPLAIN or (is_long and style is not AskingStyle.TERM):
        return QuestionType.EXPLAIN
    return QuestionType.SHORT_ANSWER


def _at_most(count: int, points: list[Point]) -> tuple[Point, ...]:
    """The last takes in any that are over."""
    kept, over = points[: count - 1], points[count - 1 :]
    if over:
        kept.append(Point("; ".join(each.text for each in over), over[0].first, over[-1].last))
    return tuple(kept)
