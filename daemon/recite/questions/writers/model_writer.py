"""The writer that has a language model ask about one section at a time.

The model decides what to ask, words it and points at the answer. The key is cut from the note.
"""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from recite.core.config import Config
from recite.core.document import Style
from recite.core.errors import ModelError, UnusableReplyError
from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.core.question import BUILTIN, Draft, Question, QuestionType, State
from recite.core.schemas.usage import Purpose
from recite.core.section import Section, section_of
from recite.models.language import JsonReply, LanguageModel, Messages
from recite.questions.finders import FactShape, QuestionCandidate, candidates_in
from recite.questions.refusals import Reason
from recite.questions.writers import prompts
from recite.questions.writers.builtin import forms_of, is_unasked
from recite.questions.writers.drafting import ModelQuestion, draft_of
from recite.questions.writers.prompts import AskingStyle, PromptPage, SectionSurvey, WritingTask
from recite.questions.writers.tasks import groups, page_of, single_lines, teaches
from recite.questions.writers.writer import Forms, Target, UnusableDraft
from recite.storage.bank import Bank

_Choose = Callable[[Section, Collection[int]], Iterator[tuple[int, ...]]]
"""Picks, from the uncovered lines of a section, those for each question."""
_LONGEST_LANGUAGE = 24


@dataclass(frozen=True)
class ModelWriter:
    """Has a model ask about what no question covers, and the built-in writer about the rest."""

    model: LanguageModel
    bank: Bank
    is_untouched: Callable[[int], bool]
    """Whether the student has neither been asked nor edited the question with this id."""
    config: Callable[[], Config]
    should_pause: Callable[[], bool]
    style: AskingStyle = AskingStyle.OPEN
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
        stressed = sum(m.style is Style.STRONG for each in passage.sentences for m in each.marks)
        section = section_of(note, passage)
        whole = note.extended(facts[0], len(facts) - 1)
        return [Target(whole, section.key, rank=-len(found) - stressed, also=section.passages)]

    def write(self, target: Target) -> Iterator[Forms | UnusableDraft]:
        note = target.fact.note
        section = section_of(note, target.fact.passage)
        profile = self.config().subject(note.folder.subject_of(note.path)).profile
        conversation = _Conversation(self.model, page_of(section, profile), self.should_pause)
        return _SectionWork(self, section, conversation).drafts()


@dataclass
class _Conversation:
    """The calls on one section. Each reply is checked, since a server may ignore a schema."""

    model: LanguageModel
    page: PromptPage
    should_pause: Callable[[], bool]
    _survey: SectionSurvey | None = field(default=None, init=False)
    _tokens: int = field(default=0, init=False)
    _seconds: float = field(default=0.0, init=False)
    """Both are what no question has been charged with yet."""

    def survey(self) -> SectionSurvey:
        """The first call, in which the model reads the section."""
        if self._survey is None:
            reply = self._ask(*prompts.for_survey(self.page))
            name = "".join(filter(str.isalpha, str(reply.data["language"])))[:_LONGEST_LANGUAGE]
            is_examinable = reply.data["kind"] != prompts.ADMIN
            self._survey = SectionSurvey(self.page.language or name, is_examinable)
        return self._survey

    def write(self, task: WritingTask) -> ModelQuestion:
        reply = self._ask(*prompts.for_question(self.page, self.survey(), task))
        question, answer = reply.data["question"], reply.data["answer"]
        points = answer if isinstance(answer, list) else [answer]
        if not (
            isinstance(question, str) and all(isinstance(e, str | int | float) for e in points)
        ):
            raise self.model.unusable("did not have the form asked for", reply.text)
        cost, self._tokens, self._seconds = (self._tokens, self._seconds), 0, 0.0
        return ModelQuestion(
            self.model.name, " ".join(question.split()), tuple(map(str, points)), *cost
        )

    def _ask(self, messages: Messages, schema: dict[str, object]) -> JsonReply:
        started = time.monotonic()
        reply = self.model.ask(messages, schema, Purpose.WRITING, self.should_pause)
        self._tokens += reply.tokens
        self._seconds += time.monotonic() - started
        return reply


