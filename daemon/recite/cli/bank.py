"""Listing, submitting and changing questions."""

import json
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from recite import launch
from recite.cli.cases import read_submissions
from recite.cli.listings import say_with_code
from recite.cli.output import AsJson, out, place, progress_bars, report, say, text, warn
from recite.cli.study import QuestionId
from recite.errors import RequestError
from recite.paths import Home

app = typer.Typer()

_WHY = {
    "quote_not_found": "Your notes do not have that quote. Copy it from the note as it is now.",
    "not_answerable": "The quoted lines do not answer it. Ask one open question, in their terms.",
    "wrong_answer_key": "The quoted lines do not bear that answer out. Use their words, in full.",
    "gives_away_answer": "The question holds its own answer. Take those words out.",
    "not_self_contained": "It leans on something that a quiz does not show. Name that instead.",
    "distractor_not_wrong": "One of the other choices is right too. Replace it.",
    "duplicate": "Question {id} asks the same.",
    "cannot_verify": "No model here can check it. `recite status` shows what is missing.",
    "reference_solution_failed": "Its solution does not work.",
    "tests_too_weak": "Its tests prove nothing.",
    "run_code_is_off": "Running code is off for its subject.",
    "needs_confirmation": "Its code came from outside. `recite code` lists what is waiting.",
}


@app.command()
def questions(as_json: AsJson = False) -> None:
    """List the whole bank, answers included."""
    report(launch.connect(Home.locate()).get("questions"), as_json, _show_questions)


@app.command()
def submit(
    file: Annotated[
        Path,
        typer.Argument(
            help="JSON Lines of {question, answer, quote, path?, choices?, solution?, tests?}."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Put your own questions through the gate, and bank those that pass."""
    rows, fates = read_submissions(file), []
    client = launch.connect(Home.locate())
    with progress_bars() as show:
        for done, row in enumerate(rows):
            show([{"label": "Checking questions", "done": done, "total": len(rows)}])
            fate = client.post("questions", row, timeout=None)
            fates.append({name: each for name, each in fate.items() if each or name != "detail"})

    def show_fates(fates: list[dict[str, Any]]) -> None:
        for row, fate in zip(rows, fates, strict=True):
            say(row["question"], "bold")
            say(
                f"   Added as question {fate['id']}."
                if fate["accepted"]
                else f"   {why_rejected(fate)}"
            )
        say(f"{sum(fate['accepted'] for fate in fates)} of {len(fates)} accepted.", "bold")

    report(fates, as_json, show_fates)


@app.command()
def edit(
    question_id: QuestionId,
    question: Annotated[str | None, typer.Option(help="The new wording.")] = None,
    answer: Annotated[str | None, typer.Option(help="The new key.")] = None,
    quote: Annotated[str | None, typer.Option(help="Other text of your notes to cite.")] = None,
    choice: Annotated[
        list[str] | None, typer.Option(help="Once for each choice, the key among them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Change a question. It goes through the gate again, and keeps its history."""
    change = {"question": question, "answer": answer, "quote": quote, "choices": choice or None}
    if all(value is None for value in change.values()):
        raise typer.BadParameter("Give --question, --answer, --quote or --choice.")
    client = launch.connect(Home.locate())
    fate = client.post(f"questions/{question_id}/edit", change, timeout=None)
    if not fate["accepted"]:
        raise RequestError(f"Question {question_id} is unchanged.", why_rejected(fate))
    report(fate, as_json, lambda _: say(f"Question {question_id} has been changed."))


@app.command()
def suspend(question_id: QuestionId, as_json: AsJson = False) -> None:
    """Stop asking a question until you resume it."""
    _move(question_id, "suspend", as_json)


@app.command()
def resume(question_id: QuestionId, as_json: AsJson = False) -> None:
    """Ask a suspended or discarded question again."""
    _move(question_id, "resume", as_json)


@app.command()
def discard(question_id: QuestionId, as_json: AsJson = False) -> None:
    """Throw a question out. No writer can bring it back."""
    _move(question_id, "discard", as_json)


@app.command()
def ledger(
    export: Annotated[
        Path | None, typer.Option(help="Write every draft as JSON Lines to a new file, or -.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show how many questions the gate rejected, by source and reason."""
    to_the_screen = export == Path("-")
    if to_the_screen and as_json:
        raise typer.BadParameter("Give either --export - or --json.")
    client = launch.connect(Home.locate())
    if export:
        lines = [f"{json.dumps(entry)}\n" for entry in client.get("ledger")]
        if to_the_screen:
            print(*lines, sep="", end="")
            return
        _write_new(export, lines)
        warn(f"Wrote {len(lines)} entries to {export}.", "")
    report(client.get("ledger/tallies"), as_json, _show_tallies)


def _write_new(file: Path, lines: list[str]) -> None:
    try:
        with file.open("x", encoding="utf-8", newline="") as stream:
            stream.writelines(lines)
    except FileExistsError:
        raise RequestError(f"{file} exists already.", "Choose another name.") from None


def _move(question_id: int, move: str, as_json: bool) -> None:
    moved = launch.connect(Home.locate()).post(f"questions/{question_id}/state", {"move": move})
    report(moved, as_json, lambda _: say(f"Question {question_id} is {moved['state']}."))


def why_rejected(fate: dict[str, Any]) -> str:
    return f"{fate['reason']}: {fate.get('detail') or _WHY[fate['reason']].format(id=fate['id'])}"


def _show_questions(listed: list[dict[str, Any]]) -> None:
    for each in listed:
        say_with_code(f"{each['id']}. {each['question']}", "bold")
        if each["choices"]:
            say(f"   {' / '.join(each['choices'])}", "dim")
        say(textwrap.indent(each["answer"], "   "))
        details = place(each["citation"]), each["source"], each["state"]
        say(f"   {' · '.join(details)} · reviews: {each['reviews']}", "dim")
    if not listed:
        say("There are no questions yet. `recite generate` writes some.")


def _show_tallies(tallies: list[dict[str, Any]]) -> None:
    if not tallies:
        say("Nothing has come to the gate yet. `recite generate` writes some questions.")
        return
    table = Table("Source", "Fate", "Count", "Share", box=None)
    for tally in tallies:
        fates = {"accepted": tally["accepted"]} | tally["rejected"]
        for row, (fate, count) in enumerate(fates.items()):
            source = "" if row else tally["source"]
            table.add_row(text(source), fate, str(count), f"{count / tally['candidates']:.0%}")
    out.print(table)
