"""Which lines of a section the model is shown, and which of them each question is set on."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from recite.core.caches import until_idle
from recite.core.document import BlockKind, Sentence, Style
from recite.core.note import Fact, Note
from recite.core.question import Difficulty, QuestionType
from recite.core.section import Section
from recite.notes.secrets import MASK
from recite.notes.text.naming import bold_in
from recite.questions.batches.write_request import WriteRequest
from recite.questions.finders.asides import is_aside
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import is_chatter, weight
from recite.questions.writers.keys import roots
from recite.questions.writers.prompts import MOST_POINTS, AskingStyle, PromptPage

# In words that carry meaning. Set by reading what SmolLM3-3B asked about slighter lines.
_LEAST_IN_A_BRIEF_NOTE, _LEAST_IN_A_GROUP, _LEAST_IN_A_LINE, _FULL_GROUP = 3, 6, 11, 20
_HEADINGS_SHOWN = 2


def style_for(request: WriteRequest) -> AskingStyle | None:
    """None if a model writes no question of the kind requested."""
    match request.type, request.difficulty:
        case None, None:
            return AskingStyle.OPEN
        case (QuestionType.EXPLAIN, _) | (None, Difficulty.HARD):
            return AskingStyle.EXPLAIN
        case (QuestionType.SHORT_ANSWER, None | Difficulty.MEDIUM) | (None, Difficulty.MEDIUM):
            return AskingStyle.TERM
    return None


def teaches(fact: Fact) -> bool:
    """Whether it may be shown to the model. A line that repeats a heading is one of contents."""
    block = fact.passage.block_of(fact.sentence)
    return (
        block.is_legible
        and block.kind is not BlockKind.CODE
        and MASK not in fact.text
        and fact.text.casefold() not in _headings(fact.note)
        and not is_aside(fact)
    )


def page_of(section: Section, profile: str) -> PromptPage:
    """The file's name stands in for missing headings."""
    headings = PurePosixPath(section.note.path).stem, *section.headings
    lines = {
        number: "- " * section.is_under_another(number) + fact.text
        for number, fact in section.lines.items()
        if teaches(fact)
    }
    language = NoteLine(section.lines[1]).phrasebook.name
    return PromptPage(headings[-_HEADINGS_SHOWN:], lines, profile, language)


def groups(section: Section, uncovered: Collection[int]) -> Iterator[tuple[int, ...]]:
    """Runs of lines on one idea. Given a few, a model asks about the one that matters."""
    taken: set[int] = set()
    for number in sorted(uncovered):
        if number not in taken and _is_prose(section.lines[number]):
            group = _group_from(section, number, uncovered)
            if _can_be_asked(section, group, _LEAST_IN_A_GROUP):
                taken.update(group)
                yield group


def single_lines(section: Section, uncovered: Collection[int]) -> Iterator[tuple[int, ...]]:
    """Those that say enough, or stress a term, to be worth a question of their own."""
    for number in sorted(uncovered):
        fact = section.lines[number]
        least = _LEAST_IN_A_GROUP if bold_in(fact.sentence) else _LEAST_IN_A_LINE
        if _is_prose(fact) and _can_be_asked(section, [number], least):
            yield (number,)


def _group_from(section: Section, first: int, uncovered: Collection[int]) -> tuple[int, ...]:
    """A line with the bullets under it, the sentences that go on from it, or more like it."""
    under = [each for each in section.lines_under(first) if each in uncovered]
    if under:
        return (first, *under) if len(under) <= MOST_POINTS else (first,)
    fact, group = section.lines[first], [first]
    block = fact.passage.block_of(fact.sentence)
    while (following := group[-1] + 1) in uncovered and len(group) < MOST_POINTS:
        is_slight = max(_weight(section, group), _weight(section, [following])) < _LEAST_IN_A_GROUP
        is_alike = section.depth(following) == section.depth(first) and block.kind is BlockKind.ITEM
        goes_on = section.lines[following].sentence in block.sentences or (
            is_slight and is_alike and not section.lines_under(following)
        )
        if not goes_on or section.leads_in(following) or _weight(section, group) >= _FULL_GROUP:
            break
        group.append(following)
    return tuple(group)


def _can_be_asked(section: Section, numbers: Sequence[int], least: int) -> bool:
    is_brief = NoteLine(section.lines[numbers[0]]).is_in_a_brief_note
    says_enough = _weight(section, numbers) >= (_LEAST_IN_A_BRIEF_NOTE if is_brief else least)
    return says_enough and not section.leads_in(numbers[-1])


def _is_prose(fact: Fact) -> bool:
    """Tables and formulas are left to the built-in writer."""
    return fact.passage.block_of(fact.sentence).is_prose


def _weight(section: Section, numbers: Iterable[int]) -> int:
    """How many words carry their meaning. Code, maths and chatter count for none."""
    sentences = (section.lines[number].sentence for number in numbers)
    texts = [_in_words(each) for each in sentences if not is_chatter(each.text)]
    if NoteLine(section.lines[1]).phrasebook.language in {"en", "zh"}:
        return sum(map(weight, texts))
    return sum(len(roots(each)) for each in texts)  # its small words are known only by length


def _in_words(sentence: Sentence) -> str:
    text = sentence.text
    for style, span in sentence.marks:
        if style in {Style.CODE, Style.MATHS}:
            text = text.replace(span.of(sentence.text), " ")
    return text


@until_idle
@lru_cache(maxsize=1)
def _headings(note: Note) -> frozenset[str]:
    return frozenset(name.casefold() for each in note.passages for name in each.headings)
