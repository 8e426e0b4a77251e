"""How well `recite ask` answers questions typed as students type them, and how long it takes.

    python benchmarks/asking_students.py NOTES FILE [--half odd|even]

Each line of the file is `{question, covered, path, line_start, line_end}`, where `path` is relative
to the notes. Ask was tuned on the odd lines. No language model is used.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from asking import show
from homes import new_home

from recite.core.citation import Citation
from recite.server.wiring import Wiring, wired

Case = dict[str, Any]


def outcome(case: Case, citations: Sequence[Citation], notes: Path) -> str:
    """How an answer to a covered question did. Blank lines do not count."""
    lines = (notes / case["path"]).read_text(encoding="utf-8").split("\n")
    wanted = {n for n in range(case["line_start"], case["line_end"] + 1) if lines[n - 1].strip()}
    ours = (each for each in citations if each.path == case["path"])
    cited = {n for each in ours for n in range(each.line_start or 0, (each.line_end or 0) + 1)}
    rows = _table_rows(lines)
    if wanted <= rows and len(wanted) == 1 and (cited & rows) - wanted:
        return "another row of a table"
    if 2 * len(cited & wanted) >= len(wanted):
        return "at least half of the wanted lines"
    if cited & wanted:
        return "fewer of them"
    return "only other lines" if citations else "refused"


def _table_rows(lines: Sequence[str]) -> set[int]:
    def is_rule(line: str) -> bool:
        return "|" in line and set(line) <= set(">|-: ")

    return {
        number
        for number, (line, below) in enumerate(pairwise([*lines, ""]), 1)
        if line.lstrip("> ").startswith("|") and not is_rule(line) and not is_rule(below)
    }


def report(parts: Wiring, cases: Sequence[Case], notes: Path) -> None:
    answers = [(case, parts.searching.asker.look_up(case["question"]).citations) for case in cases]
    outcomes = [outcome(case, cited, notes) for case, cited in answers if case["covered"]]
    for kind in sorted(set(outcomes)):
        show(f"covered: {kind}", [each == kind for each in outcomes])
    show("not covered: refused", [not cited for case, cited in answers if not case["covered"]])
    lengths = [sum(len(each.quote.split()) for each in cited) for _, cited in answers if cited]
    print(f"words cited: median {statistics.median(lengths):.0f}, most {max(lengths)}")


def report_times(parts: Wiring, questions: Sequence[str]) -> None:
    """Turn about, so that both meet the same load."""

    def search(text: str) -> object:
        return [
            parts.searching.search.best_fact(hit, text)
            for hit in parts.searching.search.find(text, 10)
        ]

    def timed(run: Callable[[str], object], text: str) -> float:
        began = time.perf_counter()
        run(text)
        return 1000 * (time.perf_counter() - began)

    times = [(timed(parts.searching.asker.ask, each), timed(search, each)) for each in questions]
    for name, each in zip(("ask", "search"), zip(*times, strict=True), strict=True):
        print(f"{name}: median {statistics.median(each):.0f} ms, mean {statistics.mean(each):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--half", choices=["odd", "even"], default="even")
    options = parser.parse_args()
    cases = list(map(json.loads, options.file.read_bytes().splitlines()))
    cases = cases[options.half == "even" :: 2]
    with tempfile.TemporaryDirectory() as scratch:
        home = new_home(Path(scratch), options.notes, writer={"provider": "builtin"})
        with wired(home) as parts:
            parts.work.indexer.sync()
            report(parts, cases, options.notes)
            report_times(parts, [case["question"] for case in cases])


if __name__ == "__main__":
    main()
