"""How many of the contradictions that Recite reports are real, and how many real ones it finds.

    python benchmarks/contradictions.py [VAULT ...] [--half fit|test] [--plant N] [--show]

It reads half of the small sets of notes in contradictions.toml, and then a copy of each VAULT.
There, every built-in question is banked, and up to N sentences of each kind are altered and saved
in new notes beside their own: half under their headings, and half under none. Any other report
counts as false. `--show` prints those and the misses, so that they can be read.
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

from homes import new_home

from recite.core.note import Fact
from recite.core.question import SUBMITTED, Draft, QuestionType
from recite.core.schemas.audit import Contradiction
from recite.models.registry import Workers
from recite.questions.finders import candidates_in
from recite.questions.rubrics import with_rubric
from recite.questions.writers.builtin import forms_of
from recite.server.wiring import Wiring, wired

_OPPOSITES = (
    "increases/decreases increase/decrease higher/lower more/less positive/negative large/small "
    "larger/smaller high/low strong/weak faster/slower always/never same/opposite good/bad"
)
_ALTERATIONS: dict[str, list[tuple[str, str]]] = {
    "negation": [
        (r"^(?!.*\b(?:no|not)\b)(.*? (?:is|are|was|were)) ", r"\1 not "),
        (r"^(?!.*\bnicht\b)(.*? (?:ist|sind|war)) (?!ein)", r"\1 nicht "),
        (r" est ", " n'est pas "),
    ],
    "number": [(r"(?<=[a-z] )([1-9]\d*)(?=[ %.])(?!\.\d)", r"3\1")],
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
def opened(notes: Path, workers: Workers) -> Iterator[tuple[Wiring, list[Fact]]]:
    """A new home on a folder, and the facts of its Markdown notes."""
    with wired(new_home(notes.with_name("home"), notes), workers=workers) as parts:
        parts.work.indexer.sweep()
        paths = sorted(file.relative_to(notes).as_posix() for file in notes.rglob("*.md"))
        read = (parts.store.loader.try_read(parts.store.folders()[0], path) for path in paths)
        yield parts, [fact for note in read if note for fact in note.facts()]


def reported(parts: Wiring) -> list[tuple[Contradiction, set[Path]]]:
    """Each with the notes that it cites."""
    parts.work.indexer.sweep()
    parts.questions.auditor.finder.catch_up()
    found = parts.questions.contradictions.unsettled()
    return [(c, {Path(c.first.citation.path), Path(c.second.citation.path)}) for c in found]


def written(notes: Path, half: slice, workers: Workers) -> Score:
    """Each case is a folder with a number for a name, which tells the model nothing."""
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    real = lists["conflicting"][half]
    cases = {Path(str(n)): case for n, case in enumerate(real + lists["compatible"][half])}
    for folder, case in cases.items():
        (notes / folder).mkdir(parents=True)
        for name in case.keys() - {"asked"}:
            (notes / folder / f"{name}.md").write_text(case[name], encoding="utf-8")
    with opened(notes, workers) as (parts, facts):
        for folder, case in cases.items():
            question, *keys = case.get("asked", [""])
            for key in keys:
                fact = next(
                    f for f in facts if Path(f.note.path).parent == folder and key in f.text
                )
                draft = Draft(SUBMITTED, QuestionType.SHORT_ANSWER, question, key, fact)
                parts.store.bank.add(with_rubric(draft), parts.store.clock())
        reports = [(each, {path.parent for path in paths}) for each, paths in reported(parts)]
    wanted = [{folder} for folder, case in cases.items() if case in real]
    score = Score(false=[each for each, folders in reports if folders not in wanted])
    for case, place in zip(real, wanted, strict=True):
        kind = "with a question" if "asked" in case else "sentences"
        score.count(kind, str(case), is_found=any(at == place for _, at in reports))
    return score


def planted(vault: Path, notes: Path, most: int, workers: Workers) -> Score:
    shutil.copytree(vault, notes)
    with opened(notes, workers) as (parts, facts):
        with parts.store.bank.transaction():
            for note, passage in dict.fromkeys((each.note, each.passage) for each in facts):
                for found in candidates_in(note, passage):
                    parts.store.bank.add(forms_of(found)[0], parts.store.clock())
        sentences = list(filter(_is_a_plain_sentence, facts))
        random.Random(vault.name).shuffle(sentences)
        plants = {}
        for number, (kind, fact, text) in enumerate(_altered(sentences, most)):
            source = Path(fact.note.path)
            trail = (source.stem, *fact.passage.lines_over(fact.sentence)) if number % 2 else ()
            above = [f"{'#' * depth} {line}" for depth, line in enumerate(trail[:6], 1)]
            plant = source.with_name(f"Revision {number}.md")
            (notes / plant).write_text("\n\n".join([*above, text]), encoding="utf-8")
            plants[plant] = kind, " ".join([*above, text])
        reports = reported(parts)
    score = Score(false=[each for each, paths in reports if paths.isdisjoint(plants)])
    for plant, (kind, text) in plants.items():
        score.count(kind, text, is_found=any(plant in paths for _, paths in reports))
    return score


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
        if not (workers.entailer.prepare() and workers.multilingual_entailer.prepare()):
            parser.exit(1, "The entailment models could not be downloaded.\n")
        root = Path(scratch).resolve()
        scores = {"written": written(root / "Notes", half, workers)}
        for number, vault in enumerate(options.vaults):
            scores[vault.name] = planted(
                vault, root / str(number) / "Notes", options.plant, workers
            )
    for name, score in scores.items():
        print(f"{name}: {score}")
        for each in score.false if options.show else ():
            sides = (f"{side.citation.path}: {side.text}" for side in (each.first, each.second))
            print(f"  false {each.kind}:", " | ".join(sides))
        for text in score.missed if options.show else ():
            print("  missed:", text)


if __name__ == "__main__":
    main()
