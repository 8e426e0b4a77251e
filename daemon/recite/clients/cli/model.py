"""`model`: getting a language model, and its first questions."""

import time
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.api import Client
from recite.clients.cli.output import (
    place,
    progress_bars,
    report,
    say,
    show_citation,
    wants_json,
    warn,
)
from recite.clients.cli.plain_output import agrees, is_attended
from recite.clients.cli.progress import cancelled_by
from recite.clients.cli.status import coverage_from
from recite.core.errors import ModelError
from recite.core.schemas.model import (
    CANCEL_PULL,
    FIRST_QUESTIONS,
    MODEL,
    PULL_MODEL,
    WRITE_FIRST_QUESTIONS,
    BuiltinCoverage,
    FirstQuestions,
    Instructions,
    OllamaStatus,
    WrittenQuestion,
)
from recite.core.schemas.status import STATUS, Activity

_POLL_SECONDS = 0.3
_LOOK_FOR_OLLAMA_SECONDS = 2.0
# Enough for a term's notes to be read. A library is not waited for.
_READING_SECONDS = 4.0
_NOT_SOUGHT = {
    "unwanted": "You have chosen the built-in writer, so Recite does not look for Ollama.",
    "elsewhere": "You have chosen an OpenAI-compatible server, so Recite does not look for Ollama.",
}


def model(
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask before downloading.")
    ] = False,
) -> None:
    """See what a language model would add, download one, and have it write its first questions."""
    client, as_json = launch.connect(), wants_json.get()
    status, coverage, questions = client.call(MODEL), None, []
    if status.state not in {"ready", "elsewhere"}:
        coverage = _coverage_once_read(client)
        _show_gain(coverage)
    if status.instructions and is_attended() and not as_json:
        status = _await_ollama(client, status.instructions)
    if status.state == "lacks_model" and (yes or (not as_json and _agrees(status))):
        client.call(PULL_MODEL)
        status = _await_download(client)
    elif status.state == "pulling" and (yes or not as_json):
        status = _await_download(client)
    if status.state == "ready" and (yes or not as_json):
        questions = _first_questions(client)
    if yes and status.state in {"unreachable", "too_small"}:
        raise ModelError("No model was downloaded.", _advice(status))
    report(vars(status) | {"coverage": coverage, "questions": questions})
    say(_advice(status))


def introduce_model(client: Client) -> None:
    """What `recite start` says to a student who has no model. It asks nothing."""
    say()
    _show_gain(_coverage_once_read(client))
    say(_advice(client.call(MODEL)))


def _coverage_once_read(client: Client) -> BuiltinCoverage | None:
    deadline = time.monotonic() + _READING_SECONDS
    while not (coverage := coverage_from(client)) and time.monotonic() < deadline:
        if not client.call(STATUS).folders:
            break
        time.sleep(_POLL_SECONDS)
    return coverage


def _show_gain(coverage: BuiltinCoverage | None) -> None:
    if coverage:
        say(coverage.summary, "bold")
        if coverage.examples:
            say("It has no question on these, for example:")
        for citation in coverage.examples:
            show_citation(citation)
    say("A language model reads whole sections, and also asks why, how and what happens if.")


def _advice(status: OllamaStatus) -> str:
    """What the state is, and what to do next."""
    if status.instructions:
        then = f"Then run `recite model` to download {_with_size(status)}."
        return f"{_steps(status.instructions)}\n{then}"
    said = _NOT_SOUGHT | {
        "lacks_model": f"Ollama is running. `recite model --yes` downloads {_with_size(status)}.",
        "pulling": f"{status.model} is being downloaded. `recite model` shows how far it is.",
        "ready": f"{status.model} is ready, and writes more questions in the off-peak hours.",
    }
    return said.get(status.state) or str(status.problem)


def _steps(instructions: Instructions) -> str:
    return "\n    ".join(filter(None, (instructions.text, instructions.link, instructions.command)))


def _with_size(status: OllamaStatus) -> str:
    return f"{status.model} ({status.size / 1e9:.1f} GB)" if status.size else status.model


def _await_ollama(client: Client, instructions: Instructions) -> OllamaStatus:
    say(_steps(instructions))
    warn("Waiting for Ollama. Leave this open, or press Ctrl+C and come back later.", "dim")
    while (status := client.call(MODEL)).instructions:
        time.sleep(_LOOK_FOR_OLLAMA_SECONDS)
    return status


def _agrees(status: OllamaStatus) -> bool:
    return is_attended() and agrees(f"Download {_with_size(status)}? None of your notes are sent.")


def _await_download(client: Client) -> OllamaStatus:
    with cancelled_by(client, CANCEL_PULL), progress_bars() as show:
        while (status := client.call(MODEL)).state == "pulling":
            amount = f"{status.done / 1e9:.1f} of {status.total / 1e9:.1f} GB"
            show(Activity("Downloading", status.done, status.total), remark=amount)
            time.sleep(_POLL_SECONDS)
    if status.state != "ready":
        why = status.problem or "The download was cancelled."
        raise ModelError(why, "`recite model` goes on from where it stopped.")
    return status


def _first_questions(client: Client) -> list[WrittenQuestion]:
    """Each is printed as it passes the checks. None is written if the model has had its turn."""
    first, shown = client.call(WRITE_FIRST_QUESTIONS), 0
    if first and first.is_waiting and not _has_notes_coming(client):
        warn("The first questions will be written as soon as there are notes to ask about.", "")
        return []
    while first:
        for each in first.questions[shown:]:
            say(each.question)
            say(f"  {place(each.citation)}", "cyan")
        if first.done:
            if first.problem:
                raise ModelError("The model could not write its first questions.", first.problem)
            return first.questions
        shown = len(first.questions)
        first = _next_question(client, first)
    return []


def _has_notes_coming(client: Client) -> bool:
    status = client.call(STATUS)
    return bool(status.passages or status.activities)


def _next_question(client: Client, before: FirstQuestions) -> FirstQuestions | None:
    """Wait for another question, or for the end."""
    writing = Activity("Writing the first questions", len(before.questions), before.wanted)
    with progress_bars() as show:
        while (first := client.call(FIRST_QUESTIONS)) == before:
            show(*client.call(STATUS).activities if before.is_waiting else [writing])
            time.sleep(_POLL_SECONDS)
    return first
