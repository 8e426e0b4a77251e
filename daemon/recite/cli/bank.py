"""Writing, listing and auditing questions."""

import time
from typing import Annotated, Any

import typer

from recite import launch
from recite.cli.output import (
    AsJson,
    place,
    progress_bars,
    report,
    say,
    warn,
)
from recite.client import Client
from recite.errors import ReciteError
from recite.paths import Home

app = typer.Typer()

_POLL_SECONDS = 0.1


@app.command()
def generate(
    count: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many at most.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Write more questions now."""
    job = _see_through(launch.connect(Home.locate()), count)
    if job["failure"]:
        kept = f" The {job['accepted']} already written are kept." if job["accepted"] else ""
        raise ReciteError(job["failure"]["cause"] + kept, job["failure"]["remedy"])
    if job["warning"]:
        warn(f"The built-in writer was used. {job['warning']}")
    report({"accepted": job["accepted"], "rejected": job["rejected"]}, as_json, _show_written)


@app.command()
def questions(as_json: AsJson = False) -> None:
    """List the whole bank, answers included."""
    report(launch.connect(Home.locate()).get("questions"), as_json, _show_questions)


@app.command()
def audit(as_json: AsJson = False) -> None:
    """Recheck every active question against the files. Exits with 1 if one fails."""
    result = launch.connect(Home.locate()).post("audit", timeout=None)
    report(result, as_json, _show_audit)
    if result["failed"]:
        raise typer.Exit(1)


def _see_through(client: Client, count: int) -> Any:
    job = client.post("jobs", {"count": count}, timeout=None)
    try:
        with progress_bars() as show:
            while not job["done"]:
                show([{"label": "Writing questions", "done": job["accepted"], "total": count}])
                time.sleep(_POLL_SECONDS)
                job = client.get(f"jobs/{job['id']}")
    except KeyboardInterrupt:
        client.post(f"jobs/{job['id']}/cancel")
        raise
    return job


def _show_written(result: dict[str, Any]) -> None:
    say(f"Questions added: {result['accepted']}")
    for reason, count in result["rejected"].items():
        say(f"  rejected, {reason.replace('_', ' ')}: {count}", "dim")
    if not result["accepted"] and not result["rejected"]:
        say("The writer has been through every passage. New notes will bring new questions.")


def _show_questions(listed: list[dict[str, Any]]) -> None:
    for each in listed:
        say(f"{each['id']}. {each['question']}", "bold")
        say(f"   {each['answer']}")
        details = place(each["citation"]), each["source"], each["state"]
        say(f"   {' · '.join(details)} · reviews: {each['reviews']}", "dim")
    if not listed:
        say("There are no questions yet. `recite generate` writes some.")


def _show_audit(result: dict[str, Any]) -> None:
    say(f"Checked: {result['checked']}. Failed: {len(result['failed'])}.")
    for failure in result["failed"]:
        say(f"  question {failure['id']}: {failure['reason'].replace('_', ' ')}", "red")
