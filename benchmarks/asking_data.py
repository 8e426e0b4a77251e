"""Splitting a question-answering set into notes, and questions that those do and do not cover."""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Kind = Literal["covered", "other article", "removed paragraph", "impossible"]

_ARTICLES_LEFT_OUT = 2
_PARAGRAPHS_REMOVED = 0.15


@dataclass(frozen=True)
class Case:
    kind: Kind
    id: str
    question: str
    file: str
    line: int
    answers: list[str]

    def is_at(self, path: str, line: int | None) -> bool:
        return (path, line) == (self.file, self.line)

    def is_answered_by(self, text: str) -> bool:
        return len(text.split()) <= 50 and any(
            a.casefold() in text.casefold() for a in self.answers
        )


def split(data: Path, notes: Path, half: Literal["fit", "test"], most: int) -> list[Case]:
    """Write the notes, and return up to `most` cases of each kind, twice as many if covered.

    The two halves ask about different articles, though both have all but a few in their notes.
    """
    chance = random.Random(half)
    articles = sorted((data / "articles").glob("*.md"))
    ours = articles[half == "test" :: 2]
    left_out = {each.name for each in chance.sample(ours, _ARTICLES_LEFT_OUT)}
    removed = set()
    notes.mkdir(parents=True)
    for article in (each for each in articles if each.name not in left_out):
        lines = article.read_text(encoding="utf-8").split("\n")
        for index, line in enumerate(lines):
            if line and not line.startswith("#") and chance.random() < _PARAGRAPHS_REMOVED:
                lines[index] = ""
                removed.add((article.name, index + 1))
        (notes / article.name).write_text("\n".join(lines), encoding="utf-8")

    def kind(row: dict[str, Any]) -> Kind | None:
        is_gone = (row["file"], row["line"]) in removed
        if row["impossible"]:
            return None if is_gone or row["file"] in left_out else "impossible"
        if row["file"] in left_out:
            return "other article"
        return "removed paragraph" if is_gone else "covered"

    rows = [json.loads(line) for line in (data / "questions.jsonl").read_bytes().splitlines()]
    chance.shuffle(rows)
    cases: dict[Kind, list[Case]] = {}
    for row in rows:
        if row["file"] in {each.name for each in ours} and (found := kind(row)):
            fields = (row[name] for name in ("id", "question", "file", "line", "answers"))
            cases.setdefault(found, []).append(Case(found, *fields))
    return [c for k, each in cases.items() for c in each[: most * (2 if k == "covered" else 1)]]