@dataclass
class _SectionWork:
    """The passes over one section."""

    writer: ModelWriter
    section: Section
    conversation: _Conversation
    tried: set[WritingTask] = field(default_factory=set)
    has_garbled: bool = False

    def drafts(self) -> Iterator[Forms | UnusableDraft]:
        section, writer, style = self.section, self.writer, self.writer.style
        found = [e for passage in section.passages for e in candidates_in(section.note, passage)]
        prose = [each for each in found if not _is_structure(each)]
        yield from (forms_of(e) for e in found if _is_structure(e) and is_unasked(e, writer.bank))
        yield from self._written(groups, style)
        yield from self._built_in([each for each in prose if each.type is not QuestionType.GAP])
        yield from self._written(
            single_lines, AskingStyle.PLAIN if style is AskingStyle.OPEN else style
        )
        yield from self._built_in([each for each in prose if each.type is QuestionType.GAP])

    def _built_in(self, found: list[QuestionCandidate]) -> Iterator[Forms]:
        """Those that are mostly on lines that the model's questions have left."""
        if not found:
            return
        cited = self._cited_lines(lambda _: True)
        for each in found:
            lines = self.section.numbers_of(each.fact.fingerprint)
            if len(lines - cited) > len(lines & cited) and is_unasked(each, self.writer.bank):
                yield forms_of(each)

    def _written(self, choose: _Choose, style: AskingStyle) -> Iterator[Forms | UnusableDraft]:
        """One pass of the model over the lines that are uncovered."""
        uncovered = self.conversation.page.lines.keys() - self._cited_lines(self._is_final)
        chosen = list(choose(self.section, uncovered))
        if not (chosen and self.conversation.survey().is_examinable):
            return
        waiting: list[Forms] = []
        try:
            for lines in chosen:
                task = WritingTask(lines, style, tuple(self.section.lines_over(lines[0])))
                if task in self.tried or uncovered.isdisjoint(lines):
                    continue
                if isinstance(draft := self._attempt(task), UnusableDraft):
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

    def _cited_lines(self, counts: Callable[[Question], bool]) -> set[int]:
        """A question that the student discarded still cites its lines, so it does not return."""
        sentences = {each.fingerprint for each in self.section.lines.values()}
        questions = filter(counts, self.writer.bank.on_sentences(sentences))
        return {n for each in questions for n in self.section.numbers_of(each.fingerprint)}

    def _is_final(self, question: Question) -> bool:
        """A built-in gap that the student has yet to meet is not: a model may do better."""
        kind = question.source, question.type, question.state
        is_a_builtin_gap = kind == (BUILTIN, QuestionType.GAP, State.ACTIVE)
        return not (is_a_builtin_gap and self.writer.is_untouched(question.id))

    def _attempt(self, task: WritingTask) -> Draft | UnusableDraft:
        """One garbled reply is put up with, or one odd line would block its section for good."""
        self.tried.add(task)
        try:
            return draft_of(
                self.conversation.write(task), task, self.section, self.conversation.page.lines
            )
        except UnusableReplyError as error:
            if self.has_garbled:
                raise
            self.has_garbled = True
            fact = self.section.cite(task.lines[0], task.lines[-1])
            garbled = Draft(self.writer.name, QuestionType.SHORT_ANSWER, error.reply, "", fact)
            return UnusableDraft(garbled, "reply_has_its_form", Reason.UNUSABLE_REPLY)


def _is_structure(found: QuestionCandidate) -> bool:
    """A card, a list, a table or a formula. A small model mangles these."""
    fact = found.fact
    return (
        found.shape in {FactShape.PAIR, FactShape.FORMULA}
        or found.type is QuestionType.LIST
        or not fact.passage.block_of(fact.sentence).is_prose
    )
