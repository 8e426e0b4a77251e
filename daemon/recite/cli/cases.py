"""Reading a JSON Lines file of cases."""

import json
from pathlib import Path
from typing import Any

from recite.errors import RequestError


def read_cases(file: Path, *texts: str) -> list[dict[str, Any]]:
    """Rows with an id and these text fields. All are checked before any is used."""
    example = json.dumps(dict.fromkeys(("id", *texts), "..."))
    remedy = f"Each line must be UTF-8 JSON like {example}."
    cases = []
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            case = json.loads(line.decode("utf-8-sig"))
        except ValueError as error:
            raise RequestError(f"Line {number} of {file} is not valid: {error}.", remedy) from None
        if not isinstance(case, dict) or "id" not in case:
            raise RequestError(f"Line {number} of {file} has no id.", remedy)
        if lacking := [name for name in texts if not isinstance(case.get(name), str)]:
            raise RequestError(f"Line {number} of {file} has no text for {lacking[0]}.", remedy)
        cases.append(case)
    return cases
