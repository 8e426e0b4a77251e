"""Opening a note where the student writes it. No file name ever passes through a shell."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode

from recite.core.errors import DesktopError
from recite.system.programs import opens, starts

_OBSIDIAN_OPENS = {".md", ".pdf"}
# Obsidian's own addresses reach a heading at best. This plugin's reach a line.
_ADVANCED_URI = "obsidian-advanced-uri"
_MACOS_VSCODE = "Applications/Visual Studio Code.app"


@dataclass(frozen=True)
class EditorTarget:
    """A file, and the place in it at which to open it."""

    file: Path
    line: int | None = None
    """None in a file that is not plain text."""
    heading: str | None = None
    page: int | None = None


@dataclass(frozen=True)
class Opened:
    """Which program a note was opened in, and whether at its line."""

    program: str
    is_at_line: bool


def open_at(place: EditorTarget, editor: str) -> Opened:
    """`editor` is the setting `window.editor`. A file that it is not for goes to the system."""
    vault = _vault_of(place.file) if place.file.suffix.lower() in _OBSIDIAN_OPENS else None
    if vault and editor in {"auto", "obsidian"} and (opened := _in_obsidian(place, vault)):
        return opened
    wants_vscode = editor == "vscode" or (editor == "auto" and _has_vscode())
    if place.line and wants_vscode and _opens_in_vscode(place):
        return Opened("VS Code", is_at_line=True)
    if opens(str(place.file)):
        return Opened("your usual program", is_at_line=False)
    raise DesktopError(
        f"Recite found no program that would open {place.file.name}.",
        "Choose another editor in Settings, or open the file yourself.",
    )


def open_folder(path: Path) -> None:
    if not path.is_dir():
        raise DesktopError(
            f"The folder {path} is not there.", "If it is on a drive, plug the drive in."
        )
    if not opens(str(path.absolute())):
        raise DesktopError(
            f"Recite found no file manager that would open {path}.", "Open the folder yourself."
        )


def _vault_of(file: Path) -> Path | None:
    return next((folder for folder in file.parents if (folder / ".obsidian").is_dir()), None)


def _in_obsidian(place: EditorTarget, vault: Path) -> Opened | None:
    path = place.file.relative_to(vault).as_posix()
    is_at_line = bool(place.line) and _has_advanced_uri(vault)
    if is_at_line:
        action, fields = "adv-uri", {"filepath": path, "line": str(place.line)}
    else:
        anchor = f"page={place.page}" if place.page else place.heading
        action, fields = "open", {"file": f"{path}#{anchor}" if anchor else path}
    query = urlencode({"vault": vault.name} | fields, quote_via=quote)
    return Opened("Obsidian", is_at_line) if opens(f"obsidian://{action}?{query}") else None


def _has_advanced_uri(vault: Path) -> bool:
    try:
        enabled = (vault / ".obsidian" / "community-plugins.json").read_bytes()
    except OSError:
        return False
    return f'"{_ADVANCED_URI}"'.encode() in enabled


def _has_vscode() -> bool:
    homes = (Path("/"), Path.home()) if sys.platform == "darwin" else ()
    return bool(_vscode_command()) or any((home / _MACOS_VSCODE).exists() for home in homes)


def _vscode_command() -> str | None:
    return shutil.which("code") or shutil.which("codium")


def _opens_in_vscode(place: EditorTarget) -> bool:
    # On Windows, `code` is a batch file, and cmd.exe would act on an & in the note's name.
    if sys.platform != "win32" and (command := _vscode_command()):
        return starts([command, "--goto", f"{place.file}:{place.line}"])
    path = quote(place.file.as_posix().lstrip("/"), safe="/:")
    return opens(f"vscode://file/{path}:{place.line}")
