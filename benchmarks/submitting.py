"""How well the gate tells a right submitted question from a wrong one.

    python benchmarks/submitting.py FOLDER [--half fit|test] [--most N] [--misses]

The folder is as for benchmarks/asking.py. The gate was tuned on the articles of the "fit" half.
Each question is submitted in several ways, into a bank that is put back as it was after each. No
language model is used.
"""

import argparse
import json
import random
import re
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from homes import new_home

from recite.core.schemas.bank import LedgerEntry, Submission
from recite.notes import sentences
from recite.questions.checks.judge import Judge
from recite.server.wiring import Wiring, wired

Row = dict[str, Any]

_RIGHT = "right key"


class RollbackError(Exception):
    """Ends a transaction without keeping what it did."""


def trials(folder: Path, half: str, most: int) -> Iterator[tuple[str, Submission]]:
    articles = sorted((folder / "articles").glob("*.md"))[half == "test" :: 2]
    lines = {each.name: each.read_text(encoding="utf-8").split("\n") for each in articles}
    every = map(json.loads, (folder / "questions.jsonl").read_bytes().splitlines())
    rows = [row for row in every if row["file"] in lines and not row["impossible"]]
    chance = random.Random(half)
    for row in chance.sample(rows, min(most, len(rows))):
        paragraph, key = lines[row["file"]][row["line"] - 1], row["answers"][0]
        right = Submission(row["question"], key, _quote(paragraph, key, row["question"], chance))
        yield _RIGHT, right
        if others := [each for each in rows if _is_another(each, row)]:
            other = chance.choice(others)
            wrong = replace(right, answer=other["answers"][0])
            yield "another question's key, this one's quote", wrong
            quote = _quote(paragraph, wrong.answer, other["question"], chance)
            yield "another question's key, with its quote", replace(wrong, quote=quote)
        yield "invented quote", replace(right, quote=_invented(right, chance))


def _is_another(other: Row, row: Row) -> bool:
    """From the same paragraph, with a key that does not happen to answer both."""
    key = other["answers"][0].casefold()
    return (other["file"], other["line"]) == (row["file"], row["line"]) and not any(
        key in each.casefold() or each.casefold() in key for each in row["answers"]
    )


def _quote(paragraph: str, key: str, question: str, chance: random.Random) -> str:
    """The sentence with the key, or one time in three a fragment of it."""
    having = [s.of(paragraph) for s in sentences.split(paragraph) if key in s.of(paragraph)]
    asked = set(question.split())
    sentence = max(having, key=lambda each: len(asked & set(each.split())), default=paragraph)
    fragment = re.search(rf"(?:\S+ ){{0,6}}\S*{re.escape(key)}\S*(?: \S+){{0,6}}", sentence)
    return fragment[0] if fragment and chance.random() < 1 / 3 else sentence


def _invented(right: Submission, chance: random.Random) -> str:
    """The real quote with a number changed or a "not" put in, or else one that is made up."""
    forgeries = [
        re.sub(r"\d", lambda digit: str((int(digit[0]) + 1) % 10), right.quote, count=1),
        re.sub(r" (is|was|are|were|has|had|can) ", r" \1 not ", right.quote, count=1),
        f"{right.question.rstrip('?').partition(' ')[2]} is {right.answer}.",
    ]
    return chance.choice([each for each in forgeries if each != right.quote])


def fate(parts: Wiring, submission: Submission, judge: Judge | None = None) -> LedgerEntry:
    with suppress(RollbackError), parts.store.bank.transaction():
        entry = parts.questions.submissions.submit(submission, judge)
        raise RollbackError
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--most", type=int, default=300, help="questions")
    parser.add_argument("--misses", action="store_true", help="print each wrong decision")
    options = parser.parse_args()
    fates: dict[str, Counter[str]] = defaultdict(Counter)
    seconds = []
    with tempfile.TemporaryDirectory() as scratch:
        home = new_home(Path(scratch), options.folder / "articles")
        with wired(home) as parts:
            parts.work.indexer.sync()
            for kind, submission in trials(options.folder, options.half, options.most):
                started = time.monotonic()
                found = str(fate(parts, submission).reason or "accepted")
                fates[kind][found] += 1
                if kind == _RIGHT:
                    seconds.append(time.monotonic() - started)
                if options.misses and (found == "accepted") != (kind == _RIGHT):
                    print(kind, found, submission, flush=True)
    for kind, counts in fates.items():
        share = counts["accepted"] / counts.total()
        print(f"{kind:<44}{share:>7.1%} of {counts.total()} accepted  {dict(counts.most_common())}")
    print(f"median time for a right one: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
