"""Searching the notes, asking them a question, and doing that for a file of questions."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from recite import launch
from recite.cli.output import TAKES_TEXT, AsJson, progress_bars, report, say, show_citation, warn
from recite.cli.waiting import with_progress
from recite.errors import RequestError
from recite.paths import Home

app = typer.Typer()
evaluations = typer.Typer(no_args_is_help=True, help="Run a file of cases through Recite.")
app.add_typer(evaluations, name="eval")


def _not_blank(text: str) -> str:
    if not text.strip():
        raise typer.BadParameter("there is nothing to search for.")
    return text


Words = Annotated[str, typer.Argument(callback=_not_blank)]
Subject = Annotated[str | None, typer.Option(help="Look in this subject alone.")]


@app.command(context_settings=TAKES_TEXT)
def search(
    text: Words,
    subject: Subject = None,
    limit: Annotated[int, typer.Option(min=1, max=100, help="How many results.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Find the lines of your notes that best match some words."""
    query = {"text": text, "subject": subject, "limit": limit}
    report(launch.connect(Home.locate()).post("search", query), as_json, _show_hits)


@app.command(context_settings=TAKES_TEXT)
def ask(text: Words, subject: Subject = None, as_json: AsJson = False) -> None:
    """Answer a question from your notes alone."""
    reply = with_progress(launch.connect(Home.locate()), "ask", {"text": text, "subject": subject})
    if reply["caveat"]:
        warn(reply["caveat"])
    report(reply, as_json, _show_answer)


@evaluations.command("ask")
def evaluate_asking(
    file: Annotated[Path, typer.Argument(help="JSON Lines of {id, question}.")],
    as_json: AsJson = False,
) -> None:
    """Put each question in a file to `ask`."""
    cases = list(_cases(file))
    client = launch.connect(Home.locate())
    results: list[dict[str, Any]] = []
    with_progress(client, "sync")
    with progress_bars() as show:
        for case in cases:
            show([{"label": "Asking", "done": len(results), "total": len(cases)}])
            started = time.perf_counter()
            reply = client.post("ask", {"text": case["question"]}, timeout=None)
            ms = round((time.perf_counter() - started) * 1000)
            fields = {name: reply[name] for name in ("covered", "answer", "citations")}
            results.append({"id": case["id"], **fields, "ms": ms})
    report({"results": results}, as_json, _show_results)


def _cases(file: Path) -> Iterator[dict[str, Any]]:
    """All are checked before any is asked."""
    remedy = 'Each line must be UTF-8 JSON like {"id": "q1", "question": "What is osmosis?"}.'
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            case = json.loads(line.decode("utf-8-sig"))
        except ValueError as error:
            raise RequestError(f"Line {number} of {file} is not valid: {error}.", remedy) from None
        match case:
            case {"id": _, "question": str(question)} if question.strip():
                yield case
            case _:
                raise RequestError(f"Line {number} of {file} lacks an id or a question.", remedy)


def _show_hits(hits: list[dict[str, Any]]) -> None:
    for hit in hits:
        show_citation(hit["citation"])
        say()
    if not hits:
        say("Nothing in your notes matches.")


def _show_answer(reply: dict[str, Any]) -> None:
    say(reply["answer"], "bold")
    for citation in reply["citations"]:
        say()
        show_citation(citation)
    if reply["nearest"]:
        say("The nearest topics:")
    for topic in reply["nearest"]:
        say(f"  {topic['heading'] or topic['path']}  ({topic['folder']}/{topic['path']})")


def _show_results(evaluation: dict[str, Any]) -> None:
    results = evaluation["results"]
    for result in results:
        say(f"{result['id']}: {result['answer']}", "" if result["covered"] else "dim")
    say(f"Answered {sum(each['covered'] for each in results)} of {len(results)}.", "bold")
