"""Linux runs stand-in programs for real. macOS and Windows are checked at their boundary."""

import os
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from recite.core.errors import DesktopError
from recite.system import editor, programs
from recite.system.editor import EditorTarget, Opened, open_at
from tests.support import write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")

NAME = "R&D; $(date) #1.md"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes these the only programs, and gives a way to read how they were last run."""
    log = tmp_path / "log"
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(programs, "_FAILS_WITHIN_SECONDS", 30)

    def installed(*names, platform="linux", ending=""):
        for module in (editor, programs):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))
        for name in names:
            script = f'#!/bin/sh\nprintf "%s\\n" {name} "$@" > "{log}"\n{ending}\n'
            write(tmp_path / "bin" / name, script).chmod(0o755)
        return lambda: log.read_text().splitlines()

    return installed


@pytest.fixture
def place(notes):
    return EditorTarget(notes / "biology" / NAME, line=12, heading="The pump")


def test_vs_code_gets_the_file_and_line_as_one_argument(install, place):
    last_run = install("code", "xdg-open")
    assert open_at(place, "auto") == Opened("VS Code", is_at_line=True)
    assert last_run() == ["code", "--goto", f"{place.file}:12"]
    open_at(place, "system")
    assert last_run() == ["xdg-open", str(place.file)]


def test_a_pdf_goes_to_the_system_whatever_the_editor(install, notes):
    last_run = install("code", "xdg-open")
    open_at(EditorTarget(notes / "book.pdf", page=3), "vscode")
    assert last_run() == ["xdg-open", str(notes / "book.pdf")]


def test_a_vault_opens_in_obsidian_at_the_heading_or_with_a_plugin_at_the_line(install, notes):
    last_run, place = (
        install("code", "xdg-open"),
        EditorTarget(notes / "a b/R&D.md", 12, "The pump"),
    )
    (notes / ".obsidian").mkdir()
    assert open_at(place, "auto") == Opened("Obsidian", is_at_line=False)
    assert last_run()[1] == "obsidian://open?vault=Notes&file=a%20b%2FR%26D.md%23The%20pump"
    write(notes / ".obsidian/community-plugins.json", '["obsidian-advanced-uri"]')
    assert open_at(place, "auto").is_at_line
    assert last_run()[1] == "obsidian://adv-uri?vault=Notes&filepath=a%20b%2FR%26D.md&line=12"


def test_a_vault_without_obsidian_installed_opens_in_the_next_editor(install, place, notes):
    (notes / ".obsidian").mkdir()
    install("xdg-open", ending="exit 4")
    with pytest.raises(DesktopError, match="no program"):
        open_at(place, "auto")
    install("code")
    assert open_at(place, "auto").program == "VS Code"


def test_macos_opens_vs_code_by_its_address(install, place):
    last_run = install("open", platform="darwin")
    open_at(place, "vscode")
    program, address = last_run()
    assert program == "open"
    assert address.startswith("vscode://file/")
    assert address.endswith("/biology/R%26D%3B%20%24%28date%29%20%231.md:12")


def test_windows_never_runs_the_batch_file(install, monkeypatch):
    started = []
    install("code", platform="win32")
    monkeypatch.setattr(os, "startfile", started.append, raising=False)
    monkeypatch.setattr(editor, "_vault_of", lambda file: None)
    open_at(EditorTarget(PureWindowsPath(r"C:\My notes\R&D.md"), 12), "auto")
    assert started == ["vscode://file/C:/My%20notes/R%26D.md:12"]
