"""How many of the contradictions that Recite reports are real, and how many real ones it finds.

    python benchmarks/contradictions.py [VAULT ...] [--half fit|test] [--plant N] [--show]

It reads the small sets of notes in contradictions.toml, and every second VAULT. The finder was
tuned on the "fit" half of both. In a copy of each vault, up to N sentences of each kind are altered
and saved in new notes, half of them under their own headings and half under none. Any other report
counts as false: `--show` prints those and the misses, so that they can be read.
"""

import argparse
import random
import re
import shutil
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from homes import new_home

from recite.models.shelf import Workers
from recite.notes.note import Fact
from recite.questions.contradictions.settling import Contradiction
from recite.service.parts import Parts, assemble
from recite.store.bank import SUBMITTED, Draft, QuestionType

_OPPOSITES = (
    "increases/decreases increase/decrease higher/lower more/less positive/negative large/small "
    "larger/smaller high/low strong/weak faster/slower always/never same/opposite good/bad"
)
_ALTERATIONS = {
    "negation": [
        (r"^(?!.*\b(?:no|not)\b)(.*? (?:is|are|was|were)) ", r"\1 not "),
        (r"^(?!.*\bnicht\b)(.*? (?:ist|sind|war)) (?!ein)", r"\1 nicht "),
        (r" est ", " n'est pas "),
    ],
    "number": [(r"(?<=[a-z] )([1-9]\d*)(?=[ %.])(?!\.\d)", lambda n: str(int(n[1]) * 2 + 1))],
    "opposite": [
        (rf"(?<= ){one}\b", other)
        for pair in _OPPOSITES.split()
        for one, other in (pair.split("/"), pair.split("/")[::-1])
    ],
    "term": [(r"((?:is|are) (?:called|known as)(?: an?| the)?) \w+(?: \w+)?\.$", r"\1 marble.")],
}


@dataclass
class Score:
    """Contradictions that were there and that were found, by kind, and the other reports."""

    there: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    missed: list[str] = field(default_factory=list)
    false: list[Contradiction] = field(default_factory=list)

    def count(self, kind: str, text: str, *, is_found: bool) -> None:
        self.there[kind] += 1
        self.found[kind] += is_found
        self.missed += [] if is_found else [text]

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind} {self.found[kind]}/{n}" for kind, n in self.there.items())
        true, false = self.found.total(), len(self.false)
        return f"{true} true, {false} false ({true / (true + false or 1):.0%}); found: {kinds}"


@contextmanager
def opened(notes: Path, workers: Workers) -> Iterator[Parts]:
    with assemble(new_home(notes.with_name("home"), notes), workers=workers) as parts:
        parts.indexer.sweep()
        yield parts


def reported(parts: Parts) -> list[Contradiction]:
    """Once more if the notes have called for a model that had to be downloaded."""
    parts.indexer.sweep()
    parts.auditor.finder.catch_up()
    parts.models.prepare()
    parts.auditor.finder.catch_up()
    return parts.contradictions.unsettled()


def facts_in(parts: Parts, notes: Path, within: str = "") -> Iterator[Fact]:
    for file in sorted((notes / within).rglob("*.md")):
        if note := parts.library.try_read(parts.folders()[0], file.relative_to(notes).as_posix()):
            yield from note.facts()


def written(notes: Path, half: slice, workers: Workers) -> Score:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    cases: dict[str, dict[str, Any]] = {
        f"{name} {number}": case
        for name, every in lists.items()
        for number, case in enumerate(every[half])
    }
    asked = {folder: case.pop("asked") for folder, case in cases.items() if "asked" in case}
    for folder, case in cases.items():
        (notes / folder).mkdir(parents=True)
        for name, text in case.items():
            (notes / folder / f"{name}.md").write_text(text, encoding="utf-8")
    with opened(notes, workers) as parts:
        for folder, (question, *keys) in asked.items():
            for key in keys:
                fact = next(each for each in facts_in(parts, notes, folder) if key in each.text)
                draft = Draft(SUBMITTED, QuestionType.SHORT_ANSWER, question, key, fact)
                parts.bank.add(draft, None, parts.clock())
        reports = reported(parts)
    real = {folder: case for folder, case in cases.items() if folder.startswith("conflicting")}
    score = Score(false=[each for each in reports if _folder_of(each) not in real])
    for folder, case in real.items():
        kind = "with a question" if folder in asked else "sentences"
        score.count(kind, str(case), is_found=folder in map(_folder_of, reports))
    return score


def _folder_of(report: Contradiction) -> str | None:
    first, second = (Path(side.citation.path).parts[0] for side in (report.first, report.second))
    return first if first == second else None


def planted(vault: Path, notes: Path, most: int, workers: Workers, score: Score) -> None:
    shutil.copytree(vault, notes)
    with opened(notes, workers) as parts:
        facts = [each for each in facts_in(parts, notes) if _is_a_plain_sentence(each)]
        random.Random(vault.name).shuffle(facts)
        plants = {}
        for number, (kind, fact, text) in enumerate(_altered(facts, most)):
            trail = (Path(fact.note.path).stem, *fact.passage.lines_over(fact.sentence))
            above = [f"{'#' * depth} {line}" for depth, line in enumerate(trail[:6], 1)]
            name = f"Revision {number}.md"
            lines = [*above, text] if number % 2 else [text]
            (notes / name).write_text("\n\n".join(lines), encoding="utf-8")
            plants[name] = kind, f"{'headed' if number % 2 else 'bare'}: {text}"
        reports = reported(parts)
    paths = [{each.first.citation.path, each.second.citation.path} for each in reports]
    score.false += [each for each, at in zip(reports, paths, strict=True) if at.isdisjoint(plants)]
    for name, (kind, text) in plants.items():
        score.count(kind, text, is_found=any(name in at for at in paths))


def _is_a_plain_sentence(fact: Fact) -> bool:
    return bool(re.fullmatch(r"[A-ZÄÖÜ][\w'°%-]*(?:,? [\w'°%-]+){4,24}\.", fact.text))


def _altered(facts: list[Fact], most: int) -> Iterator[tuple[str, Fact, str]]:
    counts: Counter[str] = Counter()
    for fact in facts:
        for kind, alterations in reversed(_ALTERATIONS.items()):
            texts = (re.sub(old, new, fact.text, count=1) for old, new in alterations)
            text = next((each for each in texts if each != fact.text), None)
            if text and counts[kind] < most:
                counts[kind] += 1
                yield kind, fact, text
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("vaults", nargs="*", type=Path)
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--plant", type=int, default=10)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    half = slice(options.half == "test", None, 2)
    with tempfile.TemporaryDirectory() as scratch, closing(Workers()) as workers:
        root = Path(scratch).resolve()
        scores = {"written": written(root / "written" / "Notes", half, workers), "vaults": Score()}
        for number, vault in enumerate(options.vaults[half]):
            planted(vault, root / str(number) / "Notes", options.plant, workers, scores["vaults"])
    for name, score in scores.items():
        print(f"{name}: {score}")
        for each in score.false if options.show else ():
            sides = (f"{side.citation.path}: {side.text}" for side in (each.first, each.second))
            print(f"  false {each.kind}:", " | ".join(sides))
        for text in score.missed if options.show else ():
            print("  missed:", text)


if __name__ == "__main__":
    main()
