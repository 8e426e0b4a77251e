"""A build hook that stops `pip install` at once where a dependency has no wheel.

pip builds Recite before it fetches anything that Recite needs. Without this it would try old
releases and compile others from source, and only then fail, with no word of what to do.
"""

import platform
import sys
import sysconfig
from dataclasses import dataclass
from typing import Any, Self

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


@dataclass(frozen=True)
class Target:
    """What decides which wheels a Python can install."""

    python: tuple[int, ...]
    system: str
    processor: str
    """The one that Python was built for, which under emulation is not the machine's."""
    version: tuple[int, ...] = ()
    """Of macOS, or on Linux of glibc if it has that."""

    @classmethod
    def here(cls) -> Self:
        processor, version = platform.machine(), platform.mac_ver()[0] or platform.libc_ver()[1]
        if sys.platform == "win32":
            processor = sysconfig.get_platform().removeprefix("win-")
        numbers = tuple(int(part) for part in version.split(".") if part.isdigit())
        return cls(sys.version_info[:2], sys.platform, processor, numbers)


def obstacle(target: Target) -> str | None:
    """Why Recite cannot be installed, and what to do. LanceDB and ONNX Runtime set each limit."""
    match target.system:
        case "darwin" if target.processor != "arm64":
            return (
                "LanceDB has no build for Intel Macs. If this Mac has Apple silicon, this Python "
                "is an Intel one: use the Python from python.org instead."
            )
        case "darwin" if target.version < (13,):
            return "ONNX Runtime needs macOS 13 or later. Update macOS."
        case "darwin" if target.version < (14,) and target.python >= (3, 14):
            return "On macOS 13, ONNX Runtime needs Python 3.11 to 3.13. Use one, or update macOS."
        case "win32" if target.processor != "amd64":
            return (
                "On Windows, LanceDB has a build only for x64 Python. Use the “Windows installer "
                "(64-bit)” from python.org; Windows 11 on Arm runs that too."
            )
        case "linux" if target.processor not in ("x86_64", "aarch64") or target.version < (2, 28):
            return (
                "On Linux, LanceDB needs x86-64 or 64-bit Arm, and glibc 2.28 or later. Use a "
                "system that has them, such as Debian or Ubuntu."
            )
    if target.python >= (3, 15):
        return "ONNX Runtime has no build for Python 3.15 or later. Use Python 3.11 to 3.14."
    return None


class InstallCheck(BuildHookInterface):  # type: ignore[type-arg]
    """Hatchling calls this before it builds the wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if reason := obstacle(Target.here()):
            sys.exit(f"Recite cannot be installed here. {reason}")
