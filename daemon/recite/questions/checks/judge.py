"""A language model's opinion on whether some lines give a key."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from recite.core.errors import ModelError
from recite.core.schemas.usage import Purpose
from recite.models.language import LanguageModel

log = logging.getLogger(__name__)

Judge = Callable[[str, str, str], float]
"""From lines, a question and a key to the log-odds that the lines give that key. 0 is no view."""

MOST_SWAY = 2.0
"""A judge moves the evidence by no more than this, so it settles only what is in doubt."""

_SECONDS = 45.0
_REST_SECONDS = 600.0
_TASK = """\
<notes>
{lines}
</notes>
Question: {question}
Answer: {key}

Do the notes state this answer to this question? Reply Yes or No."""
_TRIAL = "Tin melts at 232 °C. Lead is denser than tin.", "Which metal is denser than tin?"
_RIGHT, _WRONG = "Lead", "Gold"

_trusted: WeakKeyDictionary[LanguageModel, bool] = WeakKeyDictionary()
_failed_at: WeakKeyDictionary[LanguageModel, float] = WeakKeyDictionary()


def benefit_of_the_doubt(_lines: str, _question: str, _key: str) -> float:
    return MOST_SWAY


@dataclass(frozen=True)
class ModelJudge:
    """A `Judge` that has no view while its model is slow, absent or cannot tell a plain case."""

    model: LanguageModel
    should_pause: Callable[[], bool] = lambda: False

    def __call__(self, lines: str, question: str, key: str) -> float:
        failed_at = _failed_at.get(self.model)
        if failed_at is not None and time.monotonic() - failed_at < _REST_SECONDS:
            return 0.0
        try:
            odds = self._ask(lines, question, key) if self._is_trusted() else 0.0
        except ModelError as error:
            log.warning("The gate goes without the language model for now. %s", error)
            _failed_at[self.model] = time.monotonic()
            return 0.0
        return max(-MOST_SWAY, min(MOST_SWAY, odds))

    def _is_trusted(self) -> bool:
        """Its answer must come from the notes: gold is denser than tin too."""
        if self.model not in _trusted:
            _trusted[self.model] = self._ask(*_TRIAL, _RIGHT) > 0 > self._ask(*_TRIAL, _WRONG)
        return _trusted[self.model]

    def _ask(self, lines: str, question: str, key: str) -> float:
        task = _TASK.format(lines=lines, question=question, key=key)
        messages = [{"role": "user", "content": task}]
        hurried = self.model.within(_SECONDS)
        return hurried.log_odds_of_yes(messages, Purpose.READING, self.should_pause) or 0.0
