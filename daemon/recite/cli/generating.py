"""Writing questions now."""

import time
from typing import Annotated, Any

import typer

from recite import launch
from recite.cli.output import (
    AsJson,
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
