"""For tests of when a model writes, which must not depend on what it is asked or how it replies."""

from dataclasses import replace

from recite.core.config import WriterConfig
from recite.models.choice import ModelChoice
from recite.questions.batches.runs import BatchRunner
from recite.storage.bank import Bank
from recite.storage.ledger import Ledger


def write_as_the_model(monkeypatch, after_each=lambda: None):
    """Wherever a model is chosen, the built-in writer does the work under the model's name."""
    fill, add, record, models = BatchRunner.fill, Bank.add, Ledger.record, []

    def renamed(each):
        return replace(each, source=models[-1]) if models else each

    def fill_instead(runner, run, choice, should_pause, on_accept=lambda: None):
        if not choice.model:
            return fill(runner, run, choice, should_pause, on_accept)
        models.append(choice.config.model)
        try:
            builtin = ModelChoice(WriterConfig(provider="builtin"))
            return fill(runner, run, builtin, should_pause, lambda: (on_accept(), after_each()))
        finally:
            models.pop()

    monkeypatch.setattr(BatchRunner, "fill", fill_instead)
    monkeypatch.setattr(Bank, "add", lambda bank, draft, *rest: add(bank, renamed(draft), *rest))
    monkeypatch.setattr(Ledger, "record", lambda ledger, entry: record(ledger, renamed(entry)))
