"""Reading config.toml."""

import difflib
import logging
import re
import threading
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from recite.core.config.sample import example
from recite.core.config.tables import Config, SubjectConfig
from recite.core.errors import ConfigError

log = logging.getLogger(__name__)

_LONGEST_VALUE_SHOWN = 60
_PLAINER = {
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
    "valid integer.*": "whole number",
    r"valid (number|date)\b.*": r"\1",
    "Field required": "it must be given",
}
# While 40 was the default, Settings left it below its comment when the field was put back to 40,
# and showed the key as unset. A 40 anywhere else is the student's choice.
_FORMER_BATCH_SIZE = re.compile(r"^# batch_size = 40(\r?\n)(?:batch_size = 40\r?$)?", re.MULTILINE)


def load(path: Path) -> Config:
    return parse(_read(path), path)


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return example()
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path} is not UTF-8 text.", "Save it again as UTF-8.") from error
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be read: {error.strerror}.", "Check its permissions."
        ) from error


def with_current_defaults(text: str) -> str:
    """The file without a former default that Recite itself spelled out. No line moves."""
    return _FORMER_BATCH_SIZE.sub(r"# batch_size = 0\1", text)


def parse(text: str, path: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(with_current_defaults(text)))
    except tomllib.TOMLDecodeError as error:
        remedy = 'Mend that line. Text goes in "straight quotes", and paths take forward slashes.'
        if "\N{NO-BREAK SPACE}" in text:
            remedy += " The file has no-break spaces, as copied text may: type plain ones instead."
        raise ConfigError(f"{path} is not valid TOML: {error}.", remedy) from error
    except ValidationError as error:
        problems = " ".join(map(_explain, error.errors()))
        raise ConfigError(problems, f"Correct it in {path}.") from error


def _explain(error: ErrorDetails) -> str:
    names = [part for part in error["loc"] if isinstance(part, str)]
    key = ".".join(tomlkit.key(name).as_string() for name in names)
    is_of_a_subject = names[0] == "subjects"
    if error["type"] == "extra_forbidden":
        table: Any = type(getattr(Config(), names[0])) if len(names) > 1 else Config
        known = list((SubjectConfig if is_of_a_subject else table).model_fields)
        guess = difflib.get_close_matches(names[-1], known, n=1)
        did_you_mean = f" Did you mean {guess[0]}?" if guess else ""
        if len(names) > 1 and names[-1] in SubjectConfig.model_fields and not guess:
            did_you_mean = ' It belongs under a heading like [subjects."Biology"].'
        if names[-1] in {"key", "api_key", "token"}:
            did_you_mean = " A key is not kept in this file: `recite key` stores it."
        return f"{key} is not a setting; allowed here: {', '.join(known)}.{did_you_mean}"
    allowed = requirement_in(error["msg"])
    if error["type"] in {"model_type", "dict_type"}:
        allowed = f"it must be a table, headed [{key}]"
        if is_of_a_subject:
            allowed = 'each subject has a table, headed like [subjects."Biology"]'
    value = repr(error["input"])
    may_be_secret = names[-1] == "key_variable" or (
        names[-1] == "url" and re.search("[@?#]", value)
    )
    return f"{key} cannot be {'that' if may_be_secret else _abridged(value)}: {allowed}."


def requirement_in(message: str) -> str:
    """One of pydantic's messages as a plain clause, like "it must be at least 1"."""
    said = re.sub(r"^\w+ should", "it must", message.removeprefix("Value error, "))
    for formal, plain in _PLAINER.items():
        said = re.sub(formal, plain, said)
    return said


def _abridged(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE_SHOWN else f"{value[:_LONGEST_VALUE_SHOWN]}…"


class LiveConfig:
    """The configuration as the file stands now or, while the file is broken, the last good one."""

    def __init__(self, path: Path, on_change: Callable[[Config], None] = lambda _: None) -> None:
        self._path = path
        self._on_change = on_change
        self._lock = threading.Lock()
        self._config = load(path)
        self._text: str | None = None
        self.problem: ConfigError | None = None
        on_change(self._config)

    def __call__(self) -> Config:
        with self._lock:
            try:
                self._refresh()
            except ConfigError as error:
                if str(error) != str(self.problem):
                    log.warning("Keeping the last good configuration. %s", error)
                self.problem = error
            return self._config

    def _refresh(self) -> None:
        text = _read(self._path)
        # Editors move a file aside, or empty it, in the middle of a save.
        if text.strip() and self._path.exists():
            if text != self._text:
                self._config, self._text = parse(text, self._path), text
                self._on_change(self._config)
            self.problem = None
