"""How much of what the notes teach gets a question, and what writing costs.

    python benchmarks/writing.py NOTES [--key-points FILE [--half fit|test]]
                                       [--model NAME [--url URL]] [--questions FILE]

A new home indexes the notes, and writes until every section has been tried. With `--key-points` it
has only the notes of one half of that file, whose rows are `{path, line_start, line_end}`. The
writers were tuned on the "fit" half. `--questions` saves every draft and its fate, to be judged.
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from homes import copy_of, new_home

from recite.core.config import WriterConfig
from recite.core.question import Question, QuestionType, State
from recite.models.language import LanguageModel
from recite.server.wiring import Wiring, wired

KeyPoint = dict[str, Any]

_EVERYTHING = 1_000_000
_WORDS_WORTH_A_QUESTION = 150


def key_points(file: Path, half: str) -> list[KeyPoint]:
    rows = list(map(json.loads, file.read_bytes().splitlines()))
    paths = sorted({row["path"] for row in rows})[half == "test" :: 2]
    return [row for row in rows if row["path"] in paths]


def write_everything(parts: Wiring) -> None:
    run = parts.work.batch_writer.job(parts.work.batch_writer.request(_EVERYTHING))
    while not run.done:
        time.sleep(0.1)
    if problem := run.failure or run.warning:
        raise problem


def cites(question: Question, point: KeyPoint) -> bool:
    at = question.citation
    lines = range(point["line_start"], point["line_end"] + 1)
    cited = range(at.line_start or 0, (at.line_end or 0) + 1)
    return at.path == point["path"] and not set(lines).isdisjoint(cited)


def report_coverage(questions: Sequence[Question], points: Sequence[KeyPoint]) -> None:
    asked = Counter(p["path"] for p in points if any(cites(each, p) for each in questions))
    for path, count in sorted(Counter(each["path"] for each in points).items()):
        print(f"{asked[path]:>3} of {count:>2} key points have a question: {path}")
    print(f"questions for each key point: {len(questions) / len(points):.1f}")


def report_silent_notes(parts: Wiring, questions: Sequence[Question]) -> None:
    notes = (
        parts.store.loader.try_read(each.folder, each.path)
        for each in parts.store.catalogue.records()
    )
    long = {n.path for n in notes if n and len(n.text.split()) > _WORDS_WORTH_A_QUESTION}
    silent = long - {each.citation.path for each in questions}
    print(f"notes of over 150 words with no question: {len(silent)} of {len(long)}")


def report_kinds(questions: Sequence[Question]) -> None:
    deep = sum(each.type is QuestionType.EXPLAIN or len(each.rubric) > 1 for each in questions)
    print(f"{len(questions)} questions: {dict(Counter(each.source for each in questions))}")
    print(f"ask for an explanation or several points: {deep / len(questions):.0%}")


def timed_calls() -> list[float]:
    """From now on, the seconds of each wait for the model's server."""
    waits: list[float] = []
    awaited = LanguageModel._awaited

    def timed(*arguments: Any) -> Any:
        started = time.monotonic()
        try:
            return awaited(*arguments)
        finally:
            waits.append(time.monotonic() - started)

    LanguageModel._awaited = timed  # type: ignore[method-assign, assignment]
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    parser.add_argument("--key-points", type=Path)
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--model")
    parser.add_argument("--url", default=WriterConfig().url)
    parser.add_argument("--questions", type=Path)
    options = parser.parse_args()
    points = key_points(options.key_points, options.half) if options.key_points else []
    model = {"provider": "ollama", "url": options.url, "model": options.model}
    writer = model if options.model else {"provider": "builtin"}
    with tempfile.TemporaryDirectory() as scratch:
        paths = [each["path"] for each in points]
        notes = copy_of(options.notes, paths, Path(scratch, "notes")) if paths else options.notes
        with wired(new_home(Path(scratch, "home"), notes, writer=writer)) as parts:
            parts.searching.models.prepare()
            started, waits = time.monotonic(), timed_calls()
            parts.work.indexer.sync()
            indexed = time.monotonic()
            write_everything(parts)
            writing = time.monotonic() - indexed
            print(f"indexing took {indexed - started:.0f} s, and writing {writing:.0f} s")
            print(f"of the writing, Recite's own work was {1 - sum(waits) / writing:.0%}")
            questions = [each for each in parts.store.bank.all() if each.state is State.ACTIVE]
            report_kinds(questions)
            report_silent_notes(parts, questions)
            if points:
                report_coverage(questions, points)
            if options.questions:
                active = {each.id for each in questions}
                fates = (
                    asdict(each) | {"is_active": not each.reason and each.question_id in active}
                    for each in parts.store.ledger.entries()
                )
                lines = (json.dumps(each, default=str, ensure_ascii=False) for each in fates)
                options.questions.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
