"""How the grader's verdicts compare with the labels, and how much sooner they come than a model's.

    python benchmarks/grading.py FILE... [--model NAME [--ollama URL] [--model-rows N]]

Each file is JSON Lines of `{id, question, reference, source?, answer, label}`. The grader is run as
`recite eval grading`, without a language model and then with it. The baseline asks that model for
a verdict, a quote and feedback. It is slow, so it gets a sample of the first file.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from homes import evaluated, new_home

from recite.clients.cli.evaluate import metrics
from recite.core.config import WriterConfig
from recite.core.errors import UnusableReplyError
from recite.core.schemas.usage import Purpose
from recite.core.verdict import Finding, Verdict
from recite.models.language import LanguageModel, schema_of

Row = dict[str, Any]

_RULES = (
    "Grade the student's answer against the notes. Reply in JSON with a verdict, a word-for-word "
    "quote from the notes that settles it, and one sentence of feedback."
)


def by_recite(file: Path, **writer: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        return evaluated(new_home(Path(scratch), writer=writer), "grading", file)


def by_language_model(model: LanguageModel, rows: Sequence[Row]) -> list[Row]:
    """A pass counts only if its quote is in the notes."""
    text = {"type": "string"}
    schema = schema_of(verdict={"enum": ["correct", "incorrect"]}, quote=text, feedback=text)

    def passes(row: Row) -> bool:
        notes = row.get("source") or row["reference"]
        task = f"Notes: {notes}\nQuestion: {row['question']}\nStudent's answer: {row['answer']}"
        messages = [{"role": "system", "content": _RULES}, {"role": "user", "content": task}]
        with suppress(UnusableReplyError):
            reply = model.ask(
                messages, schema, Purpose.SECOND_OPINION, should_pause=lambda: False
            ).data
            quote = reply["quote"].strip(" .").casefold()
            return bool(reply["verdict"] == "correct" and quote and quote in notes.casefold())
        return False

    return _timed(passes, rows)


def _timed(passes: Callable[[Row], bool], rows: Sequence[Row]) -> list[Row]:
    results = []
    for row in rows:
        started, verdict = time.perf_counter(), "correct" if passes(row) else "incorrect"
        ms = (time.perf_counter() - started) * 1000
        results.append({"verdict": verdict, "p_correct": float(verdict == "correct"), "ms": ms})
    return results


def show(name: str, rows: Sequence[Row], results: Sequence[Row]) -> None:
    findings = [Finding(Verdict(each["verdict"]), each["p_correct"]) for each in results]
    measured = metrics([(row["label"], each) for row, each in zip(rows, findings, strict=True)])
    shares = {key: value for key, value in vars(measured).items() if isinstance(value, float)}
    if contradictory := measured.confusion.get("contradictory"):
        shares["contradictory_accepted"] = contradictory["correct"] / contradictory.total()
    median = statistics.median(result["ms"] for result in results)
    figures = ", ".join(f"{key} {value:.3f}" for key, value in shares.items())
    print(f"  {name} ({len(rows)} rows, median {median:.0f} ms): {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--ollama", default=WriterConfig().url)
    parser.add_argument("--model")
    parser.add_argument("--model-rows", type=int, default=30)
    options = parser.parse_args()
    for file in options.files:
        rows = [json.loads(line) for line in file.read_bytes().splitlines()]
        print(file.name)
        show("Recite", rows, by_recite(file, provider="builtin"))
        if options.model:
            server = {"provider": "ollama", "url": options.ollama, "model": options.model}
            show(f"Recite with {options.model}", rows, by_recite(file, **server))
        if options.model and file == options.files[0]:
            model = LanguageModel(WriterConfig(url=options.ollama, model=options.model))
            sample = random.Random(0).sample(rows, min(len(rows), options.model_rows))
            show(options.model, sample, by_language_model(model, sample))
            model.release()


if __name__ == "__main__":
    main()
