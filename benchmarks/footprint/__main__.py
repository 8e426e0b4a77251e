"""How fast and how light Recite is, on notes folders of two sizes.

    python benchmarks/footprint SOURCE [--work DIR] [--only ROW...] [--sizes NOTES...]

The notes are shuffled together from the Markdown in SOURCE. Indexing them is most of a first run,
so give --work to keep the homes for the next.
"""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import Bench, Figure, Row, say
from commands import status
from idle import idle
from marking import marking
from memory import indexing_memory, preparing_memory
from saving import disk, edit, save
from searching import search
from starting import first, restart
from vault import sentences_in

ROWS: list[Row] = [
    *(save, edit, first, restart, search),
    *(status, idle, indexing_memory, preparing_memory, disk, marking),
]
# These spend their time waiting, so they do it alongside the others.
WAITING_ROWS: list[Row] = [idle]


def measure(bench: Bench, rows: Sequence[Row]) -> list[Figure]:
    def run(row: Row) -> list[Figure]:
        say(f"Measuring {row.__name__}")
        figures = row(bench)
        for figure in figures:
            say(_line(figure, bench.sizes))
        return figures

    for size in bench.sizes:
        bench.settle(size)
    with ThreadPoolExecutor() as pool:
        waiting = {row: pool.submit(run, row) for row in rows if row in WAITING_ROWS}
        done = {row: run(row) for row in rows if row not in waiting}
        done |= {row: result.result() for row, result in waiting.items()}
    return [figure for row in rows for figure in done[row]]


def table(figures: Sequence[Figure], sizes: Sequence[int]) -> str:
    headings = ["Measure", *(f"{size:,} notes" for size in sizes), "Target", "Met"]
    lines = [_line(figure, sizes) for figure in figures]
    return "\n".join([_cells(headings), "|---" * len(headings) + "|", *lines])


def _line(figure: Figure, sizes: Sequence[int]) -> str:
    values = (figure.values.get(size, "") for size in sizes)
    return _cells([figure.measure, *values, figure.target, "yes" if figure.is_met else "no"])


def _cells(texts: Sequence[str]) -> str:
    return f"| {' | '.join(texts)} |"


def main() -> None:
    names = [row.__name__ for row in ROWS]
    parser = argparse.ArgumentParser(
        "footprint", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", type=Path)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000], metavar="NOTES")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        source = options.source.resolve()
        bench = Bench(work, source, sentences_in(source), sorted(options.sizes))
        figures = measure(bench, [row for row in ROWS if row.__name__ in options.only])
    print(table(figures, bench.sizes))
    sys.exit(not all(figure.is_met for figure in figures))


if __name__ == "__main__":
    main()
