"""How well `recite ask` answers and refuses, and how the ways of searching compare.

    python benchmarks/asking.py FOLDER [--most N] [--embedder NAME]

The folder holds `articles/*.md`, one paragraph a line, and `questions.jsonl` with
`{id, file, line, question, answers, impossible}`. No language model is used.
"""

import argparse
import json
import statistics
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from asking_data import Case, split
from homes import evaluated, new_home

from recite.search.search import Hit, Search, fuse
from recite.server.wiring import wired
from recite.system.paths import Home


def ask_all(home: Home, cases: Sequence[Case]) -> list[dict[str, Any]]:
    file = home.data / "cases.jsonl"
    file.write_text("\n".join(json.dumps(vars(case)) for case in cases), encoding="utf-8")
    return evaluated(home, "ask", file)


def report_asking(cases: Sequence[Case], results: Sequence[dict[str, Any]]) -> None:
    pairs = list(zip(cases, results, strict=True))
    covered = [(case, result) for case, result in pairs if case.kind == "covered"]

    def is_right(case: Case, result: dict[str, Any]) -> bool:
        return any(case.is_at(c["path"], c["line_start"]) for c in result["citations"][:1])

    show("covered: first citation in the right paragraph", [is_right(*each) for each in covered])
    show(
        "  of those: at most 50 words, with a reference answer",
        [
            case.is_answered_by(result["answer"])
            for case, result in covered
            if is_right(case, result)
        ],
    )
    show(
        "covered: answered from another paragraph",
        [r["covered"] and not is_right(c, r) for c, r in covered],
    )
    for kind in ("other article", "removed paragraph", "impossible"):
        show(
            f"{kind}: refused",
            [not result["covered"] for case, result in pairs if case.kind == kind],
        )
    print(f"median time: {statistics.median(result['ms'] for result in results):.0f} ms")


def report_searching(search: Search, cases: Sequence[Case]) -> None:
    def first(*rankings: list[str]) -> Hit | None:
        return next(search.hits(fuse(rankings)), None)

    methods: dict[str, Callable[[str], Hit | None]] = {
        "vector": lambda text: first(search.by_meaning(text, 1)),
        "keyword": lambda text: first(search.table.by_keyword(text, 1)),
        "hybrid": lambda text: first(
            search.table.by_keyword(text, 50), search.by_meaning(text, 50)
        ),
        "as `recite search`": lambda text: next(iter(search.find(text, 1)), None),
    }
    for name, method in methods.items():
        found = ((case, method(case.question)) for case in cases if case.kind == "covered")
        show(
            f"right paragraph first, {name}",
            [
                hit is not None
                and case.is_at(hit.note.path, hit.note.lines.number_at(hit.passage.span.start))
                for case, hit in found
            ],
        )


def show(label: str, outcomes: Sequence[bool]) -> None:
    if outcomes:
        print(f"{label:<56}{sum(outcomes) / len(outcomes):>7.1%} of {len(outcomes)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--most", type=int, default=200, help="cases of each kind")
    parser.add_argument("--embedder", default="builtin")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        notes = Path(scratch, "notes")
        cases = split(options.folder, notes, "test", options.most)
        writer, search = {"provider": "builtin"}, {"embedder": options.embedder}
        home = new_home(Path(scratch, "home"), notes, writer=writer, search=search)
        report_asking(cases, ask_all(home, cases))
        with wired(home) as parts:
            report_searching(parts.searching.search, cases)


if __name__ == "__main__":
    main()
