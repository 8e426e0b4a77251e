"""Reading a JSON Lines file. Every line is checked before any is used."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from recite.core.errors import NoteError, RequestError
from recite.notes.decoding import decode

Row = dict[str, Any]


def read_cases(file: Path, *texts: str) -> list[Row]:
    """Rows with an id and these text fields."""

    def case(row: Row) -> Row:
        if "id" not in row:
            raise ValueError("has no id")
        return row | {name: _text(row, name) for name in texts}

    return _read(file, case, ("id", *texts))


def read_submissions(file: Path) -> list[Row]:
    texts = "question", "answer", "quote"

    def submission(row: Row) -> Row:
        choices = row.get("choices") or []
        if not isinstance(choices, list):
            raise ValueError("has choices that are not a list")
        code = _code_in(row)
        row = ({"answer": ""} if code else {}) | row
        return {
            **{name: _text(row, name) for name in texts},
            **code,
            "path": _text(row, "path").strip() if row.get("path") else None,
            "choices": [_text({"a choice": each}, "a choice") for each in choices],
        }

    # A year is as good an answer without quotation marks, and 1.50 must keep its nought.
    return _read(file, submission, texts, parse_int=str, parse_float=str)


def _code_in(row: Row) -> Row:
    """With a solution, the answer may be left out."""
    tests = row.get("tests") or []
    if not (tests or row.get("solution")):
        return {}
    listed = tests if isinstance(tests, list) else [tests]
    return {
        "solution": _text(row, "solution"),
        "tests": [_text({"a test": each}, "a test") for each in listed],
    }


def _read(
    file: Path, check: Callable[[Row], Row], fields: tuple[str, ...], **options: Any
) -> list[Row]:
    remedy = f"Each line must be JSON like {json.dumps(dict.fromkeys(fields, '...'))}."
    try:
        lines = decode(file.read_bytes()).split("\n")
    except NoteError:
        raise RequestError(f"{file} does not hold text.", remedy) from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            if line := line.removeprefix("\ufeff").strip():
                rows.append(check(_parsed(line, options)))
        except ValueError as fault:
            raise RequestError(f"Line {number} of {file} {fault}.", remedy) from None
    return rows


def _parsed(line: str, options: dict[str, Any]) -> Row:
    try:
        row = json.loads(line, **options)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not valid: {error.msg}, at column {error.colno}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    if not isinstance(row, dict):
        raise ValueError("is not one JSON object")
    return row


def _text(row: Row, name: str) -> str:
    if not isinstance(value := row.get(name), str):
        raise ValueError(f"has no text for {name}")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise ValueError(f"has half of a character in {name}")
    return value
