"""Gate-passing questions a minute: Recite's model writer against a write-and-quote prompt.

    python benchmarks/writing.py FOLDER --model NAME [--url URL] [--minutes N]

Each side has its own copy of the bank, and they take turns on one model, so that both meet the
same load. The write-and-quote side reads a passage and writes question, answer and quote, which
go through the gate as `recite submit` would send them. Only questions that the model worded count
for Recite, though it is charged for all its time.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from homes import new_home

from recite.config import WriterConfig
from recite.errors import UnusableReplyError
from recite.models.calls import Purpose
from recite.models.language import LanguageModel, Messages, Reply, schema_of
from recite.models.shelf import Workers
from recite.paths import Home
from recite.questions.batches.wish import Wish
from recite.questions.batches.writing import Writing
from recite.questions.submitting import Submission, submit
from recite.questions.writers.model_writer import ModelWriter
from recite.service.parts import Parts, assemble
from recite.store import migrations
from recite.store.database import Database
from recite.store.ledger import LedgerEntry
from recite.store.worklist import Worklist

# Write-and-quote is spared the stubs and the code, as anyone using it would spare it.
_FEWEST_WORDS_OF_PROSE = 15
_RULES = (
    "Write one exam question on the most important fact in the student's notes. It must make sense "
    "without the notes. Give its short answer, and quote the sentence that holds the answer word "
    "for word. Reply in JSON."
)
_DELTA = "Sediment builds up at the mouth of a river to form a delta."
_EXAMPLE = {
    "question": "Which landform is made when sediment builds up at the mouth of a river?",
    "answer": "a delta",
    "quote": _DELTA,
}
_TEXT = {"type": "string", "maxLength": 300}


@dataclass
class Side:
    name: str
    seconds: float = 0
    replies: list[Reply] = field(default_factory=list)
    accepted: int = 0

    @property
    def rate(self) -> float:
        return 60 * self.accepted / self.seconds

    def __str__(self) -> str:
        calls, tokens = len(self.replies), sum(reply.tokens for reply in self.replies)
        line = (
            f"{self.name:<16}{self.rate:>6.2f} a minute: {self.accepted} passed in "
            f"{self.seconds:.0f} s, from {calls} calls that wrote {tokens} tokens"
        )
        if not (each := self.accepted):
            return line
        return f"{line}; for each, {calls / each:.1f} calls and {tokens / each:.0f} tokens"


class Counted(LanguageModel):
    def __init__(self, config: WriterConfig, side: Side) -> None:
        super().__init__(config)
        self._replies = side.replies

    def ask(
        self,
        messages: Messages,
        schema: dict[str, Any],
        purpose: Purpose,
        give_way: Callable[[], bool],
    ) -> Reply:
        self._replies.append(super().ask(messages, schema, purpose, give_way))
        return self._replies[-1]


def answer_first(parts: Parts, model: LanguageModel) -> Iterator[bool]:
    """For each draft, whether it is one of the model's that passed."""
    writer = ModelWriter(model, parts.config, lambda: False)
    with closing(Database(parts.home.bank, migrations.BANK)) as database:
        writing = Writing(parts.library, Worklist(database), parts.gate, parts.config, dict)
        for entry in writing.run(writer, writer.read, lambda: False, Wish()):
            yield entry.source == model.name and not entry.reason


def write_and_quote(parts: Parts, model: LanguageModel) -> Iterator[bool]:
    notes = (parts.library.try_read(each.folder, each.path) for each in parts.catalogue.records())
    passages = [
        (note.path, passage.text)
        for note in filter(None, notes)
        for passage in note.passages
        if sum(len(each.text.split()) for each in passage.prose) >= _FEWEST_WORDS_OF_PROSE
    ]
    random.Random(0).shuffle(passages)
    for path, text in passages:
        entry = _written_and_quoted(parts, model, path, text)
        yield entry is not None and not entry.reason


def _written_and_quoted(
    parts: Parts, model: LanguageModel, path: str, text: str
) -> LedgerEntry | None:
    messages = [
        {"role": "system", "content": _RULES},
        {"role": "user", "content": f"Rivers\nA river slows as it nears the sea. {_DELTA}"},
        {"role": "assistant", "content": json.dumps(_EXAMPLE)},
        {"role": "user", "content": text},
    ]
    schema = schema_of(question=_TEXT, answer=_TEXT, quote=_TEXT)
    try:
        reply = model.ask(messages, schema, Purpose.WRITING, lambda: False)
    except UnusableReplyError:
        return None
    reader = ModelWriter(model, parts.config, lambda: False).read
    return submit(parts.gate, Submission(**reply.data, path=path), reader)


def take_turn(side: Side, outcomes: Iterator[bool], seconds: float) -> None:
    """The first call of a turn is free, since the other side has just emptied Ollama's cache."""
    calls = len(side.replies)
    while len(side.replies) == calls and next(outcomes, None) is not None:
        pass
    del side.replies[calls:]
    started = time.monotonic()
    for has_passed in outcomes:
        side.accepted += has_passed
        if time.monotonic() - started > seconds:
            break
    side.seconds += time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--url", default=WriterConfig().url)
    parser.add_argument("--minutes", type=float, default=5, help="for each side")
    parser.add_argument("--turns", type=int, default=2, help="into which that time is split")
    options = parser.parse_args()
    config = WriterConfig(url=options.url, model=options.model, timeout_seconds=600)
    with tempfile.TemporaryDirectory() as scratch, closing(Workers()) as workers:
        homes = new_home(Path(scratch, "ours"), options.folder), Home.at(Path(scratch, "theirs"))
        with assemble(homes[0], workers=workers) as parts:
            parts.indexer.sync()
            parts.models.entailer.infer([("Models load slowly.", "Models load.")])
        shutil.copytree(homes[0].data, homes[1].data)
        ours, theirs = Side("answer first"), Side("write and quote")
        with assemble(homes[0], workers=workers) as a, assemble(homes[1], workers=workers) as b:
            runs = (
                answer_first(a, Counted(config, ours)),
                write_and_quote(b, Counted(config, theirs)),
            )
            for side, outcomes in [*zip((ours, theirs), runs, strict=True)] * options.turns:
                take_turn(side, outcomes, 60 * options.minutes / options.turns)
    ratio = f"{ours.rate / theirs.rate:.1f}" if theirs.accepted else "unknown: run it for longer"
    print(ours, theirs, f"ratio: {ratio}", sep="\n")


if __name__ == "__main__":
    main()
