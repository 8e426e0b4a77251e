"""What a client loads decides how fast it starts, and that can be tested on any machine."""

import subprocess
import sys

HEAVY = {"fastapi", "huggingface_hub", "lancedb", "numpy", "ollama", "onnxruntime", "pyarrow"}


def loaded_by(script):
    command = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules, file=sys.stderr)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())


def test_no_command_imports_anything_heavy():
    loaded = loaded_by(
        "from typer.main import get_group; from recite.clients.cli.commands import app\n"
        "for name, command in get_group(app).commands.items():\n"
        "    assert command.name == name"
    )
    assert "recite.clients.cli.backups" in loaded
    assert not loaded & {*HEAVY, "httpx", "mcp"}


def test_the_server_for_agents_imports_nothing_heavy():
    assert not loaded_by("import recite.clients.mcp.server") & HEAVY


def test_status_does_without_the_libraries_of_the_other_commands():
    loaded = loaded_by(
        "import sys; sys.argv[1:] = ['status']; from recite.clients.cli.main import main; main()"
    )
    assert "recite.clients.api" in loaded
    assert not loaded & {*HEAVY, "click", "psutil", "pydantic", "rich", "sqlite3", "typer"}
