"""The writer in which a language model is the author, a section at a time.

The model decides what to ask, words it and points at the answer. The key is cut from the note.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from recite.core.config import Config
from recite.core.errors import ModelError, UnusableReplyError
from recite.core.question import QuestionType
from recite.models.language import LanguageModel
from recite.notes.document import Style as Markup
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.finders import Candidate, FactShape, candidates_in
from recite.questions.refusals import Reason
from recite.questions.sections import Section, section_of
from recite.questions.writers.author import Author
from recite.questions.writers.builtin import BuiltinWriter, forms_of
from recite.questions.writers.covering import Covering
from recite.questions.writers.drafting import draft_of
from recite.questions.writers.prompts import Style, Task
from recite.questions.writers.tasks import groups, page_of, single_lines, teaches
from recite.questions.writers.writer import Forms, Target, Withdrawn
from recite.storage.question import Draft

_Choose = Callable[[Section, Collection[int]], Iterator[tuple[int, ...]]]
"""Picks, from the uncovered lines of a section, those for each question."""


@dataclass(frozen=True)
class ModelWriter:
    """Has a model ask about what no question covers, and the built-in writer about the rest."""

    model: LanguageModel
    builtin: BuiltinWriter
    covering: Covering
    config: Callable[[], Config]
    should_pause: Callable[[], bool]
    style: Style = Style.OPEN
    in_a_row: Callable[[], int] = lambda: 1
    """How many drafts may be written before the first goes to the gate. When the gate has a word
    with the same model, Ollama forgets the section, and takes as long to read it again as to write
    several questions."""
    job = "sections"

    @property
    def name(self) -> str:
        return self.model.name

    def targets(self, note: Note, passage: Passage) -> list[Target]:
        """Each passage offers its whole section, so that an edit to any of them brings it back."""
        facts = [Fact(note, passage, sentence) for sentence in passage.sentences]
        found = candidates_in(note, passage)
        if not (found or any(map(teaches, facts))):
            return []
        stressed = sum(m.style is Markup.STRONG for each in passage.sentences for m in each.marks)
        section = section_of(note, passage)
        whole = note.extended(facts[0], len(facts) - 1)
        return [Target(whole, section.key, rank=-len(found) - stressed, also=section.passages)]

    def write(self, target: Target) -> Iterator[Forms | Withdrawn]:
        note = target.fact.note
        section = section_of(note, target.fact.passage)
        profile = self.config().subject(note.folder.subject_of(note.path)).profile
        author = Author(self.model, page_of(section, profile), self.should_pause)
        return _SectionWork(self, section, author).drafts()


@dataclass
class _SectionWork:
    """The passes over one section."""

    writer: ModelWriter
    section: Section
    author: Author
    tried: set[Task] = field(default_factory=set)
    has_garbled: bool = False

    def drafts(self) -> Iterator[Forms | Withdrawn]:
        section, style = self.section, self.writer.style
        found = [e for passage in section.passages for e in candidates_in(section.note, passage)]
        prose = [each for each in found if not _is_structure(each)]
        yield from map(
            forms_of, filter(self.writer.builtin.is_unasked, filter(_is_structure, found))
        )
        yield from self._written(groups, style)
        yield from self._built_in([each for each in prose if each.type is not QuestionType.GAP])
        yield from self._written(single_lines, Style.PLAIN if style is Style.OPEN else style)
        yield from self._built_in([each for each in prose if each.type is QuestionType.GAP])

    def _built_in(self, found: list[Candidate]) -> Iterator[Forms]:
        """Those that are mostly on lines that the model's questions have left."""
        if not found:
            return
        cited = self.writer.covering.cited(self.section)
        for each in found:
            lines = self.section.numbers_of(each.fact.fingerprint)
            if len(lines - cited) > len(lines & cited) and self.writer.builtin.is_unasked(each):
                yield forms_of(each)

    def _written(self, choose: _Choose, style: Style) -> Iterator[Forms | Withdrawn]:
        """One pass of the model over the lines that are uncovered."""
        uncovered = self.author.page.lines.keys() - self.writer.covering.covered(self.section)
        chosen = list(choose(self.section, uncovered))
        if not (chosen and self.author.survey().is_examinable):
            return
        waiting: list[Forms] = []
        try:
            for lines in chosen:
                task = Task(lines, style, tuple(self.section.lines_over(lines[0])))
                if task in self.tried or uncovered.isdisjoint(lines):
                    continue
                if isinstance(draft := self._attempt(task), Withdrawn):
                    yield draft
                    continue
                waiting.append([draft])
                uncovered -= self.section.numbers_of(draft.fact.fingerprint)
                if len(waiting) >= self.writer.in_a_row():
                    ready, waiting = waiting, []
                    yield from ready
        except ModelError:
            yield from waiting  # they have been paid for
            raise
        yield from waiting

    def _attempt(self, task: Task) -> Draft | Withdrawn:
        """One garbled reply is put up with, or one odd line would block its section for good."""
        self.tried.add(task)
        try:
            return draft_of(self.author.write(task), task, self.section, self.author.page.lines)
        except UnusableReplyError as error:
            if self.has_garbled:
                raise
            self.has_garbled = True
            fact = self.section.cite(task.lines[0], task.lines[-1])
            garbled = Draft(self.writer.name, QuestionType.SHORT_ANSWER, error.reply, "", fact)
            return Withdrawn(garbled, "reply_has_its_form", Reason.UNUSABLE_REPLY)


def _is_structure(found: Candidate) -> bool:
    """A card, a list, a table or a formula. A small model mangles these."""
    fact = found.fact
    return (
        found.shape in {FactShape.PAIR, FactShape.FORMULA}
        or found.type is QuestionType.LIST
        or not fact.passage.block_of(fact.sentence).is_prose
    )
