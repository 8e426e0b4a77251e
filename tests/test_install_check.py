import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import write
from tools.install_check import Target, obstacle


@pytest.mark.parametrize(
    "target",
    [
        Target((3, 11), "linux", "x86_64", (2, 28)),
        Target((3, 14), "linux", "aarch64", (2, 41)),
        Target((3, 13), "darwin", "arm64", (13, 0)),
        Target((3, 14), "darwin", "arm64", (26, 1)),
        Target((3, 14), "win32", "amd64"),
        Target.here(),
    ],
)
def test_a_system_with_every_wheel_is_let_through(target):
    assert obstacle(target) is None


@pytest.mark.parametrize(
    ("target", "remedy"),
    [
        (Target((3, 15), "linux", "x86_64", (2, 41)), "Use Python 3.11 to 3.14"),
        (Target((3, 15), "win32", "amd64"), "Use Python 3.11 to 3.14"),
        (Target((3, 13), "win32", "arm64"), "installer (64-bit)"),
        (Target((3, 13), "win32", "win32"), "installer (64-bit)"),
        (Target((3, 13), "darwin", "x86_64", (15, 1)), "Intel"),
        (Target((3, 11), "darwin", "arm64", (12, 7, 6)), "Update macOS"),
        (Target((3, 14), "darwin", "arm64", (13, 6)), "Python 3.11 to 3.13"),
        (Target((3, 11), "linux", "x86_64", (2, 17)), "glibc 2.28"),
        (Target((3, 11), "linux", "x86_64"), "glibc 2.28"),
        (Target((3, 11), "linux", "armv7l", (2, 36)), "64-bit Arm"),
    ],
)
def test_a_system_without_one_is_told_what_to_do(target, remedy):
    assert remedy in obstacle(target)


def test_pip_stops_with_the_message_before_it_looks_for_a_dependency(tmp_path, monkeypatch):
    processor = "import platform, sysconfig\nplatform.machine = lambda: 'mips'\n"
    if sys.platform == "win32":
        processor += "sysconfig.get_platform = lambda: 'win-arm64'\n"
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "sitecustomize.py", processor).parent))
    flags = "--dry-run", "--ignore-installed", "--no-build-isolation", "--no-index"
    command = [sys.executable, "-m", "pip", "install", "-q", *flags, Path(__file__).parents[1]]
    pip = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    assert pip.returncode
    assert "Recite cannot be installed here." in pip.stderr
