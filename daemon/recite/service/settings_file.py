"""Saving settings from the window into a file that the student may be editing too."""

import hashlib
import re
import tempfile
import threading
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from recite import config
from recite.errors import ConfigError, RequestError
from recite.paths import write_private

Key = tuple[str, ...]

_saving = threading.Lock()


def version_of(path: Path) -> str:
    """Changes whenever the file does."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


def save(path: Path, values: Mapping[Key, object], version: str | None = None) -> None:
    """Set keys, or with None remove them. Given a version, only if the file is still that one."""
    with _saving:
        version = version_of(path) if version is None else version
        config.load(path)
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else config.example()
        for key in (key for key, value in values.items() if value is not None):
            text = _with_default_spelled_out(text, key)
        text = _changed(text, values)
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


def _with_default_spelled_out(text: str, key: Key) -> str:
    """Copy `# key = default` to a live line below it, so that the key is set beside its comment.

    Several tables have a key of the same name. The right line is the one that adds just this key.
    """
    wanted = tomllib.loads(text)
    table = wanted.get(key[0]) if len(key) == 2 else None
    if not isinstance(table, dict) or key[1] in table:
        return text
    for found in re.finditer(rf"^# ?({re.escape(key[1])} *=.*\n)", text, re.MULTILINE):
        trial = text[: found.end()] + found[1] + text[found.end() :]
        with suppress(tomllib.TOMLDecodeError):
            table |= tomllib.loads(found[1])
            if tomllib.loads(trial) == wanted and _is_sound(wanted):
                return trial
    return text


def _is_sound(data: object) -> bool:
    """A line may have been commented out because it was wrong."""
    try:
        config.Config.model_validate(data)
    except ValueError:
        return False
    return True


def _changed(text: str, values: Mapping[Key, object]) -> str:
    """Worked out on a copy, so that the real file is written once or not at all."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "config.toml"
        write_private(copy, text)
        try:
            config.save(copy, values)
        except ConfigError as error:
            raise RequestError(error.cause, "Nothing was saved.") from error
        except (TypeError, TOMLKitError) as error:
            raise RequestError(f"That is not a setting: {error}.", "Nothing was saved.") from error
        changed = copy.read_text(encoding="utf-8")
    return changed.replace("\n", "\r\n") if "\r\n" in text else changed
