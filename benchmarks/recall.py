"""How well recollections are marked: python benchmarks/recall.py NOTES RECOLLECTIONS.jsonl

Each line is {path, section, text, recalled, omitted, wrong}. `section` is a heading's whole trail,
or null for the note. The last three are lists of {lines: [first, last]}, with `sentence` for only
the nth of those that start there. Such a place takes the best verdict among its points.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from recite.core.config import Config
from recite.core.note import Folder, Note
from recite.models.encoders import Infer
from recite.models.registry import ModelRegistry
from recite.notes.loader import NoteLoader
from recite.study.recall.marking import Embed, mark
from recite.study.recall.points import points_of

RIGHT = {"recalled": "recalled", "omitted": "missed", "wrong": "contradicted"}
VERDICTS = "recalled", "contradicted", "unsure", "missed", "no point"


def outcomes(
    case: dict[str, Any], note: Note, embed: Embed, infer: Infer
) -> Iterator[tuple[str, str]]:
    """The label and the verdict of each labelled place."""
    everything = {each.heading_path for each in note.passages}
    points = points_of(note, everything if case["section"] is None else {case["section"]})
    verdicts = {each.fact.span: each.verdict for each in mark(points, case["text"], embed, infer)}
    for label in RIGHT:
        for place in case[label]:
            first, last = place["lines"]
            facts = [f for f in note.facts() if first <= note.lines.number_at(f.span.start) <= last]
            chosen = [facts[place["sentence"] - 1]] if "sentence" in place else facts
            found = (verdicts.get(each.span, "no point") for each in chosen)
            yield label, min(found, key=VERDICTS.index, default="no point")


def report(tally: Counter[tuple[str, str]]) -> None:
    print(f"{'':10}", *(f"{each:>13}" for each in VERDICTS))
    for label in RIGHT:
        print(f"{label:10}", *(f"{tally[label, each]:13}" for each in VERDICTS))
    marked = Counter({pair: count for pair, count in tally.items() if pair[1] != "no point"})
    right = sum(marked[pair] for pair in RIGHT.items())
    omitted = sum(marked["omitted", each] for each in VERDICTS)
    print(f"Marked right: {right} of {marked.total()} ({right / marked.total():.1%})")
    print(f"Omitted, and called recalled: {marked['omitted', 'recalled']} of {omitted}")


def main(notes: Path, file: Path) -> None:
    cases = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    folder, tally = Folder(notes.resolve(), notes.name), Counter[tuple[str, str]]()
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(NoteLoader(Path(scratch))) as loader,
        closing(ModelRegistry(Config)) as models,
    ):
        models.prepare()
        began = time.monotonic()
        for case in cases:
            note = loader.read(folder, case["path"])
            tally.update(outcomes(case, note, models.english.embed, models.infer))
    report(tally)
    print(f"{(time.monotonic() - began) / len(cases):.1f} s for each recollection")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
