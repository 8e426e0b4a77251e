"""A language model at work on one section."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from recite.models.calls import Purpose
from recite.models.language import JsonReply, LanguageModel, Messages
from recite.questions.writers import prompts
from recite.questions.writers.drafting import Written
from recite.questions.writers.prompts import Page, Survey, Task

_LONGEST_LANGUAGE = 24


@dataclass
class Author:
    """Makes the calls and checks the form of each reply, since a server may ignore a schema."""

    model: LanguageModel
    page: Page
    should_pause: Callable[[], bool]
    _survey: Survey | None = field(default=None, init=False)
    _tokens: int = field(default=0, init=False)
    _seconds: float = field(default=0.0, init=False)
    """Both are what no question has been charged with yet."""

    def survey(self) -> Survey:
        """The first call, in which the model reads the section."""
        if self._survey is None:
            reply = self._ask(*prompts.for_survey(self.page))
            name = "".join(filter(str.isalpha, str(reply.data["language"])))[:_LONGEST_LANGUAGE]
            is_examinable = reply.data["kind"] != prompts.ADMIN
            self._survey = Survey(self.page.language or name, is_examinable)
        return self._survey

    def write(self, task: Task) -> Written:
        reply = self._ask(*prompts.for_question(self.page, self.survey(), task))
        question, answer = reply.data["question"], reply.data["answer"]
        points = answer if isinstance(answer, list) else [answer]
        if not (
            isinstance(question, str) and all(isinstance(e, str | int | float) for e in points)
        ):
            raise self.model.unusable("did not have the form asked for", reply.text)
        cost, self._tokens, self._seconds = (self._tokens, self._seconds), 0, 0.0
        return Written(self.model.name, " ".join(question.split()), tuple(map(str, points)), *cost)

    def _ask(self, messages: Messages, schema: dict[str, object]) -> JsonReply:
        started = time.monotonic()
        reply = self.model.ask(messages, schema, Purpose.WRITING, self.should_pause)
        self._tokens += reply.tokens
        self._seconds += time.monotonic() - started
        return reply
