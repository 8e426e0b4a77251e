"""What a batch of questions will take on a server that may charge for it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recite.core.config import Config, WriterConfig
from recite.core.errors import RequestError
from recite.core.question import BUILTIN
from recite.core.schemas.jobs import Estimate
from recite.core.schemas.usage import Purpose
from recite.models.choice import ModelChoice
from recite.models.privacy import destination
from recite.storage.ledger import Ledger
from recite.storage.traces import DailyCalls, Traces
from recite.storage.usage import cost_of, summed

LARGEST_UNASKED = 40
"""As many as the nightly batch writes by default."""

_OF_A_BATCH = {Purpose.WRITING, Purpose.READING}
_FEWEST_CALLS_TO_GO_BY = 10
# A run gives up after five tries for each question, and a try is one call to write and one to read.
_MOST_CALLS_PER_QUESTION = 10


@dataclass(frozen=True)
class _Rate:
    calls_per_question: float
    tokens_in: float
    tokens_out: float
    """Both are for one call."""


# Rounded from SmolLM2 on school notes, where 146 prompts averaged 510 tokens.
_TYPICAL = _Rate(calls_per_question=2, tokens_in=500, tokens_out=25)


@dataclass(frozen=True)
class CostEstimator:
    """Estimates a batch from this home's own past calls, or else from typical ones."""

    config: Callable[[], Config]
    model_for: Callable[[WriterConfig], ModelChoice]
    ledger: Ledger
    traces: Traces

    def estimate(self, count: int) -> Estimate | None:
        """None if writing costs nothing."""
        config = self.config()
        if not self._may_charge(config):
            return None
        model = config.writer.model
        accepted = sum(each.accepted for each in self.ledger.tallies() if each.source == model)
        days = [each for each in self.traces.daily_calls() if each.model == model]
        rate, past_calls = _rate(days, accepted)
        calls = math.ceil(count * rate.calls_per_question)
        tokens = round(calls * rate.tokens_in), round(calls * rate.tokens_out)
        cost = cost_of(*tokens, config.prices[model]) if model in config.prices else None
        basis = f"your {past_calls:,} past calls" if past_calls else "typical figures"
        summary = (
            f"Going by {basis}, {count:,} questions from {model} take about {calls:,} calls, with "
            f"{tokens[0]:,} tokens sent and {tokens[1]:,} written. {_in_words(cost)}"
        )
        is_large = count > LARGEST_UNASKED
        return Estimate(model, count, calls, *tokens, cost, past_calls, is_large, summary)

    def _may_charge(self, config: Config) -> bool:
        """Whether it answers or not: a server that is asleep may be awake when the batch starts."""
        writer, price = config.writer, config.prices.get(config.writer.model)
        if writer.provider == BUILTIN:
            return False
        if price and price.input + price.output > 0:
            return True
        # Only Ollama can tell whether a model with a local name really runs elsewhere.
        return writer.allow_remote and bool(
            destination(writer) or self.model_for(writer).destination
        )


def refuse_if_large(expected: Estimate | None) -> None:
    if expected and expected.must_confirm:
        raise RequestError(
            f"Nothing was written: a batch this large needs the student's yes. {expected.summary}",
            f"Ask for fewer, or have them run `recite generate --count {expected.questions}`, "
            "which shows the estimate and asks.",
        )


def _rate(days: Sequence[DailyCalls], accepted: int) -> tuple[_Rate, int]:
    past = summed([each for each in days if each.purpose in _OF_A_BATCH], prices={})
    answered = past.calls - past.failed
    if answered < _FEWEST_CALLS_TO_GO_BY or not past.tokens_in:  # some servers count no tokens
        return _TYPICAL, 0
    calls = min(max(1, answered / max(1, accepted)), _MOST_CALLS_PER_QUESTION)
    return _Rate(calls, past.tokens_in / answered, past.tokens_out / answered), answered


def _in_words(cost: float | None) -> str:
    if cost is None:
        return "The model has no price under [prices], so the cost is not known."
    amount = "less than 0.01" if cost < 0.01 else f"about {cost:,.2f}"
    return f"That costs {amount}, in the currency of your prices."
