"""How many good drafts the gate passes, in any wording, and how many with a bad key.

    python benchmarks/gate.py NOTES ANSWERS [--half fit|test] [--model NAME [--url URL]] [--misses]

ANSWERS is JSON Lines of `{id, path, question, reference, source, answer, label}`, with a right and
a wrong answer to each question. Each question is submitted with its reference, with the right
answer as a student typed it, and with the wrong one. The gate was tuned on the "fit" half.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from homes import copy_of, new_home
from submitting import fate

from recite.core.config import WriterConfig
from recite.core.schemas.bank import Submission
from recite.models.language import LanguageModel
from recite.notes.text.language import is_foreign
from recite.questions.checks.judge import ModelJudge
from recite.server.wiring import wired

Row = dict[str, Any]

_BAD = "a wrong answer as the key"


def trials(rows: Sequence[Row]) -> Iterator[tuple[str, Submission]]:
    for row in rows:
        keys = {_BAD: row["answer"]}
        if row["label"] == "correct":
            keys = {"the reference as the key": row["reference"], "a typed key": row["answer"]}
        for kind, key in keys.items():
            yield kind, Submission(row["question"], key, row["source"], row["path"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--model")
    parser.add_argument("--url", default=WriterConfig().url)
    parser.add_argument("--misses", action="store_true", help="print each wrong decision")
    options = parser.parse_args()
    every = list(map(json.loads, options.answers.read_bytes().splitlines()))
    half = list(dict.fromkeys(row["question"] for row in every))[options.half == "test" :: 2]
    rows = [row for row in every if row["question"] in half]
    server = options.model and WriterConfig(url=options.url, model=options.model)
    judge = ModelJudge(LanguageModel(server)) if server else None
    fates: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        notes = copy_of(options.notes, (row["path"] for row in rows), Path(scratch, "notes"))
        with wired(new_home(Path(scratch, "home"), notes)) as parts:
            parts.searching.models.prepare()
            parts.work.indexer.sync()
            for kind, submission in trials(rows):
                is_english = not is_foreign(f"{submission.question} {submission.quote}")
                entry = fate(parts, submission, judge)
                fates["English" if is_english else "other", kind][entry.reason or "passed"] += 1
                if options.misses and (entry.reason is None) == (kind == _BAD):
                    print(f"{kind}: {entry.checks[-1]}: {entry.detail}\n  {submission}", flush=True)
    for (language, kind), counts in sorted(fates.items()):
        share = counts["passed"] / counts.total()
        print(f"{language:<8}{kind:<27}{share:>7.1%} of {counts.total()} passed")


if __name__ == "__main__":
    main()
