"""Saving settings into a file that the student may be editing too."""

import hashlib
import re
import threading
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
import tomlkit.items
from tomlkit.exceptions import TOMLKitError

from recite.core.config.file import load, parse, with_current_defaults
from recite.core.config.sample import example
from recite.core.config.tables import Config
from recite.core.errors import ConfigError, RequestError
from recite.core.files import write_private

KeyPath = tuple[str, ...]

_saving = threading.Lock()


def version_of(path: Path) -> str:
    """Changes whenever the file does."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


def save_folders(path: Path, folders: Sequence[Path]) -> None:
    save(path, {("notes", "folders"): [str(each) for each in dict.fromkeys(folders)]})


def save(
    path: Path,
    values: Mapping[KeyPath, object],
    version: str | None = None,
    renamed_subjects: Mapping[str, str] | None = None,
    check: Callable[[Config], None] | None = None,
) -> None:
    """Set keys, or with None remove them. The file keeps its comments, and is never left broken.

    Given a version, it is saved only if it is still that one. Subjects are renamed first.
    `check` sees the configuration as it would be, and may refuse it.
    """
    with _saving:
        version = version_of(path) if version is None else version
        load(path)
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else example()
        text = with_current_defaults(text)
        for key in (key for key, value in values.items() if value is not None):
            text = _with_default_spelled_out(text, key)
        text = _changed(text, values, renamed_subjects or {}, path)
        if check:
            check(parse(text, path))
        if version_of(path) != version:
            raise RequestError(
                "The settings were changed elsewhere in the meantime, so nothing was saved.",
                "Look at them as they are now, and make your change again.",
            )
        try:
            write_private(path.resolve(), text)
        except OSError as error:
            raise ConfigError(
                f"{path} cannot be written: {error.strerror}.", "Make it writable and try again."
            ) from error


def _with_default_spelled_out(text: str, key: KeyPath) -> str:
    """Copy `# key = default` to a live line below it, so that the key is set beside its comment.

    Several tables have a key of the same name. The right line is the one that adds just this key.
    """
    wanted = tomllib.loads(text)
    table = wanted.get(key[0]) if len(key) == 2 else None
    if not isinstance(table, dict) or key[1] in table:
        return text
    for found in re.finditer(rf"^# ?({re.escape(key[1])} *=.*\n)", text, re.MULTILINE):
        trial = text[: found.end()] + found[1] + text[found.end() :]
        with suppress(ValueError):  # the line may have been commented out because it was wrong
            table |= tomllib.loads(found[1])
            if tomllib.loads(trial) == wanted:
                Config.model_validate(wanted)
                return trial
    return text


def _changed(
    text: str, values: Mapping[KeyPath, object], renamed: Mapping[str, str], path: Path
) -> str:
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    try:
        _rename(document.get("subjects", {}), renamed)
        for key, value in values.items():
            _set(document, key, value)
        parse(changed := tomlkit.dumps(document), path)
    except ConfigError as error:
        raise RequestError(error.cause, "Nothing was saved.") from error
    except (TypeError, TOMLKitError) as error:
        raise RequestError(f"That is not a setting: {error}.", "Nothing was saved.") from error
    return changed.replace("\n", "\r\n") if "\r\n" in text else changed


def _rename(tables: Any, renamed: Mapping[str, str]) -> None:
    """All at once, so that names may be exchanged. A table that has the new name already stays."""
    for name, table in [(new, tables.pop(old)) for old, new in renamed.items() if old in tables]:
        if name not in tables:
            tables[name] = table


def _set(table: Any, key: KeyPath, value: object) -> None:
    name, *inner = key
    if inner:
        if name not in table:
            is_inline = isinstance(table, tomlkit.items.InlineTable)
            table[name] = {} if is_inline else tomlkit.table(is_super_table=len(inner) > 1)
        _set(table[name], tuple(inner), value)
    elif value is None:
        table.pop(name, None)
    else:
        table[name] = value
