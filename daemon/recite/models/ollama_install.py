"""What a student must do to get Ollama running, on each operating system."""

import shutil
from pathlib import Path

from recite.core.schemas.model import Instructions

_MAC_APP = Path("/Applications/Ollama.app")


_TO_INSTALL = {
    "linux": Instructions(
        "Install Ollama, which is free, with this command in a terminal:",
        command="curl -fsSL https://ollama.com/install.sh | sh",
    ),
    "darwin": Instructions(
        "Download Ollama, which is free and needs macOS 14, drag it to Applications and open it:",
        link="https://ollama.com/download/mac",
    ),
    "win32": Instructions(
        "Download Ollama, which is free, and run OllamaSetup.exe:",
        link="https://ollama.com/download/windows",
    ),
}
_TO_START = {
    "linux": Instructions(
        "Ollama is installed, but not running. Start it with this command in a terminal:",
        command="ollama serve",
    ),
    "darwin": Instructions("Ollama is installed, but not running. Open it from Applications."),
    "win32": Instructions("Ollama is installed, but not running. Open it from the Start menu."),
}


def instructions_for(platform: str, *, is_installed: bool) -> Instructions:
    by_platform = _TO_START if is_installed else _TO_INSTALL
    return by_platform.get(platform, by_platform["linux"])


def is_ollama_installed() -> bool:
    return bool(shutil.which("ollama")) or _MAC_APP.exists()
