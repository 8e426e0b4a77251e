"""Reading the JSON Lines files of `submit` and `eval`. Every line is checked before any is used."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from recite.core.errors import NoteError, RequestError
from recite.core.schemas.answers import GradingCase
from recite.core.schemas.bank import Submission
from recite.core.schemas.search import AskRequest
from recite.notes.decoding import decode

_Row = dict[str, object]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Case(Generic[_T]):
    """One line of an evaluation: what to send, and the label that the reply is compared with."""

    id: object
    request: _T
    label: str | None


def read_ask_cases(file: Path) -> list[Case[AskRequest]]:
    return _read_cases(file, lambda row: AskRequest(_text(row, "question")), "question")


def read_grading_cases(file: Path) -> list[Case[GradingCase]]:
    def request(row: _Row) -> GradingCase:
        return GradingCase(
            question=_text(row, "question"),
            reference=_text(row, "reference"),
            answer=_text(row, "answer"),
            source=_text(row, "source") if row.get("source") else None,
        )

    return _read_cases(file, request, "question", "reference", "answer")


def read_submissions(file: Path) -> list[Submission]:
    # A year is as good an answer without quotation marks, and 1.50 must keep its nought.
    numbers_as_text = json.JSONDecoder(parse_int=str, parse_float=str)
    return _read(file, _submission, ("question", "answer", "quote"), numbers_as_text)


def _read_cases(file: Path, request: Callable[[_Row], _T], *fields: str) -> list[Case[_T]]:
    def case(row: _Row) -> Case[_T]:
        if "id" not in row:
            raise ValueError("has no id")
        return Case(row["id"], request(row), str(row["label"]) if row.get("label") else None)

    return _read(file, case, ("id", *fields), json.JSONDecoder())


def _submission(row: _Row) -> Submission:
    choices, tests = row.get("choices") or [], row.get("tests") or []
    if not isinstance(choices, list):
        raise ValueError("has choices that are not a list")
    is_code = bool(tests or row.get("solution"))
    return Submission(
        solution=_text(row, "solution") if is_code else "",
        tests=_texts(tests if isinstance(tests, list) else [tests], "a test"),
        question=_text(row, "question"),
        answer="" if is_code and "answer" not in row else _text(row, "answer"),
        quote=_text(row, "quote"),
        path=_text(row, "path").strip() if row.get("path") else None,
        choices=_texts(choices, "a choice"),
    )


def _read(
    file: Path, check: Callable[[_Row], _T], fields: tuple[str, ...], decoder: json.JSONDecoder
) -> list[_T]:
    remedy = f"Each line must be JSON like {json.dumps(dict.fromkeys(fields, '...'))}."
    try:
        lines = decode(file.read_bytes()).split("\n")
    except NoteError:
        raise RequestError(f"{file} does not hold text.", remedy) from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            if line := line.removeprefix("\ufeff").strip():
                rows.append(check(_parsed(line, decoder)))
        except ValueError as fault:
            raise RequestError(f"Line {number} of {file} {fault}.", remedy) from None
    return rows


def _parsed(line: str, decoder: json.JSONDecoder) -> _Row:
    try:
        row = decoder.decode(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not valid: {error.msg}, at column {error.colno}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    if not isinstance(row, dict):
        raise ValueError("is not one JSON object")
    return row


def _texts(values: list[object], name: str) -> tuple[str, ...]:
    return tuple(_text({name: each}, name) for each in values)


def _text(row: _Row, name: str) -> str:
    if not isinstance(value := row.get(name), str):
        raise ValueError(f"has no text for {name}")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise ValueError(f"has half of a character in {name}")
    return value
