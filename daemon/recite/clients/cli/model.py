"""Getting a language model, in the terminal."""

import sys
import time
from typing import Annotated, Any

import typer

from recite.clients import launch
from recite.clients.api import Client
from recite.clients.cli.output import (
    AsJson,
    err,
    place,
    progress_bars,
    report,
    say,
    show_citation,
    warn,
)
from recite.clients.cli.standing import coverage_from
from recite.core.errors import ModelError
from recite.system.paths import Home

app = typer.Typer()

_POLL_SECONDS = 0.3
_LOOK_FOR_OLLAMA_SECONDS = 2.0
# Enough for a term's notes to be read. A library is not waited for.
_READING_SECONDS = 4.0
_NOT_SOUGHT = {
    "unwanted": "You have chosen the built-in writer, so Recite does not look for Ollama.",
    "elsewhere": "You have chosen an OpenAI-compatible server, so Recite does not look for Ollama.",
}


@app.command()
def model(
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask before downloading.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """See what a language model would add, download one, and have it write its first questions."""
    client = launch.connect(Home.locate())
    status, coverage, questions = client.get("model"), None, []
    if status["state"] not in {"ready", "elsewhere"}:
        coverage = _coverage_once_read(client)
        if not as_json:
            _show_gain(coverage)
    if status["instructions"] and _is_attended() and not as_json:
        status = _await_ollama(client, status)
    if status["state"] == "lacks_model" and (yes or (not as_json and _agrees(status))):
        client.post("model/pull")
        status = _see_download_through(client)
    elif status["state"] == "pulling" and (yes or not as_json):
        status = _see_download_through(client)
    if status["state"] == "ready" and (yes or not as_json):
        questions = _first_questions(client, is_shown=not as_json)
    if yes and status["state"] in {"unreachable", "too_small"}:
        raise ModelError("No model was downloaded.", _standing(status))
    result = status | {"coverage": coverage, "questions": questions}
    report(result, as_json, lambda _: say(_standing(status)))


def introduce_model(client: Client) -> None:
    """What `recite start` says to a student who has no model. It asks nothing."""
    say()
    _show_gain(_coverage_once_read(client))
    say(_standing(client.get("model")))


def _coverage_once_read(client: Client) -> Any:
    deadline = time.monotonic() + _READING_SECONDS
    while not (coverage := coverage_from(client)) and time.monotonic() < deadline:
        if not client.get("status")["folders"]:
            break
        time.sleep(_POLL_SECONDS)
    return coverage


def _show_gain(coverage: dict[str, Any] | None) -> None:
    if coverage:
        say(coverage["summary"], "bold")
        if coverage["examples"]:
            say("It has no question on these, for example:")
        for citation in coverage["examples"]:
            show_citation(citation)
    say("A language model reads whole sections, and also asks why, how and what happens if.")


def _standing(status: dict[str, Any]) -> str:
    """How things stand, and what to do next."""
    if status["instructions"]:
        return f"{_steps(status)}\nThen run `recite model` to download {_with_size(status)}."
    said = _NOT_SOUGHT | {
        "lacks_model": f"Ollama is running. `recite model --yes` downloads {_with_size(status)}.",
        "pulling": f"{status['model']} is being downloaded. `recite model` shows how far it is.",
        "ready": f"{status['model']} is ready, and writes more questions in the off-peak hours.",
    }
    return said.get(status["state"]) or str(status["problem"])


def _steps(status: dict[str, Any]) -> str:
    return "\n    ".join(
        filter(None, (status["instructions"][k] for k in ("text", "link", "command")))
    )


def _with_size(status: dict[str, Any]) -> str:
    return (
        f"{status['model']} ({status['size'] / 1e9:.1f} GB)" if status["size"] else status["model"]
    )


def _is_attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _await_ollama(client: Client, status: dict[str, Any]) -> Any:
    say(_steps(status))
    warn("Waiting for Ollama. Leave this open, or press Ctrl+C and come back later.", "dim")
    while status["instructions"]:
        time.sleep(_LOOK_FOR_OLLAMA_SECONDS)
        status = client.get("model")
    return status


def _agrees(status: dict[str, Any]) -> bool:
    if not _is_attended():
        return False
    err.print(f"Download {_with_size(status)}? None of your notes are sent. [y/N] ", end="")
    return sys.stdin.readline().strip().lower() in {"y", "yes"}


def _see_download_through(client: Client) -> Any:
    try:
        with progress_bars() as show:
            while (status := client.get("model"))["state"] == "pulling":
                amount = f"{status['done'] / 1e9:.1f} of {status['total'] / 1e9:.1f} GB"
                show([status | {"label": "Downloading", "remark": amount}])
                time.sleep(_POLL_SECONDS)
    except KeyboardInterrupt:
        client.post("model/cancel")
        raise
    if status["state"] != "ready":
        why = status["problem"] or "The download was cancelled."
        raise ModelError(why, "`recite model` goes on from where it stopped.")
    return status


def _first_questions(client: Client, *, is_shown: bool) -> Any:
    """Each is printed as it passes the checks. None is written if the model has had its turn."""
    first, shown = client.post("model/questions"), 0
    if first and first["is_waiting"] and not _has_notes_coming(client):
        warn("The first questions will be written as soon as there are notes to ask about.", "")
        return []
    while first:
        for each in first["questions"][shown:] if is_shown else ():
            say(each["question"])
            say(f"  {place(each['citation'])}", "cyan")
        if first["done"]:
            if first["problem"]:
                raise ModelError("The model could not write its first questions.", first["problem"])
            return first["questions"]
        shown = len(first["questions"])
        first = _next_question(client, first)
    return []


def _has_notes_coming(client: Client) -> bool:
    status = client.get("status")
    return bool(status["passages"] or status["activities"])


def _next_question(client: Client, before: dict[str, Any]) -> Any:
    """Wait for another question, or for the end."""
    bar = {"label": "Writing the first questions", "done": len(before["questions"])}
    with progress_bars() as show:
        while (first := client.get("model/questions")) == before:
            is_waiting = before["is_waiting"]
            show(
                client.get("status")["activities"]
                if is_waiting
                else [bar | {"total": first["wanted"]}]
            )
            time.sleep(_POLL_SECONDS)
    return first
