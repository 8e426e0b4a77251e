"""A question as a row of its table, and back."""

import json
from dataclasses import asdict, fields
from pathlib import Path

from recite.core.citation import Citation
from recite.core.question import QuestionType, State
from recite.core.rubric import Point
from recite.notes.note import Fact, Folder
from recite.notes.scope import Filing
from recite.storage.database import Row, to_moment
from recite.storage.question import Draft, Question


def content_columns(draft: Draft) -> dict[str, object]:
    return anchor_columns(draft.fact) | wording_columns(draft) | {"lost": None}


def wording_columns(written: Draft | Question) -> dict[str, object]:
    return {
        "type": written.type,
        "text": written.text,
        "answer": written.answer,
        "choices": json.dumps(written.choices),
        "rubric": json.dumps(list(map(asdict, written.rubric))),
        "wordings": json.dumps(written.wordings),
        "solution": written.solution,
        "tests": json.dumps(written.tests),
        "is_compared": False,
    }


def anchor_columns(fact: Fact) -> dict[str, object]:
    return asdict(fact.citation) | {
        "fingerprint": fact.fingerprint,
        "sentence": fact.text,
        "setting": fact.setting,
        "root": str(fact.note.folder.root),
        "digest": fact.note.digest,
    }


def to_question(row: Row, filing: Filing) -> Question:
    return Question(
        id=row["id"],
        created_at=to_moment(row["created_at"]),
        state=State(row["state"]),
        source=row["source"],
        type=QuestionType(row["type"]),
        text=row["text"],
        answer=row["answer"],
        choices=tuple(json.loads(row["choices"])),
        rubric=tuple(Point(**each) for each in json.loads(row["rubric"])),
        wordings=tuple(json.loads(row["wordings"])),
        fingerprint=row["fingerprint"],
        sentence=row["sentence"],
        setting=row["setting"],
        folder=Folder(Path(row["root"]), row["folder"], filing),
        citation=Citation(*(row[field.name] for field in fields(Citation))),
        replaced_by=row["replaced_by"],
        lost=State(row["lost"]) if row["lost"] else None,
        solution=row["solution"],
        tests=tuple(json.loads(row["tests"])),
    )
